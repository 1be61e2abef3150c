//! Whether a distribution has moved, and which of a fleet's sensors are sick.

use either::Either;
use midq::comparison::Levels;
use midq::drift::{self, Direction, Interval, Singles, Verdict};
use midq::health::{Condition, Finding, Fleet, Period};
use midq::summary::{Limits, Movement};
use midq::{Certified, ElementType, Error, Knot, Probability};
use pyo3::prelude::*;

use crate::arguments::{Stretches, ratio_near};
use crate::counting::{AnySummary, SummaryOf};
use crate::data::{Counts, Data};
use crate::errors::{Fault, Outcome};
use crate::results::{Object, interval};
use crate::summary::Summary;
use crate::typed::{Number, Scalar, Typed, common_type};
use crate::work::at_once;

/// Data or a summary.
pub enum Readings {
    Exact(Data),
    /// The element type, the count and the knots.
    Summarised(ElementType, u64, Vec<Knot<Scalar>>),
}

/// [`Readings`] in one element type.
enum Side<'a, T> {
    Exact(Counts<'a, T>),
    Summarised(u64, Vec<Knot<T>>),
}

impl<T: Number> Certified for Side<'_, T> {
    type Observation = T;

    fn observations(&self) -> u64 {
        match self {
            Self::Exact(counts) => counts.observations(),
            Self::Summarised(count, _) => *count,
        }
    }

    fn knots(&self) -> impl Iterator<Item = Knot<T>> + Clone {
        match self {
            Self::Exact(counts) => Either::Left(counts.knots()),
            Self::Summarised(_, knots) => Either::Right(knots.iter().cloned()),
        }
    }
}

impl Readings {
    fn of_knots<T: Number>(summary: &impl Certified<Observation = T>) -> Self {
        let knot =
            |Knot { value, below, through }| Knot { value: T::scalar(value), below, through };
        Self::Summarised(T::TYPE, summary.observations(), summary.knots().map(knot).collect())
    }

    fn of_summary(summary: &AnySummary, is_beside_singles: bool) -> Self {
        match summary {
            Typed::F64(doubles) if is_beside_singles => Self::of_knots(&Singles(doubles)),
            _ => typed!(summary, summary => Self::of_knots(summary)),
        }
    }

    fn read(readings: &Object<'_>, is_beside_singles: bool) -> PyResult<Self> {
        let Ok(summary) = readings.cast::<Summary>() else {
            return readings.extract().map(Self::Exact);
        };
        Ok(Self::of_summary(&summary.get().lock(readings.py()).summary, is_beside_singles))
    }

    /// Two sides that one element type holds, and that type.
    fn pair(before: &Object<'_>, after: &Object<'_>) -> Outcome<([Self; 2], ElementType)> {
        let is_single = |side: &Self| side.kind() == ElementType::F32;
        let mut first = Self::read(before, false)?;
        let second = Self::read(after, is_single(&first))?;
        if matches!(first, Self::Summarised(..)) && is_single(&second) {
            first = Self::read(before, true)?;
        }
        let kind = match [first.kind(), second.kind()] {
            [own, other] if own == other => own,
            kinds => common_type(kinds, [&first.scalars(), &second.scalars()])?,
        };
        let converted = |side| match side {
            Self::Exact(data) => data.converted(before.py(), kind).map(Self::Exact),
            summary => Ok(summary),
        };
        Ok(([converted(first)?, converted(second)?], kind))
    }

    fn kind(&self) -> ElementType {
        match self {
            Self::Exact(data) => data.kind,
            Self::Summarised(kind, ..) => *kind,
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Exact(data) => data.len,
            Self::Summarised(.., knots) => knots.len(),
        }
    }

    fn scalars(&self) -> Vec<Scalar> {
        match self {
            Self::Exact(data) => data.scalars(),
            Self::Summarised(.., knots) => knots.iter().map(|knot| knot.value).collect(),
        }
    }

    fn with<T: Number, R>(&self, work: &dyn Fn(&Side<'_, T>) -> Outcome<R>) -> Outcome<R> {
        match self {
            Self::Exact(data) => data.with(|view| {
                work(&Side::Exact(T::unwrap(view).ok_or(Error::WrongType)?.counts()?))
            }),
            Self::Summarised(_, count, knots) => {
                let held = knots.iter().map(|Knot { value, below, through }| {
                    let (below, through) = (below.clone(), through.clone());
                    value.held().map(|value| Knot { value, below, through })
                });
                work(&Side::Summarised(*count, held.collect::<Outcome<_>>()?))
            }
        }
    }
}

/// The fields of `midq.Drift`, but for its verdict.
struct Measures {
    /// The distance, sup, integral and shift.
    intervals: [Interval; 4],
    /// The place, and from and to where the quantile has shifted.
    values: [Scalar; 3],
    directions: [Option<Direction>; 2],
    shift_level: f64,
}

fn measure<T: Number>(
    before: &Side<'_, T>,
    after: &Side<'_, T>,
    levels: &Option<Stretches>,
) -> Outcome<Measures> {
    const BULK: [f64; 2] = [0.05, 0.95];
    let drift::Drift { cdf, quantiles } =
        drift::between(before, after, Stretches::levels(levels)?)?;
    let moved = match levels {
        Some(_) => quantiles,
        None => drift::quantile_drift(before, after, Levels::new(&[BULK])?)?,
    };
    let (place, largest) = (cdf.place, moved.largest);
    let (shift_level, from, to) = largest.map(|it| (it.level, it.from, it.to)).unwrap_or_default();
    Ok(Measures {
        intervals: [cdf.distance, quantiles.sup, quantiles.integral, moved.shift],
        values: [place.map(|it| it.value).unwrap_or_default(), from, to].map(T::scalar),
        directions: [place.map(|it| it.direction), largest.map(|it| it.direction)],
        shift_level,
    })
}

fn direction_name(direction: Option<Direction>) -> &'static str {
    match direction {
        Some(Direction::Up) => "up",
        Some(Direction::Down) => "down",
        None => "none",
    }
}

fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::NotDrifted => "not_drifted",
        Verdict::Drifted => "drifted",
        Verdict::CannotTell => "cannot_tell",
    }
}

/// Measures drift between summaries, data, or one of each. Beside float32 readings, float64 ones are rounded.
///
/// `levels` are as for `distance`. Without them the shift is taken from 0.05 to 0.95, lest it be one outlier's.
#[pyfunction]
#[pyo3(name = "drift", signature = (before, after, threshold, *, levels=None))]
pub fn measure_drift<'py>(
    before: &Object<'py>,
    after: &Object<'py>,
    threshold: f64,
    levels: Option<Stretches>,
) -> Outcome<Object<'py>> {
    let (py, ([before, after], kind)) = (before.py(), Readings::pair(before, after)?);
    let found = at_once(py, before.len() + after.len(), move || {
        typed!(kind as T => {
            before.with::<T, _>(&|before| after.with(&|after| measure(before, after, &levels)))
        })
    })?;
    let verdict = verdict_name(found.intervals[0].verdict(threshold)?);
    let [distance, sup, integral, shift] = found.intervals.map(|it| interval(py, it));
    let [place, from, to] = found.values;
    let [way, shift_way] = found.directions.map(direction_name);
    let level = found.shift_level;
    record!(
        py,
        Drift(verdict, distance?, place, way, sup?, integral?, shift?, level, from, to, shift_way)
    )
}

/// `Summary.movement`.
pub fn movement<'py, T: Number>(
    py: Python<'py>,
    before: &SummaryOf<T>,
    after: &SummaryOf<T>,
    distance: f64,
    shift: Scalar,
    p: f64,
) -> Outcome<Object<'py>> {
    const MILLION: f64 = 1e6;
    // An integer is above 2.5 if it is above 2.
    let (shift, side) = shift.point::<T>().nearest()?;
    if !(0.0..=1.0).contains(&distance) || (side.is_lt() && shift == T::default()) {
        return Err(Fault::parameter("the distance is from 0 to 1, and the shift is not negative"));
    }
    let (distance, level) = ((distance * MILLION).round() as u32, ratio_near(p.real()?, u32::MAX));
    let Movement { distance, shift, direction } =
        after.movement(before, Limits { distance, level, shift })?;
    let [lower, upper] = [distance.lower, distance.upper].map(|parts| f64::from(parts) / MILLION);
    let distances = record!(py, Interval(lower, upper))?;
    let shifts = record!(py, Interval(shift.lower.scalar(), shift.upper.scalar()))?;
    let [far, shifted] = [distance.verdict, shift.verdict].map(verdict_name);
    record!(py, Movement(distances, far, shifts, shifted, direction_name(direction)))
}

/// The `drift` distance that independent samples of these sizes from one population exceed with probability `alpha`.
#[pyfunction]
#[pyo3(signature = (before, after, alpha=0.05))]
pub fn chance_distance(before: u64, after: u64, alpha: f64) -> Outcome<f64> {
    Ok(drift::chance_distance(before, after, alpha)?)
}

fn finding<'py>(py: Python<'py>, period: &Period, found: Finding) -> Outcome<Object<'py>> {
    let Finding { condition, score, pile, usual_median, silence } = found;
    let name = match condition {
        Condition::Unsure => "unsure",
        Condition::Steady => "steady",
        Condition::Creeping => "creeping",
        Condition::Drifted => "drifted",
        Condition::Railed => "railed",
        Condition::Stuck => "stuck",
        Condition::Silent => "silent",
    };
    let (pile_at, pile_share) = pile.map(|pile| (pile.value, pile.share)).unzip();
    let (number, median, is_sick) = (period.number, period.quantiles[1], condition.is_sick());
    record!(
        py,
        Finding(number, name, is_sick, score, median, usual_median, pile_at, pile_share, silence)
    )
}

/// A finding for each of each device's periods, which are given as ascending numbers with readings.
#[pyfunction]
pub fn judge_fleet<'py>(
    py: Python<'py>,
    devices: Vec<Vec<(i64, Object<'py>)>>,
) -> Outcome<Vec<Vec<Object<'py>>>> {
    let period = |(number, readings): &(i64, Object<'py>)| {
        py.check_signals()?;
        let readings = Readings::read(readings, false)?;
        let kind = readings.kind();
        typed!(kind as T => readings.with::<T, _>(&|side| Ok(Period::of(*number, side)?)))
    };
    let histories = devices.iter().map(|periods| periods.iter().map(period).collect());
    let histories = histories.collect::<Outcome<Vec<Vec<_>>>>()?;
    let fleet = Fleet::learn(&histories, &mut vec![0.0; histories.iter().map(Vec::len).sum()])?;
    let judge = |history: &Vec<Period>| {
        let mut findings = vec![Finding::default(); history.len()];
        fleet.judge(history, &mut findings)?;
        history.iter().zip(findings).map(|(period, found)| finding(py, period, found)).collect()
    };
    histories.iter().map(judge).collect()
}
