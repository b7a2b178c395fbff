//! Searches for the plan of each built-in game, and prints `src/coach/plan/found.rs`.
//! `docs/strategy.md` describes the search, and `tools/plan/regenerate` runs it.

mod black;
mod chart;
mod draft;
mod exceptions;
mod games;
mod holes;
mod lists;
mod reach;
mod truth;

use std::sync::Arc;

use chessquito_core::plan::{ByHeart, Figures, Rankings, Rule};
use chessquito_core::{
    Game, KingPlacement, Move, Position, Rules, SolveError, Solver, Variant, WholeTable,
};
use rayon::prelude::*;

use crate::chart::Cell;
use crate::draft::Draft;
use crate::games::{Opponent, share_won};
use crate::reach::Reach;
use crate::truth::Truth;

const HEADER: &str = "\
//! The plans, in the order of the built-in books. `tools/plan/regenerate` writes this file.

use super::recipe::{Figures, Rankings, Recipe};
use super::rule::Rule::*;

#[rustfmt::skip]
pub(super) const RECIPES: [Recipe; 4] = [";

/// Each figure of whole games is from so many.
const GAMES: u64 = 1000;

fn main() -> Result<(), SolveError> {
    let [queen, pawn, king] = Variant::ALL.map(Rules::new);
    let king_first = king.with_king_placement(KingPlacement::First);
    println!("{HEADER}");
    // Other first drops leave more holes.
    for (rules, first) in [(queen, "B@b2"), (pawn, "B@b2"), (king, "B@b2"), (king_first, "K@b2")] {
        eprintln!("Searching in {rules}");
        let table = Arc::new(Solver::new(rules).whole_table()?);
        print_recipe(&table, first.parse().expect("it is a drop"));
    }
    println!("];");
    Ok(())
}

fn print_recipe(table: &Arc<WholeTable>, first: Move) {
    let (rules, truth) = (table.rules(), &mut Truth::new(table));
    let (start, reach) = (Position::new(rules), Reach::start(rules.variant() == Variant::King));
    let cells = chart::cells(truth, start, first, reach);
    let dropping = chart::rules_for_drops(table, &cells);
    let by_heart = vec![ByHeart { game: Game::new(start), drop: first }];
    let mut draft = Draft { by_heart, dropping, moving: counting_and(Rule::TeamSquares) };
    draft.by_heart.extend(chart::fill(table, &cells, &draft));
    draft.moving = rules_for_moving(table, &draft);
    let loss = exceptions::add(truth, &mut draft, start, reach);

    let percent_won =
        |opponent| percent(share_won(&mut Truth::new(table), &draft, &start, opponent, GAMES));
    let wins: Vec<u8> = [0, 5, 10, 15, games::ROBOT]
        .map(Opponent::Level)
        .into_par_iter()
        .map(percent_won)
        .collect();
    let figures = Figures {
        is_proved: loss.holes == 0.0,
        kept: percent(1.0 - loss.strong),
        wins: wins.try_into().expect("there are five levels"),
        wins_against_strong: percent_won(Opponent::Strong),
    };
    let rankings =
        Rankings { white: dropping, black: black::search(truth, rules), moving: draft.moving };

    println!("    // {rules}\n    Recipe {{\n        by_heart: &[");
    draft.by_heart.sort_by_key(|own| own.game.moves().len());
    for ByHeart { game, drop } in &draft.by_heart {
        println!("            {:?},", spaced(game.moves().iter().chain([drop])));
    }
    println!("        ],\n        hard_replies: {:?},", spaced(&hard_replies(truth, cells)));
    let rankings = format!("{rankings:?}").replace("Last(", "Last(crate::rules::Piece::");
    println!("        rules: {rankings},\n        figures: {figures:?},\n    }},");
}

fn counting_and(third: Rule) -> [Rule; 3] {
    [Rule::CountExchange, Rule::CountReplies, third]
}

/// The third rule is the one that wins most games against the strong defence.
fn rules_for_moving(table: &Arc<WholeTable>, draft: &Draft) -> [Rule; 3] {
    let (start, thirds) =
        (Position::new(table.rules()), Rule::for_equal_counts(table.rules().variant()));
    let shares = thirds.into_par_iter().map(|third| {
        let draft = Draft { moving: counting_and(third), ..draft.clone() };
        (
            share_won(&mut Truth::new(table), &draft, &start, Opponent::Strong, 2 * GAMES),
            draft.moving,
        )
    });
    let shares: Vec<_> = shares.collect();
    shares
        .into_iter()
        .min_by(|(one, _), (other, _)| other.total_cmp(one))
        .expect("there are rules")
        .1
}

/// The best quarter, the best first.
fn hard_replies(truth: &mut Truth, mut cells: Vec<Cell>) -> Vec<Move> {
    cells.sort_by_cached_key(|cell| truth.0.value(cell.game.position()));
    cells.iter().take(cells.len().div_ceil(4)).map(|cell| cell.game.moves()[1]).collect()
}

/// Rounded down, so that only a plan that never fails reads as 100%.
fn percent(share: f64) -> u8 {
    (100.0 * share + 1e-9) as u8
}

fn spaced<'a>(moves: impl IntoIterator<Item = &'a Move>) -> String {
    moves.into_iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
