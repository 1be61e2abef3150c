//! What midq.hpp and the generic names promise of compiling and linking. ffi-tests/ has their answers.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::process::ExitStatusExt;

use anyhow::{Result, ensure};
use tempfile::{TempDir, tempdir};
use xtask::platform::Platform;
use xtask::program::{Program, WARNINGS};
use xtask::seal::Symbols;
use xtask::shell::{Run, command, in_parallel, root, scratch};
use xtask::target::Target;
use xtask::{dist, header, manual};

#[test]
fn the_manual_is_right() -> Result<()> {
    let prefix = dist::build(Target::HOST)?.prefix;
    for (page, heading) in [
        ("docs/c-api.md", "A program"),
        ("docs/cpp.md", "A program"),
        ("docs/cpp.md", "Periods, drift and small uplinks"),
        ("docs/cpp.md", "The rest of the C API"),
    ] {
        manual::follow(page, heading, tempdir()?.path(), &[("PREFIX", prefix.as_ref())])?;
    }
    Ok(())
}

/// A folder with main.c or main.cpp, whose `main` has this body.
fn source(file: &str, body: &str) -> Result<TempDir> {
    let (folder, header) = (tempdir()?, file.replace("main.c", "midq.h"));
    fs::write(folder.path().join(file), format!("#include <{header}>\nint main() {{ {body} }}\n"))?;
    Ok(folder)
}

/// Compiles without optimisation, and returns the midq symbols that the object needs.
fn needs(file: &str, body: &str) -> Result<Vec<String>> {
    let folder = source(file, body)?;
    let standard = if file == "main.c" { "-std=c11" } else { "-std=c++17" };
    let mut compile = Target::HOST.tool("gcc");
    compile.args([standard, "-O0", "-pedantic", "-Wconversion", "-Wcast-qual", "-Wshadow", "-c"]);
    compile.args(WARNINGS).arg("-Iinclude").arg(folder.path().join(file));
    compile.arg("-o").arg(folder.path().join("main.o")).read()?;
    let needed = Symbols::of(&folder.path().join("main.o"))?.undefined;
    Ok(needed.into_iter().filter(|name| name.starts_with("midq_")).collect())
}

#[test]
fn a_program_needs_only_the_functions_that_it_calls() -> Result<()> {
    let body = "long long data[] = {2, 1}; return midq_sort(data, 2);";
    assert_eq!(needs("main.c", body)?, ["midq_i64_sort"]);
    let body = "midq::Window<unsigned short, 5> window; return window.push(1).code();";
    assert_eq!(needs("main.cpp", body)?, ["midq_u16_window_init", "midq_u16_window_push"]);
    Ok(())
}

#[test]
fn mistakes_do_not_compile() -> Result<()> {
    let mistakes = [
        ("main.c", "const float data[] = {1}; return midq_sort(data, 1);", "const float *"),
        ("main.c", "char data[] = {1}; return midq_sort(data, 1);", "char *"),
        ("main.cpp", "const float data[] = {1}; return midq::sort(data).code();", "reorders"),
        ("main.cpp", "char data[] = {1}; return midq::sort(data).code();", "16, 32 or 64 bits"),
        ("main.cpp", "float data[] = {1}; midq::sort(data);", "nodiscard"),
        ("main.cpp", "midq::Summary<float, 64> summary;", "too few bytes"),
        ("main.cpp", "midq::Window<float, 0> window;", "width is from 1"),
        (
            "main.cpp",
            "return midq::Window<float, 3>().quantile_fixed({1, 2}, midq::Method::mid).code();",
            "only for integers",
        ),
    ];
    in_parallel(&mistakes, |&(file, body, reason)| {
        let error = needs(file, body).err().map(|error| error.to_string()).unwrap_or_default();
        ensure!(error.contains(reason), "`{body}` should fail with `{reason}`\n{error}");
        Ok(())
    })
    .map(drop)
}

#[test]
fn the_value_of_a_failure_is_a_trap() -> Result<()> {
    let folder = scratch("trap")?;
    let body = "#include <midq.hpp>\nint main() { return *midq::Window<int, 3>().left_median(); }";
    fs::write(folder.join("main.cpp"), body)?;
    let image = Program::new(Platform::HOST, folder.join("main.cpp")).build()?;
    let status = command(image).current_dir(folder).attempt()?.status;
    assert!(status.signal().is_some(), "{status}");
    Ok(())
}

#[test]
fn every_typed_function_has_a_generic_name() -> Result<()> {
    let text = fs::read_to_string(root().join("include/midq/generic.h"))?;
    let declared = header::declared(&dist::build(Target::HOST)?)?;
    // No argument of a size function tells the element type.
    let typed = declared.iter().filter(|name| !name.ends_with("_bytes")).filter_map(|name| {
        ["midq_f64_", "midq_u16_"].into_iter().find_map(|start| name.strip_prefix(start))
    });
    let macros = text.lines().filter_map(|it| it.strip_prefix("#define midq_")?.split('(').next());
    assert_eq!(macros.collect::<BTreeSet<_>>(), typed.collect());
    Ok(())
}
