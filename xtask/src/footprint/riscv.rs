//! Reads RISC-V code. Any write to `sp` or computed jump that is not listed here is a fault.

use super::Fault;
use super::listing::{Effect, Instruction, last_mention, number};

/// `has_jump_table` says that the function refers to a table of addresses within itself.
pub fn effect(code: &[Instruction], at: usize, has_jump_table: bool) -> Effect {
    let (mnemonic, operands) = code[at].parts();
    let follows_auipc = at > 0 && code[at - 1].mnemonic == "auipc";
    match (mnemonic, &operands[..]) {
        ("jalr" | "jr", _) if !follows_auipc => {
            if mnemonic == "jr" && has_jump_table && is_table_entry(code, at, operands[0]) {
                Effect::Nothing
            } else {
                Effect::Breaks(Fault::IndirectCall)
            }
        }
        ("jalr" | "jal", _) => code[at].target.map_or(Effect::Nothing, Effect::Calls),
        ("add" | "addi", ["sp", "sp", amount]) => Effect::of_adding(value(code, at, amount)),
        ("sub", ["sp", "sp", amount]) => Effect::of_adding(value(code, at, amount).map(|it| -it)),
        (_, ["sp", ..]) => Effect::Breaks(Fault::UnknownFrame),
        _ => Effect::Nothing,
    }
}

/// An immediate, or a constant that the instructions just before have put in a register.
fn value(code: &[Instruction], at: usize, operand: &str) -> Option<i64> {
    number(operand).or_else(|| {
        let before = at.checked_sub(1)?;
        let (mnemonic, operands) = code[before].parts();
        match (mnemonic, operands.strip_prefix(&[operand])?) {
            ("li", [constant]) => number(constant),
            ("lui", [upper]) => Some(i64::from((number(upper)? << 12) as i32)),
            ("add" | "addi", [source, amount]) => {
                Some(value(code, before, source)? + number(amount)?)
            }
            ("sll" | "slli", [source, amount]) => {
                Some(value(code, before, source)? << number(amount)?)
            }
            _ => None,
        }
    })
}

/// Whether a register was loaded from a computed address, and not from a field or the stack.
fn is_table_entry(code: &[Instruction], at: usize, register: &str) -> bool {
    last_mention(code, at, register).is_some_and(|load| {
        let (mnemonic, operands) = code[load].parts();
        let base = operands.get(1).and_then(|it| it.strip_prefix("0(")?.strip_suffix(')'));
        let sum = base.and_then(|base| last_mention(code, load, base));
        mnemonic == "lw" && sum.is_some_and(|sum| code[sum].mnemonic == "add")
    })
}
