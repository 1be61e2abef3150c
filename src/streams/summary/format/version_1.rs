//! What only format 1 has. It is read, and never written.

use super::super::Focus;
use super::super::table::Entry;
use super::bits::Context;
use super::decode::{Coding, Knots};
use super::{Contexts, KIND_BITS, Kind, SMALL};
use crate::elements::target::bit_length;

const KNOTS: Context = Context(6);
const SHIFT_BITS: u32 = 6;
const FINENESS_BITS: u32 = 10;
const SHARED_WIDTH: Context = Context(7);

/// What the header says of the knots.
#[derive(Clone, Copy)]
pub(in super::super) struct Steps {
    /// How many are still to be read.
    left: u32,
    shift: u8,
    /// None if counts are in full.
    fineness: Option<u16>,
    shared_width: Option<u64>,
}

/// Reads the number of knots.
pub(super) fn read_len(Knots { reader, state, .. }: &mut Knots) -> u32 {
    let len = reader.number(&mut { KNOTS });
    reader.require(len <= state.count.min(1 << 16) && (len == 0) == (state.count == 0));
    len as u32
}

/// The slots that the format promises are enough.
pub(super) fn capacity(count: u64, knots: u32) -> u32 {
    knots << u8::from(count >= (1 << 31) + (1 << 16))
}

impl Steps {
    /// Reads what follows the extremes.
    pub(super) fn open(knots: &mut Knots, key_bits: u32, len: u32) -> Self {
        let mut steps = Self { left: len, shift: 0, fineness: None, shared_width: Some(0) };
        let reader = &mut knots.reader;
        if len > 1 {
            let (shift, kind) = (reader.bits(SHIFT_BITS), reader.bits(KIND_BITS));
            reader.require(shift < key_bits);
            steps.shift = shift as u8;
            if kind > 0 {
                steps.fineness = Some(reader.bits(FINENESS_BITS) as u16).filter(|_| kind > 1);
                steps.shared_width = (kind == 2).then(|| reader.number(&mut { SHARED_WIDTH }));
            }
            reader.require(steps.shared_width < Some(knots.state.count));
        }
        knots.kind = if steps.fineness.is_none() { Kind::Exact } else { Kind::Counted };
        knots.contexts =
            Contexts { gain: SMALL, width: SMALL, cells: Context(4), ..Contexts::START };
        steps
    }
}

impl Coding for Steps {
    #[inline(never)]
    fn read(&mut self, knots: &mut Knots, entry: &mut Entry<u64>) {
        let (mut step, is_first) = (1, knots.pace.rank == 0);
        if !is_first {
            if let Some(fineness) = self.fineness {
                let focus = knots.state.focus();
                step = step_at(fineness.into(), focus, knots.pace.rank, knots.pace.count);
            }
            entry.width = match self.shared_width {
                Some(width) => width,
                None => knots.reader.number(&mut knots.contexts.width).saturating_mul(step),
            };
            if self.fineness.is_some() {
                knots.clamp(&mut entry.width);
            }
        }
        self.left -= 1;
        if self.left > 0 {
            if !is_first {
                entry.key = knots.read_key(self.shift.into());
            }
            entry.gain = knots.reader.number(&mut knots.contexts.gain).saturating_mul(step);
        }
        knots.reader.require(entry.gain > 0);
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
