//! One reviewed game, as text, JSON or PGN.

use chessquito_api as api;
use chessquito_core::{Color, Grade, Record, Review, Tally, Termination, Verdict};
use chessquito_host::to_json;
use serde::Serialize;

use crate::words;

#[derive(Serialize)]
struct Numbered {
    game: usize,
    #[serde(flatten)]
    review: api::Review,
}

pub(super) struct Reviewed {
    pub number: usize,
    pub record: Record,
    pub review: Review,
    /// The sides whose moves are wanted.
    pub sides: Vec<Color>,
}

impl Reviewed {
    /// A player with no name is called by their colour.
    pub fn name_in(record: &Record, color: Color) -> String {
        let side = color.to_string();
        record.tag(&side).unwrap_or(&side).trim().into()
    }

    /// The verdicts that are wanted, each with the number of its ply.
    pub fn verdicts(&self) -> impl Iterator<Item = (usize, &Verdict)> {
        let all = (self.record.opening_plies() + 1..).zip(&self.review.verdicts);
        all.filter(|(_, verdict)| self.sides.contains(&verdict.position.turn()))
    }

    pub fn loser(&self) -> Option<Color> {
        match self.record.result() {
            "1-0" => Some(Color::Black),
            "0-1" => Some(Color::White),
            _ => None,
        }
    }

    pub fn as_json(&self) -> String {
        let mut review = api::Review::new(&self.record, &self.review);
        review.moves.retain(|verdict| self.sides.contains(&verdict.color));
        to_json(&Numbered { game: self.number, review })
    }

    pub fn as_text(&self) -> String {
        let Self { number, record, .. } = self;
        let [white, black] = ["White", "Black"].map(|side| record.tag(side).unwrap_or(side));
        let (start, end) = (record.game.start(), record.game.position());
        let mut lines = vec![format!(
            "Game {number}: {white} - {black}, {}, {}",
            start.rules(),
            record.result()
        )];
        if let opening @ [_, ..] = &record.game.moves()[..record.opening_plies()] {
            lines.push(format!("  Opening, not graded: {}", words::line(start, opening)));
        }
        for (_, verdict) in self.verdicts() {
            let Verdict { position, played, why, .. } = verdict;
            let value = words::tinted(&format!("{:<11}", played.value), played.value.outcome());
            lines.push(format!(
                "  {:<12} {value} {}",
                words::numbered(position, played.mv),
                remark(verdict)
            ));
            if let Some(why) = why {
                lines.push(format!(
                    "      {}\n      {}",
                    why.text,
                    words::line(position, &why.line)
                ));
            }
        }
        lines.extend(end.ending().map(|ending| words::ending(end, ending)));
        lines.extend(record.termination().map(|termination| self.early_end(termination)));
        lines.extend(self.closing_words());
        lines.join("\n") + "\n"
    }

    fn early_end(&self, termination: Termination) -> String {
        let loser = self.loser().map_or("A player".into(), |loser| loser.to_string());
        let what = match termination {
            Termination::Resignation => format!("{loser} resigned"),
            Termination::Agreement => "A draw was agreed".into(),
            Termination::TimeForfeit => format!("{loser} ran out of time"),
            Termination::IllegalMove => format!("{loser} played an illegal move"),
            Termination::Crash => format!("{loser}'s program crashed"),
            Termination::Abandoned => format!("{loser} left the game"),
            Termination::Adjudication => "An arbiter gave the result".into(),
            _ => "The game ended early, for a cause that we do not know".into(),
        };
        let value = self.review.verdicts.last().map(|last| last.played.value.one_ply_later());
        let truth = value.map(|value| {
            format!(" On the board: {}.", words::verdict(self.record.game.position(), value))
        });
        format!("{what}.{}", truth.unwrap_or_default())
    }

    pub fn as_pgn(&self) -> String {
        let mut record = self.record.clone();
        for (ply, verdict) in self.verdicts() {
            let glyph = match verdict.grade() {
                Grade::Best => continue,
                Grade::Slower => 6,
                Grade::Mistake => 2,
                Grade::Blunder => 4,
            };
            record.add_glyph(ply, glyph);
            let reason =
                verdict.why.as_ref().map(|why| format!(". {}", why.text)).unwrap_or_default();
            record.add_comment(
                ply,
                &format!("{}, {}{reason}", verdict.played.value, remark(verdict)),
            );
            let shown = verdict
                .why
                .as_ref()
                .map(|why| &why.line[..])
                .filter(|&line| line != [verdict.played.mv]);
            let best = [verdict.best.mv];
            let best = Some(&best[..]).filter(|best| shown.is_none_or(|line| line[0] != best[0]));
            for line in best.into_iter().chain(shown) {
                record.add_variation(ply, line).expect("the line is legal");
            }
        }
        record.add_comment(record.game.moves().len(), &self.closing_words().join(" "));
        format!("{}\n", record.to_string().trim_end())
    }

    /// Where the game turned, and each side's accuracy.
    fn closing_words(&self) -> Vec<String> {
        let review = &self.review;
        let turn = review.turning_point().map_or("No move changed the outcome.".into(), |index| {
            let Verdict { position, played, best, .. } = &review.verdicts[index];
            let [before, after] = [best, played].map(|valued| valued.value.outcome().name());
            let (mv, mover) = (words::numbered(position, played.mv), position.turn());
            format!("The game turned at {mv}, where {mover}'s {before} became a {after}.")
        });
        let accuracy = |&color: &Color| {
            Some(format!("{color}'s accuracy: {}.", accuracy(review.tally(color))?))
        };
        [turn].into_iter().chain(self.sides.iter().filter_map(accuracy)).collect()
    }
}

/// Such as "50% (best 1, slower 1, mistake 0, blunder 0)", if there are any moves.
pub(super) fn accuracy(tally: Tally) -> Option<String> {
    let counts = Grade::ALL.map(|grade| format!("{} {}", grade.name(), tally.count(grade)));
    Some(format!("{:.0}% ({})", 100.0 * tally.accuracy()?, counts.join(", ")))
}

/// The grade, and the better move if there was one.
fn remark(verdict: &Verdict) -> String {
    let Verdict { position, best, .. } = verdict;
    match verdict.grade() {
        Grade::Best => Grade::Best.name().into(),
        grade => format!(
            "{}; better was {} ({})",
            grade.name(),
            position.san_of_legal(best.mv),
            best.value
        ),
    }
}
