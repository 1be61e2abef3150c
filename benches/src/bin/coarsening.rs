//! Coarsening in blocks, beside the same scheme over the standard library's sort.

use std::any::type_name;

use midq::coarsening::Coarsening;
use midq::{Element, Method};
use midq_benches::{SHAPES, generate, random, recordings, report, time_in_place};

const LEN: usize = 200_000;
const STRIDE: usize = 10;

fn our_median<T: Element>(data: &mut [T], block: usize, kept: &mut [T]) -> T {
    let mut coarsening = Coarsening::new(STRIDE, kept).unwrap();
    data.chunks_mut(block).for_each(|block| coarsening.add_block(block).unwrap());
    coarsening.sorted().unwrap().quantile(0.5, Method::Left).unwrap().value
}

fn their_median<T: Element>(data: &mut [T], block: usize, kept: &mut Vec<T>) -> T {
    let order = |a: &T, b: &T| a.key().cmp(&b.key());
    kept.clear();
    for block in data.chunks_mut(block) {
        block.sort_unstable_by(order);
        kept.extend(block[..block.len() - 1].iter().skip(STRIDE - 1).step_by(STRIDE));
    }
    kept.sort_unstable_by(order);
    kept[(kept.len() - 1) / 2]
}

fn compare<T: Element>(input: &str, data: &[T], block: usize) {
    let (mut ours, mut theirs) = (vec![T::default(); data.len() / STRIDE], Vec::new());
    let median = our_median(&mut data.to_vec(), block, &mut ours);
    assert_eq!(median, their_median(&mut data.to_vec(), block, &mut theirs));
    let element = type_name::<T>();
    let work = format!("coarsening {element}, blocks of {block}, {input} (ns an element)");
    let len = data.len();
    report(&work, "midq Rust", time_in_place(data, len, |it| our_median(it, block, &mut ours)));
    report(
        &work,
        "Rust's sort",
        time_in_place(data, len, |it| their_median(it, block, &mut theirs)),
    );
}

fn main() {
    let random = &mut random();
    for block in [100, 10_000] {
        compare("random", &generate::<i16>("random", LEN, random), block);
        compare("random", &generate::<f64>("random", LEN, random), block);
        compare("random", &generate::<f32>("random", LEN, random), block);
    }
    SHAPES[1..]
        .iter()
        .for_each(|shape| compare(shape, &generate::<f32>(shape, LEN, random), 10_000));
    recordings().iter().for_each(|(name, data)| compare(name, data, 1000));
}
