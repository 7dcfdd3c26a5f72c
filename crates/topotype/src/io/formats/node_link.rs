//! Node-link JSON, as d3, networkx, graphology, Cytoscape, vis.js and the JSON Graph Format spell it.

use std::borrow::Cow;

use super::json_rows;
use crate::graph::Node;
use crate::io::builder::Builder;
use crate::io::ids::Ids;
use crate::io::json::{Fields, Json, malformed_json, with_nulls};
use crate::io::malformed;
use crate::io::options::RELATION_KEYS;
use crate::io::source::{Source, is_true};
use crate::{Result, refuse};

const SOURCE: &[&str] = &["source", "from", "Source"];
const TARGET: &[&str] = &["target", "to", "Target"];
/// The keys under which dialects keep an item's attributes.
const HOLDERS: [&str; 3] = ["data", "attributes", "metadata"];

pub fn recognise(source: &Source) -> bool {
    let mut marks = source.text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"' | b'}') | None) | (Some(b'['), Some(b'{' | b'[' | b']') | None)
    )
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let text = with_nulls(source.text);
    let source = &Source { text: &text, ..*source };
    let roots = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<Vec<Json>, _>>();
    let roots = roots.map_err(malformed_json)?;
    let [root] = roots[..] else {
        // JSON Lines.
        return Ok(vec![read_list(source, &Fields::default(), roots)?]);
    };
    let fields = root.fields();
    let graphs = match (fields.get(&["graphs"]).and_then(Json::items), fields.get(&["graph"])) {
        (Some(graphs), _) => graphs,
        (None, Some(inner)) if fields.get(&["nodes"]).is_none() && inner.fields().get(&["nodes"]).is_some() => {
            vec![inner]
        }
        _ => return Ok(vec![read_graph(source, root, &fields)?]),
    };
    source.check_room(graphs.len().saturating_sub(1), 0)?;
    let read = |graph: Json| {
        let fields = graph.fields();
        let mut builder = read_graph(source, graph, &fields)?;
        // The JSON Graph Format is directed unless it says not. d3's "links" and graphology's options are not of it.
        builder.directed |= fields.get(&["directed", "links", "options", "elements"]).is_none()
            && fields.get(&["type"]).is_none_or(|kind| kind.text() != "undirected");
        Ok(builder)
    };
    graphs.into_iter().map(read).collect()
}

/// One list of nodes and edges, or of a matrix's rows.
fn read_list(source: &Source, graph: &Fields, items: Vec<Json>) -> Result<Builder> {
    let Some(grid) = json_rows::matrix(&items, source.options) else {
        return Reader::new(source).read(graph, Lists::mixed(source, items)?);
    };
    let mut builder = grid.build(source.options, false)?;
    builder.note_first("matrix".to_owned());
    Ok(builder)
}

fn read_graph(source: &Source, graph: Json, fields: &Fields) -> Result<Builder> {
    let elements = fields.get(&["elements"]);
    let lists = match (elements.unwrap_or(graph).items(), elements) {
        (Some(items), _) => return read_list(source, fields, items),
        (None, Some(elements)) => Lists::keyed(&elements.fields(), Some(Vec::new()))?,
        (None, None) => Lists::keyed(fields, None)?,
    };
    Reader::new(source).read(fields, lists)
}

/// An item's own fields, and then those among its data.
fn described(item: Json) -> Fields {
    let mut fields = item.fields();
    for holder in HOLDERS {
        let inner = fields.get(&[holder]).map(Json::fields);
        fields.0.extend(inner.into_iter().flat_map(|inner| inner.0));
    }
    fields
}

/// An edge's item, and its first end if it stands in that node's list of neighbours.
type Link<'a> = (Json<'a>, Option<Json<'a>>);

/// A graph's nodes and edges, wherever its dialect keeps them.
struct Lists<'a> {
    /// Each node's item, and its id if that is the item's key.
    nodes: Vec<(Json<'a>, Option<Cow<'a, str>>)>,
    links: Vec<Link<'a>>,
}

impl<'a> Lists<'a> {
    /// From one list of both, in which whatever has an end is an edge.
    fn mixed(source: &Source, items: Vec<Json<'a>>) -> Result<Self> {
        let mut lists = Self { nodes: Vec::new(), links: Vec::new() };
        for item in items {
            let (fields, place) = (described(item), source.place(item.0));
            match item.items().map(|values| values.len()) {
                Some(4..) => malformed!(source, place, "a row holds over three values, but is no matrix's"),
                Some(_) => lists.links.push((item, None)),
                None if fields.get(TARGET).is_some() => lists.links.push((item, None)),
                None if fields.get(&["id", "key", "name"]).is_some() => lists.nodes.push((item, None)),
                None => malformed!(source, place, "{:.80} has no \"source\" and \"target\", and no \"id\"", item.0),
            }
        }
        Ok(lists)
    }

