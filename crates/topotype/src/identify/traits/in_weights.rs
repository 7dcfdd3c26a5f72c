//! The seven traits of a network whose type lies in its weights.
//!
//! Its strongest edges are judged as any network is. All the weights then decide hubs and the core, and overrule the
//! edges where they clearly show blocks or a gradient. `python benches/weighted_verdicts.py types` tries the cut-offs.

use std::collections::BTreeMap;

use super::{Effect, Evidence, SIGNIFICANT_Z, Test, Trait, against, at_least, at_most, count_of, significant, unless};
use super::{cellular, random, small_world};
use crate::Topology::{self, Cellular, CorePeriphery, Random, RingLattice, ScaleFree, SmallWorld, Spatial};
use crate::base::text::{counted, grouped, percent};
use crate::identify::weights::{Cut, Pattern};

const SHUFFLED: &str = "with shuffled weights";
/// As for degrees: how far the strengths' CV² must exceed the null's, and how far the largest must lead.
const HUB_CV2: f64 = 1.0 / 3.0;
const HUB_LEAD: f64 = 1.75;
/// Communities of uneven sizes make tiers of strength too, but with less CV² than this.
const CORE_CV2: f64 = 0.15;
/// Two tiers explain 0.64 of a normal spread, 0.65 of a power law's logarithms, and 0.75 of an even spread.
const TIERS: f64 = 0.85;
/// In Borgatti and Everett's ideal the core is joined to itself at least as strongly as to the rest; this allows for noise.
const COHESION: f64 = 0.75;
/// Planted blocks have gradients under 0, and weights that fall with distance mostly over 0.1.
const GRADIENT: f64 = 0.05;
/// A small world of strong edges among weak ones stays under both these, and is left to its strongest edges.
const BLOCK_LIKENESS: f64 = 0.15;
const SPACE_LIKENESS: f64 = 0.3;
/// The least share of the ranks' variance in a pattern. Strengths alone leave a fainter one, as ranks do not quite add.
const PATTERNED: f64 = 0.08;
/// Correlated noise reaches the usual z in about one matrix in fifty, which is too often for a cut that nobody chose.
pub const BEYOND_NOISE: f64 = 5.0;

/// How all the weights are judged, as sentences for a paper.
pub fn rule() -> String {
    format!(
        "All the weights were then set against the same weights shuffled among all pairs, at z ≥ {SIGNIFICANT_Z}. They \
         decided scale free (a strength CV² {HUB_CV2:.2} above the null's, a hub lead of {HUB_LEAD}, and no core) and \
         core-periphery (a strength CV² {CORE_CV2} above the null's; two tiers that explain {} of the variance of log \
         strength; and an upper tier of at most half the nodes, with weights within it {COHESION} times those out of \
         it). They also showed cellular (a likeness of {BLOCK_LIKENESS} within communities, and a gradient of at most \
         {GRADIENT}) or spatial (a likeness of {SPACE_LIKENESS} between strongest partners, and a greater gradient), \
         if that pattern held {} of the variance of their ranks. Likeness is the correlation of two nodes' ranked \
         weights, given their strengths; the gradient is how far partners' likeness goes from their community's \
         towards 1.",
        percent(TIERS, 0),
        percent(PATTERNED, 0)
    )
}

/// The traits of the whole network, given the evidence of the edges in its `cut`.
pub fn judge(cut: &Cut, evidence: &Evidence) -> BTreeMap<Topology, Trait> {
    let mut traits = super::judge(evidence);
    let Some(pattern) = &cut.pattern else {
        if evidence.modularity.noise.is_some() {
            traits.values_mut().for_each(hold_to_noise);
        }
        return traits;
    };
    let ring = traits[&RingLattice].margin;
    let (space, blocks, core) = (space(pattern, ring), blocks(pattern, ring), core(pattern));
    if space.present || blocks.present {
        let lattice = ring.max(space.margin);
        let cellular = if blocks.present { blocks } else { cellular::judge(evidence, lattice) };
        traits.extend([(SmallWorld, small_world::judge(evidence, lattice)), (Cellular, cellular), (Spatial, space)]);
    }
    traits.extend([(ScaleFree, hubs(pattern, core.margin)), (CorePeriphery, core)]);
    traits.remove(&Random);
    let mut random = random::judge(evidence, &traits);
    let z = pattern.likeness.z.max(pattern.strength_cv2.z);
    random.also_needs((at_most("largest z of the weights", z, SIGNIFICANT_Z, 0.75), "unlike its shuffled weights"));
    traits.insert(Random, random);
    traits
}

