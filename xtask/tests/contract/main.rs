//! Holds every export to the rules of docs/c-api.md, with the programs in ffi-tests/contract.

mod table;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Output;
use std::sync::LazyLock;

use anyhow::Result;
use xtask::platform::Platform;
use xtask::program::Program;
use xtask::shell::{Run, command, require, scratch};
use xtask::target::Target;
use xtask::{dist, header};

/// Declares all that midq.h does, and some functions that break the rules.
const CONTROLS: &str = "ffi-tests/contract/controls.h";

/// How many calls of each function have several arguments spoiled at once.
const MIXTURES: &str = "30";

/// The harness, with the tables made from the header.
static HARNESS: LazyLock<Program> = LazyLock::new(|| harness().expect("the header is described"));

fn harness() -> Result<Program> {
    let table = scratch("contract")?.join("table.c");
    fs::write(&table, table::describe(CONTROLS)?)?;
    Ok(Program::new(Platform::HOST, "ffi-tests/contract/main.cpp")
        .sources([table, "ffi-tests/contract/controls.c".into()])
        .flags(["-I.", "-Iffi-tests/contract"]))
}

/// Under the sanitizers: whether the functions passed, which were checked, and the complaints.
fn spoil_arguments(pattern: &str, seconds: &str) -> Result<(bool, String, String)> {
    static IMAGE: LazyLock<PathBuf> = LazyLock::new(|| {
        HARNESS.clone().sanitized().flags(["-g1", "-Og"]).build().expect("the harness builds")
    });
    let Output { status, stdout, stderr } =
        command(&*IMAGE).args(["arguments", pattern, MIXTURES, seconds]).attempt()?;
    Ok((status.success(), String::from_utf8(stdout)?, String::from_utf8(stderr)?))
}

#[test]
fn every_export_keeps_the_rules() -> Result<()> {
    // The slowest call takes a fraction of a second, so one that takes five has hung.
    let (passed, report, complaints) = spoil_arguments("midq_*", "5")?;
    assert!(passed, "{complaints}");
    let checked: BTreeSet<_> = report
        .lines()
        .filter_map(|line| line.strip_prefix("checked "))
        .map(str::to_owned)
        .collect();
    assert_eq!(checked, header::declared(&dist::build(Target::HOST)?)?);
    println!("{}", report.lines().last().unwrap_or_default());
    Ok(())
}

#[test]
fn each_broken_rule_is_noticed() -> Result<()> {
    let (passed, report, complaints) = spoil_arguments("faulty_*", "1")?;
    assert!(!passed && report.contains("checked faulty_in_no_way\n"), "{complaints}");
    assert!(!complaints.contains("faulty_in_no_way"), "{complaints}");
    for (name, complaint) in [
        ("reads_beyond", "touched forbidden memory"),
        ("reads_before", "touched forbidden memory"),
        ("writes_beyond", "wrote outside data"),
        ("writes_const", "touched forbidden memory"),
        ("follows_null", "touched forbidden memory"),
        ("takes_misaligned", "data misaligned by 1: succeeded"),
        ("takes_any_p", "p = 1.5: succeeded"),
        ("takes_empty", "len = 0: succeeded"),
        ("takes_overlap", "scratch over data: succeeded"),
        ("takes_other_objects", "summary a u32_summary, ordinary: succeeded"),
        ("gives_nan", "out is NaN"),
        ("gives_a_large_cdf", "out is not a probability"),
        ("gives_reversed_limits", "upper limit below its lower"),
        ("gives_wrong_status", "failed with \"there is no data\", not \"a pointer is null\""),
        ("needs_all_scratch", "out differs from the valid call's"),
        ("writes_on_failure", "failed, yet changed out"),
        ("changes_object_on_failure", "failed, yet changed summary"),
        ("loses_a_value", "data lost a value"),
        ("hangs", "did not return"),
        ("has_an_unknown_parameter", "add `mystery` to CONVENTIONS"),
    ] {
        let is_it =
            |line: &str| line.starts_with(&format!("faulty_{name}: ")) && line.contains(complaint);
        assert!(complaints.lines().any(is_it), "nothing noticed that it {name}:\n{complaints}");
    }
    Ok(())
}

/// Helgrind watches machine code, so unlike ThreadSanitizer it sees inside the shipped library.
#[test]
fn threads_may_share_what_they_only_read() -> Result<()> {
    require("valgrind")?;
    let image = HARNESS.clone().variant("plain").flags(["-O0"]).build()?;
    let helgrind = || {
        let mut valgrind = command("valgrind");
        valgrind.args(["--tool=helgrind", "--quiet", "--error-exitcode=1", "--history-level=none"]);
        valgrind.arg(&image).arg("threads");
        valgrind
    };
    let report = helgrind().arg("midq_@(f32_*|u16_distribution_*|!([fiu][136][246]_*))").read()?;
    for kind in ["f32_distribution", "f32_summary", "f32_window", "model", "scores", "dependence"] {
        assert!(report.contains(&format!("checked midq_{kind}_")), "{kind}\n{report}");
    }
    let race = helgrind().arg("faulty_pushes_to_const").read().unwrap_err().to_string();
    assert!(race.contains("Possible data race") && race.contains("midq_f32_window_push"), "{race}");
    Ok(())
}

#[test]
fn a_summary_reads_no_byte_that_init_left_unwritten() -> Result<()> {
    require("valgrind")?;
    let memcheck = |program: Program| {
        command("valgrind").args(["--quiet", "--error-exitcode=1"]).arg(program.build()?).read()
    };
    let program = Program::new(Platform::HOST, "ffi-tests/linking/fresh_storage.c");
    memcheck(program.clone())?;
    let report = memcheck(program.variant("faulty").flags(["-DFAULTY"])).unwrap_err().to_string();
    assert!(report.contains("uninitialised"), "{report}");
    Ok(())
}

#[test]
fn limits_are_enforced_at_once() -> Result<()> {
    Program::new(Platform::HOST, "ffi-tests/contract/limits.c").run().map(drop)
}
