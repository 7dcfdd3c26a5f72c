//! Matrices and adjacency lists in their less usual shapes.

use serde_json::json;

use crate::io::tests::{check, check_with};

#[test]
fn rows_may_have_several_labels() {
    check(
        "t",
        &[
            (",,1,2,3\n1,ann,0,1,0\n2,bo,0,0,1\n3,cy,0,0,0\n", "1>2 2>3"),
            ("group,name,ann,bo,cy\nx,ann,0,1,0\nx,bo,1,0,0\ny,cy,0,0,0\n", "ann-bo cy"),
            (",,x,y,z\nA,a,1,0,0\nA,b,0,1,0\nB,a,0,0,1\n", "A a-x A b-y B a-z"),
        ],
    );
}

#[test]
fn prey_and_predators_that_share_labels_are_one_web() {
    let cut_short = ",fox,hare,kale\nfox,0,1,0\nhare,0,0,1\n";
    check(
        "t",
        &[
            (",hare,fox\nkale,1,0\nmoss,1,0\nhare,0,1\n", "hare>fox kale>hare moss>hare"),
            (",sea.hare,fox\nkale,1,0\nmoss,1,0\nsea hare,0,1\n", "kale>sea hare moss>sea hare sea hare>fox"),
            (
                ",bee,fly,Other\nrose,1,0,0\nsage,0,1,0\nOther,0,0,1\n",
                "column Other-row Other column bee-row rose column fly-row sage",
            ),
            (",HARE,FOX\n,-,-\nkale,1,0\nmoss,1,0\nhare,0,1\n", "hare>FOX kale>hare moss>hare"),
            (cut_short, "?two_mode,directed"),
        ],
    );
    check_with("t", json!({"directed": true}), &[(cut_short, "fox>hare hare>kale")]);
}

#[test]
fn margins_are_no_nodes() {
    check(
        "t",
        &[(",Num. of hosts sampled,flea,tick\nvole,20,1,0\nmole,31,0,2\nAbundance,,1,2\n", "flea-vole mole-tick")],
    );
}

#[test]
fn an_oblong_matrix_from_r_is_no_edge_table() {
    let matrix = "V1,V2,V3,V4\n1,0,0,0\n0,1,1,0\n0,0,0,1\n";
    check("t", &[(matrix, "?two_mode"), ("\"\",V1,V2,V3\na,1,0,0\nb,0,1,1\n", "V1-a V2-b V3-b")]);
    check_with("t", json!({"two_mode": true}), &[(matrix, "0-V1 1-V2 1-V3 2-V4")]);
}

#[test]
fn a_failed_formula_is_blamed_by_its_cell() {
    let blame = "!line 2: \"#DIV/0!\" is not a number, in column 3";
    check("t", &[("0 1 0\n1 0 #DIV/0!\n0 1 0\n", blame), ("who,x,y,z\na,1,#DIV/0!,0\nb,1,1,0\n", blame)]);
}

#[test]
fn names_may_be_tuples() {
    let path = "(0, 0)-(0, 1) (0, 1)-(1, 1)";
    let spelt = |gap: &str, end: &str| format!("(0, 0){gap}(0, 1){end}\n(0, 1){gap}(1, 1){end}\n");
    check(
        "t",
        &[(&spelt(" ", " {}"), path), (&spelt(" ", ""), path), (&spelt(",", ""), path), (&spelt("\t", ""), path)],
    );
}

#[test]
fn a_mark_may_set_a_node_off_from_its_neighbours() {
    let lists = [
        "1: 2, 3\n2: 3\n3:\n",
        "1:2,3\n2:3\n3:\n",
        "1:2 3\n2:3\n",
        "1 : [2, 3]\n2 : [3]\n",
        "1|2,3\n2|3\n3|\n",
        "1|2 3\n2|3\n3|1\n",
        "# networkx\n1 2\n2 {}\n3 {}\n2 1\n3 {'weight': 2, 'x': 1}\n3 0\n",
        "1|2\n2|{}\n3|{}\n2|1\n3|{}\n3|0\n",
    ];
    check("t", &lists.map(|list| (list, "1-2 1-3 2-3")));
    check(
        "t",
        &[
            ("name,friends\na,\"['b', 'c']\"\nb,['c']\nc,[]\n", "a-b a-c b-c"),
            ("Ann Lee|Bo\nBo|Cy Dee\nCy Dee|Ann Lee\n", "Ann Lee-Bo Ann Lee-Cy Dee Bo-Cy Dee"),
            ("1|2\n2|{}\n", "!line 2: the last node lacks 1 neighbour"),
        ],
    );
}

#[test]
fn matrix_market_may_be_skew_or_lack_its_sizes() {
    let file = |kind: &str, body: &str| format!("%%MatrixMarket matrix {kind}\n{body}");
    check(
        "t",
        &[
            (&file("coordinate pattern general", "4 1\n1 2\n"), "1>2 4>1"),
            (&file("coordinate integer symmetric", "2 1 5\n3 2 0\n4 1 2\n"), "1-2 1-4 3"),
        ],
    );
    let skew = [
        file("coordinate real skew-symmetric", "3 3 2\n2 1 -2\n3 1 3\n"),
        file("array real skew-symmetric", "3 3\n-2\n3\n0\n"),
    ];
    check_with("t", json!({"min_weight": 1}), &[(&skew[0], "1>2 3>1"), (&skew[1], "1>2 3>1")]);
}

#[test]
fn exports_with_marks_and_headings_of_their_own() {
    check(
        "t",
        &[
            ("1::2::5\n2::3::4\n", "1-2 2-3"),
            ("[PIPES]\n;ID\tNode1\tNode2\nP1\ta\tb\t;\nP2\tb\tc\t;\n", "a-b b-c"),
            ("plant,bee,fly,All\nrose,1,0,1\nsage,0,2,2\nAll,1,2,3\n", "bee-rose fly-sage"),
            ("Asker,Adviser,When\nann,bo,2021-05-01\nbo,cy,2021-05-02\n", "ann-bo bo-cy"),
            (",,sp,w,x,y,z\nge,sp,no,1,2,3,4\nA,a,1,1,1,0,0\nA,b,2,0,0,1,1\n", "A a-w A a-x A b-y A b-z"),
        ],
    );
}

#[test]
fn a_matrix_may_have_its_labels_in_any_column() {
    check(
        "m.csv",
        &[
            ("a,b,c,name\n0,1,0,a\n1,0,1,b\n0,1,0,c\n", "a-b b-c"),
            ("a,b,name,c\n0,1,c,0\n0,1,a,0\n1,0,b,1\n", "a-b b-c"),
            ("1,2,3,id\n0,1,1,1\n0,0,1,2\n0,0,0,3\n", "1>2 1>3 2>3"),
            ("a,b,c,name\n0,1,0,a\n1,0,one,b\n0,1,0,c\n", "!line 3: \"one\" is not a number, in column 3"),
            // The last column of these distances repeats the first row, but names nothing.
            ("0,1,2,3\n1,0,1,2\n2,1,0,1\n3,2,1,0\n", "0-1 0-2 0-3 1-2 1-3 2-3"),
        ],
    );
}
