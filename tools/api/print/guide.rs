//! The plan as a short text with diagrams. The terminal, the board and the printed page all show this.

use chessquito_core::plan::{Part, Plan, Ranking, by_heart, drop_in_words};
use chessquito_core::{Language, Move, Position, Rules, Variant};
use serde::Serialize;

use super::guide_words::{Words, percent};
use super::titles;

pub(crate) struct Guide {
    pub title: String,
    pub sections: Vec<Section>,
    pub language: Language,
    pub variant: Variant,
}

#[derive(Default)]
pub(crate) struct Section {
    pub heading: String,
    pub text: String,
    pub figures: Vec<Figure>,
    pub rules: Vec<Share>,
    pub note: Option<String>,
}

pub(crate) struct Figure {
    pub before: Position,
    pub drop: Move,
    pub caption: String,
}

/// A rule of the plan, with its measured share.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Share {
    /// Its name.
    pub rule: &'static str,
    /// The rule in words.
    pub text: String,
    /// Such as `98.4%`, rounded down.
    pub share: String,
}

impl Figure {
    pub fn after(&self) -> Position {
        self.before.play(self.drop).expect("the plan's drops are legal")
    }
}

impl Guide {
    pub fn new(plan: &Plan, rules: Rules, language: Language) -> Self {
        let words = Words::of(language);
        let [white, black, moving] = plan.rankings();
        let plain = |[heading, text]: [&str; 2]| Section {
            heading: heading.into(),
            text: text.into(),
            ..Section::default()
        };
        let ranked = |[heading, text, note]: [&str; 3], ranking: &Ranking| {
            let shares =
                ranking.rules.iter().zip(&ranking.per_mille[1..]).map(|(rule, &per_mille)| Share {
                    rule: rule.name(),
                    text: rule.text(language),
                    share: percent(per_mille, language),
                });
            let note = note.replace("{share}", &percent(ranking.per_mille[0], language));
            Section { rules: shares.collect(), note: Some(note), ..plain([heading, text]) }
        };

        let mut exceptions =
            Section { figures: exceptions(plan, rules, language), ..plain(words.exceptions) };
        // Only a first drop on a diagonal leaves a mirror, and a pawn's game has none there.
        if rules.variant() != Variant::Pawn {
            exceptions.text += words.mirrors;
        }
        let mut last_drops = ranked(words.last_drops, white);
        last_drops.text = last_drops.text.replace("{points}", &titles::points(rules, language));
        if rules.variant() == Variant::King {
            last_drops.text += words.king_is_dearest;
        }
        let mut proof = plain(words.proof);
        proof.text = proof.text.replace("{share}", &percent(white.per_mille[3], language));
        let mut sections = vec![
            Section { figures: first_drops(plan, rules, language), ..plain(words.first_drops) },
            exceptions,
            last_drops,
            proof,
            ranked(words.black, black),
            ranked(words.moving, moving),
        ];
        if plan.opening().exceptions.is_empty() {
            sections.remove(1);
        }
        let title = format!("{} {}", words.title, titles::game(rules, language));
        Self { title, sections, language, variant: rules.variant() }
    }
}

fn after_first(plan: &Plan, rules: Rules) -> Position {
    Position::new(rules).play(plan.opening().first).expect("the plan's drops are legal")
}

fn first_drops(plan: &Plan, rules: Rules, language: Language) -> Vec<Figure> {
    let opening = plan.opening();
    let second_turn = opening.second_turn(rules);
    let drops = [
        (Position::new(rules), opening.first, Part::First),
        (second_turn, opening.second, Part::Second),
        (second_turn, opening.fallback, Part::Fallback),
    ];
    drops
        .map(|(before, drop, part)| Figure {
            before,
            drop,
            caption: by_heart(drop, part, language),
        })
        .into()
}

fn exceptions(plan: &Plan, rules: Rules, language: Language) -> Vec<Figure> {
    let figures = plan.opening().exceptions.iter().map(|exception| {
        let reply = drop_in_words(exception.reply, false, language);
        let answer = drop_in_words(exception.answer, true, language);
        Figure {
            before: after_first(plan, rules).play(exception.reply).expect("the reply is legal"),
            drop: exception.answer,
            caption: Words::of(language)
                .exception
                .replace("{reply}", &reply)
                .replace("{answer}", &answer),
        }
    });
    figures.collect()
}
