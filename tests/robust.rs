//! The robust statistics and the Hampel filter, against their definitions.

use std::ops::{Add, Sub};

use midq::window::{Filtered, Window, slots};
use midq::{Counted, CountedEntry, Element, Error, Fixed, Histogram, Integer};
use midq::{MAX_COUNT, Ranked, Ratio, Sorted};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const THREE: Ratio = Ratio::new(3, 1);
const THRESHOLDS: [Ratio; 5] =
    [THREE, Ratio::new(0, 1), Ratio::new(1, 2), Ratio::new(65_535, 30_000), Ratio::new(40, 1)];
const SHAPES: usize = 4;

fn window<T: Element>(width: usize) -> Window<T, Vec<T>> {
    Window::with_storage(width, vec![T::HIGHEST; slots(width)]).unwrap()
}

fn twice_median<N: Copy + PartialOrd + Add<Output = N>>(values: &[N]) -> N {
    let mut sorted = values.to_vec();
    sorted.sort_by(|a, b| a.partial_cmp(b).unwrap());
    sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]
}

fn twice_deviation<N>(value: N, twice_median: N) -> N
where
    N: Copy + PartialOrd + Add<Output = N> + Sub<Output = N>,
{
    let twice = value + value;
    if twice > twice_median { twice - twice_median } else { twice_median - twice }
}

fn four_mads<N: Copy + PartialOrd + Add<Output = N> + Sub<Output = N>>(values: &[N]) -> N {
    let centre = twice_median(values);
    twice_median(&Vec::from_iter(values.iter().map(|&value| twice_deviation(value, centre))))
}

/// The values of the trimmed mean, and those of the winsorised mean.
fn clipped<N: Copy>(sorted: &[N], percent: u32) -> [Vec<N>; 2] {
    let cut = (sorted.len() * percent as usize / 100).min((sorted.len() - 1) / 2);
    let kept = &sorted[cut..sorted.len() - cut];
    [kept.to_vec(), [&vec![kept[0]; cut], kept, &vec![kept[kept.len() - 1]; cut]].concat()]
}

trait Exact: Integer + Into<i128> + TryFrom<i128> {}
impl<T: Integer + Into<i128> + TryFrom<i128>> Exact for T {}

fn narrow<T: Exact>(wide: i128) -> T {
    T::try_from(wide).ok().unwrap()
}

fn fixed<T: Exact>(sum: i128, count: usize) -> Result<Fixed<T>, Error> {
    let (whole, rest) = (sum.div_euclid(count as i128), sum.rem_euclid(count as i128));
    Ok(Fixed { whole: narrow(whole), fraction: ((rest << 32) / count as i128) as u32 })
}

fn integers<T: Exact>(shape: usize, len: usize, random: &mut Random) -> Vec<T> {
    let (least, most): (i128, i128) = (T::LOWEST.into(), T::HIGHEST.into());
    let value = |_| match shape {
        0 => random.random_range(0..4),
        1 => random.random_range(least..=most),
        2 => [least, least + 1, 0, most - 1, most][random.random_range(0..5)],
        _ => most - random.random_range(0..3000) / random.random_range(1..100),
    };
    (0..len).map(value).map(narrow).collect()
}

/// They have so few digits that no sum or difference is rounded.
fn floats<T: Element>(shape: usize, len: usize, random: &mut Random) -> Vec<T> {
    let awkward = [f64::NEG_INFINITY, -2.5, -0.0, 0.0, 1.0, 1.0, 40.0, f64::INFINITY];
    let value = |_| match shape {
        0 => f64::from(random.random_range(0..4)),
        1 => f64::from(random.random_range(-300..300)) / 16.0,
        2 => awkward[random.random_range(0..awkward.len())],
        _ => f64::from(random.random_range(0..300) / random.random_range(1..30)),
    };
    (0..len).map(value).map(T::from_f64).collect()
}

