//! Installs the peers that Cargo does not, under the target directory.

use std::env;
use std::path::PathBuf;

use anyhow::Result;

use crate::shell::{Run, command, require, scratch, target_dir};

/// The prefix of Highway, whose VQSelect is in conda-forge's build but not in Debian's.
pub fn highway() -> Result<Option<PathBuf>> {
    if let Some(prefix) = env::var_os("HIGHWAY_PREFIX") {
        return Ok(Some(prefix.into()));
    }
    let prefix = scratch("bench")?.join("highway");
    if !prefix.exists() {
        if require("micromamba").is_err() {
            eprintln!("leaving out Highway: install micromamba, or set HIGHWAY_PREFIX");
            return Ok(None);
        }
        let mut create = command("micromamba");
        create
            .args(["create", "-qy", "-c", "conda-forge", "libhwy=1.4", "-p"])
            .arg(&prefix)
            .read()?;
    }
    Ok(Some(prefix))
}

/// Installs those in benches/python/requirements.txt, and midq's own as it is now.
pub fn install_python_packages() -> Result<()> {
    let python = python()?;
    let install = ["-m", "pip", "install", "--quiet", "-r", "benches/python/requirements.txt"];
    command(&python).args(install).read()?;
    let mut own = command(&python);
    own.args(["-m", "pip", "install", "--quiet", "--force-reinstall", "--no-deps", "./python"]);
    own.env("CARGO_TARGET_DIR", target_dir().join("python")).read().map(drop)
}

/// The Python of the benchmarks' own environment.
pub fn python() -> Result<PathBuf> {
    let folder = scratch("bench")?.join("venv");
    if !folder.exists() {
        command("python3").args(["-m", "venv"]).arg(&folder).read()?;
    }
    Ok(folder.join("bin/python"))
}

/// The source tree of CMSIS-DSP, from Arm's own Python package.
pub fn cmsis() -> Result<PathBuf> {
    source_package("cmsisdsp", "1.10.3")
}

/// The source tree of DataSketches for C++. Later Python packages no longer contain it.
pub fn datasketches() -> Result<PathBuf> {
    source_package("datasketches", "4.1.0")
}

fn source_package(name: &str, version: &str) -> Result<PathBuf> {
    let folder = scratch("bench")?;
    let tree = folder.join(format!("{name}-{version}"));
    if !tree.exists() {
        let mut download = command(python()?);
        download.args(["-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", name]);
        download.arg(format!("{name}=={version}")).arg("--dest").arg(&folder).read()?;
        let archive = folder.join(format!("{name}-{version}.tar.gz"));
        command("tar").arg("-xzf").arg(archive).arg("-C").arg(&folder).read()?;
    }
    Ok(tree)
}
