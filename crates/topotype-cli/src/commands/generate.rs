//! `topotype generate`. Each model's options and help come from the library's table.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, FromArgMatches, Subcommand, value_parser};
use topotype::generate::{Draw, Fallback, MODELS, Model, Parameter, Spec};
use topotype::io::{self, WriteOptions};
use topotype::{Context, Result, fit, refuse};

use crate::output;

#[derive(clap::Args)]
#[command(subcommand_value_name = "MODEL", subcommand_help_heading = "Models", arg_required_else_help = true)]
#[command(disable_help_subcommand = true)]
pub struct Arguments {
    #[command(subcommand)]
    model: Option<Chosen>,
    /// Sample the model in a file that `fit -o` wrote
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
    /// Number the nodes at random, to hide their age, place or cell
    #[arg(long, global = true, help_heading = "Sampling")]
    shuffle: bool,
    /// The file to write, gzipped if it ends in .gz [default: standard output]
    #[arg(short, long, global = true, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// edgelist, csv, gml, graphml, pajek or mtx [default: by the extension, or else edgelist]
    #[arg(long, global = true, help_heading = "Output")]
    format: Option<String>,
    /// Also list every node in this file, since edge lists and CSV cannot hold isolated ones
    #[arg(long, global = true, value_name = "FILE", help_heading = "Output")]
    node_list: Option<PathBuf>,
    /// Print the files written, with their seeds, as JSON
    #[arg(long, global = true, help_heading = "Output")]
    json: bool,
    /// Print the files written, with their seeds, as a CSV table
    #[arg(long, global = true, conflicts_with = "json", help_heading = "Output")]
    csv: bool,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<()> {
        let spec = match (self.model, &self.from, self.nodes) {
            (Some(Chosen(spec)), None, _) => spec,
            (None, Some(path), None) => fit::load(path)?,
            (None, Some(path), Some(nodes)) => fit::load(path)?.resized(nodes)?,
            _ => refuse!("give either a model or `--from`; `topotype generate --help` lists the models"),
        };
        if let Some(path) = &self.node_list {
            output::spare(self.from.as_slice(), "--node-list", path)?;
            if self.output.as_ref() == Some(path) {
                refuse!("`--node-list` and `--output` are both {}; give each a file of its own", path.display());
            }
        }
        let draw = Draw::new(self.seed, self.shuffle);
        let options = WriteOptions { format: self.format, node_list: self.node_list };
        if let Some(path) = self.output.filter(|path| path != "-") {
            output::spare(self.from.as_slice(), "--output", &path)?;
            let written = draw.write(&spec, self.count, &path, &options, context)?;
            for one in written.samples.iter().filter(|one| !one.graph.notes.is_empty()) {
                output::note(format!("{}: {}", one.file, one.graph.notes.join("; ")));
            }
            return output::Form { json: self.json, csv: self.csv }.show(&written);
        }
        if self.count != 1 || self.json || self.csv {
            refuse!("`--count`, `--json` and `--csv` need `--output`; `--format` chooses the graph's own format");
        }
        let graph = draw.sample(&spec, context)?;
        output::note(format!("{}; seed {}", graph.summary(), draw.seed));
        io::write_to(&graph, &mut std::io::stdout(), &options, context)?.iter().for_each(output::note);
        Ok(())
    }
}

/// The model that a subcommand names, with the parameters given.
struct Chosen(Spec);

fn option(parameter: &Parameter) -> Arg {
    let help = match parameter.fallback {
        Fallback::Value(value) => format!("{} [default: {value}]", parameter.help),
        Fallback::Required | Fallback::Absent => parameter.help.to_owned(),
    };
    Arg::new(parameter.name)
        .long(parameter.option())
        .value_name(if parameter.whole { "N" } else { "X" })
        .value_parser(value_parser!(f64))
        .allow_negative_numbers(true)
        .required(parameter.fallback == Fallback::Required)
        .help(help)
}

fn subcommand(model: &Model) -> Command {
    // Hidden where there is no directed form, so that the library can say so.
    let directed = Arg::new("directed").long("directed").action(clap::ArgAction::SetTrue).hide(!model.directed);
    let options = model.parameters.iter().map(option).chain([directed.help("Keep the arcs that the model adds")]);
    Command::new(model.name).about(model.summary).next_help_heading("Parameters").args(options)
}

impl Subcommand for Chosen {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(MODELS.iter().map(subcommand))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        Model::named(name).is_ok()
    }
}

impl FromArgMatches for Chosen {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let chosen = MODELS.iter().find_map(|model| Some((model, matches.subcommand_matches(model.name)?)));
        let (model, given) = chosen.ok_or_else(|| clap::Error::new(clap::error::ErrorKind::MissingSubcommand))?;
        let values = model.parameters.iter().filter_map(|known| Some((known.name, *given.get_one(known.name)?)));
        let spec = Spec::new(model.name).directed(given.get_flag("directed"));
        Ok(Self(values.fold(spec, |spec, (name, value)| spec.with(name, value))))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|chosen| *self = chosen)
    }
}
