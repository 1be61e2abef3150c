//! The entries of JSON records, such as a network server's uplinks.

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};

use super::cell::NAME_THE_CHARSET;
use super::entry::{Entries, Entry, Plan, Visit, find_all, join};
use super::fields::Fields;
use super::ledger::{Ledger, Reason};
use super::options::{Decimal, Options};
use super::paths::{Path, Paths};
use super::payload::{is_payload, looks_bare};
use super::records::{Piece, Records, cause};
use super::text::Text;
use super::time::{Clock, are_times, clear_time};
use super::uplinks::{Deliveries, SERVERS, Server, WRAPPERS};

pub struct Json<'a> {
    text: Text<'a>,
    options: &'a Options,
    paths: Paths,
    slots: usize,
    picks: Picks<usize>,
    plan: Plan,
    deliveries: &'a mut Deliveries,
}

/// The fields that make an entry, as paths or as slots.
struct Picks<T> {
    value: T,
    by: Vec<T>,
    time: Vec<T>,
    /// An uplink's device, port, counter and payload, and its own time.
    uplink: Option<[T; 5]>,
}

impl<'a> Json<'a> {
    pub fn open(
        text: Text<'a>,
        options: &'a Options,
        only_payloads: bool,
        deliveries: &'a mut Deliveries,
    ) -> Result<Self> {
        let fields = Fields::of(&text)?;
        let picks = match find_server(&fields) {
            Some((server, wrapper)) => pick_uplinks(&fields, options, server, wrapper),
            None => pick_fields(&fields, options),
        }?;
        let is_uplinks_own = picks.uplink.as_ref().is_some_and(|uplink| uplink[3] == picks.value);
        let times = picks.time.first().into_iter().flat_map(|path| fields.values(path));
        let plan = Plan {
            holds_payloads: only_payloads
                || is_uplinks_own
                || fields.values(&picks.value).any(|cell| is_payload(cell, options))
                || fields.values(&picks.value).next().is_some_and(looks_bare),
            name: picks.value.last().cloned(),
            decimal: Some(Decimal::Point),
            clock: Clock::new(options.dates, times),
            ..Plan::default()
        };
        let (mut paths, mut slots) = (Paths::default(), 0);
        let mut slot = |path: Path| paths.add(&path, &mut slots);
        let picks = Picks {
            value: slot(picks.value),
            by: picks.by.into_iter().map(&mut slot).collect(),
            time: picks.time.into_iter().map(&mut slot).collect(),
            uplink: picks.uplink.map(|uplink| uplink.map(&mut slot)),
        };
        Ok(Self { text, options, paths, slots, picks, plan, deliveries })
    }
}

impl Entries for Json<'_> {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn pour(&mut self, ledger: &mut Ledger, visit: Visit) -> Result<()> {
        let Self { text, options, paths, slots, picks, deliveries, .. } = self;
        let mut records = Records::default();
        loop {
            let taken =
                records.split(text.rest(), text.line, text.is_finished, |piece, line| {
                    let found = match piece {
                        Piece::Line(record) => match paths.pick(record, *slots) {
                            Ok(found) => Ok(found),
                            Err(_) => return Ok(false),
                        },
                        Piece::Record(record) => match str::from_utf8(record) {
                            Ok(record) => paths.pick(record, *slots).map_err(|error| cause(&error)),
                            Err(_) => Err(format!("this is not UTF-8; {NAME_THE_CHARSET}")),
                        },
                        Piece::Damaged(fault) => Err(fault),
                        Piece::EmptyLine => {
                            ledger.pass(Reason::EmptyRow, line);
                            return Ok(true);
                        }
                    };
                    match found {
                        Ok(found) => picks.take(&found, line, options, deliveries, ledger, visit),
                        Err(fault) => ledger.damage(Reason::DamagedRow, line, options, || fault),
                    }?;
                    Ok(true)
                })?;
            text.consume(taken.0, taken.1);
            if text.is_finished {
                return Ok(());
            }
            text.refill()?;
        }
    }
}

