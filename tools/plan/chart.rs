//! Searches for the rules for White's last two drops, together with the chart that suits them.

use std::sync::Arc;

use chessquito_core::plan::{ByHeart, Rule};
use chessquito_core::{Game, Move, Position, WholeTable};
use rayon::prelude::*;

use crate::draft::{Draft, extended};
use crate::games::{Opponent, share_won};
use crate::holes::Trial;
use crate::lists::{List, best_lists, ranked, rules_of};
use crate::reach::{Reach, next_turns};
use crate::truth::Truth;

/// While the rules are chosen, each cell tries only so many answers, the quickest wins.
const ANSWERS_TRIED: usize = 4;
/// An answer that other cells have too is easier to learn. It may cost this share of a cell's games.
const PRICE_OF_VARIETY: f64 = 0.003;
/// Answers are compared in so many whole games, in which a difference of this share means nothing.
const GAMES: u64 = 150;
const NOISE: f64 = 0.01;

/// A first drop of Black's, which stands for its mirror image too.
#[derive(Clone)]
pub struct Cell {
    pub game: Game,
    pub reach: Reach,
}

pub fn cells(truth: &mut Truth, start: Position, first: Move, reach: Reach) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Vec::new();
    for turn in next_turns(truth, &start, first, reach) {
        let is_mirror =
            |cell: &&mut Cell| cell.game.position().mirror_key() == turn.position.mirror_key();
        match cells.iter_mut().find(is_mirror) {
            Some(cell) => cell.reach = cell.reach.plus(turn.reach),
            None => cells.push(Cell {
                game: extended(&Game::new(start), [first, turn.reply]),
                reach: turn.reach,
            }),
        }
    }
    cells
}

/// For each cell, the first so many winning answers, each with its cost under each list.
fn answers(
    table: &Arc<WholeTable>,
    cells: &[Cell],
    most: usize,
    trial: Trial,
) -> Vec<Vec<(Move, Vec<f64>)>> {
    let of_cell = |Cell { game, reach }: &Cell| {
        let truth = &mut Truth::new(table);
        let drops = truth.winning_moves(game.position()).into_iter().take(most);
        drops.map(|drop| (drop, trial.costs_after(truth, game.position(), drop, *reach))).collect()
    };
    cells.par_iter().map(of_cell).collect()
}

fn least_cost(answers: &[(Move, Vec<f64>)], list: usize) -> f64 {
    answers.iter().map(|(_, costs)| costs[list]).fold(f64::INFINITY, f64::min)
}

/// The rules whose holes cost least, if each cell has the answer that is best for them. A sample finds
/// the best few, and those are tried in full.
pub fn rules_for_drops(table: &Arc<WholeTable>, cells: &[Cell]) -> [Rule; 3] {
    let candidates = &Rule::for_drops(table.rules().variant());
    let costs_with = |change: fn(Reach) -> Reach| {
        let cells = cells.iter().map(|cell| Cell { reach: change(cell.reach), ..cell.clone() });
        let cells: Vec<Cell> = cells.filter(|cell| cell.reach.matters()).collect();
        move |lists: &[List]| {
            let all = answers(table, &cells, ANSWERS_TRIED, Trial { candidates, lists });
            (0..lists.len()).map(|list| all.iter().map(|own| least_cost(own, list)).sum()).collect()
        }
    };
    let best_few = best_lists(candidates, costs_with(Reach::sampled));
    rules_of(&ranked(best_few, costs_with(Reach::narrowed))[0], candidates)
}

/// A cell's answer is chosen by its holes, then by the whole games that it wins, and then by how many
/// other cells it suits. `draft` has no chart yet.
pub fn fill(table: &Arc<WholeTable>, cells: &[Cell], draft: &Draft) -> Vec<ByHeart> {
    let all = answers(
        table,
        cells,
        usize::MAX,
        Trial { candidates: &draft.dropping, lists: &[vec![0, 1, 2]] },
    );
    let good_in = |(cell, answers): (&Cell, &Vec<(Move, Vec<f64>)>)| {
        let most = least_cost(answers, 0) + PRICE_OF_VARIETY * cell.reach.weight();
        let sound = answers.iter().filter(|(_, costs)| costs[0] <= most).map(|&(drop, _)| drop);
        easiest_to_win(&mut Truth::new(table), draft, cell, sound.take(2 * ANSWERS_TRIED).collect())
    };
    let good: Vec<Vec<Move>> = cells.par_iter().zip(&all).map(good_in).collect();
    let rarity = |drop: &&Move| good.iter().filter(|own| !own.contains(drop)).count();
    let answer = |(cell, own): (&Cell, &Vec<Move>)| {
        let drop = *own.iter().min_by_key(rarity).expect("White wins");
        ByHeart { game: cell.game.clone(), drop }
    };
    cells.iter().zip(&good).map(answer).collect()
}

fn easiest_to_win(truth: &mut Truth, draft: &Draft, cell: &Cell, answers: Vec<Move>) -> Vec<Move> {
    if answers.len() == 1 {
        return answers;
    }
    let share = |drop| {
        (
            drop,
            share_won(
                truth,
                &draft.with(&cell.game, drop),
                cell.game.position(),
                Opponent::Strong,
                GAMES,
            ),
        )
    };
    let shares: Vec<(Move, f64)> = answers.into_iter().map(share).collect();
    let best = shares.iter().map(|&(_, share)| share).fold(0.0, f64::max);
    shares.into_iter().filter(|&(_, share)| share >= best - NOISE).map(|(drop, _)| drop).collect()
}
