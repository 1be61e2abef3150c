//! Two columns of one file, and how the second depends on the first.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use midq::comparison::quantile_through;
use midq::dependence::{DependenceDensity, Scores};
use midq::{Distribution, Sorted};
use midq_cli::{Options, Sinks, ensure_memory};

use crate::input::{Input, label};
use crate::note;

/// What pairing and fitting take.
const BYTES_A_ROW: usize = 56;

/// The rows that have a number in both columns.
pub struct Pairs {
    pub x_name: String,
    pub y_name: String,
    pub x: Vec<f64>,
    pub y: Vec<f64>,
}

impl Pairs {
    /// y is the input's column, and x the one that is `given`.
    pub fn read(input: &Input, given: &str) -> Result<Self> {
        let ([path], None, None) = (&input.files[..], &input.options.by, input.options.every)
        else {
            bail!("--given takes one file, without --by or --every");
        };
        Self::read_file(path, &input.options, given).with_context(|| label(path))
    }

    fn read_file(path: &Path, options: &Options, given: &str) -> Result<Self> {
        let mut bytes = Vec::new();
        match path == Path::new("-") {
            true => io::stdin().read_to_end(&mut bytes)?,
            false => fs::File::open(path)?.read_to_end(&mut bytes)?,
        };
        let mut notes = BTreeSet::new();
        let mut column = |column: Option<String>, unnamed: &str| -> Result<_> {
            let options = Options { column, as_float: true, keeps_rows: true, ..options.clone() };
            let mut refuse = |_| bail!("summaries do not keep the rows that pair two columns");
            let sinks = Sinks { payloads: Some(&mut refuse), ..Sinks::default() };
            let reading = midq_cli::read(&mut &bytes[..], &options, sinks)?;
            notes.extend(reading.ledger.notes());
            let mut read = reading.column.context("there are no values")?;
            ensure!(read.groups.len() <= 1, "--given takes the readings of one device");
            let group = read.groups.pop().unwrap_or_default();
            let values = group.values.convert::<f64>().unwrap_or_default();
            Ok((read.name.unwrap_or(unnamed.into()), group.rows.into_iter().zip(values)))
        };
        let ((x_name, x), (y_name, y)) =
            (column(Some(given.into()), "x")?, column(options.column.clone(), "y")?);
        notes.into_iter().for_each(|text| note(format!("{}: {text}", label(path))));
        ensure_memory(BYTES_A_ROW * x.len())?;
        let mut y = y.peekable();
        let pair = |(row, x)| {
            while y.next_if(|&(own, _)| own < row).is_some() {}
            y.next_if(|&(own, _)| own == row).map(|(_, y)| (x, y))
        };
        let (x, y): (Vec<_>, Vec<_>) = x.filter_map(pair).unzip();
        ensure!(!x.is_empty(), "no row has a number in both columns");
        Ok(Self { x_name, y_name, x, y })
    }

    /// The left quantiles of y at `levels`, for each x that `choose` picks from the sorted column.
    pub fn quantiles(
        &self,
        levels: &[f64],
        choose: impl FnOnce(&Sorted<f64>) -> Result<Vec<f64>>,
    ) -> Result<Vec<(f64, Vec<f64>)>> {
        let rows = self.x.len();
        let (mut scratch, mut x_ranks, mut y_ranks) =
            (vec![0; rows], vec![0.0; rows], vec![0.0; rows]);
        let x_scores = Scores::new(&self.x, 0, &mut scratch, &mut x_ranks)?;
        let y_scores = Scores::new(&self.y, 0, &mut scratch, &mut y_ranks)?;
        let mut storage = vec![0.0; DependenceDensity::SMOOTH_STORAGE_LEN];
        let fit = DependenceDensity::fit_smooth(&x_scores, &y_scores, &mut storage)?;

        let (mut x, mut y) = (self.x.clone(), self.y.clone());
        let (x, y) = (Sorted::sort(&mut x)?, Sorted::sort(&mut y)?);
        let (least, greatest) = (x.left_quantile(0.0)?, x.left_quantile(1.0)?);
        let at = |place: f64| {
            let name = &self.x_name;
            ensure!(
                (least..=greatest).contains(&place),
                "{name} runs from {least} to {greatest}, which leaves out {place}"
            );
            let given = fit.given(x.mid_cdf(place)?)?;
            let quantiles = levels.iter().map(|&p| quantile_through(&y, &given, p));
            Ok((place, quantiles.collect::<Result<_, _>>()?))
        };
        choose(&x)?.into_iter().map(at).collect()
    }
}
