//! Generates midq.h from src/ffi.
//!
//! rustc mounts the typed files once per element type through a macro, which cbindgen cannot
//! expand. So the same files are repeated here as text, with the type's name filled in. A `.h`
//! file beside a Rust file holds the C macros that go with it.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

#[allow(dead_code, unused_attributes)]
#[path = "../src/elements/error_list.rs"]
mod error_list;
#[path = "generic.rs"]
mod generic;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

const TYPES: [(&str, &str); 8] = [
    ("f32", "float"),
    ("f64", "double"),
    ("i16", "int16_t"),
    ("u16", "uint16_t"),
    ("i32", "int32_t"),
    ("u32", "uint32_t"),
    ("i64", "int64_t"),
    ("u64", "uint64_t"),
];
const TYPED_FOLDERS: [&str; 3] = ["typed", "float", "integer"];

pub fn generate() -> Fallible<()> {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let source = out.join("ffi.rs");
    fs::write(&source, constants()? + &expand("rs")?)?;
    let mut config = cbindgen::Config::from_file("cbindgen.toml")?;
    config.after_includes = Some(format!("\n{}", expand("h")?.trim_end()));
    let mut header = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(source).generate()?.write(&mut header);
    let mut header = String::from_utf8(header)?;
    let end_of_guard = header.rfind("#endif").ok_or("the header has no include guard")?;
    header.insert_str(end_of_guard, &generic::macros(&header)?);
    Ok(fs::write(out.join("midq.h"), header)?)
}

fn kind_of(element: &str) -> &'static str {
    if element.starts_with('f') { "float" } else { "integer" }
}

/// The version and one status for each error.
fn constants() -> Fallible<String> {
    let mut text = String::new();
    for part in ["MAJOR", "MINOR", "PATCH"] {
        let number = env::var(format!("CARGO_PKG_VERSION_{part}"))?;
        writeln!(text, "pub const MIDQ_VERSION_{part}: u32 = {number};")?;
    }
    macro_rules! statuses {
        ($($variant:ident = $code:literal, $name:ident, $message:literal;)*) => {$(
            writeln!(text, "/// {}", $message)?;
            writeln!(text, "pub const {}: i32 = {};", stringify!($name), $code)?;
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

fn instantiate(template: &str, element: &str, spelling: &str) -> String {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let typed: String = template
        .split_inclusive(|c| !in_word(c))
        .map(|piece| match piece.strip_prefix("Elem") {
            Some(rest) if !rest.starts_with(in_word) => format!("{spelling}{rest}"),
            _ => piece.to_owned(),
        })
        .collect();
    let mut parts = typed.split("symbol!(\"");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        text += &format!("\"midq_T_{}", part.replacen(')', "", 1));
    }
    text.replace("midq_T_", &format!("midq_{element}_"))
        .replace("MIDQ_T_", &format!("MIDQ_{}_", element.to_uppercase()))
}
