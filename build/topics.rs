//! Reads the outlines in src/ffi/topics, and gives every item its place in one of them.
//!
//! An outline is Markdown: a title, a line that says what the topic is for, more text, and then
//! sections. A line that starts with `- ` lists names, in which a `*` stands for anything. A name
//! goes to the first place that lists it in full, or else to the first pattern that it fits.

use std::fs;

use super::Fallible;
use super::items::{Item, Kind};

const OUTLINES: &str = "src/ffi/topics";
/// Holds a program for each topic.
pub const EXAMPLES: &str = "examples/c/topics";

pub struct Outline<'a> {
    /// What holds for every function, as a Markdown list.
    pub rules: String,
    pub topics: Vec<Topic<'a>>,
}

pub struct Topic<'a> {
    /// That of its files.
    pub name: String,
    pub title: String,
    /// Its first line says what the topic is for.
    pub introduction: String,
    pub example: String,
    pub sections: Vec<Section<'a>>,
}

pub struct Section<'a> {
    pub title: String,
    pub introduction: String,
    pub entries: Vec<Entry<'a>>,
}

/// An item, and those that need no place of their own: a typedef's constants, a size macro's
/// function, and the constants that share one comment.
pub struct Entry<'a> {
    pub item: &'a Item,
    pub companions: Vec<&'a Item>,
}

impl<'a> Entry<'a> {
    pub fn items(&self) -> impl Iterator<Item = &'a Item> {
        [self.item].into_iter().chain(self.companions.iter().copied())
    }
}

impl<'a> Topic<'a> {
    pub fn purpose(&self) -> &str {
        self.introduction.lines().next().unwrap_or_default()
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.sections.iter().flat_map(|section| &section.entries)
    }
}

impl<'a> Outline<'a> {
    /// Where a name is explained.
    pub fn find(&self, name: &str) -> Option<(&Topic<'a>, &Entry<'a>)> {
        let mut entries =
            self.topics.iter().flat_map(|it| it.entries().map(move |entry| (it, entry)));
        entries.find(|(_, entry)| entry.items().any(|item| item.name == name))
    }
}

pub fn arrange(items: &[Item]) -> Fallible<Outline<'_>> {
    let read = |path: String| fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"));
    let index = read(format!("{OUTLINES}/index.md"))?;
    let (rules, order) = index.split_once("\n## Topics\n").ok_or("index.md has no topics")?;
    let mut texts = Vec::new();
    for name in listed(order) {
        texts.push((name, read(format!("{OUTLINES}/{name}.md"))?));
    }
    let listed_in_full: Vec<_> = texts.iter().flat_map(|(_, text)| listed(text)).collect();

    let mut unplaced = entries_of(items);
    let mut topics = Vec::new();
    for (name, text) in &texts {
        let mut parts = text.trim_start_matches("# ").split("\n## ");
        let (title, introduction) = heading_and_text(parts.next().unwrap_or_default());
        let mut sections = Vec::new();
        for part in parts {
            let (title, introduction) = heading_and_text(part);
            let mut entries = Vec::new();
            for pattern in listed(part) {
                let fits = |name: &str| match pattern.split_once('*') {
                    Some((start, end)) => {
                        name.starts_with(start)
                            && name.ends_with(end)
                            && !listed_in_full.contains(&name)
                    }
                    None => name == pattern,
                };
                let before = entries.len();
                entries.extend(unplaced.extract_if(.., |entry| fits(&entry.item.name)));
                if entries.len() == before {
                    return Err(
                        format!("nothing is left for `{pattern}` in {OUTLINES}/{name}.md").into()
                    );
                }
            }
            sections.push(Section { title, introduction, entries });
        }
        let example = read(format!("{EXAMPLES}/{name}.c"))?;
        topics.push(Topic { name: name.to_string(), title, introduction, example, sections });
    }
    if !unplaced.is_empty() {
        let names: Vec<_> = unplaced.iter().map(|entry| &*entry.item.name).collect();
        return Err(format!("add {} to an outline in {OUTLINES}", names.join(", ")).into());
    }
    Ok(Outline { rules: heading_and_text_with_lists(rules).1, topics })
}

fn listed(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| line.strip_prefix("- ")).flat_map(str::split_whitespace)
}

fn heading_and_text_with_lists(part: &str) -> (String, String) {
    let (heading, text) = part.split_once('\n').unwrap_or((part, ""));
    (heading.into(), text.trim().into())
}

fn heading_and_text(part: &str) -> (String, String) {
    heading_and_text_with_lists(part.split("\n- ").next().unwrap_or_default())
}

fn entries_of(items: &[Item]) -> Vec<Entry<'_>> {
    let leader_of = |at: usize| {
        let item = &items[at];
        let named = |name: &str| items.iter().position(|other| other.name == name);
        match (&item.code, item.kind) {
            (Some((typedef, _)), _) => named(typedef),
            (None, Kind::Function) => named(&item.name.to_uppercase()),
            (None, Kind::Constant) if item.comment.is_empty() => {
                items[..at].iter().rposition(|other| !other.comment.is_empty())
            }
            _ => None,
        }
    };
    let leaders: Vec<_> = (0..items.len()).map(leader_of).collect();
    let led_by =
        |leader| items.iter().zip(&leaders).filter(move |(_, it)| **it == leader).map(|it| it.0);
    let heads = items.iter().enumerate().filter(|(at, _)| leaders[*at].is_none());
    heads.map(|(at, item)| Entry { item, companions: led_by(Some(at)).collect() }).collect()
}
