//! The window against a sorted copy of the latest readings.

use midq::window::{
    MAX_MEDIAN_FILTER_WIDTH, MAX_WIDTH, MedianFilter, Window, WindowOf, scratch_len, slots,
};
use midq::{Distribution, Element, Error, Fixed, Method, Ranked, Ratio, Sorted};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const METHODS: [Method; 13] = {
    use Method::*;
    [Left, Right, Mid, Linear, Hf1, Hf2, Hf3, Hf4, Hf5, Hf6, Hf7, Hf8, Hf9]
};
const SHAPES: usize = 9;

fn window<T: Element>(width: usize) -> Window<T, Vec<T>> {
    Window::with_storage(width, vec![T::HIGHEST; slots(width)]).unwrap()
}

/// For floats, some shapes have NaNs, infinities and both zeros.
fn stream<T: Element>(shape: usize, len: usize, random: &mut Random) -> Vec<T> {
    let awkward = [f64::NAN, -f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0, -0.0, 1.0];
    let value = |time: usize| match shape {
        0 => random.random_range(-30_000.0..30_000.0),
        1 => f64::from(random.random_range(0..4)),
        2 => time as f64,
        3 => (len - time) as f64,
        4 => (time % 37) as f64 * 100.0 + random.random_range(0.0..300.0),
        5 => awkward[random.random_range(0..awkward.len())],
        // The median swings across all the readings to come.
        6 => (len - time) as f64 * if time.is_multiple_of(2) { 1.0 } else { -1.0 },
        // For 64-bit types, most differ only in the last bits of a wide range.
        7 if time.is_multiple_of(50) => random.random_range(-1e19..1e19),
        7 if T::IS_FLOAT => 1.0 + f64::from(random.random_range(0..5000)) * f64::EPSILON,
        7 => f64::from(random.random_range(0..5000)),
        _ if time / (len / 5 + 1) % 2 == 1 => f64::NAN,
        _ => random.random_range(0.0..1000.0),
    };
    (0..len).map(value).map(T::from_f64).collect()
}

fn latest_sorted<T: Element>(seen: &[T], width: usize) -> Vec<T> {
    let latest = seen.iter().rev().take(width).copied();
    let mut sorted: Vec<T> = latest.filter(|value| !value.is_nan()).collect();
    sorted.sort_by(|a, b| a.partial_cmp(b).unwrap());
    sorted
}

fn check_against<T: Element>(window: &Window<T, Vec<T>>, sorted: &[T], random: &mut Random) {
    let view = window.view();
    let held: Vec<T> = (0..).map_while(|index| view.value_at(index)).collect();
    assert_eq!((&held[..], window.count()), (sorted, sorted.len()));
    let batch = Sorted::new(sorted);
    assert_eq!(window.median(), batch.and_then(|batch| batch.median()));
    assert_eq!(window.left_median(), batch.and_then(|batch| batch.left_quantile(0.5)));
    for method in METHODS {
        for p in [0.5, random.random(), f64::from(random.random_range(0..=4)) / 4.0] {
            let expected = batch.and_then(|batch| batch.quantile(p, method));
            assert_eq!(window.quantile(p, method), expected, "{method:?} at {p}");
        }
    }
    let Some(&member) = sorted.get(random.random_range(0..=sorted.len())) else { return };
    for value in [member, T::LOWEST, T::HIGHEST, T::from_f64(member.to_f64() + 1.0)] {
        let below = sorted.iter().filter(|other| **other < value).count() as u32;
        let equal = sorted.iter().filter(|other| **other == value).count() as u32;
        let expected = Ratio::new(2 * below + equal, 2 * sorted.len() as u32);
        assert_eq!(window.position_ratio(value), Ok(expected));
        assert_eq!(window.position(value), view.mid_cdf(value));
    }
}

fn pushes_equal_the_batch<T: Element>() {
    let mut random = Random::seed_from_u64(1);
    for width in [1, 2, 3, 4, 16, 17, 101, 4096, 4097, 8192, 10_000] {
        for shape in 0..SHAPES {
            let data = stream::<T>(shape, 3 * width + 40, &mut random);
            let mut window = window(width);
            for (time, &value) in data.iter().enumerate() {
                if time % 2 == 0 {
                    window.push(value);
                } else {
                    assert_eq!(window.push_left_median(value), window.left_median());
                }
                if width < 200 || random.random_range(0..width) < 2 || time + 1 == data.len() {
                    check_against(&window, &latest_sorted(&data[..=time], width), &mut random);
                }
            }
        }
    }
}

