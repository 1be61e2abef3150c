//! The streaming summary, against a sorted copy of its input.

mod bounds;
mod bytes;
mod estimates;
mod oracle;
mod pitfalls;
mod quality;
mod soak;
mod streams;
mod tightness;
mod versions;
