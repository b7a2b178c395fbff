//! Totals for each player, over all their games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chessquito_core::text::counted;
use chessquito_core::{Pattern, Tally, Termination, WhyKind};
use chessquito_host::{Grades, to_json};
use serde::Serialize;

use super::game::{Reviewed, accuracy};

/// By the name in lower case, since people are not steady about that.
#[derive(Default)]
pub(super) struct Summary(BTreeMap<String, Player>);

#[derive(Default)]
struct Player {
    name: String,
    games: u64,
    results: Results,
    tally: Tally,
    reasons: BTreeMap<(WhyKind, &'static str), (Option<Pattern>, u64)>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Results {
    wins: u64,
    draws: u64,
    losses: u64,
    /// Of the losses.
    resignations: u64,
    faults: u64,
}

#[derive(Serialize)]
struct Totals<'a> {
    player: &'a str,
    games: u64,
    #[serde(flatten)]
    results: Results,
    #[serde(flatten)]
    grades: Grades,
    reasons: Vec<Reasons>,
}

#[derive(Serialize)]
struct Reasons {
    kind: WhyKind,
    pattern: Option<Pattern>,
    text: &'static str,
    count: u64,
}

impl Summary {
    pub fn add(&mut self, game: &Reviewed) {
        for &color in &game.sides {
            let name = Reviewed::name_in(&game.record, color);
            let player =
                self.0.entry(name.to_lowercase()).or_insert(Player { name, ..Player::default() });
            player.games += 1;
            player.tally = player.tally + game.review.tally(color);
            match game.loser() {
                Some(loser) if loser == color => player.results.add_loss(game.record.termination()),
                Some(_) => player.results.wins += 1,
                None if game.record.result() != "*" => player.results.draws += 1,
                None => {}
            }
            let own = game.verdicts().filter(|(_, verdict)| verdict.position.turn() == color);
            for why in own.filter_map(|(_, verdict)| verdict.why.as_ref()) {
                player.reasons.entry((why.kind, why.headline())).or_insert((why.pattern, 0)).1 += 1;
            }
        }
    }

    /// What to print for each player, in the order of their names.
    pub fn entries(&self, as_json: bool) -> impl Iterator<Item = String> {
        self.0
            .values()
            .map(move |player| if as_json { to_json(&player.totals()) } else { player.as_text() })
    }
}

impl Results {
    fn add_loss(&mut self, termination: Option<Termination>) {
        self.losses += 1;
        match termination {
            Some(Termination::Resignation) => self.resignations += 1,
            None
            | Some(Termination::Adjudication | Termination::Agreement | Termination::Unknown) => {}
            Some(_) => self.faults += 1,
        }
    }
}

impl Player {
    fn totals(&self) -> Totals<'_> {
        let reasons = self.reasons.iter().map(|(&(kind, text), &(pattern, count))| Reasons {
            kind,
            pattern,
            text,
            count,
        });
        let mut reasons: Vec<Reasons> = reasons.collect();
        // The mistakes that have no short reason teach least, however many they are.
        reasons.sort_by_key(|reasons| (reasons.kind == WhyKind::Deep, Reverse(reasons.count)));
        let Self { games, results, tally, .. } = *self;
        Totals { player: &self.name, games, results, grades: tally.into(), reasons }
    }

    fn as_text(&self) -> String {
        let Totals { player, games, results, reasons, .. } = self.totals();
        let Results { wins, draws, losses, resignations, faults } = results;
        let early = [(resignations, "by resigning"), (faults, "by a fault")];
        let early = early
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, how)| format!(", {count} of them {how}"));
        let games = counted(games, "game");
        let mut lines = vec![format!(
            "{player}: {games}; won {wins}, drew {draws}, lost {losses}{}",
            early.collect::<String>()
        )];
        lines.extend(accuracy(self.tally).map(|accuracy| format!("  Accuracy: {accuracy}")));
        lines.extend(
            reasons.iter().map(|Reasons { text, count, .. }| format!("  {count:>5}  {text}")),
        );
        lines.join("\n") + "\n"
    }
}
