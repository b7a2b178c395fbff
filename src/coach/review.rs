//! Grades the moves of a game against perfect play.

use super::advice::{self, Comparison};
use super::explain::Mistake;
use super::message::Voice;
use super::sentence::{advice_sentence, sentence};
use super::{Grade, Tally, Why, decide};
use crate::engine::{Engine, MoveValue, perfect};
use crate::notation::Language;
use crate::rules::{Color, Game, Position};
use crate::search::{Searcher, Stopped};
use crate::stop::StopHandle;

/// One move of a game, and the best one in its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The position in which the move was played.
    pub position: Position,
    /// The move played.
    pub played: MoveValue,
    /// The same move if none is better, and otherwise the first of the best.
    pub best: MoveValue,
    /// The reason, if the move changed the outcome.
    pub why: Option<Why>,
}

impl Verdict {
    /// The grade of the move played.
    pub fn grade(&self) -> Grade {
        Grade::of(self.best.value, self.played.value)
    }

    /// The text of [`why`](Self::why), in a language and for a player. If the other side made the
    /// move, the text names both sides by their colours. With no player, it speaks to the mover.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Color, Engine, Language, Reading};
    ///
    /// let game = Reading::default().read("r3/4/4/1Q2 w\n5. Qb4")?.game;
    /// let verdict = &Engine::new().review(&game).verdicts[0];
    /// let french = verdict.reason(Language::French, None).unwrap();
    /// assert_eq!(french, "Ta dernière pièce peut être prise, en b4.");
    /// let for_black = verdict.reason(Language::English, Some(Color::Black)).unwrap();
    /// assert_eq!(for_black, "White's last piece can now be taken, on b4.");
    /// # Ok::<(), chessquito::ReadError>(())
    /// ```
    pub fn reason(&self, language: Language, player: Option<Color>) -> Option<String> {
        let why = self.why.as_ref()?;
        let (played, best) = (self.played.value.outcome(), self.best.value.outcome());
        let voice = voice(&self.position, player);
        Some(match &why.advice {
            Some(advice) => {
                let comparison = Comparison::new(&self.position, self.played.mv, advice, best);
                advice_sentence(&comparison, language, voice)
            }
            None => sentence(&decide::message(why, &self.position, played, best), language, voice),
        })
    }

    /// Rewrites the `text` of the reason in a language, as it is told to `player`, or else to the mover.
    pub fn write_reason(&mut self, language: Language, player: Option<Color>) {
        if let (Some(text), Some(why)) = (self.reason(language, player), &mut self.why) {
            if let Some(advice) = &mut why.advice {
                advice.text.clone_from(&text);
            }
            why.text = text;
        }
    }
}

/// Why `better` is a better move than `played`, as [`Verdict::reason`] would say it. There are no words
/// if it is not better, or if no rule of thumb prefers it.
pub fn comparison(
    position: &Position,
    [played, better]: [MoveValue; 2],
    language: Language,
    player: Option<Color>,
) -> Option<String> {
    let actions = [position.legal_action(played.mv).ok()?, position.legal_action(better.mv).ok()?];
    let advice = advice::about(position, actions).filter(|_| better.value > played.value)?;
    let comparison = Comparison::new(position, played.mv, &advice, better.value.outcome());
    Some(advice_sentence(&comparison, language, voice(position, player)))
}

fn voice(position: &Position, player: Option<Color>) -> Voice {
    let mover = position.turn();
    Voice { mover, is_to_mover: player.is_none_or(|player| player == mover) }
}

/// A game, judged by [`Engine::review`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// A verdict on each move, in order.
    pub verdicts: Vec<Verdict>,
}

impl Review {
    /// The index of the last move that changed the outcome. After it, the result was settled.
    pub fn turning_point(&self) -> Option<usize> {
        self.verdicts.iter().rposition(|verdict| verdict.grade() >= Grade::Mistake)
    }

    /// The grades of a player's moves.
    pub fn tally(&self, color: Color) -> Tally {
        let own = self.verdicts.iter().filter(|verdict| verdict.position.turn() == color);
        own.map(Verdict::grade).collect()
    }
}

impl Engine {
    /// Grades every move of a game, names a better one wherever there was one, and says why
    /// wherever the outcome changed.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Color, Engine, Grade, Reading};
    ///
    /// let game = Reading::default().read("1. R@a1 Q@d4")?.game;
    /// let review = Engine::new().review(&game);
    /// assert_eq!(review.verdicts[1].grade(), Grade::Slower);
    /// assert_eq!(review.verdicts[1].best.mv.to_string(), "R@d2");
    /// assert_eq!(review.tally(Color::White).accuracy(), Some(1.0));
    /// assert_eq!(review.turning_point(), None);
    /// # Ok::<(), chessquito::ReadError>(())
    /// ```
    pub fn review(&mut self, game: &Game) -> Review {
        self.without_limit(game.start(), |searcher| judge(searcher, game))
    }

    /// As [`review`](Self::review), or `None` if it is stopped first.
    pub fn review_until(&mut self, game: &Game, stop: &StopHandle) -> Option<Review> {
        self.until(game.start(), stop, |searcher| judge(searcher, game))
    }
}

/// Works from the end backwards, so that each search finds the later ones' work in the table.
pub(super) fn judge(searcher: &mut Searcher, game: &Game) -> Result<Review, Stopped> {
    let mut verdicts = Vec::new();
    let mut value = searcher.value(game.position().board)?;
    for (&position, mv) in game.plies().collect::<Vec<_>>().into_iter().rev() {
        let played = MoveValue { mv, value: value.one_ply_earlier() };
        value = searcher.value(position.board)?;
        let (mut best, mut why) = (MoveValue { mv, value }, None);
        if best != played
            && let Some(action) = perfect::best_action(searcher, position.board, value)?
        {
            best.mv = position.move_of(action);
            if value.outcome() != played.value.outcome() {
                let played = (position.legal_action(mv).expect("it was played"), played.value);
                let mistake = Mistake { position: &position, played, best: (action, value) };
                why = Some(mistake.explain(searcher)?);
            }
        }
        let mut verdict = Verdict { position, played, best, why };
        verdict.write_reason(Language::English, None);
        verdicts.push(verdict);
    }
    verdicts.reverse();
    Ok(Review { verdicts })
}
