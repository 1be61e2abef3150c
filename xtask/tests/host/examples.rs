use anyhow::{Result, ensure};
use xtask::platform::Platform;
use xtask::program::Program;
use xtask::shell::{Run, cargo, command, files, in_parallel, stem, target_dir};

#[test]
fn every_c_example_runs() -> Result<()> {
    let examples = [files("examples/c", &["c"])?, files("examples/cpp", &["cpp"])?].concat();
    in_parallel(&examples, |example| {
        let output = Program::new(Platform::HOST, example).sanitized().run()?;
        ensure!(!output.is_empty(), "{} printed nothing", example.display());
        Ok(())
    })
    .map(drop)
}

#[test]
fn every_rust_example_runs() -> Result<()> {
    // With --workspace, these are the builds that `cargo test --workspace` has already made.
    cargo("build").args(["--quiet", "--workspace", "--examples"]).read()?;
    for name in files("examples", &["rs"])?.iter().map(|example| stem(example)) {
        let output = command(target_dir().join("debug/examples").join(&name)).read()?;
        assert!(!output.is_empty(), "{name} printed nothing");
        assert!(name != "readings" || output.contains("512.4444"), "{output}");
    }
    Ok(())
}
