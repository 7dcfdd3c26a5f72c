//! A checked comparison, whose subjects can be measured anywhere and then tested together.

use super::design::{Design, Scheme};
use super::difference::{Finding, Response, pairs};
use super::imbalance::unused_columns;
use super::model::Tested;
use super::nodes::{self, Atlas};
use super::{
    Comparison, Confounds, Contrast, Estimate, Group, Measured, Member, Options, Subject, Task, Test, density,
};
use crate::base::stats::{self, mean};
use crate::graph::{Need, Threshold};
use crate::measure::{Scope, Selection};
use crate::sweep::{Sweep, Thresholds};
use crate::{Context, Result, option, refuse};

/// The densities for weighted networks that all have this many edges.
const USUAL_DENSITIES: [f64; 6] = [0.05, 0.1, 0.15, 0.2, 0.25, 0.3];
/// The families of tests that are corrected together.
const OF_NETWORKS: Option<usize> = Some(0);
const OF_NODES: Option<usize> = Some(1);

/// A comparison that is ready to be run.
pub struct Plan {
    pub(super) subjects: Vec<Subject>,
    pub(super) options: Options,
    pub(super) selection: Selection,
    pub(super) design: Design,
    task: Task,
    atlas: Atlas,
}

impl Plan {
    /// Checks the design and settles the thresholds, before anything is measured.
    pub fn new(subjects: &[Subject], options: &Options, context: &Context) -> Result<Self> {
        options.check()?;
        let subjects: Vec<_> = subjects.iter().map(Subject::normalised).collect();
        let (selection, design) = (options.selection()?, Design::of(&subjects, options)?);
        let atlas = if options.per_node { Atlas::of(&subjects)? } else { Atlas::default() };
        let uncut =
            Thresholds { absolute: options.absolute, spanning_tree: options.spanning_tree, ..Thresholds::default() };
        let cut = match options.thresholds() {
            Some(asked) => asked,
            None if selection.measures().iter().all(|measure| measure.needs.weights != Need::Ignored) => uncut,
            None => Thresholds { density: equal_densities(&subjects, context)?, ..uncut },
        };
        let metrics = selection.names().iter().map(|&name| name.to_owned()).collect();
        let task = Task { metrics, cut, per_node: options.per_node, seed: options.seed };
        Ok(Self { subjects, options: options.clone(), selection, design, task, atlas })
    }

    /// What to measure of each subject, for [`assemble`](Self::assemble).
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// Measures the subjects here, and tests them.
    pub fn run(&self, context: &Context) -> Result<Comparison> {
        let (stage, within) = (context.stage("networks", self.subjects.len()), context.serial());
        let measured = context.map(&self.subjects, |subject| {
            let measured = self.task.measure(&subject.network, &within).map_err(|error| error.within(&subject.name))?;
            stage.advance(1);
            Ok(measured)
        })?;
        drop(stage);
        self.assemble(measured, context)
    }

    /// Tests what the task gave for each subject, in their order.
    pub fn assemble(&self, measured: Vec<Measured>, context: &Context) -> Result<Comparison> {
        if measured.len() != self.subjects.len() {
            refuse!("{} subjects were measured, of {}", measured.len(), self.subjects.len());
        }
        let Self { subjects, options, design, task: Task { cut, .. }, .. } = self;
        let dead = context.map(subjects, |subject| Ok(nodes::dead(&subject.network)))?;
        let of_nodes = self.node_responses(&measured, &dead);
        let members = context.map(subjects.iter().zip(measured), |(subject, found)| Ok(Member::of(subject, found)))?;
        let response =
            |family, value: &dyn Fn(&Member) -> f64| Response { values: members.iter().map(value).collect(), family };
        let (metrics, steps) = (self.selection.names(), if cut.is_sweep() { members[0].values.len() } else { 0 });
        let mut responses = vec![
            response(None, &|member| member.graphs[0].nodes as f64),
            response(None, &|member| mean(&member.densities)),
            response(None, &|member| member.mean_weight),
        ];
        for place in 0..metrics.len() {
            responses.push(response(OF_NETWORKS, &|member| cut.mean(&member.curve(place))));
            responses.extend((0..steps).map(|step| response(None, &|member| member.values[step][place])));
        }
        responses.extend(of_nodes);

        // The findings are taken in the order in which the responses were listed.
        let mut found = design.test(&responses, options, context)?.into_iter().zip(responses);
        let mut next = || found.next().expect("each response has a finding");
        let [nodes, density, mean_weight] = std::array::from_fn(|_| next().0.overall);
        let mut tests = Vec::new();
        for metric in metrics {
            let test = self.test(metric, None, next());
            tests.push(Test { curve: (0..steps).map(|_| next().0.overall).collect(), ..test });
        }
        let mut per_node = Vec::new();
        for measure in self.node_measures() {
            per_node.extend(self.atlas.labels.iter().map(|label| self.test(measure, Some(label), next())));
        }
        self.correct(&mut tests);
        self.correct(&mut per_node);

        let (exact, permutations) = design.permutations(options.permutations);
        let (imbalances, balanced) = unused_columns(subjects, design, options);
        let group = |(name, members): &(String, Vec<usize>)| Group { name: name.clone(), networks: members.len() };
        let mut result = Comparison {
            groups: design.groups.iter().map(group).collect(),
            predictor: design.predictor.clone(),
            covariates: design.covariates.clone(),
            within: design.within.clone(),
            paired: options.paired,
            linear_model: matches!(design.scheme, Scheme::Model(_)),
            cut: cut.clone(),
            permutations,
            exact,
            seed: options.seed,
            correction: options.correction,
            alpha: options.alpha,
            tests,
            per_node,
            confounds: Confounds { nodes, density, mean_weight },
            imbalances,
            methods: String::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
            per_subject: None,
            members,
            predictor_values: if let Tested::Predictor(values) = &design.tested { values.clone() } else { Vec::new() },
            least_p: design.least_p(options.permutations),
        };
        result.warnings = [result.cautions(), design.warnings.clone()].concat();
        result.warnings.extend(nodes::on_dead(subjects, &dead));
        result.notes = [result.warnings.clone(), design.remarks.clone(), result.remarks(options, &balanced)].concat();
        result.methods = result.methods_of(self);
        result.per_subject = options.per_subject.then(|| result.subject_table());
        Ok(result)
    }

