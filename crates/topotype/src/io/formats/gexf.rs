//! Gephi's GEXF. Nested nodes are flattened, and a dynamic network is the union over its time.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use super::xml_nodes::{self, push_text, push_value, type_name};
use crate::Result;
use crate::graph::ValueType;
use crate::io::attributes::type_named;
use crate::io::builder::Builder;
use crate::io::sink::{Holds, Sink, push_node, push_pair, push_weight};
use crate::io::source::{Source, is_among, is_true};
use crate::io::xml::{Element, Xml, has_root};

pub fn recognise(source: &Source) -> bool {
    has_root(source, &["gexf"])
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let builder = Builder::new(source.options);
    let mut reader = Reader { builder, weights: HashSet::new(), default_weight: None, of_nodes: HashMap::new() };
    // Gephi's dynamic weights go by this id, declared or not.
    reader.weights.extend(source.options.is_weight("weight").then(|| "weight".to_owned()));
    reader.within(&mut Xml::new(source))?;
    reader.builder.check_declared(source)?;
    Ok(vec![reader.builder])
}

/// Nodes and edges number their attributes apart.
struct Reader {
    builder: Builder,
    /// The ids of the edges' attributes that hold weights.
    weights: HashSet<String>,
    default_weight: Option<f64>,
    /// The title and type of each of the nodes' attributes, by its id.
    of_nodes: HashMap<String, (String, Option<ValueType>)>,
}

impl Reader {
    fn within(&mut self, xml: &mut Xml) -> Result<()> {
        xml.each(&["graph", "attributes", "node", "edge"], &mut |xml, element| match element.name() {
            "edge" => self.edge(xml, &element),
            "node" => self.node(xml, &element),
            "graph" => {
                self.builder.directed = element.attributes(["defaultedgetype"])?[0].as_deref() == Some("directed");
                self.within(xml)
            }
            _ => {
                let [class] = element.attributes(["class"])?;
                xml.each(&["attribute"], &mut |xml, attribute| self.declare(xml, &attribute, class.as_deref()))
            }
        })
    }

    fn declare(&mut self, xml: &mut Xml, attribute: &Element, class: Option<&str>) -> Result<()> {
        let ([id, title, kind], source) = (attribute.attributes(["id", "title", "type"])?, xml.source);
        let (id, title) = (id.unwrap_or_default().into_owned(), title.unwrap_or_default());
        let wanted = source.options.weight.as_deref().unwrap_or("weight");
        if class == Some("node") {
            let (name, value_type) = (if title.is_empty() { &*id } else { &*title }, kind.as_deref().map(type_named));
            self.of_nodes.insert(id.clone(), (name.to_owned(), value_type));
            return xml.each(&["default"], &mut |xml, _| {
                xml.text().map(|text| self.builder.attributes.set_default(name, &text, value_type))
            });
        }
        if is_among(&title, &[wanted]) || id == wanted {
            self.weights.insert(id);
            return xml.each(&["default"], &mut |xml, default| {
                self.default_weight = source.attribute_weight(&xml.text()?, default.place)?;
                Ok(())
            });
        }
        xml.skip()
    }

    fn node(&mut self, xml: &mut Xml, element: &Element) -> Result<()> {
        let [id, label] = element.attributes(["id", "label"])?;
        let node = self.builder.declare(&element.required("id", id)?, xml.source, element.place)?;
        self.builder.label(node, label.as_deref().unwrap_or_default());
        while let Some(child) = xml.child()? {
            if child.name() != "attvalues" {
                self.within(xml)?;
                continue;
            }
            values(xml, |id, value, _| {
                let (name, value_type) = self.of_nodes.get(id).map_or((id, None), |(name, declared)| (name, *declared));
                // networkx's name for a node's mode.
                self.builder.second_mode((name == "bipartite" && is_true(value)).then_some(node));
                self.builder.attributes.set(node, name, value, value_type);
                Ok(())
            })?;
        }
        Ok(())
    }

