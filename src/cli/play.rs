//! `chessquito play`: a game in the terminal.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;

use super::words;
use crate::host::{BookArgs, Books, PositionArgs, explain, say};
use crate::text::{Lines, quote, spaced};
use crate::{Color, Engine, Game, Language, Level, Move, Piece, Record};

fn help(language: Language) -> String {
    let rook = language.letter(Piece::Rook);
    format!(
        "Type a drop such as {rook}@b2, or a move such as a1b2 or {rook}xa3.\n\
         Or type: moves, hint, undo, board, pgn, help, quit."
    )
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The side that you play
    #[arg(long, visible_alias = "color", value_enum, ignore_case = true, default_value = "white")]
    side: Side,
    /// The engine's level, from 0 (little better than random) to 20 (perfect)
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(0..=20))]
    level: u8,
    /// Makes the engine's moves repeatable
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    position: PositionArgs,
}

struct Table {
    game: Game,
    player: Color,
    language: Language,
    engine: Engine,
    books: Books,
    level: Level,
    seed: u64,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut table = Table {
        game: args.position.game()?,
        player: Color::ALL[args.side as usize],
        language: args.position.reading().language,
        engine: Engine::new(),
        books: args.book.open()?,
        level: Level::new(args.level).unwrap_or(Level::PERFECT),
        seed: args.seed.unwrap_or_else(|| fastrand::u64(..)),
    };
    let rules = table.game.start().rules();
    table.books.given_for(rules)?;
    say(format_args!(
        "ChessQuito, {rules}. You play {} against level {}.\n{}",
        table.player,
        args.level,
        help(table.language)
    ))?;
    table.advance()?;

    let mut lines = Lines::new(io::stdin().lock());
    // At a terminal the game stays open after its end, for those who want to take a move back.
    while table.game.position().ending().is_none() || io::stdin().is_terminal() {
        io::stdout().write_all(if table.game.position().ending().is_some() {
            b"undo, pgn or quit> "
        } else {
            b"> "
        })?;
        io::stdout().flush()?;
        match lines.next().transpose()?.map(|line| line.text) {
            Some(Ok(text))
                if ["quit", "exit", "resign"].contains(&text.trim().to_lowercase().as_str()) =>
            {
                break;
            }
            Some(Ok(text)) => table.obey(text.trim())?,
            Some(Err(error)) => say(error)?,
            None => return Ok(say("")?),
        }
    }
    Ok(())
}

impl Table {
    fn obey(&mut self, text: &str) -> Result<()> {
        let position = *self.game.position();
        match text.to_lowercase().as_str() {
            "" => {}
            "help" | "?" => say(help(self.language))?,
            "board" => self.show()?,
            "pgn" => say(Record::new(self.game.clone()).to_string().trim_end())?,
            "moves" | "legal" => {
                say(spaced(position.legal_moves().into_iter().map(|mv| self.san(mv))))?
            }
            "hint" => {
                self.books.equip(&mut self.engine, position.rules())?;
                say(self.engine.best_move(&position).map_or("The game is over.".into(), |best| {
                    format!(
                        "Hint: {}. {}.",
                        self.san(best.mv),
                        words::verdict(&position, best.value)
                    )
                }))?;
            }
            "undo" => self.undo()?,
            _ => match position.parse_move_in(self.language, text) {
                Ok(mv) => {
                    self.game.play(mv)?;
                    self.advance()?;
                }
                Err(cause) => {
                    say(format_args!("{} is illegal: {}.", quote(text), explain(&cause.into())))?
                }
            },
        }
        Ok(())
    }

    /// A legal move, in the letters that the player types.
    fn san(&self, mv: Move) -> String {
        self.game.position().san_in(self.language, mv).unwrap_or_else(|_| mv.to_string())
    }

    /// Takes back the player's last move, and all after it.
    fn undo(&mut self) -> io::Result<()> {
        if !self.game.plies().any(|(position, _)| position.turn() == self.player) {
            return say("You have no move to take back.");
        }
        while self.game.undo().is_some() && self.game.position().turn() != self.player {}
        self.show()
    }

    /// Lets the engine move if it is its turn, and shows the board.
    fn advance(&mut self) -> Result<()> {
        let position = *self.game.position();
        if position.turn() != self.player {
            if self.level.needs_book() {
                self.books.equip(&mut self.engine, position.rules())?;
            }
            if let Some(mv) = self.engine.choose_move(&position, self.level, self.seed) {
                let check = if position.in_check() { "Check! " } else { "" };
                say(format_args!("{check}{} plays {}.", position.turn(), self.san(mv)))?;
                self.game.play(mv)?;
            }
        }
        Ok(self.show()?)
    }

    fn show(&self) -> io::Result<()> {
        let position = self.game.position();
        say(position.diagram_in(self.language))?;
        match position.ending() {
            Some(ending) => say(words::ending(position, ending)),
            None if position.in_check() => say("Check! Your king is attacked."),
            None => Ok(()),
        }
    }
}
