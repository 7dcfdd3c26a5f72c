//! GraphML. Nested graphs are flattened into the one that holds them.

use std::collections::HashMap;
use std::fmt::Write;

use crate::graph::Labels;
use crate::io::blocks::{blocks, while_regular};
use crate::io::builder::Builder;
use crate::io::ids::Ids;
use crate::io::malformed;
use crate::io::options::RELATION_KEYS;
use crate::io::sink::{Sink, push_escaped, push_node};
use crate::io::source::{Source, is_true};
use crate::io::xml::{Element, Xml, has_root};
use crate::{Error, Result, refuse};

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
}

#[derive(Default)]
struct Keys {
    of_nodes: HashMap<String, Role>,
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
        let name = drawing.or(name).map_or_else(|| id.to_lowercase(), |name| name.to_lowercase());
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
            _ => None,
        };
        self.of_nodes.extend(role.filter(|_| is_for("node")).map(|role| (id, role)));
        xml.each(&["default"], &mut |xml, _| {
            let text = xml.text()?;
            if is_weight {
                self.default_weight = source.attribute_weight(&text, key.place)?;
            }
            Ok(())
        })
    }

    fn graph(&self, xml: &mut Xml, graph: &Element, builder: &mut Builder, inherited: bool) -> Result<()> {
        let directed = graph.attributes(["edgedefault"])?[0].as_deref().map_or(inherited, |kind| kind == "directed");
        while let Some(element) = xml.child()? {
            match element.name() {
                "edge" => {
                    self.edge(xml, &element, builder, directed)?;
                    if builder.tie_count() == PARALLEL_FROM && xml.source.options.relation.is_none() {
                        self.run_of_edges(xml, builder, directed)?;
                    }
                }
                "node" => self.node(xml, &element, builder, directed)?,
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
                Some(Role::Label) => builder.label(node, &xml.text()?),
                Some(Role::Drawing) => xml.each(&["NodeLabel", "Label.Text"], &mut |xml, _| {
                    xml.text().map(|text| builder.label(node, text.trim()))
                })?,
                Some(Role::Side) => builder.second_mode(is_true(&xml.text()?).then_some(node)),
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
        builder.tie_with(ends, weight, Some(own.map_or(directed, |own| is_true(&own))));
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
        let (source, texts, mut ties) = (xml.source, blocks(xml.rest(), "<edge "), Vec::new());
        let parse = |text: &str| {
            let (source, mut ties) = (Source { text, ..*source }, Vec::new());
            let mut xml = Xml::new(&source);
            while let Some(element) = xml.child().ok()? {
                let [from, to, own] =
                    element.attributes(["source", "target", "directed"]).ok().filter(|_| element.name() == "edge")?;
                let ends = [builder.find(&from?)?, builder.find(&to?)?];
                let plain = |xml: &mut Xml, child: &Element, _: &str| {
                    if child.name() == "graph" { Err(Error::Input(String::new())) } else { xml.skip() }
                };
                ties.push((ends, self.weight(&mut xml, plain).ok()?, own.map_or(directed, |own| is_true(&own))));
            }
            Some(ties)
        };
        let merged = while_regular(texts.clone(), source.context, parse, |block| ties.push(block))?;
        ties.into_iter().flatten().for_each(|(ends, weight, directed)| builder.tie_with(ends, weight, Some(directed)));
        xml.pass(texts[..merged].iter().map(|text| text.len()).sum());
        Ok(())
    }
}

/// Labels and modes are each written twice: as ids and `bipartite` for networkx, and as `name` and `type` for igraph.
pub fn write(sink: &mut Sink) -> Result<()> {
    let graph = sink.graph;
    sink.keeps_modes = true;
    let barred =
        |letter| matches!(letter, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    if let Some(label) = graph.labels().and_then(|labels| labels.iter().find(|label| label.contains(barred))) {
        refuse!("XML cannot hold the control character in the label {label:?}; write GML instead");
    }
    let key = |name, kind| format!("  <key id=\"{name}\" for=\"node\" attr.name=\"{name}\" attr.type=\"{kind}\"/>\n");
    let keys = [
        graph.labels().map(|_| key("name", "string")),
        graph.sides().map(|_| key("bipartite", "int") + &key("type", "boolean")),
    ];
    sink.text(&format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n{}  <graph edgedefault=\"{}\">\n",
        keys.into_iter().flatten().collect::<String>(),
        if graph.is_directed() { "directed" } else { "undirected" }
    ))?;
    let ids = graph.labels().and_then(ids);
    sink.nodes(|out, node| {
        out.push_str("    <node id=\"");
        push_node(out, ids.as_ref(), node);
        out.push_str("\">");
        if let Some(labels) = graph.labels() {
            out.push_str("<data key=\"name\">");
            push_escaped(out, labels.get(node), |letter| matches!(letter, '&' | '<' | '>' | '\r'));
            out.push_str("</data>");
        }
        if let Some(sides) = graph.sides() {
            let side = sides[node as usize];
            let _ = write!(out, "<data key=\"bipartite\">{}</data><data key=\"type\">{side}</data>", u8::from(side));
        }
        out.push_str("</node>\n");
    })?;
    sink.edges(|out, [from, to]| {
        out.push_str("    <edge source=\"");
        push_node(out, ids.as_ref(), from);
        out.push_str("\" target=\"");
        push_node(out, ids.as_ref(), to);
        out.push_str("\"/>\n");
    })?;
    sink.text("  </graph>\n</graphml>\n")
}

/// The labels as the values of attributes, unless two would be the same id.
fn ids(labels: &Labels) -> Option<Labels> {
    let (mut ids, mut id) = (Labels::default(), String::new());
    for label in labels.iter() {
        id.clear();
        push_escaped(&mut id, label, |letter| matches!(letter, '&' | '<' | '>' | '"' | '\t' | '\n' | '\r'));
        ids.push(&id);
    }
    (Ids::from_iter(labels.iter()).len() == labels.len()).then_some(ids)
}
