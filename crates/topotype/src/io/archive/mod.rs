//! Zip and tar archives. One stands for the data files in it, as a folder does; nothing is unpacked to disk.

mod layout;
mod members;

use std::path::Path;

pub use members::{Members, check_inner_zip, is_zip};

use super::attributes::NodeColumns;
use super::builder::Builder;
use super::content::Budget;
use super::formats::{extension, npz};
use super::ids::Ids;
use super::parts::Parts;
use super::single_file::parse_file;
use super::source::{is_among, quoted};
use super::table::numbers::Decimal;
use super::{ReadOptions, binary, limits, visit_table};
use crate::base::folder::{is_data, is_hidden};
use crate::base::text::grouped;
use crate::graph::Node;
use crate::{Result, refuse};

/// The most edges that a byte spells in any format; graph6 has six.
const EDGES_PER_BYTE: usize = 8;

/// Whether this is an archive of files, and not a format that is itself a zip file.
pub fn holds_files(bytes: &[u8], name: &str) -> Result<bool> {
    if !is_zip(bytes) {
        return Ok(members::is_tar(bytes));
    }
    let members = match Members::open(bytes) {
        Err(_) if extension(name).starts_with("xls") => return Ok(false),
        opened => opened?,
    };
    members.files.iter().try_for_each(|(path, _)| binary::refuse_document(path))?;
    let is_workbook = members.files.iter().any(|(path, _)| path.starts_with("xl/"));
    Ok(!is_workbook && !npz::recognise(bytes))
}

/// The networks in an archive, or those of the file that `graph` names.
pub fn read(bytes: &[u8], options: &ReadOptions, budget: &Budget) -> Result<Vec<Builder>> {
    let mut members = Members::open(bytes)?;
    let files = data_files(&mut members)?;
    let names = without_shared_folder(&files);
    let likely = layout::networks(&names);
    let node_table = if let [edges] = likely[..] { layout::node_table(&names, edges) } else { None };
    let (mut parts, mut edges) = (Parts { kind: "file", names: names.clone(), likely }, 0);
    // A table of nodes is read with its edges, and so is not passed over.
    if let Some(table) = node_table {
        parts.names.remove(table);
        parts.likely[0] -= usize::from(table < parts.likely[0]);
    }
    let mut content = |file: usize| budget.unpacked(members.content(files[file].1, budget)?);
    parts.read(options.graph.as_deref(), |part, wanted| {
        let file = part + usize::from(node_table.is_some_and(|table| table <= part));
        let mut builders = read_file(content(file)?, names[file], wanted, options, budget)?;
        if let (Some(table), [builder]) = (node_table.filter(|_| part == parts.likely[0]), &mut builders[..]) {
            add_nodes(builder, content(table)?, names[table], budget)?;
        }
        // Each of many small files may imply edges up to its own limit.
        edges += builders.iter().map(Builder::edge_count).sum::<usize>();
        let most = limits::implied(budget.size()).saturating_mul(EDGES_PER_BYTE);
        if edges > most {
            refuse!("the archive implies over {} edges; unpack it first", grouped(most));
        }
        Ok(builders)
    })
}

/// A file's name and its unpacked content.
type File = (String, Vec<u8>);

/// The names of an archive's data files, and the one that is `wanted`, or else the only one that seems a network.
pub fn chosen_file(bytes: &[u8], wanted: Option<&str>, budget: &Budget) -> Result<(Vec<String>, Option<File>)> {
    let mut members = Members::open(bytes)?;
    let files = data_files(&mut members)?;
    let names = without_shared_folder(&files);
    let chosen = match (wanted, &layout::networks(&names)[..]) {
        (Some(wanted), _) => names.iter().position(|&name| name == wanted),
        (None, &[only]) => Some(only),
        (None, _) => None,
    };
    let chosen = match chosen {
        Some(file) => Some((names[file].to_owned(), budget.unpacked(members.content(files[file].1, budget)?)?)),
        None => None,
    };
    Ok((names.into_iter().map(String::from).collect(), chosen))
}

