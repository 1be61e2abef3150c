//! A summary of any element type, which widens to hold what it is given.

use midq::summary::{Focus, MAX_CAPACITY, MIN_CAPACITY, Slot, SummaryIn};
use midq::{Element, ElementType, Error};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arrays::Array;
use crate::errors::{Fault, Outcome};
use crate::typed::{Form, Number, Scalar, Typed, WIDEST, type_name};
use crate::work::{STEP, in_steps};

pub type SummaryOf<T> = SummaryIn<T, Vec<Slot<<T as Element>::Key>>>;

pub struct Summaries;

impl Form for Summaries {
    type Of<T: Number> = SummaryOf<T>;
}

pub type AnySummary = Typed<Summaries>;

pub fn empty<T: Number>(capacity: usize, focus: Focus) -> midq::Result<SummaryOf<T>> {
    SummaryIn::with_storage(vec![Slot::EMPTY; capacity], focus)
}

pub fn checked_capacity(capacity: i64) -> Outcome<usize> {
    let checked = usize::try_from(capacity).ok();
    checked.filter(|it| (MIN_CAPACITY..=MAX_CAPACITY).contains(it)).ok_or_else(|| {
        Fault::parameter(format!("the capacity is from {MIN_CAPACITY} to {MAX_CAPACITY}"))
    })
}

/// Adds all the values, or on an error or a signal none.
pub fn extend<T: Number>(
    py: Python<'_>,
    summary: &mut SummaryOf<T>,
    values: &[T],
    skip_nan: bool,
) -> Outcome<()> {
    let add = |summary: &mut SummaryOf<T>, values| match skip_nan {
        true => summary.extend_skipping_nans(values).map(drop),
        false => summary.extend(values),
    };
    in_steps(py, values.len(), |signals| {
        if values.len() <= STEP {
            return add(summary, values).map_err(Fault::skippable);
        }
        // On a copy, so that an interrupted call adds nothing.
        let mut later = summary.clone();
        for step in values.chunks(STEP) {
            if add(&mut later, step).is_err() {
                // It is refused again, and all of its NaNs are counted.
                return add(summary, values).map_err(Fault::skippable);
            }
            signals.after(step.len())?;
        }
        *summary = later;
        Ok(())
    })
}

impl Clone for AnySummary {
    fn clone(&self) -> Self {
        typed!(self, summary: T => T::wrap(summary.clone()))
    }
}

impl AnySummary {
    pub fn empty(kind: ElementType, capacity: usize, focus: Focus) -> Outcome<Self> {
        Ok(typed!(kind as T => T::wrap(empty(capacity, focus)?)))
    }

    pub fn count(&self) -> u64 {
        typed!(self, summary => summary.count())
    }

    fn is_new(&self) -> bool {
        typed!(self, summary => summary.count() == 0 && summary.refused() == 0)
    }

    /// The same summary in one of the [`WIDEST`] types, if that holds all that it may have counted.
    fn widened(&self, kind: ElementType, capacity: usize) -> Option<Self> {
        fn mapped<U: Number, T: Number>(old: &SummaryOf<U>, capacity: usize) -> Option<AnySummary> {
            let holds = |end: U| match end.scalar() {
                Scalar::Real(_) => T::IS_FLOAT,
                Scalar::Integer(end) if T::IS_FLOAT => end.abs() <= 1 << f64::MANTISSA_DIGITS,
                end => end.held::<T>().is_ok(),
            };
            [old.min(), old.max()].into_iter().flatten().all(holds).then_some(())?;
            let mut new = empty::<T>(capacity, old.focus()).ok()?;
            new.map_from(old, |value| value.scalar().held().unwrap_or_default()).ok()?;
            Some(T::wrap(new))
        }
        typed!(self, old => match kind {
            _ if kind == self.kind() => Some(self.clone()),
            ElementType::I64 => mapped::<_, i64>(old, capacity),
            ElementType::U64 => mapped::<_, u64>(old, capacity),
            ElementType::F64 => mapped::<_, f64>(old, capacity),
            _ => None,
        })
    }

    #[inline]
    pub fn push(&mut self, value: Scalar, count: u64) -> Outcome<()> {
        typed!(self, summary => match count {
            1 => summary.push(value.held()?),
            _ => summary.push_count(value.held()?, count),
        })
        .map_err(Fault::skippable)
    }

    fn extend(&mut self, py: Python<'_>, values: &Array<'_>, skip_nan: bool) -> Outcome<()> {
        typed!(self, summary => extend(py, summary, &values.held(skip_nan)?, skip_nan))
    }
}

#[derive(Clone)]
pub struct Counting {
    pub summary: AnySummary,
    /// Whether the user or a payload chose the element type.
    pub is_fixed: bool,
    /// The slots that it has, which `capacity` does not show at great counts.
    pub slots: usize,
}

impl Counting {
    /// After `add` has met a value that the type does not hold, tries it on wider ones.
    #[cold]
    pub fn widen(
        &mut self,
        refusal: Fault,
        add: &dyn Fn(&mut AnySummary) -> Outcome<()>,
    ) -> Outcome<()> {
        if self.is_fixed || !matches!(refusal, Fault::Unheld(..)) {
            return Err(refusal);
        }
        for kind in WIDEST {
            let Some(mut wider) = self.summary.widened(kind, self.slots) else { continue };
            match add(&mut wider) {
                Err(Fault::Unheld(..)) => {}
                outcome => return outcome.map(|()| self.summary = wider),
            }
        }
        Err(refusal)
    }

    pub fn extend(&mut self, py: Python<'_>, values: &Array<'_>, skip_nan: bool) -> Outcome<()> {
        let add = |summary: &mut AnySummary| summary.extend(py, values, skip_nan);
        add(&mut self.summary).or_else(|refusal| self.widen(refusal, &add))
    }

    pub fn merge(&mut self, other: &Self) -> Outcome<()> {
        fn add(own: &mut AnySummary, other: &AnySummary) -> midq::Result<()> {
            typed!(own, own: T => own.merge(T::unwrap(other).ok_or(Error::WrongType)?))
        }
        let (own, theirs) = (self.summary.kind(), other.summary.kind());
        if own == theirs {
            return Ok(add(&mut self.summary, &other.summary)?);
        }
        if other.summary.is_new() {
            return Ok(());
        }
        if self.summary.is_new() && !self.is_fixed {
            let focus = typed!(&self.summary, summary => summary.focus());
            self.summary = AnySummary::empty(theirs, self.slots, focus)?;
            return self.merge(other);
        }
        for kind in WIDEST.into_iter().filter(|&kind| kind == own || !self.is_fixed) {
            if let Some(mut total) = self.summary.widened(kind, self.slots)
                && let Some(other) = other.summary.widened(kind, other.slots)
            {
                return Ok(add(&mut total, &other).map(|()| self.summary = total)?);
            }
        }
        let [own, theirs] = [own, theirs].map(type_name);
        Err(PyTypeError::new_err(format!("a summary of {own} cannot take this one of {theirs}")))?
    }
}