/// Checks a sample as an array, as counts and in a window.
macro_rules! check_each_form {
    ($check:ident, $data:expr, $random:expr) => {{
        let (mut sorted, mut latest) = ($data.clone(), window($data.len() + 2));
        let mut storage = vec![CountedEntry::default(); $data.len()];
        $data.iter().for_each(|&value| latest.push(value));
        let (sorted, percent) = (Sorted::sort(&mut sorted).unwrap(), $random.random_range(0..=50));
        let counted = Counted::new($data.iter().map(|&value| (value, 1)), &mut storage).unwrap();
        $check(&sorted, sorted.as_slice(), percent);
        $check(&counted, sorted.as_slice(), percent);
        $check(&latest.view(), sorted.as_slice(), percent);
    }};
}

fn check_integers<T: Exact>(data: &impl Ranked<Item = T>, sorted: &[T], percent: u32) {
    let wide: Vec<i128> = sorted.iter().map(|&value| value.into()).collect();
    let is_near = |real: Result<f64, Error>, exact: f64, size: f64| {
        (real.unwrap() - exact).abs() <= 4.0 * f64::EPSILON * size
    };
    let mad = four_mads(&wide) as f64 / 4.0;
    assert_eq!(midq::mad_fixed(data), fixed(four_mads(&wide), 4));
    assert!(is_near(midq::mad(data), mad, mad));

    let (ratio, p) = (Ratio::new(percent, 100), f64::from(percent) / 100.0);
    let exact = [midq::trimmed_mean_fixed(data, ratio), midq::winsorised_mean_fixed(data, ratio)];
    let real = [midq::trimmed_mean(data, p), midq::winsorised_mean(data, p)];
    for (index, values) in clipped(&wide, percent).into_iter().enumerate() {
        let (sum, size) = (values.iter().sum(), values.iter().map(|it| it.abs()).max().unwrap());
        assert_eq!(exact[index], fixed(sum, values.len()));
        assert!(is_near(real[index], sum as f64 / values.len() as f64, size as f64));
    }
}

fn check_floats<T: Element>(data: &impl Ranked<Item = T>, sorted: &[T], percent: u32) {
    let wide: Vec<f64> = sorted.iter().map(|value| value.to_f64()).collect();
    let mad = twice_median(&wide).is_finite().then(|| four_mads(&wide) / 4.0);
    assert_eq!(midq::mad(data), mad.ok_or(Error::Undefined));
    let p = f64::from(percent) / 100.0;
    let means = [midq::trimmed_mean(data, p), midq::winsorised_mean(data, p)];
    for (actual, values) in means.into_iter().zip(clipped(&wide, percent)) {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        assert_eq!(actual, if mean.is_nan() { Err(Error::Undefined) } else { Ok(mean) });
    }
}

/// Runs a stream through both calls. `spike` gives the median, if it replaces the last reading.
fn check_hampel<T: Element>(
    data: &[T],
    (width, threshold, least): (usize, Ratio, T),
    spike: impl Fn(&[T]) -> Option<T>,
) -> usize {
    let (mut stepped, mut whole, mut filtered) = (window(width), window(width), data.to_vec());
    let (first, rest) = filtered.split_at_mut(data.len() / 3);
    let mut replaced = whole.filter_hampel(first, threshold, least).unwrap();
    replaced += whole.filter_hampel(rest, threshold, least).unwrap();
    let mut count = 0;
    for (time, &reading) in data.iter().enumerate() {
        let Filtered { value, is_replaced } =
            stepped.push_hampel(reading, threshold, least).unwrap();
        count += usize::from(is_replaced);
        assert_eq!(bytemuck::bytes_of(&value), bytemuck::bytes_of(&filtered[time]));
        if width < 100 || time % 499 == 0 {
            let latest = &data[(time + 1).saturating_sub(width)..=time];
            let expected = spike(latest).filter(|&median| median != reading);
            assert_eq!(is_replaced.then_some(value), expected, "{latest:?} by {threshold:?}");
            assert!(is_replaced || bytemuck::bytes_of(&value) == bytemuck::bytes_of(&reading));
        }
    }
    assert_eq!(count, replaced);
    replaced
}

