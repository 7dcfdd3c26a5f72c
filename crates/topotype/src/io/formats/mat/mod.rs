//! MATLAB's MAT-files of versions 5 to 7, after MathWorks' "MAT-File Format".
//!
//! The `matfile` crate does not serve here: it reads no sparse matrices, structs or cell arrays.

mod element;

use std::borrow::Cow;

use flate2::bufread::ZlibDecoder;

use crate::graph::Labels;
use crate::io::ReadOptions;
use crate::io::arrays::{Array, Sparse, Stack, Variables, each_compressed};
use crate::io::builder::Builder;
use crate::io::content::Budget;
use crate::io::limits::MAX_DEPTH;
use crate::{Context, Result, refuse};
use element::{COMPRESSED, Element, MATRIX, Numbers, UINT8, UTF8, damaged};

const HEADER: usize = 128;
/// More dimensions than any real array has.
const MAX_DIMENSIONS: usize = 64;
/// The longest name that is kept, with the fields that lead to it.
const MAX_NAME: usize = 256;

const CELL: u8 = 1;
const STRUCT: u8 = 2;
const CHAR: u8 = 4;
const SPARSE: u8 = 5;
const DOUBLE: u8 = 6;
const UINT64: u8 = 15;

/// The header ends with the version and the byte order.
pub fn recognise(bytes: &[u8]) -> bool {
    matches!(bytes.get(HEADER - 4..HEADER), Some(b"\0\x01IM" | b"\x01\0MI"))
}

pub fn read(bytes: &[u8], wanted: Option<&str>, options: &ReadOptions, budget: &Budget) -> Result<Vec<Builder>> {
    if !recognise(bytes) {
        refuse!("this is not a MATLAB file of version 5 to 7; save it with `save(file, name, '-v7')`");
    }
    let big_endian = bytes[HEADER - 1] == b'I';
    let (mut file, mut stored) = (Element { kind: 0, bytes: &bytes[HEADER..], big_endian }, Vec::new());
    while file.bytes.iter().take(8).any(|&byte| byte != 0) {
        let (rest, element) = (file.bytes, file.take()?);
        stored.push(match element.kind {
            COMPRESSED => Cow::from(budget.inflate(ZlibDecoder::new(element.bytes), "compressed MATLAB")?),
            _ => Cow::from(&rest[..rest.len() - file.bytes.len()]),
        });
    }
    let mut walk = Walk { variables: Variables::new(1), context: budget.context };
    for bytes in &stored {
        if let Some(matrix) = Matrix::of(Element { kind: 0, bytes, big_endian }.take()?)? {
            walk.visit(&name_of(matrix.name, ""), matrix, 0)?;
        }
    }
    if walk.variables.is_empty() {
        refuse!("it holds no matrix; save a graph object as `adjacency(G, 'weighted')`, and a table with `writetable`");
    }
    walk.variables.read(wanted, options, budget.context)
}

/// A variable's name, or a field's after that of its struct.
fn name_of(bytes: &[u8], within: &str) -> String {
    let own = bytes[..bytes.len().min(MAX_NAME)].split(|&byte| byte == 0).next().unwrap_or_default();
    let mut name = format!("{within}{}{}", if within.is_empty() { "" } else { "." }, String::from_utf8_lossy(own));
    name.truncate(name.floor_char_boundary(MAX_NAME));
    name
}

/// An array of any class.
struct Matrix<'a> {
    class: u8,
    complex: bool,
    logical: bool,
    shape: Vec<usize>,
    name: &'a [u8],
    /// The elements after the name.
    body: Element<'a>,
}

impl<'a> Matrix<'a> {
    /// None if it is empty, or of a class that only MATLAB understands.
    fn of(mut body: Element<'a>) -> Result<Option<Self>> {
        if body.kind != MATRIX {
            return Err(damaged("an element is no array"));
        }
        if body.bytes.is_empty() {
            return Ok(None);
        }
        let flags = body.take()?.numbers()?.iter().next().unwrap_or_default() as u32;
        let (class, complex, logical) = (flags as u8, flags & 0x800 != 0, flags & 0x200 != 0);
        if !matches!(class, CELL | STRUCT | CHAR..=UINT64) {
            return Ok(None);
        }
        let sizes = body.take()?.numbers()?;
        if !(2..=MAX_DIMENSIONS).contains(&sizes.len()) || sizes.iter().any(|size| size < 0.0) {
            return Err(damaged("an array has an impossible shape"));
        }
        let (shape, name) = (sizes.iter().map(|size| size as usize).collect(), body.take()?.bytes);
        Ok(Some(Self { class, complex, logical, shape, name, body }))
    }

    fn cell_count(&self) -> usize {
        self.shape.iter().fold(1, |count, &size| count.saturating_mul(size))
    }

    fn dense(&self) -> Result<Array> {
        let mut body = self.body;
        let values = Values::new(body.take()?, self.complex.then(|| body.take()).transpose()?)?;
        if values.len() != self.cell_count() {
            return Err(damaged("an array does not fill its shape"));
        }
        let cells = (0..values.len()).map(|index| values.get(index)).collect();
        let strides: Vec<usize> = (0..self.shape.len()).map(|axis| self.shape[..axis].iter().product()).collect();
        Stack::new(cells, &self.shape, &strides, true).map(Array::Dense)
    }

