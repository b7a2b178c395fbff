//! Puts the library in a WebAssembly module that takes and gives text, for `probe.test.js`.
#![cfg(all(target_family = "wasm", target_os = "unknown"))]
#![allow(unsafe_code)] // Calls to and from the host.

use std::time::Duration;

use chessquito::protocol::{Host, Session};
use chessquito::{Book, Engine, Rules, Variant, api};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// The next byte of the input, or -1 at its end.
    safe fn read() -> i32;
    safe fn write(text: *const u8, length: usize);
}

struct Node;

impl Host for Node {
    fn say(&self, lines: &str) -> std::io::Result<()> {
        write(lines.as_ptr(), lines.len());
        Ok(())
    }

    fn random_seed(&self) -> u64 {
        1
    }
}

fn input() -> String {
    chessquito::set_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0));
    String::from_utf8(std::iter::from_fn(|| read().try_into().ok()).collect()).unwrap()
}

/// Runs the input as a script of the protocol.
#[unsafe(no_mangle)]
pub extern "C" fn speak() {
    let mut session = Session::new(Engine::new(), Rules::default(), Node);
    for line in input().lines() {
        session.inbox().send(line);
        session.run().unwrap();
    }
}

/// Answers the input: a route, a space, and a request.
#[unsafe(no_mangle)]
pub extern "C" fn call() {
    let input = input();
    let (route, request) = input.split_once(' ').unwrap();
    Node.say(&api::call(route, request, &mut api::Context::new(1)).unwrap()).unwrap();
}

/// Whether solving `king` gives its built-in book.
#[unsafe(no_mangle)]
pub extern "C" fn solves_alike() -> bool {
    let rules = Rules::new(Variant::King);
    Book::solve(rules).unwrap().as_bytes() == Book::embedded(rules).unwrap().as_bytes()
}
