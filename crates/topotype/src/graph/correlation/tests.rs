use rand::RngExt;
use rand_distr::{Exp1, StandardNormal};

use crate::Context;
use crate::base::random::{Rng, stream};
use crate::graph::{Direction, Network, Parts};
use crate::null::correlation::tests::correlations;

const NODES: usize = 60;

fn network(declared: Option<bool>, mut cell: impl FnMut(usize, usize) -> f64) -> crate::Result<Network> {
    let cells = (0..NODES * NODES).map(|place| cell(place / NODES, place % NODES));
    Network::declared(Parts::from_matrix(NODES, cells), Direction::Declared, declared, &Context::default())
}

fn form(network: &Network) -> Option<String> {
    Some(network.correlation()?.to_string().replace("a correlation matrix", "").trim_matches([' ', '(', ')']).into())
}

#[test]
fn every_stored_form_is_named_and_survives_its_parts() {
    let r = correlations(0.9, 3, 0.5, 1).matrix();
    type Store = fn(f64, usize, usize) -> f64;
    let forms: [(Store, &str); 14] = [
        (|r, _, _| r, ""),
        (|r, u, v| if u == v { 0.0 } else { (100.0 * r).round() / 100.0 }, ""),
        (|r, u, v| if u == v { 0.0 } else { r.atanh() }, "Fisher's z"),
        (|r, _, _| r.atanh(), "Fisher's z"),
        (|r, _, _| r.min(0.999_999).atanh(), "Fisher's z"),
        (|r, u, v| if u == v { 0.0 } else { 12.0 * r.atanh() }, "Fisher's z, scaled"),
        (|r, _, _| r.max(0.0), "negatives set to zero"),
        (|r, u, v| if u == v { 0.0 } else { r.max(0.0).atanh() }, "Fisher's z, negatives set to zero"),
        (|r, _, _| r.abs(), "absolute values"),
        (|r, _, _| if r.abs() < 0.15 { 0.0 } else { r }, "weak values set to zero"),
        (|r, u, v| if u > v { r } else { 0.0 }, "one triangle"),
        (|r, u, v| if u == 7 || v == 7 { f64::NAN } else { r }, "1 empty row"),
        (|r, u, v| if u < v { r + 1e-6 } else { r }, "made symmetric"),
        (|r, u, v| r * ((u + 1) * (v + 1)) as f64, "from covariances"),
    ];
    for (store, name) in forms {
        let stored = network(None, |u, v| store(r[u * NODES + v], u, v)).unwrap();
        assert_eq!(form(&stored).as_deref(), Some(name));
        let again = Network::new(stored.to_parts(), stored.direction(), &Context::default()).unwrap();
        assert!(again.edges().eq(stored.edges()), "{name}");
        assert_eq!(again.correlation().unwrap().scale, stored.correlation().unwrap().scale);
    }
}

#[test]
fn ordinary_weights_are_not_correlations_unless_declared() {
    type Weigh = fn(&mut Rng, f64) -> f64;
    let kinds: [Weigh; 8] = [
        |rng, _| rng.random(),
        |rng, _| 0.05 * rng.random::<f64>(),
        |rng, _| rng.sample(StandardNormal),
        |rng, _| if rng.random() { 0.1 * rng.sample::<f64, _>(Exp1) } else { 0.0 },
        |rng, apart| (50.0 * rng.random::<f64>() / apart).round(),
        |rng, apart| 1e-3 * (2.0 * rng.sample::<f64, _>(StandardNormal) - apart / 5.0).exp(),
        |rng, apart| if apart < 15.0 { 0.3 + 0.3 * rng.random::<f64>() } else { 0.0 },
        |_, apart| apart / 70.0,
    ];
    for (kind, weigh) in kinds.into_iter().enumerate() {
        let cell = |u: usize, v: usize| {
            if u == v { 0.0 } else { weigh(&mut stream(u.min(v) as u64, u.max(v) as u64), u.abs_diff(v) as f64) }
        };
        assert_eq!(form(&network(None, cell).unwrap()), None, "{kind}");
        assert!(form(&network(Some(true), cell).unwrap()).is_some(), "{kind}");
    }
}

#[test]
fn a_declaration_overrules_or_says_what_is_wrong() {
    let r = correlations(0.5, 1, 0.0, 1).matrix();
    assert_eq!(form(&network(Some(false), |u, v| r[u * NODES + v]).unwrap()), None);
    let refusal = |cell: fn(usize, usize) -> f64| network(Some(true), cell).unwrap_err().to_string();
    assert!(refusal(|u, v| (u + 2 * v) as f64).contains("not symmetric"));
    assert!(refusal(|u, v| if u.abs_diff(v) == 1 { (u + v) as f64 } else { 0.0 }).contains("under a quarter"));
}
