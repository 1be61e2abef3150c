//! The C tests on an emulated ESP8266, the one Xtensa that stock Rust can compile for. No library is
//! shipped for it: rustc's own objects do not link, so its assembly goes through GNU as.

use anyhow::{Result, ensure};
use xtask::platform::Platform;
use xtask::program::{Program, WARNINGS};
use xtask::shell::{Run, cargo, command, files, in_parallel, scratch, stem};

const TARGET: &str = "boards/esp8266/xtensa-esp8266-none-elf.json";

#[test]
fn payloads_and_answers_equal_the_hosts() -> Result<()> {
    let folder = scratch("esp8266")?;
    let mut build = cargo("rustc");
    build.env("CARGO_TARGET_DIR", &folder);
    build.env("RUSTC_BOOTSTRAP", "1").args(["-Zbuild-std=core", "-Zjson-target-spec"]);
    build.args(["--package=midq-capi", "--features=exports", "--profile=firmware"]);
    // This libgcc leaves division and soft float to the chip's ROM, so Rust's own serve.
    let builtins = "--config=profile.firmware.package.compiler_builtins";
    let assembly = folder.join("builtins.s");
    build.arg("-Zprofile-rustflags").arg(format!("{builtins}.overflow-checks=false"));
    build.arg(format!("{builtins}.rustflags=['--emit=asm={}']", assembly.display()));
    build.args(["--target", TARGET, "--"]).arg(format!("--emit=asm={}/midq.s", folder.display()));
    // LLVM's Xtensa back end fails on `(x << 1) - 32768`, which the optimiser makes of other sums.
    // With these checks, it leaves them as they are written.
    build.env("CARGO_PROFILE_FIRMWARE_OVERFLOW_CHECKS", "true").read()?;
    let gcc = || {
        let mut gcc = command("xtensa-lx106-elf-gcc");
        gcc.args(["-mlongcalls", "-O1", "-ffp-contract=off"]);
        gcc
    };
    let objects = ["midq.o", "builtins.o"].map(|name| folder.join(name));
    for object in &objects {
        gcc().arg("-c").arg(object.with_extension("s")).arg("-o").arg(object).read()?;
    }

    let tests = [files("ffi-tests/narrow", &["c"])?, files("ffi-tests", &["c"])?].concat();
    in_parallel(&tests, |test| {
        let image = folder.join(stem(test));
        let mut link = gcc();
        link.args(WARNINGS).args([
            "-Iinclude",
            "-nostartfiles",
            "-Wl,--gc-sections,--no-relax,-znoexecstack",
        ]);
        link.args(["-Tboards/esp8266/image.ld", "boards/esp8266/start.c"]);
        link.arg(test).args(&objects).args(["-lm", "-o"]).arg(&image).read()?;
        let mut qemu = command("timeout");
        qemu.args("60 qemu-system-xtensa -M sim -cpu lx106 -semihosting -display none".split(' '));
        qemu.args(["-serial", "none"]);
        qemu.arg("-device").arg(format!("loader,file={},cpu-num=0", image.display()));
        let expected = Program::new(Platform::HOST, test).variant("for-xtensa").run()?;
        let printed = qemu.read()?;
        ensure!(printed == expected, "{} printed\n{printed}\nbut the host\n{expected}", stem(test));
        Ok(())
    })
    .map(drop)
}
