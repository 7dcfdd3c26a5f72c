//! The mixture of types within one network.
//!
//! Two independent choices make it. *Who gets edges*: each node is dealt a degree from a law with a chosen spread and
//! tail. *Where edges go*: each part places its share of the edges among nodes that still have ends free. All parts
//! share one layout, in which nodes with near numbers are near on the ring, in the plane, and in communities and teams.
//! The main component is connected; small components and isolated nodes are made apart from it.
//!
//! Each part first gives every node its share of the part's ends. Where that falls short, as a hub's does in a small
//! community, it takes any free ends; and at last it joins nodes that have none, so that the shares hold.
//! A large graph's local parts are wired in districts, in parallel: see [`Wiring::locally`].

mod chains;
mod finish;
mod groups;
mod islands;
mod laws;
mod layout;
mod modes;
mod nearby;
mod teams;
mod wiring;

use self::chains::Backbone;
use self::groups::Mixing;
use self::laws::Gaps;
use self::layout::{Plane, on_ring};
use self::modes::Modes;
use self::wiring::Wiring;
use super::draw::{Coin, Pair};
use super::lists;
use super::model::{Model, Setting, Values};
use super::numbers::{nodes_with, pairs_of};
use super::parameter::{NODES, Parameter};
use crate::base::random::stream;
use crate::graph::MAX_NODES;
use crate::{Context, Message, Result, option, refuse};

pub(crate) use islands::Islands;
pub(crate) use laws::{Degrees, partition};

const MANY: f64 = MAX_NODES as f64;
/// The parameters that are shares of the edges. The rest go anywhere.
const SHARES: [&str; 6] = ["ring", "plane", "cells", "core", "teams", "closure"];
/// The shares that a network of two modes cannot have.
pub(crate) const ONE_MODE_SHARES: [&str; 3] = ["core", "teams", "chains"];

pub const MIXTURE: Model = Model {
    name: "mixture",
    topology: None,
    summary: "Any blend of the types: a law of degrees, and shares for where edges go (the rest go anywhere)",
    parameters: &[
        NODES,
        Parameter::real("degree", 0.0, MANY, "The main component's mean degree; it has at least a tree's edges"),
        Parameter::real(
            "spread",
            0.0,
            100.0,
            "Degrees' standard deviation over their mean [default: as in a random graph]",
        )
        .optional(),
        Parameter::real("tail", 0.0, 1.2, "How heavy their tail is: a power law's exponent is 1 + 1/tail").or(0.0),
        Parameter::share("floor", "Where degrees start, as a share of the way from 1 to their mean").or(0.0),
        Parameter::real("mixing", -1.0, 1.0, "Below 0 hubs seek small nodes; above 0, each other").or(0.0),
        Parameter::share("ring", "The share of edges along a ring").or(0.0),
        Parameter::share("plane", "The share of edges between neighbours in a plane").or(0.0),
        Parameter::share("cells", "The share of edges within communities").or(0.0),
        Parameter::share("core", "The share of edges within or to a core").or(0.0),
        Parameter::share("teams", "The share of edges within teams, which are overlapping cliques").or(0.0),
        Parameter::share("closure", "The share of edges that close triangles; with two modes, squares").or(0.0),
        Parameter::real("reach", 1.0, 1000.0, "Ring, plane and teams take one in this many near nodes").or(1.0),
        Parameter::count("cell_count", 1, "How many communities (cells) [default: each of 3 times the degree]")
            .growing(1.0)
            .optional(),
        Parameter::real("cell_spread", 0.0, 3.0, "How unequal communities are: 0 is equal, 1 exponential").or(0.0),
        Parameter::share("core_inside", "The share of the core's edges that lie within it").or(0.5),
        Parameter::real("core_density", 0.01, 1.0, "The share of pairs within the core that are joined").or(0.6),
        Parameter::real("team_size", 3.0, 1000.0, "The mean size of a team").or(4.0),
        Parameter::real("team_spread", 0.0, 3.0, "How unequal teams are").or(1.0),
        Parameter::share("isolated", "The share of nodes with no edge").or(0.0),
        Parameter::share("islands", "The share of nodes in small components").or(0.0),
        Parameter::real("island_size", 2.0, MANY, "The mean size of a small component").or(3.0),
        Parameter::real("island_spread", 0.0, 3.0, "How unequal small components are").or(1.0),
        Parameter::real("island_links", 1.0, MANY, "Edges that each of their nodes brings: 1 gives trees").or(1.0),
        Parameter::share("chains", "The share of the main component's nodes that are strung along its edges").or(0.0),
        Parameter::share("clumping", "How closely the hubs gather in one part of the layout").or(0.0),
        Parameter::real("reach_tail", 0.0, 1.5, "How far a few edges in the plane reach, as highways do").or(0.0),
        Parameter::share("second_mode", "The share of nodes in a second mode; edges then join the two modes").or(0.0),
        Parameter::real("second_spread", 0.0, 100.0, "The spread of that mode's degrees [default: as the first's]")
            .optional(),
        Parameter::share(
            "cell_nesting",
            "Of the edges that go anywhere, the share that stay among neighbouring communities",
        )
        .or(0.0),
    ],
    directed: false,
    freedom: 0,
    edges: |values| {
        let total: f64 = SHARES.iter().map(|name| values.real(name)).sum();
        if total > 1.0 + 1e-9 {
            refuse!(
                "the shares {} add up to {total}, but must not exceed 1",
                Message::joined(SHARES.map(option), ", ")
            );
        }
        let apart = values.real("isolated") + values.real("islands");
        if apart > 1.0 + 1e-9 {
            refuse!("{} and {} add up to {apart}, but must not exceed 1", option("isolated"), option("islands"));
        }
        if let Some(part) =
            ONE_MODE_SHARES.into_iter().find(|part| values.real(part) * values.real("second_mode") > 0.0)
        {
            refuse!("{} needs a network of one mode; leave it out, or {}", option(part), option("second_mode"));
        }
        values.at_most("degree", values.nodes as f64 - 1.0)?;
        let (main, islands) = split(values);
        let links = islands.links.min(islands.size * (1.0 + islands.spread));
        Ok(main_edges(values, main) as f64 + islands.nodes as f64 * links)
    },
    sample: |values, seed, context| {
        let (main, islands) = split(values);
        Ok(vec![main_component(values, main, seed, context)?, islands.pairs(main, seed, context)?])
    },
    setting: |size, _| Setting { values: vec![("degree", size.degree())], typical: false },
};

