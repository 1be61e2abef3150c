//! Each job, as midq does it through Rust and C and as its peers do.

use std::cmp::Ordering;

use midq::{Element, Method};
use midq_benches::time_in_place;

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Sort,
    Median,
    /// The left quantile at a level.
    Left(f64),
    MidMedian,
    ReadOnlyMedian,
    /// So many evenly spaced levels, interpolated.
    Quantiles(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Contender {
    MidqRust,
    #[cfg(c_library)]
    MidqC,
    #[cfg(highway)]
    Highway,
    /// The standard library.
    Rust,
}

/// The arrays of one call, besides its data.
pub struct Call<T> {
    levels: Vec<f64>,
    scratch: Vec<T>,
    out: Vec<f64>,
}

/// A library's sort, and its selection that partitions about the index.
pub struct Peer<T> {
    sort: fn(&mut [T]),
    select: fn(&mut [T], usize),
}

pub trait Benchmarked: Element {
    #[cfg(highway)]
    const HIGHWAY: Peer<Self>;

    fn compare(&self, other: &Self) -> Ordering;
    #[cfg(c_library)]
    fn call_c(work: Work, data: &mut [Self], call: &mut Call<Self>) -> i32;
}

/// Declares and calls the C function `PREFIX_TYPE_NAME`.
#[cfg(any(c_library, highway))]
macro_rules! foreign {
    ($prefix:ident, $element:ident, $name:ident($($argument:expr => $type:ty),*) -> $result:ty) => {{
        unsafe extern "C" {
            #[link_name = concat!(stringify!($prefix), "_", stringify!($element), "_", stringify!($name))]
            fn function($(_: $type),*) -> $result;
        }
        // SAFETY: every call passes slices' own pointers and lengths, and room for each answer.
        unsafe { function($($argument),*) }
    }};
}

macro_rules! benchmarked {
    ($($T:ident $compare:ident),*) => {$(
        impl Benchmarked for $T {
            #[cfg(highway)]
            const HIGHWAY: Peer<Self> = Peer {
                sort: |data| {
                    foreign!(vq, $T, sort(data.as_mut_ptr() => *mut $T, data.len() => usize) -> ())
                },
                select: |data, index| {
                    let (len, data) = (data.len(), data.as_mut_ptr());
                    foreign!(vq, $T, select(data => *mut $T, len => usize, index => usize) -> ())
                },
            };

            fn compare(&self, other: &Self) -> Ordering {
                self.$compare(other)
            }

            #[cfg(c_library)]
            fn call_c(work: Work, data: &mut [Self], call: &mut Call<Self>) -> i32 {
                let (len, data, out) = (data.len(), data.as_mut_ptr(), call.out.as_mut_ptr());
                macro_rules! call {
                    ($name:ident $arguments:tt) => { foreign!(midq, $T, $name $arguments -> i32) };
                }
                let quantile = |p: f64, method: Method| call!(quantile(
                    data => *mut $T, len => usize, p => f64, method as u32 => u32, out => *mut f64
                ));
                let linear = Method::Linear as u32;
                match work {
                    Work::Sort => call!(sort(data => *mut $T, len => usize)),
                    Work::Median => call!(median(data => *mut $T, len => usize, out => *mut f64)),
                    Work::Left(p) => quantile(p, Method::Left),
                    Work::MidMedian => quantile(0.5, Method::Mid),
                    Work::ReadOnlyMedian => call!(quantile_read_only(
                        data => *const $T, len => usize, 0.5 => f64, linear => u32,
                        call.scratch.as_mut_ptr() => *mut $T, len => usize, out => *mut f64
                    )),
                    Work::Quantiles(count) => call!(quantiles(
                        data => *mut $T, len => usize, call.levels.as_ptr() => *const f64,
                        count => usize, linear => u32, out => *mut f64
                    )),
                }
            }
        }
    )*};
}

benchmarked!(i16 cmp, i32 cmp, u64 cmp, f32 total_cmp, f64 total_cmp);

/// Gives Highway the instructions of one of our kernels.
#[cfg(highway)]
pub fn hold_highway_to(kernel: &str) {
    unsafe extern "C" {
        safe fn vq_hold_to_avx2(is_held: bool);
    }
    vq_hold_to_avx2(kernel == "avx2");
}

impl Work {
    fn levels(self) -> Vec<f64> {
        match self {
            Self::Sort => Vec::new(),
            Self::Median | Self::MidMedian | Self::ReadOnlyMedian => vec![0.5],
            Self::Left(p) => vec![p],
            Self::Quantiles(count) => {
                (1..=count).map(|step| step as f64 / (count + 1) as f64).collect()
            }
        }
    }

    /// Nanoseconds per element, on the arrays of `len` values in `pool`.
    pub fn time<T: Benchmarked>(self, contender: Contender, pool: &[T], len: usize) -> f64 {
        let (levels, scratch_len) =
            (self.levels(), if self == Self::ReadOnlyMedian { len } else { 0 });
        let (scratch, out) = (vec![T::default(); scratch_len], vec![0.0; levels.len()]);
        let call = &mut Call { levels, scratch, out };
        let rust = Peer::<T> {
            sort: |data| data.sort_unstable_by(T::compare),
            select: |data, index| _ = data.select_nth_unstable_by(index, T::compare),
        };
        match contender {
            Contender::MidqRust => {
                time_in_place(pool, len, |data| self.call_rust(data, call).unwrap())
            }
            #[cfg(c_library)]
            Contender::MidqC => {
                time_in_place(pool, len, |data| assert_eq!(T::call_c(self, data, call), 0))
            }
            #[cfg(highway)]
            Contender::Highway => self.time_peer(T::HIGHWAY, pool, len, call),
            Contender::Rust => self.time_peer(rust, pool, len, call),
        }
    }

    fn call_rust<T: Element>(self, data: &mut [T], call: &mut Call<T>) -> midq::Result<f64> {
        let Call { levels, scratch, out } = call;
        match self {
            Self::Sort => midq::sort(data).map(|()| 0.0),
            Self::Median => midq::median(data),
            Self::Left(p) => midq::quantile(data, p, Method::Left),
            Self::MidMedian => midq::quantile(data, 0.5, Method::Mid),
            Self::ReadOnlyMedian => midq::quantile_read_only(data, 0.5, Method::Linear, scratch),
            Self::Quantiles(_) => {
                midq::quantiles(data, levels, Method::Linear, out).map(|()| out[0])
            }
        }
    }

    /// A peer is given the index of one order statistic for each quantile, where midq locates two and
    /// interpolates, or counts ties. It takes the faster of nested selections and a sort.
    #[inline(always)]
    fn time_peer<T: Copy>(self, peer: Peer<T>, pool: &[T], len: usize, call: &mut Call<T>) -> f64 {
        let indices: Vec<_> = call.levels.iter().map(|p| (p * len as f64) as usize).collect();
        let time_sort = || time_in_place(pool, len, peer.sort);
        match indices[..] {
            [] => time_sort(),
            [index] if self == Self::ReadOnlyMedian => time_in_place(pool, len, |data| {
                call.scratch.copy_from_slice(data);
                (peer.select)(&mut call.scratch, index);
            }),
            [index] => time_in_place(pool, len, |data| (peer.select)(data, index)),
            _ => time_sort().min(time_in_place(pool, len, |data| peer.nest(data, 0, &indices))),
        }
    }
}

impl<T> Peer<T> {
    /// Selects ascending `indices`, the middle one first, in data that begins at index `start`.
    fn nest(&self, data: &mut [T], start: usize, indices: &[usize]) {
        let Some(&middle) = indices.get(indices.len() / 2) else { return };
        (self.select)(data, middle - start);
        let (lower, upper) = data.split_at_mut(middle - start);
        self.nest(lower, start, &indices[..indices.partition_point(|&index| index < middle)]);
        let later = &indices[indices.partition_point(|&index| index <= middle)..];
        self.nest(&mut upper[1..], middle + 1, later);
    }
}
