//! GraphML. Nested graphs are flattened into the one that holds them.

use std::collections::HashMap;
use std::fmt::Write;

use super::xml_nodes::{self, push_text, push_value, type_name};
use crate::graph::{ValueType, WeightKind};
use crate::io::attributes::type_named;
use crate::io::blocks::{blocks, while_regular};
use crate::io::builder::Builder;
use crate::io::malformed;
use crate::io::options::RELATION_KEYS;
use crate::io::sink::{Holds, Sink, push_node, push_weight};
use crate::io::source::{Source, is_true};
use crate::io::xml::{Element, Xml, has_root};
use crate::{Error, Message, Result};

/// How many edges show a file to be worth sharing among threads.
const PARALLEL_FROM: usize = 1000;

pub fn recognise(source: &Source) -> bool {
    has_root(source, &["graphml"])
}

/// What a key's data is good for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Label,
    /// yEd's drawing of a node, which holds its label.
    Drawing,
    Side,
    Other,
}

/// A key of the nodes.
struct NodeKey {
    role: Role,
    name: String,
    value_type: Option<ValueType>,
}

#[derive(Default)]
struct Keys {
    of_nodes: HashMap<String, NodeKey>,
    /// The nodes' keys that have a default, each with that default.
    defaults: Vec<(String, String)>,
    /// The graph's key that says whether weights are lengths.
    weight_kind: Option<String>,
    /// networkx has one key for whole weights and another for fractional ones.
    weights: Vec<String>,
    /// The weights' name, as `weight` beats `value`.
    weight_name: String,
    default_weight: Option<f64>,
    relations: Vec<String>,
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let (mut keys, mut graphs) = (Keys::default(), Vec::new());
    Xml::new(source).each(&["key", "graph"], &mut |xml, element| {
        if element.name() == "key" {
            return keys.declare(xml, &element);
        }
        source.check_room(graphs.len(), element.place)?;
        let mut builder = Builder::new(source.options);
        builder.name = element.attributes(["id"])?[0].as_deref().map(String::from);
        for (id, text) in &keys.defaults {
            builder.attributes.set_default(&keys.of_nodes[id].name, text, keys.of_nodes[id].value_type);
        }
        keys.graph(xml, &element, &mut builder, false)?;
        builder.check_declared(source)?;
        graphs.push(builder);
        Ok(())
    })?;
    Ok(graphs)
}

impl Keys {
    fn declare(&mut self, xml: &mut Xml, key: &Element) -> Result<()> {
        let [id, domain, name, kind, drawing] =
            key.attributes(["id", "for", "attr.name", "attr.type", "yfiles.type"])?;
        let (id, source) = (key.required("id", id)?.into_owned(), xml.source);
        let is_yeds = drawing.is_some();
        let title = drawing.or(name).map_or_else(|| id.clone(), String::from);
        let name = title.to_lowercase();
        let is_for = |kind: &str| domain.as_deref().is_none_or(|domain| domain == kind || domain == "all");
        let is_weight =
            is_for("edge") && source.options.is_weight(&name) && (self.weight_name != "weight" || name == "weight");
        if is_weight && name != self.weight_name {
            (self.weights, self.default_weight, self.weight_name) = (Vec::new(), None, name.clone());
        }
        self.weights.extend(is_weight.then(|| id.clone()));
        if is_for("edge") && source.options.relation.is_some() && RELATION_KEYS.contains(&&*name) {
            self.relations.push(id.clone());
        }
        let role = match name.as_str() {
            "label" | "name" => Some(Role::Label),
            "nodegraphics" | "nodelabels" => Some(Role::Drawing),
            "bipartite" => Some(Role::Side),
            // igraph's name for it.
            "type" if kind.as_deref() == Some("boolean") => Some(Role::Side),
            _ if is_yeds => None,
            _ => Some(Role::Other),
        };
        if is_for("graph") && name == "weight_kind" {
            self.weight_kind = Some(id.clone());
        }
        let (role, value_type) = (role.filter(|_| is_for("node")), kind.as_deref().map(type_named));
        self.of_nodes.extend(role.map(|role| (id.clone(), NodeKey { role, name: title, value_type })));
        xml.each(&["default"], &mut |xml, _| {
            let text = xml.text()?;
            if is_weight {
                self.default_weight = source.attribute_weight(&text, key.place)?;
            }
            self.defaults.extend((role == Some(Role::Other)).then(|| (id.clone(), text)));
            Ok(())
        })
    }

