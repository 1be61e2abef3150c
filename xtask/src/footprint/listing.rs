//! The disassembly of a sealed object.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fmt, fs, process};

use anyhow::Result;
use object::{Object, ObjectSymbol};

use super::Fault;
use crate::shell::{Run, scratch, stem};
use crate::target::{Target, Toolchain};

/// Lays the code out from address 0, in the order of its sections.
const LAYOUT: &str = "SECTIONS { .text 0 : { *(.text .text.*) } /DISCARD/ : { *(.ARM.exidx*) } }";

/// One line of objdump's output.
pub struct Instruction {
    pub address: u64,
    /// Without Thumb's `.n` or `.w`.
    pub mnemonic: String,
    pub operands: Vec<String>,
    /// The address that it jumps to or loads from, where objdump can tell.
    pub target: Option<u64>,
}

/// What an instruction means for the analysis.
#[derive(Debug, PartialEq)]
pub enum Effect {
    Nothing,
    /// Lowers the stack pointer by this many bytes.
    Takes(u64),
    Calls(u64),
    Breaks(Fault),
}

impl Effect {
    /// The effect of adding an amount, if it is known, to the stack pointer.
    pub fn of_adding(amount: Option<i64>) -> Self {
        amount.map_or(Self::Breaks(Fault::UnknownFrame), |it| Self::Takes(it.min(0).unsigned_abs()))
    }
}

impl Instruction {
    /// Reads a line such as "  8002:\tbl\t8010 <name+0x10>".
    pub fn parse(line: &str) -> Option<Self> {
        let (address, text) = line.split_once(":\t")?;
        let (mnemonic, rest) = text.split_once('\t').unwrap_or((text, ""));
        let target = rest.split_once(" <").and_then(|(before, _)| {
            u64::from_str_radix(before.rsplit([' ', ',', '(']).next()?, 16).ok()
        });
        let operands = rest.split(['\t', '<', '@', ';']).next()?;
        // On RISC-V "# " starts a comment; on Arm "#" starts a number.
        let operands = operands.split("# ").next()?.split(',');
        Some(Self {
            address: u64::from_str_radix(address.trim(), 16).ok()?,
            mnemonic: mnemonic.trim_end_matches(".n").trim_end_matches(".w").to_owned(),
            operands: operands.map(|operand| operand.trim().to_owned()).collect(),
            target,
        })
    }

    /// The mnemonic and operands, to match on.
    pub fn parts(&self) -> (&str, Vec<&str>) {
        (&self.mnemonic, self.operands.iter().map(String::as_str).collect())
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`{} {}`", self.mnemonic, self.operands.join(", "))
    }
}

/// An immediate operand.
pub fn number(operand: &str) -> Option<i64> {
    let digits = operand.trim_start_matches('#').trim_end_matches([']', '!']);
    match digits.strip_prefix("0x") {
        Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16).ok(),
        None => digits.parse().ok(),
    }
}

/// The last instruction before `at` whose first operand is this register.
pub fn last_mention(code: &[Instruction], at: usize, register: &str) -> Option<usize> {
    code[..at].iter().rposition(|instruction| instruction.operands[0] == register)
}

pub struct Listing {
    instructions: Vec<Instruction>,
    symbols: BTreeSet<(u64, String)>,
}

impl Listing {
    /// Links the object first: objdump is slow on thousands of sections, and quick on one.
    pub fn of(target: Target, library: &Path) -> Result<Self> {
        let name = format!("{}-{}-{}", target.name, stem(library), process::id());
        let folder = scratch(Path::new("listing").join(name))?;
        let (script, image) = (folder.join("layout.ld"), folder.join("image.elf"));
        fs::write(&script, LAYOUT)?;
        let mut ld = target.tool("ld");
        ld.args((target.toolchain == Toolchain::RiscV).then_some("--no-relax"));
        ld.args(["--unresolved-symbols=ignore-all", "--whole-archive"]).arg(library);
        ld.arg("-T").arg(&script).arg("-o").arg(&image).read()?;
        let mut objdump = target.tool("objdump");
        let text = objdump.args(["-dz", "-j.text", "--no-show-raw-insn"]).arg(&image).read()?;
        let bytes = fs::read(&image)?;
        fs::remove_dir_all(folder)?;
        let symbols = object::File::parse(&*bytes)?
            .symbols()
            .map(|symbol| Ok((symbol.address() & !1, symbol.name()?.to_owned())))
            .collect::<Result<_>>()?;
        Ok(Self { instructions: text.lines().filter_map(Instruction::parse).collect(), symbols })
    }

    pub fn has_symbol(&self, name: &str, address: u64) -> bool {
        self.symbols.contains(&(address, name.to_owned()))
    }

    pub fn between(&self, start: u64, end: u64) -> &[Instruction] {
        let index = |address| self.instructions.partition_point(|it| it.address < address);
        &self.instructions[index(start)..index(end)]
    }
}
