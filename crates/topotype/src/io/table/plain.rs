//! The fast way through the commonest large file: rows that start with two plain numbers.
//!
//! Blocks of lines are parsed in parallel, eight digits at a time, and ids are numbered through a bitmap with no
//! hashing. Any irregular line hands the whole table back to the general reader, which gives the same result.

use std::ops::Range;

use super::Table;
use super::numbers::Decimal;
use super::rows::{BLANKS, starts_with_error};
use crate::graph::{Node, ones};
use crate::io::blocks::{blocks, while_regular};
use crate::io::builder::Builder;
use crate::{Context, Result};

#[derive(Default)]
struct Block {
    pairs: Vec<[Node; 2]>,
    weights: Vec<f64>,
    largest: u32,
}

#[derive(Clone, Copy)]
struct RowFormat {
    delimiter: u8,
    width: usize,
    weight: Option<usize>,
}

/// The edges from a row of the sample on, if every row is plain.
pub fn read(table: &Table, body: usize, weight: Option<usize>) -> Result<Option<Builder>> {
    let (source, row_format) = (table.source, RowFormat { delimiter: table.delimiter, width: table.width, weight });
    let unusual = table.marked_names || table.indent > 0 || table.width < 2 || table.decimal == Decimal::Comma;
    let Some(first) =
        table.sample.get(body).filter(|_| !unusual && weight.is_none_or(|at| (2..table.width).contains(&at)))
    else {
        return Ok(None);
    };
    let Some(mut all) = row_format.parse(&source.text[first.place..], Some, source.context)? else { return Ok(None) };
    let ids = renumber(all.pairs.as_flattened_mut(), all.largest, source.context)?;
    Ok(Some(Builder::numbered(ids, all.pairs, weight.map(|_| all.weights), source.options)))
}

/// Adds the edges of a text whose lines all hold two positions from 1, and all or none a weight, and says how many.
///
/// `ranges` are the nodes that each end counts through. Nothing is added if any line is other or out of range.
pub fn read_positions(
    text: &str,
    ranges: [Range<usize>; 2],
    directed: Option<bool>,
    builder: &mut Builder,
    context: &Context,
) -> Result<Option<usize>> {
    let width = text.trim_start().lines().next().unwrap_or_default().split_ascii_whitespace().count();
    let row_format = RowFormat { delimiter: BLANKS, width, weight: (width == 3).then_some(2) };
    let [rows, columns] = ranges.map(|range| (range.start as Node, range.len() as Node));
    let place = |position: u32, (first, count)| {
        position.checked_sub(1).filter(|&index| index < count).map(|index| first + index)
    };
    let placed = |[row, column]: [u32; 2]| Some([place(row, rows)?, place(column, columns)?]);
    let parsed = if matches!(width, 2 | 3) { row_format.parse(text, placed, context)? } else { None };
    let Some(Block { pairs, weights, .. }) = parsed else { return Ok(None) };
    let count = pairs.len();
    builder.append(pairs, row_format.weight.map(|_| weights), directed);
    Ok(Some(count))
}

impl RowFormat {
    /// All rows, with each pair as `placed` gives it; none if that declines one, or a line is irregular.
    fn parse(
        self,
        text: &str,
        placed: impl Fn([u32; 2]) -> Option<[u32; 2]> + Sync,
        context: &Context,
    ) -> Result<Option<Block>> {
        let (mut all, texts) = (Block::default(), blocks(text, "\n"));
        let count = texts.len();
        let merge = |block: Block| {
            if all.pairs.is_empty() {
                all.pairs.reserve(block.pairs.len() * count);
                all.weights.reserve(block.weights.len() * count);
            }
            all.pairs.extend(block.pairs);
            all.weights.extend(block.weights);
            all.largest = all.largest.max(block.largest);
        };
        let merged = while_regular(texts, context, |text| self.block(text, &placed), merge)?;
        Ok((merged == count).then_some(all))
    }

    fn block(self, text: &str, placed: impl Fn([u32; 2]) -> Option<[u32; 2]>) -> Option<Block> {
        let (bytes, mut at) = (text.as_bytes(), 0);
        let mut block = Block { pairs: Vec::with_capacity(bytes.len() / 10), ..Block::default() };
        while at < bytes.len() {
            if !bytes[at].is_ascii_digit() {
                at = self.after_padding(bytes, at);
                if matches!(bytes.get(at), None | Some(b'\n' | b'#' | b'%')) && !starts_with_error(&text[at..]) {
                    at += memchr::memchr(b'\n', &bytes[at..]).unwrap_or(bytes.len()) + 1;
                    continue;
                }
            }
            let (from, gap) = number(bytes, at)?;
            let (to, mut end) = number(bytes, self.after_gap(bytes, gap)?)?;
            block.pairs.push(placed([from, to])?);
            block.largest = block.largest.max(from).max(to);
            for column in 2..self.width {
                let start = self.after_gap(bytes, end)?;
                end = if Some(column) == self.weight {
                    let (weight, length) = fast_float2::parse_partial(&bytes[start..]).ok()?;
                    block.weights.push(weight);
                    start + length
                } else {
                    self.after_cell(bytes, start)?
                };
            }
            if bytes.get(end) != Some(&b'\n') {
                end = self.after_padding(bytes, end);
                bytes.get(end).is_none_or(|&byte| byte == b'\n').then_some(())?;
            }
            at = end + 1;
        }
        Some(block)
    }

