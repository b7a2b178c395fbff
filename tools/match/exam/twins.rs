//! Finds the endings and the tactics. They come as twins, which differ in one thing only: in their
//! colours, or in the count. An engine that gets just one twin right shows that this thing matters.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use chessquito_core::{Color, Engine, Game, Piece, Position, Reason, Rules, Setup, Square};
use chessquito_host::was_interrupted;

use super::conditions::fits;
use super::history::game_to;
use super::kinds::Kind;

/// The random positions that are tried for a kind. Under some rules, a kind has none.
const SAMPLES: usize = 300_000;
/// A rare kind is likeliest near its other positions. So after so many samples, every second one is
/// such a position, with so many pieces moved.
const FRESH_SAMPLES: usize = 3000;
const MOVED: usize = 3;

/// White's pieces are those of the player to move.
type Placed = (Square, Color, Piece);

/// What the twins of a kind are like, and where they are worth looking for.
struct Recipe {
    pairs: usize,
    pieces: RangeInclusive<usize>,
    /// The points of the player to move, less the other side's.
    lead: RangeInclusive<i32>,
    /// The quiet count of each twin.
    counts: [u8; 2],
    /// The player to move in each. If they differ, so does the colour of every piece.
    turns: [Color; 2],
}

impl Recipe {
    /// There is none if the quiet limit is too low for this kind.
    fn of(kind: Kind, rules: Rules) -> Option<Self> {
        // The count from which so many quiet plies end the game.
        let left = |plies: u8| rules.quiet_limit().checked_sub(plies);
        let ending = |pieces, lead, count| Self {
            pairs: 8,
            pieces,
            lead,
            counts: [count; 2],
            turns: Color::ALL,
        };
        // A side's first move after placement, where no bug in the count can matter yet.
        let tactic =
            |pairs| Self { pairs, pieces: 8..=8, lead: 0..=0, counts: [0, 1], turns: Color::ALL };
        Some(match kind {
            Kind::CountWin => ending(5..=6, 1..=2, left(1)?),
            Kind::CountLoss { .. } => ending(5..=6, -2..=-1, left(1)?),
            Kind::CountDraw => ending(3..=6, 0..=0, left(1)?),
            Kind::CountWinIn(plies) => ending(4..=6, 1..=1, left(plies)?),
            Kind::WinAtOnce { reason, looks_ahead } => {
                let pieces = if reason == Reason::Elimination { 2..=3 } else { 4..=6 };
                ending(pieces, if looks_ahead { 0..=2 } else { -3..=-1 }, 0)
            }
            Kind::MateInThree => ending(6..=7, -3..=1, 0),
            Kind::MateAtLimit => ending(5..=7, -4..=-1, left(1)?),
            Kind::FreePiece => tactic(12),
            Kind::Tactic(_) => tactic(6),
            // With no capture so far, the count is the same whether or not captures restart it.
            Kind::ChoiceOfCaptures => {
                let last = left(1).filter(|&last| last >= 2)?;
                let turn = Color::ALL[usize::from(last % 2)];
                Self { counts: [last % 2, last], turns: [turn; 2], ..tactic(16) }
            }
            Kind::CaptureBeforeReply => {
                let counts = [left(3)?, left(2)?];
                Self { pairs: 10, counts, turns: [Color::White; 2], ..ending(6..=6, 1..=3, 0) }
            }
        })
    }

    /// Each choice of pieces that it allows, on the first squares.
    fn materials(&self, rules: Rules) -> Vec<Vec<Placed>> {
        let all =
            Color::ALL.map(|color| rules.variant().pieces().map(|piece| (color, piece))).concat();
        let subset = |mask: u8| -> Vec<Placed> {
            let kept = all.iter().enumerate().filter(|(index, _)| mask >> index & 1 == 1);
            Square::all()
                .zip(kept)
                .map(|(square, (_, &(color, piece)))| (square, color, piece))
                .collect()
        };
        let points = |&(_, color, piece): &Placed| {
            i32::from(rules.piece_value(piece)) * if color == Color::White { 1 } else { -1 }
        };
        let kings =
            |pieces: &[Placed]| pieces.iter().filter(|(.., piece)| *piece == Piece::King).count();
        let is_wanted = |pieces: &Vec<Placed>| {
            self.pieces.contains(&pieces.len())
                && self.lead.contains(&pieces.iter().map(points).sum())
                && kings(pieces) == kings(&subset(u8::MAX))
        };
        (1..=u8::MAX).map(subset).filter(is_wanted).collect()
    }

    fn twin(&self, twin: usize, pieces: &[Placed], rules: Rules) -> Option<Position> {
        let mut setup = Setup::new();
        (setup.turn, setup.quiet_count) = (self.turns[twin], self.counts[twin].into());
        for &(square, color, piece) in pieces {
            setup.put(square, if setup.turn == Color::White { color } else { !color }, piece);
        }
        setup.position(rules).ok().filter(|position| position.ending().is_none())
    }
}

/// The games up to the twins of each kind, one twin after the other.
pub fn twins(rules: Rules, seed: u64, judge: &mut Engine) -> Vec<(Kind, Game)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut games = Vec::new();
    // Every move but the last is then a capture, so no game reaches a position in both colours.
    if rules.quiet_limit() == 1 {
        return games;
    }
    for kind in Kind::all(rules) {
        let pairs = find(kind, rules, &mut random, judge);
        games.extend(pairs.into_iter().flatten().map(|game| (kind, game)));
    }
    games
}

fn find(
    kind: Kind,
    rules: Rules,
    random: &mut fastrand::Rng,
    judge: &mut Engine,
) -> Vec<[Game; 2]> {
    let Some(recipe) = Recipe::of(kind, rules) else { return Vec::new() };
    let materials = recipe.materials(rules);
    let (mut pairs, mut found, mut seen) = (Vec::new(), Vec::<Vec<Placed>>::new(), HashSet::new());
    for sample in 0..SAMPLES {
        if pairs.len() == recipe.pairs || materials.is_empty() || was_interrupted() {
            break;
        }
        let pieces = if sample > FRESH_SAMPLES && sample % 2 == 0 && !found.is_empty() {
            scatter(found[any_index(&found, random)].clone(), MOVED, random)
        } else {
            scatter(materials[any_index(&materials, random)].clone(), usize::MAX, random)
        };
        let mut twin =
            |twin| recipe.twin(twin, &pieces, rules).filter(|own| fits(kind, own, judge));
        if let Some(second) = twin(1)
            && let Some(first) = twin(0)
            && seen.insert(first.mirror_key())
            && let Some(games) = game_to(&first, random).zip(game_to(&second, random))
        {
            pairs.push(games.into());
            found.push(pieces);
        }
    }
    pairs
}

/// Puts up to `most` of the pieces on random squares.
fn scatter(mut pieces: Vec<Placed>, most: usize, random: &mut fastrand::Rng) -> Vec<Placed> {
    let lifted: Vec<Placed> = (0..most.min(pieces.len()))
        .map(|_| pieces.swap_remove(any_index(&pieces, random)))
        .collect();
    let is_free = |square: &Square| pieces.iter().all(|(taken, ..)| taken != square);
    let mut free: Vec<Square> = Square::all().filter(is_free).collect();
    for (_, color, piece) in lifted {
        pieces.push((free.swap_remove(any_index(&free, random)), color, piece));
    }
    pieces
}

/// It is drawn as a `u8`, so that a seed gives the same positions on any machine.
fn any_index<T>(items: &[T], random: &mut fastrand::Rng) -> usize {
    random.u8(..items.len() as u8).into()
}
