//! Westfall and Young's step-down correction by the largest statistic.
//!
//! A test is judged by how often *any* test comes out as extreme in a sample. That takes no more samples for a thousand
//! tests than for one, and tests that move together count as one.

/// Counts, sample by sample, how often the largest statistic reaches each observed one.
pub struct Largest {
    /// The tests that were made and their observed statistics, the least extreme first.
    ranked: Vec<(usize, f64)>,
    tests: usize,
    reached: Vec<usize>,
    samples: usize,
}

impl Largest {
    /// Starts from each test's observed statistic: larger is more extreme, and NaN is no test.
    pub fn new(observed: &[f64]) -> Self {
        let mut ranked: Vec<_> = observed.iter().copied().enumerate().filter(|test| !test.1.is_nan()).collect();
        ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
        Self { reached: vec![0; ranked.len()], ranked, tests: observed.len(), samples: 0 }
    }

    /// Adds a sample, given its statistic in each test. The observation itself must be added as one.
    pub fn add(&mut self, statistic: impl Fn(usize) -> f64) {
        let mut largest = f64::NEG_INFINITY;
        for (&(test, observed), reached) in self.ranked.iter().zip(&mut self.reached) {
            largest = largest.max(statistic(test));
            *reached += usize::from(largest >= observed);
        }
        self.samples += 1;
    }

    /// Each test's adjusted p-value; NaN for one that was not made.
    pub fn p_values(&self) -> Vec<f64> {
        let (mut adjusted, mut most) = (vec![f64::NAN; self.tests], 0);
        for (&(test, _), &reached) in self.ranked.iter().zip(&self.reached).rev() {
            most = reached.max(most);
            adjusted[test] = most as f64 / self.samples as f64;
        }
        adjusted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_down_as_worked_by_hand() {
        let rows = [[2.0, 9.0, f64::NAN, 5.0], [1.0, 6.0, 99.0, 1.0], [6.0, 1.0, 0.0, 1.0], [1.0, 1.0, 0.0, 1.0]];
        let mut largest = Largest::new(&rows[0]);
        rows.iter().for_each(|row| largest.add(|test| row[test]));
        assert_eq!(format!("{:?}", largest.p_values()), "[0.5, 0.25, NaN, 0.5]");
    }
}
