//! The running median beside a sorted ring and two heaps.

use std::any::type_name;
use std::hint::black_box;

use midq::window::{MedianFilter, Window, scratch_len, slots};
use midq::{Element, Method};
use midq_benches::{SHAPES, generate, random, recordings, report, time};

const LEN: usize = 50_000;
/// Beyond this width, the heaps are always the better peer.
const WIDEST_RING: usize = 1001;

/// A hand-written filter. It starts full of zeros, and knows nothing of NaN.
trait Peer<T> {
    /// Replaces the reading in a slot, and returns the two middle ones.
    fn replace(&mut self, slot: usize, value: T) -> [T; 2];
}

/// A ring, and a sorted copy kept by binary search and `memmove`.
struct SortedRing<T> {
    ring: Vec<T>,
    sorted: Vec<T>,
}

impl<T: Element> Peer<T> for SortedRing<T> {
    fn replace(&mut self, slot: usize, value: T) -> [T; 2] {
        let Self { ring, sorted } = self;
        sorted.remove(sorted.partition_point(|other| *other < ring[slot]));
        sorted.insert(sorted.partition_point(|other| *other < value), value);
        ring[slot] = value;
        [sorted[(sorted.len() - 1) / 2], sorted[sorted.len() / 2]]
    }
}

/// The lower half with its greatest on top, and the upper half with its least.
struct TwoHeaps<T> {
    /// Of readings and their slots.
    heaps: [Vec<(T, usize)>; 2],
    /// Each slot's heap and place there.
    places: Vec<(usize, usize)>,
}

impl<T: Element> TwoHeaps<T> {
    fn new(width: usize) -> Self {
        let heap = |side| (side..width).step_by(2).map(|slot| (T::default(), slot)).collect();
        Self { heaps: [0, 1].map(heap), places: (0..width).map(|it| (it % 2, it / 2)).collect() }
    }

    fn sift<const SIDE: usize>(&mut self, mut at: usize, node: (T, usize)) {
        let (heap, places) = (&mut self.heaps[SIDE], &mut self.places);
        let is_nearer = |a: T, b: T| if SIDE == 0 { a > b } else { a < b };
        let mut put = |heap: &mut [(T, usize)], at: usize, node: (T, usize)| {
            (heap[at], places[node.1]) = (node, (SIDE, at));
        };
        while at > 0 && is_nearer(node.0, heap[(at - 1) / 2].0) {
            let parent = heap[(at - 1) / 2];
            put(heap, at, parent);
            at = (at - 1) / 2;
        }
        while 2 * at + 1 < heap.len() {
            let (left, right) = (2 * at + 1, (2 * at + 2).min(heap.len() - 1));
            let next = left + usize::from(is_nearer(heap[right].0, heap[left].0));
            let child = heap[next];
            if !is_nearer(child.0, node.0) {
                break;
            }
            put(heap, at, child);
            at = next;
        }
        put(heap, at, node);
    }
}

impl<T: Element> Peer<T> for TwoHeaps<T> {
    fn replace(&mut self, slot: usize, value: T) -> [T; 2] {
        match self.places[slot] {
            (0, at) => self.sift::<0>(at, (value, slot)),
            (_, at) => self.sift::<1>(at, (value, slot)),
        }
        let (lower, upper) = (self.heaps[0][0], self.heaps[1][0]);
        if lower.0 > upper.0 {
            self.sift::<0>(0, upper);
            self.sift::<1>(0, lower);
        }
        [self.heaps[0][0].0, self.heaps[1 - self.places.len() % 2][0].0]
    }
}

/// Every contender is timed as it goes round and round the data, so its window is always full.
fn time_peer<T: Element>(mut peer: impl Peer<T>, width: usize, data: &[T], ours: &[f64]) -> f64 {
    let (mut slots, mut out) = ((0..width).cycle(), vec![0.0; data.len()]);
    let total = time(|| {
        for ((&value, out), slot) in data.iter().zip(&mut out).zip(&mut slots) {
            let [lower, upper] = peer.replace(slot, value).map(T::to_f64);
            *out = lower + 0.5 * (upper - lower);
        }
        black_box(&out);
    });
    for ((&value, &ours), slot) in data.iter().zip(ours).zip(slots) {
        let [lower, upper] = peer.replace(slot, value).map(T::to_f64);
        // Across zero, midq does not round the gap first.
        let is_across = lower < 0.0 && upper >= 0.0;
        assert_eq!(
            ours,
            if is_across { lower.midpoint(upper) } else { lower + 0.5 * (upper - lower) }
        );
    }
    total
}

