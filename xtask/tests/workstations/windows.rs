//! Programs are built by MinGW and run by Wine.

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use xtask::package::compiles_for;
use xtask::platform::Platform;
use xtask::shell::{Run, cargo, command, root};
use xtask::target::Target;
use xtask::{demo, dist, header, manual, suite};

const WINDOWS: Target = Target::MINGW;

#[test]
fn the_c_tests_print_what_linux_does() -> Result<()> {
    suite::run(&[Platform::WINE], &[]).map(drop)
}

#[test]
fn the_demo_prints_what_linux_does() -> Result<()> {
    let report = |platform| demo::command(platform, None)?.read();
    suite::same_output(
        "the demo",
        Platform::WINE,
        &report(Platform::WINE)?,
        &report(Platform::HOST)?,
    )
}

#[test]
fn the_dll_exports_exactly_what_the_header_declares() -> Result<()> {
    let dist = dist::build(WINDOWS)?;
    let listing = WINDOWS.tool("objdump").arg("-p").arg(dist.shared_library()).read()?;
    let (_, table) = listing.split_once("[Ordinal/Name Pointer] Table").expect("it has exports");
    let names = table.lines().skip(1).map_while(|line| Some(line.split_once("] ")?.1.to_owned()));
    assert_eq!(names.collect::<BTreeSet<_>>(), header::declared(&dist)?);
    Ok(())
}

#[test]
fn cmake_links_either_library() -> Result<()> {
    let (dist, project) = (dist::build(WINDOWS)?, tempfile::tempdir()?);
    let folder = project.path();
    manual::follow("docs/cmake.md", "The program", folder, &[])?;
    let lines = "cmake_minimum_required(VERSION 3.18)\nproject(app C)\nfind_package(midq REQUIRED)\n\
        foreach(kind midq shared)\nadd_executable(${kind} main.c)\n\
        target_link_libraries(${kind} midq::${kind})\nendforeach()\n";
    fs::write(folder.join("CMakeLists.txt"), lines)?;
    let mut cmake = command("cmake");
    cmake.current_dir(folder).args([".", "-DCMAKE_SYSTEM_NAME=Windows"]);
    cmake.env("CC", WINDOWS.tool_name("gcc")).env("CMAKE_PREFIX_PATH", &dist.prefix).read()?;
    command("cmake").arg("--build").arg(folder).read()?;

    let run = |program| Platform::WINE.run(&folder.join(program));
    assert_eq!(run("midq.exe")?, "the median is 513\r\n");
    assert!(run("shared.exe").is_err(), "it does not need the DLL");
    fs::copy(dist.shared_library(), folder.join("midq.dll"))?;
    assert_eq!(run("shared.exe")?, "the median is 513\r\n");
    Ok(())
}

#[test]
fn the_command_lines_tests_pass() -> Result<()> {
    let mut test = cargo("test");
    let wine = Platform::WINE.command(root())?;
    test.envs(wine.get_envs().filter_map(|(name, value)| Some((name, value?))));
    test.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine");
    test.arg("--package=midq-cli").args(WINDOWS.rust_flags()).read().map(drop)
}

#[test]
fn the_other_tests_compile() -> Result<()> {
    let mut check = cargo("check");
    check.args(["--workspace", "--tests", "--examples"]).args(WINDOWS.rust_flags()).read().map(drop)
}

#[test]
fn clang_cl_accepts_the_header_and_names_its_target() -> Result<()> {
    let clang_cl = || {
        let mut clang = command("clang");
        clang.args(["--driver-mode=cl", "--target=x86_64-pc-windows-msvc"]);
        clang
    };
    for language in [["/TC", "/std:c11"], ["/TP", "/std:c++17"]] {
        let flags = ["/Zs", "/W4", "/WX", "/clang:-ffreestanding", "include/midq.h"];
        clang_cl().args(language).args(flags).read()?;
    }
    assert_eq!(compiles_for(&mut clang_cl())?, Target::MSVC.name);
    Ok(())
}
