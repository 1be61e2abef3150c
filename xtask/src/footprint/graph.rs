//! A sealed object as a graph. A node is a section, which holds one function or constant.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionKind, SymbolKind};

use super::listing::{Effect, Instruction, Listing};
use super::{Fault, arm, riscv};
use crate::target::{Target, Toolchain};

/// A section, or a symbol that the object lacks.
#[derive(Default)]
pub struct Node {
    pub name: String,
    pub size: u64,
    pub is_code: bool,
    /// The nodes that it calls or takes the address of.
    pub references: BTreeSet<usize>,
    /// The sum of all that it takes from the stack itself.
    pub frame: u64,
    /// Why it is a fault to reach this node at all.
    pub forbidden: Option<Fault>,
    pub bad_instructions: Vec<(Fault, String)>,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    pub exports: BTreeMap<String, usize>,
}

/// A function's symbol, and its offset in its section.
type Entry<'a> = (&'a str, u64);

impl Graph {
    pub fn read(target: Target, library: &Path) -> Result<Self> {
        let bytes = fs::read(library)?;
        let file = object::File::parse(only_object(&bytes)?)?;
        let mut graph = Self { nodes: Vec::new(), exports: BTreeMap::new() };
        for section in file.sections() {
            graph.nodes.resize_with(section.index().0, Node::default);
            let writable = [SectionKind::Data, SectionKind::UninitializedData];
            graph.nodes.push(Node {
                name: section.name()?.to_owned(),
                size: section.size(),
                is_code: section.kind() == SectionKind::Text,
                forbidden: writable.contains(&section.kind()).then_some(Fault::GlobalState),
                ..Node::default()
            });
        }
        let entries = graph.add_symbols(&file)?;
        graph.add_references(&file)?;

        let listing = Listing::of(target, library)?;
        let mut end = 0_u64;
        for section in file.sections().filter(|section| section.kind() == SectionKind::Text) {
            let start = end.next_multiple_of(section.align().max(1));
            end = start + section.size();
            let entries = entries.get(&section.index().0).map_or(&[][..], Vec::as_slice);
            for &(name, offset) in entries {
                ensure!(listing.has_symbol(name, start + offset), "lost the place of {name}");
            }
            let starts: Vec<_> = entries.iter().map(|(_, offset)| start + offset).collect();
            graph.add_code(target, section.index().0, listing.between(start, end), &starts);
        }
        Ok(graph)
    }

    /// Names the nodes, notes the exports, and returns each section's functions.
    fn add_symbols<'a>(
        &mut self,
        file: &object::File<'a>,
    ) -> Result<BTreeMap<usize, Vec<Entry<'a>>>> {
        let mut entries = BTreeMap::<_, Vec<_>>::new();
        for symbol in file.symbols() {
            let (Some(section), name) = (symbol.section_index(), symbol.name()?) else { continue };
            if symbol.is_global() {
                self.exports.insert(name.to_owned(), section.0);
            }
            if symbol.kind() == SymbolKind::Text {
                // The low bit of an address marks Thumb code.
                entries.entry(section.0).or_default().push((name, symbol.address() & !1));
            }
            if matches!(symbol.kind(), SymbolKind::Text | SymbolKind::Data) {
                let node = &mut self.nodes[section.0];
                node.name = format!("{:#}", rustc_demangle::demangle(name));
                node.forbidden = node.forbidden.or(fault_of_name(&node.name));
            }
        }
        Ok(entries)
    }

    fn add_references(&mut self, file: &object::File) -> Result<()> {
        let mut undefined = BTreeMap::new();
        for symbol in file.symbols().filter(|symbol| symbol.is_undefined()) {
            undefined.insert(symbol.index().0, self.nodes.len());
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name()?));
            let forbidden = fault_of_name(&name).or(Some(Fault::UndefinedSymbol));
            self.nodes.push(Node { name, forbidden, ..Node::default() });
        }
        for section in file.sections() {
            let from = section.index().0;
            for (_, relocation) in section.relocations() {
                let RelocationTarget::Symbol(symbol) = relocation.target() else { continue };
                let defined = file.symbol_by_index(symbol)?.section_index().map(|index| index.0);
                let to = defined.or(undefined.get(&symbol.0).copied());
                // Most references to oneself are branches. The listing shows which are calls.
                self.nodes[from].references.extend(to.filter(|&to| to != from));
            }
        }
        Ok(())
    }

    fn add_code(&mut self, target: Target, index: usize, code: &[Instruction], starts: &[u64]) {
        let points_back = |&table: &usize| {
            !self.nodes[table].is_code && self.nodes[table].references.contains(&index)
        };
        let has_jump_table = self.nodes[index].references.iter().any(points_back);
        let node = &mut self.nodes[index];
        for at in 0..code.len() {
            let effect = match target.toolchain {
                Toolchain::RiscV => riscv::effect(code, at, has_jump_table),
                _ => arm::effect(code, at),
            };
            match effect {
                Effect::Takes(bytes) => node.frame += bytes,
                Effect::Calls(address) if starts.contains(&address) => {
                    node.references.insert(index);
                }
                Effect::Breaks(fault) => node.bad_instructions.push((fault, code[at].to_string())),
                Effect::Calls(_) | Effect::Nothing => {}
            }
        }
    }

    /// The functions that a function refers to. Taking an address counts as calling.
    pub fn callees(&self, node: usize) -> impl Iterator<Item = usize> {
        let node = &self.nodes[node];
        node.references.iter().copied().filter(|&next| node.is_code && self.nodes[next].is_code)
    }
}

fn only_object(library: &[u8]) -> Result<&[u8]> {
    let Ok(archive) = ArchiveFile::parse(library) else { return Ok(library) };
    match &archive.members().collect::<Result<Vec<_>, _>>()?[..] {
        [member] => member.data(library).context("the archive is damaged"),
        _ => bail!("a sealed archive holds one object"),
    }
}

fn fault_of_name(name: &str) -> Option<Fault> {
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let fails_in_core = name.starts_with("core::") && has(&["panic", "_fail"]);
    let allocators = ["malloc", "calloc", "realloc", "aligned_alloc", "free"];
    if fails_in_core || has(&["rust_begin_unwind", "a_panic_is_reachable"]) {
        Some(Fault::Panic)
    } else if allocators.contains(&name) || name.starts_with("alloc::") || has(&["__rust_alloc"]) {
        Some(Fault::Allocation)
    } else {
        has(&["core::fmt"]).then_some(Fault::Formatting)
    }
}
