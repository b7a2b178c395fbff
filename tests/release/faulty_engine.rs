//! An engine that fails when it is asked for a move. It adds a line to `alive.txt` while it hangs.

use std::io::Write;

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        match (line.split(' ').next(), std::env::args().nth(1).as_deref()) {
            (Some("uci"), _) => println!("id name Faulty\nuciok"),
            (Some("isready"), _) => println!("readyok"),
            (Some("go"), Some("crash")) => panic!("it is broken"),
            (Some("go"), _) => loop {
                let alive = std::fs::File::options().create(true).append(true).open("alive.txt");
                writeln!(alive.unwrap(), "yes").unwrap();
                std::thread::sleep(std::time::Duration::from_millis(20));
            },
            _ => {}
        }
    }
}
