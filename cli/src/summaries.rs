//! Summaries whose element type is known only at run time.

use anyhow::{Context, Result, ensure};
use midq::summary::{Focus, MAX_CAPACITY, MIN_CAPACITY, Slot, SummaryIn};
use midq::{Certified, Element, ElementType};
use midq_cli::{Value, Values};

use crate::batch::Batch;

pub type Summary<T> = SummaryIn<T, Vec<Slot<<T as Element>::Key>>>;

/// The type that values are worked on in. Of two, the greater serves for both.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    I64,
    U64,
    /// Fractions from text: `f64`, but `f32` beside a device's, so that equal readings stay equal.
    Decimal,
    F32,
    F64,
}

impl Kind {
    pub fn of(values: &Values) -> Self {
        match values {
            _ if values.fit::<i64>() => Self::I64,
            _ if values.fit::<u64>() => Self::U64,
            _ => Self::Decimal,
        }
    }
}

/// Evaluates `$body` with `$T` as the kind's type.
macro_rules! with_kind {
    ($kind:expr, $T:ident => $body:expr) => {{
        use $crate::summaries::{Kind, with_kind};
        match $kind {
            Kind::I64 => with_kind!(i64 as $T => $body),
            Kind::U64 => with_kind!(u64 as $T => $body),
            Kind::F32 => with_kind!(f32 as $T => $body),
            Kind::Decimal | Kind::F64 => with_kind!(f64 as $T => $body),
        }
    }};
    ($type:ty as $T:ident => $body:expr) => {{
        type $T = $type;
        $body
    }};
}
pub(crate) use with_kind;

pub enum AnySummary {
    I64(Summary<i64>),
    U64(Summary<u64>),
    F32(Summary<f32>),
    F64(Summary<f64>),
}

macro_rules! with_summary {
    ($any:expr, $summary:ident => $body:expr) => {
        match $any {
            AnySummary::I64($summary) => $body,
            AnySummary::U64($summary) => $body,
            AnySummary::F32($summary) => $body,
            AnySummary::F64($summary) => $body,
        }
    };
}
pub(crate) use with_summary;

impl AnySummary {
    pub fn new(knots: usize, focus: Focus) -> Result<Self> {
        empty(knots, 0, focus).map(Self::I64)
    }

    pub fn decode(batch: &Batch) -> Result<Self> {
        Ok(match batch.element {
            ElementType::I16 => Self::I64(convert(&batch.sum::<i16>()?)?),
            ElementType::U16 => Self::I64(convert(&batch.sum::<u16>()?)?),
            ElementType::I32 => Self::I64(convert(&batch.sum::<i32>()?)?),
            ElementType::U32 => Self::I64(convert(&batch.sum::<u32>()?)?),
            ElementType::I64 => Self::I64(batch.sum()?),
            ElementType::U64 => {
                let unsigned = batch.sum()?;
                convert(&unsigned).map_or(Self::U64(unsigned), Self::I64)
            }
            ElementType::F32 => Self::F32(batch.sum()?),
            ElementType::F64 => Self::F64(batch.sum()?),
        })
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::I64(_) => Kind::I64,
            Self::U64(_) => Kind::U64,
            Self::F32(_) => Kind::F32,
            Self::F64(_) => Kind::F64,
        }
    }

    pub fn is_empty(&self) -> bool {
        with_summary!(self, summary => summary.count() == 0)
    }

    pub fn convert<T: Value>(&self) -> Result<Summary<T>> {
        with_summary!(self, summary => convert(summary))
    }

    pub fn to_kind(&self, kind: Kind) -> Result<Self> {
        Ok(match kind {
            Kind::I64 => Self::I64(self.convert()?),
            Kind::U64 => Self::U64(self.convert()?),
            Kind::F32 => Self::F32(self.convert()?),
            Kind::Decimal | Kind::F64 => Self::F64(self.convert()?),
        })
    }

    /// Adds the values, and changes type if they need it. The room grows as far as `knots`.
    pub fn extend(&mut self, values: Values, knots: usize) -> Result<()> {
        if self.kind() < Kind::Decimal && Kind::of(&values) > self.kind() {
            *self = self.to_kind(Kind::of(&values)).context("--type f64 rounds them")?;
        }
        with_summary!(self, summary => {
            grow(summary, values.len(), values.len() as u64, knots)?;
            Ok(summary.extend(&convert_values(values)?)?)
        })
    }

    /// Adds payloads of any type. The room grows as far as `knots`, or as one of them needs.
    pub fn merge(&mut self, batch: &Batch, knots: usize) -> Result<()> {
        fn merge<T: Value>(own: &mut Summary<T>, other: &Summary<T>, knots: usize) -> Result<()> {
            grow(own, other.knot_count(), other.count(), knots)?;
            Ok(own.merge(other)?)
        }
        let other = Self::decode(batch)?;
        let needed = with_summary!(&other, other => other.knot_count()).min(batch.largest());
        let knots = knots.max(needed);
        if other.kind() > self.kind() {
            *self = self.to_kind(other.kind())?;
        }
        match (self, &other) {
            (Self::I64(own), Self::I64(other)) => merge(own, other, knots),
            (Self::F32(own), Self::F32(other)) => merge(own, other, knots),
            (own, _) => with_summary!(own, own => merge(own, &other.convert()?, knots)),
        }
    }

    /// Whether an integer type holds the values.
    pub fn fits(&self, element: ElementType) -> bool {
        self.kind() < Kind::Decimal
            && with_summary!(self, summary => match element {
                ElementType::I16 => range_fits::<_, i16>(summary),
                ElementType::U16 => range_fits::<_, u16>(summary),
                ElementType::I32 => range_fits::<_, i32>(summary),
                ElementType::U32 => range_fits::<_, u32>(summary),
                ElementType::I64 => range_fits::<_, i64>(summary),
                ElementType::U64 => range_fits::<_, u64>(summary),
                ElementType::F32 | ElementType::F64 => false,
            })
    }

    pub fn encode(&self, element: ElementType, budget: Option<usize>) -> Result<Vec<u8>> {
        fn encode<T: Value>(summary: Summary<T>, budget: Option<usize>) -> Result<Vec<u8>> {
            let mut bytes = vec![0; summary.encoded_len().min(budget.unwrap_or(usize::MAX))];
            let hint = "the count and the extremes need more --bytes; 64 always suffice";
            let length = summary.encode(&mut bytes).ok().context(hint)?;
            bytes.truncate(length);
            Ok(bytes)
        }
        // Going through i64 spares a conversion for each pair of types.
        let integers = || self.convert::<i64>();
        match element {
            ElementType::I16 => encode(convert::<_, i16>(&integers()?)?, budget),
            ElementType::U16 => encode(convert::<_, u16>(&integers()?)?, budget),
            ElementType::I32 => encode(convert::<_, i32>(&integers()?)?, budget),
            ElementType::U32 => encode(convert::<_, u32>(&integers()?)?, budget),
            ElementType::I64 => encode(integers()?, budget),
            ElementType::U64 => encode(self.convert::<u64>()?, budget),
            ElementType::F32 => encode(self.convert::<f32>()?, budget),
            ElementType::F64 => encode(self.convert::<f64>()?, budget),
        }
    }
}

