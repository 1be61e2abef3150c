//! Runs the programs in ffi-tests/.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::dist;
use crate::platform::Platform;
use crate::program::Program;
use crate::shell::{files, in_parallel, stem};
use crate::target::Toolchain;

/// Tests that print the same everywhere, and run on all but the AVR.
const PORTABLE: &str = "ffi-tests";
/// Those that run there too: they have no `double`, and suit a 16-bit `int`.
const NARROW: &str = "ffi-tests/narrow";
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
    let (narrow, portable) = (tests_in(NARROW, names)?, tests_in(PORTABLE, names)?);
    let all = [&narrow[..], &portable, &tests_in(HOST_ONLY, names)?].concat();
    for name in names {
        ensure!(all.iter().any(|test| stem(test) == *name), "{PORTABLE}/ has no test `{name}`");
    }
    ensure!(!all.is_empty(), "{PORTABLE}/ has no tests");
    dist::build_all(&platforms.iter().map(|platform| platform.target).collect::<Vec<_>>())?;

    let expected = in_parallel(&all, |test| Program::new(Platform::HOST, test).sanitized().run())?;
    let mut runs = Vec::new();
    for &platform in platforms.iter().filter(|&&platform| platform != Platform::HOST) {
        let count = match platform {
            Platform::AVR => narrow.len(),
            Platform::WINE => all.len(),
            _ => narrow.len() + portable.len(),
        };
        let tests = all.iter().zip(&expected).take(count);
        runs.extend(tests.map(|(test, expected)| (platform, test, expected)));
    }
    in_parallel(&runs, |&(platform, test, expected)| {
        // boards/cortex-m.c then makes an unaligned access a fault.
        let strict =
            (platform.target.toolchain == Toolchain::Arm).then_some("-mno-unaligned-access");
        let output = Program::new(platform, test).flags(strict).run()?;
        same_output(&stem(test), platform, &output, expected)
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
