//! Galton's figure: the quartiles of one column along another.

use anyhow::Result;
use midq::Distribution;

use super::figure::{Figure, Ink, Mark};
use super::levels;
use crate::pairs::Pairs;

/// More would hide each other, and swell the file.
const MOST_DOTS: usize = 800;
/// Nearer to an end of x than this many rows, a curve would rest on too few.
const EDGE_ROWS: f64 = 5.0;

pub fn figure(pairs: &Pairs) -> Result<Figure> {
    let rows = pairs.x.len();
    let quartiles = pairs.quantiles(&[0.75, 0.5, 0.25], |x| {
        let edge = (EDGE_ROWS / rows as f64).min(0.1);
        let places = levels().map(|p| x.left_quantile(p.clamp(edge, 1.0 - edge)));
        let mut places = places.collect::<Result<Vec<_>, _>>()?;
        places.dedup();
        places.retain(|place| place.is_finite());
        Ok(places)
    })?;
    let mut figure = Figure::new("Conditional quartiles", &pairs.x_name, &pairs.y_name);
    figure.subtitle = format!("{rows} pairs");
    for (index, name) in ["upper quartile", "median", "lower quartile"].into_iter().enumerate() {
        let line = quartiles.iter().map(|(x, values)| (*x, values[index])).collect();
        figure.add(Mark::Line(line), Ink::Data(index), name);
    }
    let step = rows.div_ceil(MOST_DOTS);
    let dots = pairs.x.iter().copied().zip(pairs.y.iter().copied()).step_by(step);
    let label = if step == 1 { "the rows".into() } else { format!("one row in {step}") };
    figure.add(Mark::Dots(dots.filter(|dot| dot.0.is_finite()).collect()), Ink::Faint, &label);
    Ok(figure)
}
