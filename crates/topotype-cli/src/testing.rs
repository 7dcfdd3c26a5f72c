//! What `significance` and `compare` share.

use topotype::measure::measures;

pub fn metric_help() -> String {
    format!("Metrics: {}.", measures().map(|measure| measure.name).collect::<Vec<_>>().join(", "))
}
