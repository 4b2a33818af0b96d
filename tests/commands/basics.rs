use std::collections::BTreeSet;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{NOUGHTS, keys, object, printed, refusal, run};

#[test]
fn move_takes_a_position_as_moves_or_as_a_board() {
    assert_eq!(object(&["move", "--moves", "9 5 8 7 2"], ""), json!({ "cell": "c1" }));
    assert_eq!(printed(&["move", "--board", "-x--o-oxx", "--level", "medium"], ""), "c1\n");
}

#[test]
fn a_seed_repeats_a_random_move() {
    let cell =
        |seed| printed(&["move", "--game", "gomoku", "--level", "random", "--seed", seed], "");
    assert_eq!(cell("7"), cell("7"));
    assert_ne!(cell("7"), cell("8"));
}

#[test]
fn bad_input_is_refused_in_one_line_that_names_the_cause() {
    for (position, cause) in [
        (["--moves", "1 4 2 5 3"], "the game is over"),
        (["--moves", "5 5"], "move 2: b2 is already taken"),
        (["--board", "xxx/.../..."], "X has 3 marks and O has 0"),
    ] {
        assert!(refusal(&[&["move"], &position[..]].concat(), "").contains(cause), "{cause}");
    }
}

#[test]
fn a_wrong_call_is_refused_in_two_lines_of_plain_text() {
    for (call, cause) in [
        (&["move", "--game", "27,3,3"][..], "from 1 to 26"),
        (
            &["move", "--level", "\x1b]0;title\x07\nstrong"],
            "use random, easy, medium, hard or best",
        ),
        (&["move", "--time", "5"], "as in 100ms, 2s or 1m"),
        (&["move", "--levle", "hard"], "--level"),
        (&["move", "--moves", "1", "--board", "x........"], "cannot be used with"),
        (&["perft"], "<DEPTH>"),
        (&["slove"], "solve"),
    ] {
        let (status, out, err) = run(call, "");
        assert_eq!((status, out.as_str(), err.lines().count()), (2, "", 2), "{err}");
        assert!(err.contains(cause) && !err.contains(['\x1b', '\x07']), "{err}");
    }
}

#[test]
fn perft_counts_from_the_given_position() {
    assert_eq!(object(&["perft", "9"], ""), json!({ "depth": 9, "nodes": 127_872 }));
    assert_eq!(printed(&["perft", "2", "--game", "4,4,3", "--moves", "a1"], ""), "210\n");
}

/// A change that is not meant to alter the search leaves this count alone.
#[test]
fn bench_counts_the_same_nodes_on_every_machine() {
    let bench = object(&["bench"], "");
    assert_eq!(keys(&bench), "nodes nodes_per_second seconds");
    assert_eq!(bench["nodes"], 2_011_013);
}

#[test]
fn a_closed_pipe_is_no_error() {
    for call in [&["perft", "1"][..], &["show"], &["solve"], &["completions", "bash"], &["man"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            Command::new(NOUGHTS).args(call).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{call:?}");
    }
}

#[test]
fn the_command_describes_itself() {
    assert_eq!(printed(&["--version"], ""), format!("noughts {}\n", env!("CARGO_PKG_VERSION")));
    assert!(printed(&["completions", "fish"], "").contains("-l moves"));
    assert!(printed(&["man"], "").contains(".TH noughts 1"));
}

/// flags.txt has a line for each command. Lines and flags may be added to it, but never removed.
#[test]
fn every_command_keeps_its_flags_and_has_examples() {
    for line in include_str!("flags.txt").lines() {
        let (command, flags) = line.split_once(':').unwrap();
        let call: Vec<&str> = command.split(' ').chain(["-h"]).collect();
        let help = printed(&call, "");
        let listed = help
            .lines()
            .filter(|line| line.starts_with("      --") && !line.starts_with("       "));
        let listed: BTreeSet<&str> =
            listed.filter_map(|line| line.split_whitespace().next()).collect();
        assert_eq!(listed, flags.split_whitespace().collect(), "{command}");
        assert!(call.len() > 2 || help.contains("Examples:"), "{command}");
    }
}
