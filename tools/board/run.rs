//! The board from start to end: check all that can fail, listen, and serve until a signal comes.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use chessquito_host::engines::{EngineConfig, kill_all};
use chessquito_host::{
    OnSignal, catch_signals, make_tablebases_in_background, say, warn, was_interrupted,
};
use tempfile::NamedTempFile;
use tokio::net::TcpListener;

use crate::args::Args;
use crate::engines::Engines;
use crate::guard::Guard;
use crate::pgn_file::PgnFile;
use crate::port::{self, Port};
use crate::routes::Routes;
use crate::token::Token;
use crate::{browser, server};

const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(50);

/// All that can fail is tried before the browser opens.
pub fn run(args: &Args, engines: Vec<EngineConfig>) -> Result<()> {
    let books = args.book.open()?.lenient();
    make_tablebases_in_background();
    let open = |path| PgnFile::open(path, args.language.language());
    let file = args.file.as_deref().map(open).transpose()?;
    let token = (file.is_some() || !engines.is_empty()).then(Token::new).transpose()?;
    if token.is_some() {
        // There are engines to end, or a file with the token to remove.
        catch_signals(OnSignal::WindDown(kill_all))?;
    }
    let engines = Arc::new(Engines::admit(engines, &args.admission, args.margins())?);
    let routes = Routes::new(books, Arc::clone(&engines), file);

    let has_no_flags = std::env::args_os().len() == 1;
    let listener = match port::choose(args.port, has_no_flags)? {
        Port::Ours(listener) => listener,
        Port::OfAnotherBoard(port) => return show_other_board(port),
    };
    listener.set_nonblocking(true)?;
    let port = listener.local_addr()?.port();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    let _redirect = announce(port, token.as_ref(), !args.no_open)?;

    let guard = Guard { port, allowed_origin: args.allow_origin.clone(), token };
    runtime.spawn(server::serve(listener, guard, routes));
    runtime.block_on(async {
        while !was_interrupted() {
            tokio::time::sleep(SIGNAL_POLL_INTERVAL).await;
        }
        engines.end_all().await;
    });
    // A search or a solve may still be running.
    runtime.shutdown_background();
    Ok(())
}

fn url_of(port: u16, token: Option<&Token>) -> String {
    let query = token.map_or(String::new(), |token| format!("?token={token}"));
    format!("http://127.0.0.1:{port}/{query}")
}

fn show_other_board(port: u16) -> Result<()> {
    let url = url_of(port, None);
    say(&url)?;
    warn("A board is already running at that address. To start another, give --port 0.");
    browser::open(&url, &url);
    Ok(())
}

/// Tells the user and the browser of the address. The file that it gives must outlast the
/// browser's start.
fn announce(
    port: u16,
    token: Option<&Token>,
    opens_browser: bool,
) -> Result<Option<NamedTempFile>> {
    let url = url_of(port, token);
    say(&url)?;
    if io::stderr().is_terminal() {
        warn("The board is at that address for as long as this program runs. Ctrl-C ends it.");
    }
    if !opens_browser {
        return Ok(None);
    }
    let redirect = match token.map(|_| browser::private_redirect(&url)).transpose() {
        Ok(redirect) => redirect,
        Err(error) => {
            warn(format_args!("Open that address in a browser (no temporary file: {error})."));
            return Ok(None);
        }
    };
    let target = redirect.as_ref().map_or(url.clone(), |file| file.path().display().to_string());
    std::thread::spawn(move || browser::open(&target, &url));
    Ok(redirect)
}
