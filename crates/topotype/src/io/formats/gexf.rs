//! Gephi's GEXF. Nested nodes are flattened, and a dynamic network is the union over its time.

use std::collections::HashSet;

use crate::Result;
use crate::io::builder::Builder;
use crate::io::source::{Source, is_among, is_true};
use crate::io::xml::{Element, Xml, has_root};

pub fn recognise(source: &Source) -> bool {
    has_root(source, &["gexf"])
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let builder = Builder::new(source.options);
    let mut reader = Reader { builder, weights: HashSet::new(), default_weight: None, side: None };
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
    /// The id of the nodes' attribute in which networkx gives their mode.
    side: Option<String>,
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
        let ([id, title], source) = (attribute.attributes(["id", "title"])?, xml.source);
        let (id, title) = (id.unwrap_or_default().into_owned(), title.unwrap_or_default());
        let wanted = source.options.weight.as_deref().unwrap_or("weight");
        if class == Some("node") && title == "bipartite" {
            self.side = Some(id);
        } else if class != Some("node") && (is_among(&title, &[wanted]) || id == wanted) {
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
                self.builder.second_mode((self.side.as_deref() == Some(id) && is_true(value)).then_some(node));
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
        builder.tie_with(ends, largest.or(own).or(self.default_weight), kind.map(|kind| kind == "directed"));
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
