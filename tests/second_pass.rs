//! The second pass against sorting, from summaries as small and as coarse as they can be.

use midq::summary::{Focus, Summary};
use midq::{Error, Method, Ranked, SecondPass, Sorted};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const METHODS: [Method; 6] =
    [Method::Left, Method::Right, Method::Mid, Method::Linear, Method::Hf2, Method::Hf8];
const SPECIAL: [f32; 6] = [f32::NEG_INFINITY, -3.0, -0.0, 0.0, 7.5, f32::INFINITY];

fn data(random: &mut Xoshiro256PlusPlus) -> Vec<f32> {
    let (len, ties) = (random.random_range(1..400), random.random_range(0.0..1.0));
    let mut value = || match random.random_bool(ties) {
        true => SPECIAL[random.random_range(0..SPECIAL.len())],
        false => random.random_range(-40..40) as f32 / 4.0,
    };
    (0..len).map(|_| value()).collect()
}

#[test]
fn is_exact_within_its_room() -> Result<(), Error> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    for round in 0..300 {
        let data = data(&mut random);
        let mut summary = Summary::<f32, 12>::new([Focus::Even, Focus::Tails][round % 2]);
        summary.extend(&data)?;
        if round % 3 == 0 {
            let mut payload = [0; 32];
            let len = summary.encode(&mut payload)?;
            summary.decode(&payload[..len])?;
        }
        let mut copy = data.clone();
        copy.sort_by(f32::total_cmp);
        let sorted = Sorted::new(&copy)?;
        for (step, method) in (0..=20).flat_map(|step| METHODS.map(|method| (step, method))) {
            let p = f64::from(step) / 20.0;
            let plan = SecondPass::plan(&summary, p, method)?;
            let (mut whole, mut between, mut len) = (plan, vec![0.0; plan.room() as usize], 0);
            for partition in data.chunks(random.random_range(1..200)) {
                let mut part =
                    if random.random() { plan } else { std::mem::replace(&mut whole, plan) };
                len += part.scan(partition, &mut between[len..])?;
                whole.merge(&part)?;
            }
            let answer = whole.quantile(&mut between[..len], p, method);
            assert_eq!(answer, sorted.quantile(p, method), "{method:?} at {p} of {copy:?}");
        }
    }
    Ok(())
}

#[test]
fn a_failed_scan_counts_nothing() -> Result<(), Error> {
    let data: Vec<f32> = (0..1000).map(|step| (step * 77 % 1000) as f32).collect();
    let mut summary = Summary::<f32, 12>::new(Focus::Even);
    summary.extend(&data)?;
    let plan = SecondPass::plan(&summary, 0.5, Method::Left)?;
    let (mut pass, mut between) = (plan, [0.0; 2000]);
    assert_eq!(pass.scan(&[1.0, f32::NAN], &mut between), Err(Error::Nan));
    assert_eq!(pass.scan(&data, &mut []), Err(Error::BufferTooSmall));
    assert_eq!(pass.scan(&data.repeat(2), &mut between), Err(Error::DifferentData));
    assert_eq!(
        pass.merge(&SecondPass::plan(&summary, 1.0, Method::Left)?),
        Err(Error::DifferentData)
    );
    assert_eq!(pass, plan);
    Ok(())
}

#[test]
fn values_that_the_pass_did_not_gather_are_refused() -> Result<(), Error> {
    let data: Vec<i32> = (0..1000).map(|step| step * 77 % 1000).collect();
    let mut summary = Summary::<i32, 12>::new(Focus::Even);
    summary.extend(&data)?;
    let (mut pass, mut between) = (SecondPass::plan(&summary, 0.5, Method::Left)?, [0; 1000]);
    let len = pass.scan(&data, &mut between)?;
    assert_eq!(pass.quantile(&mut between[..len], 0.5, Method::Left), Ok(499.0));
    // As when each partition is scanned to the start of one buffer, whose end is never written.
    for unwritten in [0, i32::MAX] {
        let mut spoilt = between[..len].to_vec();
        spoilt[len / 2] = unwritten;
        assert_eq!(pass.quantile(&mut spoilt, 0.5, Method::Left), Err(Error::DifferentData));
    }
    Ok(())
}
