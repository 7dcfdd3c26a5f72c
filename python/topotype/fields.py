# Written by scripts/generate_python.py; do not edit.
# mypy: disable-error-code="no-any-return"
"""The fields of every result, with their types.

A result's own fields are attributes. Each object within one is a plain dictionary, whose keys are given here.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import NotRequired
Usage: TypeAlias = Literal["absent", "ignored", "used"]
"""What became of something that a network may have.
"absent": The network does not have it.
"ignored": The network has it, and the result does not depend on it.
"used": The result takes it into account.
"""


class Threshold(TypedDict):
    """Which edges of a weighted network to keep. The default keeps them all. A repeated edge is as strong as its
    strongest entry. Edges of equal strength are kept or dropped together, whichever comes nearer to the density,
    so that the order of the nodes never matters.
    """

    min_weight: float | None
    """Keep the edges of at least this weight."""
    density: float | None
    """Keep the strongest edges, enough to join this share of all pairs."""
    absolute: bool
    """Rank edges by the size of their weight, whatever its sign."""
    spanning_tree: bool
    """Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards the density."""


class Used(TypedDict):
    """What an analysis used of a network."""

    weights: Usage
    """The edges' weights, after any threshold."""
    direction: Usage
    """The edges' direction."""
    modes: Usage
    """The two modes, as the input declared them or as the analysis detected them."""
    threshold: Threshold | None
    """The threshold that chose the edges, if any did."""


class Summary(TypedDict):
    """What a result says of the network that it is about."""

    nodes: int
    """How many nodes."""
    edges: int
    """How many edges; arcs, if directed."""
    directed: bool
    """Whether edges have a direction."""
    used: NotRequired[Used | None]
    """What the analysis used of the network."""
    notes: NotRequired[list[str]]
    """How the input was understood: its format, and what was merged, dropped or ignored."""


Topology: TypeAlias = Literal[
    "ring-lattice", "small-world", "random", "scale-free", "core-periphery", "cellular", "spatial"
]

Caveat: TypeAlias = Literal[
    "too-small",
    "too-dense",
    "close-call",
    "mixture",
    "tree",
    "partly-observed",
    "no-trait",
    "few-cycles",
    "within-noise",
    "from-weights",
]
"""A reason to treat a verdict with caution. The headline puts it into words.
"too-small": Too few nodes to tell.
"too-dense": So many of the pairs are joined that every type looks alike.
"close-call": Another type is nearly as likely.
"mixture": It has traits that no pure type has together.
"tree": It has no cycles, and most traits need cycles in order to show.
"partly-observed": A few nodes touch every edge, as they would if only their edges had been recorded.
"no-trait": It has no type's trait, and is not shown to be random either.
"few-cycles": It has too few cycles to show that it is random.
"within-noise": It differs from its rewirings, but no more than correlated noise does.
"from-weights": Its edges alone say nothing, so the type comes from its weights, for which no probability is
    calibrated.
"""


class Effect(TypedDict):
    """A trait's size."""

    name: str
    """What is measured."""
    observed: float | None
    """The network's value; `None` where it is undefined."""
    chance: float | None
    """The null model's mean."""
    size: float
    """The effect size: `observed` less `null_mean`, or 0 where they are undefined."""
    uncertainty: float
    """The standard deviation of `size`, from the null's spread and the method's own."""


class Criterion(TypedDict):
    """A value that must reach, or stay within, a cut-off."""

    name: str
    """What is measured."""
    value: float
    """The network's value; for another trait that must be absent, that trait's margin."""
    needs: str
    """`at least` or `at most`."""
    cutoff: float
    """The cut-off."""
    margin: float
    """How far the value is on the right side of the cut-off, in units of what counts as close."""


class Trait(TypedDict):
    """A trait, and why it is present or absent."""

    present: bool
    """Whether the network has it."""
    close_call: bool
    """Whether the deciding criterion is so near its cut-off that another seed, or a few edges, could tip it."""
    sentence: str
    """The evidence in plain words."""
    effect: Effect
    """How large the trait is, present or not."""
    criteria: list[Criterion]
    """What it needs."""
    margin: float
    """The least of the criteria's margins: 0 or more if the trait is present, and within ±1 in a close call."""
    beyond_degrees: NotRequired[bool | None]
    """For a trait that is present against random networks, and that degrees may explain: whether it goes beyond
    them.
    """


Representation: TypeAlias = Literal["over", "under", "ordinary"]
"""Whether a triad's count is both significant and far enough from the null's to matter.
"over": It is over-represented: a motif.
"under": It is under-represented.
"ordinary": It is neither.
"""


class Motif(TypedDict):
    """One triad's count, and what the rewirings give."""

    code: str
    """Holland and Leinhardt's code, such as `030T`."""
    name: str
    """Its name in words, such as `feed-forward loop`."""
    count: int
    """How many the network has."""
    null_mean: float
    """The rewirings' mean."""
    null_std: float
    """Their standard deviation."""
    z: float
    """How many standard deviations the count lies above the mean. A deviation is at least 1 / √samples, as if one
    sample had differed by one.
    """
    profile: float
    """Its z, with those of all 13 scaled to unit length."""
    representation: Representation
    """The conclusion."""


class MotifProfile(TypedDict):
    """How common each connected triad is, against rewirings (Milo et al. 2004)."""

    samples: int
    """How many rewirings were drawn. They keep each node's in-degree, out-degree and returned arcs."""
    triads: list[Motif]
    """The 13 connected triads."""


class Directed(TypedDict):
    """The measures of a directed network."""

    reciprocity: float
    """The share of arcs that are returned."""
    trophic_incoherence: float
    """F0: 0 if every arc climbs one trophic level, and 1 if there are no levels."""
    levels: int
    """How many whole trophic levels the nodes span."""
    bow_tie: dict[str, float] | None
    """The share of the nodes in each part of the bow-tie; `None` without a cycle of arcs, and so without a core."""
    motifs: NotRequired[MotifProfile | None]
    """The connected triads against rewirings; with `full`."""


class AttributeMatch(TypedDict):
    """How one attribute of the nodes bears on the network."""

    name: str
    """The attribute's name."""
    categories: int | None
    """How many categories it has; `None` for a quantity."""
    nodes: int
    """How many nodes have both a value and an edge."""
    mutual_information: float
    """Its adjusted mutual information with the groups that were found: 1 if they are the same, and about 0 if they
    are unrelated. A quantity is cut into fifths, and of a hierarchy the level that matches best counts.
    """
    assortativity: float
    """Newman's assortativity: 1 if edges join only like to like, and below 0 if they avoid that."""
    z: float
    """How many standard deviations that lies above the assortativity with the values shuffled among the nodes."""
    p: float
    """The two-sided p-value from those shuffles."""


NullKind: TypeAlias = Literal["rewiring", "two-mode", "masked", "correlation", "series"]
"""The null models behind a verdict.
"rewiring": Rewirings; for hubs and the core, random graphs of the same size.
"two-mode": The same, with every edge between the two sides.
"masked": The same, with every edge touching an observed node.
"correlation": Rewirings for a trait's size, and thresholded correlations of noise for its significance.
"series": The same, with the network's own time series, made independent, for the noise.
"""


class Analysis(TypedDict):
    """What was analysed, and against what."""

    null: NullKind
    """The null models."""
    samples: int
    """How many null samples of each kind were drawn."""
    runs: int
    """How many searches for communities were made in the network itself."""
    isolated: int
    """How many isolated nodes were left out."""
    marked: NotRequired[int | None]
    """How many nodes are observed, or on the second side."""
    seed: int
    """The seed."""


