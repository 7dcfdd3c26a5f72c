//! The tail of the degree distribution, after Clauset, Shalizi and Newman (2009).

mod fit;
mod zeta;

pub use fit::{PowerLaw, fit};
