//! The places where a C program can run: the host, and an emulator for every other target.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Result};

use crate::program::WARNINGS;
use crate::shell::{Run, command, lock, require, root, scratch};
use crate::target::{System, Target, Toolchain};

/// How long a program may run, on Linux, before it counts as hung.
const TIME_LIMIT: &str = "timeout --foreground 300s";
const QEMU_OPTIONS: &str = "-display none -monitor none -serial none -chardev stdio,id=console \
    -icount shift=0 -semihosting-config enable=on,target=native,chardev=console";
/// Where Debian keeps the C library for 64-bit Arm.
pub const AARCH64_SYSROOT: &str = "/usr/aarch64-linux-gnu";

/// The host or an emulated board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    /// Its name on the command line.
    pub name: &'static str,
    /// The library that suits it.
    pub target: Target,
    /// The compiler flags that choose its processor and calling convention.
    pub cpu: &'static str,
    machine: Machine,
}

/// A QEMU machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Machine {
    name: &'static str,
    megahertz: u32,
    /// Each memory's origin and size.
    flash: (u32, u32),
    ram: (u32, u32),
}

const KB: u32 = 1 << 10;
const MB: u32 = 1 << 20;
const NONE: Machine = Machine { name: "", megahertz: 0, flash: (0, 0), ram: (0, 0) };
const MICROBIT: Machine =
    Machine { name: "microbit", megahertz: 16, flash: (0, 256 * KB), ram: (0x2000_0000, 16 * KB) };
const AN385: Machine =
    Machine { name: "mps2-an385", megahertz: 25, flash: (0, 4 * MB), ram: (0x2000_0000, 4 * MB) };
const AN386: Machine = Machine { name: "mps2-an386", ..AN385 };
const AN505: Machine = Machine {
    name: "mps2-an505",
    megahertz: 20,
    flash: (0x1000_0000, 4 * MB),
    ram: (0x3800_0000, 4 * MB),
};
const VIRT: Machine = Machine {
    name: "virt",
    megahertz: 0,
    flash: (0x8000_0000, 4 * MB),
    ram: (0x8040_0000, 4 * MB),
};

#[allow(missing_docs)]
#[rustfmt::skip]
impl Platform {
    pub const HOST: Self = Self::new("host", Target::HOST, NONE, "");
    pub const AARCH64: Self = Self::new("aarch64", Target::AARCH64, NONE, "");
    pub const M0: Self = Self::new("m0", Target::M0, MICROBIT, "-mcpu=cortex-m0");
    pub const M3: Self = Self::new("m3", Target::M3, AN385, "-mcpu=cortex-m3");
    pub const M4: Self = Self::new("m4", Target::M4, AN386, "-mcpu=cortex-m4 -mfloat-abi=soft");
    pub const M4F: Self = Self::new("m4f", Target::M4F, AN386, "-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16");
    pub const M33: Self = Self::new("m33", Target::M33, AN505, "-mcpu=cortex-m33 -mfloat-abi=soft");
    pub const M33F: Self = Self::new("m33f", Target::M33F, AN505, "-mcpu=cortex-m33 -mfloat-abi=hard -mfpu=fpv5-sp-d16");
    pub const RV32IMC: Self = Self::new("rv32imc", Target::RV32IMC, VIRT, "-march=rv32imc -mabi=ilp32");
    pub const RV32IMAC: Self = Self::new("rv32imac", Target::RV32IMAC, VIRT, "-march=rv32imac -mabi=ilp32");
    pub const RV32IMAFC: Self = Self::new("rv32imafc", Target::RV32IMAFC, VIRT, "-march=rv32imafc -mabi=ilp32f");
    /// An Uno's processor with more memory: 128 KB of flash and 16 KB of RAM.
    pub const AVR: Self = Self::new("avr", Target::AVR, NONE, "-mmcu=atmega1284p");
    pub const WINE: Self = Self::new("wine", Target::MINGW, NONE, "");

    /// One for each of [`Target::ALL`].
    pub const ALL: [Self; 11] = [
        Self::HOST, Self::AARCH64, Self::M0, Self::M3, Self::M4, Self::M4F, Self::M33, Self::M33F,
        Self::RV32IMC, Self::RV32IMAC, Self::RV32IMAFC,
    ];
    /// The three boards that differ most.
    pub const MAIN_BOARDS: [Self; 3] = [Self::M0, Self::M4F, Self::RV32IMAC];
}

impl Platform {
    const fn new(name: &'static str, target: Target, machine: Machine, cpu: &'static str) -> Self {
        Self { name, target, cpu, machine }
    }

    /// Every platform without an operating system.
    pub fn boards() -> Vec<Self> {
        Self::ALL.into_iter().filter(|platform| platform.target.is_firmware()).collect()
    }

    /// The same board, for a program compiled with other processor flags.
    pub fn with_cpu(self, cpu: &'static str) -> Self {
        Self { cpu, ..self }
    }

