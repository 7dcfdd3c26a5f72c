//! Finding the ends among other columns.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Map, Value, json};

use crate::io::tests::{check, meaning, read_with};

/// Random pairs of different nodes, numbered from 1.
fn edges(nodes: usize, count: usize) -> Vec<[usize; 2]> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    std::iter::repeat_with(|| [(); 2].map(|()| rng.random_range(1..=nodes)))
        .filter(|[u, v]| u != v)
        .take(count)
        .collect()
}

/// Each edge as a row, spelt from its position and its ends.
fn table(edges: &[[usize; 2]], row: impl Fn(usize, usize, usize) -> String) -> String {
    edges.iter().enumerate().map(|(at, &[u, v])| row(at, u, v) + "\n").collect()
}

/// What the file means under each reading that its refusal offers.
fn offered(text: &str) -> Vec<String> {
    let message = read_with("t", text, json!({})).unwrap_err().to_string();
    let options = |line: &str| {
        let given = line.split('`').skip(1).step_by(2);
        let typed = |option: &str| match option.split_once(": ") {
            Some((name, value)) => (name.to_owned(), serde_json::from_str(value).unwrap()),
            None => (option.to_owned(), json!(true)),
        };
        Value::Object(Map::from_iter(given.map(typed)))
    };
    message.lines().filter(|line| line.starts_with("  `")).map(|line| meaning("t", text, options(line))).collect()
}

#[test]
fn clocks_row_numbers_and_layers_are_passed_over() {
    type Spelling = fn(usize, usize, usize) -> String;
    let layouts: [(&str, Spelling); 12] = [
        ("", |at, u, v| format!("{} {u} {v}", 20 * (at / 3))),
        ("", |at, u, v| format!("{}\t{u}\t{v}\tclass{}\tclass{}", 1_500_000_000 + at, u % 3, v % 3)),
        ("", |at, u, v| format!("2020-03-{:02} 12:00,{u},{v}", 1 + at % 28)),
        ("", |at, u, v| format!("{at} {u} {v} 0.5")),
        ("", |at, u, v| format!("{} {u} {v} 1", 1 + at / 50 % 2 * usize::from(at < 100) + 2 * usize::from(at >= 100))),
        ("", |_, u, v| format!("link {u} {v}")),
        ("", |at, u, v| format!("pipe{at};{u};{v};{}", 100 + at % 7)),
        ("t,i,j\n", |at, u, v| format!("{},{u},{v}", at / 4)),
        ("V1,V2,V3\n", |at, u, v| format!("{},{u},{v}", 20 * at)),
        ("start,end,who,whom\n", |at, u, v| format!("{},{},{u},{v}", 1_500_000_000 + at, 1_500_000_005 + at)),
        ("% ~\tfrom\tto\tcapacity\t;\n", |at, u, v| format!("\t{u}\t{v}\t{}\t;", 4500 * (1 + at % 2))),
        ("from\tto\n", |_, u, v| format!("\t{u}\t{v}")),
    ];
    // The second is too long to be judged by all its rows.
    for edges in [edges(30, 150), edges(3000, 20_000)] {
        let clean = meaning("t", table(&edges, |_, u, v| format!("{u} {v}")), json!({}));
        for (header, row) in layouts {
            let text = header.to_owned() + &table(&edges, row);
            let found = meaning("t", &text, json!({}));
            assert!(found == clean, "{}\nmeans {}", &text[..80], &found[..found.len().min(80)]);
        }
    }
}

#[test]
fn weights_and_times_after_the_ends_change_nothing() {
    let tree: Vec<_> = (2..200).map(|child| [child, child / 2]).collect();
    let star: Vec<_> = (2..40).map(|leaf| [1, leaf]).collect();
    for edges in [edges(6, 100), edges(30, 150), edges(500, 400), edges(3000, 20_000), tree, star] {
        let clean = meaning("t", table(&edges, |_, u, v| format!("{u} {v}")), json!({}));
        for (weights, times) in [(1, false), (5, false), (5, true)] {
            let time = |at| if times { format!(" {}", 1_500_000_000 + at) } else { String::new() };
            let text = table(&edges, |at, u, v| format!("{u} {v} {}{}", 1 + at * at % 11 % weights, time(at)));
            assert!(meaning("t", &text, json!({})) == clean, "{}", &text[..80]);
        }
    }
}

#[test]
fn a_layer_is_a_relation() {
    let text = table(&edges(30, 400), |at, u, v| format!("{} {u} {v} 1", 1 + at / 399));
    assert_eq!(read_with("t", text, json!({"relation": "2"})).unwrap().edge_count(), 1);
}

#[test]
fn a_refusal_offers_the_right_reading() {
    let edges = edges(9, 40);
    let clean = meaning("t", table(&edges, |_, u, v| format!("gene{u} drug{v}")), json!({}));
    let records = table(&edges, |at, u, v| format!("{at},lab{},gene{u},drug{v}", at % 4));
    assert!(offered(&format!("record,lab,gene,drug\n{records}")).contains(&clean));
    let numbered = table(&edges[..12], |_, u, v| format!("{u},{v}"));
    let readings = [json!({"two_mode": true}), json!({})].map(|options| meaning("t", &numbered, options));
    assert_eq!(offered(&format!("plant_id,insect_id\n{numbered}")), readings);
    assert_eq!(offered("0,1,2\n900,a,b\n920,b,c\n940,c,a\n")[0], "a-b a-c b-c");
}

#[test]
fn a_table_of_nodes_is_no_network() {
    let people = table(&edges(3, 20), |at, u, _| format!("{at},person{at},group{u}"));
    let labels = table(&edges(3, 20), |at, _, _| format!("{at} name{at}"));
    check("t", &[(&format!("id,name,group\n{people}"), "?source,target"), (&labels, "?source,target")]);
}

#[test]
fn a_missing_end_is_no_node() {
    check(
        "t",
        &[
            ("\"from\",\"to\"\n\"a\",\"b\"\n\"c\",NA\n\"a\",\"NA\"\n", "NA-a a-b c"),
            ("from,to\n1,2\n3,NA\n-,4\n", "1-2 3 4"),
            ("from,to\na,b\nc,NA\nd,NA\n", "a-b c d"),
            ("from,to\na,b\nc,\"NA\"\nd,\"NA\"\n", "a-b c d"),
            ("time,from,to\n1,1,2\n2,2,3\nTotal,3,5\n", "1-2 2-3"),
            ("from,to\nZA,NA\nNA,BW\nZA,BW\n", "BW-NA BW-ZA NA-ZA"),
            ("from,to\n1,2.0\n2,3.0\n4,\n", "1-2 2-3 4"),
            ("from,to\na,b\n,c\n", "!line 3: an edge needs two ends"),
        ],
    );
}

#[test]
fn pandas_header_is_told_from_an_edge() {
    check(
        "t",
        &[
            ("0,1\n5,6\n6,7\n", "5-6 6-7"),
            ("0,1,2\n5,6,0.5\n6,7,0.2\n", "5-6 6-7"),
            ("0,1\n1,2\n2,3\n", "0-1 1-2 2-3"),
            ("0,1\n2,3\n3,4\n", "0-1 2-3 3-4"),
            (&format!("0,1\n{}", table(&edges(9, 20), |_, u, v| format!("{u},{v}"))), "?header"),
            ("0 1\n5 6\n6 7\n", "0-1 5-6 6-7"),
        ],
    );
}
