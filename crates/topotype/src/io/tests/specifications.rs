//! Formats as their specifications have them, and as the programs that own them export them.

use proptest::prelude::*;
use serde_json::json;

use super::round_trips::seeded;
use super::{check, check_with, meaning, read_with};

const DIMACS: &str = "c roads\np sp 4 3\nn 1 s\na 1 2 7\na 2 1 0\na 2 3 2\n";
const TNTP: &str = "<NUMBER OF ZONES> 1\t\t\n<NUMBER OF NODES> 4\n<NUMBER OF LINKS> 2\n<END OF METADATA>\n\n\
    ~ \tInit node \tTerm node \tCapacity \tLength (ft)\t;\n\t1\t2\t900\t0\t;\n 2 3 100 6;\n";
const GDF: &str = "nodedef> name VARCHAR, label VARCHAR(32), x DECIMAL(8,2)\n\
    a,'Lee, Ann',1\nb,O'Neil\n\"c\",\"say \"\"c\"\", d\"\ne,'tis,2\n\
    edgedef>node1 VARCHAR,node2 VARCHAR,directed BOOLEAN default true,weight DOUBLE\na,b,,3\nb,c,false,1\n";
const XGMML: &str = r##"<?xml version="1.0"?><graph label="n" directed="1" xmlns="http://www.cs.rpi.edu/XGMML">
    <att name="name" value="n"/><node id="-1" label="a"><att name="name" value="x"/><graphics/></node>
    <node id="9" label="g"><att><graph><node id="2" label="b"/><node xlink:href="#-1"/></graph></att></node>
    <edge source="-1" target="2"><att name="weight" value="3"/><att name="interaction" value="pd"/></edge>
    <edge source="2" target="3" cy:directed="0"><att name="interaction" value="pp"/></edge>
    <edge source="9" target="3"><att name="__isMetaEdge" value="1"/></edge><node id="3" label="c"/></graph>"##;
const CX: &str = r#"[{"numberVerification":[{"longNumber":281474976710655}]},
    {"edges":[{"@id":7,"s":1,"t":2,"i":"pd"},{"@id":8,"s":2,"t":3,"i":"pp"}]},{"nodes":[{"@id":1,"n":"a"}]},
    {"nodes":[{"@id":2,"n":"b"},{"@id":3}]},{"nodeAttributes":[{"po":3,"n":"name","v":"c"}]},
    {"edgeAttributes":[{"po":[7],"n":"weight","v":"3.0","d":"double"}]},{"status":[{"error":"","success":true}]}]"#;
const CX2: &str = r#"[{"CXVersion":"2.0","hasFragments":false},{"attributeDeclarations":[{
    "nodes":{"name":{"d":"string","a":"n"}},"edges":{"weight":{"d":"double","v":3},"interaction":{"a":"i"}}}]},
    {"nodes":[{"id":1,"x":0,"v":{"n":"a"}},{"id":2,"v":{"n":"b"}},{"id":3,"v":{"n":"c"}}]},
    {"edges":[{"id":0,"s":1,"t":2,"v":{"i":"pd"}},{"id":1,"s":2,"t":3,"v":{"weight":1,"i":"pp"}}]}]"#;

#[test]
fn dimacs() {
    check(
        "t",
        &[
            (DIMACS, "1>2 2>1 2>3 4"),
            ("c\r\np edge 3 2\r\ne 1 2\r\ne 2 3\r\n", "1-2 2-3"),
            ("p col 3 4\ne 1 2\ne 2 3\n", "1-2 2-3"),
            ("p tw 3 1\n1 2\n", "1-2 3"),
            ("p edge 3 3\ne 1 2\n", "!line 2: the file ends after 1 of 3"),
            ("p edge 3 1\ne 1 4\n", "!line 2: \"e 1 4\" does not join"),
            ("p edge 99999999999 1\n", "!line 1: the number of nodes"),
            ("p cnf 2 1\n1 -2 0\n", "!line 1: this is a DIMACS formula"),
            ("c p\np e\ne c\n", "c-e c-p e-p"),
        ],
    );
    check_with("t", json!({"min_weight": 5}), &[(DIMACS, "1>2 3 4"), ("p min 2 1\na 1 2 0 9 1\n", "1>2")]);
}

#[test]
fn tntp() {
    let trips = "<NUMBER OF ZONES> 3\n<END OF METADATA>\nOrigin \t1\n 1 : 0.0; 2 : 5.0;\n3 : 0;\nOrigin 2\n3:1;\n";
    check(
        "t",
        &[
            (TNTP, "1>2 2>3 4"),
            (&TNTP.replace(" 2 3 ", " 2 70 "), "1>2 2>70"),
            (&TNTP.replace("LINKS> 2", "LINKS> 3"), "!line 8: the file ends after 2 of 3"),
            (trips, "1>2 2>3"),
        ],
    );
    check_with("t", json!({"weight": "capacity", "min_weight": 500}), &[(TNTP, "1>2 3 4")]);
    check_with("t", json!({"weight": "length", "min_weight": 5}), &[(TNTP, "1 2>3 4")]);
    check("t.tntp", &[("Node X Y ;\n1 5 6 ;\n", "!this TNTP file holds the nodes' coordinates")]);
}

#[test]
fn gdf() {
    check(
        "t",
        &[
            (GDF, "'tis Lee, Ann>O'Neil O'Neil>say \"c\", d say \"c\", d>O'Neil"),
            ("nodedef>name\nedgedef>node1,node2\n#a,b\n", "#a-b"),
            ("nodedef>name\na\n", "!line 2: the file ends before `edgedef>`"),
            ("nodedef>name\nedgedef>node1,node2\na\n", "!line 3: the edge \"a\" lacks an end"),
        ],
    );
    check_with("t", json!({"min_weight": 2}), &[(GDF, "'tis Lee, Ann>O'Neil say \"c\", d")]);
}