    /// From an object with a list of each, or with `default` for its edges.
    fn keyed(holder: &Fields<'a>, default: Option<Vec<Link<'a>>>) -> Result<Self> {
        let nodes: Vec<_> = holder.get(&["nodes", "vertices"]).map_or_else(Vec::new, |nodes| match nodes.items() {
            Some(items) => items.into_iter().map(|item| (item, None)).collect(),
            None => nodes.fields().0.into_iter().map(|(id, item)| (item, Some(id))).collect(),
        });
        let list = |keys: &[&str]| keys.iter().find_map(|key| holder.get(&[key])?.items());
        let links = list(&["links", "edges", "arcs"]).map(|items| items.into_iter().map(|item| (item, None)).collect());
        let links: Option<Vec<Link>> = links.or_else(|| {
            let lists = nodes.iter().zip(list(&["adjacency"])?);
            let links =
                lists.flat_map(|(node, list)| list.items().into_iter().flatten().map(|item| (item, Some(node.0))));
            Some(links.collect())
        });
        let Some(links) = links.or(default) else {
            refuse!("the JSON has no \"links\", \"edges\" or \"elements\"; save a data frame as records, or as CSV")
        };
        Ok(Self { nodes, links })
    }
}

/// An edge, before its ends are found among the nodes.
struct Edge<'a> {
    ends: [Json<'a>; 2],
    weight: Option<f64>,
    directed: Option<bool>,
    relation: Option<Json<'a>>,
}

/// How edges refer to nodes.
#[derive(Clone, Copy, PartialEq)]
enum Reference {
    Id,
    Position,
    Name,
}

