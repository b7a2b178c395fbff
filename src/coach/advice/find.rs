//! Looks for a good move that a rule of thumb prefers to the one played.

use std::cmp::Reverse;

use super::tip::{Advice, Topic};
use crate::coach::plan::{Part, Plan, Rule, Sight};
use crate::coach::tactics::can_profit;
use crate::rules::{Action, Position};
use crate::search::Stopped;
use crate::sort::sort_short;

/// These are tried in order.
const FOR_DROPS: [Rule; 7] = [
    Rule::Unattacked,
    Rule::AttackDearest,
    Rule::MostAttacks,
    Rule::Protected,
    Rule::Centre,
    Rule::MostSquares,
    Rule::TeamSquares,
];
const FOR_MOVES: [Rule; 3] = [Rule::CountExchange, Rule::TakeDearest, Rule::LeaveLeast];
/// Each move that is tried costs a search, and so a review's time.
const MAX_TRIED_FOR_A_RULE: usize = 4;
const MAX_TRIED: usize = 10;
/// One square more is hard to see, and seldom the point.
const MIN_MORE_SQUARES: i32 = 2;

/// `best` is known to be good, and `is_good` judges any other action.
pub(in crate::coach) fn find(
    position: &Position,
    [played, best]: [Action; 2],
    mut is_good: impl FnMut(Action) -> Result<bool, Stopped>,
) -> Result<Option<Advice>, Stopped> {
    let by_heart = Plan::of(position.rules()).and_then(|plan| plan.drop_by_heart(position));
    // An exception is too rare to teach anything about another game.
    if let Some((drop, part)) = by_heart.filter(|&(_, part)| part != Part::Exception) {
        let better = position.legal_action(drop).expect("the plan's drops are legal");
        return Ok(Some(Advice::new(position, Topic::ByHeart(part), played, better)));
    }

    let rules = rules_in_order(position);
    let sights: Vec<Sight> = Sight::of_each(position).map(|(_, sight)| sight).collect();
    let mistake = Sight::new(position.board, position.rules(), played);
    let mut bad = vec![played];
    for &rule in &rules {
        let mut preferred: Vec<&Sight> =
            sights.iter().filter(|sight| is_to_the_point(rule, &mistake, sight)).collect();
        // The same piece on another square is the easiest to compare.
        sort_short(&mut preferred, |sight| {
            let scores: Vec<i32> = rules.iter().map(|rule| rule.score(sight)).collect();
            (sight.action.role() != played.role(), Reverse((rule.score(sight), scores)))
        });
        let most_bad = (bad.len() + MAX_TRIED_FOR_A_RULE).min(1 + MAX_TRIED);
        for action in preferred.into_iter().map(|sight| sight.action) {
            if action != best {
                if bad.len() >= most_bad || bad.contains(&action) {
                    continue;
                } else if !is_good(action)? {
                    bad.push(action);
                    continue;
                }
            }
            return Ok(Some(Advice::new(position, Topic::Rule(rule), played, action)));
        }
    }
    Ok(None)
}

/// The first rule of thumb that prefers `better`, which is known to be good.
pub(in crate::coach) fn about(
    position: &Position,
    [played, better]: [Action; 2],
) -> Option<Advice> {
    let sight = |action| Sight::new(position.board, position.rules(), action);
    let rules = rules_in_order(position);
    let rule =
        rules.into_iter().find(|&rule| is_to_the_point(rule, &sight(played), &sight(better)))?;
    Some(Advice::new(position, Topic::Rule(rule), played, better))
}

fn rules_in_order(position: &Position) -> Vec<Rule> {
    let first: &[Rule] = if position.is_placing() { &[] } else { &FOR_MOVES };
    [first, &FOR_DROPS].concat()
}

/// Whether a rule prefers the better move, and for a difference that a player would care about.
fn is_to_the_point(rule: Rule, played: &Sight, better: &Sight) -> bool {
    let gain = rule.score(better) - rule.score(played);
    let is_same_piece = played.action.role() == better.action.role();
    let worth = played.worth(played.action.role());
    let is_in_danger =
        played.attackers().any(|role| !played.is_protected() || played.worth(role) < worth);
    gain > 0
        && match rule {
            Rule::Unattacked => is_in_danger,
            Rule::Protected => is_in_danger && !played.is_king(played.action.role()),
            Rule::MostSquares => is_same_piece && gain >= MIN_MORE_SQUARES,
            Rule::TeamSquares => played.own().count() > 1 && gain >= MIN_MORE_SQUARES,
            Rule::CountExchange => {
                // A single capture is easier to see than to count.
                let [bad, good] = [played, better].map(Sight::exchange);
                let is_trade =
                    bad.taken > 0 && bad.given > 0 || good.given > 0 && better.victim.is_none();
                is_trade && bad.end.is_none() && good.end.is_none()
            }
            Rule::LeaveLeast => can_profit(played.after, played.rules),
            _ => true,
        }
}
