//! `cargo xtask demo`: a C program summarises a recording.

use std::path::{Path, absolute};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::platform::Platform;
use crate::program::Program;

/// Builds the example that suits a platform, and returns the command that runs it on `recording`,
/// or on the bundled one.
pub fn command(platform: Platform, recording: Option<&Path>) -> Result<Command> {
    ensure!(platform != Platform::AVR, "the demo reads a file, which avr cannot; try m0");
    let recording = recording.map(absolute).transpose()?;
    if platform.target.is_firmware() {
        let define = recording.map(|path| format!("-DRECORDING={}", c_string(&path)));
        // The M0 has no room for a whole recording.
        let name = if platform == Platform::M0 { "stream" } else { "summarise" };
        let program = Program::new(platform, format!("examples/firmware/{name}.c")).variant("demo");
        platform.command(&program.flags(define).build()?)
    } else {
        let image = Program::new(platform, "examples/c/summarise.c").variant("demo").build()?;
        let mut command = platform.command(&image)?;
        command.args(recording).stdin(Stdio::inherit());
        Ok(command)
    }
}

fn c_string(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    format!("\"{}\"", bytes.map(|byte| format!("\\{byte:03o}")).collect::<String>())
}
