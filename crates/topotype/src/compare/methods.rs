//! A comparison in the words of a paper.

use super::{Comparison, Covariate, Plan};
use crate::base::text::{counted, grouped, listed, significant};
use crate::significance::Correction;

impl Comparison {
    /// What the effects are.
    pub fn effect_name(&self) -> &'static str {
        match self.groups.len() {
            0 => "partial correlation",
            2 => "Hedges' g",
            _ => "partial eta squared",
        }
    }

    /// What the values are, as a sentence, if the networks were cut.
    pub fn values_note(&self) -> Option<String> {
        let (option, sweep) = self.cut.sweep()?;
        let option = option.replace('_', " ");
        Some(match sweep.values() {
            [low, .., high] => format!("Values are means across thresholds, over {option} {low} to {high}."),
            only => format!("Values are at {option} {}.", significant(only[0], 3)),
        })
    }

    /// `age and site (3 categories)`, if there are covariates.
    pub fn adjusted_for(&self) -> Option<String> {
        let described = |Covariate { name, categories }: &Covariate| match categories.len() {
            0 | 1 => name.clone(),
            count => format!("{name} ({count} categories)"),
        };
        (!self.covariates.is_empty()).then(|| listed(self.covariates.iter().map(described)))
    }

    /// What subjects were permuted within, if anything.
    pub(super) fn block(&self) -> Option<&str> {
        self.within.as_deref().or(self.paired.then_some("pair"))
    }

    pub(super) fn methods_of(&self, plan: &Plan) -> String {
        let measures = plan.selection.measures().iter().map(|measure| {
            format!("{} ({}): {}", measure.name, measure.reference, measure.definition.replace('`', ""))
        });
        let sentences = [
            self.on_networks(plan),
            format!("The metrics were {}.", listed(self.tests.iter().map(|test| test.metric))),
            format!("They rest on these measures. {}", measures.collect::<Vec<_>>().join(" ")),
            self.on_statistic(),
            self.on_permutations(),
            self.on_correction(),
        ];
        sentences.join(" ")
    }

    fn on_networks(&self, plan: &Plan) -> String {
        let sizes = listed(self.groups.iter().map(|group| format!("{} in {}", grouped(group.networks), group.name)));
        let sizes = if sizes.is_empty() { sizes } else { format!(" ({sizes})") };
        let mut text = format!("We analysed {}{sizes}.", counted(self.members.len(), "network"));
        if let Some(series) = plan.subjects[0].network.series() {
            text += &format!(" Their weights were the {} of time series.", series.method());
        }
        if let Some((option, sweep)) = self.cut.sweep() {
            let what = if option == "density" { "its strongest edges, at a density" } else { "the edges of a weight" };
            let least = if option == "density" { "of" } else { "of at least" };
            let levels = listed(sweep.values().iter().map(|&level| significant(level, 4).parse().unwrap_or(level)));
            let size = if self.cut.absolute { ", by absolute value" } else { "" };
            text += &format!(" Each was cut to {what} {least} {levels}{size}.");
        }
        if self.cut.spanning_tree {
            text += " Each kept its strongest spanning tree.";
        }
        if self.cut.is_sweep() {
            text += " Each metric was averaged across the thresholds, as the area under its curve over their range.";
        }
        text
    }

    fn on_statistic(&self) -> String {
        if !self.linear_model {
            let statistic = if self.paired { "the paired t" } else { "Welch's t (Welch 1947)" };
            let spread =
                if self.paired { "standard deviation of the differences" } else { "pooled standard deviation" };
            return format!("The statistic was {statistic}. Effects are Hedges' g (Hedges 1981), over the {spread}.");
        }
        let terms = [
            Some(self.predictor.clone().unwrap_or_else(|| "the group".to_owned())),
            self.block().map(|block| format!("with a level for each {block}")),
            self.adjusted_for().map(|covariates| format!("adjusting for {covariates}")),
        ];
        let hedges = "Hedges' g (Hedges 1981), the adjusted difference over the residual standard deviation";
        let (statistic, effects) = match self.groups.len() {
            0 => ("the slope's t", "partial correlations".to_owned()),
            2 => ("the t of the groups' difference", hedges.to_owned()),
            _ => ("F for all groups, and t for each pair", format!("partial eta squared, and for pairs {hedges}")),
        };
        format!(
            "Each metric was fitted by least squares in a linear model of {}. The statistic was {statistic}. Effects \
             are {effects}. The 95% intervals of the estimates are from Student's t.",
            Vec::from_iter(terms.into_iter().flatten()).join(", ")
        )
    }

    fn on_permutations(&self) -> String {
        let what = match self.linear_model {
            true => "the reduced model's residuals (Freedman and Lane 1983; Winkler et al. 2014)",
            false => "the subjects between the groups",
        };
        let within = self.block().map(|block| format!(" within each {block}")).unwrap_or_default();
        let count = grouped(self.permutations);
        let ways = if self.exact { format!("in all {count} ways") } else { format!("{count} times at random") };
        format!("P-values are two-sided, from permuting {what}{within}, {ways} (seed {}).", self.seed)
    }

    fn on_correction(&self) -> String {
        let method = match self.correction {
            Correction::Max => "the step-down method of the largest statistic (Westfall and Young 1993)",
            Correction::Holm => "Holm's method (Holm 1979)",
            Correction::Fdr => "the false discovery rate (Benjamini and Hochberg 1995)",
            Correction::None => return format!("They were not corrected, and were judged at {}.", self.alpha),
        };
        let mut families = Vec::new();
        for (tests, of) in [(&self.tests, "whole networks"), (&self.per_node, "nodes")] {
            let made = tests.iter().filter(|test| test.was_made());
            let (count, contrasts) = (made.clone().count(), made.map(|test| test.contrasts.len()).sum::<usize>());
            families.extend((count > 1).then(|| format!("the {} tests of {of}", grouped(count))));
            families.extend((contrasts > 1).then(|| format!("the {} contrasts of {of}", grouped(contrasts))));
        }
        match families.len() {
            0 => format!("The one test was judged at {}.", self.alpha),
            count => format!(
                "They were corrected by {method}, {}over {}, and judged at {}.",
                if count > 1 { "separately " } else { "" },
                listed(families),
                self.alpha
            ),
        }
    }
}
