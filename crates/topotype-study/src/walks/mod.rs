//! Silva and Costa's experiments: how soon does a walk tell a random network from a scale-free one?

pub mod game;
mod tables;
mod trials;

use std::fmt;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use trials::{Ensemble, Setting};

use super::folder::{Folder, MANIFEST, REPORT};
use topotype::internal::file::check_version;
use topotype::internal::random::DEFAULT_SEED;
use topotype::internal::stats::mean;
use topotype::internal::text::grouped;
use topotype::internal::walk::paper;
use topotype::{Context, Result, option, refuse};

const FORMAT: &str = "topotype-study-walks";
const VERSION: u32 = 1;
/// The most steps, summed over the mean degrees, whose decision regions a study keeps.
const MOST_REGIONS: usize = 100_000;

/// The study's design. The default is the paper's.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// How many networks of each model train the paper's agent at each mean degree. As many others test both agents.
    pub networks: usize,
    /// How many nodes a network has.
    pub nodes: usize,
    /// The mean degrees.
    #[schemars(extend("placeholder" = "K,K"))]
    pub degrees: Vec<f64>,
    /// How many distinct nodes the paper's agent visits; all of them by default.
    pub steps: Option<usize>,
    /// How many queries our agent makes, at most.
    pub budget: usize,
    /// The standard deviation of the Parzen window.
    #[schemars(extend("placeholder" = "WIDTH"))]
    pub bandwidth: f64,
    /// The seed of every draw.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        let (degrees, bandwidth) = ((4..=16).map(f64::from).collect(), paper::BANDWIDTH);
        Self { networks: 2000, nodes: 100, degrees, steps: None, budget: 30, bandwidth, seed: DEFAULT_SEED }
    }
}

impl Options {
    /// The options with their degrees in order, and their steps and budget within the networks' size.
    fn checked(&self) -> Result<Self> {
        let (nodes, mut degrees) = (self.nodes, self.degrees.clone());
        if !(1..=1_000_000).contains(&self.networks) {
            refuse!("{} must be from 1 to 1,000,000, not {}", option("networks"), self.networks);
        }
        if !(10..=100_000).contains(&nodes) {
            refuse!("{} must be from 10 to 100,000, not {nodes}", option("nodes"));
        }
        let most = (nodes / 2).min(200) as f64;
        if let Some(degree) = degrees.iter().find(|degree| !(2.0..=most).contains(*degree)) {
            refuse!("{} must be from 2 to {most} on {nodes} nodes, not {degree}", option("degrees"));
        }
        if !(1e-3..=1.0).contains(&self.bandwidth) {
            refuse!("{} must be from 0.001 to 1, not {}", option("bandwidth"), self.bandwidth);
        }
        degrees.sort_by(f64::total_cmp);
        degrees.dedup();
        let steps = self.steps.unwrap_or(nodes).min(nodes);
        match (degrees.len(), steps, self.budget) {
            (0, ..) => refuse!("{} needs at least one mean degree", option("degrees")),
            (_, 0, _) => refuse!("{} must be at least 1, not 0", option("steps")),
            (.., 0) => refuse!("{} must be at least 1, not 0", option("budget")),
            (count, ..) if count * steps > MOST_REGIONS => {
                refuse!(
                    "{count} mean degrees times {steps} steps exceed {}; lower {}",
                    grouped(MOST_REGIONS),
                    option("steps")
                )
            }
            _ => Ok(Self { degrees, steps: Some(steps), budget: self.budget.min(steps), ..self.clone() }),
        }
    }
}

/// How often each agent was right after so many distinct nodes, over all mean degrees.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Score {
    /// How many distinct nodes were visited or asked about.
    pub steps: usize,
    /// The paper's agent.
    pub paper_agent: f64,
    /// Our agent, within its budget.
    pub our_agent: Option<f64>,
    /// What the paper reports of its agent and of people, on its own design.
    pub published: Option<&'static str>,
}

impl Score {
    /// None beyond the steps of the paper's agent.
    fn after(steps: usize, settings: &[Setting]) -> Option<Self> {
        let overall = |curve: fn(&Setting) -> &[f64]| {
            let shares = settings.iter().map(|setting| curve(setting).get(steps - 1).copied());
            shares.collect::<Option<Vec<f64>>>().as_deref().map(mean)
        };
        let published = match steps {
            15 => Some("agent under 70%; people about 90%"),
            40 => Some("agent under 70%"),
            70 => Some("agent over 85%"),
            _ => None,
        };
        let paper_agent = overall(|setting| &setting.paper_agent)?;
        Some(Self { steps, paper_agent, our_agent: overall(|setting| &setting.our_agent), published })
    }
}

/// The study's results.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Study {
    /// What kind of study it is.
    format: &'static str,
    /// The version of that format.
    version: u32,
    /// The design.
    pub options: Options,
    /// How many networks were sampled.
    pub networks: usize,
    /// The agents' accuracy at some lengths of walk.
    pub accuracy: Vec<Score>,
    /// What was found at each mean degree.
    pub settings: Vec<Setting>,
}

