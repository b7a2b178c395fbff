//! What each flag stands for.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use chessquito_core::platform::cores;
use chessquito_core::text::{excerpt, printable, quote};

use super::words::{Flag, Part, split};
use crate::args::MAX_CONCURRENCY;

const TRANSLATED: &str = "-concurrency -debug -each -engine -games -help -log -openings -pgnout -quick \
    -randomseed -recover -repeat -rounds -seeds -sprt -srand -tournament -variant -version";
/// These adjudicate, shape the output, or tune the runner. None changes which games are played.
const SKIPPED: &str = "-autosaveinterval -bookmode -check-mate-pvs -config -crc32 -draw -epdout -event \
    -force-concurrency -maxmoves -outcomeinterval -output -ping-ms -ratinginterval -report -resign \
    -resultformat -reverse -scoreinterval -show-latency -site -startup-ms -strict -tb -tbadjudicate \
    -tbignore50 -tbpieces -testEnv -ucinewgame-ms -use-affinity -wait";
const SKIPPED_IN_PGN: &str =
    "fi hashfull latency match_line min nodes notation nps pv seldepth tbhits timeleft";
const SKIPPED_IN_LOG: &str = "compress engine level realtime";
const SKIPPED_IN_ENGINE: &str = "debug stderr trust";

const DEFAULT_ROUNDS: u32 = 2;
const NEEDS_PAIRS: &str =
    "White wins this game by force, so each opening must be played twice, with the colours swapped";

/// Our own command line, and the parts of `words` that mean nothing here.
pub fn translate(
    words: impl IntoIterator<Item = OsString>,
) -> Result<(Vec<OsString>, Vec<String>)> {
    let parts = split(words)?;
    let mut translation = Translation::default();
    for part in &parts {
        match part {
            Part::Ours(word) => translation.entries.push(Entry::Word(word.clone())),
            Part::Theirs(flag) => {
                translation.add(flag).with_context(|| printable(&excerpt(&flag.name)))?
            }
        }
    }
    translation.finish()
}

/// What stays in the order that it was given.
enum Entry {
    Word(OsString),
    Engine(Vec<String>),
}

#[derive(Default)]
struct Translation {
    entries: Vec<Entry>,
    each: Vec<String>,
    /// Our flags, with their values. As in fastchess, the last one counts.
    flags: BTreeMap<&'static str, Option<String>>,
    rounds: Option<u32>,
    games_in_round: Option<u32>,
    seeds: Option<String>,
    wants_random_seed: bool,
    skipped: Vec<String>,
}

impl Translation {
    fn add(&mut self, flag: &Flag) -> Result<()> {
        match flag.name.as_str() {
            "-engine" | "-each" if flag.values.is_empty() => {
                bail!("it needs settings, as KEY=VALUE")
            }
            "-engine" => {
                let settings = self.engine_settings(flag);
                self.entries.push(Entry::Engine(settings));
            }
            "-each" => {
                let settings = self.engine_settings(flag);
                self.each.extend(settings);
            }
            "-quick" => self.quick(flag)?,
            "-rounds" => self.rounds = Some(flag.number()?),
            "-games" => self.games_in_round = Some(flag.number()?),
            "-repeat" => {
                let games = if flag.values.is_empty() { 2 } else { flag.number()? };
                if let Some(earlier @ 3..) = self.games_in_round.replace(games) {
                    self.skip(format!("-games {earlier} (a later -repeat sets it again)"));
                }
            }
            "-noswap" => bail!("{NEEDS_PAIRS}"),
            "-concurrency" => self.set_concurrency(flag.number()?),
            "-tournament" => match flag.value()? {
                "gauntlet" => self.switch("--gauntlet", true),
                "roundrobin" | "round-robin" => self.switch("--gauntlet", false),
                other => bail!("it is roundrobin or gauntlet, not {}", quote(other)),
            },
            "-seeds" => self.seeds = Some(flag.value()?.into()),
            "-variant" if flag.value()? == "standard" => self.switch("--variant", false),
            "-variant" => self.set("--variant", flag.value()?),
            "-srand" => self.set("--seed", flag.value()?),
            "-openings" => self.openings(flag)?,
            "-sprt" => self.sprt(flag)?,
            "-pgnout" => self.pgn(flag)?,
            "-log" => self.log(flag)?,
            "-debug" => self.set("--log", "/dev/stderr"),
            "-help" => self.switch("--help", true),
            "-version" => self.switch("--version", true),
            // An engine that fails is always started again.
            "-recover" => ensure!(flag.values.is_empty(), "it takes no value"),
            "-randomseed" => self.wants_random_seed = true,
            "-config" if flag.settings().any(|(key, _)| key == "file") => {
                bail!("to go on with a match, use --state FILE --resume")
            }
            name if is_among(name, SKIPPED) => self.skip(name.into()),
            name => {
                let known = TRANSLATED.split_whitespace().chain(SKIPPED.split_whitespace());
                let name = excerpt(name);
                let nearest = known.min_by_key(|known| strsim::damerau_levenshtein(known, &name));
                match nearest.filter(|known| strsim::damerau_levenshtein(known, &name) <= 2) {
                    Some(nearest) => bail!("there is no such flag: did you mean {nearest}?"),
                    None => bail!("fastchess has no such flag, and our own have two dashes"),
                }
            }
        }
        Ok(())
    }

