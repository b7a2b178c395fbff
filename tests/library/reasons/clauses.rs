//! Every clause that a reason may have, and what it claims.
//!
//! A name in braces stands for a side, pieces, a square or a number, and is a claim too. The
//! *gainer* is the side that does well in the line, and the *sufferer* is the other.

use chessquito_core::Language;
use chessquito_core::Outcome::{Draw, Loss, Win};

use super::claims::Claim::{self, *};
use super::claims::Line;
use super::words::Word;

pub type Clause = (&'static str, &'static [Claim]);

#[rustfmt::skip]
pub const ENGLISH: &[Clause] = &[
    ("{gainer} could put {piece} on {to}", &[CouldDrop]),
    ("{gainer} could move {piece} to {to}", &[CouldStep]),
    ("{gainer} could take {victim} on {to} with {piece}", &[CouldTake]),

    ("{gainer} can now give checkmate", &[MateInOne]),
    ("that is checkmate", &[IsMate]),
    ("{gainer} can now force checkmate in {moves} moves", &[ForcedMate]),
    ("that forces checkmate in {moves} moves", &[ForcedMate]),
    ("{gainer} can now force a win in {moves} moves", &[ForcedWin]),
    ("that forces a win in {moves} moves", &[ForcedWin]),
    ("{gainer} can now leave {sufferer} with no move and that loses", &[ForcedNoMove]),
    ("then {sufferer} runs out of moves and loses", &[ForcedNoMove]),
    ("{sufferer} last piece can now be taken on {taken_on}", &[LastPiece, TakenAtOnce]),
    ("it is {sufferer} last piece", &[LastPiece, CouldTake]),
    ("{sufferer} last piece cannot get away now", &[LastPiece, ForcedElimination]),
    ("then {sufferer} last piece cannot get away", &[LastPiece, ForcedElimination]),
    ("{gainer} can now take all {sufferer} pieces", &[ForcedElimination]),
    ("then {sufferer} cannot keep any piece", &[ForcedElimination]),
    ("one side is left with no move which ends the game", &[EndsBlocked]),
    ("then one side is left with no move which ends the game", &[EndsBlocked]),
    ("after the capture the countdown runs out", &[HasCapture, CountRunsOut]),
    ("then the countdown runs out", &[CountRunsOut]),
    ("the points are level and this lets the countdown run out only a draw", &[LevelNow, CountRunsOut, EndsLevel]),
    ("{sufferer} are behind and this lets the countdown run out", &[BehindNow, CountRunsOut]),
    ("{sufferer} is behind and this lets the countdown run out", &[BehindNow, CountRunsOut]),
    ("while {sufferer} are behind", &[GainerEndsAhead]),
    ("while {sufferer} is behind", &[GainerEndsAhead]),
    ("while {gainer} are ahead", &[GainerEndsAhead]),
    ("while {gainer} is ahead", &[GainerEndsAhead]),
    ("in a draw", &[EndsLevel]),

    ("once all pieces are down", &[StillPlacing]),
    ("{first_taken} can be taken on {taken_on}", &[TakenAtOnce, WinsPoints]),
    ("and then {later_taken} too", &[]),
    ("and nothing takes back", &[NoRecapture, WinsPoints]),
    ("and taking back does not help", &[UselessRecapture]),
    ("{forker} can go to {fork_square} and attack {targets} at once", &[WinsPoints]),
    ("and attack {targets} at once", &[WinsPoints]),
    ("{sufferer} lose {taken}", &[WinsPoints]),
    ("{sufferer} loses {taken}", &[WinsPoints]),
    ("and get only {given} back", &[GivenIsLess]),
    ("and gets only {given} back", &[GivenIsLess]),
    ("{gainer} can give check and then win {taken}", &[GivesCheck, WinsPoints]),
    ("with check and then win {taken}", &[GivesCheck, WinsPoints]),
    ("{gainer} can now make a threat that wins {taken}", &[Threatens, WinsPoints]),
    ("{gainer} can leave {sufferer} with no good move and then win {taken}", &[NoGoodMove]),
    ("that wins {taken}", &[WinsPoints]),
    ("for {given}", &[GivenIsLess]),
    ("once {traded} are traded", &[]),

    ("there is no short reason with best play this only draws", &[Played(Draw)]),
    ("there is no short reason with best play this loses", &[Played(Loss)]),
    ("and another move wins", &[Best(Win)]),
    ("and another move draws", &[Best(Draw)]),
];

