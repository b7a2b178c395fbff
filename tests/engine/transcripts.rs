//! Replays the transcripts of `protocol.md`.

use crate::common::*;

#[test]
fn the_transcripts_are_what_the_engine_says() {
    let manual = std::fs::read_to_string(repository("protocol.md")).unwrap();
    let transcripts: Vec<&str> = manual.split("```transcript\n").skip(1).collect();
    assert!(transcripts.len() >= 8);
    for transcript in transcripts {
        let mut session = start_engine();
        for line in transcript.lines().take_while(|line| *line != "```") {
            match line.strip_prefix("> ") {
                Some(command) => session.send(command),
                None => {
                    let said = session.until("").remove(0);
                    assert!(
                        fits(&said, line),
                        "protocol.md has {line:?}, and the engine says {said:?}"
                    );
                }
            }
        }
        assert_eq!(session.finish().0, [""; 0]);
    }
}

#[test]
fn the_manual_names_every_command_and_option() {
    let manual = std::fs::read_to_string(repository("protocol.md")).unwrap();
    for line in script("help\n").lines() {
        assert_has(&manual, &format!("| `{}", line.split(' ').next().unwrap()));
    }
    for option in script("uci\n").split("option name ").skip(1) {
        assert_has(&manual, &format!("| `{}`", option.split_once(" type").unwrap().0));
    }
}
