//! Names the bug that best explains an engine's answers to the endings and the tactics.

use chessquito_core::{Color, Move, Reason};
use serde::Serialize;

use super::flaws::{Flaw, Forecast};
use super::paper::{Paper, Part, Task};

/// How often an engine that has a model's flaw plays a move that the model rules out. Of its other
/// moves, half are taken to be the model's likely ones.
const SURPRISES: f64 = 0.01;
/// The same for the sound model, which so stands for an engine that errs by chance too.
const SLIPS: f64 = 0.06;
/// A bug is named only if its model allows this share of the answers, and makes them a thousand
/// times likelier than the sound model does.
const MIN_EXPLAINED: f64 = 0.9;
const MIN_ODDS: f64 = 1000.0;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Bug {
    /// A word for programs.
    pub code: &'static str,
    /// What the engine does, to follow its name.
    pub text: &'static str,
    pub advice: &'static str,
}

const MISSES_COUNT: Bug = Bug {
    code: "count-as-draw",
    text: "misses wins by the count",
    advice: "When the quiet limit is reached, the game is over, and the side with more points wins. It is a draw only if the points are equal. Test for this at every node of the search.",
};
const NEVER_RESTARTS: Bug = Bug {
    code: "count-never-restarted",
    text: "never restarts the count after a capture",
    advice: "A capture sets the quiet count back to 0, both in the moves that \"position\" lists and in those of the search.",
};
const COUNT_OFF_BY_ONE: Bug = Bug {
    code: "count-off-by-one",
    text: "has the count off by one ply",
    advice: "The game ends as soon as the quiet count reaches the limit. Every move of either side that takes nothing adds one, and drops add nothing.",
};
const MISSES_STALEMATE: Bug = Bug {
    code: "stalemate-as-draw",
    text: "misses wins by stalemate",
    advice: "Stalemate is no draw in this game. A player who has no legal move loses, even if their king is not attacked.",
};
const MISSES_CHECKMATE: Bug = Bug {
    code: "checkmate-as-draw",
    text: "misses wins by checkmate",
    advice: "A player who is in check and has no legal move loses, whatever the points are.",
};
const MISSES_ELIMINATION: Bug = Bug {
    code: "elimination-as-draw",
    text: "misses wins by taking the last piece",
    advice: "A player who has no piece left loses. It is no stalemate, and no draw.",
};
const MISSES_BLOCKING: Bug = Bug {
    code: "blocked-as-draw",
    text: "misses wins by blocking",
    advice: "When a player has pieces and no move, the side with more points wins. It is no stalemate, and a draw only if the points are equal.",
};
const MISSES_NO_MOVE: Bug = Bug {
    code: "no-move-as-draw",
    text: "misses wins that leave the other side no move",
    advice: "Having no move is no draw by stalemate. A player with no piece loses, and so does a king that cannot move. If pawns are blocked, the points decide.",
};
const WRONG_SIGN: Bug = Bug {
    code: "wrong-sign",
    text: "has the wrong sign for one colour",
    advice: "Some score is for White where it should be for the player to move, or the other way round. Look at the evaluation, and at the scores of finished games.",
};
const SHALLOW: Bug = Bug {
    code: "shallow",
    text: "does not look three plies ahead",
    advice: "It plays as if it stopped after one or two plies. Search at least three: a move, every reply, and a move again. Test whether the game is over before you test the depth.",
};
const AIMLESS: Bug = Bug {
    code: "no-search",
    text: "plays as if by chance",
    advice: "Its moves follow neither the points nor the end of the game. Start by trying each move, and choosing the one that leaves it the most points.",
};
const IGNORES_MATERIAL: Bug = Bug {
    code: "ignores-material",
    text: "does not play for points",
    advice: "It sees the end of a game, but passes over pieces that it could win. Where the search stops, score a position by its own points less the other side's.",
};

impl Flaw {
    fn bug(self) -> Option<Bug> {
        Some(match self {
            Self::None => return None,
            Self::Draws(Reason::QuietLimit) | Self::NoCount => MISSES_COUNT,
            Self::Draws(Reason::Stalemate) => MISSES_STALEMATE,
            Self::Draws(Reason::Checkmate) => MISSES_CHECKMATE,
            Self::Draws(Reason::Elimination) => MISSES_ELIMINATION,
            Self::Draws(Reason::Blocked) => MISSES_BLOCKING,
            Self::DrawsWhenStuck => MISSES_NO_MOVE,
            Self::LimitOff(_) => COUNT_OFF_BY_ONE,
            Self::NoRestartInSearch | Self::NoRestart | Self::NoRestartOnce => NEVER_RESTARTS,
            Self::Reversed { .. } => WRONG_SIGN,
            Self::Shallow(_) | Self::Greedy | Self::Grabs => SHALLOW,
            Self::Aimless => AIMLESS,
        })
    }
}

/// What each model would play in each ending and tactic of a paper.
pub struct Models<'a> {
    pub paper: &'a Paper,
    flaws: Vec<Flaw>,
    /// For each task, a forecast for each flaw. The main part has none.
    forecasts: Vec<Vec<Forecast>>,
}

