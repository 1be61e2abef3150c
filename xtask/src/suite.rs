//! Runs the programs in ffi-tests/.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::dist;
use crate::platform::Platform;
use crate::program::Program;
use crate::shell::{files, in_parallel, stem};

/// Tests that run everywhere and print the same everywhere.
const PORTABLE: &str = "ffi-tests";
/// Tests that need an operating system.
const HOST_ONLY: &str = "ffi-tests/host";

fn tests_in(folder: &str, names: &[String]) -> Result<Vec<PathBuf>> {
    let mut tests = files(folder, &["c", "cpp"])?;
    tests.retain(|test| names.is_empty() || names.contains(&stem(test)));
    Ok(tests)
}

/// Runs the named tests, or all, on the host under sanitizers and then on each other platform,
/// which must print what the host did. Returns the number of runs.
pub fn run(platforms: &[Platform], names: &[String]) -> Result<usize> {
    let portable = tests_in(PORTABLE, names)?;
    let all = [portable.clone(), tests_in(HOST_ONLY, names)?].concat();
    for name in names {
        ensure!(all.iter().any(|test| stem(test) == *name), "{PORTABLE}/ has no test `{name}`");
    }
    ensure!(!all.is_empty(), "{PORTABLE}/ has no tests");
    dist::build_all(&platforms.iter().map(|platform| platform.target).collect::<Vec<_>>())?;

    let expected = in_parallel(&all, |test| Program::new(Platform::HOST, test).sanitized().run())?;
    let mut runs = Vec::new();
    for &platform in platforms.iter().filter(|&&platform| platform != Platform::HOST) {
        let tests = portable.iter().zip(&expected);
        runs.extend(tests.map(|(test, expected)| (platform, test, expected)));
    }
    in_parallel(&runs, |&(platform, test, expected)| {
        same_output(&stem(test), platform, &Program::new(platform, test).run()?, expected)
    })?;
    Ok(all.len() + runs.len())
}

/// Fails with the first line at which a platform's output differs from the host's.
pub fn same_output(name: &str, platform: Platform, actual: &str, host: &str) -> Result<()> {
    let ended = |text| str::lines(text).chain(["(end of output)"]);
    match ended(actual).zip(ended(host)).enumerate().find(|(_, (ours, theirs))| ours != theirs) {
        Some((index, (ours, theirs))) => bail!(
            "{name} differs at output line {}\n{:>10}: {theirs}\n{:>10}: {ours}",
            index + 1,
            "host",
            platform.name
        ),
        None => Ok(()),
    }
}
