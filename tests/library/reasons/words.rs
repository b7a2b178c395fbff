//! Reads a sentence into words, and into the sides, pieces, squares and numbers that it names.

use chessquito_core::{Color, Language, Piece, Square};

#[derive(Debug, PartialEq)]
pub enum Word {
    Plain(String),
    Side(Color),
    /// Each with its owner, where the sentence names one.
    Pieces(Vec<(Option<Color>, Piece)>),
    /// Such as "the rooks and the bishops".
    Pairs(Vec<Piece>),
    Square(Square),
    Number(usize),
}

const NOUNS: [(Piece, &str, &str); 6] = [
    (Piece::Queen, "queen", "reine"),
    (Piece::Rook, "rook", "tour"),
    (Piece::Knight, "knight", "cavalier"),
    (Piece::Bishop, "bishop", "fou"),
    (Piece::Pawn, "pawn", "pion"),
    (Piece::King, "king", "roi"),
];
const MASCULINE: [&str; 5] = ["le", "un", "ton", "blanc", "noir"];
const FEMININE: [&str; 5] = ["la", "une", "ta", "blanche", "noire"];

/// `you` is the side that the text may speak to. Punctuation and capitals are dropped.
pub fn read(text: &str, language: Language, you: Option<Color>) -> Result<Vec<Word>, String> {
    let text = text.to_lowercase().replace(['.', ',', ':'], " ").replace("qu’un", "qu’ un");
    let parts: Vec<&str> = text.split_whitespace().collect();
    let mut reader = Reader { language, you, subject: None };
    let (mut words, mut rest) = (Vec::new(), &parts[..]);
    while !rest.is_empty() {
        let (word, length) = reader.word(rest)?;
        push(&mut words, word);
        rest = &rest[length..];
    }
    Ok(words)
}

/// Pieces that follow each other, with or without "and", make one list.
fn push(words: &mut Vec<Word>, word: Word) {
    if let [.., Word::Pieces(_) | Word::Pairs(_), Word::Plain(and)] = &words[..]
        && (and == "and" || and == "et")
        && matches!(word, Word::Pieces(_) | Word::Pairs(_))
    {
        words.pop();
    }
    match (words.last_mut(), word) {
        (Some(Word::Pieces(list)), Word::Pieces(more)) => list.extend(more),
        (Some(Word::Pairs(list)), Word::Pairs(more)) => list.extend(more),
        (_, word) => words.push(word),
    }
}

struct Reader {
    language: Language,
    you: Option<Color>,
    /// The side that was named last, which "their" refers to.
    subject: Option<Color>,
}

impl Reader {
    /// The next word, and how many parts it takes.
    fn word(&mut self, parts: &[&str]) -> Result<(Word, usize), String> {
        let (first, second) = (parts[0], parts.get(1).copied().unwrap_or_default());
        if let Some(piece) = self.piece(second) {
            return self.named_piece(first, piece, parts.get(2).copied().unwrap_or_default());
        }
        if let Some(piece) = second.strip_suffix('s').and_then(|noun| self.piece(noun))
            && matches!(first, "the" | "des")
        {
            return Ok((Word::Pairs(vec![piece]), 2));
        }
        let side = match (first, second) {
            ("les" | "des", "blancs") => Some((Color::White, 2)),
            ("les" | "des", "noirs") => Some((Color::Black, 2)),
            ("white" | "white's", _) => Some((Color::White, 1)),
            ("black" | "black's", _) => Some((Color::Black, 1)),
            ("you" | "your" | "tu" | "te" | "ta" | "tes", _) => Some((self.you()?, 1)),
            ("leur", _) => Some((self.subject()?, 1)),
            _ => None,
        };
        if let Some((color, length)) = side {
            self.subject = Some(color);
            Ok((Word::Side(color), length))
        } else if let Ok(square) = first.parse() {
            Ok((Word::Square(square), 1))
        } else if let Ok(number) = first.parse() {
            Ok((Word::Number(number), 1))
        } else {
            Ok((Word::Plain(first.into()), 1))
        }
    }

    fn named_piece(
        &self,
        before: &str,
        piece: Piece,
        after: &str,
    ) -> Result<(Word, usize), String> {
        let (owner, length) = match (before, after) {
            ("le" | "la", "blanc" | "blanche") => (Some(Color::White), 3),
            ("le" | "la", "noir" | "noire") => (Some(Color::Black), 3),
            ("white's", _) => (Some(Color::White), 2),
            ("black's", _) => (Some(Color::Black), 2),
            ("your" | "ton" | "ta", _) => (Some(self.you()?), 2),
            ("their" | "leur", _) => (Some(self.subject()?), 2),
            ("the" | "a" | "le" | "la" | "un" | "une", _) => (None, 2),
            _ => return Err(format!("no article before the {piece}")),
        };
        let wrong = if matches!(piece, Piece::Queen | Piece::Rook) { MASCULINE } else { FEMININE };
        if wrong.contains(&before) || (length == 3 && wrong.contains(&after)) {
            return Err(format!("the wrong gender for the {piece}"));
        }
        Ok((Word::Pieces(vec![(owner, piece)]), length))
    }

    fn piece(&self, noun: &str) -> Option<Piece> {
        let named = NOUNS.into_iter().find(|&(_, english, french)| {
            noun == if self.language == Language::French { french } else { english }
        });
        named.map(|(piece, ..)| piece)
    }

    fn you(&self) -> Result<Color, String> {
        self.you.ok_or_else(|| "it says \"you\" about the other side's move".into())
    }

    fn subject(&self) -> Result<Color, String> {
        self.subject.ok_or_else(|| "\"their\" refers to nobody".into())
    }
}
