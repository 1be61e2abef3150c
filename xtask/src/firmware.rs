//! `cargo xtask check-firmware`: proves the promises of each firmware archive.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::dist::{self, Dist};
use crate::footprint::{Analysis, Fault, Footprint};
use crate::header;
use crate::platform::Platform;
use crate::program::Program;
use crate::seal::{Symbols, seal};
use crate::shell::{Run, command, in_parallel, scratch, stem};
use crate::target::Target;

/// The functions in ffi-tests/firmware/controls.rs that must be rejected, and why.
const CONTROLS: [(&str, Fault); 12] = [
    ("midq_indexes", Fault::Panic),
    ("midq_divides", Fault::Panic),
    ("midq_allocates", Fault::Allocation),
    ("midq_formats", Fault::Formatting),
    ("midq_needs_the_application", Fault::UndefinedSymbol),
    ("midq_counts_calls", Fault::GlobalState),
    ("midq_calls_itself", Fault::Recursion),
    ("midq_calls_in_a_circle", Fault::Recursion),
    ("midq_sorts_with_core", Fault::Recursion),
    ("midq_calls_a_pointer", Fault::IndirectCall),
    ("midq_jumps_to_a_pointer", Fault::IndirectCall),
    ("midq_moves_the_stack", Fault::UnknownFrame),
];
/// Those that must be accepted, and the size of the array that each keeps on the stack.
const ACCEPTED: [(&str, u64); 3] =
    [("midq_switches", 0), ("midq_takes_600_bytes", 600), ("midq_takes_6000_bytes", 6000)];

/// Checks each board's archive, and prints the footprints of the exports whose names contain one
/// of `patterns`.
pub fn check(boards: &[Platform], patterns: &[String]) -> Result<()> {
    dist::build_all(&boards.iter().map(|board| board.target).collect::<Vec<_>>())?;
    in_parallel(boards, |&board| {
        print!("{}", check_board(board, patterns).context(board.target.name)?);
        Ok(())
    })
    .map(drop)
}

fn check_board(board: Platform, patterns: &[String]) -> Result<String> {
    let dist = dist::build(board.target)?;
    let analysis = Analysis::of(board.target)?;
    analysis.check()?;
    let needed = Symbols::of(&dist.archive())?.undefined;
    ensure!(needed.is_empty(), "the archive needs {needed:?}");
    check_controls(board.target)?;
    check_linked_flash(&dist, &analysis)?;
    let painted = check_painted_stack(board, &analysis)?;
    let exports = analysis.exports();
    let path = dist.prefix.join("footprint.md");
    fs::write(&path, table(&analysis, &exports, false)?)?;
    header::check_exports(&dist)?;

    let Footprint { flash, stack } = analysis.footprint(&exports)?;
    let mut report = format!(
        "{}: {} exports keep every promise, in {flash} B of flash and at most {stack} B of stack; \
         {painted} painted calls agree\n  {}\n",
        board.target.name,
        exports.len(),
        path.display(),
    );
    if !patterns.is_empty() {
        let mut chosen = exports;
        chosen.retain(|name| patterns.iter().any(|pattern| name.contains(pattern)));
        ensure!(!chosen.is_empty(), "no export's name contains any of {patterns:?}");
        writeln!(report, "\n{}", table(&analysis, &chosen, true)?)?;
    }
    Ok(report)
}

fn table(analysis: &Analysis, exports: &[&str], with_paths: bool) -> Result<String> {
    let mut table = String::from("| function | flash, B | stack, B |");
    table += if with_paths { " deepest path |\n|---|--:|--:|---|\n" } else { "\n|---|--:|--:|\n" };
    for &name in exports {
        let Footprint { flash, stack } = analysis.footprint(&[name])?;
        write!(table, "| {name} | {flash} | {stack} |")?;
        if with_paths {
            let steps = analysis.deepest_path(name)?.into_iter().map(|(function, frame)| {
                format!("{} {frame}", function.rsplit("::").next().unwrap_or(function))
            });
            write!(table, " {} |", steps.collect::<Vec<_>>().join(", "))?;
        }
        table.push('\n');
    }
    let Footprint { flash, stack } = analysis.footprint(exports)?;
    Ok(table + &format!("| all of these | {flash} | {stack} |\n"))
}

/// Compiles one Rust file into an ordinary, unsealed static library.
pub fn rust_archive(target: Target, source: &str, lto: bool) -> Result<PathBuf> {
    let name = format!("lib{}_{lto}.a", stem(Path::new(source)));
    let archive = scratch(Path::new("rust").join(target.name))?.join(name);
    let mut rustc = command("rustc");
    rustc.args([
        "--edition=2024",
        "--crate-type=staticlib",
        "-Copt-level=s",
        "-Cpanic=abort",
        "-Dwarnings",
    ]);
    rustc.args(lto.then_some("-Clto")).args(target.rust_flags());
    rustc.arg(source).arg("-o").arg(&archive).read()?;
    Ok(archive)
}

/// Shows that the analysis can fail, and that it fails for the right reasons.
fn check_controls(target: Target) -> Result<()> {
    let raw = rust_archive(target, "ffi-tests/firmware/controls.rs", true)?;
    let sealed = raw.with_file_name("controls.o");
    seal(target, &raw, &sealed)?;
    let analysis = Analysis::of_library(target, &sealed)?;
    for (name, fault) in CONTROLS {
        let found = analysis.violations(&[name])?;
        ensure!(found.iter().any(|it| it.fault == fault), "{name} shows {found:?}, not {fault:?}");
    }
    for (name, array) in ACCEPTED {
        let (found, stack) = (analysis.violations(&[name])?, analysis.footprint(&[name])?.stack);
        ensure!(found.is_empty(), "{name} is sound, but shows {found:?}");
        ensure!((array..=array + 64).contains(&stack), "{name} cannot take {stack} B of stack");
    }
    Ok(())
}

/// Compares the flash figures with images that hold one export each.
fn check_linked_flash(dist: &Dist, analysis: &Analysis) -> Result<()> {
    let image = scratch("flash")?.join(dist.target.name);
    for name in ["midq_u16_sort", "midq_f64_quantile"] {
        let mut ld = dist.target.tool("ld");
        ld.args(["--gc-sections", "-e", name]).arg(dist.archive()).arg("-o").arg(&image).read()?;
        let sizes = dist.target.tool("size").arg(&image).read()?;
        let text = sizes.lines().nth(1).and_then(|row| row.split_whitespace().next());
        let linked: u64 = text.context("size printed no row")?.parse()?;
        let figure = analysis.footprint(&[name])?.flash;
        // Alignment adds a little, and merging equal constants saves a little.
        let plausible = figure - figure / 50..=figure + figure / 50 + 32;
        ensure!(plausible.contains(&linked), "{name} links to {linked} B, not about {figure} B");
    }
    Ok(())
}

/// Compares the bounds with the stack that real calls use, and returns the number of calls.
fn check_painted_stack(board: Platform, analysis: &Analysis) -> Result<usize> {
    let output = Program::new(board, "ffi-tests/firmware/stack.c").run()?;
    let mut deepest = 0;
    for line in output.lines() {
        let (name, used) =
            line.split_once(' ').with_context(|| format!("stack.c said `{line}`"))?;
        let (used, bound) = (used.parse::<u64>()?, analysis.footprint(&[name])?.stack);
        ensure!(used <= bound, "{name} used {used} B of stack, but its bound is {bound} B");
        deepest = deepest.max(used);
    }
    ensure!(deepest > 0, "the stack gauge measured nothing");
    Ok(output.lines().count())
}
