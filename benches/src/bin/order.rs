//! Sorting, selection and exact quantiles on the host, on each kernel beside the same instructions in
//! Highway. The scalar kernel's peer is Rust's standard library.
//!
//! With no arguments it prints geometric means. With any, it prints each cell that has one name of every
//! argument, and then their mean: `order avx2 lognormal median,p99,sort 300,3000`.

#[path = "../../order/contenders.rs"]
mod contenders;

use std::any::type_name;
use std::env;

use contenders::{Benchmarked, Contender, Work};
use midq_benches::{SHAPES, generate, random, recordings, report};

/// The grid is these works and lengths, for five types of lognormal data.
const GRID_WORKS: [(Work, &str); 3] =
    [(Work::Median, "median"), (Work::Left(0.99), "p99"), (Work::Sort, "sort")];
const GRID_LENGTHS: [usize; 10] = [5, 13, 33, 90, 300, 700, 3000, 100_003, 2_000_003, 100_000_007];
const GRID_SHAPE: &str = "lognormal";

/// Other works, and other shapes, are timed at fewer lengths.
const OTHER_WORKS: [(Work, &str); 6] = [
    (Work::Left(0.75), "p75"),
    (Work::MidMedian, "mid-median"),
    (Work::ReadOnlyMedian, "read-only median"),
    (Work::Quantiles(5), "five quantiles"),
    (Work::Quantiles(99), "99 quantiles"),
    (Work::Quantiles(999), "999 quantiles"),
];
const OTHER_LENGTHS: [usize; 2] = [700, 100_003];

/// One job on one kernel, in nanoseconds an element.
struct Cell {
    kernel: &'static str,
    work: &'static str,
    element: &'static str,
    len: usize,
    shape: String,
    ours: f64,
    theirs: f64,
    /// Our time on lognormal data of this length.
    usual: f64,
}

