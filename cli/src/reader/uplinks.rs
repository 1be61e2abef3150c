//! What LoRaWAN network servers export.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use anyhow::Result;
use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::memory::make_room;
use super::time::DAY;

/// Where a server puts the parts of an uplink.
pub struct Server {
    pub device: &'static str,
    /// In order of preference.
    pub times: &'static [&'static str],
    pub port: &'static str,
    pub counter: &'static str,
    pub payload: &'static str,
}

pub const SERVERS: [Server; 3] = [
    // The Things Stack leaves out a field that is zero.
    Server {
        device: "end_device_ids.device_id",
        times: &["received_at", "uplink_message.received_at"],
        port: "uplink_message.f_port",
        counter: "uplink_message.f_cnt",
        payload: "uplink_message.frm_payload",
    },
    // ChirpStack 4, in which two devices may share a name.
    Server {
        device: "deviceInfo.devEui",
        times: &["time"],
        port: "fPort",
        counter: "fCnt",
        payload: "data",
    },
    // ChirpStack 3.
    Server {
        device: "devEUI",
        times: &["publishedAt", "rxInfo.0.time"],
        port: "fPort",
        counter: "fCnt",
        payload: "data",
    },
];

/// What may stand around a message: nothing, a stored message's `result`, or an event's `data`.
pub const WRAPPERS: [&str; 3] = ["", "result.", "data."];

/// The uplinks that have been seen, in memory that grows only with devices and days.
#[derive(Default)]
pub struct Deliveries {
    /// By a hash of the device, and the day.
    days: HashMap<(u64, i64), Day>,
}

#[derive(Default)]
struct Day {
    /// A hash of each uplink, and its second of the day.
    seen: VecDeque<(u32, i32)>,
    /// Most uplinks come well after this second of the day, and then need no search.
    latest: i32,
}

impl Deliveries {
    /// Whether the device has sent the same `contents` at about the same time. A counter alone
    /// would not do, since a device that restarts uses its counters again.
    pub(super) fn is_repeat(
        &mut self,
        device: &str,
        contents: [&str; 3],
        second: i64,
    ) -> Result<bool> {
        /// Covers a frame that is sent again for want of an acknowledgement.
        const SLACK_SECONDS: i64 = 120;
        /// One every minute.
        const MOST_A_DAY: usize = 1440;
        let hasher = FixedState::default();
        let (device, contents) = (hasher.hash_one(device), hasher.hash_one(contents) as u32);
        let is_in = |day: i64| {
            let own = second - day * DAY;
            let is_same = |&(other, at): &(u32, i32)| {
                other == contents && (i64::from(at) - own).abs() <= SLACK_SECONDS
            };
            self.days.get(&(device, day)).is_some_and(|Day { seen, latest }| {
                own - i64::from(*latest) <= SLACK_SECONDS && seen.iter().any(is_same)
            })
        };
        let [first, last] = [-1, 1].map(|side| (second + side * SLACK_SECONDS).div_euclid(DAY));
        if (first..=last).any(is_in) {
            return Ok(true);
        }
        let days = self.days.len();
        let Day { seen, latest } = self.days.entry((device, second.div_euclid(DAY))).or_default();
        if seen.is_empty() {
            make_room(days)?;
        } else if seen.len() == MOST_A_DAY {
            seen.pop_front();
        }
        let at = second.rem_euclid(DAY) as i32;
        seen.push_back((contents, at));
        *latest = at.max(*latest);
        Ok(false)
    }
}
