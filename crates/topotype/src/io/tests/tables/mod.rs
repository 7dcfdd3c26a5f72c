mod ends;
mod layouts;

use serde_json::json;

use super::{check, check_with, meaning};

#[test]
fn ids_are_text() {
    check(
        "t",
        &[("007 7\n7 NA\n1e3 1000\n", "007-7 1000-1e3 7-NA"), ("1 2\n2 4294967296\n3 3\n", "1-2 2-4294967296 3")],
    );
}

#[test]
fn comments_declare_direction_weights_modes_and_length() {
    check(
        "t",
        &[
            ("# Directed graph: x\n1\t2\n2\t3\n", "1>2 2>3"),
            ("# Directed graph: x\n1\t2\n2\t1\n", "1-2"),
            ("# Undirected graph\n1 2 0\n2 3 1 # remark\n", "1-2 2-3"),
            ("% asym posweighted\n1 2 0\n2 3 1\n", "1 2>3"),
            ("% bip unweighted\n1 1\n1 2\n", "column 1-row 1 column 2-row 1"),
            ("# source target weight\na b 0\nb c 1\n", "a b-c"),
            ("# Nodes: 3 Edges: 3\n1 2\n2 3\n", "!line 3: the file ends after 2 of the 3 edges"),
            ("% sym unweighted\n% 3 9 9\n1 2\n", "!line 3: the file ends after 1 of the 3 edges"),
        ],
    );
}

#[test]
fn a_header_never_becomes_an_edge() {
    let headers = [
        "source,target",
        "SOURCE,TARGET",
        "From,To",
        "gene_1,gene_2",
        "Person A,Person B",
        "u,v",
        "V1,V2",
        "#node1,node2",
        "\"sourceNodeId\",\"targetNodeId\"",
        "My network\n\nsource,target",
        "Ties,\n,\n Source , Target ",
        "actor,partner",
        "Exported on May 3, 2020\nsource,target",
        "# source, target",
        "sep=,\nsource,target",
    ];
    for header in headers {
        check("t.csv", &[(&format!("{header}\nann,bo\nbo,cy\n"), "ann-bo bo-cy")]);
    }
    let star: String = (0..30).map(|leaf| format!("hub,leaf {leaf}\n")).collect();
    assert_eq!(meaning("t.csv", format!("Mentor,Pupil\n{star}"), json!({})), meaning("t.csv", &star, json!({})));
    check(
        "t.csv",
        &[
            ("Mentor,Pupil\n1,2\n2,3\n", "1-2 2-3"),
            ("Mentor,Pupil,Years\nann,bo,2\nbo,cy,1\n", "ann-bo bo-cy"),
            ("Mentor,Pupil\nann,bo\nbo,cy\n", "?header"),
            ("source,target\n1,2\nsource,target\n2,3\n", "1-2 2-3"),
            ("A title here\n1 2\n2 3\n", "1-2 2-3"),
            ("source,target\n", "!it holds no edges"),
            ("", "!it holds no edges"),
        ],
    );
}

#[test]
fn an_edge_never_becomes_a_header() {
    check(
        "t.csv",
        &[
            ("node1,node2\nnode3,node4\n", "node1-node2 node3-node4"),
            ("u v\nv w\n", "u-v v-w"),
            ("x,y\na,b\nb,c\n", "a-b b-c x-y"),
            ("hub 1\n1 2\n2 3\n", "1-2 1-hub 2-3"),
            ("a,b,NA\nc,d,1\nd,e,2\n", "a-b c-d d-e"),
            ("ann,bo\n", "ann-bo"),
        ],
    );
}

