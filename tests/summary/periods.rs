//! The rolling summary, against a sorted copy of its periods.

use midq::summary::{Focus, Rolling, RollingIn, Slot, min_period_bytes};
use midq::{Element, Error, MAX_COUNT};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::oracle::*;
use crate::streams::stream;

type Periods<T> = RollingIn<T, Vec<Slot<<T as Element>::Key>>, Vec<u8>>;

fn rolling<T: Element>(capacity: usize, periods: usize, bytes: usize) -> midq::Result<Periods<T>> {
    let slots = [(); 2].map(|()| vec![Slot::EMPTY; capacity]);
    Periods::with_storage(slots, vec![0xA5; bytes], periods, Focus::Even)
}

#[test]
fn the_total_is_that_of_the_last_periods() {
    fn check<T: Element>(shape: &str, seed: u64) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let periods = random.random_range(1..16);
        let bytes = min_period_bytes::<T>() + random.random_range(0..60);
        let mut rolling =
            rolling::<T>(random.random_range(8..40), periods, periods * bytes).unwrap();
        let mut values =
            stream(shape, 24_000, seed).into_iter().map(|x| T::from_f64(500.0 + 40.0 * x));
        let mut ended: Vec<Vec<T>> = Vec::new();
        for _ in 0..40 {
            let len = [0, 1, 5, 600][random.random_range(0..4)];
            ended.push(values.by_ref().take(len).collect());
            ended[ended.len() - 1].iter().for_each(|&value| rolling.push(value).unwrap());
            rolling.end_period().unwrap();
            assert_eq!(rolling.current().count(), 0);
            Truth::of(&ended[ended.len().saturating_sub(periods)..].concat())
                .check(rolling.total());
        }
    }
    for seed in 0..8 {
        for shape in ["normal", "random walk", "lognormal"] {
            check::<u16>(shape, seed);
            check::<f32>(shape, seed);
            check::<i64>(shape, seed);
        }
    }
}

#[test]
fn few_distinct_values_stay_exact_and_an_old_outlier_leaves() {
    let mut rolling = Rolling::<i32, 16, 3, 32>::new(Focus::Even);
    for (period, max) in
        [[5, 1_000_000], [5, 6], [6, 7], [7, 7]].iter().zip([1_000_000, 1_000_000, 1_000_000, 7])
    {
        rolling.current_mut().extend(&period.repeat(100)).unwrap();
        rolling.end_period().unwrap();
        assert_eq!((rolling.total().is_exact(), rolling.total().max()), (true, Ok(max)));
    }
    assert_eq!(rolling.total().counts().collect::<Vec<_>>(), [(5, 100), (6, 200), (7, 300)]);
}

#[test]
fn a_day_in_a_nodes_bytes_is_within_three_percent() {
    for shape in ["normal", "random walk", "sorted", "lognormal"] {
        let values: Vec<_> =
            stream(shape, 48 * 360, 1).iter().map(|x| (2000.0 + 8.0 * x) as i32).collect();
        let mut day = Rolling::<i32, 26, 24, 28>::new(Focus::Even);
        for hour in values.chunks(360) {
            day.current_mut().extend(hour).and_then(|()| day.end_period()).unwrap();
        }
        let truth = Truth::of(&values[24 * 360..]);
        for per_mille in [50, 500, 950] {
            let found = day.total().quantile(f64::from(per_mille) / 1000.0).unwrap();
            assert!(truth.rank_error(found.value, per_mille) < 0.03, "{shape}: {found:?}");
        }
    }
}

#[test]
fn the_knots_follow_readings_that_drift_for_weeks() {
    for shape in ["random walk", "sorted", "slow sine", "settling", "60 decades"] {
        let values = stream(shape, 300 * 500, 2);
        let mut day = rolling::<f64>(48, 24, 24 * 96).unwrap();
        for (hour, readings) in values.chunks(500).enumerate() {
            day.current_mut().extend(readings).and_then(|()| day.end_period()).unwrap();
            if hour % 30 == 29 {
                let truth = Truth::of(&values[(hour - 23) * 500..(hour + 1) * 500]);
                truth.check(day.total());
                for per_mille in [50, 500, 950] {
                    let found = day.total().quantile(f64::from(per_mille) / 1000.0).unwrap();
                    assert!(
                        truth.rank_error(found.value, per_mille) < 0.03,
                        "{shape}, {hour}: {found:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn heavy_periods_and_refused_values_are_counted_until_they_leave() {
    let mut rolling = rolling::<f32>(12, 10, 10 * 48).unwrap();
    let mut ended: Vec<Vec<(f32, u64)>> = Vec::new();
    for period in 0..40 {
        let weight = if period % 13 == 5 { 1 << (period + 15) } else { 3 };
        ended.push((0..30).map(|step| ((step * 7 % 30 + period) as f32, weight)).collect());
        for &(value, weight) in &ended[period] {
            rolling.current_mut().push_count(value, weight).unwrap();
        }
        assert_eq!(rolling.push(f32::NAN), Err(Error::Nan));
        rolling.end_period().unwrap();
        let kept = &ended[ended.len().saturating_sub(10)..];
        assert_eq!(rolling.total().refused(), kept.len() as u64);
        Truth::weighted(kept.concat()).check(rolling.total());
    }
}

#[test]
fn what_cannot_work_is_refused_and_changes_nothing() {
    let error = |capacity, periods, bytes| rolling::<u16>(capacity, periods, bytes).err();
    assert_eq!(error(8, 2, 40), None);
    assert_eq!(error(8, 0, 40), Some(Error::InvalidParameter));
    assert_eq!([error(7, 2, 40), error(8, 2, 38)], [Some(Error::BufferTooSmall); 2]);
    assert_eq!(error(8, 2, 41), Some(Error::LengthMismatch));

    let mut rolling = rolling::<u16>(8, 2, 40).unwrap();
    rolling.push(3).and_then(|()| rolling.end_period()).unwrap();
    for (each, error) in [(MAX_COUNT / 4, Error::BufferTooSmall), (MAX_COUNT / 4, Error::Overflow)]
    {
        [40_000, 60_000]
            .iter()
            .for_each(|&value| rolling.current_mut().push_count(value, each).unwrap());
        let before = [rolling.current(), rolling.total()].map(saved);
        assert_eq!(rolling.end_period(), Err(error));
        assert_eq!([rolling.current(), rolling.total()].map(saved), before);
    }
    rolling.current_mut().reset();
    rolling.end_period().unwrap();
    Truth::of(&[3]).check(rolling.total());
}
