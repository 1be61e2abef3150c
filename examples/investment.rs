//! An investment that gains on average and still leaves most investors poorer.
//!
//! The example is Parzen's. Stake 10,000 for two rounds; each round gains 80% or loses 60%, at even
//! odds. Run it with `cargo run --example investment`.

use midq::intervals::credible_interval;
use midq::models::{Family, Model};
use midq::{Counted, CountedEntry, Distribution, QuartileSummary};

const STAKE: f64 = 10_000.0;
const GAIN: f64 = 1.8;
const LOSS: f64 = 0.4;

fn main() -> midq::Result<()> {
    // Of four equally likely histories, two mix a gain with a loss.
    let profit = |growth: f64| (STAKE * growth - STAKE).round() as i32;
    let outcomes = [(profit(LOSS * LOSS), 1), (profit(GAIN * LOSS), 2), (profit(GAIN * GAIN), 1)];
    let mut storage = [CountedEntry::default(); 3];
    let profits = Counted::new(outcomes, &mut storage)?;

    // The mean says invest. The median says what will probably happen.
    let (mean, summary) = (midq::mean(&profits)?, QuartileSummary::of(&profits)?);
    println!("mean profit       {mean:8.0}");
    println!("median profit     {:8.0}", summary.q2);
    println!("chance of a loss  {:7.0}%", 100.0 * profits.cdf_below(0)?);
    assert_eq!((mean, summary.q2), (2100.0, -2800.0));

    // Mid-quantiles give even three values a full set of quartiles, and so a shape.
    println!("quartiles         {:8.0} and {:.0}", summary.q1, summary.q3);
    let (worst, best) = (profits.mid_quantile(0.0)?, profits.mid_quantile(1.0)?);
    println!("\nOn the scale where the quartiles are at ±0.25 and outliers beyond ±1:");
    for (name, value) in [("worst", worst), ("median", summary.q2), ("best", best)] {
        println!("  {name:6} {:6.3}", summary.score(value)?);
    }
    println!("No outcome is an outlier. The median is low because the right side is the longer.");

    // Growth multiplies, so over many rounds its logarithm is about normal.
    let rounds = 52.0;
    let (drift, spread) = ((GAIN * LOSS).ln() / 2.0, (GAIN / LOSS).ln() / 2.0);
    let family = Family::Lognormal(spread * f64::sqrt(rounds));
    let wealth = Model::new(family, 0.0, STAKE * (drift * rounds).exp())?;
    let likely = credible_interval(&wealth, 0.2)?;
    println!(
        "\nAfter {rounds} rounds the mean wealth is {:.0}.",
        STAKE * GAIN.midpoint(LOSS).powf(rounds)
    );
    println!("The median is about {:.2}.", wealth.quantile(0.5)?);
    println!("Four investors in five hold between {:.3} and {:.0}.", likely.lower, likely.upper);
    println!("About {:.0}% are ahead.", 100.0 * wealth.survival(STAKE)?);
    Ok(())
}
