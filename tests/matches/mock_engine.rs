//! An engine that knows the fewest commands, plays its first legal move, and misbehaves on demand.
//!
//! Its argument is the misdeed. It commits it at its second `go`, unless the name says otherwise.
//! A second argument names a file to which it adds its process id, and those of its children.

use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

use chessquito::{KingPlacement, Position, Rules};

fn note_process(id: u32) {
    if let Some(path) = env::args().nth(2) {
        let mut file = fs::File::options().create(true).append(true).open(path).unwrap();
        file.write_all(format!("{id}\n").as_bytes()).unwrap();
    }
}

/// Long enough to be a hang, and still an end if a test fails to kill it.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(300));
    process::exit(0)
}

fn read_position(words: &[&str], rules: Rules) -> Position {
    let (start, moves) =
        words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let (start, drops) = match start {
        ["fen", fen @ ..] => (Position::from_fen(&fen.join(" "), rules).unwrap(), &[][..]),
        ["placement", drops @ ..] => (Position::new(rules), drops),
        _ => panic!("a minimal engine was sent {words:?}"),
    };
    drops
        .iter()
        .chain(moves.iter().skip(1))
        .fold(start, |now, mv| now.play(mv.parse().unwrap()).unwrap())
}

fn misbehave(misdeed: &str, best: &str) -> io::Result<()> {
    match misdeed {
        "crash" => {
            eprintln!("out of cheese");
            process::exit(3);
        }
        "python-trace" => {
            let frames =
                "  File \"bot.py\", line 7, in search\n    moves[9]\n    ~~~~~^^^\n".repeat(30);
            eprintln!(
                "Traceback (most recent call last):\n{frames}IndexError: out of range\nA note."
            );
            process::exit(1);
        }
        "java-trace" => {
            let frames = "\tat Bot.search(Bot.java:7)\n".repeat(30);
            eprintln!("java.lang.NullPointerException\n\tat Bot.eval(Bot.java:3)\n{frames}");
            hang();
        }
        "leaves" => {
            fs::remove_file(env::args().next().unwrap())?;
            process::exit(3);
        }
        "nul" => println!("\0"),
        "hang" => hang(),
        "hang-with-child" | "crash-with-child" => {
            note_process(Command::new(env::current_exe()?).arg("sleep").spawn()?.id());
            if misdeed == "hang-with-child" { hang() } else { process::exit(3) }
        }
        "late" => thread::sleep(Duration::from_millis(1500)),
        "slow" => thread::sleep(Duration::from_millis(400)),
        "illegal" => println!("bestmove a1a1"),
        "resign" => println!("bestmove (none)"),
        "twice" => println!("bestmove {best}"),
        "stderr-move" => eprintln!("bestmove a1a1"),
        "flood-stderr" => {
            (0..2_000_000).try_for_each(|_| io::stderr().write_all(b"bestmove a1a1 and more\n"))?
        }
        "flood-forever" => loop {
            io::stdout().write_all("chatter\n".repeat(1000).as_bytes())?;
        },
        "endless-line" => loop {
            io::stdout().write_all(&[b'x'; 8192])?;
        },
        _ => {}
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let misdeed = env::args().nth(1).unwrap_or_default();
    note_process(process::id());
    if misdeed == "sleep" || misdeed == "mute" {
        hang();
    }
    if misdeed == "deaf" {
        println!("uciok");
        // Only its admission, which is its first start, gets this far.
        if fs::read_to_string("pids")?.lines().count() == 1 {
            println!("readyok");
        }
        hang();
    } else if misdeed == "never-flushes" {
        io::stdin().lines().for_each(drop);
        println!("uciok");
        return Ok(());
    }
    let placement =
        if misdeed == "king-first" { KingPlacement::First } else { KingPlacement::Free };
    let mut position = Position::new(Rules::default());
    let mut goes = 0;
    for line in io::stdin().lines() {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] if misdeed == "colours" => println!("\x1b]0;mock\x07\x1b[1;32muciok\x1b[0m"),
            ["uci"] if misdeed == "tells" => {
                let folder = env::current_dir()?.file_name().unwrap().display().to_string();
                let arguments: Vec<String> = env::args().skip(3).collect();
                println!(
                    "id name {folder} {arguments:?} {}\nuciok",
                    env::var("MOOD").unwrap_or_default()
                );
            }
            ["uci"] if misdeed == "declares" => {
                println!("id\tname  Spaced");
                println!("option name Depth type spin default 2 min 1 max 8");
                println!("option name QuietLimit type spin default 5 min 1 max 5");
                println!("option name Clear Hash type button\nuciok");
            }
            ["uci"] if misdeed == "only-kings" => {
                println!(
                    "option name UCI_Variant type combo default chess var chess var chessquito-king"
                );
                println!("uciok");
            }
            ["uci"] => println!("uciok"),
            ["setoption", "name", name, ..] if misdeed == "refuses-options" => {
                println!("No such option: {name}")
            }
            ["newgame", _] if misdeed == "no-newgame" => process::exit(3),
            ["go", ..] if misdeed == "stuck" => println!("bestmove Q@a1"),
            ["go", ref limits @ ..] if misdeed == "depth-2-only" && limits != ["depth", "2"] => {
                hang()
            }
            ["isready"] => println!("readyok"),
            ["newgame", variant] => {
                position = Position::new(
                    Rules::new(variant.parse().unwrap()).with_king_placement(placement),
                )
            }
            ["position", ref words @ ..] => position = read_position(words, position.rules()),
            ["legal"] if misdeed == "forgets-a-move" => {
                let moves: Vec<String> =
                    position.legal_moves().iter().map(ToString::to_string).collect();
                println!("legal {}", moves[1..].join(" "));
            }
            ["go", ..] => {
                let best = position.legal_moves()[0].to_string();
                let last = position.legal_moves().last().unwrap().to_string();
                goes += 1;
                if goes == 2 || misdeed == "twice" {
                    misbehave(&misdeed, &best)?;
                }
                match misdeed.as_str() {
                    "steady" => thread::sleep(Duration::from_millis(40)),
                    "slow-moves" if !position.is_placing() => {
                        thread::sleep(Duration::from_millis(300))
                    }
                    "other-pv" => println!("info depth 1 score cp 5 pv {last}"),
                    "bound" => {
                        println!("info depth 3 score cp 20\ninfo depth 4 score mate 10 lowerbound")
                    }
                    "colours" => print!(
                        "info depth 7 score mate -2\ninfo depth 7 multipv 2 score cp 1\ninfo depth 8 currmove x\n\x1b[31m"
                    ),
                    _ => {}
                }
                println!(
                    "bestmove {}",
                    best.trim_start_matches(|c| c == 'P' && misdeed == "colours")
                );
                let afterthought = match misdeed.as_str() {
                    "again" => format!("bestmove {best}"),
                    "late-move" => format!("bestmove {last}"),
                    "late-line" => format!("info depth 9 score cp 7 pv {best}"),
                    _ => continue,
                };
                thread::sleep(Duration::from_millis(20));
                println!("{afterthought}");
            }
            _ => {}
        }
    }
    Ok(())
}
