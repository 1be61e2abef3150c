//! From files to named sets of values.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use midq_cli::{Column, Contents, Expect, Options, Payload, Payloads, Value, Values};

use crate::note;
use crate::summaries::{AnySummary, Kind};

/// The room in a summary, unless the user chooses.
pub const CAPACITY: usize = 1024;
/// What is read too quickly to deserve a progress bar.
const QUIET_BYTES: u64 = 32 << 20;

#[derive(Args)]
pub struct Input {
    /// Files of numbers or summaries [default: standard input]
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

/// The values of a file, or of one group or device in it.
pub struct Set {
    /// Which of the files it is from.
    pub file: usize,
    pub device: Option<String>,
    /// What tells it from the other sets.
    pub name: String,
    pub source: Source,
}

pub enum Source {
    Values(Values),
    Summary(AnySummary),
}

impl Set {
    /// The kind that holds its values exactly.
    pub fn kind(&self) -> Kind {
        match &self.source {
            Source::Values(values) => Kind::of(values),
            Source::Summary(summary) => summary.kind(),
        }
    }
}

/// The kind in which the sets are compared with each other. Beside `f32` readings, a summary of
/// doubles is rounded as text is, so that equal readings stay equal.
pub fn common_kind(sets: &[Set]) -> Kind {
    let kind = |set: &Set| match &set.source {
        Source::Summary(AnySummary::F64(summary)) => {
            let mut ends = summary.min().into_iter().chain(summary.max());
            if ends.all(|end| end.convert::<f32>().is_some()) { Kind::Decimal } else { Kind::F64 }
        }
        _ => set.kind(),
    };
    sets.iter().map(kind).fold(Kind::I64, Kind::max)
}

impl Input {
    /// Reads every file, into at least one set. A device's payloads in one file are merged.
    pub fn load(&self) -> Result<Vec<Set>> {
        let mut sets = Vec::new();
        for (file, path) in self.files.iter().enumerate() {
            let (title, sources) = self.load_file(path)?;
            let before = sets.len();
            for (device, source) in sources {
                let name = match (&device, self.files.len()) {
                    (Some(device), 1) => device.clone(),
                    (Some(device), _) => format!("{}: {device}", label(path)),
                    (None, 1) => title.clone().unwrap_or_else(|| label(path)),
                    (None, _) => label(path),
                };
                let is_empty = match &source {
                    Source::Values(values) => values.is_empty(),
                    Source::Summary(summary) => summary.is_empty(),
                };
                if !is_empty {
                    sets.push(Set { file, device, name, source });
                } else if device.is_some() {
                    note(format!("{name} has no values"));
                }
            }
            ensure!(sets.len() > before, "{}: there are no values", label(path));
        }
        Ok(sets)
    }

    /// The column's name, if it has one, and each group.
    fn load_file(&self, path: &Path) -> Result<(Option<String>, Vec<Named<Source>>)> {
        match read(path, &self.options, Expect::Anything)? {
            Contents::Column(Column { name, groups, .. }) => {
                let groups =
                    groups.into_iter().map(|group| (group.name, Source::Values(group.values)));
                Ok((name, groups.collect()))
            }
            Contents::Payloads(payloads) => {
                let merged =
                    merge_by_device(&payloads.list, CAPACITY).with_context(|| label(path))?;
                Ok((None, merged.into_iter().map(|(name, s)| (name, Source::Summary(s))).collect()))
            }
        }
    }

    pub fn payloads(&self, path: &Path) -> Result<Vec<Payload>> {
        let list = match read(path, &self.options, Expect::Payloads)? {
            Contents::Payloads(payloads) => payloads.list,
            Contents::Column(_) => Vec::new(),
        };
        ensure!(!list.is_empty(), "{}: there are no payloads", label(path));
        Ok(list)
    }
}

pub type Named<T> = (Option<String>, T);

/// Gathers the items that share a name, in order of appearance.
pub fn gather<T>(items: Vec<Named<T>>) -> Vec<Named<Vec<T>>> {
    let mut indices = HashMap::new();
    let mut groups = Vec::new();
    for (name, item) in items {
        let index = *indices.entry(name.clone()).or_insert(groups.len());
        if index == groups.len() {
            groups.push((name, Vec::new()));
        }
        groups[index].1.push(item);
    }
    groups
}

pub fn merge_by_name(
    parts: Vec<Named<AnySummary>>,
    knots: usize,
) -> Result<Vec<Named<AnySummary>>> {
    let merge = |(name, parts): Named<Vec<_>>| Ok((name, AnySummary::merge(&parts, knots)?));
    gather(parts).into_iter().map(merge).collect()
}

pub fn merge_by_device(payloads: &[Payload], knots: usize) -> Result<Vec<Named<AnySummary>>> {
    let decode = |payload: &Payload| Ok((payload.device.clone(), AnySummary::decode(payload)?));
    merge_by_name(payloads.iter().map(decode).collect::<Result<_>>()?, knots)
}

pub fn label(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Reads one file, and reports whatever in it was passed over.
pub fn read(path: &Path, options: &Options, expect: Expect) -> Result<Contents> {
    let contents = read_with_progress(path, options, expect).with_context(|| label(path))?;
    let report = |count: u64, what: &str, detail: &str| {
        if count > 0 {
            let plural = if count == 1 { "" } else { "s" };
            note(format!("{}: left out {count} {what}{plural}{detail}", label(path)));
        }
    };
    match &contents {
        Contents::Column(Column { groups, empty_rows, .. }) => {
            report(groups.iter().map(|group| group.empty_cells).sum(), "empty cell", "");
            report(*empty_rows, "empty row", "");
        }
        Contents::Payloads(Payloads { empty_cells, damaged_lines, .. }) => {
            report(*empty_cells, "empty cell", "");
            let first = format!(", from line {}", damaged_lines.first().unwrap_or(&0));
            report(damaged_lines.len() as u64, "damaged payload", &first);
        }
    }
    Ok(contents)
}

fn read_with_progress(path: &Path, options: &Options, expect: Expect) -> Result<Contents> {
    let (mut source, length): (Box<dyn Read>, _) = if path == Path::new("-") {
        (Box::new(io::stdin().lock()), None)
    } else {
        let file = File::open(path)?;
        let length = Some(file.metadata()?.len()).filter(|&length| length > 0);
        (Box::new(file), length)
    };
    if !io::stderr().is_terminal() || length.is_some_and(|length| length <= QUIET_BYTES) {
        return midq_cli::read(&mut source, options, expect);
    }
    let (bar, template) = match length {
        Some(length) => {
            (ProgressBar::new(length), "{wide_bar} {bytes} of {total_bytes}, {eta} left")
        }
        None => (ProgressBar::no_length(), "{spinner} {bytes}"),
    };
    let bar = bar.with_style(ProgressStyle::with_template(template)?);
    let mut source =
        Watched { source, bar: bar.with_finish(ProgressFinish::AndClear), position: 0 };
    midq_cli::read(&mut source, options, expect)
}

/// Moves a progress bar as it is read.
struct Watched {
    source: Box<dyn Read>,
    bar: ProgressBar,
    position: u64,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.position += length as u64;
        if self.position > QUIET_BYTES {
            self.bar.set_position(self.position);
        }
        Ok(length)
    }
}
