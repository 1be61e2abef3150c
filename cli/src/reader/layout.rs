//! Working out a table's delimiter, header and columns from its first rows.

use std::cmp::Reverse;

use anyhow::{Result, bail, ensure};

use super::number::{self, Decimal};
use super::rows::{Delimiter, Splitter};
use super::{Options, payload, quoted};

/// How many rows are examined, besides comments and empty ones.
const SAMPLE_ROWS: usize = 100;
/// In order of preference. A comma is last because it also occurs inside numbers.
const DELIMITERS: [u8; 4] = *b"\t;|,";
const COMMA: Delimiter = Delimiter::Byte(b',');

/// One of the first rows.
struct Sampled {
    line: u64,
    cells: Vec<Vec<u8>>,
    follows_empty_row: bool,
    /// The comment just above it, without its `#`, which is where NumPy writes a header.
    comment: Option<Vec<Vec<u8>>>,
}

impl Sampled {
    fn cell(&self, index: usize) -> &[u8] {
        self.cells.get(index).map_or(b"", Vec::as_slice)
    }

    fn has_data(&self) -> bool {
        // A lone cell has no neighbours to judge by, so "about 12" counts too.
        let words = |cell: &[u8]| cell.split(u8::is_ascii_whitespace).any(looks_like_data);
        match self.cells.as_slice() {
            [only] => words(only),
            cells => cells.iter().any(|cell| looks_like_data(cell)),
        }
    }

    fn filled_cells(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    fn joined(&self) -> Vec<u8> {
        self.cells.join(&b',')
    }
}

pub struct Layout {
    pub delimiter: Delimiter,
    /// Where the data starts.
    pub first_line: u64,
    pub width: usize,
    /// The width without the last columns that have no name.
    pub least_width: usize,
    names: Option<Vec<Vec<u8>>>,
    /// The first rows of data.
    rows: Vec<Sampled>,
}

impl Layout {
    pub fn detect(head: &[u8], line: u64, options: &Options) -> Result<Self> {
        let (delimiter, mut rows) = choose_delimiter(head, line, options)?;
        ensure!(!rows.is_empty(), "there is no data");
        let (start, has_header) = match find_named_header(&rows, options)? {
            Some(header) => (header, true),
            None => find_start(&rows, options)?,
        };
        rows.drain(..start);
        let (width, first_line) = (rows[0].cells.len(), rows[0].line + u64::from(has_header));
        let names = if has_header {
            Some(rows.remove(0).cells)
        } else {
            // Above a lone column, any comment would pass for a name.
            let is_wanted = width > 1 || wanted_name(options).is_some();
            rows[0].comment.take().filter(|names| names.len() == width && is_wanted)
        };
        let named = names.as_ref().and_then(|names| names.iter().rposition(|n| !n.is_empty()));
        let least_width = named.map_or(width, |last| last + 1);
        Ok(Self { delimiter, first_line, width, least_width, names, rows })
    }

    /// The column that `--column` or `--by` means. A name goes before a number.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        let names = self.names.as_deref().unwrap_or_default();
        let named = |is_match: fn(&[u8], &str) -> bool| -> Vec<usize> {
            (0..names.len()).filter(|&index| is_match(&names[index], wanted)).collect()
        };
        let mut found = named(|name, wanted| name == wanted.as_bytes());
        if found.is_empty() {
            found = named(is_named);
        }
        match (found.as_slice(), wanted.parse::<usize>()) {
            (&[index], _) => Ok(index),
            ([], Ok(number)) if (1..=self.width).contains(&number) => Ok(number - 1),
            ([], _) => bail!("there is no column {wanted:?}; {}", self.list()),
            ([first, second, ..], _) => bail!(
                "columns {} and {} are both named {wanted:?}; choose one by number",
                first + 1,
                second + 1
            ),
        }
    }

