//! The glosses. They give no cut-offs: those stand beside the code that uses them.

use super::Term;

type Text = &'static str;

const fn term(name: Text, forms: &'static [Text], gloss: Text) -> Term {
    Term { name, gloss, rule: None, forms, is_basic: false }
}

const fn basic(name: Text, forms: &'static [Text], gloss: Text) -> Term {
    Term { is_basic: true, ..term(name, forms, gloss) }
}

const fn pattern(name: Text, forms: &'static [Text], meaning: Text, rule: Text) -> Term {
    Term { rule: Some(rule), ..term(name, forms, meaning) }
}

/// Every term: the seven types, the further traits, and then the rest.
#[rustfmt::skip]
pub const TERMS: &[Term] = &[
    pattern("ring lattice", &["ring-lattice"],
        "each node is joined only to its nearest neighbours round a ring",
        "Nearly every node has a ring's degree and triangles, and paths are nearly as long as a ring's."),
    pattern("small world", &["small-world"],
        "nodes form tight local circles, yet any two are only a few steps apart",
        "It is far more clustered than its rewirings, and its paths are about as short, or are made short by shortcuts."),
    pattern("random", &[],
        "the edges fall as if they had been placed blindly",
        "No statistic tells it from its null models, and it has enough cycles for a difference to have shown."),
    pattern("scale free", &["scale-free"],
        "a few hubs are far better connected than all the other nodes",
        "Degrees vary far more than in a random graph, and a few stand well above the rest. A power law is not required."),
    pattern("core-periphery", &[],
        "a tightly joined core holds together an outer periphery, whose nodes are seldom joined to each other",
        "Most edges touch a dense core, which hubs alone would not explain."),
    pattern("cellular", &[],
        "the nodes fall into communities (cells), which are joined far more within than between",
        "Communities hold far more of the edges than they do in its rewirings, and every search finds much the same ones."),
    pattern("spatial", &[],
        "edges join only nearby nodes, as roads on a map do",
        "Cycles are short and paths are many cycles long, with no hubs or shortcuts to speed them."),

    pattern("layered", &[],
        "the arcs mostly climb from one level to the next, as in a food chain",
        "In a directed network: its incoherence is far below that of as many random arcs."),
    pattern("reciprocal", &[],
        "an arc from one node to another tends to be returned",
        "In a directed network: far more of its arcs are returned than of as many random arcs."),
    pattern("nested", &[],
        "the specialists, which have few partners, mostly choose ones that the generalists have too",
        "In a two-mode network: its NODF is well above that of random two-mode networks of its size."),
    pattern("rich-club", &["rich club"],
        "the best-connected nodes favour each other",
        "The nodes above some degree share more weight, or without weights more edges, than the null model gives them."),
    pattern("strong-communities", &[],
        "the strong edges lie within communities, and the weak ones between them",
        "In a weighted network: an edge within a community usually outweighs one between communities."),
    pattern("small-world-propensity", &["small-world propensity"],
        "local circles are tight and paths short when the weights are counted too",
        "In a weighted network: its clustering is near a lattice's, and its paths are near a random graph's."),

    basic("node", &[], "One of the things that the network joins, such as a person, a species or a station."),
    basic("edge", &[], "A link between two nodes, which are then neighbours."),
    basic("arc", &[], "An edge with a direction. A network of arcs is directed."),
    basic("undirected view", &[], "The network with direction ignored, so that an arc either way is one edge."),
    basic("weight", &[], "A number on an edge that says how strong it is."),
    basic("degree", &[], "How many edges a node has."),
    basic("hub", &[], "A node with far more edges than most."),
    basic("isolated node", &[], "A node with no edges."),
    basic("path", &["distance"], "A route along edges. The distance between two nodes is the number of steps on the shortest one."),
    basic("cycle", &[], "A path that comes back to its start. A count of cycles is the number of edges beyond those needed to hold the nodes together."),
    basic("component", &[], "A piece of the network with no edge to the rest."),
    basic("density", &["densities"], "The share of all pairs of nodes that are joined."),
    basic("two-mode", &["two modes"], "Having two kinds (modes) of node, such as plants and pollinators, with edges only between the kinds."),
    basic("adjacency matrix", &[], "A grid with a row and a column for each node, and a mark where two are joined."),
    basic("threshold", &[], "The level at which weak edges are dropped, given as a weight or as the density to keep."),
    basic("spanning tree", &[], "The fewest edges that keep the nodes connected."),
    basic("metric", &[], "One number that describes a network."),
    basic("seed", &[], "The number that fixes every random draw, so that a result can be repeated exactly."),
    basic("standard deviation", &["sd"], "How far values typically lie from their mean."),
    basic("standard error", &[], "How far an estimate typically lies from the exact value."),
    basic("95% interval", &[], "A range that holds the true value in 95 of 100 such analyses."),

    basic("pure type", &["closest type"], "One of seven ideal patterns that a network can follow. A type's percentage is how often generated networks with such evidence are of that type."),
    basic("trait", &[], "A pattern that is tested by itself. Each type has one, and a network may have several or none."),
    term("strength of the evidence", &[], "A trait's effect size: its main statistic, less the null model's mean."),
    term("close call", &[], "So near a cut-off that another seed, or a few other edges, could change the answer."),
    term("null model", &["null", "null sample"], "A way to make randomised networks that keep some features of this one, as a yardstick. Each network that it makes is a null sample."),
    term("rewiring", &["rewired"], "A copy of the network with its edges swapped at random, in which each node keeps its degree."),
    term("random graph", &["random network", "random-gnm"], "As many nodes and edges as this network has, with the edges placed anywhere."),
    term("shuffled weights", &[], "A copy of the network with the same weights dealt out at random."),
    term("correlated noise", &["in noise"], "Correlations as large as this matrix's, but with no pattern. Cut at a threshold, they look clustered, so a trait must beat them too."),
    term("z", &["z-score"], "How many standard deviations a value lies above the null model's mean. Below it, z is negative."),
    term("p-value", &["p"], "How often the null model gives a value at least this extreme. A small one means that it does not explain the value."),
    term("adjusted p", &["adjusted p-value", "p_adjusted"], "A p-value raised to allow for the number of tests. It decides what counts as a finding."),
    term("excess", &[], "How far a value goes from the null model's mean towards 1, as a share of the way."),

    term("clustering", &["clustered"], "The share of a node's pairs of neighbours that are joined, averaged over the nodes."),
    term("transitivity", &[], "Clustering counted over the whole network at once, so that hubs weigh more."),
    term("square clustering", &[], "The share of three-step paths that one more edge closes into a square. It stands in for clustering where there are no triangles."),
    term("shortcut", &[], "An edge between two parts of the network that would otherwise be far apart."),
    term("sigma", &[], "Clustering over the null model's, divided by path length over the null model's. Well above 1 suggests a small world, though many other networks score so too."),
    term("omega", &[], "A scale from -1 for a lattice, through 0 for a small world, to 1 for a random graph."),
    term("propensity", &["δc", "δl"], "A small-world score from 0 to 1, lowered by lost clustering (ΔC) and by long paths (ΔL). Both are measured on the way between a lattice and a random graph."),
    basic("lattice", &[], "A regular network, such as a ring or a grid, in which each node is joined to those nearest to it."),
    term("dimension", &[], "How fast the number of nodes in reach grows with distance: 1 on a ring, about 2 on a map."),
    term("width", &[], "The length of paths over that of cycles. It is high on a map, which is many cycles across."),

    term("community", &["communities", "module"], "A group of nodes with more edges inside it than to the rest; also called a cell or a module."),
    term("modularity", &[], "The share of edges that lie within communities, less the share that the degrees alone would give. Even one with no communities scores well above 0, so read it against the rewirings'."),
    term("Louvain", &[], "A fast, randomised search for the communities of highest modularity."),
    term("agreement", &["searches agree"], "How alike the communities from independent searches are: 1 if the same, about 0 if unrelated."),
    term("separation", &[], "Modularity as a share of the most that communities of these sizes could have."),
    term("boundary strength", &[], "How often the edges between communities lie in triangles, over how often those within them do."),
    term("core fit", &[], "How well the edges match a fully joined core with an unjoined periphery, from 0 to 1."),
    term("nodes that touch every edge", &["every edge touches"], "A small set of nodes that includes an end of each edge. If it is very small, perhaps only those nodes' edges were recorded."),

    term("heavy tail", &["heavy-tailed"], "Degrees so uneven that the largest are many times the typical one."),
    term("tail", &[], "The highest degrees, and how fast their numbers fall off."),
    term("power law", &["exponent"], "A tail in which the share of nodes with degree k falls as 1 over k to a fixed exponent. It is a straight line on logarithmic axes."),
    term("CV²", &[], "How uneven values are: their variance over their squared mean. It is 0 if all are equal."),
    term("hub lead", &[], "The largest degree, or strength, over that of the node ranked √n among the n nodes."),
    term("strength", &[], "The sum of the weights of a node's edges."),
    term("likeness", &[], "How alike two nodes' weights to all the others are, as a correlation, once their strengths are allowed for."),
    term("gradient", &[], "How much more like its strongest partner a node is than like the rest of its community. It is high where weights fade with distance."),

    term("trophic level", &[], "A node's height, chosen so that arcs climb by as nearly one level as can be."),
    term("incoherence", &["coherence"], "How far arcs are from each climbing one level: 0 if all do, and 1 if there are no levels. Coherence is 1 less that."),
    term("reciprocity", &["returned arc"], "The share of arcs that are returned: matched by an arc the other way."),
    term("bow-tie", &[], "A core of nodes that all reach each other along arcs, with the parts that lead in and out. Tubes run from the in part to the out part past the core, and tendrils hang from the rest."),
    term("motif", &["triad"], "A pattern of arcs among three nodes (a triad) that is commoner than in the null model."),
    term("NODF", &["nestedness"], "Nestedness from 0 to 100: how far the partners of lesser nodes are among those of greater ones."),

    term("block", &[], "A group of nodes that are joined to the rest of the network in the same way."),
    term("nat", &["description length"], "A unit of information: the fewer a model needs to describe the network, the better it is. A saving of only a few is weak evidence."),
    term("degree correction", &["degree-corrected"], "Letting the nodes of one block differ in degree."),
    term("certainty", &[], "The probability that a node is in its block, given the blocks of all the other nodes."),
    term("mutual information", &[], "How well two groupings of the nodes match: 1 if they are the same, about 0 if unrelated."),
    term("assortativity", &[], "How far edges join like to like: 1 if always, 0 if no more than at random, and below 0 if less."),

    term("permutation", &[], "A random reshuffle of the subjects, which shows how large a difference arises with no real effect."),
    term("covariate", &["adjusted for"], "Something else about the subjects, such as age, whose effect is taken out before the test."),
    term("Hedges' g", &[], "A difference between groups, in standard deviations. By convention 0.2 is small and 0.8 large."),
    term("partial correlation", &[], "A correlation, from -1 to 1, once any covariates are allowed for."),
    term("partial eta squared", &[], "The share of the variation that the groups explain, once any covariates are allowed for."),
    basic("query", &["queries"], "One request for the list of a node's neighbours."),
    basic("agent", &[], "A program that walks from node to node, and names the network's type from what it sees."),
    term("classifier", &[], "A program that has learnt from generated examples to tell types by their metrics."),
    term("posterior", &[], "A classifier's probability for a type, if all types were equally likely beforehand."),
    term("balanced error", &[], "The share of wrong answers, averaged over the classes so that large ones count no more than small."),
    term("fold", &["cross-validation"], "A part of the examples that is held back from learning, to test on. Each part takes its turn."),
    term("ROC area", &[], "How well scores rank one class above the other: 1 if perfectly, and 0.5 for a guess."),
    term("information gain", &[], "How much of the doubt about the class one metric removes, in bits."),
    term("discriminant", &[], "A weighted sum of metrics, chosen to set the types as far apart as can be."),
    term("Parzen", &[], "A way to smooth a histogram, by putting a small bell curve on each value."),
];
