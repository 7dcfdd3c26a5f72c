//! Who is in which group, and how they may be exchanged.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::index;
use statrs::function::factorial::binomial;

use super::Subject;
use crate::base::random::stream;
use crate::base::text::listed_briefly;
use crate::graph::ones;
use crate::{Result, option, refuse};

/// Two groups of subjects, paired or not.
pub struct Design {
    /// Each group's subjects, by their places. Partners have the same place in both.
    pub groups: [Vec<usize>; 2],
    pub paired: bool,
}

impl Design {
    pub fn of(subjects: &[Subject], paired: bool) -> Result<Self> {
        let groups = two_groups(subjects)?;
        Ok(Self { groups: if paired { by_pairs(subjects, &groups)? } else { groups }, paired })
    }

    /// How many ways there are to exchange the subjects.
    pub fn arrangements(&self) -> f64 {
        let [first, second] = self.groups.each_ref().map(|group| group.len() as u64);
        if self.paired { (first as f64).exp2() } else { binomial(first + second, first) }
    }

    /// Whether every arrangement is tried, in place of this many at random.
    pub fn is_exact(&self, permutations: usize) -> bool {
        self.arrangements() <= (permutations + 1) as f64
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

/// Each group's places; first that of the first subject.
fn two_groups(subjects: &[Subject]) -> Result<[Vec<usize>; 2]> {
    let mut members = BTreeMap::<_, Vec<_>>::new();
    subjects.iter().enumerate().for_each(|(place, subject)| members.entry(&subject.group).or_default().push(place));
    let names = listed_briefly(members.keys().map(|name| format!("{name:?}")), 6);
    let mut groups: [Vec<usize>; 2] = match Vec::from_iter(members.into_values()).try_into() {
        Ok(groups) => groups,
        Err(groups) if groups.is_empty() => refuse!("there are no networks to compare"),
        Err(groups) => refuse!("there must be two groups, not {} ({names}); give the networks of two", groups.len()),
    };
    groups.sort();
    if let Some(lone) = groups.iter().find(|group| group.len() < 2) {
        refuse!("the group {:?} has one network; each needs at least two", subjects[lone[0]].group);
    }
    Ok(groups)
}

/// The groups, with partners in the same place.
fn by_pairs(subjects: &[Subject], groups: &[Vec<usize>; 2]) -> Result<[Vec<usize>; 2]> {
    let mut pairs = BTreeMap::<_, [Vec<usize>; 2]>::new();
    for (group, places) in groups.iter().enumerate() {
        for &place in places {
            let Subject { name, pair, .. } = &subjects[place];
            let Some(pair) = pair else {
                refuse!("{} needs a pair for {name}; give the table of groups a column `pair`", option("paired"))
            };
            pairs.entry(pair).or_default()[group].push(place);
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
