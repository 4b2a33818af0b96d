use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{NOUGHTS, keys, object, printed, refusal};

/// `noughts tournament` in `folder`, which is its data folder too.
fn tournament(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(NOUGHTS);
    command
        .current_dir(folder)
        .env("NOUGHTS_DATA_DIR", folder)
        .args(["tournament", "--json"])
        .args(words.split(' '));
    command
}

fn results(folder: &Path, words: &str) -> Value {
    let output = tournament(folder, words).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn column(results: &Value, field: &str) -> Value {
    results["standings"].as_array().unwrap().iter().map(|line| line[field].clone()).collect()
}

fn script(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// A bot that does `reply` when it is asked for a move.
fn bot(path: &Path, reply: &str) {
    script(
        path,
        &format!(
            "#!/bin/sh\nwhile read -r word; do case $word in *START*) echo OK;; BEGIN*|TURN*) {reply};; END*) exit;; esac; done\n"
        ),
    );
}

#[test]
fn levels_are_ranked_rated_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let table = results(
        folder.path(),
        "random best random --games 5 --seed 1 --time 1m --csv t.csv --sgf g.sgf",
    );
    assert_eq!(keys(&table), "clock finished forfeits game games opening rule seed standings");
    let best = &table["standings"][0];
    assert_eq!(
        keys(best),
        "against draws elo elo_high elo_low forfeits losses name points rank sonneborn_berger wins"
    );
    assert_eq!(
        json!([best["name"], best["losses"], best["against"][0], table["games"]]),
        json!(["best", 0, null, 15])
    );
    assert!(best["elo_low"].as_f64() > Some(0.0));
    let csv = fs::read_to_string(folder.path().join("t.csv")).unwrap();
    assert!(
        csv.lines().count() == 4 && csv.contains("\n1,best,") && csv.contains(",random 2,"),
        "{csv}"
    );
    let games = folder.path().join("g.sgf");
    assert_ne!(object(&["show", games.to_str().unwrap(), "--pick", "15"], "")["status"], "playing");
}

#[test]
fn a_bad_bot_in_a_folder_loses_its_own_games_and_its_author_is_told_why() {
    let folder = tempfile::tempdir().unwrap();
    let bots = folder.path().join("bots");
    bot(&bots.join("=crash"), "echo NameError >&2; exit 1");
    bot(&bots.join("cheat"), "echo 9,9");
    script(&bots.join("lost"), "#!/no/such/shell\n");
    bot(&bots.join("_shared"), ":");
    fs::write(bots.join("notes.txt"), "no program").unwrap();
    let table =
        results(folder.path(), "bots easy --margin 1m --logs logs --csv t.csv --concurrency 3");
    assert_eq!(column(&table, "name"), json!(["easy", "=crash", "cheat", "lost"]));
    assert_eq!(column(&table, "forfeits"), json!([0, 3, 3, 6]));
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(
        read("logs/_crash.log")
            .contains("    > BEGIN\n  The end of its standard error:\n    NameError\n")
    );
    assert!(read("logs/cheat.log").contains("    < 9,9\n"));
    assert!(read("logs/lost.log").contains("could not be started"));
    assert!(read("t.csv").contains(",'=crash,"));
}

#[test]
fn after_a_kill_no_bot_is_left_and_the_same_command_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let (path, fifo) = (folder.path(), folder.path().join("alive"));
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    bot(&path.join("slow"), "if [ -p alive ]; then sleep 600 > alive; else echo 9,9; fi");
    let words = "easy medium slow --games 4 --time 1m --sgf g.sgf --verbose";
    let mut first = tournament(path, words).stderr(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(first.stderr.take().unwrap()).lines();
    assert_eq!(lines.take(2).count(), 2);
    // Opening waits for the bot's own child to start, and reading for it to end.
    let alive = fs::File::open(&fifo).unwrap();
    first.kill().and_then(|()| first.wait()).unwrap();
    assert_eq!(std::io::read_to_string(alive).unwrap(), "");

    fs::remove_file(fifo).unwrap();
    let journal = fs::read_dir(path.join("tournaments")).unwrap().next().unwrap().unwrap().path();
    fs::File::options().append(true).open(&journal).unwrap().write_all(b"{\"pair\":[0,").unwrap();
    let second = tournament(path, words).output().unwrap();
    let progress = String::from_utf8(second.stderr).unwrap();
    assert!(
        progress.starts_with("note: going on after 2 games of 12")
            && progress.lines().count() == 11,
        "{progress}"
    );
    assert_eq!(fs::read_to_string(path.join("g.sgf")).unwrap().matches("(;").count(), 12);
    assert!(!journal.exists());
}

#[test]
#[ignore = "needs python3"]
fn the_starter_bot_plays_whole_games_on_any_board() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ada.py"), printed(&["tournament", "--starter"], "")).unwrap();
    for board in ["classic", "7,5,4"] {
        let table =
            results(folder.path(), &format!("ada.py random --games 4 --margin 1m --game {board}"));
        assert_eq!(json!([table["games"], table["forfeits"]]), json!([4, []]));
    }
}

#[test]
fn a_wrong_call_is_refused_before_any_game() {
    for (words, cause) in [
        ("easy", "from 2 to 512 players"),
        ("easy bset", "give a level"),
        ("easy hard --time 1s,2s", "the same limits"),
        ("easy hard --csv /no/such/folder/t.csv", "cannot write to"),
    ] {
        let call: Vec<_> = ["tournament"].into_iter().chain(words.split(' ')).collect();
        assert!(refusal(&call, "").contains(cause), "{words}");
    }
}
