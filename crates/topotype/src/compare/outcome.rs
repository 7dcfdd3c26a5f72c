//! What a comparison found, and what else sets the groups apart.

use std::fmt;

use serde::Serialize;

use super::permutation::{Design, Difference};
use super::thresholds::{self, Thresholds};
use super::{Options, Subject};
use crate::base::stats::mean;
use crate::base::table::{Cell, Outcome, Table};
use crate::base::text::{counted, grouped, printable, significant};
use crate::null::Correction;
use crate::{Context, Result, row};

/// Groups whose sizes or densities differ by the first share are pointed out if that is significant, and by the
/// second in any case.
const NOTABLE_GAPS: [f64; 2] = [0.01, 0.2];

/// One subject's measurements.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Member {
    /// Its name.
    pub name: String,
    /// Its group's name.
    pub group: String,
    /// Its pair's name.
    pub pair: Option<String>,
    /// How many nodes it has.
    pub nodes: usize,
    /// The mean weight of its ties before any threshold; 1 without weights.
    pub mean_weight: f64,
    /// Its density at each threshold.
    pub densities: Vec<f64>,
    /// For each threshold, its value in each of the comparison's tests.
    pub values: Vec<Vec<f64>>,
}

impl Member {
    pub(super) fn of(subject: &Subject, steps: Vec<(f64, Vec<f64>)>) -> Self {
        let (Subject { name, group, pair, network }, (densities, values)) =
            (subject.clone(), steps.into_iter().unzip());
        Self {
            name,
            group,
            pair,
            nodes: network.node_count(),
            mean_weight: mean(&thresholds::weights(&network)),
            densities,
            values,
        }
    }

    /// Its value in one test at each threshold.
    pub fn curve(&self, test: usize) -> Vec<f64> {
        self.values.iter().map(|values| values[test]).collect()
    }
}

/// A group of subjects.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    /// Its name.
    pub name: String,
    /// How many networks it has.
    pub networks: usize,
}

/// One metric or trait strength, tested between the groups.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Test {
    /// The metric's or the type's name.
    pub metric: &'static str,
    /// The test of its value, or over a sweep of the area under its curve.
    #[serde(flatten)]
    pub overall: Difference,
    /// The p-value, corrected for the number of tests.
    pub p_adjusted: f64,
    /// The group in which it is higher, if they differ significantly.
    pub higher_in: Option<String>,
    /// Over a sweep, the same test at each threshold, not corrected.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<Difference>,
    /// Each subject's value or area, in the order of [`Comparison::members`].
    #[serde(skip)]
    pub values: Vec<f64>,
}

/// What could pass for a difference in shape.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Confounds {
    /// The number of nodes.
    pub nodes: Difference,
    /// The density as compared, averaged over the thresholds.
    pub density: Difference,
    /// The mean weight before any threshold.
    pub mean_weight: Difference,
}

/// Two groups of networks, compared.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// The groups. A difference is the first less the second.
    pub groups: [Group; 2],
    /// Whether subjects were swapped only within their pairs.
    pub paired: bool,
    /// The thresholds.
    #[serde(flatten)]
    pub cut: Thresholds,
    /// How many permutations were tried.
    pub permutations: usize,
    /// Whether those are all there are.
    pub exact: bool,
    /// The seed.
    pub seed: u64,
    /// How the number of tests was allowed for.
    pub correction: Correction,
    /// The level at which an adjusted p-value is a finding.
    pub alpha: f64,
    /// Each metric's test.
    pub tests: Vec<Test>,
    /// The groups' sizes, densities and weights.
    pub confounds: Confounds,
    /// What a reader should know, in sentences.
    pub notes: Vec<String>,
    /// The subjects' measurements, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_subject: Option<Table>,
    /// The subjects' measurements, in the order given.
    #[serde(skip)]
    pub members: Vec<Member>,
}

