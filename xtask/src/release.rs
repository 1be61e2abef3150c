//! `cargo xtask release`: the files that are published, and their checksums.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::dist::{self, Dist};
use crate::package::{self, VERSION};
use crate::shell::{Run, cargo, empty_folder, lock, scratch, tree};
use crate::target::{System, Target};

/// Fills `folder` with a zip file for each target and for each embedded build system, and
/// SHA256SUMS. Returns the files.
pub fn bundle(targets: &[Target], folder: &Path) -> Result<Vec<PathBuf>> {
    let dists = dist::build_all(targets)?;
    let work = scratch("release")?;
    let _lock = lock(&work)?;
    // New prefixes hold nothing that an earlier version or a check has left.
    let stage = empty_folder(work.join("stage"))?;
    for target in dists.iter().map(|dist| dist.target) {
        let dist = Dist { target, prefix: stage.join(target.triple()?).join("midq") };
        dist.install()?;
        if !target.is_firmware() {
            add_command_line(&dist)?;
        }
    }
    package::embedded(&dists, &stage)?;

    fs::create_dir_all(folder)?;
    let mut names =
        fs::read_dir(&stage)?.map(|it| Ok(it?.file_name())).collect::<Result<Vec<_>>>()?;
    names.sort();
    let (mut files, mut sums) = (Vec::new(), String::new());
    for name in names {
        let file = format!("midq-{VERSION}-{}.zip", name.display());
        compress(&stage.join(name), &folder.join(&file))?;
        sums +=
            &format!("{}  {file}\n", hex::encode(Sha256::digest(fs::read(folder.join(&file))?)));
        files.push(folder.join(file));
    }
    files.push(folder.join("SHA256SUMS"));
    fs::write(folder.join("SHA256SUMS"), sums)?;
    Ok(files)
}

fn add_command_line(Dist { target, prefix }: &Dist) -> Result<()> {
    let mut build = cargo("build");
    build.args(["--quiet", "--locked", "--release", "--package=midq-cli"]);
    build.args(target.cargo_flags()).read()?;
    let is_windows = matches!(target.system(), System::MinGw | System::Msvc);
    let file = format!("midq{}", if is_windows { ".exe" } else { "" });
    fs::create_dir_all(prefix.join("bin"))?;
    fs::copy(target.output_folder().join(&file), prefix.join("bin").join(&file))?;
    Ok(())
}

/// The same files give the same bytes, whenever they were made.
fn compress(folder: &Path, file: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(File::create(file)?);
    for path in tree(folder)? {
        let name = path.strip_prefix(folder)?;
        let mode = if name.starts_with("midq/bin") { 0o755 } else { 0o644 };
        let options = SimpleFileOptions::default().unix_permissions(mode);
        if path.is_symlink() {
            zip.add_symlink_from_path(name, fs::read_link(&path)?, options)?;
        } else {
            zip.start_file_from_path(name, options)?;
            zip.write_all(&fs::read(&path)?)?;
        }
    }
    zip.finish()?;
    Ok(())
}
