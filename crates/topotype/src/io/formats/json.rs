//! Node-link JSON, as d3, networkx, graphology, Cytoscape, vis.js and the JSON Graph Format spell it.

use std::borrow::Cow;

use serde_json::Value;

use crate::graph::Node;
use crate::io::builder::Builder;
use crate::io::ids::Ids;
use crate::io::limits::MAX_GRAPHS;
use crate::io::source::Source;
use crate::{Error, Result, refuse};

pub fn recognise(source: &Source) -> bool {
    let mut marks = source.text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"' | b'}') | None) | (Some(b'['), Some(b'{' | b'[' | b']') | None)
    )
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    // Python writes these, though JSON has no such numbers.
    let mut text = Cow::from(source.text);
    for word in ["\": NaN", "\": Infinity", "\": -Infinity"].into_iter().filter(|word| source.text.contains(word)) {
        text = text.replace(word, "\": null").into();
    }
    let root: Value = serde_json::from_str(&text)
        .map_err(|error| Error::Input(format!("the JSON is malformed or cut short: {error}")))?;
    match root["graphs"].as_array() {
        Some(graphs) if graphs.len() > MAX_GRAPHS => refuse!("there are over {MAX_GRAPHS} graphs"),
        Some(graphs) => graphs.iter().map(|graph| read_graph(source, graph)).collect(),
        None => Ok(vec![read_graph(
            source,
            if root["graph"].get("nodes").is_some() && root.get("nodes").is_none() { &root["graph"] } else { &root },
        )?]),
    }
}

/// An item's own field, or one among its data.
fn field<'v>(item: &'v Value, names: &[&str]) -> Option<&'v Value> {
    let holders = [item, &item["data"], &item["attributes"], &item["metadata"]];
    names.iter().find_map(|name| holders.iter().find_map(|holder| holder.get(name).filter(|value| !value.is_null())))
}

/// An id as text. After a layout, d3 has whole nodes in place of ids.
fn text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Object(_) => field(value, &["id", "name", "index"]).map_or_else(|| value.to_string().into(), text),
        _ => value.to_string().into(),
    }
}

/// A tie: the item that describes it, and its two ends.
type Link<'v> = (&'v Value, [&'v Value; 2]);

fn link(item: &Value) -> Option<Link<'_>> {
    let ends = match item.as_array() {
        Some(ends) => [ends.first()?, ends.get(1)?],
        None => [field(item, &["source", "from", "Source"])?, field(item, &["target", "to", "Target"])?],
    };
    Some((item, ends))
}

/// The nodes and the ties, wherever this dialect keeps them.
fn parts(graph: &Value) -> Result<(Vec<&Value>, Vec<Link<'_>>)> {
    let holder = graph.get("elements").unwrap_or(graph);
    let list = |names: &[&str]| names.iter().find_map(|name| holder.get(name)?.as_array());
    if let Some(items) = holder.as_array() {
        if items.iter().any(|item| item.as_array().is_some_and(|row| row.len() > 3)) {
            refuse!("the JSON holds rows of over three values; save a matrix as CSV or .npy");
        }
        let (links, nodes): (Vec<_>, _) = items.iter().partition(|item| link(item).is_some());
        return Ok((nodes, links.into_iter().filter_map(link).collect()));
    }
    let nodes: Vec<_> = list(&["nodes", "vertices"]).into_iter().flatten().collect();
    let links = match (list(&["links", "edges", "arcs"]), list(&["adjacency"])) {
        (Some(items), _) => {
            let lacking = |index: usize| Error::Input(format!("edge {} lacks its source or target", index + 1));
            items
                .iter()
                .enumerate()
                .map(|(index, item)| link(item).ok_or_else(|| lacking(index)))
                .collect::<Result<_>>()?
        }
        (None, Some(lists)) => {
            let lists =
                nodes.iter().zip(lists).map(|(node, list)| (&node["id"], list.as_array().into_iter().flatten()));
            lists.flat_map(|(from, list)| list.map(move |item| (item, [from, &item["id"]]))).collect()
        }
        (None, None) if graph.get("elements").is_some() => Vec::new(),
        (None, None) => refuse!("the JSON has no \"links\", \"edges\" or \"elements\""),
    };
    Ok((nodes, links))
}

