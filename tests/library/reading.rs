//! Properties of the reader, over seeded random games.

use chessquito_core::{Color, Game, Move, Position, Reading, Record, Rules, Variant};
use fastrand::Rng;

use chessquito_test_support::*;

const RULES: [&str; 4] = ["queen 5 1 free", "pawn 5 1 free", "king 5 1 first", "pawn 9 3 free"];

fn one_of<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// A whole game, or a part of one.
fn some_game(random: &mut Rng) -> Game {
    let whole = random_game(rules(one_of(random, &RULES)), random);
    let start = if random.u8(..3) == 0 { random.usize(..whole.moves().len()) } else { 0 };
    let rest = whole.after(start);
    let length = if random.bool() { usize::MAX } else { random.usize(1..=rest.moves().len()) };
    let mut game = Game::new(*rest.start());
    rest.moves().iter().take(length).for_each(|&mv| game.play(mv).unwrap());
    game
}

fn written_move(position: &Position, mv: Move, random: &mut Rng) -> String {
    let san = position.san(mv).unwrap();
    let figurines = one_of(random, &["♕♖♘♗♙♔", "♛♜♞♝♟♚"]);
    let piece = "QRNBPK".find(&san[..1]).unwrap();
    let text = match (random.u8(..7), mv) {
        (0, _) => mv.to_string(),
        (1, _) => format!("{}{}", figurines.chars().nth(piece).unwrap(), &san[1..]),
        (2, _) => san.replace('x', one_of(random, &["×", ":", ""])).replace('+', ""),
        (3, Move::Step { from, to }) => {
            format!("{}{from}{}{to}", &san[..1], one_of(random, &["-", "–", "—", "", "x"]))
        }
        (4, _) => san.replacen('P', "", usize::from(!san.contains('x'))),
        _ => san,
    };
    text + one_of(random, &["", "", "", "", "!", "?!", "‼", "±", "+=", "$4"])
}

fn written_fen(position: &Position, random: &mut Rng) -> String {
    let fen = position.fen();
    match random.u8(..5) {
        0 => fen.replace(' ', "_"),
        1 => fen.replace('[', " ["),
        2 => fen.replace('[', "/").replace(']', ""),
        3 => fen.replace('-', "–").replace(' ', "\u{a0}"),
        _ => fen,
    }
}

fn written_tags(game: &Game, random: &mut Rng) -> String {
    let rules = game.start().rules();
    let mut tags = vec![("Event", "Spring \"cup\"".to_owned()), ("White", "Zoé".into())];
    let variant = rules.variant();
    let names = [variant.long_name(), variant.name(), &format!("ChessQuito {variant}")];
    tags.push(("Variant", one_of(random, &names).into()));
    tags.extend(rules.house_values().map(|(rule, value)| (rule.name, rule.spell(value))));
    tags.extend(game.start_fen().map(|_| ("FEN", written_fen(game.start(), random))));
    for odd in [("Annotator", "x"), ("Annotator", "y"), ("Événement", ""), ("Result", "?")] {
        tags.extend(random.bool().then(|| (odd.0, odd.1.into())));
    }
    let write = |(name, value): &(&str, String)| match random.u8(..6) {
        0 => format!("[{name} “{value}”]\n"),
        1 => format!("[ {}\u{a0}\"{value}\" ] ", name.to_lowercase()),
        2 if value.chars().all(char::is_alphanumeric) && !value.is_empty() => {
            format!("[{name} {value}]\n")
        }
        _ => format!("[{name} \"{value}\"]\n"),
    };
    tags.iter().map(write).collect()
}

fn written_game(game: &Game, random: &mut Rng) -> String {
    #[rustfmt::skip]
    const NOTES: [&str; 11] = [
        "{a (b] ; c}", "{[%clk 0:01:00] [%eval #3]}", "$14", "⩲", "+−", "□", "[#]", "(1. Q@a1 {x} (1... --))",
        "; the rest\n", "{over\n\ntwo lines}", "\n% escaped\n",
    ];
    let mut text = written_tags(game, random) + one_of(random, &["\n", ""]);
    let has_numbers = random.u8(..5) > 0;
    for (index, (position, mv)) in game.plies().enumerate() {
        let dots = match position.turn() {
            _ if !has_numbers => None,
            Color::White => Some(one_of(random, &[".", ". ", ".\u{200b}", ".\u{a0}", ".\n"])),
            Color::Black => (index == 0 || random.u8(..4) == 0)
                .then(|| one_of(random, &["...", "… ", ". ... ", "... "])),
        };
        text.extend(dots.map(|dots| format!("{}{dots}", position.move_number())));
        text += &written_move(position, mv, random);
        text += one_of(random, &[" ", " ", "\n", "\t", "\u{a0}", ", "]);
        if random.u8(..4) == 0 {
            text += &format!(" {} ", one_of(random, &NOTES));
        }
    }
    let result = Record::new(game.clone()).result().replace("1/2", one_of(random, &["1/2", "½"]));
    text + &result.replace('-', one_of(random, &["-", "–", " - "]))
}

