//! What `graph` chooses: a graph among several, a file in an archive, or a variable. `sc/2` is a graph in a part.

use super::builder::Builder;
use super::pick;
use super::source::quoted;
use crate::{Error, Result, message, option, refuse};

/// The wanted graph, or else all; at least one.
pub fn choose_graph(mut builders: Vec<Builder>, wanted: Option<&str>) -> Result<Vec<Builder>> {
    if builders.is_empty() {
        refuse!("it holds no graph");
    }
    let Some(wanted) = wanted else { return Ok(builders) };
    let names: Vec<_> = builders.iter().map(|builder| builder.name.as_deref().unwrap_or_default()).collect();
    let (index, count) = (pick("graph", wanted, &names)?, names.len());
    let mut builder = builders.swap_remove(index);
    builder.note_first(format!("graph {} of {count}", index + 1));
    Ok(vec![builder])
}

/// The named parts of a file, of which only those that are needed get read.
pub struct Parts<'a> {
    /// What a part is called, such as "variable".
    pub kind: &'static str,
    pub names: Vec<&'a str>,
    /// Those that seem to hold networks; at least one.
    pub likely: Vec<usize>,
}

impl Parts<'_> {
    /// The networks of the wanted part, or else of the likely ones. `read` gets a part, and what is wanted within it.
    pub fn read(
        &self,
        wanted: Option<&str>,
        mut read: impl FnMut(usize, Option<&str>) -> Result<Vec<Builder>>,
    ) -> Result<Vec<Builder>> {
        let mut read = |part: usize, inner: Option<&str>| {
            let title = format!("{} {}", self.kind, quoted([self.names[part]]));
            let mut builders = read(part, inner).map_err(|error| error.within(&title))?;
            builders.iter_mut().for_each(|builder| builder.note_first(title.clone()));
            self.name(part, &mut builders);
            Ok(builders)
        };
        if let Some(wanted) = wanted {
            let (part, inner) = self.find(wanted)?;
            return read(part, inner);
        }
        let mut builders = Vec::new();
        for &part in &self.likely {
            match read(part, None) {
                Ok(mut found) if self.likely.len() == 1 || found.len() == 1 => builders.append(&mut found),
                Err(error) if self.likely.len() == 1 || !Error::is_input(&error) => return Err(error),
                _ => return Err(self.ask()),
            }
        }
        if self.likely.len() < self.names.len() {
            let others = (0..self.names.len()).filter(|part| self.likely.binary_search(part).is_err());
            let note = format!("passed over {}", quoted(others.map(|part| self.names[part])));
            builders.iter_mut().for_each(|builder| builder.note(&note));
        }
        Ok(builders)
    }

    /// Gives a part's networks the names by which `graph` finds them.
    fn name(&self, part: usize, builders: &mut [Builder]) {
        let name = self.names[part];
        if let [only] = builders {
            only.name = Some(name.to_owned());
            return;
        }
        for (builder, number) in builders.iter_mut().zip(1usize..) {
            let inner = builder.name.take().unwrap_or_else(|| number.to_string());
            builder.name = Some(format!("{name}/{inner}"));
        }
    }

    /// The part that is meant, and what is wanted within it.
    fn find<'w>(&self, wanted: &'w str) -> Result<(usize, Option<&'w str>)> {
        let position = |is_it: &dyn Fn(&str) -> bool| self.names.iter().position(|name| is_it(name));
        let named = position(&|name| name == wanted).or_else(|| position(&|name| name.eq_ignore_ascii_case(wanted)));
        if let Some(part) = named {
            return Ok((part, None));
        }
        let inner = |name: &str| wanted.strip_prefix(name)?.strip_prefix('/');
        if let Some(part) = position(&|name| inner(name).is_some()) {
            return Ok((part, inner(self.names[part])));
        }
        match (wanted.parse::<usize>(), &self.likely[..]) {
            (Ok(_), &[only]) => Ok((only, Some(wanted))),
            (Ok(number), likely) if (1..=likely.len()).contains(&number) => Ok((likely[number - 1], None)),
            _ => refuse!("there is no {} {wanted:?}; choose from {}", self.kind, quoted(&self.names)),
        }
    }

    fn ask(&self) -> Error {
        let names = quoted(self.likely.iter().map(|&part| self.names[part]));
        let message = message!("it holds the {}s {names}; choose one with {}", self.kind, option("graph"));
        Error::Ambiguous { message, options: vec!["graph"] }
    }
}
