//! Prepares an archive for the linker fragment in capi/templates/esp-idf.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use object::{Object, ObjectSection, SectionKind};

use crate::dist::Dist;
use crate::seal::{self, edit, exports, seal, seal_only};
use crate::shell::scratch;
use crate::target::Toolchain;

/// The target's archive, in which all the code and constants that a push can reach have section
/// names that a fragment can match. Each function still has a section of its own.
pub fn archive(dist: &Dist) -> Result<Vec<u8>> {
    if dist.target.toolchain != Toolchain::RiscV {
        return Ok(fs::read(dist.archive())?);
    }
    let object = scratch(Path::new("esp-idf").join(dist.target.name))?.join("midq.o");
    let mut pushes = exports(&dist.archive())?;
    pushes.retain(|name| name.contains("_push"));
    seal_only(dist.target, &dist.archive(), &pushes, &object)?;
    let bytes = fs::read(&object)?;
    let mut renamed = BTreeMap::new();
    for section in object::File::parse(&*bytes)?.sections().filter(|it| it.size() > 0) {
        let name = match section.kind() {
            SectionKind::Text => ".midq_push_text",
            SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => ".midq_push_rodata",
            _ => continue,
        };
        renamed.insert(section.name()?, name);
    }
    seal(dist.target, &dist.archive(), &object)?;
    let options = renamed.iter().map(|(old, new)| format!("--rename-section={old}={new}"));
    edit(dist.target, &object, options)?;
    seal::archive(&object)
}
