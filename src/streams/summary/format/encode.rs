//! Writing a summary within a budget.

use super::super::keep_rolled;
use super::super::table::{Cursor, Table};
use super::bits::Writer;
use super::*;
use crate::elements::Word;
use crate::elements::wide::divide;

/// A table, a way to write it, and what the last pass found out about that way.
struct Encoder<'a, K> {
    writer: Writer<'a>,
    kind: Kind,
    /// The first byte.
    tag: u8,
    /// The step of a coarse kind, or else the tolerance.
    fineness: Fineness,
    /// Inner keys are rounded up to multiples of two to this power.
    shift: u32,
    knots: u32,
    table: Table<'a, K>,
    /// The widest gap, or for [`Kind::OwnWidths`] the sum of the squared relative widths.
    cost: u64,
    /// The table's own widest gap, or zero to keep every knot that gains a step.
    widest: u64,
    /// The minimum and maximum, folded.
    extremes: [u64; 2],
}

#[inline(always)]
pub(super) fn lossless_len<K: Word + Into<u64>>(table: Table<K>, element: ElementType) -> usize {
    Encoder::new(table, element).measure()
}

#[inline(always)]
pub(super) fn encode<K: Word + Into<u64>>(
    table: Table<K>,
    element: ElementType,
    out: &mut [u8],
) -> Result<usize> {
    let mut encoder = Encoder::new(table, element);
    if encoder.measure() > out.len() {
        encoder.coarsen(out.len());
    }
    let len = encoder.measure();
    let out = out.get_mut(..len).ok_or(Error::BufferTooSmall)?;
    let (body, checksum) = out.split_last_chunk_mut().ok_or(Error::BufferTooSmall)?;
    encoder.writer = Writer { bytes: body, position: 0 };
    encoder.write_header();
    encoder.write_knots();
    encoder.writer.bits((encoder.writer.position.wrapping_neg() % 8) as u32, 0);
    *checksum = checksum_of(encoder.writer.bytes);
    Ok(len)
}

impl<'a, K: Word + Into<u64>> Encoder<'a, K> {
    /// Starts with the lossless way.
    #[inline(always)]
    fn new(table: Table<'a, K>, element: ElementType) -> Self {
        let code = TYPES.iter().position(|&each| each == element).unwrap_or(0) as u8;
        let tag = FORMAT_VERSION << 4 | code << 1 | table.state.focus() as u8;
        let (mut extremes, mut shift) = ([0; 2], key_bits(element) - 1);
        if let (Some(first), Some(last)) = (table.knots().first(), table.knots().last()) {
            extremes = [fold(element, first.key.into()), fold(element, last.key.into())];
        }
        if let [_, inner @ .., _] = table.knots() {
            for slot in inner {
                while slot.key & ((K::one() << shift as usize) - K::one()) != K::zero() {
                    shift -= 1;
                    keep_rolled();
                }
            }
        }

        let (writer, fineness) = (Writer { bytes: &mut [], position: 0 }, table.state.tolerance);
        let widest = table.widest();
        let kind = if widest == 0 { Kind::Exact } else { Kind::Lossless };
        Self {
            writer,
            kind,
            tag,
            fineness,
            shift,
            knots: table.state.len,
            table,
            cost: 0,
            widest,
            extremes,
        }
    }

    /// Finds the rounding of keys and of counts that gives the narrowest bounds within the budget.
    #[inline(never)]
    fn coarsen(&mut self, budget: usize) {
        self.kind = match self.table.state.focus() {
            Focus::Even => Kind::SharedWidth,
            Focus::Tails => Kind::OwnWidths,
        };
        let (mut best, mut least_cost) = ((Fineness(0), self.shift, 0), u64::MAX);
        let widest = self.widest;
        while self.shift < 8 * size_of::<K>() as u32 {
            Fineness::bisect(|fineness| {
                self.fineness = fineness;
                let fits = self.measure() <= budget;
                if fits && self.cost < least_cost {
                    (best, least_cost) = ((fineness, self.shift, self.widest), self.cost);
                }
                fits
            });
            // Each shift is tried with and without letting gaps grow, for either can win.
            if self.widest > 0 && self.kind == Kind::SharedWidth {
                self.widest = 0;
            } else {
                (self.widest, self.shift) = (widest, self.shift + 1);
            }
        }
        (self.fineness, self.shift, self.widest) = best;
    }

