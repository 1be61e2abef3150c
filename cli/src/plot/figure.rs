//! Drawing a figure as SVG.

use std::ops::Range;

use anyhow::{Result, ensure};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::report::{Cell, printable};

/// Plotters rounds to whole units, so it draws this many to a pixel to keep curves smooth.
const ZOOM: i32 = 8;
const SIZE: (i32, i32) = (860, 480);
const LEGEND_WIDTH: i32 = 200;

/// Okabe and Ito's colours, which stay apart for the colour-blind, with their yellow darkened.
pub const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(140, 130, 20),
    RGBColor(0, 0, 0),
];
const TEXT: RGBColor = RGBColor(40, 44, 52);
const MUTED: RGBColor = RGBColor(110, 116, 126);
const GRID: RGBColor = RGBColor(232, 234, 238);

pub type Point = (f64, f64);

pub enum Mark {
    Line(Vec<Point>),
    Dots(Vec<Point>),
    /// The lower and upper edges of what is certain, which are filled between.
    Bounds(Vec<Point>, Vec<Point>),
    /// Those of what is only likely, which are dashed.
    Confidence(Vec<Point>, Vec<Point>),
    /// A stretch of x, at every height.
    Span(Range<f64>),
}

impl Mark {
    fn is_curve(&self) -> bool {
        matches!(self, Self::Line(_) | Self::Dots(_))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Data(usize),
    /// Thin, and coloured from the other end of the palette.
    Model(usize),
    Guide,
    /// Data that lies behind the curves.
    Faint,
}

impl Ink {
    fn style(self) -> ShapeStyle {
        let (colour, width) = match self {
            Self::Data(index) => (COLOURS[index].to_rgba(), 2 * ZOOM),
            Self::Model(index) => (COLOURS[COLOURS.len() - 1 - index].mix(0.85), ZOOM),
            Self::Guide => (MUTED.to_rgba(), ZOOM),
            Self::Faint => (MUTED.mix(0.35), ZOOM),
        };
        colour.stroke_width(width as u32)
    }

    fn wash(self) -> ShapeStyle {
        self.style().color.mix(0.2).filled()
    }

    fn dashed<P: Clone>(self, points: Vec<P>) -> DashedPathElement<std::vec::IntoIter<P>, i32> {
        DashedPathElement::new(points, 5 * ZOOM, 4 * ZOOM, self.style().stroke_width(ZOOM as u32))
    }
}

struct Layer {
    mark: Mark,
    ink: Ink,
    label: String,
}

#[derive(Default)]
pub struct Figure {
    pub title: String,
    pub subtitle: String,
    pub x_label: String,
    y_label: String,
    /// None fits the data.
    pub x_range: Option<Range<f64>>,
    pub y_range: Option<Range<f64>>,
    /// Names the whole numbers of x, which are then its only ticks.
    pub x_names: Option<Box<dyn Fn(f64) -> String>>,
    layers: Vec<Layer>,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

impl Figure {
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        Self {
            title: title.into(),
            x_label: x_label.into(),
            y_label: y_label.into(),
            ..Self::default()
        }
    }

    /// What is added first comes first in the legend, and is drawn on top.
    pub fn add(&mut self, mark: Mark, ink: Ink, label: &str) {
        self.layers.push(Layer { mark, ink, label: label.into() });
    }

