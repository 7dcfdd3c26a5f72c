//! What pandas, R, NumPy, Cytoscape and spreadsheets write.

use serde_json::json;

use super::{check, meaning, read_with};
use crate::Context;
use crate::io::read_table_bytes;

/// A ring of six with each node's next two neighbours, each row spelt from its number and its ends.
fn ring(row: impl Fn(usize, usize, usize) -> String) -> String {
    (0..12).map(|index| row(index, index / 2, (index / 2 + 1 + index % 2) % 6) + "\n").collect()
}

#[test]
fn row_numbers_and_numbered_columns_are_no_nodes() {
    let clean = &meaning("t", ring(|_, u, v| format!("{u} {v}")), json!({}));
    let indexed = ring(|row, u, v| format!("{row},{u},{v}"));
    let sorted_by_r = ring(|row, u, v| format!("\"{}\" {u} {v}", 12 - row));
    check(
        "t",
        &[
            (&format!(",Unnamed: 0,mentor,pupil\n{}", ring(|row, u, v| format!("{row},{row},{u},{v}"))), clean),
            (&format!("\"from\" \"to\"\n{sorted_by_r}"), clean),
            (&format!("\"mentor\" \"pupil\"\n{sorted_by_r}"), clean),
            (&format!("0,1,2\n{}", ring(|row, u, v| format!("{u},{v},{row}.0"))), clean),
            (&format!("from,to\n{}", ring(|_, u, v| format!("{u},{v}.0"))), clean),
            (&indexed, "?source,target"),
            (
                &ring(|row, _, _| format!("{} {} 1", row + 1, row / 12)),
                "0-1 0-10 0-11 0-12 0-2 0-3 0-4 0-5 0-6 0-7 0-8 0-9",
            ),
            ("from to\n1 2 0.5\n2 3 0.7\n", "1-2 2-3"),
            ("0 0 1 1 2 2 3\n1 2 2 3 3 4 4\n", "?source,target"),
        ],
    );
}

#[test]
fn matrices_and_cross_tables() {
    check(
        "t",
        &[
            ("V1,V2,V3\n0,1,0\n1,0,1\n0,1,0\n", "V1-V2 V2-V3"),
            ("V1,V2,V3\n1,2,5\n2,3,1\n3,4,2\n", "1-2 2-3 3-4"),
            ("K,Na,Cl\n0,1,0\n1,0,1\n0,1,0\n", "Cl-Na K-Na"),
            (",Var1,Var2,Freq\n1,a,b,2\n2,a,c,0\n3,b,c,1\n", "a-b b-c"),
        ],
    );
}

#[test]
fn printed_tables_and_other_tools() {
    check(
        "t",
        &[
            ("```\n| source | target |\n|---|:---:|\n| a | b |\n```\n", "a-b"),
            ("a b\tc\t{'weight': 1}\nc\td\t{'weight': 0}\n", "a b-c d"),
            ("a,b,{'x': 1, 'weight': 0}\nb,c,{'x': 1, 'weight': 2}\n", "a b-c"),
            ("a b {'x': 1, 'weight': 0}\nb c {'x': 1, 'weight': 2}\n", "a b-c"),
            ("SUID,interaction,name,selected\n7,pp,a (x) (pp) b,false\n8,pd,b (pd) c,false\n", "a (x)-b b-c"),
            ("name,friend1,friend2\nann,bo,cy\nbo,ann,\ncy,bo,dee\n", "ann-bo ann-cy bo-cy cy-dee"),
            ("[(1, 2),\n (2, 3),\n (3, 1)]\n", "1-2 1-3 2-3"),
            ("[1, 2]\n[2, 3]\n", "1-2 2-3"),
            ("1 - 2\n2 - 3\n", "1-2 2-3"),
            ("a -> b\n", "a>b"),
            ("1,2\n2,3\n#N/A,3\n3,4\n", "!line 3: an end is \"#N/A\""),
            ("source,target\nsource,a\nsource,target\n", "a-source source-target"),
        ],
    );
}

#[test]
fn ids_are_one_in_any_normal_form() {
    check(
        "t",
        &[
            ("from,to\nJos\u{e9},a\nJose\u{301},b\n", "Jos\u{e9}-a Jos\u{e9}-b"),
            ("from,to\nJose\u{301},a\nJos\u{e9},b\nJose,b\n", "Jose-b Jose\u{301}-a Jose\u{301}-b"),
            (",e\u{301},b\nb,1,0\n\u{e9},0,1\n", "b-\u{e9}"),
            (r#"{"nodes":["\u00e9","b"],"links":[["e\u0301","b"]]}"#, "b-\u{e9}"),
        ],
    );
}

#[test]
fn ids_that_look_alike_are_remarked_on() {
    for [one, other] in [["Jo", "Ｊｏ"], ["O'Neil", "O’Neil"], ["Ann Lee", "ann\u{a0}lee."]] {
        for (name, text) in [("t", format!("from,to\n{one},{other}\n")), ("t.sif", format!("{one}\tpp\t{other}\n"))] {
            let graph = read_with(name, text, json!({})).unwrap();
            assert!(graph.notes().iter().any(|note| note.starts_with("ids as alike as")), "{other} in {name}");
        }
    }
}

#[test]
fn ids_that_a_spreadsheet_rounded_are_remarked_on() {
    let graph = read_with("t", "from,to\n5,1.23457E+17\n", json!({})).unwrap();
    assert!(graph.notes().iter().any(|note| note.contains("rounded ids such as 1.23457E+17")));
}

#[test]
fn any_table_gives_its_header_and_rows() {
    let read = |bytes| read_table_bytes(bytes, &Context::default());
    let text = "\u{feff}Subjects\r\nfile;group;age\r\n\r\na.csv; ill ;1,5\r\nb.csv;well\r\n";
    let rows = read(text.encode_utf16().flat_map(u16::to_le_bytes).collect()).unwrap();
    assert_eq!(rows, [["file", "group", "age"], ["a.csv", "ill", "1,5"], ["b.csv", "well", ""]]);
    assert_eq!(read(b"group\nvery ill\nwell\n".to_vec()).unwrap(), [["group"], ["very ill"], ["well"]]);
    assert!(read(b"a,b\n1,2\n1,2,3\n".to_vec()).unwrap_err().to_string().starts_with("line 3"));
}
