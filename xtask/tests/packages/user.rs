//! A user's project folder, and what the tests give it.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::Result;
use tempfile::TempDir;
use xtask::manual;
use xtask::platform::Platform;
use xtask::shell::{Run, command, root, scratch};

pub const CMAKE_PAGE: &str = "docs/cmake.md";
/// What that page's program prints.
pub const GREETING: &str = "the median is 513\n";

/// A git repository of the working tree as it is now, committed or not.
pub static URL: LazyLock<String> = LazyLock::new(|| {
    let repository = scratch("midq.git").unwrap();
    let steps = "git init -qb main; git add -A; git commit -qm Snapshot --allow-empty";
    let mut git = command("sh");
    git.args(["-ec", steps]).env("GIT_DIR", &repository).env("GIT_WORK_TREE", root());
    for role in ["AUTHOR", "COMMITTER"] {
        git.env(format!("GIT_{role}_NAME"), "test").env(format!("GIT_{role}_EMAIL"), "");
    }
    git.read().unwrap();
    format!("file://{}", repository.display())
});

pub struct Project(TempDir);

impl Project {
    pub fn empty() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    /// One that has the manual's main.c.
    pub fn with_program() -> Result<Self> {
        let project = Self::empty()?;
        project.follow(CMAKE_PAGE, "The program", &[])?;
        Ok(project)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        fs::create_dir_all(self.path(name).parent().expect("it is inside the project"))?;
        Ok(fs::write(self.path(name), text)?)
    }

    /// Copies in what a folder of xtask/tests/packages/fixtures holds.
    pub fn add_fixture(&self, name: &str) -> Result<()> {
        let fixture = root().join("xtask/tests/packages/fixtures").join(name).join(".");
        self.command("cp").arg("-R").arg(fixture).arg(".").read().map(drop)
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = command(program);
        command.current_dir(self.0.path());
        command
    }

    pub fn follow(&self, page: &str, heading: &str, more: &[(&str, &str)]) -> Result<String> {
        let mut variables = vec![("MIDQ", root().as_os_str())];
        variables.extend(more.iter().map(|&(name, value)| (name, value.as_ref())));
        manual::follow(page, heading, self.0.path(), &variables)
    }

    /// Writes a CMakeLists.txt that has these lines after `project`.
    pub fn write_cmake(&self, languages: &str, lines: &str) -> Result<()> {
        let start = format!("cmake_minimum_required(VERSION 3.18)\nproject(app {languages})\n");
        self.write("CMakeLists.txt", &(start + lines))
    }

    /// Configures a new build folder with a platform's toolchain file.
    pub fn configure(&self, platform: Platform, arguments: &[&str]) -> Result<String> {
        let system = if platform.target.is_firmware() { "Generic" } else { "Linux" };
        let mut toolchain = String::new();
        if platform != Platform::HOST {
            toolchain = format!(
                "set(CMAKE_SYSTEM_NAME {system})\nset(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)\n\
                 set(CMAKE_C_COMPILER {})\nset(CMAKE_C_FLAGS_INIT \"{}\")\n\
                 set(CMAKE_EXE_LINKER_FLAGS_INIT \"{}\")\n",
                platform.target.tool_name("gcc"),
                platform.flags().join(" "),
                link_flags(platform).join(" ")
            );
        }
        self.write("toolchain.cmake", &toolchain)?;
        self.command("rm").args(["-rf", "build"]).read()?;
        let mut cmake = self.command("cmake");
        cmake.args(["-S.", "-Bbuild", "-GNinja", "-DCMAKE_TOOLCHAIN_FILE=toolchain.cmake"]);
        cmake.args(["-Werror=dev", "-Werror=deprecated"]).args(arguments).read()
    }

    /// Builds what was configured, and runs `app`.
    pub fn build_and_run(&self, platform: Platform) -> Result<String> {
        self.command("cmake").args(["--build", "build"]).read()?;
        platform.run(&self.path("build/app"))
    }
}

/// What a compiler needs, in any folder, to link an image that runs on an emulated board.
pub fn link_flags(platform: Platform) -> Vec<String> {
    let absolute = |file: &Path| root().join(file).display().to_string();
    let flags = platform.link_flags().into_iter().map(|flag| match flag.strip_prefix("-T") {
        Some(script) => format!("-T{}", absolute(script.as_ref())),
        None => flag,
    });
    flags.chain(platform.sources().iter().map(|source| absolute(source.as_ref()))).collect()
}

/// Checks that something failed, with a message that has each of these phrases.
#[track_caller]
pub fn assert_refused(outcome: Result<String>, phrases: &[&str]) {
    // CMake wraps its messages.
    let error = format!("{:#}", outcome.expect_err("it was accepted"));
    let words = error.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(words.contains(phrase), "no `{phrase}` in\n{error}");
    }
}
