//! Names the targets that have vector kernels or are small chips and, with the `header` feature, generates the C headers.

use std::env;

#[cfg(feature = "header")]
#[path = "build/header.rs"]
mod header;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(vector_kernels)");
    let needed = match env::var("CARGO_CFG_TARGET_ARCH").as_deref() {
        Ok("x86_64") => Some("sse2"),
        Ok("aarch64") => Some("neon"),
        _ => None,
    };
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    if features.split(',').any(|feature| Some(feature) == needed) {
        println!("cargo::rustc-cfg=vector_kernels");
    }
    println!("cargo::rustc-check-cfg=cfg(midq_small_chip)");
    let has_short_words = env::var("CARGO_CFG_TARGET_POINTER_WIDTH").is_ok_and(|bits| bits != "64");
    let has_vectors = features.split(',').any(|name| ["sse2", "neon", "simd128"].contains(&name));
    if has_short_words && !has_vectors {
        println!("cargo::rustc-cfg=midq_small_chip");
    }
    #[cfg(feature = "header")]
    header::generate().expect("cannot generate the C headers");
}
