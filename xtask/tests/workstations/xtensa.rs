//! The C tests on an emulated ESP8266, the one Xtensa that stock Rust can compile for. No library is
//! shipped for it: rustc's own objects do not link, so its assembly goes through GNU as.

use anyhow::{Context, Result};
use xtask::platform::Platform;
use xtask::program::{Program, WARNINGS};
use xtask::shell::{Run, cargo, command, files, in_parallel, scratch, stem};

const TARGET: &str = "boards/esp8266/xtensa-esp8266-none-elf.json";

#[test]
fn payloads_and_answers_equal_the_hosts() -> Result<()> {
    let folder = scratch("esp8266")?;
    let mut build = cargo("rustc");
    build.env("RUSTC_BOOTSTRAP", "1").args(["-Zbuild-std=core", "-Zjson-target-spec"]);
    build.args(["--package=midq-capi", "--features=exports", "--profile=firmware"]);
    build.args(["--target", TARGET, "--"]).arg(format!("--emit=asm={}/midq.s", folder.display()));
    build.read()?;
    let gcc = || {
        let mut gcc = command("xtensa-lx106-elf-gcc");
        gcc.args(["-mlongcalls", "-O1", "-ffp-contract=off"]);
        gcc
    };
    let library = folder.join("midq.o");
    gcc().arg("-c").arg(folder.join("midq.s")).arg("-o").arg(&library).read()?;

    let tests = [files("ffi-tests/narrow", &["c"])?, files("ffi-tests", &["c"])?].concat();
    in_parallel(&tests, |test| {
        let image = folder.join(stem(test));
        let mut link = gcc();
        link.args(WARNINGS).args(["-Iinclude", "-nostartfiles", "-Wl,--gc-sections"]);
        link.args(["-Tboards/esp8266/image.ld", "boards/esp8266/start.c"]);
        link.args([test, &library]).args(["-lm", "-o"]).arg(&image).read()?;
        let mut qemu = command("timeout");
        qemu.args("300 qemu-system-xtensa -M sim -cpu lx106 -semihosting -display none".split(' '));
        qemu.arg("-device").arg(format!("loader,file={},cpu-num=0", image.display()));
        let expected = Program::new(Platform::HOST, test).variant("for-xtensa").run()?;
        assert_eq!(qemu.read().context(stem(test))?, expected, "{}", stem(test));
        Ok(())
    })
    .map(drop)
}
