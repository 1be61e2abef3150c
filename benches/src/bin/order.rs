//! Sort, median and five quantiles on the host. Arguments keep only the rows that contain them all.

use std::cmp::Ordering;
use std::env;

use midq::{Element, Method};
use midq_benches::{SHAPES, figure, generate, heading, random, recordings, row, time_in_place};

const LEVELS: [f64; 5] = [0.05, 0.25, 0.5, 0.75, 0.95];

/// A library's sort, and its selection that partitions about the index.
struct Peer<T> {
    sort: fn(&mut [T]),
    select: fn(&mut [T], usize),
}

/// The C library's sort, and its linear quantiles.
type CLibrary<T> = (fn(&mut [T]), fn(&mut [T], &[f64]));

trait Benchmarked: Element {
    const STANDARD: Peer<Self>;
    const HIGHWAY: Option<Peer<Self>>;
    const C: Option<CLibrary<Self>>;

    fn compare(&self, other: &Self) -> Ordering;
}

macro_rules! peer {
    ($prefix:literal, $element:ident) => {{
        unsafe extern "C" {
            #[link_name = concat!($prefix, stringify!($element), "_sort")]
            fn sort(data: *mut $element, len: usize);
            #[link_name = concat!($prefix, stringify!($element), "_select")]
            fn select(data: *mut $element, len: usize, index: usize);
        }
        // SAFETY: each call passes a slice's own pointer and length, and an index within it.
        Peer {
            sort: |data| unsafe { sort(data.as_mut_ptr(), data.len()) },
            select: |data, index| unsafe { select(data.as_mut_ptr(), data.len(), index) },
        }
    }};
}

#[cfg(c_library)]
macro_rules! c_library {
    ($element:ident) => {{
        unsafe extern "C" {
            #[link_name = concat!("midq_", stringify!($element), "_sort")]
            fn sort(data: *mut $element, len: usize) -> i32;
            #[link_name = concat!("midq_", stringify!($element), "_quantile")]
            fn quantile(data: *mut $element, len: usize, p: f64, method: u32, out: *mut f64)
            -> i32;
            #[link_name = concat!("midq_", stringify!($element), "_quantiles")]
            fn quantiles(
                data: *mut $element,
                len: usize,
                p: *const f64,
                count: usize,
                method: u32,
                out: *mut f64,
            ) -> i32;
        }
        const LINEAR: u32 = 13;
        // SAFETY: each call passes slices' own pointers and lengths, and room for every answer.
        (
            |data| assert_eq!(unsafe { sort(data.as_mut_ptr(), data.len()) }, 0),
            |data, levels| unsafe {
                let (len, data, out) = (data.len(), data.as_mut_ptr(), &mut LEVELS.clone());
                let status = match levels {
                    &[p] => quantile(data, len, p, LINEAR, out.as_mut_ptr()),
                    _ => quantiles(
                        data,
                        len,
                        levels.as_ptr(),
                        levels.len(),
                        LINEAR,
                        out.as_mut_ptr(),
                    ),
                };
                assert_eq!(status, 0);
            },
        )
    }};
}

macro_rules! benchmarked {
    ($($element:ident $compare:ident),*) => {$(
        impl Benchmarked for $element {
            const STANDARD: Peer<Self> = peer!("std_", $element);
            #[cfg(highway)]
            const HIGHWAY: Option<Peer<Self>> = Some(peer!("vq_", $element));
            #[cfg(not(highway))]
            const HIGHWAY: Option<Peer<Self>> = None;
            #[cfg(c_library)]
            const C: Option<CLibrary<Self>> = Some(c_library!($element));
            #[cfg(not(c_library))]
            const C: Option<CLibrary<Self>> = None;

            fn compare(&self, other: &Self) -> Ordering {
                self.$compare(other)
            }
        }
    )*};
}

benchmarked!(i16 cmp, u16 cmp, i32 cmp, u32 cmp, i64 cmp, u64 cmp, f32 total_cmp, f64 total_cmp);

#[derive(Clone, Copy)]
enum Work {
    Sort,
    Median,
    ReadOnlyMedian,
    FiveQuantiles,
}

