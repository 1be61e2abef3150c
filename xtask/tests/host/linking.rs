use std::ffi::OsString;
use std::fs;

use anyhow::Result;
use xtask::dist;
use xtask::platform::Platform;
use xtask::seal::Symbols;
use xtask::shell::{Run, command, scratch};
use xtask::target::Target;

use crate::common::{self, linking};

#[test]
fn the_application_keeps_the_systems_libm() -> Result<()> {
    let archive = OsString::from(dist::build(Target::HOST)?.archive());
    let system = dist::SYSTEM_LIBRARIES.map(OsString::from);
    let archive = std::slice::from_ref(&archive);
    for libraries in [[archive, &system].concat(), [&system, archive].concat()] {
        let program = linking(Platform::HOST, "runtime").flags(["-fno-builtin"]);
        let image = program.libraries(libraries).build()?;
        Platform::HOST.run(&image)?;
        let imports = Symbols::of(&image)?.undefined;
        for name in ["memset", "sqrtf", "cbrt"] {
            let is_imported = imports.iter().any(|import| import.split('@').next() == Some(name));
            assert!(is_imported, "{name} does not come from the system");
        }
    }
    Ok(())
}

#[test]
fn links_beside_another_rust_library() -> Result<()> {
    common::links_beside_another_rust_library(Platform::HOST)
}

#[test]
fn works_with_either_enum_size() -> Result<()> {
    common::works_with_either_enum_size(Platform::HOST)
}

#[test]
fn bad_storage_is_refused() -> Result<()> {
    linking(Platform::HOST, "storage").sanitized().run().map(drop)
}

#[test]
fn the_shared_library_works_from_a_moved_prefix() -> Result<()> {
    let folder = scratch("moved")?;
    fs::remove_dir_all(&folder)?;
    command("cp").arg("-RP").args([&dist::build(Target::HOST)?.prefix, &folder]).read()?;
    let mut gcc = Target::HOST.tool("gcc");
    gcc.args(["-Iffi-tests", "ffi-tests/linking/calling_convention.c", "-I"]);
    gcc.arg(folder.join("include")).arg("-L").arg(folder.join("lib"));
    gcc.args(["-lmidq", "-Wl,-rpath,$ORIGIN/lib", "-o"]).arg(folder.join("main")).read()?;
    assert!(Symbols::of(&folder.join("main"))?.undefined.contains("midq_f32_median"));
    // Only linking needs the name without a version.
    fs::remove_file(folder.join("lib/libmidq.so"))?;
    Platform::HOST.run(&folder.join("main")).map(drop)
}
