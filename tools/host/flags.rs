//! The flags that give rules and positions.

use std::ffi::OsStr;
use std::str::FromStr;

use anyhow::Result;
use chessquito_core::{Game, HouseRule, Language, Position, Reading, Rules, Variant};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgMatches, Command};

/// A variant and house rules.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// The variant, by name, number or French name [default: as the pieces say, or queen]
    #[arg(long, value_parser = variant_parser())]
    variant: Option<Variant>,
    #[command(flatten)]
    house: HouseArgs,
}

impl RuleArgs {
    /// The rules, with `queen` if no variant was named.
    pub fn rules(&self) -> Rules {
        self.house.0.with_variant(self.variant.unwrap_or_default())
    }

    /// The rules, with the variant left to the pieces if none was named.
    pub fn reading(&self, language: Language) -> Reading {
        Reading::new(self.variant, self.rules(), language)
    }
}

/// The flags that give these rules.
pub fn rule_flags(rules: Rules) -> String {
    let mut flags = format!("--variant {}", rules.variant());
    for (rule, value) in rules.changed_values() {
        flags += &format!(" --{} {}", rule.flag, rule.spell(value));
    }
    flags
}

/// A flag for each house rule.
#[derive(Clone, Debug)]
struct HouseArgs(Rules);

impl clap::Args for HouseArgs {
    fn augment_args(command: Command) -> Command {
        command.args(HouseRule::ALL.iter().map(house_flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for HouseArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let value = |index: usize| {
            *matches.get_one(HouseRule::ALL[index].key).expect("each flag has a default")
        };
        let rules = Rules::from_values(Variant::default(), std::array::from_fn(value));
        Ok(Self(rules.expect("checked when they were parsed")))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn house_flag(rule: &'static HouseRule) -> Arg {
    // Clap keeps only static texts, and a program builds its flags just a few times.
    let default: &'static str = rule.spell(rule.default).leak();
    let flag =
        Arg::new(rule.key).long(rule.flag).value_name(rule.placeholder).default_value(default);
    let parse = |text: &str| rule.parse(text);
    match rule.choices() {
        Some(names) => flag.help(rule.help).value_parser(Suggesting { names: names.into(), parse }),
        None => {
            let (least, most) = rule.range().into_inner();
            flag.help(format!("{}, {least} to {most}", rule.help)).value_parser(parse)
        }
    }
}

fn variant_parser() -> impl TypedValueParser<Value = Variant> {
    Suggesting { names: Variant::ALL.map(Variant::name).into(), parse: Variant::from_str }
}

/// Accepts every spelling that `parse` reads, and offers the usual ones to help and completions.
#[derive(Clone)]
struct Suggesting<P> {
    names: Vec<&'static str>,
    parse: P,
}

impl<P: TypedValueParser> TypedValueParser for Suggesting<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.parse.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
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

/// A game so far, and its rules.
#[derive(clap::Args)]
pub struct PositionArgs {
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
    /// Whether `--fen` or `--moves` is there.
    pub fn is_given(&self) -> bool {
        self.fen.is_some() || self.moves.is_some()
    }

    /// What the flags say about any text to be read.
    pub fn reading(&self) -> Reading {
        self.rules.reading(self.language.language())
    }

    /// The game that the flags give.
    pub fn game(&self) -> Result<Game> {
        let moves = self.moves.as_deref().unwrap_or_default();
        if let Some(fen) = self.fen.as_ref().filter(|fen| !fen.contains('/')) {
            // It would be taken for moves, and so get the wrong error.
            Position::from_fen(fen, self.rules.rules())?;
        }
        let text = format!("{}\n{moves}", self.fen.as_deref().unwrap_or_default());
        Ok(self.reading().read(&text).map_err(|error| error.kind)?.game)
    }
}