    fn edge(&mut self, xml: &mut Xml, edge: &Element) -> Result<()> {
        let [from, to, kind, own, relation] = edge.attributes(["source", "target", "type", "weight", "kind"])?;
        let (source, place, builder) = (xml.source, edge.place, &mut self.builder);
        let ends = [
            builder.refer(&edge.required("source", from)?, place),
            builder.refer(&edge.required("target", to)?, place),
        ];
        let own = own.filter(|_| source.options.is_weight("weight"));
        let own = own.map(|weight| source.weight(&weight, place)).transpose()?;
        // A weight that changes over time counts at its largest, and replaces the edge's own.
        let mut largest = None;
        values(xml, |id, value, place| {
            if self.weights.contains(id) {
                largest = source.attribute_weight(value, place)?.into_iter().chain(largest).reduce(f64::max);
            }
            Ok(())
        })?;
        match relation {
            Some(name) => builder.relation(&name, None),
            None => builder.outside_relations(),
        }
        builder.edge_with(ends, largest.or(own).or(self.default_weight), kind.map(|kind| kind == "directed"));
        Ok(())
    }
}

/// Visits the id and value of each attribute within the current element. GEXF 1.0 says `id` in place of `for`.
fn values(xml: &mut Xml, mut visit: impl FnMut(&str, &str, usize) -> Result<()>) -> Result<()> {
    xml.each(&["attvalue"], &mut |xml, element| {
        let [id, old_id, value] = element.attributes(["for", "id", "value"])?;
        if let (Some(id), Some(value)) = (id.or(old_id), value) {
            visit(&id, &value, element.place)?;
        }
        xml.skip()
    })
}

/// Version 1.2, which Gephi and networkx both read.
pub fn write(sink: &mut Sink) -> Result<()> {
    let graph = sink.graph;
    sink.holds = Holds { lengths: false, ..Holds::ALL };
    xml_nodes::check_text(graph)?;
    let names = sink.attribute_names(graph.sides().map_or(&[], |_| &["bipartite"]), str::to_owned);
    let mut top = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<gexf xmlns=\"http://www.gexf.net/1.2draft\" version=\"1.2\">\n  \
         <graph mode=\"static\" defaultedgetype=\"{}\">\n    <attributes class=\"node\" mode=\"static\">\n",
        if graph.is_directed() { "directed" } else { "undirected" }
    );
    for (index, (name, attribute)) in names.iter().zip(graph.attributes()).enumerate() {
        let _ = write!(top, "      <attribute id=\"{index}\" title=\"");
        push_text(&mut top, name);
        let _ = writeln!(top, "\" type=\"{}\"/>", type_name(attribute.value_type()));
    }
    top.extend(graph.sides().map(|_| "      <attribute id=\"mode\" title=\"bipartite\" type=\"integer\"/>\n"));
    sink.text(&(top + "    </attributes>\n    <nodes>\n"))?;

    let ids = xml_nodes::ids(graph);
    sink.nodes(|out, node| {
        out.push_str("      <node id=\"");
        push_node(out, ids.as_ref(), node);
        if let Some(labels) = graph.labels() {
            out.push_str("\" label=\"");
            push_text(out, labels.get(node));
        }
        out.push_str("\"><attvalues>");
        for (index, attribute) in graph.attributes().iter().enumerate() {
            let Some(value) = attribute.get(node) else { continue };
            let _ = write!(out, "<attvalue for=\"{index}\" value=\"");
            push_value(out, value);
            out.push_str("\"/>");
        }
        if let Some(sides) = graph.sides() {
            let _ = write!(out, "<attvalue for=\"mode\" value=\"{}\"/>", u8::from(sides[node as usize]));
        }
        out.push_str("</attvalues></node>\n");
    })?;
    sink.text("    </nodes>\n    <edges>\n")?;
    sink.edges(|out, [from, to], weight| {
        push_pair(out, ["      <edge id=\"", "-", "\" source=\""], [from, to]);
        push_node(out, ids.as_ref(), from);
        out.push_str("\" target=\"");
        push_node(out, ids.as_ref(), to);
        push_weight(out, ["\" weight=\"", ""], weight);
        out.push_str("\"/>\n");
    })?;
    sink.text("    </edges>\n  </graph>\n</gexf>\n")
}
