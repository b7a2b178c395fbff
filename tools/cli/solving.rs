//! A solve in a child process, so that the engine stays small, and on time.
//!
//! The child writes a line to its stdout for each thing that it starts to do, and at last the book
//! or an error. It exits as soon as its stdin closes, which the system sees to even if the engine is
//! killed.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{self, Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use chessquito_core::platform::cores;
use chessquito_core::protocol::{Activity, Solving};
use chessquito_core::{Book, Cache, Rules, SolveError, Solver};
use chessquito_host::{rule_flags, say};

/// The hidden subcommand that runs [`solve_for_parent`].
pub const SOLVING_COMMAND: &str = "solve-for-parent";

pub(super) struct SolvingChild {
    child: Child,
    outcome: Receiver<io::Result<Book>>,
    news: Receiver<Activity>,
    activity: Activity,
}

impl SolvingChild {
    pub fn start(rules: Rules) -> io::Result<Self> {
        let mut command = Command::new(own_program()?);
        command.arg(SOLVING_COMMAND).args(rule_flags(rules).split(' '));
        #[cfg(windows)]
        {
            const BELOW_NORMAL_PRIORITY_CLASS: u32 = 0x4000;
            std::os::windows::process::CommandExt::creation_flags(
                &mut command,
                BELOW_NORMAL_PRIORITY_CLASS,
            );
        }
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let stdout = child.stdout.take().expect("it is piped");
        let (outcome_sender, outcome) = mpsc::channel();
        let (news_sender, news) = mpsc::channel();
        let solving = Self { child, outcome, news, activity: Activity::Starting };
        thread::Builder::new()
            .spawn(move || _ = outcome_sender.send(listen(stdout, &news_sender)))?;
        Ok(solving)
    }
}

/// A path that runs this program again, even if an upgrade has taken its file away.
fn own_program() -> io::Result<PathBuf> {
    let path = std::env::current_exe()?;
    if path.exists() {
        Ok(path)
    } else if cfg!(target_os = "linux") {
        Ok("/proc/self/exe".into())
    } else {
        Err(io::Error::other("the engine's file is gone, so restart the engine"))
    }
}

/// Passes on what the child is doing, until it gives the book.
fn listen(stdout: ChildStdout, news: &Sender<Activity>) -> io::Result<Book> {
    let ended = || io::Error::other("its process was ended");
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = String::new();
        stdout.read_line(&mut line)?;
        match line.trim_end().split_once(": ").ok_or_else(ended)? {
            ("waiting", text) => _ = news.send(Activity::Waiting(text.into())),
            ("solving", _) => _ = news.send(Activity::Solving),
            ("error", cause) => return Err(io::Error::other(cause)),
            ("book", _) => break,
            _ => return Err(ended()),
        }
    }
    let mut bytes = Vec::new();
    stdout.read_to_end(&mut bytes)?;
    Book::from_bytes(bytes).map_err(|_| ended())
}

impl Solving for SolvingChild {
    fn wait(&mut self, timeout: Duration) -> Option<io::Result<Book>> {
        let outcome = self.outcome.recv_timeout(timeout);
        if let Some(latest) = self.news.try_iter().last() {
            self.activity = latest;
        }
        match outcome {
            Err(RecvTimeoutError::Timeout) => None,
            outcome => Some(outcome.unwrap_or_else(|error| Err(io::Error::other(error)))),
        }
    }

    fn activity(&self) -> Activity {
        self.activity.clone()
    }
}

impl Drop for SolvingChild {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// All that the child does.
pub fn solve_for_parent(rules: Rules) -> anyhow::Result<()> {
    // An engine that is on the clock comes first.
    #[cfg(unix)]
    let _ = rustix::process::nice(5);
    thread::Builder::new().spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(1)
    })?;
    let solve = || {
        log::info!("solving {rules}");
        let _ = say(format_args!("solving: {rules}"));
        Ok::<_, SolveError>(Solver::new(rules).threads(cores()).run()?.book)
    };
    let cache = Cache::open().on_wait(|line| _ = say(format_args!("waiting: {line}")));
    match cache.find_or(rules, || false, solve) {
        Ok(book) => {
            say(format_args!("book: {rules}"))?;
            io::stdout().write_all(book.as_bytes())?;
        }
        Err(error) => say(format_args!("error: {error}"))?,
    }
    Ok(io::stdout().flush()?)
}