class Contrast(TypedDict):
    """A statistic of the network, and of its null samples."""

    observed: float
    """The network's value: the mean of several runs, where the method draws at random."""
    error: float
    """The standard error of `observed` over those runs; 0 if it is exact."""
    chance: float
    """The mean of the null samples."""
    spread: float
    """The standard deviation of the null samples. Of a single one, it is estimated from the network's size and runs."""
    noise: NotRequired[float | None]
    """The mean of thresholded noise, for a network cut from a correlation matrix."""
    z: float
    """How many standard deviations the network lies above the null, allowing for the errors of both. Where there is
    `noise`, it is the nearer to 0 of that and the same figure against the noise; 0 if their signs differ.
    """
    plain_z: float
    """The same against the null samples alone, whatever the noise."""


class Shortcuts(TypedDict):
    """What a network is like without its shortcuts: the edges that lie on no short cycle, although both their ends
    do.
    """

    count: int
    """How many there are between communities."""
    stretch: float
    """The mean distance without them, over that with them."""
    connected: float
    """Of the connected pairs of nodes in different communities, the share that stay connected."""


class ModeDegrees(TypedDict):
    """The degrees within one mode of a two-mode network."""

    nodes: int
    """How many nodes the mode has."""
    degree_cv2: Contrast
    """The squared coefficient of variation of their degrees."""
    degrees: list[int]
    """Their least, median and largest degree."""
    hub_lead: float
    """The largest degree over that of the node ranked √n."""


class Evidence(TypedDict):
    """The measurements of the analysed network."""

    nodes: int
    """How many nodes were analysed."""
    edges: int
    """How many edges they have."""
    components: int
    """How many components they form."""
    largest_component: float
    """The largest component's share of the nodes that have edges."""
    non_edges: int
    """How many pairs that could have been joined are not."""
    density: float
    """The edges' share of the pairs that could have been joined."""
    two_mode: bool
    """Whether clustering counts squares, as in a two-mode network, in place of triangles."""
    clustering: Contrast
    """The mean local clustering."""
    squares: Contrast
    """The estimated share of three-step paths that close a square."""
    transitivity: Contrast
    """The share of two-step paths that are closed."""
    distance: Contrast
    """The mean distance between connected nodes."""
    distance_estimated: bool
    """Whether distances come from a sample of the nodes."""
    scaled_distance: Contrast
    """The mean distance over the logarithm of the component's size."""
    width: Contrast | None
    """That over the typical length of an edge's shortest cycle; `None` without cycles. Paths are about as long as
    cycles in a random graph, and many cycles long on a map.
    """
    shortcuts: Shortcuts | None
    """What the network is like without its shortcuts; `None` if it is plainly no lattice with or without them."""
    dimension: Contrast
    """How fast balls grow: 1 on a ring, about 2 on a map."""
    ring_share: float
    """The share of nodes that have a ring lattice's degree and triangles."""
    ring_distance: float
    """The mean distance over that of a ring lattice of this size and mean degree."""
    communities: int
    """How many communities of some size the best search found."""
    minor_communities: int
    """How many more it found, each under a tenth of the size of the mean node's."""
    modularity: Contrast
    """The modularity of the communities: Barber's, in a two-mode network."""
    separation: Contrast
    """The modularity over the most that communities of their sizes could have."""
    settled_separation: float
    """The same for the communities that are counted, which may be finer or coarser than the most modular."""
    stability: Contrast
    """How well independent searches agree on the communities: the adjusted Rand index."""
    boundary_strength: float
    """How embedded in triangles the edges between communities are, over those within communities."""
    degree_cv2: Contrast
    """The squared coefficient of variation of the degrees; in a two-mode network, of the more uneven mode's."""
    degrees: list[int]
    """The least, median and largest degree."""
    hub_lead: float
    """The largest degree over that of the node ranked √n; in a two-mode network, within that same mode."""
    modes: NotRequired[list[ModeDegrees]]
    """The degrees within each mode, in a two-mode network."""
    core_fit: Contrast | None
    """Borgatti and Everett's fit of the best split by degree; `None` where no split has a core, as in a star."""
    heavy_tail_core_fit: float
    """The core fit that a power law of degrees up to the same largest hub gives; 0 without a hint of a core."""
    core_nodes: int
    """How many nodes that core has."""
    core_ties: float
    """The share of edges with both ends in that core."""
    periphery_ties: float
    """The share of edges with neither end in that core."""
    cover: Contrast
    """How many nodes it takes to touch every edge, by a greedy choice, against the rewirings."""


class Pattern(TypedDict):
    """The pattern in a dense network's weights. A node's profile is its weights' ranks, less what strengths explain."""

    strength_cv2: Contrast
    """The squared coefficient of variation of the strengths."""
    hub_lead: float
    """The largest strength over that of the node ranked √n."""
    tiers: float
    """The share of the variance of the log strengths that their best split into two tiers explains."""
    core_nodes: int
    """How many nodes the upper tier has."""
    core_cohesion: float
    """The mean weight within the upper tier, over that between the tiers."""
    beyond_strengths: float
    """The share of the ranks' variance that strengths leave to the profiles."""
    likeness: Contrast
    """The mean correlation of a node's profile with that of its strongest partner."""
    community_likeness: float
    """The same with all the others in its community."""
    communities: int
    """How many communities the profiles fall into."""


class Cut(TypedDict):
    """How a network was typed from its weights."""

    edges: int
    """How many of the strongest edges were kept. The verdict's `evidence` is about these."""
    pattern: NotRequired[Pattern | None]
    """What all the weights show; absent for correlations, two modes, or under 25 nodes."""


class Club(TypedDict):
    """The nodes above one degree, and their rich-club coefficient."""

    degree: int
    """The degree that its members exceed."""
    nodes: int
    """How many they are."""
    edges: int
    """How many edges lie among them."""
    observed: float
    """Their density; or with weights, their weight over that of as many of the network's strongest edges."""
    null_mean: float
    """The null model's mean."""
    spread: float
    """The null model's standard deviation."""
    ratio: float
    """`observed` over `null_mean`: the normalised coefficient."""
    z: float
    """How many standard deviations the club lies above the null; with weights, by their ranks."""


class Propensity(TypedDict):
    """Small-world propensity, and its two parts."""

    value: float
    """From 0 to 1, for a lattice's clustering with a random graph's paths. It rests on random draws of both."""
    clustering_shortfall: float
    """How far the clustering falls from the lattice's (0) towards the random graph's (1)."""
    distance_excess: float
    """How far the mean distance rises from the random graph's (0) towards the lattice's (1)."""
    distance_estimated: bool
    """Whether distances come from a sample of the nodes."""


class Sigma(TypedDict):
    """Humphries and Gurney's small-worldness: (C / C₀) / (L / L₀)."""

    null: str
    """What the null keeps: `degrees`, or only the `size`."""
    clustering: str
    """`mean clustering`, `transitivity`, or in a two-mode network `square clustering`."""
    value: float | None
    """The value; `None` where the null has no clustering to divide by."""


class PowerLaw(TypedDict):
    """P(k) ∝ k^-`exponent`, for degrees from `cutoff` up."""

    exponent: float
    """The maximum-likelihood exponent."""
    standard_error: float
    """The exponent's standard error, with the cut-off taken as known."""
    cutoff: int
    """The smallest degree in the tail."""
    tail_nodes: int
    """How many nodes the tail holds."""
    distance: float
    """The Kolmogorov-Smirnov distance between the tail and the law."""


