//! NumPy's `.npy`: a matrix, a stack of matrices, or an array of edges.

use npyz::{DType, Deserialize, NpyFile, TypeChar};

use crate::io::builder::Builder;
use crate::io::grid::Grid;
use crate::io::limits::MAX_GRAPHS;
use crate::io::source::Source;
use crate::{Error, Result, refuse};

pub const MAGIC: &[u8] = b"\x93NUMPY";

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let file = open(source.bytes)?;
    let sizes = |sizes: &[u64]| sizes.iter().map(|&size| size as usize).collect::<Vec<_>>();
    let (shape, mut strides) = (sizes(file.shape()), sizes(file.strides()));
    let (cells, whole) = cells(file)?;
    let symmetric = |rows: usize, columns: usize| {
        let mirrored = |row: usize, column: usize| {
            (cells[row * rows + column * columns] - cells[column * rows + row * columns]).abs()
        };
        !(0..shape[1]).any(|row| (0..row).any(|column| mirrored(row, column) > 1e-6))
    };
    // The axis that counts the matrices goes first.
    let (count, height, width) = match shape[..] {
        _ if cells.is_empty() => refuse!("the array of shape {shape:?} is empty"),
        [height, width] => {
            strides.insert(0, 0);
            (1, height, width)
        }
        [height, width, count]
            if height == width
                && (count != width || symmetric(strides[0], strides[1]) && !symmetric(strides[1], strides[2])) =>
        {
            strides.rotate_right(1);
            (count, height, width)
        }
        [count, height, width] => (count, height, width),
        _ => refuse!("the array has the shape {shape:?}, and is neither a matrix nor a stack of them"),
    };
    if count > MAX_GRAPHS {
        refuse!("the stack holds {count} matrices, and at most {MAX_GRAPHS} are read");
    }
    let cell =
        |layer: usize, row: usize, column: usize| cells[layer * strides[0] + row * strides[1] + column * strides[2]];
    if whole && shape.len() == 2 && width == 2 && height != 2 && !source.options.two_mode {
        let mut builder = Builder::new(source.options);
        builder.note("an array of edges");
        for row in 0..height {
            let ends = [0, 1].map(|end| cell(0, row, end));
            if ends.iter().any(|id| id.abs() >= 2f64.powi(53)) {
                refuse!("edge {} has an id beyond 2^53; save the edges as text", row + 1);
            }
            let ends = ends.map(|id| builder.node(itoa::Buffer::new().format(id as i64)));
            builder.tie(ends, None);
        }
        builder.order_by_number();
        return Ok(vec![builder]);
    }
    source.context.map(0..count, |layer| {
        let cells = (0..height).flat_map(|row| (0..width).map(move |column| cell(layer, row, column))).collect();
        Grid { cells, height, width, ..Grid::default() }.build(source.options, false)
    })
}

fn damaged(failure: impl std::fmt::Display) -> Error {
    Error::Input(format!("the .npy file is damaged or cut short ({:.200})", failure.to_string()))
}

/// Checks the header's size and nesting first, since the library trusts both.
fn open(bytes: &[u8]) -> Result<NpyFile<&[u8]>> {
    let (length, start) = match *bytes {
        [_, _, _, _, _, _, 1, _, a, b, ..] => (usize::from(u16::from_le_bytes([a, b])), 10),
        [_, _, _, _, _, _, 2 | 3, _, a, b, 0, 0, ..] => (usize::from(u16::from_le_bytes([a, b])), 12),
        _ => return Err(damaged("it has no header")),
    };
    let header = bytes.get(start..start + length).ok_or_else(|| damaged("its header is incomplete"))?;
    if header.iter().filter(|byte| b"([{".contains(byte)).count() > 2 {
        refuse!("the array holds records, and not plain numbers");
    }
    let header = String::from_utf8_lossy(header);
    let sizes = header.split(['(', ')']).nth(1).unwrap_or_default().split(',').filter(|size| !size.trim().is_empty());
    let mut sizes = sizes.map(|size| size.trim().trim_end_matches('L').parse::<usize>().ok());
    match sizes.try_fold(1usize, |cells, size| cells.checked_mul(size?.max(1))) {
        Some(cells) if cells <= bytes.len() => NpyFile::new(bytes).map_err(damaged),
        _ => Err(damaged("it is smaller than its shape")),
    }
}

/// The cells in the file's order, and whether their type is an integer.
fn cells(file: NpyFile<&[u8]>) -> Result<(Vec<f64>, bool)> {
    fn all<T: Deserialize>(file: NpyFile<&[u8]>, widen: fn(T) -> f64) -> Result<Vec<f64>> {
        file.data().map_err(damaged)?.map(|cell| cell.map(widen).map_err(damaged)).collect()
    }
    let DType::Plain(kind) = file.dtype() else { refuse!("the array holds records, and not plain numbers") };
    let cells = match (kind.type_char(), kind.size_field()) {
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
    };
    Ok((cells?, matches!(kind.type_char(), TypeChar::Int | TypeChar::Uint)))
}
