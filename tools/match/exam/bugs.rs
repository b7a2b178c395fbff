//! The bugs that the exam can name.

use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
pub struct Bug {
    /// A word for programs.
    pub code: &'static str,
    /// What the engine does, to follow its name.
    pub text: &'static str,
    pub advice: &'static str,
}

pub const MISSES_COUNT: Bug = Bug {
    code: "count-as-draw",
    text: "misses wins at the quiet limit",
    advice: "When the quiet limit is reached, the game is over, and the side with more points wins. It is a draw only if the points are equal. Test for this at every node of the search.",
};
pub const NEVER_RESTARTS: Bug = Bug {
    code: "count-never-restarted",
    text: "never restarts the quiet count after a capture",
    advice: "A capture sets the quiet count back to 0, both in the moves that \"position\" lists and in those of the search.",
};
pub const COUNT_OFF_BY_ONE: Bug = Bug {
    code: "count-off-by-one",
    text: "has the quiet count off by one ply",
    advice: "The game ends as soon as the quiet count reaches the limit. Every move of either side that takes nothing adds one, and drops add nothing.",
};
pub const MISSES_STALEMATE: Bug = Bug {
    code: "stalemate-as-draw",
    text: "misses wins by stalemate",
    advice: "Stalemate is no draw in this game. A player who has no legal move loses, even if their king is not attacked.",
};
pub const MISSES_CHECKMATE: Bug = Bug {
    code: "checkmate-as-draw",
    text: "misses wins by checkmate",
    advice: "A player who is in check and has no legal move loses, whatever the points are.",
};
pub const MISSES_ELIMINATION: Bug = Bug {
    code: "elimination-as-draw",
    text: "misses wins by taking the last piece",
    advice: "A player who has no piece left loses. It is no stalemate, and no draw.",
};
pub const MISSES_BLOCKING: Bug = Bug {
    code: "blocked-as-draw",
    text: "misses wins by blocking",
    advice: "When a player has pieces and no move, the side with more points wins. It is no stalemate, and a draw only if the points are equal.",
};
pub const MISSES_NO_MOVE: Bug = Bug {
    code: "no-move-as-draw",
    text: "misses wins that leave the other side no move",
    advice: "Having no move is no draw by stalemate. A player with no piece loses, and so does a king that cannot move. If pawns are blocked, the points decide.",
};
pub const REVERSED_ENDINGS: Bug = Bug {
    code: "wrong-sign",
    text: "has a wrong sign",
    advice: "A lost game reaches the top of the search as a won one. Check whose view the score of a finished game is from, that each score is negated on its way up, and that the search keeps the greatest.",
};
pub const REVERSED_EVALUATION: Bug = Bug {
    code: "wrong-sign",
    text: "has the wrong sign in its evaluation",
    advice: "Where the search stops, score a position for the player who is to move there: their points less the other side's.",
};
pub const REVERSED_FOR_ONE_COLOUR: Bug = Bug {
    code: "wrong-sign",
    text: "has the wrong sign for one colour",
    advice: "Some score is for White where it should be for the player to move, or the other way round. Look at the evaluation first.",
};
pub const SHALLOW: Bug = Bug {
    code: "shallow",
    text: "does not look three plies ahead",
    advice: "It plays as if it stopped after one or two plies. Search at least three: a move, every reply, and a move again. Test whether the game is over before you test the depth.",
};
pub const AIMLESS: Bug = Bug {
    code: "no-search",
    text: "plays as if by chance",
    advice: "Its moves follow neither the points nor the end of the game. Start by trying each move, and choosing the one that leaves it the most points.",
};
pub const IGNORES_MATERIAL: Bug = Bug {
    code: "ignores-material",
    text: "does not play for points",
    advice: "It sees the end of a game, but passes over pieces that it could win. Where the search stops, score a position by its own points less the other side's.",
};