/// Ours and the peer, each with its name. Only the best kernel can be reached through C.
#[allow(unused_variables)]
fn contenders(kernel: &str, best_kernel: &str) -> [(Contender, &'static str); 2] {
    let ours = match kernel {
        #[cfg(c_library)]
        _ if kernel == best_kernel => (Contender::MidqC, "midq C"),
        _ => (Contender::MidqRust, "midq Rust"),
    };
    let theirs = match kernel {
        #[cfg(highway)]
        _ if kernel != "scalar" => (Contender::Highway, "Highway"),
        _ => (Contender::Rust, "Rust"),
    };
    [ours, theirs]
}

/// Many short arrays, or one long one.
fn pool<T: Benchmarked>(shape: &str, len: usize) -> Vec<T> {
    let (mut random, arrays) = (random(), ((1 << 19) / len).max(1));
    (0..arrays).flat_map(|_| generate(shape, len, &mut random)).collect()
}

fn measure<T: Benchmarked>(
    cells: &mut Vec<Cell>,
    works: &[(Work, &'static str)],
    (shape, len): (&str, usize),
    make_pool: impl Fn() -> Vec<T>,
) {
    let (element, best_kernel) = (type_name::<T>(), midq::kernel_name());
    let (mut data, mut usual_data) = (None, None);
    midq::for_each_kernel(|| {
        let kernel = midq::kernel_name();
        #[cfg(highway)]
        contenders::hold_highway_to(kernel);
        for &(work, name) in works {
            let labels = [kernel, name, element, &len.to_string(), shape];
            let is_named = |filter: String| filter.split(',').any(|one| labels.contains(&one));
            let is_too_slow = kernel == "scalar" && (shape != GRID_SHAPE || len > 1 << 20);
            if is_too_slow || !env::args().skip(1).all(is_named) {
                continue;
            }
            let [(midq, _), (peer, _)] = contenders(kernel, best_kernel);
            let data: &Vec<T> = data.get_or_insert_with(&make_pool);
            let (ours, theirs) = (work.time(midq, data, len), work.time(peer, data, len));
            let usual = match shape {
                GRID_SHAPE => ours,
                _ => work.time::<T>(
                    midq,
                    usual_data.get_or_insert_with(|| pool(GRID_SHAPE, len)),
                    len,
                ),
            };
            let shape = shape.into();
            cells.push(Cell { kernel, work: name, element, len, shape, ours, theirs, usual });
        }
    });
}

fn measure_type<T: Benchmarked>(cells: &mut Vec<Cell>) {
    let mut generated =
        |works, shape, len| measure(cells, works, (shape, len), || pool::<T>(shape, len));
    GRID_LENGTHS.into_iter().for_each(|len| generated(&GRID_WORKS[..], GRID_SHAPE, len));
    for len in OTHER_LENGTHS {
        generated(&OTHER_WORKS, GRID_SHAPE, len);
        SHAPES.into_iter().for_each(|shape| generated(&GRID_WORKS, shape, len));
    }
    for (name, values) in recordings() {
        let elements = || values.iter().map(|&value| T::from_f64(value)).collect();
        measure(cells, &GRID_WORKS, (&name, values.len()), elements);
    }
}

/// Reports the geometric means of some cells of one kernel.
fn report_mean<'a>(title: &str, cells: impl IntoIterator<Item = &'a Cell>) {
    let cells: Vec<_> = cells.into_iter().collect();
    let Some(Cell { kernel, .. }) = cells.first() else { return };
    let mean = |time: fn(&Cell) -> f64| {
        (cells.iter().map(|cell| time(cell).ln()).sum::<f64>() / cells.len() as f64).exp()
    };
    let [(_, ours), (_, theirs)] = contenders(kernel, midq::kernel_name());
    let title = format!("{kernel}: {title} (ns an element)");
    report(&title, ours, mean(|cell| cell.ours));
    report(&title, theirs, mean(|cell| cell.theirs));
}

/// The distinct labels of some cells, in the order in which they first come.
fn labels(cells: &[&Cell], label: impl Fn(&Cell) -> String) -> Vec<String> {
    let mut labels = Vec::new();
    for label in cells.iter().map(|cell| label(cell)) {
        if !labels.contains(&label) {
            labels.push(label);
        }
    }
    labels
}

/// Reports a mean for each label.
fn report_groups(cells: &[&Cell], label: impl Fn(&Cell) -> String) {
    for title in labels(cells, &label) {
        report_mean(&title, cells.iter().copied().filter(|cell| label(cell) == title));
    }
}

fn summarise(kernel: &str, cells: Vec<&Cell>) {
    let (usual, shaped): (Vec<_>, Vec<_>) = cells.iter().partition(|cell| cell.shape == GRID_SHAPE);
    let is_in_grid = |cell: &&Cell| GRID_WORKS.iter().any(|work| work.1 == cell.work);
    let mut grid: Vec<_> = usual.iter().copied().filter(is_in_grid).collect();
    grid.sort_by(|a, b| (a.theirs / a.ours).total_cmp(&(b.theirs / b.ours)));
    report_groups(&grid, |_| "the grid".into());
    report_mean("the grid's worst cell", grid.first().copied());
    report_mean("the grid's best cell", grid.last().copied());
    if kernel != "scalar" {
        report_groups(&grid, |cell| format!("the grid's {}", cell.element));
        report_groups(&usual, |cell| format!("{}, n = {}", cell.work, cell.len));
        report_groups(&shaped, |cell| format!("{} input", cell.shape));
        let slowest = shaped.iter().map(|cell| cell.ours / cell.usual).fold(0.0, f64::max);
        let [(_, ours), _] = contenders(kernel, midq::kernel_name());
        report(
            &format!("{kernel}: the slowest cell of any shape (times lognormal)"),
            ours,
            slowest,
        );
    }
}

fn main() {
    let mut cells = Vec::new();
    measure_type::<i16>(&mut cells);
    measure_type::<i32>(&mut cells);
    measure_type::<u64>(&mut cells);
    measure_type::<f32>(&mut cells);
    measure_type::<f64>(&mut cells);
    let cells: Vec<_> = cells.iter().collect();
    for kernel in labels(&cells, |cell| cell.kernel.into()) {
        let cells: Vec<_> = cells.iter().copied().filter(|cell| cell.kernel == kernel).collect();
        if env::args().len() == 1 {
            summarise(&kernel, cells);
        } else {
            report_groups(&cells, |Cell { work, element, len, shape, .. }| {
                format!("{work} {element}, n = {len}, {shape}")
            });
            report_groups(&cells, |_| "all these".into());
        }
    }
}
