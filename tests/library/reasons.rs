//! Checks reasons with nothing but the rules and exact values: their lines, and what their
//! sentences claim.

pub mod advice;
pub mod claims;
mod clauses;
mod retries;
mod words;

use std::sync::Arc;

use chessquito_core::*;

use self::claims::{Line, captures_on, lead};
use self::clauses::Clause;
use chessquito_test_support::{beginners_game, earlier};

const LANGUAGES: [Language; 2] = [Language::English, Language::French];

struct Checker(Engine);

impl Checker {
    fn value_of(&mut self, position: &Position, mv: Move) -> Value {
        earlier(self.0.value(&position.play(mv).unwrap()))
    }

    /// Whether `player` can keep the outcome for `plies`, and never be below `least` with nothing to take.
    fn holds(&mut self, position: &Position, player: Color, least: i32, plies: usize) -> bool {
        let moves = position.legal_moves();
        if position.turn() == player {
            let can_take = moves.iter().any(|mv| position.piece_at(mv.to()).is_some());
            if lead(position, player) < least && !can_take {
                return false;
            }
        }
        if plies == 0 || moves.is_empty() {
            return true;
        }
        let value = self.0.value(position);
        let mut results = moves.into_iter().filter_map(|mv| {
            let is_sound = self.value_of(position, mv).outcome() == value.outcome();
            is_sound.then(|| self.holds(&position.play(mv).unwrap(), player, least, plies - 1))
        });
        if position.turn() == player {
            results.any(|holds| holds)
        } else {
            results.all(|holds| holds)
        }
    }

    /// Confirms a text about a verdict, as `reader` would take it. Gives its clauses.
    fn confirm(
        &mut self,
        verdict: &Verdict,
        text: &str,
        language: Language,
        reader: Color,
    ) -> Result<Vec<Clause>, String> {
        let line = &verdict.why.as_ref().unwrap().line;
        self.confirm_line((verdict.position, verdict.played.mv), line, text, language, reader)
    }

    fn confirm_line(
        &mut self,
        (start, played): (Position, Move),
        line: &[Move],
        text: &str,
        language: Language,
        reader: Color,
    ) -> Result<Vec<Clause>, String> {
        let outcomes = [self.value_of(&start, played), self.0.value(&start)].map(Value::outcome);
        let line = Line::new(start, played, line, outcomes);
        let you = (reader == start.turn()).then_some(reader);
        clauses::confirm(&words::read(text, language, you)?, language, &line)
    }

    /// In both languages, to the mover and about them. Gives the clauses of them all.
    fn check_sentences(&mut self, verdict: &Verdict) -> Vec<Clause> {
        let mut clauses = Vec::new();
        for language in LANGUAGES {
            for reader in Color::ALL {
                let text = verdict.reason(language, Some(reader)).unwrap();
                if let Some(advice) = &verdict.why.as_ref().unwrap().advice {
                    let moves = [verdict.played.mv, advice.better];
                    let checked = self.confirm_advice(&verdict.position, moves, &text, reader);
                    checked.unwrap_or_else(|fault| panic!("{fault}, in {text:?}: {verdict:?}"));
                    continue;
                }
                match self.confirm(verdict, &text, language, reader) {
                    Ok(confirmed) => clauses.extend(confirmed),
                    Err(fault) => panic!("{fault}, in {text:?} for {reader}: {verdict:?}"),
                }
            }
        }
        clauses
    }