    /// Where a cell that is not used ends, unless it needs more care.
    #[inline(always)]
    fn after_cell(self, bytes: &[u8], start: usize) -> Option<usize> {
        let (rest, blanks) = (&bytes[start..], self.delimiter == BLANKS);
        let ends = |&byte: &u8| byte == self.delimiter || byte == b'\n' || blanks && byte == b'\t';
        let length = rest.iter().position(ends).unwrap_or(rest.len());
        (!(matches!(rest, [b'"' | b'#', ..]) || blanks && length == 0)).then_some(start + length)
    }

    #[inline(always)]
    fn after_padding(self, bytes: &[u8], mut at: usize) -> usize {
        while bytes
            .get(at)
            .is_some_and(|&byte| byte == b' ' || byte == b'\r' || (byte == b'\t' && self.delimiter != b'\t'))
        {
            at += 1;
        }
        at
    }

    /// Where the next cell starts, if a delimiter follows.
    #[inline(always)]
    fn after_gap(self, bytes: &[u8], at: usize) -> Option<usize> {
        let byte = *bytes.get(at)?;
        (byte == self.delimiter || (byte == b'\t' && self.delimiter == BLANKS))
            .then(|| self.after_padding(bytes, at + 1))
    }
}

/// The number at a place, if it is spelt plainly and fits, and where it ends.
#[inline(always)]
fn number(bytes: &[u8], at: usize) -> Option<(u32, usize)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let (mut value, mut end) = (0, at);
    if let Some(word) = bytes[at..].first_chunk() {
        let digits = u64::from_le_bytes(*word) ^ (0x30 * EACH);
        let length = ((digits.wrapping_add(0x76 * EACH) | digits) & (0x80 * EACH)).trailing_zeros() / 8;
        let digits = digits.checked_shl(64 - 8 * length)?;
        let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        (value, end) = ((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32, at + length as usize);
    }
    while let Some(digit) = bytes.get(end).filter(|byte| byte.is_ascii_digit()) {
        (value, end) = (value.checked_mul(10)?.checked_add(u32::from(digit - b'0'))?, end + 1);
    }
    (end == at + 1 || (end > at && bytes[at] != b'0')).then_some((value, end))
}

/// Replaces each id by its rank among the distinct ones, and returns those.
fn renumber(ends: &mut [u32], largest: u32, context: &Context) -> Result<Vec<u32>> {
    let replace = |rank: &(dyn Fn(&mut u32) + Sync), ends: &mut [u32]| {
        context.map(ends.chunks_mut(1 << 16), |ends| {
            ends.iter_mut().for_each(rank);
            Ok(())
        })
    };
    if largest as usize / 32 > ends.len() {
        let mut ids = ends.to_vec();
        ids.sort_unstable();
        ids.dedup();
        ids.shrink_to_fit();
        replace(&|end| *end = ids.partition_point(|id| id < end) as u32, ends)?;
        return Ok(ids);
    }
    let mut seen = vec![0u64; largest as usize / 64 + 1];
    ends.iter().for_each(|&id| seen[id as usize / 64] |= 1 << (id % 64));
    let ids: Vec<u32> = seen
        .iter()
        .enumerate()
        .flat_map(|(index, &word)| ones(word).map(move |bit| (64 * index + bit) as u32))
        .collect();
    if ids.len() <= largest as usize {
        let before = seen.iter().scan(0, |sum, word| Some(std::mem::replace(sum, *sum + word.count_ones())));
        let before: Vec<u32> = before.collect();
        let rank = |id: u32| before[id as usize / 64] + (seen[id as usize / 64] & ((1 << (id % 64)) - 1)).count_ones();
        replace(&|end| *end = rank(*end), ends)?;
    }
    Ok(ids)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::io::ids::plain_number;

    proptest! {
        #[test]
        fn digits_are_read_as_the_standard_library_reads_them(digits in "[0-9]{0,11}", rest in "([ \n:/é].{0,9})?") {
            let expected = plain_number(&digits).and_then(|number| u32::try_from(number).ok());
            let found = super::number(format!("{digits}{rest}").as_bytes(), 0);
            prop_assert_eq!(found, expected.map(|id| (id, digits.len())));
        }
    }
}