Conclusion: TypeAlias = Literal["supported", "rejected", "undecidable"]
"""What the tests say of a power law.
"supported": It fits 50 nodes or more, beats the exponential, and is beaten neither by the log-normal nor by a
    cut-off.
"rejected": It fits badly, or an alternative fits significantly better.
"undecidable": It is not rejected, but the tail is too short to tell it from an exponential.
"""


class LikelihoodRatio(TypedDict):
    """The power law against an alternative tail, each at its likeliest parameters."""

    log_ratio: float
    """The log of the ratio: positive where the power law is likelier."""
    p: float
    """The probability of a ratio so far from even, were the two equally good."""


class Test(TypedDict):
    """A fitted power law, tested."""

    exponent: float
    """The maximum-likelihood exponent."""
    standard_error: float
    """The exponent's standard error, with the cut-off taken as known."""
    cutoff: int
    """The smallest degree in the tail."""
    tail_nodes: int
    """How many nodes the tail holds."""
    distance: float
    """The Kolmogorov-Smirnov distance between the tail and the law."""
    reading: Conclusion
    """The conclusion."""
    p: float
    """The share of samples from the law that their own fit suits as badly; never 0."""
    samples: int
    """How many samples were drawn."""
    lognormal: LikelihoodRatio
    """The law against a log-normal tail."""
    exponential: LikelihoodRatio
    """The law against an exponential tail."""
    truncated: LikelihoodRatio
    """The law against a power law with an exponential cut-off."""


Fault: TypeAlias = Literal["drop-ties", "drop-nodes", "add-ties", "close-triangles"]


class Step(TypedDict):
    """The verdicts for one fault and rate."""

    fault: Fault
    """What went wrong."""
    rate: float
    """How often."""
    closest: dict[str, float]
    """The share of copies closest to each type."""
    traits: dict[str, float]
    """The share of copies with each trait."""


Change: TypeAlias = Literal["lost", "gained", "closest"]
"""A way in which a verdict changes.
"lost": The trait is no longer present.
"gained": The trait appears.
"closest": The type becomes the closest.
"""


class Flip(TypedDict):
    """The lowest rate of a fault at which most copies differ from the network."""

    fault: Fault
    """What went wrong."""
    rate: float
    """How often."""
    change: Change
    """What happens to `topology`."""
    type: Topology
    """The trait that is lost or gained, or the type that most often takes over as the closest."""


class Robustness(TypedDict):
    """Verdicts on damaged copies of a network."""

    repeats: int
    """How many copies were judged for each fault and rate."""
    steps: list[Step]
    """The outcome for each fault and rate, the rates ascending."""
    flips: list[Flip]
    """Each trait that changes under a fault, and the closest type if that does."""


Part: TypeAlias = Literal["core", "in", "out", "tubes", "tendrils", "disconnected"]


class NamedPlace(TypedDict):
    """A node's name and place."""

    node: Any
    """Its name."""
    cell: int | None
    """Its community, numbered from 0 by falling size; `None` for an isolated node."""
    firmness: float
    """The mean share of that community that other searches keep with it."""
    core: bool
    """Whether it is in the core; never, in a network that lacks that trait."""
    trophic_level: NotRequired[float | None]
    """Its trophic level, from 0; in a directed network."""
    bow_tie: NotRequired[Part | None]
    """Its part of the bow-tie; in a directed network that has a cycle of arcs."""


class VerdictFields(Result):
    """The fields of `topotype.Verdict`."""

    @property
    def graph(self) -> Summary:
        """The network."""
        return self._field("graph")

    @property
    def headline(self) -> str:
        """The verdict in a line."""
        return self._field("headline")

    @property
    def closest(self) -> Topology:
        """The likeliest pure type, however unsure. If the network has any trait, it has this type's."""
        return self._field("closest")

    @property
    def probabilities(self) -> dict[str, float]:
        """How often generated networks with such evidence are of each type. These are not p-values."""
        return self._field("probabilities")

    @property
    def caveats(self) -> list[Caveat]:
        """Why the closest type should not be taken at its word."""
        return self._field("caveats")

    @property
    def traits(self) -> dict[str, Trait]:
        """Each trait, present or absent on its own evidence."""
        return self._field("traits")

    @property
    def further_traits(self) -> dict[str, Trait]:
        """Those traits beyond the seven types that apply to this network, by name."""
        return self._field("further_traits")

    @property
    def directed(self) -> Directed:
        """What the arcs show, in a directed network. Not every result has it."""
        return self._field("directed")

    @property
    def attributes(self) -> list[AttributeMatch]:
        """How each attribute of the nodes bears on the communities and the edges, the best match first."""
        return self._field("attributes")

    @property
    def blocks(self) -> str:
        """What the block model finds, in words; with `full`. Not every result has it."""
        return self._field("blocks")

    @property
    def analysis(self) -> Analysis:
        """What was analysed, and against what."""
        return self._field("analysis")

    @property
    def evidence(self) -> Evidence:
        """The measurements."""
        return self._field("evidence")

    @property
    def cut(self) -> Cut:
        """How the type was read from the weights, where the edges alone say nothing. Not every result has it."""
        return self._field("cut")

    @property
    def weights_unused(self) -> str:
        """Why the weights could not be used. Not every result has it."""
        return self._field("weights_unused")

    @property
    def weighted_rich_club(self) -> list[Club]:
        """The weighted rich-club curve, against shuffled weights; in a weighted one-mode network. Not every result
        has it.
        """
        return self._field("weighted_rich_club")

    @property
    def rich_club(self) -> list[Club]:
        """The rich-club curve of the edges alone, against rewirings; with `full`, in a one-mode network. Not every
        result has it.
        """
        return self._field("rich_club")

    @property
    def small_world_propensity(self) -> Propensity:
        """Small-world propensity; in a weighted one-mode network. Not every result has it."""
        return self._field("small_world_propensity")

    @property
    def sigma(self) -> list[Sigma]:
        """Small-worldness, for each null and kind of clustering."""
        return self._field("sigma")

    @property
    def omega(self) -> float:
        """From -1 for a lattice to 1 for a random graph; with `full`, in a one-mode network. Not every result has
        it.
        """
        return self._field("omega")

    @property
    def tail(self) -> PowerLaw | None:
        """The power law that best fits the degrees' tail, whether or not it fits well."""
        return self._field("tail")

    @property
    def power_law(self) -> Test:
        """Whether that law deserves belief; with `full`. Not every result has it."""
        return self._field("power_law")

    @property
    def robustness(self) -> Robustness:
        """How the verdict fares under measurement error; with `robustness`. Not every result has it."""
        return self._field("robustness")

    @property
    def per_node(self) -> list[NamedPlace]:
        """The nodes' names beside their `places`; with `per_node`. Not every result has it."""
        return self._field("per_node")


