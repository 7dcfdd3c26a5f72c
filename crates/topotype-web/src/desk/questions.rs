//! What can be asked of a network.

use serde::{Deserialize, Serialize};
use topotype::sweep::Swept;
use topotype::{Context, Error, Graph, Outcome, Result, blocks, fit, identify, metrics, refuse, significance};
use topotype_report::{Report, Subject};

use super::form::{self, Field, Given};
use super::reading::Understood;
use super::reports::{Kept, Part};
use super::upload::File;
use super::words;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Question {
    Verdict,
    FullVerdict,
    Significance,
    Blocks,
    Fit,
    Metrics,
}

/// A question as the page offers it.
#[derive(Serialize)]
pub struct Form {
    name: Question,
    title: &'static str,
    about: &'static str,
    fields: Vec<Field>,
}

pub fn forms() -> [Form; 6] {
    use Question::*;
    [Verdict, FullVerdict, Significance, Blocks, Fit, Metrics].map(Question::form)
}

impl Question {
    fn form(self) -> Form {
        let of_verdicts =
            || form::fields::<identify::Options>().into_iter().filter(|field| field.name != "full").collect();
        let (title, about, fields) = match self {
            Self::Verdict => ("The verdict", "What type of network is it, and how sure is that?", of_verdicts()),
            Self::FullVerdict => {
                ("The full verdict", "The same with slower tests, such as for a power law.", of_verdicts())
            }
            Self::Significance => (
                "Significance",
                "Are its clustering, distances and so on unusual, beside random networks like it?",
                form::fields::<significance::Options>(),
            ),
            Self::Blocks => {
                ("Blocks", "Which groups do its nodes fall into, if any?", form::fields::<blocks::Options>())
            }
            Self::Fit => ("Fit", "Which model makes networks most like it?", form::fields::<fit::Options>()),
            Self::Metrics => {
                ("Metrics", "Its degrees, distances, centralities and more.", form::fields::<metrics::Options>())
            }
        };
        Form { name: self, title, about, fields }
    }

    pub fn answer(self, file: &File, read: &Understood, given: &Given, context: &Context) -> Result<Kept> {
        let asked = Asked { question: self, file, read, given, context };
        match self {
            Self::Verdict | Self::FullVerdict => {
                let options = identify::Options { full: self == Self::FullVerdict, ..form::options(given, file)? };
                options.check()?;
                asked.at_each_threshold(|graph| identify::identify(graph, &options, context))
            }
            Self::Significance => {
                // With no loader, a null cannot name a file on this machine.
                let options = form::options::<significance::Options>(given, file)?.resolved(None)?;
                asked.at_each_threshold(|graph| significance::significance(graph, &options, context))
            }
            Self::Metrics => {
                let options = form::options(given, file)?;
                asked.at_each_threshold(|graph| metrics::metrics(graph, &options, context))
            }
            Self::Blocks => {
                let found = blocks::blocks(asked.only_graph()?, &form::options(given, file)?, context)?;
                asked.kept(&found, Some(found.model(&read.graph).text()))
            }
            Self::Fit => {
                let fitted = fit::fit(asked.only_graph()?, &form::options(given, file)?, context)?;
                asked.kept(&fitted, Some(fit::model_text(&fitted.best)))
            }
        }
    }
}

/// A result that sums itself up in a line, as verdicts, blocks and fits do.
#[derive(Default, Deserialize)]
struct Headed {
    headline: String,
}

struct Asked<'a> {
    question: Question,
    file: &'a File,
    read: &'a Understood,
    given: &'a Given,
    context: &'a Context,
}

impl Asked<'_> {
    fn only_graph(&self) -> Result<&Graph> {
        match self.read.thresholds.sweep() {
            Some((name, sweep)) if sweep.single().is_none() => {
                refuse!("this question takes a single value under {}", topotype::option(name))
            }
            _ => Ok(&self.read.graph),
        }
    }

    fn at_each_threshold<T>(&self, job: impl Fn(&Graph) -> Result<T> + Sync) -> Result<Kept>
    where
        T: Outcome + Report + Send,
        Swept<T>: Report,
    {
        let Understood { network, thresholds, graph, .. } = self.read;
        if thresholds.is_sweep() {
            self.kept(&thresholds.run(network, self.context, job)?, None)
        } else {
            self.kept(&job(graph)?, None)
        }
    }

    fn kept(&self, outcome: &(impl Outcome + Report), model: Option<String>) -> Result<Kept> {
        let graph = self.only_graph().ok();
        let page = outcome.page(Subject { name: &self.file.name, graph });
        let mut table = Vec::new();
        outcome.table().write_csv(&mut table).map_err(Error::io("the table".as_ref()))?;
        let json = serde_json::to_vec(outcome).map_err(|fault| Error::Failed(fault.to_string().into()))?;
        let Headed { headline } = serde_json::from_slice(&json).unwrap_or_default();
        let mut parts =
            vec![(Part::Report, page.to_string().into()), (Part::Table, table.into()), (Part::Data, json.into())];
        parts.extend(model.map(|model| (Part::Model, model.into())));
        Ok(Kept {
            file: self.file.name.clone(),
            question: self.question.form().title,
            headline,
            how: self.how(),
            parts,
        })
    }

    /// What tells this report from others on the same file.
    fn how(&self) -> String {
        let changed = self.read.given.iter().chain(self.given).map(|(name, text)| match text.as_str() {
            _ if self.file.list(text).is_ok() => words::label(name),
            "true" => format!("{}: yes", words::label(name)),
            "false" => format!("{}: no", words::label(name)),
            text => format!("{}: {text}", words::label(name)),
        });
        changed.collect::<Vec<_>>().join("; ")
    }
}
