//! The table of classifiers, and the models that they train.

use super::examples::{Examples, Members, drawn};
use super::scale::Scaling;
use super::training::{Learnt, Training};
use super::{bayes, cart, ensemble, linear, neighbors, perceptron};
use topotype::internal::random::stream;
use topotype::internal::text::known_by_name;
use topotype::{Context, Result, refuse};

/// A way to learn classes from rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Classifier {
    /// Extremely randomised trees.
    Ensemble,
    /// Naive Bayes with each feature a Poisson count.
    PoissonBayes,
    /// Naive Bayes with the features one multinomial draw.
    MultinomialBayes,
    /// Logistic regression, each class against the rest.
    Logistic,
    /// Maximum entropy: one softmax over all classes.
    MaxEntropy,
    /// A linear support vector machine, each class against the rest.
    Svm,
    /// Freund and Schapire's voted perceptron, each class against the rest.
    VotedPerceptron,
    /// One decision tree, grown in full.
    Tree,
    /// The five nearest neighbours.
    Neighbors,
}

impl Classifier {
    /// Every classifier, the default first.
    pub const ALL: [Self; 9] = [
        Self::Ensemble,
        Self::PoissonBayes,
        Self::MultinomialBayes,
        Self::Logistic,
        Self::MaxEntropy,
        Self::Svm,
        Self::VotedPerceptron,
        Self::Tree,
        Self::Neighbors,
    ];

    fn names(self) -> [&'static str; 2] {
        match self {
            Self::Ensemble => ["ensemble", "tree ensemble"],
            Self::PoissonBayes => ["poisson-bayes", "Poisson naive Bayes"],
            Self::MultinomialBayes => ["multinomial-bayes", "multinomial naive Bayes"],
            Self::Logistic => ["logistic", "logistic regression"],
            Self::MaxEntropy => ["max-entropy", "maximum entropy"],
            Self::Svm => ["svm", "linear SVM"],
            Self::VotedPerceptron => ["voted-perceptron", "voted perceptron"],
            Self::Tree => ["tree", "decision tree"],
            Self::Neighbors => ["knn", "k nearest neighbours"],
        }
    }

    /// The public name, such as `poisson-bayes`.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// The name within a sentence, such as `Poisson naive Bayes`.
    pub fn words(self) -> &'static str {
        self.names()[1]
    }

    /// Learns from a table that has two or more classes, with a row of each.
    pub fn train(self, examples: &Examples, training: Training, context: &Context) -> Result<Model> {
        self.train_on(examples, &examples.members(|_| true), training, context)
    }

    pub(super) fn train_on(
        self,
        examples: &Examples,
        members: &Members,
        training: Training,
        context: &Context,
    ) -> Result<Model> {
        if members.len() < 2 || members.iter().any(Vec::is_empty) || training.cap == 0 {
            refuse!("a classifier needs two or more classes, and a training row of each");
        }
        let sample = || examples.select(&drawn(members, training.cap, &mut stream(training.seed, u64::MAX)));
        let mut scaling = None;
        let mut scaled = |learn: fn(&Examples) -> Scaling| {
            let mut sample = sample();
            scaling.insert(learn(&sample)).apply(sample.values_mut(), context.simd());
            sample
        };
        let learnt: Box<dyn Learnt> = match self {
            Self::Ensemble => Box::new(ensemble::train(examples, members, training, context)?),
            Self::Tree => Box::new(cart::train(&sample(), context)?),
            Self::PoissonBayes => Box::new(bayes::poisson(&scaled(Scaling::counts))),
            Self::MultinomialBayes => Box::new(bayes::multinomial(&scaled(Scaling::counts))),
            Self::Logistic => Box::new(linear::logistic(&scaled(Scaling::standard), context)?),
            Self::MaxEntropy => Box::new(linear::max_entropy(&scaled(Scaling::standard), context)?),
            Self::Svm => Box::new(linear::svm(&scaled(Scaling::standard), context)?),
            Self::VotedPerceptron => Box::new(perceptron::train(&scaled(Scaling::standard), training.seed, context)?),
            Self::Neighbors => Box::new(neighbors::train(&scaled(Scaling::standard))),
        };
        Ok(Model { width: examples.width(), classes: examples.classes(), scaling, learnt })
    }
}

