//! Runs a benchmark on both Cortex-M boards and tabulates its `work|contender|figure` lines.

use std::env;
use std::path::Path;

use anyhow::{Context, Result};

use super::peers;
use crate::dist;
use crate::platform::Platform;
use crate::program::Program;
use crate::shell::{Run, command, files, in_parallel, scratch, stem};

const BOARDS: [Platform; 2] = [Platform::M0, Platform::M4F];

struct Entry<'a> {
    work: &'a str,
    contender: &'a str,
    figure: f64,
}

pub fn run(source: &Path) -> Result<()> {
    let programs =
        BOARDS.iter().map(|&board| program(board, source)).collect::<Result<Vec<_>>>()?;
    let outputs = in_parallel(&programs, Program::run)?;
    let boards = outputs.iter().map(|output| entries(output)).collect::<Result<Vec<_>>>()?;
    println!("\n### {}: emulated Cortex-M0 / Cortex-M4F\n", stem(source));
    println!(
        "| work | call | midq | best peer | its figure | peer / midq |\n|---|---|---|---|---|---|"
    );
    let is_ours = |entry: &&Entry| entry.contender.starts_with("midq");
    for Entry { work, contender, .. } in boards[0].iter().filter(is_ours) {
        let mut columns = [const { Vec::new() }; 4];
        for entries in &boards {
            let rivals = entries.iter().filter(|entry| entry.work == *work);
            let ours = rivals.clone().find(|entry| entry.contender == *contender);
            let ours = ours.with_context(|| format!("only one board reported {work}"))?.figure;
            columns[0].push(show(ours));
            if let Some(best) =
                rivals.filter(|entry| !is_ours(entry)).min_by(|a, b| a.figure.total_cmp(&b.figure))
            {
                columns[1].push(best.contender.into());
                columns[2].push(show(best.figure));
                columns[3].push(format!("{:.1}×", best.figure / ours));
            }
        }
        columns[1].dedup();
        let call = contender.trim_start_matches("midq").trim();
        println!("| {work} | {call} | {} |", columns.map(|cells| cells.join(" / ")).join(" | "));
    }
    Ok(())
}

fn show(figure: f64) -> String {
    format!("{figure:.*}", usize::from(figure < 100.0))
}

fn entries(output: &str) -> Result<Vec<Entry<'_>>> {
    fn parse(line: &str) -> Option<Entry<'_>> {
        let [work, contender, figure] = line.split('|').collect::<Vec<_>>().try_into().ok()?;
        Some(Entry { work, contender, figure: figure.parse().ok()? })
    }
    output
        .lines()
        .map(|line| parse(line).with_context(|| format!("unexpected line: {line}")))
        .collect()
}

/// The benchmark with its peers: a Rust file of the same name, and CMSIS-DSP for the sorts.
fn program(board: Platform, source: &Path) -> Result<Program> {
    let seed = env::var("MIDQ_SEED").ok().map(|seed| format!("-DBENCH_SEED={seed}u"));
    let mut program = Program::new(board, source).flags(seed);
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
    if stem(source) == "order" {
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
    Ok(program.libraries(libraries))
}
