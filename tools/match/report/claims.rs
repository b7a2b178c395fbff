//! What an engine said of its searches, against the exact values.

use chessquito_core::text::{counted, excerpt, printable, quote};
use chessquito_core::{Outcome, Position, Score, Value};
use chessquito_host::engines::Claim;
use serde::Serialize;

/// How many of the scores that were furthest from the truth are kept.
const FURTHEST: usize = 3;
/// A lead of so many hundredths of a point counts as half way from a draw to a win.
const HALF_WON: f64 = 200.0;

pub const SHORT_MATE_ADVICE: &str = "Unlike in chess, a win can come on the opponent's ply. For a win in p plies, say \"mate\" p / 2 + 1, and for a loss -(p + 1) / 2.";

#[derive(Clone, Copy, Default, Serialize)]
pub struct ClaimCounts {
    /// The searches that gave a score.
    pub scores: u64,
    pub false_mates: u64,
    /// The mates that would be true if they were counted as in chess. They are no false mates.
    pub short_mates: u64,
    pub illegal_lines: u64,
    /// The moves that were not the first of their `pv`.
    pub pv_mismatches: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FalseClaimKind {
    FalseMate,
    IllegalLine,
    FarScore,
}

impl FalseClaimKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::FalseMate => "A false mate",
            Self::IllegalLine => "An illegal line",
            Self::FarScore => "A score far from the truth",
        }
    }
}

/// One thing that an engine said, and that was not so.
#[derive(Clone)]
pub struct FalseClaim<Source> {
    pub kind: FalseClaimKind,
    /// Where it said so: in which game, or with which answer.
    pub source: Source,
    pub position: Position,
    pub claim: Claim,
    pub truth: Value,
}

#[derive(Clone)]
pub struct Claims<Source> {
    pub counts: ClaimCounts,
    plainest_false_mate: Option<FalseClaim<Source>>,
    first_illegal_line: Option<FalseClaim<Source>>,
    /// The furthest first. False mates are not among them.
    far_scores: Vec<FalseClaim<Source>>,
}

impl<Source> Default for Claims<Source> {
    fn default() -> Self {
        Self {
            counts: ClaimCounts::default(),
            plainest_false_mate: None,
            first_illegal_line: None,
            far_scores: Vec::new(),
        }
    }
}

impl<Source> Claims<Source> {
    /// `truth` is the exact value of the position in which the engine made the claim.
    pub fn record(
        &mut self,
        position: &Position,
        claim: &Claim,
        truth: Value,
        source: impl Fn() -> Source,
    ) {
        let false_claim = |kind| FalseClaim {
            kind,
            source: source(),
            position: *position,
            claim: claim.clone(),
            truth,
        };
        if claim.cp.or(claim.mate).is_some() {
            self.counts.scores += 1;
        }
        self.counts.pv_mismatches += u64::from(claim.pv_move.is_some());
        if claim.illegal_word(position).is_some() {
            self.counts.illegal_lines += 1;
            self.first_illegal_line.get_or_insert_with(|| false_claim(FalseClaimKind::IllegalLine));
        }
        if claim.is_short_mate(truth) {
            self.counts.short_mates += 1;
        } else if claim.is_false_mate(truth) {
            self.counts.false_mates += 1;
            let known = self.plainest_false_mate.take();
            let both = known.into_iter().chain([false_claim(FalseClaimKind::FalseMate)]);
            self.plainest_false_mate = both.min_by(FalseClaim::plainer);
        } else if misleads(claim, truth)
            && self.far_scores.iter().all(|known| known.position != *position)
        {
            self.far_scores.push(false_claim(FalseClaimKind::FarScore));
            self.far_scores.sort_by(FalseClaim::plainer);
            self.far_scores.truncate(FURTHEST);
        }
    }

    /// A false mate and an illegal line, as far as it had any.
    pub fn errors(&self) -> impl Iterator<Item = &FalseClaim<Source>> {
        self.plainest_false_mate.iter().chain(&self.first_illegal_line)
    }

