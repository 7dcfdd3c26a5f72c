//! Binary formats that are not read: what each is, and the way out.

use crate::{Result, refuse};

const AS_CSV: &str = "save the edges or the matrix as CSV";
const UNPACK: &str = "unpack it first, or pack it with gzip, bzip2 or zip";
const FROM_R: &str = "in R, save the network with `write.csv` or igraph's `write_graph`";
const FROM_PYTHON: &str = "load it in Python and pass the object to topotype, or save it as GraphML or .npy";
const NO_NETWORK: &str = "give a file that lists the edges or the matrix";
/// The way out of a MATLAB file of a version that is not read.
const AS_VERSION_7: &str = "save it again in MATLAB with `save(file, name, '-v7')`";

/// Each format's marks, where they stand, its name and the way out.
#[rustfmt::skip]
const KNOWN: &[(&[&[u8]], usize, &str, &str)] = &[
    (&[b"\0\x02IM", b"\x02\0MI"], 124, "a MATLAB 7.3 file, which is HDF5", AS_VERSION_7),
    (&[b"\x89HDF\r\n"], 0, "an HDF5 file", "save the matrix as .npy, or as .mat of version 7"),
    (&[b"CDF\x01", b"CDF\x02", b"CDF\x05"], 0, "a netCDF file", AS_CSV),
    (&[b"Octave-1-"], 0, "an Octave binary file", "save it again with `save -v7`"),
    (&[b"PAR1"], 0, "a Parquet file", "save it as CSV, or pass the data frame to topotype in Python"),
    (&[b"ARROW1", b"FEA1"], 0, "an Arrow or Feather file", AS_CSV),
    (&[b"\xd0\xcf\x11\xe0"], 0, "an .xls workbook, or another old or encrypted Office file", "save it as .xlsx or CSV"),
    (&[b"SQLite format 3"], 0, "an SQLite database", AS_CSV),
    (&[b"$FL2", b"$FL3"], 0, "an SPSS file", AS_CSV),
    (&[b"<stata_dta>"], 0, "a Stata file", AS_CSV),
    (&[b"RDX2\n", b"RDX3\n", b"X\n\0\0\0"], 0, "an RData or RDS file", FROM_R),
    (&[b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"], 0, "a Python pickle, which could run code", FROM_PYTHON),
    (&[b"\xe2\x9b\xbe gt"], 0, "a graph-tool file", "save it as GraphML, or fetch Netzschleuder's .csv.zip"),
    (&[b"\xfd7zXZ\0"], 0, "packed with xz", UNPACK),
    (&[b"\x28\xb5\x2f\xfd"], 0, "packed with Zstandard", UNPACK),
    (&[b"\x04\x22\x4d\x18"], 0, "packed with LZ4", UNPACK),
    (&[b"\x1f\x9d"], 0, "packed with Unix compress", UNPACK),
    (&[b"\x1f\x8b"], 0, "packed twice", "unpack it first"),
    (&[b"7z\xbc\xaf"], 0, "a 7-Zip archive", UNPACK),
    (&[b"Rar!\x1a"], 0, "a RAR archive", UNPACK),
    (&[b"\x89PNG"], 0, "a PNG image", NO_NETWORK),
    (&[b"\xff\xd8\xff"], 0, "a JPEG image", NO_NETWORK),
    (&[b"GIF87a", b"GIF89a"], 0, "a GIF image", NO_NETWORK),
    (&[b"II*\0", b"MM\0*"], 0, "a TIFF image", NO_NETWORK),
    (&[b"WEBP"], 8, "a WebP image", NO_NETWORK),
    (&[b"n+1\0"], 344, "a NIfTI image", "save the connectivity matrix as .npy, .mat or CSV"),
    (&[b"n+2\0"], 4, "a NIfTI or CIFTI image", "save the connectivity matrix as .npy, .mat or CSV"),
];

/// Refuses what is clearly not text, by name if possible.
pub fn refuse_any(bytes: &[u8]) -> Result<()> {
    let head = &bytes[..bytes.len().min(4096)];
    if head.starts_with(b"%PDF-") {
        refuse!("this is a PDF document; {NO_NETWORK}");
    }
    // A mark alone is not enough, since a gene is called PAR1.
    if !head.iter().any(|&byte| byte < b'\t') {
        return Ok(());
    }
    for (marks, place, name, way_out) in KNOWN {
        if head.get(*place..).is_some_and(|there| marks.iter().any(|mark| there.starts_with(mark))) {
            refuse!("this is {name}, and is not read; {way_out}");
        }
    }
    if is_matlab_4(head) {
        refuse!("this seems to be a MATLAB 4 file, which is not read; {AS_VERSION_7}");
    }
    let has_control_codes = head.contains(&0) && head.iter().any(|byte| (1..b'\t').contains(byte));
    if has_control_codes && !may_be_utf16(head) {
        refuse!("this is binary data in no format that is read; {AS_CSV}, or the network as GraphML");
    }
    Ok(())
}

/// It has no mark, but starts with a small type code, two sizes, a flag and the length of a name.
fn is_matlab_4(head: &[u8]) -> bool {
    matches!(head, [0..=52, 0, 0, 0, _, _, _, _, _, _, _, _, 0 | 1, 0, 0, 0, 2..=64, 0, 0, 0, b'A'..=b'z', ..])
        // The same, with the high bytes first.
        || matches!(head, [0, 0, 3 | 4, _, _, _, _, _, _, _, _, _, 0, 0, 0, 0 | 1, 0, 0, 0, 2..=64, b'A'..=b'z', ..])
}

/// Whether there is a line break in UTF-16, and no zero letter.
fn may_be_utf16(head: &[u8]) -> bool {
    let letters = head.as_chunks::<2>().0;
    !letters.contains(&[0, 0]) && (letters.contains(&[b'\n', 0]) || letters.contains(&[0, b'\n']))
}

/// Refuses a zip file that is some program's document, which a member's name gives away.
pub fn refuse_document(member: &str) -> Result<()> {
    let (name, way_out) = match member {
        "xl/workbook.bin" => ("an .xlsb workbook", "save it as .xlsx or CSV"),
        "META-INF/manifest.xml" => ("an OpenDocument file", "save it as .xlsx or CSV"),
        "Index/Document.iwa" => ("a Numbers or Pages document", "export it as .xlsx or CSV"),
        "word/document.xml" | "ppt/presentation.xml" => ("a Word or PowerPoint document", AS_CSV),
        "Project_xml" => ("a Gephi project", "export the graph as GEXF"),
        _ if member.starts_with("CytoscapeSession") => ("a Cytoscape session", "export the network as CX or GraphML"),
        _ if member.ends_with("/data.pkl") => ("a PyTorch pickle, which could run code", FROM_PYTHON),
        _ => return Ok(()),
    };
    refuse!("this is {name}, and is not read; {way_out}")
}
