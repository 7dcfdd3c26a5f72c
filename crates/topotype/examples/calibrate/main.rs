//! Fits the weights of the closest type to generated networks, and reports how well they do.
//!
//! ```text
//! cargo run --release --example calibrate [-- CACHE]
//! ```
//!
//! It rewrites `weights.rs` and `generators.txt` in `src/identify/closest`. The evidence is kept in the file `CACHE`,
//! if one is named, so that changes to the traits and signals need no new samples. The cache is renewed when a
//! generator changes; delete it when the evidence or a family's count does.

mod families;
#[path = "../shared/fingerprint.rs"]
mod fingerprint;
mod lattices;
mod lifelike;
mod weights;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use topotype::PerType;
use topotype::Table;
use topotype::identify::closest::{shares, signals, within_the_traits};
use topotype::identify::{Evidence, judge};
use topotype::identify::{Options, identify};
use topotype::internal::random::{derive, stream};
use topotype::internal::stats::mean;
use topotype::{Context, Topology, row};

use families::{FAMILIES, Family};
use fingerprint::Fingerprint;

const SEED: u64 = 2005;
/// Networks of each family that are kept back for the report.
const REPORTED: usize = 60;
/// Networks of each family that go into the fingerprint.
const FINGERPRINTED: u64 = 6;

/// A generated network, as the weights see it.
struct Case {
    family: &'static Family,
    signals: Vec<f64>,
    /// Whether it has each type's trait.
    present: [bool; Topology::ALL.len()],
    reported: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let generators = fingerprint(&Context::default())?.to_string();
    let evidence = gather_all(std::env::args_os().nth(1).map(PathBuf::from), &generators)?;
    let mut cases = Vec::new();
    for (family, networks) in FAMILIES.iter().zip(&evidence) {
        cases.extend(networks.iter().enumerate().map(|(number, evidence)| {
            let traits = judge(evidence);
            let present = Topology::ALL.map(|topology| traits[&topology].present);
            Case { family, signals: signals(evidence, &traits).to_vec(), present, reported: number < REPORTED }
        }));
    }
    let (reported, training): (Vec<_>, Vec<_>) = cases.into_iter().partition(|case| case.reported);
    let fitted = weights::fit(&training);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/identify/closest");
    fs::write(folder.join("weights.rs"), weights::source(&fitted))?;
    fs::write(folder.join("generators.txt"), generators)?;
    println!(
        "fitted to {} networks\n\n{}\n\n{}",
        training.len(),
        accuracy(&fitted, &reported),
        honesty(&fitted, &reported)
    );
    Ok(())
}

/// Hashes each family's first few networks.
fn fingerprint(context: &Context) -> topotype::Result<Fingerprint> {
    let mut fingerprint = Fingerprint::default();
    for (place, family) in (0..).zip(FAMILIES).filter(|(_, family)| family.fitted > 0) {
        for number in 0..FINGERPRINTED {
            fingerprint.add(family.name, &family.sample(&mut stream(derive(SEED, place), number), context)?);
        }
    }
    Ok(fingerprint)
}

/// The evidence of each family's networks, from the cache as far as that goes, if the same `generators` filled it.
fn gather_all(cache: Option<PathBuf>, generators: &str) -> Result<Vec<Vec<Evidence>>, Box<dyn Error>> {
    let (cached_from, mut evidence): (String, Vec<Vec<Evidence>>) = match &cache {
        Some(cache) if cache.exists() => serde_json::from_slice(&fs::read(cache)?)?,
        _ => Default::default(),
    };
    if cached_from != generators {
        evidence.clear();
    }
    for (place, family) in FAMILIES.iter().enumerate().skip(evidence.len()) {
        evidence.push(gather(family, derive(SEED, place as u64), &Context::default())?);
    }
    if let Some(cache) = cache {
        fs::write(cache, serde_json::to_vec(&(generators, &evidence))?)?;
    }
    Ok(evidence)
}

fn gather(family: &Family, seed: u64, context: &Context) -> topotype::Result<Vec<Evidence>> {
    eprintln!("{}", family.name);
    let serial = context.serial();
    context.map(0..(REPORTED + family.fitted) as u64, |number| {
        let graph = family.sample(&mut stream(seed, number), &serial)?;
        Ok(identify(&graph, &Options::default(), &serial)?.evidence)
    })
}

/// The closest type's probability, and whether it is right.
fn outcome(weights: &[PerType], case: &Case) -> (f64, bool) {
    let shares = within_the_traits(shares(weights, &case.signals), case.present).into_iter().zip(Topology::ALL);
    let (share, closest) = shares.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, Topology::Random));
    (share, case.family.types.contains(&closest))
}

fn accuracy(weights: &[PerType], cases: &[Case]) -> Table {
    let rows = cases.chunks(REPORTED).map(|cases| {
        let share = |holds: &dyn Fn(&Case) -> bool| 100 * cases.iter().filter(|case| holds(case)).count() / cases.len();
        let family = cases[0].family;
        let has_trait = |case: &Case| family.types.iter().any(|&topology| case.present[topology as usize]);
        let kept_out = family.fitted == 0;
        row![family.name, kept_out, share(&|case| outcome(weights, case).1), share(&has_trait)]
    });
    Table::new(["family", "kept out", "closest right (%)", "trait found (%)"], rows)
}

fn honesty(weights: &[PerType], cases: &[Case]) -> Table {
    let rows = [0.0, 0.6, 0.8, 0.95, 1.01].array_windows().map(|&[low, high]| {
        let outcomes = cases.iter().map(|case| outcome(weights, case)).filter(|(share, _)| (low..high).contains(share));
        let (stated, right): (Vec<_>, Vec<_>) = outcomes.map(|(share, right)| (share, f64::from(right))).unzip();
        row![format!("from {low}"), stated.len(), mean(&stated), mean(&right)]
    });
    Table::new(["probability", "networks", "mean", "share right"], rows)
}

#[test]
fn the_weights_were_learnt_from_todays_generators() {
    let recorded = include_str!("../../src/identify/closest/generators.txt");
    fingerprint(&Context::default()).unwrap().assert_is(recorded, "calibrate");
}
