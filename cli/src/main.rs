//! The `midq` command. It reads and prints; the statistics are the `midq` crate's.

mod batch;
mod commands;
mod data;
mod input;
mod merged;
mod output;
mod pairs;
mod plot;
mod report;
mod summaries;
mod timeline;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::{compare, conditional, decode, describe, drift, fit, merge, quantile, summarise};

const EXAMPLES: &str = "\
Examples:
  midq quantile latency.csv --column ms -p 0.5,0.99
  midq describe readings.csv --column value --by device
  midq summarise readings.csv --column value --by device -o monday.csv
  midq drift uplinks.jsonl
  midq drift monday.csv tuesday.txt
  midq plot quantile tuesday.txt -o tuesday.svg

A file is CSV, TSV, JSON, a number on each line, a network server's uplinks, or summaries: one in
binary, or one on each line in hexadecimal or base64, perhaps beside a device's name. No file, or -,
means standard input.

Exit status: 0 on success, 1 for bad data or a failed read or write, 2 for bad arguments.";

/// Quantiles, shapes and drift of columns of numbers and of devices' summaries
#[derive(Parser)]
#[command(name = "midq", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print quantiles, with bounds or confidence intervals
    Quantile(quantile::Arguments),
    /// Print Parzen's quartile summary and what it says of the shape
    Describe(describe::Arguments),
    /// Fit ten families of models, and tell which of them suit the data
    Fit(fit::Arguments),
    /// Compare files or groups with the first of them
    Compare(compare::Arguments),
    /// Print quantiles of one column at given values of another
    Conditional(conditional::Arguments),
    /// Tell which devices have drifted, or are stuck, at a rail or silent
    Drift(drift::Arguments),
    /// Make summaries of numbers, in constant memory
    #[command(alias = "summarize")]
    Summarise(summarise::Arguments),
    /// Merge summaries
    Merge(merge::Arguments),
    /// List what each payload holds
    Decode(decode::Arguments),
    /// Draw an SVG plot
    Plot(plot::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Quantile(arguments) => arguments.run(),
        Command::Describe(arguments) => arguments.run(),
        Command::Fit(arguments) => arguments.run(),
        Command::Compare(arguments) => arguments.run(),
        Command::Conditional(arguments) => arguments.run(),
        Command::Drift(arguments) => arguments.run(),
        Command::Summarise(arguments) => arguments.run(),
        Command::Merge(arguments) => arguments.run(),
        Command::Decode(arguments) => arguments.run(),
        Command::Plot(arguments) => arguments.run(),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // Whoever closed the pipe has all that they wanted.
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    note(format!("{error:#}"));
    ExitCode::FAILURE
}

/// Prints to standard error, which may be closed.
fn note(message: String) {
    let _ = writeln!(io::stderr(), "midq: {}", report::printable(&message));
}
