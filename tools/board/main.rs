//! `chessquito-board`: a board in the browser, served from this machine alone.

mod guard;
mod page;
mod routes;
mod server;
mod solves;
mod stall;

use std::net::Ipv4Addr;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use chessquito::internal::{BookArgs, exit_with_usage, print_completions, run_program, say, warn};
use clap::{CommandFactory, Parser};
use tokio::net::TcpListener;

/// The same port each time keeps saved links working.
const USUAL_PORT: u16 = 4416;

/// Opens a ChessQuito board in the browser.
#[derive(Parser)]
#[command(name = "chessquito-board", version)]
struct Args {
    /// The port on 127.0.0.1; 0 picks a free one [default: 4416, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL")]
    completions: Option<clap_complete::Shell>,
    #[command(flatten)]
    book: BookArgs,
}

fn main() -> ExitCode {
    run_program(|| {
        let args = Args::try_parse().unwrap_or_else(|error| exit_with_usage(error));
        match args.completions {
            Some(shell) => print_completions(shell, Args::command()),
            None => tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()?
                .block_on(serve(args)),
        }
    })
}

async fn serve(args: Args) -> Result<()> {
    let books = args.book.open()?.lenient();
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
    if !args.no_open {
        // A text browser would block until it is closed.
        std::thread::spawn(move || {
            if let Err(error) = open_browser(&url) {
                warn(format_args!("Open {url} in a browser ({error})."));
            }
        });
    }
    server::serve(listener, address.port(), routes::Routes::new(books)).await
}

/// Tries the commands that `BROWSER` lists, where `%s` stands for the address, and then the system's.
fn open_browser(url: &str) -> std::io::Result<()> {
    let starts = |command: &str| {
        let with_url = if command.contains("%s") {
            command.replace("%s", url)
        } else {
            format!("{command} {url}")
        };
        let mut words = with_url.split_whitespace();
        words.next().is_some_and(|program| Command::new(program).args(words).status().is_ok())
    };
    let listed = std::env::var("BROWSER").ok().filter(|_| cfg!(unix)).unwrap_or_default();
    if listed.split(':').filter(|command| !command.trim().is_empty()).any(starts) {
        Ok(())
    } else {
        open::that(url)
    }
}
