//! From files to named sets of values.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Arg, Args};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use midq_cli::{Column, Deliveries, Key, Options, Payload, Reading, Sinks, Value, Values};

use crate::merged::{Merged, Named, put_in_order};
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

/// Rewords the help on the files, for a command that takes only `contents`.
pub fn files_of(contents: &'static str) -> impl FnOnce(Arg) -> Arg {
    move |files| files.help(format!("Files of {contents} [default: standard input]"))
}

/// The values of a file, or of one group or device in it.
pub struct Set {
    /// Which of the files it is from.
    pub file: usize,
    /// The device or group, followed by any period.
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
            for (Key { name, period }, source) in sources {
                let parts: Vec<_> = name.into_iter().chain(period.map(|p| p.to_string())).collect();
                let device = (!parts.is_empty()).then(|| parts.join(" "));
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
        let mut merged = Merged::new(CAPACITY);
        let mut take = |payload| merged.add_payload(payload);
        let sinks = Sinks { payloads: Some(&mut take), ..Sinks::default() };
        let Some(Column { name, groups }) = read(path, &self.options, sinks)? else {
            let summaries = merged.finish()?.into_iter();
            return Ok((None, summaries.map(|(key, own)| (key, Source::Summary(own))).collect()));
        };
        let mut groups: Vec<_> =
            groups.into_iter().map(|group| (group.key, Source::Values(group.values))).collect();
        put_in_order(&mut groups);
        Ok((name, groups))
    }

    /// Hands over the payloads of every file. An uplink that is in two of them counts once.
    pub fn each_payload(&self, mut take: impl FnMut(&Path, Payload) -> Result<()>) -> Result<()> {
        let (mut deliveries, mut count) = (Deliveries::default(), 0u64);
        for path in &self.files {
            let mut take = |payload| {
                count += 1;
                take(path, payload)
            };
            let (payloads, deliveries) = (Some(&mut take as _), Some(&mut deliveries));
            read(
                path,
                &self.options,
                Sinks { payloads, deliveries, only_payloads: true, batches: None },
            )?;
        }
        ensure!(count > 0, "there are no payloads");
        Ok(())
    }
}

pub fn label(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Reads one file, and reports whatever in it was passed over. Payloads give no column.
pub fn read(path: &Path, options: &Options, sinks: Sinks) -> Result<Option<Column>> {
    let reading = read_with_progress(path, options, sinks).with_context(|| label(path))?;
    reading.ledger.notes().for_each(|text| note(format!("{}: {text}", label(path))));
    Ok(reading.column)
}

fn read_with_progress(path: &Path, options: &Options, sinks: Sinks) -> Result<Reading> {
    let (mut source, length): (Box<dyn Read>, _) = if path == Path::new("-") {
        (Box::new(io::stdin().lock()), None)
    } else {
        let file = File::open(path)?;
        let length = Some(file.metadata()?.len()).filter(|&length| length > 0);
        (Box::new(file), length)
    };
    if !io::stderr().is_terminal() || length.is_some_and(|length| length <= QUIET_BYTES) {
        return midq_cli::read(&mut source, options, sinks);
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
    midq_cli::read(&mut source, options, sinks)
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
