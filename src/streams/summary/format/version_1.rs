//! What only format 1 has. It is read, and never written.

use super::super::rough::bit_length;
use super::bits::Reader;
use super::decode::{Coding, Entry, Payload, read_shift};
use super::*;

const FINENESS_BITS: u32 = 10;
const SHARED_WIDTH: Context = Context(7);

/// The header's fields for the kinds that have widths.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    shift: u8,
    /// None if counts are in full.
    fineness: Option<u16>,
    shared_width: Option<u64>,
}

pub(super) fn read_coding(reader: &mut Reader, element: ElementType, count: u64) -> Result<Coding> {
    let (shift, kind) = (read_shift(reader, element)?, reader.bits(KIND_BITS)?);
    if kind == 0 {
        return Ok(Coding::Exact { shift });
    }
    let fineness = Some(reader.bits(FINENESS_BITS)? as u16).filter(|_| kind > 1);
    let shared_width = (kind == 2).then(|| reader.number(&mut { SHARED_WIDTH })).transpose()?;
    Error::Corrupt.unless(shared_width < Some(count))?;
    Ok(Coding::First(Steps { shift: shift as u8, fineness, shared_width }))
}

/// The slots that the format promises are enough.
pub(super) fn capacity(count: u64, knots: u32) -> u32 {
    knots << u8::from(count >= (1 << 31) + (1 << 16))
}

impl Steps {
    pub fn is_lossless(&self) -> bool {
        self.fineness.is_none()
    }

    pub fn read_knot(
        &self,
        payload: &mut Payload,
        entry: &mut Entry,
        is_first: bool,
    ) -> Result<()> {
        let mut step = 1;
        if !is_first {
            if let Some(fineness) = self.fineness {
                step = step_at(
                    fineness.into(),
                    payload.state.focus(),
                    payload.through,
                    payload.state.count,
                );
            }
            entry.width = match self.shared_width {
                Some(width) => width,
                None => payload.reader.number(&mut payload.widths)?.saturating_mul(step),
            };
            if !self.is_lossless() {
                entry.width = payload.clamped(entry.width);
            }
        }
        payload.read_key_and_gain(entry, is_first, self.shift.into(), step)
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
