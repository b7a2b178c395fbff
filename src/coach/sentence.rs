//! A reason in words that a child can follow. Each sentence says only what its line shows.

use super::tactics::lead;
use super::why::{Pattern, Why, WhyKind};
use crate::rules::{Move, Outcome, Piece, Position, Value};

impl Why {
    /// A few words for all the reasons of its sort, such as "a piece left hanging".
    pub fn headline(&self) -> &'static str {
        let [allowed, missed] = match self.pattern {
            _ if self.kind == WhyKind::Deep => ["no short reason"; 2],
            None => ["a piece lost to a threat", "a threat missed"],
            Some(Pattern::Check) => ["a piece lost to a check", "a strong check missed"],
            Some(Pattern::Hanging) => ["a piece left hanging", "a capture missed"],
            Some(Pattern::Trade) => ["a bad trade", "a good trade missed"],
            Some(Pattern::Fork) => ["a fork allowed", "a fork missed"],
            Some(Pattern::Mate) => ["a mate allowed", "a mate missed"],
            Some(Pattern::Stalemate) => ["a stalemate allowed", "a stalemate missed"],
            Some(Pattern::Count) => ["the count let run out", "the count not used"],
            Some(Pattern::Elimination) => ["the last piece lost", "the last piece not taken"],
            Some(Pattern::Blocked) => ["a block allowed", "a block missed"],
        };
        if self.kind.is_miss() { missed } else { allowed }
    }
}

/// The move was worth `played`, where the best one was worth `best`.
pub(super) fn sentence(why: &Why, position: &Position, played: Value, best: Value) -> String {
    let teller = Teller { why, position };
    match why.kind {
        WhyKind::AllowsEnd => teller.allows_end(played.outcome()),
        WhyKind::MissesEnd => teller.misses_end(best.outcome()),
        WhyKind::LosesMaterial => teller.loses_material(),
        WhyKind::MissesMaterial => teller.misses_material(),
        WhyKind::Deep => {
            let result = if played == Value::Draw { "only draws" } else { "loses" };
            let better = if best == Value::Draw { "draws" } else { "wins" };
            format!(
                "There is no short reason. With best play this {result}, and another move {better}."
            )
        }
    }
}

/// Such as "your queen and your rook".
fn listed(article: &str, pieces: &[Piece]) -> String {
    let mut names: Vec<String> = pieces.iter().map(|piece| format!("{article} {piece}")).collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

struct Teller<'a> {
    why: &'a Why,
    position: &'a Position,
}

