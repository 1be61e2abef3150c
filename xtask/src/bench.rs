//! Finds and runs the benchmarks in benches/, each of which prints lines of `work|contender|figure`.

mod boards;
mod peers;
mod published;
mod sizes;
mod table;

use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Result, ensure};

use crate::dist;
use crate::platform::Platform;
use crate::program::Program;
use crate::shell::{Run, cargo, command, files, scratch, stem, target_dir};
use crate::target::Target;
use table::Row;

/// What to measure, and what to do with the figures.
#[derive(clap::Args)]
pub struct Options {
    /// Topics, such as order, summary or sizes, and places: host, boards or python [default: all]
    names: Vec<String>,
    /// Write the figures into the docs
    #[arg(long)]
    publish: bool,
    /// Fail if an instruction count, flash or stack is more than 5% above its published figure, or
    /// past its limit
    #[arg(long, conflicts_with_all = ["names", "publish"])]
    check: bool,
}

/// Each place's name, and the folder and extensions of its benchmarks.
const PLACES: [(&str, &str, &[&str]); 5] = [
    ("host", "benches/src/bin", &["rs"]),
    ("host", "benches/cpp", &["cpp"]),
    ("boards", "benches/board", &["c", "cpp"]),
    ("boards", "benches/cpp", &["cpp"]),
    ("python", "benches/python", &["py"]),
];

struct Benchmark {
    topic: String,
    place: &'static str,
    /// The sizes have none.
    source: Option<PathBuf>,
}

impl Benchmark {
    fn all() -> Result<Vec<Self>> {
        let mut all = vec![Self { topic: "sizes".into(), place: "boards", source: None }];
        for (place, folder, extensions) in PLACES {
            let found = |path: PathBuf| Self { topic: stem(&path), place, source: Some(path) };
            all.extend(files(folder, extensions)?.into_iter().map(found));
        }
        // Modules that the benchmarks share.
        all.retain(|benchmark| !benchmark.topic.starts_with('_'));
        Ok(all)
    }

    /// A check needs only our own figures.
    fn run(&self, is_check: bool) -> Result<Vec<Row>> {
        eprintln!("measuring {} ({})", self.topic, self.place);
        match (self.place, &self.source) {
            (_, None) => table::rows(boards::NAMES, &sizes::run(is_check)?),
            ("boards", Some(source)) => {
                table::rows(boards::NAMES, &boards::run(source, !is_check)?)
            }
            ("host", Some(source)) if source.extension() == Some("cpp".as_ref()) => {
                table::rows("host", &[Program::new(Platform::HOST, source).run()?])
            }
            ("host", _) => table::rows("host", &[run_rust(&self.topic)?]),
            (_, Some(script)) => table::rows("host", &[run_python(script)?]),
        }
    }
}

/// Runs the benchmarks, and prints one table with the least gain first.
pub fn run(Options { names, publish, check }: Options) -> Result<()> {
    let mut chosen = Benchmark::all()?;
    for name in &names {
        let is_known = chosen.iter().any(|each| each.topic == *name || each.place == name);
        ensure!(is_known, "no benchmark or place is called {name}");
    }
    let names = if check { vec!["boards".into()] } else { names };
    let (places, topics): (Vec<_>, Vec<_>) = names
        .iter()
        .map(String::as_str)
        .partition(|name| PLACES.iter().any(|place| place.0 == *name));
    let allows = |names: &[&str], name: &str| names.is_empty() || names.contains(&name);
    chosen.retain(|each| allows(&places, each.place) && allows(&topics, &each.topic));
    ensure!(!chosen.is_empty(), "no benchmark has that topic and place");
    if chosen.iter().any(|each| each.place == "python") {
        peers::install_python_packages()?;
    }

    let mut all = Vec::new();
    for benchmark in chosen {
        let rows = benchmark.run(check)?;
        if publish {
            published::rewrite(&format!("{} {}", benchmark.topic, benchmark.place), &rows)?;
        }
        all.extend(rows);
    }
    if check {
        published::check(boards::NAMES, &all)?;
        println!("{} rows are within 5% of their published figures, or better", all.len());
    } else {
        print!("{}", table::sorted(&all));
    }
    Ok(())
}

fn run_rust(topic: &str) -> Result<String> {
    let mut run = cargo("run");
    run.args(["--quiet", "--release", "--manifest-path", "benches/Cargo.toml", "--bin", topic]);
    run.env("CARGO_TARGET_DIR", scratch("bench/host")?);
    run.env("MIDQ_PREFIX", dist::build(Target::HOST)?.prefix);
    run.envs(peers::highway()?.map(|prefix| ("HIGHWAY_PREFIX", prefix)));
    run.stderr(Stdio::inherit()).read()
}

fn run_python(script: &Path) -> Result<String> {
    let mut python = command(peers::python()?);
    if stem(script) == "cli" {
        cargo("build").args(["--quiet", "--release", "--package", "midq-cli"]).read()?;
        python.env("MIDQ_CLI", target_dir().join("release/midq"));
    }
    python.arg(script).stderr(Stdio::inherit()).read()
}
