//! Long work, during which other threads run and Ctrl-C is heard.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::Outcome;

/// Fewer values take less time than handing the interpreter to another thread.
const RELEASING_LEN: usize = 1 << 11;
/// How many values to work on between looks at the clock.
pub const STEP: usize = 1 << 16;
/// From this many values, starting a thread is a small part of any work on them all.
const THREAD_LEN: usize = 1 << 20;
/// Each look for a signal may wait some milliseconds for the interpreter.
const PATIENCE: Duration = Duration::from_millis(50);

/// Raises what Python's signal handlers raise, such as `KeyboardInterrupt`.
#[derive(Default)]
pub struct Signals {
    unclocked: usize,
    last_look: Option<Instant>,
}

impl Signals {
    /// Call it after working on this many values.
    #[inline]
    pub fn after(&mut self, values: usize) -> Outcome<()> {
        self.unclocked += values;
        if self.unclocked < STEP { Ok(()) } else { self.look() }
    }

    pub fn look(&mut self) -> Outcome<()> {
        self.unclocked = 0;
        if self.last_look.get_or_insert_with(Instant::now).elapsed() >= PATIENCE {
            Python::attach(|py| py.check_signals())?;
            self.last_look = Some(Instant::now());
        }
        Ok(())
    }
}

/// Work on `len` values that goes in steps, and looks for signals between them.
#[inline]
pub fn in_steps<R: Send>(
    py: Python<'_>,
    len: usize,
    work: impl FnOnce(&mut Signals) -> Outcome<R> + Send,
) -> Outcome<R> {
    let work = || work(&mut Signals::default());
    if len < RELEASING_LEN { work() } else { py.detach(work) }
}

/// The answer to each of many short questions.
pub fn each<Q: Copy + Sync, A: Send>(
    py: Python<'_>,
    questions: &[Q],
    answer: impl Fn(Q) -> midq::Result<A> + Send,
) -> Outcome<Vec<A>> {
    in_steps(py, questions.len(), move |signals| {
        questions.iter().map(|&it| signals.after(1).and_then(|()| Ok(answer(it)?))).collect()
    })
}

/// Work on `len` values that cannot pause. A long one gets a thread of its own, which after a
/// signal is left to finish unseen.
pub fn at_once<R: Send + 'static>(
    py: Python<'_>,
    len: usize,
    work: impl FnOnce() -> Outcome<R> + Send + 'static,
) -> Outcome<R> {
    let work: Box<dyn FnOnce() -> Outcome<R> + Send> = Box::new(work);
    if len < THREAD_LEN {
        return in_steps(py, len, |_| work());
    }
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(work()))).map_err(PyErr::from)?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok(outcome) => return outcome,
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(_) => Err(PyRuntimeError::new_err("midq's worker thread panicked"))?,
            }
        }
    })
}
