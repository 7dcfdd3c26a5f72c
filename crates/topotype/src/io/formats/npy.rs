//! NumPy's `.npy`: a matrix, a stack of matrices, or an array of edges.

use npyz::{DType, Deserialize, NpyFile, TypeChar};

use crate::io::builder::Builder;
use crate::io::grid::Grid;
use crate::io::limits::MAX_GRAPHS;
use crate::io::source::Source;
use crate::{Error, Result, refuse};

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// An array as a stack of matrices.
struct Stack {
    cells: Vec<f64>,
    /// How many matrices, rows and columns there are.
    shape: [usize; 3],
    strides: [usize; 3],
}

impl Stack {
    fn new(file: NpyFile<&[u8]>) -> Result<Self> {
        let sizes = |sizes: &[u64]| sizes.iter().map(|&size| size as usize).collect::<Vec<_>>();
        let (shape, strides, cells) = (sizes(file.shape()), sizes(file.strides()), cells(file)?);
        let mut stack = match (&shape[..], &strides[..]) {
            _ if cells.is_empty() => refuse!("the array of shape {shape:?} is empty"),
            (&[height, width], &[down, across]) => {
                return Ok(Self { cells, shape: [1, height, width], strides: [0, down, across] });
            }
            (&[a, b, c], &[x, y, z]) => Self { cells, shape: [a, b, c], strides: [x, y, z] },
            _ => refuse!("the array has the shape {shape:?}, and is neither a matrix nor a stack of them"),
        };
        // The last axis counts the matrices if only the first two make a square, or a symmetric one.
        let [first, second, last] = stack.shape;
        if first == second && (last != second || stack.is_symmetric([0, 1]) && !stack.is_symmetric([1, 2])) {
            stack.shape.rotate_right(1);
            stack.strides.rotate_right(1);
        }
        Ok(stack)
    }

    /// Whether the first matrix along these axes of a cube is symmetric.
    fn is_symmetric(&self, axes: [usize; 2]) -> bool {
        let cell = |row: usize, column: usize| self.cells[row * self.strides[axes[0]] + column * self.strides[axes[1]]];
        !(0..self.shape[1]).any(|row| (0..row).any(|column| (cell(row, column) - cell(column, row)).abs() > 1e-6))
    }

    fn cell(&self, layer: usize, row: usize, column: usize) -> f64 {
        self.cells[layer * self.strides[0] + row * self.strides[1] + column * self.strides[2]]
    }

    /// The edges, if this is whole numbers in just two columns or rows, and no matrix of zeros and ones.
    fn edges(&self) -> Option<Vec<[f64; 2]>> {
        let are_ids = || {
            self.cells.iter().all(|cell| cell.fract() == 0.0)
                && (self.cells.len() == 2 || self.cells.iter().any(|&cell| cell > 1.0))
        };
        match self.shape {
            [_, 2, 2] => None,
            [1, count, 2] if are_ids() => {
                Some((0..count).map(|edge| [0, 1].map(|end| self.cell(0, edge, end))).collect())
            }
            [1, 2, count] if are_ids() => {
                Some((0..count).map(|edge| [0, 1].map(|end| self.cell(0, end, edge))).collect())
            }
            _ => None,
        }
    }
}

pub fn read(source: &Source) -> Result<Vec<Builder>> {
    let stack = &Stack::new(open(source.bytes)?)?;
    if let Some(edges) = stack.edges().filter(|_| !source.options.two_mode) {
        return Ok(vec![from_edges(source, edges)?]);
    }
    let [count, height, width] = stack.shape;
    if count > MAX_GRAPHS {
        refuse!("the stack holds {count} matrices, and at most {MAX_GRAPHS} are read");
    }
    source.context.map(0..count, |layer| {
        let cells = (0..height).flat_map(|row| (0..width).map(move |column| stack.cell(layer, row, column))).collect();
        Grid { cells, height, width, ..Grid::default() }.build(source.options, false)
    })
}

fn from_edges(source: &Source, edges: Vec<[f64; 2]>) -> Result<Builder> {
    let mut builder = Builder::new(source.options);
    builder.note("an array of edges");
    for (index, ends) in edges.into_iter().enumerate() {
        source.check_now_and_then(index)?;
        if ends.iter().any(|id| id.abs() >= 2f64.powi(53)) {
            refuse!("edge {} has an id beyond 2^53; save the edges as text", index + 1);
        }
        let ends = ends.map(|id| builder.node(itoa::Buffer::new().format(id as i64)));
        builder.tie(ends, None);
    }
    builder.order_by_number();
    Ok(builder)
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
