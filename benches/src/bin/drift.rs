//! How often small summaries reach the verdict that the readings themselves give.

use midq::Sorted;
use midq::comparison::Levels;
use midq::drift::{self, Verdict};
use midq::summary::{Focus, Summary};
use midq_benches::{heading, recordings, row};

/// A day of readings taken every five minutes.
const PERIOD: usize = 288;
const THRESHOLD: f64 = 0.5;
const PAYLOAD_BYTES: usize = 51;

type Small = Summary<f32, 82>;

fn through_a_payload(summary: &Small) -> Small {
    let (mut payload, mut received) = ([0; PAYLOAD_BYTES], Small::new(Focus::Even));
    let written = summary.encode(&mut payload).unwrap();
    received.decode(&payload[..written]).map(|()| received).unwrap()
}

fn main() {
    let columns = ["recording", "from", "drifted", "not drifted", "cannot tell", "mean width"];
    heading(
        &format!("Adjacent periods of {PERIOD} readings, distance above {THRESHOLD}"),
        &columns,
    );
    for (name, data) in recordings() {
        let mut data: Vec<f32> = data.iter().map(|&value| value as f32).collect();
        let (mut exact, mut summaries) = (Vec::new(), Vec::new());
        for period in data.chunks_exact_mut(PERIOD) {
            let mut summary = Small::new(Focus::Even);
            summary.extend(period).unwrap();
            summaries.push(summary);
            exact.push(Sorted::sort(period).unwrap());
        }
        let payloads: Vec<_> = summaries.iter().map(through_a_payload).collect();
        let between = |pair: &[Small]| drift::between(&pair[0], &pair[1], Levels::ALL).unwrap();
        let truths =
            exact.windows(2).map(|it| drift::between(&it[0], &it[1], Levels::ALL).unwrap());
        let truths: Vec<_> = truths.collect();
        for (source, drifts) in [
            ("the readings", truths.clone()),
            ("1 KB summaries", summaries.windows(2).map(between).collect()),
            ("51-byte payloads", payloads.windows(2).map(between).collect()),
        ] {
            for (drift, truth) in drifts.iter().zip(&truths) {
                assert!(drift.cdf.distance.contains(truth.cdf.distance.lower));
                assert!(drift.quantiles.sup.contains(truth.quantiles.sup.lower));
                assert!(drift.quantiles.integral.contains(truth.quantiles.integral.lower));
                assert!(drift.quantiles.shift.contains(truth.quantiles.shift.lower));
            }
            let distances = || drifts.iter().map(|drift| drift.cdf.distance);
            let count =
                |verdict| distances().filter(|it| it.verdict(THRESHOLD) == Ok(verdict)).count();
            let counts = [Verdict::Drifted, Verdict::NotDrifted, Verdict::CannotTell].map(count);
            let width =
                distances().map(|it| it.upper - it.lower).sum::<f64>() / drifts.len() as f64;
            let cells =
                [name.clone(), source.into()].into_iter().chain(counts.map(|it| it.to_string()));
            row(cells.chain([format!("{width:.3}")]));
        }
    }
}
