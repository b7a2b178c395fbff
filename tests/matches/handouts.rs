//! Pages that are passed on: their commands work, and they hold nothing of the teacher's.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::arena::*;
use crate::common::*;

/// It is the folder above the entries, and the start of each variable. No page may have it.
const MARKER: &str = "Zq7marker";

/// It prints all that it knows, in its name, its move and a traceback. `$1` is when it fails.
const TELLTALE: &str = r#"
tell() { echo "$PWD/$0" "$(basename "$(dirname "$PWD")")" "$(printf %070d 0)$GIVEN" "$OWN"; }
fail() {
    echo "Traceback (most recent call last):"
    echo "  File \"$(realpath "$0")\", line 7"
    echo "    $(tell)"
    echo "$(printf %0394d 0)$OWN"
    echo "KeyError: $(ls -d "$PWD"/../* | head -1)"
    exit 1
} >&2
[ "$1" = start ] && fail
while read -r word _; do
    case $word/$1 in
    uci/*) echo "id name $(tell)"; echo uciok ;;
    isready/*) echo readyok ;;
    go/move) echo "info string error $OWN"; echo "bestmove $(printf %074d 0)$GIVEN" ;;
    go/*) fail ;;
    esac
done
"#;

fn unescaped(html: &str) -> String {
    html.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// Each entry has a folder of its name, with `bot` and `bot.sh` in it.
fn make_entries(arena: &Arena, names: &[&str]) {
    for name in names {
        let folder = arena.path(&format!("{MARKER}/{name}"));
        fs::create_dir_all(&folder).unwrap();
        symlink(&*SEARCHER, folder.join("bot")).unwrap();
        fs::write(folder.join("bot.sh"), TELLTALE).unwrap();
    }
}

fn run_class(arena: &Arena, words: &[&str], flags: &str) {
    let flags = format!(
        "--roster class.toml --each env.GIVEN={MARKER}-given --depth 3 --variant king {flags}"
    );
    run_command(arena.command(words, &flags).env("OWN", format!("{MARKER}-own")), "").success();
}

#[track_caller]
fn assert_holds_no_secret(page: &str, arena: &Arena) {
    let folder = arena.path("");
    for secret in [&MARKER[..4], folder.file_name().unwrap().to_str().unwrap()] {
        assert_eq!(page.lines().find(|line| line.contains(secret)), None);
    }
}

/// Runs each command of a page in `folder`, and compares it with what the page says just before.
fn assert_commands_show_the_page(page: &str, arena: &Arena, folder: &Path) {
    let mut parts = page.split("<code class=\"again\">");
    let mut before = parts.next().unwrap();
    for part in parts {
        let (command, after) = part.split_once("</code>").unwrap();
        let command = unescaped(command).replacen("chessquito-match", MATCH, 1);
        let shown = run_command(arena.shell(&command).current_dir(folder), "").stdout;
        if command.contains(" check ") {
            assert_eq!(
                shown.matches("FAIL").count(),
                before.matches("<h3>Failed: ").count(),
                "{shown}"
            );
            assert_eq!(
                shown.matches("ok    ").count(),
                before.rsplit("<h2>").next().unwrap().matches("<li>").count()
            );
        } else if command.contains("--save-wrong") {
            let main = between(page, "All positions</th><td>", " of").unwrap();
            assert!(
                shown.lines().nth(4).unwrap().split_whitespace().nth(1) == Some(main),
                "{shown}"
            );
        } else {
            let case = unescaped(before.rsplit("<div class=\"case\">").next().unwrap());
            assert_has(
                &shown,
                between(&case, "<p class=\"moves\">", "</p><details>")
                    .unwrap()
                    .rsplit('>')
                    .next()
                    .unwrap(),
            );
            let played = between(&case, "Played</b> ", "<br>")
                .map(|san| format!("It played {}.", san.rsplit(' ').next().unwrap()));
            let said = || {
                between(&case, "<bdi>", "</bdi>")
                    .unwrap()
                    .split('"')
                    .take(2)
                    .collect::<Vec<_>>()
                    .join("\"")
            };
            let said = if case.contains("illegal-move") {
                "illegal-move".into()
            } else {
                played.unwrap_or_else(said)
            };
            assert_has(&shown, &said);
        }
        before = after;
    }
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn every_command_works_in_the_folder_that_its_page_names_and_no_page_holds_a_secret() {
    let arena = Arena::new();
    let above = arena.path(MARKER).display().to_string();
    let class = [
        (
            "nia",
            format!("cmd = '{MARKER}/nia/bot stalemate-draw'"),
            "the folder \"nia\", which holds \"bot\".",
        ),
        (
            "leo",
            format!("cmd = './bot boasts'\ndir = '{MARKER}/leo'"),
            "the folder \"leo\", which holds \"bot\".",
        ),
        ("ada", format!("cmd = '{above}/ada/bot count-late'"), "the folder that holds \"bot\"."),
        (
            "eve",
            format!("cmd = '../nia/bot none'\ndir = '{above}/eve'"),
            "from outside it: \"../nia/bot\".",
        ),
        (
            "max",
            format!("cmd = 'sh {MARKER}/max/bot.sh start'"),
            "the folder \"max\", which holds \"bot.sh\".",
        ),
        (
            "zoe",
            format!("cmd = 'sh bot.sh search'\ndir = '{MARKER}/zoe'"),
            "that it was given: GIVEN.",
        ),
        ("tom", format!("cmd = 'sh {above}/tom/bot.sh move'"), "the folder that holds \"bot.sh\"."),
        (
            "ivy",
            format!("cmd = '{MARKER}/ivy/missing'"),
            "the folder \"ivy\", which holds \"missing\".",
        ),
    ];
    make_entries(&arena, &class.each_ref().map(|(name, ..)| *name));
    let entries = class
        .iter()
        .map(|(name, settings, _)| format!("[[engine]]\nname = '{name}'\n{settings}\n"));
    arena.write("class.toml", entries.collect::<String>());
    run_class(
        &arena,
        &[],
        "--games 2 --timeout 5000 --concurrency 4 --feedback pages --html report.html",
    );
    run_class(&arena, &["exam"], "--positions 3 --no-endings --skip-broken --html exam.html");
    for file in ["report.html", "exam.html"] {
        assert_has(&arena.read(file), "KeyError");
        assert_holds_no_secret(&arena.read(file), &arena);
    }

    for (name, _, directions) in class {
        let page = arena.read(&format!("pages/{name}.html"));
        assert_holds_no_secret(&page, &arena);
        assert_has(&unescaped(&page), directions);
        assert_eq!(
            page.matches("<code class=\"again\">").count(),
            page.matches("--timeout 5000").count()
        );
        assert_commands_show_the_page(&page, &arena, &arena.path(&format!("{MARKER}/{name}")));
    }

    for (name, found) in
        [("max", "It crashed, before it could start a game."), ("zoe", "It crashed in ")]
    {
        let page = unescaped(&arena.read(&format!("pages/{name}.html")));
        let first_step = between(&page, "<ol class=\"steps\">", "</li>").unwrap();
        assert_has(first_step, found);
        assert_has(first_step, "Traceback (most recent call last):\n  File \"bot.sh\", line 7\n");
    }
}
