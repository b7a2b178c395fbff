//! How long an engine may think: its limits, its clock, and the `go` command that tells it.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chessquito_core::Color;
use chessquito_core::text::spaced;

/// How long a move may take with no clock, unless a flag says otherwise.
pub const DEFAULT_TIMEOUT_MS: u32 = 10_000;

/// How far a clock may run over, unless a flag says otherwise.
pub const DEFAULT_MARGIN_MS: u32 = 10;

/// A time control, written `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
    /// The base is added again after each so many moves.
    pub moves: Option<u32>,
}

impl FromStr for TimeControl {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        const MAX_SECONDS: f64 = 1e6;
        let number = |text: &str| {
            text.trim().trim_end_matches('s').parse().ok().filter(|&number: &f64| number >= 0.0)
        };
        let read = || {
            let (moves, rest) = match text.split_once('/') {
                Some(("inf" | "infinite", rest)) => (None, rest),
                Some((moves, rest)) => {
                    (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), rest)
                }
                None => (None, text),
            };
            let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
            Some((moves, [60.0 * number(minutes)? + number(seconds)?, number(increment)?]))
        };
        let (moves, seconds) = read().context(
            "a clock is SECONDS+INCREMENT, such as 1+0.01 or 0+0.1, or else 1:30 or 40/60",
        )?;
        ensure!(
            seconds.iter().all(|&seconds| seconds <= MAX_SECONDS),
            "a clock is at most 1,000,000 seconds, and so is its increment"
        );
        let [base, increment] = seconds.map(Duration::from_secs_f64);
        ensure!(
            !(base + increment).is_zero(),
            "a clock is more than 0 seconds, or has an increment"
        );
        Ok(Self { base, increment, moves })
    }
}

impl fmt::Display for TimeControl {
    /// As PGN has it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", seconds(self.base))?;
        if self.increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(self.increment)) }
    }
}

/// The limits of each search. The first that is reached ends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Limits, for every engine (100 ms a move if there are none)")]
pub struct SearchLimits {
    /// Plies to look ahead
    #[arg(long, value_name = "N")]
    pub depth: Option<u32>,
    /// Nodes for each move
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
    /// Milliseconds for each move
    #[arg(long, value_name = "MS")]
    pub movetime: Option<u32>,
    /// A clock for the whole game, such as 1+0.01, 0+0.1, 1:30 or 40/60
    #[arg(long, value_name = "SECONDS+INCREMENT")]
    pub tc: Option<TimeControl>,
    /// The milliseconds by which it may exceed its clock or its `movetime`, before it loses.
    #[arg(skip)]
    pub own_margin: Option<u32>,
}

impl fmt::Display for SearchLimits {
    /// As settings, such as `depth=2 tc=10+0.1`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = [
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.movetime.map(|ms| format!("movetime={ms}")),
            self.tc.map(|clock| format!("tc={clock}")),
            self.own_margin.map(|ms| format!("timemargin={ms}")),
        ];
        f.write_str(&spaced(settings.into_iter().flatten()))
    }
}

impl SearchLimits {
    const DEFAULT_MOVETIME: u32 = 100;

    pub fn is_unlimited(self) -> bool {
        self == Self { own_margin: self.own_margin, ..Self::default() }
    }

    /// These limits, or the default if there are none.
    pub fn or_default(self) -> Self {
        if self.is_unlimited() {
            Self { movetime: Some(Self::DEFAULT_MOVETIME), ..self }
        } else {
            self
        }
    }

    /// How far it may exceed its time with no blame.
    pub fn margin(self, shared: TimeMargins) -> Duration {
        self.own_margin.map_or(shared.time_margin, |ms| Duration::from_millis(ms.into()))
    }

    pub fn move_time(self) -> Option<Duration> {
        self.movetime.map(|milliseconds| Duration::from_millis(milliseconds.into()))
    }

    /// The value of PGN's `TimeControl` tag, as fastchess writes it.
    pub fn as_tag(self) -> String {
        let per_move =
            self.movetime.map(|milliseconds| format!("{}/move", f64::from(milliseconds) / 1000.0));
        self.tc.map(|tc| tc.to_string()).or(per_move).unwrap_or("-".into())
    }
}

/// One player's limits during a game.
#[derive(Clone, Copy)]
struct Clock {
    limits: SearchLimits,
    /// It means nothing without a time control.
    left: Duration,
    moves_made: u32,
}

impl Clock {
    fn new(limits: SearchLimits) -> Self {
        // With no base, the first move has the increment, like every other.
        let start = |tc: TimeControl| if tc.base.is_zero() { tc.increment } else { tc.base };
        Self { limits, left: limits.tc.map(start).unwrap_or_default(), moves_made: 0 }
    }

    fn charge(&mut self, time: Duration) {
        if let Some(tc) = self.limits.tc {
            let refill = if self.moves_to_go() == Some(1) { tc.base } else { Duration::ZERO };
            self.left = self.left.saturating_sub(time) + tc.increment + refill;
            self.moves_made += 1;
        }
    }

    fn moves_to_go(self) -> Option<u32> {
        let moves = self.limits.tc?.moves?;
        Some(moves - self.moves_made % moves)
    }
}

/// How far an engine may go past its limits before it loses the game.
#[derive(Clone, Copy)]
pub struct TimeMargins {
    /// With no time control: beyond any `movetime`.
    pub timeout: Duration,
    /// Beyond its clock.
    pub time_margin: Duration,
}

/// The limits of both players during a game.
#[derive(Clone, Copy)]
pub struct Clocks {
    /// White's, then Black's.
    clocks: [Clock; 2],
    margins: TimeMargins,
}

impl Clocks {
    pub fn new(limits: [SearchLimits; 2], margins: TimeMargins) -> Self {
        Self { clocks: limits.map(Clock::new), margins }
    }

    /// How long a player's next move may take before the game is lost.
    pub fn allowance(&self, player: Color) -> Duration {
        let Clock { limits, left, .. } = self.clocks[player as usize];
        match (limits.tc, limits.move_time(), limits.own_margin) {
            (Some(_), ..) => left + limits.margin(self.margins),
            (None, Some(time), Some(_)) => time + limits.margin(self.margins),
            (None, time, _) => time.unwrap_or_default() + self.margins.timeout,
        }
    }

    pub fn charge(&mut self, player: Color, time: Duration) {
        self.clocks[player as usize].charge(time);
    }

    /// The command that asks a player for a move.
    pub fn go_command(&self, player: Color) -> String {
        let (clocks, own) = (self.clocks, self.clocks[player as usize]);
        let SearchLimits { depth, nodes, movetime, tc, .. } = own.limits;
        let mut words = vec![
            ("depth", depth.map(u128::from)),
            ("nodes", nodes.map(u128::from)),
            ("movetime", movetime.map(u128::from)),
        ];
        if tc.is_some() {
            // Engines expect both clocks, so an opponent without one is shown with the mover's.
            let [white, black] =
                clocks.map(|clock| if clock.limits.tc.is_some() { clock } else { own });
            let time = |clock: Clock| Some(clock.left.as_millis().max(1));
            let increment = |clock: Clock| clock.limits.tc.map(|tc| tc.increment.as_millis());
            words.extend([
                ("wtime", time(white)),
                ("btime", time(black)),
                ("winc", increment(white)),
                ("binc", increment(black)),
                ("movestogo", own.moves_to_go().map(u128::from)),
            ]);
        }
        let mut command = "go".to_owned();
        for (word, number) in words.into_iter().filter_map(|(word, number)| Some((word, number?))) {
            let _ = write!(command, " {word} {number}");
        }
        command
    }
}
