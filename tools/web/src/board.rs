//! The board's API as WebAssembly, with no books inside.
#![no_main]

mod books;
mod host;

use std::cell::RefCell;
use std::sync::Arc;

use chessquito::Engine;
use chessquito::api::{self, Context};

use crate::host::Event;

thread_local! {
    static CONTEXT: RefCell<Context> =
        RefCell::new(Context::with_engine(Engine::without_built_in_books(), 0));
}

/// Answers a route, a space and a request. If that needs a book, it asks for one, and fails.
#[unsafe(no_mangle)]
extern "C" fn call() -> bool {
    let input = host::input_text();
    let (route, request) = input.split_once(' ').unwrap_or_default();
    let answer = CONTEXT.with_borrow_mut(|context| {
        context.seed = host::seed();
        api::call(route, request, context)
    });
    host::reply(answer.map_err(|error| {
        if let Some(rules) = error.details.rules {
            host::send(Event::WantBook, books::key(rules));
        }
        serde_json::to_string(&error).expect("every key is a string")
    }))
}

/// Takes a book for later calls, in place of the last.
#[unsafe(no_mangle)]
extern "C" fn answer_with() -> bool {
    let keep =
        |book| CONTEXT.with_borrow_mut(|context| context.engine.set_book(Some(Arc::new(book))));
    host::reply(books::from_input().map(keep).map(|()| ""))
}
