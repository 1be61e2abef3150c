//! From a network server's export to a list of sick sensors.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use crate::payloads::{BASE64, device};
use crate::{Folder, lines, real, text};

const TIME: &str = "2024-03-04T10:00:00.5Z";

fn uplink(name: &str, time: &str, port: u8, counter: u32, payload: &str) -> Value {
    json!({
        "end_device_ids": {"device_id": name, "application_ids": {"application_id": "app"}},
        "received_at": time,
        "uplink_message": {
            "f_port": port, "f_cnt": counter, "frm_payload": payload,
            "decoded_payload": {"celsius": counter}, "rx_metadata": [{"rssi": -97}],
        },
    })
}

#[test]
fn each_servers_uplinks_need_no_options() {
    let things = uplink("p7", TIME, 1, 4, BASE64);
    for record in [
        json!({"result": things}),
        json!({"name": "as.up.data.forward", "data": things}),
        things,
        json!({"time": TIME, "deviceInfo": {"deviceName": "pump", "devEui": "p7"}, "fPort": 1, "fCnt": 4, "data": BASE64}),
        json!({"devEUI": "p7", "rxInfo": [{"time": TIME}], "fPort": 1, "fCnt": 4, "data": BASE64}),
    ] {
        for form in [lines([&record, &record]), format!("{:#}", json!([record, record]))] {
            let decoded = Folder::with(&[("x", &form)]).json("decode x");
            let [only] = &decoded[..] else { panic!("{form}") };
            assert_eq!([&only["name"], &only["time"]], ["p7", TIME]);
            assert_eq!([&only["p50_lower"], &only["p50"], &only["p50_upper"]], [512; 3]);
        }
    }
}

#[test]
fn repeats_other_ports_and_other_events_are_counted() {
    let records = [
        json!({"end_device_ids": {"device_id": "a"}, "received_at": TIME, "join_accept": {}}),
        uplink("a", TIME, 2, 0, "AQID"),
        uplink("a", "2024-03-04T23:59:58Z", 1, 1, BASE64),
        uplink("a", "2024-03-05T00:00:03Z", 1, 1, BASE64),
        // It has restarted, and so uses its counter again.
        uplink("a", "2024-03-05T01:00:00Z", 1, 1, BASE64),
        uplink("b", "2024-03-04T23:59:58Z", 1, 1, BASE64),
    ];
    let folder = Folder::with(&[("x", &lines(&records))]);
    let counts = |arguments: &str| -> Vec<_> {
        folder.json(arguments).iter().map(|row| real(&row["count"])).collect()
    };
    assert_eq!(counts("describe x"), [20.0, 10.0]);
    assert_eq!(counts("describe x -c celsius"), [3.0, 1.0]);
    assert_eq!(counts("decode x x").len(), 3);
    let notes = [
        "event with no reading, from line 1",
        "uplink on other ports, from line 2",
        "repeated uplink, from line 4",
    ];
    let notes = lines(notes.map(|note| format!("midq: x: left out 1 {note}")));
    assert_eq!(text(&folder.output("describe x").stderr), notes);

    let with = |last: Value| folder.write("x", lines(records.iter().chain([&last])));
    with(uplink("b", TIME, 1, 9, "AQID"));
    folder.refuses("describe x", 1, "line 7");
    assert_eq!(counts("describe x --skip-damaged"), [20.0, 10.0]);
    with(uplink("b", TIME, 3, 9, BASE64));
    folder.refuses("describe x", 1, "--port 1, or keep them apart with --by device,port");
    assert_eq!(counts("describe x --port 1"), [20.0, 10.0]);
    assert_eq!(counts("describe x --by device,port"), [20.0, 10.0, 10.0]);
    folder.write("x", records[1].to_string());
    folder.refuses("describe x", 1, "--column");
    assert_eq!(counts("describe x --column celsius"), [1.0]);
}

const FAULTS: [&str; 5] = ["silent", "stuck", "railed", "drifted", "creeping"];

