//! The libraries for Windows and macOS. Sealing needs ELF, so these are as cargo builds them.

use std::fs;

use anyhow::{Context, Result};

use super::Dist;
use crate::package::{VERSION, write};
use crate::shell::{Run, cargo};
use crate::target::{System, Target};

/// Where a prefix has each library: the static one, the shared one, and any that imports it.
pub fn libraries(system: System) -> &'static [&'static str] {
    match system {
        System::Bare => &["lib/libmidq.a"],
        System::Linux => &["lib/libmidq.a", "lib/libmidq.so"],
        System::Mac => &["lib/libmidq.a", "lib/libmidq.dylib"],
        System::MinGw => &["lib/libmidq.a", "bin/midq.dll", "lib/libmidq.dll.a"],
        System::Msvc => &["lib/midq.lib", "bin/midq.dll", "lib/midq.dll.lib"],
    }
}

pub fn compile(target: Target) -> Result<()> {
    let mut build = cargo("rustc");
    build.args(["--quiet", "--release", "--package=midq-desktop", "--features=exports"]);
    build.arg("--crate-type=staticlib,cdylib").args(target.cargo_flags());
    if target.system() == System::Mac {
        let names = format!("-install_name,@rpath/libmidq.dylib,-current_version,{VERSION}");
        build.arg("--").arg(format!("-Clink-arg=-Wl,{names}"));
    }
    build.read().map(drop)
}

pub fn install(dist: &Dist) -> Result<()> {
    for library in libraries(dist.target.system()) {
        let name = library.rsplit('/').next().unwrap_or(library);
        let built = dist.target.output_folder().join(name);
        let bytes = fs::read(&built).with_context(|| format!("no {}", built.display()))?;
        write(&dist.prefix.join(library), &bytes)?;
    }
    Ok(())
}
