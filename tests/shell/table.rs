//! `analyse --batch` with `--table` and `--csv`.

use std::process::Command;

use crate::common::*;

fn batch(flags: &str, input: &str) -> Outcome {
    run(
        &[&["analyse", "--batch", "-"], &flags.split_whitespace().collect::<Vec<_>>()[..]].concat(),
        input,
    )
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn the_table_gives_the_same_bytes_as_the_book() {
    let cache = tempfile::tempdir().unwrap();
    // No legal drop leads to these two, under `first`.
    let unreachable = "k3/4/R3/KN1r[Bnb] b\nk3/r3/4/KRN1[Bnb] b\n";
    let cases = [("queen 5 1 free", ""), ("pawn 2 4 free", ""), ("king 5 1 first", unreachable)];
    for (house, more) in cases {
        let fens = random_positions(rules(house), 25, 4)
            .into_iter()
            .map(|position| format!("{position}\n"));
        let input =
            fens.collect::<String>() + more + "# note\n4/4 w\n[Event \"x\"]\n1. R@a1\nR@b3 *\n";
        let flags = rule_flags(rules(house));
        let sizes = [&["--table"][..], &["--table", "--table-memory", "1300"], &[]];
        let [table, larger, book] = sizes.map(|table| {
            let mut command = Command::new(ENGINE);
            command.args(["analyse", "--batch", "-"]).args(&flags).args(table);
            run_command(command.env("CHESSQUITO_CACHE", cache.path()), &input)
                .fails(1, "could not be")
        });
        assert!(table.stdout.lines().count() > 200 && table.stdout == book.stdout, "{house}");
        assert!(larger.stdout == book.stdout, "{house}");
        assert_eq!(table.stderr, book.stderr, "the table leaves its book in the cache");
    }
}

#[test]
fn a_caller_who_sends_one_line_and_waits_gets_its_answer() {
    let flags = ["analyse", "--batch", "-", "--brief", "--table", "--quiet-limit", "1"];
    let mut session = Session::start(Command::new(ENGINE).args(flags));
    for question in ["r3/4/4/1Q2[] w - - 0 5", "r3/4/4/1Q2 w\r\n\n# more to come"] {
        assert_has(&session.ask(question, "{")[0], r#""outcome":"win","plies":1"#);
    }
    assert!(session.finish().1.success());
}

#[cfg(target_os = "linux")]
#[test]
fn without_the_memory_it_says_so_and_uses_the_book() {
    for cap in ["-v 300000", "-d 500000"] {
        let mut command = limited(cap, ENGINE);
        let outcome =
            run_command(command.args(["analyse", "--batch", "-", "--table"]), "Q@a1\nR@b2\n");
        assert_eq!(outcome.stderr.matches("no table for queen, so the book is used").count(), 1);
        assert_eq!(outcome.success(), batch("", "Q@a1\nR@b2\n").success());
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn with_some_of_the_memory_it_says_so_and_goes_on_with_a_smaller_table() {
    let input = "R@a1 Q@d4 N@c2 R@b3 Q@d1 B@a4 B@b1 N@c4 a1a2\n";
    let flags = ["analyse", "--batch", "-", "--threads", "2", "--table", "--table-memory", "2000"];
    let outcome = run_command(limited("-d 900000", ENGINE).args(flags), input);
    assert_has(&outcome.stderr, "the system refused some memory, so the table for queen has only");
    assert_eq!(outcome.success(), batch("", input).success());
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn a_limit_on_memory_is_for_all_the_tables_of_a_batch_together() {
    let input = "Q@a1\nK@b2\n";
    let outcome = batch("--quiet-limit 1 --table --table-memory 600", input);
    assert_has(
        &outcome.stderr,
        "no table for king with QuietLimit 1, so the book is used: a whole table for these rules needs at least",
    );
    assert!(!outcome.stderr.contains("no table for queen"));
    assert_has(&batch("--table --table-memory 10", "Q@a1\n").stderr, "MB, not 10");
    assert_has(&batch("--table --table-memory 0", "Q@a1\n").stderr, "MB, not 0");
}

#[test]
fn csv_has_a_row_for_each_line_and_keeps_ids_as_text() {
    let input =
        "r3/4/4/Q3 w - - id \"=1+1, or\";\nr3/4/4/Q3 w - - id 007;\n4/4/4/q3 w\nQ@a1 Q@a1\n";
    let won = "queen,r3/4/4/Q3[] w - - 0 5,ongoing,,false,win,1,a1a4,";
    let rows = [
        "id,variant,fen,status,reason,check,outcome,plies,bestmove,error",
        &format!("\"'=1+1, or\",{won}"),
        &format!("\"007\",{won}"),
        ",queen,4/4/4/q3[] w - - 0 5,finished,elimination,false,loss,0,,",
        ",,,,,,,,,\"line 4: move 2, \"\"Q@a1\"\": a1 is occupied\"",
    ];
    let brief = batch("--csv --brief", input).fails(1, "could not be analysed: 1").stdout;
    assert_eq!(brief.lines().collect::<Vec<_>>(), rows);
    assert_eq!(json_lines(&batch("", input).stdout)[0]["id"], "=1+1, or");

    let vector = &vectors("solved.txt")[10];
    let full = batch("--csv", &vector.fields[0]).success();
    let [header, row] =
        [0, 1].map(|at| full.lines().nth(at).unwrap().split(',').collect::<Vec<_>>());
    assert_eq!((&header[9..], row.len()), (&["pv", "moves", "error"][..], header.len()));
    assert_eq!(sorted(row[10].split(' ')), sorted(vector.fields[2].split(' ')));
    run(&["analyse", "--csv"], "").fails(2, "--batch");
}
