//! Checks reasons with nothing but the rules and exact values.

use std::sync::Arc;

use chessquito::*;

use crate::common::{beginners_game, earlier};

/// A player's lead in points, with the pieces in hand.
fn lead(position: &Position, player: Color) -> i32 {
    let total = |color| {
        let in_hand =
            position.hand(color).into_iter().map(|piece| position.rules().piece_value(piece));
        i32::from(position.material(color) + in_hand.sum::<u8>())
    };
    total(player) - total(!player)
}

fn captures_on(position: &Position, square: Square) -> bool {
    position.piece_at(square).is_some() && position.legal_moves().iter().any(|mv| mv.to() == square)
}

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

    fn check(&mut self, verdict: &Verdict, why: &Why) {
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
            has_taken = end
                .piece_at(mv.to())
                .inspect(|&(color, piece)| lost[color as usize].push(piece))
                .is_some();
            end = end.play(mv).unwrap();
        }
        assert!(!(has_taken && captures_on(&end, line[line.len() - 1].to())), "{context}");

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
            checker.check(&verdict, why);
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
#[ignore = "slow: .ci/run has it"]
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
        ("2bq/1R1r/NQ2/4 b - - 3 7 moves Rc3", "You are behind, and this lets the count run out."),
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
            "There is no short reason. With best play this only draws, and another move wins.",
        ),
    ];
    for (game, text) in cases {
        let game = Reading::default().read(game).unwrap().game;
        assert_eq!(Engine::new().review(&game).verdicts.remove(0).why.unwrap().text, text);
    }
}
