//! Whether an engine's declared options let it play as it is asked to.

use chessquito_core::Rules;
use chessquito_core::text::quote;

use super::config::EngineConfig;
use super::uci_options::UciOptions;

/// Each entry is a clause that follows "the engine".
#[derive(Default)]
pub struct Fit {
    /// What shows that it would play another match than the one that was meant.
    pub mismatches: Vec<String>,
    /// What cannot be checked.
    pub doubts: Vec<String>,
}

impl Fit {
    pub(super) fn new(engine: &EngineConfig, options: &UciOptions, rules: Rules) -> Self {
        let mut fit = Self::default();
        fit.check_rules(engine, options, rules);
        for (name, value) in &engine.options {
            if options.is_empty() {
                fit.doubts.push(format!("lists no option {}, and may ignore it", quote(name)));
            } else if options.find(name).is_none() {
                let hint =
                    options.nearest(name).map(|near| format!(" (did you mean {}?)", quote(near)));
                fit.mismatches.push(format!(
                    "lists no option {}{}",
                    quote(name),
                    hint.unwrap_or_default()
                ));
            } else if !name.eq_ignore_ascii_case("UCI_Variant") {
                fit.mismatches.extend(objection(options, name, value));
            }
        }
        fit
    }

    fn check_rules(&mut self, engine: &EngineConfig, options: &UciOptions, rules: Rules) {
        let variant = rules.variant().long_name();
        // Such an engine learns of more variants after it has listed its options.
        if objection(options, "UCI_Variant", variant).is_some()
            && !engine.sets_option("VariantPath")
        {
            self.mismatches.push(format!("does not list the variant {variant}"));
        }
        for (rule, number) in rules.house_values() {
            let (name, value) = (rule.name, rule.spell(number));
            if !rule.applies_to(rules.variant()) || engine.sets_option(name) {
                continue;
            }
            if number != rule.default && options.find(name).is_none() {
                self.mismatches.push(format!(
                    "lists no option {name}, so it cannot know that this is {value}"
                ));
            }
            self.mismatches.extend(objection(options, name, &value));
        }
    }
}

fn objection(options: &UciOptions, name: &str, value: &str) -> Option<String> {
    let allowed = options.find(name)?.objection(value)?;
    Some(format!("declares that {} is {allowed}, and is given {}", quote(name), quote(value)))
}
