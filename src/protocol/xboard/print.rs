//! The text of the answers to XBoard.

use std::time::Duration;

use crate::protocol::options::Kind;
use crate::protocol::player::{SearchInfo, identity};
use crate::protocol::settings::Settings;
use crate::text::spaced;
use crate::{Color, Ending, Move, Piece, Position, Report, Score, Square, Variant};

/// A mate in n moves is this score plus n.
const MATE: i32 = 100_000;

pub(super) fn features(settings: &Settings) -> String {
    // XBoard has commands of its own for these, or no use for them.
    const LEFT_OUT: [&str; 7] = [
        "UCI_Variant",
        "Hash",
        "Threads",
        "Ponder",
        "UCI_AnalyseMode",
        "UCI_ShowWDL",
        "ClaimResult",
    ];
    let variants = Variant::ALL.map(Variant::long_name).join(",");
    let [engine, _] = identity(settings.host.player());
    let is_own = u8::from(settings.host.player().is_none());
    let mut lines = vec![
        format!("feature myname=\"{engine}\" variants=\"{variants}\" setboard=1 usermove=1 ping=1"),
        format!(
            "feature sigint=0 sigterm=0 colors=0 san=0 draw=0 nps=0 analyze={is_own} debug=1 highlight=1"
        ),
        format!("feature playother=1 memory={is_own} smp={is_own}"),
    ];
    for (name, kind) in settings.offered().into_iter().filter(|(name, _)| !LEFT_OUT.contains(name))
    {
        let control = match kind {
            Kind::Spin { default, min, max } => format!("-spin {default} {min} {max}"),
            Kind::Combo { default, choices } => {
                let marked = |choice: &str| {
                    if choice == default { format!("*{choice}") } else { choice.into() }
                };
                format!("-combo {}", Vec::from_iter(choices.into_iter().map(marked)).join(" /// "))
            }
            Kind::Check(default) => format!("-check {}", u8::from(default)),
            Kind::Button => "-button".into(),
            Kind::File => "-file ".into(),
            // A feature has no way to escape a double quote.
            Kind::Text(default) => format!("-string {}", default.replace('"', "'")),
        };
        lines.push(format!("feature option=\"{name} {control}\""));
    }
    lines.push("feature done=1".into());
    lines.join("\n")
}

/// Defines the game. Only `bughouse` has hands to which captured pieces do not return. The pawn
/// takes the slot of the ferz, or XBoard would promote it.
pub(super) fn setup(variant: Variant) -> &'static str {
    match variant {
        Variant::Queen => "setup (.NBRQ..nbrq.) 4x4+4_bughouse 4/4/4/4[QRBNqrbn] w - - 0 1",
        Variant::Pawn => {
            "setup (.NBR.P..nbr.p.) 4x4+4_bughouse 4/4/4/4[PRBNprbn] w - - 0 1\npiece P& mvWcF"
        }
        Variant::King => "setup (.NBR.K.nbr.k) 4x4+4_bughouse 4/4/4/4[KRBNkrbn] w - - 0 1",
    }
}

pub(super) fn result(ending: Ending) -> String {
    format!("{} {{{}}}", ending.result(), ending.reason)
}

pub(super) fn thinking(report: &Report) -> String {
    let lines = report.lines.iter().map(|(score, pv)| {
        let score = match (score, score.mate_in()) {
            (Score::Estimate(centipoints), _) => *centipoints,
            (_, moves) => moves.map_or(0, mate_score),
        };
        thinking_line(report.depth, score, report.time, report.nodes, pv)
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// XBoard's line has no optional numbers, so one that is not known is 0.
pub(super) fn progress(progress: &SearchInfo) -> String {
    let score = progress.mate.map(mate_score).or(progress.centipoints).unwrap_or(0);
    thinking_line(progress.depth.unwrap_or(0), score, progress.time, 0, &progress.pv)
}

fn mate_score(moves: i32) -> i32 {
    moves + MATE * moves.signum()
}

fn thinking_line(depth: u32, score: i32, time: Duration, nodes: u64, pv: &[Move]) -> String {
    format!("{depth} {score} {} {nodes} {}", time.as_millis() / 10, spaced(pv))
}

/// The answer to `lift`: a FEN of colours, yellow for a move and red for a capture.
pub(super) fn highlight(position: &Position, lifted: &str) -> String {
    let is_lifted = |mv: &Move| match *mv {
        Move::Step { from, .. } => lifted.parse() == Ok(from),
        Move::Drop { piece, .. } => lifted == hand_square(position, piece),
    };
    let targets: Vec<Square> =
        position.legal_moves().into_iter().filter(is_lifted).map(Move::to).collect();
    let mark = |square| {
        targets
            .contains(&square)
            .then(|| if position.piece_at(square).is_some() { 'R' } else { 'Y' })
    };
    format!("highlight {}", crate::notation::fen_board(mark))
}

/// Where XBoard shows a piece in the mover's hand: White's go up the right, Black's down the left.
fn hand_square(position: &Position, piece: Piece) -> String {
    let slot = [Piece::Knight, Piece::Bishop, Piece::Rook]
        .iter()
        .position(|&own| own == piece)
        .unwrap_or(3);
    match position.turn() {
        Color::White => format!("f{}", 1 + slot),
        Color::Black => format!("_{}", 4 - slot),
    }
}
