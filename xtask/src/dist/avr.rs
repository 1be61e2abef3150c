//! Seals the AVR archive. avr-gcc's `double` has 32 bits and Rust's has 64, so a function whose
//! declaration involves one would get wrong arguments. Such functions are left out.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::seal::{PREFIX, edit, exports, seal_only};
use crate::shell::{root, tree};
use crate::target::Target;

/// See capi/src/lib.rs.
const START_UP: &str = "START_UP";
const EXPLANATION: &str = "midq's AVR archive has no function that uses double";

/// Writes the sealed object.
pub fn seal(raw: &Path, sealed: &Path) -> Result<()> {
    let (all, usable) = (exports(raw)?, usable_functions()?);
    let mut roots = &all & &usable;
    roots.insert(START_UP.into());
    seal_only(Target::AVR, raw, &roots, sealed)?;
    // GNU ld prints such a section when a program refers to its symbol.
    let text = sealed.with_extension("txt");
    fs::write(&text, EXPLANATION)?;
    let text = text.to_string_lossy().replace('\\', "/");
    let explain = |name| format!("--add-section=\".gnu.warning.{name}={text}\"");
    let hide = format!("--localize-symbol={START_UP}");
    edit(Target::AVR, sealed, all.difference(&usable).map(explain).chain([hide]))
}

/// The functions in the headers that an AVR can call.
fn usable_functions() -> Result<BTreeSet<String>> {
    let mut headers = tree(&root().join("include"))?;
    headers.retain(|path| path.extension().is_some_and(|end| end == "h"));
    let texts = headers.iter().map(fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    Ok(usable_in(&texts.concat()))
}

fn usable_in(header: &str) -> BTreeSet<String> {
    let declarations = declarations(header);
    let (types, functions): (Vec<_>, Vec<_>) =
        declarations.iter().partition(|text| words(text).any(|word| word == "typedef"));
    let mut unusable = BTreeSet::from(["double"]);
    let is_usable = |text, unusable: &BTreeSet<_>| words(text).all(|it| !unusable.contains(it));
    // A type is unusable if it has an unusable part.
    while let Some(name) = types.iter().find_map(|text| {
        name_in(text).filter(|name| !unusable.contains(name) && !is_usable(text, &unusable))
    }) {
        unusable.insert(name);
    }
    // Rust and GCC also disagree on how to pass a struct. Only midq_ratio makes up for that.
    let structs = types.iter().filter(|text| text.contains('{')).filter_map(|text| name_in(text));
    let structs: BTreeSet<_> = structs.filter(|name| *name != "midq_ratio").collect();
    let passes_no_struct = |text: &str| {
        text.split(['(', ',']).all(|it| it.contains('*') || words(it).all(|w| !structs.contains(w)))
    };
    let usable = functions.iter().filter(|it| is_usable(it, &unusable) && passes_no_struct(it));
    usable.filter_map(|text| name_in(text)).map(str::to_owned).collect()
}

/// C's declarations, without comments and preprocessor lines.
fn declarations(header: &str) -> Vec<String> {
    let pieces = header.split("*/").map(|piece| piece.split("/*").next().unwrap_or(piece));
    let code = pieces.collect::<String>().replace("\\\n", "").replace("extern \"C\" {", "");
    let code: Vec<_> = code.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
    let mut is_in_struct = false;
    let ends_one = |character| {
        is_in_struct = character == '{' || is_in_struct && character != '}';
        character == ';' && !is_in_struct
    };
    code.join(" ").split(ends_one).map(str::to_owned).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_')
}

/// What a declaration declares: the last of midq's names before any parameters.
fn name_in(declaration: &str) -> Option<&str> {
    let after_fields = declaration.rsplit('}').next()?;
    let before_parameters = after_fields.rsplit_once('(').map_or(after_fields, |(start, _)| start);
    words(before_parameters).filter(|word| word.starts_with(PREFIX)).last()
}

#[test]
fn a_double_anywhere_or_a_struct_by_value_rules_a_function_out() {
    let header = "/* double; */\n#define SIZE \\\n sizeof(double)\nextern \"C\" {\n\
        typedef struct midq_outer { int n; struct midq_inner part; } midq_outer;\n\
        typedef struct midq_inner { double x; } midq_inner;\n\
        typedef struct midq_ratio { int a; int b; } midq_ratio;\n\
        typedef struct midq_pair { int a; int b; } midq_pair;\n\
        typedef double (*midq_callback)(void *context);\n\
        midq_status midq_plain(midq_ratio p, const midq_pair *pair);\n\
        const char *midq_text(void);\n\
        midq_status midq_direct(double *out);\n\
        midq_status midq_nested(const struct midq_outer *in);\n\
        midq_status midq_calls(midq_callback back);\n\
        midq_status midq_by_value(int *n, midq_pair pair);\n}";
    assert_eq!(usable_in(header), ["midq_plain", "midq_text"].map(String::from).into());
}