    /// Those, and the furthest scores, which count for nothing.
    pub fn examples(&self) -> impl Iterator<Item = &FalseClaim<Source>> {
        self.errors().chain(&self.far_scores)
    }

    /// The counts, in a sentence. There is none if the engine claimed nothing.
    pub fn summary(&self) -> Option<String> {
        let ClaimCounts { scores, false_mates, short_mates, illegal_lines, pv_mismatches } =
            self.counts;
        let mut summary = format!(
            "Scores given: {scores}. False mates: {false_mates}. Illegal lines: {illegal_lines}."
        );
        if pv_mismatches > 0 {
            summary += &format!(" Moves that were not the first of their line: {pv_mismatches}.");
        }
        if short_mates > 0 {
            summary += &format!(" Mates that are one short: {short_mates}. {SHORT_MATE_ADVICE}");
        }
        (scores + illegal_lines + pv_mismatches > 0).then_some(summary)
    }
}

impl<Source> FalseClaim<Source> {
    /// Further from the truth comes first, and then nearer to the end of the game.
    fn plainer(&self, other: &Self) -> std::cmp::Ordering {
        let [own_gap, other_gap] =
            [self, other].map(|false_claim| gap(&false_claim.claim, false_claim.truth));
        let plies = |false_claim: &Self| false_claim.truth.plies().unwrap_or(u8::MAX);
        other_gap.total_cmp(&own_gap).then(plies(self).cmp(&plies(other)))
    }

    /// What it said and what is true, in sentences that may be printed as they are.
    pub fn text(&self) -> String {
        let Self { claim, position, truth, .. } = self;
        if self.kind == FalseClaimKind::IllegalLine {
            let (word, cause) = claim.illegal_word(position).unwrap_or_default();
            let line = printable(&excerpt(&claim.line.join(" ")));
            return format!("Its line \"pv {line}\" is illegal at {}: {cause}.", quote(word));
        }
        let said = match claim.mate {
            Some(moves) => format!("mate {moves}"),
            None => format!("cp {}", claim.cp.unwrap_or_default()),
        };
        let verb = if truth.outcome() == Outcome::Win { "wins" } else { "loses" };
        let is_so = match truth.plies().zip(Score::Exact(*truth).mate_in()) {
            Some((plies, moves)) => {
                let plies = counted(plies.into(), "ply");
                format!("{} {verb} in {plies}, which is \"mate {moves}\"", position.turn())
            }
            None => "it is a draw".into(),
        };
        format!("It said \"score {said}\" for {}. With best play, {is_so}.", position.turn())
    }
}

/// How far a score is from the truth, on a scale where a loss is -1, a draw 0 and a win 1.
fn gap(claim: &Claim, truth: Value) -> f64 {
    let said = match (claim.mate, claim.cp.map(f64::from)) {
        (Some(1..), _) => 1.0,
        (Some(_), _) => -1.0,
        (None, Some(cp)) => cp / (cp.abs() + HALF_WON),
        (None, None) => return 0.0,
    };
    let is_so = match truth.outcome() {
        Outcome::Win => 1.0,
        Outcome::Draw => 0.0,
        Outcome::Loss => -1.0,
    };
    f64::abs(said - is_so)
}

/// Whether a score favours the loser or neither side in a decided game, or sees a clear lead in a draw.
fn misleads(claim: &Claim, truth: Value) -> bool {
    gap(claim, truth) >= if truth == Value::Draw { 0.5 } else { 1.0 }
}

/// A false claim, as the JSON has it.
#[derive(Serialize)]
pub struct FalseClaimJson<'a> {
    kind: FalseClaimKind,
    fen: String,
    cp: Option<i32>,
    mate: Option<i32>,
    line: &'a [String],
    value: Value,
    text: String,
}

impl<'a, Source> From<&'a FalseClaim<Source>> for FalseClaimJson<'a> {
    fn from(false_claim: &'a FalseClaim<Source>) -> Self {
        let Claim { cp, mate, ref line, .. } = false_claim.claim;
        let (kind, fen) = (false_claim.kind, false_claim.position.fen());
        Self { kind, fen, cp, mate, line, value: false_claim.truth, text: false_claim.text() }
    }
}