fn saved(text: &str, random: &mut Rng) -> Vec<u8> {
    let text = text.replace('\n', one_of(random, &["\n", "\r\n", "\r"]));
    let marked = format!("\u{feff}{text}");
    match random.u8(..5) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into(),
        _ => text.into(),
    }
}

#[test]
fn games_in_any_mix_of_forms_read_back_the_same() {
    let mut random = Rng::with_seed(12);
    for _ in 0..2000 {
        let games: Vec<Game> = (0..3).map(|_| some_game(&mut random)).collect();
        let write =
            |game| written_game(game, &mut random) + one_of(&mut random, &["\n\n", "\n", ""]);
        let text: String = games.iter().map(write).collect();
        let bytes = saved(&text, &mut random);
        let read = Reading::default().games(&bytes[..]).collect::<Result<Vec<_>, _>>();
        let records = read.unwrap_or_else(|error| panic!("{error} in\n{text}"));
        assert!(records.iter().map(|record| &record.game).eq(&games), "{text}");
        assert!(records.iter().all(|record| record.tag("White") == Some("Zoé")), "{text}");
    }
}

#[test]
fn a_batch_reads_a_damaged_fen_as_any_other_door_does() {
    let mut random = Rng::with_seed(14);
    for position in RULES.iter().flat_map(|house| random_positions(rules(house), 200, 5)) {
        let mut fen = position.fen();
        let at = random.usize(..fen.len());
        fen.replace_range(
            at..at + random.usize(..2),
            one_of(&mut random, &["", "0", "9", "/", " ", "R", "k", "-"]),
        );
        let reading = Reading::under(position.rules());
        let in_batch = reading.lines(fen.as_bytes()).map(Result::ok);
        assert!(in_batch.eq(reading.games(fen.as_bytes()).map(Result::ok)), "{fen}");
    }
}

#[test]
fn a_dropped_doubled_or_swapped_move_is_an_error_or_agrees_with_every_number() {
    let mut random = Rng::with_seed(13);
    let (mut errors, mut read) = (0, 0);
    for _ in 0..6000 {
        let game = some_game(&mut random);
        let numbers_black = random.bool();
        // Each place in the text: the number before it if any, the side that this shows, and its moves.
        let place = |(index, (position, mv)): (usize, (&Position, Move))| {
            let is_numbered = position.turn() == Color::White || index == 0 || numbers_black;
            let number = is_numbered.then(|| (position.move_number(), position.turn()));
            (number, vec![position.san(mv).unwrap()])
        };
        let mut places: Vec<_> = game.plies().enumerate().map(place).collect();
        let [at, other] = [(); 2].map(|()| random.usize(..places.len()));
        let own = places[at].1.clone();
        places[at].1 = match random.u8(..3) {
            0 => Vec::new(),
            1 => [own.clone(), own].concat(),
            _ => std::mem::replace(&mut places[other].1, own),
        };

        let mut text = Record::new(Game::new(*game.start())).to_string().replace("\n*\n", "");
        for (number, moves) in &places {
            let dots = |side| if side == Color::White { "." } else { "..." };
            text.extend(number.map(|(number, side)| format!(" {number}{}", dots(side))));
            text += &format!(" {}", moves.join(" "));
        }
        let Ok(record) = Reading::default().read(&text) else {
            errors += 1;
            continue;
        };
        read += 1;
        let mut plies = record.game.plies();
        for (number, moves) in &places {
            for (index, _) in moves.iter().enumerate() {
                let (position, _) =
                    plies.next().unwrap_or_else(|| panic!("a move is lost: {text}"));
                let played = (position.move_number(), position.turn());
                assert!(index > 0 || number.is_none_or(|number| number == played), "{text}");
            }
        }
    }
    assert!(errors > 3000 && read > 300, "{errors} errors, and {read} games");
}

#[test]
fn a_line_of_epd_carries_its_rules() {
    let rules = Rules::new(Variant::Pawn).with_quiet_limit(9).unwrap().with_pawn_value(0).unwrap();
    for operations in [
        r#"hmvc 7; Variant "chessquito-pawn"; QuietLimit 9; PawnValue 0;"#,
        r#"Variant pawn; quietlimit "9"; PAWNVALUE 0; hmvc 7"#,
    ] {
        let line = format!("r3/4/4/1N2 w - - {operations}");
        let reading = Reading::default();
        let starts = [
            *reading.read(&line).unwrap().game.start(),
            *reading.game(Some(&line), &[]).unwrap().start(),
            *reading.lines(line.as_bytes()).next().unwrap().unwrap().game.start(),
            Position::from_fen(&line, Rules::new(Variant::Pawn)).unwrap(),
        ];
        assert!(starts.iter().all(|start| (start.rules(), start.quiet_count()) == (rules, 7)));
    }
    for (operations, cause) in [
        ("QuietLimit 99;", "QuietLimit must be"),
        ("QuietLimit 3; QuietLimit 4;", "QuietLimit twice"),
        ("Variant chess;", "must be"),
        ("Variant pawn;", "it is for pawn, and the rules are queen"),
    ] {
        let error = Position::from_fen(&format!("r3/4/4/1N2 w - - {operations}"), Rules::default());
        assert!(error.as_ref().unwrap_err().to_string().contains(cause), "{error:?}");
    }
}
