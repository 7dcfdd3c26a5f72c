//! Pictures of a network. None grows with the network beyond a bound.

mod degrees;
mod layout;
mod levels;
mod portrait;
mod web;

pub(crate) use degrees::{degree_tail, poisson_tail, tail_plot};
pub use layout::layout;
pub(crate) use levels::by_level;
pub(crate) use portrait::{Focus, Portrait};
pub(crate) use web::Web;