impl Comparison {
    pub(super) fn of(
        members: Vec<Member>,
        metrics: &[&'static str],
        design: &Design,
        cut: Thresholds,
        options: &Options,
        context: &Context,
    ) -> Result<Self> {
        let &Options { paired, permutations, correction, alpha, seed, .. } = options;
        let column = |value: &dyn Fn(&Member) -> f64| members.iter().map(value).collect::<Vec<_>>();
        let test = |columns: &[Vec<f64>]| design.test(columns, permutations, seed, context);
        let groups = design
            .groups
            .each_ref()
            .map(|group| Group { name: members[group[0]].group.clone(), networks: group.len() });
        let steps = Some(members[0].values.len()).filter(|&steps| steps > 1).unwrap_or(0);

        let mut tests = Vec::new();
        for (place, &metric) in metrics.iter().enumerate() {
            let mut columns: Vec<_> = (0..steps).map(|step| column(&|member| member.values[step][place])).collect();
            columns.push(column(&|member| cut.area(&member.curve(place))));
            let mut curve = test(&columns)?;
            let (overall, values) = (curve.remove(steps), columns.remove(steps));
            tests.push(Test { metric, p_adjusted: overall.p, overall, higher_in: None, curve, values });
        }
        let adjusted = correction.adjust(&tests.iter().map(|test| test.overall.p).collect::<Vec<_>>());
        for (test, p_adjusted) in tests.iter_mut().zip(adjusted) {
            test.p_adjusted = p_adjusted;
            test.higher_in =
                (p_adjusted <= alpha).then(|| groups[usize::from(test.overall.difference < 0.0)].name.clone());
        }
        let confound = |value: &dyn Fn(&Member) -> f64| Ok::<_, crate::Error>(test(&[column(value)])?.remove(0));
        let confounds = Confounds {
            nodes: confound(&|member| member.nodes as f64)?,
            density: confound(&|member| mean(&member.densities))?,
            mean_weight: confound(&|member| member.mean_weight)?,
        };
        let exact = design.is_exact(permutations);
        let permutations = if exact { design.arrangements() as usize } else { permutations };
        let (notes, per_subject) = (Vec::new(), None);
        let mut result = Self {
            groups,
            paired,
            cut,
            permutations,
            exact,
            seed,
            correction,
            alpha,
            tests,
            confounds,
            notes,
            per_subject,
            members,
        };
        result.notes = result.remarks_on_confounds().chain(result.remarks_on_design(options)).collect();
        result.per_subject = options.per_subject.then(|| result.subject_table());
        Ok(result)
    }

    fn remarks_on_confounds(&self) -> impl Iterator<Item = String> {
        let Confounds { nodes, density, mean_weight } = &self.confounds;
        let by_density = match self.cut.min_weight {
            Some(_) => "Most metrics follow density; `--density` compares them at an equal one.",
            None => "Most metrics follow density, so it may explain what differs.",
        };
        let by_weight = "At equal density, weaker networks keep more ties that are noise.";
        let weights = self.cut.density.as_ref().map(|_| ("mean weight", mean_weight, by_weight));
        let sizes = [
            ("number of nodes", nodes, "Most metrics follow size, so it may explain what differs."),
            ("density", density, by_density),
        ];
        sizes.into_iter().chain(weights).filter_map(move |(what, found, advice)| {
            let gap = found.difference.abs() / found.means[0].abs().max(found.means[1].abs());
            // Mean correlations lie near 0, where a share says nothing.
            let notable =
                (gap > NOTABLE_GAPS[0] && found.p <= self.alpha) || (gap > NOTABLE_GAPS[1] && advice != by_weight);
            let ([first, second], p) = (found.means.map(|mean| significant(mean, 3)), significant(found.p, 2));
            notable.then(|| format!("The groups differ in {what}: {first} against {second} (p = {p}). {advice}"))
        })
    }

    fn remarks_on_design(&self, options: &Options) -> Vec<String> {
        let mut notes = Vec::new();
        if self.cut.density != options.density {
            notes.push(
                "The networks are weighted, so they were cut to equal density; `--density` chooses which.".to_owned(),
            );
        }
        if let Some(asked) = &self.cut.density {
            let misses = |member: &&Member| {
                member.densities.iter().zip(asked.values()).any(|(had, asked)| (had / asked - 1.0).abs() > 0.1)
            };
            let missed = self.members.iter().filter(misses).count();
            let reason = "missed a density by over a tenth, for too few ties or too many of equal weight";
            notes.extend((missed > 0).then(|| format!("{} {reason}.", counted(missed, "network"))));
        }
        if !self.paired && self.members.iter().any(|member| member.pair.is_some()) {
            notes.push("The subjects' pairs were not used; `--paired` uses them.".to_owned());
        }
        let tests = if self.correction == Correction::Holm { self.tests.len() } else { 1 };
        let mirrored = self.exact && self.groups[0].networks == self.groups[1].networks;
        if (tests as f64) * if mirrored { 2.0 } else { 1.0 } / (self.permutations + usize::from(!self.exact)) as f64
            > self.alpha
        {
            let (what, remedy) = if self.exact {
                ("subjects", "fewer metrics with `--metric`")
            } else {
                ("permutations", "more `--permutations`")
            };
            notes.push(format!("The {what} are too few for any finding, however large; take {remedy}."));
        }
        notes
    }

    /// A row for each subject at each threshold.
    fn subject_table(&self) -> Table {
        let columns = ["subject", "group", "pair", "threshold", "nodes", "density"];
        let rows = self.members.iter().flat_map(|member| {
            member.values.iter().enumerate().map(|(step, values)| {
                let threshold = self.cut.sweep().map(|(_, sweep)| sweep.values()[step]);
                let mut row = row![
                    &*member.name,
                    &*member.group,
                    member.pair.as_deref(),
                    threshold,
                    member.nodes,
                    member.densities[step]
                ];
                row.extend(values.iter().map(|&value| Cell::from(value)));
                row
            })
        });
        Table::new(columns.into_iter().chain(self.tests.iter().map(|test| test.metric)), rows)
    }

    /// The effect at each threshold, to show how it moves.
    fn curves(&self) -> Option<Table> {
        let (option, sweep) = self.cut.sweep().filter(|(_, sweep)| sweep.single().is_none())?;
        let columns = std::iter::once(format!("effect at {option}")).chain(sweep.values().iter().map(f64::to_string));
        let row = |test: &Test| {
            std::iter::once(test.metric.into()).chain(test.curve.iter().map(|at| signed(at.effect).into())).collect()
        };
        Some(Table::new(columns, self.tests.iter().map(row)))
    }
}

fn signed(effect: Option<f64>) -> Option<String> {
    effect.map(|effect| format!("{effect:+.2}"))
}

impl Outcome for Comparison {
    fn table(&self) -> Table {
        let columns = "metric group_1 group_2 mean_1 mean_2 std_1 std_2 difference effect effect_low effect_high p p_adjusted higher_in";
        let row = |test: &Test| {
            let Difference { means, stds, difference, effect, effect_interval, p } = test.overall;
            let [low, high] = [0, 1].map(|end| effect_interval.map(|ends| ends[end]));
            let mut row =
                row![test.metric, &*self.groups[0].name, &*self.groups[1].name, means[0], means[1], stds[0], stds[1]];
            row.extend(row![difference, effect, low, high, p, test.p_adjusted, test.higher_in.as_deref()]);
            row
        };
        self.per_subject.clone().unwrap_or_else(|| Table::new(columns.split(' '), self.tests.iter().map(row)))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self
            .groups
            .each_ref()
            .map(|group| format!("{} ({})", printable(&group.name), counted(group.networks, "network")));
        let (pairs, all) = (if self.paired { ", paired" } else { "" }, if self.exact { "all " } else { "" });
        write!(f, "{first} against {second}{pairs}; {all}{} permutations", grouped(self.permutations))?;
        match self.cut.sweep().map(|(option, sweep)| (option, sweep.values())) {
            Some((option, [only])) => write!(f, "\nValues are at {option} {}.", significant(*only, 3))?,
            Some((option, [low, .., high])) => {
                write!(f, "\nValues are areas under the curve, over {option} {low} to {high}.")?
            }
            _ => {}
        }
        let rows = self.tests.iter().map(|Test { metric, overall, p_adjusted, higher_in, .. }| {
            let interval = overall.effect_interval.map(|[low, high]| format!("{low:+.2} to {high:+.2}"));
            let ([first, second], [p, adjusted]) = (overall.means, [overall.p, *p_adjusted].map(|p| significant(p, 2)));
            row![*metric, first, second, signed(overall.effect), interval, p, adjusted, higher_in.as_deref()]
        });
        let columns = [
            "metric",
            &self.groups[0].name,
            &self.groups[1].name,
            "effect",
            "95% interval",
            "p",
            "adjusted",
            "higher in",
        ];
        write!(f, "\n\n{}\n\n", Table::new(columns, rows))?;
        self.curves().iter().chain(&self.per_subject).try_for_each(|table| write!(f, "{table}\n\n"))?;
        let correction = self.correction.described(self.tests.len());
        write!(f, "Effects are Hedges' g. Findings are two-sided, at {}, with {correction}.", self.alpha)?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}
