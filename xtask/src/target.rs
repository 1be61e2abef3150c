//! The targets that midq ships a library for.

use std::path::Path;
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, command, files, stem};

/// A family of targets that share a C toolchain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toolchain {
    /// This machine's.
    Host,
    /// 64-bit Arm Linux.
    Aarch64,
    /// Cortex-M.
    Arm,
    /// 32-bit RISC-V.
    RiscV,
}

/// What one library is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// Rust's name for it, or "host".
    pub name: &'static str,
    /// The tools that link it.
    pub toolchain: Toolchain,
}

#[allow(missing_docs)]
impl Target {
    pub const HOST: Self = Self::new("host", Toolchain::Host);
    pub const AARCH64: Self = Self::new("aarch64-unknown-linux-gnu", Toolchain::Aarch64);
    pub const M0: Self = Self::new("thumbv6m-none-eabi", Toolchain::Arm);
    pub const M3: Self = Self::new("thumbv7m-none-eabi", Toolchain::Arm);
    pub const M4: Self = Self::new("thumbv7em-none-eabi", Toolchain::Arm);
    pub const M4F: Self = Self::new("thumbv7em-none-eabihf", Toolchain::Arm);
    pub const M33: Self = Self::new("thumbv8m.main-none-eabi", Toolchain::Arm);
    pub const M33F: Self = Self::new("thumbv8m.main-none-eabihf", Toolchain::Arm);
    pub const RV32IMC: Self = Self::new("riscv32imc-unknown-none-elf", Toolchain::RiscV);
    pub const RV32IMAC: Self = Self::new("riscv32imac-unknown-none-elf", Toolchain::RiscV);
    pub const RV32IMAFC: Self = Self::new("riscv32imafc-unknown-none-elf", Toolchain::RiscV);

    pub const ALL: [Self; 11] = [
        Self::HOST,
        Self::AARCH64,
        Self::M0,
        Self::M3,
        Self::M4,
        Self::M4F,
        Self::M33,
        Self::M33F,
        Self::RV32IMC,
        Self::RV32IMAC,
        Self::RV32IMAFC,
    ];
}

impl Target {
    const fn new(name: &'static str, toolchain: Toolchain) -> Self {
        Self { name, toolchain }
    }

    /// Every target without an operating system.
    pub fn firmware() -> Vec<Self> {
        Self::ALL.into_iter().filter(|target| target.is_firmware()).collect()
    }

    /// Whether it has no operating system.
    pub fn is_firmware(self) -> bool {
        matches!(self.toolchain, Toolchain::Arm | Toolchain::RiscV)
    }

    /// The arguments that choose it in cargo or rustc.
    pub fn rust_flags(self) -> Vec<&'static str> {
        if self == Self::HOST { Vec::new() } else { vec!["--target", self.name] }
    }

    /// The full name of a GNU tool, such as "gcc", "g++" or "objdump". `MIDQ_TOOL_PREFIX` names
    /// cross tools other than Debian's.
    pub fn tool_name(self, tool: &str) -> String {
        if let Ok(prefix) = std::env::var("MIDQ_TOOL_PREFIX")
            && self != Self::HOST
        {
            return prefix + tool;
        }
        match (self.toolchain, tool) {
            (Toolchain::Host, "gcc") => std::env::var("CC").unwrap_or("cc".into()),
            (Toolchain::Host, "g++") => std::env::var("CXX").unwrap_or("c++".into()),
            (Toolchain::Host, _) => tool.into(),
            (Toolchain::Aarch64, _) => format!("aarch64-linux-gnu-{tool}"),
            (Toolchain::Arm, _) => format!("arm-none-eabi-{tool}"),
            (Toolchain::RiscV, _) => format!("riscv64-unknown-elf-{tool}"),
        }
    }

    /// A GNU tool for this target.
    pub fn tool(self, tool: &str) -> Command {
        let mut command = command(self.tool_name(tool));
        if (self.toolchain, tool) == (Toolchain::RiscV, "ld") {
            command.args(["-m", "elf32lriscv"]);
        }
        command
    }

    /// Fails, saying what to install, unless Rust has this target.
    pub fn require_rust(self) -> Result<()> {
        let mut rustc = command("rustc");
        let folder = rustc.args(["--print", "target-libdir"]).args(self.rust_flags()).read()?;
        let is_core = |path: &Path| stem(path).starts_with("libcore-");
        let found = files(folder.trim(), &["rlib"]).unwrap_or_default();
        ensure!(
            found.iter().any(|path| is_core(path)),
            "Rust's {0} target is missing: run `rustup target add {0}`",
            self.name
        );
        Ok(())
    }
}

impl FromStr for Target {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let names = || Self::ALL.map(|target| target.name).join(", ");
        let found = Self::ALL.into_iter().find(|target| target.name == name);
        found.with_context(|| format!("the targets are {}", names()))
    }
}
