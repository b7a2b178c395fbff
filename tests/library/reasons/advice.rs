//! Checks each fact in a piece of advice against the board, and its outcome against exact values.

use chessquito_core::*;

use super::claims::{attacks, captures};
use super::{Checker, LANGUAGES, first_verdict};

const NOUNS: [(Piece, [&str; 2]); 6] = [
    (Piece::Queen, ["queen", "reine"]),
    (Piece::Rook, ["rook", "tour"]),
    (Piece::Knight, ["knight", "cavalier"]),
    (Piece::Bishop, ["bishop", "fou"]),
    (Piece::Pawn, ["pawn", "pion"]),
    (Piece::King, ["king", "roi"]),
];

/// Whether the text has one of these, which `|` parts.
fn has(text: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| text.contains(phrase))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| !sign.is_alphanumeric())
}

/// The squares of the pieces of one colour that attack or protect a square.
pub fn reaching(position: &Position, color: Color, to: Square) -> Vec<Square> {
    let is_own = |from: &Square| position.piece_at(*from).is_some_and(|(own, _)| own == color);
    Square::all().filter(is_own).filter(|&from| from != to && attacks(position, from, to)).collect()
}

/// For the mover, if each side takes for as long as that pays: its lead then, or 100 for a win, and
/// the points that it takes and gives.
fn takings(position: &Position) -> (i32, i32, i32) {
    let player = position.turn();
    let lead = i32::from(position.material(player)) - i32::from(position.material(!player));
    if let Some(ending) = position.ending() {
        return (ending.winner.map_or(0, |winner| if winner == player { 100 } else { -100 }), 0, 0);
    }
    let (all, runs_out) =
        (captures(position), position.quiet_count() + 1 == position.rules().quiet_limit());
    let stop = (if runs_out { 100 * lead.signum() } else { lead }, 0, 0);
    let stop = (all.len() < position.legal_moves().len()).then_some(stop);
    all.into_iter().map(|mv| exchange(position, mv)).chain(stop).max_by_key(|own| own.0).unwrap()
}

/// The same, after a move.
pub fn exchange(position: &Position, mv: Move) -> (i32, i32, i32) {
    let victim =
        position.piece_at(mv.to()).map_or(0, |(_, piece)| position.rules().piece_value(piece));
    let (score, given, taken) = takings(&position.play(mv).unwrap());
    (-score, i32::from(victim) + taken, given)
}

/// Whether one sentence is true of the board after a move. The other side is to move there.
/// A gain, or a piece that is saved, is beside the move `played`.
fn is_true(sentence: &str, before: &Position, mv: Move, played: Move) -> bool {
    let (after, player, to) = (before.play(mv).unwrap(), before.turn(), mv.to());
    let piece_on = |square| after.piece_at(square).unwrap().1;
    let noun =
        |word: &str| NOUNS.iter().find(|(_, nouns)| nouns.contains(&word)).map(|&(piece, _)| piece);
    let mut named: Vec<Piece> = words(sentence).filter_map(noun).collect();
    let has_pronoun = words(sentence).any(|word| ["it", "il", "elle"].contains(&word));
    let squares: Vec<Square> = words(sentence).filter_map(|word| word.parse().ok()).collect();
    if squares != [to] || !has_pronoun && named.remove(0) != piece_on(to) {
        return false;
    }

    let are_named = |squares: Vec<Square>| {
        squares.len() == named.len()
            && squares.iter().all(|&square| named.contains(&piece_on(square)))
    };
    let holds = |square: Square, color| after.piece_at(square).is_some_and(|(own, _)| own == color);
    let not_own = || Square::all().filter(|&square| !holds(square, player));
    let number = words(sentence).find_map(|word| word.parse::<usize>().ok());
    let can_take = |attacker: Piece, victim: Piece| {
        let [from, to] = [(!player, attacker), (player, victim)]
            .map(|(color, piece)| after.square_of(color, piece));
        from.zip(to).is_some_and(|(from, to)| captures(&after).contains(&Move::Step { from, to }))
    };
    let says = |phrases| has(sentence, phrases);
    let is_in_reach = |board: &Position, piece| {
        captures(board).iter().any(|capture| board.square_of(player, piece) == Some(capture.to()))
    };
    let is_saved =
        |piece| is_in_reach(&before.play(played).unwrap(), piece) && !is_in_reach(&after, piece);
    if says("you take|tu prends|White takes|Black takes|prennent") {
        let numbers: Vec<i32> = words(sentence).filter_map(|word| word.parse().ok()).collect();
        let [(score, taken, given), worse] = [mv, played].map(|mv| exchange(before, mv));
        let gain = (mv != played).then_some(score - worse.0);
        numbers == Vec::from_iter([taken, given].into_iter().chain(gain))
            && gain.is_none_or(|gain| gain > 0)
    } else if says("cannot be taken|ne peut pas être pris") {
        is_saved(piece_on(to))
    } else if says("saves|sauve") {
        named.len() == 1 && is_saved(named[0])
    } else if says("pieces attack|attaquent") {
        number
            == Some(
                not_own().filter(|&square| !reaching(&after, player, square).is_empty()).count(),
            )
    } else if says("square|case") {
        number == Some(not_own().filter(|&square| attacks(&after, to, square)).count())
    } else if says("attacked|attaqué") {
        are_named(reaching(&after, !player, to)) && named.is_empty() == says("not|pas")
    } else if says("protected|protégé") {
        are_named(reaching(&after, player, to)) && named.is_empty() == says("not|pas")
    } else if says("attacks|attaque") {
        are_named(
            not_own()
                .filter(|&square| holds(square, !player) && attacks(&after, to, square))
                .collect(),
        )
    } else if says("middle|centre|edge|bord") {
        [to.file(), to.rank()].iter().all(|line| (1..=2).contains(line)) == says("middle|centre")
    } else if says("leaves nothing|ne laisse rien") {
        captures(&after).is_empty()
    } else if says("can be taken|peut être pris") {
        // Of the better move, advice tells no loss.
        mv == played && named.len() == 1 && can_take(named[0], piece_on(to))
    } else if says("lets|laisse") {
        mv == played && named.len() == 2 && can_take(named[0], named[1])
    } else if says("takes|prend") {
        Vec::from_iter(before.piece_at(to).map(|(_, victim)| victim)) == named
    } else if says("plan") {
        let steps = Plan::of(before.rules()).unwrap().steps(before, Language::English);
        steps[0].moves == [mv] && (before.move_number() == 1) == says("first|première")
    } else {
        false
    }
}

