//! Each kind of bad input has its own error, and loses nothing.

use midq::Method::{Left, Linear};
use midq::{
    Atom, Counted, CountedEntry, Distribution, Error, Histogram, MAX_COUNT, Point, QuartileSummary,
    Ranked, Ratio, Sample, Sorted, Weighted,
};

const INFINITY: f64 = f64::INFINITY;

#[test]
fn probabilities_outside_the_unit_interval() {
    for p in [-5e-324, 1f64.next_up(), f64::NAN, -f64::NAN, INFINITY, 50.0] {
        assert_eq!(midq::quantile(&mut [1.0], p, Left), Err(Error::InvalidProbability), "{p}");
    }
    for p in [Ratio::new(0, 0), Ratio::new(3, 2)] {
        assert_eq!(midq::quantile(&mut [1.0], p, Left), Err(Error::InvalidProbability));
    }
    assert_eq!(midq::quantile(&mut [2.0, 1.0], -0.0, Linear), Ok(1.0));
}

#[test]
fn counts_and_indices_outside_their_limits() {
    let position = |count, index| midq::plotting_position(count, index, 0.5);
    assert_eq!(position(0, 0), Err(Error::Empty));
    assert_eq!(position(3, 3), Err(Error::IndexOutOfRange));
    assert_eq!(position(MAX_COUNT, 0), Ok(0.5 / MAX_COUNT as f64));
    assert_eq!(position(MAX_COUNT + 1, 0), Err(Error::Overflow));
}

#[test]
fn a_failure_leaves_the_outputs_alone() {
    // One length is selected and the other sorted.
    for len in [2, 100] {
        let (mut levels, mut out) = (vec![0.0; len], vec![7.0; len]);
        for (last, error) in [(0.5, Error::Undefined), (2.0, Error::InvalidProbability)] {
            levels[len - 1] = last;
            assert_eq!(
                midq::quantiles(&mut [INFINITY, -INFINITY], &levels, Linear, &mut out),
                Err(error)
            );
        }
        assert_eq!(
            midq::quantiles(&mut [1.0], &levels[1..], Linear, &mut out),
            Err(Error::LengthMismatch)
        );
        let indices: Vec<_> = (0..len).collect();
        assert_eq!(midq::select_many(&mut [1.0], &indices, &mut out), Err(Error::IndexOutOfRange));
        assert_eq!(out, vec![7.0; len]);
    }
}

#[test]
fn unsuitable_data() {
    assert_eq!(Sorted::new(&[2.0, 1.0]), Err(Error::NotSorted));
    assert_eq!(Sorted::new(&[1.0, f64::NAN]), Err(Error::Nan));
    assert_eq!(midq::select_read_only(&[1.0; 40], 0, &mut [0.0; 31]), Err(Error::BufferTooSmall));
    assert_eq!(midq::quantile_element(&mut [1.0], 0.5, Linear), Err(Error::NeedsInterpolation));
    assert_eq!(midq::box_loss(&[1.0; 3], &[0.0; 2], &[2.0; 2]), Err(Error::LengthMismatch));
    assert_eq!(midq::loss_unsorted(&[1.0], 0.0, f64::NAN), Err(Error::Nan));
    let (lone, endless) = (Sorted::new(&[1.0]).unwrap(), Sorted::new(&[1.0, INFINITY]).unwrap());
    assert_eq!(lone.cdf(f64::NAN), Err(Error::Nan));
    assert_eq!(Sorted::new(&[0i16]).unwrap().cdf(Point::real(f64::NAN)), Err(Error::Nan));
    assert_eq!(lone.quantile_by_position(0.5, 1.5), Err(Error::InvalidParameter));
    assert_eq!(midq::penalised_loss(&lone, 0.0, 1.0, -1.0), Err(Error::InvalidParameter));
    assert_eq!(midq::adjusted_variance(&lone), Err(Error::TooFewValues));
    assert_eq!(QuartileSummary::of(&lone).unwrap().score(1.0), Err(Error::AllTied));
    assert_eq!(midq::mean(&endless), Err(Error::Infinite));
    assert_eq!(midq::wasserstein(&lone, &endless), Err(Error::Infinite));
    assert_eq!(QuartileSummary::of(&endless), Err(Error::Infinite));
    assert_eq!(midq::variance(&Sorted::new(&[-1e300, 1e300]).unwrap()), Err(Error::Overflow));
}

#[test]
fn unsuitable_weights_leave_the_storage_alone() {
    let atoms = &mut [Atom::default(); 2];
    for weight in [-1.0, INFINITY, f64::NAN] {
        assert_eq!(
            Weighted::new([(1.0, 1.0), (2.0, weight)], atoms).err(),
            Some(Error::InvalidWeight)
        );
    }
    assert_eq!(Weighted::new([(1.0, 0.0)], atoms).err(), Some(Error::Empty));
    assert_eq!(Weighted::new([(1.0, 1.0); 3], atoms).err(), Some(Error::BufferTooSmall));
    assert_eq!(Weighted::new([(1.0, f64::MAX); 2], atoms).err(), Some(Error::Overflow));
    assert_eq!(*atoms, [Atom::default(); 2]);
    let law = Weighted::new([(1.0, 1.0), (2.0, 1.0)], atoms).unwrap();
    assert_eq!(midq::adjusted_variance(&law), Err(Error::NeedsCounts));

    let entries = &mut [CountedEntry::default(); 2];
    assert_eq!(Counted::new([(1.0, MAX_COUNT), (2.0, 1)], entries).err(), Some(Error::Overflow));
    assert_eq!(Counted::new([(f64::NAN, 1)], entries).err(), Some(Error::Nan));
    assert_eq!(Histogram::new(0i16, &[0u32; 4]).err(), Some(Error::Empty));
    assert_eq!(Histogram::new(i16::MAX, &[1u32; 2]).err(), Some(Error::Overflow));
}

#[test]
fn a_refused_push_loses_nothing() {
    let mut sample = Sample::<f64, 3>::new();
    sample.extend(&[3.0, 1.0]).unwrap();
    assert_eq!(sample.push(f64::NAN), Err(Error::Nan));
    assert_eq!(sample.extend(&[2.0, 4.0]), Err(Error::Full));
    sample.push(2.0).unwrap();
    assert_eq!(sample.push(5.0), Err(Error::Full));
    assert_eq!(sample.as_slice(), [3.0, 1.0, 2.0]);
}
