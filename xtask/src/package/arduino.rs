//! Where Arduino looks for a precompiled library.

use crate::target::Target;

/// The folders for a target's archive: a board's `build.mcu`, then `FPU-ABI` if it has hard floats.
pub fn folders(target: Target) -> Vec<String> {
    let folders: &[&str] = match target {
        Target::M0 => &["cortex-m0", "cortex-m0plus", "cortex-m23", "mkl26z64"],
        Target::M3 => &["cortex-m3"],
        Target::M4 => &["cortex-m4", "cortex-m7", "mk20dx128", "mk20dx256"],
        Target::M4F => &[
            "cortex-m4/fpv4-sp-d16-hard",
            "cortex-m7/fpv4-sp-d16-hard",
            "cortex-m7/fpv5-sp-d16-hard",
            "cortex-m7/fpv5-d16-hard",
            "mk64fx512/fpv4-sp-d16-hard",
            "mk66fx1m0/fpv4-sp-d16-hard",
            "imxrt1062/fpv5-d16-hard",
        ],
        Target::M33 => &["cortex-m33"],
        Target::M33F => &["cortex-m33/fpv4-sp-d16-hard", "cortex-m33/fpv5-sp-d16-hard"],
        Target::RV32IMC => &["esp32c2", "esp32c3"],
        Target::RV32IMAC => &["esp32c5", "esp32c6", "esp32c61", "esp32h2", "rv32imac"],
        Target::RV32IMAFC => &["esp32p4"],
        Target::AVR => &["atmega328p", "atmega32u4", "atmega1284p"],
        Target::ESP32 => &["esp32"],
        Target::ESP32S3 => &["esp32s3"],
        _ => &[],
    };
    // From 1.5.1, Arduino CLI joins `build.fpu` and `build.float-abi` as they stand, and Arduino's
    // and ST's cores put whole flags in them.
    let with_flags = folders.iter().filter_map(|folder| {
        let (core, fpu) = folder.strip_prefix("cortex-")?.strip_suffix("-hard")?.split_once('/')?;
        Some(format!("cortex-{core}/-mfpu={fpu}--mfloat-abi=hard"))
    });
    folders.iter().map(|&folder| folder.into()).chain(with_flags).collect()
}
