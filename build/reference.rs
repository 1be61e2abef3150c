//! Writes the C reference, as Markdown.

use std::fmt::Write;

use super::items::Item;
use super::topics::{Entry, Outline, Topic};
use super::{Fallible, TYPES, words};

const NOTICE: &str = "<!-- Generated from src/ffi; `cargo xtask header` rewrites it. -->";

pub fn index(outline: &Outline) -> Fallible<String> {
    let mut text = format!("{NOTICE}\n# C reference\n\n");
    text += "`#include <midq.h>` declares all of these. [The C API](../c-api.md) is the place to start.\n\n";
    text += "| topic | for |\n|---|---|\n";
    for topic in &outline.topics {
        writeln!(text, "| [{}]({}.md) | {} |", topic.title, topic.name, topic.purpose())?;
    }
    Ok(format!("{text}\n{}\n", outline.rules))
}

pub fn page(topic: &Topic, outline: &Outline) -> Fallible<String> {
    let Topic { name, title, introduction, example, sections } = topic;
    let mut text = format!("{NOTICE}\n# {title}\n\n{}\n\n", linked(introduction, outline));
    writeln!(
        text,
        "These are in `midq/{name}.h`. [The index](README.md) explains `T` and the rules.\n"
    )?;
    writeln!(text, "```c\n{example}```")?;
    for section in sections {
        writeln!(text, "\n## {}", section.title)?;
        if !section.introduction.is_empty() {
            writeln!(text, "\n{}", linked(&section.introduction, outline))?;
        }
        for it in &section.entries {
            text += &entry(it, outline)?;
        }
    }
    Ok(text)
}

fn entry(entry: &Entry, outline: &Outline) -> Fallible<String> {
    let (codes, declared): (Vec<_>, Vec<_>) = entry.items().partition(|item| item.code.is_some());
    let declarations: Vec<_> = declared.into_iter().map(Item::template).collect();
    let mut text =
        format!("\n### `{}`\n\n```c\n{}\n```\n\n", entry.item.name, declarations.join("\n"));
    writeln!(text, "{}{}", linked(&entry.item.comment.join("\n"), outline), limits(entry.item))?;
    if !codes.is_empty() {
        text += "\n| constant | value | meaning |\n|---|---|---|\n";
    }
    for code in codes {
        let meaning = linked(&code.comment.join(" "), outline).replace('|', "\\|");
        writeln!(text, "| `{}` | {} | {meaning} |", code.name, code.value())?;
    }
    Ok(text)
}

/// Where an item is not to be had.
fn limits(item: &Item) -> String {
    let types: Vec<_> =
        item.instances.iter().filter_map(|(place, _)| Some(TYPES[(*place)?].0)).collect();
    let mut text = String::from(if item.is_hosted { " **Hosts only.**" } else { "" });
    if (1..TYPES.len()).contains(&types.len()) {
        text += &format!(" **Only for {}.**", types.join(", "));
    }
    text
}

/// Links each name that is not already marked as code to its entry.
fn linked(prose: &str, outline: &Outline) -> String {
    let (mut text, mut is_code) = (String::new(), false);
    for (word, end) in words(prose) {
        match outline.find(word).filter(|_| !is_code) {
            Some((topic, entry)) => {
                text +=
                    &format!("[`{word}`]({}.md#{})", topic.name, entry.item.name.to_lowercase());
            }
            None => text += word,
        }
        text += end;
        is_code ^= end == "`";
    }
    text
}
