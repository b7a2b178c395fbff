//! The calls to JavaScript, whose side is `site/wasm.js`, and the buffer through which it passes bytes.
//!
//! Each export reads its argument from [`input`]. One that can fail returns whether it succeeded, and
//! replies with its result or with the cause.

use std::cell::RefCell;
use std::time::Duration;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn random() -> f64;
    safe fn tell(event: Event, bytes: *const u8, length: usize);
}

/// In the order of `EVENTS`, in `site/wasm.js`.
#[repr(u32)]
#[allow(dead_code)] // Each module uses some.
pub enum Event {
    Reply,
    Say,
    WantBook,
    DropBook,
    Progress,
}

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Where to write the argument of the next export.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    chessquito::set_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0));
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(|input| input.as_mut_ptr())
}

pub fn input() -> Vec<u8> {
    INPUT.take()
}

pub fn input_text() -> String {
    String::from_utf8_lossy(&input()).into()
}

pub fn send(event: Event, bytes: impl AsRef<[u8]>) {
    tell(event, bytes.as_ref().as_ptr(), bytes.as_ref().len());
}

/// Replies with either side, and tells which.
pub fn reply(outcome: Result<impl AsRef<[u8]>, String>) -> bool {
    outcome
        .map(|result| send(Event::Reply, result))
        .map_err(|cause| send(Event::Reply, cause))
        .is_ok()
}

pub fn seed() -> u64 {
    (random() * 2f64.powi(53)) as u64
}