    /// The flags for both compiling and linking.
    pub fn flags(self) -> Vec<String> {
        let runtime = match self.target.toolchain {
            Toolchain::Arm => {
                format!("-mthumb --specs=nano.specs -DBOARD_MHZ={}", self.machine.megahertz)
            }
            Toolchain::RiscV => "--specs=picolibc.specs".into(),
            _ => String::new(),
        };
        format!("{} {runtime}", self.cpu).split_whitespace().map(str::to_owned).collect()
    }

    /// The flags that give an image its start-up code and memory map.
    pub fn link_flags(self) -> Vec<String> {
        let runtime: &[&str] = match self.target.toolchain {
            Toolchain::Arm => &["--specs=rdimon.specs", "-nostartfiles", "-Tboards/cortex-m.ld"],
            Toolchain::RiscV => &["--oslib=semihost", "--crt0=semihost"],
            // So that the image needs none of the compiler's DLLs.
            _ if self.target.system() == System::MinGw => return vec!["-static".into()],
            _ => return Vec::new(),
        };
        let memories = [("flash", self.machine.flash), ("ram", self.machine.ram)];
        let symbols = memories.map(|(name, (origin, size))| {
            format!("-Wl,--defsym=__{name}={origin:#x},--defsym=__{name}_size={size:#x}")
        });
        symbols.into_iter().chain(runtime.iter().map(|&flag| flag.into())).collect()
    }

    /// The board's own sources. For Cortex-M and RV32, they implement boards/board.h.
    pub fn sources(self) -> &'static [&'static str] {
        match self.target.toolchain {
            Toolchain::Arm => &["boards/cortex-m.c", "boards/stack.c"],
            Toolchain::RiscV => &["boards/riscv.c", "boards/stack.c"],
            Toolchain::Avr => &["boards/avr.c"],
            _ => &[],
        }
    }

    /// The command that runs an image. Its exit status is `main`'s, or 124 if it hangs.
    pub fn command(self, image: &Path) -> Result<Command> {
        let words = |line: &str| line.split(' ').map(OsString::from).collect::<Vec<_>>();
        let qemu = format!("-M {} {QEMU_OPTIONS} -kernel", self.machine.name);
        let emulator = match self.target.toolchain {
            Toolchain::Aarch64 => words(&format!("qemu-aarch64 -L {AARCH64_SYSROOT}")),
            Toolchain::Arm => words(&format!("qemu-system-arm {qemu}")),
            Toolchain::RiscV => words(&format!("qemu-system-riscv32 -bios none {qemu}")),
            Toolchain::Avr => vec![simavr()?.into(), self.cpu.trim_start_matches("-mmcu=").into()],
            _ if self == Self::WINE => words("wine"),
            _ => Vec::new(),
        };
        emulator.first().map_or(Ok(()), |tool| require(&tool.to_string_lossy()))?;
        let limit = cfg!(target_os = "linux").then(|| words(TIME_LIMIT)).unwrap_or_default();
        let line = [limit, emulator, vec![image.into()]].concat();
        let mut run = command(&line[0]);
        run.args(&line[1..]);
        if self == Self::WINE {
            run.env("WINEPREFIX", scratch("wine")?).env("WINEPATH", wine_libraries()?);
            run.env("WINEDEBUG", "-all");
        }
        Ok(run)
    }

    /// Runs an image, which must succeed, and returns what it printed.
    pub fn run(self, image: &Path) -> Result<String> {
        self.command(image)?.read()
    }
}

/// Compiles one of the helpers in boards/, unless it is up to date.
fn helper(target: Target, source: &str, file: &str, flags: &[&str]) -> Result<PathBuf> {
    let (source, folder) = (root().join("boards").join(source), scratch("helpers")?);
    let (_lock, built) = (lock(&folder)?, folder.join(file));
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if modified(&built) < modified(&source) {
        let mut gcc = target.tool("gcc");
        gcc.arg("-O2").args(WARNINGS).arg(source).args(flags).arg("-o").arg(&built).read()?;
    }
    Ok(built)
}

fn simavr() -> Result<PathBuf> {
    let built = helper(Target::HOST, "simavr.c", "simavr", &["-lsimavr"]);
    built.context("running AVR code needs libsimavr-dev and libelf-dev")
}

/// The folder of what Wine 8 lacks.
fn wine_libraries() -> Result<PathBuf> {
    helper(Target::MINGW, "wine.c", "bcryptprimitives.dll", &["-shared", "-ladvapi32"])?;
    scratch("helpers")
}

impl FromStr for Platform {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = [&Self::ALL[..], &[Self::AVR, Self::WINE]].concat();
        let names = || known.iter().map(|platform| platform.name).collect::<Vec<_>>().join(", ");
        let found = known.iter().copied().find(|it| [it.name, it.target.name].contains(&name));
        found.with_context(|| format!("the choices are {}", names()))
    }
}
