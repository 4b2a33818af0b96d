use serde_json::json;

use crate::{keys, object, printed, refusal};

#[test]
fn review_keeps_its_json_fields() {
    let review = object(&["review", "--moves", "5 2 1 9 7 4 3"], "");
    assert_eq!(keys(&review), "decisive moves retry summary");
    assert_eq!((&review["decisive"], &review["retry"]), (&json!(2), &json!(1)));
    let [first, second] = [0, 1].map(|nth| &review["moves"][nth]);
    assert_eq!(
        keys(second),
        "after before better cell comment judgement line mark number standing"
    );
    let verdict = |it: &serde_json::Value| {
        json!([it["cell"], it["before"], it["after"], it["judgement"], it["better"]])
    };
    assert_eq!(verdict(first), json!(["b2", "draw", "draw", "kept", []]));
    assert_eq!(verdict(second), json!(["b1", "draw", "x", "losing", ["a1", "c1", "a3", "c3"]]));
}

#[test]
fn what_is_not_proved_is_unknown() {
    let review = object(&["review", "-", "--time", "50ms"], "h8 i9");
    assert_eq!(json!([review["moves"][1]["after"], review["decisive"]]), json!(["unknown", null]));
}

#[test]
fn the_text_marks_the_mistake_and_says_how_to_try_again() {
    let text = printed(&["review", "-"], "5 2 1 9 7 4 3");
    assert!(text.contains("  2 O 2??") && text.contains(" 1* | O? | 3*"));
    assert!(text.ends_with("noughts play --x best --moves b2\n"));
    assert!(text.lines().all(|line| line.len() <= 80));
}

#[test]
fn a_board_is_refused_even_after_a_trip_through_sgf() {
    let board = ["--board", "xo./.x./..o"];
    assert!(refusal(&[&["review"], &board[..]].concat(), "").contains("no order of moves"));
    let sgf = printed(&[&["export", "--to", "sgf"], &board[..]].concat(), "");
    assert_eq!(crate::run(&["review", "-"], sgf).0, 2);
}
