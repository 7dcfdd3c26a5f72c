//! A fingerprint of the generators that some weights were learnt from.
//!
//! A training command writes one beside its weights, and its test makes it again. If a generator has changed since,
//! the two differ.

use std::collections::BTreeMap;
use std::fmt;

use topotype::Graph;
use topotype::internal::random::derive;

/// For each generator, a hash of some of its seeded samples.
#[derive(Default)]
pub struct Fingerprint(BTreeMap<String, u64>);

impl Fingerprint {
    /// Takes in a sample of the named generator.
    pub fn add(&mut self, generator: &str, sample: &Graph) {
        let hash = self.0.entry(generator.to_owned()).or_default();
        let ends = sample.edges().flatten().map(u64::from);
        *hash = ends.fold(derive(*hash, sample.node_count() as u64), derive);
    }

    /// Fails, naming the generators that differ, unless this is the `recorded` fingerprint.
    #[cfg(test)]
    pub fn assert_is(&self, recorded: &str, example: &str) {
        let now = self.to_string();
        let [now, recorded] = [&now, recorded].map(|text| text.lines().collect::<std::collections::BTreeSet<_>>());
        let changed: Vec<_> = now.symmetric_difference(&recorded).copied().collect();
        assert!(
            changed.is_empty(),
            "the weights were learnt from other generators; run `cargo run --release --example {example}`:\n{}",
            changed.join("\n")
        );
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Hashes of the generators that the weights beside this file were learnt from; do not edit.")?;
        self.0.iter().try_for_each(|(generator, hash)| writeln!(f, "{generator}: {hash:016x}"))
    }
}