#[test]
fn cytoscape() {
    check("t", &[(XGMML, "a>b b>c c>b g"), (CX, "a>b b>c"), (CX2, "a>b b>c")]);
    for options in [json!({"min_weight": 2}), json!({"relation": "pd"})] {
        check_with("t", options, &[(XGMML, "a>b c g"), (CX, "a>b c"), (CX2, "a>b c")]);
    }
    check(
        "t",
        &[
            (&CX.replace("true", "false"), "!its status says that the export failed"),
            (&CX.replace("\"t\":3", "\"t\":4"), "!line 2: an edge ends at \"4\""),
            (&CX2[..200], "!the JSON is malformed or cut short"),
            (&XGMML[..200], "!line"),
        ],
    );
}

#[test]
fn gexf_weights() {
    let file = |declared: &str, own: &str, values: [&str; 2]| {
        let [first, second] = values.map(|values| format!("<attvalues>{values}</attvalues>"));
        format!(
            r#"<gexf><graph>{declared}<nodes><node id="a"/><node id="b"/><node id="c"/></nodes><edges>
            <edge source="a" target="b">{first}</edge><edge source="b" target="c" {own}>{second}</edge>
            </edges></graph></gexf>"#
        )
    };
    let declare = |class: &str, id: u8, title: &str, default: &str| {
        format!(
            r#"<attributes class="{class}"><attribute id="{id}" title="{title}">{default}</attribute></attributes>"#
        )
    };
    let value = |id: u8, value: u8| format!(r#"<attvalue for="{id}" value="{value}"/>"#);
    let dynamic = file(&declare("edge", 0, "Weight", ""), "weight='9'", [&(value(0, 8) + &value(0, 1)), &value(0, 2)]);
    check_with("t", json!({"min_weight": 5}), &[(&dynamic, "a-b c")]);
    let both = declare("node", 0, "calls", "") + &declare("edge", 1, "calls", "");
    let apart = file(&both, "", [&value(1, 7), &(value(0, 99) + &value(1, 1))]);
    let by_default = file(&declare("edge", 0, "calls", "<default>8</default>"), "", ["", &value(0, 2)]);
    check_with("t", json!({"weight": "calls", "min_weight": 5}), &[(&apart, "a-b c"), (&by_default, "a-b c")]);
}

#[test]
fn json_graph_format_and_lists_of_lists() {
    let graph = r#""nodes":{"a":{},"b":{}},"edges":[{"source":"a","target":"b"}]"#;
    check(
        "t",
        &[
            (&format!(r#"{{"graphs":[{{{graph}}}]}}"#), "a>b"),
            (&format!(r#"{{"graph":{{"directed":false,{graph}}}}}"#), "a-b"),
            (&format!("{{{graph}}}"), "a-b"),
            ("[[0,1,1],[1,0,0],[1,0,0]]", "0-1 0-2"),
            ("[[0,5,0],[0,0,2],[0,0,0]]", "0>1 1>2"),
            ("[[1,2,5],[2,3,1],[3,4,2]]", "1-2 2-3 3-4"),
            ("[[0,1,1,0],[1,0,0,1]]", "?two_mode"),
            (r#"[["a","b",0],["b","a",1],["b","c",0]]"#, "a-b b-c"),
        ],
    );
    let weighted = [r#"[["a","b",5],["b","c",1]]"#, r#"[["a","b",{"weight":5}],["b","c",{"weight":1}]]"#];
    check_with("t", json!({"min_weight": 2}), &weighted.map(|text| (text, "a-b c")));
}

#[test]
fn sif_names_may_start_as_comments_do() {
    check("t.sif", &[("%x pp b\n#c pp b #d\n", "#c-#d #c-b %x-b"), ("# from a screen\na pp b\n", "a-b")]);
}

#[test]
fn other_binary_formats_are_named() {
    let matlab = format!("{:124}\0\x02IM", "MATLAB 7.0 MAT-file");
    let files: [(&[u8], &str); 6] = [
        (b"PAR1\x15\x04\x15\0", "a Parquet file"),
        (matlab.as_bytes(), "a MATLAB 7.3 file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "an .xls workbook"),
        (b"RDX3\nX\n\0\0\0\x03", "an RData"),
        (b"\x89PNG\r\n\x1a\n\0", "a PNG image"),
        (b"\x07\0\0\0\x01\xff", "binary data"),
    ];
    for (bytes, name) in files {
        assert!(meaning("t", bytes, json!({})).starts_with(&format!("!this is {name}")), "{name}");
    }
    check("t", &[("PAR1 F2\nF2 F5\n", "F2-F5 F2-PAR1")]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn damaged_text_is_refused_or_gives_a_small_graph(
        text in prop::sample::select(&[DIMACS, TNTP, GDF, XGMML, CX, CX2]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[0-9\"',;:<>()\n é-]{0,2}"), 1..4),
    ) {
        let mut letters: Vec<char> = text.chars().collect();
        for (place, length, new) in edits {
            let start = place.index(letters.len() - length);
            letters.splice(start..start + length, new.chars());
        }
        match read_with("t", String::from_iter(letters), json!({})) {
            Ok(graph) => prop_assert!(graph.edge_count() < text.len()),
            Err(error) => prop_assert!(error.is_input()),
        }
    }
}
