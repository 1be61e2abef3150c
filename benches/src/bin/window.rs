//! The running median beside a sorted ring.

use midq::window::{Window, slots};
use midq::{Element, Method};
use midq_benches::{SHAPES, figure, generate, heading, random, recordings, row, time};

const LEN: usize = 100_000;

/// The usual hand-written filter: a ring, and a sorted copy kept by binary search and `memmove`.
fn sorted_ring<T: Element>(data: &[T], width: usize, out: &mut [f64]) {
    let (mut ring, mut sorted) = (vec![T::default(); width], Vec::<T>::with_capacity(width));
    for ((&value, out), slot) in data.iter().zip(out).zip((0..width).cycle()) {
        if sorted.len() == width {
            sorted.remove(sorted.partition_point(|other| *other < ring[slot]));
        }
        sorted.insert(sorted.partition_point(|other| *other < value), value);
        ring[slot] = value;
        *out = sorted[(sorted.len() - 1) / 2].to_f64();
    }
}

fn compare<T: Element>(input: &str, data: &[T], width: usize) {
    let (mut ours, mut theirs) = (vec![0.0; data.len()], vec![0.0; data.len()]);
    let mut window = Window::with_storage(width, vec![T::default(); slots(width)]).unwrap();
    let pushes = time(|| {
        window.reset();
        for (&value, out) in data.iter().zip(&mut ours) {
            window.push(value);
            *out = window.left_median().unwrap().to_f64();
        }
    });
    let bulk = time(|| {
        window.reset();
        window.filter(data, 0.5, Method::Left, &mut ours)
    });
    let peer = time(|| sorted_ring(data, width, &mut theirs));
    assert!(ours == theirs);
    let names = [format!("{:?}", T::TYPE).to_lowercase(), input.into(), width.to_string()];
    let times = [bulk, pushes, peer].map(|total| figure(total / data.len() as f64));
    row(names.into_iter().chain(times).chain([figure(peer / bulk)]));
}

fn main() {
    let random = &mut random();
    let columns = ["type", "input", "width", "filter", "push and median", "sorted ring", "ratio"];
    heading("Running median, ns per reading", &columns);
    for width in [3, 15, 101, 1001, 10_001] {
        compare("random", &generate::<f64>("random", LEN, random), width);
    }
    compare("random", &generate::<f32>("random", LEN, random), 101);
    compare("random", &generate::<i16>("random", LEN, random), 101);
    compare("random", &generate::<u64>("random", LEN, random), 101);
    for shape in &SHAPES[1..] {
        compare(shape, &generate::<f64>(shape, LEN, random), 101);
    }
    for (name, data) in recordings() {
        compare(&name, &data, 101);
    }
}
