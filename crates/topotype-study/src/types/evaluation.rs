//! How well one classifier tells the types apart, and the algorithms of each type.

use schemars::JsonSchema;
use serde::Serialize;

use super::published;
use super::sample::{Class, Sample};
use crate::learn::{Classifier, Confusion, Training, Validation, cross_validate};
use topotype::Stage;
use topotype::internal::stats::mean;
use topotype::{Context, Result, Topology};

/// Where the bands of density begin; the last runs to 1.
const BANDS: [f64; 9] = [0.0, 0.025, 0.05, 0.075, 0.125, 0.175, 0.325, 0.475, 0.675];
/// The fewest networks of each type that make a band's error worth giving.
const LEAST_IN_BAND: usize = 8;

/// One classifier's cross-validated results.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Evaluation {
    /// Which classifier.
    pub classifier: Classifier,
    /// Each pair of types. A low error means that they are separable.
    pub separability: Vec<Separability>,
    /// Each type's algorithms together and, where there are over two, in pairs. A low error means it is unstable.
    pub stability: Vec<Stability>,
    /// All types at once, if there are several.
    pub all_types: Option<Contrast>,
}

/// How well two types are told apart.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Separability {
    /// The two types.
    pub types: [Topology; 2],
    /// The errors.
    #[serde(flatten)]
    pub contrast: Contrast,
    /// The stratified folds' answers, within each band of density that both types reach.
    pub by_density: Vec<Band>,
}

/// How well some algorithms of one type are told apart.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stability {
    /// The type.
    #[serde(rename = "type")]
    pub topology: Topology,
    /// The algorithms.
    pub algorithms: Vec<String>,
    /// Whether these are all of the type's algorithms.
    pub whole: bool,
    /// The errors.
    #[serde(flatten)]
    pub contrast: Contrast,
}

/// The errors in telling some classes apart.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Contrast {
    /// From stratified folds, the paper's method.
    #[serde(flatten)]
    pub stratified: Scores,
    /// From folds that keep a setting together; none if a class has only one setting.
    pub grouped: Option<Scores>,
    /// The paper's plain error, on its design.
    pub published: Option<f64>,
}

/// The scores of one cross-validation. Errors are fractions.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Scores {
    /// The mean of the classes' errors.
    pub balanced_error: f64,
    /// The share of all networks that were given the wrong class.
    pub error: f64,
    /// The area under the ROC curve.
    pub roc_area: f64,
    /// True classes by row, given ones by column.
    pub confusion: Confusion,
}

/// The error between two types among networks of like density.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Band {
    /// The least density, and the bound above.
    pub density: [f64; 2],
    /// How many networks of each type.
    pub networks: Vec<usize>,
    /// The mean of the two types' errors.
    pub balanced_error: f64,
}

impl Evaluation {
    /// The mean over pairs of types of one of their figures, if every pair has it.
    pub fn mean_between_types(&self, figure: impl Fn(&Contrast) -> Option<f64>) -> Option<f64> {
        let figures: Option<Vec<f64>> = self.separability.iter().map(|pair| figure(&pair.contrast)).collect();
        figures.filter(|figures| !figures.is_empty()).map(|figures| mean(&figures))
    }

    /// The pair of types with the highest balanced error.
    pub fn hardest(&self) -> Option<&Separability> {
        let error = |pair: &Separability| pair.contrast.stratified.balanced_error;
        self.separability.iter().rev().max_by(|a, b| error(a).total_cmp(&error(b)))
    }

    /// A cell of the paper's Table 4: two types in its order, or the algorithms of one type given twice.
    pub fn cell(&self, row: Topology, column: Topology) -> Option<&Contrast> {
        let within = self.stability.iter().find(|found| found.whole && [found.topology; 2] == [row, column]);
        let between = self.separability.iter().find(|pair| pair.types == [row, column]);
        within.map(|found| &found.contrast).or(between.map(|pair| &pair.contrast))
    }
}

impl From<Validation> for Scores {
    fn from(Validation { confusion, roc_area, .. }: Validation) -> Self {
        Self { balanced_error: confusion.balanced_error(), error: confusion.error(), roc_area, confusion }
    }
}