struct Reader<'a> {
    source: &'a Source<'a>,
    builder: Builder,
    /// The nodes' names, which edges can use only if each node has its own.
    names: Ids,
    all_have_ids: bool,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source<'a>) -> Self {
        Self { source, builder: Builder::new(source.options), names: Ids::default(), all_have_ids: true }
    }

    fn read(mut self, graph: &Fields, Lists { nodes, links }: Lists<'a>) -> Result<Builder> {
        let declared = !nodes.is_empty();
        nodes.into_iter().try_for_each(|(item, key)| self.declare(item, key))?;
        let edges = self.edges(links)?;
        let pairs = if declared {
            self.resolved(&edges)?
        } else {
            edges.iter().map(|edge| edge.ends.map(|end| self.builder.node(&id_of(end)))).collect()
        };
        let Self { source, mut builder, .. } = self;
        for (ends, edge) in pairs.into_iter().zip(edges) {
            if source.options.relation.is_some() {
                builder.relation(&edge.relation.map(Json::text).unwrap_or_default(), None);
            }
            builder.edge_with(ends, edge.weight, edge.directed);
        }
        if !declared {
            builder.order_by_number();
        }
        builder.directed = is_directed(graph);
        let name = |fields: &Fields| fields.get(&["label", "name", "id"]).map(|name| name.text().into_owned());
        builder.name = name(graph).or_else(|| name(&graph.get(&HOLDERS)?.fields()));
        Ok(builder)
    }

    fn declare(&mut self, item: Json, key: Option<Cow<str>>) -> Result<()> {
        let fields = described(item);
        let id = key.or_else(|| if item.is_object() { fields.get(&["id", "key"]) } else { Some(item) }.map(Json::text));
        self.all_have_ids &= id.is_some();
        let id = id.unwrap_or_else(|| self.builder.node_count().to_string().into());
        let node = self.builder.declare(&id, self.source, self.source.place(item.0))?;
        self.source.check_now_and_then(node as usize)?;
        if let Some(name) = fields.get(&["name", "label"]).map(Json::text) {
            self.names.number(&name);
            self.builder.label(node, &name);
        }
        for (key, value) in &fields.0 {
            let is_id = matches!(&**key, "id" | "key") && value.text() == id;
            let is_holder = HOLDERS.contains(&&**key) && value.is_object();
            if !is_id && !is_holder && !value.is_null() {
                self.builder.attributes.set(node, key, &value.text(), value.declared_type());
            }
        }
        self.builder.second_mode(fields.get(&["bipartite"]).filter(|side| is_true(side.0)).map(|_| node));
        Ok(())
    }

    fn edges(&self, links: Vec<Link<'a>>) -> Result<Vec<Edge<'a>>> {
        let (source, mut edges) = (self.source, Vec::with_capacity(links.len()));
        let (blocks, weight) = (links.chunks(1 << 12), source.options.weight.as_deref());
        let weight_keys = weight.map_or(vec!["weight", "Weight", "value"], |name| vec![name]);
        let third_is_weight = match weight {
            Some(name) => name == "3",
            None => !json_rows::are_keys(links.iter().map(|link| link.0)),
        };
        let stage = source.context.stage("reading", blocks.len());
        let parse =
            |block: &[Link<'a>]| block.iter().map(|&link| edge(source, link, &weight_keys, third_is_weight)).collect();
        source.context.fold(blocks, parse, |block: Vec<Edge>| {
            edges.extend(block);
            stage.advance(1);
            Ok(())
        })?;
        Ok(edges)
    }

    /// Each edge's nodes, by the first way of referring to them that fits all edges.
    fn resolved(&mut self, edges: &[Edge<'a>]) -> Result<Vec<[Node; 2]>> {
        let mut furthest = None;
        for reference in [Reference::Id, Reference::Position, Reference::Name] {
            let find = |end: Json<'a>| self.find(end, reference).ok_or(end.0);
            match edges
                .iter()
                .map(|Edge { ends, .. }| Ok([find(ends[0])?, find(ends[1])?]))
                .collect::<Result<_, &str>>()
            {
                Ok(pairs) => {
                    if reference == Reference::Position {
                        self.builder.note("edges give their nodes by position");
                    }
                    return Ok(pairs);
                }
                Err(end) => furthest = furthest.max(Some((self.source.place(end), end))),
            }
        }
        let (place, end) = furthest.unwrap_or_default();
        malformed!(self.source, place, "an edge ends at {end:.80}, which is not a declared node")
    }

    fn find(&self, end: Json, reference: Reference) -> Option<Node> {
        let count = self.builder.node_count();
        match reference {
            Reference::Id => self.builder.find(&id_of(end)).filter(|_| self.all_have_ids),
            Reference::Name => self.names.find(&id_of(end)).filter(|_| self.names.len() == count),
            Reference::Position => {
                end.fields().get(&["index"]).unwrap_or(end).0.parse().ok().filter(|&node| node < count as Node)
            }
        }
    }
}

fn edge<'a>(source: &Source, (item, from): Link<'a>, weight_keys: &[&str], third_is_weight: bool) -> Result<Edge<'a>> {
    let (values, place) = (item.items(), source.place(item.0));
    // After its ends, a list may have a weight or an object of attributes.
    let third = values.as_ref().and_then(|values| values.get(2).copied());
    let fields = described(third.unwrap_or(item));
    let ends = match (values, from) {
        (Some(values), _) => [0, 1].map(|end| values.get(end).copied().filter(|value| !value.is_null())),
        (None, Some(from)) => [Some(from), Some(item)],
        (None, None) => [fields.get(SOURCE), fields.get(TARGET)],
    };
    let [Some(from), Some(to)] = ends else {
        malformed!(source, place, "the edge {:.80} lacks its source or target", item.0)
    };
    let weight = fields.get(weight_keys).or(third.filter(|third| third_is_weight && !third.is_object()));
    let weight = weight.map_or(Ok(None), |weight| source.attribute_weight(&weight.text(), place))?;
    let flag = |key| fields.get(&[key])?.0.parse::<bool>().ok();
    let directed = flag("directed").or(flag("undirected").map(|undirected| !undirected));
    Ok(Edge { ends: [from, to], weight, directed, relation: fields.get(RELATION_KEYS) })
}

/// The id that an edge's end gives. After a layout, d3 has whole nodes in place of ids.
fn id_of(end: Json) -> Cow<str> {
    end.is_object().then(|| described(end).get(&["id", "name", "index"])).flatten().unwrap_or(end).text()
}

/// graphology's graphs are mixed unless they say otherwise.
fn is_directed(graph: &Fields) -> bool {
    let kind = |fields: &Fields| fields.get(&["type"]).map(|kind| kind.text().into_owned());
    let by_graphology = graph.get(&["options"]).and_then(|options| kind(&options.fields()));
    let by_kind =
        by_graphology.is_some_and(|kind| kind != "undirected") || kind(graph).is_some_and(|kind| kind == "directed");
    graph.get(&["directed"]).and_then(|flag| flag.0.parse().ok()).unwrap_or(by_kind)
}
