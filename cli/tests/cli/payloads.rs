//! Making, decoding, merging and comparing summaries.

use base64::prelude::{BASE64_STANDARD, Engine};
use midq::summary::{Focus, Summary};
use serde_json::Value;

use crate::{Folder, lines, real, text};

/// The example of docs/format.md: six readings of 512, three of 513 and one of 900, as `u16`.
const HEX: &str = "1208a899401c2001a3b82646";
pub const BASE64: &str = "EgiomUAcIAGjuCZG";

/// What a device with 1 KB sends.
pub fn device<T: midq::Element>(readings: impl IntoIterator<Item = T>) -> String {
    let mut summary = Summary::<T, 82>::new(Focus::Even);
    readings.into_iter().for_each(|reading| summary.push(reading).unwrap());
    let mut payload = [0; 51];
    let length = summary.encode(&mut payload).unwrap();
    hex::encode(&payload[..length])
}

fn shuffled(count: u32) -> impl Iterator<Item = u32> {
    (0..count).map(move |index| (u64::from(index) * 7919 % u64::from(count)) as u32)
}

#[track_caller]
fn assert_within(record: &Value, prefix: &str, truth: f64, widest: f64) {
    let [lower, upper] = ["lower", "upper"].map(|end| real(&record[format!("{prefix}{end}")]));
    assert!(lower <= truth && truth <= upper && upper - lower <= widest, "{truth}: {record}");
}

#[test]
fn integers_make_the_bytes_that_a_device_would() {
    let readings = [512u16, 513, 512, 512, 900, 513, 512, 512, 513, 512];
    let (folder, sent) =
        (Folder::with(&[("x", &lines(readings).replacen("512", "512.0", 1))]), device(readings));
    assert_eq!(folder.run("summarise x").trim(), sent);
    let base64 = BASE64_STANDARD.decode(folder.run("summarise x --encoding base64").trim());
    assert_eq!(hex::encode(base64.unwrap()), sent);
    folder.run("summarise x --encoding binary -o binary");
    assert_eq!(hex::encode(folder.read("binary")), sent);
    assert_eq!(folder.run("merge binary").trim(), sent);
    folder.refuses("summarise x --bytes 5", 1, "--bytes");
    folder.refuses("summarise binary", 1, "midq merge");
    folder.write("wide", "70000\n");
    folder.refuses("summarise wide --type u16", 1, "do not all fit u16");
}

#[test]
fn a_clash_of_types_names_the_file_that_brings_it() {
    let folder = Folder::with(&[]);
    for (name, numbers) in
        [("huge", "9007199254740993\n5\n"), ("halves", "0.5\n"), ("small", "1\n")]
    {
        folder.write(name, numbers);
        folder.write(name, folder.run(&format!("summarise {name}")));
    }
    folder.refuses("merge halves huge", 1, "midq: huge: ");
    folder.refuses("merge halves small huge small", 1, "midq: huge: ");
    folder.refuses("merge huge huge halves small", 1, "midq: halves: ");
}

#[test]
fn payloads_are_read_as_consoles_print_them() {
    let spaced = "12 08 A8 99 40 1C 20 01 A3 B8 26 46";
    let forms = [
        (format!("{HEX}\r\n"), "x"),
        (format!("# log\n0x{HEX}"), "x"),
        (spaced.into(), "x"),
        (spaced.replace(' ', ":"), "x"),
        (format!("0x{}", spaced.replace(' ', ", 0x")), "x"),
        (format!("payload\n{BASE64}"), "x"),
        (format!("pump {HEX}"), "pump"),
        (format!("pump 7: {spaced}"), "pump 7"),
        (format!("70B3D57ED0012345\t{BASE64}"), "70B3D57ED0012345"),
        (format!("data;device\n{BASE64};pump"), "pump"),
    ];
    for (form, name) in forms {
        let decoded = Folder::with(&[("x", &form)]).json("decode x");
        let [only] = decoded.as_slice() else { panic!("{form}") };
        assert_eq!([&only["name"], &only["type"]], [name, "u16"], "{form}");
        assert_eq!([&only["count"], &only["p50"], &only["max"]], [10, 512, 900], "{form}");
    }
    let log = format!("time,device,data\n1,a,{HEX}\n2,b,{HEX}\n3,a,{HEX}\n");
    let folder = Folder::with(&[("x", &log)]);
    folder.refuses("describe x", 1, "--by");
    let described = folder.json("describe x --by device");
    assert_eq!([&described[0]["count"], &described[1]["count"]], [20, 10]);
    folder.run("merge x -o all");
    let knots = folder.json("decode all --knots");
    assert_eq!(knots.iter().map(|knot| &knot["at_least"]).collect::<Vec<_>>(), [18, 27, 30]);
}

