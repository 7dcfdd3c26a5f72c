//! The tagged elements that a MAT-file is made of. Every size is checked against the bytes that are there.

use crate::{Error, Result, message};

pub const MATRIX: u32 = 14;
pub const COMPRESSED: u32 = 15;
pub const UINT8: u32 = 2;
pub const UTF8: u32 = 16;

pub fn damaged(why: &str) -> Error {
    Error::Input(message!("the MATLAB file is damaged or cut short ({why})"))
}

/// A data type's code, and the data.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub kind: u32,
    pub bytes: &'a [u8],
    pub big_endian: bool,
}

impl<'a> Element<'a> {
    /// Takes the first of the elements within this one.
    pub fn take(&mut self) -> Result<Self> {
        let (&[a, b, c, d, e, f, g, h], _) =
            self.bytes.split_first_chunk().ok_or_else(|| damaged("a tag is missing"))?;
        let word = if self.big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        let (first, second) = (word([a, b, c, d]), word([e, f, g, h]));
        // Up to four bytes of data may share the tag.
        let (kind, start, length) = match first >> 16 {
            0 => (first, 8, second as usize),
            length @ 1..=4 => (first & 0xffff, 4, length as usize),
            _ => return Err(damaged("a tag is malformed")),
        };
        let bytes = self.bytes[start..].get(..length).ok_or_else(|| damaged("an element is smaller than it says"))?;
        let end = if kind == COMPRESSED { start + length } else { (start + length).next_multiple_of(8) };
        self.bytes = self.bytes.get(end..).unwrap_or_default();
        Ok(Self { kind, bytes, ..*self })
    }

    /// The data as numbers, which may be stored in a narrower type than their class.
    pub fn numbers(self) -> Result<Numbers<'a>> {
        macro_rules! stored_as {
            ($type:ty) => {{
                let little = |bytes: &[u8]| <$type>::from_le_bytes(std::array::from_fn(|at| bytes[at])) as f64;
                let big = |bytes: &[u8]| <$type>::from_be_bytes(std::array::from_fn(|at| bytes[at])) as f64;
                let convert: fn(&[u8]) -> f64 = if self.big_endian { big } else { little };
                Ok(Numbers { bytes: self.bytes, size: size_of::<$type>(), convert })
            }};
        }
        match self.kind {
            1 => stored_as!(i8),
            UINT8 | UTF8 => stored_as!(u8),
            3 => stored_as!(i16),
            4 | 17 => stored_as!(u16),
            5 => stored_as!(i32),
            6 | 18 => stored_as!(u32),
            7 => stored_as!(f32),
            9 => stored_as!(f64),
            12 => stored_as!(i64),
            13 => stored_as!(u64),
            _ => Err(damaged("an element holds no numbers")),
        }
    }
}

/// Numbers that are converted as they are asked for.
#[derive(Clone, Copy)]
pub struct Numbers<'a> {
    bytes: &'a [u8],
    size: usize,
    convert: fn(&[u8]) -> f64,
}

impl Numbers<'_> {
    pub fn len(self) -> usize {
        self.bytes.len() / self.size
    }

    #[inline]
    pub fn get(self, index: usize) -> f64 {
        (self.convert)(&self.bytes[index * self.size..][..self.size])
    }

    pub fn iter(self) -> impl Iterator<Item = f64> {
        self.bytes.chunks_exact(self.size).map(self.convert)
    }
}
