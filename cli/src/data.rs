//! Samples and summaries behind one type, so that each analysis is called once for both.

use anyhow::{Context, Result};
use either::Either;
use midq::drift::Singles;
use midq::intervals::exact_ranks;
use midq::shape::Profile;
use midq::summary::Focus;
use midq::{
    Certified, Counted, CountedEntry, Distribution, ElementType, Knot, Method, Ranked, Run, Sorted,
};
use midq_cli::Value;

use crate::input::{CAPACITY, Set, Source};
use crate::summaries::{self, AnySummary, Summary, convert_values};

/// What [`Data`] borrows.
pub struct Store<T: Value> {
    file: usize,
    device: Option<String>,
    name: String,
    /// Empty for a summary.
    values: Vec<T>,
    summary: Option<Held<T>>,
    table: Vec<CountedEntry<T>>,
}

enum Held<T: Value> {
    Own(Summary<T>),
    /// Doubles that are compared with `f32` readings, and so read as rounded to `f32`.
    Doubles(Summary<f64>),
}

macro_rules! held {
    ($held:expr, $summary:ident => $body:expr) => {
        match $held {
            Held::Own($summary) => $body,
            Held::Doubles($summary) => $body,
        }
    };
}

/// A held value as a `T`, which is its own type or else `f32`.
fn rounded<T: Value>(value: impl Value) -> T {
    value.convert().unwrap_or_else(|| T::from_f64(value.to_f64()))
}

impl<T: Value> Store<T> {
    pub fn new(Set { file, device, name, source }: Set) -> Result<Self> {
        let context = || format!("{name} cannot share a type with the other data");
        let (values, summary) = match source {
            Source::Values(values) => (convert_values(values).with_context(context)?, None),
            Source::Summary(AnySummary::F64(doubles)) if T::TYPE == ElementType::F32 => {
                (Vec::new(), Some(Held::Doubles(doubles)))
            }
            Source::Summary(any) => {
                (Vec::new(), Some(Held::Own(any.convert().with_context(context)?)))
            }
        };
        Ok(Self { file, device, name, values, summary, table: Vec::new() })
    }

    pub fn all(sets: Vec<Set>) -> Result<Vec<Self>> {
        sets.into_iter().map(Self::new).collect()
    }

    /// Prepares to be the baseline of `others` sets. Each comparison passes over all of it, so a
    /// large sample gives way to a summary, whose error the results then show.
    pub fn share_among(&mut self, others: usize) -> Result<()> {
        const FEW: usize = 16;
        const MOST_VISITS: usize = 1 << 24;
        let knots = (MOST_VISITS / others.max(1)).max(CAPACITY);
        if others > FEW && self.values.len() > knots {
            let mut summary = summaries::empty(knots, self.values.len() as u64, Focus::Even)?;
            summary.extend(&std::mem::take(&mut self.values))?;
            self.summary = Some(Held::Own(summary));
        }
        Ok(())
    }

    pub fn data(&mut self) -> Result<Data<'_, T>> {
        let order = match &self.summary {
            None => Order::Sample(Sorted::sort(&mut self.values)?),
            Some(held) => held!(held, summary => {
                self.table.resize(summary.knot_count(), CountedEntry::default());
                let counts = summary.counts().map(|(value, count)| (rounded(value), count));
                Order::Summary(held, Counted::new(counts, &mut self.table)?)
            }),
        };
        Ok(Data { file: self.file, device: self.device.as_deref(), name: &self.name, order })
    }

    pub fn all_data(stores: &mut [Self]) -> Result<Vec<Data<'_, T>>> {
        stores.iter_mut().map(Self::data).collect()
    }
}

/// At least one value. As [`Ranked`], an approximate summary gives estimates, whose error a caller
/// must show.
pub struct Data<'a, T: Value> {
    pub file: usize,
    pub device: Option<&'a str>,
    pub name: &'a str,
    order: Order<'a, T>,
}

enum Order<'a, T: Value> {
    Sample(Sorted<'a, T>),
    Summary(&'a Held<T>, Counted<'a, T>),
}

macro_rules! ranked {
    ($data:expr, $ranked:ident => $body:expr) => {
        match &$data.order {
            Order::Sample($ranked) => $body,
            Order::Summary(_, $ranked) => $body,
        }
    };
}

