//! Chooses the positions that test an engine's evaluation, which no ending can.

use chessquito_core::{Color, Engine, Game, Move, MoveValue, RandomGames, Rules};
use chessquito_host::was_interrupted;

use super::flaws::Flaw;

/// For each colour: the tactics that a greedy engine finds, and as many that it misses.
const TACTICS: usize = 6;
const MAX_GAMES: usize = 5000;
/// A tactic is a colour's first move after placement, where no bug in the count can matter yet.
const PLACEMENT_PLIES: usize = 8;
/// With fewer, a guess is too often right.
const MIN_MOVES: usize = 6;

/// Games up to a position where only one or two moves keep the outcome, and where counting the
/// material finds them.
pub fn tactics(rules: Rules, seed: u64, engine: &mut Engine) -> Vec<Game> {
    let mut chosen = Vec::new();
    for color in Color::ALL {
        let plies = PLACEMENT_PLIES + color as usize;
        let (mut plain, mut deeper) = (Vec::new(), Vec::new());
        for game in RandomGames::new(rules, seed).up_to(plies).take(MAX_GAMES) {
            if plain.len() + deeper.len() == 2 * TACTICS || was_interrupted() {
                break;
            }
            let Some(is_greedy) = tactic(&game, engine) else { continue };
            let kind = if is_greedy { &mut plain } else { &mut deeper };
            if kind.len() < TACTICS {
                kind.push(game);
            }
        }
        chosen.extend(plain.into_iter().chain(deeper));
    }
    chosen
}

/// If the position is such a tactic: whether taking the dearest piece solves it.
fn tactic(game: &Game, engine: &mut Engine) -> Option<bool> {
    let position = game.position();
    if position.legal_moves().len() < MIN_MOVES {
        return None;
    }
    let sound = Flaw::None.forecast(game);
    let sees_no_end = sound.possible.len() == position.legal_moves().len();
    if !sees_no_end
        || sound.likely.len() > 1
        || Flaw::Shallow(2).forecast(game).likely != sound.likely
    {
        return None;
    }
    let analysis = engine.analyse(position);
    let keeps = |own: &&MoveValue| own.value.outcome() == analysis.value.outcome();
    let right: Vec<Move> = analysis.moves.iter().filter(keeps).map(|own| own.mv).collect();
    if right.len() > 2 || !right.contains(&sound.likely[0]) {
        return None;
    }
    let greedy = Flaw::Greedy.forecast(game).likely;
    let found = greedy.iter().filter(|mv| right.contains(mv)).count();
    (found == 0 || found == greedy.len()).then_some(found > 0)
}
