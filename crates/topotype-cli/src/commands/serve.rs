//! `topotype serve`.

use std::net::IpAddr;
use std::path::PathBuf;

use topotype::{Context, Result};
use topotype_web::{Options, Server};

use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The address to listen on; for a class, this machine's address on its network
    #[arg(long, value_name = "ADDRESS", default_value_t = Options::default().host)]
    host: IpAddr,
    /// The port; 0 takes any free one
    #[arg(long, default_value_t = Options::default().port)]
    port: u16,
    /// A name that browsers may call this machine by, besides localhost and its address
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// The SQLite file that holds the experiments
    #[arg(long, value_name = "FILE", default_value_os_t = Options::default().database)]
    database: PathBuf,
    /// The largest upload
    #[arg(long, value_name = "MEGABYTES", default_value_t = Options::default().max_upload)]
    max_upload: usize,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { host, port, allow_host: names, database, max_upload } = self;
        let options = Options { host, port, names, database, max_upload };
        let server = Server::bind(&options, context)?;
        output::note(format!("Storing experiments in {}; Ctrl-C stops the server.", options.database.display()));
        output::note("Open this link, and keep it to yourself: it carries the experimenter's token.");
        output::print(|out| writeln!(out, "{}", server.link()))?;
        server.run()
    }
}
