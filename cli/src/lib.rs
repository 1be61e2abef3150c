//! The reader of the `midq` command: columns of numbers and devices' payloads, from files as people
//! save them. It is a library only so that it can be fuzzed, and its API may change in any release.

mod reader;

pub use reader::*;
