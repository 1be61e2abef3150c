//! What each export of a firmware archive can reach: its flash, its stack and any broken promise.
//!
//! Everything is read from the archive that is shipped. Relocations give the graph of who refers to
//! whom, and the disassembly gives each function's frame and its computed jumps.

mod arm;
mod graph;
mod listing;
mod riscv;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::graph::Graph;
use crate::dist;
use crate::target::Target;

/// The most violations that one error message spells out.
const LISTED: usize = 20;

/// What calling a function costs, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footprint {
    /// Its code and constants, with all that it calls.
    pub flash: u64,
    /// The deepest that it can take the stack.
    pub stack: u64,
}

/// Something that firmware is promised not to meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// A path to the panic handler.
    Panic,
    /// A call to an allocator.
    Allocation,
    /// Code from `core::fmt`.
    Formatting,
    /// Any other symbol that the application would have to supply.
    UndefinedSymbol,
    /// A writable static.
    GlobalState,
    /// A cycle of calls.
    Recursion,
    /// A call through a pointer.
    IndirectCall,
    /// A change to the stack pointer whose size cannot be read from the code.
    UnknownFrame,
}

/// A fault, and the calls that lead to it from an export.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Violation {
    /// What is wrong.
    pub fault: Fault,
    /// The export first, the culprit last.
    pub chain: Vec<String>,
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?}: {}", self.fault, self.chain.join("\n    -> "))
    }
}

/// An analysed firmware archive.
pub struct Analysis {
    graph: Graph,
    /// For each node, the deepest stack from there down, leaving out calls that close a cycle.
    depths: Vec<u64>,
    /// Those calls, as caller and callee.
    closing_calls: BTreeSet<(usize, usize)>,
}

impl Analysis {
    /// Builds a target's archive and analyses it.
    pub fn of(target: Target) -> Result<Self> {
        Self::of_library(target, &dist::build(target)?.archive())
    }

    /// Analyses a sealed object, or an archive that holds one.
    pub fn of_library(target: Target, library: &Path) -> Result<Self> {
        let is_readable = Target::firmware().contains(&target);
        ensure!(is_readable, "only Cortex-M and RV32 code can be analysed, not {}", target.name);
        let graph = Graph::read(target, library)?;
        let depths = vec![0; graph.nodes.len()];
        let mut visits = vec![Visit::Never; graph.nodes.len()];
        let mut analysis = Self { graph, depths, closing_calls: BTreeSet::new() };
        (0..visits.len()).for_each(|node| analysis.descend(node, &mut visits));
        Ok(analysis)
    }

    fn descend(&mut self, node: usize, visits: &mut [Visit]) {
        if visits[node] != Visit::Never {
            return;
        }
        visits[node] = Visit::Open;
        let mut deepest = 0;
        for callee in self.graph.callees(node).collect::<Vec<_>>() {
            self.descend(callee, visits);
            if visits[callee] == Visit::Open {
                self.closing_calls.insert((node, callee));
            }
            deepest = deepest.max(self.depths[callee]);
        }
        self.depths[node] = self.graph.nodes[node].frame + deepest;
        visits[node] = Visit::Closed;
    }

    /// The names of the exports, in order.
    pub fn exports(&self) -> Vec<&str> {
        self.graph.exports.keys().map(String::as_str).collect()
    }

    fn node_of(&self, export: &str) -> Result<usize> {
        self.graph.exports.get(export).copied().with_context(|| format!("no export `{export}`"))
    }

    /// The cost of a program that calls all of these exports, one at a time.
    pub fn footprint(&self, exports: &[&str]) -> Result<Footprint> {
        let mut pending =
            exports.iter().map(|name| self.node_of(name)).collect::<Result<Vec<_>>>()?;
        let stack = pending.iter().map(|&node| self.depths[node]).max().unwrap_or(0);
        let mut reached = BTreeSet::new();
        while let Some(node) = pending.pop() {
            if reached.insert(node) {
                pending.extend(&self.graph.nodes[node].references);
            }
        }
        Ok(Footprint {
            flash: reached.iter().map(|&node| self.graph.nodes[node].size).sum(),
            stack,
        })
    }

    /// The functions on an export's deepest path, each with its frame.
    pub fn deepest_path(&self, export: &str) -> Result<Vec<(&str, u64)>> {
        let path = std::iter::successors(Some(self.node_of(export)?), |&node| {
            let callees = self.graph.callees(node);
            let acyclic = callees.filter(|&callee| !self.closing_calls.contains(&(node, callee)));
            acyclic.max_by_key(|&callee| self.depths[callee])
        });
        Ok(path.map(|node| &self.graph.nodes[node]).map(|node| (&*node.name, node.frame)).collect())
    }

    /// Every place where these exports break a promise, each with a shortest chain of calls to it.
    pub fn violations(&self, exports: &[&str]) -> Result<Vec<Violation>> {
        let mut chains = BTreeMap::new();
        for &export in exports {
            chains.entry(self.node_of(export)?).or_insert(vec![export.to_owned()]);
        }
        let mut pending: VecDeque<usize> = chains.keys().copied().collect();
        let mut found = BTreeSet::new();
        while let Some(index) = pending.pop_front() {
            let (node, chain) = (&self.graph.nodes[index], chains[&index].clone());
            let then = |last: &str| [&chain[..], &[last.to_owned()]].concat();
            for (fault, instruction) in &node.bad_instructions {
                found.insert(Violation { fault: *fault, chain: then(instruction) });
            }
            for &next in &node.references {
                let graph::Node { name, forbidden, .. } = &self.graph.nodes[next];
                let cycle = self.closing_calls.contains(&(index, next)).then_some(Fault::Recursion);
                if let Some(fault) = forbidden.or(cycle) {
                    found.insert(Violation { fault, chain: then(name) });
                }
                if forbidden.is_none() && !chains.contains_key(&next) {
                    chains.insert(next, then(name));
                    pending.push_back(next);
                }
            }
        }
        Ok(found.into_iter().collect())
    }

    /// Fails, listing the violations, unless the whole archive keeps every promise.
    pub fn check(&self) -> Result<()> {
        let violations = self.violations(&self.exports())?;
        let list: Vec<_> = violations.iter().take(LISTED).map(Violation::to_string).collect();
        ensure!(list.is_empty(), "{}\n{} violations in all", list.join("\n"), violations.len());
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Never,
    Open,
    Closed,
}
