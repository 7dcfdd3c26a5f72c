//! `topotype generate`.

use topotype::{Context, Error, Result};

#[derive(clap::Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self, _context: &Context) -> Result<()> {
        Err(Error::Failed("this command is not built yet".into()))
    }
}
