//! Five-fold cross-validation.

use rand::seq::SliceRandom;

use super::classifier::{Classifier, likeliest};
use super::examples::Examples;
use super::score::{Confusion, roc_area};
use super::training::Training;
use topotype::internal::random::{derive, stream};
use topotype::{Context, Result};

/// How many folds there are.
pub const FOLDS: usize = 5;

/// The answers for every row, each from a model that never saw its fold.
#[derive(Clone, Debug, PartialEq)]
pub struct Validation {
    /// The class given to each row.
    pub answers: Vec<usize>,
    /// The answers against the truth.
    pub confusion: Confusion,
    /// The area under the ROC curve of the pooled posteriors.
    pub roc_area: f64,
}

/// Cross-validates with folds that share each class evenly and keep together the rows of one group.
///
/// `group` names a row's group, which must lie within one class; `|row| row` gives plain stratified folds.
/// There is no result if a class has fewer than two groups.
pub fn cross_validate(
    classifier: Classifier,
    examples: &Examples,
    group: impl Fn(usize) -> usize,
    training: Training,
    context: &Context,
) -> Result<Option<Validation>> {
    let Some(folds) = folds(examples, group, training.seed) else { return Ok(None) };
    let (classes, labels) = (examples.classes(), examples.labels());
    let mut posteriors = vec![0.0; labels.len() * classes];
    let test = |fold: usize| {
        let training = Training { seed: derive(training.seed, fold as u64), ..training };
        let model = classifier.train_on(examples, &examples.members(|row| folds[row] != fold), training, context)?;
        let held: Vec<usize> = (0..labels.len()).filter(|&row| folds[row] == fold).collect();
        let rows = held.iter().map(|&row| examples.row(row)).collect::<Vec<_>>().concat();
        Ok((held, model.posteriors(&rows, context)?))
    };
    for (held, found) in context.map(0..FOLDS, test)? {
        for (row, found) in held.into_iter().zip(found.chunks(classes)) {
            posteriors[row * classes..][..classes].copy_from_slice(found);
        }
    }
    let answers: Vec<usize> = posteriors.chunks(classes).map(likeliest).collect();
    let confusion = Confusion::of(classes, labels.iter().copied().zip(answers.iter().copied()));
    Ok(Some(Validation { answers, confusion, roc_area: roc_area(&posteriors, labels, classes) }))
}

/// Each row's fold. A class's groups are shuffled, and each joins the fold that has least of the class.
fn folds(examples: &Examples, group: impl Fn(usize) -> usize, seed: u64) -> Option<Vec<usize>> {
    let mut folds = vec![0; examples.labels().len()];
    for mut rows in examples.members(|_| true) {
        rows.sort_by_key(|&row| group(row as usize));
        let mut groups: Vec<_> = rows.chunk_by(|&a, &b| group(a as usize) == group(b as usize)).collect();
        if groups.len() < 2 {
            return None;
        }
        // One shuffle serves every class, so that two classes on one grid hold out the same points of it. Otherwise a
        // group is taken for its twin in the other class, and the error is far worse than a guess.
        groups.shuffle(&mut stream(seed, u64::MAX));
        let mut sizes = [0; FOLDS];
        for rows in groups {
            let fold = (0..FOLDS).min_by_key(|&fold| sizes[fold])?;
            rows.iter().for_each(|&row| folds[row as usize] = fold);
            sizes[fold] += rows.len();
        }
    }
    Some(folds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folds_share_each_class_evenly() {
        let examples = Examples::blobs(&[10, 500], 2, 0.0, 1);
        let folds = folds(&examples, |row| row, 1).unwrap();
        for fold in 0..FOLDS {
            assert_eq!(examples.members(|row| folds[row] == fold).iter().map(Vec::len).collect::<Vec<_>>(), [2, 100]);
        }
    }

    #[test]
    fn two_classes_on_one_grid_are_a_guess_and_no_worse() {
        let (noise, mut grid) = (Examples::blobs(&[200, 200], 2, 0.0, 1), Examples::new(2, 2));
        (0..400).for_each(|row| grid.push(&[(row % 200 / 10 * 100) as f32 + noise.row(row)[0], 0.0], row / 200));
        let found =
            cross_validate(Classifier::Neighbors, &grid, |row| row / 10, Training::default(), &Context::default());
        assert!((found.unwrap().unwrap().confusion.balanced_error() - 0.5).abs() < 0.06);
    }

    #[test]
    fn twins_flatter_plain_folds_but_not_grouped_ones() {
        let (noise, mut twins) = (Examples::blobs(&[100, 100], 5, 0.0, 1), Examples::new(5, 2));
        (0..1000).for_each(|row| twins.push(noise.row(row / 5), noise.labels()[row / 5]));
        let error = |size: usize| {
            let found =
                cross_validate(Classifier::Tree, &twins, |row| row / size, Training::default(), &Context::default());
            found.unwrap().map(|validation| validation.confusion.balanced_error())
        };
        assert!(error(1).unwrap() < 0.01 && (error(5).unwrap() - 0.5).abs() < 0.12);
        assert_eq!(error(500), None);
    }
}