class VerdictStep(TypedDict):
    """The fields of a `Verdict` at one step of a sweep."""

    threshold: float
    """The threshold."""
    graph: Summary
    """The network."""
    headline: str
    """The verdict in a line."""
    closest: Topology
    """The likeliest pure type, however unsure. If the network has any trait, it has this type's."""
    probabilities: dict[str, float]
    """How often generated networks with such evidence are of each type. These are not p-values."""
    caveats: list[Caveat]
    """Why the closest type should not be taken at its word."""
    traits: dict[str, Trait]
    """Each trait, present or absent on its own evidence."""
    further_traits: dict[str, Trait]
    """Those traits beyond the seven types that apply to this network, by name."""
    directed: NotRequired[Directed | None]
    """What the arcs show, in a directed network."""
    attributes: list[AttributeMatch]
    """How each attribute of the nodes bears on the communities and the edges, the best match first."""
    blocks: NotRequired[str | None]
    """What the block model finds, in words; with `full`."""
    analysis: Analysis
    """What was analysed, and against what."""
    evidence: Evidence
    """The measurements."""
    cut: NotRequired[Cut | None]
    """How the type was read from the weights, where the edges alone say nothing."""
    weights_unused: NotRequired[str | None]
    """Why the weights could not be used."""
    weighted_rich_club: NotRequired[list[Club]]
    """The weighted rich-club curve, against shuffled weights; in a weighted one-mode network."""
    rich_club: NotRequired[list[Club]]
    """The rich-club curve of the edges alone, against rewirings; with `full`, in a one-mode network."""
    small_world_propensity: NotRequired[Propensity | None]
    """Small-world propensity; in a weighted one-mode network."""
    sigma: list[Sigma]
    """Small-worldness, for each null and kind of clustering."""
    omega: NotRequired[float | None]
    """From -1 for a lattice to 1 for a random graph; with `full`, in a one-mode network."""
    tail: PowerLaw | None
    """The power law that best fits the degrees' tail, whether or not it fits well."""
    power_law: NotRequired[Test | None]
    """Whether that law deserves belief; with `full`."""
    robustness: NotRequired[Robustness | None]
    """How the verdict fares under measurement error; with `robustness`."""
    per_node: NotRequired[list[NamedPlace] | None]
    """The nodes' names beside their `places`; with `per_node`."""


class Sampled(TypedDict):
    """The sample that estimates come from."""

    sources: int
    """How many sources were drawn."""
    seed: int
    """The seed that drew them."""


class Uncertainty(TypedDict):
    """How a value that is not exact stands to the exact one."""

    kind: Literal["estimate", "lower_bound", "upper_bound"]
    """"estimate": It may be too high or too low. "lower_bound": The exact value is this or more: the largest in a
    sample, or the best that a search found. "upper_bound": The exact value is this or less: the smallest in a
    sample.
    """
    standard_error: NotRequired[float | None]
    """Its standard error, where one exists."""


class MetricsFields(Result):
    """The fields of `topotype.Metrics`."""

    @property
    def graph(self) -> Summary:
        """The network."""
        return self._field("graph")

    @property
    def metrics(self) -> dict[str, float | None]:
        """Each metric that was asked for; without a value where it is undefined."""
        return self._field("metrics")

    @property
    def sample(self) -> Sampled:
        """The sample, if any metric was estimated from it. Not every result has it."""
        return self._field("sample")

    @property
    def seed(self) -> int:
        """The seed, if any metric comes from a random search or simulation. Not every result has it."""
        return self._field("seed")

    @property
    def estimates(self) -> dict[str, Uncertainty]:
        """For each metric that is not exact, how it stands to the exact value. Not every result has it."""
        return self._field("estimates")

    @property
    def undefined(self) -> dict[str, str]:
        """For each metric that has no value, why. Not every result has it."""
        return self._field("undefined")

    @property
    def per_node(self) -> list[dict[str, Any]]:
        """Each `node` with its values, if they were asked for. Not every result has it."""
        return self._field("per_node")


class MetricsStep(TypedDict):
    """The fields of a `Metrics` at one step of a sweep."""

    threshold: float
    """The threshold."""
    graph: Summary
    """The network."""
    metrics: dict[str, float | None]
    """Each metric that was asked for; without a value where it is undefined."""
    sample: NotRequired[Sampled | None]
    """The sample, if any metric was estimated from it."""
    seed: NotRequired[int | None]
    """The seed, if any metric comes from a random search or simulation."""
    estimates: NotRequired[dict[str, Uncertainty]]
    """For each metric that is not exact, how it stands to the exact value."""
    undefined: NotRequired[dict[str, str]]
    """For each metric that has no value, why."""
    per_node: NotRequired[list[dict[str, Any]]]
    """Each `node` with its values, if they were asked for."""


class NullUsed(TypedDict):
    """A null model that the network was tested against."""

    name: str
    """What the tests call it."""
    description: str
    """What its samples are, for a methods paragraph."""
    swaps: NotRequired[int | None]
    """The swap trials for each edge, if it swaps edges."""


Correction: TypeAlias = Literal["max", "holm", "fdr", "none"]

Reading: TypeAlias = Literal["higher", "lower", "consistent", "fixed", "unresolved", "undefined"]
"""Where the observed value lies, once the number of tests is allowed for.
"higher": Above what the null gives.
"lower": Below what the null gives.
"consistent": Not told apart from what the null gives.
"fixed": Every sample has the observed value, so nothing was tested.
"unresolved": Beyond every sample, but those are too few to make that a finding.
"undefined": The metric has no value on the network, or on any sample, so nothing was tested.
"""


class Algorithm(TypedDict):
    """A test against just those samples of a type that one model drew."""

    model: str
    """The model's name."""
    samples: int
    """How many samples it drew."""
    null_mean: float
    """Their mean."""
    null_std: float
    """Their standard deviation."""
    p: float
    """The two-sided p-value, not corrected."""


class SignificanceTest(TypedDict):
    """One metric against one null. A number that is undefined is NaN, which JSON spells `null`."""

    metric: str
    """The metric's name."""
    null: str
    """The null's name."""
    observed: float | None
    """The network's value."""
    samples: int
    """How many samples the test drew."""
    null_mean: float | None
    """The samples' mean."""
    null_std: float | None
    """Their standard deviation: exactly 0 if they do not vary."""
    null_interval: list[float | None]
    """The range of their middle 95%."""
    z: float | None
    """How many standard deviations the network lies above the mean, if the samples vary."""
    p_greater: float | None
    """The share of the samples, and the network itself, that are at least as high. It allows for an early stop."""
    p_less: float | None
    """The share that are at least as low."""
    p: float | None
    """The two-sided p-value: twice the smaller of those, and at most 1."""
    p_adjusted: float | None
    """The two-sided p-value, corrected for the number of tests."""
    reading: Reading
    """The conclusion."""
    warnings: NotRequired[list[str]]
    """What a reader of this test should know, in sentences."""
    algorithms: NotRequired[list[Algorithm]]
    """For a type, the same test against each of its models alone, on the first round's samples."""


class SignificanceFields(Result):
    """The fields of `topotype.Significance`."""

    @property
    def graph(self) -> Summary:
        """The network."""
        return self._field("graph")

    @property
    def nulls(self) -> list[NullUsed]:
        """The null models."""
        return self._field("nulls")

    @property
    def samples(self) -> int:
        """How many networks were drawn from each null; the most, if tests stopped early."""
        return self._field("samples")

    @property
    def first_round(self) -> int:
        """How many samples all tests shared, if each could stop after them. Not every result has it."""
        return self._field("first_round")

    @property
    def swaps(self) -> int:
        """The swap trials for each edge in each sample that swaps edges; the most, if the nulls differ. Not every
        result has it.
        """
        return self._field("swaps")

    @property
    def seed(self) -> int:
        """The seed of the samples."""
        return self._field("seed")

    @property
    def correction(self) -> Correction:
        """How the number of tests was allowed for."""
        return self._field("correction")

    @property
    def alpha(self) -> float:
        """The level at which an adjusted p-value is a finding."""
        return self._field("alpha")

    @property
    def tests(self) -> list[SignificanceTest]:
        """Each metric against each null."""
        return self._field("tests")

    @property
    def disagreements(self) -> list[str]:
        """The metrics whose reading depends on the null."""
        return self._field("disagreements")

    @property
    def notes(self) -> list[str]:
        """What a reader should know, in sentences."""
        return self._field("notes")


