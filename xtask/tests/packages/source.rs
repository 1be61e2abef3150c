//! CMake projects that build midq themselves.

use anyhow::Result;
use xtask::platform::Platform;
use xtask::shell::{Run, root, target_dir};

use crate::user::{CMAKE_PAGE, GREETING, Project, URL, assert_refused};

/// Shares the archives that are already built.
fn reuse() -> String {
    format!("-DMIDQ_CARGO_TARGET_DIR={}", target_dir().display())
}

fn with_subdirectory() -> Result<Project> {
    let project = Project::with_program()?;
    let lines = "add_executable(app main.c)\ntarget_link_libraries(app midq::midq)\n";
    project
        .write_cmake("C", &format!("add_subdirectory([[{}]] midq)\n{lines}", root().display()))?;
    Ok(project)
}

#[test]
fn fetch_content_builds_a_git_url_from_nothing() -> Result<()> {
    let project = Project::with_program()?;
    // Optimising would test nothing more, and take several times as long.
    let variables = [
        ("MIDQ_URL", URL.as_str()),
        ("CARGO_PROFILE_DEV_OPT_LEVEL", "0"),
        ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
        ("CARGO_PROFILE_RELEASE_LTO", "off"),
    ];
    project.follow(CMAKE_PAGE, "FetchContent", &variables)?;
    let mut git = project.command("git");
    let written = git.args(["-C", "build/_deps/midq-src", "status", "-s", "--ignored"]).read()?;
    assert_eq!(written, "");
    Ok(())
}

#[test]
fn the_manuals_toolchain_file_works() -> Result<()> {
    let heading = "add_subdirectory, with a cross toolchain";
    Project::with_program()?.follow(CMAKE_PAGE, heading, &[]).map(drop)
}

#[test]
fn add_subdirectory_builds_for_the_toolchain() -> Result<()> {
    let project = with_subdirectory()?;
    for platform in [Platform::HOST, Platform::AARCH64, Platform::M0, Platform::RV32IMAFC] {
        project.configure(platform, &[&reuse()])?;
        assert_eq!(project.build_and_run(platform)?, GREETING);
    }
    Ok(())
}

#[test]
fn a_processor_without_a_library_is_named() -> Result<()> {
    let board = Platform::RV32IMC.with_cpu("-march=rv64imac -mabi=lp64");
    assert_refused(with_subdirectory()?.configure(board, &[]), &["makes code for 64-bit RISC-V"]);
    Ok(())
}

#[test]
fn the_checkout_installs_a_prefix() -> Result<()> {
    let project = Project::with_program()?;
    project.command("cmake").arg("-S").arg(root()).args(["-Bmidq", &reuse()]).read()?;
    project.command("cmake").args(["--build", "midq"]).read()?;
    project.command("cmake").args(["--install", "midq", "--prefix", "prefix"]).read()?;
    project.follow(CMAKE_PAGE, "pkg-config", &[]).map(drop)
}
