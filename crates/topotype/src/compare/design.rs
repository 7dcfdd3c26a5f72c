//! What is tested against what, and how the subjects may be permuted. A design that can show nothing is refused.

use schemars::JsonSchema;
use serde::Serialize;
use statrs::function::factorial::ln_factorial;

use super::column::{Column, Levels, Values, levels};
use super::difference::{Finding, Response};
use super::model::{Model, Tested};
use super::two_groups::TwoGroups;
use super::{Options, Subject};
use crate::base::algebra::dot;
use crate::base::stats::{self, tally};
use crate::base::text::{counted, listed, listed_briefly};
use crate::{Context, Result, option, refuse};

/// The most groups: their contrasts grow with the square. More are likely a continuous predictor.
const MAX_GROUPS: usize = 20;
/// The most categories in a covariate. Those of `within` cost nothing, and have no limit.
const MAX_CATEGORIES: usize = 200;
/// Covariates that multiply an estimate's variance by more than this are pointed out. It is the usual rule of thumb.
const HIGH_INFLATION: f64 = 10.0;

/// Something that the tests allow for.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Covariate {
    /// Its column's name.
    pub name: String,
    /// Its categories; none if it is a number.
    pub categories: Vec<String>,
}

/// How the tests are made.
pub enum Scheme {
    /// Two groups and nothing else, whose spreads may then differ.
    TwoGroups(TwoGroups),
    Model(Model),
}

/// A study's design.
pub struct Design {
    /// Each group's name and subjects; none with a predictor.
    pub groups: Levels,
    pub predictor: Option<String>,
    pub covariates: Vec<Covariate>,
    /// The column within whose categories subjects are permuted.
    pub within: Option<String>,
    pub tested: Tested,
    pub scheme: Scheme,
    /// What could mislead, and what else a reader should know, in sentences.
    pub warnings: Vec<String>,
    pub remarks: Vec<String>,
}

impl Design {
    pub fn of(subjects: &[Subject], options: &Options) -> Result<Self> {
        if subjects.is_empty() {
            refuse!("there are no networks to compare");
        }
        let column = |name: &String, asked_by| Column::named(subjects, name, asked_by)?.complete();
        for name in &options.categorical {
            Column::named(subjects, name, "categorical")?;
        }
        let predictor = options.predictor.as_ref().map(|name| column(name, "predictor")).transpose()?;
        let groups = if predictor.is_some() { Levels::new() } else { groups(subjects)? };
        let tested = match &predictor {
            Some(column) => Tested::Predictor(varied(column)?),
            None => Tested::Groups(members(groups.clone())),
        };
        let within = options.within.as_ref().map(|name| column(name, "within")).transpose()?;
        let blocks = match &within {
            Some(column) => members(column.levels()),
            None if options.paired => members(pairs(subjects)?),
            None => vec![(0..subjects.len()).collect()],
        };
        let mut model = Model { blocks, covariates: Vec::new(), tested: tested.clone() };
        let name = |column: Column| column.name.to_owned();
        let (predictor, within) = (predictor.map(name), within.map(name));
        let scheme = Scheme::Model(model.clone());
        let (covariates, warnings, remarks) = (Vec::new(), Vec::new(), Vec::new());
        let mut design = Self { groups, predictor, covariates, within, tested, scheme, warnings, remarks };
        if let ([(_, first), (_, second)], [], None) = (&design.groups[..], &options.covariates[..], &design.within) {
            design.scheme =
                Scheme::TwoGroups(TwoGroups::of(subjects, [first.clone(), second.clone()], options.paired)?);
            return Ok(design);
        }
        design.check_blocks(&model)?;
        for name in &options.covariates {
            let column = column(name, "covariates")?;
            design.add_covariate(&mut model, column.name, &column.values(options)?)?;
        }
        design.check_model(&model)?;
        Ok(Self { scheme: Scheme::Model(model), ..design })
    }

    /// What is tested, for a message.
    fn focus(&self) -> String {
        self.predictor.as_ref().map_or_else(|| "the group".to_owned(), |name| format!("{name:?}"))
    }

