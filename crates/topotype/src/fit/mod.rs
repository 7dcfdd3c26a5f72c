//! Which parameters, and which mixture of types, reproduce a network?

mod file;

pub use file::{load, model_text, parse, save};