#[test]
fn cells_are_read_as_people_save_them() {
    check(
        "t.csv",
        &[
            ("from;to;weight\rAnn Lee;Bo;1,5\rBo;Cy;0,0\r", "Ann Lee-Bo Cy"),
            ("from,to\n \"Lee, \"\"A\"\"\" , Bo\u{a0}\n\n,\nBo,\"Big\" Joe", "\"Big\" Joe-Bo Bo-Lee, \"A\""),
            ("from,to\n#rust,C#\n# a remark\nC#,#go\n", "#go-C# #rust-C#"),
            ("#a #b\n#b c\n", "#a-#b #b-c"),
            (",a,b\n0,35,7\n1,35,8\n", "35-7 35-8"),
            ("\"from\" \"to\"\n\"1\" \"a\" \"b c\"\n\"2\" \"a\" \"d\"\n", "a-b c a-d"),
            ("id,label,Target,Source,Type\n1,x,b,a,Directed\n2,y,c,b,Undirected\n", "a>b b>c c>b"),
            ("Ann Lee\tBo\nBo\tCy Dee\n", "Ann Lee-Bo Bo-Cy Dee"),
            ("1 2\t0.5\n2\t3 0.5\n", "1-2 2-3"),
            ("1 2 0,5\n2 3 1,5\n", "1-2 2-3"),
            ("0 1 {'weight': 0, 'x': 2}\n1 2 {}\n", "0 1-2"),
            ("a|b\nb|c\n", "a-b b-c"),
            ("from;to\n1 a;2 5\n3 4;2 5\n", "1 a-2 5 2 5-3 4"),
            ("(1, 2)\n(2, 3)\n", "1-2 2-3"),
            ("0,1\nann,bo\nbo,cy\n", "ann-bo bo-cy"),
        ],
    );
}

#[test]
fn encodings_keep_names_apart() {
    let text = "source,target\nJosé García,Josè García\nJosé García,François Müller\n";
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, encoding_rs::WINDOWS_1252.encode(text).0.into_owned(), format!("\u{feff}{text}").into_bytes()]
    {
        assert_eq!(meaning("t.csv", bytes, json!({})), "François Müller-José García Josè García-José García");
    }
    assert!(
        meaning("t.csv", b"\xef\xbb\xbfa,b\nb,\xff\n", json!({})).starts_with("!line 2: the text is not valid UTF-8")
    );
}

#[test]
fn a_faulty_row_is_an_error_with_its_line() {
    check(
        "t.csv",
        &[
            ("1 2\n2 3\n3 1\n1 4\n3", "!line 5: an edge needs two ends"),
            ("from,to,weight\na,b,1\nb,c,2\nc,d", "!line 4: the last row has 2 of 3 cells"),
            ("from,to\na,b\nLee, Ann,b\n", "!line 3: the row has 3 cells"),
            ("from,to\na,\"b\nb,c\n", "!line 2: a quote is never closed"),
            ("<html>\n<p>Not found</p>\n", "!this is XML or HTML"),
        ],
    );
}

#[test]
fn a_stray_weight_matters_only_to_a_threshold() {
    let table = "from,to,weight\na,b,1\nb,c,2\nc,d,x\nTotal,,3\n";
    check("t.csv", &[(table, "a-b b-c c-d")]);
    check_with("t.csv", json!({"min_weight": 1}), &[(table, "!line 4: the weight \"x\" is not a number")]);
}

#[test]
fn unclear_columns_are_asked_for() {
    let table = "year,role,id,contact\n1990,,1,2\n1990,,2,3\n";
    check("t.csv", &[(table, "?source,target"), ("Ann Lee Bo\nBo Cy\nCy Di Po\nBo Ed\n", "?format,source,target")]);
    check(
        "t",
        &[("31220 1 2\n31240 2 3\n31260 3 1\n", "?source,target"), ("Id,Label\n1,ann\n2,bo\n", "?source,target")],
    );
    check_with("t.csv", json!({"source": "ID", "target": "4"}), &[(table, "1-2 2-3")]);
    check_with("t.csv", json!({"source": "who", "target": "4"}), &[(table, "!there is no column \"who\"")]);
    check_with("t.csv", json!({"relation": "kin"}), &[("from,to,type\na,b,kin\nb,c,work\n", "a-b c")]);
    check_with("t.csv", json!({"node_list": ["2", "9"]}), &[("1 2\n", "1-2 9"), ("", "2 9")]);
}

