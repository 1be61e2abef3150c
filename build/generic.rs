//! Writes a C11 `_Generic` macro for each function that is declared once per element type.

use std::fmt::Write;

use super::c_text::guarded;
use super::{Fallible, TYPES, kind_of};

/// A function's name and parameters.
struct Declaration<'a> {
    name: &'a str,
    parameters: Vec<&'a str>,
}

impl<'a> Declaration<'a> {
    /// cbindgen puts each on a line of its own.
    fn parse(line: &'a str) -> Option<Self> {
        let (name, list) =
            line.strip_prefix("midq_status ")?.strip_suffix(");")?.split_once('(')?;
        Some(Self { name, parameters: list.split(", ").collect() })
    }
}

const PURPOSE: &str = "\
    In C11, midq_NAME stands for midq_T_NAME, with T taken from the first array or object among the arguments.\n\
    Each argument is evaluated once. Put a compound literal that has commas in brackets.\n\
    midq.h includes this last, after the functions that these macros name.";

/// The macros for the functions that cbindgen has declared in `header`.
pub fn header(header: &str) -> Fallible<String> {
    let mut text = include_str!("generic.h").to_owned();
    text += "\n/* The element types that a function exists for. */\n";
    for kind in ["float", "integer", "short"] {
        let is_short = |element: &str| kind == "short" && element.ends_with("16");
        let types =
            TYPES.iter().filter(|(element, _)| kind_of(element) == kind || is_short(element));
        let cases = types.map(|(element, c)| format!("TAKES(midq_{element}, {c}, object, name)"));
        let (kind, cases) = (kind.to_uppercase(), cases.collect::<Vec<_>>().join(", \\\n    "));
        writeln!(text, "#define MIDQ_{kind}S_(TAKES, object, name) \\\n    {cases}")?;
    }
    text += "#define MIDQ_ALL_(...) MIDQ_FLOATS_(__VA_ARGS__), MIDQ_INTEGERS_(__VA_ARGS__)\n\n";

    let declarations: Vec<_> = header.lines().filter_map(Declaration::parse).collect();
    let exists = |name: String| declarations.iter().any(|it| it.name == name);
    for Declaration { name, parameters } in &declarations {
        // No parameter but an element has the type int16_t or float.
        let (prefix, c_type, types) = match name.split_at_checked("midq_i16".len()) {
            Some(("midq_i16", end)) if exists(format!("midq_f32{end}")) => {
                ("i16", "int16_t", "ALL")
            }
            Some(("midq_i16", end)) if exists(format!("midq_i32{end}")) => {
                ("i16", "int16_t", "INTEGERS")
            }
            Some(("midq_i16", _)) => ("i16", "int16_t", "SHORTS"),
            Some(("midq_f32", end)) if !exists(format!("midq_i16{end}")) => {
                ("f32", "float", "FLOATS")
            }
            _ => continue,
        };
        let function = Typed { prefix, c_type, types, end: &name["midq_i16".len()..] };
        let has_untyped_twin = exists(format!("midq{}", function.end));
        text += &function.definition(parameters, has_untyped_twin).unwrap_or_default();
    }
    Ok(guarded("MIDQ_GENERIC_H", PURPOSE, &(text + "#endif")))
}

/// One element type's instance of a function, which stands for them all.
struct Typed<'a> {
    prefix: &'a str,
    c_type: &'a str,
    /// Names the macro that lists its element types.
    types: &'a str,
    /// Its name after the element type.
    end: &'a str,
}

impl Typed<'_> {
    /// If a parameter's type tells the element type: the macro for what it accepts, and the end of
    /// its struct's name.
    fn accepts<'p>(&self, parameter: &'p str) -> Option<(String, &'p str)> {
        let (pointee, _) = parameter.split_once(" *")?;
        let constness = if pointee.starts_with("const ") { "CONST_" } else { "" };
        let pointee = pointee.trim_start_matches("const ");
        if pointee == self.c_type {
            return Some((format!("MIDQ_{constness}ARRAY_"), ""));
        }
        let object = pointee.strip_prefix("struct midq_")?.strip_prefix(self.prefix)?;
        let kind = if parameter.contains("**") { "HANDLE" } else { "OBJECT" };
        Some((format!("MIDQ_{constness}{kind}_"), object))
    }

    fn is_array(&self, parameter: &str) -> bool {
        self.accepts(parameter).is_some_and(|(_, object)| object.is_empty())
    }

    /// Nothing, if no parameter tells the element type.
    fn definition(&self, parameters: &[&str], has_untyped_twin: bool) -> Option<String> {
        let mut typed = parameters.iter().enumerate();
        let (key, (accepts, object)) = typed.find_map(|(at, it)| Some((at, self.accepts(it)?)))?;
        // The rest pass through as they are, commas and all.
        let last = parameters.iter().rposition(|it| self.is_array(it)).unwrap_or(key);
        let (mut names, mut arguments) = (Vec::new(), Vec::new());
        for parameter in &parameters[..=last] {
            let name = parameter.rsplit([' ', '*']).next()?;
            names.push(name);
            let is_array = self.is_array(parameter);
            arguments.push(if is_array { format!("MIDQ_FIXED_({name})") } else { name.into() });
        }
        if names.len() < parameters.len() {
            names.push("...");
            arguments.push("__VA_ARGS__".into());
        }
        let Self { types, end, .. } = self;
        let twin = if has_untyped_twin { format!(", default: midq{end}") } else { String::new() };
        Some(format!(
            "#define midq{end}({}) \\\n    _Generic({}, MIDQ_{types}_({accepts}, {object}, {end}){twin}) \\\n    ({})\n",
            names.join(", "),
            arguments[key],
            arguments.join(", ")
        ))
    }
}
