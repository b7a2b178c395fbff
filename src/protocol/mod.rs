//! The text protocols, as lines in and lines out: the one of `protocol.md`, and XBoard's.
//!
//! A [`Session`] starts no thread and reads no input. Its host puts lines in the [`Inbox`], and
//! calls [`Session::run`]. Lines that another thread sends meanwhile can interrupt a search.

mod auto_book;
mod books;
mod clock;
mod host;
mod inbox;
mod message;
mod options;
mod perft;
mod player;
mod search;
mod session;
mod settings;
mod uci;
mod xboard;

pub use host::{Activity, Host, Solving};
pub use inbox::Inbox;
pub use options::{Kind as OptionKind, check_option_name};
pub use perft::divide;
pub use player::{Player, SearchInfo};
pub use session::{Session, State};
