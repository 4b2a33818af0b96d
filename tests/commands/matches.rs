use serde_json::json;

use crate::{NOUGHTS, keys, object, printed, refusal};

#[test]
fn engine_speaks_on_standard_input_and_output() {
    assert_eq!(
        printed(&["engine", "--level", "medium"], "START 3\r\nTURN 0,0\r\nEND\r\n"),
        "OK\n1,1\n"
    );
}

#[cfg(unix)]
#[test]
fn under_the_name_pbrain_it_is_an_engine_that_the_referee_can_play() {
    let folder = tempfile::tempdir().unwrap();
    let brain = folder.path().join("pbrain-noughts with spaces");
    std::os::unix::fs::symlink(NOUGHTS, &brain).unwrap();
    let report =
        object(&["match", brain.to_str().unwrap(), "best", "--games", "2", "--time", "1m"], "");
    assert_eq!(json!([report["draws"], report["forfeits"]]), json!([2, []]));
}

#[test]
fn the_referee_tells_an_engine_the_board_k_and_rule() {
    let engine = format!("'{NOUGHTS}' engine --level medium");
    let terms =
        ["--game", "9,4,3", "--rule", "exact", "--no-openings", "--games", "4", "--margin", "1m"];
    let report = object(&[&["match", &engine, "medium"], &terms[..]].concat(), "");
    // X wins this game with ease, so an engine that has understood it wins as X.
    assert_eq!(json!([report["pairs"], report["forfeits"]]), json!([[0, 0, 2, 0, 0], []]));
}

#[test]
fn match_keeps_its_flags_and_json_fields() {
    let flags = "match best random --games 6 --seed 1 --concurrency 2 --time 1m,1s --nodes 100000 \
        --threads 1,1 --memory 16 --sprt -5,5 --verbose";
    let report = object(&flags.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(
        keys(&report),
        "a b clock draws elo elo_high elo_low forfeits game games losses opening pairs rule score \
         seconds seed sprt wins"
    );
    assert_eq!(keys(&report["a"]), "forfeits mean_seconds moves name overruns slowest_seconds");
    assert_eq!(keys(&report["sprt"]), "accepted elo0 elo1 llr");
    assert_eq!(json!([report["games"], report["losses"]]), json!([6, 0]));
}

#[test]
fn games_are_added_to_an_sgf_file_that_always_stays_readable() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["games.sgf", "games.2.sgf"].map(|name| folder.path().join(name));
    let [first, second] = [&first, &second].map(|path| path.to_str().unwrap());
    let nearly_full =
        format!("(;SZ[3];B[cc]C[{}])", "a".repeat(noughts_rules::record::MAX_BYTES - 300));
    std::fs::write(first, nearly_full).unwrap();
    printed(&["match", "medium", "easy", "--games", "3", "--sgf", first], "");
    assert_eq!(object(&["show", first], "")["moves"], json!(["c3"]));
    assert_eq!(object(&["show", first, "--pick", "2"], "")["x"], "medium");
    assert_eq!(object(&["show", second], "")["x"], "easy");
}

#[test]
fn a_wrong_call_plays_no_game_and_harms_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("letter.txt");
    std::fs::write(&path, "Dear Ada").unwrap();
    let name = path.to_str().unwrap();
    assert!(refusal(&["match", "easy", "easy", "--sgf", name], "").contains("is not SGF"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "Dear Ada");
    assert!(refusal(&["match", "easy", "easy", "--openings", name], "").contains("line 1"));
    assert!(refusal(&["match", "bset", "easy"], "").contains("give a level"));
}

#[test]
fn the_referee_and_the_engine_agree_on_swap2_renju_and_clocks() {
    let engine = format!("'{NOUGHTS}' engine --level medium");
    let terms = "--game gomoku --rule renju --opening swap2 --clock 1h+1s --nodes 3000 --games 4";
    let call = [vec!["match", &engine, "random"], terms.split(' ').collect()].concat();
    let report = object(&call, "");
    assert_eq!(
        json!([report["wins"], report["forfeits"], report["clock"]]),
        json!([4, [], "1h+1s"])
    );
    assert!(refusal(&["match", "easy", "easy", "--rule", "renju"], "").contains("five in a row"));
}
