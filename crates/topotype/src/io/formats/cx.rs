//! CX and CX2, from Cytoscape and NDEx: a JSON list of aspects, each of which may come in several fragments.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::io::attributes::type_named;
use crate::io::builder::Builder;
use crate::io::json::{Fields, Json, malformed_json, with_nulls};
use crate::io::malformed;
use crate::io::source::{Source, is_among, is_true};
use crate::{Result, refuse};

/// The keys that a document starts with.
const OPENINGS: &[&str] =
    &["CXVersion", "hasFragments", "numberVerification", "metaData", "attributeDeclarations", "networkAttributes"];

pub fn recognise(source: &Source) -> bool {
    let marks = source.text.chars().filter(|letter| !letter.is_ascii_whitespace());
    let start: String = marks.take(200).collect();
    let Some((key, rest)) = start.strip_prefix("[{\"").and_then(|rest| rest.split_once("\":")) else { return false };
    OPENINGS.contains(&key) || rest.starts_with('[') && (rest.contains("\"@id\":") || key == "@context")
}

/// Each aspect's fragments, in order.
struct Aspects<'a>(HashMap<Cow<'a, str>, Vec<Json<'a>>>);

impl<'a> Aspects<'a> {
    fn elements(&self, name: &str) -> impl Iterator<Item = Json<'a>> {
        let fragments = self.0.get(name).into_iter().flatten();
        fragments.flat_map(|&fragment| fragment.items().unwrap_or_else(|| vec![fragment]))
    }
}

/// One attribute of nodes or of edges, wherever the version keeps it.
#[derive(Default)]
struct Attribute<'a> {
    /// CX2 has it in each element's `v`, perhaps under an alias.
    keys: Vec<Cow<'a, str>>,
    default: Option<Json<'a>>,
    /// CX has it in an aspect of its own, by the element's id.
    by_id: HashMap<&'a str, Json<'a>>,
}

impl<'a> Attribute<'a> {
    /// The attributes of each `node` or `edge` that have these names.
    fn find<const N: usize>(aspects: &Aspects<'a>, kind: &str, names: [&'a str; N]) -> [Self; N] {
        let mut found = names.map(|name| Self { keys: vec![name.into()], ..Self::default() });
        let position = |name: &str| names.iter().position(|wanted| is_among(name, &[wanted]));
        for declarations in aspects.elements("attributeDeclarations") {
            let declared = declarations.fields().get(&[&format!("{kind}s")]).map(Json::fields).unwrap_or_default();
            for (name, about) in declared.0 {
                let Some(index) = position(&name) else { continue };
                let about = about.fields();
                found[index].keys = about.get(&["a"]).map(Json::text).into_iter().chain([name]).collect();
                found[index].default = about.get(&["v"]);
            }
        }
        for fields in aspects.elements(&format!("{kind}Attributes")).map(Json::fields) {
            let index = fields.get(&["n"]).and_then(|name| position(&name.text()));
            if let (Some(index), Some(owners), Some(value)) = (index, fields.get(&["po"]), fields.get(&["v"])) {
                let owners = owners.items().unwrap_or_else(|| vec![owners]);
                found[index].by_id.extend(owners.into_iter().map(|id| (id.0, value)));
            }
        }
        found
    }

    fn of(&self, id: Option<Json>, values: &Fields<'a>) -> Option<Json<'a>> {
        let own = self.keys.iter().find_map(|key| values.get(&[key]));
        own.or_else(|| self.by_id.get(id?.0).copied()).or(self.default)
    }
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let text = with_nulls(source.text);
    let source = &Source { text: &text, ..*source };
    let mut aspects = Aspects(HashMap::new());
    for fragment in serde_json::from_str::<Vec<Fields>>(&text).map_err(malformed_json)? {
        fragment.0.into_iter().for_each(|(name, elements)| aspects.0.entry(name).or_default().push(elements));
    }
    if aspects.elements("status").any(|status| status.fields().get(&["success"]).is_some_and(|it| it.0 == "false")) {
        refuse!("its status says that the export failed; export it again");
    }
    if !aspects.0.contains_key("nodes") {
        refuse!("the CX has no \"nodes\"");
    }
    let mut builder = Builder::new(source.options);
    builder.directed = true;
    add_nodes(source, &aspects, &mut builder)?;
    add_edges(source, &aspects, &mut builder)?;
    builder.check_declared(source)?;
    let subnetworks = aspects.elements("cySubNetworks").chain(aspects.elements("subNetworks")).count();
    if subnetworks > 1 {
        builder.note(format!("united the {subnetworks} networks of a collection"));
    }
    Ok(vec![builder])
}

