//! What a state file says of its match, and whether this run can go on with it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use chessquito_core::text::{printable, quote};
use chessquito_core::{Rules, Variant};
use chessquito_host::engines::EngineConfig;
use serde::{Deserialize, Serialize};

use super::openings::Source;
use super::plan::{Plan, Schedule};
use super::record::GameRecord;
use super::stored_engine::{StoredEngine, settings};

/// The rules as a match's files have them: only those that were changed, by their options' names.
#[derive(Serialize, Deserialize)]
pub struct NamedRules {
    pub variant: Variant,
    pub house_rules: BTreeMap<String, String>,
}

impl NamedRules {
    pub fn of(rules: Rules) -> Self {
        let house_rules = rules.changed_house_rules().map(|(name, value)| (name.into(), value));
        Self { variant: rules.variant(), house_rules: house_rules.collect() }
    }

    fn rules(&self) -> Result<Rules> {
        let set =
            |rules: Rules, (name, value): (&String, &String)| rules.with_house_rule(name, value);
        Ok(self.house_rules.iter().try_fold(Rules::new(self.variant), set)?)
    }
}

/// All that must stay the same when a match is resumed, but that engines may join.
/// It is part of the state file's format.
#[derive(Serialize, Deserialize)]
pub struct Identity {
    pub engines: Vec<StoredEngine>,
    pairings: Vec<[usize; 2]>,
    #[serde(flatten)]
    rules: NamedRules,
    seed: u64,
    openings: Source,
}

/// Gives a stored game its number in this run, where other engines may have joined.
pub struct Renumbering {
    names: Vec<String>,
    old: Schedule,
    /// For each game of an old round, its place in a new one.
    places: Vec<usize>,
    games_in_round: usize,
}

impl Identity {
    pub fn new(plan: &Plan, openings: Source) -> Self {
        let (engines, pairings) =
            (plan.engines.iter().map(StoredEngine::of).collect(), plan.schedule.0.clone());
        Self { engines, pairings, rules: NamedRules::of(plan.rules), seed: plan.seed, openings }
    }

    /// How the games of this stored match fit into `plan`, or the first thing that differs.
    pub fn fit(self, plan: &Plan, openings: Source) -> Result<Renumbering> {
        let (old, new) = (self.rules.rules()?, plan.rules);
        let variants = [old, new].map(|rules| quote(rules.variant().name()));
        differ("variant ", variants)?;
        differ("the rules ", [old, new].map(|rules| rules.to_string()))?;
        differ("seed ", [self.seed, plan.seed].map(|seed| seed.to_string()))?;
        differ("", [self.openings, openings].map(|source| format!("openings {source}")))?;

        let engines: Vec<EngineConfig> =
            self.engines.into_iter().map(StoredEngine::into_config).collect();
        let seats: Vec<usize> =
            engines.iter().map(|engine| find(engine, plan)).collect::<Result<_>>()?;
        let is_sound = !self.pairings.is_empty()
            && self.pairings.as_flattened().iter().all(|&engine| engine < seats.len());
        ensure!(is_sound, "its pairings are damaged");
        let names: Vec<String> = engines.into_iter().map(|engine| engine.name).collect();
        let old = Schedule(self.pairings);
        let place = |game| {
            let players = old.game(game).players;
            plan.schedule.first_game(players.map(|engine| seats[engine])).with_context(|| {
                let [first, second] = players.map(|engine| quote(&names[engine]));
                format!("it has {first} against {second}, who do not meet in this gauntlet")
            })
        };
        let places = (0..old.games_in_round()).map(place).collect::<Result<_>>()?;
        Ok(Renumbering { names, old, places, games_in_round: plan.schedule.games_in_round() })
    }
}

fn differ(what: &str, [stored, wanted]: [String; 2]) -> Result<()> {
    ensure!(stored == wanted, "it has {what}{stored}, and this one has {wanted}");
    Ok(())
}

/// The place in `plan` of a stored engine, whose settings must not have changed.
fn find(stored: &EngineConfig, plan: &Plan) -> Result<usize> {
    let name = quote(&stored.name);
    let Some(index) = plan.engines.iter().position(|engine| engine.name == stored.name) else {
        bail!(
            "it has the engine {name} ({}), which this one lacks",
            printable(&stored.whereabouts())
        );
    };
    let entered = StoredEngine::of(&plan.engines[index]).into_config();
    let both = [stored, &entered].map(|engine| {
        // Of two options with one name, the later counts.
        settings(engine)
            .into_iter()
            .map(|(key, value)| (key.to_lowercase(), (key, value)))
            .collect::<BTreeMap<_, _>>()
    });
    for (id, (key, _)) in both.iter().flatten() {
        let values = both.each_ref().map(|settings| settings.get(id).map(|(_, value)| value));
        ensure!(
            values[0] == values[1] || !key.starts_with("env."),
            "its engine {name} has another {} than this one's",
            printable(key)
        );
        let [old, new] = values.map(|value| value.map_or("none".into(), |value| quote(value)));
        ensure!(
            values[0] == values[1],
            "its engine {name} has {} {old}, and this one's has {new}",
            printable(key)
        );
    }
    Ok(index)
}

impl Renumbering {
    /// Whether any game gets a new number, or any engine has joined.
    pub fn changes_anything(&self) -> bool {
        !self.places.iter().copied().eq(0..self.games_in_round)
    }

    pub fn apply(&self, record: &mut GameRecord) -> Result<()> {
        let index = record.number.checked_sub(1).context("games are numbered from 1")?;
        let scheduled = self.old.game(index);
        let names = scheduled.players.map(|engine| &self.names[engine]);
        ensure!(
            names == [&record.white, &record.black],
            "game {} has the wrong players",
            record.number
        );
        let first = scheduled.round.checked_mul(self.games_in_round);
        let number =
            first.and_then(|first| first.checked_add(self.places[index % self.places.len()] + 1));
        record.number = number.context("its number is too large")?;
        Ok(())
    }
}