/// The path and number of each data file, sorted; at least one.
fn data_files(members: &mut Members) -> Result<Vec<(String, usize)>> {
    let mut files = std::mem::take(&mut members.files);
    let is_seen = |path: &str| path.split('/').all(|part| matches!(part, "." | "..") || !is_hidden(part));
    files.retain(|(path, _)| is_seen(path) && is_data(Path::new(path)));
    files.sort();
    if files.is_empty() {
        refuse!("the archive holds no data files");
    }
    Ok(files)
}

/// The paths of sorted files, from the deepest folder that holds them all.
fn without_shared_folder(files: &[(String, usize)]) -> Vec<&str> {
    let (first, last) = (&files[0].0, &files[files.len() - 1].0);
    let shared = first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
    let start = memchr::memrchr(b'/', &first.as_bytes()[..shared]).map_or(0, |slash| slash + 1);
    files.iter().map(|(path, _)| &path[start..]).collect()
}

fn read_file(
    mut bytes: Vec<u8>,
    name: &str,
    wanted: Option<&str>,
    options: &ReadOptions,
    budget: &Budget,
) -> Result<Vec<Builder>> {
    if holds_files(&bytes, name)? {
        refuse!("it is an archive within an archive; unpack the outer one first");
    }
    if !uncomment_header(&mut bytes, "source, target") {
        return parse_file(bytes, name, wanted, options, budget);
    }
    let mut options = options.clone();
    options.header.get_or_insert(true);
    options.source.get_or_insert_with(|| "source".to_owned());
    options.target.get_or_insert_with(|| "target".to_owned());
    parse_file(bytes, name, wanted, &options, budget)
}

/// Netzschleuder writes a table's header as a comment. Says whether this is one that starts with these columns.
fn uncomment_header(bytes: &mut Vec<u8>, columns: &str) -> bool {
    let is_commented = bytes.strip_prefix(b"# ").is_some_and(|header| header.starts_with(columns.as_bytes()));
    if is_commented {
        bytes.drain(..2);
    }
    is_commented
}

/// Takes isolated nodes, labels and attributes from a table of nodes, if it lists every end of an edge.
fn add_nodes(builder: &mut Builder, mut table: Vec<u8>, name: &str, budget: &Budget) -> Result<()> {
    uncomment_header(&mut table, "index");
    let (mut columns, mut ids, mut labels) = (None, Ids::default(), Vec::new());
    let (mut header, mut attributes, mut decimal) = (Vec::new(), NodeColumns::default(), Decimal::Point);
    let visited = visit_table(table, budget.context, |record| {
        let column = |names: &[&str]| (0..record.width).find(|&column| is_among(record.cell(column), names));
        let Some((id, label)) = columns else {
            let label = column(&["label"]).or_else(|| column(&["name"]));
            header.extend((0..record.width).map(|column| record.cell(column).to_owned()));
            decimal = record.decimal();
            columns = Some((column(&["id", "index"]).unwrap_or(0), label));
            return Ok(());
        };
        if !record.cell(id).is_empty() && ids.number(record.cell(id)) as usize == labels.len() {
            for (column, name) in header.iter().enumerate().filter(|&(column, _)| column != id && Some(column) != label)
            {
                attributes.set(labels.len() as Node, name, record.cell(column), None);
            }
            labels.push(label.map_or("", |label| record.cell(label)).to_owned());
        }
        Ok(())
    });
    let name = quoted([name]);
    match visited {
        Ok(()) if builder.adopt_nodes(&ids) => {
            let nodes: Vec<Node> = ids.labels().iter().map(|id| builder.node(id)).collect();
            nodes.iter().zip(&labels).for_each(|(&node, label)| builder.label(node, label));
            builder.add_table(attributes, &nodes, decimal);
            builder.note(format!("nodes in {name}"));
        }
        Ok(()) => builder.note(format!("passed over {name}, which does not list every node")),
        Err(error) if error.is_input() => builder.note(format!("passed over {name} ({error})")),
        Err(error) => return Err(error),
    }
    Ok(())
}
