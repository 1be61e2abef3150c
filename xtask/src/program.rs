//! Compiles C and C++ programs against a sealed archive.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::dist::{self, Dist};
use crate::platform::Platform;
use crate::shell::{Run, lock, root, scratch, stem};
use crate::target::{System, Toolchain};

/// The warnings that all of the project's C must be free of.
pub const WARNINGS: [&str; 3] = ["-Wall", "-Wextra", "-Werror"];
/// Fusing a multiply with an add would make a program's own sums differ between processors.
const CODE: [&str; 4] = ["-O2", "-ffp-contract=off", "-ffunction-sections", "-fdata-sections"];

/// A program to build for one platform. Relative paths start at the top of the repository.
#[derive(Clone, Debug)]
pub struct Program {
    platform: Platform,
    name: String,
    sources: Vec<PathBuf>,
    flags: Vec<OsString>,
    libraries: Option<Vec<OsString>>,
}

impl Program {
    /// A program whose `main` is in this `.c` or `.cpp` file.
    pub fn new(platform: Platform, main: impl AsRef<Path>) -> Self {
        let main = main.as_ref();
        let name = main.strip_prefix(root()).unwrap_or(main).to_string_lossy();
        let name = name.replace(['/', '\\', ':'], "-");
        Self { platform, name, sources: vec![main.into()], flags: Vec::new(), libraries: None }
    }

    /// Keeps this build's files apart from those of other builds of the same source.
    pub fn variant(mut self, name: &str) -> Self {
        self.name = format!("{}-{name}", self.name);
        self
    }

    /// Adds source files.
    pub fn sources(mut self, sources: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        self.sources.extend(sources.into_iter().map(Into::into));
        self
    }

    /// Adds flags for both compiling and linking. They come last, so they override the defaults.
    pub fn flags(mut self, flags: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.flags.extend(flags.into_iter().map(Into::into));
        self
    }

    /// Links exactly these libraries, in place of the sealed archive and what it needs.
    pub fn libraries(mut self, libraries: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.libraries = Some(libraries.into_iter().map(Into::into).collect());
        self
    }

    /// On the host, turns on AddressSanitizer and UndefinedBehaviorSanitizer, which Windows lacks.
    pub fn sanitized(self) -> Self {
        if self.platform != Platform::HOST || cfg!(windows) {
            return self;
        }
        self.flags(["-g", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"])
    }

    /// Builds the image and returns its path. An ELF image has the linker's `.map` beside it.
    pub fn build(&self) -> Result<PathBuf> {
        let target = self.platform.target;
        let dist = dist::build(target)?;
        let folder = scratch(Path::new(self.platform.name).join(&self.name))?;
        // Another process may be building or running the same program.
        let _lock = lock(&folder)?;
        if target.system() == System::Msvc {
            return self.build_with_msvc(&dist, &folder);
        }
        let is_cpp = |source: &Path| source.extension().is_some_and(|end| end == "cpp");
        let driver = |cpp: bool| {
            let mut driver = target.tool(if cpp { "g++" } else { "gcc" });
            driver.args(self.platform.flags()).args(CODE).args(WARNINGS);
            driver
        };

        let board = self.platform.sources().iter().map(Path::new);
        let mut objects = Vec::new();
        for (index, source) in self.sources.iter().map(PathBuf::as_path).chain(board).enumerate() {
            let object = folder.join(format!("{index}-{}.o", stem(source)));
            let language: &[&str] = match (is_cpp(source), target.is_firmware()) {
                (false, _) => &["-std=gnu11"],
                (true, false) => &["-std=gnu++17"],
                (true, true) => &["-std=gnu++17", "-fno-exceptions", "-fno-rtti"],
            };
            let mut compile = driver(is_cpp(source));
            compile.args(language).args(["-Iboards", "-Iffi-tests", "-I"]).arg(dist.include());
            compile.args(&self.flags).arg("-c").arg(source).arg("-o").arg(&object).read()?;
            objects.push(object);
        }

        let file = if target.system() == System::MinGw { "image.exe" } else { "image.elf" };
        let (image, unfinished) = (folder.join(file), folder.join("image.part"));
        // Debian's picolibc comes with no C++ library.
        let has_library = target.toolchain != Toolchain::RiscV;
        let mut link = driver(has_library && self.sources.iter().any(|source| is_cpp(source)));
        link.args(self.platform.link_flags()).args(&self.flags).args(objects);
        match &self.libraries {
            Some(libraries) => link.args(libraries),
            None if target.is_firmware() => link.arg(dist.archive()).arg("-lm"),
            None => link.arg(dist.archive()).args(dist.system_libraries()?),
        };
        if target.is_sealed() {
            link.args(["-Xlinker", "-Map", "-Xlinker"]).arg(image.with_extension("map"));
        }
        link.arg(target.system().discard_flag()).arg("-o").arg(&unfinished).read()?;
        fs::rename(unfinished, &image)?;
        Ok(image)
    }

    /// Flags and libraries are GCC's, so this takes only the sources.
    fn build_with_msvc(&self, dist: &Dist, folder: &Path) -> Result<PathBuf> {
        let mut cl = find_msvc_tools::find(env::consts::ARCH, "cl.exe")
            .context("cl.exe is missing: install Visual Studio's C++ build tools")?;
        let is_cpp = self.sources[0].extension().is_some_and(|end| end == "cpp");
        cl.current_dir(folder).args(["/nologo", "/O2", "/MD", "/utf-8", "/EHsc", "/Feimage.exe"]);
        cl.arg(if is_cpp { "/std:c++17" } else { "/std:c11" });
        cl.arg("/I").arg(dist.include()).arg("/I").arg(root().join("ffi-tests"));
        cl.args(self.sources.iter().map(|source| root().join(source)));
        cl.arg("/link").arg(dist.archive()).args(dist.system_libraries()?).read()?;
        Ok(folder.join("image.exe"))
    }

    /// Builds and runs the program, which must succeed, and returns what it printed.
    pub fn run(&self) -> Result<String> {
        let output = self.build().and_then(|image| self.platform.run(&image));
        output.with_context(|| format!("{} on {}", self.name, self.platform.name))
    }
}
