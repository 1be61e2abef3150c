//! Writes the headers and the plain declarations.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::items::{Item, Kind, without_type};
use super::topics::{Entry, Outline, Topic};
use super::{Fallible, words};

pub const NOTICE: &str = "SPDX-License-Identifier: MIT OR Apache-2.0\n\
    Generated from src/ffi with cbindgen; `cargo xtask header` rewrites it.";

/// A file: its opening comment, and its body inside an include guard.
pub fn guarded(guard: &str, opening: &str, body: &str) -> String {
    let opening = comment("/*", format!("{}\n\n{NOTICE}", opening.trim_end()).lines());
    format!("{opening}#ifndef {guard}\n#define {guard}\n\n{}\n\n#endif\n", body.trim_end())
}

/// midq.h, which includes the rest.
pub fn umbrella(outline: &Outline) -> Fallible<String> {
    let mut body = String::new();
    let topics = outline.topics.iter().map(|topic| (&*topic.name, topic.purpose()));
    for (name, purpose) in
        topics.chain([("generic", "In C11, names with no T: midq_sort(data, len).")])
    {
        writeln!(body, "{:<32}/* {purpose} */", format!("#include \"midq/{name}.h\""))?;
    }
    let title = "midq: quantile statistics for places with no heap.";
    Ok(guarded("MIDQ_H", &format!("{title}\n\n{}", outline.rules), &body))
}

/// What every topic needs first.
pub fn prelude(items: &[Item]) -> Fallible<String> {
    let mut body = include_str!("prelude.h").to_owned();
    for item in items {
        if let Some((_, integer)) = &item.code {
            writeln!(body, "static const {integer} {} = {};", item.name, item.value())?;
        }
    }
    Ok(guarded("MIDQ_PRELUDE_H", "What every topic's header needs first.", &(body + "#endif")))
}

pub fn topic(topic: &Topic, outline: &Outline) -> Fallible<String> {
    let mut needed = BTreeSet::from(["prelude"]);
    for item in topic.entries().flat_map(Entry::items) {
        let text = one_line(item.text());
        let owners = words(&text).filter_map(|(word, _)| outline.find(&without_type(word).1));
        needed.extend(owners.map(|(owner, _)| &*owner.name).filter(|name| *name != topic.name));
    }
    let mut body: String = needed.iter().map(|name| format!("#include \"{name}.h\"\n")).collect();
    body += "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
    for section in &topic.sections {
        let heading = format!(
            "{:=<112}\n{}",
            format!("==== {} ", section.title),
            unlinked(&section.introduction)
        );
        write!(body, "\n{}", comment("/*", heading.lines()))?;
        for run in section.entries.chunk_by(|a, b| a.item.is_hosted == b.item.is_hosted) {
            let entries = run.iter().map(entry).collect::<Vec<_>>().join("\n");
            if run[0].item.is_hosted {
                write!(body, "\n#ifdef MIDQ_HOSTED\n{entries}#endif\n")?;
            } else {
                write!(body, "\n{entries}")?;
            }
        }
    }
    body += "\n#ifdef __cplusplus\n}\n#endif";

    let titles: String = topic.sections.iter().map(|it| format!("  - {}\n", it.title)).collect();
    let example: String = topic.example.lines().map(|line| format!("    {line}\n")).collect();
    let introduction = unlinked(&topic.introduction);
    let opening =
        format!("{}\n\n{introduction}\n\nSections:\n{titles}\nExample:\n\n{example}", topic.title);
    Ok(guarded(&format!("MIDQ_{}_H", topic.name.to_uppercase()), &opening, &body))
}

fn entry(entry: &Entry) -> String {
    let mut text = comment("/**", entry.item.comment.iter().map(String::as_str));
    let width = entry.companions.iter().map(|item| item.name.len()).max().unwrap_or_default();
    for item in entry.items() {
        if let Some((_, integer)) = &item.code {
            // Unlike a cast, INT32_C gives the type and still works in #if.
            let value = format!("{}({})", integer.replace("_t", "_c").to_uppercase(), item.value());
            let definition = format!("#define {:<width$} {value:<12}", item.name);
            text += &match item.comment.join(" ") {
                remark if remark.is_empty() => format!("{}\n", definition.trim_end()),
                remark => format!("{definition} /**< {remark} */\n"),
            };
        } else {
            text += &(commented_fields(item.text()) + "\n");
            text.extend(item.instances[1..].iter().map(|(_, other)| one_line(other) + "\n"));
        }
    }
    text
}

/// Declarations with no preprocessor, for LuaJIT and cffi.
pub fn plain(items: &[Item]) -> Fallible<String> {
    let purpose =
        "All of midq.h but its macros, with no preprocessor: for LuaJIT's and cffi's cdef.";
    let mut text = comment("/*", [purpose, ""].into_iter().chain(NOTICE.lines()));
    for item in items.iter().filter(|item| item.kind == Kind::Constant) {
        let integer = item.code.as_ref().map_or("int32_t", |(_, integer)| integer);
        writeln!(text, "static const {integer} {} = {};", item.name, item.value())?;
    }
    // cbindgen has put each type after those that it needs.
    for kind in [Kind::Type, Kind::Function] {
        let instances = items.iter().filter(|item| item.kind == kind).flat_map(|it| &it.instances);
        text.extend(instances.map(|(_, declaration)| one_line(declaration) + "\n"));
    }
    Ok(text)
}

fn comment<'a>(opening: &str, lines: impl Iterator<Item = &'a str>) -> String {
    let lines: Vec<_> = lines.map(|line| format!(" {line}").trim_end().to_owned()).collect();
    if lines.is_empty() { String::new() } else { format!("{opening}{} */\n", lines.join("\n *")) }
}

/// Marks the comments on a struct's fields as documentation.
fn commented_fields(declaration: &str) -> String {
    declaration.replace("    // ", "    /// ")
}

/// A declaration without its fields' comments.
fn one_line(declaration: &str) -> String {
    let lines = declaration.lines().map(|line| line.trim_end_matches('\\').trim());
    lines.filter(|line| !line.starts_with("//")).collect::<Vec<_>>().join(" ")
}

/// Turns each Markdown link from a reference page into a path in the repository.
fn unlinked(markdown: &str) -> String {
    let mut text = markdown.to_owned();
    while let Some((before, after)) = text.split_once("](../")
        && let Some((start, _)) = before.rsplit_once('[')
    {
        text = format!("{start}docs/{}", after.replacen(')', "", 1));
    }
    text
}