    fn check_blocks(&self, model: &Model) -> Result<()> {
        if model.fit(&vec![true; model.subjects()]).is_none() {
            let (block, asked_by) = match &self.within {
                Some(name) => (format!("{name:?}"), "within"),
                None => ("pair".to_owned(), "paired"),
            };
            refuse!(
                "{} does not vary enough within each {block} to be tested there; leave out {}, and average any \
                 networks of one subject",
                self.focus(),
                option(asked_by)
            );
        }
        Ok(())
    }

    fn add_covariate(&mut self, model: &mut Model, name: &str, values: &Values) -> Result<()> {
        let (everyone, levels) =
            (vec![true; model.subjects()], if let Values::Categories(all) = values { &all[..] } else { &[] });
        if levels.len() > MAX_CATEGORIES || levels.len() == everyone.len() {
            refuse!(
                "the covariate {name:?} has {} categories among {}, too many to adjust for; merge some, or give it to {}",
                levels.len(),
                counted(everyone.len(), "network"),
                option("within")
            );
        }
        let alone = Model { covariates: values.terms(everyone.len()), ..model.clone() };
        if alone.fit(&everyone).is_none() {
            refuse!(
                "the covariate {name:?} is {} in disguise: it gives it away, so their effects cannot be told apart; \
                 leave it out of {}, and report that they are confounded",
                self.focus(),
                option("covariates")
            );
        }
        let mut basis = model.nuisance(&everyone);
        let new: Vec<_> = alone.covariates.into_iter().filter(|term| basis.extend(term).is_some()).collect();
        if new.is_empty() {
            self.remarks.push(format!(
                "The covariate {name} adds nothing: it is constant among the subjects that are permuted together, or \
                 follows from the other covariates."
            ));
        }
        model.covariates.extend(new);
        if let Some(lone) = self.in_one_group(levels) {
            self.remarks.push(format!("In {name}, {lone}, and so says nothing of how the groups differ."));
        }
        let categories = levels.iter().map(|(level, _)| level.clone()).collect();
        self.covariates.push(Covariate { name: name.to_owned(), categories });
        Ok(())
    }

    /// Words for the largest category whose several subjects are all of one group, if there is any.
    pub fn in_one_group(&self, levels: &[(String, Vec<usize>)]) -> Option<String> {
        let lone = levels.iter().filter(|(_, members)| members.len() > 1).filter_map(|(level, members)| {
            let holds_all = |group: &[usize]| members.iter().all(|member| group.binary_search(member).is_ok());
            Some((members.len(), level, &self.groups.iter().find(|(_, group)| holds_all(group))?.0))
        });
        lone.max().map(|(count, level, group)| format!("{level} has only {group} ({})", counted(count, "network")))
    }

    fn check_model(&mut self, model: &Model) -> Result<()> {
        let everyone = vec![true; model.subjects()];
        let (names, contrasts) = (listed(self.covariates.iter().map(|covariate| &covariate.name)), model.contrasts());
        let tested = self.groups.len().max(2) - 1;
        let terms = model.blocks.len() + model.covariates.len() + tested;
        if terms >= everyone.len() {
            let networks = counted(everyone.len(), "network");
            refuse!("{networks} are too few for a model of {terms} terms; give more networks, or fewer covariates");
        }
        let bare = Model { covariates: Vec::new(), ..model.clone() };
        let (Some(fit), Some(bare)) = (model.fit(&everyone), bare.fit(&everyone)) else {
            refuse!(
                "together, the covariates {names} are {} in disguise, so their effects cannot be told apart; leave \
                 one out of {}",
                self.focus(),
                option("covariates")
            )
        };
        let inflation = |weights: &Vec<f64>| {
            let [with, without] = [&fit, &bare].map(|fit| fit.direction(weights));
            dot(&with, &with) / dot(&without, &without)
        };
        let inflation = contrasts.iter().map(inflation).fold(0.0, f64::max);
        if inflation > HIGH_INFLATION {
            self.warnings.push(format!(
                "The covariates ({names}) nearly give {} away (variance inflation {inflation:.0}), so the tests have \
                 little power.",
                self.focus()
            ));
        }
        Ok(())
    }