impl Teller<'_> {
    /// The line's first move, to follow "You could".
    fn first_move(&self) -> String {
        let piece_at = |square| self.position.piece_at(square).map(|(_, piece)| piece);
        match self.why.line[0] {
            Move::Drop { piece, to } => format!("put your {piece} on {to}"),
            Move::Step { from, to } => {
                let own = piece_at(from).map_or("piece", Piece::name);
                match piece_at(to) {
                    Some(taken) => format!("take the {taken} on {to} with your {own}"),
                    None => format!("move your {own} to {to}"),
                }
            }
        }
    }

    fn square(&self) -> String {
        self.why.square.map(|square| square.to_string()).unwrap_or_default()
    }

    fn attacker(&self) -> &'static str {
        self.why.attacker.map_or("piece", Piece::name)
    }

    fn has_captures(&self) -> bool {
        !self.why.taken.is_empty() || !self.why.given.is_empty()
    }

    fn allows_end(&self, outcome: Outcome) -> String {
        let (moves, other) = (self.why.line.len() / 2, !self.position.turn());
        let result = if outcome == Outcome::Draw { "in a draw" } else { "while you are behind" };
        match self.why.pattern {
            Some(Pattern::Mate) if moves == 1 => format!("{other} can now give checkmate."),
            Some(Pattern::Mate) => format!("{other} can now force checkmate, in {moves} moves."),
            Some(Pattern::Stalemate) => {
                format!("{other} can now leave you with no move, and that loses.")
            }
            Some(Pattern::Elimination) if moves == 1 => {
                format!("Your last piece can now be taken, on {}.", self.square())
            }
            Some(Pattern::Elimination) if self.why.taken.len() == 1 => {
                "Your last piece cannot get away now.".into()
            }
            Some(Pattern::Elimination) => format!("{other} can now take all your pieces."),
            Some(Pattern::Blocked) => {
                format!("One side is left with no move, which ends the game {result}.")
            }
            _ if self.has_captures() => format!("After the capture, the count runs out {result}."),
            _ if outcome == Outcome::Draw => {
                "The points are level, and this lets the count run out: only a draw.".into()
            }
            _ if lead(self.position.board, self.position.rules()) < 0 => {
                "You are behind, and this lets the count run out.".into()
            }
            _ => format!("The count runs out {result}."),
        }
    }

    fn misses_end(&self, outcome: Outcome) -> String {
        let (moves, other) = (self.why.line.len().div_ceil(2), !self.position.turn());
        let result = if outcome == Outcome::Draw { "in a draw" } else { "while you are ahead" };
        let sequel = match self.why.pattern {
            Some(Pattern::Mate) if moves == 1 => "That is checkmate".into(),
            Some(Pattern::Mate) => format!("That forces checkmate, in {moves} moves"),
            Some(Pattern::Stalemate) => format!("Then {other} runs out of moves, and loses"),
            Some(Pattern::Elimination) if moves == 1 => format!("It is {other}'s last piece"),
            Some(Pattern::Elimination) if self.why.taken.len() == 1 => {
                format!("Then {other}'s last piece cannot get away")
            }
            Some(Pattern::Elimination) => format!("Then {other} cannot keep any piece"),
            Some(Pattern::Blocked) => {
                format!("Then one side is left with no move, which ends the game {result}")
            }
            _ => format!("Then the count runs out {result}"),
        };
        format!("You could {}. {sequel}.", self.first_move())
    }

    /// What the side that suffers can do about the first capture of the line.
    fn no_way_back(&self) -> &'static str {
        let mut position = *self.position;
        for &mv in &self.why.line {
            let takes = position.piece_at(mv.to()).is_some();
            position = position.play(mv).unwrap_or(position);
            if takes && position.legal_moves().iter().any(|reply| reply.to() == mv.to()) {
                return "taking back does not help";
            }
        }
        "nothing takes back"
    }

    /// The pieces taken and given, without those that both sides lose, and the words for that trade.
    fn on_balance(&self) -> (Vec<Piece>, Vec<Piece>, String) {
        let Why { taken, given, .. } = self.why;
        let only = |own: &[Piece], other: &[Piece]| {
            own.iter().copied().filter(|piece| !other.contains(piece)).collect()
        };
        let traded: Vec<String> = taken
            .iter()
            .filter(|piece| given.contains(piece))
            .map(|piece| format!("{piece}s"))
            .collect();
        let trade = if traded.is_empty() {
            String::new()
        } else {
            format!(", once the {} are traded", traded.join(" and the "))
        };
        (only(taken, given), only(given, taken), trade)
    }

    fn loses_material(&self) -> String {
        let ((taken, given, trade), other) = (self.on_balance(), !self.position.turn());
        let (lost, square) = (listed("your", &taken), self.square());
        let is_later = self.position.board.drops_left > 1;
        let your = if is_later { "Once all pieces are down, your" } else { "Your" };
        match (self.why.pattern, &taken[..]) {
            (Some(Pattern::Hanging), [only]) => {
                format!("{your} {only} can be taken on {square}, and {}.", self.no_way_back())
            }
            (Some(Pattern::Hanging), [first, rest @ ..]) => {
                format!(
                    "{your} {first} can be taken on {square}, and then {} too.",
                    listed("your", rest)
                )
            }
            (Some(Pattern::Fork), _) => format!(
                "{other}'s {} can go to {square}, and attack {} at once.",
                self.attacker(),
                listed("your", &self.why.targets)
            ),
            (Some(Pattern::Trade), _) if given.is_empty() => format!("You lose {lost}{trade}."),
            (Some(Pattern::Trade), _) => {
                format!("You lose {lost}, and get only {} back{trade}.", listed("a", &given))
            }
            (Some(Pattern::Check), _) => format!("{other} can give check, and then win {lost}."),
            _ => format!("{other} can now make a threat that wins {lost}."),
        }
    }

    fn misses_material(&self) -> String {
        let (taken, given, trade) = self.on_balance();
        let (first, won) = (self.first_move(), listed("the", &taken));
        match self.why.pattern.filter(|_| !self.position.is_placing()) {
            Some(Pattern::Hanging) if taken.len() == 1 => {
                format!("You could {first}, and {}.", self.no_way_back())
            }
            Some(Pattern::Fork) => format!(
                "You could {first}, and attack {} at once.",
                listed("the", &self.why.targets)
            ),
            Some(Pattern::Check) => format!("You could {first} with check, and then win {won}."),
            _ if given.is_empty() => format!("You could {first}. That wins {won}{trade}."),
            _ => {
                format!("You could {first}. That wins {won} for {}{trade}.", listed("your", &given))
            }
        }
    }
}
