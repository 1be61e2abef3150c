//! Follows docs/languages.md, against a copy of the host's prefix.

use anyhow::Result;
use tempfile::tempdir;
use xtask::package::VERSION;
use xtask::shell::{Run, command, root};
use xtask::target::Target;
use xtask::{dist, manual};

const PAGE: &str = "docs/languages.md";

/// What the commands under a heading print, in a shell that the top of the page has prepared.
fn follow(heading: &str) -> Result<String> {
    let folder = tempdir()?;
    let (prefix, start_up) = (folder.path().join("prefix"), folder.path().join("start-up.sh"));
    command("cp").arg("-RP").arg(dist::build(Target::HOST)?.prefix).arg(&prefix).read()?;
    std::fs::write(&start_up, &manual::blocks(PAGE, "Other languages")?[0].text)?;
    let variables = [("PREFIX", &*prefix), ("MIDQ", root()), ("BASH_ENV", &start_up)];
    manual::follow(PAGE, heading, folder.path(), &variables.map(|(name, it)| (name, it.as_ref())))
}

fn check_example(heading: &str) -> Result<()> {
    let expected = format!("midq {VERSION}\n{}", manual::blocks(PAGE, "The examples")?[0].text);
    let output = follow(heading)?;
    assert!(output.ends_with(&expected), "{output}");
    Ok(())
}

#[test]
fn go() -> Result<()> {
    check_example("Go")
}

#[test]
fn java() -> Result<()> {
    check_example("Java")
}

#[test]
fn node() -> Result<()> {
    check_example("Node")
}

#[test]
fn ctypes() -> Result<()> {
    check_example("Python's ctypes")
}

#[test]
fn luajit() -> Result<()> {
    check_example("LuaJIT")
}

#[test]
fn cffi() -> Result<()> {
    follow("cffi").map(drop)
}

#[test]
fn bindgen() -> Result<()> {
    follow("bindgen").map(drop)
}