class SignificanceStep(TypedDict):
    """The fields of a `Significance` at one step of a sweep."""

    threshold: float
    """The threshold."""
    graph: Summary
    """The network."""
    nulls: list[NullUsed]
    """The null models."""
    samples: int
    """How many networks were drawn from each null; the most, if tests stopped early."""
    first_round: NotRequired[int | None]
    """How many samples all tests shared, if each could stop after them."""
    swaps: NotRequired[int | None]
    """The swap trials for each edge in each sample that swaps edges; the most, if the nulls differ."""
    seed: int
    """The seed of the samples."""
    correction: Correction
    """How the number of tests was allowed for."""
    alpha: float
    """The level at which an adjusted p-value is a finding."""
    tests: list[SignificanceTest]
    """Each metric against each null."""
    disagreements: list[str]
    """The metrics whose reading depends on the null."""
    notes: list[str]
    """What a reader should know, in sentences."""


class ArcPattern(TypedDict):
    """How a network's arcs run."""

    reciprocity: float
    """The share of arcs that are returned."""
    incoherence: float
    """The trophic incoherence: 0 if every arc climbs one layer, and 1 if there are no layers."""
    from_hubs: float
    """The share of one-way arcs that leave the end with more neighbours. A tie counts as half."""


class WeightPattern(TypedDict):
    """How a network's weights are spread, and what they follow."""

    quantiles: list[float]
    """The weights that 1%, 25%, 50%, 75%, 90% and 99% of the edges lie below."""
    mean: float
    """The mean weight."""
    by_degree: float
    """The rank correlation of an edge's weight with the product of its ends' degrees."""
    by_community: float
    """That with whether it lies within a community."""
    by_overlap: float
    """That with the share of neighbours that its ends have in common."""
    whole: bool
    """Whether they are whole numbers."""
    lengths: bool
    """Whether they are lengths, and not strengths."""


class Spec(TypedDict):
    """A model and its parameters. Nothing is checked until it is used."""

    model: str
    """The model's name."""
    parameters: dict[str, float]
    """The values given, by name."""
    directed: NotRequired[bool]
    """Whether samples keep the arcs that the model adds."""
    targets: NotRequired[dict[str, float]]
    """Statistics that each sample's largest component is steered to, by name."""
    direction: NotRequired[ArcPattern | None]
    """How samples' edges are given a direction."""
    weights: NotRequired[WeightPattern | None]
    """How they are given weights."""
    hide_modes: NotRequired[bool]
    """Whether the samples of a model with two modes pass for one-mode networks, as the fitted network did."""


class Comparison(TypedDict):
    """One statistic of the network, beside a model's samples."""

    name: str
    """Its name."""
    observed: float
    """The network's value."""
    expected: float
    """The samples' typical value."""
    range: list[float]
    """The samples' least and greatest."""


class Candidate(TypedDict):
    """A fitted model, and how it fares against the network."""

    type: Topology | None
    """The type that the model is named for; a mixture has none."""
    model: str
    """The model's name."""
    parameters: dict[str, float]
    """The values given, by name."""
    directed: NotRequired[bool]
    """Whether samples keep the arcs that the model adds."""
    targets: NotRequired[dict[str, float]]
    """Statistics that each sample's largest component is steered to, by name."""
    direction: NotRequired[ArcPattern | None]
    """How samples' edges are given a direction."""
    weights: NotRequired[WeightPattern | None]
    """How they are given weights."""
    hide_modes: NotRequired[bool]
    """Whether the samples of a model with two modes pass for one-mode networks, as the fitted network did."""
    error: float
    """The mean relative difference between the network's statistics and its samples'."""
    plausible: bool
    """Whether the network could have come from it, at the 5% level."""
    p: float | None
    """The test's p-value; none if the first few samples were too far off for more to be drawn."""
    samples: int
    """How many samples were drawn."""
    misses: list[str]
    """The names of the statistics that it misses by more than sampling noise, the worst first."""
    statistics: list[Comparison]
    """Every statistic."""


FitPart: TypeAlias = Literal["anywhere", "ring", "plane", "cells", "core", "teams", "closure"]


class Share(TypedDict):
    """One part of a mixture."""

    part: FitPart
    """Where its edges go."""
    share: float
    """Its share of the edges."""
    interval: list[float]
    """A 95% interval, given that the network is such a mixture."""


class Together(TypedDict):
    """Parts of a mixture that can pass for one another."""

    parts: list[FitPart]
    """Which they are."""
    share: float
    """Their share of the edges."""
    interval: list[float]
    """A 95% interval for it."""


class Explanation(TypedDict):
    """What the fitted mixture says of the network."""

    text: str
    """In a sentence."""
    parts: list[Share]
    """Where the largest component's edges go, the largest share first; last, absent parts that may be large."""
    together: Together | None
    """Parts that cannot be told apart, if there are any whose sum is much surer than their own shares."""
    alternatives: list[str]
    """Mixtures of other parts that fit as well, in a sentence each."""
    identified: Topology
    """The type that `identify` finds closest."""
    agrees: bool
    """Whether the mixture has that type's ingredient."""
    agreement: str
    """How they agree, or why not."""


class FitFields(Result):
    """The fields of `topotype.Fit`."""

    @property
    def graph(self) -> Summary:
        """The network."""
        return self._field("graph")

    @property
    def headline(self) -> str:
        """The verdict in a line."""
        return self._field("headline")

    @property
    def best(self) -> Spec:
        """The best model: the one that a model file holds."""
        return self._field("best")

    @property
    def look_alikes(self) -> list[str]:
        """What its samples keep of the network, in a sentence each."""
        return self._field("look_alikes")

    @property
    def models(self) -> list[Candidate]:
        """Every model that was fitted: the least error first. A plausible pure model's error counts for 60%. For a
        two-mode network the mixture is first.
        """
        return self._field("models")

    @property
    def unmatched(self) -> list[Topology]:
        """The types that no model represents at this size and density."""
        return self._field("unmatched")

    @property
    def mixture(self) -> Explanation:
        """What the mixture says, if it was fitted. Not every result has it."""
        return self._field("mixture")

    @property
    def notes(self) -> list[str]:
        """What the fit leaves out of account."""
        return self._field("notes")

    @property
    def seed(self) -> int:
        """The seed."""
        return self._field("seed")


BlockShape: TypeAlias = Literal["assortative", "disassortative", "core-periphery", "mixed", "none"]


class PlainFit(TypedDict):
    """A fit in which all the nodes of a block are alike."""

    levels: list[list[int]]
    """Each node's block from 0, then each of those blocks' block, and so on up to one."""
    description_length: float
    """The length of its description, in nats."""


Role: TypeAlias = Literal["community", "core", "periphery", "side", "none"]


class Block(TypedDict):
    """One block of the shorter fit."""

    nodes: int
    """How many nodes it has."""
    mean_degree: float
    """Their mean degree, in and out together."""
    within: float
    """The share of their edges' ends that stay within it."""
    role: Role
    """What it is to the others."""
    partner: int
    """The block, perhaps itself, to which it is most densely joined."""
    certainty: float
    """The mean probability of its nodes' places."""


class NodeBlock(TypedDict):
    """A node's place."""

    node: Any
    """Its name."""
    block: int
    """Its block."""
    role: Role
    """That block's role."""
    certainty: float
    """An estimate of the probability of that block, given the blocks of all the other nodes."""


