//! `topotype serve`.

use topotype::{Context, Result};
use topotype_web::{Options, Server};

use crate::declared::Declared;
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    options: Declared<Options>,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let options = self.options.options(context)?;
        let server = Server::bind(&options, context)?;
        output::note(format!("Storing experiments in {}; Ctrl-C stops the server.", options.database.display()));
        if server.is_private() {
            output::note(
                "Only this computer can connect. For a class, start again with --host and its network address.",
            );
        }
        output::note(format!("Files may have up to {} MB; --max-upload changes that.", options.max_upload));
        output::note("Open this link, and keep it to yourself: it carries the experimenter's token.");
        output::print(|out| writeln!(out, "{}", server.link()))?;
        server.run()
    }
}
