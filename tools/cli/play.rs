//! `chessquito play`: a game in the terminal.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use chessquito_core::text::{self, quote, spaced};
use chessquito_core::{Color, Engine, Game, Grade, Language, Level, Move, Piece, Position, Record};
use chessquito_host::{BookArgs, Books, PositionArgs, explain, say};

use super::words;

fn help(language: Language) -> String {
    let rook = language.letter(Piece::Rook);
    format!(
        "Type a drop such as {rook}@b2, or a move such as a1b2 or {rook}xa3.\n\
         Or type: moves, hint, why, undo, board, pgn, help, quit."
    )
}

/// A legal line, in the letters of a language.
fn spelled(mut position: Position, line: &[Move], language: Language) -> String {
    spaced(line.iter().map_while(|&mv| {
        let san = position.san_in(language, mv).ok()?;
        position = position.play(mv).ok()?;
        Some(san)
    }))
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

struct TerminalGame {
    game: Game,
    player: Color,
    language: Language,
    engine: Engine,
    books: Books,
    level: Level,
    seed: u64,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut play = TerminalGame {
        game: args.position.game()?,
        player: Color::ALL[args.side as usize],
        language: args.position.reading().language,
        engine: Engine::new(),
        books: args.book.open()?,
        level: Level::new(args.level).unwrap_or(Level::PERFECT),
        seed: args.seed.unwrap_or_else(|| fastrand::u64(..)),
    };
    let rules = play.game.start().rules();
    play.books.given_for(rules)?;
    say(format_args!(
        "ChessQuito, {rules}. You play {} against level {}.\n{}",
        play.player,
        args.level,
        help(play.language)
    ))?;
    play.advance()?;

    let mut lines = text::lines(io::stdin().lock());
    // At a terminal the game stays open after its end, for those who want to take a move back.
    while play.game.position().ending().is_none() || io::stdin().is_terminal() {
        io::stdout().write_all(if play.game.position().ending().is_some() {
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
            Some(Ok(text)) => play.obey(text.trim())?,
            Some(Err(error)) => say(error)?,
            None => return Ok(say("")?),
        }
    }
    Ok(())
}

impl TerminalGame {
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
            "why" => self.judge_last_move()?,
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
        spelled(*self.game.position(), &[mv], self.language)
    }

    /// Says how good the player's last move was, and why.
    fn judge_last_move(&mut self) -> Result<()> {
        let own = self.game.plies().filter(|(position, _)| position.turn() == self.player).last();
        let Some((&position, mv)) = own else { return Ok(say("You have not moved yet.")?) };
        let mut game = Game::new(position);
        game.play(mv)?;
        self.books.equip(&mut self.engine, position.rules())?;
        let verdict = self.engine.review(&game).verdicts.remove(0);
        let spelled = |line: &[Move]| spelled(position, line, self.language);
        let [played, best] = [verdict.played, verdict.best].map(|valued| spelled(&[valued.mv]));
        Ok(say(match (&verdict.why, verdict.grade()) {
            (Some(why), grade) => {
                let line = spelled(&why.line);
                format!(
                    "{played} was a {}, and {best} was best. {}\nThe line: {line}",
                    grade.name(),
                    why.text
                )
            }
            (None, Grade::Best) => format!("{played} was a best move."),
            (None, _) => format!(
                "{played} kept the {}, though {best} was better.",
                verdict.played.value.outcome().name()
            ),
        })?)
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
