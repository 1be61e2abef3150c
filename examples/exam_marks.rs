//! Two exam marks, and why probability loss decides the same on any scale.
//!
//! The argument is Hosseini's; the marks are made up. A student came neither first in physics nor
//! first in mathematics. In which subject was she nearer the top? Run it with
//! `cargo run --example exam_marks`.

use midq::{Distribution, Sorted};

const PHYSICS: [f64; 12] = [9., 12., 16., 18., 20., 23., 25., 27., 30., 36., 47., 58.];
const MATHEMATICS: [f64; 12] = [48., 55., 61., 66., 76., 79., 82., 85., 87., 90., 93., 95.];

/// How far a mark is from the best in its class.
struct Shortfall {
    marks: f64,
    loss: f64,
}

fn shortfall(class: [f64; 12], own: f64, scale: fn(f64) -> f64) -> midq::Result<Shortfall> {
    let mut marks = class.map(scale);
    let class = Sorted::sort(&mut marks)?;
    let (own, best) = (scale(own), class.left_quantile(1.0)?);
    // The loss is the share of the class that lies strictly between the two marks.
    Ok(Shortfall { marks: best - own, loss: midq::loss(&class, own, best)? })
}

fn compare(title: &str, physics_scale: fn(f64) -> f64) -> midq::Result<(&str, &str)> {
    let physics = shortfall(PHYSICS, 36.0, physics_scale)?;
    let mathematics = shortfall(MATHEMATICS, 76.0, |mark| mark)?;
    let nearer = |a, b| if a < b { "physics" } else { "mathematics" };
    let by_marks = nearer(physics.marks, mathematics.marks);
    let by_loss = nearer(physics.loss, mathematics.loss);
    println!("{title}");
    println!("              physics  mathematics  nearer the top in");
    println!("  marks short {:7.1} {:12.1}  {by_marks}", physics.marks, mathematics.marks);
    println!("  loss        {:7.3} {:12.3}  {by_loss}\n", physics.loss, mathematics.loss);
    Ok((by_marks, by_loss))
}

fn main() -> midq::Result<()> {
    let raw = compare("As marked", |mark| mark)?;
    // The physics paper was too hard, so its marks are lifted. Nobody changes places.
    let lifted = compare("With physics lifted to √(100 × mark)", |mark| (100.0 * mark).sqrt())?;

    assert_ne!(raw.0, lifted.0);
    assert_eq!(raw.1, lifted.1);
    println!("The gap in marks changed its verdict although no exam was sat again.");
    println!("The loss counts people, so no rescaling that keeps their order can move it.");
    Ok(())
}
