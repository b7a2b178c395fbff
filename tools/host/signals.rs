//! Ctrl-C and its relatives. No other file handles a signal.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};
use std::time::Duration;
use std::{io, process, thread};

use super::output_lock::remove_locks;

/// The exit status after Ctrl-C, as shells give it.
pub const INTERRUPTED: u8 = 130;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// After a signal, a stream that takes nothing for this long is given up.
const STALL: Duration = Duration::from_secs(1);

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// How many calls of [`may_block`] have begun, and how many have ended.
static BEGUN: AtomicUsize = AtomicUsize::new(0);
static ENDED: AtomicUsize = AtomicUsize::new(0);
static UNINTERRUPTED: RwLock<()> = RwLock::new(());

/// What a program does about a signal.
#[derive(Clone, Copy)]
pub enum OnSignal {
    /// It exits at once, though never with a file half written.
    Exit,
    /// It sees [`was_interrupted`], and ends in its own time. If a stream blocks it, the function
    /// is called, and it exits.
    WindDown(fn()),
}

/// Takes over the signals that end a program. One that is ignored, as under `nohup`, stays ignored.
pub fn catch_signals(reaction: OnSignal) -> io::Result<()> {
    install_handler()?;
    let watch = move || {
        while !was_interrupted() {
            thread::sleep(POLL_INTERVAL);
        }
        if let OnSignal::WindDown(clean_up) = reaction {
            wait_for_stall();
            clean_up();
        }
        let _nothing_half_done = UNINTERRUPTED.write();
        remove_locks();
        process::exit(INTERRUPTED.into())
    };
    thread::Builder::new().spawn(watch).map(drop)
}

/// Makes a write past `ulimit -f` an error like any other, where SIGXFSZ would end the program.
/// A handler is not passed on to children, as ignoring the signal would be.
pub(super) fn survive_file_size_limit() {
    #[cfg(unix)]
    if !is_ignored(libc::SIGXFSZ) {
        let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::default());
    }
}

/// Whether a signal has come.
pub fn was_interrupted() -> bool {
    SIGNALLED.load(SeqCst)
}

/// Runs `work`, which waits for another program and so may never return.
pub(super) fn may_block<T>(work: impl FnOnce() -> T) -> T {
    BEGUN.fetch_add(1, SeqCst);
    let result = work();
    ENDED.fetch_add(1, SeqCst);
    result
}

/// Runs `work` to its end, even if a signal comes.
pub(super) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _guard = UNINTERRUPTED.read().unwrap_or_else(PoisonError::into_inner);
    work()
}

fn wait_for_stall() {
    loop {
        let (begun, ended) = (BEGUN.load(SeqCst), ENDED.load(SeqCst));
        thread::sleep(if begun > ended { STALL } else { POLL_INTERVAL });
        if begun > ended && ENDED.load(SeqCst) == ended {
            return;
        }
    }
}

#[cfg(unix)]
fn install_handler() -> io::Result<()> {
    use signal_hook::consts::signal::*;

    // Those that are sent from outside, and would end the program without its children.
    let signals = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU];
    for signal in signals.into_iter().filter(|&signal| !is_ignored(signal)) {
        signal_hook::flag::register(signal, Arc::clone(&SIGNALLED))?;
    }
    Ok(())
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// `signal_hook` does not hear a console close, and its handler crashes under Wine.
#[cfg(windows)]
#[allow(unsafe_code)]
fn install_handler() -> io::Result<()> {
    const CTRL_CLOSE_EVENT: u32 = 2;

    // SAFETY: this is its signature in the Windows API, and any function of that type may be given.
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }

    extern "system" fn handle(event: u32) -> i32 {
        SIGNALLED.store(true, SeqCst);
        // When the console closes, Windows ends the program as soon as this thread returns.
        if event == CTRL_CLOSE_EVENT {
            thread::sleep(Duration::MAX);
        }
        true.into()
    }

    match SetConsoleCtrlHandler(handle, true.into()) {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
