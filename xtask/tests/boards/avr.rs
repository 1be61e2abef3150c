//! The AVR archive. check-firmware cannot read AVR code, so these tests are all that covers it.

use std::fs;

use anyhow::Result;
use xtask::platform::Platform;
use xtask::program::Program;
use xtask::seal::Symbols;
use xtask::shell::{Run, scratch};
use xtask::target::Target;
use xtask::{dist, suite};

fn program(name: &str, body: &str) -> Result<Program> {
    let source = scratch("avr-programs")?.join(format!("{name}.c"));
    fs::write(&source, format!("#include <midq.h>\nint main(void) {{ {body} }}\n"))?;
    Ok(Program::new(Platform::AVR, source))
}

#[test]
fn prints_what_the_host_does() -> Result<()> {
    let names = ["arrays", "filters", "payloads"].map(String::from);
    assert_eq!(suite::run(&[Platform::AVR], &names)?, 2 * names.len());
    Ok(())
}

#[test]
fn the_simulator_reports_failure_and_a_full_stack() -> Result<()> {
    let error =
        |body| Ok::<_, anyhow::Error>(format!("{:#}", program("faulty", body)?.run().unwrap_err()));
    assert!(error("return 3;")?.contains("exit status: 3"));
    let deep = "static volatile char low[9000]; volatile char high[9000]; high[0] = low[0];\
                return midq_u16_sort(NULL, high[0]);";
    assert!(error(deep)?.contains("the stack has reached the statics"));
    Ok(())
}

/// A path to a panic or an allocator would leave another symbol undefined.
#[test]
fn needs_only_libgcc() -> Result<()> {
    let needed = Symbols::of(&dist::build(Target::AVR)?.archive())?.undefined;
    let libgcc =
        Target::AVR.tool("gcc").args([Platform::AVR.cpu, "-print-libgcc-file-name"]).read()?;
    assert!(needed.is_subset(&Symbols::of(libgcc.trim().as_ref())?.defined), "{needed:?}");
    // Or a program without variables of its own would never copy midq's constants to RAM.
    assert!(needed.contains("__do_copy_data"));
    Ok(())
}

#[test]
fn a_function_with_a_double_does_not_link_and_says_why() -> Result<()> {
    let body = "uint16_t data[1] = {0}; double out;\
                return midq_u16_sort(data, 1) + midq_u16_median(data, 1, &out);";
    let error = program("double", body)?.build().unwrap_err().to_string();
    assert!(error.contains("has no function that uses double"), "{error}");
    Ok(())
}
