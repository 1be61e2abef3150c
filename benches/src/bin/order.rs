//! Sorting, selection and exact quantiles on the host.
//!
//! With no arguments it times a cross-section. Arguments choose from every work, type, length and
//! input instead: `order median,sort u64 1024` keeps the rows that match one name of each argument.

use std::any::type_name;
use std::cmp::Ordering;
use std::env;

use midq::{Element, ElementType, Method, QuartileSummary};
use midq_benches::{SHAPES, generate, random, recordings, report, time_in_place};

const LENGTHS: [usize; 8] = [5, 16, 64, 1024, 1500, 65_536, 2_000_000, 100_000_000];

/// A library's sort, and its selection that partitions about the index.
struct Peer<T> {
    sort: fn(&mut [T]),
    select: fn(&mut [T], usize),
}

/// The arrays of one call, besides its data.
struct Call<T> {
    levels: Vec<f64>,
    scratch: Vec<T>,
    out: Vec<f64>,
}

trait Benchmarked: Element {
    const STANDARD: Peer<Self>;
    #[cfg(highway)]
    const HIGHWAY: Peer<Self>;

    fn compare(&self, other: &Self) -> Ordering;
    #[cfg(c_library)]
    fn call_c(work: Work, data: &mut [Self], call: &mut Call<Self>) -> i32;
}

/// Declares and calls the C function `PREFIX_TYPE_NAME`.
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

macro_rules! peer {
    ($prefix:ident, $T:ident) => {
        Peer {
            sort: |data| {
                foreign!($prefix, $T, sort(data.as_mut_ptr() => *mut $T, data.len() => usize) -> ())
            },
            select: |data, index| {
                let (len, data) = (data.len(), data.as_mut_ptr());
                foreign!($prefix, $T, select(data => *mut $T, len => usize, index => usize) -> ())
            },
        }
    };
}

macro_rules! benchmarked {
    ($($T:ident $compare:ident),*) => {$(
        impl Benchmarked for $T {
            const STANDARD: Peer<Self> = peer!(std, $T);
            #[cfg(highway)]
            const HIGHWAY: Peer<Self> = peer!(vq, $T);

            fn compare(&self, other: &Self) -> Ordering {
                self.$compare(other)
            }

            #[cfg(c_library)]
            fn call_c(work: Work, data: &mut [Self], call: &mut Call<Self>) -> i32 {
                let (len, data, out) = (data.len(), data.as_mut_ptr(), call.out.as_mut_ptr());
                let (count, p, scratch) = (call.levels.len(), call.levels.as_ptr(), call.scratch.as_mut_ptr());
                macro_rules! call {
                    ($name:ident $arguments:tt) => { foreign!(midq, $T, $name $arguments -> i32) };
                }
                let linear = Method::Linear as u32;
                match work {
                    Work::Sort => call!(sort(data => *mut $T, len => usize)),
                    Work::Median => call!(median(data => *mut $T, len => usize, out => *mut f64)),
                    Work::MidMedian => call!(quantile(
                        data => *mut $T, len => usize, 0.5 => f64, Method::Mid as u32 => u32, out => *mut f64
                    )),
                    Work::Quartiles => call!(quartiles(data => *mut $T, len => usize, out => *mut f64)),
                    Work::Quantiles(_) => call!(quantiles(
                        data => *mut $T, len => usize, p => *const f64, count => usize, linear => u32, out => *mut f64
                    )),
                    Work::ReadOnly(1) => call!(quantile_read_only(
                        data => *const $T, len => usize, 0.5 => f64, linear => u32,
                        scratch => *mut $T, len => usize, out => *mut f64
                    )),
                    Work::ReadOnly(_) => call!(quantiles_read_only(
                        data => *const $T, len => usize, p => *const f64, count => usize, linear => u32,
                        scratch => *mut $T, len => usize, out => *mut f64
                    )),
                }
            }
        }
    )*};
}

benchmarked!(i16 cmp, u16 cmp, i32 cmp, u32 cmp, i64 cmp, u64 cmp, f32 total_cmp, f64 total_cmp);

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Sort,
    Median,
    MidMedian,
    Quartiles,
    Quantiles(usize),
    ReadOnly(usize),
}

const WORKS: [(Work, &str); 9] = [
    (Work::Sort, "sort"),
    (Work::Median, "median"),
    (Work::MidMedian, "mid-median"),
    (Work::Quartiles, "quartile summary"),
    (Work::Quantiles(5), "five quantiles"),
    (Work::Quantiles(99), "99 quantiles"),
    (Work::Quantiles(999), "999 quantiles"),
    (Work::ReadOnly(1), "read-only median"),
    (Work::ReadOnly(5), "five read-only quantiles"),
];

impl Work {
    fn levels(self) -> Vec<f64> {
        match self {
            Self::Sort => Vec::new(),
            Self::Median | Self::MidMedian | Self::ReadOnly(1) => vec![0.5],
            Self::Quartiles | Self::Quantiles(5) | Self::ReadOnly(_) => {
                vec![0.05, 0.25, 0.5, 0.75, 0.95]
            }
            Self::Quantiles(count) => {
                (1..=count).map(|step| step as f64 / (count + 1) as f64).collect()
            }
        }
    }

