//! Crates that depend on midq.

use anyhow::Result;
use xtask::shell::{Run, cargo};
use xtask::target::Target;

use crate::user::{Project, URL};

const PAGE: &str = "docs/rust.md";

#[test]
fn a_program_depends_on_a_git_url() -> Result<()> {
    Project::empty()?.follow(PAGE, "From a git repository", &[("MIDQ_URL", &URL)]).map(drop)
}

#[test]
fn no_std_firmware_builds_offline_from_the_package() -> Result<()> {
    Target::M0.require_rust()?;
    let project = Project::empty()?;
    project.follow(PAGE, "Firmware that builds offline", &[])?;
    // Each file's name, size and time. Root can write to read-only files, so permissions prove nothing.
    let snapshot =
        || project.command("find").args(["midq", "vendor", "-printf", "%p %s %T@\\n"]).read();
    let before = snapshot()?;
    // With no cache of crates, only the vendored sources can serve.
    let home = project.path("empty-cargo-home").display().to_string();
    project.follow(
        PAGE,
        "Building it",
        &[("CARGO_HOME", &home), ("CARGO_TARGET_DIR", "target")],
    )?;
    assert_eq!(before, snapshot()?, "the build wrote among its sources");
    assert!(project.path("target/thumbv6m-none-eabi/debug/firmware").exists());
    assert!(!project.path("vendor/cbindgen").exists(), "a dependent needs cbindgen");
    Ok(())
}

#[test]
fn each_crate_is_published_with_its_licences_and_readme() -> Result<()> {
    for name in ["midq", "midq-cli"] {
        let files = cargo("package").args(["--list", "--allow-dirty", "--package", name]).read()?;
        for file in ["LICENSE-APACHE", "LICENSE-MIT", "README.md"] {
            assert!(files.lines().any(|line| line == file), "{name} lacks {file}");
        }
    }
    Ok(())
}
