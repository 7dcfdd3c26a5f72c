//! The report of `identify` by a classifier.

use topotype::Topology;
use topotype::internal::text::grouped;
use topotype_study::classify::Classification;

use crate::figure::shares;
use crate::page::{Page, Section};
use crate::{Report, Subject};

impl Report for Classification {
    fn page(&self, subject: Subject<'_>) -> Page {
        let classes = self.probabilities.iter().map(|(class, p)| (class.parse::<Topology>().ok(), class.as_str(), *p));
        let outside = format!("Metrics that lie outside the training range of {}, the furthest first.", self.closest);
        let posterior = Section::new("Posterior").figure("Each type's posterior.", shares("posterior", classes));
        Page::new(subject.titled("identify"), self.verdict())
            .meaning(
                "A classifier that learnt from generated networks of each type was shown this network's metrics, and \
                 chose the nearest. It knows only what it was trained on, and can be sure of a network unlike all of \
                 it.",
            )
            .size_of(&self.graph)
            .fact("Training networks", grouped(self.training_networks))
            .section(posterior.types(self.probabilities.iter().map(|(class, _)| class.as_str())))
            .section(Section::new("Out of range").table(outside, self.range_table(usize::MAX)))
            .methods(format!("{} The seed was {}.", self.method(), self.seed))
            .how_read(&self.graph)
    }
}
