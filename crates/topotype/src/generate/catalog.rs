//! The table of models.

use super::model::Model;
use super::{cellular, contacts, core, duplication, girg, growth, mixture, power, random, ring, spatial};
use crate::Result;
use crate::base::text::choose;

/// Every model. The first 13 are the two papers'.
pub static MODELS: &[Model] = &[
    ring::LATTICE,
    random::GNP,
    random::GNM,
    ring::REWIRE,
    contacts::KLEINBERG,
    contacts::AIROLDI,
    growth::PREFERENTIAL,
    power::DISTANCE,
    cellular::UNIFORM,
    cellular::POWER,
    core::UNIFORM,
    core::PREFERENTIAL,
    growth::BARABASI_ALBERT,
    power::STATIC,
    growth::HOLME_KIM,
    duplication::DUPLICATION,
    cellular::PLANTED,
    core::BLOCK,
    spatial::GEOMETRIC,
    spatial::GRID,
    girg::GIRG,
    mixture::MIXTURE,
];

impl Model {
    /// The model of this name, or an error that lists them all.
    pub fn named(name: &str) -> Result<&'static Self> {
        choose("model", name, MODELS, |model| model.name)
    }
}
