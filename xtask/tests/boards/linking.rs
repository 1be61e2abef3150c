use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::Result;
use xtask::dist::{self, Dist};
use xtask::platform::Platform;
use xtask::seal;
use xtask::shell::{Run, scratch};
use xtask::target::Target;

use crate::common::{self, linking};

fn m0_plus() -> Platform {
    Platform::M0.with_cpu("-mcpu=cortex-m0plus")
}

/// Of three runtime symbols, those that the linker's map says came from `archive`.
fn runtime_taken_from(archive: &Path, comes_first: bool) -> Result<Vec<&'static str>> {
    let mut libraries = ["-lc", "-lm", "-lgcc"].map(OsString::from).to_vec();
    libraries.insert(if comes_first { 0 } else { 3 }, archive.into());
    let image = linking(m0_plus(), "runtime").flags(["-Wl,--cref"]).libraries(libraries).build()?;
    m0_plus().run(&image)?;
    let map = fs::read_to_string(image.with_extension("map"))?;
    let (_, table) = map.split_once("Cross Reference Table").expect("--cref adds the table");
    let is_ours = |symbol: &&str| {
        let definition = table.lines().find(|line| line.starts_with(&format!("{symbol} ")));
        definition.expect(symbol).contains(&*archive.to_string_lossy())
    };
    Ok(["memset", "__aeabi_fmul", "sqrtf"].into_iter().filter(is_ours).collect())
}

#[test]
fn the_application_keeps_its_own_runtime() -> Result<()> {
    let sealed = dist::build(Target::M0)?.archive();
    assert_eq!(runtime_taken_from(&sealed, true)?, [""; 0]);
    assert_eq!(runtime_taken_from(&sealed, false)?, [""; 0]);
    let unsealed = dist::build(Target::M0)?.unsealed();
    assert_ne!(runtime_taken_from(&unsealed, true)?, [""; 0], "the control was not caught");
    Ok(())
}

#[test]
fn links_beside_another_rust_library() -> Result<()> {
    common::links_beside_another_rust_library(m0_plus())
}

#[test]
fn works_with_either_enum_size() -> Result<()> {
    common::works_with_either_enum_size(m0_plus())
}

#[test]
fn bad_storage_is_refused() -> Result<()> {
    linking(m0_plus(), "storage").run().map(drop)
}

#[test]
fn each_float_convention_has_its_archive() -> Result<()> {
    dist::build_all(&Target::firmware())?;
    let others = [
        m0_plus(),
        Platform::M4.with_cpu("-mcpu=cortex-m4 -mfloat-abi=softfp -mfpu=fpv4-sp-d16"),
        Platform::M33.with_cpu("-mcpu=cortex-m33 -mfloat-abi=softfp -mfpu=fpv5-sp-d16"),
    ];
    for board in Platform::boards().into_iter().chain(others) {
        linking(board, "calling_convention").run()?;
    }
    Ok(())
}

#[test]
fn the_c_tests_would_notice_an_unaligned_access() -> Result<()> {
    for board in [Platform::M3, Platform::M4F, Platform::M33] {
        let program = linking(board, "unaligned");
        program.run()?;
        let error = program.flags(["-mno-unaligned-access"]).run().unwrap_err();
        assert!(format!("{error:#}").contains("hard fault"), "{error:#}");
    }
    Ok(())
}

#[test]
fn lld_links_every_archive_without_a_warning() -> Result<()> {
    for Dist { target, prefix } in dist::build_all(&Target::firmware())? {
        let archive = prefix.join("lib/libmidq.a");
        let mut lld = seal::linker(target)?;
        lld.args(["--fatal-warnings", "--gc-sections", "--entry=midq_f64_quantile"]).arg(&archive);
        lld.arg("-o").arg(scratch("lld")?.join(target.name)).read()?;
        // Older GNU linkers refuse an extension that they do not know.
        let sections = target.tool("readelf").arg("-SW").arg(archive).read()?;
        assert!(!sections.contains(".riscv.attributes"), "{}", target.name);
    }
    Ok(())
}

#[test]
fn the_wrong_float_convention_does_not_link() {
    for (soft, hard) in [(Platform::M4, Platform::M4F), (Platform::RV32IMAC, Platform::RV32IMAFC)] {
        for board in [soft.with_cpu(hard.cpu), hard.with_cpu(soft.cpu)] {
            let error = linking(board, "calling_convention").variant("wrong").build().unwrap_err();
            let error = error.to_string();
            assert!(error.contains("VFP register") || error.contains("soft-float"), "{error}");
        }
    }
}

#[test]
fn integer_firmware_has_no_formatting_panic_text_or_soft_float() -> Result<()> {
    let baggage = |flags: &[&str]| -> Result<Vec<String>> {
        let image = linking(m0_plus(), "integers_only").flags(flags).build()?;
        m0_plus().run(&image)?;
        let symbols = Target::M0.tool("nm").arg("--demangle").arg(&image).read()?;
        let flash = image.with_extension("bin");
        Target::M0.tool("objcopy").arg("-Obinary").args([&image, &flash]).read()?;
        let text = Target::M0.tool("strings").arg(flash).read()?;
        let is_baggage = |line: &&str| {
            let helper = line.split_once("__aeabi_").map_or("", |(_, operation)| operation);
            ["core::fmt", "panic", ".rs", "::float::", "::soft::"]
                .iter()
                .any(|sign| line.contains(sign))
                || helper.starts_with(['d', 'f'])
                || helper.ends_with("2d")
                || helper.ends_with("2f")
        };
        Ok(symbols.lines().chain(text.lines()).filter(is_baggage).map(str::to_owned).collect())
    };
    assert_eq!(baggage(&[])?, [""; 0]);
    assert_ne!(baggage(&["-DWITH_DOUBLES"])?, [""; 0], "the control was not caught");
    Ok(())
}
