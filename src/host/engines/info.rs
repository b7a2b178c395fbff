//! An engine's `info` lines.

/// What an engine said of its search, as it said it. Scores are for the player who moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Claim {
    pub depth: Option<u32>,
    pub cp: Option<i32>,
    pub mate: Option<i32>,
}

/// The `info` lines of one search, so far.
#[derive(Default)]
pub struct SearchInfo {
    /// The latest depth. It may come on a line of its own, before the score.
    depth: Option<u32>,
    /// The latest score of the best line that was no mere bound, with its depth.
    scored: Option<Claim>,
}

impl SearchInfo {
    pub fn note(&mut self, line: &str) {
        let (mut said, mut is_score) = (Claim::default(), true);
        let mut words = line.split_ascii_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut number = || {
                let number = words.peek()?.parse::<i32>().ok()?;
                words.next().and(Some(number))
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
                _ => {}
            }
        }
        self.depth = said.depth.or(self.depth);
        if is_score && said.cp.or(said.mate).is_some() {
            self.scored = Some(Claim { depth: self.depth, ..said });
        }
    }

    pub fn claim(&self) -> Claim {
        self.scored.unwrap_or(Claim { depth: self.depth, ..Claim::default() })
    }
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
            let Claim { depth, cp, mate } = info.claim();
            assert_eq!((depth, cp, mate), expected, "{lines}");
        }
    }
}
