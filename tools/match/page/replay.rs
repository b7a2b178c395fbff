//! A game that can be stepped through, with no script.
//!
//! Each move is a radio button. For each, a CSS rule holds what that move changes, and applies when
//! that button or a later one is chosen. `replay.css` adds the buttons that step.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use chessquito_core::{Color, Game, Move, Position};
use maud::{Markup, PreEscaped, html};

use super::movable::{self, Variable};

/// A game with its list of moves. It opens just before the move of index `cited`, which it marks,
/// or else at the end. On paper it always shows that position.
pub fn replay(game: &Game, cited: Option<usize>) -> Markup {
    let opens_at = cited.unwrap_or(usize::MAX).min(game.moves().len());
    let rules = rules(game, opens_at);
    // Games that share a class have the same rules, so a page need not number them.
    let class = format!("g{:x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(&rules));
    let mut extra = format!("<style>.{class}{{{rules}}}</style>");
    if let Some((position, mv)) = game.plies().nth(opens_at) {
        extra += &movable::move_arrow(position, mv, "played");
    }
    let button = |ply: usize| html! { input type="radio" name="ply" checked[ply == opens_at]; };
    html! {
        // A form makes its buttons a group. With this method, Enter sends nothing.
        form class={ "replay " (class) } method="dialog" autocomplete="off" {
            figure {
                (PreEscaped(movable::diagram(game.start().rules().variant(), &extra)))
                figcaption { "Quiet count: " span {} " of " (game.start().rules().quiet_limit()) }
            }
            div role="radiogroup" aria-label="Moves" {
                label { (button(0)) "Start" }
                @for (ply, (position, mv)) in game.plies().enumerate() {
                    " "
                    label class=[(ply == opens_at).then_some("played")] {
                        (button(ply + 1)) (move_text(position, mv, ply == 0))
                    }
                }
            }
        }
    }
}

fn move_text(position: &Position, mv: Move, is_first: bool) -> String {
    let text = if is_first || position.turn() == Color::White {
        position.san_line(&[mv])
    } else {
        position.san(mv)
    };
    text.unwrap_or_default()
}

/// The CSS that sets out the position after the chosen move, and on paper after `printed` moves.
fn rules(game: &Game, printed: usize) -> String {
    let last_moves = std::iter::once(None).chain(game.moves().iter().copied().map(Some));
    let states: Vec<_> =
        game.positions().zip(last_moves).map(|(at, last)| variables(at, last)).collect();

    let mut on_screen = changes(&[], &states[0]);
    // CSS counts from 1, and the first button is for the start.
    for (button, pair) in (2..).zip(states.windows(2)) {
        let changes = changes(&pair[0], &pair[1]);
        on_screen += &format!("&:has(:nth-child(n+{button})>:checked){{{changes}}}");
    }
    format!("@media screen{{{on_screen}}}@media print{{{}}}", changes(&[], &states[printed]))
}

fn variables(position: &Position, last_move: Option<Move>) -> Vec<Variable> {
    let mut variables = movable::variables(position, last_move);
    variables.push(("--count".into(), position.quiet_count().to_string()));
    variables
}

fn changes(before: &[Variable], after: &[Variable]) -> String {
    let changed = after.iter().filter(|variable| !before.contains(variable));
    changed.map(|(name, value)| format!("{name}:{value};")).collect()
}
