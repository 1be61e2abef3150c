//! Describes a header's types, constants and functions as the C tables of ffi-tests/contract/table.h.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Context, Error, Result, bail};
use tree_sitter::{Node, Parser};
use xtask::seal::PREFIX;
use xtask::shell::Run;
use xtask::target::Target;

/// The C source that describes everything of ours in `header`.
pub fn describe(header: &str) -> Result<String> {
    let mut gcc = Target::HOST.tool("gcc");
    let source = gcc.args(["-ffreestanding", "-Iinclude", "-E", "-P", "-dD", header]).read()?;
    // After an empty macro's trailing space, the parser would take the next line as its value.
    let source = source.replace(" \n", "\n");
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_c::LANGUAGE.into()).map_err(Error::msg)?;
    let tree = parser.parse(&source, None).context("the parser gave up")?;
    let mut table = Table { source: &source, ..Table::default() };
    for node in children(tree.root_node()) {
        let added = table.add(node);
        added
            .with_context(|| format!("the contract test cannot describe\n{}", table.text(node)))?;
    }
    let Table { definitions, constants, functions, .. } = table;
    Ok(format!(
        "#include \"table.h\"\n#include \"{header}\"\n{definitions}\
         const struct Constant constants[] = {{\n{constants}{{0}}}};\n\
         const struct Function functions[] = {{\n{functions}{{0}}}};\n"
    ))
}

#[derive(Default)]
struct Table<'a> {
    source: &'a str,
    /// The types that `definitions` has described.
    types: BTreeSet<String>,
    definitions: String,
    constants: String,
    functions: String,
}

/// A parameter, a field, a function or a type's new name.
struct Declared<'a> {
    name: &'a str,
    /// The type without its qualifier, stars and brackets.
    base: String,
    stars: usize,
    is_const: bool,
    /// The parameter list, if it is a function or points to one.
    parameters: Option<Node<'a>>,
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

impl<'a> Table<'a> {
    fn text(&self, node: Node<'_>) -> &'a str {
        &self.source[node.byte_range()]
    }

    fn read(&self, node: Node<'a>) -> Result<Declared<'a>> {
        let base = node.child_by_field_name("type").context("it has no type")?;
        let mut declared = Declared {
            name: "",
            base: self.text(base.child_by_field_name("name").unwrap_or(base)).into(),
            stars: 0,
            is_const: children(node).iter().any(|&child| self.text(child) == "const"),
            parameters: None,
        };
        let mut next = node.child_by_field_name("declarator");
        while let Some(part) = next {
            match part.kind() {
                "pointer_declarator" if declared.parameters.is_none() => declared.stars += 1,
                "function_declarator" => {
                    declared.parameters = part.child_by_field_name("parameters")
                }
                _ => declared.name = self.text(part),
            }
            next = part.child_by_field_name("declarator").or(part.named_child(0));
        }
        Ok(declared)
    }

    fn add(&mut self, node: Node<'a>) -> Result<()> {
        if node.kind() == "preproc_def" {
            let name = self.text(node.child_by_field_name("name").context("it has no name")?);
            let value = node.child_by_field_name("value").map_or("", |value| self.text(value));
            let is_number = value.trim().parse::<i64>().is_ok() || value.contains("INT32_C(");
            if name.starts_with("MIDQ_") && is_number {
                writeln!(self.constants, "{{\"{name}\", {name}}},")?;
            }
        } else if node.kind() != "preproc_function_def" && self.text(node).contains(PREFIX) {
            match node.kind() {
                "type_definition" if !node.has_error() => self.add_type(node)?,
                "declaration" if !node.has_error() => self.add_function(node)?,
                _ => bail!("it is neither a typedef nor a prototype"),
            }
        }
        Ok(())
    }

    fn add_type(&mut self, node: Node<'a>) -> Result<()> {
        let declared = self.read(node)?;
        let name = declared.name;
        let body = node.child_by_field_name("type").and_then(|it| it.child_by_field_name("body"));
        if let Some(parameters) = declared.parameters.map(|list| self.text(list)) {
            writeln!(self.definitions, "CALLBACK({name}, {}, {parameters});", declared.base)?;
        } else if let Some(body) = body {
            let fields = self.members(body, &format!("FIELD({name},"))?;
            writeln!(self.definitions, "STRUCT({name}, {});", fields.join(", "))?;
        } else if declared.base == name {
            writeln!(self.definitions, "OPAQUE({name});")?;
        } else {
            writeln!(self.definitions, "NUMBER({name});")?;
        }
        self.types.insert(name.into());
        Ok(())
    }

    /// The macro call for each field or parameter in a list, after describing any new type.
    fn members(&mut self, list: Node<'a>, opening: &str) -> Result<Vec<String>> {
        let mut members = Vec::new();
        for node in children(list) {
            let member = self.read(node)?;
            if member.name.is_empty() {
                continue;
            } else if self.types.insert(member.base.clone()) {
                let kind = if member.base == "void" { "OPAQUE" } else { "NUMBER" };
                writeln!(self.definitions, "{kind}({});", member.base)?;
            }
            let Declared { name, base, stars, is_const, .. } = member;
            members.push(format!("{opening} {name}, {base}, {stars}, {is_const})"));
        }
        Ok(members)
    }

    fn add_function(&mut self, node: Node<'a>) -> Result<()> {
        let Declared { name, base, parameters, .. } = self.read(node)?;
        let list = parameters.context("it is not a function")?;
        let mut arguments = Vec::new();
        for (index, node) in children(list).into_iter().enumerate() {
            let Declared { name, base, stars, parameters, .. } = self.read(node)?;
            let is_pointer = stars > 0 || parameters.is_some();
            if !name.is_empty() {
                arguments
                    .push(format!("*({} *)at[{index}]", if is_pointer { "void *" } else { &base }));
            }
        }
        let parameters = self.members(list, "PARAMETER(")?.join(", ");
        let kind = if base == "midq_status" { "FALLIBLE" } else { "INFALLIBLE" };
        writeln!(self.definitions, "{kind}({name}, ({}));", arguments.join(", "))?;
        Ok(writeln!(self.functions, "FUNCTION({name}, {parameters}),")?)
    }
}
