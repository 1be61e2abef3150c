//! The targets that midq ships a library for.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::shell::{command, files, rustc_print, stem, target_dir};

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
    /// The avr5 family, which has the ATmega328P.
    Avr,
    /// The ESP32 and S3.
    Xtensa,
    /// Windows or macOS, other than as the host.
    Desktop(System),
}

/// An operating system and its kind of library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// None.
    Bare,
    /// Linux, or another system with ELF and GNU binutils.
    Linux,
    /// macOS.
    Mac,
    /// Windows, with GCC.
    MinGw,
    /// Windows, with Microsoft's tools.
    Msvc,
}

impl System {
    /// The flag with which its compiler links only the functions that a program calls.
    pub fn discard_flag(self) -> &'static str {
        match self {
            Self::Bare | Self::Linux | Self::MinGw => "-Wl,--gc-sections",
            Self::Mac => "-Wl,-dead_strip",
            Self::Msvc => "/OPT:REF",
        }
    }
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
    pub const AVR: Self = Self::new("avr-none", Toolchain::Avr);
    pub const ESP32: Self = Self::new("xtensa-esp32-none-elf", Toolchain::Xtensa);
    pub const ESP32S3: Self = Self::new("xtensa-esp32s3-none-elf", Toolchain::Xtensa);
    pub const MINGW: Self = Self::new("x86_64-pc-windows-gnu", Toolchain::Desktop(System::MinGw));
    pub const MSVC: Self = Self::new("x86_64-pc-windows-msvc", Toolchain::Desktop(System::Msvc));
    pub const MAC: Self = Self::new("aarch64-apple-darwin", Toolchain::Desktop(System::Mac));
    pub const INTEL_MAC: Self = Self::new("x86_64-apple-darwin", Toolchain::Desktop(System::Mac));

    /// Those that are built only by name, since each needs more than `rustup target add` on Linux.
    pub const EXTRA: [Self; 7] = [
        Self::AVR,
        Self::ESP32,
        Self::ESP32S3,
        Self::MINGW,
        Self::MSVC,
        Self::MAC,
        Self::INTEL_MAC,
    ];

    /// Those of `--all` on Linux.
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

    /// Every target.
    pub fn known() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().chain(Self::EXTRA)
    }

    /// The Cortex-M and RV32 targets.
    pub fn firmware() -> Vec<Self> {
        Self::ALL.into_iter().filter(|target| target.is_firmware()).collect()
    }

    /// What it runs under.
    pub fn system(self) -> System {
        match self.toolchain {
            Toolchain::Host if cfg!(target_env = "msvc") => System::Msvc,
            Toolchain::Host if cfg!(windows) => System::MinGw,
            Toolchain::Host if cfg!(target_os = "macos") => System::Mac,
            Toolchain::Host | Toolchain::Aarch64 => System::Linux,
            Toolchain::Desktop(system) => system,
            Toolchain::Arm | Toolchain::RiscV | Toolchain::Avr | Toolchain::Xtensa => System::Bare,
        }
    }

    /// Whether it has no operating system.
    pub fn is_firmware(self) -> bool {
        self.system() == System::Bare
    }

    /// Whether its static library hides all but midq's own symbols.
    pub fn is_sealed(self) -> bool {
        matches!(self.system(), System::Bare | System::Linux)
    }

    /// Whether Rust has no prebuilt `core` for it.
    pub fn builds_core(self) -> bool {
        matches!(self.toolchain, Toolchain::Avr | Toolchain::Xtensa)
    }

    /// Rust's name for it, also for the host.
    pub fn triple(self) -> Result<String> {
        if self == Self::HOST { rustc_print("host-tuple", self) } else { Ok(self.name.into()) }
    }

    /// The cargo profile of its library.
    pub fn profile(self) -> &'static str {
        if self.is_firmware() { "firmware" } else { "release" }
    }

    /// Cargo's target directory for it. Building `core` needs `RUSTC_BOOTSTRAP`, which build scripts
    /// watch, so in a shared one it would make every other target out of date.
    pub fn cargo_folder(self) -> PathBuf {
        if self.builds_core() { target_dir().join("own-core") } else { target_dir() }
    }

    /// Where cargo leaves its library.
    pub fn output_folder(self) -> PathBuf {
        self.cargo_folder()
            .join(if self == Self::HOST { "" } else { self.name })
            .join(self.profile())
    }

    /// The arguments with which cargo builds what is shipped for it.
    pub fn cargo_flags(self) -> Vec<String> {
        let mut flags: Vec<_> = self.rust_flags().into_iter().map(String::from).collect();
        if [Self::AARCH64, Self::MINGW].contains(&self) {
            // A std that .ci/install-rust-targets compiled has no usable panic_abort. Unwinding
            // comes to the same, since it aborts at the C boundary.
            flags.push("--config=profile.release.panic='unwind'".into());
        }
        if self == Self::AARCH64 {
            flags.push(format!("--config=target.{}.linker='{}'", self.name, self.tool_name("gcc")));
        }
        flags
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
        let host = |variable, default: &str| std::env::var(variable).unwrap_or(default.into());
        match (self.toolchain, tool) {
            (Toolchain::Host, "gcc") => host("CC", if cfg!(windows) { tool } else { "cc" }),
            (Toolchain::Host, "g++") => host("CXX", if cfg!(windows) { tool } else { "c++" }),
            (Toolchain::Desktop(System::MinGw), _) => format!("x86_64-w64-mingw32-{tool}"),
            (Toolchain::Host | Toolchain::Desktop(_), _) => tool.into(),
            (Toolchain::Avr, _) => format!("avr-{tool}"),
            (Toolchain::Xtensa, _) => format!("{}-{tool}", self.name.replace("-none", "")),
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
        if self.builds_core() {
            let source = Path::new(&rustc_print("sysroot", Self::HOST)?).join("lib/rustlib/src");
            ensure!(source.is_dir(), "{} needs `rustup component add rust-src`", self.name);
            return Ok(());
        }
        let folder = rustc_print("target-libdir", self)?;
        let is_core = |path: &Path| stem(path).starts_with("libcore-");
        let found = files(&folder, &["rlib"]).unwrap_or_default();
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
        let names = || Self::known().map(|target| target.name).collect::<Vec<_>>().join(", ");
        let found = Self::known().find(|target| target.name == name);
        found.with_context(|| format!("the targets are {}", names()))
    }
}
