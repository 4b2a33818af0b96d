use std::fs;
use std::process::Stdio;

use crate::home::{Home, assert_in_order};

fn play(arguments: &str, typed: &str) -> String {
    Home::new().dialogue(&format!("play {arguments}"), typed)
}

#[test]
fn a_whole_game_reads_as_it_always_has() {
    let output = play("--o medium", "1;9;7;8;n;");
    assert_eq!(output, include_str!("dialogue.txt"));
}

#[test]
fn with_no_command_and_no_terminal_two_people_play() {
    let output = Home::new().dialogue("", "1;2;3;5;4;6;8;7;9");
    assert_in_order(&output, &["Player 'O', enter", "\nIt's a draw!\nGame Over!\n", "draws 1"]);
}

#[test]
fn every_kind_of_line_wins() {
    for (arguments, typed) in [
        ("", "1;2;6;3;4;5;8;9;7"),
        ("", "2;1;5;3;8"),
        ("--game 7,6,4", "d4;a1;E3;a2;f 2;a3;7"),
        ("--game gomoku --moves a1a3b1b3c1c3e1e3f1g5", "d1"),
    ] {
        assert_in_order(
            &play(arguments, typed),
            &["Winning line", "\nPlayer 'X' wins!\nGame Over!"],
        );
    }
    let exact = play("--game gomoku --rule exact --moves a1a3b1b3c1c3e1e3f1g5", "d1");
    assert_in_order(&exact, &["position d1", "Player 'O', enter your move (a1-o15): "]);
}

#[test]
fn each_kind_of_bad_move_has_its_own_message_and_costs_no_turn() {
    let output = play("", "5;banana;;10;0;-1;d1;5;1");
    let (no_cell, off) = ("That is not a cell", "is off the board");
    let said =
        [no_cell, no_cell, off, off, off, off, "Cell 5 is already taken", "'O' takes position 1"];
    assert_in_order(&output, &said);
}

#[test]
fn spaces_case_crlf_bad_bytes_and_huge_lines_do_no_harm() {
    let huge = [b"5".as_slice(), &vec![b' '; 3 << 20], b"x\n"].concat();
    let input =
        [b"\xef\xbb\xbf  B2 \r\n\xff\xfe\x1b[2J\n".as_slice(), &huge, b"\tUNDO\r\n9"].concat();
    let ended = Home::new().run("play", input).success();
    let output = String::from_utf8(ended.get_output().stdout.clone()).unwrap();
    let said =
        ["takes position 5", "not a cell", "not a cell", "Took back 1", "'X' takes position 9"];
    assert_in_order(&output, &said);
    assert!(!output.contains('\x1b'));
}

#[test]
fn in_a_rematch_the_marks_swap_and_the_score_follows_the_player() {
    let output = play("--x-name Ada --o-name Bo", "1;4;2;5;3;maybe;Y;1;4;2;5;9;6;no");
    let scores = ["X (Ada) 1, O (Bo) 0", "Please answer", "X: Bo. O: Ada.", "X (Bo) 0, O (Ada) 2"];
    assert_in_order(&output, &scores);
}

#[test]
fn undone_marks_leave_no_trace_and_their_line_can_be_brought_back() {
    let output = play("", "1;4;2;5;undo 2;9;5;3;board;switch;redo;undo 0;restart;undo");
    assert!(!output.contains("wins"));
    let said = ["X holds 1, 3, 9.", "Moves: 1, 4, 2, 5.", "nothing to redo", "a number from 1"];
    assert_in_order(&output, &[said.as_slice(), &["New game.", "nothing to undo"]].concat());
}

#[test]
fn undo_against_the_machine_returns_to_the_persons_turn() {
    let output = play("--o medium", "1;undo;redo;moves;undo 99;1");
    let said =
        ["Took back 2 moves", "Player 'X', enter", "Replayed 2", "Moves: 1, 5.", "AI chooses"];
    assert_in_order(&output, &said);
}

#[test]
fn the_machine_takes_its_win_and_does_not_move_once_beaten() {
    assert_in_order(
        &play("--o medium --moves 9,5,8,7,2", ""),
        &["AI chooses position 3", "'O' wins"],
    );
    let beaten = play("--o best --moves 1,4,2,5", "3");
    assert!(beaten.contains("'X' wins") && !beaten.contains("AI chooses"));
}

#[test]
fn two_machines_play_the_same_game_from_the_same_seed() {
    let [first, second] = [(); 2].map(|()| play("--x random --o easy --game 5,5,4 --seed 9", ""));
    assert!(first.contains("Game Over!"));
    assert_eq!(first, second);
}

#[test]
fn a_saved_game_loads_and_no_file_is_replaced_without_asking() {
    let home = Home::new();
    fs::write(home.path().join("my game.sgf"), "precious").unwrap();
    home.dialogue("play", "5;save my game.sgf;n;save my game.sgf");
    assert_eq!(fs::read_to_string(home.path().join("my game.sgf")).unwrap(), "precious");

    let typed = "d4;save \"my game.sgf\";y;save g.psq;save no/such.sgf;save .";
    let output = home.dialogue("play --game 7,6,4 --x-name Ada", typed);
    assert_in_order(&output, &["Saved to", "add --game 7,6,4", "Cannot save", "Cannot save"]);
    let output = home.dialogue("play", "load missing;load my game.sgf;moves");
    assert_in_order(&output, &["Cannot load missing", "Moves: d4.", "(a1-g6)"]);
    let output = home.dialogue("play --load g.psq --game 7,6,4", "moves");
    assert_in_order(&output, &["7x6, 4 in a row", "Moves: d4."]);
}

#[test]
fn an_unfinished_game_continues_and_then_enters_the_lifetime_scores() {
    let home = Home::new();
    home.run("play --continue", "").code(2);
    home.dialogue("play --o medium", "1;9;quit");
    let output = home.dialogue("play --continue", "7;8;scores;scores reset;y");
    assert_in_order(&output, &["'X' wins", "v the machine (medium): won 1, lost 0", "No games"]);
    home.run("play --continue", "").code(2);
}

#[test]
fn a_wrong_call_exits_with_2() {
    for arguments in ["--o robot", "--game 0,0,0", "--moves 5,5", "--continue --o best"] {
        Home::new().run(&format!("play {arguments}"), "").code(2);
    }
}

#[test]
fn a_closed_pipe_ends_the_game_quietly() {
    let (home, (reader, writer)) = (Home::new(), std::io::pipe().unwrap());
    drop(reader);
    let ended = home.command("play").stdin(Stdio::null()).stdout(writer).output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}
