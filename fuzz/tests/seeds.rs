//! Replays the inputs in seeds/.

use std::fs;
use std::path::Path;

fn replay(target: &str, check: fn(&[u8])) {
    let seeds: Vec<_> = Path::new("seeds").join(target).read_dir().unwrap().collect();
    assert!(seeds.len() >= 20, "{target} has lost its seeds");
    for seed in seeds {
        let path = seed.unwrap().path();
        println!("{}", path.display());
        check(&fs::read(path).unwrap());
    }
}

#[test]
fn order() {
    replay("order", midq_fuzz::order::check);
}

#[test]
fn payload() {
    replay("payload", midq_fuzz::payload::check);
}

#[test]
fn reader() {
    replay("reader", midq_fuzz::reader::check);
}

#[test]
fn streams() {
    replay("streams", midq_fuzz::streams::check);
}
