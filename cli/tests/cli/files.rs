//! Files of the kinds that loggers, meters, spreadsheets and servers write. No line vanishes, and
//! each message's advice leads to the right answer.

use crate::{Folder, lines, real, repository, text};

const HEX: &str = "1208a899401c2001a3b82646";

/// The medians that a command prints, and its notes.
#[track_caller]
fn medians(contents: impl AsRef<[u8]>, options: &str) -> (Vec<f64>, String) {
    let folder = Folder::with(&[]);
    folder.write("x", contents);
    let arguments = format!("quantile x -p 0.5 {options}");
    let values = folder.json(arguments.trim()).iter().map(|row| real(&row["value"])).collect();
    (values, text(&folder.output(arguments.trim()).stderr))
}

/// The file is refused at `place` with the `advice`, which then gives the `expected` medians.
#[track_caller]
fn advises(contents: impl AsRef<[u8]>, options: &str, place: &str, advice: &str, expected: &[f64]) {
    let folder = Folder::with(&[]);
    folder.write("x", &contents);
    for cause in [place, advice] {
        folder.refuses(format!("quantile x {options}").trim(), 1, cause);
    }
    assert_eq!(medians(contents, format!("{options} {advice}").trim()).0, expected);
}

fn input(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("cli/tests/inputs").join(name)).unwrap()
}

#[test]
fn odd_files_are_read() {
    for (name, options, median) in [
        ("trailing-delimiter.csv", "-c 2 --header yes", 2.5),
        ("trailing-delimiter.csv", "-c 2", 2.5),
        ("sentinel.csv", "-c v --missing=-999", 20.0),
        ("digit-header.csv", "-c 2", 20.5),
        ("toa5.dat", "-c AirT", 20.5),
        ("toa5.dat", "-c 3", 20.5),
        ("two-comment-headers.txt", "-c WSPD", 4.0),
        ("aligned.txt", "-c 3", 411.5),
        ("inverter.csv", "-c 2", 20.0),
        ("latencies.ndjson", "", 20.0),
        ("uplink.json", "", 512.0),
        ("bytea.csv", "-c payload", 512.0),
        ("modem.txt", "", 512.0),
    ] {
        assert_eq!(medians(input(name), options).0, [median], "{name} {options}");
    }
}

#[test]
fn doubtful_files_are_read_as_their_messages_advise() {
    let cases: [(_, _, _, _, &[f64]); 7] = [
        ("short-header.tsv", "-c 2", "line 2", "--skip 1", &[20.5]),
        ("hash-name.csv", "-b 1 -c 2", "line 1", "--comments no", &[21.5, 23.5]),
        ("hash-name.txt", "", "line 2", "--comments no", &[512.0, 512.0]),
        ("damaged-first.txt", "", "line 1", "--skip-damaged", &[512.0]),
        ("cut-row.csv", "-c v", "line 5", "--skip-damaged", &[20.0]),
        ("console.log", "", "line 1", "--skip-damaged", &[20.0]),
        ("windows-1252.csv", "-c Temp_°C", "not UTF-8", "--charset windows-1252", &[20.0]),
    ];
    for (name, options, place, advice, expected) in cases {
        advises(input(name), options, place, advice, expected);
    }
    let folder = Folder::with(&[]);
    folder.write("x", input("short-header.tsv"));
    folder.refuses("quantile x -c 2 --header yes", 1, "line 2");
    advises(b"k,v\nK\xfcche,3\n", "-b k", "line 2", "--charset windows-1252", &[3.0]);
    advises(b"3\0\n\0", "", "neither", "--charset utf-16le", &[3.0]);
    advises("1 7\n2 9\n", "-c 1", "line 1", "--delimiter space", &[1.5]);
    advises("v,t\n1,a\n9,\"b\n3,c\n", "-c v", "line 3", "--skip-damaged", &[2.0]);
    advises("{\"v\":1}\n{\"v\":\n{\"v\":3}\n{\"v", "", "line 2", "--skip-damaged", &[2.0]);
    advises("# export\n{\"v\":1}\n", "", "line 2 starts JSON", "--skip 1", &[1.0]);
    advises("Temp 1\n7\n", "", "line 1", "--header yes", &[7.0]);
    advises("１２\n7\n", "", "line 1", "--skip-damaged", &[7.0]);
    advises("k,v,w\npump,ERR,OFF\npump,7,1\n", "-c v", "line 2", "--skip-damaged", &[7.0]);
    advises("pump,ERR\npump,7\n", "-c 2 --missing ERR", "line 1", "--header no", &[7.0]);
    advises("hall,21\nroom,v\nyard,23\n", "-c v", "line 1", "--skip 1", &[23.0]);
    advises("EgiomUAc\nEgiomUAcIAGjuCZG\n", "", "line 1", "--skip-damaged", &[512.0]);
    let folder = Folder::with(&[("x", "t,v\n1,ERR\n2,5\n")]);
    folder.refuses("quantile x -c v", 1, "name it in --missing");
    assert_eq!(folder.run("quantile x -c v -p 0 --missing ERR"), "0\t5\n");
}

