//! `midq conditional`

use anyhow::Result;
use clap::Args;
use midq::Distribution;

use super::inner_probability;
use crate::input::Input;
use crate::pairs::Pairs;
use crate::report::{Cell, Format, Style};

const LINES: &str = "\
Each line has a value of the given column, p, and the quantile of the other column there, with tabs
between. The data decides how far the quantiles bend, and whether they change at all.";

#[derive(Args)]
#[command(after_help = LINES)]
#[command(mut_arg("files", |file| file.help("One table of numbers [default: standard input]")))]
pub struct Arguments {
    /// The column that the other depends on
    #[arg(short, long, value_name = "NAME")]
    given: String,
    /// Values of the given column [default: its quartiles]
    #[arg(long, value_name = "X,X,...", value_delimiter = ',', allow_hyphen_values = true)]
    at: Vec<f64>,
    /// Probabilities between 0 and 1
    #[arg(short, long = "probabilities", value_name = "P,P,...", value_delimiter = ',')]
    #[arg(value_parser = inner_probability, default_value = "0.25,0.5,0.75")]
    p: Vec<f64>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let answers = Pairs::read(&self.input, &self.given)?.quantiles(&self.p, |x| {
            let quartiles = [0.25, 0.5, 0.75].map(|p| x.left_quantile(p));
            Ok(if self.at.is_empty() {
                quartiles.into_iter().collect::<Result<_, _>>()?
            } else {
                self.at.clone()
            })
        })?;
        let mut records = Vec::new();
        for (at, values) in answers {
            for (&p, value) in self.p.iter().zip(values) {
                records.push(vec![
                    ("at", Cell::exact(at)),
                    ("p", Cell::exact(p)),
                    ("value", Cell::exact(value)),
                ]);
            }
        }
        self.format.print(&records, Style::Bare)
    }
}
