use std::fs;

use anyhow::Result;
use xtask::platform::Platform;
use xtask::program::Program;
use xtask::shell::{require, scratch};
use xtask::suite;

#[test]
fn the_c_tests_pass_under_sanitizers() -> Result<()> {
    suite::run(&[Platform::HOST], &[]).map(drop)
}

#[test]
#[cfg_attr(windows, ignore = "needs the sanitizers")]
fn the_sanitizers_fail_a_faulty_program() -> Result<()> {
    let faults = [
        ("volatile char *volatile p = malloc(4); p[n + 3] = 0;", "heap-buffer-overflow"),
        ("volatile int big = 2147483647; big += n;", "signed integer overflow"),
    ];
    for (body, complaint) in faults {
        let source = scratch("faulty")?.join("main.c");
        let main = format!("int main(void) {{ volatile int n = 1; {body} }}");
        fs::write(&source, format!("#include <stdlib.h>\n{main}\n"))?;
        let error = Program::new(Platform::HOST, source).sanitized().run().unwrap_err();
        assert!(format!("{error:#}").contains(complaint), "{error:#}");
    }
    Ok(())
}

#[test]
fn a_board_must_print_all_that_the_host_does() {
    let compare = |board| suite::same_output("test", Platform::M0, board, "a\nb\n");
    assert!(compare("a\nb\n").is_ok());
    for board in ["a\nc\n", "a\n", "a\nb\nc\n"] {
        assert!(compare(board).is_err(), "{board:?}");
    }
}

#[test]
fn a_missing_tool_names_its_package() {
    let error = require("arm-none-eabi-absent").unwrap_err().to_string();
    assert!(error.contains("apt-get install gcc-arm-none-eabi"), "{error}");
}