    fn set(&mut self, flag: &'static str, value: impl ToString) {
        self.flags.insert(flag, Some(value.to_string()));
    }

    fn switch(&mut self, flag: &'static str, is_on: bool) {
        if is_on {
            self.flags.insert(flag, None);
        } else {
            self.flags.remove(flag);
        }
    }

    fn skip(&mut self, what: String) {
        if !self.skipped.contains(&what) {
            self.skipped.push(what);
        }
    }

    /// Skips a key of `flag` if it is one of `keys`. Any other is an error.
    fn skip_key(&mut self, flag: &Flag, key: &str, keys: &str) -> Result<()> {
        ensure!(is_among(key, keys), "it has no setting {}", quote(key));
        self.skip(format!("{} {key}", flag.name));
        Ok(())
    }

    /// Our engines take the same settings, but that a limit of 0 is none there.
    fn engine_settings(&mut self, flag: &Flag) -> Vec<String> {
        let mut kept = Vec::new();
        for (word, (key, value)) in flag.values.iter().zip(flag.settings()) {
            let is_no_limit = value == "0" && is_among(key, "depth nodes plies st tc");
            if !is_no_limit && self.skip_key(flag, key, SKIPPED_IN_ENGINE).is_err() {
                kept.push(word.clone());
            }
        }
        kept
    }

    /// From 0 down, it is that many fewer than the cores.
    fn set_concurrency(&mut self, games: i64) {
        let games = if games > 0 { games } else { games.saturating_add(cores() as i64) };
        self.set("--concurrency", games.clamp(1, MAX_CONCURRENCY));
    }

    fn quick(&mut self, flag: &Flag) -> Result<()> {
        for (key, value) in flag.settings() {
            match key {
                "cmd" => self
                    .entries
                    .push(Entry::Engine(vec![format!("cmd={value}"), "tc=10+0.1".into()])),
                "book" => {
                    self.set("--openings", value);
                    self.switch("--shuffle-openings", true);
                }
                _ => bail!("its settings are cmd and book, not {}", quote(key)),
            }
        }
        self.rounds = Some(25_000);
        self.set_concurrency(-2);
        Ok(())
    }

    fn openings(&mut self, flag: &Flag) -> Result<()> {
        for setting in flag.settings() {
            match setting {
                ("file", path) => self.set("--openings", path),
                // The contents tell the format, and a round always has one opening.
                ("format", "epd" | "pgn") | ("policy", "round") => {}
                ("policy", _) => self.skip("-openings policy".into()),
                ("order", order @ ("random" | "sequential")) => {
                    self.switch("--shuffle-openings", order == "random");
                }
                // No game is as long as a larger number.
                ("plies", plies) if plies.parse::<u64>().is_ok_and(|plies| plies > 255) => {}
                ("plies", plies) => self.set("--opening-plies", plies),
                ("start", number) => self.set("--first-opening", number),
                (key, value) => bail!("it does not know {}", quote(&format!("{key}={value}"))),
            }
        }
        ensure!(self.flags.contains_key("--openings"), "it needs file=FILE");
        Ok(())
    }

    fn sprt(&mut self, flag: &Flag) -> Result<()> {
        let (mut low, mut high) = (None, None);
        self.set("--sprt-model", "normalized");
        for (key, value) in flag.settings() {
            match key {
                "elo0" => low = Some(value),
                "elo1" => high = Some(value),
                "alpha" => self.set("--sprt-alpha", value),
                "beta" => self.set("--sprt-beta", value),
                "model" if value == "bayesian" => {
                    bail!(
                        "BayesElo scores single games, and we score pairs: use model=normalized or model=logistic"
                    )
                }
                "model" => self.set("--sprt-model", value),
                _ => {
                    bail!("its settings are elo0, elo1, alpha, beta and model, not {}", quote(key))
                }
            }
        }
        let (low, high) = low.zip(high).context("it needs elo0=ELO and elo1=ELO")?;
        self.set("--sprt", format!("{low},{high}"));
        Ok(())
    }

