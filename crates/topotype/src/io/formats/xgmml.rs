//! XGMML, as Cytoscape writes it. Groups and nested graphs are flattened.

use crate::io::attributes::type_named;
use crate::io::builder::Builder;
use crate::io::options::RELATION_KEYS;
use crate::io::source::{Source, is_among, is_true};
use crate::io::xml::{Element, Xml, has_root};
use crate::{Result, refuse};

pub fn recognise(source: &Source) -> bool {
    has_root(source, &["graph"])
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let mut builder = Builder::new(source.options);
    Xml::new(source).each(&["graph"], &mut |xml, graph| {
        let [label, directed] = graph.attributes(["label", "directed"])?;
        builder.name = label.map(String::from);
        builder.directed = directed.is_some_and(|directed| is_true(&directed));
        within(xml, &mut builder)
    })?;
    builder.check_declared(source)?;
    if builder.node_count() == 0 {
        refuse!("this XML has a <graph>, but none of XGMML's nodes");
    }
    Ok(vec![builder])
}

fn within(xml: &mut Xml, builder: &mut Builder) -> Result<()> {
    xml.each(&["node", "edge"], &mut |xml, element| match element.attributes(["xlink:href"])? {
        // A group refers to members that stand elsewhere.
        [Some(_)] => xml.skip(),
        [None] if element.name() == "node" => node(xml, &element, builder),
        [None] => edge(xml, &element, builder),
    })
}

/// Visits the name, value and tag of each of an element's attributes, and reads any graph within them.
fn attributes(
    xml: &mut Xml,
    builder: &mut Builder,
    mut visit: impl FnMut(&str, &str, &Element) -> Result<()>,
) -> Result<()> {
    while let Some(child) = xml.child()? {
        if let ("att", [Some(name), Some(value)]) = (child.name(), child.attributes(["name", "value"])?) {
            visit(&name, &value, &child)?;
        }
        within(xml, builder)?;
    }
    Ok(())
}

fn node(xml: &mut Xml, element: &Element, builder: &mut Builder) -> Result<()> {
    let [id, label, name] = element.attributes(["id", "label", "name"])?;
    let node = builder.declare_again(&element.required("id", id.or(label.clone()))?);
    let mut label = label.or(name).map(String::from);
    let mut found = Vec::new();
    attributes(xml, builder, |name, value, tag| {
        let value_type = tag.attributes(["type"])?[0].as_deref().map(type_named);
        found.push((name.to_owned(), value.to_owned(), value_type));
        if name == "name" && label.is_none() {
            label = Some(value.to_owned());
        }
        Ok(())
    })?;
    found.iter().for_each(|(name, value, value_type)| builder.attributes.set(node, name, value, *value_type));
    builder.label(node, &label.unwrap_or_default());
    Ok(())
}

fn edge(xml: &mut Xml, element: &Element, builder: &mut Builder) -> Result<()> {
    let [from, to, directed, own] = element.attributes(["source", "target", "cy:directed", "weight"])?;
    let (source, place) = (xml.source, element.place);
    let (from, to) = (element.required("source", from)?, element.required("target", to)?);
    let ends = [builder.refer(&from, place), builder.refer(&to, place)];
    let own = own.filter(|_| source.options.is_weight("weight"));
    let mut weight = own.map_or(Ok(None), |text| source.attribute_weight(&text, place))?;
    let (mut relation, mut is_meta) = (None, false);
    attributes(xml, builder, |name, value, tag| {
        if source.options.is_weight(name) && (weight.is_none() || is_among(name, &["weight"])) {
            weight = source.attribute_weight(value, tag.place)?;
        } else if name == "interaction" || source.options.relation.is_some() && is_among(name, RELATION_KEYS) {
            relation.get_or_insert_with(|| value.to_owned());
        }
        // A collapsed group is drawn with edges that only stand for its members' own.
        is_meta |= name == "__isMetaEdge" && is_true(value);
        Ok(())
    })?;
    match relation {
        Some(name) => builder.relation(&name, None),
        None => builder.outside_relations(),
    }
    if !is_meta {
        builder.edge_with(ends, weight, directed.map(|directed| is_true(&directed)));
    }
    Ok(())
}
