//! Fifty hosts each summarise their request latencies, and a collector merges their payloads.

use midq::summary::{Focus, Summary};
use midq::{Method, Result};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

type Latencies = Summary<u32, 210>;

fn main() -> Result<()> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut fleet, mut everything) = (Latencies::new(Focus::Tails), Vec::new());
    for host in 0..50 {
        let typical = 800.0 + 10.0 * f64::from(host);
        let microseconds = |_| (typical / random.random_range(1e-9f64..1.0).sqrt()) as u32;
        let requests: Vec<u32> = (0..20_000).map(microseconds).collect();

        let mut summary = Latencies::new(Focus::Tails);
        summary.extend(&requests)?;
        let mut datagram = [0; 1200];
        let len = summary.encode(&mut datagram)?;

        let mut received = Latencies::default();
        received.decode(&datagram[..len])?;
        fleet.merge(&received)?;
        everything.extend(requests);
    }

    for p in [0.5, 0.99, 0.999] {
        let estimate = fleet.quantile(p)?;
        let truth = midq::quantile_element(&mut everything, p, Method::Left)?;
        println!("p = {p}: {} to {} µs, truly {truth}", estimate.lower, estimate.upper);
        assert!((estimate.lower..=estimate.upper).contains(&truth));
    }
    let slow = fleet.share_above(20_000)?;
    println!("over 20 ms: {} to {} of {} requests", slow.least, slow.most, slow.count);
    Ok(())
}