/// A trained classifier.
pub struct Model {
    width: usize,
    classes: usize,
    scaling: Option<Scaling>,
    learnt: Box<dyn Learnt>,
}

impl Model {
    /// Each class's posterior under equal priors, row after row, for `rows` given one after another.
    ///
    /// Classifiers that vote give their shares of the vote, and the SVM the logistic function of its margins.
    pub fn posteriors(&self, rows: &[f32], context: &Context) -> Result<Vec<f64>> {
        const BLOCK: usize = 512;
        let mut posteriors = vec![0.0; rows.len() / self.width * self.classes];
        let blocks = rows.chunks(BLOCK * self.width).zip(posteriors.chunks_mut(BLOCK * self.classes));
        context.map_with(blocks, Vec::new, |scaled, (rows, scores)| {
            rows.clone_into(scaled);
            self.scaling.iter().for_each(|scaling| scaling.apply(scaled, context.simd()));
            self.learnt.score(scaled, scores, context.simd());
            for scores in scores.chunks_mut(self.classes) {
                let total: f64 = scores.iter().sum();
                let share = |score: f64| if total > 0.0 { score / total } else { 1.0 / self.classes as f64 };
                scores.iter_mut().for_each(|score| *score = share(*score));
            }
            Ok(())
        })?;
        Ok(posteriors)
    }
}

/// The class with the largest posterior; the first of those that tie.
pub fn likeliest(posteriors: &[f64]) -> usize {
    (0..posteriors.len()).fold(0, |best, class| if posteriors[class] > posteriors[best] { class } else { best })
}

known_by_name!(Classifier, "classifier");

#[cfg(test)]
mod tests {
    use super::*;
    use topotype::internal::simd;

    fn posteriors(classifier: Classifier, train: &Examples, test: &Examples, context: &Context) -> Vec<f64> {
        let rows: Vec<f32> = test.rows().flatten().copied().collect();
        classifier.train(train, Training::default(), context).unwrap().posteriors(&rows, context).unwrap()
    }

    #[test]
    fn every_classifier_nears_the_bayes_error_of_lopsided_blobs() {
        // Centres 3√2 apart leave a Bayes error of 1.7%.
        let (train, test) = (Examples::blobs(&[100, 3000], 4, 3.0, 1), Examples::blobs(&[1000, 1000], 4, 3.0, 2));
        for classifier in Classifier::ALL {
            let answers = posteriors(classifier, &train, &test, &Context::default());
            let wrong = answers.chunks(2).zip(test.labels()).filter(|&(row, &label)| likeliest(row) != label).count();
            let allowed = if classifier == Classifier::Tree { 200 } else { 100 };
            assert!(wrong < allowed, "{classifier} got {wrong} of 2000 wrong");
        }
    }

    #[test]
    fn threads_and_instruction_sets_change_nothing() {
        let examples = Examples::blobs(&[300, 200, 100], 19, 1.5, 3);
        for classifier in Classifier::ALL {
            let expected = posteriors(classifier, &examples, &examples, &Context::new(Some(1)));
            for (name, level) in simd::available() {
                let context = Context::new(Some(3)).with_simd(level);
                assert!(posteriors(classifier, &examples, &examples, &context) == expected, "{classifier} on {name}");
            }
        }
    }

    #[test]
    fn rows_that_say_nothing_give_even_posteriors_even_far_away() {
        let mut examples = Examples::new(2, 3);
        [0, 0, 0, 0, 1, 1, 2].into_iter().for_each(|label| examples.push(&[1.0, -5.0], label));
        let mut far = Examples::new(2, 3);
        far.push(&[f32::MAX, f32::MIN], 0);
        for classifier in Classifier::ALL {
            let answer = posteriors(classifier, &examples, &far, &Context::default());
            assert!((answer.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{classifier}: {answer:?}");
            if !matches!(classifier, Classifier::Neighbors | Classifier::VotedPerceptron) {
                assert!(answer.iter().all(|share| (share - 1.0 / 3.0).abs() < 1e-6), "{classifier}: {answer:?}");
            }
        }
    }
}
