//! Traits beyond the seven types, which only some networks can have, such as those with weights or arcs.

mod directed;
mod nested;

use std::collections::BTreeMap;

use super::Trait;
use crate::base::random::derive;
use crate::base::text::sentence;
use crate::identify::Options;
use crate::{Context, Graph, Result};

/// A further trait, and any words that should open the headline, such as `layered, with 4 levels`.
type Judged = (Trait, Option<String>);

/// Judges one trait of the network as it was given, with a seed of its own. `None` if the trait does not apply.
type Judge = fn(&Graph, &Options, u64, &Context) -> Result<Option<Judged>>;

/// Each further trait, by its public name. Their words open the headline in this order.
#[rustfmt::skip]
pub const JUDGES: &[(&str, Judge)] = &[
    ("nested", nested::judge),
    ("layered", directed::layered),
    ("reciprocal", directed::reciprocal),
];

/// What each of those traits needs.
pub fn rules() -> [(&'static str, String); 3] {
    [("layered", directed::layered_rule()), ("reciprocal", directed::reciprocal_rule()), ("nested", nested::rule())]
}

/// The further traits that apply to a network.
#[derive(Default)]
pub struct Further {
    pub traits: BTreeMap<&'static str, Trait>,
    /// The sentences that open the headline, each followed by a space.
    pub opening: String,
}

impl Further {
    pub fn of(
        judges: &[(&'static str, Judge)],
        graph: &Graph,
        options: &Options,
        seed: u64,
        context: &Context,
    ) -> Result<Self> {
        let mut further = Self::default();
        for &(name, judge) in judges {
            // The seed follows the name, so that a new trait leaves the others' samples alone.
            let seed = name.bytes().fold(seed, |seed, byte| derive(seed, byte.into()));
            if let Some((judged, words)) = judge(graph, options, seed, context)? {
                further.traits.insert(name, judged);
                further.opening.extend(words.map(|words| sentence(&words) + " "));
            }
        }
        Ok(further)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::table::{Cell, Outcome};
    use crate::identify::identify;

    #[test]
    fn a_trait_that_applies_reaches_the_text_and_the_table() {
        let (context, options) = (Context::default(), Options::default());
        let graph = Graph::from_edges(4, &[[0, 1], [1, 2], [2, 3]], true, &context).unwrap();
        let applies: Judge = |_, _, _, _| {
            Ok(Some((Trait::undefined("stripes", "stripes", "it has no stripes"), Some("plain".to_owned()))))
        };
        let judges = [("spotted", (|_, _, _, _| Ok(None)) as Judge), ("striped", applies)];
        let further = Further::of(&judges, &graph, &options, 1, &context).unwrap();
        assert_eq!((further.opening.as_str(), further.traits.len()), ("Plain. ", 1));

        let mut verdict = identify(&graph, &options, &context).unwrap();
        verdict.further_traits = further.traits;
        assert!(verdict.to_string().contains("  striped         no   it has no stripes\n"), "{verdict}");
        let table = verdict.table();
        let column = table.columns.iter().position(|name| name == "striped").unwrap();
        assert_eq!(table.rows[0][column], Cell::from(false));
    }
}
