//! Trains the walking agent, and writes `weights.txt` and `generators.txt` in `src/walk`.
//!
//! ```text
//! cargo run --release --example train_walk
//! ```

mod descent;
#[path = "../shared/fingerprint.rs"]
mod fingerprint;
mod lessons;

use std::ops::Range;
use std::path::Path;

use topotype::internal::file::write_whole;
use topotype::internal::walk::Net;
use topotype::{Context, Result, Topology};

use self::fingerprint::Fingerprint;
use self::lessons::{LESSONS_A_ROUND, Lesson};

/// How many networks mix traits.
const MIXED: u64 = 2400;
/// The lessons of each type add up to this many pure networks' worth.
const EACH_TYPE: f32 = 3400.0;
/// How many pure networks of each type test the agent.
const HELD_OUT: u64 = 200;
/// How many networks of each type, and how many mixed ones, go into the fingerprint: enough to meet every model.
const FINGERPRINTED: u64 = 30;

fn main() -> Result<()> {
    let context = Context::default();
    let serial = context.serial();
    let pure = |topology, tasks: Range<u64>| -> Result<Vec<Lesson>> {
        Ok(context.map(tasks, |task| lessons::from_pure(topology, task, &serial))?.concat())
    };
    let mut lessons = context.map(0..MIXED, |task| lessons::from_mixed(task, &serial))?.concat();
    let mut tests = Vec::new();
    // Pure networks fill each type up to the same weight, so that no type is likelier beforehand.
    for topology in Topology::ALL {
        let weight = lessons.iter().map(|lesson| lesson.truth[topology as usize]).sum::<f32>() / LESSONS_A_ROUND as f32;
        println!("{topology}: {:.0}% of the lessons are from mixed networks", 100.0 * weight / EACH_TYPE);
        lessons.extend(pure(topology, HELD_OUT..HELD_OUT + (EACH_TYPE - weight) as u64)?);
        tests.extend(pure(topology, 0..HELD_OUT)?);
    }
    let net = descent::train(lessons, &context);
    let (folder, generators) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src/walk"), fingerprint(&context)?);
    write_whole(&folder.join("weights.txt"), |out| write!(out, "{net}"))?;
    write_whole(&folder.join("generators.txt"), |out| write!(out, "{generators}"))?;
    assess(&net, &tests);
    Ok(())
}

/// Hashes the first networks of each kind, model by model.
fn fingerprint(context: &Context) -> Result<Fingerprint> {
    let mut fingerprint = Fingerprint::default();
    for task in 0..FINGERPRINTED {
        let pure = Topology::ALL.map(|topology| lessons::pure_network(topology, task, context));
        for network in pure.into_iter().chain([lessons::mixed_network(task, context)]) {
            let network = network?;
            fingerprint.add(&network.model, &network.graph);
        }
    }
    Ok(fingerprint)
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

#[test]
fn the_weights_were_learnt_from_todays_generators() {
    let recorded = include_str!("../../src/walk/generators.txt");
    fingerprint(&Context::default()).unwrap().assert_is(recorded, "train_walk");
}
