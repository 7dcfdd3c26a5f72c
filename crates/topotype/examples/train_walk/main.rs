//! Trains the walking agent, and writes `src/walk/weights.txt`.
//!
//! ```text
//! cargo run --release --example train_walk
//! ```

mod descent;
mod lessons;

use std::path::Path;

use topotype::base::file::write_whole;
use topotype::walk::neural::Net;
use topotype::{Context, Result};

use self::lessons::Lesson;

const NETWORKS: u64 = 28_000;
const HELD_OUT: u64 = 2100;

fn main() -> Result<()> {
    let context = Context::default();
    let gather = |seeds: std::ops::Range<u64>| -> Result<Vec<Lesson>> {
        Ok(context.map(seeds, |seed| lessons::from_one_network(seed, &context.serial()))?.concat())
    };
    let net = descent::train(gather(HELD_OUT..HELD_OUT + NETWORKS)?, &context);
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/walk/weights.txt");
    write_whole(&path, |out| write!(out, "{net}"))?;
    assess(&net, &gather(0..HELD_OUT)?);
    Ok(())
}

/// Prints how often the agent is right on other networks, beside how sure it is.
fn assess(net: &Net, lessons: &[Lesson]) {
    println!("queries     walks  right   sure");
    for (low, high) in [(1, 4), (5, 9), (10, 19), (20, 49), (50, 149), (150, 1000)] {
        let [mut walks, mut right, mut sure] = [0.0; 3];
        for lesson in lessons.iter().filter(|lesson| (low..=high).contains(&lesson.queries)) {
            let beliefs = net.beliefs(&lesson.features).into_iter().zip(lesson.truth);
            let (belief, truth) = beliefs.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a type");
            [walks, right, sure] = [walks + 1.0, right + f64::from(truth), sure + belief];
        }
        println!("{low:>3}-{high:<4}  {walks:>7}  {:>4.1}%  {:>4.1}%", 100.0 * right / walks, 100.0 * sure / walks);
    }
}
