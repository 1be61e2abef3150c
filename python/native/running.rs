//! Running quantiles, and the Hampel filter.

use midq::window::{self, MAX_WIDTH};
use midq::{Error, Probability, Ranked};
use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;

use crate::arguments::{Level, Named, Rule, ratio_near};
use crate::arrays::{Array, filled, plain, reshaped};
use crate::errors::{Fault, Outcome};
use crate::results::Object;
use crate::typed::Number;
use crate::work::{STEP, Signals, in_steps};

type Window<T> = window::Window<T, Vec<T>>;

/// Pushes readings, writes the answer after each, and returns how many answers are NaN.
type Feed<'a, T, A> =
    dyn Fn(&mut Window<T>, &[T], &mut [u64], &mut [A]) -> midq::Result<usize> + Sync + 'a;

/// How far a window reaches from its own place, in rows of `len` readings.
#[derive(Clone, Copy)]
struct Span {
    len: usize,
    behind: usize,
    ahead: usize,
}

impl Span {
    fn new(rows: &Array<'_>, width: i64, center: bool) -> Outcome<Self> {
        let len = rows.shape().last().copied().unwrap_or(1).max(1);
        let others = usize::try_from(width.saturating_sub(1)).ok();
        let reaches = others.map(|others| (others, if center { others / 2 } else { 0 }));
        reaches
            .map(|(others, ahead)| [others - ahead, ahead].map(|reach| reach.min(len - 1)))
            .map(|[behind, ahead]| Self { len, behind, ahead })
            .filter(|span| span.width() <= MAX_WIDTH)
            .ok_or_else(|| Fault::parameter(format!("the width is from 1 to {MAX_WIDTH}")))
    }

    fn width(self) -> usize {
        self.behind + 1 + self.ahead
    }

    fn window<T: Number>(self) -> midq::Result<Window<T>> {
        Window::with_storage(self.width(), vec![T::default(); window::slots(self.width())])
    }

    /// Blanks the answers that rest on fewer than `least` readings. Any other NaN is an error.
    fn blank<T: Number, A: Number>(self, row: &[T], least: usize, out: &mut [A]) -> Outcome<()> {
        let is_present = |place: Option<usize>| {
            usize::from(place.and_then(|place| row.get(place)).is_some_and(|it| !it.is_nan()))
        };
        let mut count: usize = (0..self.ahead).map(|place| is_present(Some(place))).sum();
        for (place, answer) in out.iter_mut().enumerate() {
            count += is_present(Some(place + self.ahead));
            if count < least.max(1) {
                *answer = A::from_f64(f64::NAN);
            } else if answer.is_nan() {
                let detail = "a quantile lies between infinities of both signs";
                return Err(Fault::Refused(Error::Undefined, detail.into()));
            }
            count -= is_present(place.checked_sub(self.behind));
        }
        Ok(())
    }
}

struct Filter {
    span: Span,
    least: usize,
    skip_nan: bool,
    is_in_bulk: bool,
}

