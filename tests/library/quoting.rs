//! No error of the API quotes more than 80 characters, wherever a long text is put.

use chessquito_api::{Context, ROUTES, call};
use serde_json::{Value as Json, json};

use chessquito_test_support::assert_has;

/// The request with `long` in place of one key or one value, in every way.
fn spoiled(request: &Json, long: &str) -> Vec<Json> {
    let mut all = vec![json!(long), json!({long: null})];
    let mut replace = |key: &dyn serde_json::value::Index, part: &Json| {
        for spoiled_part in spoiled(part, long) {
            let mut whole = request.clone();
            whole[key] = spoiled_part;
            all.push(whole);
        }
    };
    match request {
        Json::Object(fields) => fields.iter().for_each(|(key, part)| replace(key, part)),
        Json::Array(items) => items.iter().enumerate().for_each(|(at, part)| replace(&at, part)),
        _ => {}
    }
    all
}

/// The errors that the routes give, each as JSON.
fn errors(request: &Json, context: &mut Context) -> Vec<String> {
    let answers = ROUTES.iter().map(|(route, _)| call(route, &request.to_string(), context));
    answers.filter_map(Result::err).map(|error| json!(error).to_string()).collect()
}

#[test]
fn a_long_text_in_any_field_is_cut() {
    let piece = json!({"color": "white", "piece": "queen", "place": "a1"});
    let requests = [
        json!({
            "variant": "queen", "quiet_limit": 5, "pawn_value": 1, "king_placement": "free",
            "fen": "r3/4/4/Q3 w", "moves": ["a1a4"], "level": 1, "seed": 1, "plies": [1, 1],
            "theme": "capture", "difficulty": 1, "text": "r3/4/4/Q3 w", "lines": [["a1b1"]],
            "french": false,
        }),
        json!({"setup": {"pieces": [piece], "turn": "black", "countdown": 1}, "plies": [0, 0]}),
    ];
    let mut context = Context::new(1);
    // The second text looks like the end of a quotation by serde.
    for long in ["z".repeat(500), format!("`\", expected {}", "z".repeat(500))] {
        for request in requests.iter().flat_map(|request| spoiled(request, &long)) {
            let errors = errors(&request, &mut context).concat();
            assert!(!errors.is_empty() && !errors.contains(&"z".repeat(81)), "{request}: {errors}");
        }
    }
}

#[test]
fn a_long_text_in_any_part_of_a_game_is_cut() {
    let texts = [
        "[Variant \"~\"] *",
        "[QuietLimit \"~\"] *",
        "[FEN \"~\"] *",
        "[FEN \"4/4/4/4 w\"]\n[FEN \"~\"] *",
        "r3/4/4/Q3 w - - ~",
        "r3/4/4/Q3[~] w",
        "1. Q@a1 ~",
    ];
    for text in texts {
        let request = json!({"text": text.replace('~', &"z".repeat(500))}).to_string();
        let error = json!(call("import", &request, &mut Context::new(1)).expect_err(text));
        assert_has(&error.to_string(), "z…");
        assert!(!error.to_string().contains(&"z".repeat(81)), "{error}");
    }
}

#[test]
fn a_cut_keeps_the_cause_and_the_place() {
    let message = |request: Json| {
        call("game", &request.to_string(), &mut Context::new(1)).unwrap_err().message
    };
    let start = "bad JSON: invalid type: string";
    assert_eq!(
        message(json!({"level": "é".repeat(81)})),
        format!("{start} \"{}…\", expected u8 at line 1 column 173", "é".repeat(80))
    );
    assert_has(&message(json!({"levle": 1})), "unknown field `levle`, expected one of `variant`");
}
