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
    for heading in ["Columns", "Summaries", "Drift", "Plots"] {
        let variables = [("PATH", &*search_path())];
        xtask::manual::follow("docs/cli.md", heading, folder.0.path(), &variables).unwrap();
    }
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
fn statuses_tell_bad_data_from_bad_arguments() {
    let folder = Folder::with(&[("x", "t,v\na,1\nb,\n")]);
    folder.refuses("quantile absent", 1, "absent");
    folder.refuses("quantile x -p 95", 2, "from 0 to 1");
    folder.refuses("quantile x --method best", 2, "linear");
    folder.refuses("drift x", 2, "FILE");
    let expected = "1\t1\nmidq: standard input: left out 1 empty cell\n";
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
    assert!(!limited("midq quantile").0);
}

#[test]
fn long_work_shows_progress_only_at_a_terminal() {
    let folder = Folder::with(&[("x", &format!("1,{}\n", "x".repeat(999)).repeat(40_000))]);
    let (_, printed) = shell(&folder, "TERM=xterm script -qec 'midq quantile x -c 1' /dev/null");
    assert!(printed.contains("MiB of 38.22 MiB"), "{printed}");
    assert_eq!(shell(&folder, "midq quantile x -c 1 -p 1"), (true, "1\t1\n".into()));
}
