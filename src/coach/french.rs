//! The reasons in French, with the words of the board's page: the count is "le sablier".

use super::grammar::{Article, noun, side};
use super::message::{
    BetterMove, End, Gain, Loss, Message, Outcomes, Recapture, Standing, Voice, join,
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
                Outcomes::DrawForWin => "ne donne que l’égalité, et un autre gagne",
                Outcomes::LossForWin => "perd, et un autre gagne",
                Outcomes::LossForDraw => "perd, et un autre donne l’égalité",
            };
            format!("Il n’y a pas de raison simple. Si chacun joue au mieux, ce coup {outcomes}.")
        }
    }
}

/// The words that depend on the voice, each named as it is said to the mover.
struct Words {
    you_could: String,
    you_have: String,
    you_lose: String,
    you_take_back: String,
    /// After `you_lose`, and before "un" or "une".
    you_take_only: &'static str,
    leave_you: String,
    /// After `you_could`.
    to_you: &'static str,
    your_last_piece: String,
    all_your_pieces: String,
    your: Article,
    /// For "your", once the sentence has named the mover.
    your_own: Article,
    /// It takes a verb in the plural.
    others: String,
    others_last_piece: String,
}

impl Words {
    fn new(Voice { mover, is_to_mover }: Voice) -> Self {
        let others = format!("les {}", side(!mover));
        let others_last_piece = format!("la dernière pièce des {}", side(!mover));
        if is_to_mover {
            Self {
                you_could: "tu pouvais".into(),
                you_have: "tu as".into(),
                you_lose: "tu perds".into(),
                you_take_back: "tu reprends".into(),
                you_take_only: "tu ne prends qu’",
                leave_you: "te laisser".into(),
                to_you: "te",
                your_last_piece: "ta dernière pièce".into(),
                all_your_pieces: "toutes tes pièces".into(),
                your: Article::Your,
                your_own: Article::Your,
                others,
                others_last_piece,
            }
        } else {
            let movers = side(mover);
            Self {
                you_could: format!("les {movers} pouvaient"),
                you_have: format!("les {movers} ont"),
                you_lose: format!("les {movers} perdent"),
                you_take_back: format!("les {movers} reprennent"),
                you_take_only: "ne prennent qu’",
                leave_you: format!("laisser les {movers}"),
                to_you: "leur",
                your_last_piece: format!("la dernière pièce des {movers}"),
                all_your_pieces: format!("toutes les pièces des {movers}"),
                your: Article::Colored(mover),
                your_own: Article::Their,
                others,
                others_last_piece,
            }
        }
    }

    fn could(&self, better: &BetterMove) -> String {
        let Self { you_could, your_own, .. } = self;
        match *better {
            BetterMove::Drop { piece, to } => {
                format!("{you_could} poser {} en {to}", your_own.with(piece))
            }
            BetterMove::Step { piece, to } => {
                format!("{you_could} jouer {} en {to}", your_own.with(piece))
            }
            BetterMove::Capture { piece, to, victim } => {
                let (victim, piece) = (Article::The.with(victim), your_own.with(piece));
                format!("{you_could} prendre {victim} en {to} avec {piece}")
            }
        }
    }

    fn result(&self, standing: Standing) -> String {
        match standing {
            Standing::Behind => format!(" alors que {} moins de points", self.you_have),
            Standing::Level => ", avec autant de points de chaque côté".into(),
            Standing::Ahead => format!(" alors que {} plus de points", self.you_have),
        }
    }

    fn allows_end(&self, end: &End) -> String {
        let Self { you_have, leave_you, your_last_piece, all_your_pieces, others, .. } = self;
        match *end {
            End::Mate { moves: 1 } => format!("{others} peuvent faire échec et mat."),
            End::Mate { moves } => format!("{others} peuvent forcer le mat, en {moves} coups."),
            End::Win { moves } => format!("{others} peuvent forcer la victoire, en {moves} coups."),
            End::Stalemate => {
                format!("{others} peuvent {leave_you} sans aucun coup à jouer, et gagner ainsi.")
            }
            End::LastPieceTaken { square } => {
                format!("{your_last_piece} peut être prise, en {square}.")
            }
            End::LastPieceTrapped => format!("{your_last_piece} ne peut plus s’échapper."),
            End::AllPiecesTaken => format!("{others} peuvent prendre {all_your_pieces}."),
            End::Blocked(standing) => {
                format!("Un camp ne peut plus jouer, et la partie finit{}.", self.result(standing))
            }
            End::Count(Standing::Level) => "Les deux camps ont autant de points, et ce coup \
                laisse le sablier se vider\u{a0}: ce n’est qu’une égalité."
                .into(),
            End::Count(_) => {
                format!("{you_have} moins de points, et ce coup laisse le sablier se vider.")
            }
            End::CountAfterCapture(standing) => {
                format!("Après la prise, le sablier se vide{}.", self.result(standing))
            }
        }
    }

