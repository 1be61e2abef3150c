//! Turns a Rust static library into one object whose only global symbols are `midq_*`.
//!
//! Unsealed, the library's own `memcpy`, `sin` and soft float would replace the application's, and
//! its runtime would clash with that of any other Rust library.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use ar_archive_writer::{
    ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, write_archive_to_stream,
};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSymbol};

use crate::shell::{Run, command, rustc_print};
use crate::target::{Target, Toolchain};

/// What every export's name starts with.
pub const PREFIX: &str = "midq_";

/// The global symbols of a library.
#[derive(Debug, Default)]
pub struct Symbols {
    /// Those that it offers.
    pub defined: BTreeSet<String>,
    /// Those that it needs.
    pub undefined: BTreeSet<String>,
}

impl Symbols {
    /// Reads an ELF file, or an archive of them.
    pub fn of(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut symbols = Self::default();
        match ArchiveFile::parse(&*bytes) {
            Ok(archive) => {
                for member in archive.members() {
                    symbols.add(member?.data(&*bytes)?)?;
                }
            }
            Err(_) => symbols.add(&bytes)?,
        }
        Ok(symbols)
    }

    fn add(&mut self, elf: &[u8]) -> Result<()> {
        for symbol in object::File::parse(elf)?.symbols().filter(ObjectSymbol::is_global) {
            let set = if symbol.is_undefined() { &mut self.undefined } else { &mut self.defined };
            set.insert(symbol.name()?.to_owned());
        }
        Ok(())
    }
}

/// The names of the `midq_*` functions in a library.
pub fn exports(library: &Path) -> Result<BTreeSet<String>> {
    let mut exports = Symbols::of(library)?.defined;
    exports.retain(|name| name.starts_with(PREFIX));
    ensure!(!exports.is_empty(), "{} exports nothing", library.display());
    Ok(exports)
}

/// Writes `sealed`, an object with the exports of the archive `raw` and just the code they reach.
pub fn seal(target: Target, raw: &Path, sealed: &Path) -> Result<()> {
    seal_only(target, raw, &exports(raw)?, sealed)
}

/// The same, for some of the exports.
pub fn seal_only(
    target: Target,
    raw: &Path,
    exports: &BTreeSet<String>,
    sealed: &Path,
) -> Result<()> {
    // --unique keeps a section for each function, so that an application links only what it calls.
    // Groups are dissolved, or the application's linker could swap ours for another Rust library's.
    linker(target)?
        .args(["-r", "--unique", "--gc-sections", "--force-group-allocation"])
        .arg(in_file(sealed, exports.iter().map(|name| format!("--undefined={name}")))?)
        .args([raw, "-o".as_ref(), sealed])
        .read()?;
    let mut unwanted = vec![".llvmbc", ".llvmcmd", ".llvm_addrsig", ".stack_sizes", ".comment"];
    match target.toolchain {
        // GCC's own objects lack this note, and ld warns at a mixture.
        Toolchain::Arm => unwanted.push(".note.GNU-stack"),
        // Older linkers refuse the names of newer extensions. The float ABI is in the ELF header.
        Toolchain::RiscV => unwanted.push(".riscv.attributes"),
        _ => {}
    }
    let removals = unwanted.iter().map(|section| format!("--remove-section={section}"));
    let kept = exports.iter().map(|name| format!("--keep-global-symbol={name}"));
    edit(target, sealed, removals.chain(kept).chain(["--strip-debug".into()]))
}

/// Changes an object in place, with these options of objcopy.
pub fn edit(target: Target, object: &Path, options: impl Iterator<Item = String>) -> Result<()> {
    let mut objcopy =
        if target.is_firmware() { rust_tool("rust-objcopy")? } else { target.tool("objcopy") };
    objcopy.arg(in_file(object, options)?).arg(object).read().map(drop)
}

/// An archive that holds one object.
pub fn archive(object: &Path) -> Result<Vec<u8>> {
    let member = NewArchiveMember::new(fs::read(object)?, &DEFAULT_OBJECT_READER, "midq.o".into());
    let mut archive = Cursor::new(Vec::new());
    write_archive_to_stream(&mut archive, &[member], ArchiveKind::Gnu, false, None)?;
    Ok(archive.into_inner())
}

/// An argument that stands for many, which would be too long for a command line on Windows.
fn in_file(beside: &Path, arguments: impl Iterator<Item = String>) -> Result<String> {
    let file = beside.with_extension("arguments");
    fs::write(&file, arguments.map(|argument| argument + "\n").collect::<String>())?;
    Ok(format!("@{}", file.display()))
}

/// The linker that seals a target's library.
pub fn linker(target: Target) -> Result<Command> {
    if !matches!(target.toolchain, Toolchain::Arm | Toolchain::RiscV | Toolchain::Avr) {
        return Ok(target.tool("ld"));
    }
    let mut lld = rust_tool("rust-lld")?;
    lld.args(["-flavor", "gnu"]);
    Ok(lld)
}

/// A program that comes with Rust but is not on the path.
fn rust_tool(name: &str) -> Result<Command> {
    let sysroot = rustc_print("sysroot", Target::HOST)?;
    let sysroot = Path::new(&sysroot);
    let folder = sysroot.join("lib/rustlib").join(rustc_print("host-tuple", Target::HOST)?);
    let path = folder.join("bin").join(format!("{name}{EXE_SUFFIX}"));
    ensure!(path.is_file(), "{} is missing: install Rust with rustup", path.display());
    let mut tool = command(path);
    // It loads the toolchain's LLVM.
    tool.env("LD_LIBRARY_PATH", sysroot.join("lib")).env("DYLD_LIBRARY_PATH", sysroot.join("lib"));
    Ok(tool)
}
