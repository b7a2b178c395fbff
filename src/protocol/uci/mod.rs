//! The UCI-like protocol: runs each command in turn.

mod go;
mod parse;
mod print;

use std::collections::BTreeSet;
use std::io;

use anyhow::{Result, anyhow, bail};

use super::inbox::{Inbox, Message};
use super::{Output, Settings, options};
use crate::rules::Position;
use crate::text::quote;

pub(super) enum Exit {
    Quit,
    ToXboard,
}

/// What a command leaves to be done.
enum Reply {
    Nothing,
    Text(String),
    Search(parse::Go),
    Exit(Exit),
}

struct Session<'a> {
    settings: &'a mut Settings,
    position: Position,
    /// The commands and rule options whose last use was refused. While there is one, the board is
    /// not what the caller meant, and nothing is answered for it.
    refused: BTreeSet<&'static str>,
}

pub(super) fn run(inbox: &Inbox, output: &Output, settings: &mut Settings) -> io::Result<Exit> {
    let position = Position::new(settings.rules);
    let mut session = Session { settings, position, refused: BTreeSet::new() };
    loop {
        let message = inbox.next();
        match session.execute(&message) {
            Ok(Reply::Nothing) => {}
            Ok(Reply::Text(text)) => output.say(text)?,
            Ok(Reply::Search(go)) => {
                go::run(go, &session.position, session.settings, inbox, output)?
            }
            Ok(Reply::Exit(exit)) => return Ok(exit),
            Err(error) => {
                output.say(format_args!("info string error: {error:#}"))?;
                if message.keyword == "go" {
                    output.say("bestmove (none)")?;
                }
            }
        }
    }
}

impl Session<'_> {
    fn execute(&mut self, message: &Message) -> Result<Reply> {
        // A command that shapes the board counts as refused until it has succeeded.
        let subject = subject(message);
        self.refused.extend(subject);
        if let Some(error) = &message.too_long {
            bail!(error.clone());
        }
        let reply = self.dispatch(&message.keyword, message.arguments())?;
        self.refused.retain(|&refused| Some(refused) != subject);
        Ok(reply)
    }

    fn dispatch(&mut self, keyword: &str, arguments: &str) -> Result<Reply> {
        match keyword {
            "uci" => return Ok(Reply::Text(print::handshake(self.settings.starting_rules))),
            "isready" => return Ok(Reply::Text("readyok".into())),
            "help" => return Ok(Reply::Text(print::HELP.into())),
            "status" => return Ok(Reply::Text(print::status(self.board(keyword)?))),
            "legal" => {
                let moves = self.board(keyword)?.legal_moves();
                return Ok(Reply::Text(
                    moves.iter().fold("legal".into(), |line, mv| format!("{line} {mv}")),
                ));
            }
            "d" => {
                let position = self.board(keyword)?;
                return Ok(Reply::Text(format!(
                    "{}\nRules: {}\nFen: {position}",
                    position.diagram(),
                    position.rules()
                )));
            }
            "go" => return Ok(Reply::Search(parse::go(arguments, self.board(keyword)?)?)),
            "quit" => return Ok(Reply::Exit(Exit::Quit)),
            "xboard" => return Ok(Reply::Exit(Exit::ToXboard)),
            "position" => self.position = parse::position(arguments, self.settings.rules)?,
            "ucinewgame" => self.start_game(),
            "newgame" => {
                let rules = &mut self.settings.rules;
                *rules = rules.with_variant(parse::variant(arguments)?.unwrap_or(rules.variant()));
                self.refused.clear();
                self.start_game();
            }
            "setoption" => {
                let (name, value) = parse::option(arguments)?;
                self.settings.set(&name, value)?;
                if options::is_rule(options::find(&name)?.0) {
                    self.start_game();
                }
            }
            "debug"
                if !["", "on", "off"].iter().any(|mode| mode.eq_ignore_ascii_case(arguments)) =>
            {
                bail!("debug takes on or off, not {}", quote(arguments))
            }
            // Any search that these were meant for has already seen them in the queue.
            "stop" | "ponderhit" | "debug" => {}
            _ => bail!(
                "unknown command {}; try \"help\"",
                quote(format!("{keyword} {arguments}").trim())
            ),
        }
        Ok(Reply::Nothing)
    }

    fn start_game(&mut self) {
        self.position = Position::new(self.settings.rules);
        self.settings.engine.clear();
    }

    fn board(&self, command: &str) -> Result<&Position> {
        match self.refused.first() {
            Some(refused) => {
                Err(anyhow!("\"{command}\" has no board, since the last {refused} was refused"))
            }
            None => Ok(&self.position),
        }
    }
}

/// The name under which a refusal of this command is remembered, if it shapes the board.
fn subject(message: &Message) -> Option<&'static str> {
    match message.keyword.as_str() {
        "position" => Some("position"),
        "newgame" => Some("newgame"),
        // Its words are searched, so that `setoption name QuietLimit 10` counts as well.
        "setoption" => {
            let words = message.arguments().split_whitespace().take(2);
            let names = words.filter_map(|word| Some(options::find(word).ok()?.0));
            names.into_iter().find(|name| options::is_rule(name))
        }
        _ => None,
    }
}