/// What cross-validates every contrast of a sample.
pub(super) struct Evaluator<'a> {
    pub sample: &'a Sample<'a>,
    pub training: Training,
    /// Whether the design is the paper's.
    pub published: bool,
    pub stage: Stage<'a>,
    pub context: &'a Context,
}

fn pairs<T: Clone>(items: &[T]) -> Vec<[T; 2]> {
    (0..items.len()).flat_map(|a| (a + 1..items.len()).map(move |b| [items[a].clone(), items[b].clone()])).collect()
}

/// The sets of a type's algorithms to tell apart, the whole first.
fn sets_within(sample: &Sample<'_>, topology: Topology) -> Vec<Vec<Class>> {
    match sample.classes_within(topology) {
        all if all.len() < 2 => Vec::new(),
        all if all.len() == 2 => vec![all],
        all => std::iter::once(all.clone()).chain(pairs(&all).into_iter().map(Vec::from)).collect(),
    }
}

/// How many contrasts one classifier is put to.
pub(super) fn contrast_count(sample: &Sample<'_>) -> usize {
    let types = sample.types();
    let within: usize = types.iter().map(|&topology| sets_within(sample, topology).len()).sum();
    pairs(&types).len() + within + usize::from(types.len() > 1)
}

impl Evaluator<'_> {
    pub fn evaluate(&self, classifier: Classifier) -> Result<Evaluation> {
        let (sample, types) = (self.sample, self.sample.types());
        let separability = self.context.map(pairs(&types), |types| {
            let published = published::between_types(types[0], types[1]);
            let (contrast, answers) = self.contrast(classifier, &types.map(|one| sample.class_of(one)), published)?;
            Ok(Separability { types, contrast, by_density: by_density(&answers) })
        })?;
        let sets =
            types.iter().flat_map(|&one| sets_within(sample, one).into_iter().enumerate().map(move |set| (one, set)));
        let stability = self.context.map(sets, |(topology, (place, classes))| {
            let published = match place {
                0 => published::between_types(topology, topology),
                _ => published::between_algorithms(&classes[0].name, &classes[1].name),
            };
            let (contrast, _) = self.contrast(classifier, &classes, published)?;
            let algorithms = classes.into_iter().map(|class| class.name).collect();
            Ok(Stability { topology, algorithms, whole: place == 0, contrast })
        })?;
        let classes = sample.type_classes();
        let all_types = (classes.len() > 1).then(|| self.contrast(classifier, &classes, None)).transpose()?;
        Ok(Evaluation { classifier, separability, stability, all_types: all_types.map(|(contrast, _)| contrast) })
    }

    /// The errors, and the stratified folds' answer for each network.
    fn contrast(
        &self,
        classifier: Classifier,
        classes: &[Class],
        published: Option<f64>,
    ) -> Result<(Contrast, Vec<Answer>)> {
        let (examples, networks) = self.sample.examples(classes);
        let stratified = cross_validate(classifier, &examples, |row| row, self.training, self.context)?;
        let stratified = stratified.expect("a plan has several networks of each algorithm");
        let setting = |row: usize| self.sample.settings[networks[row]];
        let grouped = cross_validate(classifier, &examples, setting, self.training, self.context)?;
        let answers = networks.iter().enumerate().map(|(row, &network)| Answer {
            density: self.sample.networks[network].density(),
            truth: examples.labels()[row],
            given: stratified.answers[row],
        });
        let (answers, published) = (answers.collect(), published.filter(|_| self.published));
        self.stage.advance(1);
        Ok((Contrast { stratified: stratified.into(), grouped: grouped.map(Scores::from), published }, answers))
    }
}

struct Answer {
    density: f64,
    truth: usize,
    given: usize,
}

fn by_density(answers: &[Answer]) -> Vec<Band> {
    let bands = (0..BANDS.len()).map(|band| {
        let within = answers.iter().filter(|answer| BANDS.partition_point(|&low| low <= answer.density) == band + 1);
        let confusion = Confusion::of(2, within.map(|answer| (answer.truth, answer.given)));
        let density = [BANDS[band], BANDS.get(band + 1).copied().unwrap_or(1.0)];
        Band { density, networks: confusion.sizes(), balanced_error: confusion.balanced_error() }
    });
    bands.filter(|band| band.networks.iter().all(|&count| count >= LEAST_IN_BAND)).collect()
}