    fn pgn(&mut self, flag: &Flag) -> Result<()> {
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        self.set(
            "--pgn",
            format!("fastchess_{}.pgn", now.replace(['-', ':', 'Z'], "").replace('T', "_")),
        );
        self.switch("--append-pgn", true);
        for (index, setting) in flag.settings().enumerate() {
            match setting {
                ("file", path) => self.set("--pgn", path),
                ("append", value @ ("true" | "false")) => {
                    self.switch("--append-pgn", value == "true")
                }
                ("notation", "san") => {}
                // As cutechess-cli names its file.
                (path, "") if index == 0 => self.set("--pgn", path),
                (key, _) => self.skip_key(flag, key, SKIPPED_IN_PGN)?,
            }
        }
        Ok(())
    }

    fn log(&mut self, flag: &Flag) -> Result<()> {
        let mut appends = true;
        for setting in flag.settings() {
            match setting {
                ("file", path) => self.set("--log", path),
                ("append", value @ ("true" | "false")) => appends = value == "true",
                ("engine" | "realtime", "true") => {}
                (key, _) => self.skip_key(flag, key, SKIPPED_IN_LOG)?,
            }
        }
        self.switch("--append-log", appends && self.flags.contains_key("--log"));
        Ok(())
    }

    /// Whether the line has this word of our own, or this flag with `=` and its value.
    fn has_ours(&self, wanted: &str) -> bool {
        self.entries.iter().any(|entry| {
            matches!(entry, Entry::Word(word) if word.to_string_lossy().split('=').next() == Some(wanted))
        })
    }

    /// The games of each pairing, if the line asks for a number.
    fn games(&self) -> Result<Option<u32>> {
        let games_in_round = self.games_in_round.unwrap_or(2);
        let has_engine = self.entries.iter().any(|entry| matches!(entry, Entry::Engine(_)));
        let is_counted_otherwise = self.flags.contains_key("--sprt")
            || ["--games", "--sprt", "exam", "refute"].iter().any(|word| self.has_ours(word));
        ensure!(
            games_in_round >= 2,
            "a round of {games_in_round} game is refused: {NEEDS_PAIRS}. Write -games 2"
        );
        let rounds = match self.rounds {
            Some(0) | None if is_counted_otherwise && games_in_round == 2 => return Ok(None),
            None if !has_engine && self.games_in_round.is_none() => return Ok(None),
            rounds => rounds.unwrap_or(DEFAULT_ROUNDS),
        };
        ensure!(rounds > 0, "-rounds 0 asks for no game");
        // fastchess takes a large -games for the number of rounds, and exchanges the two.
        ensure!(
            games_in_round == 2 || rounds <= 2,
            "a round is one opening, played twice: write -games 2, and -rounds for the number of openings"
        );
        Ok(Some(rounds.saturating_mul(games_in_round)))
    }

    fn finish(mut self) -> Result<(Vec<OsString>, Vec<String>)> {
        if let Some(games) = self.games()? {
            self.set("--games", games);
        }
        if let Some(seeds) = self.seeds.take().filter(|_| self.flags.contains_key("--gauntlet")) {
            self.set("--gauntlet-seeds", seeds);
        }
        // A state can go on only with the seed that it began with.
        if (self.wants_random_seed || self.flags.contains_key("--shuffle-openings"))
            && !["--seed", "--state"].iter().any(|flag| self.has_ours(flag))
        {
            self.flags.entry("--seed").or_insert_with(|| Some(fastrand::u32(..).to_string()));
        }

        let mut added: Vec<String> = Vec::new();
        for (flag, value) in &self.flags {
            added.push(value.as_ref().map_or(flag.to_string(), |value| format!("{flag}={value}")));
        }
        if !self.each.is_empty() {
            added.push("--each".into());
            added.extend(self.each.iter().cloned());
        }
        let mut words: Vec<OsString> = Vec::new();
        for entry in self.entries {
            match entry {
                Entry::Word(word) => words.push(word),
                Entry::Engine(settings) => {
                    // There -each overrides an engine's own settings. `arg` alone adds up.
                    let overriding =
                        self.each.iter().filter(|setting| !setting.starts_with("arg="));
                    words.push("--engine".into());
                    words.extend(settings.iter().chain(overriding).map(OsString::from));
                }
            }
        }
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.splice(end..end, added.into_iter().map(OsString::from));
        Ok((words, self.skipped))
    }
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}
