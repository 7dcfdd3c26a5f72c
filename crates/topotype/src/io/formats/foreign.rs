//! Text that is in no format of ours, and would pass for a table of edges.

use crate::io::source::{Source, is_among};
use crate::{Result, refuse};

/// Says what such a text is, and the way out.
pub fn refuse_any(source: &Source) -> Result<()> {
    let text = source.text.trim_start();
    let starts =
        |marks: &[&str]| marks.iter().any(|mark| text.get(..mark.len()).is_some_and(|start| is_among(start, &[mark])));
    if starts(&["<?xml", "<!doc", "<!--", "<html", "<grap", "<gexf"]) {
        refuse!("this is XML or HTML, but not a whole GraphML, GEXF, XGMML or DyNetML document");
    }
    if starts(&["version https://git-lfs"]) {
        refuse!("this is a Git LFS pointer; fetch the file itself with `git lfs pull`");
    }
    if starts(&["*node data", "*tie data", "leda.graph"]) {
        refuse!("VNA and LEDA files are not read; export GraphML or an edge table");
    }
    if starts(&["# Created by Octave"]) && text.matches("\n# name: ").nth(1).is_some() {
        refuse!("Octave's text files of several variables are not read; save it with `save -v7`");
    }
    if source.extension == "tntp" && starts(&["node"]) {
        refuse!("this TNTP file holds the nodes' coordinates; give the one whose name ends in _net.tntp");
    }
    if is_among(source.extension, &["rb", "rsa", "rua", "psa", "pua"]) {
        refuse!("Rutherford-Boeing files are not read; fetch the matrix as Matrix Market or .mat");
    }
    // Its lines that begin with `#` name nodes, and would pass for comments.
    if source.extension == "lgl" {
        refuse!("LGL files are not read; export GraphML or an edge list");
    }
    Ok(())
}
