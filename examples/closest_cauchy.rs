//! Which Cauchy law is closest to the standard normal?
//!
//! A Cauchy law has no mean or variance, so moments cannot say. A quantile distance can: at each
//! level it takes the probability between the two laws' quantiles. The answer depends on the levels
//! that matter to you.

use midq::comparison::{DistanceFit, Levels, distance_between_models};
use midq::models::{Family, Model};

fn main() -> midq::Result<()> {
    let (normal, cauchy) = (Model::standard(Family::Normal)?, Model::standard(Family::Cauchy)?);

    // A fit starts from the model with the same quartiles, and moves its location and scale.
    let everywhere = DistanceFit::new(cauchy).to_model(&normal)?.model;
    // Someone who sets alarm limits cares only about the outer 2.5% on each side.
    let tails_only = DistanceFit { levels: Levels::TAILS, ..DistanceFit::new(cauchy) };
    let in_the_tails = tails_only.to_model(&normal)?.model;

    println!("{:22}{:>9}{:>12}{:>12}{:>8}{:>8}", "", "scale", "distance", "in tails", "p75", "p99");
    for (name, model) in [
        ("normal", normal),
        ("standard Cauchy", cauchy),
        ("closest everywhere", everywhere),
        ("closest in the tails", in_the_tails),
    ] {
        let overall = distance_between_models(&normal, &model, Levels::ALL)?.integral;
        let tails = distance_between_models(&normal, &model, Levels::TAILS)?.integral;
        let (scale, p75, p99) = (model.scale(), model.quantile(0.75)?, model.quantile(0.99)?);
        println!("{name:22}{scale:9.5}{overall:12.7}{tails:12.7}{p75:8.3}{p99:8.3}");
    }
    println!(
        "\nTo follow the normal's tails, the Cauchy law must be {:.1} times narrower,",
        everywhere.scale() / in_the_tails.scale()
    );
    println!("and then its middle is far off. No one scale serves both purposes.");
    Ok(())
}
