//! The board from start to end: check all that can fail, listen, and serve until a signal comes.

use std::io::{self, IsTerminal};
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use chessquito_host::engines::{EngineConfig, kill_all};
use chessquito_host::{
    OnSignal, catch_signals, make_tablebases_in_background, say, warn, was_interrupted,
};
use tokio::net::TcpListener;

use crate::args::Args;
use crate::engines::Engines;
use crate::guard::Guard;
use crate::pgn_file::PgnFile;
use crate::routes::Routes;
use crate::server;

/// The same port each time keeps saved links working.
const USUAL_PORT: u16 = 4416;
const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(50);

/// All that can fail is tried before the browser opens.
pub fn run(args: &Args, engines: Vec<EngineConfig>) -> Result<()> {
    let books = args.book.open()?.lenient();
    make_tablebases_in_background();
    let open = |path| PgnFile::open(path, args.language.language());
    let file = args.file.as_deref().map(open).transpose()?;
    if !engines.is_empty() {
        catch_signals(OnSignal::WindDown(kill_all))?;
    }
    let engines = Arc::new(Engines::admit(engines, &args.admission, args.margins())?);
    let routes = Routes::new(books, Arc::clone(&engines), file);

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (listener, port) = runtime.block_on(listen(args))?;
    runtime.spawn(server::serve(
        listener,
        Guard { port, allowed_origin: args.allow_origin.clone() },
        routes,
    ));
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

/// Takes a port, and tells the user and the browser of it.
async fn listen(args: &Args) -> Result<(TcpListener, u16)> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let wanted = args.port.unwrap_or(USUAL_PORT);
    let listener = match bind(wanted).await {
        Err(_) if args.port.is_none() => bind(0).await,
        result => result,
    };
    let listener = listener.with_context(|| format!("cannot listen on port {wanted}"))?;
    let address = listener.local_addr()?;
    let url = format!("http://{address}/");
    say(&url)?;
    if io::stderr().is_terminal() {
        warn("The board is at that address for as long as this program runs. Ctrl-C ends it.");
    }
    if !args.no_open {
        // A text browser would block until it is closed.
        std::thread::spawn(move || {
            if let Err(error) = webbrowser::open(&url) {
                warn(format_args!("Open {url} in a browser ({error})."));
            }
        });
    }
    Ok((listener, address.port()))
}
