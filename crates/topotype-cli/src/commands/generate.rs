//! `topotype generate`.

mod models;

use std::path::PathBuf;

use topotype::generate::{Draw, Spec};
use topotype::io::{self, FORMATS, WriteOptions};
use topotype::{Context, Result, blocks, fit, refuse};

use self::models::Chosen;
use crate::declared::Declared;
use crate::output;

#[derive(clap::Args)]
#[command(subcommand_value_name = "MODEL", subcommand_help_heading = "Models", arg_required_else_help = true)]
#[command(disable_help_subcommand = true, after_help = format_help(), mut_args = after_the_model)]
pub struct Arguments {
    #[command(subcommand)]
    model: Option<Chosen>,
    /// Sample the model in a file that `fit -o` or `blocks -o` wrote
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// With --from: another number of nodes, at the same mean degree
    #[arg(long, value_name = "N", requires = "from", allow_negative_numbers = true)]
    nodes: Option<f64>,
    /// The seed [default: a fresh one, which is reported]
    #[arg(long, global = true, help_heading = "Sampling")]
    seed: Option<u64>,
    /// Write this many samples; net.txt gives net-1.txt, net-2.txt...
    #[arg(long, global = true, value_name = "N", default_value_t = 1, help_heading = "Sampling")]
    count: usize,
    /// Number the nodes at random, to hide their age, place or community
    #[arg(long, global = true, help_heading = "Sampling")]
    shuffle: bool,
    /// The file to write, gzipped if it ends in .gz [default: standard output]
    #[arg(short, long, global = true, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Output")]
    writing: Declared<WriteOptions>,
    /// Print the files written, with their seeds, as JSON
    #[arg(long, global = true, help_heading = "Output")]
    json: bool,
    /// Print the files written, with their seeds, as a CSV table
    #[arg(long, global = true, conflicts_with = "json", help_heading = "Output")]
    csv: bool,
}

pub fn format_help() -> String {
    let names: Vec<_> = FORMATS.iter().filter(|format| format.is_writable()).map(|format| format.name).collect();
    format!("Formats: {}.", names.join(", "))
}

/// Lets the options for output follow the model's name too.
fn after_the_model(argument: clap::Arg) -> clap::Arg {
    if argument.get_help_heading() == Some("Output") { argument.global(true) } else { argument }
}

/// What is sampled.
enum Source {
    Model(Spec),
    Blocks(blocks::Model),
}

impl Arguments {
    fn source(&mut self) -> Result<Source> {
        let path = match (self.model.take(), &self.from) {
            (Some(Chosen(spec)), None) => return Ok(Source::Model(spec)),
            (None, Some(path)) => path,
            _ => refuse!("give either a model or `--from`; `topotype generate --help` lists the models"),
        };
        match (blocks::Model::load(path)?, self.nodes) {
            (Some(model), None) if !self.shuffle => Ok(Source::Blocks(model)),
            (Some(_), _) => refuse!("a block model has its own nodes; leave out `--nodes` and `--shuffle`"),
            (None, None) => Ok(Source::Model(fit::load(path)?)),
            (None, Some(nodes)) => Ok(Source::Model(fit::load(path)?.resized(nodes)?)),
        }
    }

    pub fn run(mut self, context: &Context) -> Result<()> {
        let (source, draw) = (self.source()?, Draw::new(self.seed, self.shuffle));
        let (options, form) = (self.writing.options(context)?, output::Form { json: self.json, csv: self.csv });
        if let Some(path) = self.output.filter(|path| path != "-") {
            return match source {
                Source::Model(spec) => {
                    let written = draw.write(&spec, self.count, &path, &options, context)?;
                    output::note_losses(&written.samples);
                    form.show(&written)
                }
                Source::Blocks(model) => {
                    let written = model.write(draw.seed, self.count, &path, &options, context)?;
                    output::note_losses(&written.samples);
                    form.show(&written)
                }
            };
        }
        if self.count != 1 || self.json || self.csv {
            refuse!("`--count`, `--json` and `--csv` need `--output`; `--format` chooses the graph's own format");
        }
        let graph = match source {
            Source::Model(spec) => draw.sample(&spec, context)?,
            Source::Blocks(model) => model.sample(draw.seed, context)?,
        };
        output::note(format!("{}; seed {}", graph.summary(), draw.seed));
        io::write_to(&graph, &mut std::io::stdout(), &options, context)?.iter().for_each(output::note);
        Ok(())
    }
}
