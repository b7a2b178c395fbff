//! An engine's `info` lines.

use chessquito_core::text::excerpt;

use super::claim::Claim;

/// No game under any house rules has more plies.
const MAX_LINE: usize = 200;
/// The words that start another part of an `info` line, and so end a `pv`.
const KEYWORDS: &str = "depth seldepth time nodes multipv score wdl currmove currmovenumber hashfull \
                        nps tbhits sbhits cpuload string refutation currline";

/// The `info` lines of one search, so far.
#[derive(Default)]
pub struct SearchInfo {
    /// The latest depth. It may come on a line of its own, before the score.
    depth: Option<u32>,
    /// The latest score of the best line that was no mere bound, with its depth.
    scored: Option<Claim>,
    /// The latest `pv` of the best line. It too may come on its own.
    line: Vec<String>,
}

impl SearchInfo {
    pub fn note(&mut self, line: &str) {
        let (mut said, mut is_score) = (Claim::default(), true);
        let mut words = line.split_ascii_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut number = || {
                let number = words.peek()?.parse::<i32>().ok()?;
                words.next();
                Some(number)
            };
            match word {
                "depth" => said.depth = number().and_then(|depth| depth.try_into().ok()),
                "cp" => said.cp = number(),
                "mate" => said.mate = number(),
                "lowerbound" | "upperbound" => is_score = false,
                // These are about other lines than the best.
                "multipv" if number().is_some_and(|rank| rank > 1) => return,
                "refutation" | "currline" => return,
                "string" => break,
                "pv" => {
                    let moves = std::iter::from_fn(|| words.next_if(|word| !is_keyword(word)));
                    said.line = moves.take(MAX_LINE).map(excerpt).collect();
                }
                _ => {}
            }
        }
        self.depth = said.depth.or(self.depth);
        said.scored_move = said.line.first().cloned();
        if !said.line.is_empty() {
            self.line = std::mem::take(&mut said.line);
        }
        if is_score && said.cp.or(said.mate).is_some() {
            self.scored = Some(Claim { depth: self.depth, ..said });
        }
    }

    pub fn into_claim(self) -> Claim {
        let unscored = Claim { depth: self.depth, ..Claim::default() };
        Claim { line: self.line, ..self.scored.unwrap_or(unscored) }
    }
}

fn is_keyword(word: &str) -> bool {
    // Most moves end in a digit, and no keyword does.
    !word.ends_with(|last: char| last.is_ascii_digit())
        && KEYWORDS.split(' ').any(|keyword| keyword == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_claim_is_the_last_true_score_of_the_best_line() {
        let earlier = (Some(3), Some(20), None);
        for (lines, expected) in [
            ("info depth 4 score mate 10 lowerbound", earlier),
            ("info depth 4 score upperbound cp -5 pv a1a2", earlier),
            ("info depth 4 seldepth 9 currmove a1a2 currmovenumber 1", earlier),
            ("info score cp 7 depth 4 multipv 2", earlier),
            ("info depth 4 score cp 7 refutation a1a2 b1b2", earlier),
            ("info depth 4 string score cp 7", earlier),
            ("info depth 4 score cp 7.5", earlier),
            ("info\tscore  cp +7 depth 4 multipv 1 wdl 1 2 997", (Some(4), Some(7), None)),
            ("info depth 4\ninfo score mate -2", (Some(4), None, Some(-2))),
            ("info depth score cp 7 string lowerbound", (Some(3), Some(7), None)),
        ] {
            let mut info = SearchInfo::default();
            info.note("info depth 3 score cp 20");
            lines.lines().for_each(|line| info.note(line));
            let Claim { depth, cp, mate, .. } = info.into_claim();
            assert_eq!((depth, cp, mate), expected, "{lines}");
        }
    }

    #[test]
    fn the_line_is_the_last_of_the_best() {
        for (lines, expected) in [
            ("info depth 4 score cp 7", "a1a2"),
            ("info pv b1b2 Nxc3+ score cp 7 nodes 5", "b1b2 Nxc3+"),
            ("info depth 4 score cp 7\ninfo pv b1b2 string c1c2", "b1b2"),
            ("info pv b1b2 multipv 2", "a1a2"),
        ] {
            let mut info = SearchInfo::default();
            info.note("info depth 3 score cp 20 pv a1a2");
            lines.lines().for_each(|line| info.note(line));
            assert_eq!(info.into_claim().line.join(" "), expected, "{lines}");
        }
    }
}