    pub fn to_svg(&self) -> Result<String> {
        let mut svg = String::new();
        let (width, height) = (SIZE.0 * ZOOM, SIZE.1 * ZOOM);
        {
            let backend = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
            let page = backend.into_drawing_area();
            page.fill(&WHITE)?;
            write(&page, &shorten(&self.title, 80), (72, 24), 21, TEXT)?;
            write(&page, &self.subtitle, (72, 46), 15, MUTED)?;
            let (chart, legend) = page.split_horizontally(width - LEGEND_WIDTH * ZOOM);
            self.draw_chart(&chart)?;
            self.draw_legend(&legend)?;
            page.present()?;
        }
        let size = |(width, height)| format!(r#"<svg width="{width}" height="{height}""#);
        let smooth = size(SIZE) + r#" stroke-linejoin="round""#;
        Ok(svg.replacen(&size((width, height)), &smooth, 1))
    }

    /// The range of the data, with a margin. Bands and guides may run off the chart.
    fn fit(&self, coordinate: fn(&Point) -> f64) -> Result<Range<f64>> {
        let points = self.layers.iter().flat_map(|layer| match (&layer.mark, layer.ink) {
            (Mark::Line(points) | Mark::Dots(points), Ink::Data(_) | Ink::Faint) => {
                points.as_slice()
            }
            _ => &[],
        });
        let values = points.map(coordinate).filter(|value| value.is_finite());
        let low = values.clone().fold(f64::INFINITY, f64::min);
        let high = values.fold(f64::NEG_INFINITY, f64::max);
        let margin = 0.04 * if high > low { high - low } else { low.abs().max(1.0) };
        ensure!((1e-300..1e300).contains(&margin), "the values are too large or too small to draw");
        Ok(low - margin..high + margin)
    }

    fn draw_chart(&self, area: &Area) -> Result<()> {
        let x = Axis::new(self.x_range.clone().map_or_else(|| self.fit(|point| point.0), Ok)?);
        let y = Axis::new(self.y_range.clone().map_or_else(|| self.fit(|point| point.1), Ok)?);
        let label_width = [y.range.start, y.range.end].map(|end| y.tick(end.round()).len() as i32);
        let x_tick = |&at: &f64| match (&self.x_names, x.value(at)) {
            (Some(name), whole) if whole.fract() == 0.0 => name(whole),
            (Some(_), _) => String::new(),
            (None, _) => x.tick(at),
        };
        let mut chart = ChartBuilder::on(area)
            .margin_top(66 * ZOOM)
            .margin_left(12 * ZOOM)
            .margin_right(16 * ZOOM)
            .margin_bottom(10 * ZOOM)
            .x_label_area_size(44 * ZOOM)
            .y_label_area_size((32 + 7 * label_width[0].max(label_width[1]).max(4)) * ZOOM)
            .build_cartesian_2d(x.range.clone(), y.range.clone())?;
        chart
            .configure_mesh()
            .x_labels(if self.x_names.is_some() { 6 } else { 11 })
            .y_labels(9)
            .max_light_lines(0)
            .bold_line_style(GRID.stroke_width(ZOOM as u32))
            .axis_style(MUTED.stroke_width(ZOOM as u32))
            .set_all_tick_mark_size(4 * ZOOM)
            .label_style(font(15, MUTED))
            .axis_desc_style(font(16, TEXT))
            .x_label_formatter(&x_tick)
            .y_label_formatter(&|&at| y.tick(at))
            .x_desc(shorten(&self.x_label, 70))
            .y_desc(shorten(&self.y_label, 50))
            .draw()?;

        let place = |point: &Point| (x.place(point.0), y.place(point.1));

        let clamped =
            |point: &Point| (place(point).0, place(point).1.clamp(y.range.start, y.range.end));
        let (bands, rest) =
            (self.layers.iter().rev()).partition::<Vec<_>, _>(|layer| !layer.mark.is_curve());
        for Layer { mark, ink, .. } in bands.into_iter().chain(rest) {
            match mark {
                Mark::Span(span) => {
                    let corners = [(span.start, y.range.start), (span.end, y.range.end)];
                    let corners = corners.map(|(at, height)| (x.place(at), height));
                    chart.draw_series([Rectangle::new(corners, ink.wash())])?
                }
                Mark::Confidence(lower, upper) => {
                    let edge = |points: &Vec<_>| {
                        clip(&points.iter().map(place).collect::<Vec<_>>(), &y.range)
                    };
                    chart.draw_series([lower, upper].map(|points| ink.dashed(edge(points))))?
                }
                Mark::Bounds(lower, upper) => {
                    let outline: Vec<_> =
                        lower.iter().chain(upper.iter().rev()).map(clamped).collect();
                    chart.draw_series([Polygon::new(outline, ink.wash())])?
                }
                Mark::Line(points) => {
                    let line = clip(&points.iter().map(place).collect::<Vec<_>>(), &y.range);
                    chart.draw_series([PathElement::new(line, ink.style())])?
                }
                Mark::Dots(points) => {
                    let dots = points.iter().map(place).filter(|dot| y.range.contains(&dot.1));
                    chart.draw_series(
                        dots.map(|dot| Circle::new(dot, 2 * ZOOM, ink.style().filled())),
                    )?
                }
            };
        }
        Ok(())
    }

    fn draw_legend(&self, area: &Area) -> Result<()> {
        let (curves, bands) = self.layers.iter().partition::<Vec<_>, _>(|l| l.mark.is_curve());
        // The parts of a curve share an entry, and so do bands, whatever their colour.
        let mut entries: Vec<(&Layer, Ink)> = Vec::new();
        for layer in curves.into_iter().chain(bands) {
            let is_same = |(first, _): &&mut (&Layer, Ink)| {
                first.label == layer.label && (!layer.mark.is_curve() || first.ink == layer.ink)
            };
            match entries.iter_mut().find(is_same) {
                Some((_, ink)) if *ink != layer.ink => *ink = Ink::Guide,
                Some(_) => {}
                None => entries.push((layer, layer.ink)),
            }
        }
        for (row, (Layer { mark, label, .. }, ink)) in (0..).zip(entries) {
            let middle = 76 + 22 * row;
            let at = |x: i32, dy: i32| (x * ZOOM, (middle + dy) * ZOOM);
            match mark {
                Mark::Line(_) => area.draw(&PathElement::new([at(4, 0), at(26, 0)], ink.style())),
                Mark::Dots(_) => area.draw(&Circle::new(at(15, 0), 3 * ZOOM, ink.style().filled())),
                Mark::Confidence(..) => area.draw(&ink.dashed(vec![at(4, 0), at(26, 0)])),
                Mark::Bounds(..) | Mark::Span(_) => {
                    area.draw(&Rectangle::new([at(4, -6), at(26, 6)], ink.wash()))
                }
            }?;
            write(area, &shorten(label, 24), (34, middle), 15, TEXT)?;
        }
        Ok(())
    }
}

/// Plotters finds ticks only at moderate sizes, so others are drawn in units of a power of ten.
struct Axis {
    range: Range<f64>,
    exponent: i32,
}

impl Axis {
    fn new(range: Range<f64>) -> Self {
        let exponent = (range.end - range.start).log10().floor() as i32 - 1;
        let unit = 10f64.powi(exponent);
        Self { range: range.start / unit..range.end / unit, exponent }
    }