class BlocksFields(Result):
    """The fields of `topotype.Blocks`."""

    @property
    def graph(self) -> Summary:
        """The network."""
        return self._field("graph")

    @property
    def headline(self) -> str:
        """What the shorter fit found, in words."""
        return self._field("headline")

    @property
    def shape(self) -> BlockShape:
        """How its blocks are joined, taken together."""
        return self._field("shape")

    @property
    def cores(self) -> int:
        """How many cores it has."""
        return self._field("cores")

    @property
    def saving(self) -> float:
        """How many nats it saves over one block, or one for each mode."""
        return self._field("saving")

    @property
    def degree_corrected(self) -> bool:
        """Whether the shorter fit is the degree-corrected one, of `levels`, and not that of `plain`."""
        return self._field("degree_corrected")

    @property
    def levels(self) -> list[list[int]]:
        """The degree-corrected fit: each node's block from 0, then each of those blocks' block, and so on up to one."""
        return self._field("levels")

    @property
    def description_length(self) -> float:
        """The length of that fit's description, in nats."""
        return self._field("description_length")

    @property
    def plain(self) -> PlainFit:
        """The fit without degree correction."""
        return self._field("plain")

    @property
    def blocks(self) -> list[Block]:
        """The lowest blocks of the shorter fit."""
        return self._field("blocks")

    @property
    def block_edges(self) -> list[list[int]]:
        """Each pair of those that has edges, and how many."""
        return self._field("block_edges")

    @property
    def attributes(self) -> list[AttributeMatch]:
        """How each attribute of the nodes bears on the blocks and the edges, the best match first."""
        return self._field("attributes")

    @property
    def per_node(self) -> list[NodeBlock]:
        """Each node's place in the shorter fit; with `per_node`. Not every result has it."""
        return self._field("per_node")

    @property
    def effort(self) -> int:
        """How hard the search was."""
        return self._field("effort")

    @property
    def seed(self) -> int:
        """The seed."""
        return self._field("seed")


Probabilities: TypeAlias = dict[str, float]
"""A probability for each of some types, in the order of `Topology::ALL`. They sum to 1."""


class Estimate(TypedDict):
    """An estimate with its 95% interval."""

    value: float
    """The best guess; the lower bound, if there is none better."""
    interval: list[float | float | None]
    """The bounds. The upper is missing where the walk sets none."""


class Estimates(TypedDict):
    """What a walk suggests of the component that it started in."""

    mean_degree: Estimate
    """The mean number of neighbours."""
    clustering: Estimate
    """The mean of the nodes' clustering coefficients."""
    size: Estimate
    """The number of nodes. It has no upper bound until all are seen: a walk inside a community with few edges out
    gets the very answers that the community alone would give.
    """
    size_if_well_mixed: Estimate
    """The number of nodes, if there is no such community. It has no upper bound if the walk shows that there is."""


Stop: TypeAlias = Literal["budget", "confidence", "exhausted", "failed", "interrupted"]
"""Why a walk stopped.
"budget": It made as many queries as it may.
"confidence": A type became as probable as was asked.
"exhausted": It asked about every node that it can reach.
"failed": The source failed.
"interrupted": The job was cancelled, as by Ctrl-C.
"""

Agent: TypeAlias = Literal["ours", "paper"]


class Query(TypedDict):
    """One query, and the verdict after it."""

    node: Any
    """The id of the node that was asked about."""
    degree: int
    """How many neighbours it has."""
    probabilities: Probabilities
    """The probabilities after this answer."""


class WalkFields(Result):
    """The fields of `topotype.Walk`."""

    @property
    def graph(self) -> Summary:
        """The network that was walked, if it is in memory; else the part of it that was seen."""
        return self._field("graph")

    @property
    def closest(self) -> Topology:
        """The most probable type."""
        return self._field("closest")

    @property
    def probabilities(self) -> Probabilities:
        """Each type's probability."""
        return self._field("probabilities")

    @property
    def estimates(self) -> Estimates:
        """Estimates for the component that the walk started in. The paper's agent makes none. Not every result has
        it.
        """
        return self._field("estimates")

    @property
    def caveats(self) -> list[str]:
        """What this walk cannot tell."""
        return self._field("caveats")

    @property
    def stopped(self) -> Stop:
        """Why it stopped."""
        return self._field("stopped")

    @property
    def failure(self) -> str:
        """How the source failed, if it did. The rest is then the verdict so far. Not every result has it."""
        return self._field("failure")

    @property
    def queries(self) -> int:
        """How many nodes were asked about."""
        return self._field("queries")

    @property
    def replayed(self) -> int:
        """How many of the answers came from the log."""
        return self._field("replayed")

    @property
    def agent(self) -> Agent:
        """Who walked."""
        return self._field("agent")

    @property
    def budget(self) -> int:
        """The most queries that were allowed."""
        return self._field("budget")

    @property
    def confidence(self) -> float | None:
        """The probability at which it was to stop."""
        return self._field("confidence")

    @property
    def seed(self) -> int:
        """The seed."""
        return self._field("seed")

    @property
    def seen(self) -> Summary:
        """Every node that was named, labelled with its id, and every edge that was seen. Node 0 is the start."""
        return self._field("seen")

    @property
    def history(self) -> list[Query]:
        """Each query, in order."""
        return self._field("history")


class Group(TypedDict):
    """A group of subjects."""

    name: str
    """Its name."""
    networks: int
    """How many networks it has."""


class Covariate(TypedDict):
    """Something that the tests allow for."""

    name: str
    """Its column's name."""
    categories: list[str]
    """Its categories; none if it is a number."""


Sweep: TypeAlias = list[float]
"""One or more thresholds, ascending: `0.1`, `1,2,3`, or `0.05:0.30:0.05` with both ends included."""


class ComparisonContrast(TypedDict):
    """Two groups out of several, in one metric."""

    groups: list[str]
    """Their names. The difference is the first less the second."""
    difference: float | None
    """The first group's mean less the second's, or the slope on the predictor, adjusted for any covariates.
    Undefined for more than two groups.
    """
    difference_interval: list[float | None] | None
    """Its 95% interval, from Student's t."""
    effect: float | None
    """Hedges' g for two groups, partial eta squared for more, or the partial correlation with the predictor."""
    effect_interval: list[float | None] | None
    """An approximate 95% interval for the effect."""
    statistic: float | None
    """The t statistic, or F for more than two groups."""
    p: float | None
    """The two-sided p-value, not corrected; never 0. Undefined if too few subjects have a value."""
    p_adjusted: float | None
    """The p-value, corrected for the contrasts of all the metrics."""
    higher_in: str | None
    """The higher of the two, if they differ significantly."""


class Difference(TypedDict):
    """One quantity across the groups, or along the predictor."""

    means: list[float | None]
    """Each group's mean; with a predictor, that of all subjects."""
    stds: list[float | None]
    """Each group's standard deviation."""
    adjusted_means: NotRequired[list[float | None]]
    """In a linear model, each group's mean if it had the whole study's covariates."""
    difference: float | None
    """The first group's mean less the second's, or the slope on the predictor, adjusted for any covariates.
    Undefined for more than two groups.
    """
    difference_interval: list[float | None] | None
    """Its 95% interval, from Student's t."""
    effect: float | None
    """Hedges' g for two groups, partial eta squared for more, or the partial correlation with the predictor."""
    effect_interval: list[float | None] | None
    """An approximate 95% interval for the effect."""
    statistic: float | None
    """The t statistic, or F for more than two groups."""
    p: float | None
    """The two-sided p-value, not corrected; never 0. Undefined if too few subjects have a value."""


