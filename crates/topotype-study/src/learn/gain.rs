//! How much one feature says about the class.

use super::examples::Examples;
use topotype::{Context, Result};

const BINS: f64 = 20.0;

/// Each feature's information gain in bits: its mutual information with the class, all classes weighing the same.
///
/// A feature is cut into at most 20 bins of equal weight; equal values share a bin.
pub fn information_gain(examples: &Examples, context: &Context) -> Result<Vec<f64>> {
    let (labels, weights) = (examples.labels(), examples.class_weights());
    let total: f64 = labels.iter().map(|&label| weights[label]).sum();
    context.map(0..examples.width(), |feature| {
        let mut bins = vec![vec![0.0; examples.classes()]; BINS as usize];
        let mut below = 0.0;
        for tied in examples.sorted_by(feature).chunk_by(|a, b| a.0 == b.0) {
            let classes = tied.iter().map(|&(_, row)| labels[row as usize]);
            let weight: f64 = classes.clone().map(|class| weights[class]).sum();
            let bin = &mut bins[((below + weight / 2.0) / total * BINS).min(BINS - 1.0) as usize];
            classes.for_each(|class| bin[class] += weights[class] / total);
            below += weight;
        }
        let classes = (0..examples.classes()).map(|class| bins.iter().map(|bin| bin[class]).sum());
        let apart = entropy(classes) + entropy(bins.iter().map(|bin| bin.iter().sum()));
        let bits = apart - entropy(bins.concat().into_iter());
        // Rounded, so that features which say the same edge.
        Ok(((bits * 1e9).round() / 1e9).max(0.0) + 0.0)
    })
}

fn entropy(shares: impl Iterator<Item = f64>) -> f64 {
    shares.filter(|&share| share > 0.0).map(|share| -share * share.log2()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_feature_gives_all_the_bits_half_or_none() {
        let mut examples = Examples::new(3, 4);
        for (class, size) in [5, 50, 500, 7].into_iter().enumerate() {
            (0..size).for_each(|_| examples.push(&[class as f32, -((class / 2) as f32), 7.0], class));
        }
        assert_eq!(information_gain(&examples, &Context::default()).unwrap(), [2.0, 1.0, 0.0]);
    }
}
