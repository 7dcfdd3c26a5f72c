//! NumPy's `.npz`: named arrays in a zip file, of which several may make up one of SciPy's sparse matrices.

use std::collections::{BTreeMap, HashSet};

use super::npy;
use crate::io::ReadOptions;
use crate::io::archive::{Members, is_zip};
use crate::io::arrays::{Array, Sparse, Variables, each_compressed};
use crate::io::builder::Builder;
use crate::io::content::Budget;
use crate::{Error, Result, refuse};

/// The arrays that a sparse matrix may be saved in.
const PIECES: &[&str] = &["data", "indices", "indptr", "row", "col", "coords", "offsets"];

type Arrays = BTreeMap<String, Vec<u8>>;

pub fn recognise(bytes: &[u8]) -> bool {
    let is_array = |(path, _): &(String, usize)| path.ends_with(".npy") && !path.contains('/');
    is_zip(bytes) && Members::open(bytes).is_ok_and(|zip| !zip.files.is_empty() && zip.files.iter().all(is_array))
}

pub fn read(bytes: &[u8], wanted: Option<&str>, options: &ReadOptions, budget: &Budget) -> Result<Vec<Builder>> {
    if !recognise(bytes) {
        refuse!("this is not an .npz file");
    }
    let (mut members, mut arrays, mut names) = (Members::open(bytes)?, Arrays::new(), Vec::new());
    for (path, number) in std::mem::take(&mut members.files) {
        let name = path.strip_suffix(".npy").unwrap_or(&path);
        arrays.insert(name.to_owned(), members.content(number, budget)?);
        names.push(name.to_owned());
    }
    let (mut variables, mut pieces) = (Variables::new(0), HashSet::new());
    // SciPy's own arrays have no prefix. Files of several matrices have `adj_data`, `adj_shape` and so on.
    for prefix in names.iter().filter_map(|name| name.strip_suffix("shape")) {
        let saved = Saved { arrays: &arrays, prefix };
        if let Some(shape) = saved.shape() {
            pieces.extend(PIECES.iter().map(|piece| format!("{prefix}{piece}")));
            let name = if prefix.is_empty() { "sparse" } else { prefix.trim_end_matches(['_', '.']) };
            variables.add(name, shape.to_vec(), move || saved.matrix(shape).map(Array::Sparse))?;
        }
    }
    for name in names.iter().filter(|name| !pieces.contains(*name)) {
        budget.context.check()?;
        let bytes = &arrays[name];
        match (npy::texts(bytes), npy::shape(bytes)) {
            (Some(texts), _) => variables.add_texts(name, texts),
            (None, Ok(shape)) => variables.add(name, shape, move || npy::stack(bytes).map(Array::Dense))?,
            // Pickled objects and records often come with a matrix.
            (None, Err(_)) if npy::is_foreign(bytes) => {}
            (None, Err(error)) => return Err(error.within(format!("variable {name:?}"))),
        }
    }
    if variables.is_empty() {
        refuse!("it holds no matrix, and pickled objects are not read; save a sparse one with `scipy.sparse.save_npz`");
    }
    variables.read(wanted, options, budget.context)
}

/// The arrays of one sparse matrix.
struct Saved<'a> {
    arrays: &'a Arrays,
    prefix: &'a str,
}

fn misfit() -> Error {
    Error::Input("the sparse matrix is damaged: its arrays do not fit one another".into())
}

impl Saved<'_> {
    fn piece(&self, name: &str) -> Option<&[u8]> {
        self.arrays.get(&format!("{}{name}", self.prefix)).map(Vec::as_slice)
    }

    /// A piece's shape, and its numbers row by row.
    fn array(&self, name: &str) -> Result<(Vec<usize>, Vec<f64>)> {
        npy::in_row_order(self.piece(name).ok_or_else(misfit)?)
    }

    fn numbers(&self, name: &str) -> Result<Vec<f64>> {
        Ok(self.array(name)?.1)
    }

    /// None unless these arrays are a sparse matrix.
    fn shape(&self) -> Option<[usize; 2]> {
        self.piece("data").and(self.piece("indptr").or(self.piece("format")).or(self.piece("row")))?;
        Some(<[f64; 2]>::try_from(self.numbers("shape").ok()?).ok()?.map(|size| size as usize))
    }

    fn matrix(&self, [height, width]: [usize; 2]) -> Result<Sparse> {
        let (mut matrix, (shape, data)) = (Sparse::new(height, width)?, self.array("data")?);
        let format = self.piece("format").and_then(npy::texts);
        let unnamed = if self.piece("indptr").is_some() { "csr" } else { "coo" };
        match (format.as_ref().and_then(|texts| texts.iter().next()).unwrap_or(unnamed), &shape[..]) {
            ("csr", [_]) => self.blocks(&data, [1, 1], height, |place, value| matrix.push(place, value))?,
            ("csc", [_]) => self.blocks(&data, [1, 1], width, |[a, b], value| matrix.push([b, a], value))?,
            ("bsr", &[_, down, across]) if down > 0 && across > 0 => {
                self.blocks(&data, [down, across], height, |place, value| matrix.push(place, value))?
            }
            ("coo", [_]) => {
                let places = match self.piece("coords") {
                    Some(_) => self.numbers("coords")?,
                    None => [self.numbers("row")?, self.numbers("col")?].concat(),
                };
                if places.len() != 2 * data.len() {
                    return Err(misfit());
                }
                for (entry, &value) in data.iter().enumerate() {
                    matrix.push([places[entry], places[data.len() + entry]], value)?;
                }
            }
            ("dia", &[count, length]) => {
                let offsets = Some(self.numbers("offsets")?).filter(|all| all.len() == count).ok_or_else(misfit)?;
                for (offset, diagonal) in offsets.into_iter().zip(data.chunks(length.max(1))) {
                    for (column, &value) in diagonal.iter().take(width).enumerate() {
                        let row = column as f64 - offset;
                        if value != 0.0 && (0.0..height as f64).contains(&row) {
                            matrix.push([row, column as f64], value)?;
                        }
                    }
                }
            }
            _ => return Err(misfit()),
        }
        matrix.sum_repeats();
        Ok(matrix)
    }

    /// Visits the entries of so many compressed rows, in blocks of this size.
    fn blocks(
        &self,
        data: &[f64],
        [down, across]: [usize; 2],
        rows: usize,
        mut visit: impl FnMut([f64; 2], f64) -> Result<()>,
    ) -> Result<()> {
        let (starts, indices, size) = (self.numbers("indptr")?, self.numbers("indices")?, down * across);
        if starts.len() != rows / down + 1 {
            return Err(misfit());
        }
        each_compressed(starts.into_iter(), indices.len().min(data.len() / size), |line, block| {
            data[block * size..][..size].iter().enumerate().try_for_each(|(cell, &value)| {
                let column = indices[block] * across as f64 + (cell % across) as f64;
                visit([(line * down + cell / across) as f64, column], value)
            })
        })
    }
}
