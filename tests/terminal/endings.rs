//! Clocks, resignations and draws in line mode.

use crate::home::{Home, assert_in_order};

#[cfg(unix)]
#[test]
fn a_flag_falls_while_the_prompt_waits_and_a_late_move_is_not_played() {
    let home = Home::new();
    let mut pty = crate::pty::Pty::start(&home, "play --plain --clock 300ms+0s");
    pty.until("enter your move").keys("5\r").until("Player 1 wins on time.").until("Play again?");
    pty.keys("1\r").until("Please answer").keys("save lost.sgf\r").until("Saved").keys("n\r");
    pty.ends_cleanly();
    let loaded = home.dialogue("play --load lost.sgf", "moves");
    assert_in_order(&loaded, &["O 0:00.0", "on time", "Game Over!", "Moves: 5."]);
}

#[test]
fn a_continued_game_keeps_its_clocks() {
    let home = Home::new();
    home.dialogue("play --clock 10h+5h", "5;1;9");
    let output = home.dialogue("play --continue", "");
    let (_, left) = output.split_once("Time left: ").unwrap();
    let hours = |face: &str| face[2..4].parse::<u32>().unwrap();
    let (x, o) = left.split_once(", ").unwrap();
    assert!(matches!((hours(x), hours(o)), (19 | 20, 14 | 15)), "{left}");
    home.run("play --continue --clock 1m+0s", "").code(2);
    home.run("play --clock soon", "").code(2);
}

#[test]
fn the_clock_cuts_short_a_search_that_was_given_longer() {
    let game = "play --game gomoku --moves h8i9 --o best --time 10m --clock 20s+0s";
    assert_in_order(&Home::new().dialogue(game, "h7"), &["AI chooses", "Time left"]);
}

#[test]
fn a_resigned_game_is_scored_and_goes_on_from_any_move_as_a_new_one() {
    let output = Home::new().dialogue("play --o medium", "1;9;resign;from 9;from 3;moves;scores");
    let said = [
        "Player 1 resigned.\nPlayer 'O' wins!",
        "from 1 to 5",
        "New game",
        "Moves: 1, 5.",
        "lost 1",
    ];
    assert_in_order(&output, &said);
}

#[test]
fn a_record_with_a_result_shows_it_and_a_move_still_goes_on_from_there() {
    let home = Home::new();
    std::fs::write(home.path().join("g.sgf"), "(;SZ[3]RE[W+R];B[bb];W[aa])").unwrap();
    let output = home.dialogue("play --load g.sgf", "9;moves");
    assert_in_order(&output, &["resigned", "Game Over!", "New game", "Moves: 5, 1, 9."]);
}

#[test]
fn a_board_with_no_line_left_brings_a_remark_and_no_prompt() {
    let moves = "5;1;2;8;7;3;4;6";
    let played_out = Home::new().dialogue("play", &format!("{moves};9"));
    assert_in_order(&played_out, &["Neither side can make a line", "position 9", "It's a draw!"]);
    let agreed = Home::new().dialogue("play", &format!("{moves};draw"));
    assert_in_order(&agreed, &["by agreement", "It's a draw!", "draws 1"]);
}

#[test]
fn two_people_at_one_keyboard_can_agree_to_a_draw() {
    let output = Home::new().dialogue("play", "accept;5;draw;decline;draw;accept");
    let said = ["no offer", "Player 2 offers a draw.", "Player 1 declined", "by agreement"];
    assert_in_order(&output, &said);
}

#[test]
fn a_loaded_game_seats_the_machine_again_unless_the_flags_say_otherwise() {
    let home = Home::new();
    home.dialogue("play --o hard", "5;save g.sgf");
    for (arguments, typed) in [("play --load g.sgf", "2"), ("play", "load g.sgf;2")] {
        assert_in_order(
            &home.dialogue(arguments, typed),
            &["O: The machine (hard).", "AI chooses"],
        );
    }
    assert_in_order(&home.dialogue("play --load g.sgf --o human", ""), &["O: Player 2."]);
}

#[test]
fn two_players_of_one_name_are_told_apart() {
    let output = Home::new().dialogue("play --x-name Sam --o-name Sam", "5;resign");
    assert_in_order(&output, &["Sam (O) resigned."]);
}
