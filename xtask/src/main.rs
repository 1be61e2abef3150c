//! The command line of `cargo xtask`.

use std::fs;
use std::path::{PathBuf, absolute};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xtask::platform::Platform;
use xtask::program::Program;
use xtask::shell::Run;
use xtask::target::Target;
use xtask::{bench, dist, firmware, header, suite};

/// Builds, checks and measures midq's C libraries.
///
/// The boards, all emulated, are m0, m3, m4, m4f, m33, m33f, rv32imc, rv32imac, rv32imafc and
/// aarch64.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build include/ and lib/ under target/dist/host or target/dist/TARGET
    Dist {
        /// A Rust target, such as thumbv6m-none-eabi; may be repeated
        #[arg(long, default_value = "host")]
        target: Vec<Target>,
        /// Build for every target
        #[arg(long, conflicts_with = "target")]
        all: bool,
    },
    /// Rewrite include/midq.h from src/ffi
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
    Bench {
        /// The topics [default: all]
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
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
        Task::Dist { target, all } => {
            for dist in dist::build_all(if all { &Target::ALL } else { &target })? {
                println!("{}", dist.prefix.display());
            }
        }
        Task::Header => fs::write(header::path(), header::generate()?)?,
        Task::TestC { board, all, names } => {
            let runs = suite::run(if all { &Platform::ALL } else { &board }, &names)?;
            println!("{runs} runs passed");
        }
        Task::CheckFirmware { board, patterns } => {
            firmware::check(&if board.is_empty() { Platform::boards() } else { board }, &patterns)?;
        }
        Task::Run { board, source, flags } => {
            board.command(&Program::new(board, absolute(source)?).flags(flags).build()?)?.run()?;
        }
        Task::Bench { arguments } => bench::run(&arguments)?,
    }
    Ok(())
}
