//! Builds a benchmark with its peers, and runs it on both Cortex-M boards.

use std::env;
use std::path::Path;

use anyhow::Result;

use super::peers;
use crate::dist;
use crate::platform::Platform;
use crate::program::Program;
use crate::shell::{Run, command, files, in_parallel, scratch, stem};

const BOARDS: [Platform; 2] = [Platform::M0, Platform::M4F];
pub const NAMES: &str = "M0 / M4F";

/// What the program prints on each board.
pub fn run(source: &Path, has_peers: bool) -> Result<Vec<String>> {
    let programs = BOARDS.iter().map(|&board| program(board, source, has_peers));
    in_parallel(&programs.collect::<Result<Vec<_>>>()?, Program::run)
}

/// The benchmark with its peers: a Rust file of the same name, CMSIS-DSP for the sorts, and KLL
/// for the summary. Without `has_peers` none is fetched, and the slowest are not run.
fn program(board: Platform, source: &Path, has_peers: bool) -> Result<Program> {
    let seed = env::var("MIDQ_SEED").ok().map(|seed| format!("-DBENCH_SEED={seed}u"));
    let only_ours = (!has_peers).then(|| "-DONLY_OURS".into());
    let mut program = Program::new(board, source).flags(seed.into_iter().chain(only_ours));
    let folder = scratch(Path::new("bench").join(board.name))?;
    let mut libraries = vec![dist::build(board.target)?.archive(), "-lm".into()];
    if source.with_extension("rs").exists() {
        let archive = folder.join(format!("{}.a", stem(source)));
        let mut rustc = command("rustc");
        rustc.args([
            "--edition=2024",
            "--crate-type=staticlib",
            "-Copt-level=3",
            "-Clto",
            "--target",
        ]);
        rustc
            .arg(board.target.name)
            .arg("-o")
            .arg(&archive)
            .arg(source.with_extension("rs"))
            .read()?;
        // The C libraries come first, or Rust's soft float would stand in for the C peers' own.
        libraries.extend(["-lc".into(), "-lgcc".into(), archive]);
    }
    if has_peers && stem(source) == "order" {
        let cmsis = peers::cmsis()?;
        let mut flags = vec!["-DWITH_CMSIS".into(), "-D__GNUC_PYTHON__".into()];
        flags.extend(
            ["Include", "PrivateInclude"]
                .map(|headers| format!("-isystem{}", cmsis.join(headers).display())),
        );
        let mut sorts = files(&cmsis.join("Source/SupportFunctions").to_string_lossy(), &["c"])?;
        sorts.retain(|path| stem(path).contains("sort"));
        for sort in sorts {
            let object = folder.join(format!("{}.o", stem(&sort)));
            let mut compile = board.target.tool("gcc");
            compile
                .args(board.flags())
                .args(&flags)
                .args(["-O2", "-c", "-o"])
                .arg(&object)
                .arg(sort)
                .read()?;
            libraries.insert(0, object);
        }
        program = program.flags(flags);
    }
    if has_peers && stem(source) == "summary" {
        let tree = peers::datasketches()?;
        let headers = |part| format!("-isystem{}", tree.join(part).join("include").display());
        program = program.flags(["-DWITH_KLL".into(), headers("common"), headers("kll")]);
    }
    Ok(program.libraries(libraries))
}
