//! Paths, child processes and threads.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs, panic, thread};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use crate::target::Target;

/// The Debian packages that provide each tool, by the start of the tool's name.
const PACKAGES: [(&str, &str); 11] = [
    ("avr-", "gcc-avr avr-libc libsimavr-dev libelf-dev"),
    ("x86_64-w64-mingw32-", "g++-mingw-w64-x86-64-win32"),
    ("wine", "wine wine64"),
    ("arm-none-eabi-", "gcc-arm-none-eabi libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib"),
    ("riscv64-unknown-elf-", "gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf"),
    ("aarch64-linux-gnu-", "g++-aarch64-linux-gnu libc6-dev-arm64-cross"),
    ("qemu-system-arm", "qemu-system-arm"),
    ("qemu-system-riscv32", "qemu-system-misc"),
    ("qemu-aarch64", "qemu-user"),
    ("cc", "gcc"),
    ("c++", "g++"),
];

/// The top of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the repository")
}

/// Cargo's target directory.
pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A folder for intermediate files, created if need be.
pub fn scratch(name: impl AsRef<Path>) -> Result<PathBuf> {
    let folder = target_dir().join("xtask").join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

/// Waits until no other process or thread has the folder, and keeps it until the result is dropped.
pub fn lock(folder: &Path) -> Result<fs::File> {
    let lock = fs::File::create(folder.join("lock"))?;
    lock.lock()?;
    Ok(lock)
}

/// The files in a folder of the repository that have one of these extensions, in order.
pub fn files(folder: &str, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(root().join(folder)).with_context(|| format!("no {folder}/"))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| extensions.iter().any(|end| path.extension() == Some(end.as_ref())));
    paths.sort();
    Ok(paths)
}

/// Every file under a folder, in order.
pub fn tree(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = entries.collect::<Result<Vec<_>, _>>()?.into_iter();
    Ok(entries.filter(|entry| !entry.file_type().is_dir()).map(DirEntry::into_path).collect())
}

/// Makes a folder, in place of any that is there.
pub fn empty_folder(folder: PathBuf) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// A file's name without its folder and extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A command that starts at the top of the repository.
pub fn command(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root()).stdin(Stdio::null());
    // Build scripts watch these, so inheriting xtask's own would cause needless rebuilds.
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .iter()
            .any(|own| name.to_string_lossy().starts_with(own))
        {
            command.env_remove(name);
        }
    }
    command
}

/// A cargo subcommand that builds into [`target_dir`].
pub fn cargo(subcommand: &str) -> Command {
    let mut cargo = command(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.env("CARGO_TARGET_DIR", target_dir()).arg(subcommand);
    cargo
}

/// What `rustc --print` says about a target.
pub fn rustc_print(what: &str, target: Target) -> Result<String> {
    Ok(command("rustc").args(["--print", what]).args(target.rust_flags()).read()?.trim().into())
}

/// The error for a tool that is not on the path, which says how to get it.
fn missing(tool: &str) -> anyhow::Error {
    let packages = PACKAGES.iter().find(|(start, _)| tool.starts_with(start));
    match (tool, packages) {
        ("defmt-print", _) => anyhow!("{tool} is missing: run `cargo install --locked {tool}`"),
        ("ld" | "ar" | "objcopy" | "objdump", _) => anyhow!("{tool} is missing: install binutils"),
        (_, Some((_, packages))) => {
            anyhow!("{tool} is missing: on Debian or Ubuntu, run `apt-get install {packages}`")
        }
        _ => anyhow!("{tool} is missing: install it, or add its folder to PATH"),
    }
}

/// Fails, saying what to install, unless the tool is on the path.
pub fn require(tool: &str) -> Result<()> {
    let path = env::var_os("PATH").unwrap_or_default();
    let file = format!("{tool}{}", env::consts::EXE_SUFFIX);
    ensure!(env::split_paths(&path).any(|folder| folder.join(&file).is_file()), missing(tool));
    Ok(())
}

/// Ways to run a command to its end.
pub trait Run {
    /// Collects its output, whatever its exit status.
    fn attempt(&mut self) -> Result<Output>;

    /// Returns its standard output. On failure, the error holds all that it printed.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn attempt(&mut self) -> Result<Output> {
        self.output().map_err(|error| match error.kind() {
            ErrorKind::NotFound => missing(&self.get_program().to_string_lossy()),
            _ => anyhow!(error).context(format!("cannot start {self:?}")),
        })
    }

    fn read(&mut self) -> Result<String> {
        let Output { status, stdout, stderr } = self.attempt()?;
        let [stdout, stderr] = [&stdout, &stderr].map(|bytes| String::from_utf8_lossy(bytes));
        let words = [self.get_program()].into_iter().chain(self.get_args());
        let line = words.collect::<Vec<_>>().join(" ".as_ref());
        ensure!(status.success(), "`{}` failed ({status})\n{stdout}{stderr}", line.display());
        Ok(stdout.into_owned())
    }
}

/// Does `work` on every item, on all cores. The error lists every failure.
pub fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    // Calls nest while they hold locks. A worker that waited here would take up other work, which
    // may need the same lock, so each call has its own pool and waits for it as a plain thread.
    let pool = ThreadPoolBuilder::new().build()?;
    let each = || items.par_iter().with_max_len(1).map(&work).collect::<Vec<_>>();
    let results = thread::scope(|scope| scope.spawn(|| pool.install(each)).join());
    let results = results.unwrap_or_else(|cause| panic::resume_unwind(cause));
    let errors = results.iter().filter_map(|result| result.as_ref().err());
    let errors: Vec<_> = errors.map(|error| format!("{error:#}")).collect();
    if !errors.is_empty() {
        bail!(errors.join("\n\n"));
    }
    results.into_iter().collect()
}
