//! Writing results.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

/// Opening a pipe would wait for its other end, so only a regular file has a handle.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Fails if `output` is one of the `inputs`, under any name.
pub fn keep_apart(output: Option<&Path>, inputs: &[PathBuf]) -> Result<()> {
    let Some(path) = output.filter(|&path| path != Path::new("-")) else { return Ok(()) };
    let Some(own) = handle(path) else { return Ok(()) };
    let open = |input: &PathBuf| {
        if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) }
    };
    ensure!(
        inputs.iter().filter_map(open).all(|input| input != own),
        "{} is also an input; write to another file",
        path.display()
    );
    Ok(())
}

/// Writes to standard output, or to a file that is either whole or as it was.
pub fn write(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    let is_stdout = |path: &Path| {
        path == Path::new("-") || handle(path).is_some_and(|own| Handle::stdout().ok() == Some(own))
    };
    match path.filter(|&path| !is_stdout(path)) {
        Some(path) => replace(path, bytes).with_context(|| format!("writing {}", path.display())),
        None => {
            let mut out = io::stdout().lock();
            Ok(out.write_all(bytes).and_then(|()| out.flush())?)
        }
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // These name a stream that is open already, and may lead to a log.
    let is_stream = ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|name| path.starts_with(name));
    if is_stream || old.as_ref().is_some_and(|old| !old.is_file()) {
        return OpenOptions::new().append(true).open(path)?.write_all(bytes);
    }
    // A link keeps pointing at the file.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