    fn graph(&self, xml: &mut Xml, graph: &Element, builder: &mut Builder, inherited: bool) -> Result<()> {
        let directed = graph.attributes(["edgedefault"])?[0].as_deref().map_or(inherited, |kind| kind == "directed");
        while let Some(element) = xml.child()? {
            match element.name() {
                "edge" => {
                    self.edge(xml, &element, builder, directed)?;
                    if builder.edge_count() == PARALLEL_FROM && xml.source.options.relation.is_none() {
                        self.run_of_edges(xml, builder, directed)?;
                    }
                }
                "node" => self.node(xml, &element, builder, directed)?,
                "data"
                    if self.weight_kind.is_some()
                        && element.attributes(["key"])?[0].as_deref() == self.weight_kind.as_deref() =>
                {
                    if xml.text()? == "length" {
                        builder.weight_kind = WeightKind::Length;
                    }
                }
                "hyperedge" => {
                    malformed!(xml.source, element.place, "hyperedges are not read; store them as a two-mode network")
                }
                _ => xml.skip()?,
            }
        }
        Ok(())
    }

    fn node(&self, xml: &mut Xml, element: &Element, builder: &mut Builder, directed: bool) -> Result<()> {
        let [id] = element.attributes(["id"])?;
        let node = builder.declare(&element.required("id", id)?, xml.source, element.place)?;
        while let Some(child) = xml.child()? {
            let [key] = child.attributes(["key"])?;
            match key.and_then(|key| self.of_nodes.get(&*key)) {
                _ if child.name() == "graph" => self.graph(xml, &child, builder, directed)?,
                Some(NodeKey { role: Role::Drawing, .. }) => xml
                    .each(&["NodeLabel", "Label.Text"], &mut |xml, _| {
                        xml.text().map(|text| builder.label(node, text.trim()))
                    })?,
                Some(NodeKey { role, name, value_type }) => {
                    let text = xml.text()?;
                    if *role == Role::Label {
                        builder.label(node, &text);
                    }
                    builder.second_mode((*role == Role::Side && is_true(&text)).then_some(node));
                    builder.attributes.set(node, name, &text, *value_type);
                }
                None => xml.skip()?,
            }
        }
        Ok(())
    }

    fn edge(&self, xml: &mut Xml, element: &Element, builder: &mut Builder, directed: bool) -> Result<()> {
        let [from, to, own] = element.attributes(["source", "target", "directed"])?;
        let (from, to, place) = (element.required("source", from)?, element.required("target", to)?, element.place);
        let ends = [builder.refer(&from, place), builder.refer(&to, place)];
        builder.outside_relations();
        let weight = self.weight(xml, |xml, child, key| match child.name() {
            "graph" => self.graph(xml, child, builder, directed),
            _ if self.relations.iter().any(|known| known == key) => {
                xml.text().map(|name| builder.relation(name.trim(), None))
            }
            _ => xml.skip(),
        })?;
        builder.edge_with(ends, weight, Some(own.map_or(directed, |own| is_true(&own))));
        Ok(())
    }

    /// The weight among an edge's children. `other` reads each of the rest, given its key.
    #[inline]
    fn weight(
        &self,
        xml: &mut Xml,
        mut other: impl FnMut(&mut Xml, &Element, &str) -> Result<()>,
    ) -> Result<Option<f64>> {
        let mut weight = self.default_weight;
        while let Some(child) = xml.child()? {
            let key = child.attributes(["key"])?.into_iter().flatten().next().unwrap_or_default();
            if self.weights.iter().any(|known| *known == key) {
                weight = xml.source.attribute_weight(&xml.text()?, child.place)?;
            } else {
                other(xml, &child, &key)?;
            }
        }
        Ok(weight)
    }

