//! Each layer of the crate names only itself and those before it.

use std::fs;
use std::path::{Path, PathBuf};

/// The C layer comes last, and may use anything.
const LAYERS: [&str; 6] =
    ["elements", "order", "distributions", "streams", "analysis", "simulation"];

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => path.exists().then(|| path.into()).into_iter().collect(),
    }
}

#[test]
fn no_layer_uses_a_later_one() {
    let mut paths_seen = 0;
    for (place, layer) in LAYERS.iter().enumerate() {
        let folder = Path::new("src").join(layer);
        for file in [files(&folder), files(&folder.with_extension("rs"))].concat() {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let is_allowed = LAYERS[..=place].iter().any(|allowed| path.starts_with(allowed));
                assert!(
                    is_allowed,
                    "{}: crate::{path} is not a path into an earlier layer",
                    file.display()
                );
                paths_seen += 1;
            }
        }
    }
    assert!(paths_seen > 100);
}
