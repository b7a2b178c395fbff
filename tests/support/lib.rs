//! What the tests and the benchmarks share: child processes, the expected values, and random games.

pub mod fuzzed_book;

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use chessquito_core::{Engine, Game, HouseRule, Level, Position, Rules, Value};
use serde_json::Value as Json;

/// Only a hang takes this long. No test measures speed.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn repository(path: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    root.join(path)
}

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Checks the exit status, and that stderr names the cause.
    #[track_caller]
    pub fn fails(self, code: i32, cause: &str) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        assert_has(&self.stderr, cause);
        self
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// Nothing is kept, unless the test has said where.
pub fn off_the_users_cache(command: &mut Command) -> &mut Command {
    const CACHE: &str = "CHESSQUITO_CACHE";
    if command.get_envs().all(|(name, _)| name != CACHE) { command.env(CACHE, "") } else { command }
}

/// Has a program say "made tables" on stderr for each part of its tablebases.
pub fn log_tables(command: &mut Command) -> &mut Command {
    command.env("RUST_LOG", "chessquito_core::tablebases=debug")
}

pub fn run_command(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let piped = off_the_users_cache(command)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code(), stdout, stderr }
}

pub fn json_lines(text: &str) -> Vec<Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A running program, with its lines as they come.
pub struct Session {
    pub child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Session {
    pub fn start(command: &mut Command) -> Self {
        #[cfg(unix)]
        hear_signals(command);
        off_the_users_cache(command);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { stdin: child.stdin.take(), child, lines }
    }

    pub fn send(&mut self, lines: &str) {
        self.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    /// The lines up to and including the first that starts with `prefix`.
    #[track_caller]
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut seen = Vec::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            seen.push(line);
            if seen[seen.len() - 1].starts_with(prefix) {
                return seen;
            }
        }
        panic!("no {prefix:?} after {seen:?}");
    }

    #[track_caller]
    pub fn ask(&mut self, lines: &str, prefix: &str) -> Vec<String> {
        self.send(lines);
        self.until(prefix)
    }

    /// Ends the input, and returns the rest of the output and the exit status.
    pub fn finish(&mut self) -> (Vec<String>, ExitStatus) {
        self.stdin = None;
        eventually("the program ends", || self.child.try_wait().unwrap().is_some());
        (self.lines.iter().collect(), self.child.wait().unwrap())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "still waiting until {what}");
        thread::sleep(Duration::from_millis(2));
    }
}

/// The processes that this one has started, and has not yet waited for.
#[cfg(target_os = "linux")]
pub fn children(parent: &Child) -> Vec<PathBuf> {
    let is_child = |folder: &PathBuf| {
        let status = std::fs::read_to_string(folder.join("status")).unwrap_or_default();
        status.contains(&format!("\nPPid:\t{}\n", parent.id()))
    };
    std::fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .map(|entry| entry.path())
        .filter(is_child)
        .collect()
}

/// The program, run by a shell that first sets a `ulimit`.
#[cfg(unix)]
pub fn limited(limit: &str, program: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" \"$@\""), program]);
    command
}

/// Tests that run in the background or under `nohup` ignore some signals, and so would their children.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hear_signals(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: `signal` may be called between `fork` and `exec`, and nothing else is.
    unsafe {
        command.pre_exec(|| {
            for number in [libc::SIGINT, libc::SIGHUP, libc::SIGQUIT] {
                libc::signal(number, libc::SIG_DFL);
            }
            Ok(())
        });
    }
}

#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// A line of a file of expected values: its rules, and its other fields.
pub struct Vector {
    pub rules: Rules,
    flags: Vec<String>,
    pub fields: Vec<String>,
}

impl Vector {
    pub fn position(&self) -> Position {
        Position::from_fen(&self.fields[0], self.rules).unwrap()
    }

    pub fn flags(&self) -> Vec<&str> {
        self.flags.iter().map(String::as_str).collect()
    }

    pub fn options(&self) -> String {
        let mut options = format!("setoption name UCI_Variant value {}\n", self.rules.variant());
        for (rule, value) in self.rules.house_values() {
            options += &format!("setoption name {} value {}\n", rule.name, rule.spell(value));
        }
        options
    }
}

pub fn data_lines(file: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(repository("tests/data").join(file)).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let lines: Vec<_> = lines.map(|line| line.split("; ").map(String::from).collect()).collect();
    assert!(!lines.is_empty());
    lines
}

