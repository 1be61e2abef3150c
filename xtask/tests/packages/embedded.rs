//! The packages for embedded build systems. fixtures/ stands in for the parts of each system that
//! only its own servers have; the manual says what that leaves untested.

use std::fs;
use std::sync::LazyLock;

use anyhow::Result;
use serde_json::json;
use xtask::package::{arduino_folders, compiles_for};
use xtask::platform::Platform;
use xtask::shell::{Run, root, target_dir};
use xtask::target::{Target, Toolchain};
use xtask::{dist, manual};

use crate::user::{GREETING, Project, assert_refused, link_flags};

const PAGE: &str = "docs/embedded-build-systems.md";

fn project_for(system: &str) -> Result<Project> {
    static PACKAGES: LazyLock<String> =
        LazyLock::new(|| manual::follow(PAGE, "Making the packages", root(), &[]).unwrap());
    assert!(PACKAGES.contains(&format!("dist/{system}/midq\n")), "{}", *PACKAGES);
    let project = Project::with_program()?;
    project.add_fixture(system)?;
    Ok(project)
}

#[test]
fn arduino_builds_the_example() -> Result<()> {
    let (project, board) = (project_for("arduino")?, Platform::M0);
    project.follow(PAGE, "Arduino", &[("SKETCHBOOK", "sketchbook")])?;
    fs::create_dir(project.path("build"))?;
    let mut builder = project.command("arduino-builder");
    builder.args(["-hardware=/usr/share/arduino-builder", "-hardware=hardware", "-tools=/usr/bin"]);
    builder.args(["-libraries=sketchbook/libraries", "-fqbn=tests:emulated:m0"]);
    builder.arg("-build-path").arg(project.path("build"));
    builder.arg(format!("-prefs=board.flags={}", board.flags().join(" ")));
    builder.arg(format!("-prefs=board.link_flags={}", link_flags(board).join(" ")));
    builder.arg("sketchbook/libraries/midq/examples/Summary/Summary.ino").read()?;
    // The core's input counts from 0 to 49 over and over, so 2% of the readings are 49.
    assert_eq!(board.run(&project.path("build/sketch.elf"))?, "p99 is from 49 to 49\n");
    Ok(())
}

#[test]
fn each_arduino_folder_has_the_archive_that_its_name_calls_for() -> Result<()> {
    project_for("arduino")?;
    for target in Target::firmware() {
        for folder in arduino_folders(target) {
            let archive = target_dir().join("dist/arduino/midq/src").join(folder).join("libmidq.a");
            assert!(fs::read(archive)? == fs::read(dist::build(target)?.archive())?, "{folder}");
            let flags = match (*folder, folder.split_once('/')) {
                ("esp32c2" | "esp32c3", _) => "-march=rv32imc -mabi=ilp32".into(),
                ("esp32p4", _) => "-march=rv32imafc -mabi=ilp32f".into(),
                _ if target.toolchain == Toolchain::RiscV => "-march=rv32imac -mabi=ilp32".into(),
                (_, Some((mcu, fpu))) => {
                    format!("-mcpu={mcu} -mfpu={}", fpu.replace("-hard", " -mfloat-abi=hard"))
                }
                (mcu, None) => format!("-mcpu={mcu}"),
            };
            assert_eq!(compiles_for(target.tool("gcc").args(flags.split(' ')))?, target.name);
        }
    }
    Ok(())
}

#[test]
fn platformio_links_each_boards_archive() -> Result<()> {
    let project = project_for("platformio")?;
    fs::create_dir(project.path("src"))?;
    fs::rename(project.path("main.c"), project.path("src/main.c"))?;
    let choose = |board: Platform| {
        let tools = board.target.tool_name("");
        let settings = json!({"tools": tools, "flags": board.flags(), "link": link_flags(board)});
        project.write("board.json", &settings.to_string())
    };
    let home = project.path("home").display().to_string();
    let offline = [
        ("PLATFORMIO_CORE_DIR", &*home),
        ("PLATFORMIO_SETTING_ENABLE_TELEMETRY", "no"),
        ("PLATFORMIO_DISABLE_UPGRADE_CHECK", "true"),
    ];
    for board in [Platform::M4F, Platform::RV32IMC] {
        choose(board)?;
        project.follow(PAGE, "PlatformIO", &offline)?;
        assert_eq!(board.run(&project.path(".pio/build/emulated/program"))?, GREETING);
    }
    choose(Platform::RV32IMC.with_cpu("-march=rv32im -mabi=ilp32"))?;
    assert_refused(project.follow(PAGE, "PlatformIO", &offline), &["less than RV32IMC"]);
    // A board that does not use the library is not held up by it.
    project.write("src/main.c", "int main(void) { return 0; }")?;
    project.follow(PAGE, "PlatformIO", &offline)?;
    Ok(())
}

#[test]
fn the_zephyr_module_follows_the_boards_flags() -> Result<()> {
    let project = project_for("zephyr")?;
    project.follow(PAGE, "Zephyr", &[])?;
    let module = format!("-DMODULE={}", target_dir().join("dist/zephyr/midq").display());
    // Zephyr keeps the processor's flags out of the toolchain file.
    let configure = |board: Platform| {
        let flags = format!("-DTOOLCHAIN_C_FLAGS={}", board.cpu.replace(' ', ";"));
        project.configure(board.with_cpu(""), &[&module, &flags])
    };
    for board in [Platform::M33F, Platform::RV32IMAC] {
        configure(board)?;
        assert_eq!(project.build_and_run(board)?, GREETING);
    }
    let unsupported = Platform::RV32IMC.with_cpu("-march=rv32i -mabi=ilp32");
    assert_refused(configure(unsupported), &["less than RV32IMC", "archives only for"]);
    project.write("prj.conf", "")?;
    configure(unsupported).map(drop)
}

#[test]
fn the_esp_idf_component_serves_only_risc_v() -> Result<()> {
    let project = project_for("esp-idf")?;
    project.follow(PAGE, "ESP-IDF", &[])?;
    for board in [Platform::RV32IMC, Platform::RV32IMAC, Platform::RV32IMAFC] {
        project.configure(board, &[])?;
        assert_eq!(project.build_and_run(board)?, GREETING);
    }
    assert_refused(project.configure(Platform::M3, &[]), &["thumbv7m", "only for riscv32imac"]);
    Ok(())
}
