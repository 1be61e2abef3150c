//! capi/target.c, which every route asks.

use anyhow::Result;
use xtask::package::compiles_for;
use xtask::platform::Platform;
use xtask::target::Target;

#[test]
fn each_boards_flags_choose_its_archive() -> Result<()> {
    for board in Platform::boards().into_iter().chain([Platform::AARCH64, Platform::AVR]) {
        assert_eq!(compiles_for(board.target.tool("gcc").args(board.flags()))?, board.target.name);
    }
    Ok(())
}

#[test]
fn other_processors_get_an_archive_that_they_can_run_or_a_reason() -> Result<()> {
    for (flags, answer) in [
        ("-mcpu=cortex-m4 -mfloat-abi=softfp -mfpu=fpv4-sp-d16", Target::M4.name),
        ("-mcpu=cortex-m7 -mfloat-abi=hard", Target::M4F.name),
        ("-mcpu=cortex-m33+nodsp", Target::M33.name),
        ("-mcpu=cortex-m55 -mfloat-abi=hard", Target::M33F.name),
        ("-mcpu=cortex-m55+nofp -mfloat-abi=hard", "no FPU"),
        ("-mcpu=cortex-m4 -mbig-endian", "big-endian"),
        ("-mcpu=cortex-r5 -mthumb", "not a Cortex-M"),
        ("-mcpu=arm7tdmi", "not a Cortex-M"),
        ("-march=rv32imafc -mabi=ilp32", Target::RV32IMAC.name),
        ("-march=rv32imc_zicsr_zifencei -mabi=ilp32", Target::RV32IMC.name),
        ("-march=rv32ima -mabi=ilp32", "less than RV32IMC"),
        ("-march=rv32emc -mabi=ilp32e", "less than RV32IMC"),
        ("-march=rv32gc -mabi=ilp32d", "ilp32d"),
        ("-march=rv64gc -mabi=lp64d", "64-bit"),
        ("-mmcu=atmega328p", Target::AVR.name),
        ("-mmcu=atmega2560", "outside the avr5 family"),
        ("-mmcu=attiny85", "outside the avr5 family"),
    ] {
        let family = match flags.split('=').next() {
            Some("-mcpu") => Target::M0,
            Some("-mmcu") => Target::AVR,
            _ => Target::RV32IMC,
        };
        let found = compiles_for(family.tool("gcc").args(flags.split(' ')))?;
        let is_reason = found.contains(' ') && found.contains(answer);
        assert!(found == answer || is_reason, "{flags} gave `{found}`");
    }
    Ok(())
}
