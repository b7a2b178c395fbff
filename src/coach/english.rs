//! The reasons in English.

use super::message::{
    BetterMove, End, Gain, Loss, Message, Outcomes, Recapture, Standing, Voice,
    english_list as list,
};
use crate::rules::Piece;

/// The first letter may be a small one.
pub(super) fn text(message: &Message, voice: Voice) -> String {
    let words = Words::new(voice);
    match message {
        Message::AllowsEnd(end) => words.allows_end(end),
        Message::MissesEnd(better, end) => {
            format!("{}. {}", words.could(better), words.misses_end(end))
        }
        Message::LosesMaterial(loss) => words.loses_material(loss),
        Message::MissesMaterial(better, gain) => words.misses_material(better, gain),
        Message::Deep(outcomes) => {
            let outcomes = match outcomes {
                Outcomes::DrawForWin => "only draws, and another move wins",
                Outcomes::LossForWin => "loses, and another move wins",
                Outcomes::LossForDraw => "loses, and another move draws",
            };
            format!("There is no short reason. With best play this {outcomes}.")
        }
    }
}

/// The words that depend on the voice, each named as it is said to the mover.
struct Words {
    you: String,
    you_are: String,
    you_lose: String,
    get: &'static str,
    your: String,
    /// For "your", once the sentence has named the mover.
    your_own: &'static str,
    other: String,
}

impl Words {
    fn new(Voice { mover, is_to_mover }: Voice) -> Self {
        let other = (!mover).to_string();
        if is_to_mover {
            Self {
                you: "you".into(),
                you_are: "you are".into(),
                you_lose: "you lose".into(),
                get: "get",
                your: "your".into(),
                your_own: "your",
                other,
            }
        } else {
            Self {
                you: mover.to_string(),
                you_are: format!("{mover} is"),
                you_lose: format!("{mover} loses"),
                get: "gets",
                your: format!("{mover}'s"),
                your_own: "their",
                other,
            }
        }
    }

    fn could(&self, better: &BetterMove) -> String {
        let Self { you, your_own, .. } = self;
        match better {
            BetterMove::Drop { piece, to } => format!("{you} could put {your_own} {piece} on {to}"),
            BetterMove::Step { piece, to } => {
                format!("{you} could move {your_own} {piece} to {to}")
            }
            BetterMove::Capture { piece, to, victim } => {
                format!("{you} could take the {victim} on {to} with {your_own} {piece}")
            }
        }
    }

    fn result(&self, standing: Standing) -> String {
        match standing {
            Standing::Behind => format!("while {} behind", self.you_are),
            Standing::Level => "in a draw".into(),
            Standing::Ahead => format!("while {} ahead", self.you_are),
        }
    }

    fn allows_end(&self, end: &End) -> String {
        let Self { you, you_are, your, other, .. } = self;
        match *end {
            End::Mate { moves: 1 } => format!("{other} can now give checkmate."),
            End::Mate { moves } => format!("{other} can now force checkmate, in {moves} moves."),
            End::Win { moves } => format!("{other} can now force a win, in {moves} moves."),
            End::Stalemate => format!("{other} can now leave {you} with no move, and that loses."),
            End::LastPieceTaken { square } => {
                format!("{your} last piece can now be taken, on {square}.")
            }
            End::LastPieceTrapped => format!("{your} last piece cannot get away now."),
            End::AllPiecesTaken => format!("{other} can now take all {your} pieces."),
            End::Blocked(standing) => {
                let result = self.result(standing);
                format!("One side is left with no move, which ends the game {result}.")
            }
            End::Count(Standing::Level) => {
                "The points are level, and this lets the countdown run out: only a draw.".into()
            }
            End::Count(_) => format!("{you_are} behind, and this lets the countdown run out."),
            End::CountAfterCapture(standing) => {
                format!("After the capture, the countdown runs out {}.", self.result(standing))
            }
        }
    }

    fn misses_end(&self, end: &End) -> String {
        let other = &self.other;
        match *end {
            End::Mate { moves: 1 } => "That is checkmate.".into(),
            End::Mate { moves } => format!("That forces checkmate, in {moves} moves."),
            End::Win { moves } => format!("That forces a win, in {moves} moves."),
            End::Stalemate => format!("Then {other} runs out of moves, and loses."),
            End::LastPieceTaken { .. } => format!("It is {other}'s last piece."),
            End::LastPieceTrapped => format!("Then {other}'s last piece cannot get away."),
            End::AllPiecesTaken => format!("Then {other} cannot keep any piece."),
            End::Blocked(standing) => {
                let result = self.result(standing);
                format!("Then one side is left with no move, which ends the game {result}.")
            }
            End::Count(standing) | End::CountAfterCapture(standing) => {
                format!("Then the countdown runs out {}.", self.result(standing))
            }
        }
    }

    fn loses_material(&self, loss: &Loss) -> String {
        let Self { you, you_lose, get, your, your_own, other, .. } = self;
        match loss {
            Loss::Hanging { piece, square, recapture, is_later } => {
                let (when, reply) = (when(*is_later), reply(*recapture));
                format!("{when}{your} {piece} can be taken on {square}, and {reply}.")
            }
            Loss::SeveralHanging { first, square, rest, is_later } => {
                let (when, rest) = (when(*is_later), list(your, rest));
                format!("{when}{your} {first} can be taken on {square}, and then {rest} too.")
            }
            Loss::Fork { attacker, square, targets } => {
                let targets = list(your, targets);
                format!("{other}'s {attacker} can go to {square}, and attack {targets} at once.")
            }
            Loss::Trade { lost, traded } => {
                format!("{you_lose} {}{}.", list(your_own, lost), trade(traded))
            }
            Loss::UnevenTrade { lost, won, traded } => {
                let (lost, won, trade) = (list(your_own, lost), list("a", won), trade(traded));
                format!("{you_lose} {lost}, and {get} only {won} back{trade}.")
            }
            Loss::Check { lost } => {
                format!("{other} can give check, and then win {}.", list(your, lost))
            }
            Loss::Threat { lost } => {
                format!("{other} can now make a threat that wins {}.", list(your, lost))
            }
            Loss::Zugzwang { lost } => {
                let lost = list(your, lost);
                format!("{other} can leave {you} with no good move, and then win {lost}.")
            }
        }
    }

    fn misses_material(&self, better: &BetterMove, gain: &Gain) -> String {
        let could = self.could(better);
        match gain {
            Gain::Hanging(recapture) => format!("{could}, and {}.", reply(*recapture)),
            Gain::Fork { targets } => {
                format!("{could}, and attack {} at once.", list("the", targets))
            }
            Gain::Check { won } => {
                format!("{could} with check, and then win {}.", list("the", won))
            }
            Gain::Pieces { won, traded } => {
                format!("{could}. That wins {}{}.", list("the", won), trade(traded))
            }
            Gain::UnevenTrade { won, lost, traded } => {
                let (won, lost) = (list("the", won), list(self.your_own, lost));
                format!("{could}. That wins {won} for {lost}{}.", trade(traded))
            }
        }
    }
}

fn when(is_later: bool) -> &'static str {
    if is_later { "Once all pieces are down, " } else { "" }
}

fn reply(recapture: Recapture) -> &'static str {
    match recapture {
        Recapture::Impossible => "nothing takes back",
        Recapture::Useless => "taking back does not help",
    }
}

fn trade(traded: &[Piece]) -> String {
    if traded.is_empty() {
        return String::new();
    }
    let pairs: Vec<String> = traded.iter().map(|piece| format!("the {piece}s")).collect();
    format!(", once {} are traded", pairs.join(" and "))
}