impl<T: Value> Ranked for Data<'_, T> {
    type Item = T;

    fn count(&self) -> u64 {
        ranked!(self, ranked => ranked.count())
    }

    fn value_at(&self, index: u64) -> Option<T> {
        ranked!(self, ranked => ranked.value_at(index))
    }

    fn run_of(&self, value: T) -> Run<T> {
        ranked!(self, ranked => ranked.run_of(value))
    }

    fn next_run(&self, cursor: &mut usize, start: u64) -> Option<Run<T>> {
        ranked!(self, ranked => ranked.next_run(cursor, start))
    }
}

impl<T: Value> Data<'_, T> {
    /// The summary, if it has dropped values.
    fn approximate(&self) -> Option<&Held<T>> {
        match self.order {
            Order::Summary(held, _) if !held!(held, summary => summary.is_exact()) => Some(held),
            _ => None,
        }
    }

    pub fn is_approximate(&self) -> bool {
        self.approximate().is_some()
    }

    /// What models are fitted to. It knows if the data is a summary's estimate.
    pub fn profile(&self) -> midq::Result<Profile> {
        match self.approximate() {
            Some(held) => held!(held, summary => Profile::of(summary)),
            None => Profile::of(self),
        }
    }

    /// The most by which the estimated cdf can be off.
    pub fn rank_error(&self) -> Result<f64> {
        Ok(self
            .approximate()
            .map_or(Ok(0.0), |held| held!(held, summary => summary.cdf_error()))?)
    }

    /// The left quantile's lower bound, estimate and upper bound.
    pub fn bounded(&self, p: f64) -> Result<[T; 3]> {
        Ok(match self.approximate() {
            Some(held) => held!(held, summary => {
                summary.quantile(p).map(|q| [q.lower, q.value, q.upper].map(rounded))?
            }),
            None => [self.left_quantile(p)?; 3],
        })
    }

    /// The linear quantile, or the summary's best estimate.
    pub fn typical(&self, p: f64) -> Result<f64> {
        match self.is_approximate() {
            true => Ok(self.bounded(p)?[1].to_f64()),
            false => Ok(self.quantile(p, Method::Linear)?),
        }
    }

    /// Limits for the population's quantile, which include a summary's own error. None is infinite.
    pub fn confidence_limits(&self, p: f64, confidence: f64) -> Result<[Option<T>; 2]> {
        let count = self.count();
        let ranks = exact_ranks(count, p, 1.0 - confidence)?;
        let limit = |rank: u64, side: usize| {
            let is_finite = (1..=count).contains(&rank);
            is_finite.then(|| self.bounded(rank as f64 / count as f64).map(|q| q[side])).transpose()
        };
        Ok([limit(ranks.lower, 0)?, limit(ranks.upper, 2)?])
    }

    /// The width of the bulk, or failing that of everything, by which to round results.
    pub fn spread(&self) -> f64 {
        let width =
            |p: f64| Some(self.left_quantile(1.0 - p).ok()?.minus(self.left_quantile(p).ok()?));
        [0.25, 0.05, 0.0].into_iter().filter_map(width).find(|&width| width > 0.0).unwrap_or(0.0)
    }
}

/// The data with its true bounds, where [`Data`] itself would pass estimates off as exact.
pub struct Bounded<'a, T: Value>(pub &'a Data<'a, T>);

impl<T: Value> Certified for Bounded<'_, T> {
    type Observation = T;

    fn observations(&self) -> u64 {
        self.0.count()
    }

    fn knots(&self) -> impl Iterator<Item = Knot<T>> + Clone {
        match &self.0.order {
            Order::Sample(own) => Either::Left(own.knots()),
            Order::Summary(Held::Own(own), _) => Either::Right(Either::Left(own.knots())),
            Order::Summary(Held::Doubles(doubles), _) => {
                let singles = Singles(doubles);
                let own =
                    |Knot { value, below, through }| Knot { value: rounded(value), below, through };
                Either::Right(Either::Right(
                    singles.knots().map(own).collect::<Vec<_>>().into_iter(),
                ))
            }
        }
    }
}
