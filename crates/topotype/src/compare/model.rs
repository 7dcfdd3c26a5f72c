//! The linear model: each value is its block's level, plus the covariates' parts, plus the groups' or the predictor's.
//!
//! The blocks' levels are taken out by centring within each block, so a level for every subject costs nothing. The other
//! columns are made orthonormal, the covariates first. Every sum of squares is then one of coordinates in that basis.

use super::difference::{Difference, Estimate, NORMAL_95, ROUNDING, hedges_g, pairs};
use crate::base::algebra::{add_scaled, dot};
use crate::base::stats::{defined, mean};

/// What the values are tested against.
#[derive(Clone)]
pub enum Tested {
    /// Each group's subjects.
    Groups(Vec<Vec<usize>>),
    /// A number for each subject.
    Predictor(Vec<f64>),
}

/// A model's terms.
#[derive(Clone)]
pub struct Model {
    /// The sets of subjects that may change places: one of all, unless they are permuted within sites or subjects.
    pub blocks: Vec<Vec<usize>>,
    /// The covariates' columns, with one for each category but the first.
    pub covariates: Vec<Vec<f64>>,
    pub tested: Tested,
}

/// The column that is 1 for these subjects, and 0 for the others.
pub fn indicator(members: &[usize], subjects: usize) -> Vec<f64> {
    let mut column = vec![0.0; subjects];
    members.iter().for_each(|&subject| column[subject] = 1.0);
    column
}

impl Model {
    pub fn subjects(&self) -> usize {
        self.blocks.iter().map(Vec::len).sum()
    }

    /// The basis of the covariates alone, among the subjects that are `present`.
    pub fn nuisance(&self, present: &[bool]) -> Basis {
        let kept = |block: &Vec<usize>| block.iter().copied().filter(|&subject| present[subject]).collect::<Vec<_>>();
        let blocks = self.blocks.iter().map(kept).filter(|block| !block.is_empty()).collect();
        let mut basis = Basis { blocks, vectors: Vec::new() };
        for column in &self.covariates {
            basis.extend(column);
        }
        basis
    }

    /// The model among the subjects that are `present`, unless the other terms already give what is tested.
    pub fn fit(&self, present: &[bool]) -> Option<Fit> {
        let mut basis = self.nuisance(present);
        let nuisance = basis.vectors.len();
        let columns = match &self.tested {
            Tested::Groups(groups) => groups[1..].iter().map(|group| indicator(group, present.len())).collect(),
            Tested::Predictor(values) => vec![values.clone()],
        };
        let triangle: Option<Vec<_>> = columns.iter().map(|column| basis.extend(column)).collect();
        let triangle = triangle?.into_iter().map(|coordinates| coordinates[nuisance..].to_vec()).collect();
        let count = present.iter().filter(|&&is| is).count();
        let freedom = (count - basis.blocks.len()) as f64 - basis.vectors.len() as f64;
        Some(Fit { basis, nuisance, triangle, freedom })
    }

    /// The weights on the tested coefficients that give each pair's difference, or else the slope.
    pub fn contrasts(&self) -> Vec<Vec<f64>> {
        let Tested::Groups(groups) = &self.tested else { return vec![vec![1.0]] };
        pairs(groups.len()).map(|pair| weights(groups.len(), pair)).collect()
    }

    /// The groups' plain and adjusted means of these values, beside their test.
    pub fn difference(&self, values: &[f64], fitted: Option<(&Fit, &Fitted)>, estimate: Estimate) -> Difference {
        let Tested::Groups(groups) = &self.tested else { return Difference::of(&[defined(values)], estimate) };
        let own = |group: &Vec<usize>| defined(&group.iter().map(|&subject| values[subject]).collect::<Vec<_>>());
        let groups: Vec<_> = groups.iter().map(own).collect();
        let above_first = |group: usize| {
            let weights = weights(groups.len(), [group, 0]);
            fitted.map_or(f64::NAN, |(fit, fitted)| dot(&fit.direction(&weights), &fitted.tested))
        };
        let (levels, all): (Vec<f64>, _) = ((0..groups.len()).map(above_first).collect(), groups.concat());
        let sizes: Vec<f64> = groups.iter().map(|group| group.len() as f64).collect();
        let first = mean(&all) - dot(&levels, &sizes) / all.len() as f64;
        let adjusted_means = levels.iter().map(|level| first + level).collect();
        Difference { adjusted_means, ..Difference::of(&groups, estimate) }
    }