class ComparisonTest(TypedDict):
    """One metric or trait strength, tested between the groups or along the predictor."""

    metric: str
    """The metric's or the type's name."""
    node: NotRequired[Any]
    """The node, in a test of one."""
    means: list[float | None]
    """Each group's mean; with a predictor, that of all subjects."""
    stds: list[float | None]
    """Each group's standard deviation."""
    adjusted_means: NotRequired[list[float | None]]
    """In a linear model, each group's mean if it had the whole study's covariates."""
    difference: float | None
    """The first group's mean less the second's, or the slope on the predictor, adjusted for any covariates.
    Undefined for more than two groups.
    """
    difference_interval: list[float | None] | None
    """Its 95% interval, from Student's t."""
    effect: float | None
    """Hedges' g for two groups, partial eta squared for more, or the partial correlation with the predictor."""
    effect_interval: list[float | None] | None
    """An approximate 95% interval for the effect."""
    statistic: float | None
    """The t statistic, or F for more than two groups."""
    p: float | None
    """The two-sided p-value, not corrected; never 0. Undefined if too few subjects have a value."""
    p_adjusted: float | None
    """The p-value, corrected for the number of tests."""
    higher_in: str | None
    """If it is a finding, the group in which it is highest, or the predictor's end, such as `high age`."""
    contrasts: NotRequired[list[ComparisonContrast]]
    """With more than two groups, the test of each pair."""
    curve: NotRequired[list[Difference]]
    """Over a sweep, the same test at each threshold, not corrected."""


class Confounds(TypedDict):
    """What could pass for a difference in shape."""

    nodes: Difference
    """The number of nodes."""
    density: Difference
    """The density as compared, averaged over the thresholds."""
    mean_weight: Difference
    """The mean weight before any threshold."""


class Imbalance(TypedDict):
    """A column that the tests do not allow for, though it differs between the groups or goes with the predictor."""

    column: str
    """The column's name."""
    p: float
    """The p-value of an F test, or for categories between groups of a chi-squared test; not corrected."""
    detail: str
    """How it differs, in words; it may be empty."""


Cell: TypeAlias = bool | int | float | str | None
"""One value in a `Table`."""


class Table(TypedDict):
    """Named columns and rows of cells."""

    columns: list[str]
    """The columns' names."""
    rows: list[list[Cell]]
    """The rows, each as long as `columns`."""


class ComparisonFields(Result):
    """The fields of `topotype.Comparison`."""

    @property
    def groups(self) -> list[Group]:
        """The groups. A difference is the first less the second. There are none with a predictor."""
        return self._field("groups")

    @property
    def predictor(self) -> str | None:
        """The number that the networks were tested against, in place of groups."""
        return self._field("predictor")

    @property
    def covariates(self) -> list[Covariate]:
        """What the tests allow for."""
        return self._field("covariates")

    @property
    def within(self) -> str | None:
        """The column within whose categories subjects were permuted."""
        return self._field("within")

    @property
    def linear_model(self) -> bool:
        """Whether the tests are those of a linear model, and not Welch's or the paired t."""
        return self._field("linear_model")

    @property
    def paired(self) -> bool:
        """Whether subjects were swapped only within their pairs."""
        return self._field("paired")

    @property
    def density(self) -> Sweep | None:
        """Keep the strongest edges, enough to join this share of all pairs. A list, or a range such as
        "0.05:0.30:0.05", gives a sweep.
        """
        return self._field("density")

    @property
    def min_weight(self) -> Sweep | None:
        """Keep the edges of at least this weight. A list, or a range such as "1:5:1", gives a sweep."""
        return self._field("min_weight")

    @property
    def absolute(self) -> bool:
        """Rank edges by the size of their weight, whatever its sign."""
        return self._field("absolute")

    @property
    def spanning_tree(self) -> bool:
        """Keep the strongest spanning tree too, so that the cut splits nothing. Its edges count towards the density."""
        return self._field("spanning_tree")

    @property
    def permutations(self) -> int:
        """How many permutations were tried."""
        return self._field("permutations")

    @property
    def exact(self) -> bool:
        """Whether those are all there are."""
        return self._field("exact")

    @property
    def seed(self) -> int:
        """The seed."""
        return self._field("seed")

    @property
    def correction(self) -> Correction:
        """How the number of tests was allowed for."""
        return self._field("correction")

    @property
    def alpha(self) -> float:
        """The level at which an adjusted p-value is a finding."""
        return self._field("alpha")

    @property
    def tests(self) -> list[ComparisonTest]:
        """Each metric's test."""
        return self._field("tests")

    @property
    def per_node(self) -> list[ComparisonTest]:
        """Each node's test in each measure, if asked for. They are corrected together. Not every result has it."""
        return self._field("per_node")

    @property
    def confounds(self) -> Confounds:
        """The groups' sizes, densities and weights."""
        return self._field("confounds")

    @property
    def imbalances(self) -> list[Imbalance]:
        """The table's unused columns that differ between the groups, or go with the predictor."""
        return self._field("imbalances")

    @property
    def methods(self) -> str:
        """What was done, with references, as a paragraph for a paper."""
        return self._field("methods")

    @property
    def notes(self) -> list[str]:
        """What a reader should know, in sentences."""
        return self._field("notes")

    @property
    def per_subject(self) -> Table:
        """The subjects' measurements, if asked for. Not every result has it."""
        return self._field("per_subject")


Classifier: TypeAlias = Literal[
    "ensemble",
    "poisson-bayes",
    "multinomial-bayes",
    "logistic",
    "max-entropy",
    "svm",
    "voted-perceptron",
    "tree",
    "knn",
]


class OutOfRange(TypedDict):
    """A metric that lies outside a class's range."""

    metric: str
    """The metric."""
    value: float
    """The network's value."""
    range: list[float]
    """The least and greatest value among the class's training networks."""


class ClassificationFields(Result):
    """The fields of `topotype.Classification`."""

    @property
    def graph(self) -> Summary:
        """The network."""
        return self._field("graph")

    @property
    def classifier(self) -> Classifier:
        """The classifier."""
        return self._field("classifier")

    @property
    def answer(self) -> str:
        """The closest class, or "none of these"."""
        return self._field("answer")

    @property
    def closest(self) -> str:
        """The class with the largest posterior, however unlike it the network is."""
        return self._field("closest")

    @property
    def probabilities(self) -> dict[str, float]:
        """Each class's posterior under equal priors."""
        return self._field("probabilities")

    @property
    def typicality(self) -> float:
        """The share of the closest class's training networks that lie as far from their own kind, on all metrics
        together.
        """
        return self._field("typicality")

    @property
    def out_of_range(self) -> list[OutOfRange]:
        """If the answer is "none of these", the metrics outside the closest class's range, the furthest first."""
        return self._field("out_of_range")

    @property
    def training(self) -> str | None:
        """The training table, unless networks were sampled."""
        return self._field("training")

    @property
    def training_networks(self) -> int:
        """How many networks there were to learn from."""
        return self._field("training_networks")

    @property
    def metrics_left_out(self) -> list[str]:
        """The metrics that were left out, since they are slow on so large a network. Not every result has it."""
        return self._field("metrics_left_out")

    @property
    def seed(self) -> int:
        """The seed."""
        return self._field("seed")


class TypesStudyAlgorithm(TypedDict):
    """One way to sample a type."""

    name: str
    """Its model's name, or the design's label for it."""
    type: Topology
    """The type that it stands for."""
    settings: int
    """How many settings it has."""
    networks: int
    """How many networks."""


Confusion: TypeAlias = list[list[int]]
"""How many rows of each true class (a row here) were given each class (a column)."""


