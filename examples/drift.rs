//! Tells how far a sensor's readings have moved from one day to the next, from two small summaries.
//!
//! With a file of one reading a line (the last comma-separated field), a day is 288 readings.
//! Without one, it makes up a week in which the sensor starts to read high.

use std::error::Error;
use std::{env, fs};

use midq::comparison::Levels;
use midq::drift::{self, Interval};
use midq::summary::{Focus, Summary};

const READINGS_PER_DAY: usize = 288;
const THRESHOLD: f64 = 0.5;

fn made_up_week() -> Vec<f32> {
    let reading = |time: usize| {
        let fault = if time >= 4 * READINGS_PER_DAY { 7.0 } else { 0.0 };
        80.0 + (time * 7919 % 1000) as f32 / 100.0 + fault
    };
    (0..7 * READINGS_PER_DAY).map(reading).collect()
}

fn read(path: &str) -> Result<Vec<f32>, Box<dyn Error>> {
    let text = fs::read_to_string(path)?;
    let fields = text.lines().filter_map(|line| line.rsplit(',').next());
    let numbers = fields.map(|field| field.trim().parse());
    Ok(numbers.skip_while(Result::is_err).collect::<Result<_, _>>()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let readings = env::args().nth(1).map_or_else(|| Ok(made_up_week()), |path| read(&path))?;
    let mut days = Vec::new();
    for day in readings.chunks_exact(READINGS_PER_DAY) {
        let mut summary = Summary::<f32, 82>::new(Focus::Even);
        summary.extend(day)?;
        days.push(summary);
    }
    if days.len() < 2 {
        return Err(format!("two days need {} readings", 2 * READINGS_PER_DAY).into());
    }

    let bulk = Levels::new(&[[0.05, 0.95]])?;
    for (day, pair) in (2..).zip(days.windows(2)) {
        let drift = drift::between(&pair[0], &pair[1], bulk)?;
        let verdict = drift.cdf.distance.verdict(THRESHOLD)?;
        let Interval { lower, upper } = drift.cdf.distance;
        print!("day {day}: {verdict:?}, distance {lower:.2} to {upper:.2}");
        let Interval { lower, upper } = drift.quantiles.shift;
        print!(", shift {lower:.1} to {upper:.1}");
        match drift.quantiles.largest {
            Some(shift) => println!(", {:?} at p = {:.2}", shift.direction, shift.level),
            None => println!(),
        }
    }
    Ok(())
}