impl<'a> Models<'a> {
    pub fn new(paper: &'a Paper) -> Self {
        let flaws = Flaw::all(paper.rules);
        let forecasts = |task: &Task| match task.part {
            Part::Main => Vec::new(),
            _ => flaws.iter().map(|flaw| flaw.forecast(&task.question.game)).collect(),
        };
        Self { paper, forecasts: paper.tasks.iter().map(forecasts).collect(), flaws }
    }

    /// `moves` are an engine's legal answers, each with the place of its task.
    pub fn likely_bugs(&self, moves: &[(usize, Move)]) -> Vec<Bug> {
        let is_ending = |index: usize| matches!(self.paper.tasks[index].part, Part::Ending(_));
        let probes = moves.iter().filter(|&&(index, _)| self.paper.tasks[index].part != Part::Main);
        let (endings, tactics): (Vec<_>, Vec<_>) =
            probes.partition(|&&(index, _)| is_ending(index));
        // Where an engine often fails to answer, the answers that it does give are no fair sample.
        let set = self.paper.tasks.iter().filter(|task| task.part != Part::Main).count();
        if ((endings.len() + tactics.len()) as f64) < MIN_EXPLAINED * set as f64 {
            return Vec::new();
        }
        let in_evaluation = self.bug_in_evaluation(&tactics);
        // A bad evaluation says nothing of how an engine ends games, but it may be that of no search.
        let evidence = match in_evaluation {
            Some(WRONG_SIGN) => endings.clone(),
            _ => [&endings[..], &tactics[..]].concat(),
        };
        let wrong_endings = endings.iter().filter(|&&answer| !self.is_right(answer)).count();
        let kept_tactics = tactics.iter().filter(|&&answer| self.is_right(answer)).count();
        let solves_tactics = 4 * kept_tactics >= 3 * tactics.len();
        let in_search =
            (wrong_endings > 0).then(|| self.best_fit(&evidence, solves_tactics)).flatten();
        match (in_search, in_evaluation) {
            (Some(bug), Some(WRONG_SIGN)) if ![WRONG_SIGN, AIMLESS].contains(&bug) => {
                vec![bug, WRONG_SIGN]
            }
            (Some(bug), _) => vec![bug],
            (None, Some(IGNORES_MATERIAL)) if wrong_endings > 0 => Vec::new(),
            (None, bug) => bug.into_iter().collect(),
        }
    }

    fn is_right(&self, (index, mv): (usize, Move)) -> bool {
        self.paper.tasks[index].question.right.contains(&mv)
    }

    /// The bug of the model under which these answers are likeliest, if that model fits them.
    fn best_fit(&self, answers: &[(usize, Move)], solves_tactics: bool) -> Option<Bug> {
        let log_likelihood = |model: usize| -> f64 {
            answers.iter().map(|&(index, mv)| libm::log(self.chance(model, index, mv))).sum()
        };
        // Late in a game, a count that is never restarted makes an engine grab pieces too.
        let models = (0..self.flaws.len())
            .filter(|&model| !(solves_tactics && self.flaws[model] == Flaw::Grabs));
        let ranked = models.map(|model| (model, log_likelihood(model)));
        // Of equals, the earlier flaw is the plainer.
        let (best, _) = ranked.min_by(|(_, one), (_, other)| other.total_cmp(one))?;
        let explained =
            answers.iter().filter(|(index, mv)| self.forecasts[*index][best].possible.contains(mv));
        let fits = explained.count() as f64 >= MIN_EXPLAINED * answers.len() as f64;
        let is_clear = log_likelihood(best) - log_likelihood(0) >= libm::log(MIN_ODDS);
        self.flaws[best].bug().filter(|_| fits && is_clear)
    }

    /// The chance that an engine with this model's flaw plays `mv`.
    fn chance(&self, model: usize, index: usize, mv: Move) -> f64 {
        let Forecast { likely, possible } = &self.forecasts[index][model];
        let legal = self.paper.tasks[index].position().legal_moves();
        let other = if self.flaws[model] == Flaw::None { SLIPS } else { SURPRISES };
        let half = (1.0 - other) / 2.0;
        let shares = [(half, likely), (half, possible), (other, &legal)];
        let holding = shares.into_iter().filter(|(_, moves)| moves.contains(&mv));
        holding.map(|(share, moves)| share / moves.len() as f64).sum()
    }

    fn bug_in_evaluation(&self, tactics: &[(usize, Move)]) -> Option<Bug> {
        let [white, black] = Color::ALL.map(|color| {
            let is_own =
                |&&(index, _): &&(usize, Move)| self.paper.tasks[index].position().turn() == color;
            let own = || tactics.iter().filter(is_own);
            let (asked, kept) =
                (own().count(), own().filter(|&&answer| self.is_right(answer)).count());
            (asked >= 8).then(|| kept as f64 / asked as f64)
        });
        let (worse, better) = (white?.min(black?), white?.max(black?));
        if worse <= 0.25 && better >= 0.75 {
            Some(WRONG_SIGN)
        } else {
            (better <= 1.0 / 3.0).then_some(IGNORES_MATERIAL)
        }
    }
}
