//! Turns a Rust static library into one object whose only global symbols are `midq_*`.
//!
//! Unsealed, the library's own `memcpy`, `sin` and soft float would replace the application's, and
//! its runtime would clash with that of any other Rust library.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSymbol};

use crate::shell::Run;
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

/// Writes `sealed`, an object with the exports of the archive `raw` and just the code they reach.
pub fn seal(target: Target, raw: &Path, sealed: &Path) -> Result<()> {
    let mut exports = Symbols::of(raw)?.defined;
    exports.retain(|name| name.starts_with(PREFIX));
    ensure!(!exports.is_empty(), "{} exports nothing", raw.display());
    let roots = sealed.with_extension("roots");
    fs::write(&roots, exports.iter().map(|name| format!("-u {name}\n")).collect::<String>())?;
    let linked = sealed.with_extension("linked");
    // --unique keeps a section for each function, so that an application links only what it calls.
    // Groups are dissolved, or the application's linker could swap ours for another Rust library's.
    target
        .tool("ld")
        .args(["-r", "--unique", "--gc-sections", "--force-group-allocation"])
        .arg(format!("@{}", roots.display()))
        .args([raw, "-o".as_ref(), &linked])
        .read()?;
    let mut unwanted = vec![".llvmbc", ".llvmcmd", ".llvm_addrsig", ".stack_sizes"];
    if target.toolchain == Toolchain::Arm {
        // GCC's own objects lack this note, and ld warns at a mixture.
        unwanted.push(".note.GNU-stack");
    }
    target
        .tool("objcopy")
        .args(["--wildcard", &format!("--keep-global-symbol={PREFIX}*"), "--strip-debug"])
        .args(unwanted.iter().flat_map(|section| ["-R", section]))
        .args([&linked, sealed])
        .read()?;
    Ok(())
}