    /// The column of numbers: the one that was asked for, or else the only one that it can be.
    pub fn number_column(&self, options: &Options, by: Option<usize>) -> Result<usize> {
        if let Some(wanted) = &options.column {
            return self.find(wanted);
        }
        match self.used_columns().filter(|&index| Some(index) != by).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            _ if by.is_some() => bail!("choose a column with --column; {}", self.list()),
            _ => bail!("choose a column with --column, and any names with --by; {}", self.list()),
        }
    }

    pub fn payload_column(&self, options: &Options) -> Result<Option<usize>> {
        let holds_payload =
            |&index: &usize| self.rows.iter().any(|row| payload::is_payload(row.cell(index)));
        // With a column of numbers in one file and bare payloads in another, the name is the former's.
        if let Some(wanted) = &options.column
            && let Ok(index) = self.find(wanted)
        {
            return Ok(Some(index).filter(holds_payload));
        }
        let mut found = (0..self.width).filter(holds_payload);
        let first = found.next();
        ensure!(found.next().is_none(), "choose the payloads with --column; {}", self.list());
        Ok(first)
    }

    /// The columns that have a name or a value.
    pub fn used_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.width).filter(|&index| {
            self.name(index).is_some() || self.rows.iter().any(|row| !row.cell(index).is_empty())
        })
    }

    pub fn name(&self, index: usize) -> Option<String> {
        let name = self.names.as_ref()?.get(index).filter(|name| !name.is_empty())?;
        Some(String::from_utf8_lossy(name).into())
    }

    /// Whether the file seems to come from a place where a point groups thousands.
    pub fn suggests_decimal_comma(&self) -> bool {
        let mut cells = self.rows.iter().flat_map(|row| &row.cells);
        self.delimiter == Delimiter::Byte(b';')
            || cells.any(|cell| cell.contains(&b',') && number::is_number(cell, Decimal::Comma))
    }

    pub fn list(&self) -> String {
        const LISTED: usize = 20;
        let Some(names) = &self.names else {
            return format!(
                "the table has {} and no header (if line {} is one, say --header yes)",
                if self.width == 1 { "1 column".into() } else { format!("{} columns", self.width) },
                self.first_line
            );
        };
        let listed = (1..=LISTED).zip(names).map(|(n, name)| format!("{n} {}", quoted(name)));
        let more = if names.len() > LISTED { ", …" } else { "" };
        format!("the columns are {}{more}", listed.collect::<Vec<_>>().join(", "))
    }
}

/// Whether `head` has as many rows as detection examines.
pub fn is_enough(head: &[u8]) -> bool {
    let lines = head.split(|byte| matches!(byte, b'\n' | b'\r'));
    lines.filter(|line| line.first().is_some_and(|&first| first != b'#')).nth(SAMPLE_ROWS).is_some()
}

/// For the first cell of a line that starts with `#`: false for a spreadsheet's error.
pub fn is_comment(cell: &[u8]) -> bool {
    const ERRORS: [&str; 8] =
        ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];
    !ERRORS.iter().any(|error| error.as_bytes() == cell)
}

/// Whether a cell is more like a value, even a bad one, than like a column's name.
pub fn looks_like_data(cell: &[u8]) -> bool {
    const PLACEHOLDERS: [&str; 11] =
        ["na", "n/a", "#n/a", "nan", "null", "none", "nil", "inf", "infinity", "-", "?"];
    let text = String::from_utf8_lossy(cell);
    let bare = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    bare.starts_with(char::is_numeric)
        || PLACEHOLDERS
            .iter()
            .any(|p| p.eq_ignore_ascii_case(&text) || p.eq_ignore_ascii_case(bare))
        || !is_comment(cell)
        || payload::looks_encoded(cell)
}

fn is_named(cell: &[u8], wanted: &str) -> bool {
    let plain = |name: &str| name.trim().to_lowercase().replace('_', " ");
    plain(&String::from_utf8_lossy(cell)) == plain(wanted)
}

