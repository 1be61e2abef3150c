//! Links Highway and the shipped C library, when `cargo xtask bench` says where they are.

use std::env;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(c_library, highway)");
    println!("cargo::rerun-if-changed=peers.cpp");
    println!("cargo::rerun-if-env-changed=MIDQ_PREFIX");
    println!("cargo::rerun-if-env-changed=HIGHWAY_PREFIX");
    if let Ok(prefix) = env::var("HIGHWAY_PREFIX") {
        let mut peers = cc::Build::new();
        peers.cpp(true).std("c++17").warnings_into_errors(true).file("peers.cpp");
        for object in
            peers.flag("-isystem").flag(format!("{prefix}/include")).compile_intermediates()
        {
            println!("cargo::rustc-link-arg-bin=order={}", object.display());
        }
        println!("cargo::rustc-cfg=highway");
        println!("cargo::rustc-link-arg-bin=order={prefix}/lib/libhwy_contrib.so");
        println!("cargo::rustc-link-arg-bin=order={prefix}/lib/libhwy.so");
        println!("cargo::rustc-link-arg-bin=order=-Wl,-rpath,{prefix}/lib");
    }
    if let Ok(prefix) = env::var("MIDQ_PREFIX") {
        println!("cargo::rerun-if-changed={prefix}/lib/libmidq.a");
        println!("cargo::rustc-cfg=c_library");
        println!("cargo::rustc-link-arg-bin=order={prefix}/lib/libmidq.a");
        println!("cargo::rustc-link-arg-bin=order=-lc");
    }
}
