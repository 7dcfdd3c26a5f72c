//! A subcommand for each model, whose options and help come from the library's table.

use clap::{Arg, ArgMatches, Command, FromArgMatches, Subcommand, value_parser};
use topotype::generate::{Fallback, MODELS, Model, Parameter, Spec};

/// The model that a subcommand names, with the parameters given.
pub struct Chosen(pub Spec);

fn option(parameter: &Parameter) -> Arg {
    let help = match parameter.fallback {
        Fallback::Value(value) => format!("{} [default: {value}]", parameter.help),
        Fallback::Required | Fallback::Absent => parameter.help.to_owned(),
    };
    Arg::new(parameter.name)
        .long(parameter.name.replace('_', "-"))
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
