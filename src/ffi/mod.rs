//! The C entry points. They check pointers and forward; no statistics live here.
//!
//! Each file under `typed/` is compiled once for each element type, `integer/` for the integers
//! and `float/` for the floats. There, `Elem` is the type, `symbol!("sort")` is the exported name
//! `midq_f32_sort`, and a type named `midq_T_thing` appears in the header as `midq_f32_thing`.
//! The outlines in `topics/` say where in the headers each name goes.
//!
//! An object in the caller's storage starts with its tag, so that making one there ends any other.
//! `#[cfg_attr(true, repr(C))]` fixes that order without showing the fields to cbindgen.
//!
//! # Safety
//!
//! Every entry point has one contract: a pointer that is not null points to as many values as its
//! length says, and nothing else writes them, or reads those that midq may write, during the call.
//! Each `unsafe` block in an entry point rests on that contract alone.
#![allow(unsafe_code, non_camel_case_types, clippy::missing_safety_doc, clippy::duplicate_mod)]

mod arguments;
mod basics;
#[cfg(feature = "std")]
mod callbacks;
mod inference;
#[cfg(feature = "std")]
mod lanes;
mod mixed_drift;
mod models;
mod quartiles;
mod radix;
mod relations;
mod rolling;
mod sizes;
mod streams;
mod summary;
mod tables;
mod view;

macro_rules! mount {
    ($($module:ident, $element:ident, $kind:literal;)*) => {$(
        #[path = "."]
        mod $module {
            type Elem = $element;

            macro_rules! symbol {
                ($name:literal) => {
                    concat!("midq_", stringify!($element), "_", $name)
                };
            }

            #[path = "typed/mod.rs"]
            pub(super) mod typed;
            #[path = $kind]
            mod kind;
        }
    )*};
}

mount! {
    for_f32, f32, "float/mod.rs";
    for_f64, f64, "float/mod.rs";
    for_i16, i16, "integer/mod.rs";
    for_u16, u16, "integer/mod.rs";
    for_i32, i32, "integer/mod.rs";
    for_u32, u32, "integer/mod.rs";
    for_i64, i64, "integer/mod.rs";
    for_u64, u64, "integer/mod.rs";
}