    fn sparse(&self) -> Result<Array> {
        let mut body = self.body;
        let (rows, starts, mut real) = (body.take()?.numbers()?, body.take()?.numbers()?, body.take()?);
        if self.shape.len() != 2 || starts.len() - starts.len().min(1) != self.shape[1] {
            return Err(damaged("a sparse matrix does not fit its shape"));
        }
        // MATLAB tags the bytes of a logical matrix as doubles.
        if self.logical && (real.numbers()?.len() as f64) < starts.get(self.shape[1]) {
            real.kind = UINT8;
        }
        let values = Values::new(real, self.complex.then(|| body.take()).transpose()?)?;
        let mut matrix = Sparse::new(self.shape[0], self.shape[1])?;
        each_compressed(starts.iter(), rows.len().min(values.len()), |column, entry| {
            matrix.push([rows.get(entry), column as f64], values.get(entry))
        })?;
        Ok(Array::Sparse(matrix))
    }

    /// The rows of a character array, without their padding.
    fn texts(&self) -> Result<Labels> {
        let (mut body, height, mut texts) = (self.body, self.shape[0], Labels::default());
        if self.cell_count() == 0 {
            return Ok(texts);
        }
        let data = body.take()?;
        let letters: Vec<u32> = match data.kind {
            UTF8 => String::from_utf8_lossy(data.bytes).chars().map(u32::from).collect(),
            _ => data.numbers()?.iter().map(|letter| letter as u32).collect(),
        };
        for row in 0..height.min(letters.len()) {
            // A letter is whole, or half of a pair in UTF-16.
            let mut units = Vec::new();
            for &letter in letters[row..].iter().step_by(height) {
                match char::from_u32(letter) {
                    Some(whole) => units.extend_from_slice(whole.encode_utf16(&mut [0; 2])),
                    None => units.push(letter as u16),
                }
            }
            texts.push(String::from_utf16_lossy(&units).trim_matches([' ', '\0']));
        }
        Ok(texts)
    }
}

/// An array's values. A complex one counts by its size.
struct Values<'a> {
    real: Numbers<'a>,
    imaginary: Option<Numbers<'a>>,
}

impl<'a> Values<'a> {
    fn new(real: Element<'a>, imaginary: Option<Element<'a>>) -> Result<Self> {
        Ok(Self { real: real.numbers()?, imaginary: imaginary.map(Element::numbers).transpose()? })
    }

    fn len(&self) -> usize {
        self.real.len().min(self.imaginary.map_or(usize::MAX, Numbers::len))
    }

    #[inline]
    fn get(&self, index: usize) -> f64 {
        let real = self.real.get(index);
        self.imaginary.map_or(real, |imaginary| real.hypot(imaginary.get(index)))
    }
}

/// Gathers the matrices and lists of texts, through structs and cell arrays.
struct Walk<'a> {
    variables: Variables<'a>,
    context: &'a Context,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, name: &str, matrix: Matrix<'a>, depth: usize) -> Result<()> {
        self.context.check()?;
        if depth > MAX_DEPTH {
            refuse!("structs or cell arrays nest over {MAX_DEPTH} deep");
        }
        match matrix.class {
            CELL => self.cells(name, &matrix, depth),
            STRUCT => self.fields(name, &matrix, depth),
            // SuiteSparse's notes are lines of prose.
            CHAR if name.ends_with("notes") => Ok(()),
            CHAR => matrix.texts().map(|texts| self.variables.add_texts(name, texts)),
            SPARSE => self.variables.add(name, matrix.shape.clone(), move || matrix.sparse()),
            DOUBLE.. => self.variables.add(name, matrix.shape.clone(), move || matrix.dense()),
            _ => Ok(()),
        }
    }

    /// The matrices of a cell array go under its one name, as a stack's do.
    fn cells(&mut self, name: &str, array: &Matrix<'a>, depth: usize) -> Result<()> {
        let (mut body, mut texts) = (array.body, Labels::default());
        for _ in 0..array.cell_count() {
            match Matrix::of(body.take()?)? {
                Some(cell) if cell.class == CHAR && cell.shape[0] == 1 => {
                    cell.texts()?.iter().for_each(|text| texts.push(text));
                }
                Some(cell) => self.visit(name, cell, depth + 1)?,
                None => {}
            }
        }
        if texts.len() == array.cell_count() {
            self.variables.add_texts(name, texts);
        }
        Ok(())
    }

    fn fields(&mut self, name: &str, array: &Matrix<'a>, depth: usize) -> Result<()> {
        let mut body = array.body;
        let length = body.take()?.numbers()?.iter().next().unwrap_or_default() as usize;
        let fields = body.take()?.bytes.chunks_exact(length.max(1));
        let count = fields.len().saturating_mul(array.cell_count());
        for field in fields.cycle().take(count) {
            if let Some(value) = Matrix::of(body.take()?)? {
                self.visit(&name_of(field, name), value, depth + 1)?;
            }
        }
        Ok(())
    }
}
