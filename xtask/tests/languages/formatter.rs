//! Runs the tests of js/formatter.js, which are in Python because they need its integers.

use anyhow::Result;
use xtask::dist;
use xtask::shell::{Run, command, require};
use xtask::target::Target;

#[test]
fn reads_payloads_as_the_library_does() -> Result<()> {
    require("duk")?;
    let mut python = command("python3");
    python.env("MIDQ_PREFIX", dist::build(Target::HOST)?.prefix);
    python.arg("js/tests/test_formatter.py").read().map(drop)
}
