//! ORA's DyNetML: classes of nodes, and networks within or between them. Each period is one graph.

use crate::Result;
use crate::graph::{Node, ValueType};
use crate::io::builder::Builder;
use crate::io::ids::Ids;
use crate::io::malformed;
use crate::io::source::{Source, is_true};
use crate::io::xml::{Element, Xml, has_root};

/// How much of a class's name is copied to each of its nodes.
const LONGEST_CLASS: usize = 60;

pub fn recognise(source: &Source) -> bool {
    has_root(source, &["DynamicNetwork", "DynamicMetaNetwork", "MetaNetwork", "MetaMatrix"])
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let mut graphs = Vec::new();
    Xml::new(source).each(&["MetaNetwork", "MetaMatrix"], &mut |xml, element| {
        source.check_room(graphs.len(), element.place)?;
        let mut period = Period {
            builder: Builder::new(source.options),
            classes: Vec::new(),
            names: Ids::default(),
            kinds: Ids::default(),
            of_kind: Vec::new(),
        };
        period.builder.name = element.attributes(["id", "timePeriod"])?.into_iter().flatten().next().map(String::from);
        xml.each(&["nodeclass", "nodeset", "network", "graph"], &mut |xml, element| match element.name() {
            "nodeclass" | "nodeset" => period.class(xml, &element),
            _ => period.network(xml, &element),
        })?;
        graphs.push(period.finish(source));
        Ok(())
    })?;
    Ok(graphs)
}

/// Nodes of one kind. Their ids need only differ among themselves.
struct Class {
    name: String,
    ids: Ids,
    /// Each property's node among the ids, its name and its value.
    properties: Vec<(Node, String, String)>,
    /// Its first node, once it has joined the graph.
    first: Option<Node>,
}

struct Period {
    builder: Builder,
    classes: Vec<Class>,
    names: Ids,
    kinds: Ids,
    /// The first class of each kind.
    of_kind: Vec<usize>,
}

impl Period {
    fn class(&mut self, xml: &mut Xml, element: &Element) -> Result<()> {
        let [id, kind] = element.attributes(["id", "type"])?;
        let (name, mut ids) = (element.required("id", id.or(kind.clone()))?.into_owned(), Ids::default());
        if self.names.number(&name) as usize != self.classes.len() {
            malformed!(xml.source, element.place, "the node class {name:?} is declared twice");
        }
        if self.kinds.number(&kind.unwrap_or_default().to_lowercase()) as usize == self.of_kind.len() {
            self.of_kind.push(self.classes.len());
        }
        let mut properties = Vec::new();
        xml.each(&["node"], &mut |xml, node| {
            let [id] = node.attributes(["id"])?;
            let number = ids.number(&node.required("id", id)?);
            xml.each(&["property"], &mut |xml, property| {
                let [id, name, value] = property.attributes(["id", "name", "value"])?;
                properties.extend(id.or(name).zip(value).map(|(name, value)| (number, name.into(), value.into())));
                xml.skip()
            })
        })?;
        self.classes.push(Class { name, ids, properties, first: None });
        Ok(())
    }

    /// Adds a class's nodes to the graph, unless they are there, and returns the first.
    fn join(&mut self, class: usize) -> Node {
        let (Class { name, ids, properties, first }, builder) = (&mut self.classes[class], &mut self.builder);
        *first.get_or_insert_with(|| {
            let first = builder.node_count() as Node;
            for id in ids.labels().iter() {
                let node = builder.node(&format!("{name:.LONGEST_CLASS$} {}", builder.node_count() + 1));
                builder.label(node, id);
            }
            properties.iter().for_each(|(node, name, value)| builder.attributes.set(first + node, name, value, None));
            first
        })
    }

    fn network(&mut self, xml: &mut Xml, network: &Element) -> Result<()> {
        let source = xml.source;
        let [id, directed] = network.attributes(["id", "isDirected"])?;
        self.builder.relation(id.as_deref().unwrap_or_default(), None);
        if self.builder.is_skipping() {
            return xml.skip();
        }
        let class = |names: [&str; 2]| {
            let [name, kind] = network.attributes(names)?;
            let named = name.and_then(|name| self.names.find(&name)).map(|class| class as usize);
            let class = named.or_else(|| Some(self.of_kind[self.kinds.find(&kind?.to_lowercase())? as usize]));
            class.ok_or_else(|| {
                source.fault(network.place, format!("the network's {} is not a declared node class", names[0]))
            })
        };
        let classes = [class(["source", "sourceType"])?, class(["target", "targetType"])?];
        let firsts = classes.map(|class| self.join(class));
        let directed = classes[0] == classes[1] && directed.is_none_or(|directed| is_true(&directed));
        xml.each(&["link", "edge"], &mut |xml, link| {
            let [from, to, value] = link.attributes(["source", "target", "value"])?;
            let end = |side: usize, name: &str, id| {
                let (id, class) = (link.required(name, id)?, &self.classes[classes[side]]);
                let node = class.ids.find(&id).map(|node| firsts[side] + node);
                node.ok_or_else(|| {
                    source.fault(link.place, format!("{id:?} is not a node of the class {:?}", class.name))
                })
            };
            let ends = [end(0, "source", from)?, end(1, "target", to)?];
            let weight = value.and_then(|value| if value == "false" { Some(0.0) } else { value.trim().parse().ok() });
            self.builder.edge_with(ends, weight, Some(directed));
            xml.skip()
        })
    }

    /// One chosen network keeps only its own classes.
    fn finish(mut self, source: &Source) -> Builder {
        if source.options.relation.is_none() {
            (0..self.classes.len()).for_each(|class| _ = self.join(class));
        }
        let joined: Vec<_> = self.classes.iter().filter_map(|class| Some((class.first?, class))).collect();
        if let [(one, _), (other, _)] = joined[..] {
            self.builder.second_mode_from(one.max(other) as usize);
        }
        for &(first, Class { name, ids, .. }) in joined.iter().filter(|_| joined.len() > 1) {
            let name = &name[..name.floor_char_boundary(LONGEST_CLASS)];
            (first..)
                .take(ids.len())
                .for_each(|node| self.builder.attributes.set(node, "node_class", name, Some(ValueType::Text)));
        }
        self.builder
    }
}