    /// One of the [`contrasts`](Self::contrasts) in fitted values, with its effect.
    pub fn estimate(&self, fit: &Fit, fitted: &Fitted, weights: &[f64]) -> Estimate {
        let (direction, freedom) = (fit.direction(weights), fit.freedom);
        let (difference, variance) = (dot(&direction, &fitted.tested), dot(&direction, &direction));
        let spread = (fitted.unexplained / freedom).sqrt();
        let estimate = Estimate::with_error(difference, spread * variance.sqrt(), freedom);
        match self.tested {
            _ if spread == 0.0 || freedom <= 1.0 => estimate,
            Tested::Groups(_) => {
                let effect = hedges_g(difference, spread, freedom);
                estimate.with_effect(effect, (variance + effect * effect / (2.0 * freedom)).sqrt())
            }
            Tested::Predictor(_) => {
                let correlation = estimate.statistic / (estimate.statistic.powi(2) + freedom).sqrt();
                let end = |z: f64| (correlation.atanh() + z / (freedom - 1.0).sqrt()).tanh();
                let interval = [-NORMAL_95, NORMAL_95].map(end);
                Estimate { effect: Some(correlation), effect_interval: Some(interval), ..estimate }
            }
        }
    }
}

/// The weights that give one group's level less another's. The first group has no coefficient: its level is 0.
fn weights(groups: usize, [first, second]: [usize; 2]) -> Vec<f64> {
    (1..groups).map(|group| f64::from(group == first) - f64::from(group == second)).collect()
}

/// Orthonormal vectors that add up to 0 in each block. They are 0 for a subject that is in no block.
pub struct Basis {
    blocks: Vec<Vec<usize>>,
    pub vectors: Vec<Vec<f64>>,
}

impl Basis {
    /// A column's coordinates, the rest of it, and the length below which a part of it is only rounding.
    fn split(&self, column: &[f64]) -> (Vec<f64>, Vec<f64>, f64) {
        let (mut rest, mut squares) = (vec![0.0; column.len()], 0.0);
        for block in &self.blocks {
            let values: Vec<f64> = block.iter().map(|&subject| column[subject]).collect();
            let level = mean(&values);
            block.iter().for_each(|&subject| rest[subject] = column[subject] - level);
            squares += dot(&values, &values);
        }
        let mut coordinates = vec![0.0; self.vectors.len()];
        // A second pass of Gram-Schmidt takes out what the first one's rounding left.
        for _ in 0..2 {
            for (vector, coordinate) in self.vectors.iter().zip(&mut coordinates) {
                let part = dot(vector, &rest);
                add_scaled(&mut rest, -part, vector);
                *coordinate += part;
            }
        }
        (coordinates, rest, ROUNDING * squares.sqrt() + 1e-15)
    }

    /// Adds what is new in a column, and gives its coordinates. `None` if nothing is.
    pub fn extend(&mut self, column: &[f64]) -> Option<Vec<f64>> {
        let (mut coordinates, rest, rounding) = self.split(column);
        let length = Some(dot(&rest, &rest).sqrt()).filter(|&length| length > rounding)?;
        self.vectors.push(rest.iter().map(|value| value / length).collect());
        coordinates.push(length);
        Some(coordinates)
    }
}

/// A model among some subjects, ready for any values that they all have.
pub struct Fit {
    pub basis: Basis,
    /// How many of the basis's vectors, at its start, are the covariates'.
    pub nuisance: usize,
    /// Each tested column's coordinates along the other vectors.
    triangle: Vec<Vec<f64>>,
    /// The residuals' degrees of freedom.
    pub freedom: f64,
}

/// One quantity in a [`Fit`]. A part that is only rounding is 0.
pub struct Fitted {
    /// Its coordinates along the tested vectors.
    pub tested: Vec<f64>,
    pub residuals: Vec<f64>,
    /// The residuals' summed squares.
    pub unexplained: f64,
}

impl Fit {
    pub fn of(&self, values: &[f64]) -> Fitted {
        let (coordinates, mut residuals, rounding) = self.basis.split(values);
        let mut tested = coordinates[self.nuisance..].to_vec();
        for part in [&mut tested, &mut residuals] {
            if dot(part, part).sqrt() <= rounding {
                part.fill(0.0);
            }
        }
        Fitted { tested, unexplained: dot(&residuals, &residuals), residuals }
    }

    /// The weights on the tested coordinates that equal these on the coefficients. Their summed squares are the
    /// estimate's variance, over that of the residuals.
    pub fn direction(&self, weights: &[f64]) -> Vec<f64> {
        let mut direction = Vec::new();
        for (place, (column, weight)) in self.triangle.iter().zip(weights).enumerate() {
            direction.push((weight - dot(&direction, column)) / column[place]);
        }
        direction
    }

    /// The F test of all the tested coefficients, with partial eta squared.
    pub fn omnibus(&self, fitted: &Fitted) -> Estimate {
        if fitted.unexplained == 0.0 {
            return Estimate::UNDEFINED;
        }
        let explained = dot(&fitted.tested, &fitted.tested);
        Estimate {
            statistic: (explained / fitted.tested.len() as f64) / (fitted.unexplained / self.freedom),
            effect: Some(explained / (explained + fitted.unexplained)),
            ..Estimate::UNDEFINED
        }
    }
}
