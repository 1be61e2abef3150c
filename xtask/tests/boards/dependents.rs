use std::fs;
use std::path::Path;

use anyhow::Result;
use xtask::shell::{Run, cargo, command, root, scratch, target_dir};
use xtask::target::Target;

const PACKAGE: &str = concat!("midq-", env!("CARGO_PKG_VERSION"));

/// Each file's name, size and time. Root can write to read-only files, so permissions prove nothing.
fn snapshot(folders: [&Path; 2]) -> Result<String> {
    command("find").args(folders).args(["-printf", "%p %s %T@\\n"]).read()
}

#[test]
fn no_std_firmware_builds_offline_from_read_only_sources() -> Result<()> {
    Target::M0.require_rust()?;
    let folder = scratch("dependent")?;
    command("chmod").args(["-R", "u+w"]).arg(&folder).read()?;
    fs::remove_dir_all(&folder)?;
    fs::create_dir_all(folder.join("firmware/src"))?;
    let (firmware, midq, vendor) =
        (folder.join("firmware"), folder.join(PACKAGE), folder.join("vendor"));

    // The crate as it would be published, which is also a test of its list of files.
    cargo("package").args(["--quiet", "--package=midq", "--no-verify", "--allow-dirty"]).read()?;
    let package = target_dir().join(format!("package/{PACKAGE}.crate"));
    command("tar").arg("-xf").arg(package).current_dir(&folder).read()?;
    let manifest = format!(
        "[package]\nname = 'firmware'\nedition = '2024'\n\
         [dependencies]\nmidq.path = '../{PACKAGE}'\n[workspace]\n"
    );
    fs::write(firmware.join("Cargo.toml"), manifest)?;
    fs::copy(root().join("Cargo.lock"), firmware.join("Cargo.lock"))?;
    fs::copy(root().join("ffi-tests/linking/dependent.rs"), firmware.join("src/main.rs"))?;
    cargo("vendor").args(["--respect-source-config", "../vendor"]).current_dir(&firmware).read()?;
    command("chmod").args(["-R", "a-w"]).args([&midq, &vendor]).read()?;

    let before = snapshot([&midq, &vendor])?;
    let built = cargo("build")
        .args(["--frozen", "--message-format=json-render-diagnostics"])
        .args(["--config", "source.crates-io.replace-with='vendored'"])
        .args(["--config", "source.vendored.directory='../vendor'"])
        .args(Target::M0.rust_flags())
        .env("CARGO_TARGET_DIR", folder.join("target"))
        .current_dir(&firmware)
        .read();
    let after = snapshot([&midq, &vendor])?;
    command("chmod").args(["-R", "u+w"]).arg(&folder).read()?;
    let built = built?;
    assert!(built.contains("vendor/libm"), "the vendored sources were not used");
    assert!(!built.contains("cbindgen"), "a dependent compiled cbindgen");
    assert_eq!(before, after, "the build wrote among its sources");
    Ok(())
}
