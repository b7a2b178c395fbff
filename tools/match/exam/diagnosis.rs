//! Names a bug only if an experiment shows it: the engine goes wrong again and again where that bug
//! would matter, and not in like positions where it would not.

use chessquito_core::{Color, Move, Position, Reason};
use serde::Serialize;

use super::bugs::{self, Bug};
use super::kinds::Kind;
use super::lookahead::{favourites, is_capture, reversed_favourites};
use super::paper::Task;

/// A count of fewer positions, or of fewer pairs, shows nothing.
const MIN_CASES: usize = 6;

#[derive(Serialize)]
pub struct LikelyBug {
    #[serde(flatten)]
    pub bug: Bug,
    /// What the experiment showed, in sentences.
    pub evidence: String,
}

/// An ending or a tactic, with the legal move that the engine played.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub task: &'a Task,
    pub mv: Move,
}

impl Played<'_> {
    fn is_right(self) -> bool {
        self.task.question.right.contains(&self.mv)
    }

    fn is_capture(self) -> bool {
        is_capture(self.task.position(), self.mv)
    }
}

/// So many cases, of so many.
#[derive(Clone, Copy)]
struct Share(usize, usize);

impl Share {
    fn of<T>(cases: impl Iterator<Item = T>, counts: impl Fn(T) -> bool) -> Self {
        cases.fold(Self(0, 0), |Self(some, all), case| {
            Self(some + usize::from(counts(case)), all + 1)
        })
    }

    fn at_least(self, percent: usize) -> bool {
        self.1 >= MIN_CASES && 100 * self.0 >= percent * self.1
    }

    fn at_most(self, percent: usize) -> bool {
        self.1 >= MIN_CASES && 100 * self.0 <= percent * self.1
    }

    fn is_most(self) -> bool {
        self.at_least(60)
    }

    fn is_nearly_all(self) -> bool {
        self.at_least(85)
    }

    fn is_all_but_slips(self) -> bool {
        self.at_least(93)
    }

    fn is_hardly_any(self) -> bool {
        self.at_most(10)
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {}", self.0, self.1)
    }
}

const PLAIN_COUNT_LOSS: Kind = Kind::CountLoss { looks_ahead: true };
const HIDDEN_COUNT_LOSS: Kind = Kind::CountLoss { looks_ahead: false };

/// The twins in both of which an engine played a legal move.
pub struct Experiments<'a>(pub Vec<[Played<'a>; 2]>);

type Shown = Option<(Bug, String)>;

impl<'a> Experiments<'a> {
    /// The first bug that shows. It may spoil the later experiments, so those name no other.
    pub fn likely_bug(&self) -> Option<LikelyBug> {
        let experiments = [
            Self::reversed_endings,
            Self::reversed_for_one_colour,
            Self::reversed_evaluation,
            Self::count_never_restarted,
            Self::shallow_search,
            Self::count_ignored_or_late,
            Self::count_early,
            Self::win_taken_for_draw,
            Self::material_ignored,
            Self::no_search,
        ];
        let (bug, evidence) = experiments.iter().find_map(|experiment| experiment(self))?;
        Some(LikelyBug { bug, evidence })
    }

    fn pairs(&self, kind: Kind) -> impl Iterator<Item = [Played<'a>; 2]> {
        self.0.iter().copied().filter(move |[twin, _]| twin.task.kind == Some(kind))
    }

