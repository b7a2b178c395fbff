//! Each move with the figures that `--replies` and `--games` add.

use std::collections::HashMap;

use chessquito_api as api;
use chessquito_core::{Engine, Position, Replies};
use serde::Serialize;

use super::games::{Games, Results};

/// An analysis whose moves may have more figures.
#[derive(Serialize)]
pub(super) struct Figures {
    #[serde(flatten)]
    pub analysis: api::Analysis,
    pub moves: Vec<MoveFigures>,
}

#[derive(Serialize)]
pub(super) struct MoveFigures {
    #[serde(flatten)]
    pub valued: api::ValuedMove,
    /// Moves that mirror each other have the same one.
    #[serde(skip)]
    pub mirror_key: u64,
    #[serde(flatten, serialize_with = "replies_as_keys")]
    pub replies: Option<Replies>,
    #[serde(flatten)]
    pub results: Option<Results>,
}

impl Figures {
    pub fn new(
        engine: &mut Engine,
        position: &Position,
        with_replies: bool,
        games: Option<&Games>,
    ) -> Self {
        let mut analysis = api::Analysis::new(position, &engine.analyse(position));
        let mut counted = HashMap::new();
        let figures = |valued: api::ValuedMove| {
            let child = position.play(valued.mv).expect("the engine lists legal moves");
            let mirror_key = child.mirror_key();
            let replies = || *counted.entry(mirror_key).or_insert_with(|| engine.replies(&child));
            MoveFigures {
                valued,
                mirror_key,
                replies: with_replies.then(replies),
                results: games.map(|games| games.results(&child)),
            }
        };
        let moves = analysis.moves.take().into_iter().flatten().map(figures).collect();
        Self { analysis, moves }
    }
}

fn replies_as_keys<S: serde::Serializer>(
    replies: &Option<Replies>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let entries =
        |replies: &Replies| [("replies", replies.count), ("right_replies", replies.right)];
    serializer.collect_map(replies.iter().flat_map(entries))
}
