//! The C layer's source as one text.
//!
//! rustc mounts the typed files once per element type through a macro, which cbindgen cannot
//! expand. So the same files are repeated here, with the type's name filled in. A `.h` file beside
//! a Rust file holds the C macros that go with it.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use super::{Fallible, TYPES, kind_of, replace_word};

#[allow(dead_code, unused_attributes)]
#[path = "../src/elements/error_list.rs"]
mod error_list;

const TYPED_FOLDERS: [&str; 3] = ["typed", "float", "integer"];

/// The Rust that cbindgen reads.
pub fn rust() -> Fallible<String> {
    Ok(expand("rs")? + &constants()?)
}

/// The macros that are written in C.
pub fn macros() -> Fallible<String> {
    expand("h")
}

/// The version and one status for each error.
fn constants() -> Fallible<String> {
    let mut text = String::from("/// The version of these headers.\n");
    for part in ["MAJOR", "MINOR", "PATCH"] {
        let number = env::var(format!("CARGO_PKG_VERSION_{part}"))?;
        writeln!(text, "pub const MIDQ_VERSION_{part}: u32 = {number};")?;
    }
    macro_rules! statuses {
        ($($variant:ident = $code:literal, $name:ident, $message:literal;)*) => {$(
            writeln!(text, "/// {}", $message)?;
            writeln!(text, "pub const {}: midq_status = {};", stringify!($name), $code)?;
        )*};
    }
    error_list::with_errors!(statuses);
    Ok(text)
}

/// All the C layer's files with this extension: the untyped ones, then each type's.
fn expand(extension: &str) -> Fallible<String> {
    let root = Path::new("src/ffi");
    let mut text = read_tree(root, extension)?;
    for (element, c_type) in TYPES {
        let spelling = if extension == "h" { c_type } else { element };
        for folder in ["typed", kind_of(element)] {
            text += &instantiate(&read_tree(&root.join(folder), extension)?, element, spelling);
        }
    }
    Ok(text)
}

fn read_tree(folder: &Path, extension: &str) -> Fallible<String> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Fallible<Vec<_>>>()?;
    // A module comes before its folder, so that a reader meets `init` before the queries.
    paths.sort_by_key(|path| (path.with_extension(""), path.is_dir(), path.clone()));
    let mut text = String::new();
    for path in paths {
        if path.is_dir() && !TYPED_FOLDERS.iter().any(|typed| path.ends_with(typed)) {
            text += &read_tree(&path, extension)?;
        } else if path.extension().is_some_and(|found| found == extension) {
            for line in fs::read_to_string(&path)?.lines() {
                // The files become one module, so their own module lines must go.
                let declares_module = line.contains("mod ") && line.ends_with(';');
                if declares_module {
                    text += "use core as _;\n";
                } else if !line.starts_with("//!") && !line.starts_with("#![") {
                    writeln!(text, "{line}")?;
                }
            }
            text.push('\n');
        }
    }
    Ok(text)
}

/// Comments keep their `T`, since each is shown once for all the types.
fn instantiate(template: &str, element: &str, spelling: &str) -> String {
    let instantiate_line = |line: &str| {
        if line.trim_start().starts_with('/') {
            return line.to_owned();
        }
        let mut line = replace_word(line, "Elem", spelling);
        if let Some((start, name)) = line.split_once("symbol!(\"") {
            line = format!("{start}\"midq_T_{}", name.replacen(')', "", 1));
        }
        line.replace("midq_T_", &format!("midq_{element}_"))
            .replace("MIDQ_T_", &format!("MIDQ_{}_", element.to_uppercase()))
    };
    template.split_inclusive('\n').map(instantiate_line).collect()
}
