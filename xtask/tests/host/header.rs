use std::fmt::Write;
use std::fs;

use anyhow::Result;
use xtask::platform::Platform;
use xtask::program::{Program, WARNINGS};
use xtask::shell::{Run, scratch};
use xtask::target::Target;
use xtask::{dist, header};

#[test]
fn is_up_to_date() -> Result<()> {
    let is_current = fs::read_to_string(header::path())? == header::generate()?;
    assert!(is_current, "include/midq.h is out of date: run `cargo xtask header`");
    Ok(())
}

#[test]
fn is_strict_c99_and_cpp17() -> Result<()> {
    for (compiler, language, standard) in [("gcc", "c", "-std=c99"), ("g++", "c++", "-std=c++17")] {
        let mut compile = Target::HOST.tool(compiler);
        compile.args(["-x", language, standard, "-pedantic", "-fsyntax-only"]).args(WARNINGS);
        compile.arg(header::path()).read()?;
    }
    Ok(())
}

#[test]
fn declares_exactly_what_the_libraries_export() -> Result<()> {
    header::check_exports(&dist::build(Target::HOST)?)
}

/// C statements that print the size of each struct, and the place and size of each field.
fn layout_statements(header: &str) -> Result<String> {
    let (mut statements, mut within) = (String::new(), None);
    for line in header.lines().map(str::trim) {
        if let Some(name) = line.strip_suffix(" {").and_then(|it| it.strip_prefix("typedef ")) {
            writeln!(statements, "TYPE({name});")?;
            within = Some(name);
        } else if line.starts_with('}') {
            within = None;
        } else if let (Some(name), Some(field)) = (within, line.strip_suffix(';'))
            && !line.starts_with(['*', '/'])
        {
            let field = field.split('[').next().and_then(|it| it.rsplit([' ', '*']).next());
            writeln!(statements, "FIELD({name}, {});", field.unwrap_or_default())?;
        }
    }
    Ok(statements)
}

#[test]
fn layouts_do_not_depend_on_the_size_of_enums() -> Result<()> {
    let statements = layout_statements(&fs::read_to_string(header::path())?)?;
    assert!(statements.contains("FIELD(struct midq_quartiles, right_tail)"));
    let source = scratch("layout")?.join("main.c");
    let program = format!(
        r#"#include "check.h"
        #define TYPE(type) printf(#type " %zu\n", sizeof(type))
        #define FIELD(type, f) printf(#f " %zu %zu\n", offsetof(type, f), sizeof(((type *)0)->f))
        enum control {{ CONTROL }};
        int main(void) {{ TYPE(enum control); TYPE(midq_status); TYPE(midq_method); {statements} }}"#
    );
    fs::write(&source, program)?;
    let layout = |flag| Program::new(Platform::HOST, &source).flags([flag]).run();
    let (short, long) = (layout("-fshort-enums")?, layout("-fno-short-enums")?);
    let differences: Vec<_> = short.lines().zip(long.lines()).filter(|(a, b)| a != b).collect();
    assert_eq!(differences, [("enum control 1", "enum control 4")]);
    Ok(())
}
