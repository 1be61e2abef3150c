//! Writing a summary: the frame, the header, and knots without loss.

use super::super::table::Table;
use super::super::{bit_length, keep_rolled};
use super::bits::Writer;
use super::*;
use crate::elements::Word;

/// A table, a way to write it, and what the last pass found out about that way.
// Small fields come first, where a Cortex-M0 reaches them with one instruction.
#[repr(C)]
pub(super) struct Encoder<'a, K> {
    pub writer: Writer<'a>,
    pub way: Way,
    /// The best coarse way that has been seen to fit.
    pub best: Way,
    pub kind: Kind,
    /// The first byte.
    tag: u8,
    /// The last key written, without its rounded bits.
    previous: K,
    /// The minimum and maximum, folded.
    extremes: [K; 2],
    /// One for each [`Field`].
    contexts: [Context; 3],
    pub knots: u32,
    /// The widest gap, in proportion to the focus's scale.
    pub cost: u32,
    /// The cost of the best way.
    pub least_cost: u32,
    /// A coarse pass may stop once it has written more bytes than this.
    pub budget: usize,
    pub table: &'a Table<'a, K>,
}

/// The numbers that a knot has.
pub(super) enum Field {
    Width,
    KeyStep,
    Gain,
}

/// How keys and counts are rounded.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// The step of a coarse kind, or else the tolerance.
    pub fineness: Fineness,
    /// Inner keys are rounded up to multiples of two to this power.
    pub shift: u8,
    /// A knot is left out if the gap that this makes is no wider.
    pub allowance: u32,
}

#[inline(always)]
pub(super) fn lossless_len<K: Word + Into<u64>>(table: Table<K>, element: ElementType) -> usize {
    Encoder::new(&table, element, usize::MAX).measure()
}

#[inline(always)]
pub(super) fn encode<K: Word + Into<u64>>(
    table: Table<K>,
    element: ElementType,
    out: &mut [u8],
) -> Result<usize> {
    let mut encoder = Encoder::new(&table, element, out.len());
    let mut len = encoder.measure();
    if len > out.len() {
        encoder.coarsen();
        len = encoder.measure();
    }
    let out = out.get_mut(..len).ok_or(Error::BufferTooSmall)?;
    let (body, checksum) = out.split_last_chunk_mut().ok_or(Error::BufferTooSmall)?;
    for byte in body.iter_mut() {
        *byte = 0;
        keep_rolled();
    }
    encoder.writer = Writer { bytes: body, position: 0 };
    encoder.write_header();
    encoder.write_knots();
    *checksum = checksum_of(encoder.writer.bytes);
    Ok(len)
}

impl<'a, K: Word + Into<u64>> Encoder<'a, K> {
    /// Starts with the lossless way.
    #[inline(always)]
    fn new(table: &'a Table<'a, K>, element: ElementType, budget: usize) -> Self {
        let code = TYPES.iter().position(|&each| each == element).unwrap_or(0) as u8;
        let tag = FORMAT_VERSION << 4 | code << 1 | table.state.focus() as u8;
        let (mut extremes, mut inner_bits) = ([K::zero(); 2], K::one() << (8 * size_of::<K>() - 1));
        if let [first, rest @ ..] = table.knots {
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
        let shift = bit_length((inner_bits ^ (inner_bits - K::one())).into()) as u8 - 1;
        let way = Way { fineness: table.state.tolerance, shift, allowance: 0 };
        Self {
            writer: Writer { bytes: &mut [], position: 0 },
            way,
            best: way,
            least_cost: u32::MAX,
            kind: if table.is_exact() { Kind::Exact } else { Kind::Lossless },
            tag,
            previous: K::zero(),
            extremes,
            contexts: [SMALL; 3],
            knots: table.state.len,
            cost: 0,
            budget,
            table,
        }
    }

    /// The payload's length, found by writing it to no bytes. A coarse one that is over the
    /// budget is not written to its end.
    #[inline(never)]
    pub fn measure(&mut self) -> usize {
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
            let width = state.join(self.cost, state.trailing(u64::MAX));
            writer.number(SHARED_WIDTH, width.min(state.count - 1));
        }
    }

    #[inline(never)]
    fn write_knots(&mut self) {
        let [first, later @ ..] = self.table.knots else { return };
        (self.contexts, self.previous) = ([SMALL, KEY_STEP, SMALL], first.key >> self.key_shift());
        for (index, slot) in later.iter().enumerate() {
            self.write(Field::Gain, self.table.gain(index));
            match self.kind {
                Kind::Exact => {}
                Kind::Lossless => self.write(Field::Width, self.table.width(index + 1)),
                Kind::SharedWidth | Kind::OwnWidths => {
                    return self.write_coarse_knots(first, later);
                }
            }
            if index + 1 == later.len() {
                return;
            }
            self.write_key(slot.key);
        }
    }

    #[inline(always)]
    pub fn write(&mut self, field: Field, number: u64) {
        let context = &mut self.contexts[field as usize];
        *context = self.writer.number(*context, number);
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn write_key(&mut self, key: K) {
        let cell = key >> self.key_shift();
        let step = cell - core::mem::replace(&mut self.previous, cell);
        self.write(Field::KeyStep, step.into());
    }

    #[inline(always)]
    pub fn key_shift(&self) -> usize {
        usize::from(self.way.shift) % (8 * size_of::<K>())
    }
}
