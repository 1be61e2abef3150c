//! Finds and runs the benchmarks in benches/, each of which prints Markdown tables.

mod boards;
mod peers;
mod sizes;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::dist;
use crate::shell::{Run, cargo, command, files, scratch, stem};
use crate::target::Target;

const PLACES: [&str; 3] = ["host", "boards", "python"];

/// Runs the benchmarks. Each argument is a topic, which is `sizes` or the start of a file's name, or one of
/// `host`, `boards` and `python`. Giving none of either kind means all of that kind.
pub fn run(arguments: &[String]) -> Result<()> {
    let (places, topics): (Vec<_>, Vec<_>) =
        arguments.iter().map(String::as_str).partition(|word| PLACES.contains(word));
    let is_chosen = |place: &str, name: &str| {
        (places.is_empty() || places.contains(&place))
            && (topics.is_empty() || topics.iter().any(|topic| name.starts_with(topic)))
    };
    let chosen = |place: &str, folder: &str, extensions: &[&str]| -> Result<Vec<PathBuf>> {
        let mut paths = files(folder, extensions)?;
        paths.retain(|path| is_chosen(place, &stem(path)));
        Ok(paths)
    };
    let host = chosen("host", "benches/src/bin", &["rs"])?;
    let boards = chosen("boards", "benches/board", &["c", "cpp"])?;
    let python = chosen("python", "benches/python", &["py"])?;
    let wants_sizes = is_chosen("boards", "sizes");
    ensure!(
        wants_sizes || host.len() + boards.len() + python.len() > 0,
        "no benchmark is called {arguments:?}"
    );

    host.iter().try_for_each(|source| run_on_host(&stem(source)))?;
    boards.iter().try_for_each(|source| boards::run(source))?;
    if wants_sizes {
        sizes::run()?;
    }
    for script in python {
        let library = dist::build(Target::HOST)?.shared_library();
        command(peers::python()?).arg(script).env("MIDQ_LIBRARY", library).run()?;
    }
    Ok(())
}

fn run_on_host(topic: &str) -> Result<()> {
    let mut run = cargo("run");
    run.args(["--quiet", "--release", "--manifest-path", "benches/Cargo.toml", "--bin", topic]);
    run.env("CARGO_TARGET_DIR", scratch("bench/host")?);
    run.env("MIDQ_PREFIX", dist::build(Target::HOST)?.prefix);
    run.envs(peers::highway()?.map(|prefix| ("HIGHWAY_PREFIX", prefix))).run()
}
