//! Lines with stray bytes, as they come through a pipe: in pieces of any size.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{Sender, channel};

use chessquito_core::protocol::{Host, Session};
use chessquito_core::{Engine, ReadErrorKind, Reading, Rules};
use fastrand::Rng;

struct InPieces<'a> {
    rest: &'a [u8],
    longest: usize,
    random: Rng,
}

impl Read for InPieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.random.usize(1..=self.longest).min(buffer.len());
        self.rest.read(&mut buffer[..length])
    }
}

fn in_pieces<'a>(bytes: &'a [u8], random: &mut Rng) -> impl BufRead + use<'a> {
    let longest = random.choice([1, 3, 10, 1000]).unwrap();
    BufReader::new(InPieces { rest: bytes, longest, random: random.fork() })
}

/// Some of these lines, of which about half have gained a NUL. The text comes with them.
fn with_nuls(choices: &[&str], random: &mut Rng) -> (Vec<String>, String) {
    let mut lines = Vec::new();
    for _ in 0..random.usize(1..10) {
        let mut line = random.choice(choices).unwrap().to_string();
        if random.bool() {
            let places = [0, random.usize(..=line.len()), line.len()];
            line.insert(random.choice(places).unwrap(), '\0');
        }
        lines.push(line);
    }
    let ending = random.choice(["\n", "\r\n", "\r"]).unwrap();
    let text = lines.join(ending) + random.choice([ending, ""]).unwrap();
    (lines, text)
}

struct Listener(Sender<String>);

impl Host for Listener {
    fn say(&self, lines: &str) -> io::Result<()> {
        self.0.send(lines.into()).map_err(io::Error::other)
    }

    fn random_seed(&self) -> u64 {
        1
    }
}

fn answers(send: impl FnOnce(&Session)) -> Vec<String> {
    let (sender, answers) = channel();
    let mut session = Session::new(Engine::new(), Rules::default(), Listener(sender));
    send(&session);
    session.run().unwrap();
    answers.try_iter().collect()
}

#[test]
fn a_nul_costs_the_protocol_only_its_line() {
    let mut random = Rng::with_seed(1);
    for _ in 0..3000 {
        let (lines, text) = with_nuls(&["", "", "d", "no", "isready", "status"], &mut random);
        let input = in_pieces(text.as_bytes(), &mut random);
        let one_by_one =
            answers(|session| lines.iter().for_each(|line| session.inbox().send(line)));
        assert_eq!(answers(|session| session.inbox().read_from(input)), one_by_one, "{text:?}");
    }
}

#[test]
fn a_nul_costs_a_batch_only_its_line() {
    let mut random = Rng::with_seed(2);
    for _ in 0..20_000 {
        let (lines, text) = with_nuls(&["", "", "%", "Q@a1", "r3/4/4/Q3 w"], &mut random);
        let mut records = Reading::default().lines(in_pieces(text.as_bytes(), &mut random));
        for (number, line) in (1..).zip(&lines) {
            if line.contains('\0') {
                let error = records.next().expect(&text).expect_err(&text);
                assert!(matches!(error.kind, ReadErrorKind::Nul(own) if own == *line), "{text:?}");
                assert_eq!(error.line, number, "{text:?}");
            } else if line.len() > 1 {
                let record = records.next().expect(&text).expect(&text);
                assert_eq!(record.game, Reading::default().read(line).unwrap().game, "{text:?}");
            }
        }
        assert!(records.next().is_none(), "{text:?}");
    }
}

#[test]
fn utf16_with_a_mark_reads_in_pieces_of_any_size_and_without_one_is_refused() {
    let (text, mut random) = ("[White \"Zoé 中 𝄞\"]\r\n1. Q@a1 *\r\n", Rng::with_seed(3));
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect();
        for _ in 0..100 {
            let record = Reading::default().games(in_pieces(&bytes, &mut random)).next();
            assert_eq!(record.unwrap().unwrap().tag("White"), Some("Zoé 中 𝄞"));
        }
        let error = Reading::default().games(&bytes[2..]).next().unwrap().unwrap_err();
        assert!(matches!(error.kind, ReadErrorKind::Binary), "{error}");
    }
}

#[test]
fn a_byte_that_is_not_utf8_costs_its_own_game_and_no_other() {
    let game = "[Event \"x\"]\n[White \"x\nx\"]\n\n1. Q@a1 {x\nx} R@b2 ; x\n";
    for text in [game.repeat(3), format!("{game}*\n").repeat(3), "1. Q@a1 {x} * ".repeat(3)] {
        let third = text.len() / 3;
        for at in (third..2 * third).filter(|&at| text.as_bytes()[at] == b'x') {
            let mut bytes = text.clone().into_bytes();
            bytes[at] = 0xe9;
            let games = Vec::from_iter(Reading::default().games(&bytes[..]));
            let [Ok(_), Err(error), Ok(_)] = &games[..] else {
                panic!("{at} of {text}: {games:?}")
            };
            assert!(matches!(error.kind, ReadErrorKind::NotUtf8(_)), "{at} of {text}: {error}");
            assert_eq!(error.line, 1 + text[..at].matches('\n').count());
        }
    }
}
