//! Chooses the port. The browser keeps games for each port apart, so it should be the same each time.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use chessquito_host::warn;

const USUAL_PORT: u16 = 4416;
/// It stands in for the usual port in the tests, which must not meet a board that somebody runs.
const USUAL_PORT_VARIABLE: &str = "CHESSQUITO_TEST_PORT";
const PORTS_TRIED: u16 = 100;
const PROBE_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_PROBE_BYTES: u64 = 4096;

pub enum Port {
    Ours(TcpListener),
    /// A board is there already, and will do.
    OfAnotherBoard(u16),
}

/// With no port asked for, it takes the first free one from the usual one up.
pub fn choose(asked: Option<u16>, may_use_another_board: bool) -> Result<Port> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    if let Some(port) = asked {
        return bind(port).map(Port::Ours).with_context(|| format!("cannot listen on port {port}"));
    }
    let usual = std::env::var(USUAL_PORT_VARIABLE).ok().and_then(|port| port.parse().ok());
    let usual = usual.unwrap_or(USUAL_PORT);
    let last = usual.saturating_add(PORTS_TRIED - 1);
    for port in usual..=last {
        let chosen = match bind(port) {
            Ok(listener) => Port::Ours(listener),
            Err(_) if may_use_another_board && has_board(port).unwrap_or(false) => {
                Port::OfAnotherBoard(port)
            }
            Err(_) => continue,
        };
        if port != usual {
            warn(format_args!(
                "Port {usual} is taken, so the board is on port {port}. The browser keeps games for \
                 each port apart: to bring yours over, use Save all and Load, under My games."
            ));
        }
        return Ok(chosen);
    }
    bail!("cannot listen on any port from {usual} to {last}: choose one with --port")
}

/// Every release of the board answers this route, and needs no token for it.
fn has_board(port: u16) -> io::Result<bool> {
    let address = (Ipv4Addr::LOCALHOST, port).into();
    let mut stream = TcpStream::connect_timeout(&address, PROBE_TIMEOUT)?;
    stream.set_read_timeout(Some(PROBE_TIMEOUT))?;
    write!(
        stream,
        "POST /api/progress HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\nContent-Length: 2\r\n\r\n{{}}"
    )?;
    let answer = io::read_to_string(stream.take(MAX_PROBE_BYTES))?;
    Ok(answer.starts_with("HTTP/1.1 200") && answer.contains("{\"solved\":"))
}
