//! Writing summaries, for `summarise` and `merge`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use midq::ElementType::{self, F32, F64};
use midq::summary::{MAX_CAPACITY, MIN_CAPACITY};
use midq_cli::{TYPES, element_type};

use crate::input::{CAPACITY, Input};
use crate::merged::Named;
use crate::output;
use crate::report::inert;
use crate::summaries::{AnySummary, Kind};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Encoding {
    Hex,
    Base64,
    Binary,
}

#[derive(Args)]
pub struct Output {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Named summaries are written as CSV, so they cannot be binary
    #[arg(short, long, default_value = "hex")]
    encoding: Encoding,
    /// The most bytes in a payload; fewer give wider bounds [default: lose nothing]
    #[arg(long, value_name = "N")]
    bytes: Option<usize>,
    /// How many distinct values to keep; the error falls in proportion
    #[arg(long, value_name = "N", default_value_t = CAPACITY)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(MIN_CAPACITY as u64..=MAX_CAPACITY as u64))]
    pub capacity: usize,
    /// i16, u16, i32, u32, i64, u64, f32 or f64 [default: the narrowest that is exact]
    #[arg(long = "type", value_name = "TYPE", value_parser = element_type)]
    pub element: Option<ElementType>,
}

/// The narrowest type that suits every summary.
fn narrowest(summaries: &[Named<AnySummary>]) -> ElementType {
    let integer = TYPES.into_iter().find(|&element| summaries.iter().all(|(_, s)| s.fits(element)));
    let widest = summaries.iter().map(|(_, summary)| summary.kind()).max();
    integer.unwrap_or(if widest == Some(Kind::F32) { F32 } else { F64 })
}

impl Output {
    pub fn keep_apart_from(&self, input: &Input) -> Result<()> {
        output::keep_apart(self.output.as_deref(), &input.files)
    }

    /// `usual` is the type to write unless the user has chosen one.
    pub fn write(&self, summaries: &[Named<AnySummary>], usual: Option<ElementType>) -> Result<()> {
        let element = self.element.or(usual).unwrap_or_else(|| narrowest(summaries));
        let has_names = summaries.iter().any(|(key, _)| key.name.is_some());
        let has_times = summaries.iter().any(|(key, _)| key.period.is_some());
        if self.encoding == Encoding::Binary {
            ensure!(
                !has_names && !has_times,
                "a binary file holds one summary and no name; use hex or base64"
            );
            let is_shown = self.output.is_none() && io::stdout().is_terminal();
            ensure!(!is_shown, "a terminal cannot show binary; give --output");
        }
        let mut out = Vec::from(match (has_names, has_times) {
            (true, true) => "name,time,summary\n",
            (true, false) => "name,summary\n",
            (false, true) => "time,summary\n",
            (false, false) => "",
        });
        for (key, summary) in summaries {
            let name = key.name.as_deref().unwrap_or_default();
            let mut bytes = summary.encode(element, self.bytes);
            if has_names {
                bytes = bytes.context(name.to_owned());
                out.extend(format!("\"{}\",", inert(name).replace('"', "\"\"")).bytes());
            }
            out.extend(key.period.map_or(String::new(), |period| format!("{period},")).bytes());
            out.extend(match self.encoding {
                Encoding::Hex => (hex::encode(bytes?) + "\n").into(),
                Encoding::Base64 => (base64::prelude::BASE64_STANDARD.encode(bytes?) + "\n").into(),
                Encoding::Binary => bytes?,
            });
        }
        output::write(self.output.as_deref(), &out)
    }
}
