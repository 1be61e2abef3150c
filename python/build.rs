//! Turns the C header into the Python module that declares it to cffi.

use std::env;
use std::path::Path;
use std::process::Command;

const SCRIPT: &str = "declare.py";
const HEADER: &str = "../include/midq.h";

fn main() {
    println!("cargo::rerun-if-changed={SCRIPT}");
    println!("cargo::rerun-if-changed={HEADER}");
    let python = env::var_os("PYO3_PYTHON").unwrap_or_else(|| "python3".into());
    let module = Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("_header.py");
    let status = Command::new(&python).args([SCRIPT, HEADER]).arg(module).status();
    assert!(
        status.is_ok_and(|it| it.success()),
        "{python:?} cannot run {SCRIPT}, which needs cffi"
    );
}
