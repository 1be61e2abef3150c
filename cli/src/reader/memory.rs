//! Running out of memory with a message. A failed allocation would abort the process, so whatever
//! grows with the input asks first.

use anyhow::{Result, ensure};

/// Fails unless this many more bytes can be had.
pub fn ensure_memory(bytes: usize) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    let is_there = trial.try_reserve_exact(bytes).is_ok();
    // An allocation that is never used may be optimised away.
    std::hint::black_box(&trial);
    ensure!(is_there, "out of memory");
    Ok(())
}

/// For a collection of `count` groups, before it takes another. Now and then, this makes sure of
/// memory for the next groups' contents, for its tables to double, and for a row of results each.
pub fn make_room(count: usize) -> Result<()> {
    const STRIDE: usize = 256;
    const CONTENTS: usize = 32 << 10;
    const OVERHEAD: usize = 2 << 10;
    match count % STRIDE == STRIDE / 8 {
        true => ensure_memory(STRIDE * CONTENTS + count * OVERHEAD),
        false => Ok(()),
    }
}