fn filters() -> impl Iterator<Item = (usize, usize, Ratio)> {
    let widths = (1..14).chain([32, 4097]);
    widths.flat_map(|width| {
        let thresholds = &THRESHOLDS[..if width < 100 { THRESHOLDS.len() } else { 2 }];
        (0..SHAPES).flat_map(move |shape| thresholds.iter().map(move |&it| (width, shape, it)))
    })
}

fn integers_follow_the_definitions<T: Exact>() {
    let (mut random, mut replaced) = (Random::seed_from_u64(1), 0);
    for trial in 0..2000 {
        let data = integers::<T>(trial % SHAPES, random.random_range(1..40), &mut random);
        check_each_form!(check_integers, data, random);
    }
    for (width, shape, threshold) in filters() {
        let data = integers::<T>(shape, width + 150, &mut random);
        let least = [0, 0, 1, 30, T::HIGHEST.into()][random.random_range(0..5)];
        replaced += check_hampel(&data, (width, threshold, narrow(least)), |latest| {
            let wide: Vec<i128> = latest.iter().map(|&value| value.into()).collect();
            let (centre, mads) = (twice_median(&wide), four_mads(&wide));
            let own = 2 * twice_deviation(wide[wide.len() - 1], centre);
            let limit = mads * 14_826 * i128::from(threshold.numerator);
            let is_spike = own * 10_000 * i128::from(threshold.denominator) > limit;
            (is_spike && own > 4 * least).then(|| narrow(centre.div_euclid(2)))
        });
    }
    assert!(replaced > 5000);
}

fn floats_follow_the_definitions<T: Element>() {
    let (mut random, mut replaced) = (Random::seed_from_u64(2), 0);
    for trial in 0..2000 {
        let data = floats::<T>(trial % SHAPES, random.random_range(1..40), &mut random);
        check_each_form!(check_floats, data, random);
    }
    for (width, shape, threshold) in filters() {
        let mut data = floats::<T>(shape, width + 150, &mut random);
        for time in (60..66).chain([0, 20]) {
            data[time] = T::from_f64(f64::NAN);
        }
        let least = [0.0, -0.0, 1.0, 2.5][random.random_range(0..4)];
        replaced += check_hampel(&data, (width, threshold, T::from_f64(least)), |latest| {
            let reading = Some(latest[latest.len() - 1].to_f64()).filter(|it| !it.is_nan())?;
            let wide =
                Vec::from_iter(latest.iter().map(|it| it.to_f64()).filter(|it| !it.is_nan()));
            let median = Some(twice_median(&wide) / 2.0).filter(|it| it.is_finite())?;
            let limit = f64::from(threshold.numerator) * 1.4826 * four_mads(&wide) / 4.0;
            let own = (reading - median).abs();
            (own * f64::from(threshold.denominator) > limit && own > least)
                .then(|| T::from_f64(median))
        });
    }
    assert!(replaced > 5000);
}

macro_rules! for_each_type {
    ($($name:ident: $check:ident, $element:ty;)*) => {$(
        #[test]
        fn $name() {
            $check::<$element>();
        }
    )*};
}

for_each_type! {
    i16_follows_the_definitions: integers_follow_the_definitions, i16;
    u16_follows_the_definitions: integers_follow_the_definitions, u16;
    i32_follows_the_definitions: integers_follow_the_definitions, i32;
    u32_follows_the_definitions: integers_follow_the_definitions, u32;
    i64_follows_the_definitions: integers_follow_the_definitions, i64;
    u64_follows_the_definitions: integers_follow_the_definitions, u64;
    f32_follows_the_definitions: floats_follow_the_definitions, f32;
    f64_follows_the_definitions: floats_follow_the_definitions, f64;
}