    /// Whether every arrangement is tried, in place of this many at random, and how many are tried.
    pub fn permutations(&self, asked: usize) -> (bool, usize) {
        let arrangements = match &self.scheme {
            Scheme::TwoGroups(two) => two.arrangements(),
            Scheme::Model(model) => model.arrangements(),
        };
        if arrangements <= (asked + 1) as f64 { (true, arrangements as usize) } else { (false, asked) }
    }

    /// The least p-value that this many permutations can give.
    pub fn least_p(&self, asked: usize) -> f64 {
        let (exact, count) = self.permutations(asked);
        let sizes = || self.groups.iter().map(|(_, members)| members.len());
        // Some arrangements tie: those that only swap whole groups of one size, or subjects within their groups.
        let ln_ways = |counts: Vec<usize>| counts.into_iter().map(|count| ln_factorial(count as u64)).sum::<f64>();
        let swaps = ln_ways(tally(sizes()));
        let tied = match &self.scheme {
            Scheme::TwoGroups(two) => swaps.exp() / two.arrangements(),
            Scheme::Model(model) if !model.covariates.is_empty() || self.groups.is_empty() => 0.0,
            Scheme::Model(model) if model.blocks.len() > 1 => swaps.exp() / model.arrangements(),
            Scheme::Model(model) => (swaps + ln_ways(sizes().collect()) - ln_ways(vec![model.subjects()])).exp(),
        };
        tied.max(1.0 / (count + usize::from(!exact)) as f64)
    }

    /// Tests each response on the same permutations.
    pub fn test(&self, responses: &[Response], options: &Options, context: &Context) -> Result<Vec<Finding>> {
        let (exact, count) = self.permutations(options.permutations);
        let total = count + usize::from(!exact);
        match &self.scheme {
            Scheme::TwoGroups(two) => two.test(responses, total, options.seed, context),
            Scheme::Model(model) => model.test(responses, total, options.seed, context),
        }
    }
}

fn members(levels: Levels) -> Vec<Vec<usize>> {
    levels.into_iter().map(|(_, members)| members).collect()
}

/// The groups, in the order in which their first subjects come.
fn groups(subjects: &[Subject]) -> Result<Levels> {
    if let Some(subject) = subjects.iter().find(|subject| subject.group.is_none()) {
        refuse!("{} has no group; give it one, or test against a number with {}", subject.name, option("predictor"));
    }
    let groups = levels(subjects.iter().map(|subject| subject.group.as_deref()));
    let (count, names) = (groups.len(), listed_briefly(groups.iter().map(|(name, _)| format!("{name:?}")), 6));
    if count < 2 {
        refuse!("there must be at least two groups, not {count} ({names})");
    }
    if count > MAX_GROUPS {
        refuse!("there may be {MAX_GROUPS} groups, not {count} ({names}); {} tests a number", option("predictor"));
    }
    if let Some((name, _)) = groups.iter().find(|(_, members)| members.len() < 2) {
        refuse!("the group {name:?} has one network; each needs at least two");
    }
    Ok(groups)
}

fn pairs(subjects: &[Subject]) -> Result<Levels> {
    if let Some(Subject { name, .. }) = subjects.iter().find(|subject| subject.pair.is_none()) {
        refuse!("{} needs a pair for {name}; give the table of groups a column `pair`", option("paired"))
    }
    Ok(levels(subjects.iter().map(|subject| subject.pair.as_deref())))
}

fn varied(predictor: &Column) -> Result<Vec<f64>> {
    let numbers = predictor.numbers()?;
    if stats::std(&numbers) == 0.0 {
        refuse!("the predictor {:?} is the same for every network, so there is nothing to test", predictor.name);
    }
    Ok(numbers)
}
