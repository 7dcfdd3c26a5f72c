//! What a verdict means, in two sentences for a reader who knows none of its terms.

use super::caveat::Caveat;
use super::closest::{FEWEST_NODES, HIGHEST_DENSITY};
use super::traits::further::JUDGES;
use super::verdict::Verdict;
use crate::base::text::{percent, probability};
use crate::glossary::meaning_of;

impl Verdict {
    /// What the network is like, and then how far to trust that.
    pub fn meaning(&self) -> String {
        format!("{} {}", self.what_it_is_like(), self.how_far_to_trust_it())
    }

    fn what_it_is_like(&self) -> String {
        // The traits that may open the headline come first here too.
        let leading = JUDGES.iter().map(|&(name, _)| name);
        let leading = leading.filter(|name| self.further_traits.get(name).is_some_and(|judged| judged.present));
        let types = self.ranked().into_iter().filter(|&topology| self.has(topology)).map(|topology| topology.words());
        let clauses: Vec<_> = leading.chain(types).map(|name| format!("{} ({name})", meaning_of(name))).collect();
        let opening = if self.cut.is_some() { "Going by its weights" } else { "In this network" };
        match &clauses[..] {
            [] => format!("{opening}, none of the seven patterns that were looked for shows clearly."),
            [only] => format!("{opening}, {only}."),
            [most @ .., last] => format!("{opening}, {}; and {last}.", most.join("; ")),
        }
    }

    fn how_far_to_trust_it(&self) -> String {
        let (has, closest) = (|caveat| self.caveats.contains(&caveat), self.closest.words());
        if has(Caveat::TooSmall) {
            format!("With under {FEWEST_NODES} joined nodes the types are hard to tell apart, so take this as a hint.")
        } else if has(Caveat::TooDense) {
            let dense = percent(HIGHEST_DENSITY, 0);
            format!("With over {dense} of all pairs joined the types look alike, so take this as a hint.")
        } else if has(Caveat::NoTrait) {
            format!("It is nearest to the {closest} type, but that is a guess, and should not be reported as its type.")
        } else if has(Caveat::PartlyObserved) {
            "It would look the same if only a few nodes' edges had been recorded, so check how the data were gathered."
                .to_owned()
        } else if has(Caveat::Mixture) {
            format!("No one type covers all of that, so describe it by these traits; {closest} is only the nearest.")
        } else if has(Caveat::Tree) {
            "It has no closed loops, which most types need in order to show, so take this as a hint.".to_owned()
        } else if has(Caveat::CloseCall) {
            "Two types fit it nearly equally well, so describe it by its traits, and not by one type.".to_owned()
        } else if has(Caveat::FromWeights) {
            "The percentage only ranks the types, since it was calibrated on networks without weights.".to_owned()
        } else {
            let share = probability(self.probabilities[&self.closest]);
            format!("Of generated networks that give such evidence, {share} are of the {closest} type.")
        }
    }
}