    fn played(&self, is_wanted: impl Fn(Kind) -> bool) -> impl Iterator<Item = Played<'a>> {
        self.0.iter().flatten().copied().filter(move |twin| twin.task.kind.is_some_and(&is_wanted))
    }

    fn wrong_among(&self, is_wanted: impl Fn(Kind) -> bool) -> Share {
        Share::of(self.played(is_wanted), |played| !played.is_right())
    }

    fn wrong(&self, kind: Kind) -> Share {
        self.wrong_among(|own| own == kind)
    }

    /// The tactics in which it played one of the moves that this search chooses among.
    fn plays_as(&self, search: fn(&Position, u8) -> Vec<Move>, plies: u8) -> Share {
        let tactics = self.played(|kind| kind.reason().is_none());
        Share::of(tactics, |played| search(played.task.position(), plies).contains(&played.mv))
    }

    /// Whether it takes the other side's best reply into account, whatever the count is.
    fn sees_replies(&self) -> bool {
        self.wrong_among(|kind| matches!(kind, Kind::Tactic(2) | Kind::ChoiceOfCaptures))
            .at_most(20)
    }

    fn reversed_endings(&self) -> Shown {
        Color::ALL.into_iter().find_map(|color| {
            let own = |kind| self.pairs(kind).map(move |twins| twins[color as usize]);
            let avoided = Share::of(own(Kind::CountWin), Played::is_capture);
            let chosen = Share::of(own(PLAIN_COUNT_LOSS), |played| !played.is_capture());
            (avoided.is_nearly_all() && chosen.is_nearly_all()).then(|| {
                let evidence = format!(
                    "As {color}, it avoided the end of the game in {avoided} positions where that wins, and chose it in {chosen} where it loses."
                );
                (bugs::REVERSED_ENDINGS, evidence)
            })
        })
    }

    fn reversed_for_one_colour(&self) -> Shown {
        Color::ALL.into_iter().find_map(|color| {
            let only_other = Share::of(self.pairs(Kind::FreePiece), |twins| {
                !twins[color as usize].is_right() && twins[!color as usize].is_right()
            });
            only_other.at_least(80).then(|| {
                let evidence = format!(
                    "In {only_other} pairs of twins, it took a free piece as {}, and left it as {color}.",
                    !color
                );
                (bugs::REVERSED_FOR_ONE_COLOUR, evidence)
            })
        })
    }

    fn reversed_evaluation(&self) -> Shown {
        let left = self.wrong(Kind::FreePiece);
        if !left.is_most() {
            return None;
        }
        let alike = (1..=4)
            .map(|plies| self.plays_as(reversed_favourites, plies))
            .find(|share| share.is_all_but_slips())?;
        let evidence = format!(
            "It left {left} free pieces, and in {alike} tactics it played as a search would that tries to lose points."
        );
        Some((bugs::REVERSED_EVALUATION, evidence))
    }

    /// After any capture the count is 0, so it cannot change which capture is the best.
    fn count_never_restarted(&self) -> Shown {
        let pairs = || self.pairs(Kind::ChoiceOfCaptures);
        let changed = Share::of(pairs(), |[low, high]| {
            low.is_right() && !high.is_right() && high.is_capture()
        });
        let is_steady = Share::of(pairs(), |[low, _]| low.is_right()).at_least(90);
        (changed.is_most() && is_steady).then(|| {
            let evidence = format!(
                "In {changed} pairs of twins, it chose the right capture at a low count, and another capture at the highest."
            );
            (bugs::NEVER_RESTARTS, evidence)
        })
    }

    fn shallow_search(&self) -> Shown {
        let deeper = self.wrong_among(|kind| matches!(kind, Kind::Tactic(3) | Kind::CountWinIn(3)));
        if !deeper.at_least(30) || self.wrong(Kind::CountWinIn(3)).0 == 0 {
            return None;
        }
        let can_capture = self.played(|_| true).filter(|played| {
            let position = played.task.position();
            position.legal_moves().into_iter().any(|mv| is_capture(position, mv))
        });
        let habits = [
            (self.plays_as(favourites, 1), "played as a search of one ply would", "tactics"),
            (self.plays_as(favourites, 2), "played as a search of two plies would", "tactics"),
            (Share::of(can_capture, Played::is_capture), "captured", "positions where it could"),
        ];
        let (share, habit, cases) =
            habits.into_iter().find(|(share, ..)| share.is_all_but_slips())?;
        let evidence = format!(
            "It {habit} in {share} {cases}, and went wrong in {deeper} that need a third ply."
        );
        Some((bugs::SHALLOW, evidence))
    }

    fn count_ignored_or_late(&self) -> Shown {
        let (wins, losses) = (self.wrong(Kind::CountWin), self.wrong(HIDDEN_COUNT_LOSS));
        let is_sound_otherwise = self.wrong(PLAIN_COUNT_LOSS).is_hardly_any()
            && self.wrong_among(|kind| matches!(kind, Kind::WinAtOnce { .. })).is_hardly_any();
        if !wins.at_least(40) || !is_sound_otherwise || !self.sees_replies() {
            None
        } else if losses.at_least(40) {
            let evidence = format!(
                "It missed {wins} wins in one move at the quiet limit, and walked into {losses} such losses. It sees the other endings."
            );
            Some((bugs::MISSES_COUNT, evidence))
        } else if losses.is_hardly_any() {
            let evidence = format!(
                "It sees a loss at the quiet limit, but missed {wins} wins that one more ply would undo. So it ends the game a ply late."
            );
            Some((bugs::COUNT_OFF_BY_ONE, evidence))
        } else {
            None
        }
    }

    fn count_early(&self) -> Shown {
        let too_soon = Share::of(self.pairs(Kind::CaptureBeforeReply), |[lower, higher]| {
            lower.is_right() && !higher.is_capture()
        });
        let sees_the_end = self.wrong(Kind::CountWin).is_hardly_any();
        (too_soon.at_least(70) && sees_the_end && self.sees_replies()).then(|| {
            let evidence = format!(
                "In {too_soon} pairs of twins, it rightly captured with three plies left to the quiet limit, and waited with two. So it ends the game a ply early."
            );
            (bugs::COUNT_OFF_BY_ONE, evidence)
        })
    }

    /// A draw is worth having only to the side that is behind.
    fn win_taken_for_draw(&self) -> Shown {
        let wrong = |reason, looks_ahead| self.wrong(Kind::WinAtOnce { reason, looks_ahead });
        let mut shown = Vec::new();
        for (reason, bug) in [
            (Reason::Elimination, bugs::MISSES_ELIMINATION),
            (Reason::Blocked, bugs::MISSES_BLOCKING),
            (Reason::Checkmate, bugs::MISSES_CHECKMATE),
            (Reason::Stalemate, bugs::MISSES_STALEMATE),
        ] {
            let (ahead, behind) = (wrong(reason, true), wrong(reason, false));
            if ahead.at_least(35) && behind.at_most(15) {
                let evidence = format!(
                    "It missed {ahead} wins by {reason} when it was ahead, and {behind} when it was behind."
                );
                shown.push((bug, evidence));
            }
        }
        let sees_the_count = self.wrong(Kind::CountWin).is_hardly_any()
            && self.wrong(Kind::CaptureBeforeReply).at_most(35);
        let as_one = |(_, first), (_, second)| (bugs::MISSES_NO_MOVE, format!("{first} {second}"));
        shown.into_iter().reduce(as_one).filter(|_| sees_the_count)
    }

    fn material_ignored(&self) -> Shown {
        let left = self.wrong(Kind::FreePiece);
        // An engine that hardly ever makes a good capture is avoiding them, which has other causes.
        let missed =
            self.wrong_among(|kind| matches!(kind, Kind::FreePiece | Kind::CaptureBeforeReply));
        let endings = self.wrong_among(|kind| kind.reason().is_some());
        (left.is_most() && !missed.at_least(95) && endings.0 == 0).then(|| {
            (
                bugs::IGNORES_MATERIAL,
                format!("It got every ending right, but left {left} free pieces."),
            )
        })
    }

    fn no_search(&self) -> Shown {
        let left = self.wrong(Kind::FreePiece);
        let at_once = self.wrong_among(|kind| matches!(kind, Kind::WinAtOnce { .. }));
        // Most moves are right in these, so only an engine that avoids a win misses nearly all.
        let avoids_wins = self.wrong(Kind::CountWin).is_nearly_all();
        (left.is_most() && at_once.is_most() && !avoids_wins).then(|| {
            (
                bugs::AIMLESS,
                format!("It left {left} free pieces, and missed {at_once} wins in one move."),
            )
        })
    }
}
