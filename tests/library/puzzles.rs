//! Themes, by their definitions on the board, and difficulties, by who solves them.

use chessquito_core::*;

fn some(rules: Rules, theme: Option<Theme>, difficulty: Option<u8>, count: usize) -> Vec<Puzzle> {
    let puzzles = Puzzles::new(rules, Puzzles::ANY_PLIES, 1)
        .only(theme, difficulty.and_then(Difficulty::new));
    let (mut puzzles, mut engine) = (puzzles.unwrap(), Engine::new());
    (0..count).map(|_| puzzles.find(&mut engine).unwrap()).collect()
}

fn worth_taken(position: &Position, mv: Move) -> Option<u8> {
    position.piece_at(mv.to()).map(|(_, piece)| position.rules().piece_value(piece))
}

/// The squares of the pieces that the piece on `from` attacks, found by giving it another move.
fn attacked_from(position: &Position, from: Square) -> Vec<Square> {
    let (own, piece) = position.piece_at(from).unwrap();
    let is_clear = |to: Square| {
        let [files, ranks] =
            [(from.file(), to.file()), (from.rank(), to.rank())].map(|(a, b)| b as i8 - a as i8);
        let (far, near) = (files.abs().max(ranks.abs()), files.abs().min(ranks.abs()));
        let between = |step| {
            Square::new(
                (from.file() as i8 + step * files.signum()) as u8,
                (from.rank() as i8 + step * ranks.signum()) as u8,
            )
        };
        let is_open = || (1..far).all(|step| position.piece_at(between(step).unwrap()).is_none());
        match piece {
            Piece::Knight => far * near == 2,
            Piece::King => far == 1,
            Piece::Pawn => near == 1 && far == 1,
            Piece::Rook => near == 0 && is_open(),
            Piece::Bishop => near == far && is_open(),
            Piece::Queen => (near == 0 || near == far) && is_open(),
        }
    };
    Square::all()
        .filter(|&to| position.piece_at(to).is_some_and(|(color, _)| color != own) && is_clear(to))
        .collect()
}

fn has_theme(puzzle: &Puzzle, theme: Theme) -> bool {
    let (start, line) = (puzzle.position, &puzzle.solution[..puzzle.plain_after]);
    let after =
        |plies: usize| line[..plies].iter().fold(start, |position, &mv| position.play(mv).unwrap());
    let lead = |position: Position| {
        position.material(start.turn()) as i8 - position.material(!start.turn()) as i8
    };
    let ends_by = |reason| after(line.len()).ending().is_some_and(|ending| ending.reason == reason);
    let takes = |mv: Move| worth_taken(&start, mv).is_some();
    match theme {
        Theme::Capture => takes(line[0]),
        Theme::Quiet => !takes(line[0]) && start.legal_moves().into_iter().any(takes),
        Theme::Fork => {
            let targets = attacked_from(&after(1), line[0].to());
            targets.len() >= 2
                && targets.iter().any(|&to| line[2] == Move::Step { from: line[0].to(), to })
                && worth_taken(&after(2), line[2]).is_some()
        }
        Theme::Sacrifice => {
            line[1].to() == line[0].to() && (start.is_placing() || lead(after(2)) < lead(start))
        }
        Theme::Countdown => ends_by(Reason::QuietLimit),
        Theme::Mate => ends_by(Reason::Checkmate),
        Theme::Drop => matches!(line[0], Move::Drop { .. }),
        _ => panic!("{theme} has no test"),
    }
}

#[test]
fn every_theme_and_difficulty_on_offer_is_what_it_says() {
    let mut engine = Engine::new();
    for rules in Variant::ALL.map(Rules::new) {
        for &theme in Theme::ALL {
            for number in theme.difficulties(rules).into_iter().flatten() {
                let puzzle = &some(rules, Some(theme), Some(number), 1)[0];
                assert!(puzzle.themes.contains(&theme) && puzzle.difficulty.number() == number);
                assert!(puzzle.themes.iter().all(|&theme| has_theme(puzzle, theme)), "{puzzle:?}");
                let moves = engine.analyse(&puzzle.position).moves;
                assert!(
                    moves[0].mv == puzzle.solution[0] && moves[1].value <= Value::Draw,
                    "{puzzle:?}"
                );

                let shown = &puzzle.solution[..puzzle.plain_after];
                let end =
                    shown.iter().fold(puzzle.position, |position, &mv| position.play(mv).unwrap());
                let [winner, loser] = [puzzle.position.turn(), !puzzle.position.turn()]
                    .map(|color| end.material(color));
                assert!(
                    shown.len() <= 9 && (end.ending().is_some() || winner > loser),
                    "{puzzle:?}"
                );
            }
        }
    }
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn greed_fails_from_difficulty_3_and_level_8_solves_fewer_at_each_step() {
    const COUNT: usize = 200;
    let (mut engine, level) = (Engine::new(), Level::new(8).unwrap());
    for rules in Variant::ALL.map(Rules::new) {
        let solved = [1, 2, 3, 4, 5].map(|number| {
            let (mut by_greed, mut by_level) = (0, 0);
            for (seed, Puzzle { position, solution, .. }) in
                (0..).step_by(5).zip(some(rules, None, Some(number), COUNT))
            {
                let dearest = position
                    .legal_moves()
                    .into_iter()
                    .rev()
                    .max_by_key(|&mv| worth_taken(&position, mv));
                by_greed += usize::from(dearest == Some(solution[0]));
                by_level += (seed..seed + 5)
                    .filter(|&seed| engine.choose_move(&position, level, seed) == Some(solution[0]))
                    .count();
            }
            (100 * by_greed / COUNT, 100 * by_level / (5 * COUNT))
        });
        println!("{rules}: the percentages that greed and level 8 solve: {solved:?}");
        assert!(solved[2..].iter().all(|&(by_greed, _)| by_greed <= 25));
        assert!(solved.is_sorted_by(|easier, harder| easier.1 > harder.1));
    }
}
