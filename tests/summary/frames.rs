//! Bare payloads and frames.

use midq::summary::{Focus, encode_frame, split_frame};
use midq::{Certified, Element, ElementType, Error};

use crate::oracle::*;
use crate::streams::stream;

fn hour(shape: &str, seed: u64, scale: f64) -> Vec<u16> {
    stream(shape, 3600, seed)
        .iter()
        .map(|x| (2000.0 + scale * x).clamp(0.0, 4095.0) as u16)
        .collect()
}

pub fn bare<T: Element>(summary: &Owned<T>, budget: usize) -> midq::Result<Vec<u8>> {
    let mut bytes = vec![0xA5; budget];
    summary.encode_bare(&mut bytes).map(|len| bytes[..len].to_vec())
}

fn received<T: Element>(bytes: &[u8]) -> Owned<T> {
    let mut summary = empty(82, Focus::Tails);
    summary.decode_bare(bytes).map(|()| summary).unwrap()
}

#[test]
fn an_hour_fits_eleven_bytes_with_true_bounds() {
    for seed in 0..10 {
        for (shape, scale) in [("normal", 25.0), ("normal", 300.0), ("random walk", 8.0)] {
            let values = hour(shape, seed, scale);
            let summary = received(&bare(&summarise(&values, 82, Focus::Even), 11).unwrap());
            Truth::of(&values).check(&summary);
            assert!(summary.cdf_error().unwrap() < 0.2, "{shape}, {scale}");
        }
    }
}

#[test]
fn every_budget_gives_true_bounds_or_a_refusal() {
    fn check<T: Element>(len: usize, focus: Focus) {
        let values: Vec<_> =
            stream("lognormal", len, 2).iter().map(|x| T::from_f64(90.0 * x)).collect();
        let (summary, truth) = (summarise(&values, 30, focus), Truth::of(&values));
        let least = (0..64).find(|&budget| bare(&summary, budget).is_ok()).unwrap();
        assert_eq!(bare(&summary, least - 1), Err(Error::BufferTooSmall));
        for budget in (least..100).chain([200, 5000]) {
            let copy = received(&bare(&summary, budget).unwrap());
            truth.check(&copy);
            assert_eq!(copy.focus(), focus);
            assert!(budget < 5000 || copy.is_exact() == summary.is_exact());
        }
    }
    for len in [0, 1, 2, 20, 3000] {
        check::<i16>(len, Focus::Even);
        check::<f32>(len, Focus::Tails);
        check::<f64>(len, Focus::Even);
    }
}

#[test]
fn channels_share_a_frame_and_a_constant_one_takes_little() {
    let values = [hour("normal", 1, 300.0), hour("random walk", 2, 8.0), vec![7; 3600], Vec::new()];
    let channels = values.each_ref().map(|values| summarise(values, 40, Focus::Even));
    let (mut frame, volts) = ([0; 64], [3.25f32, 3.5, 3.5]);
    let first = encode_frame(&channels, &mut frame[..51]).unwrap();
    let len =
        first + encode_frame([&summarise(&volts, 8, Focus::Even)], &mut frame[first..]).unwrap();

    let types = [ElementType::U16; 4].into_iter().chain([ElementType::F32]);
    let payloads: Vec<_> = split_frame(types, &frame[..len]).unwrap().collect();
    for (&(payload, info), values) in payloads.iter().zip(&values) {
        Truth::of(values).check(&received(payload));
        assert_eq!(info.count, values.len() as u64);
    }
    Truth::of(&volts).check(&received(payloads[4].0));
    assert!(payloads[0].0.len() >= 18 && payloads[1].0.len() >= 18 && first <= 51);
}

#[test]
fn a_frame_never_passes_its_budget() {
    for (seed, weight) in [(1, 1), (2, 1 << 20), (3, 1 << 50)] {
        let mut summary = empty::<f64>(20, Focus::Even);
        stream("normal", 50, seed).iter().for_each(|&x| summary.push_count(x, weight).unwrap());
        let least = (0..64).find(|&budget| bare(&summary, budget).is_ok()).unwrap();
        for budget in 0..150 {
            let len = encode_frame([&summary; 2], &mut vec![0; budget]);
            assert!(len.map_or(budget < 2 * least, |len| len <= budget), "{budget}: {len:?}");
        }
    }
}

#[test]
fn a_bad_frame_or_budget_is_refused_and_changes_nothing() {
    let channels = [1, 2, 3].map(|seed| summarise(&hour("normal", seed, 99.0), 40, Focus::Even));
    let mut frame = [0xA5; 51];
    assert_eq!(encode_frame(&channels, &mut frame[..17]), Err(Error::BufferTooSmall));
    assert_eq!(encode_frame(&channels[..0], &mut frame), Err(Error::Empty));
    assert_eq!(frame, [0xA5; 51]);

    let len = encode_frame(&channels, &mut frame).unwrap();
    let error = |channels, bytes: &[u8]| split_frame(vec![ElementType::U16; channels], bytes).err();
    (0..len).for_each(|cut| assert_eq!(error(3, &frame[..cut]), Some(Error::Truncated)));
    assert_eq!(
        [error(2, &frame[..len]), error(4, &frame[..len])],
        [Some(Error::Corrupt), Some(Error::Truncated)]
    );

    let mut target = summarise(&[5u16, 6], 40, Focus::Even);
    let (before, mut payload) = (saved(&target), bare(&channels[0], 20).unwrap());
    assert_eq!(target.decode_bare(&frame[..len]), Err(Error::Corrupt));
    assert_eq!(target.decode_bare(&encode(&channels[0], 20)), Err(Error::Corrupt));
    payload[0] |= 0x40;
    assert_eq!(target.decode_bare(&payload), Err(Error::NewerVersion));
    assert_eq!(saved(&target), before);
}

#[test]
fn whatever_a_flipped_bit_leaves_is_consistent() {
    let payload = bare(&summarise(&hour("normal", 1, 99.0), 40, Focus::Even), 30).unwrap();
    let mut accepted = 0;
    for bit in 0..8 * payload.len() {
        let (mut flipped, mut summary) = (payload.clone(), empty::<u16>(82, Focus::Even));
        flipped[bit / 8] ^= 1 << (bit % 8);
        if summary.decode_bare(&flipped).is_ok() {
            let gains = summary.knots().map(|k| (k.value, k.through.start() - k.below.start()));
            Truth::weighted(gains.collect()).check(&summary);
            accepted += 1;
        }
    }
    assert!(accepted > 0);
}
