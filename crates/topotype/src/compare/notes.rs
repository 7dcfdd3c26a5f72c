//! What a reader of a comparison should know beyond its tests.

use std::collections::BTreeSet;

use super::{Comparison, Difference, Imbalance, Member, Options};
use crate::base::stats::extent;
use crate::base::text::{counted, listed_briefly, significant};
use crate::option;
use crate::significance::Correction;

/// A gap between the groups, as a share of the larger mean, is pointed out above the first if it is significant, and
/// above the second in any case.
const SLIGHT_GAP: f64 = 0.01;
const WIDE_GAP: f64 = 0.2;
/// How many of the table's columns the notes name. The result's `imbalances` has them all.
const MOST_NAMED: usize = 8;

impl Comparison {
    /// What could make the tests mislead.
    pub(super) fn cautions(&self) -> Vec<String> {
        let others = [self.on_resolution(), self.on_directions(), self.on_missed_densities()];
        let confounded = self.on_imbalances().into_iter().chain(self.on_confounds());
        confounded.chain(others.into_iter().flatten()).chain(self.on_undefined()).collect()
    }

    /// How the networks were taken. The `balanced` columns were not used, and do not go with what is tested.
    pub(super) fn remarks(&self, options: &Options, balanced: &[String]) -> Vec<String> {
        let mut notes = Vec::new();
        if self.cut.density != options.density {
            let note = format!(
                "The networks are weighted, so they were cut to equal density; {} chooses which.",
                option("density")
            );
            notes.push(note);
        }
        if self.block().is_none() && self.members.iter().any(|member| member.pair.is_some()) {
            notes.push(format!("The subjects' pairs were not used; {} uses them.", option("paired")));
        }
        if !balanced.is_empty() {
            let names = listed_briefly(balanced, MOST_NAMED);
            notes.push(format!(
                "The tests do not allow for {names}; {} names those to adjust for.",
                option("covariates")
            ));
        }
        let partial = self.per_node.iter().filter(|test| test.values.iter().any(|value| value.is_nan())).count();
        if partial > 0 {
            let tests = counted(partial, "test");
            notes.push(format!("In {tests} of nodes, the networks in which the node has no value were left out."));
        }
        notes.extend(self.on_reading());
        notes
    }

    fn on_undefined(&self) -> impl Iterator<Item = String> {
        self.tests.iter().filter_map(|test| {
            let undefined = test.values.iter().filter(|value| value.is_nan()).count();
            let outcome = if test.was_made() { "which its test leaves out" } else { "so it was not tested" };
            (undefined > 0)
                .then(|| format!("{} is undefined on {}, {outcome}.", test.metric, counted(undefined, "network")))
        })
    }

    /// The sentence that says that something goes with what is tested.
    fn differs(&self, what: &str, detail: &str, p: f64) -> String {
        let detail = if detail.is_empty() { String::new() } else { format!(": {detail}") };
        let p = if p < 1e-4 { "p < 0.0001".to_owned() } else { format!("p = {}", significant(p, 2)) };
        match &self.predictor {
            Some(predictor) => format!("The predictor {predictor} goes with {what}{detail} ({p})."),
            None => format!("The groups differ in {what}{detail} ({p})."),
        }
    }

    fn on_imbalances(&self) -> Option<String> {
        let (named, others) = self.imbalances.split_at(self.imbalances.len().min(MOST_NAMED));
        let mut sentences: Vec<_> =
            named.iter().map(|Imbalance { column, p, detail }| self.differs(column, detail, *p)).collect();
        if !others.is_empty() {
            sentences
                .push(format!("So it is with {}.", listed_briefly(others.iter().map(|one| &one.column), MOST_NAMED)));
        }
        let advice = format!("The tests do not allow for that; {} adjusts for a column.", option("covariates"));
        (!named.is_empty()).then(|| format!("{} {advice}", sentences.join(" ")))
    }

