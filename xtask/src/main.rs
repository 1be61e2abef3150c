//! The command line of `cargo xtask`.

use std::path::{PathBuf, absolute};
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};
use clap::{Args, Parser};
use xtask::platform::Platform;
use xtask::program::Program;
use xtask::shell::{empty_folder, target_dir};
use xtask::target::Target;
use xtask::{bench, demo, dist, firmware, header, package, release, suite};

/// Builds, checks and measures midq's C libraries.
///
/// The boards, all emulated, are m0, m3, m4, m4f, m33, m33f, rv32imc, rv32imac, rv32imafc, avr,
/// aarch64 and wine.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the library and a C example, and summarise a recording
    Demo {
        /// Where to run, such as m4f
        #[arg(long, default_value = "host")]
        board: Platform,
        /// A file with a number on each line [default: a synthetic recording]
        file: Option<PathBuf>,
    },
    /// Build a prefix, target/dist/host or target/dist/TARGET
    ///
    /// Firmware archives are also laid out for Arduino, PlatformIO, Zephyr and ESP-IDF.
    Dist {
        #[command(flatten)]
        targets: Targets,
        /// Leave the packages for embedded build systems as they are
        #[arg(long)]
        prefix_only: bool,
    },
    /// Make the zip files that are published, and their checksums
    Release {
        #[command(flatten)]
        targets: Targets,
        /// Where to put them [default: target/bundles]
        #[arg(long)]
        output: Option<PathBuf>,
    },
    /// Rewrite the C headers and their reference from src/ffi
    Header,
    /// Run ffi-tests/ on the host and on boards, which must all print the same
    TestC {
        /// Where to run besides the host
        #[arg(long, value_delimiter = ',', default_value = "m0,m4f,rv32imac")]
        board: Vec<Platform>,
        /// Run on every board
        #[arg(long, conflicts_with = "board")]
        all: bool,
        /// The tests' file names, without extension [default: all]
        names: Vec<String>,
    },
    /// Prove that the firmware archives cannot panic, allocate or recurse, and measure them
    CheckFirmware {
        /// The boards or Rust targets whose archives to check [default: all]
        #[arg(long, alias = "target", value_delimiter = ',')]
        board: Vec<Platform>,
        /// Print the flash and stack of the functions whose names contain one of these
        patterns: Vec<String>,
    },
    /// Build a C or C++ program against the sealed archive and run it
    Run {
        /// Where to run
        #[arg(long, default_value = "host")]
        board: Platform,
        /// The file with main
        source: PathBuf,
        /// More arguments for the compiler
        #[arg(last = true)]
        flags: Vec<String>,
    },
    /// Run the benchmarks beside their peers
    Bench(bench::Options),
}

#[derive(Args)]
struct Targets {
    /// A Rust target, such as thumbv6m-none-eabi or avr-none; may be repeated [default: host]
    #[arg(long)]
    target: Vec<Target>,
    /// Add the host, every Cortex-M and RV32 and, on Linux, AArch64
    #[arg(long)]
    all: bool,
}

impl Targets {
    fn chosen(&self) -> Vec<Target> {
        let is_usual = |it: &Target| {
            Target::ALL.contains(it) && (*it != Target::AARCH64 || cfg!(target_os = "linux"))
        };
        let chosen =
            Target::known().filter(|it| self.target.contains(it) || self.all && is_usual(it));
        if self.all || !self.target.is_empty() { chosen.collect() } else { vec![Target::HOST] }
    }
}

fn main() -> ExitCode {
    match perform(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(task: Task) -> Result<()> {
    match task {
        Task::Demo { board, file } => {
            if file.is_none() {
                eprintln!("Summarising a synthetic recording. Name a file to use your own.");
            }
            hand_over(demo::command(board, file.as_deref())?)?;
        }
        Task::Dist { targets, prefix_only } => {
            let dists = dist::build_all(&targets.chosen())?;
            let packaged = if prefix_only { &[] } else { &dists[..] };
            let packages = package::embedded(packaged, &target_dir().join("dist"))?;
            for folder in dists.iter().map(|dist| &dist.prefix).chain(&packages) {
                println!("{}", folder.display());
            }
        }
        Task::Release { targets, output } => {
            let folder = output.map_or_else(|| empty_folder(target_dir().join("bundles")), Ok)?;
            for file in release::bundle(&targets.chosen(), &folder)? {
                println!("{}", file.display());
            }
        }
        Task::Header => header::rewrite()?,
        Task::TestC { board, all, names } => {
            let runs = suite::run(if all { &Platform::ALL } else { &board }, &names)?;
            println!("{runs} runs passed");
        }
        Task::CheckFirmware { board, patterns } => {
            firmware::check(&if board.is_empty() { Platform::boards() } else { board }, &patterns)?;
        }
        Task::Run { board, source, flags } => {
            let image = Program::new(board, absolute(source)?).flags(flags).build()?;
            hand_over(board.command(&image)?)?;
        }
        Task::Bench(options) => bench::run(options)?,
    }
    Ok(())
}

/// Gives the terminal to a program that explains its own failures.
fn hand_over(mut program: Command) -> Result<()> {
    let status = program.status()?;
    ensure!(status.success(), "the program failed ({status})");
    Ok(())
}
