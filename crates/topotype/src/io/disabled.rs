//! Stand-ins for the readers whose Cargo features are off. Each knows its files by their first bytes, and refuses them.

use super::ReadOptions;
use super::builder::Builder;
use super::content::Budget;
use super::source::Source;
use crate::{Context, Result, refuse};

/// Says which feature reads such files.
pub fn refuse<T>(files: &str, feature: &str) -> Result<T> {
    refuse!(
        "this build of topotype reads no {files}; build it with the Cargo feature \"{feature}\", or give a CSV file"
    )
}

pub mod archive {
    use super::*;

    pub fn holds_files(bytes: &[u8], _name: &str) -> Result<bool> {
        let is_archive =
            bytes.starts_with(b"PK\x03\x04") || bytes.get(257..).is_some_and(|mark| mark.starts_with(b"ustar"));
        Ok(is_archive)
    }

    pub fn check_inner_zip(_bytes: &[u8], _budget: &Budget) -> Result<()> {
        Ok(())
    }

    type File = (String, Vec<u8>);

    pub fn chosen_file(_bytes: &[u8], _wanted: Option<&str>, _budget: &Budget) -> Result<(Vec<String>, Option<File>)> {
        refuse("zip or tar files", "archives")
    }

    pub fn read(_bytes: &[u8], _options: &ReadOptions, _budget: &Budget) -> Result<Vec<Builder>> {
        refuse("zip or tar files, of which .xlsx (\"spreadsheets\") and .npz (\"numpy\") are kinds", "archives")
    }
}

pub mod mat {
    use super::*;

    pub fn recognise(bytes: &[u8]) -> bool {
        bytes.starts_with(b"MATLAB 5.0 MAT-file")
    }

    pub fn read(
        _bytes: &[u8],
        _wanted: Option<&str>,
        _options: &ReadOptions,
        _budget: &Budget,
    ) -> Result<Vec<Builder>> {
        refuse("MATLAB files", "matlab")
    }
}

pub mod npy {
    use super::*;

    pub const MAGIC: &[u8] = b"\x93NUMPY";

    pub fn read(_source: &Source) -> Result<Vec<Builder>> {
        refuse("NumPy files", "numpy")
    }
}

pub mod npz {
    use super::*;

    /// A zip file's first name starts at byte 30, and its length is at byte 26.
    pub fn recognise(bytes: &[u8]) -> bool {
        let first_name = bytes.get(26).and_then(|&length| bytes.get(30..30 + usize::from(length)));
        bytes.starts_with(b"PK\x03\x04") && first_name.is_some_and(|name| name.ends_with(b".npy"))
    }

    pub fn read(
        _bytes: &[u8],
        _wanted: Option<&str>,
        _options: &ReadOptions,
        _budget: &Budget,
    ) -> Result<Vec<Builder>> {
        refuse("NumPy files", "numpy")
    }
}

pub mod xlsx {
    use super::*;

    pub const MAGIC: &[u8] = b"PK\x03\x04";

    pub fn sheet_names(_bytes: &[u8], _context: &Context) -> Result<Vec<String>> {
        refuse("Excel workbooks", "spreadsheets")
    }

    pub fn chosen_sheet(_bytes: &[u8], _options: &ReadOptions, _context: &Context) -> Result<String> {
        refuse("Excel workbooks", "spreadsheets")
    }

    pub fn first_sheet(_bytes: &[u8], _context: &Context) -> Result<String> {
        refuse("Excel workbooks", "spreadsheets")
    }

    pub fn read(_source: &Source) -> Result<Vec<Builder>> {
        refuse("Excel workbooks", "spreadsheets")
    }
}