/// Runs the study.
pub fn run(options: &Options, context: &Context) -> Result<Study> {
    let options = options.checked()?;
    let networks = 4 * options.networks * options.degrees.len();
    let stage = context.stage("networks", networks);
    let settings = context.map(&options.degrees, |&degree| Setting::run(&options, degree, &stage, context))?;
    let mut lengths = vec![5, 7, 15, 30, 40, 70, options.budget, settings[0].paper_agent.len()];
    lengths.sort_unstable();
    lengths.dedup();
    let accuracy = lengths.into_iter().filter_map(|steps| Score::after(steps, &settings)).collect();
    Ok(Study { format: FORMAT, version: VERSION, options, networks, accuracy, settings })
}

/// Refuses a folder that [`Study::write`] would refuse, so that a long study is not run in vain.
pub fn check_folder(path: &Path, options: &Options) -> Result<()> {
    let options = options.checked()?;
    Folder::check(path, |manifest| admit(&manifest, &options))
}

/// Accepts the manifest of a study with the same options, which gives the same results.
fn admit(manifest: &Value, options: &Options) -> Result<()> {
    match u32::deserialize(&manifest["version"]) {
        Ok(version) if manifest["format"] == FORMAT => check_version("the study", version, VERSION)?,
        _ => refuse!("its {MANIFEST} is not that of a study of walks; choose another {}", option("output")),
    }
    let (earlier, wanted) = (&manifest["options"], serde_json::json!(options));
    if let Some((name, value)) = wanted.as_object().into_iter().flatten().find(|(name, value)| earlier[name] != **value)
    {
        let (earlier, name) = (&earlier[name], option(name.clone()));
        refuse!(
            "the folder holds another study, whose {name} is {earlier}, not {value}; choose another {}",
            option("output")
        );
    }
    Ok(())
}

impl Study {
    /// Writes `study.json` and a CSV table for each figure, and has `report` write to the path that it is given.
    ///
    /// The folder must be new, be empty, or hold a study with the same options.
    pub fn write(&self, path: &Path, report: impl FnOnce(&Self, &Path) -> Result<()>) -> Result<()> {
        let folder = Folder::hold(path, |manifest| admit(&manifest, &self.options))?;
        folder.write(MANIFEST, |out| Ok(serde_json::to_writer(out, self)?))?;
        folder.write_tables(&self.tables())?;
        report(self, &folder.file(REPORT))
    }

    /// Up to four mean degrees, evenly spread: 4, 8, 12 and 16 in the paper.
    pub fn shown(&self) -> impl Iterator<Item = &Setting> {
        let (count, last) = (self.settings.len().min(4), self.settings.len() - 1);
        (0..count).map(move |place| &self.settings[place * last / (count - 1).max(1)])
    }
}

impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Options { nodes, degrees, .. } = &self.options;
        let (networks, first, last) = (grouped(self.networks), degrees[0], degrees[degrees.len() - 1]);
        let degrees = if first == last {
            format!("a mean degree of {first}")
        } else {
            format!("mean degrees from {first} to {last}")
        };
        writeln!(f, "{networks} networks of {} nodes, with {degrees}", grouped(*nodes))?;
        writeln!(f, "\nRandom or scale free? Right answers on networks that neither agent learnt from:\n")?;
        writeln!(f, "{}\n\nThe mean degree, true and as walks see it:\n", self.scores())?;
        write!(f, "{}", self.biases(self.shown()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_replaces_the_same_study_and_nothing_else() {
        let options = Options { networks: 2, nodes: 10, degrees: vec![2.0], ..Options::default() };
        let (study, folder) = (run(&options, &Context::default()).unwrap(), tempfile::tempdir().unwrap());
        let (write, manifest) = (|| study.write(folder.path(), |_, _| Ok(())), folder.path().join(MANIFEST));
        write().and_then(|()| write()).unwrap();
        check_folder(folder.path(), &options).unwrap();
        let other = check_folder(folder.path(), &Options { networks: 3, ..options }).unwrap_err();
        assert!(other.to_string().contains("`networks` is 2, not 3"), "{other}");
        for (text, complaint) in [
            (r#"{"format":1}"#, "not that of a study of walks"),
            (r#"{"format":"topotype-study-walks","version":2}"#, "upgrade"),
        ] {
            std::fs::write(&manifest, text).unwrap();
            assert!(write().unwrap_err().to_string().contains(complaint));
            assert_eq!(std::fs::read_to_string(&manifest).unwrap(), text);
        }
    }

    #[test]
    fn a_small_study_finds_what_theory_says_on_any_threads() {
        let options = Options { networks: 150, degrees: vec![8.0], budget: 15, ..Options::default() };
        let [study, threaded] = [1, 3].map(|threads| run(&options, &Context::new(Some(threads))).unwrap());
        assert_eq!(serde_json::to_string(&study).unwrap(), serde_json::to_string(&threaded).unwrap());
        let setting = &study.settings[0];
        assert_eq!(setting.paper_agent[0], 0.5);
        assert!(setting.paper_agent[69] > 0.95 && setting.our_agent[14] > 0.97);
        for ensemble in &setting.models {
            // A plain walk sees the mean of k² over the mean of k.
            let moment =
                |power| (0..).zip(&ensemble.degree_shares).map(|(k, p)| f64::from(k).powi(power) * p).sum::<f64>();
            assert!((ensemble.plain_walk / (moment(2) / moment(1)) - 1.0).abs() < 0.04, "{ensemble:?}");
            assert!((ensemble.our_estimate / ensemble.true_mean_degree - 1.0).abs() < 0.08, "{ensemble:?}");
        }
    }
}