impl Picks<usize> {
    fn take(
        &self,
        found: &[Cow<str>],
        line: u64,
        options: &Options,
        deliveries: &mut Deliveries,
        ledger: &mut Ledger,
        visit: Visit,
    ) -> Result<()> {
        let cell = |&slot: &usize| found[slot].trim().as_bytes();
        let mut channel = None;
        if let Some(slots) = self.uplink {
            let [device, port, counter, payload, time] = slots.map(|slot| &*found[slot]);
            let number = port.parse().unwrap_or(0);
            let contents =
                [port, counter, if payload.is_empty() { &found[self.value] } else { payload }];
            let reason = if found[self.value].is_empty() {
                Some(Reason::OtherEvent)
            } else if options.port.is_some_and(|wanted| wanted != number) {
                Some(Reason::OtherPort)
            } else {
                let second = clear_time(time).unwrap_or(0);
                deliveries.is_repeat(device, contents, second)?.then_some(Reason::Duplicate)
            };
            if let Some(reason) = reason {
                ledger.pass(reason, line);
                return Ok(());
            }
            // Where ports are kept apart, each is a device of its own.
            let is_by_port = self.by.contains(&slots[1]);
            let owner = if is_by_port { port } else { device };
            channel = Some((owner.as_bytes(), number)).filter(|_| options.port.is_none());
        }
        let (mut name, mut time) = (Vec::new(), Vec::new());
        let name = join(self.by.iter().map(cell), b'/', &mut name);
        let time = join(self.time.iter().map(cell), b' ', &mut time);
        visit(&Entry { line, value: cell(&self.value), name, time, label: None, channel }, ledger)
    }
}

fn path_in(wrapper: &str, path: &str) -> Path {
    format!("{wrapper}{path}").split('.').map(String::from).collect()
}

fn find_server(fields: &Fields) -> Option<(&'static Server, &'static str)> {
    let layouts = SERVERS.iter().flat_map(|server| WRAPPERS.map(|wrapper| (server, wrapper)));
    // A lone name for the device is not proof enough.
    layouts.into_iter().find(|(server, wrapper)| {
        let has = |path| fields.has(&path_in(wrapper, path));
        has(server.device) && (server.device.contains('.') || has(server.port))
    })
}

fn pick_uplinks(
    fields: &Fields,
    options: &Options,
    server: &Server,
    wrapper: &str,
) -> Result<Picks<Path>> {
    let path = |path| path_in(wrapper, path);
    let time = server.times.iter().copied().find(|time| fields.has(&path(time)));
    let time = time.unwrap_or(server.times[0]);
    let find = |wanted: &str| match wanted {
        "device" => Ok(path(server.device)),
        "port" => Ok(path(server.port)),
        "payload" => Ok(path(server.payload)),
        _ => fields.find(wanted),
    };
    Ok(Picks {
        value: find(options.column.as_deref().unwrap_or("payload"))?,
        by: find_all(options.by.as_deref().unwrap_or("device"), find)?,
        time: options.time.as_deref().map_or(Ok(vec![path(time)]), |list| find_all(list, find))?,
        uplink: Some([server.device, server.port, server.counter, server.payload, time].map(path)),
    })
}

fn pick_fields(fields: &Fields, options: &Options) -> Result<Picks<Path>> {
    ensure!(fields.paths().next().is_some(), "there is no whole JSON record with a value");
    let find = |list| find_all(list, |wanted| fields.find(wanted));
    let mut by = options.by.as_deref().map(find).transpose()?.unwrap_or_default();
    let holds_times =
        |path: &&Path| are_times(path.last().map_or("", String::as_str), fields.values(path));
    let time = match (&options.time, &fields.paths().filter(holds_times).collect::<Vec<_>>()[..]) {
        (Some(list), _) => find(list)?,
        (None, &[only]) => vec![only.clone()],
        _ if options.every.is_none() => Vec::new(),
        _ => bail!("choose a field of times with --time; {}", fields.list()),
    };
    let free: Vec<_> =
        fields.paths().filter(|path| !by.contains(path) && !time.contains(path)).collect();
    let (payloads, others): (Vec<&Path>, Vec<_>) =
        free.iter().partition(|path| fields.values(path).any(|cell| is_payload(cell, options)));
    let value = match (&options.column, &payloads[..], &others[..]) {
        (Some(wanted), ..) => fields.find(wanted)?,
        (None, &[only], _) | (None, [], &[only]) => only.clone(),
        _ => bail!("choose a field with --column, and any names with --by; {}", fields.list()),
    };
    if by.is_empty() && payloads.contains(&&value) {
        ensure!(others.len() <= 1, "choose the devices' names with --by; {}", fields.list());
        by.extend(others.into_iter().cloned());
    }
    Ok(Picks { value, by, time, uplink: None })
}