/// Four uplinks a day for a week and a quarter of a day. Each device is named for its fault.
fn week() -> String {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(15);
    let mut export = String::new();
    for index in 0..150 {
        let fault = FAULTS.get(index % 30).copied().unwrap_or("steady");
        let (level, noise) = (random.random_range(1000.0..3000.0), random.random_range(5.0..60.0));
        let wander = [0; 8].map(|_| random.random_range(-0.2..0.2));
        for step in 0..29u32 {
            let is_late = step >= 20;
            let moved = match fault {
                "silent" if is_late => continue,
                "drifted" if is_late => 4.0,
                "creeping" => f64::from(step) / 6.0,
                _ => 0.0,
            };
            let centre =
                moved + wander[step as usize / 4] + [-1.0, 0.0, 1.0, 0.0][step as usize % 4];
            let reading = |_| match fault {
                "stuck" if is_late => level as u16,
                "railed" if is_late && random.random_bool(0.04) => 4095,
                _ => {
                    let normal: f64 = (0..3).map(|_| random.random_range(-1.0..1.0)).sum();
                    (level + noise * (centre + normal)) as u16
                }
            };
            let payload =
                BASE64_STANDARD.encode(hex::decode(device((0..600).map(reading))).unwrap());
            let time = format!("2024-03-{:02}T{:02}:30:00Z", 4 + step / 4, step % 4 * 6);
            export +=
                &format!("{}\n", uplink(&format!("{fault}-{index}"), &time, 1, step, &payload));
        }
    }
    export
}

#[test]
fn a_week_of_uplinks_gives_a_ranked_list() {
    let folder = Folder::with(&[("x", &week())]);
    let records = folder.json("drift x");
    let mut found = BTreeMap::new();
    for (rank, record) in records.iter().enumerate() {
        let fault = record["name"].as_str().unwrap().split('-').next().unwrap();
        *found.entry(fault).or_insert(0) += u32::from(record["verdict"] == fault);
        assert!(fault == "steady" || rank < 26, "{record}");
    }
    assert!(FAULTS.iter().all(|fault| found[fault] == 5) && found["steady"] >= 124, "{found:?}");
    assert_eq!([&records[0]["verdict"], &records[0]["since"]], ["silent", "2024-03-09"]);
    let railed = records.iter().find(|record| record["verdict"] == "railed").unwrap();
    assert_eq!(railed["pile_at"], 4095);
    assert_eq!(folder.json("drift x --periods").len(), 145 * 8 + 5 * 6);

    folder.refuses("plot bands x", 1, "--only");
    let svg = folder.run("plot bands x --only railed-2");
    assert!(["\nrailed\n", "certified bounds", "2024-03-08"].iter().all(|part| svg.contains(part)));
    assert!(!folder.run("plot bands x --only steady-7").contains("\nrailed\n"));
}

#[test]
fn a_lone_recording_has_a_row_for_each_period() {
    let row = |minute: u32| {
        let (hour, value) = (minute / 60, minute * 37 % 60 + minute / 60 % 3);
        format!("2024-03-04 {hour:02}:{:02},{}", minute % 60, value + 90 * u32::from(hour == 17))
    };
    let folder = Folder::with(&[("x", &format!("time,value\n{}", lines((0..1440).map(row))))]);
    folder.refuses("drift x", 1, "say --every hour");
    let records = folder.json("drift x --every hour");
    let flagged: Vec<_> =
        records.iter().filter(|r| r["verdict"] == "drifted").map(|r| &r["time"]).collect();
    assert!(records.len() == 24 && flagged == ["2024-03-04T17:00"], "{flagged:?}");
    folder.refuses("drift x --threshold 0.2", 1, "learnt");
}

#[test]
fn two_files_show_stuck_railed_and_silent_devices() {
    let line = |name: &str, reading: fn(u32) -> u32| {
        format!("{name} {}\n", device((0..3600).map(|i| reading(i * 997 % 3600) as u16)))
    };
    let both = [
        line("stuck", |_| 2048),
        line("railed", |i| if i < 144 { 4095 } else { 1000 + i / 10 }),
        line("quiet", |i| 511 + u32::from(i > 200) + u32::from(i > 2400)),
        line("rain", |i| i.saturating_sub(3000)),
    ];
    let before = both.concat() + &line("silent", |i| i);
    let folder = Folder::with(&[("before", &before), ("after", &both.concat())]);
    let row = |row: &Value| format!("{} {}", row["name"], row["verdict"]);
    let mut found: Vec<_> = folder.json("drift before after").iter().map(row).collect();
    found[3..].sort();
    let expected = "silent silent\nstuck stuck\nrailed railed\nquiet steady\nrain steady\n";
    assert_eq!(lines(found).replace('"', ""), expected);
}
