//! What every long run shares: the generator, the limit on tries, progress and cancellation.

use core::ops::ControlFlow;

use rand_core::Rng;

use crate::elements::{Error, Result};

/// The limit on one rejection run's tries unless another is set: a few seconds' work.
pub const DEFAULT_MAX_TRIES: u64 = 100_000_000;
/// How many tries pass between two reports.
const REPORT_EVERY: u64 = 4096;
/// The most tries that are prepared together.
pub(super) const BATCH: usize = 256;

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Progress {
    /// The draws, repeats or cells that are finished.
    pub done: u64,
    /// How many were asked for.
    pub wanted: u64,
    /// The quantiles evaluated so far, rejected ones included.
    pub tries: u64,
}

/// Sees a run's progress about every 4,096 tries. To break is to end it with [`Error::Cancelled`].
pub type Watcher<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Counts a run's work and shows it to the watcher.
#[derive(Default)]
pub(super) struct Meter<'a> {
    pub(super) progress: Progress,
    watcher: Option<Watcher<'a>>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(watcher: Option<Watcher<'a>>) -> Self {
        Self { progress: Progress::default(), watcher }
    }

    pub(super) fn start(&mut self, wanted: u64) {
        self.progress = Progress { wanted, ..Progress::default() };
    }

    /// Reports if that is due, and returns how many of the `wanted` tries to make before asking
    /// again. The caller counts them.
    #[inline]
    pub(super) fn allow(&mut self, wanted: usize) -> Result<usize> {
        if self.progress.tries.is_multiple_of(REPORT_EVERY)
            && let Some(watcher) = &mut self.watcher
        {
            Error::Cancelled.unless(watcher(self.progress).is_continue())?;
        }
        Ok(wanted.min(BATCH).min((REPORT_EVERY - self.progress.tries % REPORT_EVERY) as usize))
    }

    /// Fills `out` batch by batch, at one try a place. `work` is also told where its batch starts.
    #[inline]
    pub(super) fn fill<T>(
        &mut self,
        out: &mut [T],
        mut work: impl FnMut(usize, &mut [T]) -> Result<()>,
    ) -> Result<()> {
        let mut start = 0;
        while start < out.len() {
            let len = self.allow(out.len() - start)?;
            self.progress.tries += len as u64;
            work(start, &mut out[start..start + len])?;
            self.progress.done += len as u64;
            start += len;
        }
        Ok(())
    }
}

/// Runs simulations from one generator, so that a seed repeats them exactly.
///
/// If a run fails or is cancelled, the first [`progress().done`](Self::progress) places of its
/// output hold the draws made so far, and the rest are unchanged.
pub struct Simulation<'a, R> {
    pub(super) rng: R,
    pub(super) max_tries: u64,
    pub(super) meter: Meter<'a>,
}

impl<'a, R: Rng> Simulation<'a, R> {
    /// Takes a generator, or a mutable reference to one.
    pub fn new(rng: R) -> Self {
        Self { rng, max_tries: DEFAULT_MAX_TRIES, meter: Meter::default() }
    }

    /// Ends a rejection run with [`Error::TriesExhausted`] after this many tries in all.
    pub fn with_max_tries(self, max_tries: u64) -> Self {
        Self { max_tries, ..self }
    }

    /// Reports progress to `watcher`, which can cancel a run.
    pub fn with_watcher(self, watcher: Watcher<'a>) -> Self {
        Self { meter: Meter::new(Some(watcher)), ..self }
    }

    /// How far the latest run came.
    pub const fn progress(&self) -> Progress {
        self.meter.progress
    }
}

/// The middle of one of 2⁵² equal cells of (0, 1), so never an end.
#[inline]
pub(super) fn uniform(rng: &mut impl Rng) -> f64 {
    f64::from_bits(1f64.to_bits() | rng.next_u64() >> 12) - (1.0 - f64::EPSILON / 2.0)
}