    fn check_line(&mut self, verdict: &Verdict, why: &Why) {
        let (start, player, line) = (verdict.position, verdict.position.turn(), &why.line);
        let context = format!("{} in {start:?}: {why:?}", verdict.played.mv);
        let (could, did) =
            (self.0.value(&start).outcome(), self.value_of(&start, verdict.played.mv).outcome());
        let is_miss = matches!(why.kind, WhyKind::MissesEnd | WhyKind::MissesMaterial);
        assert!(did < could, "{context}");
        assert!(
            if is_miss {
                self.value_of(&start, line[0]).outcome() == could
            } else {
                line[0] == verdict.played.mv
            },
            "{context}"
        );
        assert!(line.len() <= 6 || why.kind == WhyKind::Deep, "{context}");

        let sufferer = if is_miss { !player } else { player };
        let (mut end, mut has_taken, mut lost) = (start, false, [Vec::new(), Vec::new()]);
        for (index, &mv) in line.iter().enumerate() {
            let (best, own) = (self.0.value(&end), self.value_of(&end, mv));
            let must_be_best = end.turn() == sufferer || why.kind == WhyKind::Deep;
            assert!(
                index == 0
                    || if must_be_best { own == best } else { own.outcome() == best.outcome() },
                "{context}"
            );
            let victim = end.piece_at(mv.to());
            has_taken = victim.is_some();
            if let Some((color, piece)) = victim {
                lost[color as usize].push(piece);
            }
            end = end.play(mv).unwrap();
        }
        assert!(!has_taken || captures_on(&end, line[line.len() - 1].to()).is_empty(), "{context}");

        let gain = lead(&end, player) - lead(&start, player);
        let winner = end.ending().map(|ending| ending.winner);
        let is_true = match why.kind {
            WhyKind::LosesMaterial => {
                let after_best = start.play(verdict.best.mv).unwrap();
                gain < 0 && self.holds(&after_best, player, lead(&start, player), line.len() - 1)
            }
            WhyKind::MissesMaterial => gain > 0,
            WhyKind::MissesEnd => winner == Some(start.winner(could)),
            WhyKind::Deep => {
                line.len() >= 2 && (winner == Some(start.winner(did)) || end.is_placing())
            }
            _ => winner == Some(start.winner(did)),
        };
        assert!(is_true, "{context}");
        if why.kind != WhyKind::Deep {
            assert_eq!(
                [&why.taken, &why.given],
                [sufferer, !sufferer].map(|color| &lost[color as usize]),
                "{context}"
            );
            assert_eq!(why.points, if is_miss { gain } else { -gain }, "{context}");
        }
    }
}

/// Checks the reasons of games between levels 0 to 5. Gives the share of the mistakes that have a
/// short one: for moves, and for drops.
fn check_games(rules: Rules, games: u64, table: Option<Arc<WholeTable>>) -> [f64; 2] {
    let (mut engine, mut checker) = (Engine::new(), Checker(Engine::new()));
    engine.set_whole_table(table.clone());
    checker.0.set_whole_table(table);
    let (mut short, mut all) = ([0; 2], [0; 2]);
    for seed in 0..games {
        let game = beginners_game(&mut engine, rules, seed);
        for verdict in engine.review(&game).verdicts {
            assert_eq!(verdict.why.is_some(), verdict.grade() >= Grade::Mistake);
            let Some(why) = &verdict.why else { continue };
            checker.check_line(&verdict, why);
            checker.check_sentences(&verdict);
            let phase = usize::from(verdict.position.is_placing());
            all[phase] += 1;
            short[phase] += u32::from(why.kind != WhyKind::Deep);
        }
    }
    [0, 1].map(|phase| f64::from(short[phase]) / f64::from(all[phase]))
}