impl Filter {
    fn answer<'py, T: Number>(
        &self,
        py: Python<'py>,
        rows: &[T],
        p: f64,
        rule: Rule,
    ) -> Outcome<Object<'py>> {
        let method = rule.method;
        match (rule.rounding, rule.picks_element() && !self.may_blank()) {
            (None, false) => self.fill(py, rows, &|window, readings, scratch, out| {
                window.filter_with_scratch(readings, p, method, scratch, out)
            }),
            (None, true) => self.fill(py, rows, &|window, readings, scratch, out: &mut [T]| {
                out.copy_from_slice(readings);
                window.filter_in_place_with_scratch(out, p, method, scratch)
            }),
            (_, false) => self.fill(py, rows, &|window, readings, _, out| {
                Ok(in_turn(window, readings, out, |window| {
                    window.quantile(rule.level(window.count() as u64, p)?, method)
                }))
            }),
            (_, true) => self.fill(py, rows, &|window, readings, _, out| {
                Ok(in_turn(window, readings, out, |window| {
                    window.view().quantile_element(rule.level(window.count() as u64, p)?, method)
                }))
            }),
        }
    }

    fn may_blank(&self) -> bool {
        self.skip_nan || self.least > 1
    }

    fn fill<'py, T: Number, A: Number>(
        &self,
        py: Python<'py>,
        rows: &[T],
        feed: &Feed<'_, T, A>,
    ) -> Outcome<Object<'py>> {
        let Span { len, behind, ahead } = self.span;
        let width = self.span.width();
        let (mut window, mut scratch) = (self.span.window()?, vec![0; window::scratch_len(width)]);
        // Each step of a wide window sorts it again.
        let step = if self.is_in_bulk { STEP.max(scratch.len()) } else { STEP };
        let mut run = |skipped: &[T], readings: &[T], out: &mut [A], signals: &mut Signals| {
            window.reset();
            let mut gaps = 0;
            for readings in skipped.chunks(step) {
                feed(&mut window, readings, &mut scratch, &mut vec![A::default(); readings.len()])?;
                signals.after(readings.len())?;
            }
            for (readings, out) in readings.chunks(step).zip(out.chunks_mut(step)) {
                gaps += feed(&mut window, readings, &mut scratch, out)?;
                signals.after(readings.len())?;
            }
            Outcome::Ok(gaps)
        };
        let mut filter_row = |row: &[T], out: &mut [A], signals: &mut Signals| {
            check_present(row, self.skip_nan)?;
            let (full, last) = out.split_at_mut(len - ahead);
            let mut gaps = run(&row[..ahead], &row[ahead..], full, signals)?;
            if ahead > 0 {
                // The last windows shrink towards the end, so they are the first ones backwards.
                let backwards = Vec::from_iter(row.iter().rev().take(width - 1).copied());
                let mut answers = vec![A::default(); backwards.len()];
                gaps += run(&[], &backwards, &mut answers, signals)?;
                for (from_end, slot) in last.iter_mut().rev().enumerate() {
                    *slot = answers[(from_end + behind).min(len - 1)];
                }
            }
            if gaps > 0 || self.least > 1 { self.span.blank(row, self.least, out) } else { Ok(()) }
        };
        filled(py, rows.len(), |out| {
            in_steps(py, rows.len(), |signals| {
                let mut pairs = rows.chunks(len).zip(out.chunks_mut(len));
                pairs.try_for_each(|(row, out)| filter_row(row, out, signals))
            })
        })
    }
}

/// A [`Feed`] for a level that depends on how many readings the window holds.
fn in_turn<T: Number, A: Number>(
    window: &mut Window<T>,
    readings: &[T],
    out: &mut [A],
    answer: impl Fn(&Window<T>) -> midq::Result<A>,
) -> usize {
    for (&reading, slot) in readings.iter().zip(&mut *out) {
        window.push(reading);
        *slot = answer(window).unwrap_or(A::from_f64(f64::NAN));
    }
    out.iter().filter(|answer| answer.is_nan()).count()
}

fn check_present<T: Number>(row: &[T], skip_nan: bool) -> Outcome<()> {
    // With no early exit, this compiles to vectors.
    let is_refused = !skip_nan && row.iter().fold(false, |any, value| any | value.is_nan());
    if is_refused { Err(Fault::skippable(Error::Nan)) } else { Ok(()) }
}

/// Runs `filter` on the data as rows along `axis`, with NaN for what is missing.
fn along<'py>(
    data: &Object<'py>,
    axis: isize,
    (skip_nan, is_exact): (bool, bool),
    keeps_dtype: bool,
    filter: impl FnOnce(&Array<'py>) -> Outcome<Object<'py>>,
) -> Outcome<Object<'py>> {
    let filter = |rows: &Object<'py>| {
        let rows = Array::borrow(rows)?;
        reshaped(filter(&rows)?, rows.shape())
    };
    if axis == -1 && plain(data).is_some_and(|(it, _)| it.is_c_contiguous() && it.ndim() > 0) {
        return filter(data);
    }
    let read = imported!(data.py(), "midq._inputs", "rows");
    let (rows, dtype): (Object<'py>, Object<'py>) =
        read.call1((data, axis, skip_nan, is_exact))?.extract()?;
    let answers = filter(&rows)?.call_method1("swapaxes", (axis, -1))?;
    if keeps_dtype && !answers.getattr("dtype")?.eq(&dtype)? {
        return Ok(answers.call_method1("astype", (dtype,))?);
    }
    Ok(answers)
}

