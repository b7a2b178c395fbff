//! An analysis with every move as JSON, written straight from the engine's answer. It has the same
//! bytes as `api::Analysis` has through serde, with which a batch of millions takes a tenth longer.

use chessquito_core::{Analysis, Move, Position, Value};

/// Appends the object without its opening brace, so that an id can come first.
pub(super) fn write_fields(text: &mut Vec<u8>, position: &Position, analysis: &Analysis) {
    let mut line = Line(text);
    line.add(r#""variant":""#).add(position.rules().variant().name());
    line.add(r#"","fen":""#).add(position.fen());
    match position.ending() {
        None => line.add(r#"","status":"ongoing""#),
        Some(ending) => {
            line.add(r#"","status":"finished","result":""#).add(ending.result());
            line.add(r#"","reason":""#).add(ending.reason.name()).add("\"")
        }
    };
    line.add(if position.in_check() { r#","check":true,"# } else { r#","check":false,"# });
    line.value(analysis.value).add(r#","bestmove":"#);
    match analysis.pv.first() {
        Some(&best) => line.mv(best),
        None => line.add("null"),
    };
    line.add(r#","pv":["#);
    for &mv in &analysis.pv {
        line.mv(mv).add(",");
    }
    line.end_list().add(r#","moves":["#);
    for valued in &analysis.moves {
        line.add(r#"{"move":"#).mv(valued.mv).add(r#","san":""#);
        position.append_san(valued.mv, line.0);
        line.add("\",").value(valued.value).add("},");
    }
    line.end_list().add("}");
}

/// Nothing that is written here needs an escape.
struct Line<'a>(&'a mut Vec<u8>);

impl Line<'_> {
    #[inline(always)]
    fn add(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend_from_slice(text.as_ref());
        self
    }

    #[inline(always)]
    fn mv(&mut self, mv: Move) -> &mut Self {
        self.add("\"").add(mv.letters()).add("\"")
    }

    #[inline(always)]
    fn value(&mut self, value: Value) -> &mut Self {
        let plies = match value {
            Value::Draw => return self.add(r#""outcome":"draw","plies":null"#),
            Value::Win(plies) => {
                self.add(r#""outcome":"win","plies":"#);
                plies
            }
            Value::Loss(plies) => {
                self.add(r#""outcome":"loss","plies":"#);
                plies
            }
        };
        let [hundreds, tens, ones] =
            [plies / 100, plies / 10 % 10, plies % 10].map(|digit| b'0' + digit);
        match plies {
            0..10 => self.add([ones]),
            10..100 => self.add([tens, ones]),
            _ => self.add([hundreds, tens, ones]),
        }
    }

    fn end_list(&mut self) -> &mut Self {
        self.0.pop_if(|last| *last == b',');
        self.add("]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use chessquito_api as api;
    use chessquito_core::{Engine, RandomGames, Rules, Variant};

    #[test]
    fn it_has_the_bytes_that_serde_gives() {
        let mut engine = Engine::new();
        for game in Variant::ALL
            .map(Rules::new)
            .into_iter()
            .flat_map(|rules| RandomGames::new(rules, 1).take(12))
        {
            for position in game.positions() {
                let mut analysis = engine.analyse(position);
                if position.move_number() == 1 {
                    analysis.value = Value::Win(105);
                }
                let mut text = b"{".to_vec();
                write_fields(&mut text, position, &analysis);
                let expected = serde_json::to_string(&api::Analysis::new(position, &analysis));
                assert_eq!(String::from_utf8(text).unwrap(), expected.unwrap());
            }
        }
    }
}
