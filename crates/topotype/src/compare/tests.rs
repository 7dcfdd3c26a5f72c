use super::difference::Response;
use super::two_groups::TwoGroups;
use super::*;
use crate::base::random::stream;
use crate::base::table::Outcome;
use crate::graph::{Direction, Parts};
use crate::null::correlation::tests::correlations;

fn subjects(networks: impl IntoIterator<Item = Arc<Network>>, first: usize) -> Vec<Subject> {
    let subject = |(place, network): (usize, _)| {
        let (group, pair) = if place < first { ("ill", place) } else { ("well", place - first) };
        let (group, pair) = (Some(group.to_owned()), Some(pair.to_string()));
        Subject { name: format!("s{place}"), group, pair, columns: Vec::new(), network }
    };
    networks.into_iter().enumerate().map(subject).collect()
}

fn options(metric: &str) -> Options {
    Options { metric: vec![metric.to_owned()], permutations: 199, ..Options::default() }
}

fn roster(text: &str) -> Result<Roster> {
    Roster::new(crate::io::read_table_bytes(text.into(), &Context::default())?, Roles::default())
}

/// The test of these values in every arrangement.
fn exact_test(groups: [Vec<usize>; 2], paired: bool, values: &[f64]) -> Difference {
    let (design, response) = (TwoGroups { groups, paired }, Response { values: values.to_vec(), family: None });
    design.test(&[response], design.arrangements() as usize, 1, &Context::default()).unwrap().remove(0).overall
}

#[test]
fn exact_tests_count_every_arrangement() {
    let test = |groups, paired, values: &[f64]| exact_test(groups, paired, values).estimate;
    let apart = test([vec![0, 1, 2], vec![3, 4, 5]], false, &[1.0, 2.0, 3.0, 5.0, 6.0, 7.0]);
    assert_eq!((apart.p, apart.difference, apart.effect), (0.1, -4.0, Some(-3.2)));
    assert_eq!(test([vec![0, 1, 2], vec![3, 4, 5]], true, &[1.0, 12.0, 23.0, 2.0, 14.0, 26.0]).p, 0.25);
    let same = test([vec![0, 1], vec![2, 3]], false, &[0.3, 0.3, 0.1 + 0.2, 0.1 + 0.2]);
    assert_eq!((same.p, same.effect), (1.0, None));
}

#[test]
fn an_undefined_value_is_left_out_with_its_partner() {
    let test = |paired, values: [f64; 8]| exact_test([vec![0, 1, 2, 3], vec![4, 5, 6, 7]], paired, &values);
    let gap = f64::NAN;
    let paired = test(true, [1.0, 12.0, 23.0, gap, 2.0, 14.0, 26.0, 99.0]);
    assert_eq!((paired.estimate.p, paired.means), (0.25, vec![12.0, 14.0]));
    assert_eq!(test(false, [1.0, 2.0, 3.0, gap, 5.0, 6.0, 7.0, gap]).estimate.effect, Some(-3.2));
    let lone = test(false, [1.0, gap, gap, gap, 5.0, 6.0, 7.0, 8.0]).estimate;
    assert!(lone.p.is_nan() && lone.effect.is_none());
}

#[test]
fn five_against_five_can_differ_by_default_however_their_groups_are_spelt() {
    let mut subjects = subjects((0..10).map(|seed| correlations(0.3, 4, if seed < 5 { 0.4 } else { 0.0 }, seed)), 5);
    for (place, subject) in subjects.iter_mut().take(5).enumerate() {
        subject.group = Some(["trait\u{e9}", "traite\u{301}"][place % 2].to_owned());
    }
    let options = Options { density: Sweep::new(vec![0.15]).ok(), ..Options::default() };
    let found = compare(&subjects, &options, &Context::default()).unwrap();
    assert_eq!((found.tests[0].higher_in.as_deref(), found.could_find()), (Some("trait\u{e9}"), true), "{found}");
    let holm = compare(&subjects, &Options { correction: Correction::Holm, ..options }, &Context::default()).unwrap();
    assert!(holm.table().to_string().contains("too few for any finding"));
}

#[test]
fn like_groups_seldom_differ_and_unlike_ones_do() {
    let context = Context::new(Some(1));
    let pool = |modules, seeds: std::ops::Range<u64>| {
        seeds.map(|seed| correlations(0.3, modules, 0.3, seed)).collect::<Vec<_>>()
    };
    let (four, six) = (pool(4, 0..60), pool(6, 60..120));
    let findings = |second: &[Arc<Network>], paired, trials: u64| {
        let found = |seed: &u64| {
            let drawn = rand::seq::index::sample(&mut stream(*seed, 0), 60, 16).into_iter().enumerate();
            let networks = drawn.map(|(place, one)| Arc::clone(if place < 8 { &four[one] } else { &second[one] }));
            let options = Options { density: Sweep::new(vec![0.1, 0.15]).ok(), paired, ..options("transitivity") };
            compare(&subjects(networks, 8), &options, &context).unwrap().tests[0].higher_in.is_some()
        };
        (0..trials).filter(found).count()
    };
    for paired in [false, true] {
        let (false_alarms, hits) = (findings(&four, paired, 200), findings(&six, paired, 20));
        assert!((3..=18).contains(&false_alarms) && hits >= 18, "{false_alarms} of 200, {hits} of 20");
    }
}

