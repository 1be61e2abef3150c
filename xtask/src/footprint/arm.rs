//! Reads Thumb code. Any write to `sp` or `pc` that is not listed here is a fault.

use super::Fault;
use super::listing::{Effect, Instruction, last_mention, number};

const FRAME_POINTER: &str = "r7";

pub fn effect(code: &[Instruction], at: usize) -> Effect {
    let (mnemonic, operands) = code[at].parts();
    let is = |names: &[&str]| names.iter().any(|name| mnemonic.starts_with(name));
    let call =
        mnemonic.strip_prefix("bl").is_some_and(|condition| matches!(condition.len(), 0 | 2));
    match operands[..] {
        _ if is(&["blx"]) => Effect::Breaks(Fault::IndirectCall),
        _ if call => code[at].target.map_or(Effect::Nothing, Effect::Calls),
        [register] if is(&["bx"]) && register != "lr" => Effect::Breaks(Fault::IndirectCall),

        ref registers if is(&["push", "vpush"]) => Effect::Takes(list_bytes(registers)),
        ["sp!", ref registers @ ..] if is(&["stmdb", "vstmdb"]) => {
            Effect::Takes(list_bytes(registers))
        }
        ["sp!", ..] if is(&["ldmia", "vldmia"]) => Effect::Nothing,
        [.., "[sp", offset] if offset.ends_with('!') => Effect::of_adding(number(offset)),
        // The usual way to pop one register, which may be pc.
        [.., "[sp]", offset] => Effect::of_adding(number(offset)),
        ["sp", amount] | ["sp", "sp", amount] if is(&["add", "sub"]) => {
            let sign = if is(&["sub"]) { -1 } else { 1 };
            Effect::of_adding(value(code, at, amount).map(|amount| sign * amount))
        }
        ["sp", register] if is(&["mov"]) && is_in_frame(code, at, register) => Effect::Nothing,
        ["sp", ..] if is(&["ldm", "stm", "vldm", "vstm", "cmp"]) => Effect::Nothing,
        ["sp" | "sp!", ..] => Effect::Breaks(Fault::UnknownFrame),

        // A switch, like tbb and tbh: the table holds offsets within this function.
        ["pc", _] if is(&["add"]) => Effect::Nothing,
        ["pc", _] if is(&["mov"]) && table_follows(code, at) => Effect::Nothing,
        ["pc", ..] => Effect::Breaks(Fault::IndirectCall),
        [.., "pc}"] if is(&["ldm"]) => Effect::Breaks(Fault::IndirectCall),
        _ => Effect::Nothing,
    }
}

/// The size of a register list such as `{r4, r5, lr}` or `{d8-d11}`.
fn list_bytes(registers: &[&str]) -> u64 {
    let bytes = |item: &&str| {
        let item = item.trim_matches(['{', '}']);
        let index = |register: &str| register[1..].parse::<u64>().expect("ranges are numbered");
        let count = item.split_once('-').map_or(1, |(first, last)| index(last) - index(first) + 1);
        count * if item.starts_with('d') { 8 } else { 4 }
    };
    registers.iter().map(bytes).sum()
}

/// An immediate, or a register just loaded with a literal, which is how ARMv6-M makes a big frame.
fn value(code: &[Instruction], at: usize, operand: &str) -> Option<i64> {
    number(operand).or_else(|| {
        let load = &code[at.checked_sub(1)?];
        let ("ldr", [register, "[pc", _]) = (load.parts().0, &load.parts().1[..]) else {
            return None;
        };
        let word = code.iter().find(|word| Some(word.address) == load.target)?;
        number(&word.operands[0]).filter(|_| *register == operand).map(|it| i64::from(it as i32))
    })
}

/// Whether a register is a fixed distance from the frame pointer, as in an epilogue.
fn is_in_frame(code: &[Instruction], at: usize, register: &str) -> bool {
    register == FRAME_POINTER
        || last_mention(code, at, register).is_some_and(|before| {
            let (mnemonic, operands) = code[before].parts();
            match (mnemonic.trim_end_matches('s'), &operands[..]) {
                ("mov", [_, source]) => is_in_frame(code, before, source),
                ("sub", [source, amount] | [_, source, amount]) => {
                    number(amount).is_some() && is_in_frame(code, before, source)
                }
                _ => false,
            }
        })
}

/// Whether a switch's table comes next: branches, or addresses within this function.
fn table_follows(code: &[Instruction], at: usize) -> bool {
    let within =
        |address: u64| (code[0].address..=code[code.len() - 1].address + 1).contains(&address);
    let rest = || code[at + 1..].iter().filter(|next| next.mnemonic != "nop");
    // Other constants may come between the jump and its table.
    let mut words = rest().take_while(|next| next.mnemonic == ".word");
    words.any(|word| number(&word.operands[0]).is_some_and(|word| within(word as u64)))
        || rest().next().is_some_and(|next| next.mnemonic == "b" && next.target.is_some_and(within))
}