#[test]
fn totals_are_not_readings() {
    for rows in [
        "t,v\na,10\nb,30\nc,20\n,60\n",
        "t,v\na,10\nb,30\n,40\nc,20\n,20.0\n",
        "t,w,v\na,1,10\nb,1,30\nc,1,20\n,3,60\n",
        "t,v\na,10\nb,30\nc,20\nTotal kWh:,60\nCount,3\nStDev,10\nStd. Dev.,10\nMax,30\n",
        "v\n10\n30\n20\n60\n",
    ] {
        advises(rows, "-c v", "line", "--totals no", &[20.0]);
    }
    advises("v\n10\n30\n20\n60\n", "", "line 5", "--totals yes", &[25.0]);
    assert_eq!(medians("t,v\na,10\nb,30\n,21\n", "-c v").0, [21.0]);
}

#[test]
fn every_line_that_is_not_data_is_counted() {
    let rows = "junk\nReport\n\nt,v\ns,[V]\n# note\n1,5\n2,\nt,v\n3\nSum,5\n\n";
    let (values, notes) = medians(rows, "-c v --skip 1 --totals no --skip-damaged");
    let expected = [
        "1 skipped line, from line 1",
        "1 title row, from line 2",
        "1 row of units, from line 5",
        "1 repeated header, from line 9",
        "1 comment, from line 6",
        "2 empty rows, from line 3",
        "1 empty cell, from line 8",
        "1 row of totals, from line 11",
        "1 damaged row, from line 10",
    ];
    assert_eq!(
        (values, notes),
        (vec![5.0], lines(expected.map(|e| format!("midq: x: left out {e}"))))
    );
}

#[test]
fn many_titles_are_passed_or_their_limit_is_named() {
    let table = |titles: usize| "A title\n".repeat(titles) + "t,v\n1,7\n";
    for options in ["-c v", "-c 2"] {
        assert_eq!(medians(table(60), options).0, [7.0]);
    }
    Folder::with(&[("x", &table(1500))]).refuses("quantile x -c v", 1, "within 1000 rows");
    assert_eq!(medians(table(1500), "-c v --skip 1500").0, [7.0]);
}

#[test]
fn text_may_start_with_any_byte_that_a_payload_does() {
    for start in [" ", "\"7\"\n", "# a\n", "+", "-0\n14\n", ".7e1\n"] {
        assert_eq!(medians(format!("{start}7\n"), "").0, [7.0], "{start:?}");
    }
    let folder = Folder::with(&[("x", "7\n9\n")]);
    for element in ["i16", "u16", "i32", "u32", "i64", "u64", "f32", "f64"] {
        for focus in ["even", "tails"] {
            folder.run(&format!("summarise x --type {element} --focus {focus} -e binary -o own"));
            assert_eq!(folder.json("decode own")[0]["type"], element);
        }
    }
    let mut bytes = hex::decode(HEX).unwrap();
    folder.write("whole", &bytes);
    assert_eq!(folder.json("decode whole")[0]["count"], 10);
    bytes[4] ^= 1;
    folder.write("damaged", &bytes);
    folder.refuses("decode damaged", 1, "not text");
}

