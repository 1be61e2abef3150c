//! Sick sensors are found, and healthy ones are left alone.

use midq::health::Condition::{self, *};
use midq::health::{Finding, Fleet, LEVELS, Period};
use midq::summary::{Focus, Summary};
use midq::{Error, Method, Sorted};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn period(number: i64, readings: impl IntoIterator<Item = i32>) -> Period {
    let mut readings: Vec<_> = readings.into_iter().collect();
    Period::of(number, &Sorted::sort(&mut readings).unwrap()).unwrap()
}

fn judge(devices: &[Vec<Period>]) -> Vec<Vec<Finding>> {
    let fleet = Fleet::learn(devices, &mut vec![0.0; devices.iter().map(Vec::len).sum()]).unwrap();
    let judge = |history: &Vec<Period>| {
        let mut findings = vec![Finding::default(); history.len()];
        fleet.judge(history, &mut findings).unwrap();
        findings
    };
    devices.iter().map(judge).collect()
}

/// Of one device, whose readings spread over 100 from each level.
fn conditions(levels: impl IntoIterator<Item = i32>) -> Vec<Condition> {
    let history = (0..).zip(levels).map(|(day, level)| period(day, level..level + 100)).collect();
    judge(&[history])[0].iter().map(|finding| finding.condition).collect()
}

fn normal(random: &mut Xoshiro256PlusPlus) -> f64 {
    (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0
}

#[test]
fn a_periods_quantiles_are_mid_quantiles() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..300 {
        let (count, range) = (random.random_range(1..200), random.random_range(1..300));
        let mut readings: Vec<i32> = (0..count).map(|_| random.random_range(0..range)).collect();
        for (found, p) in period(0, readings.clone()).quantiles.into_iter().zip(LEVELS) {
            assert!((found - midq::quantile(&mut readings, p, Method::Mid).unwrap()).abs() < 1e-9);
        }
    }
}

#[test]
fn healthy_devices_are_seldom_flagged_however_much_they_wander() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    for wander in [0.0, 30.0, 300.0] {
        let mut day = |day| {
            let level = 5000.0 + wander * normal(random);
            period(day, (0..50).map(|_| (level + 100.0 * normal(random)) as i32))
        };
        let devices: Vec<Vec<_>> = (0..600).map(|_| (0..7).map(&mut day).collect()).collect();
        let is_sick = |findings: &&Vec<Finding>| findings.iter().any(|f| f.condition.is_sick());
        let flagged = judge(&devices).iter().filter(is_sick).count();
        assert!(flagged < 6, "{flagged} at {wander}");
    }
}

#[test]
fn a_jump_is_drift_until_it_is_the_new_level_and_a_slope_is_creep() {
    let jump = conditions((0..60).map(|day| day % 3 + if day < 10 { 0 } else { 200 }));
    assert!(
        jump[1..10].iter().chain(&jump[40..]).all(|&condition| condition == Steady),
        "{jump:?}"
    );
    assert_eq!(jump[10..38], [Drifted; 28]);
    for slope in [2, -2] {
        assert_eq!(conditions((0..60).map(|day| day % 3 * 4 + slope * day))[59], Creeping);
    }
    assert_eq!(conditions([0, 500]), [Unsure, Unsure]);
}

#[test]
fn a_pile_is_a_fault_only_where_it_is_out_of_place() {
    let fault = |earlier: &[Period], readings: Vec<i32>| {
        period(1, readings).fault(earlier.iter()).map(|(kind, pile)| (kind, pile.value, pile.share))
    };
    let with = |value, count| (100..1100 - count).chain(vec![value; count as usize]).collect();
    let even = [period(0, 100..1100)];
    assert_eq!(fault(&[], with(4095, 40)), Some((Railed, 4095.0, 0.04)));
    assert_eq!(fault(&[], (0..1000).map(|x| x.min(900)).collect()), Some((Railed, 900.0, 0.1)));
    assert_eq!(fault(&[], vec![7; 20]), Some((Stuck, 7.0, 1.0)));
    assert_eq!(fault(&even, with(300, 499)), Some((Stuck, 300.0, 0.5)));
    assert_eq!(fault(&even, with(0, 40)), Some((Railed, 0.0, 0.04)));
    assert_eq!(fault(&[period(0, with(0, 30))], with(0, 40)), None);
    assert_eq!(fault(&[], with(4095, 3)), None);
    let coarse =
        |counts: [usize; 3]| (0..3).flat_map(|i| vec![16 * i as i32 + 16; counts[i]]).collect();
    assert_eq!(fault(&[], coarse([50, 900, 50])), None);
    assert_eq!(fault(&[period(0, coarse([50, 900, 50]))], coarse([0, 1000, 0])), None);
    let daily = (0..20).map(|day| period(day, [day.min(10) as i32 * 7 % 11])).collect();
    assert_eq!(judge(&[daily])[0][19].condition, Stuck);
}

#[test]
fn a_rail_shows_through_a_small_payload() {
    let fault = |reading: fn(u32) -> u32| {
        let (mut summary, mut payload) = (Summary::<u16, 82>::new(Focus::Even), [0; 51]);
        (0..3600).for_each(|i| summary.push(reading(i * 997 % 3600) as u16).unwrap());
        let length = summary.encode(&mut payload).unwrap();
        summary.decode(&payload[..length]).unwrap();
        Period::of(0, &summary).unwrap().fault([].iter()).map(|(kind, pile)| (kind, pile.value))
    };
    assert_eq!(fault(|i| if i < 144 { 4095 } else { 1000 + i / 4 }), Some((Railed, 4095.0)));
    assert_eq!(fault(|i| if i < 50 { 4095 } else { 1000 + i / 8 }), Some((Railed, 4095.0)));
    assert_eq!(fault(|i| if i == 0 { 2047 } else { 3000 + i / 40 }), None);
    assert_eq!(fault(|i| 496 + i), None);
}

#[test]
fn a_gap_is_silence_unless_gaps_are_usual() {
    let device = |days: &[i64]| days.iter().map(|&day| period(day, 0..100)).collect::<Vec<_>>();
    let mut devices = vec![device(&[0, 1, 2, 3, 4, 5, 6]); 200];
    devices.extend([device(&[0, 1, 2, 4, 5, 6]), device(&[0, 1, 2, 3]), device(&[5, 6, 9999])]);
    let silences = |devices: &[Vec<Period>]| -> Vec<u64> {
        judge(devices).iter().map(|findings| findings.iter().map(|f| f.silence).sum()).collect()
    };
    assert_eq!(silences(&devices)[199..202], [0, 1, 3]);
    let weekdays: Vec<_> = (0..28).filter(|day| day % 7 < 5).collect();
    assert_eq!(silences(&[device(&weekdays)]), [0]);
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(Period::of(0, &Summary::<u16, 16>::new(Focus::Even)), Err(Error::Empty));
    let (days, unordered) =
        ([0, 1].map(|day| period(day, 0..9)), [1, 1].map(|day| period(day, 0..9)));
    assert_eq!(Fleet::learn(&[days], &mut [0.0]).err(), Some(Error::BufferTooSmall));
    assert_eq!(Fleet::learn(&[unordered], &mut [0.0; 2]).err(), Some(Error::InvalidParameter));
    let fleet = Fleet::learn(&[days], &mut [0.0; 2]).unwrap();
    assert_eq!(fleet.judge(&days, &mut [Finding::default()]), Err(Error::BufferTooSmall));
}