/// The column's name, if it was chosen by one.
fn wanted_name(options: &Options) -> Option<&str> {
    let is_name = |wanted: &&str| wanted.parse::<usize>().is_err();
    options.column.as_deref().filter(is_name).filter(|_| options.header != Some(false))
}

fn sample(head: &[u8], line: u64, delimiter: Delimiter, options: &Options) -> Result<Vec<Sampled>> {
    let mut rows = Vec::new();
    let (mut follows_empty_row, mut comment) = (false, None);
    let outcome =
        Splitter::new(delimiter, options.comments != Some(false), line).split(head, |row| {
            let mut cells: Vec<_> = row.cells().map(<[u8]>::to_vec).collect();
            if row.is_empty() {
                follows_empty_row = true;
            } else if row.is_hashed && is_comment(row.cell(0)) {
                cells[0] = cells[0][1..].trim_ascii().to_vec();
                if delimiter == Delimiter::Blanks && cells[0].is_empty() {
                    cells.remove(0);
                }
                comment = Some(cells);
            } else {
                let follows_empty_row = std::mem::take(&mut follows_empty_row);
                rows.push(Sampled {
                    line: row.line,
                    cells,
                    follows_empty_row,
                    comment: comment.take(),
                });
            }
            Ok(rows.len() < SAMPLE_ROWS)
        });
    // A broken row is reported when the data reaches it.
    if rows.is_empty() { outcome.map(|_| rows) } else { Ok(rows) }
}

/// The commonest width, and how many rows have it. Of equals it is the later, as titles come first.
fn usual_width(rows: &[Sampled]) -> (usize, usize) {
    let widths = rows.iter().map(|row| row.cells.len());
    let counted =
        widths.clone().map(|width| (width, widths.clone().filter(|&w| w == width).count()));
    counted.max_by_key(|&(_, count)| count).unwrap_or_default()
}

fn choose_delimiter(
    head: &[u8],
    line: u64,
    options: &Options,
) -> Result<(Delimiter, Vec<Sampled>)> {
    let split = |delimiter| Ok((delimiter, sample(head, line, delimiter, options)?));
    if let Some(delimiter) = options.delimiter {
        return split(delimiter);
    }
    let names_column = |rows: &[Sampled]| {
        let mut cells = rows.iter().flat_map(|row| &row.cells);
        wanted_name(options).is_some_and(|wanted| cells.any(|cell| is_named(cell, wanted)))
    };
    let present = DELIMITERS.into_iter().filter(|delimiter| head.contains(delimiter));
    let tables = present.filter_map(|delimiter| split(Delimiter::Byte(delimiter)).ok());
    let best = tables
        .filter(|(_, rows)| usual_width(rows).0 > 1)
        .min_by_key(|(_, rows)| Reverse((names_column(rows), usual_width(rows).1)));
    match best {
        Some((COMMA, rows)) if rows.iter().any(|row| payload::is_payload(&row.joined())) => {
            split(Delimiter::None)
        }
        Some((COMMA, rows)) if commas_are_in_numbers(&rows, options)? => split(Delimiter::None),
        Some(table) => Ok(table),
        None => split(Delimiter::None),
    }
}

/// Whether lines such as `1,5` are each one number.
fn commas_are_in_numbers(rows: &[Sampled], options: &Options) -> Result<bool> {
    let is_number = |row: &Sampled| {
        [Decimal::Point, Decimal::Comma].iter().any(|&mark| number::is_number(&row.joined(), mark))
    };
    let is_alone = |row: &Sampled, wanted| row.cells.len() == 1 && is_named(row.cell(0), wanted);
    if wanted_name(options).is_some_and(|wanted| rows.iter().any(|row| is_alone(row, wanted))) {
        return Ok(true);
    }
    let mut divided = rows.iter().filter(|row| row.filled_cells() > 1).peekable();
    let Some(&first) = divided.peek() else { return Ok(false) };
    let means_columns = options.by.is_some()
        || first.comment.as_ref().is_some_and(|names| names.len() == first.cells.len())
            && wanted_name(options).is_some()
        || options.column.as_deref().and_then(|wanted| wanted.parse().ok()) > Some(1usize);
    if means_columns || !divided.all(is_number) {
        return Ok(false);
    }
    ensure!(
        options.decimal.is_some(),
        "line {}: {} may be one number or several; say --decimal comma if the comma is a decimal \
         mark, --decimal point if it groups thousands, or --delimiter , for columns",
        first.line,
        quoted(&first.joined())
    );
    Ok(true)
}