#[test]
fn json_is_read_in_any_layout() {
    let records = [10, 30, 20].map(|ms| format!(r#"{{"id": "a\"", "r": [0, {{"ms": {ms}}}]}}"#));
    let pretty = records.clone().map(|record| record.replace(", ", ",\r\n  ").replace('{', "{\n"));
    for form in [
        lines(&records),
        records.concat(),
        format!("[{}]", records.join(",")),
        format!("\u{feff}[\n{}\n]\n", pretty.join(",\n")),
        pretty.join("\n\n"),
    ] {
        for path in ["r.1.ms", "ms"] {
            assert_eq!(medians(&form, &format!("-c {path} -b id")).0, [20.0], "{form}");
        }
    }
    assert_eq!(medians("[10, 30,\n20]", "").0, [20.0]);
    let (values, notes) = medians("{\"v\":\"1.5\"}\n{\"v\":null}\n{}\n", "");
    assert!(values == [1.5] && notes.contains("2 empty cells, from line 2"), "{notes}");
    // Longer than a block, and on one line.
    let long: Vec<_> = (0..=40_000).map(|value| format!("{{\"v\":{value}}}")).collect();
    assert_eq!(medians(format!("[{}]", long.join(",")), "").0, [20_000.0]);
    let folder = Folder::with(&[("big", "{\"v\":9007199254740993}"), ("cut", "[{\"v\":1},\n")]);
    assert_eq!(folder.run("quantile big -p 0"), "0\t9007199254740993\n");
    folder.refuses("quantile cut", 1, "ends inside an array");
    folder.refuses("quantile big -c w", 1, "the fields are \"v\"");
}

#[test]
fn times_are_read_in_the_usual_spellings() {
    for time in [
        "2024-01-31T13:05:09Z",
        "2024-01-31T14:05:09.123456789+01:00",
        "2024-01-31 13:05",
        "2024-01-31 13:05:09+00",
        "2024-01-31 13:05:09 UTC",
        "2024/01/31 13:05:09",
        "31.01.2024 13:05",
        "31/01/2024 13:05:09.5",
        "1/31/2024 1:05 PM",
        "31-Jan-2024 13:05",
        "Jan 31, 2024 1:05:09 pm",
        "2024-01-31;13:05",
        "20240131130509",
        "1706706309",
        "1706706309000",
        "1706706309000000000",
    ] {
        let header = if time.contains(';') { "date;time" } else { "time" };
        let folder = Folder::with(&[("x", &format!("{header};v\n{time};7\n"))]);
        for (every, start) in [("hour", "01-31T13:00"), ("day", "01-31"), ("week", "01-29")] {
            let printed = folder.run(&format!("quantile x --every {every} -p 1"));
            assert_eq!(printed, format!("2024-{start}\t1\t7\n"), "{time}");
        }
    }
    let rows = "t,v\n01/02/2024,1\n02/01/2024,2\n";
    advises(rows, "--every day", "line 2", "--dates day-first", &[2.0, 1.0]);
    advises(rows, "--every day", "line 2", "--dates month-first", &[1.0, 2.0]);
    assert_eq!(medians(format!("{rows}13/01/2024,3\n"), "--every day").0, [2.0, 3.0, 1.0]);
    let rows = "t,v\n2024-01-01,1\n2024-02-30,2\n2024-01-01,5\n";
    advises(rows, "--every day", "line 3", "--skip-damaged", &[3.0]);
    let folder = Folder::with(&[("x", "a,b,v\n2024-01-01,2024-01-05,1\n")]);
    folder.refuses("quantile x -c v --every day", 1, "--time");
    assert_eq!(folder.run("quantile x -c v --every day --time b -p 1"), "2024-01-05\t1\t1\n");
}

#[test]
fn names_of_several_columns_and_times_survive_a_summary() {
    let rows = "t,site,pump,v\n2024-01-02,n,1,5\n2024-01-01,n,1,3\n2024-01-01,s,1,4\n";
    let folder = Folder::with(&[("x", rows)]);
    folder.run("summarise x --by site,pump --every day -o days");
    let row = |row: &serde_json::Value| format!("{} {} {}", row["name"], row["time"], row["max"]);
    let found = lines(folder.json("decode days").iter().map(row)).replace('"', "");
    assert_eq!(found, "n/1 2024-01-01 3\nn/1 2024-01-02 5\ns/1 2024-01-01 4\n");
    assert_eq!(folder.json("describe days --every week")[0]["count"], 2);
}