    fn on_confounds(&self) -> Vec<String> {
        let remark = |what: &str, found: &Difference, wide_gap: f64, advice: &str| {
            let (means, p) = (found.compared_means(), found.estimate.p);
            let [low, high] = extent(means.iter().copied());
            // Along a predictor, the gap is that between one standard deviation below its mean and one above.
            let along = 2.0 * found.estimate.effect.unwrap_or(1.0).abs() * found.stds[0];
            let gap = if self.predictor.is_some() { along } else { high - low } / low.abs().max(high.abs());
            let notable = !p.is_nan() && gap > if p <= self.alpha { SLIGHT_GAP } else { wide_gap };
            let means = Vec::from_iter(means.iter().map(|&mean| significant(mean, 3))).join(" against ");
            notable.then(|| {
                format!("{} {advice}", self.differs(what, if self.groups.is_empty() { "" } else { &means }, p))
            })
        };
        let by_size = "Most metrics follow size, so it may explain what differs.";
        let by_density = match self.cut.min_weight {
            Some(_) => &format!("Most metrics follow density; {} compares them at an equal one.", option("density")),
            None => "Most metrics follow density, so it may explain what differs.",
        };
        let by_weight = "At equal density, weaker networks keep more edges that are noise.";
        let found = &self.confounds;
        let remarks = [
            remark("number of nodes", &found.nodes, WIDE_GAP, by_size),
            remark("density", &found.density, WIDE_GAP, by_density),
            // Mean correlations lie near 0, where a wide gap says nothing.
            remark("mean weight", &found.mean_weight, f64::INFINITY, by_weight).filter(|_| self.cut.density.is_some()),
        ];
        remarks.into_iter().flatten().collect()
    }

    fn on_directions(&self) -> Option<String> {
        let first = |directed| self.members.iter().find(|member| member.graphs[0].directed == directed);
        let (directed, undirected) = (&first(true)?.name, &first(false)?.name);
        Some(format!("{directed} is directed and {undirected} is not; {} measures them alike.", option("undirected")))
    }

    fn on_missed_densities(&self) -> Option<String> {
        let asked = self.cut.density.as_ref()?.values();
        let misses =
            |member: &&Member| member.densities.iter().zip(asked).any(|(had, asked)| (had / asked - 1.0).abs() > 0.1);
        let missed = self.members.iter().filter(misses).count();
        let reason = "missed a density by over a tenth, for too few edges or too many of equal weight";
        (missed > 0).then(|| format!("{} {reason}.", counted(missed, "network")))
    }

    /// Whether the least p-value that the permutations can give would be a finding.
    pub fn could_find(&self) -> bool {
        let tests = if self.correction == Correction::Holm { self.made() } else { 1 };
        tests as f64 * self.least_p <= self.alpha
    }

    fn on_resolution(&self) -> Option<String> {
        let by_subjects = self.exact || self.least_p > self.alpha.max(2.0 / self.permutations as f64);
        let (what, remedy) = match by_subjects {
            true if self.correction == Correction::Holm => {
                ("subjects", format!("more, or {}", option("correction").set_to("max")))
            }
            true => ("subjects", "more".to_owned()),
            false => ("permutations", format!("more {}", option("permutations"))),
        };
        (!self.could_find()).then(|| format!("The {what} are too few for any finding, however large; take {remedy}."))
    }

    /// The remarks on how they were read that all the networks share.
    fn on_reading(&self) -> Option<String> {
        let mut readings = self.members.iter().flat_map(|member| &member.graphs).map(|graph| &graph.notes);
        let is_shared = |note: &&String| readings.clone().all(|notes| notes.contains(note));
        let shared: Vec<&str> = self.members[0].graphs[0].notes.iter().filter(is_shared).map(String::as_str).collect();
        let more = readings
            .any(|notes| notes.len() > shared.len())
            .then(|| format!("{} says how each was read.", option("per_subject")));
        let all = (!shared.is_empty()).then(|| format!("Every network was read as: {}.", shared.join("; ")));
        let omissions: BTreeSet<_> = self.members.iter().flat_map(|member| member.graphs[0].omissions()).collect();
        let omitted =
            (!omissions.is_empty()).then(|| format!("In this analysis: {}.", Vec::from_iter(omissions).join("; ")));
        Some(Vec::from_iter([all, more, omitted].into_iter().flatten()).join(" ")).filter(|note| !note.is_empty())
    }
}
