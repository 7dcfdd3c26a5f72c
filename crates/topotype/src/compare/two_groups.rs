//! Two groups without covariates, and how their subjects may be exchanged.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::index;
use statrs::function::factorial::binomial;

use super::Subject;
use crate::base::random::stream;
use crate::graph::ones;
use crate::{Result, refuse};

/// Two groups of subjects, paired or not.
pub struct TwoGroups {
    /// Each group's subjects, by their places. Partners have the same place in both.
    pub groups: [Vec<usize>; 2],
    pub paired: bool,
}

impl TwoGroups {
    pub fn of(subjects: &[Subject], groups: [Vec<usize>; 2], paired: bool) -> Result<Self> {
        Ok(Self { groups: if paired { by_pairs(subjects, &groups)? } else { groups }, paired })
    }

    /// How many ways there are to exchange the subjects.
    pub fn arrangements(&self) -> f64 {
        let [first, second] = self.groups.each_ref().map(|group| group.len() as u64);
        if self.paired { (first as f64).exp2() } else { binomial(first + second, first) }
    }

    /// Arrangements, from the one given on: the pairs to swap, or else the units that make the first group.
    pub fn shuffles(&self, as_given: Vec<usize>, exact: bool, seed: u64) -> impl Iterator<Item = Vec<usize>> {
        let (first, all) = (self.groups[0].len(), self.groups[0].len() + self.groups[1].len());
        let (mut rng, mut count) = (stream(seed, 1), 0);
        std::iter::successors(Some(as_given), move |last| {
            count += 1;
            match (self.paired, exact) {
                (true, true) => Some(ones(count).collect()),
                (true, false) => Some((0..first).filter(|_| rng.random()).collect()),
                (false, true) => {
                    let raised = (0..first).rfind(|&place| last[place] < all - first + place)?;
                    Some(last[..raised].iter().copied().chain(last[raised] + 1..).take(first).collect())
                }
                (false, false) => Some(index::sample(&mut rng, all, first).into_vec()),
            }
        })
    }
}

/// The groups, with partners in the same place.
fn by_pairs(subjects: &[Subject], groups: &[Vec<usize>; 2]) -> Result<[Vec<usize>; 2]> {
    let mut pairs = BTreeMap::<_, [Vec<usize>; 2]>::new();
    for (group, places) in groups.iter().enumerate() {
        for &place in places {
            pairs.entry(subjects[place].pair.as_deref().unwrap_or_default()).or_default()[group].push(place);
        }
    }
    for (pair, ends) in &pairs {
        let [first, second] = ends.each_ref().map(Vec::len);
        if [first, second] != [1, 1] {
            refuse!("the pair {pair:?} needs one network in each group, but has {first} and {second}");
        }
    }
    Ok([0, 1].map(|group| pairs.values().map(|ends| ends[group][0]).collect()))
}
