//! Files as people save them give the clean file's numbers, or a message that names the cause.

use std::io::{self, Read};

use clap::Parser;
use midq_cli::{Column, Options, Reading, Reason, Sinks, Values};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    options: Options,
}

fn read_all(mut source: impl Read, options: &str) -> Result<Reading, String> {
    let options = Arguments::parse_from(["midq"].into_iter().chain(options.split_whitespace()));
    midq_cli::read(&mut source, &options.options, Sinks::default()).map_err(|e| format!("{e:#}"))
}

fn read(source: impl Read, options: &str) -> Result<Column, String> {
    read_all(source, options).map(|reading| reading.column.unwrap())
}

#[track_caller]
fn reads(text: impl AsRef<[u8]>, options: &str, expected: &[f64]) {
    let values = read(text.as_ref(), options).map(|mut column| column.groups.remove(0).values);
    let shown = String::from_utf8_lossy(text.as_ref());
    assert_eq!(values, Ok(Values::F64(expected.into())), "{shown:?} {options}");
}

#[track_caller]
fn refuses(text: &str, options: &str, words: &[&str]) {
    let message = read(text.as_bytes(), options).expect_err(text);
    assert!(words.iter().all(|word| message.contains(word)), "{text:?}: {message}");
}

#[test]
fn forms_of_one_table_agree() {
    let forms = [
        "t,v\na,1.5\nb,-20\n",
        "t,v\r\na,1.5\r\nb,-20",
        "t,v\ra,1.5\rb,-20\r",
        "\u{feff}t,v\na,1.5\nb,-20\n",
        "t\tv\na\t1.5\nb\t-20\n",
        "t|v\na|1.5\nb|-20\n",
        "t;v\na;1,5\nb;-20\n",
        "t, in s;v\n0,1;1,5\n0,2;-20,0\n",
        "t,v\na,\"1,5\"\nb,-20\n",
        "\"t\",\"v\"\n\"a, \"\"b\"\"\nc\",\"1.5\"\n5\" pipe,-20\n",
        "t , V \n a , +15e-1 \n b , \u{2212}20 \n",
        "t,v,\na,1.5,\nb,-20,\n,,\n",
        "t,v\na,1.5,\nb,-20,\n",
        "# it's \"odd\nt,v\n\na,1.5\n# later, 7\n   \n,\nb,-20\n\n",
        "# t,v\na,1.5\nb,-20\n",
        "Report\nt,v\na,1.5\nb,-20\n",
        "Report,\n,\nt,v\na,1.5\nb,-20\n",
        "Report, May 2024, draft\nRows: 2\n\nt,v\na,1.5\nb,-20\n",
        "sep=;\nt;v\na;1,5\nb;-20\n",
    ];
    for form in forms {
        reads(form, "--column v", &[1.5, -20.0]);
        reads(form, "--column 2", &[1.5, -20.0]);
    }
    let wide = "\u{feff}t\tv\r\né\t1.5\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    reads(wide.collect::<Vec<_>>(), "-c v", &[1.5]);
    reads(b"t \xb0C,v\n\xe9,1.5\n", "-c v", &[1.5]);
    reads("Rows:,2\nt,Peak Load\na,1.5\n", "-c peak_load", &[1.5]);
    reads("  t   v\n  1   2.5\n 10 \t 3\n", "-d space -c v", &[2.5, 3.0]);
}

#[test]
fn a_lone_column_needs_no_options() {
    for form in ["1.5\n-20", "v\n1.5\n-20\n", "Report\n\nv\n1.5\n-20\n", "# a, b\n1.5\n-20\n"] {
        reads(form, "", &[1.5, -20.0]);
    }
    reads("1.125\n2.250\n", "", &[1.125, 2.25]);
    reads("v\n1,5\n-20\n", "-c v", &[1.5, -20.0]);
    reads("inf\n-Infinity\n", "", &[f64::INFINITY, f64::NEG_INFINITY]);
}

