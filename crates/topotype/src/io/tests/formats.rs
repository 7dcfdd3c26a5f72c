use serde_json::json;

use super::{check, check_with};

#[test]
fn gml() {
    let two = "graph [ label \"x\" node [ id 1 ] ] graph [ label \"y\" node [ id 2 ] ]";
    check(
        "t",
        &[
            (
                "graph [ edge [ source 1 target 2 ] node [ id 1 label \"a &amp; [b]\" ] \
                 node [ id 2 g [ id 7 ] ] directed 1 ]",
                "a & [b]>2",
            ),
            ("# c\ngraph[node[id 1 label \"p\"]node[id 2 label \"p\"]edge[source 1 target 2 value 0]]", "p (1) p (2)"),
            ("graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]", "!line 3: an edge ends at \"2\""),
            ("graph [\nnode [ id 1 ]\nnode [ id 1 ]\n]", "!line 3: the node \"1\" is declared twice"),
            ("graph [\nnode [ id 1 ]\n", "!line 2: the file ends"),
            (&format!("graph [ {}", "a [ ".repeat(200)), "!line 1: lists nest"),
            (two, "?graph"),
        ],
    );
    check_with("t", json!({"graph": "y"}), &[(two, "2")]);
}

#[test]
fn graphml() {
    let file = |body: &str| {
        let keys = r#"<key id="w" for="edge" attr.name="weight"><default>0</default></key>
            <key id="n" for="node" attr.name="name"/>"#;
        format!(r#"<?xml version="1.0"?><graphml>{keys}<graph edgedefault="undirected">{body}</graph></graphml>"#)
    };
    let nodes = r#"<node id="a"><data key="n">A &amp; Z</data><graph><node id="b"/></graph></node><node id="c"/>"#;
    let edges =
        r#"<edge source="a" target="b" directed="true"><data key="w">2</data></edge><edge source="b" target="c"/>"#;
    check(
        "t",
        &[
            (&file(&format!("{nodes}{edges}")), "A & Z>b c"),
            (file(nodes).trim_end_matches("</graphml>"), "!line 2: the file ends inside an element"),
            (&file("<hyperedge/>"), "!line 2: hyperedges"),
            (&file(&"<a>".repeat(200)), "!line 2: elements nest"),
            (
                "<!DOCTYPE x [<!ENTITY e SYSTEM \"e.txt\">]><graphml><graph><node id=\"&e;\"/></graph></graphml>",
                "!line 1",
            ),
        ],
    );
}

#[test]
fn gexf() {
    let file = r#"<gexf><graph defaultedgetype="directed"><nodes>
        <node id="0" label="a"><nodes><node id="1" label="b"/></nodes></node>
        <node id="2"/></nodes><edges><edge source="0" target="1"/><edge source="1" target="2" type="mutual" kind="kin"/>
        <edge source="0" target="2" weight="0"/></edges></graph></gexf>"#;
    check("t", &[(file, "2>b a>b b>2")]);
    check_with("t", json!({"relation": "kin"}), &[(file, "2-b a")]);
}

#[test]
fn dynetml() {
    let file = r#"<DynamicNetwork><MetaNetwork><nodes>
        <nodeclass type="Agent" id="who"><node id="a"/><node id="b"/></nodeclass>
        <nodeclass type="Task" id="what"><node id="t"/></nodeclass></nodes><networks>
        <network source="who" target="who" id="talks"><link source="a" target="b"/></network>
        <network sourceType="agent" targetType="task" id="does"><link source="a" target="t" value="1"/>
        <link source="b" target="t" value="0.0"/></network></networks></MetaNetwork></DynamicNetwork>"#;
    check("t", &[(file, "a>b a>t t>a")]);
    check_with("t", json!({"relation": "talks"}), &[(file, "a>b")]);
}

#[test]
fn pajek() {
    let relations = "*Vertices 3\n*Edges :0 \"kin\"\n1 2\n*Edges :1 \"work\"\n2 3\n0: 1 3\n";
    check(
        "t",
        &[
            ("% c\n*vertices 3\n1 \"a \"b\" c\" 0.1\n3 \"open\n*Arcs\n*Edges\n1 2 1 c Red\n", "2-a \"b\" c open"),
            ("*Vertices 3\n1 a 0 0 ellipse k \"v w\"\n*Arcslist\n1 2 3\n*Edgeslist\n2 3\n", "2>3 3>2 a>2 a>3"),
            ("*Network n\n*Vertices 3 1\n*Matrix\n0 2\n*Partition p\n*Vertices 3\n1\n1\n2\n", "1-3 2"),
            ("*Vertices 2\n*Matrix\n0 1\n0", "!line 4: the matrix ends"),
            ("*Vertices 2\n*Edges\n1 3\n", "!line 3: \"3\" is not one of the 2 vertices"),
            ("*Vertices 3\n1 a\n", "!line 2: the file ends after 1 of 3"),
            ("*Vertices 99999999999\n", "!line 1: the number of vertices"),
            (relations, "1-2 1-3 2-3"),
        ],
    );
    check_with("t", json!({"relation": "kin"}), &[(relations, "1-2 1-3")]);
    check_with("t", json!({"relation": "1"}), &[(relations, "1 2-3")]);
}

#[test]
fn dl() {
    let levels = "DL N=3 NM=2\nFORMAT=EDGELIST1\nLEVEL LABELS:\nkin\nwork\nDATA:\n1 2\n!\n2 3 1\n";
    check(
        "t",
        &[
            ("dl n=3 labels:\nAnn Lee\nBo\nCy\ndata:\n0 1 0\n1 0 0\n0 0 0", "Ann Lee-Bo Cy"),
            ("dl n 3, format = nodelist1 labels embedded: data:\nAnn bo\nBO ann\n", "3 Ann-bo"),
            ("dl n=3 format=lowerhalf diagonal absent data:\n1\n0 1\n", "1-2 2-3"),
            ("dl n=3 format=upperhalf data:\n0 1 0\n0 1\n0\n", "1-2 2-3"),
            ("dl nr=1 nc=2 row labels embedded col labels embedded data:\nx y\n\"a b\" 1 0\n", "a b-x y"),
            ("dl nr=2 nc=2 format=edgelist2 data:\n1 1\n2 1\n", "1-3 2-3 4"),
            ("dl n=2 format=nodelist1b data:\n1 2\n0\n", "1>2"),
            ("dl n=2 data:\n0 1\n1", "!line 3: the data ends"),
            (levels, "1>2 2>3"),
        ],
    );
    check_with("t", json!({"relation": "WORK"}), &[(levels, "1 2>3")]);
    check_with(
        "t",
        json!({"relation": "x"}),
        &[(levels, "!there is no relation \"x\"; choose from \"kin\" and \"work\"")],
    );
}

#[test]
fn matrix_market() {
    let file = |kind: &str, body: &str| format!("%%MatrixMarket matrix {kind}\n{body}");
    check(
        "t",
        &[
            (&file("coordinate real general", "3 3 2\n1 2 -1\n2 3 0\n"), "1>2 3"),
            (&file("coordinate pattern general", "1 2 1\n1 1\n"), "1-2 3"),
            (&file("coordinate complex hermitian", "2 2 1\n2 1 0 1\n"), "1-2"),
            (&file("array real symmetric", "3 3\n0\n1\n0\n0\n2\n0\n"), "1-2 2-3"),
            (&file("array integer general", "2 2\n0\n1\n0\n0\n"), "2>1"),
            (&file("coordinate pattern symmetric", "% 3 3 1\n2 1\n"), "1-2 3"),
            (&file("coordinate pattern symmetric", "3 3 2\n2 1\n"), "!line 3: the file ends after 1 of 2"),
            (&file("coordinate pattern symmetric", "3 3 1\n0 1\n"), "!line 3: \"0 1\" is not an entry"),
        ],
    );
}

#[test]
fn metis() {
    check(
        "t.graph",
        &[
            ("% c\n4 2\n2 3\n1\n1\n\n", "1-2 1-3 4"),
            ("3 2 11\n7 2 5 3 6\n7 1 5\n7 1 6\n", "1-2 1-3"),
            ("4 3\n2 3 4\n1\n", "!line 3: the file lists 2 edges, but declares 3"),
            ("5 6\n6 7\n", "5-6 6-7"),
        ],
    );
    check("t", &[("4 3\n2 3 4\n1\n1\n1\n", "1-2 1-3 1-4")]);
}

#[test]
fn dot() {
    let wide = |stem: &str| (0..5000).map(|node| format!("{stem}{node} ")).collect::<String>();
    check(
        "t",
        &[
            (
                "/* c */ strict digraph \"g\" { rankdir=LR; node [shape=box] \
                 a:p:n -> {b c} -> \"d\" + \"e\" // c\n f }",
                "a>b a>c b>de c>de f",
            ),
            (
                "graph { subgraph s { a } subgraph s { b } -- c; -1.5 -- x, y [weight=0]; a [label=<<b>A</b>>] }",
                "-1.5-x -1.5-y a-c b-c",
            ),
            ("digraph { edge [dir=none] 0 [label=\"say \\\"a\\\"\"] 0->1 }", "1-say \"a\""),
            ("graph {\na -- b", "!line 2: the file ends"),
            (&format!("graph {{ {{{}}} -- {{{}}} }}", wide("a"), wide("b")), "!line 1: subgraphs expand"),
            (&format!("graph {}", "{".repeat(200)), "!line 1: subgraphs nest"),
        ],
    );
}

#[test]
fn json() {
    check(
        "t",
        &[
            (r#"{"nodes":[{"name":"a"},{"name":"b"},{"name":"c"}],"links":[{"source":0,"target":1}]}"#, "a-b c"),
            (r#"{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":"a","target":{"name":"b"}}]}"#, "a-b"),
            (r#"{"directed":true,"nodes":[{"id":1,"x": NaN},{"id":0}],"edges":[{"source":1,"target":0}]}"#, "1>0"),
            (
                r#"{"options":{"type":"mixed"},"nodes":[{"key":"a"},{"key":"b"}],
                    "edges":[{"source":"a","target":"b"}]}"#,
                "a>b",
            ),
            (
                r#"{"elements":[{"data":{"id":"a"}},{"data":{"id":"b"}},
                    {"data":{"source":"a","target":"b","weight":0}}]}"#,
                "a b",
            ),
            (r#"{"graph":{"nodes":{"a":{"label":"A"},"b":{}},"edges":[{"source":"a","target":"b"}]}}"#, "A>b"),
            (r#"[{"from":"a","to":"b"}]"#, "a-b"),
            (r#"{"nodes":[{"id":"a"}],"links":[{"source":"a","target":"b"}]}"#, "!line 1: an edge ends at \"b\""),
            ("{\"source\":1,\"target\":2}\n{\"source\":2,\"target\":3}\n", "1-2 2-3"),
            ("[{\"source\":1,\"target\":2},\n{\"source\":2,\"target\":null}]", "!line 2"),
            (r#"[{"mentor":"a","pupil":"b"}]"#, "!line 1"),
            (r#"{"nodes":[{"id":[0, 1]},{"id":[0,2]}],"links":[{"source":[0,1],"target":[ 0,2 ]}]}"#, "[0,1]-[0,2]"),
            (r#"{"nodes":[{"id":"a"}],"links":["#, "!the JSON is malformed or cut short"),
        ],
    );
}

#[test]
fn sif() {
    check("t.sif", &[("a pp b c\nd\n", "a-b a-c d"), ("a b\tpp\tc d\n", "a b-c d"), ("a pp b\nb pp", "!line 2")]);
    check("t", &[("a pp b\nb pp c\n", "a-b b-c")]);
}

/// The examples of the formats' own description.
#[test]
fn graph6() {
    let cases = [("DQc\n", "0-2 0-4 1-3 3-4"), (":Fa@x^\n", "0-1 0-2 1-2 3 4 5-6"), ("&DI?AO?\n", "0>2 0>4 3>1 3>4")];
    check("t", &cases);
    check("t.g6", &[("DQc\nDQc\n", "?graph"), ("DQ", "!line 1")]);
}