/// The first row that has the column's name.
fn find_named_header(rows: &[Sampled], options: &Options) -> Result<Option<usize>> {
    let Some(wanted) = wanted_name(options) else { return Ok(None) };
    let has_name = |row: &Sampled| row.cells.iter().any(|cell| is_named(cell, wanted));
    // A title may be the name too.
    let width = usual_width(rows).0;
    let header = rows.iter().position(|row| has_name(row) && row.cells.len() == width);
    let Some(header) = header.or_else(|| rows.iter().position(has_name)) else { return Ok(None) };
    let is_row = |row: &&Sampled| {
        row.cells.len() == rows[header].cells.len()
            && row.cells.iter().all(|cell| looks_like_data(cell))
    };
    if let Some(row) = rows[..header].iter().find(is_row) {
        bail!(
            "line {} looks like data, but the header is on line {}; to start there, say --skip {}",
            row.line,
            rows[header].line,
            rows[header].line - 1
        );
    }
    Ok(Some(header))
}

/// The first row after any titles, and whether it is a header.
fn find_start(rows: &[Sampled], options: &Options) -> Result<(usize, bool)> {
    let width = usual_width(rows).0;
    let is_title = |pair: &[Sampled]| {
        let (row, next) = (&pair[0], &pair[1]);
        let is_lone = width > 1 && row.filled_cells() == 1 && !row.cell(0).is_empty();

        row.cells.len() != width
            || (is_lone || next.follows_empty_row) && !row.has_data() && !next.has_data()
    };
    let start = rows.windows(2).take_while(|pair| is_title(pair)).count();
    if is_header(&rows[start..], options)? {
        return Ok((start, true));
    }
    // With no header to end them, rows that may be data or names are not passed over.
    match rows[..start].iter().position(|row| row.has_data() || row.cells.len() > 1) {
        Some(first) => Ok((first, is_header(&rows[first..], options)?)),
        None => Ok((start, false)),
    }
}

fn is_header(rows: &[Sampled], options: &Options) -> Result<bool> {
    let (first, below) = (&rows[0], &rows[1..]);
    if let Some(answer) = options.header {
        return Ok(answer);
    }
    let is_number = |cell: &[u8]| {
        number::is_number(cell, Decimal::Point) || number::is_number(cell, Decimal::Comma)
    };
    if !first.has_data() {
        // A gap above numbers is a missing value, but for the index that pandas leaves unnamed.
        let is_gap = |index| {
            first.cell(index).is_empty() && below.iter().any(|row| is_number(row.cell(index)))
        };
        return Ok(!(1..first.cells.len()).any(is_gap));
    }
    if first.cells.iter().any(|cell| payload::is_payload(cell)) {
        return Ok(false);
    }
    let is_name = |index: &usize| {
        let cell = first.cell(*index);
        let is_text = if cell.is_empty() { *index == 0 } else { !looks_like_data(cell) };
        is_text && !below.is_empty() && below.iter().take(5).all(|row| is_number(row.cell(*index)))
    };
    if let Some(index) = (0..first.cells.len()).find(is_name) {
        bail!(
            "line {}, with {}, may be a header or data; say --header yes or --header no",
            first.line,
            quoted(first.cell(index))
        );
    }
    Ok(false)
}
