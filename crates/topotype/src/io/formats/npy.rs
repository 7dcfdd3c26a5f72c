//! NumPy's `.npy`: a matrix, a stack of matrices, or an array of edges.

use npyz::{DType, Deserialize, NpyFile, TypeChar};

use crate::graph::{Labels, MAX_NODES};
use crate::io::arrays::{Naming, Stack};
use crate::io::builder::Builder;
use crate::io::source::Source;
use crate::{Error, Result, message, refuse};

pub const MAGIC: &[u8] = b"\x93NUMPY";

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    stack(source.bytes)?.build(&Naming::default(), source.options, source.context)
}

pub fn stack(bytes: &[u8]) -> Result<Stack> {
    let file = open(bytes)?;
    let (shape, strides) = (sizes(file.shape()), sizes(file.strides()));
    Stack::new(cells(file)?, &shape, &strides, false)
}

pub fn shape(bytes: &[u8]) -> Result<Vec<usize>> {
    Ok(sizes(open(bytes)?.shape()))
}

/// The shape, and the cells with the last axis running fastest.
pub fn in_row_order(bytes: &[u8]) -> Result<(Vec<usize>, Vec<f64>)> {
    let file = open(bytes)?;
    let (shape, strides, cells) = (sizes(file.shape()), sizes(file.strides()), cells(file)?);
    if shape.len() > 3 {
        refuse!("an array has the shape {shape:?}, and is no part of a sparse matrix");
    }
    if shape.len() < 2 {
        return Ok((shape, cells));
    }
    let place = |index: usize| {
        let step = |(rest, place), (size, stride): (&usize, &usize)| (rest / size, place + rest % size * stride);
        shape.iter().zip(&strides).rev().fold((index, 0), step).1
    };
    let ordered = (0..cells.len()).map(|index| cells[place(index)]).collect();
    Ok((shape, ordered))
}

/// The items of an array of text.
pub fn texts(bytes: &[u8]) -> Option<Labels> {
    let file = open(bytes).ok()?;
    let DType::Plain(kind) = file.dtype() else { return None };
    // The library makes room for an item before it reads one.
    let fits = kind.size_field().checked_mul(file.len().max(1))? <= bytes.len() as u64;
    if !fits || !matches!(kind.type_char(), TypeChar::UnicodeStr | TypeChar::ByteStr) {
        return None;
    }
    let mut texts = Labels::default();
    for text in file.data::<String>().ok()? {
        texts.push(&text.ok()?);
    }
    Some(texts)
}

/// Whether it holds pickled objects or records.
pub fn is_foreign(bytes: &[u8]) -> bool {
    let says = |header: &[u8], words: &str| memchr::memmem::find(header, words.as_bytes()).is_some();
    header(bytes).is_ok_and(|header| says(header, "'|O'") || says(header, "'descr': ["))
}

fn sizes(sizes: &[u64]) -> Vec<usize> {
    sizes.iter().map(|&size| size as usize).collect()
}

fn damaged(failure: impl std::fmt::Display) -> Error {
    Error::Input(message!("the .npy file is damaged or cut short ({:.200})", failure.to_string()))
}

fn header(bytes: &[u8]) -> Result<&[u8]> {
    let (length, start) = match *bytes {
        [_, _, _, _, _, _, 1, _, a, b, ..] => (usize::from(u16::from_le_bytes([a, b])), 10),
        [_, _, _, _, _, _, 2 | 3, _, a, b, 0, 0, ..] => (usize::from(u16::from_le_bytes([a, b])), 12),
        _ => return Err(damaged("it has no header")),
    };
    bytes.get(start..start + length).ok_or_else(|| damaged("its header is incomplete"))
}

/// Checks the header's size and nesting first, since the library trusts both.
fn open(bytes: &[u8]) -> Result<NpyFile<&[u8]>> {
    let header = header(bytes)?;
    if header.iter().filter(|byte| b"([{".contains(byte)).count() > 2 {
        refuse!("the array holds records, and not plain numbers");
    }
    if is_foreign(bytes) {
        refuse!("the array holds pickled objects, which could run code; save plain numbers");
    }
    let header = String::from_utf8_lossy(header);
    let shape = header.split(['(', ')']).nth(1).unwrap_or_default();
    let sizes = shape.split(',').filter(|size| !size.trim().is_empty());
    let mut sizes = sizes.map(|size| size.trim().trim_end_matches('L').parse::<usize>().ok());
    match sizes.try_fold(1usize, |cells, size| cells.checked_mul(size?.max(1))) {
        Some(cells) if cells <= bytes.len() || shape.starts_with("0,") && cells <= MAX_NODES => {
            NpyFile::new(bytes).map_err(damaged)
        }
        _ => Err(damaged("it is smaller than its shape")),
    }
}

/// The cells in the file's order.
fn cells(file: NpyFile<&[u8]>) -> Result<Vec<f64>> {
    fn all<T: Deserialize>(file: NpyFile<&[u8]>, widen: fn(T) -> f64) -> Result<Vec<f64>> {
        file.data().map_err(damaged)?.map(|cell| cell.map(widen).map_err(damaged)).collect()
    }
    let DType::Plain(kind) = file.dtype() else { refuse!("the array holds records, and not plain numbers") };
    match (kind.type_char(), kind.size_field()) {
        (TypeChar::Float, 8) => all::<f64>(file, f64::from),
        (TypeChar::Float, 4) => all::<f32>(file, f64::from),
        (TypeChar::Bool, _) => all::<bool>(file, f64::from),
        (TypeChar::Int, 1) => all::<i8>(file, f64::from),
        (TypeChar::Int, 2) => all::<i16>(file, f64::from),
        (TypeChar::Int, 4) => all::<i32>(file, f64::from),
        (TypeChar::Int, 8) => all::<i64>(file, |cell| cell as f64),
        (TypeChar::Uint, 1) => all::<u8>(file, f64::from),
        (TypeChar::Uint, 2) => all::<u16>(file, f64::from),
        (TypeChar::Uint, 4) => all::<u32>(file, f64::from),
        (TypeChar::Uint, 8) => all::<u64>(file, |cell| cell as f64),
        _ => refuse!("arrays of type {kind} are not read; save it with `astype(float)`"),
    }
}