#[test]
fn a_damaged_payload_is_named_or_counted() {
    for good in [HEX, BASE64] {
        let bad = good.replace('0', "1").replace('U', "V");
        for (line, rows) in [(1, [&bad, good, good]), (3, [good, good, &bad])] {
            for label in ["", "pump ", "pump,"] {
                let folder =
                    Folder::with(&[("x", &lines(rows.map(|row| format!("{label}{row}"))))]);
                folder.refuses("describe x", 1, &format!("line {line}"));
                assert_eq!(folder.json("describe x --skip-damaged")[0]["count"], 20);
                let note = text(&folder.output("merge x --skip-damaged").stderr);
                assert!(note.contains(&format!("1 damaged payload, from line {line}")), "{note}");
            }
        }
    }
}

#[test]
fn a_fit_to_an_approximate_summary_says_that_it_leaves_out_the_tails() {
    let folder = Folder::with(&[("coarse", &device(shuffled(4000))), ("all", &lines(0..4000))]);
    let notes = |file| text(&folder.output(&format!("fit {file}")).stderr);
    assert!(notes("coarse").contains("only from 5% to 95%"), "{}", notes("coarse"));
    assert_eq!(notes("all"), "");
}

/// Enough of them to fill several batches, one of which a change of type cuts short.
#[test]
fn many_small_payloads_merge_exactly_or_with_true_bounds() {
    for (each, distinct, widest) in [(5, 1000, 0.0), (100, 50_000, 2000.0)] {
        let mut values: Vec<u32> = shuffled(500 * each).map(|value| value % distinct).collect();
        let payloads = values.chunks(each as usize).enumerate().map(|(index, part)| match index {
            77 => device(part.iter().copied()),
            _ => device(part.iter().map(|&value| value as u16)),
        });
        let folder = Folder::with(&[("x", &lines(payloads))]);
        folder.run("merge x -o all");
        assert_eq!(folder.json("decode all")[0]["count"], values.len());
        values.sort_unstable();
        for record in folder.json("quantile all --method left -p 0.002,0.25,0.5,0.75,0.998,1") {
            let truth = values[(real(&record["p"]) * values.len() as f64).round() as usize - 1];
            assert_within(&record, "", truth.into(), widest);
        }
    }
}

#[test]
fn summaries_of_different_types_merge_with_true_bounds() {
    let counts = device(shuffled(4000).map(|value| value as u16));
    let singles = device(shuffled(4000).map(|value| (4000 + value) as f32));
    let below = lines(shuffled(4000).map(|value| i64::from(value) - 4000));
    let folder = Folder::with(&[("counts", &counts), ("singles", &singles), ("below", &below)]);
    folder.run("summarise below --capacity 100 -o host");
    for (files, element, count) in
        [("host counts", "i16", 8e3), ("host counts singles", "f32", 12e3)]
    {
        folder.run(&format!("merge {files} -o all"));
        assert_eq!(folder.json("decode all")[0]["type"], element);
        for record in folder.json("quantile all -p 0.001,0.25,0.5,0.75,0.999,1") {
            assert_within(&record, "", (real(&record["p"]) * count).round() - 4001.0, 400.0);
        }
    }
    folder.refuses("quantile all --method mid", 1, "approximate");
    assert_eq!(folder.json("describe all")[0]["mean"], Value::Null);
    // Ranks 1938 and 2063 of 4000 enclose a median with 95% confidence.
    let median = &folder.json("quantile counts -p 0.5 --confidence 0.95")[0];
    [1937.0, 2062.0].into_iter().for_each(|limit| assert_within(median, "", limit, 600.0));
}

#[test]
fn a_summary_changes_type_when_a_late_value_needs_it() {
    for (last, element) in [("0.5", "f64"), ("-1", "i16"), ("18446744073709551615", "u64")] {
        let folder = Folder::with(&[("x", &(lines(shuffled(5000)) + last))]);
        folder.run("summarise x --capacity 64 -o summary");
        assert_eq!(folder.json("decode summary")[0]["type"], element);
        let truth = if element == "u64" { 2500.0 } else { 2499.0 };
        assert_within(&folder.json("quantile summary -p 0.5")[0], "", truth, 500.0);
    }
    let folder = Folder::with(&[("x", &(lines([(1u64 << 60) + 1; 1024]) + "0.5"))]);
    folder.refuses("summarise x", 1, "--type f64");
    folder.run("summarise x --type f64");
}

