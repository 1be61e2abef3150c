//! Calls the library from other languages: `cargo test --package xtask --test languages`.
//!
//! It needs Go, Java and JNA, Node and npm, Python with cffi, LuaJIT, bindgen and Duktape.

mod examples;
mod formatter;