impl Work {
    fn name(self) -> &'static str {
        match self {
            Self::Sort => "sort",
            Self::Median => "median",
            Self::ReadOnlyMedian => "read-only median",
            Self::FiveQuantiles => "five quantiles",
        }
    }

    fn time_midq<T: Benchmarked>(self, pool: &[T], len: usize) -> f64 {
        let mut scratch = vec![T::default(); len];
        time_in_place(pool, len, |data| {
            match self {
                Self::Sort => midq::sort(data).map(|()| 0.0),
                Self::Median => midq::median(data),
                Self::ReadOnlyMedian => {
                    midq::quantile_read_only(data, 0.5, Method::Linear, &mut scratch)
                }
                Self::FiveQuantiles => {
                    let mut out = LEVELS;
                    midq::quantiles(data, &LEVELS, Method::Linear, &mut out)
                        .map(|()| out.iter().sum())
                }
            }
            .unwrap()
        })
    }

    fn time_c<T: Benchmarked>(self, pool: &[T], len: usize) -> Option<f64> {
        let (sort, quantiles) = T::C?;
        match self {
            Self::Sort => Some(time_in_place(pool, len, sort)),
            Self::Median => Some(time_in_place(pool, len, |data| quantiles(data, &[0.5]))),
            Self::ReadOnlyMedian => None,
            Self::FiveQuantiles => Some(time_in_place(pool, len, |data| quantiles(data, &LEVELS))),
        }
    }

    /// A peer finds one order statistic for each quantile, where midq finds two and interpolates.
    fn time_peer<T: Benchmarked>(
        self,
        Peer { sort, select }: Peer<T>,
        pool: &[T],
        len: usize,
    ) -> f64 {
        let mut copy = vec![T::default(); len];
        match self {
            Self::Sort => time_in_place(pool, len, sort),
            Self::Median => time_in_place(pool, len, |data| select(data, len / 2)),
            Self::ReadOnlyMedian => time_in_place(pool, len, |data| {
                copy.copy_from_slice(data);
                select(&mut copy, len / 2);
            }),
            Self::FiveQuantiles => {
                let [a, b, c, d, e] = LEVELS.map(|p| (p * len as f64) as usize);
                time_in_place(pool, len, |data| {
                    select(data, c);
                    select(&mut data[..c], b);
                    select(&mut data[..b], a);
                    select(&mut data[c..], d - c);
                    select(&mut data[d..], e - d);
                })
            }
        }
    }

    fn report<T: Benchmarked>(self, shape: &str, len: usize, pool: impl FnOnce() -> Vec<T>) {
        let labels = [
            self.name().into(),
            format!("{:?}", T::TYPE).to_lowercase(),
            len.to_string(),
            shape.into(),
        ];
        if !env::args()
            .skip(1)
            .all(|wanted| wanted.split(',').any(|one| labels.iter().any(|label| label == one)))
        {
            return;
        }
        let pool = pool();
        let rust = Peer::<T> {
            sort: |data| data.sort_unstable_by(T::compare),
            select: |data, index| _ = data.select_nth_unstable_by(index, T::compare),
        };
        let ours = self.time_midq(&pool, len);
        let mut peers = [T::HIGHWAY, Some(rust), Some(T::STANDARD)]
            .map(|peer| Some(self.time_peer(peer?, &pool, len)));
        if let (Self::FiveQuantiles, Some(nested), Some(highway)) =
            (self, &mut peers[0], T::HIGHWAY)
        {
            *nested = nested.min(Self::Sort.time_peer(highway, &pool, len));
        }
        let best = peers.iter().flatten().copied().fold(f64::INFINITY, f64::min);
        let times = [Some(ours), self.time_c(&pool, len)].into_iter().chain(peers);
        let times = times.map(|time| time.map_or_else(String::new, figure));
        row(labels.into_iter().chain(times).chain([format!("{:.1}×", best / ours)]));
    }

    fn report_generated<T: Benchmarked>(self, shape: &str, len: usize) {
        let (mut random, arrays) = (random(), ((1 << 19) / len).max(1));
        self.report::<T>(shape, len, || {
            (0..arrays).flat_map(|_| generate(shape, len, &mut random)).collect()
        });
    }
}

fn main() {
    let columns = [
        "work",
        "type",
        "n",
        "input",
        "midq",
        "midq from C",
        "Highway",
        "Rust",
        "C++",
        "best peer / midq",
    ];
    heading(&format!("Nanoseconds per element, {} kernel", midq::kernel_name()), &columns);
    for work in [Work::Sort, Work::Median, Work::ReadOnlyMedian, Work::FiveQuantiles] {
        for len in [5, 16, 64, 1024, 65_536, 2_000_000] {
            if len >= 1024 || matches!(work, Work::Sort | Work::Median) {
                work.report_generated::<f32>("random", len);
            }
        }
        for len in [1024, 65_536] {
            work.report_generated::<f64>("random", len);
            work.report_generated::<i16>("random", len);
            work.report_generated::<u16>("random", len);
            work.report_generated::<i32>("random", len);
            work.report_generated::<u32>("random", len);
            work.report_generated::<i64>("random", len);
            work.report_generated::<u64>("random", len);
        }
        for shape in &SHAPES[1..] {
            work.report_generated::<f32>(shape, 65_536);
        }
        for (name, values) in recordings() {
            work.report(&name, values.len(), || values.iter().map(|&value| value as f32).collect());
        }
    }
}
