//! How many engines the runner can keep running.

use std::io;

use anyhow::{Result, ensure};

/// An engine's stdin, stdout and stderr.
const FILES_PER_ENGINE: usize = 3;
/// For the pipes of an engine that is being started, and for the reports.
const SPARE_FILES: usize = 10;

/// How many of `wanted` engines there are file descriptors for.
///
/// # Errors
/// If that is fewer than `needed`.
pub fn engines_that_fit(wanted: usize, needed: usize) -> Result<usize> {
    // Trying it allows for the files that are open already, which the limit does not tell.
    let wanted_pipes = (wanted * FILES_PER_ENGINE + SPARE_FILES).div_ceil(2);
    let pipes: Vec<_> = (0..wanted_pipes).map_while(|_| io::pipe().ok()).collect();
    let fitting = (2 * pipes.len()).saturating_sub(SPARE_FILES) / FILES_PER_ENGINE;
    ensure!(
        fitting >= needed,
        "too few files may be open at once to run the engines: raise the limit, with ulimit -n"
    );
    Ok(fitting.min(wanted))
}
