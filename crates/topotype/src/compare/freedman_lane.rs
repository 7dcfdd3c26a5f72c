//! Permutation tests in the linear model, by Freedman and Lane's scheme.
//!
//! Each hypothesis has a reduced model, which lacks just what it tests. That model's residuals are permuted, and the full
//! model is fitted to them. In an orthonormal basis a fit is a few dot products, so a batch of permutations of every
//! quantity is one product of matrices.

use std::collections::BTreeMap;

use rand::RngExt;
use statrs::function::factorial::factorial;

use super::difference::{Estimate, Finding, LEAST_VARIANCE, Response, Tally};
use super::model::{Fit, Fitted, Model};
use crate::base::algebra::{add_scaled, dot, dot_products};
use crate::base::random::stream;
use crate::base::stats::ratio;
use crate::{Context, Result};

/// How many permutations make one task. It is fixed, so that no sum depends on the number of threads.
const BATCH: usize = 32;

/// One hypothesis on one quantity.
struct Hypothesis {
    /// Its place among all the statistics.
    place: usize,
    /// The unit direction that it tests among the tested coordinates, or `None` for all of them.
    direction: Option<Vec<f64>>,
}

/// The hypotheses on quantities that the same subjects have.
struct Panel {
    present: Vec<bool>,
    fit: Fit,
    hypotheses: Vec<Hypothesis>,
    /// For each in turn, its reduced model's residuals, of unit length.
    residuals: Vec<f64>,
}

impl Model {
    /// How many ways there are to permute the subjects.
    pub fn arrangements(&self) -> f64 {
        self.blocks.iter().map(|block| factorial(block.len() as u64)).product()
    }

    /// Tests each response on the same `total` permutations, of which the first leaves every subject in place.
    pub fn test(&self, responses: &[Response], total: usize, seed: u64, context: &Context) -> Result<Vec<Finding>> {
        let (mut panels, contrasts) = (BTreeMap::<Vec<bool>, Option<Panel>>::new(), self.contrasts());
        let (mut findings, mut families) = (Vec::new(), Vec::new());
        for Response { values, family } in responses {
            context.check()?;
            let present: Vec<bool> = values.iter().map(|value| !value.is_nan()).collect();
            let panel = panels.entry(present).or_insert_with_key(|present| Panel::new(self, present));
            let fitted = panel.as_ref().map(|panel| panel.fit.of(values));
            let mut pose = |weights: Option<&[f64]>, family: Option<usize>| {
                families.push(family);
                let (Some(panel), Some(fitted)) = (panel.as_mut(), &fitted) else { return Estimate::UNDEFINED };
                panel.add(families.len() - 1, fitted, weights);
                weights.map_or_else(|| panel.fit.omnibus(fitted), |weights| self.estimate(&panel.fit, fitted, weights))
            };
            // The contrasts of a family of tests make a family of their own.
            let (estimate, contrasts) = match (&contrasts[..], family) {
                ([only], _) => (pose(Some(only), *family), Vec::new()),
                (_, None) => (pose(None, None), Vec::new()),
                (several, Some(family)) => (
                    pose(None, Some(2 * family)),
                    several.iter().map(|weights| pose(Some(weights), Some(2 * family + 1))).collect(),
                ),
            };
            let fit = panel.as_ref().map(|panel| &panel.fit);
            findings.push(Finding { overall: self.difference(values, fit.zip(fitted.as_ref()), estimate), contrasts });
        }
        let panels: Vec<Panel> = panels.into_values().flatten().collect();
        let p_values = self.permute(&panels, &families, total, seed, context)?;
        let estimates = findings
            .iter_mut()
            .flat_map(|finding| std::iter::once(&mut finding.overall.estimate).chain(&mut finding.contrasts));
        estimates.zip(p_values).for_each(|(estimate, p)| *estimate = estimate.clone().with_p(p));
        Ok(findings)
    }

