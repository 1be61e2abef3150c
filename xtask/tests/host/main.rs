//! Tests of the C library that need only the host's C and C++ compilers.

#[path = "../common/mod.rs"]
mod common;
mod demo;
mod examples;
mod header;
mod languages;
mod linking;
mod runner;
