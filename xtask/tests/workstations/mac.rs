use anyhow::Result;
use xtask::shell::{Run, cargo};
use xtask::target::Target;

#[test]
fn the_library_the_command_line_and_xtask_compile() -> Result<()> {
    let mut check = cargo("check");
    check.args(["-pmidq-desktop", "-pmidq-cli", "-pxtask", "--features=midq-desktop/exports"]);
    check.args(Target::MAC.rust_flags()).read().map(drop)
}
