//! The plan as a short text with diagrams. The terminal, the board and the printed page all show this.

use chessquito_core::plan::{ByHeart, Figures, Part, Plan, Rule, by_heart, drop_in_words};
use chessquito_core::{Language, Move, Piece, Position, Rules, Square, Variant};
use serde::Serialize;

use super::guide_words::Words;
use super::titles;

/// In the worked example, the rook takes a knight that the bishop protects.
const EXAMPLE: [&str; 2] = ["2b1/Bn2/4/1R2 w", "2bk/Bn2/4/1R1K w"];
const EXAMPLE_MOVES: [&str; 2] = ["b1b3", "c4b3"];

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
    pub charts: Vec<Chart>,
    pub rules: Vec<RuleInWords>,
}

pub(crate) struct Figure {
    pub before: Position,
    /// A drop, or the captures of an exchange.
    pub moves: Vec<Move>,
    pub has_mirror: bool,
    pub caption: String,
}

/// White's second drop, for each square on which Black's first may put one piece.
pub(crate) struct Chart {
    /// After White's first drop.
    pub position: Position,
    pub piece: Piece,
    pub answers: Vec<Answer>,
    pub caption: String,
}

/// One square of a chart.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Answer {
    /// Where Black's piece is.
    pub square: Square,
    /// The piece that White drops.
    pub piece: Piece,
    /// Where that goes.
    pub to: Square,
}

/// A rule of the plan.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RuleInWords {
    /// Its name.
    pub rule: &'static str,
    /// The rule in words.
    pub text: String,
}

impl Guide {
    pub fn new(plan: &Plan, rules: Rules, language: Language) -> Self {
        let (words, rankings) = (Words::of(language), plan.rankings());
        let section = |[heading, text]: [&str; 2], ranking: &[Rule]| {
            let in_words =
                |rule: &Rule| RuleInWords { rule: rule.name(), text: rule.text(language) };
            let rules = ranking.iter().map(in_words).collect();
            Section { heading: heading.into(), text: text.into(), rules, ..Section::default() }
        };
        let of_part = |part| plan.by_heart().iter().filter(move |own| own.part() == part);
        let first = of_part(Part::First).next().expect("a plan has a first drop");
        let first_figure = drop_figure(first, false, by_heart(first.drop, Part::First, language));
        let first_drops = Section {
            figures: vec![first_figure],
            charts: charts(plan, first, language),
            ..section(words.first_drops, &[])
        };

        let mut last_drops = section(words.last_drops, &rankings.white);
        last_drops.text += &format!(" {}.", titles::points(rules, language));
        if rules.variant() == Variant::King {
            last_drops.text += words.king_is_dearest;
        }

        // The first drop is on a diagonal, which is no mirror in a game with pawns.
        let has_mirror = rules.variant() != Variant::Pawn;
        let exception = |own: &ByHeart| {
            drop_figure(
                own,
                has_mirror,
                format!("{} {}.", words.put, drop_in_words(own.drop, true, language)),
            )
        };
        let mut exceptions = section(words.exceptions, &[]);
        exceptions.figures = of_part(Part::Exception).map(exception).collect();
        if has_mirror {
            exceptions.text += words.mirrors;
        }

        let sections = vec![
            first_drops,
            last_drops,
            exceptions,
            Section {
                figures: vec![example(rules, language)],
                ..section(words.moving, &rankings.moving)
            },
            section([words.results, &results(plan.figures(), words)], &[]),
            section(words.black, &rankings.black),
        ];
        let title = format!("{} {}", words.title, titles::game(rules, language));
        Self { title, sections, language, variant: rules.variant() }
    }
}

fn drop_figure(own: &ByHeart, has_mirror: bool, caption: String) -> Figure {
    Figure { before: *own.game.position(), moves: vec![own.drop], has_mirror, caption }
}

fn charts(plan: &Plan, first: &ByHeart, language: Language) -> Vec<Chart> {
    let position = first.game.position().play(first.drop).expect("the plan's drops are legal");
    let answer = |piece, square| {
        let turn = position.play(Move::Drop { piece, to: square }).ok()?;
        let (Move::Drop { piece, to }, _) = plan.drop_by_heart(&turn)? else { return None };
        Some(Answer { square, piece, to })
    };
    let charts = position.rules().variant().pieces().map(|piece| Chart {
        position,
        piece,
        answers: Square::all().filter_map(|square| answer(piece, square)).collect(),
        caption: Words::against(piece, language),
    });
    charts.into_iter().filter(|chart| !chart.answers.is_empty()).collect()
}

fn example(rules: Rules, language: Language) -> Figure {
    let fen = EXAMPLE[usize::from(rules.variant() == Variant::King)];
    let before = Position::from_fen(fen, rules).expect("the example is legal");
    let moves: Vec<Move> = EXAMPLE_MOVES.iter().filter_map(|mv| mv.parse().ok()).collect();
    let count = Plan::counts(&before, language).into_iter().find(|count| count.mv == moves[0]);
    let caption = Words::of(language).example.replace("{}", &count.expect("it is legal").text);
    Figure { before, moves, has_mirror: false, caption }
}

fn results(figures: &Figures, words: &Words) -> String {
    let proof = if figures.is_proved { words.proved } else { words.not_proved };
    let kept = (!figures.is_proved).then_some(figures.kept);
    let numbers = kept.into_iter().chain(figures.wins).chain([figures.wins_against_strong]);
    numbers.fold(format!("{proof} {}", words.wins), |text, number| {
        text.replacen("{}", &number.to_string(), 1)
    })
}
