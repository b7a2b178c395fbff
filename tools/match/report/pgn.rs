//! A game as PGN, with tags and comments like those of fastchess.

use chessquito_core::{Game, Record};
use chessquito_host::{OutputKind, Signature};

use crate::play::plan::Plan;
use crate::play::record::{GameRecord, Search};

const EVENT: &str = "chessquito-match";
pub const KIND: OutputKind = OutputKind {
    name: "PGN that only matches wrote",
    signature: Signature::Pgn(EVENT, is_unannotated),
};
pub const ANY_KIND: OutputKind = OutputKind { name: "PGN in UTF-8", signature: Signature::AnyPgn };

/// `played` is the game that the record holds.
pub fn to_pgn(game: &GameRecord, played: Game, plan: &Plan) -> Record {
    let record = Record::new(played)
        .with_tag("Event", EVENT)
        .with_tag("Date", game.date.as_deref().unwrap_or("?").replace('-', "."))
        .with_tag("Round", game.number)
        .with_tag("White", &game.white)
        .with_tag("Black", &game.black)
        .with_tag("Result", game.result.name())
        .with_tag("PlyCount", game.moves.len());
    let record = game.reason.add_tags(record);
    let players = plan.schedule.game(game.number - 1).players;
    let mut record = match players.map(|engine| plan.engines[engine].limits.as_tag()) {
        [white, black] if white == black => record.with_tag("TimeControl", white),
        [white, black] => {
            record.with_tag("WhiteTimeControl", white).with_tag("BlackTimeControl", black)
        }
    };
    for index in 0..game.moves.len() {
        if index < game.opening_plies {
            record.add_comment(index + 1, "book");
        } else if let Some(Some(search)) = game.searches.get(index) {
            record.add_comment(index + 1, &comment(search));
        }
    }
    if let Some(detail) = &game.detail {
        record.add_comment(game.moves.len(), detail);
    }
    record
}

/// Whether a game has no marks, variations or comments but those of [`to_pgn`].
fn is_unannotated(movetext: &str) -> bool {
    let is_ours = |word: &str| {
        word == "book" || word.chars().all(|c| c.is_ascii_digit() || "+-M./s".contains(c))
    };
    let is_our_comment = |comment: &str| {
        // What an engine did wrong comes last, and starts with its colour.
        let mut words = comment.split_whitespace().skip_while(|word| is_ours(word));
        matches!(words.next(), None | Some("White:" | "Black:"))
    };
    // A comment that is never closed was torn, as by a full disk.
    let whole = movetext.rsplit_once('{').filter(|(_, end)| !end.contains('}'));
    whole.map_or(movetext, |(whole, _)| whole).split('}').all(|part| {
        let (moves, comment) = part.split_once('{').unwrap_or((part, ""));
        !moves.contains(['(', '$', '?', '!', ';']) && is_our_comment(comment)
    })
}

/// Such as `+0.31/8 0.012s`. A mate is counted in plies, as `+M5`. If no line shows them, the
/// winner is taken to make the last move.
fn comment(Search { ms, depth, cp, mate, mate_plies, .. }: &Search) -> String {
    let plies = |usual: i64| mate_plies.map_or(usual, i64::from);
    let score = match (mate.map(i64::from), cp) {
        (Some(moves @ 1..), _) => format!("+M{}", plies(2 * moves - 1)),
        (Some(moves), _) => format!("-M{}", plies(-2 * moves)),
        (None, Some(0)) => "0.00".into(),
        (None, Some(cp)) => format!("{:+.2}", f64::from(*cp) / 100.0),
        (None, None) => String::new(),
    };
    let seconds = ms / 1000.0;
    match depth {
        None if score.is_empty() => format!("{seconds:.3}s"),
        _ => format!("{score}/{} {seconds:.3}s", depth.unwrap_or(0)),
    }
}
