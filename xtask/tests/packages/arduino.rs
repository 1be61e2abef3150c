//! The Arduino library. Debian's arduino-builder is older than precompiled libraries, so these tests
//! do what a newer one would: name the archive's folder, and leave out the source that stands in for it.

use std::fs;
use std::process::Command;

use anyhow::Result;
use xtask::dist;
use xtask::package::{arduino, compiles_for};
use xtask::platform::Platform;
use xtask::program::Program;
use xtask::shell::{Run, root, scratch, target_dir};
use xtask::target::{Target, Toolchain};

use crate::embedded::{PAGE, project_for};
use crate::user::{Project, assert_refused, link_flags};

const LIBRARY: &str = "sketchbook/libraries/midq";
const TINY_CORE: &str = "xtask/tests/packages/fixtures/arduino/hardware/tests/emulated/cores/tiny";

fn with_library(finds_archive: bool) -> Result<Project> {
    let project = project_for("arduino")?;
    project.follow(PAGE, "Arduino", &[("SKETCHBOOK", "sketchbook")])?;
    fs::create_dir(project.path("build"))?;
    if finds_archive {
        fs::remove_file(project.path(LIBRARY).join("src/unsupported_board.c"))?;
    }
    Ok(project)
}

fn builder(project: &Project, hardware: &str, board: &str) -> Command {
    let mut builder = project.command("arduino-builder");
    builder.args([
        "-hardware=/usr/share/arduino-builder",
        "-hardware",
        hardware,
        "-tools=/usr/bin",
    ]);
    builder.args(["-libraries=sketchbook/libraries", "-fqbn", board]);
    builder.arg("-build-path").arg(project.path("build"));
    builder
}

fn sketch(name: &str) -> String {
    format!("{LIBRARY}/examples/{name}/{name}.ino")
}

#[test]
fn the_summary_sketch_runs_on_a_cortex_m0() -> Result<()> {
    let (project, board) = (with_library(true)?, Platform::M0);
    let mut builder = builder(&project, "hardware", "tests:emulated:m0");
    builder.arg(format!("-prefs=board.flags={}", board.flags().join(" ")));
    builder.arg(format!("-prefs=board.link_flags={}", link_flags(board).join(" ")));
    builder.arg(sketch("Summary")).read()?;
    // The core's input counts from 0 to 49 over and over, so 2% of the readings are 49.
    assert_eq!(board.run(&project.path("build/sketch.elf"))?, "p99 is from 49 to 49\n");
    Ok(())
}

/// With Arduino's own core, which also refuses a sketch that is too large.
#[test]
fn the_spike_filter_prints_the_same_on_an_uno_as_on_the_host() -> Result<()> {
    const REPORTS: usize = 5;
    let project = with_library(true)?;
    let mut builder = builder(&project, "/usr/share/arduino/hardware", "arduino:avr:uno");
    let folder = project.path(LIBRARY).join("src/atmega328p");
    builder.arg(format!("-prefs=compiler.libraries.ldflags=-L{} -lmidq", folder.display()));
    // Debian's avr-gcc is older than the core expects, and lacks this in C++.
    builder.arg("-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=9");
    builder.arg(sketch("SpikeFilter")).read()?;
    let mut uno = Platform::AVR
        .with_cpu("-mmcu=atmega328p")
        .command(&project.path("build/SpikeFilter.ino.elf"))?;
    let printed = uno.arg(REPORTS.to_string()).read()?.replace('\r', "");

    let source = scratch("sketch")?.join("main.cpp");
    let main = format!(
        "#include <Arduino.h>\n#include <analogue.h>\n#include {:?}\nConsole Serial;\n\
         int analogRead(int) {{ return board_analogue_input(); }}\n\
         int main() {{ setup(); for (int i = 0; i < {REPORTS}; i++) loop(); }}\n",
        project.path(&sketch("SpikeFilter"))
    );
    fs::write(&source, main)?;
    let host = Program::new(Platform::HOST, source).flags(["-I".into(), root().join(TINY_CORE)]);
    assert_eq!(printed, host.sanitized().run()?);
    // The input has a spike at every 97th reading.
    let spikes = printed.lines().filter_map(|line| line.split_once("spikes ")?.1.parse().ok());
    assert_eq!(spikes.filter(|count: &u32| *count >= 200 / 97).count(), REPORTS, "{printed}");
    Ok(())
}

#[test]
fn a_board_without_an_archive_is_told_so() -> Result<()> {
    let project = with_library(false)?;
    let mut builder =
        builder(&project, "/usr/share/arduino/hardware", "arduino:avr:mega:cpu=atmega2560");
    let phrases = ["midq has no archive for this board", "an AVR outside the avr5 family"];
    assert_refused(builder.arg(sketch("SpikeFilter")).read(), &phrases);
    Ok(())
}

/// The compiler flags of the boards that look in a folder.
fn flags_for(folder: &str, toolchain: Toolchain) -> String {
    let (mcu, fpu) = folder.split_once('/').unwrap_or((folder, ""));
    let processor = match (mcu, toolchain) {
        ("esp32c2" | "esp32c3", _) => "-march=rv32imc -mabi=ilp32".into(),
        ("esp32p4", _) => "-march=rv32imafc -mabi=ilp32f".into(),
        (_, Toolchain::RiscV) => "-march=rv32imac -mabi=ilp32".into(),
        (_, Toolchain::Avr) => format!("-mmcu={mcu}"),
        ("mkl26z64", _) => "-mcpu=cortex-m0plus".into(),
        ("imxrt1062", _) => "-mcpu=cortex-m7".into(),
        _ if mcu.starts_with("mk") => "-mcpu=cortex-m4".into(),
        _ => format!("-mcpu={mcu}"),
    };
    match fpu.strip_suffix("-hard") {
        Some(unit) => format!("{processor} -mfpu={unit} -mfloat-abi=hard"),
        None => format!("{processor} {}", fpu.replace("--", " -")),
    }
}

#[test]
fn each_folder_has_the_archive_that_its_name_calls_for() -> Result<()> {
    project_for("arduino")?;
    let source = target_dir().join("dist/arduino/midq/src");
    for target in Target::firmware().into_iter().chain([Target::AVR]) {
        for folder in arduino::folders(target) {
            let archive = fs::read(source.join(&folder).join("libmidq.a"))?;
            assert!(archive == fs::read(dist::build(target)?.archive())?, "{folder}");
            let flags = flags_for(&folder, target.toolchain);
            assert_eq!(
                compiles_for(target.tool("gcc").args(flags.split_whitespace()))?,
                target.name
            );
        }
    }
    // Where Arduino CLI 1.5.1 looks for an UNO R4.
    assert!(source.join("cortex-m4/-mfpu=fpv4-sp-d16--mfloat-abi=hard").is_dir());
    Ok(())
}
