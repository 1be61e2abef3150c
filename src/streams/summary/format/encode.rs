//! Writing a summary within a budget.

use super::super::keep_rolled;
use super::super::table::{Cursor, Table};
use super::bits::Writer;
use super::*;
use crate::elements::{Word, scale};

/// A table, a way to write it, and what the last pass found out about that way.
// Small fields come first, where a Cortex-M0 reaches them with one instruction.
#[repr(C)]
struct Encoder<'a, K> {
    writer: Writer<'a>,
    way: Way,
    kind: Kind,
    /// The first byte.
    tag: u8,
    /// The minimum and maximum, folded.
    extremes: [K; 2],
    knots: u32,
    table: Table<'a, K>,
    /// The widest gap, or for [`Kind::OwnWidths`] the sum of the squared relative widths.
    cost: u64,
    /// The table's own widest gap.
    widest: u64,
}

/// How keys and counts are rounded.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Way {
    /// The step of a coarse kind, or else the tolerance.
    fineness: Fineness,
    /// Inner keys are rounded up to multiples of two to this power.
    shift: u8,
    /// A shared width cannot be less than the table's widest gap, so others may grow to that.
    lets_gaps_grow: bool,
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
        let (mut extremes, mut inner_bits) = ([K::zero(); 2], K::one() << (8 * size_of::<K>() - 1));
        if let [first, rest @ ..] = table.knots() {
            let mut last = K::zero();
            for slot in rest {
                (inner_bits, last) = (inner_bits | last, slot.key);
                keep_rolled();
            }
            extremes = [
                K::truncate(fold(element, first.key.into())),
                K::truncate(fold(element, last.into())),
            ];
        }
        let mut shift = 0;
        while inner_bits & K::one() == K::zero() {
            (inner_bits, shift) = (inner_bits >> 1, shift + 1);
            keep_rolled();
        }
        let widest = table.widest();
        Self {
            writer: Writer { bytes: &mut [], position: 0 },
            way: Way { fineness: table.state.tolerance, shift, lets_gaps_grow: false },
            kind: if widest == 0 { Kind::Exact } else { Kind::Lossless },
            tag,
            extremes,
            knots: 0,
            table,
            cost: 0,
            widest,
        }
    }

    /// Finds the rounding of keys and of counts that gives the narrowest bounds within the budget.
    #[inline(always)]
    fn coarsen(&mut self, budget: usize) {
        let is_even = self.table.state.focus() == Focus::Even;
        self.kind = if is_even { Kind::SharedWidth } else { Kind::OwnWidths };
        let may_grow = is_even && self.widest > 0;
        self.way.fineness = Fineness(0);
        let (mut best, mut least_cost) = (self.way, u64::MAX);
        loop {
            // Each shift is tried with and without letting gaps grow, for either can win.
            self.way.lets_gaps_grow ^= may_grow;
            Fineness::bisect(|fineness| {
                self.way.fineness = fineness;
                let fits = self.measure() <= budget;
                if fits && self.cost < least_cost {
                    (best, least_cost) = (self.way, self.cost);
                }
                fits
            });
            self.way.shift += u8::from(!self.way.lets_gaps_grow);
            if usize::from(self.way.shift) >= 8 * size_of::<K>() {
                break;
            }
        }
        self.way = best;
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
        let context = writer.number(EXTREME, self.extremes[0].into());
        if self.knots == 1 {
            return;
        }
        writer.number(context, self.extremes[1].into());
        writer.bits(SHIFT_BITS + KIND_BITS, (self.way.shift << KIND_BITS | self.kind as u8).into());
        if self.kind != Kind::Exact {
            writer.bits(Fineness::BITS, self.way.fineness.0.into());
        }
        if self.kind == Kind::SharedWidth {
            writer.number(SHARED_WIDTH, self.cost);
        }
    }

    /// Keeps each knot that is needed and a whole step above the last, and notes their number and cost.
    #[inline(never)]
    fn write_knots(&mut self) {
        (self.knots, self.cost) = (self.table.state.len.min(1), 0);
        let &[Slot { key: mut kept, .. }, .., Slot { key: last, .. }] = self.table.knots() else {
            return;
        };
        // The cursor counts from `through`, the rank that the payload has reached.
        let (mut cursor, mut through) = (Cursor::default(), 0);
        cursor.pass(&self.table, kept);
        let (mut key_steps, mut gains, mut widths, mut step) = (KEY_STEP, SMALL, SMALL, 1);
        loop {
            through += cursor.through;
            let rest = scale(&mut cursor.through, 1, step);
            gains = self.writer.number(gains, cursor.through);
            (through, cursor.through) = (through - rest, rest);

            step = self.step(self.way.fineness, through);
            let (mut key, mut width) = self.next_needed(&mut cursor, step);
            let shift = usize::from(self.way.shift) % (8 * size_of::<K>());
            let rounded = ((key - K::one()) | ((K::one() << shift) - K::one()))
                .min(last - K::one())
                + K::one();
            if rounded > key {
                (key, width) = (rounded, cursor.pass(&self.table, rounded));
            }
            self.knots += 1;
            if self.kind == Kind::SharedWidth {
                self.cost = self.cost.max(width);
            } else if self.kind != Kind::Exact {
                let mut steps = width + step - 1;
                scale(&mut steps, 1, step);
                widths = self.writer.number(widths, steps);
                // The tail's mass is least at one end of the gap or the other.
                let end =
                    if through < self.table.state.count / 2 { through } else { through + width };
                let mut relative = width << 4;
                scale(&mut relative, 1, self.step(Fineness::WHOLE, end));
                let relative = if relative >> 16 == 0 { relative as u32 } else { u16::MAX.into() };
                self.cost += u64::from(relative * relative);
            }
            if key >= last {
                return;
            }
            key_steps = self.writer.number(key_steps, ((key >> shift) - (kept >> shift)).into());
            kept = key;
        }
    }

    /// Passes the first knot that gains a step and cannot be spared, or else the last. Returns its
    /// key and the width of its gap.
    #[inline(always)]
    fn next_needed(&self, cursor: &mut Cursor, step: u64) -> (K, u64) {
        let mut passed = (K::HIGHEST, 0);
        while let Some(key) = cursor.next_key(&self.table) {
            passed = (key, cursor.pass(&self.table, key));
            if cursor.through >= step
                && !(self.way.lets_gaps_grow
                    && cursor.through - step + self.table.width(cursor.index) < self.widest)
            {
                break;
            }
        }
        passed
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn step(&self, fineness: Fineness, rank: u64) -> u64 {
        self.kind.step(fineness, self.table.state, rank)
    }
}
