//! The C tests on 32-bit PowerPC under qemu-user. No library is shipped for it, so they link the unsealed one.

use anyhow::Result;
use xtask::dist::SYSTEM_LIBRARIES;
use xtask::platform::Platform;
use xtask::program::Program;
use xtask::shell::{Run, cargo, command, files, in_parallel, scratch, stem, target_dir};

const TARGET: &str = "powerpc-unknown-linux-gnu";

#[test]
#[ignore = "needs Rust's powerpc-unknown-linux-gnu, gcc-powerpc-linux-gnu and libc6-dev-powerpc-cross"]
fn payloads_and_answers_equal_the_hosts() -> Result<()> {
    cargo("build")
        .args(["--package", "midq-capi", "--features", "exports", "--target", TARGET])
        .read()?;
    let archive = target_dir().join(TARGET).join("debug/libmidq_capi.a");
    let tests = files("ffi-tests", &["c"])?;
    assert!(tests.len() > 10);
    in_parallel(&tests, |test| {
        let image = scratch("powerpc")?.join(stem(test));
        let mut gcc = command("powerpc-linux-gnu-gcc");
        gcc.args(["-O1", "-ffp-contract=off", "-static", "-Iinclude", "-o"])
            .args([&image, test, &archive]);
        gcc.args(SYSTEM_LIBRARIES).read()?;
        let expected = Program::new(Platform::HOST, test).variant("little-endian").run()?;
        assert_eq!(command("qemu-ppc").arg(image).read()?, expected, "{}", stem(test));
        Ok(())
    })
    .map(drop)
}
