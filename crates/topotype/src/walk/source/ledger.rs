//! The answers of a source that matches them to queries only by their order, until that order is confirmed.
//!
//! One stray line gives every later answer to the wrong node. Only the end of a program's output proves that there was
//! none, so the program is ended, and its lines counted, at the first sign of trouble and after the last query.

use std::collections::BTreeSet;

use foldhash::HashMap;

/// A node and its neighbours.
pub(super) type Answer = (String, Vec<String>);

#[derive(Default)]
pub(super) struct Ledger {
    /// The answers that a stray line may have displaced, in order.
    pub unconfirmed: Vec<Answer>,
    /// The first node that named each node.
    namers: HashMap<String, String>,
    /// Whether the network has links that only one end lists, so that another is no sign of trouble.
    one_way: bool,
}

impl Ledger {
    /// Whether an answer leaves out the node that named this one, as the answer about another node would.
    pub fn is_suspect(&self, node: &str, answer: &[String]) -> bool {
        !self.one_way && self.namers.get(node).is_some_and(|namer| !answer.contains(namer))
    }

    pub fn add(&mut self, node: &str, answer: &[String]) {
        self.one_way |= self.is_suspect(node, answer);
        for neighbor in answer.iter().filter(|_| !self.one_way) {
            self.namers.entry(neighbor.clone()).or_insert_with(|| node.to_owned());
        }
        self.unconfirmed.push((node.to_owned(), answer.to_vec()));
    }
}

/// How many of these answers came before a stray line, found by bisection with `ask_again`.
pub(super) fn before_stray(answers: &[Answer], mut ask_again: impl FnMut(&str) -> Option<Vec<String>>) -> usize {
    let set = |answer: &[String]| answer.iter().cloned().collect::<BTreeSet<_>>();
    // An answer that is empty, or equal to the next, could be right by coincidence after the stray line too.
    let is_telling = |&place: &usize| {
        let answer = &answers[place].1;
        !answer.is_empty() && answers.get(place + 1).is_none_or(|(_, next)| set(next) != set(answer))
    };
    let telling: Vec<usize> = (0..answers.len()).filter(is_telling).collect();
    let mut is_right = |&place: &usize| {
        let (node, answer) = &answers[place];
        ask_again(node).is_some_and(|again| set(&again) == set(answer))
    };
    // Most stray lines are caught at once, and then one query settles it.
    let right = match telling.split_last() {
        Some((last, others)) if !is_right(last) => others.partition_point(is_right),
        _ => telling.len(),
    };
    telling[..right].last().map_or(0, |place| place + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bisection_finds_the_stray_line_wherever_it_is() {
        let truth = |node: usize| vec![format!("friend of {node}")];
        for stray in 0..=40 {
            let given = |node: usize| match node.cmp(&stray) {
                std::cmp::Ordering::Less => truth(node),
                std::cmp::Ordering::Equal => vec!["stray".to_owned()],
                std::cmp::Ordering::Greater => truth(node - 1),
            };
            let (answers, mut queries) = (Vec::from_iter((0..40).map(|node| (node.to_string(), given(node)))), 0);
            let sound = before_stray(&answers, |node| {
                queries += 1;
                Some(truth(node.parse().unwrap()))
            });
            assert!(sound == stray && queries <= 8, "{sound} for {stray}, after {queries} queries");
        }
    }
}