#[test]
fn drift_finds_the_devices_that_moved() {
    let line = |name: &str, shift: u32| {
        format!("{name} {}\n", device(shuffled(1000).map(|value| (value + shift) as u16)))
    };
    let before = [line("calm", 500), line("rose", 500), line("fell", 500), line("gone", 0)];
    let after = [line("fell", 100), line("calm", 520), line("added", 0), line("rose", 1200)];
    let folder = Folder::with(&[("before", &before.concat()), ("after", &after.concat())]);
    let records = folder.json("drift before after");
    let verdicts = records.iter().map(|record| format!("{} {}", record["name"], record["verdict"]));
    let expected = "gone silent\nrose drifted\nfell drifted\ncalm steady\nadded new\n";
    assert_eq!(lines(verdicts).replace('"', ""), expected);
    let records = &records[1..];
    for (record, shift) in records.iter().zip([700.0, 400.0, 20.0]) {
        assert_within(record, "distance_", shift / 1000.0, 0.15);
        assert_within(record, "shift_", shift, 200.0);
    }
    assert_eq!([&records[0]["shift_direction"], &records[1]["shift_direction"]], ["up", "down"]);
    assert_eq!(folder.json("drift before after --threshold 0.4")[2]["verdict"], "unsure");

    folder.write("reference", lines(500..1500));
    assert_within(&folder.json("drift reference after")[0], "distance_", 0.7, 0.1);
}

#[test]
fn text_beside_a_devices_floats_is_rounded_as_they_were() {
    let folder = Folder::with(&[("text", "0.1\n0.2\n"), ("device", &device([0.1f32, 0.2]))]);
    assert_eq!(folder.json("drift text device")[0]["distance_upper"], 0);
    assert_eq!(folder.run("quantile device -p 0"), "0\t0.1\t0.1\t0.1\n");
}

#[test]
fn a_sets_own_answers_do_not_depend_on_its_neighbours() {
    let text = lines([16_777_217, 16_777_219, 16_777_225, 16_777_233, 16_777_251]);
    let stamps = lines([1, 3, 8].map(|end| 1_700_000_000_000_000_000u64 + end));
    let singles = device([0.1f32, 0.2, 0.4]);
    let folder = Folder::with(&[("text", &text), ("stamps", &stamps), ("device", &singles)]);
    let minima = folder.json("quantile text stamps device -p 0");
    assert_eq!(
        [&minima[0]["value"], &minima[1]["value"]],
        [16_777_217u64, 1_700_000_000_000_000_001]
    );
    assert_eq!(folder.json("describe text device")[0]["max"], 16_777_251);
    assert_eq!(folder.json("fit text device -m normal")[0], folder.json("fit text -m normal")[0]);
}

#[test]
fn outliers_are_counted_only_where_the_count_is_known() {
    let folder = Folder::with(&[("exact", HEX), ("coarse", &device(shuffled(4000)))]);
    let described = folder.json("describe exact coarse");
    assert_eq!(described[0]["high_outliers"], 1);
    for field in ["outliers", "low_outliers", "high_outliers"] {
        assert_eq!(described[1].get(field), Some(&Value::Null));
    }
}

#[test]
fn readings_are_not_taken_for_damaged_payloads() {
    let folder = Folder::with(&[("x", "pump,1928\npump,1930\n")]);
    folder.refuses("decode x", 1, "is a number, not a payload");
    folder.refuses("describe x", 1, "names with --by");
}

#[test]
fn the_focus_survives_a_merge() {
    let folder = Folder::with(&[("x", &lines(shuffled(5000)))]);
    folder.run("summarise x --focus tails -o host");
    folder.run("merge host host -o all");
    assert_eq!(folder.json("decode all")[0]["focus"], "tails");
    folder.refuses("summarise x --focus middle", 2, "even or tails");
}

#[test]
fn a_large_baseline_serves_a_large_fleet() {
    let payload = device(shuffled(1000).map(|value| 100 * value + 50_000));
    let fleet = lines((0..400).map(|name| format!("d{name} {payload}")));
    let folder = Folder::with(&[("reference", &lines(shuffled(100_000))), ("fleet", &fleet)]);
    let records = folder.json("drift reference fleet");
    assert_eq!(records.len(), 400);
    assert_within(&records[0], "distance_", 0.5, 0.1);
}
