//! The summary's peers, each behind the same two calls.
//!
//! A peer is charged only for its serialised bytes, while midq is charged for all its state. The
//! histogram is told the data's range in advance.

use datasketches::common::NonNanFloat;
use datasketches::common::SearchCriteria::Inclusive;
use datasketches::ddsketch::{DdSketch, DdSketchBuilder, StoreKind};
use datasketches::kll::KllSketch;
use datasketches::req::{RankAccuracy, ReqSketch};
use datasketches::tdigest::TDigestMut;
use hdrhistogram::serialization::{Serializer, V2Serializer};

pub const BYTES: usize = 2560;

/// A filled sketch.
pub trait Sketch {
    fn bytes(&mut self) -> usize;
    fn into_quantiles(self: Box<Self>) -> Box<dyn Fn(f64) -> f32>;
}

#[derive(Clone, Copy)]
pub struct Peer {
    pub name: &'static str,
    /// Fills a sketch whose accuracy and bytes grow with the size.
    pub build: fn(&[f32], u16) -> Box<dyn Sketch>,
    sizes: (u16, u16),
    /// The size at which it is timed: about [`BYTES`] for a million random values.
    pub usual_size: u16,
}

impl Peer {
    /// The quantiles from the largest sketch that fits the bytes.
    pub fn best_that_fits(self, values: &[f32], bytes: usize) -> Box<dyn Fn(f64) -> f32> {
        (self.build)(values, self.largest_size(values, bytes)).into_quantiles()
    }

    /// The largest size that fits the bytes on this very input, to within 6%.
    pub fn largest_size(self, values: &[f32], bytes: usize) -> u16 {
        let (mut fits, mut too_large) = (self.sizes.0, self.sizes.1 + 1);
        while too_large - fits > 1 + fits / 16 {
            let middle = (u32::from(fits) * u32::from(too_large)).isqrt().max(u32::from(fits) + 1);
            let is_small = (self.build)(values, middle as u16).bytes() <= bytes;
            *(if is_small { &mut fits } else { &mut too_large }) = middle as u16;
        }
        fits
    }
}

pub const KLL: Peer = Peer {
    name: "KLL",
    build: |values, size| Box::new(kll(values, size)),
    sizes: (50, 800),
    usual_size: 200,
};
pub const T_DIGEST: Peer = Peer {
    name: "t-digest",
    build: |values, size| Box::new(t_digest(values, size)),
    sizes: (20, 800),
    usual_size: 128,
};
pub const DD_SKETCH: Peer = Peer {
    name: "DDSketch",
    build: |values, size| Box::new(dd_sketch(values, size)),
    sizes: (2, 4000),
    usual_size: 50,
};
/// The peers that, like midq, need to know nothing in advance.
pub const SKETCHES: [Peer; 4] =
    [KLL, T_DIGEST, Peer { name: "REQ", build: req, sizes: (2, 16), usual_size: 2 }, DD_SKETCH];
/// Only for whole numbers that are not negative. Its size is its significant digits.
pub const HDR: Peer = Peer { name: "HdrHistogram", build: hdr, sizes: (1, 4), usual_size: 2 };
pub const HISTOGRAM: Peer = Peer {
    name: "fixed-bin histogram",
    build: |values, size| histogram(values, range(values), size),
    sizes: (638, 638),
    usual_size: 638,
};

pub fn kll(values: &[f32], size: u16) -> KllSketch<NonNanFloat<f32>> {
    kll_of(values.iter().map(|&value| NonNanFloat::<f32>::new(value).unwrap()), size)
}

pub fn kll_of<T: Ord + Clone>(values: impl Iterator<Item = T>, size: u16) -> KllSketch<T> {
    let mut sketch = KllSketch::new(size).unwrap();
    values.for_each(|value| sketch.update(value));
    sketch
}

impl Sketch for KllSketch<NonNanFloat<f32>> {
    fn bytes(&mut self) -> usize {
        self.serialize().len()
    }
    fn into_quantiles(self: Box<Self>) -> Box<dyn Fn(f64) -> f32> {
        Box::new(move |p| self.quantile(p, Inclusive).unwrap().unwrap().into_inner())
    }
}

