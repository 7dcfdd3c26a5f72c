//! The logarithms of the counts that description lengths are made of.

use std::f64::consts::{LN_2, PI};
use std::sync::LazyLock;

/// Factorials below this are looked up. Above it, Stirling's series is exact to rounding.
const TABLED: usize = 1 << 15;
/// Partitions of totals below this are counted exactly. Above it, the approximations are within 0.2 nats.
const COUNTED: usize = 400;
/// Szekeres's functions are tabulated in these steps, up to where they no longer change.
const STEPS_PER_UNIT: f64 = 256.0;
const LAST_RATIO: f64 = 12.0;

pub struct Logarithms {
    factorials: Vec<f64>,
    /// Row m holds ln q(m, n) for n from 0 to m.
    partitions: Vec<Vec<f32>>,
    szekeres: Vec<[f64; 2]>,
}

pub static LOGARITHMS: LazyLock<Logarithms> = LazyLock::new(|| {
    let mut factorials = vec![0.0; TABLED];
    (2..TABLED).for_each(|n| factorials[n] = factorials[n - 1] + (n as f64).ln());
    let steps = 0..=(LAST_RATIO * STEPS_PER_UNIT) as usize + 1;
    let szekeres = steps.map(|step| szekeres(step.max(1) as f64 / STEPS_PER_UNIT)).collect();
    Logarithms { factorials, partitions: exact_partitions(COUNTED), szekeres }
});

impl Logarithms {
    /// ln n!
    #[inline(always)]
    pub fn factorial(&self, n: usize) -> f64 {
        self.factorials.get(n).copied().unwrap_or_else(|| stirling(n as f64))
    }

    /// The ways to choose `k` of `n`.
    pub fn binomial(&self, n: usize, k: usize) -> f64 {
        self.factorial(n) - self.factorial(k) - self.factorial(n - k)
    }

    /// The ways to put `edges` into `pairs`, any number in each.
    #[inline(always)]
    pub fn multiset(&self, pairs: usize, edges: usize) -> f64 {
        if edges == 0 || pairs == 0 { 0.0 } else { self.binomial(pairs + edges - 1, edges) }
    }

    /// ln q(m, n): the ways to write `total` as a sum of at most `parts` terms, in no order.
    #[inline]
    pub fn partitions(&self, total: usize, parts: usize) -> f64 {
        let parts = parts.min(total);
        if let Some(row) = self.partitions.get(total) {
            return row[parts].into();
        }
        let root = (total as f64).sqrt();
        if ((parts * parts) as f64) < root {
            // With so few parts, hardly any two are equal.
            return self.binomial(total - 1, parts.max(1) - 1) - self.factorial(parts);
        }
        let place = (parts as f64 / root).min(LAST_RATIO) * STEPS_PER_UNIT;
        let (below, above) = (self.szekeres[place as usize], self.szekeres[place as usize + 1]);
        let [ln_f, g] = [0, 1].map(|which| below[which] + (above[which] - below[which]) * place.fract());
        ln_f - (total as f64).ln() + root * g
    }
}

fn stirling(n: f64) -> f64 {
    (n + 0.5) * n.ln() - n + 0.5 * (2.0 * PI).ln() + 1.0 / (12.0 * n)
}

/// By q(m, n) = q(m, n - 1) + q(m - n, n).
fn exact_partitions(totals: usize) -> Vec<Vec<f32>> {
    let mut counts: Vec<Vec<f64>> = vec![vec![1.0]];
    for total in 1..totals {
        let mut row = vec![0.0; total + 1];
        (1..=total).for_each(|n| row[n] = row[n - 1] + counts[total - n][n.min(total - n)]);
        counts.push(row);
    }
    counts.iter().map(|row| row.iter().map(|count| count.max(1.0).ln() as f32).collect()).collect()
}

/// ln f(u) and g(u) in q(m, n) ≈ f(u) exp(g(u) √m) / m, where u = n / √m (Szekeres 1951, as Peixoto 2017 uses it).
fn szekeres(u: f64) -> [f64; 2] {
    // v solves v² = u² ∫ t / (eᵗ - 1) dt from 0 to v, and the iteration at least halves the error.
    let v = (0..30).fold(u.min(u * u), |v, _| u * debye(v).sqrt());
    let ln_f = v.ln() - 1.5 * LN_2 - (PI * u).ln() - 0.5 * (1.0 - (1.0 + u * u / 2.0) * (-v).exp()).ln();
    [ln_f, 2.0 * v / u - u * (-(-v).exp_m1()).ln()]
}

/// ∫ t / (eᵗ - 1) dt from 0 to `v`, by whichever series converges quickly.
fn debye(v: f64) -> f64 {
    if v < 1.0 {
        return v - v.powi(2) / 4.0 + v.powi(3) / 36.0 - v.powi(5) / 3600.0 + v.powi(7) / 211_680.0;
    }
    let (decay, terms) = ((-v).exp(), (20.0 / v).ceil() as i32);
    PI * PI / 6.0 - (1..=terms).map(|k| decay.powi(k) * (v + 1.0 / f64::from(k)) / f64::from(k)).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partitions_are_the_published_numbers() {
        assert!((LOGARITHMS.partitions(100, 100) - 190_569_292f64.ln()).abs() < 1e-5);
        assert!((LOGARITHMS.partitions(10, 3) - 14f64.ln()).abs() < 1e-6);
    }

    #[test]
    fn approximations_agree_with_exact_counts() {
        let exact = exact_partitions(1001);
        for (total, parts) in [(400, 2), (400, 30), (1000, 1), (1000, 10), (1000, 100), (1000, 1000)] {
            assert!((LOGARITHMS.partitions(total, parts) - f64::from(exact[total][parts])).abs() < 0.2);
        }
        assert!((stirling((TABLED - 1) as f64) / LOGARITHMS.factorial(TABLED - 1) - 1.0).abs() < 1e-12);
    }
}
