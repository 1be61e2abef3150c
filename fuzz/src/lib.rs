//! What must hold of any bytes. Each module's `check` panics if it does not.

pub mod order;
pub mod payload;
mod periods;
pub mod reader;
pub mod streams;
mod values;
mod window;

#[allow(dead_code)]
#[path = "../../tests/summary/oracle.rs"]
mod oracle;

/// Under `cargo fuzz`, a fuzz target. Otherwise, a program that checks the files that it is given.
#[macro_export]
macro_rules! target {
    ($check:path) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $check(bytes));

        #[cfg(not(fuzzing))]
        fn main() {
            std::env::args_os().skip(1).for_each(|path| $check(&std::fs::read(path).unwrap()));
        }
    };
}

/// Calls a generic function for the element type that has this number.
macro_rules! for_type {
    ($number:expr, $function:ident $arguments:tt) => {
        match $number % 8 {
            0 => $function::<i16> $arguments,
            1 => $function::<u16> $arguments,
            2 => $function::<i32> $arguments,
            3 => $function::<u32> $arguments,
            4 => $function::<i64> $arguments,
            5 => $function::<u64> $arguments,
            6 => $function::<f32> $arguments,
            _ => $function::<f64> $arguments,
        }
    };
}
use for_type;