fn filters_equal_pushes<T: Element>() {
    let mut random = Random::seed_from_u64(2);
    for width in [1, 2, 3, 4, 17, 80, 81, 160, 161, 320, 321, 1024, 1500, 4100] {
        for shape in 0..SHAPES {
            let data = stream::<T>(shape, (20 * width + 200).min(4 * width + 4000), &mut random);
            check_filter(width, &data, &mut random);
        }
    }
    // Rests, and cycles about as long as the window, broken by noise and by NaNs.
    for (width, period) in [(2, 1), (30, 1), (40, 41), (101, 100), (101, 103), (4100, 4099)] {
        let value = |time: usize| match time / width % 25 {
            12 => random.random_range(0.0..1000.0),
            20 => f64::NAN,
            _ => (time % period) as f64,
        };
        let data: Vec<T> = (0..40 * width + 2000).map(value).map(T::from_f64).collect();
        check_filter(width, &data, &mut random);
    }
}

fn check_filter<T: Element>(width: usize, data: &[T], random: &mut Random) {
    let words = [0, scratch_len(width), random.random_range(0..20 * width)];
    let scratch = &mut vec![u64::MAX; words[random.random_range(0..3)]];
    let method = METHODS[random.random_range(0..METHODS.len())];
    let p = if random.random() { 0.5 } else { random.random() };
    let [mut pushed, mut bulk, mut in_place] = [(); 3].map(|()| window::<T>(width));
    let answer = |&value: &T| {
        pushed.push(value);
        (pushed.quantile(p, method).ok(), pushed.quantile(p, Method::Right).ok())
    };
    let (expected, right): (Vec<_>, Vec<_>) = data.iter().map(answer).unzip();

    let (mut out, mut replaced, mut gaps) = (vec![0.0; data.len()], data.to_vec(), [0; 2]);
    let (first, second) = (random.random_range(0..9), random.random_range(9..data.len()));
    for part in [0..first, first..second, second..data.len()] {
        let out = &mut out[part.clone()];
        gaps[0] += bulk.filter_with_scratch(&data[part.clone()], p, method, scratch, out).unwrap();
        gaps[1] += in_place
            .filter_in_place_with_scratch(&mut replaced[part], p, Method::Right, scratch)
            .unwrap();
    }
    let known = |real: f64| (!real.is_nan()).then_some(real);
    assert_eq!(out.into_iter().map(known).collect::<Vec<_>>(), expected);
    assert_eq!(replaced.iter().map(|it| known(it.to_f64())).collect::<Vec<_>>(), right);
    assert_eq!(gaps, [expected, right].map(|all| all.iter().filter(|it| it.is_none()).count()));
    for filtered in [bulk, in_place] {
        check_against(&filtered, &latest_sorted(data, width), random);
    }
}

macro_rules! for_each_type {
    ($($name:ident: $element:ty,)*) => {$(
        #[test]
        fn $name() {
            pushes_equal_the_batch::<$element>();
            filters_equal_pushes::<$element>();
        }
    )*};
}

for_each_type! {
    i16_equals_the_batch: i16,
    u16_equals_the_batch: u16,
    i32_equals_the_batch: i32,
    u32_equals_the_batch: u32,
    i64_equals_the_batch: i64,
    u64_equals_the_batch: u64,
    f32_equals_the_batch: f32,
    f64_equals_the_batch: f64,
}

#[test]
fn a_million_wide_window_equals_the_batch() {
    let (mut random, width) = (Random::seed_from_u64(3), 1_000_003);
    let (data, mut window) = (stream::<i16>(0, width + 50_000, &mut random), window(width));
    data.iter().for_each(|&value| window.push(value));
    check_against(&window, &latest_sorted(&data, width), &mut random);
}

#[test]
fn a_wide_mid_filter_crosses_long_runs_of_ties() {
    let (mut random, width) = (Random::seed_from_u64(4), 9000);
    for (distinct, p) in [(1, 0.5), (2, 0.5), (3, 0.02), (7, 0.97), (40, 0.3)] {
        // The values drift, and a few are NaN.
        let value = |time: usize| match random.random_range(0..=20 * distinct) {
            0 => f32::NAN,
            draw => (draw % distinct + time / 15_000) as f32,
        };
        let data: Vec<f32> = (0..4 * width).map(value).collect();
        let (scratch, mut out) = (&mut vec![u64::MAX; scratch_len(width)], vec![0.0; data.len()]);
        window(width).filter_with_scratch(&data, p, Method::Mid, scratch, &mut out).unwrap();
        for time in (100..data.len()).step_by(997) {
            let sorted = latest_sorted(&data[..=time], width);
            assert_eq!(Ok(out[time]), Sorted::new(&sorted).unwrap().quantile(p, Method::Mid));
        }
    }
}

