//! Builds, checks and measures midq's C libraries. `cargo xtask --help` lists the commands.

pub mod bench;
pub mod demo;
pub mod dist;
pub mod firmware;
pub mod footprint;
pub mod header;
pub mod manual;
pub mod package;
pub mod platform;
pub mod program;
pub mod release;
pub mod seal;
pub mod shell;
pub mod suite;
pub mod target;