/// An element's own fields, its id, and CX2's attributes.
fn described(element: Json<'_>) -> (Fields<'_>, Option<Json<'_>>, Fields<'_>) {
    let fields = element.fields();
    let (id, values) = (fields.get(&["@id", "id"]), fields.get(&["v"]).map(Json::fields).unwrap_or_default());
    (fields, id, values)
}

fn add_nodes<'a>(source: &Source<'a>, aspects: &Aspects<'a>, builder: &mut Builder) -> Result<()> {
    let [name] = Attribute::find(aspects, "node", ["name"]);
    // CX2 declares each attribute's type, and perhaps a default and an alias.
    let mut declared = HashMap::new();
    for declarations in aspects.elements("attributeDeclarations") {
        for (title, about) in declarations.fields().get(&["nodes"]).map(Json::fields).unwrap_or_default().0 {
            let about = about.fields();
            let value_type = about.get(&["d"]).map(|name| type_named(&name.text()));
            builder.attributes.set_default(&title, &about.get(&["v"]).map(Json::text).unwrap_or_default(), value_type);
            declared.insert(about.get(&["a"]).map_or_else(|| title.clone(), Json::text), (title, value_type));
        }
    }
    for element in aspects.elements("nodes") {
        let ((fields, id, values), place) = (described(element), source.place(element.0));
        let Some(own) = id else { malformed!(source, place, "the node {:.80} has no id", element.0) };
        let node = builder.declare(&own.text(), source, place)?;
        source.check_now_and_then(node as usize)?;
        let label = fields.get(&["n"]).or_else(|| name.of(id, &values));
        builder.label(node, &label.map(Json::text).unwrap_or_default());
        builder.attributes.set(node, "represents", &fields.get(&["r"]).map(Json::text).unwrap_or_default(), None);
        for (key, value) in values.0.iter().filter(|(_, value)| !value.is_null()) {
            let (title, value_type) = declared.get(key).map_or((key, None), |(title, declared)| (title, *declared));
            builder.attributes.set(node, title, &value.text(), value_type.or(value.declared_type()));
        }
    }
    // CX lists them apart, as text unless they say otherwise.
    for fields in aspects.elements("nodeAttributes").map(Json::fields) {
        let [Some(title), Some(owners), Some(value)] = ["n", "po", "v"].map(|key| fields.get(&[key])) else { continue };
        let value_type = fields.get(&["d"]).map(|name| type_named(&name.text())).or(value.declared_type());
        for owner in owners.items().unwrap_or_else(|| vec![owners]) {
            let Some(node) = builder.find(&owner.text()) else { continue };
            builder.attributes.set(node, &title.text(), &value.text(), value_type);
        }
    }
    Ok(())
}

fn add_edges<'a>(source: &Source<'a>, aspects: &Aspects<'a>, builder: &mut Builder) -> Result<()> {
    let chosen = source.options.weight.as_deref();
    let names = [chosen.unwrap_or("weight"), chosen.unwrap_or("value"), "interaction", "directed"];
    let [weight, value, interaction, directed] = Attribute::find(aspects, "edge", names);
    for (index, element) in aspects.elements("edges").enumerate() {
        source.check_now_and_then(index)?;
        let ((fields, id, values), place) = (described(element), source.place(element.0));
        let (Some(from), Some(to)) = (fields.get(&["s"]), fields.get(&["t"])) else {
            malformed!(source, place, "the edge {:.80} lacks its \"s\" or \"t\"", element.0)
        };
        let ends = [from, to].map(|end| builder.refer(&end.text(), place));
        let weight = weight.of(id, &values).or_else(|| value.of(id, &values));
        let weight = weight.map_or(Ok(None), |weight| source.attribute_weight(&weight.text(), place))?;
        match fields.get(&["i"]).or_else(|| interaction.of(id, &values)) {
            Some(name) => builder.relation(&name.text(), None),
            None => builder.outside_relations(),
        }
        builder.edge_with(ends, weight, directed.of(id, &values).map(|flag| is_true(flag.0)));
    }
    Ok(())
}