#[test]
fn every_reason_is_true() {
    for variant in Variant::ALL {
        assert!(check_games(Rules::new(variant), 15, None)[0] > 0.7);
    }
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn in_a_thousand_games_every_reason_is_true_and_most_are_short() {
    for rules in Variant::ALL.map(Rules::new) {
        let table = Arc::new(Solver::new(rules).whole_table().unwrap());
        let [moves, drops] = check_games(rules, 1000, Some(table));
        println!(
            "{rules}: a short reason for {:.1}% of moves, and {:.1}% of drops",
            100.0 * moves,
            100.0 * drops
        );
        assert!(moves >= 0.9);
    }
}

#[test]
fn each_pattern_has_its_words() {
    let cases = [
        (
            "2bq/1R1r/NQ2/4 b - - 3 7 moves Rc3",
            "You are behind, and this lets the countdown run out.",
        ),
        ("4/2nr/N2K/Rb2[Bk] w moves B@d4", "Black can now give checkmate."),
        (
            "N2B/1Kn1/2r1/4[Rkb] b moves B@c4",
            "White can now leave you with no move, and that loses.",
        ),
        ("BNr1/2K1/1R2/bnk1 w moves Kd3", "Black can give check, and then win your rook."),
        (
            "R1K1/2Nn/B3/rbk1 w - - 2 6 moves Nxb1",
            "Black's knight can go to b2, and attack your king and your rook at once.",
        ),
        (
            "2bq/1R1r/N2Q/4 w - - 2 7 moves Qb2",
            "Your rook can be taken on b3, and taking back does not help.",
        ),
        ("1B2/1N1Q/bR2/nr2[q] b moves Q@d2", "You lose your queen, and get only a rook back."),
        ("R1rq/2bn/2Q1/BN2 b - - 1 6 moves Bb2", "You lose your queen, once the rooks are traded."),
        (
            "2N1/4/1b2/4 b moves Bd4",
            "You could move your bishop to c1. Then White's last piece cannot get away.",
        ),
        (
            "qr1B/4/N3/1R2 b moves Qxa2",
            "You could take the rook on b1 with your rook, and nothing takes back.",
        ),
        (
            "3q/3r/N2Q/4[RBnb] w moves R@a4",
            "On a4, your rook is attacked by the queen. On d1, it is not attacked, and that wins.",
        ),
        (
            "2p1/2N1/1bP1/4[RBrn] w moves B@d3",
            "On d3, your bishop is attacked by the pawn. On b1, your rook is not attacked, and that wins.",
        ),
        (
            "R1N1/1p2/2n1/2P1[Brb] b moves R@d3",
            "There is no short reason. With best play this only draws, and another move wins.",
        ),
    ];
    for (game, text) in cases {
        assert_eq!(first_verdict(&mut Engine::new(), game).why.unwrap().text, text);
    }
}

/// The verdict on a game's first move.
fn first_verdict(engine: &mut Engine, game: &str) -> Verdict {
    engine.review(&Reading::default().read(game).unwrap().game).verdicts.remove(0)
}

#[test]
fn every_clause_is_said_in_some_game_and_is_true_there() {
    let games = [
        "1kr1/3K/2Rb/1BnN w - - 0 5 moves d3d2",
        "2N1/3b/4/1p2 w - - 0 8 moves c4a3",
        "2N1/4/1b2/4 b - - 0 8 moves b2d4",
        "2P1/4/N3/1n2 w - - 1 9 moves a2c3",
        "2b1/3R/4/2n1 w - - 0 8 moves d3d1",
        "2bn/4/4/Q3 w - - 4 11 moves a1a3",
        "2k1/R1Br/2N1/1Kn1 w - - 3 7 moves a3a2",
        "3N/1b2/1B2/3n w - - 0 8 moves b2a1",
        "3n/3N/Bp2/2rP w - - 4 8 moves d3b2",
        "K1k1/R3/1b2/1rN1 w - - 2 8 moves a3d3",
        // A line goes on to a second capture only if the first wins no points.
        "[PawnValue \"0\"]\n[FEN \"1r2/N2B/pP2/4 w - - 1 10\"]\n\nb2b3",
        "3N/4/rqBQ/2b1[Rn] w - - 0 4 moves R@c3",
        "3N/4/rqBQ/4[Rnb] b - - 0 3 moves B@c1",
        "3R/2qQ/nbNr/B3 w - - 0 5 moves a1b2",
        "3q/3Q/nBNr/4 w - - 0 6 moves b2d4",
        "3q/b1R1/4/2N1 w - - 4 11 moves c3a3",
        "4/1KR1/3r/Nk2 b - - 0 8 moves d2d4",
        "4/2RP/1p2/n3 w - - 0 7 moves c3b3",
        "4/2b1/1Pp1/2B1 w - - 0 8 moves b2b3",
        "4/2nN/3k/K3 w - - 1 10 moves d3c1",
        "4/3r/4/Qn2 w - - 2 9 moves a1a4",
        "4/4/1Qqb/2NB w - - 1 9 moves b2a3",
        "4/NprB/R3/4[Pnb] b - - 0 3 moves B@c2",
        "BNr1/2K1/1R2/bnk1 w - - 0 5 moves c3d3",
        "Br2/4/4/N3 w - - 0 8 moves a4d1",
        "K2k/1R2/3b/nBrN w - - 0 5 moves d1c3",
        "N3/4/3P/2r1 w - - 2 9 moves a4c3",
        "N3/nb2/4/B3 w - - 0 8 moves a4b2",
        "R1N1/1p2/2n1/2P1[Brb] b - - 0 3 moves R@d3",
        "R2K/B3/2bk/n3 w - - 3 9 moves a4c4",
        "R3/3n/4/4 w - - 1 9 moves a4b4",
        "R3/Nb2/3n/4 w - - 3 9 moves a4c4",
        "R3/n3/1bBr/K3[Nk] w - - 0 4 moves N@b3",
        "b3/rN1k/4/B1RK w - - 1 6 moves a1c3",
        "nrqR/Q3/4/3B w - - 4 9 moves d4d2",
    ];
    let (mut checker, mut said) = (Checker(Engine::new()), Vec::new());
    for game in games {
        let verdict = first_verdict(&mut checker.0, game);
        said.extend(checker.check_sentences(&verdict));
    }
    let known = clauses::ENGLISH.iter().chain(clauses::FRENCH);
    let unsaid: Vec<&Clause> = known.filter(|clause| !said.contains(clause)).collect();
    assert!(unsaid.is_empty(), "{unsaid:#?}");
}

/// White's queen goes where Black's bishop takes it, and White's bishop could take back.
const QUEEN_LEFT: &str = "1Brq/1RbQ/Nn2/4 w moves d3d2";

#[test]
fn a_false_or_unknown_sentence_is_not_confirmed() {
    let cases = [
        (
            QUEEN_LEFT,
            "Les Noirs peuvent prendre ta reine en d2, sans rien perdre.",
            "false: NoRecapture",
        ),
        (QUEEN_LEFT, "Les Blancs peuvent prendre ta reine en d2.", "false: {gainer}"),
        (QUEEN_LEFT, "Les Noirs peuvent prendre la reine noire en d2.", "false: {first_taken}"),
        (QUEEN_LEFT, "Les Noirs peuvent prendre ton reine en d2.", "the wrong gender"),
        (QUEEN_LEFT, "Les Noirs ont une belle position.", "no known claim"),
        (
            QUEEN_LEFT,
            "Your queen can be taken on d2, and nothing takes back.",
            "false: NoRecapture",
        ),
        (QUEEN_LEFT, "Your rook can be taken on d2.", "false: {first_taken}"),
        (QUEEN_LEFT, "Your queen can be taken on d1.", "false: {taken_on}"),
        (QUEEN_LEFT, "Your last piece can now be taken, on d2.", "false: LastPiece"),
        (QUEEN_LEFT, "Black can give check, and then win your queen.", "false: GivesCheck"),
        (QUEEN_LEFT, "You lose your queen, once the rooks are traded.", "false: {traded}"),
        (QUEEN_LEFT, "There is no short reason. With best play this only draws.", "false: Played"),
        (QUEEN_LEFT, "", "it claims nothing"),
        (
            "4/2rN/4/R3 w moves a1a3",
            "Your rook can be taken on a3, and taking back does not help.",
            "false: UselessRecapture",
        ),
        ("N2r/Rb2/4/4 w moves a3b3", "You lose your knight.", "false: it leaves out"),
        (
            "Br2/4/4/N3 w moves a4d1",
            "Black's rook can go to b1, and attack your knight and your queen at once.",
            "false: {targets}",
        ),
        (
            "2bn/4/4/Q3 w - - 4 11 moves a1a3",
            "You are behind, and this lets the countdown run out.",
            "false: BehindNow",
        ),
        (
            "1kr1/3K/2Rb/1BnN w moves d3d2",
            "Black can now force checkmate, in 3 moves.",
            "false: {moves}",
        ),
        // These two tell their line, but the first line has no threat, and the second mate can be avoided.
        (
            "3N/1b2/1B2/3n w moves b2a1",
            "Black can now make a threat that wins your knight.",
            "false: Threatens",
        ),
        (
            "2k1/R1Br/2N1/1Kn1 w - - 3 7 moves a3a2",
            "You could move your king to b2. That forces checkmate, in 2 moves.",
            "false: ForcedMate",
        ),
    ];
    let mut checker = Checker(Engine::new());
    for (game, text, fault) in cases {
        let verdict = first_verdict(&mut checker.0, game);
        let language = if text.starts_with("Les") { Language::French } else { Language::English };
        let found = checker.confirm(&verdict, text, language, Color::White).unwrap_err();
        assert!(found.starts_with(fault), "{text}: {found}");
    }
}

#[test]
fn a_reason_is_said_to_the_mover_or_about_them_in_either_language() {
    let cases = [
        (
            QUEEN_LEFT,
            [
                "Your queen can be taken on d2, and taking back does not help.",
                "White's queen can be taken on d2, and taking back does not help.",
                "Les Noirs peuvent prendre ta reine en d2. Même si tu reprends, cela ne suffit pas.",
                "Les Noirs peuvent prendre la reine blanche en d2. Même si les Blancs reprennent, cela ne suffit pas.",
            ],
        ),
        (
            "N2r/Rb2/4/4 w moves a3b3",
            [
                "You lose your knight, and get only a bishop back.",
                "White loses their knight, and gets only a bishop back.",
                "Tu perds ton cavalier, et tu ne prends qu’un fou.",
                "Les Blancs perdent leur cavalier, et ne prennent qu’un fou.",
            ],
        ),
        (
            "R3/Nb2/3n/4 w - - 3 9 moves a4c4",
            [
                "You could move your rook to b4. Then the countdown runs out while you are ahead.",
                "White could move their rook to b4. Then the countdown runs out while White is ahead.",
                "Tu pouvais jouer ta tour en b4. Ensuite, le sablier se vide alors que tu as plus de points.",
                "Les Blancs pouvaient jouer leur tour en b4. Ensuite, le sablier se vide alors que les Blancs ont plus de points.",
            ],
        ),
    ];
    let mut engine = Engine::new();
    for (game, texts) in cases {
        let verdict = first_verdict(&mut engine, game);
        let forms = LANGUAGES.map(|language| {
            Color::ALL.map(|player| verdict.reason(language, Some(player)).unwrap())
        });
        assert_eq!(forms.as_flattened(), texts);
    }
}
