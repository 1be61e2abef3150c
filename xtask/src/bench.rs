//! The benchmarks.

/// Runs the benchmarks that `arguments` name, or all of them.
pub fn run(arguments: &[String]) -> anyhow::Result<()> {
    anyhow::bail!("there is no benchmark for {arguments:?}")
}
