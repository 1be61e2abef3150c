//! Builds the sealed libraries, each in a relocatable prefix.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, ensure};

use crate::package::{SOVERSION, VERSION, describe};
use crate::seal::seal;
use crate::shell::{Run, cargo, command, in_parallel, lock, require, root, scratch, target_dir};
use crate::target::Target;

/// What the host archive needs from the system, as linker arguments.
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

    /// The sealed archive.
    pub fn archive(&self) -> PathBuf {
        self.prefix.join("lib/libmidq.a")
    }

    /// The shared library, which only targets with an operating system have.
    pub fn shared_library(&self) -> PathBuf {
        self.prefix.join("lib/libmidq.so")
    }

    /// The archive as cargo builds it.
    pub fn unsealed(&self) -> PathBuf {
        let folder = if self.target == Target::HOST { "" } else { self.target.name };
        target_dir().join(folder).join(profile(self.target)).join("libmidq_capi.a")
    }

    fn package(&self) -> Result<()> {
        let work = scratch(Path::new("seal").join(self.target.name))?;
        // Several test processes may ask for one library at once.
        let _lock = lock(&work)?;
        describe(self)?;
        let raw = self.unsealed();
        let recipe = ["seal.rs", "dist.rs"].map(|file| root().join("xtask/src").join(file));
        let modified = |path: &PathBuf| path.metadata().and_then(|file| file.modified()).ok();
        let newest_input = recipe.iter().chain([&raw]).map(modified).max().flatten();
        let has_shared = self.target.is_firmware() || self.shared_library().exists();
        if has_shared && modified(&self.archive()) > newest_input {
            return Ok(());
        }

        let (object, archive) = (work.join("midq.o"), work.join("libmidq.a"));
        seal(self.target, &raw, &object)?;
        if !self.target.is_firmware() {
            self.link_shared(&object)?;
        }
        self.target.tool("ar").arg("rcsD").args([&archive, &object]).read()?;
        Ok(fs::rename(archive, self.archive())?)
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

fn profile(target: Target) -> &'static str {
    if target.is_firmware() { "firmware" } else { "release" }
}

/// Builds one target's library, unless it is up to date.
pub fn build(target: Target) -> Result<Dist> {
    build_all(&[target]).map(|_| Dist::at(target))
}

/// Builds several targets' libraries on all cores.
pub fn build_all(targets: &[Target]) -> Result<Vec<Dist>> {
    static BUILT: Mutex<Vec<Target>> = Mutex::new(Vec::new());
    let mut built = BUILT.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let mut wanted = Target::ALL.to_vec();
    wanted.retain(|target| targets.contains(target) && !built.contains(target));
    for target in &wanted {
        ensure!(
            *target != Target::HOST || cfg!(target_os = "linux"),
            "sealing the host library needs Linux; elsewhere, `cargo build --release -p midq-capi -F exports` \
             gives an unsealed one"
        );
        target.require_rust()?;
        require(&target.tool_name("ld"))?;
    }
    // One cargo run shares features between its targets, so firmware cannot go with a host.
    let groups: Vec<_> = wanted.chunk_by(|a, b| a.is_firmware() && b.is_firmware()).collect();
    in_parallel(&groups, |&group| {
        let flags = group.iter().flat_map(|target| target.rust_flags());
        let mut build = cargo("build");
        build
            .args([
                "--quiet",
                "--package",
                "midq-capi",
                "--features",
                "exports",
                "--profile",
                profile(group[0]),
            ])
            .args(flags);
        if group == [Target::AARCH64] {
            // A std that .ci/install-rust-targets compiled has no usable panic_abort. Unwinding
            // comes to the same, since it aborts at the C boundary.
            build.env("CARGO_PROFILE_RELEASE_PANIC", "unwind");
        }
        build.read()
    })?;
    in_parallel(&wanted, |target| Dist::at(*target).package())?;
    built.extend(wanted);
    Ok(targets.iter().copied().map(Dist::at).collect())
}
