//! Tests of the C library that need only the host's C and C++ compilers.
//!
//! Those that read ELF files, or rely on GCC's messages and sanitizers, run only on Linux.

#[cfg(target_os = "linux")]
#[path = "../common/mod.rs"]
mod common;
mod demo;
mod examples;
#[cfg(target_os = "linux")]
mod header;
#[cfg(target_os = "linux")]
mod languages;
#[cfg(target_os = "linux")]
mod linking;
mod runner;
