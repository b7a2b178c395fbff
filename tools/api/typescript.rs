//! Keeps the page's types equal to ours.

use ts_rs::{Config, TS};

use crate::{
    Analysis, Answer, Chart, Choice, Comparison, Details, Ending, Error, Export, Figure, Game,
    Guide, LegalMove, Lesson, Listed, Listing, Piece, Placed, Planned, Position, Progress, Puzzle,
    Ranges, Request, Retries, Retry, Review, RuleInWords, Section, Setup, Sheet, Sides, Status,
    ValuedMove, Verdict,
};
use chessquito_core::plan::Count;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../board/page/types.d.ts");

#[test]
fn the_page_has_the_types_of_the_api() {
    let config = Config::new().with_large_int("number");
    macro_rules! declarations {
        ($($type:ty),*) => { [$(format!("export {}\n", <$type>::decl(&config))),*] };
    }
    let declarations = declarations!(
        chessquito_core::Color,
        chessquito_core::Piece,
        chessquito_core::Variant,
        chessquito_core::KingPlacement,
        chessquito_core::Outcome,
        chessquito_core::Reason,
        chessquito_core::Square,
        chessquito_core::Move,
        chessquito_core::Grade,
        chessquito_core::WhyKind,
        chessquito_core::Pattern,
        chessquito_core::Marks,
        chessquito_core::Advice,
        chessquito_core::Why,
        chessquito_core::PlanStep,
        chessquito_core::Theme,
        chessquito_core::Difficulty,
        chessquito_core::Termination,
        chessquito_core::Rules,
        chessquito_core::Value,
        Placed,
        Setup,
        Request,
        Error,
        Details,
        Sides<()>,
        Ranges,
        Game,
        Position,
        Piece,
        LegalMove,
        Ending,
        Status,
        ValuedMove,
        Analysis,
        Puzzle,
        Verdict,
        Review,
        Choice,
        Listed,
        Listing,
        Export,
        Retry,
        Retries,
        Planned,
        Count,
        Comparison,
        RuleInWords,
        Answer,
        Chart,
        Figure,
        Section,
        Guide,
        Progress,
        Lesson,
        Sheet
    );
    // One line for each type: the fields are described in the Rust source.
    let one_line = |declaration: &String| {
        let code = declaration.lines().filter(|line| !line.trim().starts_with(['/', '*']));
        code.map(str::trim).collect::<Vec<_>>().join(" ") + "\n"
    };
    let text = "// Made from tools/api by `UPDATE_TYPES=1 cargo test --lib`. Do not edit it.\n\n"
        .to_owned()
        + &declarations.iter().map(one_line).collect::<String>();
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(FILE, &text).unwrap();
    }
    assert_eq!(std::fs::read_to_string(FILE).unwrap(), text, "see the first line of {FILE}");
}
