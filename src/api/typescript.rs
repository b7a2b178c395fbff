//! Keeps the page's types equal to ours.

use ts_rs::{Config, TS};

use super::{
    Analysis, Choice, Details, Ending, Error, Export, Game, LegalMove, Listed, Listing, Piece,
    Placed, Position, Puzzle, Ranges, Request, Review, Setup, Sides, Status, ValuedMove, Verdict,
};
use super::{Figure, Guide, Lesson, Planned, Progress, Retries, Retry, Section, Share, Sheet};
use crate::notation::serialize::ValueFields;
use crate::{coach, rules};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tools/board/page/types.d.ts");

/// These are written as other structs, and so have their types.
macro_rules! same_type {
    ($($type:ty: $fields:ty),*) => {$(
        impl TS for $type {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(config: &Config) -> String {
                <$fields>::name(config)
            }

            fn inline(config: &Config) -> String {
                <$fields>::inline(config)
            }

            fn inline_flattened(config: &Config) -> String {
                <$fields>::inline_flattened(config)
            }
        }
    )*};
}

same_type!(rules::Value: ValueFields);

#[test]
fn the_page_has_the_types_of_the_api() {
    let config = Config::new().with_large_int("number");
    macro_rules! declarations {
        ($($type:ty),*) => { [$(format!("export {}\n", <$type>::decl(&config))),*] };
    }
    let declarations = declarations!(
        rules::Color,
        rules::Piece,
        rules::Variant,
        rules::KingPlacement,
        rules::Outcome,
        rules::Reason,
        rules::Square,
        rules::Move,
        coach::Grade,
        coach::WhyKind,
        coach::Pattern,
        coach::Marks,
        coach::Advice,
        coach::Why,
        coach::PlanStep,
        coach::Theme,
        coach::Difficulty,
        crate::notation::Termination,
        rules::Rules,
        ValueFields,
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
        Share,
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
    let text = "// Made from src/api by `UPDATE_TYPES=1 cargo test --lib`. Do not edit it.\n\n"
        .to_owned()
        + &declarations.iter().map(one_line).collect::<String>();
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(FILE, &text).unwrap();
    }
    assert_eq!(std::fs::read_to_string(FILE).unwrap(), text, "see the first line of {FILE}");
}
