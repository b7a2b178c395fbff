//! The XBoard protocol. `tests/external` runs it under XBoard itself.

use crate::common::*;

#[track_caller]
fn xboard(commands: &str) -> Vec<String> {
    script(format!("xboard\n{}\n", commands.replace("; ", "\n")))
        .lines()
        .map(String::from)
        .collect()
}

#[test]
fn the_handshake_offers_the_variants_and_the_options() {
    let lines = xboard("protover 2; accepted ping; ping 7");
    assert_has(&lines[0], "variants=\"chessquito,chessquito-pawn,chessquito-king\"");
    assert_has(&lines.join("\n"), "option=\"KingPlacement -combo *free /// safe /// first\"");
    assert_eq!(lines[lines.len() - 2..], ["feature done=1", "pong 7"]);
}

#[test]
fn a_depth_of_6_gets_the_perfect_move() {
    let posted =
        |depth| xboard(&format!("variant pawn; new; post; sd {depth}; go"))[2..].join("\n");
    assert!(posted(6).starts_with("22 100012 ") && posted(6).ends_with("move B@b2"));
    assert!(posted(5).starts_with("1 "));
}

#[test]
fn every_ending_is_announced_after_the_move_that_makes_it() {
    for vector in vectors("endings.txt") {
        let options = vector.options().replace("setoption name", "option").replace(" value ", "=");
        let moves = vector.fields[2].replace(' ', "; usermove ");
        let (result, reason) = vector.fields[1].split_once(' ').unwrap();
        assert_eq!(
            xboard(&format!("{options}new; force; usermove {moves}")),
            [format!("{result} {{{reason}}}")]
        );
    }
}

#[test]
fn it_plays_a_whole_game_and_claims_the_result() {
    let lines = xboard(&format!(
        "new; variant chessquito-king; level 40 0:30 0; time 3000; otim 3000{}",
        "; go".repeat(16)
    ));
    assert!(lines[0].starts_with("setup (.NBR.K.nbr.k) 4x4+4_bughouse"));
    assert_eq!(lines.iter().filter(|line| line.starts_with("move ")).count(), 16);
    assert!(lines[17].starts_with("1-0 {"));
}

#[test]
fn a_suffix_on_the_base_time_is_ignored() {
    assert_eq!(xboard("new; level 40 25+5 0; level 0 2:30+1/40 0; go"), ["move R@a1"]);
}

#[test]
fn it_answers_as_black_and_takes_moves_back() {
    let lines = xboard("new; sd 2; usermove Q@a1; remove; usermove Q@a1; force; undo; undo; undo");
    assert!(lines[0].starts_with("move ") && lines[0] == lines[1]);
    assert_eq!(lines[2], "Error (no move to take back): undo");
}

#[test]
fn bad_input_is_refused_and_nothing_is_played_on_a_refused_board() {
    assert_eq!(
        xboard("force; usermove Q@a1; usermove R@a1"),
        ["# a1 is occupied", "Illegal move: R@a1"]
    );
    assert_eq!(xboard("dance; st soon")[0], "Error (unknown command): dance");
    let lines = xboard("setboard 4/4/4 w; go; usermove Q@a1");
    assert_has(&lines[0], "tellusererror Illegal position: bad FEN \"4/4/4 w\": it has 3 ranks");
    assert_eq!(lines[1], "Error (the position was refused): go");
    assert_eq!(lines[3], "Illegal move: Q@a1");
}

#[test]
fn analysis_follows_the_board() {
    let lines = xboard(
        "post; setboard 2R1/1N2/1nBr/Qqb1[-] w KQkq - 8 5; analyze; .; usermove a1a2; undo; exit; usermove a1a2",
    );
    let heads: Vec<Vec<&str>> =
        lines.iter().map(|line| line.split(' ').take(2).collect()).collect();
    assert_eq!(heads, [["9", "100005"], ["11", "100006"], ["9", "100005"]]);
}

#[test]
fn a_lifted_piece_gets_its_targets_marked() {
    assert_eq!(
        xboard("setboard 4/r3/4/R1N1 w; lift a1; lift a3"),
        ["highlight 4/R3/Y3/1Y2", "highlight 4/4/4/4"]
    );
    let lines = xboard(
        "option KingPlacement=first; variant chessquito-king; force; lift f3; usermove K@a1; lift _1",
    );
    assert_eq!(lines[1..], ["highlight 4/4/4/4", "highlight YYYY/YYYY/2YY/2YY"]);
}

#[test]
fn a_long_search_yields_to_the_user() {
    let mut session = start_engine();
    session.ask("xboard\noption QuietLimit=20\nnew\npost\nst 1000\ngo", "1 ");
    session.ask("?", "move ");
    session.ask("go", "1 ");
    assert!(!session.ask("force\nping 1", "pong 1").iter().any(|line| line.starts_with("move")));
    session.ask("analyze", "1 ");
    session.ask("exit\nping 2", "pong 2");
}

#[test]
fn a_new_rule_waits_for_the_next_game() {
    let lines = xboard(
        "setboard r3/4/4/1Q2 w; force; option QuietLimit=1; usermove b1c1; setboard r3/4/4/1Q2 w; usermove b1c1",
    );
    assert_eq!(
        lines,
        ["telluser \"QuietLimit=1\" applies from the next game", "1-0 {quiet-limit}"]
    );
}
