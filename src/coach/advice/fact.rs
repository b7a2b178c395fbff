//! What the board shows after one move, apart from any language.

use super::tip::{Advice, Marks, Topic};
use crate::coach::plan::{Exchange, Part, Rule, Sight};
use crate::coach::tactics::can_profit;
use crate::rules::{Action, Bitboard, Move, Outcome, Piece, Position, Square, ones};

/// Each is about the piece that has just been dropped or moved.
pub(in crate::coach) enum Fact {
    /// These enemy pieces, and no others.
    Attacks(Vec<Piece>),
    AttackedBy(Vec<Piece>),
    ProtectedBy(Vec<Piece>),
    /// It attacks this many squares.
    Squares(usize),
    /// All the player's pieces together do.
    TeamSquares(usize),
    IsCentral(bool),
    Takes(Option<Piece>),
    /// The other side can take `victim`, which may be the piece itself.
    Leaves {
        attacker: Piece,
        victim: Piece,
    },
    LeavesNothing,
    /// The other side cannot take this piece, as it could after the move played.
    Saves(Piece),
    /// The points that each side takes in the exchange, and how many better that is than the move played.
    Count {
        taken: u8,
        given: u8,
        gain: Option<i32>,
    },
}

/// A move, and a fact about the board after it.
pub(in crate::coach) struct Seen {
    pub piece: Piece,
    pub to: Square,
    pub fact: Fact,
    /// Whether this is the move played, whose attacks and captures are then said to be too little.
    pub is_lesser: bool,
    marks: Marks,
}

/// What advice says. The outcome is that of the better move.
pub(in crate::coach) enum Comparison {
    ByHeart { piece: Piece, to: Square, is_first: bool },
    Facts { played: Seen, better: Seen, outcome: Outcome },
}

impl Comparison {
    pub fn new(position: &Position, played: Move, advice: &Advice, outcome: Outcome) -> Self {
        let sight = |mv| {
            let action = position.legal_action(mv).expect("both moves are legal");
            Sight::new(position.board, position.rules(), action)
        };
        let (played, better) = (sight(played), sight(advice.better));
        match advice.topic {
            Topic::ByHeart(part) => Self::ByHeart {
                piece: better.piece(),
                to: advice.better.to(),
                is_first: part == Part::First,
            },
            Topic::Rule(rule) => {
                let [played, better] = compare(rule, &played, &better);
                Self::Facts { played, better, outcome }
            }
        }
    }
}

impl Advice {
    /// All but the text.
    pub(super) fn new(position: &Position, topic: Topic, played: Action, better: Action) -> Self {
        let (rule, [played_marks, better_marks]) = match topic {
            Topic::ByHeart(part) => (part.name(), Default::default()),
            Topic::Rule(rule) => {
                let sight = |action| Sight::new(position.board, position.rules(), action);
                (rule.name(), compare(rule, &sight(played), &sight(better)).map(|seen| seen.marks))
            }
        };
        let better = position.move_of(better);
        Self { rule, better, text: String::new(), played_marks, better_marks, topic }
    }
}

fn compare(rule: Rule, played: &Sight, better: &Sight) -> [Seen; 2] {
    // To miss a capture is bad, but a piece that is given away is what one sees first.
    let gives_away = rule == Rule::TakeDearest && can_profit(played.after, played.rules);
    let worse = Seen::new(if gives_away { Rule::LeaveLeast } else { rule }, played);
    let mut best = Seen::new(rule, better);
    // The better move may lose something too, so it is told by what it saves or gains.
    match (&worse.fact, &mut best.fact) {
        (&Fact::Leaves { victim, .. }, Fact::Leaves { .. }) => {
            (best.fact, best.marks) = (Fact::Saves(victim), Marks::default());
        }
        (_, Fact::Count { gain, .. }) => *gain = Some(rule.score(better) - rule.score(played)),
        _ => {}
    }
    [Seen { is_lesser: true, ..worse }, best]
}

impl Seen {
    fn new(rule: Rule, sight: &Sight) -> Self {
        let pieces = sight.rules.variant().pieces();
        let named = |roles: &[usize]| roles.iter().map(|&role| pieces[role]).collect();
        let to = Square(sight.action.to());
        let own = |&role: &usize| Square(sight.own().square(role));
        let enemy = |&role: &usize| Square(sight.enemy().square(role));
        let squares = |set: Bitboard| ones(set).map(Square).collect();
        let mut marks = Marks::default();
        let fact = match rule {
            Rule::AttackDearest | Rule::MostAttacks => {
                let targets: Vec<usize> = sight.targets().collect();
                marks.arrows = targets.iter().map(|role| [to, enemy(role)]).collect();
                Fact::Attacks(named(&targets))
            }
            Rule::Unattacked => {
                let attackers: Vec<usize> = sight.attackers().collect();
                marks.arrows = attackers.iter().map(|role| [enemy(role), to]).collect();
                Fact::AttackedBy(named(&attackers))
            }
            Rule::Protected => {
                let protectors: Vec<usize> = sight.protectors().collect();
                marks.arrows = protectors.iter().map(|role| [own(role), to]).collect();
                Fact::ProtectedBy(named(&protectors))
            }
            Rule::MostSquares => {
                marks.squares = squares(sight.reach());
                Fact::Squares(marks.squares.len())
            }
            Rule::TeamSquares => {
                marks.squares = squares(sight.team_reach());
                Fact::TeamSquares(marks.squares.len())
            }
            Rule::Centre => Fact::IsCentral(rule.score(sight) > 0),
            Rule::TakeDearest => Fact::Takes(sight.victim.map(|role| pieces[role])),
            Rule::LeaveLeast => match sight.dearest_capture() {
                Some((capture, victim)) => {
                    marks.arrows = vec![[enemy(&capture.role()), own(&victim)]];
                    Fact::Leaves { attacker: pieces[capture.role()], victim: pieces[victim] }
                }
                None => Fact::LeavesNothing,
            },
            Rule::CountExchange => {
                let Exchange { taken, given, .. } = sight.exchange();
                let reply = Exchange::best_capture(sight.after, sight.rules).filter(|_| given > 0);
                marks.arrows =
                    Vec::from_iter(reply.map(|(own, _)| [enemy(&own.role()), Square(own.to())]));
                Fact::Count { taken, given, gain: None }
            }
            _ => unreachable!("no advice has {rule:?}"),
        };
        Self { piece: sight.piece(), to, fact, is_lesser: false, marks }
    }
}