/// At each place along `axis`, the quantile of the latest `width` values, or of all so far while there are fewer.
///
/// With `center`, the window is about its place instead, as in pandas: an even one reaches further back. A window of
/// fewer than `min_periods` values gives NaN. With `skip_nan`, a missing value takes a place in the window but no part
/// in its quantile.
///
/// The result is float64, except that methods which pick one of the values keep the dtype where no answer can be NaN.
#[pyfunction]
#[pyo3(
    signature = (array, width, p, method="linear", *, axis=-1, skip_nan=false, center=false, min_periods=1),
    text_signature = "(array, width, p, method='linear', *, axis=-1, skip_nan=False, center=False, min_periods=1)"
)]
pub fn running_quantile<'py>(
    array: &Object<'py>,
    width: i64,
    p: Level,
    method: &str,
    axis: isize,
    skip_nan: bool,
    center: bool,
    min_periods: i64,
) -> Outcome<Object<'py>> {
    let (rule, p) = (Rule::named(method)?, p.0.real()?);
    let keeps_dtype = rule.picks_element() && !skip_nan && min_periods <= 1;
    along(array, axis, (skip_nan, rule.picks_element()), keeps_dtype, |rows| {
        let span = Span::new(rows, width, center)?;
        if !(0..=width).contains(&min_periods) {
            return Err(Fault::parameter("min_periods is from 0 to the width"));
        }
        if rule.picks_element() && !keeps_dtype {
            rows.held::<f64>(false)?;
        }
        let filter = Filter {
            span,
            least: min_periods as usize,
            skip_nan,
            is_in_bulk: rule.rounding.is_none(),
        };
        typed!(rows, rows => filter.answer(array.py(), rows.as_slice(), p, rule))
    })
}

/// The median of the latest `width` values at each place. The arguments are as for `running_quantile`.
#[pyfunction]
#[pyo3(
    signature = (array, width, *, axis=-1, skip_nan=false, center=false, min_periods=1),
    text_signature = "(array, width, *, axis=-1, skip_nan=False, center=False, min_periods=1)"
)]
pub fn running_median<'py>(
    array: &Object<'py>,
    width: i64,
    axis: isize,
    skip_nan: bool,
    center: bool,
    min_periods: i64,
) -> Outcome<Object<'py>> {
    running_quantile(array, width, Level(0.5), "linear", axis, skip_nan, center, min_periods)
}

/// A float64 copy in which each spike along `axis` becomes the median of the latest `width` values, itself included.
///
/// A spike is further from that median than `threshold` × 1.4826 × their `mad`, and than `least_deviation`. Give
/// quantised readings a step or two of that, since their MAD is often zero. With `skip_nan`, a missing value takes a
/// place in the window and comes out as NaN.
#[pyfunction]
#[pyo3(
    signature = (array, width, threshold=3.0, *, least_deviation=0.0, axis=-1, skip_nan=false),
    text_signature = "(array, width, threshold=3.0, *, least_deviation=0.0, axis=-1, skip_nan=False)"
)]
pub fn hampel<'py>(
    array: &Object<'py>,
    width: i64,
    threshold: f64,
    least_deviation: f64,
    axis: isize,
    skip_nan: bool,
) -> Outcome<Object<'py>> {
    const GREATEST_TERM: u32 = u16::MAX as u32;
    if !(0.0..=GREATEST_TERM.into()).contains(&threshold) {
        return Err(Fault::parameter(format!("the threshold is from 0 to {GREATEST_TERM}")));
    }
    let (py, threshold) = (array.py(), ratio_near(threshold, GREATEST_TERM));
    along(array, axis, (skip_nan, true), false, |rows| {
        let (span, readings) = (Span::new(rows, width, false)?, rows.held::<f64>(false)?);
        check_present(&readings, skip_nan)?;
        let mut window = span.window()?;
        window.filter_hampel(&mut [], threshold, least_deviation)?;
        filled(py, readings.len(), |out| {
            in_steps(py, out.len(), |signals| {
                for (row, given) in out.chunks_mut(span.len).zip(readings.chunks(span.len)) {
                    window.reset();
                    for (step, given) in row.chunks_mut(STEP).zip(given.chunks(STEP)) {
                        step.copy_from_slice(given);
                        window.filter_hampel(step, threshold, least_deviation)?;
                        signals.after(step.len())?;
                    }
                }
                Ok(())
            })
        })
    })
}