#[test]
fn one_absolute_threshold_is_pointed_out_and_equal_density_is_the_default() {
    // The same matrices' shapes, at two strengths.
    let network = |seed| {
        let scale = if seed < 10 { 1.0 } else { 0.7 };
        let cells = correlations(0.3, 4, 0.3, seed).matrix().into_iter().map(|r| if r == 1.0 { r } else { r * scale });
        let parts = Parts::from_matrix(60, cells);
        Arc::new(Network::new(parts, Direction::Declared, &Context::default()).unwrap())
    };
    let (subjects, context) = (subjects((0..20).map(network), 10), Context::default());
    let absolute = Options { min_weight: Sweep::new(vec![0.25]).ok(), ..options("clustering_mean") };
    let absolute = compare(&subjects, &absolute, &context).unwrap();
    assert_eq!(absolute.tests[0].higher_in.as_deref(), Some("ill"));
    assert!(absolute.notes[0].starts_with("The groups differ in density"), "{absolute}");
    let equal = compare(&subjects, &options("clustering_mean,traits"), &context).unwrap();
    assert!(equal.tests.iter().all(|test| test.higher_in.is_none() && test.curve.len() == 6), "{equal}");
    assert!(equal.notes.last().unwrap().starts_with("Every network was read as: a correlation matrix"), "{equal}");
    assert!(
        equal.confounds.density.estimate.p == 1.0 && equal.notes[0].starts_with("The groups differ in mean weight")
    );
}

#[test]
fn a_roster_matches_files_by_any_spelling_and_stacks_by_order() {
    let network = correlations(0.0, 1, 0.0, 1);
    let matched = |text: &str, files: &[&str], layers: usize| {
        let source = |&path: &&str| Source { path: path.into(), networks: vec![Arc::clone(&network); layers] };
        let subjects = roster(text)?.subjects(&files.iter().map(source).collect::<Vec<_>>())?;
        let described =
            |Subject { name, group, pair, .. }| format!("{name} {} {}", group.unwrap(), pair.unwrap_or_default());
        Ok::<_, crate::Error>(subjects.into_iter().map(described).collect::<Vec<_>>().join("|"))
    };
    let files = ["d/s1_rest.csv.gz", "d/s10_rest.csv"];
    assert_eq!(
        matched("age;ID;Group\n9;s10;a\n9;s2;b\n9;s1;b\n", &files, 1).unwrap(),
        "d/s10_rest.csv a |d/s1_rest.csv.gz b "
    );
    let visits = "file,subject,session\npre/x.csv,ann,pre\npost/x,ann,post";
    assert_eq!(
        matched(visits, &["d/post/x.csv", "d/pre/x.csv"], 1).unwrap(),
        "d/pre/x.csv pre ann|d/post/x.csv post ann"
    );
    assert_eq!(matched("id,group\n2,a\n1,b\n", &["all.npy"], 2).unwrap(), "2 a |1 b ");
    for (text, layers, fault) in [
        ("id,group\ns1,a\ns2,b", 1, "d/s10_rest.csv has no row"),
        ("id,group\ns1,a\ns1,b\ns10,a", 1, "several rows"),
        ("id,group\ns1,\ns10,a", 1, "empty cell"),
        ("id,group\ns1,NA\ns10,a", 1, "missing value"),
        ("group\na\nb", 1, "no column of file names"),
        ("id,arm\ns1,a", 1, "`group_column`"),
        ("", 1, "no column \"group\""),
    ] {
        let message = matched(text, &files, layers).unwrap_err().to_string();
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn a_misspelt_layer_does_not_make_a_stack_follow_the_rows() {
    let layer = |name: &str| {
        let parts = Parts { name: Some(name.to_owned()), ..Parts::default() };
        Arc::new(Network::new(parts, Direction::Undirected, &Context::default()).unwrap())
    };
    let stack = Source { path: "all.npz".into(), networks: ["ann", "bo", "cy"].map(layer).into() };
    let refusal = roster("id,group\ncy,a\nbob,a\nann,b").unwrap().subjects(&[stack]).unwrap_err().to_string();
    assert!(refusal.starts_with("all.npz#2 has no row"), "{refusal}");
}
