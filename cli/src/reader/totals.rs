//! Telling a spreadsheet's rows of totals from readings.

/// Whether a row's label names a statistic of the other rows.
pub fn is_statistic(label: &[u8]) -> bool {
    const WORDS: [&str; 24] = [
        "total",
        "totals",
        "subtotal",
        "sum",
        "mean",
        "average",
        "avg",
        "median",
        "count",
        "min",
        "max",
        "minimum",
        "maximum",
        "sd",
        "std",
        "stdev",
        "stddev",
        "stdevp",
        "stdevs",
        "standarddeviation",
        "variance",
        "summe",
        "gesamt",
        "mittelwert",
    ];
    // Rules out times, numbers and most names at a glance.
    if label.last().is_none_or(u8::is_ascii_digit) || label[0].is_ascii_digit() {
        return false;
    }
    let letters =
        || label.iter().filter(|byte| !b" .:_".contains(byte)).map(u8::to_ascii_lowercase);
    let is_total = |word: Option<&[u8]>| word.is_some_and(|w| w.eq_ignore_ascii_case(b"total"));
    let words = || label.split(|byte| b" :".contains(byte)).filter(|word| !word.is_empty());
    WORDS.iter().any(|word| letters().eq(word.bytes()))
        || is_total(words().next())
        || is_total(words().next_back())
}

/// The readings so far, of which a row without a label may be the total.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    sum: f64,
    count: u64,
    positive: u64,
    has_negative: bool,
}

impl Sum {
    #[inline]
    pub fn add(&mut self, value: f64) {
        self.sum += value;
        self.count += 1;
        self.positive += u64::from(value > 0.0);
        self.has_negative |= value < 0.0;
    }

    /// Whether `value`, as `cell` rounds it, is the sum or the mean.
    pub fn is_summed_up_by(&self, value: f64, cell: &[u8]) -> bool {
        let mark = cell.iter().rposition(|byte| b".,".contains(byte));
        let decimals = mark.map_or(0, |at| cell.len() - at - 1).min(15);
        let slack = 0.5 * 0.1f64.powi(decimals as i32) + 1e-9 * value.abs();
        let statistics = [self.sum, self.sum / self.count as f64];
        self.count >= 2 && statistics.iter().any(|own| (own - value).abs() <= slack)
    }

    /// With nothing else to go by: whether `value` is the sum, where that is unlikely by chance.
    pub fn is_plainly(&self, value: f64) -> bool {
        !self.has_negative && self.positive >= 3 && (self.sum - value).abs() < 1e-9 * value
    }
}
