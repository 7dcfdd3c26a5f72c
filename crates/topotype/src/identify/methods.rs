//! A verdict in the words of a paper. Every number here is the constant that the code uses.

use super::directed::MotifProfile;
use super::nulls::NullKind;
use super::traits::{SIGNIFICANT_Z, cutoffs, in_weights};
use super::verdict::Verdict;
use crate::Topology;
use crate::algo::tail::{LEVEL, TRUSTED_TAIL};
use crate::base::text::{counted, listed, percent, sentence};

impl Verdict {
    /// What was done, with the cut-offs and whom to cite, as paragraphs for a paper.
    pub fn methods(&self) -> Vec<String> {
        let paragraphs = [self.on_nulls(), self.on_statistics(), self.on_traits(), self.on_weights(), self.on_extras()];
        paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect()
    }

    fn on_nulls(&self) -> String {
        let modes = if self.evidence.two_mode { "two-mode " } else { "" };
        let isolated = if self.analysis.null == NullKind::Masked { "" } else { " without isolated nodes" };
        format!(
            "We tested for seven types of topology, the six of Airoldi and Carley (2005) and spatial. We used the \
             undirected {modes}network{isolated}. The null models were {}. Rewirings were made by swapping the ends \
             of edges (Maslov and Sneppen 2002). A statistic's z is its distance from the null samples' mean in \
             standard deviations, widened by the error of both means. The excess of x is (x - x₀)/(1 - x₀), where x₀ \
             is that mean. The seed was {}.",
            self.what_the_nulls_are(),
            self.analysis.seed
        )
    }

    fn on_statistics(&self) -> String {
        let (clustering, modularity) = match self.evidence.two_mode {
            true => ("the share of three-step paths that close a square", "two-mode modularity (Barber 2007)"),
            false => ("the mean local coefficient (Watts and Strogatz 1998)", "modularity (Newman and Girvan 2004)"),
        };
        let sampled = if self.evidence.distance_estimated { ", estimated from a sample of nodes" } else { "" };
        format!(
            "Clustering was {clustering}. Path length was the mean distance within components{sampled}, over the \
             logarithm of their size; width was that over the typical length of an edge's shortest cycle. Dimension \
             was the growth exponent of the number of nodes within a distance. Communities came from {} Louvain \
             searches (Blondel et al. 2008) on {modularity}. Their separation was modularity over the most that their \
             sizes allow, and the searches' agreement was the adjusted Rand index (Hubert and Arabie 1985). The core \
             was the split by degree with the best fit (Borgatti and Everett 2000). CV² is the variance over the \
             squared mean, and the hub lead is the largest degree over that ranked √n. Sigma follows Humphries and \
             Gurney (2008).",
            self.analysis.runs
        )
    }

    fn on_traits(&self) -> String {
        let applies = |name: &str| self.every_trait().any(|(judged, _)| judged == name);
        let rules = cutoffs().into_iter().filter(|(name, _)| applies(name));
        let rules: Vec<_> = rules.map(|(name, rule)| sentence(&format!("{name} needed {rule}"))).collect();
        format!(
            "Each trait was judged separately, and had to be both significant and large enough to matter. {} The \
             closest type came from a multinomial logistic model of these statistics, fitted to generated networks of \
             known type. Its probabilities are not p-values.",
            rules.join(" ")
        )
    }

    fn on_weights(&self) -> String {
        let Some(cut) = &self.cut else { return String::new() };
        let edges = counted(cut.edges, "strongest edge");
        let rule = match (&cut.pattern, self.evidence.modularity.noise) {
            (Some(_), _) => in_weights::rule(),
            (None, Some(_)) => format!("A trait then needed z ≥ {} against the noise.", in_weights::BEYOND_NOISE),
            (None, None) => String::new(),
        };
        format!("Most pairs had a weight, so those rules were applied to the {edges}. {rule}").trim_end().to_owned()
    }

    fn on_extras(&self) -> String {
        let power_law = self.power_law.as_ref().map(|test| {
            format!(
                "A power law was fitted to the degrees and tested on {} bootstrap samples, and against log-normal, \
                 exponential and truncated tails, each at the {LEVEL} level; support also needed {TRUSTED_TAIL} nodes \
                 in the tail (Clauset, Shalizi and Newman 2009).",
                test.samples
            )
        });
        let untested = "The exponent of the degrees' tail is a maximum-likelihood estimate (Clauset, Shalizi and \
                        Newman 2009); the power law itself was not tested.";
        let directed = self.directed.as_ref();
        let robustness = self.robustness.as_ref().map(|found| {
            let rates = found.steps.iter().take_while(|step| step.fault == found.steps[0].fault);
            format!(
                "To test robustness, the verdict was repeated on copies with edges removed, nodes removed, edges \
                 added at random, or edges added between nodes with a common neighbour: {} for each fault at each \
                 rate of {}.",
                found.repeats,
                listed(rates.map(|step| percent(step.rate, usize::from((step.rate * 100.0).fract() > 1e-6))))
            )
        });
        let sentences = [
            power_law.or_else(|| self.tail.filter(|_| self.has(Topology::ScaleFree)).map(|_| untested.to_owned())),
            self.omega.map(|_| "Omega follows Telesford et al. (2011).".to_owned()),
            directed.map(|_| {
                format!(
                    "The bow-tie follows Broder et al. (2000). A directed trait was said to go beyond the degrees at \
                     z ≥ {SIGNIFICANT_Z} against rewirings that keep in- and out-degrees."
                )
            }),
            directed.and_then(|directed| directed.motifs.as_ref()).map(MotifProfile::method),
            self.blocks.as_ref().map(|_| "The block model was that of Peixoto (2017).".to_owned()),
            robustness,
        ];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }
}
