//! The options that an engine declares in its answer to `uci`.

use chessquito_core::text::{excerpt, quote};

/// Any more count as not listed.
const MAX_OPTIONS: usize = 200;

#[derive(Debug, PartialEq)]
enum Kind {
    Check,
    Spin {
        min: Option<i128>,
        max: Option<i128>,
    },
    Combo(Vec<String>),
    Button,
    Text,
    /// It names no type that UCI has.
    Unknown,
}

/// One `option` line.
#[derive(Debug, PartialEq)]
pub struct UciOption {
    name: String,
    kind: Kind,
}

impl UciOption {
    fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [option, name, words @ ..] = &words[..] else { return None };
        if !option.eq_ignore_ascii_case("option") || !name.eq_ignore_ascii_case("name") {
            return None;
        }
        // A name may have the word "type" in it, and so may a default.
        let mut places = (1..words.len()).filter(|&at| words[at].eq_ignore_ascii_case("type"));
        let typed = places.clone().find_map(|at| Some((at, Kind::parse(&words[at + 1..])?)));
        let (end, kind) = typed.unwrap_or((places.next().unwrap_or(words.len()), Kind::Unknown));
        Some(Self { name: words[..end].join(" "), kind })
    }

    /// What the declaration allows, if it rules out `value`.
    pub fn objection(&self, value: &str) -> Option<String> {
        match &self.kind {
            Kind::Check if self.spelling(value).is_none() => Some("true or false".into()),
            Kind::Combo(choices) if !choices.is_empty() && self.spelling(value).is_none() => {
                Some(format!("one of {}", quote(&choices.join(", "))))
            }
            &Kind::Spin { min, max } => {
                let range = min.unwrap_or(i128::MIN)..=max.unwrap_or(i128::MAX);
                let fits = value.trim().parse().is_ok_and(|number| range.contains(&number));
                let from = min.map(|min| format!(" from {min}")).unwrap_or_default();
                let to = max.map(|max| format!(" up to {max}")).unwrap_or_default();
                (!fits).then(|| format!("a whole number{from}{to}"))
            }
            _ => None,
        }
    }

    /// The choice that `value` names, as the engine spells it.
    fn spelling(&self, value: &str) -> Option<&str> {
        match &self.kind {
            Kind::Check => ["true", "false"].into_iter().find(|own| is_same(own, value)),
            Kind::Combo(choices) => {
                choices.iter().map(String::as_str).find(|own| is_same(own, value))
            }
            _ => None,
        }
    }

    /// `seed`, brought within the declared range. It is `None` if the option takes no number.
    pub fn fit_seed(&self, seed: u32) -> Option<i128> {
        let (min, max) = match self.kind {
            Kind::Spin { min, max } => (min, max),
            Kind::Text | Kind::Unknown => (None, None),
            _ => return None,
        };
        // A negative seed often stands for none.
        let (min, max) = (min.unwrap_or(0).max(0), max.unwrap_or(i32::MAX.into()));
        (min <= max).then(|| min + i128::from(seed) % (max - min).saturating_add(1))
    }
}

impl Kind {
    /// From the words after `type`.
    fn parse(words: &[&str]) -> Option<Self> {
        let (kind, words) = words.split_first()?;
        let number_after = |keyword: &str| {
            let at = words.iter().position(|word| word.eq_ignore_ascii_case(keyword))?;
            words.get(at + 1)?.parse().ok()
        };
        Some(match kind.to_ascii_lowercase().as_str() {
            "check" => Self::Check,
            "spin" => Self::Spin { min: number_after("min"), max: number_after("max") },
            "combo" => Self::Combo(choices(words)),
            "button" => Self::Button,
            "string" => Self::Text,
            _ => return None,
        })
    }
}

/// What follows each `var`. A choice may have spaces in it, and the default may come last.
fn choices(words: &[&str]) -> Vec<String> {
    let parts = words.split(|word| word.eq_ignore_ascii_case("var")).skip(1);
    let choice = |part: &[&str]| {
        let default = part.iter().skip(1).position(|&word| word == "default");
        part[..default.map_or(part.len(), |at| at + 1)].join(" ")
    };
    parts.map(choice).collect()
}

/// In UCI, neither the letter case nor the amount of space matters.
fn is_same(own: &str, given: &str) -> bool {
    let letters = |word: &'_ str| word.to_lowercase();
    own == given || own.split_whitespace().map(letters).eq(given.split_whitespace().map(letters))
}

