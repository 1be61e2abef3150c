//! Writing a summary: the frame, the header, and knots without loss.

use super::super::rough::{Rough, bit_length};
use super::super::table::{Key, Table};
use super::bits::Writer;
use super::*;

/// A table to write, and what the header says of its elements.
pub(super) struct Encoder<'a, K> {
    pub table: Table<'a, K>,
    code: u8,
    /// The minimum and maximum, folded.
    extremes: [u64; 2],
}

impl<'a, K: Key> Encoder<'a, K> {
    #[inline(always)]
    pub fn new(table: Table<'a, K>, element: ElementType) -> Self {
        let code = TYPES.iter().position(|&each| each == element).unwrap_or(0) as u8;
        let extreme =
            |index| if table.state.len() > 0 { fold(element, table.key(index).into()) } else { 0 };
        Self { table, code, extremes: [extreme(0), extreme(table.state.gaps.into())] }
    }

    /// Writes nothing if it fails. If `out` is known to be ample, it makes no trial.
    #[inline(never)]
    pub fn encode(&self, out: &mut [u8], is_ample: bool) -> Result<usize> {
        let budget = out.len().checked_sub(CHECKSUM_BYTES).ok_or(Error::BufferTooSmall)?;
        let len = if is_ample || self.write_lossless(&mut [], budget) <= budget {
            self.write_lossless(out, budget)
        } else {
            self.write_coarse(out, budget)?
        };
        let (body, rest) = out.split_at_mut_checked(len).ok_or(Error::BufferTooSmall)?;
        *rest.first_chunk_mut().ok_or(Error::BufferTooSmall)? = checksum_of(body);
        Ok(len + CHECKSUM_BYTES)
    }

    #[inline(never)]
    pub fn write_header(&self, writer: &mut Writer, knots: usize, kind: Kind) {
        let (state, mut extreme) = (self.table.state, EXTREME);
        writer.bits(8, (FORMAT_VERSION << 4 | self.code << 1 | state.focus() as u8).into());
        writer.number(&mut { COUNT }, state.count);
        writer.number(&mut { SMALL }, state.refused);
        writer.number(&mut { KNOTS }, knots as u64);
        self.extremes.iter().take(knots).for_each(|&key| writer.number(&mut extreme, key));
        if knots > 1 {
            writer.bits(KIND_BITS, kind as u32);
        }
    }

    /// Returns how many bytes it takes, without the checksum. It may stop once they are over the budget.
    #[inline(never)]
    pub fn write_lossless(&self, out: &mut [u8], budget: usize) -> usize {
        let writer = &mut Writer::new(out);
        // A table that has been thinned has more to restore than its knots, even if it is exact again.
        let (table, state) = (&self.table, self.table.state);
        let is_whole = state.limit.max(state.settled) == Rough::ZERO || state.gaps == 0;
        if is_whole
            && (0..state.len()).all(|index| table.width(index) == 0 && table.gain(index) > 0)
        {
            self.write_exact(writer, budget);
        } else {
            self.write_state(writer);
        }
        writer.align()
    }

    fn write_exact(&self, writer: &mut Writer, budget: usize) {
        let (table, gaps) = (&self.table, usize::from(self.table.state.gaps));
        self.write_header(writer, table.state.len(), Kind::Exact);
        let inner_bits = (1..gaps).fold(K::zero(), |bits, index| bits | table.key(index));
        let shift = bit_length(lowest_bit(inner_bits).into()).saturating_sub(1);
        let (mut key_steps, mut gains) = (KEY_STEP, SMALL);
        for index in 0..gaps {
            if index == 0 {
                writer.bits(SHIFT_BITS, shift);
            } else if writer.is_over(budget) {
                break;
            } else {
                let step =
                    (table.key(index) >> shift as usize) - (table.key(index - 1) >> shift as usize);
                writer.number(&mut key_steps, step.into());
            }
            writer.number(&mut gains, table.gain(index));
        }
    }

    fn write_state(&self, writer: &mut Writer) {
        let (table, state) = (&self.table, self.table.state);
        self.write_header(writer, state.len(), Kind::State);
        writer.bits(FORM_BITS, state.form().0.into());
        for Rough(code) in [state.limit, state.settled] {
            writer.bits(u16::BITS, code.into());
        }
        writer.align();
        for index in 1..state.gaps.into() {
            let key: u64 = table.key(index).into();
            writer.little_endian(if table.is_short { 2 } else { 4 }, key as u32);
            if size_of::<K>() == 8 {
                writer.little_endian(4, (key >> 32) as u32);
            }
        }
        let words = table.words.iter().rev().take(state.len() * state.form().stride());
        words.for_each(|&word| writer.little_endian(4, word));
    }
}

pub(super) fn lowest_bit<K: Key>(key: K) -> K {
    key & K::zero().wrapping_sub(&key)
}
