//! Runs each command in turn.

use std::collections::BTreeSet;
use std::io;

use anyhow::{Result, anyhow, bail};

use super::{board, go, parse, print};
use crate::protocol::host::Output;
use crate::protocol::inbox::Inbox;
use crate::protocol::message::{Message, UciCommand};
use crate::protocol::options;
use crate::protocol::settings::Settings;
use crate::text::quote;
use crate::{Color, Game, Position, Rules};

pub(in crate::protocol) enum Exit {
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

pub(in crate::protocol) struct Talk {
    game: Game,
    /// Whose turn it is for the caller, who may not know that the game has ended.
    turn: Color,
    /// The commands and rule options whose last use was refused. While there is one, the board is
    /// not what the caller meant, and nothing is answered for it.
    refused: BTreeSet<&'static str>,
    /// No other command runs before this has ended.
    running: Option<go::Running>,
}

impl Talk {
    pub fn new(rules: Rules) -> Self {
        Self {
            game: Game::new(Position::new(rules)),
            turn: Color::White,
            refused: BTreeSet::new(),
            running: None,
        }
    }

    /// Runs commands until one ends this protocol, or more input is needed.
    pub fn run(
        &mut self,
        inbox: &Inbox,
        output: &Output,
        settings: &mut Settings,
    ) -> io::Result<Option<Exit>> {
        loop {
            if let Some(go) = &mut self.running
                && go.advance((&self.game, self.turn), settings, inbox, output)?.is_pending()
            {
                return Ok(None);
            }
            self.running = None;
            let Some(message) = inbox.next() else { return Ok(None) };
            let command = message.as_uci();
            if !command.skipped.is_empty() && !command.name.is_empty() {
                output.say(print::skipped(command.skipped))?;
            }
            match self.execute(&message, settings) {
                Ok(Reply::Nothing) => {}
                Ok(Reply::Text(text)) => output.say(text)?,
                Ok(Reply::Search(go)) => {
                    if !go.skipped.is_empty() {
                        output.say(print::error(go.complaint()))?;
                    }
                    self.running =
                        Some(go::Running::start(go, *self.game.position(), inbox, output));
                }
                Ok(Reply::Exit(exit)) => return Ok(Some(exit)),
                Err(error) => {
                    output.say(print::error(error))?;
                    if command.name == "go" {
                        output.say("bestmove (none)")?;
                    }
                }
            }
        }
    }

    fn execute(&mut self, message: &Message, settings: &mut Settings) -> Result<Reply> {
        // A command that shapes the board counts as refused until it has succeeded.
        let command = message.as_uci();
        let subject = board::subject(&command);
        self.refused.extend(subject);
        if let Some(error) = &message.error {
            bail!(error.clone());
        }
        let reply = self.dispatch(&command, settings)?;
        self.refused.retain(|&refused| Some(refused) != subject);
        Ok(reply)
    }

    fn dispatch(&mut self, command: &UciCommand, settings: &mut Settings) -> Result<Reply> {
        let UciCommand { name: keyword, arguments, .. } = *command;
        match keyword {
            "uci" => return Ok(Reply::Text(print::handshake(settings))),
            "isready" => {
                // Reading a book takes milliseconds, which are better spent before the clock runs.
                settings.look_for_book(settings.rules);
                return Ok(Reply::Text("readyok".into()));
            }
            "help" => return Ok(Reply::Text(print::HELP.into())),
            _ if board::is_question(keyword) => {
                return Ok(Reply::Text(board::answer(command, self.board(keyword)?)?));
            }
            "go" => return Ok(Reply::Search(parse::go(arguments, self.board(keyword)?)?)),
            "quit" => return Ok(Reply::Exit(Exit::Quit)),
            "xboard" => return Ok(Reply::Exit(Exit::ToXboard)),
            "position" => {
                (self.game, self.turn) =
                    parse::position(arguments, settings.rules, settings.claims_result)?;
            }
            "ucinewgame" => self.start_game(settings),
            "newgame" => {
                let rules = &mut settings.rules;
                *rules = rules.with_variant(parse::variant(arguments)?.unwrap_or(rules.variant()));
                self.refused.clear();
                self.start_game(settings);
            }
            "setoption" => {
                let (name, value) = parse::option(arguments)?;
                settings.set(&name, value)?;
                if options::is_rule(&name) {
                    self.start_game(settings);
                }
            }
            "debug"
                if !["", "on", "off"].iter().any(|mode| mode.eq_ignore_ascii_case(arguments)) =>
            {
                bail!("debug takes on or off, not {}", quote(arguments))
            }
            // Any search that these were meant for has already seen them in the queue.
            "stop" | "ponderhit" | "debug" | "register" => {}
            _ => bail!("unknown command {}; try \"help\"", quote(command.skipped)),
        }
        Ok(Reply::Nothing)
    }

    fn start_game(&mut self, settings: &mut Settings) {
        (self.game, self.turn) = (Game::new(Position::new(settings.rules)), Color::White);
        settings.engine.clear();
    }

    fn board(&self, command: &str) -> Result<&Position> {
        match self.refused.first() {
            Some(refused) => {
                Err(anyhow!("\"{command}\" has no board, since the last {refused} was refused"))
            }
            None => Ok(self.game.position()),
        }
    }
}