fn req(values: &[f32], size: u16) -> Box<dyn Sketch> {
    let mut sketch = ReqSketch::new(2 * size, RankAccuracy::HighRank).unwrap();
    values.iter().for_each(|&value| sketch.update(NonNanFloat::<f32>::new(value).unwrap()));
    Box::new(sketch)
}

impl Sketch for ReqSketch<NonNanFloat<f32>> {
    fn bytes(&mut self) -> usize {
        self.serialize().len()
    }
    fn into_quantiles(self: Box<Self>) -> Box<dyn Fn(f64) -> f32> {
        Box::new(move |p| self.quantile(p, Inclusive).unwrap().unwrap().into_inner())
    }
}

pub fn t_digest(values: &[f32], size: u16) -> TDigestMut {
    let mut sketch = TDigestMut::new(size).unwrap();
    values.iter().for_each(|&value| sketch.update(value.into()));
    sketch
}

impl Sketch for TDigestMut {
    fn bytes(&mut self) -> usize {
        self.serialize().len()
    }
    fn into_quantiles(self: Box<Self>) -> Box<dyn Fn(f64) -> f32> {
        let frozen = self.freeze();
        Box::new(move |p| frozen.quantile(p).unwrap().unwrap() as f32)
    }
}

pub fn dd_sketch(values: &[f32], size: u16) -> DdSketch<u64> {
    // So many bins that none collapse: the size is set by the relative accuracy alone.
    let store = StoreKind::CollapsingLowestDense { max_num_bins: 1 << 16 };
    let mut sketch =
        DdSketchBuilder::new(1.0 / f64::from(size)).store(store).build::<u64>().unwrap();
    values.iter().for_each(|&value| sketch.update(value.into()));
    sketch
}

impl Sketch for DdSketch<u64> {
    fn bytes(&mut self) -> usize {
        self.serialize().len()
    }
    fn into_quantiles(self: Box<Self>) -> Box<dyn Fn(f64) -> f32> {
        Box::new(move |p| self.quantile(p).unwrap().unwrap() as f32)
    }
}

fn hdr(values: &[f32], digits: u16) -> Box<dyn Sketch> {
    let mut sketch = hdrhistogram::Histogram::<u32>::new(digits as u8).unwrap();
    values.iter().for_each(|&value| sketch.record(value as u64).unwrap());
    Box::new(sketch)
}

impl Sketch for hdrhistogram::Histogram<u32> {
    fn bytes(&mut self) -> usize {
        V2Serializer::new().serialize(self, &mut Vec::new()).unwrap()
    }
    fn into_quantiles(self: Box<Self>) -> Box<dyn Fn(f64) -> f32> {
        Box::new(move |p| self.median_equivalent(self.value_at_quantile(p)) as f32)
    }
}

struct Histogram {
    start: f64,
    bin_width: f64,
    bins: Vec<u32>,
}

pub fn range<T: Copy + Into<f64>>(values: &[T]) -> (f64, f64) {
    let widen = |(min, max): (f64, f64), &value: &T| (min.min(value.into()), max.max(value.into()));
    values.iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}

pub fn histogram(values: &[f32], (start, end): (f64, f64), size: u16) -> Box<dyn Sketch> {
    let mut bins = vec![0; size.into()];
    let (bins_per_unit, last) = (f64::from(size) / (end - start), bins.len() - 1);
    for &value in values {
        bins[(((f64::from(value) - start) * bins_per_unit) as usize).min(last)] += 1;
    }
    Box::new(Histogram { start, bin_width: (end - start) / f64::from(size), bins })
}

impl Sketch for Histogram {
    fn bytes(&mut self) -> usize {
        8 + 4 * self.bins.len()
    }
    fn into_quantiles(self: Box<Self>) -> Box<dyn Fn(f64) -> f32> {
        Box::new(move |p| {
            let mut rank = p * self.bins.iter().map(|&bin| f64::from(bin)).sum::<f64>();
            for (index, bin) in self.bins.iter().map(|&bin| f64::from(bin)).enumerate() {
                if rank <= bin {
                    return (self.start + (index as f64 + rank / bin) * self.bin_width) as f32;
                }
                rank -= bin;
            }
            unreachable!("p is below 1")
        })
    }
}
