//! Builds the libraries, each in a relocatable prefix.

mod avr;
mod desktop;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::package::{SOVERSION, VERSION, describe};
use crate::seal::{archive, seal};
use crate::shell::{Run, cargo, command, in_parallel, lock, root, scratch, target_dir, tree};
use crate::target::{System, Target, Toolchain};

/// What a Linux archive needs from the system, as linker arguments.
pub const SYSTEM_LIBRARIES: [&str; 3] = ["-lpthread", "-ldl", "-lm"];

/// One target's built library.
#[derive(Clone, Debug)]
pub struct Dist {
    /// What it is for.
    pub target: Target,
    /// The folder that holds include/ and lib/.
    pub prefix: PathBuf,
}

impl Dist {
    fn at(target: Target) -> Self {
        Self { target, prefix: target_dir().join("dist").join(target.name) }
    }

    /// The folder of midq.h.
    pub fn include(&self) -> PathBuf {
        self.prefix.join("include")
    }

    /// The static library.
    pub fn archive(&self) -> PathBuf {
        self.prefix.join(desktop::libraries(self.target.system())[0])
    }

    /// The shared library, which only targets with an operating system have.
    pub fn shared_library(&self) -> PathBuf {
        self.prefix.join(desktop::libraries(self.target.system())[1])
    }

    /// The archive as cargo builds it, for a target whose library is sealed.
    pub fn unsealed(&self) -> PathBuf {
        self.target.output_folder().join("libmidq_capi.a")
    }

    /// What a program that links the static library needs from the system, as linker arguments.
    pub fn system_libraries(&self) -> Result<Vec<String>> {
        match self.target.system() {
            System::Bare => return Ok(Vec::new()),
            System::Linux => return Ok(SYSTEM_LIBRARIES.map(String::from).into()),
            _ => {}
        }
        // An empty crate needs what the standard library does, and midq needs no more.
        let folder = scratch(Path::new("system").join(self.target.name))?;
        let _lock = lock(&folder)?;
        let mut rustc = command("rustc");
        rustc.args(["-", "--crate-type=staticlib", "--print=native-static-libs=list"]);
        rustc.args(self.target.rust_flags()).current_dir(&folder).read()?;
        let list = fs::read_to_string(folder.join("list"))?;
        Ok(list.split_whitespace().map(String::from).collect())
    }

    /// Fills the prefix from what cargo has built.
    pub(crate) fn install(&self) -> Result<()> {
        let work = scratch(Path::new("seal").join(self.target.name))?;
        // Several test processes may ask for one library at once.
        let _lock = lock(&work)?;
        describe(self)?;
        if !self.target.is_sealed() {
            return desktop::install(self);
        }
        let raw = self.unsealed();
        let mut inputs = tree(&root().join("xtask/src/dist"))?;
        inputs.extend(["seal.rs", "dist.rs"].map(|file| root().join("xtask/src").join(file)));
        let modified = |path: &PathBuf| path.metadata().and_then(|file| file.modified()).ok();
        let newest_input = inputs.iter().chain([&raw]).map(modified).max().flatten();
        let has_shared = self.target.is_firmware() || self.shared_library().exists();
        if has_shared && modified(&self.archive()) > newest_input {
            return Ok(());
        }

        let (object, unfinished) = (work.join("midq.o"), work.join("libmidq.a"));
        match self.target {
            Target::AVR => avr::seal(&raw, &object)?,
            _ => seal(self.target, &raw, &object)?,
        }
        if !self.target.is_firmware() {
            self.link_shared(&object)?;
        }
        fs::write(&unfinished, archive(&object)?)?;
        Ok(fs::rename(unfinished, self.archive())?)
    }

    fn link_shared(&self, object: &Path) -> Result<()> {
        let lib = self.prefix.join("lib");
        let [soname, file] = [SOVERSION, VERSION].map(|version| format!("libmidq.so.{version}"));
        let mut gcc = self.target.tool("gcc");
        gcc.args(["-shared", "-Wl,--no-undefined,-Bsymbolic,--gc-sections"]);
        gcc.arg(format!("-Wl,-soname,{soname}")).arg(object).args(SYSTEM_LIBRARIES);
        gcc.arg("-o").arg(lib.join(&file)).read()?;
        for (name, link) in [(&*file, &*soname), (&*soname, "libmidq.so")] {
            command("ln").args(["-sf", name, link]).current_dir(&lib).read()?;
        }
        Ok(())
    }
}

/// Builds one target's library, unless it is up to date.
pub fn build(target: Target) -> Result<Dist> {
    build_all(&[target]).map(|_| Dist::at(target))
}

/// Builds several targets' libraries on all cores.
pub fn build_all(targets: &[Target]) -> Result<Vec<Dist>> {
    static BUILT: Mutex<Vec<Target>> = Mutex::new(Vec::new());
    let mut built = BUILT.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let mut wanted: Vec<_> = Target::known().collect();
    wanted.retain(|target| targets.contains(target) && !built.contains(target));
    wanted.iter().try_for_each(|target| target.require_rust())?;
    // One cargo run shares features and flags between its targets.
    let groups: Vec<_> =
        wanted.chunk_by(|a, b| a.is_firmware() && a.toolchain == b.toolchain).collect();
    in_parallel(&groups, |&group| match group {
        [target] if !target.is_sealed() => desktop::compile(*target),
        _ => compile(group),
    })?;
    in_parallel(&wanted, |target| Dist::at(*target).install())?;
    built.extend(wanted);
    Ok(targets.iter().copied().map(Dist::at).collect())
}

/// Makes the unsealed archives of targets that share a toolchain.
fn compile(targets: &[Target]) -> Result<()> {
    let first = targets[0];
    let mut build = cargo("build");
    build.env("CARGO_TARGET_DIR", first.cargo_folder());
    build.args(["--quiet", "--package=midq-capi", "--features=exports", "--profile"]);
    build.arg(first.profile()).args(targets.iter().flat_map(|target| target.cargo_flags()));
    let flag = match first.toolchain {
        // Firmware may trap unaligned accesses, which LLVM would make even on aligned data.
        Toolchain::Arm => Some("-Ctarget-feature=+strict-align"),
        Toolchain::Avr => Some("-Ctarget-cpu=atmega328p"),
        _ => None,
    };
    if let Some(flag) = flag {
        build.env("RUSTFLAGS", format!("{} {flag}", env::var("RUSTFLAGS").unwrap_or_default()));
    }
    if first.builds_core() {
        build.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=core");
    }
    let advice = match first.toolchain {
        Toolchain::Xtensa => ": it needs Espressif's Rust, as in `cargo +esp xtask dist`",
        _ => "",
    };
    build.read().map(drop).with_context(|| format!("cannot build for {}{advice}", first.name))
}
