//! The command line's reader: on any bytes, and on known numbers as people might save them.

use std::io::{self, Read};

use arbitrary::{Result, Unstructured};
use midq_cli::{Decimal, Delimiter, Every, Options, Payload, Reason, Sinks, Values, read};

pub fn check(bytes: &[u8]) {
    match bytes {
        [choice, rest @ ..] if choice % 4 == 0 => _ = check_table(&mut Unstructured::new(rest)),
        [_, a, b, c, d, text @ ..] => check_text(u32::from_le_bytes([*a, *b, *c, *d]), text),
        _ => {}
    }
}

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(out)
    }
}

/// The `digits` choose the options.
fn check_text(mut digits: u32, text: &[u8]) {
    let mut pick = |choices: u32| {
        let choice = digits % choices;
        digits /= choices;
        choice as usize
    };
    let (names, answers) =
        ([None, Some("a"), Some("1"), Some("2")], [None, Some(true), Some(false)]);
    let delimiters = [Delimiter::Byte(b','), Delimiter::Blanks, Delimiter::None].map(Some);
    let options = Options {
        column: names[pick(4)].map(String::from),
        by: names[pick(4)].map(String::from),
        delimiter: delimiters.get(pick(6)).copied().flatten(),
        decimal: [None, Some(Decimal::Point), Some(Decimal::Comma)][pick(3)],
        header: answers[pick(3)],
        comments: answers[pick(3)],
        totals: answers[pick(3)],
        skip: pick(3) as u64,
        missing: vec!["NA".into(); pick(2)],
        as_float: pick(2) == 1,
        skip_damaged: pick(2) == 1,
        ..Options::default()
    };
    let only_payloads = pick(4) == 1;
    let options = Options { every: [None, Some(Every::Day)][pick(2)], ..options };
    let is_plain = |byte: &u8| b"\t\n".contains(byte) || (b' '..=b'~').contains(byte);
    // Then each row or record is one line.
    let is_by_lines = text.iter().all(|byte| is_plain(byte) && !b"\"[{".contains(byte));
    let outcome = |source: &mut dyn Read| {
        let mut payloads = Vec::new();
        let mut take = |payload: Payload| {
            assert_eq!(midq::summary::inspect(&payload.bytes), Ok(payload.info));
            payloads.push(payload);
            Ok(())
        };
        let sinks = Sinks { payloads: Some(&mut take), only_payloads, ..Sinks::default() };
        let outcome = read(source, &options, sinks).map_err(|error| format!("{error:#}"));
        match &outcome {
            Ok(reading) => {
                let values = reading.column.iter().flat_map(|c| &c.groups).map(|g| &g.values);
                let is_nan = |values: &Values| matches!(values, Values::F64(all) if all.iter().any(|x| x.is_nan()));
                assert!(!values.clone().any(is_nan));
                let data = values.map(Values::len).sum::<usize>() + payloads.len();
                let passed: u64 = reading.ledger.passed.values().map(|(count, _)| count).sum();
                let lines = data + usize::from(reading.ledger.has_header) + passed as usize;
                let all = text.split_inclusive(|&byte| byte == b'\n').count();
                assert!(!is_by_lines || lines == all, "a line has vanished: {reading:?}");
            }
            Err(message) => assert!(!message.contains(char::is_control), "{message:?}"),
        }
        format!("{outcome:?} {payloads:?}")
    };
    let whole = outcome(&mut { text });
    assert_eq!(whole, outcome(&mut Trickle(text, 1 + pick(7))));
    if is_by_lines {
        let old_mac: Vec<_> =
            text.iter().map(|&byte| if byte == b'\n' { b'\r' } else { byte }).collect();
        assert_eq!(whole, outcome(&mut old_mac.as_slice()));
    }
}

/// A saved table gives exactly its numbers and its empty cells, or an error.
fn check_table(input: &mut Unstructured) -> Result<()> {
    let (delimiter, mark) = *input.choose(&[
        (",", "."),
        (";", ","),
        (";", "."),
        ("\t", "."),
        ("\t", ","),
        (",", ","),
    ])?;
    let (line_end, padding) = (*input.choose(&["\n", "\r\n", "\r"])?, *input.choose(&["", " "])?);
    let quote = if delimiter == mark || input.arbitrary()? { "\"" } else { "" };
    let (width, decimals) = (input.int_in_range(1..=3)?, input.int_in_range(0..=4)?);
    let (column, has_header) = (input.choose_index(width)?, input.arbitrary()?);
    let row = |own: &str, other: &str| {
        let cell =
            |index| format!("{quote}{}{quote}{padding}", if index == column { own } else { other });
        (0..width).map(cell).collect::<Vec<_>>().join(delimiter)
    };
    let mut lines = Vec::new();
    if has_header {
        let titles = ["", "Readings", "Export of 2024-01-31", "Boiler, north; 2", "# 1,2"];
        for _ in 0..input.int_in_range(0..=2)? {
            lines.push(input.choose(&titles)?.to_string());
        }
        lines.push(row("Level", "Other"));
    }
    let (mut numbers, mut empty_cells) = (Vec::new(), 0);
    while !input.is_empty() {
        let other = *input.choose(&["7", "north", "2024-01-31 10:00", "a b"])?;
        lines.push(match input.arbitrary::<u8>()? {
            0 => String::new(),
            1 => "# checked".into(),
            // A first row with no number cannot always be told from a header.
            2 if width > 1 && (has_header || !numbers.is_empty()) => {
                empty_cells += 1;
                row("", other)
            }
            size => {
                let real = f64::from(input.arbitrary::<i16>()?) / f64::from(size).powi(2);
                let text = format!("{real:.decimals$}");
                numbers.push(text.parse().unwrap());
                row(&text.replace('.', mark), other)
            }
        });
    }
    let text =
        format!("{}{}", if decimals % 2 == 0 { "\u{feff}" } else { "" }, lines.join(line_end));
    let wanted = if has_header { "level".into() } else { (column + 1).to_string() };
    let options = Options { column: Some(wanted), ..Options::default() };
    if let Ok(reading) = read(&mut text.as_bytes(), &options, Sinks::default()) {
        let values =
            reading.column.and_then(|mut column| column.groups.pop()).unwrap_or_default().values;
        // Under the header, a row of words with no number may be a row of units.
        let passed = [Reason::EmptyCell, Reason::Units].map(|why| reading.ledger.passed.get(&why));
        let found = (&values, passed.into_iter().flatten().map(|(count, _)| count).sum::<u64>());
        assert_eq!(
            found,
            (&Values::F64(numbers), empty_cells),
            "{text:?} with {:?}",
            options.column
        );
    }
    Ok(())
}
