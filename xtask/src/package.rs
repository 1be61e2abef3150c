//! Lays the libraries out as each build system expects them, from the files in capi/templates.

pub mod arduino;
mod esp_idf;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::dist::Dist;
use crate::shell::{Run, empty_folder, lock, root, scratch};
use crate::target::{System, Target, Toolchain};

/// The library's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The part of the version that changes when programs must be linked anew.
pub const SOVERSION: &str = match env!("CARGO_PKG_VERSION_MAJOR").as_bytes() {
    b"0" => concat!("0.", env!("CARGO_PKG_VERSION_MINOR")),
    _ => env!("CARGO_PKG_VERSION_MAJOR"),
};

const PROBE: &str = "capi/target.c";
const CMAKE: [&str; 2] = [PROBE, "capi/midq.cmake"];
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// What a compiler makes code for, as capi/target.c names it.
pub fn compiles_for(compiler: &mut Command) -> Result<String> {
    // A relative path, since clang-cl may read a Unix path from the root as an option.
    let errors = compiler.current_dir(root()).args(["-E", PROBE]).attempt()?.stderr;
    let errors = String::from_utf8_lossy(&errors);
    let answer = errors.split_once("compiles for: ").and_then(|(_, rest)| rest.split('"').next());
    Ok(answer.with_context(|| format!("{compiler:?} did not name its target:\n{errors}"))?.into())
}

/// Writes all of a prefix but its libraries.
pub(crate) fn describe(dist: &Dist) -> Result<()> {
    let Dist { target, prefix } = dist;
    let name = match (*target, target.system()) {
        (Target::HOST, System::Linux) => compiles_for(&mut target.tool("gcc"))?,
        _ => target.triple()?,
    };
    let flags = [target.system().discard_flag(), &dist.system_libraries()?.join(" ")].join(" ");
    let values = [("@TARGET@", &*name), ("@STATIC_FLAGS@", flags.trim_end())];
    fill_in("prefix", prefix, &values)?;
    copy_tree(&root().join("include"), &dist.include(), &[])?;
    copy_files(&CMAKE, &prefix.join("lib/cmake/midq"))?;
    copy_files(&LICENCES, &prefix.join("share/doc/midq"))
}

/// Makes the packages for embedded build systems under `parent`, and returns their folders. Each
/// holds just the archives among `dists` that it can use, so none is older than the headers.
pub fn embedded(dists: &[Dist], parent: &Path) -> Result<Vec<PathBuf>> {
    // Two commands may be writing them at once.
    let _lock = lock(&scratch("packages")?)?;
    // Arduino wants the library's web page.
    let url = env::var("MIDQ_URL").unwrap_or("README.md".into());
    let mut packages = Vec::new();
    for (system, headers, helpers) in [
        ("arduino", "src", &[PROBE][..]),
        ("platformio", "include", &[PROBE]),
        ("zephyr", "include", &CMAKE),
        ("esp-idf", "include", &CMAKE),
    ] {
        let suits = |dist: &&Dist| match (system, dist.target.toolchain) {
            ("esp-idf", Toolchain::Arm) | ("esp-idf" | "zephyr", Toolchain::Avr) => false,
            _ => dist.target.is_firmware(),
        };
        if !dists.iter().any(|dist| suits(&dist)) {
            continue;
        }
        let package = empty_folder(parent.join(system).join("midq"))?;
        fill_in(system, &package, &[("@URL@", &url)])?;
        copy_tree(&root().join("include"), &package.join(headers), &[])?;
        copy_files(&[helpers, &LICENCES].concat(), &package)?;
        for dist in dists.iter().filter(suits) {
            let archive = match system {
                "esp-idf" => esp_idf::archive(dist)?,
                _ => fs::read(dist.archive())?,
            };
            let (base, folders) = match system {
                "arduino" => ("src", arduino::folders(dist.target)),
                _ => ("lib", vec![dist.target.name.into()]),
            };
            for folder in folders {
                write(&package.join(base).join(folder).join("libmidq.a"), &archive)?;
            }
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
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).ok().as_deref() != Some(bytes) {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
