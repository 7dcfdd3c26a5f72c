//! The model file: a fitted model, with nothing about any single node.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::file::{check_version, write_whole};
use crate::generate::Spec;
use crate::{Error, Result, message};

const FORMAT: &str = "topotype-model";
/// Version 1 had no targets, direction, weights or modes, and reads as it is.
const VERSION: u32 = 2;
/// The most numbers that `fit` puts in a file, its version among them.
pub const MOST_NUMBERS: usize = 50;
/// Far more bytes than any model needs.
const LIMIT: u64 = 1 << 16;

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: String,
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// The text of a model file.
pub fn model_text(spec: &Spec) -> String {
    let stored = Stored { format: FORMAT.to_owned(), version: VERSION, content: spec };
    format!("{:#}\n", serde_json::json!(stored))
}

/// The model in the text of a model file.
pub fn parse(text: &[u8]) -> Result<Spec> {
    let unreadable = |why| Error::Input(message!("not a model file, as `fit` writes them: {why}"));
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let stored: Stored<serde_json::Value> = serde_json::from_slice(text).map_err(|why| unreadable(why.to_string()))?;
    if stored.format != FORMAT {
        return Err(unreadable(format!("its format is {:?}", stored.format)));
    }
    check_version("the model file", stored.version, VERSION)?;
    let spec: Spec = serde_json::from_value(stored.content).map_err(|why| unreadable(why.to_string()))?;
    spec.expected_edges()?;
    Ok(spec)
}

/// Writes a model file.
pub fn save(spec: &Spec, path: &Path) -> Result<()> {
    write_whole(path, |out| out.write_all(model_text(spec).as_bytes()))
}

/// Reads a model file; `-` is standard input.
pub fn load(path: &Path) -> Result<Spec> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(std::io::stdin()) } else { Box::new(File::open(path).map_err(Error::io(path))?) };
    let mut text = Vec::new();
    source.take(LIMIT).read_to_end(&mut text).map_err(Error::io(path))?;
    parse(&text).map_err(|error| error.within(path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spec() -> Spec {
        Spec::new("random-gnp").with("nodes", 50.0).with("p", 0.1 + 0.2).directed(true)
    }

    #[test]
    fn a_model_comes_back_exactly_even_behind_a_byte_order_mark() {
        let text = model_text(&spec());
        assert_eq!(parse(text.as_bytes()).unwrap(), spec());
        assert_eq!(parse(format!("\u{feff}{text}").as_bytes()).unwrap(), spec());
    }

    #[test]
    fn what_is_no_usable_model_is_refused_with_its_reason() {
        for (from, to, reason) in [
            ("\"version\": 2", "\"version\": 3", "upgrade topotype"),
            (FORMAT, "other", "its format is \"other\""),
            ("random-gnp", "unknown", "there is no model"),
            ("50", "-50", "-50"),
            ("{", "", "not a model file"),
        ] {
            let error = parse(model_text(&spec()).replacen(from, to, 1).as_bytes()).unwrap_err();
            assert!(error.is_input() && error.to_string().contains(reason), "{error}");
        }
    }
}
