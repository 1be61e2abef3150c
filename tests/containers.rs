//! Filling the containers from iterators.

use midq::summary::{Focus, Rolling, Summary};
use midq::window::WindowOf;
use midq::{MAX_COUNT, Sample};

const READINGS: [f32; 6] = [3.0, f32::NAN, 1.0, 2.0, f32::NAN, 4.0];

#[test]
fn a_sample_counts_the_nans_and_what_it_has_no_room_for() {
    let mut sample: Sample<f32, 3> = READINGS.into_iter().collect();
    assert_eq!((sample.as_slice(), sample.refused()), (&[3.0, 1.0, 2.0][..], 3));
    sample.reset();
    Extend::extend(&mut sample, [5.0]);
    assert_eq!((sample.as_slice(), sample.refused()), (&[5.0][..], 0));
}

#[test]
fn a_summary_counts_what_it_refuses() {
    let mut summary: Summary<f32, 16> = READINGS.into_iter().collect();
    assert_eq!((summary.count(), summary.refused()), (4, 2));
    assert_eq!((summary.min(), summary.max()), (Ok(1.0), Ok(4.0)));
    summary.push_count(1.0, MAX_COUNT - 5).unwrap();
    Extend::extend(&mut summary, [1.0; 3]);
    assert_eq!((summary.count(), summary.refused()), (MAX_COUNT, 4));
}

#[test]
fn a_rolling_summary_extends_its_current_period() {
    let mut rolling = Rolling::<f32, 16, 2, 40>::new(Focus::Even);
    rolling.extend(READINGS);
    let current = rolling.current();
    assert_eq!((current.count(), current.refused(), rolling.total().count()), (4, 2, 0));
}

#[test]
fn a_nan_takes_a_slot_of_a_window() {
    let mut window = WindowOf::<f32, 3>::new();
    window.extend(READINGS);
    assert_eq!((window.width(), window.count(), window.median()), (3, 2, Ok(3.0)));
}

#[test]
fn one_iterator_fills_two_containers() {
    let pairs = (1..=9u16).map(|reading| (reading, reading));
    let (all, latest): (Summary<u16, 16>, WindowOf<u16, 3>) = pairs.unzip();
    assert_eq!((all.count(), latest.left_median()), (9, Ok(8)));
}