/// All that one engine declares.
#[derive(Default)]
pub struct UciOptions(Vec<UciOption>);

impl UciOptions {
    /// Takes in a line, if it declares an option.
    pub fn note(&mut self, line: &str) {
        if self.0.len() < MAX_OPTIONS {
            self.0.extend(UciOption::parse(line));
        }
    }

    pub fn find(&self, name: &str) -> Option<&UciOption> {
        // Most are spelled just so, which is quicker to see.
        let spelled_so = self.0.iter().find(|option| option.name == name);
        spelled_so.or_else(|| self.0.iter().find(|option| is_same(&option.name, name)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The declared name that is most like `name`, if any is much like it.
    pub fn nearest(&self, name: &str) -> Option<&str> {
        const LEAST_LIKENESS: f64 = 0.7;
        let name = excerpt(name).to_lowercase();
        let likeness = |own: &str| strsim::jaro_winkler(&excerpt(own).to_lowercase(), &name);
        let names = self.0.iter().map(|option| option.name.as_str());
        let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
        (likeness(nearest) >= LEAST_LIKENESS).then_some(nearest)
    }

    /// Whether the option is a button, and `value` says not to press it.
    pub fn is_left_alone(&self, name: &str, value: &str) -> bool {
        value.eq_ignore_ascii_case("false")
            && self.find(name).is_some_and(|option| option.kind == Kind::Button)
    }

    /// The command that sets an option. It has the engine's own spellings, which many insist on.
    pub fn command(&self, name: &str, value: &str) -> String {
        let declared = self.find(name);
        let name = declared.map_or(name, |option| &option.name);
        let value = declared.and_then(|option| option.spelling(value)).unwrap_or(value);
        match (declared.map(|option| &option.kind), value) {
            (Some(Kind::Text), "") => format!("setoption name {name} value <empty>"),
            (Some(Kind::Button), _) | (_, "") => format!("setoption name {name}"),
            _ => format!("setoption name {name} value {value}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options() -> UciOptions {
        let mut all = UciOptions::default();
        for line in [
            "option name Nullmove type check default true",
            "option\tname  Search   types type spin max 4 default 2 min -1",
            "option name Eval type type combo var Very Solid var default var Risky default Risky",
            "option name Path type string default a type check min 1",
            "option name Clear Hash type button",
            "option name Élan type slider",
            "option name Bare",
            "option Nameless type check",
        ] {
            all.note(line);
        }
        all
    }

    #[test]
    fn a_value_is_judged_by_its_declaration() {
        let all = options();
        let objection = |name, value| all.find(name).unwrap().objection(value);
        for (name, allowed, refused, wanted) in [
            ("nullmove", "TRUE", "1", "true or false"),
            ("search types", "-1", "5", "a whole number from -1 up to 4"),
            ("Search types", "4", "2.5", "a whole number from -1 up to 4"),
            ("Eval type", "very  solid", "Very", "one of \"Very Solid, default, Risky\""),
        ] {
            assert_eq!(objection(name, allowed), None);
            assert_eq!(objection(name, refused).as_deref(), Some(wanted));
        }
        for name in ["Path", "Clear Hash", "élan", "Bare"] {
            assert_eq!(objection(name, "anything"), None);
        }
        assert_eq!(all.0.len(), 7);
    }

    #[test]
    fn an_option_is_sent_as_the_engine_declared_it() {
        for (name, value, sent) in [
            ("NULLMOVE", "False", "Nullmove value false"),
            ("eval type", "risky", "Eval type value Risky"),
            ("path", "", "Path value <empty>"),
            ("clear hash", "", "Clear Hash"),
            ("Clear Hash", "true", "Clear Hash"),
            ("unlisted", "", "unlisted"),
            ("unlisted", "A  b", "unlisted value A  b"),
        ] {
            assert_eq!(options().command(name, value), format!("setoption name {sent}"));
        }
    }

    #[test]
    fn a_seed_fits_the_declaration() {
        let seed =
            |kind: &str| UciOption::parse(&format!("option name Seed type {kind}"))?.fit_seed(25);
        assert_eq!(seed("spin default -1 min -1 max 9"), Some(5));
        assert_eq!(seed("spin min 100 max 18446744073709551615"), Some(125));
        assert_eq!(seed("string"), Some(25));
        assert_eq!([seed("check"), seed("spin min -9 max -1")], [None, None]);
    }
}
