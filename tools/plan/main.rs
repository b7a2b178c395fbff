//! Searches for the plan of each built-in game, and prints `src/coach/plan/found.rs`.
//! `docs/strategy.md` describes the search, and `tools/plan/regenerate` runs it.

mod sample;
mod tips;
mod truth;
mod white;

use std::sync::Arc;

use chessquito_core::plan::Exception;
use chessquito_core::{KingPlacement, Rules, SolveError, Solver, Variant};

use crate::sample::Measured;
use crate::truth::Truth;

const HEADER: &str = "\
//! The plans, in the order of the built-in books. `tools/plan/regenerate` writes this file.

use super::recipe::{Ranking, Recipe};
use super::rule::Rule::*;
use crate::rules::Piece;

#[rustfmt::skip]
pub(super) const RECIPES: [Recipe; 4] = [";

fn main() -> Result<(), SolveError> {
    let king_first = Rules::new(Variant::King).with_king_placement(KingPlacement::First);
    println!("{HEADER}");
    for rules in Variant::ALL.map(Rules::new).into_iter().chain([king_first]) {
        eprintln!("Searching in {rules}");
        print_recipe(rules)?;
    }
    println!("];");
    Ok(())
}

fn print_recipe(rules: Rules) -> Result<(), SolveError> {
    let table = Arc::new(Solver::new(rules).whole_table()?);
    let white::Found { opening, rules: white } = white::search(&table);
    let (black, moving) = rayon::join(
        || tips::for_black(&mut Truth::new(&table), rules),
        || tips::for_moves(&mut Truth::new(&table), rules),
    );
    let drops = [opening.first, opening.second, opening.fallback].map(|drop| drop.to_string());
    let spelled = |own: &Exception| [own.reply, own.answer].map(|drop| drop.to_string());
    let exceptions: Vec<[String; 2]> = opening.exceptions.iter().map(spelled).collect();
    println!("    // {rules}\n    Recipe {{");
    println!("        drops: {drops:?},\n        exceptions: &{exceptions:?},");
    for (name, measured) in [("white", white), ("black", black), ("moving", moving)] {
        println!("        {name}: {},", ranking(&measured));
    }
    println!("    }},");
    Ok(())
}

fn ranking(Measured { rules, shares }: &Measured) -> String {
    // Rounded down, so that only a plan that never fails reads as 100%.
    let per_mille: Vec<u16> = shares.iter().map(|share| (1000.0 * share) as u16).collect();
    let rules = format!("{rules:?}").replace("Last(", "Last(Piece::");
    format!("Ranking {{ rules: {rules}, per_mille: {per_mille:?} }}")
}
