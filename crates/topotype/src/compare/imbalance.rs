//! Columns of the subjects' table that the tests do not allow for, and that go with what is tested.
//!
//! These are the classical tests, since they only point a reader to a column: F for numbers, and χ² for categories.

use schemars::JsonSchema;
use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF, FisherSnedecor};

use super::column::{Column, Levels, Values, is_same};
use super::design::Design;
use super::model::{Model, Tested};
use super::roster::SUBJECT_COLUMNS;
use super::{Options, Subject};
use crate::base::stats::{defined, mean};
use crate::base::text::{listed, significant};

/// A column with more categories than this is taken for names or remarks.
const MOST_CATEGORIES: usize = 100;

/// A column that the tests do not allow for, though it differs between the groups or goes with the predictor.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Imbalance {
    /// The column's name.
    pub column: String,
    /// The p-value of an F test, or for categories between groups of a chi-squared test; not corrected.
    pub p: f64,
    /// How it differs, in words; it may be empty.
    pub detail: String,
}

/// The unused columns whose p-value is at most `alpha`, the clearest first, and the names of the others.
pub fn unused_columns(subjects: &[Subject], design: &Design, options: &Options) -> (Vec<Imbalance>, Vec<String>) {
    let used = design.covariates.iter().map(|covariate| &covariate.name).chain(&design.predictor).chain(&design.within);
    let spent: Vec<&str> = used.map(String::as_str).chain(SUBJECT_COLUMNS).chain(["pair", ""]).collect();
    let names = subjects[0].columns.iter().map(|(name, _)| name);
    let tested = names.filter(|name| !spent.iter().any(|spent| is_same(spent, name))).filter_map(|name| {
        let column = Column::named(subjects, name, "covariates").ok()?;
        let (p, detail) = match column.values(options).ok()? {
            Values::Numbers(numbers) => of_numbers(&numbers, design)?,
            Values::Categories(levels) if levels.len() > MOST_CATEGORIES.min(subjects.len() / 2) => return None,
            Values::Categories(levels) => of_categories(levels, design)?,
        };
        Some(Imbalance { column: name.clone(), p, detail })
    });
    let (mut unlike, alike): (Vec<_>, Vec<_>) = tested.partition(|found| found.p <= options.alpha);
    unlike.sort_by(|a, b| a.p.total_cmp(&b.p));
    (unlike, alike.into_iter().map(|found| found.column).collect())
}

fn of_numbers(numbers: &[f64], design: &Design) -> Option<(f64, String)> {
    let group_mean = |(name, members): &(String, Vec<usize>)| {
        let own = defined(&members.iter().map(|&member| numbers[member]).collect::<Vec<_>>());
        format!("{} in {name}", significant(mean(&own), 3))
    };
    Some((f_test(numbers, design.tested.clone())?, listed(design.groups.iter().map(group_mean))))
}

fn of_categories(levels: Levels, design: &Design) -> Option<(f64, String)> {
    let detail = design.in_one_group(&levels).unwrap_or_default();
    let levels: Vec<Vec<usize>> = levels.into_iter().map(|(_, members)| members).collect();
    let p = match &design.tested {
        _ if levels.len() < 2 => return None,
        Tested::Groups(groups) => chi_squared(&levels, groups)?,
        Tested::Predictor(values) => {
            let mut known = vec![f64::NAN; values.len()];
            levels.iter().flatten().for_each(|&member| known[member] = values[member]);
            f_test(&known, Tested::Groups(levels))?
        }
    };
    Some((p, detail))
}

/// `None` if the values do not vary, or are too few.
fn f_test(values: &[f64], tested: Tested) -> Option<f64> {
    let model = Model { blocks: vec![(0..values.len()).collect()], covariates: Vec::new(), tested };
    let fit = model.fit(&values.iter().map(|value| !value.is_nan()).collect::<Vec<_>>())?;
    let fitted = fit.of(values);
    let distribution = FisherSnedecor::new(fitted.tested.len() as f64, fit.freedom).ok()?;
    if fitted.unexplained == 0.0 {
        return fitted.tested.iter().any(|&part| part != 0.0).then_some(0.0);
    }
    Some(fit.omnibus(&fitted).statistic).filter(|f| f.is_finite()).map(|f| distribution.sf(f))
}

fn chi_squared(levels: &[Vec<usize>], groups: &[Vec<usize>]) -> Option<f64> {
    let shared = |level: &Vec<usize>, group: &Vec<usize>| {
        level.iter().filter(|member| group.binary_search(member).is_ok()).count() as f64
    };
    let counts = groups.iter().map(|group| levels.iter().map(|level| shared(level, group)).collect::<Vec<_>>());
    let counts: Vec<_> = counts.filter(|row| row.iter().any(|&count| count > 0.0)).collect();
    let (total, mut statistic) = (counts.iter().flatten().sum::<f64>(), 0.0);
    for row in &counts {
        for (count, level) in row.iter().zip(levels) {
            let expected = row.iter().sum::<f64>() * level.len() as f64 / total;
            statistic += (count - expected).powi(2) / expected;
        }
    }
    ChiSquared::new(((counts.len() - 1) * (levels.len() - 1)) as f64).ok().map(|chi| chi.sf(statistic))
}
