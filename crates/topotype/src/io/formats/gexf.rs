//! Gephi's GEXF. Nested nodes are flattened, and a dynamic network is the union over its time.

use crate::Result;
use crate::io::builder::Builder;
use crate::io::source::Source;
use crate::io::xml::{Element, Xml, has_root};

pub fn recognise(source: &Source) -> bool {
    has_root(source, &["gexf"])
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let mut reader = Reader { builder: Builder::new(source.options), weight_attributes: Vec::new() };
    reader.within(&mut Xml::new(source))?;
    reader.builder.check_declared(source)?;
    Ok(vec![reader.builder])
}

struct Reader {
    builder: Builder,
    /// The ids of the attributes that the user chose for weights.
    weight_attributes: Vec<String>,
}

impl Reader {
    fn within(&mut self, xml: &mut Xml) -> Result<()> {
        let options = xml.source.options;
        xml.each(&["graph", "attribute", "node", "edge"], &mut |xml, element| {
            match element.name() {
                "edge" => return self.edge(xml, &element),
                "node" => {
                    let [id, label] = element.attributes(["id", "label"])?;
                    let node = self.builder.declare(&element.required("id", id)?, xml.source, element.place)?;
                    self.builder.label(node, label.as_deref().unwrap_or_default());
                }
                "graph" => {
                    self.builder.directed = element.attributes(["defaultedgetype"])?[0].as_deref() == Some("directed")
                }
                _ => {
                    let [id, title] = element.attributes(["id", "title"])?;
                    let chosen = options.weight.is_some() && title.is_some_and(|title| options.is_weight(&title));
                    self.weight_attributes.extend(id.filter(|_| chosen).map(String::from));
                }
            }
            self.within(xml)
        })
    }

    fn edge(&mut self, xml: &mut Xml, edge: &Element) -> Result<()> {
        let [from, to, kind, weight, relation] = edge.attributes(["source", "target", "type", "weight", "kind"])?;
        let (source, place, builder) = (xml.source, edge.place, &mut self.builder);
        let ends = [
            builder.refer(&edge.required("source", from)?, place),
            builder.refer(&edge.required("target", to)?, place),
        ];
        let weight = weight.filter(|_| source.options.is_weight("weight"));
        let mut weight = weight.map(|weight| source.weight(&weight, place)).transpose()?;
        xml.each(&["attvalue"], &mut |xml, element| {
            if let [Some(id), Some(value)] = element.attributes(["for", "value"])?
                && (self.weight_attributes.iter().any(|known| *known == id)
                    || id == "weight" && source.options.is_weight(&id))
            {
                // A weight that changes over time counts at its largest.
                weight = Some(source.weight(&value, element.place)?.max(weight.unwrap_or(f64::NAN)));
            }
            xml.skip()
        })?;
        match relation {
            Some(name) => builder.relation(&name, None),
            None => builder.outside_relations(),
        }
        builder.tie_with(ends, weight, kind.map(|kind| kind == "directed"));
        Ok(())
    }
}