#[test]
fn an_ambiguous_file_stops_until_the_option_that_it_names_is_given() {
    let cases: [(&str, &str, &str, &str, &[f64]); 17] = [
        ("1,5\n2,7\n", "", "line 1: \"1,5\"", "--decimal comma", &[1.5, 2.7]),
        ("1,5\n2,7\n", "-c 1", "line 1: \"1,5\"", "--delimiter ,", &[1.0, 2.0]),
        ("v\n9\n8\n7\n1,234\n", "", "line 5: \"1,234\"", "--decimal point", &[9., 8., 7., 1234.]),
        ("v\n1,234\n2,345\n", "-c v", "line 2: \"1,234\"", "--decimal comma", &[1.234, 2.345]),
        ("v\n987\n1.234\n", "", "line 3: \"1.234\"", "--decimal comma", &[987.0, 1234.0]),
        ("t;v\na;1.234\n", "-c v", "line 2: \"1.234\"", "--decimal point", &[1.234]),
        ("t\tv\n0,5\t1.234\n", "-c v", "line 2: \"1.234\"", "--decimal comma", &[1234.0]),
        ("t;v\na;1.234\nb;2,5\n", "-c v", "line 3: \"2,5\"", "--decimal comma", &[1234.0, 2.5]),
        ("t;v\na;2,5\nb;1.234\n", "-c v", "line 3: \"1.234\"", "--decimal comma", &[2.5, 1234.0]),
        ("t;v\na;1 234 567,5\n", "-c v", "line 2: \"1 234", "--decimal comma", &[1_234_567.5]),
        ("id,2020\n1,7\n2,8\n", "-c 2", "line 1, with \"id\"", "--header yes", &[7.0, 8.0]),
        (",0\n0,7.5\n1,8.5\n", "-c 2", "line 1", "--header yes", &[7.5, 8.5]),
        ("t,v\n#1,7\nb,8\n", "-c v", "line 2: \"#1\"", "--comments no", &[7.0, 8.0]),
        ("t,v\n#1,7\nb,8\n", "-c v", "line 2: \"#1\"", "--comments yes", &[8.0]),
        ("t,v\na,7\nTotal,7\n", "-c v", "line 3 is labelled \"Total\"", "--totals no", &[7.0]),
        ("1,6\nt,v\n2,7\n", "-c v", "line 1", "--skip 1", &[7.0]),
        ("0.5\n9007199254740993\n", "", "line 2", "--as-float", &[0.5, 9007199254740992.0]),
    ];
    for (text, options, place, remedy, expected) in cases {
        refuses(text, options, &[place, remedy]);
        reads(text, &format!("{options} {remedy}"), expected);
    }
    reads("t;v\na;1,234\nb;0,5\n", "-c v", &[1.234, 0.5]);
    reads("1,5\n2,7\n", "-c 2", &[5.0, 7.0]);
}

#[test]
fn a_cell_that_is_not_a_number_is_named_wherever_it_stands() {
    for bad in ["NaN", "n/a", "#N/A", "#DIV/0!", "12 V", "$5", "0x1F", "1e999", "1.2.3", "--1"] {
        refuses(&format!("{bad}\n1\n2\n"), "", &["line 1", bad]);
        refuses(&format!("v\n{bad}\n2\n"), "", &["line 2", bad]);
        refuses(&format!("t,v\r\n\"a\r\nb\",1\r\n\r\nc,{bad}"), "-c v", &["line 5", bad]);
        refuses(&format!("v,t\n1,a\n{bad},b\n"), "-c v", &["line 3", bad]);
    }
    refuses("v\n1,23,456\n", "-c v --decimal point", &["line 2"]);
}

#[test]
fn a_broken_table_loses_no_row() {
    refuses("t,v\na,1,5\nb,2,5\n", "-c v", &["line 2", "count of 3"]);
    refuses("t,v\na,1,5\nb,2,5\n", "-c 2", &["line 2", "count of 3"]);
    refuses("t,v,w\na,1,2\nb,3\n", "-c v", &["line 3"]);
    refuses("7.5\na,1.5\nb,2.5\nc,3.5\n", "-c 1", &["line 2"]);
    refuses("v,t\n1,\"a\n2,b\n", "-c v", &["line 2", "quote"]);
    refuses("v,t\n0,a\n1,\"a\n2,b\n3,\"c\n4,d\n", "-c v", &["line 3", "quote"]);
    reads("a,-5\n\nb,\nc,7\n", "-c 2", &[-5.0, 7.0]);
    assert_eq!(
        read_all(&b"a,\nb,\nc,7\n"[..], "-c 2").unwrap().ledger.passed[&Reason::EmptyCell],
        (2, 1)
    );
    refuses("t,v,v\na,1,2\n", "-c v", &["columns 2 and 3"]);
    refuses("t,v\na,1\n", "", &["--column", "1 \"t\", 2 \"v\""]);
    refuses("t,v\na,1\n", "-c w", &["no column \"w\""]);
    refuses("\n# nothing\n", "", &["no data"]);
    refuses("PK\x03\x04\x14\0\n", "", &["CSV"]);
}

#[test]
fn large_integers_stay_exact() {
    let values = |text: &str| read(text.as_bytes(), "").unwrap().groups.remove(0).values;
    let signed = Values::I64(vec![3, i64::MIN, (1 << 53) + 1, i64::MAX]);
    assert_eq!(
        values("3.0\n-9223372036854775808\n9007199254740993.00\n9223372036854775807"),
        signed
    );
    let unsigned = Values::U64(vec![(1 << 53) + 1, 1 << 63, u64::MAX]);
    assert_eq!(values("9007199254740993\n9223372036854775808\n18446744073709551615"), unsigned);
    refuses("-1\n18446744073709551615\n", "", &["line 2"]);
    refuses("9007199254740993\n0.5\n", "", &["line 2"]);
}

#[test]
fn endless_input_is_refused_at_a_limit() {
    let refusal = |start: &[u8], byte| read(start.chain(io::repeat(byte)), "").unwrap_err();
    assert!(refusal(b"1\n2\n", b'7').contains("line 3: a row is longer than 8 MiB"));
    assert!(refusal(b"\x12", 0).contains("no summary is longer"));
    assert!(refusal(b"", b'\n').contains("no data"));
    refuses(&format!("a,b\n{}\n", ",".repeat(200_000)), "-c a -d ,", &["100000 columns"]);
    let names = crate::lines((0..=100_000).map(|name| format!("{name},1")));
    refuses(&names, "-b 1", &["line 100001", "groups"]);
}

