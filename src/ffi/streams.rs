//! The parts of the window, drift and coarsening entry points that have no element type.

use either::Either;

use super::arguments::answer;
use super::basics::midq_status;
use super::inference::intervals::midq_interval;
use crate::drift::{Direction, Interval, Verdict};
use crate::summary::SummaryView;
use crate::{Certified, Element, Knot};

/// The greatest width of a window.
pub const MIDQ_WINDOW_MAX_WIDTH: u32 = 16777216;
const _: () =
    assert!(usize::BITS == 16 || MIDQ_WINDOW_MAX_WIDTH == crate::window::MAX_WIDTH as u32);

/// The greatest width of a median filter.
pub const MIDQ_MEDIAN_FILTER_MAX_WIDTH: u32 = 16000;
const _: () = assert!(
    usize::BITS == 16
        || MIDQ_MEDIAN_FILTER_MAX_WIDTH == crate::window::MAX_MEDIAN_FILTER_WIDTH as u32
);

/// How a measure of drift compares with a threshold: a `MIDQ_VERDICT_` constant.
pub type midq_verdict = u32;
/// It is certainly at or below the threshold.
pub const MIDQ_VERDICT_NOT_DRIFTED: midq_verdict = 0;
/// It is certainly above the threshold.
pub const MIDQ_VERDICT_DRIFTED: midq_verdict = 1;
/// The summaries are too coarse to say. Exact data never gives this.
pub const MIDQ_VERDICT_CANNOT_TELL: midq_verdict = 2;

pub(super) fn verdict_code(verdict: Verdict) -> midq_verdict {
    match verdict {
        Verdict::NotDrifted => MIDQ_VERDICT_NOT_DRIFTED,
        Verdict::Drifted => MIDQ_VERDICT_DRIFTED,
        Verdict::CannotTell => MIDQ_VERDICT_CANNOT_TELL,
    }
}

/// Which way the readings moved: a `MIDQ_DIRECTION_` constant.
pub type midq_direction = i32;
/// The later readings are lower.
pub const MIDQ_DIRECTION_DOWN: midq_direction = -1;
/// No movement is certain.
pub const MIDQ_DIRECTION_NONE: midq_direction = 0;
/// The later readings are higher.
pub const MIDQ_DIRECTION_UP: midq_direction = 1;

pub(super) fn direction_code(direction: Option<Direction>) -> midq_direction {
    match direction {
        Some(Direction::Down) => MIDQ_DIRECTION_DOWN,
        None => MIDQ_DIRECTION_NONE,
        Some(Direction::Up) => MIDQ_DIRECTION_UP,
    }
}

/// Whether any measure of drift is above `threshold`, which is not negative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn midq_drift_verdict(
    measure: midq_interval,
    threshold: f64,
    out: *mut midq_verdict,
) -> midq_status {
    let midq_interval { lower, upper } = measure;
    // SAFETY: the module's contract.
    unsafe { answer(out, || Interval { lower, upper }.verdict(threshold).map(verdict_code)) }
}

/// Either kind of handle, so that drift is compiled once for all four pairings.
pub(super) enum Readings<'a, T: Element> {
    Exact(super::view::Counts<'a, T>),
    Summary(&'a SummaryView<T>),
}

impl<T: Element> Certified for Readings<'_, T> {
    type Observation = T;

    fn observations(&self) -> u64 {
        match self {
            Self::Exact(counts) => counts.observations(),
            Self::Summary(summary) => summary.observations(),
        }
    }

    fn knots(&self) -> impl Iterator<Item = Knot<T>> + Clone {
        match self {
            Self::Exact(counts) => Either::Left(counts.knots()),
            Self::Summary(summary) => Either::Right(summary.knots()),
        }
    }
}
