use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};
use xtask::platform::Platform;
use xtask::program::{Program, WARNINGS};
use xtask::shell::{Run, files, in_parallel, root, scratch};
use xtask::target::Target;
use xtask::{dist, header};

#[test]
fn is_up_to_date() -> Result<()> {
    let is_current = header::files_under(root())? == header::generate()?;
    assert!(is_current, "include/ or docs/c/ is out of date: run `cargo xtask header`");
    Ok(())
}

#[test]
fn each_header_alone_is_strict_c99_and_cpp17() -> Result<()> {
    let mut headers = files("include/midq", &["h"])?;
    // It has only macros, and ISO C forbids an empty file.
    headers.retain(|header| !header.ends_with("generic.h"));
    headers.push(header::path());
    for (compiler, language, standard) in [("gcc", "c", "-std=c99"), ("g++", "c++", "-std=c++17")] {
        let mut compile = Target::HOST.tool(compiler);
        compile.args(["-x", language, standard, "-pedantic", "-fsyntax-only"]).args(WARNINGS);
        compile.args(&headers).read()?;
    }
    Ok(())
}

#[test]
fn every_size_macro_has_a_function_that_is_tested() -> Result<()> {
    let mut gcc = Target::HOST.tool("gcc");
    let macros = gcc.args(["-E", "-dM"]).arg(header::path()).read()?;
    let names = macros.lines().filter_map(|line| line.split([' ', '(']).nth(1));
    let is_size = |name: &&str| name.ends_with("_BYTES") || name.ends_with("_LEN");
    let sizes: Vec<_> = names.filter(|name| name.starts_with("MIDQ_")).filter(is_size).collect();
    assert!(sizes.contains(&"MIDQ_U16_SUMMARY_BYTES"));
    let test = Target::HOST.tool("gcc").args(["-Iinclude", "-E", "ffi-tests/sizes.c"]).read()?;
    let (_, calls) = test.rsplit_once("int main").context("the test has no main")?;
    for name in sizes {
        assert!(calls.contains(&name.to_lowercase()), "ffi-tests/sizes.c does not check {name}");
    }
    Ok(())
}

#[test]
fn each_topic_s_example_prints_what_it_says() -> Result<()> {
    in_parallel(&files("examples/c/topics", &["c"])?, |example| {
        let source = fs::read_to_string(example)?;
        let said: Vec<_> = source.lines().filter_map(|it| it.strip_prefix("// Prints: ")).collect();
        let output =
            Program::new(Platform::HOST, example).flags(["-std=c99", "-pedantic"]).run()?;
        let is_right = !said.is_empty() && output.lines().eq(said);
        ensure!(is_right, "{} printed\n{output}", example.display());
        Ok(())
    })
    .map(drop)
}

#[test]
fn declares_exactly_what_the_libraries_export() -> Result<()> {
    header::check_exports(&dist::build(Target::HOST)?)
}

/// C statements that print the size of each struct, and the place and size of each field.
fn layout_statements(plain: &str) -> Result<String> {
    let mut statements = String::new();
    for (name, rest) in plain.lines().filter_map(|it| it.strip_prefix("typedef ")?.split_once(" {"))
    {
        writeln!(statements, "TYPE({name});")?;
        for field in rest.split(';').take_while(|field| !field.contains('}')) {
            let field = field.split('[').next().and_then(|it| it.rsplit([' ', '*']).next());
            writeln!(statements, "FIELD({name}, {});", field.unwrap_or_default())?;
        }
    }
    Ok(statements)
}

#[test]
fn layouts_do_not_depend_on_the_size_of_enums() -> Result<()> {
    let statements = layout_statements(&fs::read_to_string(root().join("include/midq.cdef"))?)?;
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
