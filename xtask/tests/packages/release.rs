//! The files that are published.

use std::fs;

use anyhow::Result;
use xtask::package::VERSION;
use xtask::platform::Platform;
use xtask::release;
use xtask::shell::Run;

use crate::user::{GREETING, Project};

#[test]
fn the_bundles_match_their_checksums_repeat_and_unpack_to_a_prefix() -> Result<()> {
    let (project, board) = (Project::with_program()?, Platform::M3);
    for folder in ["first", "second"] {
        release::bundle(&[board.target], &project.path(folder))?;
    }
    let sums = |folder| fs::read(project.path(folder).join("SHA256SUMS"));
    assert_eq!(sums("first")?, sums("second")?);
    let mut check = project.command("sha256sum");
    let checked = check.args(["-c", "SHA256SUMS"]).current_dir(project.path("first")).read()?;
    let names = ["arduino", "platformio", board.target.name, "zephyr"];
    assert_eq!(checked, names.map(|name| format!("midq-{VERSION}-{name}.zip: OK\n")).concat());

    project.command("unzip").arg(format!("first/midq-{VERSION}-{}.zip", names[2])).read()?;
    let lines = "find_package(midq REQUIRED PATHS midq)\nadd_executable(app main.c)\n\
                 target_link_libraries(app midq::midq)\n";
    project.write_cmake("C", lines)?;
    project.configure(board, &[])?;
    assert_eq!(project.build_and_run(board)?, GREETING);
    Ok(())
}