/// Long enough that quotes and line ends fall across the reader's blocks.
#[test]
fn random_tables_read_back() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(5);
    let names = ["a", "b c", "é", "d,e;f\tg", "say \"h\"", "i\nj", "k\r\nl", "#m", "\",\"x"];
    for case in 0..24 {
        let delimiter = [',', ';', '\t'][case % 3];
        let mut text = format!("name{delimiter}v\n");
        let mut expected = vec![Vec::new(); names.len()];
        for row in 0..random.random_range(names.len()..30_000) {
            let index = if row < names.len() { row } else { random.random_range(0..names.len()) };
            let value = f64::from(random.random_range(-99_999..99_999)) / 100.0;
            let name = match index < 3 && random.random() {
                true => names[index].into(),
                false => format!("\"{}\"", names[index].replace('"', "\"\"")),
            };
            let cell = value.to_string().replace('.', if delimiter == ';' { "," } else { "." });
            let end = ["\n", "\r\n", "\r", "\n\n", "\n# \"\n"].choose(random).unwrap();
            text += &format!("{name}{delimiter}{cell}{end}");
            expected[index].push(value);
        }
        let groups = read(text.as_bytes(), "-c v -b name").unwrap().groups;
        assert_eq!(groups.len(), names.len());
        for ((group, name), values) in groups.into_iter().zip(names).zip(expected) {
            assert_eq!((group.key.name.unwrap(), group.values), (name.into(), Values::F64(values)));
        }
        let last = text.replace("\r\n", "\n").matches(['\n', '\r']).count() + 1;
        let message = read(format!("{text}a{delimiter}x").as_bytes(), "-c v").unwrap_err();
        assert!(message.starts_with(&format!("line {last}: \"x\"")), "{message}");
    }
}

#[test]
fn numbers_of_every_length_are_the_nearest_double() {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(6);
    let mut cells = vec!["0.5".to_owned()];
    for _ in 0..50_000 {
        let length = random.random_range(1..=20);
        let mut cell: String = (0..length).map(|_| random.random_range('0'..='9')).collect();
        if length > 15 || random.random() {
            cell.insert(random.random_range(0..=length.min(15)), '.');
        }
        let [sign, exponent] =
            [["", "", "-", "+"], ["", "", "", "e-7"]].map(|s| *s.choose(random).unwrap());
        cells.push(format!("{sign}{cell}{exponent}"));
    }
    let expected: Vec<f64> = cells.iter().map(|cell| cell.parse().unwrap()).collect();
    reads(crate::lines(&cells), "", &expected);
    reads(crate::lines(&cells).replace('.', ","), "--decimal comma", &expected);
}

/// Below the rows that decide the layout.
#[test]
fn oddities_are_noticed_among_plain_rows() {
    let table = |odd: &str| format!("t;v\n{0}{odd}\n{0}", "a;1.5\n".repeat(1200));
    let odd_cells = [".", "-", "-.", "1.2.3", "1:5", "1/5", "1,5", "1-", "12345678x", "1é", "nan"];
    let odd_rows = ["a;1;2", "a", "Total;9", "\"Sum\";9", "#1;9", "\"a;9"].map(String::from);
    for odd in odd_cells.map(|cell| format!("a;{cell}")).into_iter().chain(odd_rows) {
        refuses(&table(&odd), "-c v", &["line 1202"]);
    }
    for odd in ["a;-999", "# a;9", "a;", ";"] {
        reads(table(odd), "-c v --missing -999", &[1.5; 2400]);
    }
    let thousands = "1.234\n".repeat(200);
    refuses(&format!("{thousands}987\n"), "", &["line 1:", "thousands"]);
    assert!(read(format!("{thousands}987\n1.25\n").as_bytes(), "").is_ok());
}

#[test]
fn a_first_row_with_a_failed_reading_is_no_header() {
    let failures = ["ERR", "Timeout", "<no data>", "ERR-3", "error: no reply", "E01", "???"];
    let rows = failures.map(|failure| format!("fan,{failure}"));
    for first in rows.iter().map(String::as_str).chain(["a,ERR", "a,stuck", "pump1,stuck"]) {
        let table = format!("{first}\nb,3.5\npump2,4.5\n");
        refuses(&table, "-c 2", &["line 1", "--header yes"]);
        refuses(&table, "-c 2 --header no", &["line 1"]);
        reads(&table, "-c 2 --header yes", &[3.5, 4.5]);
    }
    refuses("a,ERR,FAIL\nq,3.5,1\n", "-c 2", &["line 1", "--header yes"]);
    refuses("ERR\n3.5\n", "", &["line 1", "--header yes"]);
    reads("error\n3.5\n", "-c error", &[3.5]);
    reads("model,error\nb,3.5\n", "-c error", &[3.5]);
    reads("step,error\n1,3.5\n", "-c 2", &[3.5]);
    reads("name,value\nb,3.5\n", "-c 2", &[3.5]);
}