/// The size of the main component, and the small components. Isolated nodes are the rest.
fn split(values: &Values) -> (usize, Islands) {
    let count = |name: &str| (values.nodes as f64 * values.real(name)).round() as usize;
    let joined = values.nodes - count("isolated");
    let (size, spread, links) = (values.real("island_size"), values.real("island_spread"), values.real("island_links"));
    // Trees have two modes.
    let links = if values.real("second_mode") > 0.0 { 1.0 } else { links };
    let islands = Islands { nodes: count("islands").min(joined), size, spread, links };
    (joined - islands.nodes, islands)
}

fn main_edges(values: &Values, nodes: usize) -> usize {
    let across = Modes::new(nodes, values.real("second_mode")).map(|modes| modes.sizes().map(|size| size as f64));
    let (pairs, nodes) = (across.map_or(pairs_of(nodes as f64), |[first, second]| first * second), nodes as f64);
    (nodes * values.real("degree") / 2.0).round().max(nodes - 1.0).min(pairs) as usize
}

fn main_component(values: &Values, nodes: usize, seed: u64, context: &Context) -> Result<Vec<Pair>> {
    if nodes < 2 {
        return Ok(Vec::new());
    }
    let backbone = Backbone::of(nodes, main_edges(values, nodes), values.real("chains"));
    let (nodes, edges, mut rng) = (backbone.nodes, backbone.edges, stream(seed, 0));
    let [ring, plane, communities, core, teams, closure] =
        SHARES.map(|name| (values.real(name) * edges as f64) as usize);
    let anywhere = (1.0 - SHARES.iter().map(|name| values.real(name)).sum::<f64>()).max(0.0);
    let (mean, gaps) = (backbone.degree(), &Gaps::new(values.real("reach"), 0.0));
    let inside = core as f64 * values.real("core_inside");
    let core_size = nodes_with(inside / values.real("core_density")).ceil().min(nodes as f64);
    let law = Degrees {
        // The core's own ends come on top of the law.
        mean: mean - (core as f64 + inside) / nodes as f64,
        spread: values
            .optional("spread")
            .map_or(((1.0 - mean / nodes as f64) / mean).sqrt(), |all| backbone.spread(all)),
        tail: values.real("tail"),
        floor: values.real("floor"),
    };
    let modes = Modes::new(nodes, values.real("second_mode"));
    let ranking = laws::ranking(nodes, values.real("clumping"), &mut rng);
    let degrees = match modes {
        Some(modes) => law.deal_to_modes(&ranking, modes, values.optional("second_spread")),
        None => law.deal(&ranking),
    };
    let mixing = &Mixing { strength: values.real("mixing"), degrees: &degrees };
    let stage = context.stage("generating", edges);
    let mut records = lists::records(nodes);
    let mut wiring = Wiring::new(&mut records, degrees.clone(), edges, modes, rng, &stage, context);

    groups::core(&mut wiring, &ranking[..core_size as usize], inside as usize, core)?;
    teams::place(&mut wiring, teams, values.real("team_size"), values.real("team_spread"), gaps)?;
    let (mut families, mut scattered) = (None, (anywhere * edges as f64) as usize);
    if communities > 0 {
        let count = values.optional("cell_count").unwrap_or((nodes as f64 / (3.0 * mean)).round());
        let sizes = laws::partition(nodes, count as usize, 1, values.real("cell_spread"));
        let cells = groups::laid_out(sizes, &mut wiring.rng);
        groups::communities(&mut wiring, &cells, communities, mixing)?;
        families = Some(groups::families(&cells));
    }
    nearby::outward(&mut wiring, ring, gaps, |u, step| on_ring(u, step, nodes))?;
    if plane > 0 {
        let map = Plane::new(nodes, &mut wiring.rng);
        let gaps = &Gaps::new(values.real("reach"), values.real("reach_tail"));
        nearby::outward(&mut wiring, plane, gaps, |u, step| map.at(u, step))?;
    }
    if let Some(families) = families {
        let nested = (values.real("cell_nesting") * scattered as f64) as usize;
        groups::communities(&mut wiring, &families, nested, mixing)?;
        scattered -= nested;
    }
    groups::anywhere(&mut wiring, scattered, mixing)?;
    nearby::closing(&mut wiring, closure)?;

    let far = Coin::new((anywhere + values.real("core")).min(1.0));
    finish::fill(&mut wiring, far)?;
    let mut pairs = finish::connected(wiring, far);
    backbone.add_chains(&mut pairs, &mut stream(seed, 2));
    Ok(pairs)
}
