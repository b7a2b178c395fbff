//! Closes a plan's holes, the dearest first.

use std::collections::BTreeMap;

use chessquito_core::{Color, Game, Move, Position};

use crate::draft::{Draft, extended};
use crate::games::{self, Opponent, ROBOT};
use crate::reach::{Reach, next_turns};
use crate::truth::{Truth, after};

/// There are more only if a hole is left where there may be none.
const MAX_EXCEPTIONS: usize = 12;
/// A position whose holes cost less than this share of all games is not worth an exception.
const LEAST_WEIGHT: f64 = 0.0003;
const GAMES_AGAINST_ROBOT: u64 = 40;
const ENOUGH_AGAINST_ROBOT: f64 = 0.25;

/// What the holes from some position on give away. The fields are compared in order.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Loss {
    /// The holes where there may be none.
    forbidden: f64,
    weight: f64,
    /// The share of all games against the strong defence.
    pub strong: f64,
    pub holes: f64,
}

impl Loss {
    fn add(&mut self, other: Self, factor: f64) {
        self.forbidden += factor * other.forbidden;
        self.weight += factor * other.weight;
        self.strong += factor * other.strong;
        self.holes += factor * other.holes;
    }
}

/// The best exception for a position and its mirror images, and what it saves.
struct Candidate {
    game: Game,
    drop: Move,
    gain: Loss,
}

/// Tries every defence and every tie.
struct Walk<'a> {
    truth: &'a mut Truth,
    draft: &'a Draft,
    /// By their mirror keys. It is `None` if they are not wanted.
    candidates: Option<BTreeMap<u64, Candidate>>,
}

/// Adds the exceptions, and gives what is still lost.
pub fn add(truth: &mut Truth, draft: &mut Draft, start: Position, reach: Reach) -> Loss {
    let (start, most) = (Game::new(start), draft.by_heart.len() + MAX_EXCEPTIONS);
    let mut has_tried_robot = false;
    loop {
        let mut walk = Walk { truth, draft, candidates: Some(BTreeMap::new()) };
        let loss = walk.loss_from(&start, reach);
        let candidates = walk.candidates.unwrap_or_default().into_values();
        let best =
            candidates.reduce(|best, other| if other.gain > best.gain { other } else { best });
        if loss.forbidden == 0.0 && !has_tried_robot {
            has_tried_robot = true;
            beat_robot(truth, draft, &start);
            continue;
        }
        match best {
            Some(Candidate { game, drop, .. })
                if draft.by_heart.len() < most || loss.forbidden > 0.0 =>
            {
                *draft = draft.with(&game, drop);
            }
            _ => return loss,
        }
    }
}

/// The Robot always defends in the same way. If the plan seldom wins that game, one other drop may.
fn beat_robot(truth: &mut Truth, draft: &mut Draft, start: &Game) {
    let share_won = |truth: &mut Truth, draft: &Draft| {
        games::share_won(
            truth,
            draft,
            start.position(),
            Opponent::Level(ROBOT),
            GAMES_AGAINST_ROBOT,
        )
    };
    let mut best = (share_won(truth, draft), draft.clone());
    let mut line = vec![start.clone()];
    while let Some(game) = line.last().filter(|game| game.position().hand(Color::White).len() > 1) {
        let drop = draft.moves(game.position())[0];
        let reply = games::engine_move(truth, &after(game.position(), drop), ROBOT, 0);
        line.push(extended(game, [drop, reply]));
    }
    // The last drop comes first, since another drop there leaves no new holes.
    for game in line[1..].iter().rev() {
        if best.0 >= ENOUGH_AGAINST_ROBOT {
            break;
        }
        for drop in truth.winning_moves(game.position()) {
            let other = draft.with(game, drop);
            let share = share_won(truth, &other);
            if share > best.0 {
                best = (share, other);
            }
        }
    }
    *draft = best.1;
}

impl Walk<'_> {
    fn loss_from(&mut self, game: &Game, reach: Reach) -> Loss {
        let position = game.position();
        let drops = self.draft.moves(position);
        let mut loss = Loss::default();
        for &drop in &drops {
            loss.add(self.loss_after(game, drop, reach.times(1.0 / drops.len() as f64)), 1.0);
        }
        let is_dear = loss.forbidden > 0.0 || loss.weight > LEAST_WEIGHT;
        if let Some(candidates) = &mut self.candidates
            && is_dear
            && self.draft.drop_by_heart(position).is_none()
        {
            let mut trial = Walk { truth: self.truth, draft: self.draft, candidates: None };
            let (drop, left) = trial.best_drop(game, reach);
            let new = || Candidate { game: game.clone(), drop, gain: Loss::default() };
            let gain = &mut candidates.entry(position.mirror_key()).or_insert_with(new).gain;
            gain.add(loss, 1.0);
            gain.add(left, -1.0);
        }
        loss
    }

    fn loss_after(&mut self, game: &Game, drop: Move, reach: Reach) -> Loss {
        let (position, mut loss) = (game.position(), Loss::default());
        if !self.truth.wins(position, drop) {
            let forbidden = f64::from(reach.must_hold());
            return Loss { forbidden, weight: reach.weight(), strong: reach.strong, holes: 1.0 };
        }
        if position.hand(Color::White).len() > 1 {
            for turn in next_turns(self.truth, position, drop, reach) {
                loss.add(self.loss_from(&extended(game, [drop, turn.reply]), turn.reach), 1.0);
            }
        }
        loss
    }

    /// The drop that loses least. Of equals, it is the one that wins soonest.
    fn best_drop(&mut self, game: &Game, reach: Reach) -> (Move, Loss) {
        let drops = self.truth.winning_moves(game.position());
        let losses = drops.into_iter().map(|drop| (drop, self.loss_after(game, drop, reach)));
        losses
            .reduce(|best, other| if other.1 < best.1 { other } else { best })
            .expect("White wins")
    }
}