/// Each tie's nodes, if `find` knows them all; or else the first tie and end that it does not.
fn resolved<'v>(
    links: &[Link<'v>],
    mut find: impl FnMut(&Value) -> Option<Node>,
) -> Result<Vec<[Node; 2]>, (usize, &'v Value)> {
    let pair = |(index, (_, [from, to])): (usize, &Link<'v>)| {
        Ok([find(from).ok_or((index, *from))?, find(to).ok_or((index, *to))?])
    };
    links.iter().enumerate().map(pair).collect()
}

/// Declares the nodes, and finds each tie's ends among them: by id, or else by position or name.
fn declare(builder: &mut Builder, nodes: &[(Option<Cow<str>>, &Value)], links: &[Link]) -> Result<Vec<[Node; 2]>> {
    let (mut ids, mut names) = (Ids::default(), Ids::default());
    for (index, (id, item)) in nodes.iter().enumerate() {
        let node = builder.node(&id.clone().unwrap_or_else(|| index.to_string().into()));
        if node as usize != index {
            refuse!("node {} repeats the id {:?}", index + 1, id.as_deref().unwrap_or_default());
        }
        id.iter().for_each(|id| _ = ids.number(id));
        if let Some(name) = field(item, &["name", "label"]).map(text) {
            names.number(&name);
            builder.label(node, &name);
        }
        builder.second_mode(field(item, &["bipartite"]).filter(|&side| side == 1 || side == true).map(|_| node));
    }
    if nodes.is_empty() {
        return Ok(resolved(links, |end| Some(builder.node(&text(end)))).unwrap_or_default());
    }
    let among = |known: &Ids| resolved(links, |end| known.find(&text(end)).filter(|_| known.len() == nodes.len()));
    let position = |end: &Value| end.get("index").unwrap_or(end).as_u64().filter(|&index| index < nodes.len() as u64);
    among(&ids).or_else(|by_id| {
        let by_position = resolved(links, |end| position(end).map(|index| index as Node));
        by_position.inspect(|_| builder.note("edges give their nodes by position")).or_else(|by_position| {
            among(&names).map_err(|by_name| {
                let (index, end) =
                    [by_name, by_position, by_id].into_iter().max_by_key(|failure| failure.0).unwrap_or(by_id);
                Error::Input(format!(
                    "edge {} ends at {:.80}, which is not a declared node",
                    index + 1,
                    end.to_string()
                ))
            })
        })
    })
}

fn read_graph(source: &Source, graph: &Value) -> Result<Builder> {
    let (options, (listed, links)) = (source.options, parts(graph)?);
    let id = |item| if Value::is_object(item) { field(item, &["id", "key"]).map(text) } else { Some(text(item)) };
    let keyed = graph["nodes"].as_object().into_iter().flatten().map(|(id, item)| (Some(id.into()), item));
    let nodes: Vec<_> = listed.into_iter().map(|item| (id(item), item)).chain(keyed).collect();
    let mut builder = Builder::new(options);
    let pairs = declare(&mut builder, &nodes, &links)?;
    // graphology's graphs are mixed unless they say otherwise.
    let graphology =
        graph.get("options").is_some_and(|options| options.get("type").is_some() && options["type"] != "undirected");
    builder.directed = graph["directed"].as_bool().unwrap_or(graphology || graph["type"] == "directed");
    builder.name = field(graph, &["label", "name", "id"]).map(|name| text(name).into_owned());
    let weight_names = options.weight.as_deref().map_or(vec!["weight", "Weight", "value"], |name| vec![name]);
    for (index, ((item, _), ends)) in links.into_iter().zip(pairs).enumerate() {
        let weight = field(item, &weight_names)
            .map(|weight| weight.as_f64().or_else(|| weight.as_str()?.parse().ok()).ok_or(weight));
        if let (Some(Err(weight)), Some(_)) = (weight, &options.weight) {
            refuse!("edge {} has the weight {:.80}, which is not a number", index + 1, weight.to_string());
        }
        if options.relation.is_some() {
            builder.relation(
                &field(item, &["relation", "interaction", "type", "kind", "layer"]).map(text).unwrap_or_default(),
                None,
            );
        }
        let flag = |name| field(item, &[name]).and_then(Value::as_bool);
        builder.tie_with(
            ends,
            weight.and_then(Result::ok),
            flag("directed").or(flag("undirected").map(|undirected| !undirected)),
        );
    }
    if nodes.is_empty() {
        builder.order_by_number();
    }
    Ok(builder)
}