class Scores(TypedDict):
    """The scores of one cross-validation. Errors are fractions."""

    balanced_error: float
    """The mean of the classes' errors."""
    error: float
    """The share of all networks that were given the wrong class."""
    roc_area: float
    """The area under the ROC curve."""
    confusion: Confusion
    """True classes by row, given ones by column."""


class Band(TypedDict):
    """The error between two types among networks of like density."""

    density: list[float]
    """The least density, and the bound above."""
    networks: list[int]
    """How many networks of each type."""
    balanced_error: float
    """The mean of the two types' errors."""


class Separability(TypedDict):
    """How well two types are told apart."""

    types: list[Topology]
    """The two types."""
    balanced_error: float
    """The mean of the classes' errors."""
    error: float
    """The share of all networks that were given the wrong class."""
    roc_area: float
    """The area under the ROC curve."""
    confusion: Confusion
    """True classes by row, given ones by column."""
    grouped: Scores | None
    """From folds that keep a setting together; none if a class has only one setting."""
    published: float | None
    """The paper's plain error, on its design."""
    by_density: list[Band]
    """The stratified folds' answers, within each band of density that both types reach."""


class Stability(TypedDict):
    """How well some algorithms of one type are told apart."""

    type: Topology
    """The type."""
    algorithms: list[str]
    """The algorithms."""
    whole: bool
    """Whether these are all of the type's algorithms."""
    balanced_error: float
    """The mean of the classes' errors."""
    error: float
    """The share of all networks that were given the wrong class."""
    roc_area: float
    """The area under the ROC curve."""
    confusion: Confusion
    """True classes by row, given ones by column."""
    grouped: Scores | None
    """From folds that keep a setting together; none if a class has only one setting."""
    published: float | None
    """The paper's plain error, on its design."""


class TypesStudyContrast(TypedDict):
    """The errors in telling some classes apart."""

    balanced_error: float
    """The mean of the classes' errors."""
    error: float
    """The share of all networks that were given the wrong class."""
    roc_area: float
    """The area under the ROC curve."""
    confusion: Confusion
    """True classes by row, given ones by column."""
    grouped: Scores | None
    """From folds that keep a setting together; none if a class has only one setting."""
    published: float | None
    """The paper's plain error, on its design."""


class Evaluation(TypedDict):
    """One classifier's cross-validated results."""

    classifier: Classifier
    """Which classifier."""
    separability: list[Separability]
    """Each pair of types. A low error means that they are separable."""
    stability: list[Stability]
    """Each type's algorithms together and, where there are over two, in pairs. A low error means it is unstable."""
    all_types: TypesStudyContrast | None
    """All types at once, if there are several."""


class Gain(TypedDict):
    """What a metric says of a network's class."""

    metric: str
    """The metric."""
    bits: float
    """Its information gain in bits, with the classes weighing the same."""


class Baseline(TypedDict):
    """The mean clustering of one algorithm's networks."""

    algorithm: str
    """The algorithm."""
    density: float
    """The mean density of its settings that were kept."""
    mean: float
    """The mean of the distribution."""
    std: float
    """Its standard deviation."""
    critical: float
    """The clustering that one sample in twenty reaches."""
    p: list[float]
    """The upper-tail p-value of that clustering under each of the type's algorithms, in order."""


class Sensitivity(TypedDict):
    """One type's algorithms as null models of clustering."""

    type: Topology
    """The type."""
    nodes: int
    """The networks' size."""
    nulls: list[Baseline]
    """Each algorithm's null distribution."""


class TypesStudyFields(Result):
    """The fields of `topotype.TypesStudy`."""

    @property
    def design(self) -> str:
        """The design's name or path."""
        return self._field("design")

    @property
    def quick(self) -> bool:
        """Whether the design was thinned."""
        return self._field("quick")

    @property
    def seed(self) -> int:
        """The seed."""
        return self._field("seed")

    @property
    def cap(self) -> int:
        """The most training rows of one class."""
        return self._field("cap")

    @property
    def networks(self) -> int:
        """How many networks were sampled."""
        return self._field("networks")

    @property
    def settings(self) -> int:
        """How many settings they came from."""
        return self._field("settings")

    @property
    def types(self) -> list[Topology]:
        """The types, in the order of every table."""
        return self._field("types")

    @property
    def algorithms(self) -> list[TypesStudyAlgorithm]:
        """What was sampled."""
        return self._field("algorithms")

    @property
    def classifier(self) -> Classifier:
        """Which classifier."""
        return self._field("classifier")

    @property
    def separability(self) -> list[Separability]:
        """Each pair of types. A low error means that they are separable."""
        return self._field("separability")

    @property
    def stability(self) -> list[Stability]:
        """Each type's algorithms together and, where there are over two, in pairs. A low error means it is unstable."""
        return self._field("stability")

    @property
    def all_types(self) -> TypesStudyContrast | None:
        """All types at once, if there are several."""
        return self._field("all_types")

    @property
    def others(self) -> list[Evaluation]:
        """The other classifiers' results."""
        return self._field("others")

    @property
    def information_gain(self) -> list[Gain]:
        """What each metric says of the type, the most telling first."""
        return self._field("information_gain")

    @property
    def clustering_p(self) -> list[Sensitivity]:
        """How the p-value of clustering moves within each type that has several algorithms."""
        return self._field("clustering_p")


class Options(TypedDict):
    """The study's design. The default is the paper's."""

    networks: int
    """How many networks of each model train the paper's agent at each mean degree. As many others test both agents."""
    nodes: int
    """How many nodes a network has."""
    degrees: list[float]
    """The mean degrees."""
    steps: int | None
    """How many distinct nodes the paper's agent visits; all of them by default."""
    budget: int
    """How many queries our agent makes, at most."""
    bandwidth: float
    """The standard deviation of the Parzen window."""
    seed: int
    """The seed of every draw."""


class Score(TypedDict):
    """How often each agent was right after so many distinct nodes, over all mean degrees."""

    steps: int
    """How many distinct nodes were visited or asked about."""
    paper_agent: float
    """The paper's agent."""
    our_agent: float | None
    """Our agent, within its budget."""
    published: str | None
    """What the paper reports of its agent and of people, on its own design."""


class Ensemble(TypedDict):
    """One model's networks."""

    topology: Topology
    """The model's type."""
    statistic_mean: float
    """The mean of the statistic over every node of a network."""
    statistic_std: float
    """Its standard deviation."""
    true_mean_degree: float
    """The networks' mean degree."""
    plain_walk: float
    """The mean degree along a plain random walk of as many steps as there are nodes."""
    our_estimate: float
    """Our agent's estimate at its budget, on average."""


class Setting(TypedDict):
    """What was found at one mean degree, on the test networks."""

    mean_degree: float
    """The mean degree that the models were given."""
    paper_agent: list[float]
    """The share that the paper's agent got right after 1, 2, ... distinct nodes."""
    our_agent: list[float]
    """The share that our agent got right after 1, 2, ... queries."""
    models: list[Ensemble]
    """The random networks, and then the scale-free ones."""


class WalksStudyFields(Result):
    """The fields of `topotype.WalksStudy`."""

    @property
    def format(self) -> str:
        """What kind of study it is."""
        return self._field("format")

    @property
    def version(self) -> int:
        """The version of that format."""
        return self._field("version")

    @property
    def options(self) -> Options:
        """The design."""
        return self._field("options")

    @property
    def networks(self) -> int:
        """How many networks were sampled."""
        return self._field("networks")

    @property
    def accuracy(self) -> list[Score]:
        """The agents' accuracy at some lengths of walk."""
        return self._field("accuracy")

    @property
    def settings(self) -> list[Setting]:
        """What was found at each mean degree."""
        return self._field("settings")