    fn time_midq<T: Benchmarked>(self, pool: &[T], len: usize, call: &mut Call<T>) -> f64 {
        let Call { levels, scratch, out } = call;
        match self {
            Self::Sort => time_in_place(pool, len, |data| midq::sort(data).unwrap()),
            Self::Median => time_in_place(pool, len, |data| midq::median(data).unwrap()),
            Self::MidMedian => {
                time_in_place(pool, len, |data| midq::quantile(data, 0.5, Method::Mid).unwrap())
            }
            Self::Quartiles => {
                time_in_place(pool, len, |data| QuartileSummary::of_unsorted(data).unwrap())
            }
            Self::Quantiles(count) => time_in_place(pool, len, |data| {
                midq::quantiles(data, levels, Method::Linear, &mut out[..count]).unwrap()
            }),
            Self::ReadOnly(1) => time_in_place(pool, len, |data| {
                midq::quantile_read_only(data, 0.5, Method::Linear, scratch).unwrap()
            }),
            Self::ReadOnly(count) => time_in_place(pool, len, |data| {
                midq::quantiles_read_only(data, levels, Method::Linear, scratch, &mut out[..count])
                    .unwrap()
            }),
        }
    }

    /// A peer finds one order statistic for each quantile, where midq finds two and interpolates,
    /// or counts ties. It takes the faster of nested selections and a sort.
    fn time_peer<T: Copy>(self, peer: &Peer<T>, pool: &[T], len: usize, call: &mut Call<T>) -> f64 {
        let indices: Vec<_> = call.levels.iter().map(|p| (p * len as f64) as usize).collect();
        let mut time = |arrange: &dyn Fn(&mut [T])| {
            time_in_place(pool, len, |data| match self {
                Self::ReadOnly(_) => {
                    call.scratch.copy_from_slice(data);
                    arrange(&mut call.scratch);
                }
                _ => arrange(data),
            })
        };
        match indices[..] {
            [] => time(&peer.sort),
            [index] => time(&|data| (peer.select)(data, index)),
            _ => time(&peer.sort).min(time(&|data| peer.nest(data, 0, &indices))),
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

/// Whether a row is in the cross-section that runs by default.
fn is_usual(work: Work, element: ElementType, len: usize, input: &str) -> bool {
    use ElementType::{F32, F64, I32};
    let is_basic = matches!(work, Work::Sort | Work::Median);
    match len {
        _ if input != "random" => {
            let is_timed = is_basic || matches!(work, Work::Quartiles | Work::ReadOnly(1));
            is_timed && element == F32 && (len == 65_536 || !SHAPES.contains(&input))
        }
        ..=1024 => is_basic || (len == 1024 && element == F32),
        1500 => is_basic && matches!(element, I32 | F64),
        65_536 => {
            let is_timed = is_basic || matches!(work, Work::Quantiles(5) | Work::ReadOnly(1));
            is_timed || matches!(element, I32 | F64)
        }
        2_000_000 => element == F64 && work != Work::Quantiles(999),
        _ => element == F32 && work == Work::Median,
    }
}

fn compare<T: Benchmarked>(input: &str, len: usize, make_pool: impl Fn() -> Vec<T>) {
    let (element, mut pool) = (type_name::<T>(), None);
    let filters: Vec<_> = env::args().skip(1).collect();
    for (work, name) in WORKS {
        let labels = [name, element, &len.to_string(), input];
        let is_named = |filter: &String| filter.split(',').any(|one| labels.contains(&one));
        let is_in_default_run = is_usual(work, T::TYPE, len, input);
        if !(if filters.is_empty() { is_in_default_run } else { filters.iter().all(is_named) }) {
            continue;
        }
        let pool: &Vec<T> = pool.get_or_insert_with(&make_pool);
        let title = format!("{name} {element}, n = {len}, {input} (ns an element)");
        // There is room for any work's answers, a quartile summary among them.
        let (scratch, out) = (vec![T::default(); len], vec![0.0; 1000]);
        let call = &mut Call { levels: work.levels(), scratch, out };
        // The scalar kernel and the C++ library are several times as slow as the rest.
        let has_slow =
            !filters.is_empty() || (element == "f32" && input == "random" && len <= 65_536);
        let usual_kernel = midq::kernel_name();
        midq::for_each_kernel(|| match midq::kernel_name() {
            kernel if kernel == usual_kernel => {
                report(&title, "midq Rust", work.time_midq(pool, len, call))
            }
            "scalar" if !has_slow => {}
            kernel => {
                report(&title, &format!("midq Rust, {kernel}"), work.time_midq(pool, len, call))
            }
        });
        #[cfg(c_library)]
        report(
            &title,
            "midq C",
            time_in_place(pool, len, |data| assert_eq!(T::call_c(work, data, call), 0)),
        );
        #[cfg(highway)]
        report(&title, "Highway", work.time_peer(&T::HIGHWAY, pool, len, call));
        let rust = Peer::<T> {
            sort: |data| data.sort_unstable_by(T::compare),
            select: |data, index| _ = data.select_nth_unstable_by(index, T::compare),
        };
        report(&title, "Rust", work.time_peer(&rust, pool, len, call));
        if has_slow {
            report(&title, "C++", work.time_peer(&T::STANDARD, pool, len, call));
        }
    }
}

fn compare_on_every_input<T: Benchmarked>() {
    for (shape, len) in SHAPES.into_iter().flat_map(|shape| LENGTHS.map(|len| (shape, len))) {
        compare::<T>(shape, len, || {
            let (mut random, arrays) = (random(), ((1 << 19) / len).max(1));
            (0..arrays).flat_map(|_| generate(shape, len, &mut random)).collect()
        });
    }
    for (name, values) in recordings() {
        compare(&name, values.len(), || values.iter().map(|&value| T::from_f64(value)).collect());
    }
}

fn main() {
    compare_on_every_input::<i16>();
    compare_on_every_input::<u16>();
    compare_on_every_input::<i32>();
    compare_on_every_input::<u32>();
    compare_on_every_input::<i64>();
    compare_on_every_input::<u64>();
    compare_on_every_input::<f32>();
    compare_on_every_input::<f64>();
}
