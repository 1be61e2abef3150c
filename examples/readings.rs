//! Exact statistics of a few ADC readings, with no heap: `cargo run --example readings`.

use midq::{Method, QuartileSummary, Ranked, Ratio, Sample};

fn main() -> midq::Result<()> {
    // A sensor that sits between two codes, and one glitch.
    let mut readings = Sample::<u16, 16>::new();
    readings.extend(&[512, 513, 512, 512, 900, 513, 512, 512, 513, 512])?;

    // One quantile needs no sort.
    println!("median: {}", midq::median(readings.as_mut_slice())?);

    // Sort once for many questions.
    let sorted = readings.sorted()?;
    println!("75%: {}", sorted.quantile_element(Ratio::new(3, 4), Method::Left)?);
    println!("mid-median, finer than one code: {:.4}", sorted.quantile(0.5, Method::Mid)?);

    let quartiles = QuartileSummary::of(&sorted)?;
    println!("readings above the upper fence: {}", quartiles.outliers(&sorted)?.high);
    println!("share strictly between 512 and 900: {}", midq::loss(&sorted, 512, 900)?);
    Ok(())
}