    /// Reads on in parallel, for as long as whole blocks hold nothing but edges between known nodes.
    ///
    /// A cut within a comment or an element leaves the block before it ill-formed, and so ends the run there.
    fn run_of_edges(&self, xml: &mut Xml, builder: &mut Builder, directed: bool) -> Result<()> {
        let (source, texts, mut edges) = (xml.source, blocks(xml.rest(), "<edge "), Vec::new());
        let parse = |text: &str| {
            let (source, mut edges) = (Source { text, ..*source }, Vec::new());
            let mut xml = Xml::new(&source);
            while let Some(element) = xml.child().ok()? {
                let [from, to, own] =
                    element.attributes(["source", "target", "directed"]).ok().filter(|_| element.name() == "edge")?;
                let ends = [builder.find(&from?)?, builder.find(&to?)?];
                let plain = |xml: &mut Xml, child: &Element, _: &str| {
                    if child.name() == "graph" { Err(Error::Input(Message::default())) } else { xml.skip() }
                };
                edges.push((ends, self.weight(&mut xml, plain).ok()?, own.map_or(directed, |own| is_true(&own))));
            }
            Some(edges)
        };
        let merged = while_regular(texts.clone(), source.context, parse, |block| edges.push(block))?;
        edges
            .into_iter()
            .flatten()
            .for_each(|(ends, weight, directed)| builder.edge_with(ends, weight, Some(directed)));
        xml.pass(texts[..merged].iter().map(|text| text.len()).sum());
        Ok(())
    }
}

/// Labels and modes are each written twice: as ids and `bipartite` for networkx, and as `name` and `type` for igraph.
pub fn write(sink: &mut Sink) -> Result<()> {
    let graph = sink.graph;
    sink.holds = Holds::ALL;
    xml_nodes::check_text(graph)?;
    let is_free = |name: &str| graph.attributes().iter().all(|attribute| attribute.name() != name);
    let label_key = graph.labels().map(|_| if is_free("name") { "name" } else { "label" });
    let side_key = graph.sides().map(|_| "bipartite");
    let type_key = graph.sides().filter(|_| is_free("type")).map(|_| "type");
    let reserved = Vec::from_iter(label_key.filter(|&key| key == "label").into_iter().chain(side_key));
    let names = sink.attribute_names(&reserved, str::to_owned);
    let has_lengths = graph.weight_kind() == WeightKind::Length;

    let mut top =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"
            .to_owned();
    let own_keys = [
        (label_key, "node", "string"),
        (side_key, "node", "int"),
        (type_key, "node", "boolean"),
        (graph.is_weighted().then_some("weight"), "edge", "double"),
        (has_lengths.then_some("weight_kind"), "graph", "string"),
    ];
    for (name, domain, type_name) in own_keys {
        name.into_iter().for_each(|name| push_key(&mut top, name, domain, name, type_name));
    }
    for (index, (name, attribute)) in names.iter().zip(graph.attributes()).enumerate() {
        push_key(&mut top, &format!("d{index}"), "node", name, type_name(attribute.value_type()));
    }
    let _ = writeln!(top, "  <graph edgedefault=\"{}\">", if graph.is_directed() { "directed" } else { "undirected" });
    top.extend(has_lengths.then_some("    <data key=\"weight_kind\">length</data>\n"));
    sink.text(&top)?;

    let ids = xml_nodes::ids(graph);
    sink.nodes(|out, node| {
        out.push_str("    <node id=\"");
        push_node(out, ids.as_ref(), node);
        out.push_str("\">");
        for (index, attribute) in graph.attributes().iter().enumerate() {
            let Some(value) = attribute.get(node) else { continue };
            let _ = write!(out, "<data key=\"d{index}\">");
            push_value(out, value);
            out.push_str("</data>");
        }
        // Of several names, the last is read as the label.
        if let Some(key) = label_key {
            out.extend(["<data key=\"", key, "\">"]);
            push_text(out, &graph.label(node));
            out.push_str("</data>");
        }
        if let Some(side) = graph.sides().map(|sides| sides[node as usize]) {
            let _ = write!(out, "<data key=\"bipartite\">{}</data>", u8::from(side));
            type_key.into_iter().for_each(|key| _ = write!(out, "<data key=\"{key}\">{side}</data>"));
        }
        out.push_str("</node>\n");
    })?;
    sink.edges(|out, [from, to], weight| {
        out.push_str("    <edge source=\"");
        push_node(out, ids.as_ref(), from);
        out.push_str("\" target=\"");
        push_node(out, ids.as_ref(), to);
        push_weight(out, ["\"><data key=\"weight\">", "</data></edge>\n"], weight);
        out.extend(weight.is_none().then_some("\"/>\n"));
    })?;
    sink.text("  </graph>\n</graphml>\n")
}

fn push_key(out: &mut String, id: &str, domain: &str, name: &str, type_name: &str) {
    let _ = write!(out, "  <key id=\"{id}\" for=\"{domain}\" attr.name=\"");
    push_text(out, name);
    let _ = writeln!(out, "\" attr.type=\"{type_name}\"/>");
}