#[rustfmt::skip]
pub const FRENCH: &[Clause] = &[
    ("{gainer} pouvais poser {piece} en {to}", &[CouldDrop]),
    ("{gainer} pouvaient poser {piece} en {to}", &[CouldDrop]),
    ("{gainer} pouvais jouer {piece} en {to}", &[CouldStep]),
    ("{gainer} pouvaient jouer {piece} en {to}", &[CouldStep]),
    ("{gainer} pouvais prendre {victim} en {to} avec {piece}", &[CouldTake]),
    ("{gainer} pouvaient prendre {victim} en {to} avec {piece}", &[CouldTake]),

    ("{gainer} peuvent faire échec et mat", &[MateInOne]),
    ("c’est échec et mat", &[IsMate]),
    ("{gainer} peuvent forcer le mat en {moves} coups", &[ForcedMate]),
    ("cela force le mat en {moves} coups", &[ForcedMate]),
    ("{gainer} peuvent forcer la victoire en {moves} coups", &[ForcedWin]),
    ("cela force la victoire en {moves} coups", &[ForcedWin]),
    ("{gainer} peuvent {sufferer} laisser sans aucun coup à jouer et gagner ainsi", &[ForcedNoMove]),
    ("{gainer} peuvent laisser {sufferer} sans aucun coup à jouer et gagner ainsi", &[ForcedNoMove]),
    ("ensuite {sufferer} ne peuvent plus jouer et perdent", &[ForcedNoMove]),
    ("{sufferer} dernière pièce peut être prise en {taken_on}", &[LastPiece, TakenAtOnce]),
    ("la dernière pièce {sufferer} peut être prise en {taken_on}", &[LastPiece, TakenAtOnce]),
    ("c’est la dernière pièce {sufferer}", &[LastPiece, CouldTake]),
    ("{sufferer} dernière pièce ne peut plus s’échapper", &[LastPiece, ForcedElimination]),
    ("la dernière pièce {sufferer} ne peut plus s’échapper", &[LastPiece, ForcedElimination]),
    ("ensuite la dernière pièce {sufferer} ne peut plus s’échapper", &[LastPiece, ForcedElimination]),
    ("{gainer} peuvent prendre toutes {sufferer} pièces", &[ForcedElimination]),
    ("{gainer} peuvent prendre toutes les pièces {sufferer}", &[ForcedElimination]),
    ("ensuite {sufferer} perdent toutes leurs pièces", &[ForcedElimination]),
    ("un camp ne peut plus jouer et la partie finit", &[EndsBlocked]),
    ("ensuite un camp ne peut plus jouer et la partie finit", &[EndsBlocked]),
    ("après la prise le sablier se vide", &[HasCapture, CountRunsOut]),
    ("ensuite le sablier se vide", &[CountRunsOut]),
    ("les deux camps ont autant de points et ce coup laisse le sablier se vider", &[LevelNow, CountRunsOut]),
    ("ce n’est qu’ une égalité", &[EndsLevel]),
    ("{sufferer} as moins de points et ce coup laisse le sablier se vider", &[BehindNow, CountRunsOut]),
    ("{sufferer} ont moins de points et ce coup laisse le sablier se vider", &[BehindNow, CountRunsOut]),
    ("alors que {sufferer} as moins de points", &[GainerEndsAhead]),
    ("alors que {sufferer} ont moins de points", &[GainerEndsAhead]),
    ("alors que {gainer} as plus de points", &[GainerEndsAhead]),
    ("alors que {gainer} ont plus de points", &[GainerEndsAhead]),
    ("avec autant de points de chaque côté", &[EndsLevel]),

    ("une fois toutes les pièces posées", &[StillPlacing]),
    ("{gainer} peuvent prendre {first_taken} en {taken_on}", &[TakenAtOnce, WinsPoints]),
    ("puis {later_taken}", &[]),
    ("sans rien perdre", &[NoRecapture, NothingGiven, WinsPoints]),
    ("même si {sufferer} reprends cela ne suffit pas", &[UselessRecapture]),
    ("même si {sufferer} reprennent cela ne suffit pas", &[UselessRecapture]),
    ("{gainer} peuvent jouer {forker} en {fork_square}", &[]),
    ("et attaquer à la fois {targets}", &[WinsPoints]),
    ("{sufferer} perds {taken}", &[WinsPoints]),
    ("{sufferer} perdent {taken}", &[WinsPoints]),
    ("et {sufferer} ne prends qu’ {given}", &[GivenIsLess]),
    ("et ne prennent qu’ {given}", &[GivenIsLess]),
    ("{gainer} peuvent donner échec puis gagner {taken}", &[GivesCheck, WinsPoints]),
    ("en donnant échec puis gagner {taken}", &[GivesCheck, WinsPoints]),
    ("{gainer} peuvent créer une menace puis gagner {taken}", &[Threatens, WinsPoints]),
    ("{gainer} peuvent {sufferer} laisser sans aucun bon coup puis gagner {taken}", &[NoGoodMove]),
    ("{gainer} peuvent laisser {sufferer} sans aucun bon coup puis gagner {taken}", &[NoGoodMove]),
    ("cela {gainer} fait gagner {taken}", &[WinsPoints]),
    ("contre {given}", &[GivenIsLess]),
    ("après l’échange {traded}", &[]),

    ("il n’y a pas de raison simple si chacun joue au mieux ce coup ne donne que l’égalité", &[Played(Draw)]),
    ("il n’y a pas de raison simple si chacun joue au mieux ce coup perd", &[Played(Loss)]),
    ("et un autre gagne", &[Best(Win)]),
    ("et un autre donne l’égalité", &[Best(Draw)]),
];