pub fn vectors(file: &str) -> Vec<Vector> {
    let vector = |mut fields: Vec<String>| {
        let rules = rules(&fields.remove(0));
        Vector { rules, flags: rule_flags(rules), fields }
    };
    data_lines(file).into_iter().map(vector).collect()
}

/// From such as `pawn 3 5 free`: the variant, and values in the order of the table of house rules.
pub fn rules(text: &str) -> Rules {
    let mut words = text.split(' ');
    let mut rules = Rules::new(words.next().unwrap().parse().unwrap());
    for (rule, value) in HouseRule::ALL.iter().zip(words) {
        rules = rules.with_house_rule(rule.name, value).unwrap();
    }
    rules
}

/// The arguments that give the variant and every house rule.
pub fn rule_flags(rules: Rules) -> Vec<String> {
    let mut flags = vec!["--variant".into(), rules.variant().to_string()];
    for (rule, value) in rules.house_values() {
        flags.extend([format!("--{}", rule.flag), rule.spell(value)]);
    }
    flags
}

/// From `win:9`, `draw` or `loss:12`.
pub fn value(text: &str) -> Value {
    match text.split_once(':') {
        Some(("win", plies)) => Value::Win(plies.parse().unwrap()),
        Some(("loss", plies)) => Value::Loss(plies.parse().unwrap()),
        _ if text == "draw" => Value::Draw,
        _ => panic!("{text:?} is no value"),
    }
}

pub fn json_value(json: &Json) -> Value {
    let outcome = json["outcome"].as_str().unwrap();
    value(&json["plies"].as_u64().map_or(outcome.into(), |plies| format!("{outcome}:{plies}")))
}

/// The moves and values of a line of `solved.txt`, sorted by the move's text.
pub fn solved_moves(vector: &Vector) -> Vec<(String, Value)> {
    let pairs = vector.fields[2].split(' ').map(|pair| pair.split_once('=').unwrap());
    sorted(pairs.map(|(mv, text)| (mv.to_owned(), value(text))))
}

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

/// The value of a move, from the value of the position after it.
pub fn earlier(value: Value) -> Value {
    match value {
        Value::Win(plies) => Value::Loss(plies + 1),
        Value::Loss(plies) => Value::Win(plies + 1),
        Value::Draw => Value::Draw,
    }
}

/// The value of a line that runs to the end of the game, for the player who starts it.
#[track_caller]
pub fn value_of_line<T: ToString>(start: &Position, line: &[T]) -> Value {
    let end =
        line.iter().fold(*start, |now, mv| now.play(mv.to_string().parse().unwrap()).unwrap());
    match end.ending().expect("the line ends the game").winner {
        Some(winner) if winner == start.turn() => Value::Win(line.len() as u8),
        Some(_) => Value::Loss(line.len() as u8),
        None => Value::Draw,
    }
}

pub fn random_game(rules: Rules, random: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(Position::new(rules));
    while let Some(mv) = random.choice(game.position().legal_moves()) {
        game.play(mv).unwrap();
    }
    game
}

/// Between levels 0 to 5, so that there is much to explain.
pub fn beginners_game(engine: &mut Engine, rules: Rules, seed: u64) -> Game {
    let levels = [seed % 6, seed / 6 % 6].map(|number| Level::new(number as u8).unwrap());
    let mut game = Game::new(Position::new(rules));
    while let Some(mv) = engine.choose_move(game.position(), levels[game.moves().len() % 2], seed) {
        game.play(mv).unwrap();
    }
    game
}

/// The unfinished positions of seeded random games.
pub fn random_positions(rules: Rules, games: usize, seed: u64) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    let positions = |game: Game| game.plies().map(|(position, _)| *position).collect::<Vec<_>>();
    (0..games).flat_map(|_| positions(random_game(rules, &mut random))).collect()
}

/// The number of pieces on the board.
pub fn pieces(position: &Position) -> usize {
    chessquito_core::Square::all().filter_map(|square| position.piece_at(square)).count()
}

/// Whether `line` fits `pattern`, in which `…` stands for any text.
pub fn fits(line: &str, pattern: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('…') else { return line == pattern };
    let rest = line.strip_prefix(head);
    rest.is_some_and(|rest| {
        (0..=rest.len()).filter_map(|at| rest.get(at..)).any(|rest| fits(rest, tail))
    })
}
