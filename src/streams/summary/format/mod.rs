//! The byte format, which docs/format.md specifies.

mod bare;
mod bits;
mod decode;
mod encode;
mod framed;
mod image;
mod keys;
mod version_1;

#[cfg(feature = "ffi")]
pub(crate) use bare::write_frame;
pub use bare::{encode_frame, split_frame};
pub use framed::{inspect, max_encoded_len};
pub(super) use {bare::Bare, framed::Whole};

use super::Focus;
use super::thin::Pace;
use crate::elements::ElementType;
use crate::elements::target::bit_length;
use bits::Context;

/// The version of the byte format that this library writes, and the newest that it reads.
pub const FORMAT_VERSION: u8 = 2;

// Each kind of number starts from the bit length that suits an hour of 12-bit readings.
const COUNT: Context = Context(12);
const EXTREME: Context = Context(12);
const LIMIT: Context = Context(5);
const CELLS: Context = Context(1);
const SMALL: Context = Context(0);

const KIND_BITS: u32 = 2;

/// How the knots are written.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Every key and gain. The widths are all zero.
    Exact = 0,
    /// All that a summary needs in order to go on as it would have, as its table holds it.
    State = 1,
    /// Fewer knots, most of them a regular step apart in rank, so that little but their keys is written.
    Stepped = 2,
    /// Fewer knots, with counts that are exact or nearly so.
    Counted = 3,
}

/// The last bit length of each of a knot's numbers.
#[derive(Clone, Copy)]
#[repr(align(4))] // so that a chip copies it without calling `memcpy`
struct Contexts {
    strides: Context,
    gain: Context,
    width: Context,
    grid: Context,
    cells: Context,
}

impl Contexts {
    const START: Self = Self {
        strides: Context(1),
        gain: Context(2),
        width: Context(2),
        grid: SMALL,
        cells: CELLS,
    };

    /// For keys that span this range.
    fn start(range: u64) -> Self {
        Self { grid: Context(bit_length(range >> 5) as u8), ..Self::START }
    }
}

impl Pace {
    /// What a regular knot's gain is counted in.
    fn stride(&self) -> u64 {
        (self.allowed / 2).max(1)
    }

    /// What an irregular knot of a stepped payload is counted in.
    fn step(&self) -> u64 {
        (self.allowed / 8).max(1)
    }
}

/// What can be learnt from a payload without a summary to decode it into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct PayloadInfo {
    /// The type of the values.
    pub element: ElementType,
    /// The focus of the summary that was encoded.
    pub focus: Focus,
    /// How many values it had counted.
    pub count: u64,
    /// The fewest slots that a summary needs in order to decode it.
    pub capacity: usize,
    /// Whether nothing was given up to fit the budget.
    pub is_lossless: bool,
}