fn hold_to_noise(judged: &mut Trait) {
    if let Some(z) = judged.criteria.iter().find(|criterion| criterion.name == "z").map(|criterion| criterion.value) {
        judged.also_needs((at_least("z, in an uncut matrix", z, BEYOND_NOISE, 1.25), "too near to correlated noise"));
    }
}

impl Trait {
    fn also_needs(&mut self, (criterion, reason): Test<'_>) {
        if self.present && criterion.margin < 0.0 {
            self.sentence = format!("{reason}; otherwise, {}", self.sentence);
        }
        self.margin = self.margin.min(criterion.margin);
        (self.present, self.close_call) = (self.margin >= 0.0, self.margin.abs() < 1.0);
        self.criteria.push(criterion);
    }
}

fn hubs(pattern: &Pattern, core: f64) -> Trait {
    let cv2 = &pattern.strength_cv2;
    let tests = vec![
        (at_least("strength CV² above the null's", cv2.gap(), HUB_CV2, 0.04), "strengths too even for hubs"),
        significant(cv2),
        (unless("the core-periphery trait", core), "the strong nodes are a core"),
        (at_least("hub lead", pattern.hub_lead, HUB_LEAD, 0.1), "the strongest are alike"),
    ];
    Trait::new(Effect::of("squared CV of strengths", cv2), format!("strength CV² {}", against(cv2, SHUFFLED)), tests)
}

fn core(pattern: &Pattern) -> Trait {
    let (cv2, members) = (&pattern.strength_cv2, pattern.core_nodes);
    let facts = format!(
        "a tier of {} explains {} of the spread in strength",
        counted(members, "node"),
        percent(pattern.tiers, 0)
    );
    let tests = vec![
        (at_least("strength CV² above the null's", cv2.gap(), CORE_CV2, 0.02), "strengths too even for a core"),
        significant(cv2),
        (at_least("variance explained by two tiers", pattern.tiers, TIERS, 0.02), "strengths taper"),
        (count_of("nodes in the periphery", pattern.periphery_nodes(), members), "most nodes are strong"),
        (at_least("weight within the core over that out of it", pattern.core_cohesion, COHESION, 0.1), "a loose core"),
    ];
    Trait::new(Effect::of("squared CV of strengths", cv2), facts, tests)
}

fn blocks(pattern: &Pattern, ring: f64) -> Trait {
    let likeness = pattern.community_likeness;
    let count = grouped(pattern.communities);
    let facts = format!("the weights fall into {count} blocks, whose members' weights correlate {likeness:.2}");
    let mut tests = patterned(pattern, likeness, BLOCK_LIKENESS, ring);
    tests.push((at_most("gradient", pattern.gradient(), GRADIENT, 0.03), "weights fade gradually"));
    Trait::new(Effect::of("likeness of partners", &pattern.likeness), facts, tests)
}

fn space(pattern: &Pattern, ring: f64) -> Trait {
    let (partners, region) = (pattern.likeness.observed, pattern.community_likeness);
    let facts =
        format!("the weights of closest partners correlate {partners:.2}, and those across a region {region:.2}");
    let mut tests = vec![(at_least("gradient", pattern.gradient(), GRADIENT, 0.03), "no fading with distance")];
    tests.extend(patterned(pattern, partners, SPACE_LIKENESS, ring));
    Trait::new(Effect::of("likeness of partners", &pattern.likeness), facts, tests)
}

/// What blocks and space both need.
fn patterned(pattern: &Pattern, likeness: f64, least: f64, ring: f64) -> Vec<Test<'static>> {
    let share = likeness * pattern.beyond_strengths;
    vec![
        (at_least("likeness", likeness, least, 0.02), "too faint a pattern"),
        (at_least("share of the ranks' variance", share, PATTERNED, 0.01), "strengths explain nearly all"),
        significant(&pattern.likeness),
        (unless("the ring trait", ring), "laid out along a ring"),
    ]
}
