//! The flags that give rules and positions.

use std::ops::RangeInclusive;

use anyhow::Result;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};

use super::program::warn;
use crate::{Game, KingPlacement, Language, Position, Reading, RuleError, Rules, Variant};

/// A variant and house rules.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// The variant, by name, number or French name [default: as the pieces say, or queen]
    #[arg(long, value_parser = Suggesting::<Variant>::new(Variant::ALL.map(Variant::name)))]
    variant: Option<Variant>,
    #[arg(help = ranged("Plies without a capture that end the game", Rules::QUIET_LIMITS))]
    #[arg(long, value_name = "PLIES", default_value_t = Rules::default().quiet_limit(), value_parser = house_rule("QuietLimit"))]
    quiet_limit: u8,
    #[arg(help = ranged("What the pawn is worth", Rules::PAWN_VALUES))]
    #[arg(long, value_name = "POINTS", default_value_t = Rules::default().pawn_value(), value_parser = house_rule("PawnValue"))]
    pawn_value: u8,
    /// Whether check exists during placement
    #[arg(long, value_name = "RULE", default_value_t, value_parser = Suggesting::<KingPlacement>::new(KingPlacement::ALL.map(KingPlacement::name)))]
    king_placement: KingPlacement,
}

impl RuleArgs {
    /// The rules, with `queen` if no variant was named.
    pub fn rules(&self) -> Rules {
        let rules =
            Rules::new(self.variant.unwrap_or_default()).with_king_placement(self.king_placement);
        let rules = rules
            .with_quiet_limit(self.quiet_limit)
            .and_then(|rules| rules.with_pawn_value(self.pawn_value));
        rules.expect("checked when they were parsed")
    }

    /// The rules, with the variant left to the pieces if none was named.
    pub fn reading(&self, language: Language) -> Reading {
        Reading { variant: self.variant, rules: self.rules(), language }
    }
}

fn ranged(help: &str, range: RangeInclusive<u8>) -> String {
    format!("{help}, {} to {}", range.start(), range.end())
}

fn house_rule(name: &'static str) -> impl Fn(&str) -> Result<u8> + Clone {
    move |text| {
        Rules::default().with_house_rule(name, text)?;
        Ok(text.trim().parse()?)
    }
}

/// Accepts every spelling that the type reads, and offers the usual ones to help and completions.
#[derive(Clone)]
struct Suggesting<T>([&'static str; 3], std::marker::PhantomData<T>);

impl<T> Suggesting<T> {
    fn new(names: [&'static str; 3]) -> Self {
        Self(names, std::marker::PhantomData)
    }
}

impl<T: std::str::FromStr<Err = RuleError> + Clone + Send + Sync + 'static> TypedValueParser
    for Suggesting<T>
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<T, clap::Error> {
        StringValueParser::new().try_map(|text| text.parse::<T>()).parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.into_iter().map(PossibleValue::new)))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Letters {
    /// Q, R, N, B, P, K
    En,
    /// D, T, C, F, P, R
    Fr,
}

/// The `--lang` flag.
#[derive(clap::Args)]
pub struct LanguageArgs {
    /// The piece letters of the moves and FENs to be read
    #[arg(long, value_enum, ignore_case = true, default_value = "en")]
    lang: Letters,
}

impl LanguageArgs {
    /// The language that was named.
    pub fn language(&self) -> Language {
        match self.lang {
            Letters::En => Language::English,
            Letters::Fr => Language::French,
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct PositionArgs {
    /// Start from this position [default: the empty board]
    #[arg(long)]
    fen: Option<String>,
    /// Play these moves first, such as "Q@a1 R@d4"
    #[arg(long)]
    moves: Option<String>,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

impl PositionArgs {
    pub fn reading(&self) -> Reading {
        self.rules.reading(self.language.language())
    }

    pub fn game(&self) -> Result<Game> {
        let moves = self.moves.as_deref().unwrap_or_default();
        if let Some(fen) = self.fen.as_ref().filter(|fen| !fen.contains('/')) {
            // It would be taken for moves, and so get the wrong error.
            Position::from_fen(fen, self.rules.rules())?;
        }
        let text = format!("{}\n{moves}", self.fen.as_deref().unwrap_or_default());
        let record = self.reading().read(&text).map_err(|error| error.kind)?;
        record.warning.iter().for_each(|warning| warn(format_args!("warning: {warning}")));
        Ok(record.game)
    }
}
