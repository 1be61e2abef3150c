//! The command among pipes, terminals, files and limits, and its manual.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use crate::{Folder, MIDQ, lines, repository, text};

fn search_path() -> OsString {
    let mut path = OsString::from(Path::new(MIDQ).parent().unwrap());
    path.extend([":".into(), std::env::var_os("PATH").unwrap()]);
    path
}

/// Whether the script succeeded, and all that it printed.
fn shell(folder: &Folder, script: &str) -> (bool, String) {
    let mut bash = Command::new("bash");
    bash.args(["-c", script]).env("PATH", search_path()).current_dir(&folder.0);
    let output = bash.output().unwrap();
    (output.status.success(), text(&output.stdout) + &text(&output.stderr))
}

#[test]
fn the_manual_is_true() {
    let folder = Folder::with(&[]);
    std::os::unix::fs::symlink(repository().join("examples"), folder.0.path().join("examples"))
        .unwrap();
    for heading in ["Columns", "Summaries", "Bare payloads and frames", "Drift", "Plots"] {
        let variables = [("PATH", &*search_path())];
        xtask::manual::follow("docs/cli.md", heading, folder.0.path(), &variables).unwrap();
    }
}

#[test]
fn the_page_on_fleets_is_true() {
    let (folder, variables) = (Folder::with(&[]), [("PATH", &*search_path())]);
    xtask::manual::follow("docs/fleets.md", "An example", folder.0.path(), &variables).unwrap();
}

#[test]
fn the_tutorial_is_true() {
    let (folder, variables) = (Folder::with(&[]), [("PATH", &*search_path())]);
    for heading in [
        "The data",
        "Parzen's Q/Q plots",
        "Parzen's PP plot",
        "Galton's conditional quartiles",
        "Hosseini's closest Cauchy laws",
    ] {
        xtask::manual::follow("docs/figures.md", heading, folder.0.path(), &variables).unwrap();
    }
}

#[test]
fn the_help_offers_only_the_files_that_a_command_takes() {
    let folder = Folder::with(&[]);
    for (command, files) in [
        ("quantile", "Files of numbers or summaries ["),
        ("summarise", "Files of numbers ["),
        ("merge", "Files of summaries ["),
        ("decode", "Files of summaries ["),
        ("conditional", "One table of numbers ["),
    ] {
        let (_, help) = shell(&folder, &format!("midq help {command}"));
        assert!(help.contains(files), "{help}");
    }
}

#[test]
fn statuses_tell_bad_data_from_bad_arguments() {
    let folder = Folder::with(&[("x", "t,v\na,1\nb,\n")]);
    folder.refuses("quantile absent", 1, "absent");
    folder.refuses("quantile x -p 95", 2, "from 0 to 1");
    folder.refuses("quantile x --method best", 2, "linear");
    folder.refuses("drift x", 1, "--time");
    let expected = "1\t1\nmidq: standard input: left out 1 empty cell, from line 3\n";
    assert_eq!(shell(&folder, "midq quantile -c v -p 1 < x"), (true, expected.into()));
}

#[test]
fn a_closed_pipe_is_no_error_but_a_full_disk_is() {
    let folder = Folder::with(&[("x", &lines((0..9000).map(|name| format!("d{name},1"))))]);
    let script = "set -o pipefail; midq quantile x --by 1 | head -1";
    assert_eq!(shell(&folder, script), (true, "d0\t0\t1\n".into()));
    let (is_fine, printed) = shell(&folder, "midq quantile x --by 1 > /dev/full");
    assert!(!is_fine && printed.contains("space"), "{printed}");
}

#[test]
fn an_output_file_is_whole_or_as_it_was() {
    let folder = Folder::with(&[("x", &lines(0..100)), ("old.svg", "old")]);
    let script = "trap '' XFSZ; ulimit -f 1; midq plot quantile x -o old.svg; ls -A; cat old.svg";
    let (_, printed) = shell(&folder, script);
    assert!(printed.starts_with("old.svg\nx\noldmidq: writing old.svg"), "{printed}");
    let script =
        "chmod 640 old.svg; ln -s old.svg link; midq plot pp x -o link; stat -c %a old.svg";
    assert_eq!(shell(&folder, script), (true, "640\n".into()));
    assert!(folder.read("old.svg").ends_with(b"</svg>\n"));
}

/// The values alone would take 24 MB.
#[test]
fn a_summary_is_made_in_constant_memory() {
    let folder = Folder::with(&[]);
    let limited =
        |command| shell(&folder, &format!("seq 3000000 | (ulimit -c 0 -d 4000; {command})"));
    assert_eq!(limited("midq summarise -o summary"), (true, String::new()));
    assert_eq!(folder.json("decode summary")[0]["count"], 3_000_000);
    let (_, printed) = limited("midq quantile; echo $?");
    assert!(printed.starts_with("1\n") && printed.contains("out of memory"), "{printed}");
}

#[test]
fn payloads_are_decoded_and_merged_as_they_come() {
    let folder = Folder::with(&[("x", &"a 1208a899401c2001a3b82646\n".repeat(60_000))]);
    let script = "ulimit -c 0 -d 6000; midq decode x | wc -l; midq merge x | midq quantile -p 1";
    assert_eq!(shell(&folder, script), (true, "60001\n1\t900\t900\t900\n".into()));
}

#[test]
fn many_groups_run_out_of_memory_with_a_message() {
    let folder = Folder::with(&[("x", &lines((0..90_000).map(|name| format!("d{name},1"))))]);
    for (command, kilobytes) in [("quantile", 8000), ("summarise", 20_000), ("describe", 50_000)] {
        let script = format!("ulimit -c 0 -d {kilobytes}; midq {command} x --by 1; echo $?");
        let (_, printed) = shell(&folder, &script);
        assert!(printed.starts_with("1\n") && printed.contains("out of memory"), "{printed}");
    }
}

#[test]
fn output_replaces_neither_an_input_nor_a_log() {
    let folder = Folder::with(&[("x", "1\n2\n"), ("log", "old\n")]);
    for command in ["summarise x -o ./x", "summarise -o x < x", "merge x -o x", "plot pp x -o link"]
    {
        let (is_fine, printed) = shell(&folder, &format!("ln -f x link; midq {command}"));
        assert!(!is_fine && printed.contains("also an input"), "{printed}");
    }
    assert_eq!(folder.read("x"), b"1\n2\n");
    let streams = ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"];
    streams
        .iter()
        .for_each(|stream| _ = shell(&folder, &format!("midq summarise x -o {stream} log")));
    assert_eq!(text(&folder.read("log")), format!("old\n{}", folder.run("summarise x").repeat(3)));
}

#[test]
fn long_work_shows_progress_only_at_a_terminal() {
    let folder = Folder::with(&[("x", &format!("1,{}\n", "x".repeat(999)).repeat(40_000))]);
    let (_, printed) = shell(&folder, "TERM=xterm script -qec 'midq quantile x -c 1' /dev/null");
    assert!(printed.contains("MiB of 38.22 MiB"), "{printed}");
    assert_eq!(shell(&folder, "midq quantile x -c 1 -p 1"), (true, "1\t1\n".into()));
}
