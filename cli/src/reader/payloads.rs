//! Turning entries into checked payloads, one at a time.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use foldhash::HashMap;
use midq::summary::PayloadInfo;

use super::cell::{group_name, quoted};
use super::entry::{Entries, Entry, Key, Timing};
use super::ledger::{Ledger, Reason};
use super::options::Options;
use super::payload::{GIVE_THE_TYPES, Part, is_short_number, parse_labelled, unpack};

/// An encoded summary that has passed every check.
#[derive(Debug)]
pub struct Payload {
    /// The name beside it, followed by any channel, and its period.
    pub key: Key,
    /// Its place in a frame of several, as `ch1`.
    pub channel: Option<String>,
    /// Its time, as the file has it.
    pub time: Option<String>,
    /// Where it stands in a text file.
    pub line: Option<u64>,
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// What their header says.
    pub info: PayloadInfo,
    /// Whether they are in the bare form.
    pub is_bare: bool,
}

/// Takes the payloads in the file's order.
pub type Take<'a> = &'a mut dyn FnMut(Payload) -> Result<()>;

/// Hands over what one line or file holds, with each channel under a name of its own.
fn deliver(
    parts: Vec<Part>,
    key: Key,
    time: Option<String>,
    line: Option<u64>,
    take: Take,
) -> Result<()> {
    let is_frame = parts.len() > 1;
    (1..).zip(parts).try_for_each(|(number, Part { bytes, info, is_bare })| {
        let channel = is_frame.then(|| format!("ch{number}"));
        let names = key.name.iter().chain(&channel).cloned();
        let key = Key {
            name: names.reduce(|device, channel| device + "/" + &channel),
            period: key.period,
        };
        take(Payload { key, channel, time: time.clone(), line, bytes, info, is_bare })
    })
}

pub fn read_binary(
    bytes: Vec<u8>,
    options: &Options,
    take: Take,
    ledger: &mut Ledger,
) -> Result<()> {
    ensure!(options.every.is_none(), "a binary summary has no time");
    match unpack(&bytes, &options.bare) {
        Ok(parts) => deliver(parts, Key::default(), None, None, take)?,
        Err(_) if options.skip_damaged => ledger.pass(Reason::DamagedPayload, 1),
        Err(error) => bail!("this is not text, and as a summary, {error}"),
    }
    Ok(())
}

pub fn read(
    mut entries: Box<dyn Entries + '_>,
    options: &Options,
    take: Take,
    ledger: &mut Ledger,
) -> Result<()> {
    let (mut timing, mut ports) = (Timing::new(entries.plan(), options), Ports::default());
    entries.pour(ledger, &mut |entry, ledger| {
        let &Entry { line, value: cell, .. } = entry;
        if options.is_missing(cell) {
            ledger.pass(Reason::EmptyCell, line);
            return Ok(());
        }
        let (label, parts) = match parse_labelled(cell, &options.bare) {
            Ok(found) => found,
            Err(error) => {
                let fault = || match is_short_number(cell) {
                    true => format!(
                        "{} is a number, not a payload; `midq summarise` makes summaries of numbers",
                        quoted(cell)
                    ),
                    false => format!("{}: {error}", quoted(cell)),
                };
                let Some((_, port)) = entry.channel else {
                    return ledger.damage(Reason::DamagedPayload, line, options, fault);
                };
                ports.failures.entry(port).or_insert_with(|| (0, line, fault())).0 += 1;
                return Ok(());
            }
        };
        ports.see_summary(entry)?;
        let Some(period) = timing.period(entry, ledger)? else { return Ok(()) };
        let name = entry.name.or(label).map(|name| group_name(name, line)).transpose()?;
        let time = entry.time.map(|time| String::from_utf8_lossy(time).into());
        deliver(parts, Key { name, period }, time, Some(line), take)
    })?;
    ports.settle(options, ledger)
}

/// Devices also send other things than summaries, on ports of their own. Only the whole file shows
/// which ports those are.
#[derive(Default)]
struct Ports {
    /// The port of each device's summaries.
    of_devices: HashMap<Vec<u8>, u8>,
    /// For each port, how many uplinks were not summaries, and the line and fault of the first.
    failures: BTreeMap<u8, (u64, u64, String)>,
}

impl Ports {
    fn see_summary(&mut self, entry: &Entry) -> Result<()> {
        let Some((device, port)) = entry.channel else { return Ok(()) };
        match self.of_devices.get(device) {
            None => _ = self.of_devices.insert(device.to_vec(), port),
            Some(&usual) => ensure!(
                usual == port,
                "line {}: {} sends summaries on ports {usual} and {port}; choose one, as in \
                 --port {usual}, or keep them apart with --by device,port",
                entry.line,
                quoted(device)
            ),
        }
        Ok(())
    }

    fn settle(self, options: &Options, ledger: &mut Ledger) -> Result<()> {
        ensure!(
            !self.of_devices.is_empty() || self.failures.is_empty(),
            "no uplink carries a summary; to read a decoded field, choose it with --column; \
             {GIVE_THE_TYPES}"
        );
        for (port, (count, line, fault)) in self.failures {
            if self.of_devices.values().any(|&used| used == port) {
                ledger.damage(Reason::DamagedPayload, line, options, || fault)?;
                ledger.pass_many(Reason::DamagedPayload, count - 1, line);
            } else {
                ledger.pass_many(Reason::OtherPort, count, line);
            }
        }
        Ok(())
    }
}
