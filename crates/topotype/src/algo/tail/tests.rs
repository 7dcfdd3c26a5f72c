use rand::RngExt;
use rand_distr::{Poisson, Zeta};

use super::*;
use crate::base::random::stream;

/// 2,000 degrees at the even quantiles of a distribution.
fn quantiles(inverse: fn(f64) -> f64) -> impl Iterator<Item = usize> {
    (0..2000).map(move |node| inverse((f64::from(node) + 0.5) / 2000.0) as usize)
}

/// From `powerlaw` 2.0: `Fit(degrees, discrete=True, estimate_discrete=False, parameter_ranges={"alpha": [1, 100]})`,
/// its `xmin`, `alpha` and `D`, and its `distribution_compare` with the exponential and the log-normal.
#[test]
fn agrees_with_the_powerlaw_package() {
    let check = |inverse, cutoff, expected: [f64; 6]| {
        let Test { law, exponential, lognormal, .. } =
            test(quantiles(inverse), 9, 1, &Context::default()).unwrap().unwrap();
        let found =
            [law.exponent, law.distance, exponential.log_ratio, exponential.p, lognormal.log_ratio, lognormal.p];
        assert_eq!(law.cutoff, cutoff);
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-4), "{found:?}");
    };
    check(|u| 3.0 * u.powf(-1.0 / 1.4), 13, [2.37316, 0.00397, 96.06221, 0.00520, -0.03053, 0.88821]);
    check(|u| 8.0 * u.powf(-1.0 / 3.5), 10, [4.37273, 0.00227, 43.07104, 0.00272, -0.04932, 0.86558]);
    check(|u| 1.0 + 4.0 * (-u.ln()).powf(1.8), 36, [3.34522, 0.04849, -0.71406, 0.77133, -1.37983, 0.29787]);
}

#[test]
fn true_laws_are_mostly_supported_and_poisson_degrees_never() {
    let context = Context::default();
    let readings = |draw: &dyn Fn(&mut crate::base::random::Rng) -> f64| -> Vec<Conclusion> {
        let one = |seed| {
            let mut rng = stream(seed, 0);
            test((0..1000).map(|_| draw(&mut rng) as usize), 59, seed, &context).unwrap().unwrap().reading
        };
        (0..40).map(one).collect()
    };
    let laws = readings(&|rng| rng.sample(Zeta::new(2.3).unwrap()));
    assert!(laws.iter().filter(|&&reading| reading == Conclusion::Supported).count() >= 30, "{laws:?}");
    assert!(!readings(&|rng| rng.sample(Poisson::new(8.0).unwrap())).contains(&Conclusion::Supported));
}

#[test]
fn odd_tails_give_finite_results() {
    for (common, rare) in [(1, 2), (1, 100_000), (5000, 5001)] {
        let found = test([common; 500].into_iter().chain([rare]), 20, 1, &Context::default()).unwrap().unwrap();
        assert!(!serde_json::to_string(&found).unwrap().contains("null"), "{found:?}");
    }
}