#[test]
fn a_line_of_counts_is_no_edge() {
    let ring: String =
        (1..=20).map(|node| format!("{node} {}\n{node} {}\n", node % 20 + 1, (node + 1) % 20 + 1)).collect();
    for counts in ["20 40", "20 20 40", "20"] {
        assert_eq!(meaning("t", format!("{counts}\n{ring}"), json!({})), meaning("t", &ring, json!({})), "{counts}");
    }
    check("t", &[("3 2\n1 2\n1 3\n", "1-2 1-3 2-3"), ("4 5\n1 2\n1 3\n1 4\n2 3\n3 4\n", "?header")]);
}

#[test]
fn adjacency_lists() {
    check("t.adjlist", &[("# made by networkx\na b c\nb c\nd\n", "a-b a-c b-c d"), ("1: 2 3\n2:\n", "1-2 1-3")]);
    check("t", &[("0 1 2 3\n1 2 3\n2 3\n3\n4\n", "0-1 0-2 0-3 1-2 1-3 2-3 4")]);
    check("t", &[("0 1 2 3\n1 0 2 3\n2 0 1 3\n3 0 1 2\n4 0 1 2\n", "?format,source,target")]);
}

#[test]
fn matrices() {
    check(
        "t.csv",
        &[
            (",a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n", "a-b b-c"),
            ("Title\nname;c;b;a\na;;0,5;\nb;;;\nc;;;1\n", "a>b c>a"),
            ("a b c\na 0 1 0\nb 1 0 0\nc 0 0 0\n", "a-b c"),
            ("\"\",X1,X2,X3\n1,0,1,0\n2,1,0,0\n3,0,0,0\n", "1-2 3"),
            (",a,b,c\na,\nb,1,\nc,0,1,\n", "a-b b-c"),
            ("a,b,c\n0,1,0\n1,0,1\n0,1,0\n", "a-b b-c"),
            ("0,1,2,3\n0,1,0,0\n1,0,1,0\n0,1,0,0\n0,0,0,0\n", "0-1 1-2 3"),
            ("a,0,1,0\nb,1,0,1\nc,0,1,0\n", "a-b b-c"),
            ("0 1 0\n1 0 1\n0 1 0\n", "0-1 1-2"),
            (",0.5,0.2,0\n0.5,,0,0\n0.2,0,,0\n0,0,0,\n", "0-1 0-2 3"),
            (",a,b,c,Total\na,0,1,0,1\nb,1,0,0,1\nc,0,0,0,0\nTotal,1,1,0,2\n", "a-b c"),
            ("a,b,c,\n0,1,0,a\n1,0,0,b\n0,0,0,c\n0,0,0,d\n", "?source,target"),
            (",a,b,c\na,0,1,0\nb,1,0,#REF!\nc,0,2,0\n", "!line 3: \"#REF!\" is not a number"),
            ("1 2 5\n2 3 1\n3 4 2\n", "1-2 2-3 3-4"),
            (",x,y,z\na,1,0,0\nb,1,1,0\n", "a-x b-x b-y z"),
            ("who,x,y,z\na,1,0,0\nb,1,1,0\n", "a-x b-x b-y z"),
            (",a,b,c\na,0,1,0\nb,1,0,2\n", "?two_mode,directed"),
            ("0 1 0 0 1\n1 0 1 0 0\n0 1 0 0 0\n", "?two_mode"),
            (",a,b,c\na,0,1,0\nb,1,0,2\nc,0", "!line 4: the row has 1 value"),
        ],
    );
    check_with("t", json!({"two_mode": true}), &[(",1,2\n1,0,1\n", "column 1 column 2-row 1")]);
}

#[test]
fn a_row_that_tidying_leaves_empty_is_blank() {
    let matrix = json!({"format": "matrix"});
    check_with("m.txt", matrix.clone(), &[("\"\" a b\na 0 1\n\"\" # remark\nb 1 0\n", "a-b")]);
    check_with("m.csv", matrix, &[(",a,b\na,0,1\n(,)\nb,1,0\n", "a-b")]);
}

#[test]
fn lgl_is_not_taken_for_an_edge_list() {
    check("g.lgl", &[("# a\nb 1.0\nc 2.0\n# b\nc 1\n", "!LGL files are not read")]);
}
