//! The fields of the first JSON records, among which the options choose.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde_json::Value;

use super::cell::{is_named, quoted};
use super::paths::Path;
use super::records::{Piece, Records};
use super::text::{SAMPLE_ROWS, Text};

/// Each field that is not an object or an array, with its first values.
#[derive(Default)]
pub struct Fields(BTreeMap<Path, Vec<String>>);

impl Fields {
    pub fn of(text: &Text) -> Result<Self> {
        let (mut fields, mut count) = (Self::default(), 0);
        let outcome =
            Records::default().split(text.rest(), text.line, text.is_finished, |piece, _| {
                if let Piece::Record(record) = piece {
                    count += 1;
                    anyhow::ensure!(count <= SAMPLE_ROWS);
                    fields.add(&mut Vec::new(), serde_json::from_slice(record).unwrap_or_default());
                }
                Ok(!matches!(piece, Piece::Line(_)))
            });
        // What is damaged further down is reported when the data reaches it.
        if fields.0.is_empty() && count <= SAMPLE_ROWS {
            outcome.map(|_| fields)
        } else {
            Ok(fields)
        }
    }

    fn add(&mut self, path: &mut Path, value: Value) {
        const KEPT_ELEMENTS: usize = 16;
        let children: Vec<_> = match value {
            Value::Object(object) => object.into_iter().collect(),
            Value::Array(array) => (0..KEPT_ELEMENTS).map(|i| i.to_string()).zip(array).collect(),
            Value::Null if path.is_empty() => return,
            Value::Null => {
                self.0.entry(path.clone()).or_default();
                return;
            }
            Value::String(text) => return self.0.entry(path.clone()).or_default().push(text),
            other => return self.0.entry(path.clone()).or_default().push(other.to_string()),
        };
        for (key, child) in children {
            path.push(key);
            self.add(path, child);
            path.pop();
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    pub fn values(&self, path: &Path) -> impl Iterator<Item = &[u8]> {
        self.0.get(path).into_iter().flatten().map(String::as_bytes)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys()
    }

    /// The field with this path, or the only one whose path ends so.
    pub fn find(&self, wanted: &str) -> Result<Path> {
        if let Some(path) = self.paths().find(|path| path.join(".") == wanted) {
            return Ok(path.clone());
        }
        let ends_so = |path: &&Path| {
            (0..path.len()).any(|start| is_named(path[start..].join(".").as_bytes(), wanted))
        };
        match self.paths().filter(ends_so).collect::<Vec<_>>()[..] {
            [only] => Ok(only.clone()),
            [] => bail!(
                "there is no field {wanted:?} in the first {SAMPLE_ROWS} records; {}",
                self.list()
            ),
            [first, second, ..] => {
                let [first, second] = [first, second].map(|path| quoted(path.join(".").as_bytes()));
                bail!("{wanted:?} may be {first} or {second}; give its whole path")
            }
        }
    }

    pub fn list(&self) -> String {
        const LISTED: usize = 30;
        let listed = self.paths().take(LISTED).map(|path| quoted(path.join(".").as_bytes()));
        let more = if self.0.len() > LISTED { ", …" } else { "" };
        format!("the fields are {}{more}", listed.collect::<Vec<_>>().join(", "))
    }
}
