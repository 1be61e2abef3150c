//! The `midq` command, as its users run it. Expected values are the reference vectors', or were
//! worked out by hand.

mod answers;
mod files;
mod fleets;
mod frames;
mod payloads;
mod plots;
#[cfg(target_os = "linux")]
mod process;
mod reading;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const MIDQ: &str = env!("CARGO_BIN_EXE_midq");

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A folder to run commands in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn output(&self, arguments: &str) -> Output {
        Command::new(MIDQ).args(arguments.split(' ')).current_dir(&self.0).output().unwrap()
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let output = self.output(arguments);
        assert!(output.status.success(), "{arguments}: {}", text(&output.stderr));
        text(&output.stdout)
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Vec<Value> {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    /// The command must print nothing but an error that says this.
    #[track_caller]
    fn refuses(&self, arguments: &str, status: i32, cause: &str) {
        let output = self.output(arguments);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(status), String::new()));
        assert!(text(&output.stderr).contains(cause), "{arguments}: {}", text(&output.stderr));
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}

fn lines<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    values.into_iter().map(|value| value.to_string() + "\n").collect()
}

/// A JSON number, or a string that holds a fraction or an infinity.
#[track_caller]
fn real(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| {
        let text = value.as_str().unwrap();
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap()
    })
}