#[test]
fn a_histogram_and_the_greatest_counts_are_exact() {
    let histogram = Histogram::new(-2i16, &[2u32, 0, 3, 1, 0, 0, 4]).unwrap();
    for percent in [0, 10, 20, 30, 50] {
        check_integers(&histogram, &[-2, -2, 0, 0, 0, 1, 4, 4, 4, 4], percent);
    }
    let (mut storage, quarter) = ([CountedEntry::default(); 3], MAX_COUNT / 4);
    let pairs = [(0, quarter), (u64::MAX - 3, quarter), (u64::MAX, 2 * quarter)];
    let (many, few) = (Counted::new(pairs, &mut storage).unwrap(), pairs.map(|pair| pair.0));
    for percent in [0, 25] {
        check_integers(&many, &[few[0], few[1], few[2], few[2]], percent);
    }
}

fn last_filtered<T: Element>(readings: &[T], threshold: Ratio) -> T {
    let mut data = readings.to_vec();
    window(data.len()).filter_hampel(&mut data, threshold, T::default()).unwrap();
    data[data.len() - 1]
}

#[test]
fn a_reading_exactly_at_the_limit_stays() {
    // 3 × 1.4826 × 5,000 is 22,239.
    for (last, expected) in [(32_239, 32_239), (32_240, 10_000)] {
        let readings = [5000u16, 5000, 10_000, 15_000, last];
        assert_eq!(last_filtered(&readings, THREE), expected);
        assert_eq!(last_filtered(&readings.map(f64::from), THREE), f64::from(expected));
    }
}

#[test]
fn the_ends_of_the_range_of_floats_do_not_overflow() {
    let (most, tiny) = (f64::MAX, f64::from_bits(1));
    let mad = |values: &[f64]| midq::mad(&Sorted::new(values).unwrap()).unwrap();
    assert_eq!(mad(&[-most, most]), most);
    assert_eq!(mad(&[-most, 0.0, most]), most);
    assert_eq!(mad(&[-most, -most, most]), 0.0);
    assert_eq!(mad(&[0.0, tiny, 3.0 * tiny]), tiny);
    assert_eq!(midq::winsorised_mean(&Sorted::new(&[0.0, most, most]).unwrap(), 0.4), Ok(most));

    // The median is −½ of the greatest float, the MAD ½, and the last deviation 1½.
    let (most, half) = (f32::MAX, f32::MAX / 2.0);
    assert_eq!(last_filtered(&[-most, -half, most], THREE), most);
    assert_eq!(last_filtered(&[-most, -half, most], Ratio::new(2, 1)), -half);
    assert_eq!(last_filtered(&[-most, -half, f32::INFINITY], THREE), -half);
    assert_eq!(last_filtered(&[most, most, most, 0.0], THREE), most);
    assert_eq!(last_filtered(&[0.0, tiny, 6.0 * tiny], THREE), tiny);
}

#[test]
fn bad_arguments_are_refused_and_change_nothing() {
    let mut latest = window::<f32>(3);
    assert_eq!(midq::mad(&latest.view()), Err(Error::Empty));
    assert_eq!(midq::trimmed_mean(&latest.view(), 0.1), Err(Error::Empty));
    latest.push(1.0);
    for p in [-0.1, 0.5f64.next_up(), 1.0, f64::NAN] {
        assert_eq!(midq::winsorised_mean(&latest.view(), p), Err(Error::InvalidProbability));
    }
    let thresholds = [Ratio::new(3, 0), Ratio::new(65_536, 1), Ratio::new(1, 65_536)];
    let deviations = [-1.0, f32::INFINITY, f32::NAN].map(|least| (THREE, least));
    for (threshold, least) in thresholds.map(|it| (it, 0.0)).into_iter().chain(deviations) {
        assert_eq!(latest.push_hampel(2.0, threshold, least), Err(Error::InvalidParameter));
        assert_eq!(
            latest.filter_hampel(&mut [2.0], threshold, least),
            Err(Error::InvalidParameter)
        );
    }
    assert_eq!(latest.count(), 1);
    assert_eq!(window::<i16>(3).push_hampel(1, THREE, -1), Err(Error::InvalidParameter));
}