    /// The measures whose nodes are tested.
    fn node_measures(&self) -> impl Iterator<Item = &'static str> {
        let measures = self.selection.measures().iter();
        measures.filter(|measure| self.options.per_node && measure.scope == Scope::Node).map(|measure| measure.name)
    }

    /// One for each node in each measure. A subject in which the node is dead has no value.
    fn node_responses(&self, measured: &[Measured], dead: &[Vec<usize>]) -> Vec<Response> {
        let response = |measure: usize, node: usize| {
            let value = |subject: usize| {
                let own = self.atlas.places[subject][node];
                if dead[subject].binary_search(&own).is_ok() {
                    f64::NAN
                } else {
                    measured[subject].per_node[measure][own]
                }
            };
            Response { values: (0..measured.len()).map(value).collect(), family: OF_NODES }
        };
        let nodes = |measure| (0..self.atlas.labels.len()).map(move |node| response(measure, node));
        (0..self.node_measures().count()).flat_map(nodes).collect()
    }

    /// A test that is yet to be corrected.
    fn test(&self, metric: &'static str, node: Option<&String>, (finding, response): (Finding, Response)) -> Test {
        let contrast = |(pair, estimate): ([usize; 2], Estimate)| Contrast {
            groups: pair.map(|group| self.design.groups[group].0.clone()),
            estimate,
            p_adjusted: f64::NAN,
            higher_in: None,
        };
        Test {
            metric,
            node: node.cloned(),
            overall: finding.overall,
            p_adjusted: f64::NAN,
            higher_in: None,
            contrasts: pairs(self.design.groups.len()).zip(finding.contrasts).map(contrast).collect(),
            curve: Vec::new(),
            values: response.values,
        }
    }

    /// Corrects a family of tests, and then all their contrasts as another, and says where each finding is higher.
    fn correct(&self, tests: &mut [Test]) {
        let adjusted = self.adjusted(tests.iter().map(|test| &test.overall.estimate));
        for (test, p) in tests.iter_mut().filter(|test| test.was_made()).zip(adjusted) {
            let (means, rises) = (test.overall.compared_means(), test.overall.estimate.difference > 0.0);
            let highest = self.design.groups.iter().zip(means).max_by(|a, b| a.1.total_cmp(b.1));
            let end =
                self.design.predictor.as_ref().map(|name| format!("{} {name}", if rises { "high" } else { "low" }));
            test.higher_in = highest.map(|((name, _), _)| name.clone()).or(end).filter(|_| p <= self.options.alpha);
            test.p_adjusted = p;
        }
        let adjusted = self.adjusted(tests.iter().flat_map(|test| &test.contrasts).map(|contrast| &contrast.estimate));
        let contrasts = tests.iter_mut().flat_map(|test| &mut test.contrasts);
        for (contrast, p) in contrasts.filter(|contrast| !contrast.estimate.p.is_nan()).zip(adjusted) {
            let higher = &contrast.groups[usize::from(contrast.estimate.difference < 0.0)];
            (contrast.p_adjusted, contrast.higher_in) = (p, (p <= self.options.alpha).then(|| higher.clone()));
        }
    }

    /// The adjusted p-values of those estimates that were tested.
    fn adjusted<'a>(&self, estimates: impl Iterator<Item = &'a Estimate>) -> Vec<f64> {
        let made = estimates.filter(|estimate| !estimate.p.is_nan());
        let (p_values, by_largest): (Vec<_>, _) = made.map(|estimate| (estimate.p, estimate.p_by_largest)).unzip();
        self.options.correction.adjust(&p_values, || by_largest)
    }
}

/// Densities that all the networks can be cut to, if they are weighted.
fn equal_densities(subjects: &[Subject], context: &Context) -> Result<Option<Sweep>> {
    let Some(weighted) = subjects.iter().find(|subject| stats::std(&subject.weights()) > 0.0) else { return Ok(None) };
    if let Some(plain) = subjects.iter().find(|subject| subject.network.weights().is_none()) {
        refuse!(
            "{} is weighted and {} is not; give weights for all, or {}",
            weighted.name,
            plain.name,
            option("weight").set_to("none")
        );
    }
    let uncut =
        |subject: &Subject| Ok(density(&subject.network, &subject.network.graph(&Threshold::default(), context)?));
    let sparsest = context.map(subjects, uncut)?.into_iter().filter(|&density| density > 0.0).fold(1.0, f64::min);
    let usual = USUAL_DENSITIES.iter().all(|&density| density <= sparsest);
    Sweep::new(if usual { USUAL_DENSITIES.into() } else { vec![sparsest] }).map(Some)
}