/// Cuts a sentence into clauses, and confirms all that they claim. Gives the clauses.
pub fn confirm(words: &[Word], language: Language, line: &Line) -> Result<Vec<Clause>, String> {
    let known = if language == Language::French { FRENCH } else { ENGLISH };
    let (mut clauses, mut rest) = (Vec::new(), words);
    while !rest.is_empty() {
        let fitting = known.iter().filter(|(pattern, _)| fits(pattern, rest));
        let longest = fitting.max_by_key(|(pattern, _)| pattern.split(' ').count());
        let &(pattern, claims) = longest.ok_or_else(|| format!("no known claim: {rest:?}"))?;
        for (part, word) in pattern.split(' ').zip(rest) {
            if part.starts_with('{') && !line.is_named_rightly(part, word) {
                return Err(format!("false: {part} is not {word:?}"));
            }
        }
        clauses.push((pattern, claims));
        rest = &rest[pattern.split(' ').count()..];
    }
    let claims: Vec<Claim> = clauses.iter().flat_map(|(_, claims)| *claims).copied().collect();
    if let Some(claim) = claims.iter().find(|&&claim| !line.bears_out(claim, &claims)) {
        return Err(format!("false: {claim:?}"));
    }
    let names = |part| clauses.iter().any(|(pattern, _)| pattern.contains(part));
    if claims.iter().any(|claim| matches!(claim, CouldDrop | CouldStep | CouldTake)) != line.is_miss
    {
        Err("false: it is about another move".into())
    } else if claims.is_empty() {
        Err("it claims nothing".into())
    } else if names("{taken}") && !line.given().is_empty() && !names("{given}") {
        Err("false: it leaves out what is given in return".into())
    } else {
        Ok(clauses)
    }
}

/// Whether the words start with this clause, whatever it names.
fn fits(pattern: &str, words: &[Word]) -> bool {
    let parts: Vec<&str> = pattern.split(' ').collect();
    parts.len() <= words.len()
        && parts.iter().zip(words).all(|(&part, word)| match word {
            Word::Plain(plain) => plain == part,
            _ => part.starts_with('{'),
        })
}