    fn misses_end(&self, end: &End) -> String {
        let Self { others, others_last_piece, .. } = self;
        match *end {
            End::Mate { moves: 1 } => "C’est échec et mat.".into(),
            End::Mate { moves } => format!("Cela force le mat, en {moves} coups."),
            End::Win { moves } => format!("Cela force la victoire, en {moves} coups."),
            End::Stalemate => format!("Ensuite, {others} ne peuvent plus jouer, et perdent."),
            End::LastPieceTaken { .. } => format!("C’est {others_last_piece}."),
            End::LastPieceTrapped => {
                format!("Ensuite, {others_last_piece} ne peut plus s’échapper.")
            }
            End::AllPiecesTaken => format!("Ensuite, {others} perdent toutes leurs pièces."),
            End::Blocked(standing) => {
                let result = self.result(standing);
                format!("Ensuite, un camp ne peut plus jouer, et la partie finit{result}.")
            }
            End::Count(standing) | End::CountAfterCapture(standing) => {
                format!("Ensuite, le sablier se vide{}.", self.result(standing))
            }
        }
    }

    fn loses_material(&self, loss: &Loss) -> String {
        let Self { you_lose, you_take_back, you_take_only, your, your_own, others, .. } = self;
        match loss {
            Loss::Hanging { piece, square, recapture, is_later } => {
                let (when, piece) = (when(*is_later), your.with(*piece));
                let reply = reply(*recapture, you_take_back);
                format!("{when}{others} peuvent prendre {piece} en {square}{reply}.")
            }
            Loss::SeveralHanging { first, square, rest, is_later } => {
                let (when, first, rest) = (when(*is_later), your.with(*first), your.list(rest));
                format!("{when}{others} peuvent prendre {first} en {square}, puis {rest}.")
            }
            Loss::Fork { attacker, square, targets } => {
                let (piece, targets) = (Article::Their.with(*attacker), your.list(targets));
                format!(
                    "{others} peuvent jouer {piece} en {square}, et attaquer à la fois {targets}."
                )
            }
            Loss::Trade { lost, traded } => {
                format!("{you_lose} {}{}.", your_own.list(lost), trade(traded))
            }
            Loss::UnevenTrade { lost, won, traded } => {
                let (lost, won) = (your_own.list(lost), Article::A.list(won));
                format!("{you_lose} {lost}, et {you_take_only}{won}{}.", trade(traded))
            }
            Loss::Check { lost } => {
                format!("{others} peuvent donner échec, puis gagner {}.", your.list(lost))
            }
            Loss::Threat { lost } => {
                format!("{others} peuvent créer une menace, puis gagner {}.", your.list(lost))
            }
            Loss::Zugzwang { lost } => {
                let (leave_you, lost) = (&self.leave_you, your.list(lost));
                format!("{others} peuvent {leave_you} sans aucun bon coup, puis gagner {lost}.")
            }
        }
    }

    fn misses_material(&self, better: &BetterMove, gain: &Gain) -> String {
        let Self { to_you, your_own, others, .. } = self;
        let could = self.could(better);
        match gain {
            Gain::Hanging(recapture) => {
                format!("{could}{}.", reply(*recapture, &format!("{others} reprennent")))
            }
            Gain::Fork { targets } => {
                format!("{could}, et attaquer à la fois {}.", Article::The.list(targets))
            }
            Gain::Check { won } => {
                format!("{could} en donnant échec, puis gagner {}.", Article::The.list(won))
            }
            Gain::Pieces { won, traded } => {
                let (won, trade) = (Article::The.list(won), trade(traded));
                format!("{could}. Cela {to_you} fait gagner {won}{trade}.")
            }
            Gain::UnevenTrade { won, lost, traded } => {
                let (won, lost) = (Article::The.list(won), your_own.list(lost));
                format!("{could}. Cela {to_you} fait gagner {won} contre {lost}{}.", trade(traded))
            }
        }
    }
}

fn when(is_later: bool) -> &'static str {
    if is_later { "Une fois toutes les pièces posées, " } else { "" }
}

/// `takes_back` is such as "tu reprends".
fn reply(recapture: Recapture, takes_back: &str) -> String {
    match recapture {
        Recapture::Impossible => ", sans rien perdre".into(),
        Recapture::Useless => format!(". Même si {takes_back}, cela ne suffit pas"),
    }
}

fn trade(traded: &[Piece]) -> String {
    if traded.is_empty() {
        return String::new();
    }
    let pairs = traded.iter().map(|&piece| format!("des {}s", noun(piece)));
    format!(", après l’échange {}", join(pairs, "et"))
}
