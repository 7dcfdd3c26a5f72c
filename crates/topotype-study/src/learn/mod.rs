//! Classifiers and cross-validation on labelled tables.
//!
//! Every classifier gives each class the same weight, however many rows it has, and scales the features by its
//! training rows alone, so nothing leaks from the test rows. A seed gives the same model on any number of threads.
//!
//! ```
//! use topotype::Context;
//! use topotype_study::learn::{Classifier, Examples, Training};
//!
//! // One feature and two classes: 0 for values under 10, and 1 for the rest.
//! let mut examples = Examples::new(1, 2);
//! for x in 0..20u8 {
//!     examples.push(&[f32::from(x)], usize::from(x >= 10));
//! }
//! let context = Context::default();
//! let model = Classifier::Ensemble.train(&examples, Training::default(), &context)?;
//! // Two rows go in, and two probabilities come out for each: 3 is of class 0, and 17 of class 1.
//! assert_eq!(model.posteriors(&[3.0, 17.0], &context)?, [1.0, 0.0, 0.0, 1.0]);
//! # Ok::<(), topotype::Error>(())
//! ```

#![expect(clippy::needless_range_loop, reason = "iterator adapters are not reliably inlined into SIMD kernels")]

mod bayes;
mod cart;
mod classifier;
mod ensemble;
mod examples;
mod gain;
mod linear;
mod neighbors;
mod newton;
mod perceptron;
mod plane;
mod scale;
mod score;
mod training;
mod tree;
mod typicality;
mod validate;

pub use classifier::{Classifier, Model, likeliest};
pub use examples::Examples;
pub(crate) use gain::information_gain;
pub(crate) use plane::discriminant_plane;
pub use score::Confusion;
pub use training::Training;
pub(crate) use typicality::{NEIGHBORS, typicality};
pub use validate::{FOLDS, Validation, cross_validate};
