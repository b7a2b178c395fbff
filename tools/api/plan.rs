//! The answers about the plan: what it says in a position, and all of it as a guide.

use chessquito_core::plan::{Count, Part};
use chessquito_core::{Language, Move, Plan, PlanStep, Rules, Square};
use serde::Serialize;

use crate::print::guide::{self, Answer, RuleInWords};
use crate::print::plan_page;
use crate::{Error, Piece, Position};

/// What the plan says in a position.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Planned {
    /// Every drop that the plan allows. After placement there are none, and `steps` has the moves.
    pub drops: Vec<Move>,
    /// The last rule that ruled a move out, or else the first. A finished game has none.
    pub rule: Option<&'static str>,
    /// Each rule in turn, with the moves that are left after it.
    pub steps: Vec<PlanStep>,
    /// Whether no defence at all makes the plan's placement give the win away, in this game.
    pub proved: bool,
    /// After placement: the count of each move's exchange, the best first.
    pub counts: Vec<Count>,
}

fn plan_of(rules: Rules) -> Result<Plan, Error> {
    let message =
        || format!("there is no plan for {rules}: only the games with a built-in book have one");
    Plan::of(rules).ok_or_else(|| Error::new("no-plan", message()))
}

impl Planned {
    /// The error's code is `no-plan` for rules that have none.
    pub fn new(position: &chessquito_core::Position, language: Language) -> Result<Self, Error> {
        let plan = plan_of(position.rules())?;
        let steps = plan.steps(position, language);
        let allowed = steps.last().map_or(Vec::new(), |step| step.moves.clone());
        Ok(Self {
            rule: steps.iter().find(|step| step.moves == allowed).map(|step| step.rule),
            drops: if position.is_placing() { allowed } else { Vec::new() },
            steps,
            proved: plan.figures().is_proved,
            counts: Plan::counts(position, language),
        })
    }
}

/// The whole plan, in words and diagrams.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Guide {
    /// It names the game.
    pub title: String,
    /// In the order of reading.
    pub sections: Vec<Section>,
    /// All of it, as a page to print.
    pub html: String,
    /// The games to practise from: Black's hardest first drops, and the way to each exception.
    pub drills: Vec<Vec<Move>>,
}

/// One part of a guide.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Section {
    /// Its title.
    pub heading: String,
    /// What comes before the figures and the rules.
    pub text: String,
    /// The drops to learn, or a worked example.
    pub figures: Vec<Figure>,
    /// One for each piece that Black may drop first.
    pub charts: Vec<Chart>,
    /// The rules, in order.
    pub rules: Vec<RuleInWords>,
}

/// A drop to learn, or an exchange.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Figure {
    /// All eight pieces, after the drop or before the exchange.
    pub pieces: Vec<Piece>,
    /// Where the drop goes, or where the captures are made.
    pub square: Square,
    /// The squares from which those captures come, in order.
    pub captures_from: Vec<Square>,
    /// Whether it also holds in a mirror on the diagonal from a1 to d4.
    pub mirror: bool,
    /// It in words.
    pub caption: String,
}

/// White's second drop, for each square on which Black's first may put one piece.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Chart {
    /// All eight pieces, after White's first drop.
    pub pieces: Vec<Piece>,
    /// Black's piece.
    pub piece: chessquito_core::Piece,
    /// One for each square that it may be on.
    pub answers: Vec<Answer>,
    /// It names that piece.
    pub caption: String,
}

impl Guide {
    /// The error's code is `no-plan` for rules that have none.
    pub fn new(rules: Rules, language: Language) -> Result<Self, Error> {
        let plan = plan_of(rules)?;
        let guide = guide::Guide::new(&plan, rules, language);
        let html = plan_page::html(&guide);
        let sections = guide.sections.into_iter().map(Section::new).collect();
        Ok(Self { title: guide.title, sections, html, drills: drills(&plan) })
    }
}

/// The two kinds take turns.
fn drills(plan: &Plan) -> Vec<Vec<Move>> {
    let first = plan.by_heart()[0].drop;
    let mut drills: Vec<_> =
        plan.hard_replies().into_iter().map(|reply| vec![first, reply]).collect();
    let exceptions = plan.by_heart().iter().filter(|own| own.part() == Part::Exception);
    for (index, exception) in exceptions.enumerate() {
        drills.insert(drills.len().min(2 * index + 1), exception.game.moves().to_vec());
    }
    drills
}

impl Section {
    fn new(guide::Section { heading, text, figures, charts, rules }: guide::Section) -> Self {
        let chart = |guide::Chart { position, piece, answers, caption }| Chart {
            pieces: Position::new(&position).pieces,
            piece,
            answers,
            caption,
        };
        let figures = figures.into_iter().map(Figure::new).collect();
        Self { heading, text, figures, charts: charts.into_iter().map(chart).collect(), rules }
    }
}

impl Figure {
    fn new(guide::Figure { before, moves, has_mirror, caption }: guide::Figure) -> Self {
        let shown = match moves[0] {
            drop @ Move::Drop { .. } => before.play(drop).expect("the plan's drops are legal"),
            Move::Step { .. } => before,
        };
        let origin = |mv: &Move| match *mv {
            Move::Step { from, .. } => Some(from),
            Move::Drop { .. } => None,
        };
        Self {
            pieces: Position::new(&shown).pieces,
            square: moves[0].to(),
            captures_from: moves.iter().filter_map(origin).collect(),
            mirror: has_mirror,
            caption,
        }
    }
}
