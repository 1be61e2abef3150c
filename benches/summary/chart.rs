//! The README's chart of rank error against bytes. A peer is charged for its serialised form, and
//! midq for its whole state or for a payload written from 2,560 bytes of state.

use std::array;
use std::error::Error;

use midq::summary::Focus;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::accuracy::{certified, observed, values_of, worst};
use crate::oracle::{Truth, decode, encode, summarise};
use crate::peers::{BYTES, KLL, Peer, T_DIGEST};
use crate::streams::stream;
use crate::{MILLION, capacity, floats};

/// Bytes, and the error in percent.
type Points = Vec<(f64, f64)>;

const SEEDS: usize = 5;
const PANELS: [(&str, &str); 2] =
    [("normal", "Normal values"), ("point masses", "Half of them tied at five points")];
const LINES: [(&str, RGBColor, u32); 5] = [
    ("midq payload, certified", RGBColor(0, 158, 115), 3),
    ("midq state, certified", RGBColor(0, 90, 160), 5),
    ("midq state, observed", RGBColor(86, 180, 233), 2),
    ("KLL, observed", RGBColor(213, 94, 0), 2),
    ("t-digest, observed", RGBColor(110, 110, 110), 2),
];

/// The points of each of the [`LINES`].
fn measure(values: &[f32]) -> [Points; 5] {
    let truth = Truth::of(values);
    let in_bytes = |bytes| summarise(values, capacity::<f32>(bytes), Focus::Even);
    let source = in_bytes(BYTES);
    let payload = |budget| {
        let sent = encode(&source, budget);
        (sent.len() as f64, worst(certified(&decode::<f32>(&sent, source.capacity()))))
    };
    let states =
        [160, 320, 640, 1280, 2560, 5120, 10240].map(|bytes| (bytes as f64, in_bytes(bytes)));
    let peer = |peer: Peer, sizes: &[u16]| {
        let point = |&size| {
            let mut sketch = (peer.build)(values, size);
            (sketch.bytes() as f64, worst(observed(&truth, sketch.into_quantiles())))
        };
        sizes.iter().map(point).collect()
    };
    [
        [32, 51, 100, 200, 400, 800].map(payload).into(),
        states.iter().map(|(bytes, summary)| (*bytes, worst(certified(summary)))).collect(),
        states
            .iter()
            .map(|(bytes, summary)| (*bytes, worst(observed(&truth, values_of(summary)))))
            .collect(),
        peer(KLL, &[8, 25, 50, 100, 200, 400, 800]),
        peer(T_DIGEST, &[10, 20, 40, 80, 160, 320, 540]),
    ]
}

/// The median over the seeds, of each point of each line.
fn typical(shape: &str) -> [Points; 5] {
    let runs: [_; SEEDS] =
        array::from_fn(|seed| measure(&floats(stream(shape, MILLION, seed as u64))));
    let middle = |line: usize, index: usize| {
        let (mut bytes, mut errors): (Vec<f64>, Vec<f64>) =
            runs.iter().map(|run| run[line][index]).unzip();
        (midq::median(&mut bytes).unwrap(), midq::median(&mut errors).unwrap())
    };
    array::from_fn(|line| (0..runs[0][line].len()).map(|index| middle(line, index)).collect())
}

pub fn draw(path: &str) -> Result<(), Box<dyn Error>> {
    let page = SVGBackend::new(path, (960, 460)).into_drawing_area();
    page.fill(&WHITE)?;
    let body = page
        .titled("Worst rank error for a million f32 values (less is better)", ("sans-serif", 24))?;
    for (index, (area, (shape, title))) in body.split_evenly((1, 2)).iter().zip(PANELS).enumerate()
    {
        panel(area, title, typical(shape), index == 0)?;
    }
    Ok(page.present()?)
}

fn panel(
    area: &DrawingArea<SVGBackend, Shift>,
    title: &str,
    lines: [Points; 5],
    has_legend: bool,
) -> Result<(), Box<dyn Error>> {
    let bytes = (25.0..14000.0)
        .log_scale()
        .with_key_points(vec![51.0, 100.0, 300.0, 1000.0, 3000.0, 10000.0]);
    let errors = (0.005..40.0).log_scale().with_key_points(vec![0.01, 0.1, 1.0, 10.0]);
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 19))
        .margin(12)
        .x_label_area_size(44)
        .y_label_area_size(52)
        .build_cartesian_2d(bytes, errors)?;
    chart
        .configure_mesh()
        .bold_line_style(BLACK.mix(0.1))
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 16))
        .x_desc("bytes")
        .x_label_formatter(&|bytes: &f64| format!("{bytes}"))
        .y_label_formatter(&|error: &f64| format!("{error}%"))
        .draw()?;
    for (points, (name, colour, width)) in lines.into_iter().zip(LINES) {
        let style = colour.filled().stroke_width(width);
        let series = chart.draw_series(LineSeries::new(points, style).point_size(2))?;
        series.label(name).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    if has_legend {
        let mut legend = chart.configure_series_labels();
        legend
            .position(SeriesLabelPosition::LowerLeft)
            .label_font(("sans-serif", 16))
            .background_style(WHITE.mix(0.9))
            .draw()?;
    }
    Ok(())
}