/// With room for `knots` when it has counted `count` values.
pub fn empty<T: Value>(knots: usize, count: u64, focus: Focus) -> Result<Summary<T>> {
    let slots = if count < 1 << 31 { knots } else { 2 * knots };
    let (mut storage, slots) = (Vec::new(), slots.clamp(MIN_CAPACITY, MAX_CAPACITY));
    storage.try_reserve_exact(slots).ok().context("out of memory")?;
    storage.resize(slots, Slot::EMPTY);
    Ok(Summary::with_storage(storage, focus)?)
}

/// Makes room for `knots` more that stand for `count` values, as far as `most` knots. Many small
/// groups would otherwise each take a whole summary's room.
fn grow<T: Value>(summary: &mut Summary<T>, knots: usize, count: u64, most: usize) -> Result<()> {
    let count = summary.count().saturating_add(count);
    // A summary's capacity halves at this count.
    let room = summary.capacity() >> u32::from(summary.count() < 1 << 31 && count >= 1 << 31);
    let needed = || if summary.is_exact() { summary.knot_count() + knots } else { most };
    if most > room && needed() > room {
        let mut larger = empty(needed().max(2 * room).min(most), count, summary.focus())?;
        larger.merge(summary)?;
        *summary = larger;
    }
    Ok(())
}

fn misfit<T: Value>() -> String {
    format!("the values do not all fit {} exactly", std::any::type_name::<T>())
}

pub fn convert_values<T: Value>(values: Values) -> Result<Vec<T>> {
    values.convert().with_context(misfit::<T>)
}

/// Whether `T` holds every `U` from the summary's minimum to its maximum.
fn range_fits<U: Value, T: Value>(summary: &Summary<U>) -> bool {
    let digits = if size_of::<T>() == 4 { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
    let fits = |end: U| match (U::IS_FLOAT, T::IS_FLOAT) {
        (true, _) => T::IS_FLOAT && size_of::<T>() >= size_of::<U>(),
        (false, true) => end.to_f64().abs() < (1u64 << digits) as f64,
        (false, false) => end.convert::<T>().is_some(),
    };
    summary.min().into_iter().chain(summary.max()).all(fits)
}

fn convert<U: Value, T: Value>(summary: &Summary<U>) -> Result<Summary<T>> {
    let survives = |value: U| value.convert::<T>().and_then(T::convert) == Some(value);
    let knots_fit = || summary.is_exact() && summary.knots().all(|knot| survives(knot.value));
    ensure!(range_fits::<U, T>(summary) || knots_fit(), misfit::<T>());
    // A narrower type holds more knots in the same capacity.
    let knots = summary.capacity().max(summary.knot_count());
    let mut converted = empty(knots, summary.count(), summary.focus())?;
    converted.map_from(summary, |value| value.convert().unwrap_or_default())?;
    Ok(converted)
}
