//! What `significance` and `compare` share.

use topotype::measure::measures;
use topotype::significance::Correction;

/// When a test counts as a finding.
#[derive(clap::Args)]
pub struct Level {
    /// How to allow for the number of tests: max (by the most extreme test of each sample), holm, fdr or none
    #[arg(long, value_name = "NAME", default_value_t)]
    pub correction: Correction,
    /// The level at which an adjusted p-value is a finding
    #[arg(long, value_name = "P", default_value_t = Correction::DEFAULT_ALPHA)]
    pub alpha: f64,
}

pub fn metric_help() -> String {
    format!("Metrics: {}.", measures().map(|measure| measure.name).collect::<Vec<_>>().join(", "))
}
