//! A module for each command.

pub mod compare;
pub mod conditional;
pub mod decode;
pub mod describe;
pub mod drift;
mod encoding;
pub mod fit;
pub mod merge;
pub mod quantile;
pub mod summarise;

/// The one of the library's `choices` that a user has named.
fn named<T: Copy + std::fmt::Debug>(choices: &[T], name: &str) -> Option<T> {
    choices.iter().copied().find(|choice| format!("{choice:?}").eq_ignore_ascii_case(name))
}

fn probability(text: &str) -> Result<f64, &'static str> {
    let p = text.trim().parse().ok().filter(|p| (0.0..=1.0).contains(p));
    p.ok_or("expected a number from 0 to 1, such as 0.95")
}

fn inner_probability(text: &str) -> Result<f64, &'static str> {
    let p = probability(text).ok().filter(|&p| 0.0 < p && p < 1.0);
    p.ok_or("expected a number between 0 and 1, such as 0.95")
}

pub fn confidence(text: &str) -> Result<f64, &'static str> {
    let level = probability(text).ok().filter(|level| (1e-9..=1.0 - 1e-14).contains(level));
    level.ok_or("expected a number between 0 and 1, such as 0.95")
}
