//! The normaliser of a discrete power law.

/// Σ (k / `from`)^-`exponent` over k = `from`, `from` + 1, ...: Hurwitz's zeta, scaled so that it cannot underflow.
pub fn scaled_zeta(exponent: f64, from: f64) -> f64 {
    // Terms are added one by one until Euler and Maclaurin's series for the rest converges fast.
    let (mut sum, mut k, mut term) = (0.0, from, 1.0);
    while k < 2.0 * exponent + 6.0 && term > 1e-16 {
        sum += term;
        k += 1.0;
        term = (k / from).powf(-exponent);
    }
    let (mut rest, mut derivative) = (k / (exponent - 1.0) + 0.5, exponent / k);
    for (order, weight) in [(1.0, 12.0), (3.0, -720.0), (5.0, 30_240.0), (7.0, -1_209_600.0), (9.0, 47_900_160.0)] {
        rest += derivative / weight;
        derivative *= (exponent + order) * (exponent + order + 1.0) / (k * k);
    }
    sum + term * rest
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    #[test]
    fn agrees_with_closed_forms_and_plain_sums() {
        assert!((scaled_zeta(2.0, 1.0) - PI.powi(2) / 6.0).abs() < 1e-11);
        assert!((scaled_zeta(4.0, 2.0) - 16.0 * (PI.powi(4) / 90.0 - 1.0)).abs() < 1e-11);
        let plain: f64 = (300..9000).map(|k| (f64::from(k) / 300.0).powi(-45)).sum();
        assert!((scaled_zeta(45.0, 300.0) - plain).abs() < 1e-11);
    }
}