impl Checker {
    pub(super) fn confirm_advice(
        &mut self,
        position: &Position,
        [played, better]: [Move; 2],
        text: &str,
        reader: Color,
    ) -> Result<(), String> {
        let (facts, result) = text
            .rsplit_once(", and that ")
            .or(text.rsplit_once(", et cela "))
            .ok_or("no outcome")?;
        let values = [played, better].map(|mv| self.value_of(position, mv));
        let is_right = match result {
            "wins." | "gagne." => values[1].outcome() == Outcome::Win,
            "draws." | "donne l’égalité." => values[1] == Value::Draw,
            "holds out longer." | "résiste plus longtemps." => {
                values[1].outcome() == Outcome::Loss
            }
            _ => false,
        };
        if !is_right
            || values[1] <= values[0]
            || values[1].outcome() != self.0.value(position).outcome()
        {
            return Err("false outcome".into());
        }
        if words(facts).any(|word| ["your", "ton", "ta"].contains(&word))
            != (reader == position.turn())
        {
            return Err("the wrong voice".into());
        }
        let sentences: Vec<&str> = facts.split(". ").collect();
        let mut claims = sentences.iter().rev().zip([better, played]);
        match claims.find(|&(sentence, mv)| !is_true(sentence, position, mv, played)) {
            Some((sentence, _)) => Err(format!("false: {sentence}")),
            None => Ok(()),
        }
    }
}

const QUEEN_GIVEN: &str = "3r/3R/1q2/2B1 b moves b2c3";

#[test]
fn advice_says_what_plainly_happens_and_marks_it() {
    let verdict = first_verdict(&mut Engine::new(), QUEEN_GIVEN);
    let forms = LANGUAGES.map(|language| {
        [Color::Black, Color::White].map(|reader| verdict.reason(language, Some(reader)).unwrap())
    });
    assert_eq!(
        forms.as_flattened(),
        [
            "With your queen on c3, you take 0 and they take 5. With it on c2, you take 2 and they take 4, which is 3 points better, and that wins.",
            "With Black's queen on c3, Black takes 0 and White takes 5. With it on c2, Black takes 2 and White takes 4, which is 3 points better, and that wins.",
            "Avec ta reine en c3, tu prends 0 et l’autre prend 5. Avec ta reine en c2, tu prends 2 et l’autre prend 4, soit 3 points de mieux, et cela gagne.",
            "Avec la reine noire en c3, les Noirs prennent 0 et les Blancs prennent 5. Avec la reine noire en c2, les Noirs prennent 2 et les Blancs prennent 4, soit 3 points de mieux, et cela gagne."
        ]
    );
    let why = verdict.why.unwrap();
    let advice = why.advice.unwrap();
    assert_eq!(
        (why.kind, why.line[0], &why.text),
        (WhyKind::Deep, verdict.played.mv, &advice.text)
    );
    assert_eq!(
        advice.played_marks.arrows,
        [["d3", "c3"].map(|name| name.parse::<Square>().unwrap())]
    );
}

#[test]
fn false_advice_is_not_confirmed() {
    let mut checker = Checker(Engine::new());
    let verdict = first_verdict(&mut checker.0, QUEEN_GIVEN);
    let advice = verdict.why.unwrap().advice.unwrap();
    let (_, better) = advice.text.split_once(". ").unwrap();
    let false_facts = [
        "On c2, your queen can be taken by the rook",
        "On c3, your rook can be taken by the rook",
        "On c3, your queen can be taken by the bishop",
        "On c3, your queen attacks the rook",
        "On c3, your queen is not attacked",
        "On c3, your queen is protected by your rook",
        "On c3, your queen attacks 3 squares",
        "On c3, your queen is on the edge",
        "On c3, your queen takes the rook",
        "On c3, your queen leaves nothing to be taken",
        "On c3, your queen cannot be taken",
        "On c3, your queen saves your rook",
        "With your queen on c3, you take 4 and they take 5",
        "On c3, your queen looks sad",
    ];
    let mut confirm = |text: &str| {
        checker.confirm_advice(
            &verdict.position,
            [verdict.played.mv, advice.better],
            text,
            Color::Black,
        )
    };
    assert_eq!(confirm(&advice.text), Ok(()));
    for fact in false_facts {
        assert_eq!(confirm(&format!("{fact}. {better}")), Err(format!("false: {fact}")));
    }
    assert_eq!(confirm(&advice.text.replace("wins", "draws")), Err("false outcome".into()));
}