#[test]
fn a_dead_sensor_shows() {
    let mut window = Window::<f32, [f32; slots(3)]>::new();
    let medians = [20.0, 21.0, 22.0, f32::NAN, f32::NAN, f32::NAN, 30.0].map(|value| {
        window.push(value);
        window.median()
    });
    let no_data = Err(Error::Empty);
    assert_eq!(medians, [Ok(20.0), Ok(20.5), Ok(21.0), Ok(21.5), Ok(22.0), no_data, Ok(30.0)]);
}

#[test]
fn a_moved_window_goes_on() {
    let mut window = Window::<u16, [u16; slots(601)]>::new();
    (1..=500).for_each(|value| window.push(value));
    let mut restored = Box::new(window.clone());
    window.reset();
    (501..=1000).for_each(|value| restored.push(value));
    assert!(restored.view().runs().map(|run| run.value).eq(400..=1000));
}

#[test]
fn a_reset_window_is_empty_and_one_value_is_every_quantile() {
    let mut window = window::<i32>(5);
    window.push(7);
    window.reset();
    assert_eq!(window.quantile(0.5, Method::Left), Err(Error::Empty));
    assert_eq!(window.position(7), Err(Error::Empty));
    window.push(42);
    for (method, p) in METHODS.into_iter().flat_map(|it| [0.0, 0.3, 0.5, 1.0].map(|p| (it, p))) {
        assert_eq!(window.quantile(p, method), Ok(42.0));
    }
}

#[test]
fn integers_keep_their_extremes() {
    let mut window = window::<i16>(2);
    [5, i16::MIN, i16::MAX].into_iter().for_each(|value| window.push(value));
    let half_below_zero = Fixed { whole: -1, fraction: 1 << 31 };
    assert_eq!(window.quantile_fixed(Ratio::HALF, Method::Linear), Ok(half_below_zero));
    assert_eq!(window.quantile(0.75, Method::Linear), Ok(16383.25));
}

#[test]
fn bad_arguments_are_refused_and_change_nothing() {
    let made = |width, len| Window::with_storage(width, vec![0u16; len]).err();
    assert_eq!(made(0, 0), Some(Error::InvalidParameter));
    assert_eq!(made(MAX_WIDTH + 1, 0), Some(Error::InvalidParameter));
    assert_eq!(made(3, 5), Some(Error::BufferTooSmall));
    assert_eq!(made(3, 8), Some(Error::LengthMismatch));

    let mut window = window::<f64>(3);
    window.push(1.0);
    assert_eq!(window.position(f64::NAN), Err(Error::Nan));
    assert_eq!(window.quantile(1.5, Method::Left), Err(Error::InvalidProbability));
    assert_eq!(window.filter(&[2.0], 0.5, Method::Left, &mut []), Err(Error::LengthMismatch));
    assert_eq!(
        window.filter(&[2.0], -1.0, Method::Left, &mut [0.0]),
        Err(Error::InvalidProbability)
    );
    assert_eq!(
        window.filter_in_place(&mut [2.0], 0.5, Method::Mid),
        Err(Error::NeedsInterpolation)
    );
    assert_eq!(window.count(), 1);
}

fn check_median_filter<T: Element, const WIDTH: usize>(random: &mut Random) {
    let mut filter = Box::new(MedianFilter::<T, WIDTH>::new());
    for shape in 0..SHAPES {
        let mut seen = Vec::new();
        for reading in stream::<T>(shape, 3 * WIDTH + 100, random) {
            let median = filter.push(reading);
            if reading.is_nan() {
                assert_eq!(median, Err(Error::Nan));
                continue;
            }
            seen.push(reading);
            if seen.len() % (WIDTH / 8 + 1) == 0 {
                let sorted = latest_sorted(&seen, WIDTH);
                assert_eq!(median, Ok(sorted[(sorted.len() - 1) / 2]), "{WIDTH}, {shape}");
            }
        }
        filter.reset();
    }
}

#[test]
fn a_median_filter_equals_sorting_afresh() {
    let random = &mut Random::seed_from_u64(9);
    macro_rules! widths {
        ($($width:literal)*) => {$(
            check_median_filter::<i16, $width>(random);
            check_median_filter::<u16, $width>(random);
            check_median_filter::<f32, $width>(random);
            check_median_filter::<u64, $width>(random);
        )*};
    }
    widths!(1 2 3 4 5 6 7 100);
    check_median_filter::<i16, MAX_MEDIAN_FILTER_WIDTH>(random);
    check_median_filter::<f64, 301>(random);
}

#[test]
fn a_width_alone_names_the_same_window() {
    let mut named = WindowOf::<i16, 4096>::new();
    let mut spelt: Window<i16, [i16; slots(4096)]> = Window::new();
    for reading in 0..5000 {
        assert_eq!(named.push_left_median(reading), spelt.push_left_median(reading));
    }
    assert_eq!((named.width(), named.left_median()), (4096, Ok(904 + 2047)));
    assert_eq!(size_of_val(&named), size_of_val(&spelt));
}