    /// Each hypothesis's p-value, before and after the correction within its family.
    fn permute(
        &self,
        panels: &[Panel],
        families: &[Option<usize>],
        total: usize,
        seed: u64,
        context: &Context,
    ) -> Result<Vec<[f64; 2]>> {
        let exact = self.arrangements() <= total as f64;
        let statistics = |numbers: std::ops::Range<usize>| {
            let orders: Vec<_> = numbers.map(|number| self.permutation(number, exact, seed)).collect();
            let mut rows = vec![vec![f64::NAN; families.len()]; orders.len()];
            panels.iter().for_each(|panel| panel.fill(&orders, &mut rows));
            rows
        };
        let (mut tally, stage) = (Tally::new(&statistics(0..1)[0], families), context.stage("permutations", total));
        let batch = |first: usize| Ok(statistics(first..total.min(first + BATCH)));
        context.fold((1..total).step_by(BATCH), batch, |rows| {
            rows.iter().for_each(|row| tally.add(row));
            stage.advance(rows.len());
            Ok(())
        })?;
        Ok(tally.p_values())
    }

    /// Fisher and Yates's shuffle of each block. If `exact`, its choices are the digits of the number, so that each
    /// permutation comes once. Number 0 moves nobody.
    fn permutation(&self, number: usize, exact: bool, seed: u64) -> Vec<usize> {
        let (mut order, mut rng, mut digits) =
            (Vec::from_iter(0..self.subjects()), stream(seed, number as u64), number);
        for block in &self.blocks {
            for last in 1..block.len() {
                let back = if exact || number == 0 { digits % (last + 1) } else { rng.random_range(0..=last) };
                digits /= last + 1;
                order.swap(block[last], block[last - back]);
            }
        }
        order
    }
}

impl Panel {
    /// `None` if these subjects are too few to test anything.
    fn new(model: &Model, present: &[bool]) -> Option<Self> {
        let fit = model.fit(present).filter(|fit| fit.freedom >= 1.0)?;
        Some(Self { present: present.to_vec(), fit, hypotheses: Vec::new(), residuals: Vec::new() })
    }

    /// Adds the hypothesis that a contrast with these weights is 0, or else that all are.
    fn add(&mut self, place: usize, fitted: &Fitted, weights: Option<&[f64]>) {
        let direction = weights.map(|weights| unit(self.fit.direction(weights)));
        let left_out = match &direction {
            Some(direction) => direction.iter().map(|part| part * dot(direction, &fitted.tested)).collect(),
            None => fitted.tested.clone(),
        };
        let mut residuals = fitted.residuals.clone();
        for (vector, coordinate) in self.fit.basis.vectors[self.fit.nuisance..].iter().zip(left_out) {
            add_scaled(&mut residuals, coordinate, vector);
        }
        self.residuals.extend(unit(residuals));
        self.hypotheses.push(Hypothesis { place, direction });
    }

    /// Puts each hypothesis's F, which for a contrast is the square of t, in the row of each permutation.
    fn fill(&self, orders: &[Vec<usize>], rows: &mut [Vec<f64>]) {
        let (vectors, subjects) = (&self.fit.basis.vectors, self.present.len());
        // Permuting the few vectors of the basis does the same as permuting the many residuals.
        let mut permuted = Vec::with_capacity(orders.len() * vectors.len() * subjects);
        for order in orders {
            let order = self.among_present(order);
            vectors.iter().for_each(|vector| permuted.extend(order.iter().map(|&subject| vector[subject])));
        }
        let products = dot_products(&self.residuals, &permuted, subjects);
        for (hypothesis, products) in self.hypotheses.iter().zip(products.chunks(orders.len() * vectors.len())) {
            for (row, coordinates) in rows.iter_mut().zip(products.chunks(vectors.len())) {
                let tested = &coordinates[self.fit.nuisance..];
                let explained = match &hypothesis.direction {
                    Some(direction) => dot(direction, tested).powi(2),
                    None => dot(tested, tested) / tested.len() as f64,
                };
                let unexplained = (1.0 - dot(coordinates, coordinates)).max(LEAST_VARIANCE);
                row[hypothesis.place] = explained * self.fit.freedom / unexplained;
            }
        }
    }

    /// The permutation with the absent subjects cut out of its cycles, which leaves it uniform among the others.
    fn among_present(&self, order: &[usize]) -> Vec<usize> {
        let next = |subject: usize| {
            let mut next = order[subject];
            while !self.present[next] {
                next = order[next];
            }
            next
        };
        (0..order.len()).map(|subject| if self.present[subject] { next(subject) } else { subject }).collect()
    }
}

/// The vector scaled to length 1, unless it is 0.
fn unit(vector: Vec<f64>) -> Vec<f64> {
    let length = dot(&vector, &vector).sqrt();
    vector.into_iter().map(|value| ratio(value, length)).collect()
}
