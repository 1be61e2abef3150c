use anyhow::Result;
use xtask::platform::{AARCH64_SYSROOT, Platform};
use xtask::shell::{Run, cargo, require};
use xtask::target::Target;
use xtask::{demo, dist, header};

#[test]
fn the_kernels_unit_tests_pass() -> Result<()> {
    let linker = Target::AARCH64.tool_name("gcc");
    Target::AARCH64.require_rust()?;
    require(&linker)?;
    require("qemu-aarch64")?;
    let output = cargo("test")
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", linker)
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", "qemu-aarch64")
        .env("QEMU_LD_PREFIX", AARCH64_SYSROOT)
        .args(["--package", "midq", "--lib"])
        .args(Target::AARCH64.rust_flags())
        .arg("order::")
        .read()?;
    assert!(output.contains("test order::"), "no test ran:\n{output}");
    Ok(())
}

#[test]
fn the_library_chooses_neon() -> Result<()> {
    let report = demo::command(Platform::AARCH64, None)?.read()?;
    assert!(report.starts_with("kernel: neon\n"), "{report}");
    Ok(())
}

#[test]
fn the_libraries_export_what_the_header_declares() -> Result<()> {
    header::check_exports(&dist::build(Target::AARCH64)?)
}
