//! `topotype glossary`.

use serde_json::json;
use topotype::glossary::{TERMS, Term};
use topotype::identify::cutoffs;
use topotype::internal::text::{sentence, wrapped};
use topotype::{Result, refuse};

use crate::output;

const INDENT: usize = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// The term to explain, such as sigma or core fit [default: all]
    #[arg(value_name = "TERM")]
    words: Vec<String>,
    /// Print JSON: one object a line
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let asked = self.words.join(" ");
        let terms = match Term::named(&asked) {
            Some(term) => std::slice::from_ref(term),
            None if asked.is_empty() => TERMS,
            None => refuse!("there is no term {asked:?}; `topotype glossary` lists them all"),
        };
        let cutoffs = cutoffs();
        output::print(|out| {
            for term @ Term { name, rule, .. } in terms {
                let (definition, needs) = (term.definition(), cutoffs.iter().find(|(known, _)| known == name));
                let needs = needs.map(|(_, needs)| sentence(&format!("it needs {needs}")));
                if self.json {
                    let entry = json!({ "term": name, "definition": definition, "rule": rule, "cutoffs": needs });
                    output::json_line(out, &entry)?;
                    continue;
                }
                writeln!(out, "{name}")?;
                for text in [Some(definition.as_str()), *rule, needs.as_deref()].into_iter().flatten() {
                    writeln!(out, "{}", wrapped(&format!("{:INDENT$}{text}", ""), INDENT))?;
                }
            }
            Ok(())
        })
    }
}
