//! What only format 1 has. It is read, and never written.

use super::super::Focus;
use super::super::table::Entry;
use super::bits::{Context, Reader};
use super::decode::Knots;
use super::{Contexts, KIND_BITS, SMALL};
use crate::elements::target::bit_length;
use crate::elements::{Error, Result};

pub(super) const KNOTS: Context = Context(6);
const SHIFT_BITS: u32 = 6;
const FINENESS_BITS: u32 = 10;
const SHARED_WIDTH: Context = Context(7);

/// What the header says of the knots.
#[derive(Clone, Copy, Default)]
pub(super) struct Steps {
    shift: u8,
    /// None if counts are in full.
    fineness: Option<u16>,
    shared_width: Option<u64>,
}

/// The slots that the format promises are enough.
pub(super) fn capacity(count: u64, knots: u32) -> u32 {
    knots << u8::from(count >= (1 << 31) + (1 << 16))
}

impl Steps {
    pub const CONTEXTS: Contexts =
        Contexts { gain: SMALL, width: SMALL, cells: Context(4), ..Contexts::START };

    pub fn read(reader: &mut Reader, key_bits: u32, count: u64) -> Result<Self> {
        let (shift, kind) = (reader.bits(SHIFT_BITS)?, reader.bits(KIND_BITS)?);
        Error::Corrupt.unless(shift < key_bits)?;
        let (mut fineness, mut shared_width) = (None, Some(0));
        if kind > 0 {
            fineness = Some(reader.bits(FINENESS_BITS)? as u16).filter(|_| kind > 1);
            shared_width = (kind == 2).then(|| reader.number(&mut { SHARED_WIDTH })).transpose()?;
        }
        Error::Corrupt.unless(shared_width < Some(count))?;
        Ok(Self { shift: shift as u8, fineness, shared_width })
    }

    pub fn is_lossless(&self) -> bool {
        self.fineness.is_none()
    }

    /// Reads what is written of a knot, into an entry that is so far the first or the last.
    #[inline(never)]
    pub fn read_knot(
        &self,
        knots: &mut Knots,
        entry: &mut Entry<u64>,
        is_last: bool,
    ) -> Result<()> {
        let (mut step, is_first) = (1, knots.pace.rank == 0);
        if !is_first {
            if let Some(fineness) = self.fineness {
                step = step_at(fineness.into(), knots.focus, knots.pace.rank, knots.pace.count);
            }
            entry.width = match self.shared_width {
                Some(width) => width,
                None => knots.reader.number(&mut knots.contexts.width)?.saturating_mul(step),
            };
            if !self.is_lossless() {
                knots.clamp(&mut entry.width);
            }
        }
        if !is_last {
            if !is_first {
                knots.read_key(self.shift.into(), &mut entry.key)?;
            }
            entry.gain = knots.reader.number(&mut knots.contexts.gain)?.saturating_mul(step);
        }
        Error::Corrupt.unless(entry.gain > 0)
    }
}

/// The step of a coarse kind just above `rank`, as docs/format.md defines it.
fn step_at(fineness: u32, focus: Focus, rank: u64, count: u64) -> u64 {
    let shift = bit_length(count >> u32::BITS);
    let (rank, count) = (rank >> shift, count >> shift);
    let scale = if focus == Focus::Even { count } else { rank.min(count - rank) + (count >> 12) };
    let part = scale * u64::from(64 - fineness % 32) / 64;
    let share = match fineness / 32 {
        _ if fineness == 0 => count,
        octave @ ..3 => part.min((1 << 29) - 1) << (3 - octave),
        octave => part >> (octave - 3),
    };
    (share << shift).max(1)
}
