//! The places where a C program can run: the host, and an emulator for every other target.

use std::path::Path;
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Result};

use crate::shell::{Run, command, require};
use crate::target::{Target, Toolchain};

/// How long a program may run before it counts as hung.
const TIME_LIMIT: &str = "300s";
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
const LINUX: Machine = Machine { name: "", megahertz: 0, flash: (0, 0), ram: (0, 0) };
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
    pub const HOST: Self = Self::new("host", Target::HOST, LINUX, "");
    pub const AARCH64: Self = Self::new("aarch64", Target::AARCH64, LINUX, "");
    pub const M0: Self = Self::new("m0", Target::M0, MICROBIT, "-mcpu=cortex-m0");
    pub const M3: Self = Self::new("m3", Target::M3, AN385, "-mcpu=cortex-m3");
    pub const M4: Self = Self::new("m4", Target::M4, AN386, "-mcpu=cortex-m4 -mfloat-abi=soft");
    pub const M4F: Self = Self::new("m4f", Target::M4F, AN386, "-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16");
    pub const M33: Self = Self::new("m33", Target::M33, AN505, "-mcpu=cortex-m33 -mfloat-abi=soft");
    pub const M33F: Self = Self::new("m33f", Target::M33F, AN505, "-mcpu=cortex-m33 -mfloat-abi=hard -mfpu=fpv5-sp-d16");
    pub const RV32IMC: Self = Self::new("rv32imc", Target::RV32IMC, VIRT, "-march=rv32imc -mabi=ilp32");
    pub const RV32IMAC: Self = Self::new("rv32imac", Target::RV32IMAC, VIRT, "-march=rv32imac -mabi=ilp32");
    pub const RV32IMAFC: Self = Self::new("rv32imafc", Target::RV32IMAFC, VIRT, "-march=rv32imafc -mabi=ilp32f");

    /// One for each target.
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
            Toolchain::Host | Toolchain::Aarch64 => String::new(),
            Toolchain::Arm => {
                format!("-mthumb --specs=nano.specs -DBOARD_MHZ={}", self.machine.megahertz)
            }
            Toolchain::RiscV => "--specs=picolibc.specs".into(),
        };
        format!("{} {runtime}", self.cpu).split_whitespace().map(str::to_owned).collect()
    }

    /// The flags that give an image its start-up code and memory map.
    pub fn link_flags(self) -> Vec<String> {
        let runtime: &[&str] = match self.target.toolchain {
            Toolchain::Host | Toolchain::Aarch64 => return Vec::new(),
            Toolchain::Arm => &["--specs=rdimon.specs", "-nostartfiles", "-Tboards/cortex-m.ld"],
            Toolchain::RiscV => &["--oslib=semihost", "--crt0=semihost"],
        };
        let memories = [("flash", self.machine.flash), ("ram", self.machine.ram)];
        let symbols = memories.map(|(name, (origin, size))| {
            format!("-Wl,--defsym=__{name}={origin:#x},--defsym=__{name}_size={size:#x}")
        });
        symbols.into_iter().chain(runtime.iter().map(|&flag| flag.into())).collect()
    }

    /// The board's own sources, which implement boards/board.h.
    pub fn sources(self) -> &'static [&'static str] {
        match self.target.toolchain {
            Toolchain::Host | Toolchain::Aarch64 => &[],
            Toolchain::Arm => &["boards/cortex-m.c", "boards/stack.c"],
            Toolchain::RiscV => &["boards/riscv.c", "boards/stack.c"],
        }
    }

    /// The command that runs an image. Its exit status is `main`'s, or 124 if it hangs.
    pub fn command(self, image: &Path) -> Result<Command> {
        let mut run = command("timeout");
        run.args(["--foreground", TIME_LIMIT]);
        let emulator: &[&str] = match self.target.toolchain {
            Toolchain::Host => &[],
            Toolchain::Aarch64 => &["qemu-aarch64", "-L", AARCH64_SYSROOT],
            Toolchain::Arm => &["qemu-system-arm"],
            Toolchain::RiscV => &["qemu-system-riscv32", "-bios", "none"],
        };
        emulator.first().map_or(Ok(()), |tool| require(tool))?;
        run.args(emulator);
        if self.target.is_firmware() {
            run.args(["-M", self.machine.name, "-display", "none", "-monitor", "none"])
                .args(["-serial", "none", "-chardev", "stdio,id=console", "-icount", "shift=0"])
                .args([
                    "-semihosting-config",
                    "enable=on,target=native,chardev=console",
                    "-kernel",
                ]);
        }
        run.arg(image);
        Ok(run)
    }

    /// Runs an image, which must succeed, and returns what it printed.
    pub fn run(self, image: &Path) -> Result<String> {
        self.command(image)?.read()
    }
}

impl FromStr for Platform {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let names = || Self::ALL.map(|platform| platform.name).join(", ");
        let found = Self::ALL.into_iter().find(|it| [it.name, it.target.name].contains(&name));
        found.with_context(|| format!("the choices are {}", names()))
    }
}