/// A filter's width is part of its type. These are odd, so its median is the peers'.
fn time_median_filter<T: Element>(width: usize, data: &[T], ours: &[f64]) -> Option<f64> {
    fn of_width<T: Element, const WIDTH: usize>(data: &[T], out: &mut [f64]) -> f64 {
        let mut filter = Box::new(MedianFilter::<T, WIDTH>::new());
        time(|| {
            for (&value, out) in data.iter().zip(&mut *out) {
                *out = filter.push(value).unwrap().to_f64();
            }
        })
    }
    let out = &mut vec![0.0; data.len()];
    let total = match width {
        5 => of_width::<T, 5>(data, out),
        101 => of_width::<T, 101>(data, out),
        1001 => of_width::<T, 1001>(data, out),
        10_001 => of_width::<T, 10_001>(data, out),
        _ => return None,
    };
    assert!(out == ours);
    Some(total)
}

fn compare<T: Element>(input: &str, data: &[T], width: usize) {
    let (mut filtered, mut pushed) = (vec![0.0; data.len()], vec![0.0; data.len()]);
    let mut window = Window::with_storage(width, vec![T::default(); slots(width)]).unwrap();
    let scratch = &mut vec![0; scratch_len(width)];
    let bulk =
        time(|| window.filter_with_scratch(data, 0.5, Method::Linear, scratch, &mut filtered));
    let pushes = time(|| {
        for (&value, out) in data.iter().zip(&mut pushed) {
            window.push(value);
            *out = window.median().unwrap();
        }
    });
    assert!(filtered == pushed);

    let mut peers = vec![("two heaps", time_peer(TwoHeaps::new(width), width, data, &pushed))];
    if width <= WIDEST_RING {
        let zeros = vec![T::default(); width];
        let ring = SortedRing { ring: zeros.clone(), sorted: zeros };
        peers.push(("sorted ring", time_peer(ring, width, data, &pushed)));
    }
    let element = type_name::<T>();
    let filter = time_median_filter(width, data, &pushed);
    let mut singly = vec![("midq Rust, Window", pushes)];
    singly.extend(filter.map(|total| ("midq Rust, MedianFilter", total)));
    for (call, ours) in [("whole array", vec![("midq Rust", bulk)]), ("one by one", singly)] {
        let work =
            format!("running median {element}, width {width}, {input}, {call} (ns a reading)");
        for (contender, total) in ours.iter().chain(&peers) {
            report(&work, contender, total / data.len() as f64);
        }
    }
}

fn compare_widths<T: Element>(shape: &str, widths: &[usize]) {
    let data = generate::<T>(shape, LEN, &mut random());
    widths.iter().for_each(|&width| compare(shape, &data, width));
}

fn main() {
    const WIDTHS: [usize; 3] = [5, 101, 10_001];
    compare_widths::<f64>("random", &[3, 4, 5, 15, 31, 64, 100, 101, 301, 1001, 10_000, 10_001]);
    compare_widths::<f32>("random", &WIDTHS);
    compare_widths::<i16>("random", &WIDTHS);
    compare_widths::<i32>("random", &WIDTHS);
    compare_widths::<u64>("random", &WIDTHS);
    SHAPES[1..].iter().for_each(|shape| compare_widths::<f64>(shape, &WIDTHS));

    // The median swings across every reading that is still to come.
    let closing: Vec<_> =
        (0..LEN as i32).rev().map(|size| f64::from(size * (size % 2 * 2 - 1))).collect();
    WIDTHS.iter().for_each(|&width| compare("alternating inwards", &closing, width));
    for (name, data) in recordings() {
        [101, 1001].iter().for_each(|&width| compare(&name, &data[..data.len().min(LEN)], width));
    }
}
