use serde_json::json;

use crate::{object, printed, refusal, run};

#[test]
fn show_draws_the_board_and_names_the_winner() {
    let shown = printed(&["show", "-"], "(;SZ[3]PB[Ada\x1b];B[aa];W[ab];B[ba];W[bb];B[ca])");
    let expected = "Tic-tac-toe\nX: Ada\n\n X | X | X\n---+---+---\n O | O | .\n\
        ---+---+---\n . | . | .\n\n\
        Moves: 1 4 2 5 3\nAda (X) wins with 1 2 3.\n";
    assert_eq!(shown, expected);
}

#[test]
fn show_keeps_its_json_fields() {
    let expected = json!({
        "width": 4, "height": 2, "k": 3, "rule": "exact", "moves": ["d1", "a2"], "setup": 0,
        "board": "...x/o...", "status": "playing", "to_move": "x", "winning_lines": [],
        "x": null, "o": "Bo", "declared": "o", "ending": "resignation", "opening": "free",
        "forbidden": [],
    });
    let sgf = "(;SZ[4:2]PW[Bo]RE[W+R];B[da];W[ab])";
    assert_eq!(
        object(&["show", "--load", "-", "--game", "4,2,3", "--rule", "exact"], sgf),
        expected
    );
}

#[test]
fn what_is_exported_is_shown_the_same() {
    let position = ["--game", "7,6,4", "--rule", "exact"];
    let moves = ["--moves", "d4 a1 e3 a2 f2 a3 g1"];
    let shown = object(&[&["show"], &position[..], &moves].concat(), "");
    assert_eq!(shown["status"], "x");
    for (format, flags) in [("sgf", &[][..]), ("psq", &position), ("moves", &position)] {
        let (_, text, notes) =
            run(&[&["export", "--to", format], &position[..], &moves].concat(), "");
        assert_eq!(notes.contains("read it with --game 7,6,4 --rule exact"), !flags.is_empty());
        assert_eq!(object(&[&["show", "-"], flags].concat(), &text), shown);
    }
}

#[test]
fn what_was_assumed_goes_to_standard_error() {
    let (_, out, err) = run(&["export", "--to", "moves", "-"], "(;B[aa])(;B[bb])");
    assert_eq!(out, "a1\n");
    assert!(err.contains("holds 2 games") && err.contains("--pick") && err.contains("gomoku"));
    assert_eq!(
        printed(&["export", "--to", "moves", "-", "--pick", "2"], "(;B[aa])(;B[bb])"),
        "b2\n"
    );
}

#[test]
fn a_bad_file_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    let name = path.to_str().unwrap();
    assert!(refusal(&["show", name], "").starts_with(&format!("error: cannot read {name}")));
    for (content, cause) in [
        (" ".repeat(65 << 20), "at most 64 MB"),
        ("(;".repeat(5_000), "at most 1,000 deep"),
        ("h8 h8".into(), "move 2: h8 is already taken"),
        ("h8 s19".into(), "give --game"),
    ] {
        std::fs::write(&path, content).unwrap();
        let error = refusal(&["move", "--load", name], "");
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
}

#[test]
fn show_lists_forbidden_cells_and_a_forbidden_last_move_loses() {
    let show = |moves: &str| {
        object(&["show", "--game", "gomoku", "--rule", "renju", "--moves", moves], "")
    };
    assert_eq!(show("f8 a1 g8 a3 h6 a5 h5 a7")["forbidden"], json!(["h8"]));
    assert_eq!(show("f8 a1 g8 a3 h6 a5 h5")["forbidden"], json!([]));
    let lost = show("f8 a1 g8 a3 h6 a5 h5 a7 h8");
    assert_eq!(
        json!([lost["status"], lost["declared"], lost["ending"]]),
        json!(["playing", "o", "forfeit"])
    );
}

#[test]
fn every_command_takes_a_set_up_with_its_side_to_move() {
    let board = ["--board", "oo./.../..."];
    let with = |call: &[&str], mover| object(&[call, &board, &["--to-move", mover]].concat(), "");
    assert!(refusal(&[&["show"][..], &board].concat(), "").contains("add --to-move"));
    assert_eq!(with(&["show"], "o")["to_move"], "o");
    assert_eq!(with(&["solve"], "o")["result"], "o");
    assert_eq!(with(&["analyze"], "x")["to_move"], "x");
    assert_eq!(with(&["move"], "x")["cell"], "c1");
    assert_eq!(with(&["perft", "2"], "o")["nodes"], 36);
    assert_eq!(object(&["solve", "--game", "4,3,3", "--to-move", "o"], "")["result"], "o");

    let sgf = printed(&[&["export", "--to", "sgf", "--to-move", "o"][..], &board].concat(), "");
    assert_eq!(object(&["show", "-"], &sgf), with(&["show"], "o"));
    assert!(
        refusal(&["export", "--to", "psq", "-"], sgf.as_str())
            .contains("no moves lead to this set-up")
    );
    let review = object(&["review", "-"], &sgf.replace(')', ";W[cc];B[ca])"));
    assert_eq!(json!([review["moves"][0]["number"], review["moves"][0]["mark"]]), json!([1, "o"]));
}

#[test]
fn a_collection_is_listed_and_exported_whole_and_other_formats_say_what_they_drop() {
    let games = "(;SZ[3]PB[Ada]RE[W+R];B[aa]C[first])(;SZ[99]XY[second])(;GN[Third];B[hh]C[third])";
    assert_eq!(
        printed(&["show", "-", "--list"], games),
        "1  Ada - ?, 1 move, O won\n2  cannot be read: width and height must each be from 1 to 26\n3  Third, 1 move\n"
    );
    assert_eq!(object(&["show", "-", "--list"], games)["games"][2]["title"], "Third");
    let whole = printed(&["export", "--to", "sgf", "-"], games);
    assert!(["C[first]", "XY[second]", "C[third]"].iter().all(|part| whole.contains(part)));
    let third = printed(&["export", "--to", "sgf", "-", "--pick", "3"], games);
    assert!(third.contains("C[third]") && !third.contains("first"));
    let (_, _, notes) = run(&["export", "--to", "psq", "-", "--pick", "3"], games);
    assert!(notes.contains("this format drops the comments and the game information"), "{notes}");
}
