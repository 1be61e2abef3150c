//! The streaming summary, against a sorted copy of its input.

mod bounds;
mod bytes;
mod estimates;
mod frames;
mod movement;
mod oracle;
mod periods;
mod pitfalls;
mod quality;
mod soak;
mod streams;
mod tightness;
mod versions;
