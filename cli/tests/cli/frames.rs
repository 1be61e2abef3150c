//! Bare payloads and frames.

use base64::prelude::{BASE64_STANDARD, Engine};
use midq::summary::{Focus, Summary, encode_frame};
use serde_json::json;

use crate::{Folder, lines, real, text};

/// The example of docs/format.md: six readings of 512, three of 513 and one of 900, as `u16`.
const BARE: &str = "81152803840ca89940";
const TYPES: &str = "--bare u16,u16,f32";

/// An hour's frame. The channels have 1,000 values each, in steps of one from `first`, 10,000 more, and `-first`.
fn frame(first: u16) -> Vec<u8> {
    let mut integers = [const { Summary::<u16, 40>::new(Focus::Even) }; 2];
    let mut floats = Summary::<f32, 40>::new(Focus::Even);
    for step in (0..1000).map(|index| index * 37 % 1000) {
        integers[0].push(first + step).unwrap();
        integers[1].push(10_000 + first + step).unwrap();
        floats.push(-f32::from(first + step)).unwrap();
    }
    let mut bytes = [0; 51];
    let mut length = encode_frame(&integers, &mut bytes[..30]).unwrap();
    length += floats.encode_bare(&mut bytes[length..]).unwrap();
    bytes[..length].into()
}

fn spaced(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn bare_payloads_are_read_in_every_spelling() {
    let bytes = hex::decode(BARE).unwrap();
    let forms = [
        (BARE.into(), "x"),
        (bytes.clone(), "x"),
        (format!("payload\n{}", BASE64_STANDARD.encode(&bytes)).into(), "x"),
        (format!("0x{}", spaced(&bytes).replace(' ', ", 0x")).into(), "x"),
        (format!("pump 12: {}", spaced(&bytes)).into(), "pump 12"),
        (format!("81,{BARE}").into(), "81"),
        (json!({"device": "pump", "data": BARE}).to_string().into(), "pump"),
    ];
    for (form, name) in forms {
        let folder = Folder::with(&[]);
        folder.write("x", &form);
        let decoded = folder.json("decode x --bare u16");
        let [only] = decoded.as_slice() else { panic!("{form:?}") };
        assert_eq!([&only["name"], &only["type"]], [name, "u16"]);
        assert_eq!([&only["count"], &only["p50"], &only["max"]], [10, 512, 900]);
        assert!(folder.run("quantile x --bare u16 -p 1").ends_with("1\t900\t900\t900\n"));
    }
}

#[test]
fn hours_merge_into_days_and_channels_stay_apart() {
    for days in [["2024-03-01", "2024-03-02"], ["1", "2"]] {
        let row = |hour: u16| {
            format!("{},{}", days[usize::from(hour / 4)], hex::encode(frame(1000 * hour)))
        };
        let folder = Folder::with(&[("x", &format!("day,payload\n{}", lines((0..8).map(row))))]);
        let answers = folder.json(&format!("quantile x {TYPES} --by day -p 0.05,0.5,0.95"));
        assert_eq!(answers.len(), 18);
        for (index, answer) in answers.iter().enumerate() {
            let (day, channel, rank) =
                (index / 9, index / 3 % 3, [200.0, 2000.0, 3800.0][index % 3]);
            let first = 4000.0 * day as f64;
            let truth = [first, first + 10_000.0, -first - 3999.0][channel] + rank - 1.0;
            assert_eq!(answer["name"], format!("{}/ch{}", days[day], channel + 1));
            assert!(real(&answer["lower"]) <= truth && truth <= real(&answer["upper"]), "{answer}");
        }
        folder.run(&format!("merge x {TYPES} -o all"));
        let all = folder.json("decode all");
        assert_eq!(all.iter().map(|row| &row["name"]).collect::<Vec<_>>(), ["ch1", "ch2", "ch3"]);
        assert_eq!(
            all.iter().map(|row| real(&row["min"])).collect::<Vec<_>>(),
            [0.0, 1e4, -7999.0]
        );
        assert!(all.iter().all(|row| row["count"] == 8000));
    }
}

#[test]
fn a_damaged_frame_is_named_or_counted() {
    let good = frame(0);
    for bad in
        [&good[..good.len() - 1], &[&good[..], &[0]].concat(), &[&[0x81, 0x15], &good[..]].concat()]
    {
        for spell in [spaced, |bytes: &[u8]| hex::encode(bytes)] {
            for (line, rows) in [(1, [bad, &good, &good]), (3, [&good, &good, bad])] {
                let folder = Folder::with(&[("x", &lines(rows.map(spell)))]);
                folder.refuses(&format!("describe x {TYPES}"), 1, &format!("line {line}"));
                let command = format!("describe x {TYPES} --skip-damaged");
                assert!(folder.json(&command).iter().map(|row| &row["count"]).eq([2000; 3].iter()));
                let note = text(&folder.output(&command).stderr);
                assert!(note.contains(&format!("1 damaged payload, from line {line}")), "{note}");
            }
        }
    }
}

#[test]
fn missing_or_wrong_types_are_asked_for() {
    let (bytes, digits) = (frame(0), hex::encode(frame(0)));
    let folder = Folder::with(&[
        ("lines", &digits),
        ("spaced", &format!("pump 7: {}", spaced(&bytes))),
        ("table", &format!("day,payload\n1,{digits}\n2,{digits}\n")),
        ("records", &json!({"data": BASE64_STANDARD.encode(&bytes)}).to_string()),
    ]);
    for file in ["lines", "spaced", "table", "records"] {
        for command in ["decode", "merge", "quantile"] {
            folder.refuses(&format!("{command} {file}"), 1, "as in --bare u16");
            folder.refuses(&format!("{command} {file} --bare u16,u16"), 1, "channels' types");
        }
    }
    folder.refuses("decode lines --bare u8", 2, "expected i16");
}

#[test]
fn a_whole_payload_is_the_baseline_of_bare_ones() {
    let folder = Folder::with(&[("bare", BARE)]);
    folder.run("merge bare --bare u16 -o whole");
    assert_eq!(text(&folder.read("whole")).trim(), "2208a9401c206544ca924a");
    assert_eq!(folder.json("decode whole bare --bare u16").len(), 2);
    folder.refuses("decode whole --bare u16,u16", 1, "whole payload");
}

#[test]
fn a_servers_uplinks_carry_frames() {
    let uplink = |hour: u16, port: u8, bytes: &[u8]| {
        let time = format!("2024-03-01T{hour:02}:00:00Z");
        let data = BASE64_STANDARD.encode(bytes);
        json!({"deviceInfo": {"devEui": "a1"}, "time": time, "fPort": port, "fCnt": hour, "data": data})
    };
    let uplinks = [uplink(0, 2, &frame(0)), uplink(1, 9, &[1, 2]), uplink(2, 2, &frame(1000))];
    let folder = Folder::with(&[("x", &lines(uplinks))]);
    folder.refuses("describe x", 1, "as in --bare u16");
    let days = folder.json(&format!("describe x {TYPES} --every day"));
    assert!(days.iter().map(|row| &row["count"]).eq([2000; 3].iter()));
    assert!(days[1]["name"].as_str().unwrap().starts_with("a1/ch2 2024-03-01"));
}
