//! Reads C declarations, and gathers each one's instances for the element types into one item.

use super::{Fallible, TYPES, replace_word, words};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A macro that stands for a number.
    Constant,
    /// A macro with parameters.
    Macro,
    Type,
    Function,
}

/// Something that is explained once.
pub struct Item {
    /// With `T` for the element type, as in `midq_T_sort`.
    pub name: String,
    pub kind: Kind,
    pub comment: Vec<String>,
    /// Whether firmware lacks it.
    pub is_hosted: bool,
    /// For a constant that is one of a typedef's values, that typedef and the integer type beneath.
    pub code: Option<(String, String)>,
    /// Each declaration, with its place in `TYPES` if it has an element type.
    pub instances: Vec<(Option<usize>, String)>,
}

impl Item {
    /// The first declaration.
    pub fn text(&self) -> &str {
        &self.instances[0].1
    }

    /// A constant's number.
    pub fn value(&self) -> &str {
        self.text().rsplit(' ').next().unwrap_or_default()
    }

    /// The declaration with `T` for the element type. The first instance is for int16_t or float,
    /// and nothing but an element has either type.
    pub fn template(&self) -> String {
        let (Some(place), text) = &self.instances[0] else { return self.text().into() };
        let text = replace_word(text, TYPES[*place].1, "T");
        words(&text).map(|(word, end)| without_type(word).1 + end).collect()
    }
}

/// A name's element type, and the name with `T` in its place.
pub fn without_type(name: &str) -> (Option<usize>, String) {
    if let [library @ ("midq" | "MIDQ"), element, rest] =
        name.splitn(3, '_').collect::<Vec<_>>()[..]
        && let Some(place) = TYPES.iter().position(|it| it.0.eq_ignore_ascii_case(element))
    {
        return (Some(place), format!("{library}_T_{rest}"));
    }
    (None, name.into())
}

/// The items of `c`, in its order. `rust` is its source, which knows the constants' types.
pub fn read(c: &str, rust: &str) -> Fallible<Vec<Item>> {
    let mut items: Vec<Item> = Vec::new();
    let (mut lines, mut comment, mut is_hosted) = (c.lines(), Vec::new(), false);
    while let Some(line) = lines.next() {
        if let Some(text) = ["//", "/*", " *"].iter().find_map(|start| line.strip_prefix(start)) {
            comment.push(text.trim_end_matches("*/").trim().to_owned());
        } else if line == "#if defined(MIDQ_HOSTED)" || line == "#endif" {
            is_hosted = line != "#endif";
        } else if !line.is_empty() {
            let mut text = line.to_owned();
            while text.ends_with('\\') || text.matches('{').count() > text.matches('}').count() {
                text = text + "\n" + lines.next().ok_or("a declaration has no end")?;
            }
            let (kind, name) = identify(&text).ok_or(format!("cannot read `{text}`"))?;
            let (place, name) = without_type(name);
            // Every struct has a typedef of the same name.
            let text = text.replace("struct midq_", "midq_");
            let text = text.replace("typedef midq_", "typedef struct midq_");
            let comment = std::mem::take(&mut comment);
            if let Some(item) = items.iter_mut().find(|item| item.name == name) {
                item.instances.push((place, text));
                item.instances.sort();
            } else {
                let (code, instances) = (code_of(&name, rust), vec![(place, text)]);
                items.push(Item { name, kind, comment, is_hosted, code, instances });
            }
        }
    }
    Ok(items)
}

/// What a declaration declares.
fn identify(text: &str) -> Option<(Kind, &str)> {
    if let Some(definition) = text.strip_prefix("#define ") {
        let (name, end) = words(definition).next()?;
        return Some((if end == "(" { Kind::Macro } else { Kind::Constant }, name));
    }
    let (kind, last) =
        if text.starts_with("typedef ") { (Kind::Type, ");") } else { (Kind::Function, "(") };
    // A struct's name is on its last line, and a callback's is followed by a bracket.
    let mut names = words(text.lines().last()?);
    names.find(|(word, end)| word.starts_with("midq_") && last.contains(end)).map(|it| (kind, it.0))
}

fn code_of(constant: &str, rust: &str) -> Option<(String, String)> {
    let word_after = |start: String| Some(words(rust.split_once(&start)?.1).next()?.0.to_owned());
    let typedef = word_after(format!("pub const {constant}: "))?;
    let integer = word_after(format!("pub type {typedef} = "))?;
    let (_, c_type) = TYPES.iter().find(|(element, _)| *element == integer)?;
    Some((typedef, c_type.to_string()))
}
