//! Tests that need the cross tools and QEMU: `cargo test --package xtask --test boards`.

mod avr;
mod big_endian;
#[path = "../common/mod.rs"]
mod common;
mod examples;
mod linking;
mod neon;
