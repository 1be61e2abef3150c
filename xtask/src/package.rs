//! Lays the libraries out as each build system expects them, from the files in capi/templates.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::dist::{Dist, SYSTEM_LIBRARIES};
use crate::shell::{Run, lock, root, scratch, target_dir};
use crate::target::{Target, Toolchain};

/// The library's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The part of the version that changes when old programs stop working, as in Cargo.
pub const SOVERSION: &str = match env!("CARGO_PKG_VERSION_MAJOR").as_bytes() {
    b"0" => concat!("0.", env!("CARGO_PKG_VERSION_MINOR")),
    _ => env!("CARGO_PKG_VERSION_MAJOR"),
};

const PROBE: &str = "capi/target.c";
const CMAKE: [&str; 2] = [PROBE, "capi/midq.cmake"];
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// Where Arduino looks for a target's archive: `build.mcu`, then `FPU-ABI` if there is such a folder.
pub fn arduino_folders(target: Target) -> &'static [&'static str] {
    match target {
        Target::M0 => &["cortex-m0", "cortex-m0plus", "cortex-m23"],
        Target::M3 => &["cortex-m3"],
        Target::M4 => &["cortex-m4", "cortex-m7"],
        Target::M4F => &[
            "cortex-m4/fpv4-sp-d16-hard",
            "cortex-m7/fpv4-sp-d16-hard",
            "cortex-m7/fpv5-sp-d16-hard",
            "cortex-m7/fpv5-d16-hard",
        ],
        Target::M33 => &["cortex-m33"],
        Target::M33F => &["cortex-m33/fpv4-sp-d16-hard", "cortex-m33/fpv5-sp-d16-hard"],
        Target::RV32IMC => &["esp32c2", "esp32c3"],
        Target::RV32IMAC => &["esp32c5", "esp32c6", "esp32h2"],
        Target::RV32IMAFC => &["esp32p4"],
        _ => &[],
    }
}

/// What a compiler makes code for, as capi/target.c names it.
pub fn compiles_for(compiler: &mut Command) -> Result<String> {
    let errors = compiler.arg("-E").arg(root().join(PROBE)).attempt()?.stderr;
    let errors = String::from_utf8_lossy(&errors);
    let answer = errors.split_once("compiles for: ").and_then(|(_, rest)| rest.split('"').next());
    Ok(answer.with_context(|| format!("{compiler:?} did not name its target:\n{errors}"))?.into())
}

/// Writes all of a prefix but its libraries.
pub(crate) fn describe(dist: &Dist) -> Result<()> {
    let Dist { target, prefix } = dist;
    let name = match *target {
        Target::HOST => compiles_for(&mut target.tool("gcc"))?,
        _ => target.name.into(),
    };
    let system = if target.is_firmware() { String::new() } else { SYSTEM_LIBRARIES.join(" ") };
    fill_in("prefix", prefix, &[("@TARGET@", &name), ("@SYSTEM_LIBRARIES@", &system)])?;
    copy_tree(&root().join("include"), &dist.include(), &[])?;
    copy_files(&CMAKE, &prefix.join("lib/cmake/midq"))?;
    copy_files(&LICENCES, &prefix.join("share/doc/midq"))
}

/// Makes the packages for embedded build systems, and returns their folders. Each holds just the
/// archives among `dists` that it can use, so none is older than the headers.
pub fn embedded(dists: &[Dist]) -> Result<Vec<PathBuf>> {
    // Two commands may be writing them at once.
    let _lock = lock(&scratch("packages")?)?;
    let mut packages = Vec::new();
    for (system, headers, helpers) in [
        ("arduino", "src", &[][..]),
        ("platformio", "include", &[PROBE]),
        ("zephyr", "include", &CMAKE),
        ("esp-idf", "include", &CMAKE),
    ] {
        let mut archives = Vec::new();
        for dist in dists.iter().filter(|dist| dist.target.is_firmware()) {
            let (base, folders) = match system {
                "arduino" => ("src", arduino_folders(dist.target)),
                "esp-idf" if dist.target.toolchain != Toolchain::RiscV => continue,
                _ => ("lib", &[dist.target.name][..]),
            };
            archives.extend(folders.iter().map(|it| (dist.archive(), Path::new(base).join(it))));
        }
        if archives.is_empty() {
            continue;
        }
        let package = target_dir().join("dist").join(system).join("midq");
        if package.exists() {
            fs::remove_dir_all(&package)?;
        }
        fill_in(system, &package, &[])?;
        copy_tree(&root().join("include"), &package.join(headers), &[])?;
        copy_files(&[helpers, &LICENCES].concat(), &package)?;
        for (archive, folder) in archives {
            write(&package.join(folder).join("libmidq.a"), &fs::read(archive)?)?;
        }
        packages.push(package);
    }
    Ok(packages)
}

fn fill_in(template: &str, to: &Path, values: &[(&str, &str)]) -> Result<()> {
    let values = [values, &[("@VERSION@", VERSION), ("@SOVERSION@", SOVERSION)]].concat();
    copy_tree(&root().join("capi/templates").join(template), to, &values)
}

/// Copies a text file or a folder of them, replacing each placeholder with its value.
fn copy_tree(from: &Path, to: &Path, values: &[(&str, &str)]) -> Result<()> {
    if from.is_dir() {
        return fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy_tree(&from.join(&name), &to.join(&name), values)
        });
    }
    let text = fs::read_to_string(from).with_context(|| from.display().to_string())?;
    write(to, values.iter().fold(text, |text, (name, value)| text.replace(name, value)).as_bytes())
}

fn copy_files(files: &[&str], folder: &Path) -> Result<()> {
    files.iter().map(|file| root().join(file)).try_for_each(|file| {
        copy_tree(&file, &folder.join(file.file_name().unwrap_or_default()), &[])
    })
}

/// Leaves alone a file that is already right, which a compiler may be reading.
fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).ok().as_deref() != Some(bytes) {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
