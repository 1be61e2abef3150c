//! Times for filling a summary, and for each call on a full one.

use std::any::type_name;
use std::hint::black_box;

use datasketches::common::NonNanFloat;
use datasketches::common::SearchCriteria::Inclusive;
use datasketches::kll::KllSketch;
use datasketches::tdigest::TDigestMut;
use midq::Element;
use midq::summary::Focus;
use midq_benches::{SHAPES, generate, random, recordings, report, time};
use rand::RngExt;

use crate::oracle::{empty, saved, summarise};
use crate::peers::{self, BYTES, DD_SKETCH, HISTOGRAM, KLL, SKETCHES, T_DIGEST};
use crate::streams::stream;
use crate::{MILLION, OURS, capacity, floats};

const SHAPED_LEN: usize = 200_000;

pub fn run() {
    let shaped = SHAPES.map(|shape| (shape.to_owned(), generate(shape, SHAPED_LEN, &mut random())));
    let sized = [100, 3600, 20_000, MILLION]
        .map(|len| ("random".into(), generate("random", len, &mut random())));
    let drifting = ["random walk", "alternating inwards"]
        .map(|shape| (shape.into(), stream(shape, SHAPED_LEN, random().random())));
    let others =
        drifting.into_iter().chain(recordings()).map(|(name, values)| (name, floats(values)));
    for (name, values) in shaped.into_iter().chain(sized).chain(others) {
        let work = fill("summary", &name, &values, BYTES, Focus::Even);
        for peer in SKETCHES {
            report_each(&work, peer.name, &values, || (peer.build)(&values, peer.usual_size));
        }
    }

    let random = &mut random();
    let [values, more] = [(); 2].map(|()| generate::<f32>("random", MILLION, random));
    let range = peers::range(&values);
    let work = fill("summary, range known", "random", &values, BYTES, Focus::Even);
    report_each(&work, HISTOGRAM.name, &values, || {
        peers::histogram(&values, range, HISTOGRAM.usual_size)
    });
    let work = fill("summary with the tails focus", "random", &values, BYTES, Focus::Tails);
    for peer in SKETCHES {
        report_each(&work, peer.name, &values, || (peer.build)(&values, peer.usual_size));
    }
    for (len, bytes) in [(3600, BYTES), (MILLION, BYTES), (MILLION, 16 * BYTES)] {
        beside_kll(len, bytes, |value| NonNanFloat::<f32>::new(value).unwrap());
    }
    beside_kll(MILLION, BYTES, |value| NonNanFloat::<f64>::new(value).unwrap());
    beside_kll(MILLION, BYTES, |value: i64| value);
    beside_kll(MILLION, BYTES, |value: u16| value);
    beside_kll(3600, 1024, |value: u16| value);
    calls(&values, &more);
}

fn report_each<T, R>(work: &str, contender: &str, values: &[T], call: impl FnMut() -> R) {
    report(work, contender, time(call) / values.len() as f64);
}

/// Times pushing and extending from empty, and returns the name of the work.
fn fill<T: Element>(job: &str, shape: &str, values: &[T], bytes: usize, focus: Focus) -> String {
    let work = format!(
        "fill a {job}, {}, n = {}, {shape}, {bytes} B (ns a value)",
        type_name::<T>(),
        values.len()
    );
    let mut summary = empty(capacity::<T>(bytes), focus);
    report_each(&work, &format!("{OURS}, push"), values, || {
        summary.reset();
        values.iter().for_each(|&value| black_box(&mut summary).push(value).unwrap());
    });
    report_each(&work, &format!("{OURS}, extend"), values, || {
        summary.reset();
        summary.extend(values).unwrap();
    });
    work
}

fn beside_kll<T: Element, Item: Ord + Clone>(len: usize, bytes: usize, item: impl Fn(T) -> Item) {
    let values = generate::<T>("random", len, &mut random());
    let work = fill("summary beside KLL", "random", &values, bytes, Focus::Even);
    let size = (usize::from(KLL.usual_size) * bytes / BYTES) as u16;
    report_each(&work, KLL.name, &values, || {
        peers::kll_of(values.iter().copied().map(&item), size)
    });
}

/// A merge or a query works on a fresh copy, so that no contender finds its earlier work cached.
fn calls(values: &[f32], more: &[f32]) {
    let work =
        |call: &str| format!("summary {call}, f32, n = {}, random, {BYTES} B (ns)", values.len());
    let [quantile, merge, encode, decode] =
        ["quantile", "merge", "encode without loss", "decode"].map(work);

    let [ours, other] =
        [values, more].map(|values| summarise(values, capacity::<f32>(BYTES), Focus::Even));
    let (bytes, mut buffer, mut restored) = (saved(&ours), [0; 2 * BYTES], ours.clone());
    report(&quantile, OURS, time(|| ours.clone().quantile(black_box(0.9)).unwrap()));
    report(&merge, OURS, time(|| ours.clone().merge(&other).unwrap()));
    report(&encode, OURS, time(|| ours.encode(&mut buffer).unwrap()));
    report(&decode, OURS, time(|| restored.decode(&bytes).unwrap()));
    report(&work("encode in 51 bytes"), OURS, time(|| ours.encode(&mut buffer[..51]).unwrap()));

    let [kll, other] = [values, more].map(|values| peers::kll(values, KLL.usual_size));
    let bytes = kll.serialize();
    report(&quantile, KLL.name, time(|| kll.clone().quantile(black_box(0.9), Inclusive).unwrap()));
    report(&merge, KLL.name, time(|| kll.clone().merge(&other)));
    report(&encode, KLL.name, time(|| kll.serialize()));
    report(&decode, KLL.name, time(|| KllSketch::<NonNanFloat<f32>>::deserialize(&bytes).unwrap()));

    let [sketch, other] =
        [values, more].map(|values| peers::dd_sketch(values, DD_SKETCH.usual_size));
    report(&merge, DD_SKETCH.name, time(|| sketch.clone().merge(&other)));

    let [mut digest, other] =
        [values, more].map(|values| peers::t_digest(values, T_DIGEST.usual_size));
    let bytes = digest.serialize();
    report(&quantile, T_DIGEST.name, time(|| digest.clone().quantile(black_box(0.9)).unwrap()));
    report(&merge, T_DIGEST.name, time(|| digest.clone().merge(&other)));
    report(&encode, T_DIGEST.name, time(|| digest.serialize()));
    report(&decode, T_DIGEST.name, time(|| TDigestMut::deserialize(&bytes).unwrap()));
}
