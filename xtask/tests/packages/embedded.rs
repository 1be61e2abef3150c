//! The packages for embedded build systems. fixtures/ stands in for the parts of each system that
//! only its own servers have; the manual says what that leaves untested.

use std::fs;
use std::sync::LazyLock;

use anyhow::Result;
use serde_json::json;
use xtask::platform::Platform;
use xtask::shell::{Run, command, root, target_dir};
use xtask::target::Target;
use xtask::{manual, seal};

use crate::user::{GREETING, Project, assert_refused, link_flags};

pub const PAGE: &str = "docs/embedded-build-systems.md";

pub fn project_for(system: &str) -> Result<Project> {
    static PACKAGES: LazyLock<String> =
        LazyLock::new(|| manual::follow(PAGE, "Making the packages", root(), &[]).unwrap());
    assert!(PACKAGES.contains(&format!("dist/{system}/midq\n")), "{}", *PACKAGES);
    // The C++ header finds all its parts in the package.
    let headers = if system == "arduino" { "src" } else { "include" };
    let header = target_dir().join("dist").join(system).join("midq").join(headers).join("midq.hpp");
    command("g++").args(["-std=c++17", "-fsyntax-only", "-xc++"]).arg(header).read()?;
    let project = Project::with_program()?;
    project.add_fixture(system)?;
    Ok(project)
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
fn the_esp_idf_component_serves_each_risc_v_chip() -> Result<()> {
    let project = project_for("esp-idf")?;
    project.follow(PAGE, "ESP-IDF", &[])?;
    for board in [Platform::RV32IMC, Platform::RV32IMAC, Platform::RV32IMAFC] {
        project.configure(board, &[])?;
        assert_eq!(project.build_and_run(board)?, GREETING);
    }
    assert_refused(project.configure(Platform::M3, &[]), &["thumbv7m", "only for riscv32imac"]);
    Ok(())
}

/// A handler in IRAM may not touch flash, and on the ESP32-P4 it may not touch the FPU.
#[test]
fn esp_idfs_fragment_covers_every_push_and_integer_pushes_leave_the_fpu_alone() -> Result<()> {
    let (project, target) = (project_for("esp-idf")?, Target::RV32IMAFC);
    let archive = target_dir().join("dist/esp-idf/midq/lib").join(target.name).join("libmidq.a");
    let link = |is_wanted: &dyn Fn(&str) -> bool| {
        let names = seal::exports(&archive)?.into_iter().filter(|name| is_wanted(name));
        let mut ld = target.tool("ld");
        ld.args(["--gc-sections", "-e0"]).args(names.map(|name| format!("-u{name}")));
        ld.arg(&archive).arg("-o").arg(project.path("image")).read()?;
        target.tool("objdump").args(["-hd", "--no-show-raw-insn"]).arg(project.path("image")).read()
    };
    let uses_flash =
        |listing: &str| [" .text ", " .rodata ", " .sdata "].iter().any(|it| listing.contains(it));
    let uses_fpu = |listing: &str| listing.replace(":\tfence", "").contains(":\tf");

    let pushes = link(&|name| name.contains("_push"))?;
    assert!(pushes.contains(" .midq_push_text ") && !uses_flash(&pushes) && uses_fpu(&pushes));
    let of_integers = link(&|name| name.contains("_push") && !name.starts_with("midq_f"))?;
    assert!(of_integers.contains("<midq_u16_summary_push>") && !uses_fpu(&of_integers));
    assert!(uses_flash(&link(&|name| name == "midq_u16_summary_encode")?));
    Ok(())
}