    fn place(&self, value: f64) -> f64 {
        value / 10f64.powi(self.exponent)
    }

    fn value(&self, at: f64) -> f64 {
        format!("{at:.2}e{}", self.exponent).parse().unwrap_or_default()
    }

    fn tick(&self, at: f64) -> String {
        let value = self.value(at);
        if value.abs() < 1e9 { Cell::exact(value).text } else { format!("{value:e}") }
    }
}

/// The part of a rising line that is within `heights`.
fn clip(points: &[Point], heights: &Range<f64>) -> Vec<Point> {
    let mut kept = Vec::new();
    for (index, &(x, y)) in points.iter().enumerate() {
        let (x0, y0) = points[index.saturating_sub(1)];
        for edge in [heights.start, heights.end].into_iter().filter(|&edge| y0 < edge && edge < y) {
            let share = if y0.is_finite() { (edge - y0) / (y - y0) } else { 1.0 };
            kept.push((x0 + share * (x - x0), edge));
        }
        if (heights.start..=heights.end).contains(&y) {
            kept.push((x, y));
        }
    }
    kept
}

fn font(size: i32, colour: RGBColor) -> TextStyle<'static> {
    ("sans-serif", size * ZOOM).into_font().color(&colour)
}

fn write(area: &Area, text: &str, (x, y): (i32, i32), size: i32, colour: RGBColor) -> Result<()> {
    let style = font(size, colour).pos(Pos::new(HPos::Left, VPos::Center));
    Ok(area.draw_text(text, &style, (x * ZOOM, y * ZOOM))?)
}

/// Users' text, cut in the middle, since names often differ only at one end.
fn shorten(text: &str, most: usize) -> String {
    let mut letters: Vec<char> = printable(text).chars().collect();
    if letters.len() > most {
        letters.splice(most / 2..=letters.len() - most / 2, ['…']);
    }
    letters.into_iter().collect()
}