    /// The payload's length, found by writing it to no bytes.
    #[inline(never)]
    fn measure(&mut self) -> usize {
        self.writer.position = 0;
        self.write_knots();
        self.write_header();
        self.writer.position.div_ceil(8) + CHECKSUM_BYTES
    }

    #[inline(never)]
    fn write_header(&mut self) {
        let (state, writer) = (self.table.state, &mut self.writer);
        writer.bits(u8::BITS, self.tag.into());
        writer.number(COUNT, state.count);
        writer.number(SMALL, state.refused);
        writer.number(KNOTS, self.knots.into());
        if self.knots == 0 {
            return;
        }
        let context = writer.number(EXTREME, self.extremes[0]);
        if self.knots == 1 {
            return;
        }
        writer.number(context, self.extremes[1]);
        writer.bits(SHIFT_BITS + KIND_BITS, (self.shift << KIND_BITS | self.kind as u32).into());
        if self.kind != Kind::Exact {
            writer.bits(Fineness::BITS, self.fineness.0.into());
        }
        if self.kind == Kind::SharedWidth {
            writer.number(SHARED_WIDTH, self.cost);
        }
    }

    /// Keeps each knot that is needed and a whole step above the last, and notes their number and cost.
    #[inline(never)]
    fn write_knots(&mut self) {
        let table = self.table;
        (self.knots, self.cost) = (table.state.len.min(1), 0);
        let [first, .., last] = table.knots() else { return };
        let shift = self.shift as usize % (8 * size_of::<K>());
        let mut cursor = Cursor::default();
        let (mut kept, mut through) = (first.key, cursor.seek(&table, first.key).through);
        let (mut key_steps, mut widths) = (KEY_STEP, SMALL);
        let mut gains = self.writer.number(SMALL, through);
        while let Some(key) = cursor.next_key(table) {
            let step = self.kind.step(self.fineness, table.state, through);
            let gained = cursor.through + table.counters(cursor.index).gain - through;
            // A shared width cannot be less than this, so a gap may as well grow to it.
            let is_spare = self.kind == Kind::SharedWidth
                && key < last.key
                && gained + table.counters(cursor.index + 1).width < self.widest + step;
            let is_short = gained < step || is_spare;
            let rounded = (key - K::one()) | ((K::one() << shift) - K::one());
            let key = if is_short { key } else { rounded.min(last.key - K::one()) + K::one() };
            let bound = cursor.seek(&table, key);
            if is_short && key < last.key {
                continue;
            }
            self.knots += 1;
            let width = bound.below - through;
            match self.kind {
                Kind::Exact => {}
                Kind::SharedWidth => self.cost = self.cost.max(width),
                Kind::Lossless | Kind::OwnWidths => {
                    widths = self.writer.number(widths, divide(width + step - 1, step).0);
                    // The tail's mass is least at one end of the gap or the other.
                    let end = if through < table.state.count / 2 { through } else { bound.below };
                    let scale = self.kind.step(Fineness::WHOLE, table.state, end);
                    let relative = divide(width << 4, scale).0.min(u16::MAX.into()) as u32;
                    self.cost += u64::from(relative * relative);
                }
            }
            if key < last.key {
                key_steps =
                    self.writer.number(key_steps, ((key >> shift) - (kept >> shift)).into());
                let (steps, rest) = divide(bound.through - through, step);
                gains = self.writer.number(gains, steps);
                (kept, through) = (key, bound.through - rest);
            }
        }
    }
}
