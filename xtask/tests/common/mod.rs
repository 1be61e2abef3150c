//! Checks that apply both to the host and to boards.

use std::path::PathBuf;

use anyhow::Result;
use xtask::dist::{self, SYSTEM_LIBRARIES};
use xtask::firmware::rust_archive;
use xtask::platform::Platform;
use xtask::program::Program;

/// One of the programs in ffi-tests/linking.
pub fn linking(platform: Platform, name: &str) -> Program {
    Program::new(platform, format!("ffi-tests/linking/{name}.c"))
}

pub fn links_beside_another_rust_library(platform: Platform) -> Result<()> {
    let ours = dist::build(platform.target)?.archive();
    let system = if platform == Platform::HOST { &SYSTEM_LIBRARIES[..] } else { &[] };
    for lto in [false, true] {
        let theirs = rust_archive(platform.target, "ffi-tests/linking/neighbour.rs", lto)?;
        for order in [[&ours, &theirs], [&theirs, &ours]] {
            let libraries = order.into_iter().cloned().chain(system.iter().map(PathBuf::from));
            let flags = lto.then_some("-flto");
            linking(platform, "two_libraries").flags(flags).libraries(libraries).run()?;
        }
    }
    Ok(())
}

pub fn works_with_either_enum_size(platform: Platform) -> Result<()> {
    for flag in ["-fshort-enums", "-fno-short-enums"] {
        linking(platform, "calling_convention").variant(flag).flags([flag]).run()?;
    }
    Ok(())
}
