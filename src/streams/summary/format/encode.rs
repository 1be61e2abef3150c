//! Writing a summary within a budget.

use super::super::table::{Cursor, Table};
use super::bits::Writer;
use super::*;
use crate::elements::Word;

/// How to write a table, and what a trial run found out about it.
#[derive(Clone, Copy)]
struct Plan {
    kind: Kind,
    fineness: Fineness,
    /// Inner keys are rounded up to multiples of two to this power.
    shift: u32,
    knots: u32,
    /// The widest gap, or for [`Kind::OwnWidths`] the sum of the squared relative widths.
    cost: u64,
}

struct Encoder<'a, K> {
    table: Table<'a, K>,
    /// The first byte.
    tag: u8,
    /// The minimum and maximum, folded.
    extremes: [u64; 2],
    plan: Plan,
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
    let mut writer = Writer { bytes: body, position: 0 };
    encoder.write_header(&mut writer);
    encoder.write_knots(&mut writer);
    writer.bits(0, (writer.position.wrapping_neg() % 8) as u32);
    *checksum = CHECKSUM.checksum(body).to_be_bytes();
    Ok(len)
}

impl<'a, K: Word + Into<u64>> Encoder<'a, K> {
    /// Starts with the lossless plan.
    #[inline(always)]
    fn new(table: Table<'a, K>, element: ElementType) -> Self {
        let code = TYPES.iter().position(|&each| each == element).unwrap_or(0) as u8;
        let tag = FORMAT_VERSION << 4 | code << 1 | table.state.focus() as u8;
        let (mut extremes, mut inner_bits) = ([0; 2], K::zero());
        match table.knots() {
            [] => {}
            [only] => extremes[0] = fold(element, only.key.into()),
            [first, inner @ .., last] => {
                extremes = [fold(element, first.key.into()), fold(element, last.key.into())];
                inner_bits = inner.iter().fold(inner_bits, |bits, slot| bits | slot.key);
            }
        }
        let kind = if table.is_exact() { Kind::Exact } else { Kind::Lossless };
        let shift = inner_bits.trailing_zeros() % key_bits(element);
        let plan = Plan { kind, fineness: Fineness(0), shift, knots: 0, cost: 0 };
        Self { table, tag, extremes, plan }
    }

    /// Finds the rounding of keys and of counts that gives the narrowest bounds within the budget.
    #[inline(never)]
    fn coarsen(&mut self, budget: usize) {
        self.plan.kind = match self.table.state.focus() {
            Focus::Even => Kind::SharedWidth,
            Focus::Tails => Kind::OwnWidths,
        };
        let mut best = Plan { cost: u64::MAX, ..self.plan };
        let [first, .., last] = self.table.knots() else { return };
        let range_bits = 8 * size_of::<K>() as u32 - (last.key - first.key).leading_zeros();
        loop {
            Fineness::finest(|fineness| {
                self.plan.fineness = fineness;
                let fits = self.measure() <= budget;
                if fits && self.plan.cost < best.cost {
                    best = self.plan;
                }
                fits
            });
            self.plan.shift += 1;
            if self.plan.shift >= range_bits {
                break;
            }
        }
        self.plan = best;
    }

    /// The payload's length under the plan.
    #[inline(never)]
    fn measure(&mut self) -> usize {
        let mut counter = Writer { bytes: &mut [], position: 0 };
        self.write_knots(&mut counter);
        self.write_header(&mut counter);
        counter.position.div_ceil(8) + CHECKSUM_BYTES
    }

    #[inline(never)]
    fn write_header(&self, writer: &mut Writer) {
        let (state, plan) = (self.table.state, &self.plan);
        writer.bits(self.tag.into(), u8::BITS);
        writer.number(state.count, &mut { COUNT });
        writer.number(state.refused, &mut { SMALL });
        writer.number(plan.knots.into(), &mut { KNOTS });
        let mut context = EXTREME;
        for &extreme in self.extremes.iter().take(plan.knots as usize) {
            writer.number(extreme, &mut context);
        }
        if plan.knots < 2 {
            return;
        }
        writer.bits((plan.kind as u32 | plan.shift << KIND_BITS).into(), SHIFT_BITS + KIND_BITS);
        match plan.kind {
            Kind::Exact => {}
            Kind::Lossless => writer.number(state.tolerance.into(), &mut { SMALL }),
            Kind::SharedWidth | Kind::OwnWidths => {
                writer.bits(plan.fineness.0.into(), Fineness::BITS)
            }
        }
        if plan.kind == Kind::SharedWidth {
            writer.number(plan.cost, &mut { SHARED_WIDTH });
        }
    }

    /// Keeps each knot that is a whole step above the last, and notes their number and cost.
    #[inline(never)]
    fn write_knots(&mut self, writer: &mut Writer) {
        let (table, plan) = (self.table, &mut self.plan);
        (plan.knots, plan.cost) = (table.state.len.min(1), 0);
        let [first, .., last] = table.knots() else { return };
        let (mut key_steps, mut gains, mut widths) = (KEY_STEP, SMALL, SMALL);
        let (shift, mut kept) = (plan.shift as usize, first.key);
        let mut cursor = Cursor::default();
        let mut through = cursor.seek(table, kept).through;
        writer.number(through, &mut gains);
        while let Some(mut key) = cursor.next_key(table) {
            let step = plan.kind.step(plan.fineness, table.state, through);
            let mut bound = cursor.seek(table, key);
            if key < last.key {
                if bound.through - through < step {
                    continue;
                }
                let rounded =
                    ((key - K::one()) | ((K::one() << shift) - K::one())).saturating_add(K::one());
                if rounded > key {
                    key = rounded.min(last.key);
                    bound = cursor.seek(table, key);
                }
            }
            plan.knots += 1;
            let width = bound.below - through;
            match plan.kind {
                Kind::Exact => {}
                Kind::SharedWidth => plan.cost = plan.cost.max(width),
                Kind::Lossless | Kind::OwnWidths => {
                    writer.number(width.div_ceil(step), &mut widths);
                    let scale = |rank| Fineness::WHOLE.share(Focus::Tails, rank, table.state.count);
                    let relative =
                        width.saturating_mul(32) / scale(through).min(scale(bound.below)).max(1);
                    plan.cost += u64::from((relative as u32).min(u16::MAX.into()).pow(2));
                }
            }
            if key < last.key {
                writer.number(((key >> shift) - (kept >> shift)).into(), &mut key_steps);
                let steps = (bound.through - through) / step;
                writer.number(steps, &mut gains);
                (kept, through) = (key, through + steps * step);
            }
        }
    }
}
