//! Generates the C headers, the plain declarations and the C reference from src/ffi.
//!
//! cbindgen translates each declaration. The outlines in src/ffi/topics then arrange them, with
//! the instances for all element types under one comment.

use std::path::PathBuf;
use std::{env, fs};

#[path = "c_text.rs"]
mod c_text;
#[path = "generic.rs"]
mod generic;
#[path = "items.rs"]
mod items;
#[path = "reference.rs"]
mod reference;
#[path = "source.rs"]
mod source;
#[path = "topics.rs"]
mod topics;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Each element type, and its name in C.
const TYPES: [(&str, &str); 8] = [
    ("i16", "int16_t"),
    ("u16", "uint16_t"),
    ("i32", "int32_t"),
    ("u32", "uint32_t"),
    ("i64", "int64_t"),
    ("u64", "uint64_t"),
    ("f32", "float"),
    ("f64", "double"),
];

/// Writes them under OUT_DIR/generated, laid out as in the repository.
pub fn generate() -> Fallible<()> {
    for input in ["src/ffi", "cbindgen.toml", topics::EXAMPLES] {
        println!("cargo::rerun-if-changed={input}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let rust = source::rust()?;
    fs::write(out.join("ffi.rs"), &rust)?;
    let config = cbindgen::Config::from_file("cbindgen.toml")?;
    let builder = cbindgen::Builder::new().with_config(config).with_src(out.join("ffi.rs"));
    let mut declarations = Vec::new();
    builder.generate()?.write(&mut declarations);
    let declarations = String::from_utf8(declarations)?;

    let items = items::read(&(source::macros()? + &declarations), &rust)?;
    let outline = topics::arrange(&items)?;
    let mut files = vec![
        ("include/midq.h".into(), c_text::umbrella(&outline)?),
        ("include/midq.cdef".into(), c_text::plain(&items)?),
        ("include/midq/prelude.h".into(), c_text::prelude(&items)?),
        ("include/midq/generic.h".into(), generic::header(&declarations)?),
        ("docs/c/README.md".into(), reference::index(&outline)?),
    ];
    for topic in &outline.topics {
        files.push((format!("include/midq/{}.h", topic.name), c_text::topic(topic, &outline)?));
        files.push((format!("docs/c/{}.md", topic.name), reference::page(topic, &outline)?));
    }

    let top = out.join("generated");
    if top.exists() {
        fs::remove_dir_all(&top)?;
    }
    fs::create_dir_all(top.join("include/midq"))?;
    fs::create_dir_all(top.join("docs/c"))?;
    files.iter().try_for_each(|(path, text)| Ok(fs::write(top.join(path), text)?))
}

fn kind_of(element: &str) -> &'static str {
    if element.starts_with('f') { "float" } else { "integer" }
}

/// Cuts a text into pieces, each of them a word, which may be empty, and the character after it.
fn words(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let ends_word = |c: char| !c.is_alphanumeric() && c != '_';
    let pieces = text.split_inclusive(ends_word);
    pieces.map(move |piece| piece.split_at(piece.find(ends_word).unwrap_or(piece.len())))
}

fn replace_word(text: &str, old: &str, new: &str) -> String {
    words(text).flat_map(|(word, end)| [if word == old { new } else { word }, end]).collect()
}
