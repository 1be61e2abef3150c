//! The C headers: generating them, and reading what they declare.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::dist::Dist;
use crate::seal::{PREFIX, Symbols};
use crate::shell::{Run, cargo, root};

/// The folders in which every file is generated.
const FOLDERS: [&str; 2] = ["include/midq", "docs/c"];
/// The other generated files.
const FILES: [&str; 2] = ["include/midq.h", "include/midq.cdef"];

/// The committed midq.h.
pub fn path() -> PathBuf {
    root().join("include/midq.h")
}

/// The text of each generated file, by its path from `top`.
pub fn files_under(top: &Path) -> Result<BTreeMap<PathBuf, String>> {
    let mut names = FILES.map(PathBuf::from).to_vec();
    for folder in FOLDERS {
        for entry in fs::read_dir(top.join(folder))? {
            names.push(Path::new(folder).join(entry?.file_name()));
        }
    }
    names.into_iter().map(|name| Ok((name.clone(), fs::read_to_string(top.join(name))?))).collect()
}

/// The headers and reference pages that build.rs makes of the present source.
pub fn generate() -> Result<BTreeMap<PathBuf, String>> {
    let messages = cargo("check")
        .args(["--quiet", "--package", "midq", "--features", "header"])
        .arg("--message-format=json-render-diagnostics")
        .read()?;
    let top = messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter_map(|message| Some(Path::new(message["out_dir"].as_str()?).join("generated")))
        .find(|top| top.join(FILES[0]).exists())
        .context("build.rs wrote no header")?;
    files_under(&top)
}

/// Replaces the committed headers and reference pages with generated ones.
pub fn rewrite() -> Result<()> {
    let generated = generate()?;
    for name in files_under(root())?.keys().filter(|name| !generated.contains_key(*name)) {
        fs::remove_file(root().join(name))?;
    }
    generated.iter().try_for_each(|(name, text)| Ok(fs::write(root().join(name), text)?))
}

/// The functions that a target's C compiler sees declared in the header.
pub fn declared(dist: &Dist) -> Result<BTreeSet<String>> {
    let mut gcc = dist.target.tool("gcc");
    let text =
        gcc.args(["-ffreestanding", "-E", "-P"]).arg(dist.include().join("midq.h")).read()?;
    let before_bracket = text.split_inclusive('(').filter_map(|piece| piece.strip_suffix('('));
    let names = before_bracket
        .filter_map(|piece| piece.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
    Ok(names.filter(|name| name.starts_with(PREFIX)).map(str::to_owned).collect())
}

/// Fails unless the libraries export exactly the functions that the header declares.
pub fn check_exports(dist: &Dist) -> Result<()> {
    let declared = declared(dist)?;
    let shared = (!dist.target.is_firmware()).then(|| dist.shared_library());
    for library in shared.into_iter().chain([dist.archive()]) {
        let exported = Symbols::of(&library)?.defined;
        ensure!(
            exported == declared,
            "{} and midq.h disagree (does `cargo xtask header` help?)\n\
             only exported: {}\nonly declared: {}",
            library.display(),
            first_few(exported.difference(&declared)),
            first_few(declared.difference(&exported)),
        );
    }
    Ok(())
}

fn first_few<'a>(mut names: impl Iterator<Item = &'a String>) -> String {
    let shown: Vec<_> = names.by_ref().take(8).collect();
    match names.count() {
        0 => format!("{shown:?}"),
        more => format!("{shown:?} and {more} more"),
    }
}
