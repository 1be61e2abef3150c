//! A prefix that has been built and then moved.

use std::fs;

use anyhow::Result;
use xtask::dist;
use xtask::platform::Platform;
use xtask::shell::{Run, root};
use xtask::target::Target;

use crate::user::{CMAKE_PAGE, GREETING, Project, assert_refused, link_flags};

const FIND: &str = "find_package(midq REQUIRED)\nadd_executable(app main.c)\n\
                    target_link_libraries(app midq::midq)\n";

fn with_prefix(target: Target) -> Result<Project> {
    let project = Project::with_program()?;
    project.command("cp").arg("-RP").arg(dist::build(target)?.prefix).arg("moved prefix").read()?;
    Ok(project)
}

fn configure(project: &Project, platform: Platform, more: &[&str]) -> Result<String> {
    let search = format!("-DCMAKE_PREFIX_PATH={}", project.path("moved prefix").display());
    project.configure(platform, &[&[&*search], more].concat())
}

#[test]
fn the_manual_is_right() -> Result<()> {
    let project = Project::with_program()?;
    for heading in ["Building a prefix", "find_package", "pkg-config"] {
        project.follow(CMAKE_PAGE, heading, &[])?;
    }
    let mut grep = project.command("grep");
    let tied = grep.args(["-rIlF"]).arg(root()).arg("prefix").attempt()?.stdout;
    assert_eq!(String::from_utf8(tied)?, "", "these files name the checkout");
    Ok(())
}

#[test]
fn a_project_without_c_links_the_shared_library() -> Result<()> {
    let project = with_prefix(Target::HOST)?;
    fs::copy(root().join("examples/cpp/latency.cpp"), project.path("main.cpp"))?;
    let lines = FIND.replace("main.c", "main.cpp").replace("midq::midq", "midq::shared");
    project.write_cmake("CXX", &format!("find_package(midq)\n{lines}"))?;
    configure(&project, Platform::HOST, &["-DCMAKE_CXX_STANDARD=17"])?;
    assert!(project.build_and_run(Platform::HOST)?.contains("p99.9"));
    let dynamic = project.command("readelf").args(["-d", "build/app"]).read()?;
    assert!(dynamic.contains("[libmidq.so.0.2]"), "{dynamic}");
    Ok(())
}

#[test]
fn a_request_for_this_release_or_an_earlier_one_is_accepted() -> Result<()> {
    let project = with_prefix(Target::HOST)?;
    let accepted = ["0.1", "0.2", "0.2.0 EXACT", "0.0...1", "0.0...0.2"];
    let refused = ["0.1.0 EXACT", "0.2.1", "0.3", "1", "0.0...<0.2", "0.3...0.4"];
    let mut lines = String::new();
    for request in accepted.iter().chain(&refused) {
        lines += &format!(
            "find_package(midq {request} QUIET)\n\
             message(STATUS \"[{request}] ${{midq_FOUND}}\")\n"
        );
    }
    project.write_cmake("C", &lines)?;
    let log = configure(&project, Platform::HOST, &[])?;
    for (requests, found) in [(&accepted[..], 1), (&refused, 0)] {
        for request in requests {
            assert!(log.contains(&format!("[{request}] {found}")), "{request}\n{log}");
        }
    }
    Ok(())
}

#[test]
fn a_cross_prefix_serves_its_own_target_and_names_any_other() -> Result<()> {
    for (board, other) in [
        (Platform::M4, Platform::M4F),
        (Platform::M3, Platform::M0),
        (Platform::RV32IMAFC, Platform::RV32IMAC),
        (Platform::AARCH64, Platform::M33),
    ] {
        let project = with_prefix(board.target)?;
        project.write_cmake("C", FIND)?;
        configure(&project, board, &[])?;
        assert_eq!(project.build_and_run(board)?, GREETING);
        let wanted = format!("makes code for {},", other.target.name);
        let held = format!("holds midq for {}.", board.target.name);
        assert_refused(configure(&project, other, &[]), &[&wanted, &held]);
    }
    Ok(())
}

#[test]
fn processor_flags_need_not_be_in_the_toolchain_file() -> Result<()> {
    let (project, bare) = (with_prefix(Target::M4F)?, Platform::M4F.with_cpu(""));
    project.write_cmake("C", FIND)?;
    assert_refused(configure(&project, bare, &[]), &["not a Cortex-M", "MIDQ_CPU_FLAGS"]);
    configure(&project, bare, &[&format!("-DMIDQ_CPU_FLAGS={}", Platform::M4F.cpu)])?;
    let options = format!("{} $<$<CONFIG:Debug>:-Og;-g>", Platform::M4F.cpu);
    project.write_cmake("C", &format!("add_compile_options({options})\n{FIND}"))?;
    configure(&project, bare, &[]).map(drop)
}

/// The Pico SDK's toolchain file is one that does.
#[test]
fn midq_dir_works_where_a_toolchain_hides_the_prefix_path() -> Result<()> {
    let (project, board) = (with_prefix(Target::M0)?, Platform::M0);
    project.write_cmake("C", FIND)?;
    let hidden =
        ["-DCMAKE_FIND_ROOT_PATH=/usr/lib/gcc", "-DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY"];
    assert_refused(configure(&project, board, &hidden), &["Could not find a package"]);
    let folder = format!("-Dmidq_DIR={}", project.path("moved prefix/lib/cmake/midq").display());
    project.configure(board, &[hidden[0], hidden[1], &folder])?;
    assert_eq!(project.build_and_run(board)?, GREETING);
    Ok(())
}

#[test]
fn pkg_config_links_firmware_without_a_warning() -> Result<()> {
    let (project, board) = (Project::with_program()?, Platform::M0);
    let mut query = project.command("pkg-config");
    query.env("PKG_CONFIG_PATH", dist::build(board.target)?.prefix.join("lib/pkgconfig"));
    let flags = query.args(["--static", "--cflags", "--libs", "midq"]).read()?;
    let mut gcc = project.command(board.target.tool_name("gcc"));
    gcc.args(board.flags()).args(link_flags(board)).args(["-Wl,--fatal-warnings", "main.c"]);
    gcc.args(flags.split_whitespace()).read()?;
    assert_eq!(board.run(&project.path("a.out"))?, GREETING);
    Ok(())
}
