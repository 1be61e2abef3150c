use std::fmt::Write;
use std::fs;

use anyhow::{Result, ensure};
use xtask::platform::Platform;
use xtask::program::Program;
use xtask::shell::{Run, cargo, files, in_parallel, require, root, scratch, stem};
use xtask::target::Target;
use xtask::{demo, suite};

#[test]
fn every_c_example_runs() -> Result<()> {
    let examples = files("examples/firmware", &["c"])?;
    let mut runs = Vec::new();
    for board in Platform::MAIN_BOARDS {
        // That one keeps a whole recording, which needs more than 16 KB.
        let fitting = examples.iter().filter(|it| board != Platform::M0 || stem(it) != "summarise");
        runs.extend(fitting.map(|example| (board, example)));
    }
    in_parallel(&runs, |&(board, example)| {
        let output = Program::new(board, example).run()?;
        ensure!(!output.is_empty(), "{} printed nothing on {}", example.display(), board.name);
        Ok(())
    })
    .map(drop)
}

#[test]
fn the_demo_prints_the_same_on_boards() -> Result<()> {
    let mut fractions = String::from("volts\r\n");
    for i in 0..5000 {
        write!(fractions, "{}\r\n", f64::from(7919 * i % 5003 - 1000).powi(3) / 7e9)?;
    }
    let awkward = scratch("recordings")?.join("a \"quoted\" name.txt");
    fs::write(&awkward, fractions)?;
    for recording in [None, Some(&*awkward)] {
        let after_kernel = |platform| -> Result<String> {
            let report = demo::command(platform, recording)?.read()?;
            Ok(report.split_once('\n').expect("there is a report").1.to_owned())
        };
        let (board, host) = (after_kernel(Platform::M4F)?, after_kernel(Platform::HOST)?);
        suite::same_output("the demo", Platform::M4F, &board, &host)?;
        let estimates = |report: &str| -> Vec<String> {
            report.lines().filter_map(|line| Some(line.split_once("estimate ")?.1.into())).collect()
        };
        let streamed = estimates(&after_kernel(Platform::M0)?);
        assert_eq!((streamed.len(), streamed), (3, estimates(&host)));
    }
    Ok(())
}

#[test]
fn the_rust_firmware_logs_through_defmt() -> Result<()> {
    Target::M4F.require_rust()?;
    require("qemu-system-arm")?;
    require("defmt-print")?;
    let log = cargo("run")
        .args(["--quiet", "--release"])
        .current_dir(root().join("examples/rust-firmware"))
        .env("CARGO_TARGET_DIR", scratch("rust-firmware")?)
        .read()?;
    // The mid-median of six 512s, three 513s and a 900 is 512 + 4/9.
    let fraction = format!("fraction: {}", (4_u64 << 32) / 9);
    for expected in ["514 was refused: Full", "75%: 513", &fraction, "q2: 512.444"] {
        assert!(log.contains(expected), "no `{expected}` in\n{log}");
    }
    Ok(())
}
