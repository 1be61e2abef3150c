//! Two columns of one file, and how the second depends on the first.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use midq::comparison::quantile_through;
use midq::dependence::{DependenceDensity, Scores};
use midq::{Distribution, Sorted};
use midq_cli::{Contents, Expect, Options};

use crate::input::{Input, label};
use crate::note;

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
        let ([path], None) = (&input.files[..], &input.options.by) else {
            bail!("--given takes one file, without --by");
        };
        Self::read_file(path, &input.options, given).with_context(|| label(path))
    }

    fn read_file(path: &Path, options: &Options, given: &str) -> Result<Self> {
        let mut bytes = Vec::new();
        match path == Path::new("-") {
            true => io::stdin().read_to_end(&mut bytes)?,
            false => fs::File::open(path)?.read_to_end(&mut bytes)?,
        };
        let column = |column: Option<String>, unnamed: &str| {
            let options = Options { column, as_float: true, keeps_gaps: true, ..options.clone() };
            let Contents::Column(mut read) =
                midq_cli::read(&mut &bytes[..], &options, Expect::Anything)?
            else {
                bail!("summaries do not keep the rows that pair two columns");
            };
            let values = read.groups.pop().and_then(|group| group.values.convert::<f64>());
            Ok((read.name.unwrap_or(unnamed.into()), values.unwrap_or_default()))
        };
        let ((x_name, x), (y_name, y)) =
            (column(Some(given.into()), "x")?, column(options.column.clone(), "y")?);
        ensure!(x.len() == y.len(), "the two columns do not have the same rows");
        let rows = x.len();
        let (x, y): (Vec<_>, Vec<_>) =
            x.into_iter().zip(y).filter(|(x, y)| !x.is_nan() && !y.is_nan()).unzip();
        ensure!(!x.is_empty(), "no row has a number in both columns");
        if x.len() < rows {
            note(format!(
                "{}: left out {} of {rows} rows for an empty cell",
                label(path),
                rows - x.len()
            ));
        }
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
