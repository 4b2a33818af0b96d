use noughts_engine::Limits;
use noughts_rules::Level;
use noughts_tournament::Brain;

/// The answers of a brain at `level` to commands with `;` between them.
pub(crate) fn answers_of(level: Level, commands: &str) -> Vec<String> {
    let mut output = Vec::new();
    let mut brain = Brain::new(level, 1, Limits::default().with_nodes(2_000));
    brain.serve(commands.replace(';', "\r\n").as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

pub(crate) fn answers(commands: &str) -> Vec<String> {
    answers_of(Level::Medium, commands)
}

fn last_answer(commands: &str) -> String {
    answers(commands).pop().unwrap()
}

#[test]
fn every_command_but_info_and_end_gets_one_line() {
    let said = answers(
        "ABOUT;INFO folder C:\\x;start 3;INFO rule 0;;INFO;BEGIN;TURN 0,0;PONDER;END;ABOUT",
    );
    assert!(said[0].starts_with("name=\"noughts\", version=\""));
    assert_eq!(said[1..], ["OK", "1,1", "2,0", "UNKNOWN PONDER is not a command"]);
}

#[test]
fn in_a_board_1_is_its_own_whatever_the_colour_and_order() {
    let own = "3,7,1;1,7,1;4,7,1;2,7,1";
    let theirs = "0,7,2;0,0,2;1,0,2;2,0,2;3,0,2";
    for level in [Level::Medium, Level::Best] {
        for board in [format!("{own};{theirs}"), format!("{theirs};14,14,1;{own}")] {
            assert_eq!(answers_of(level, &format!("START 15;BOARD;{board};DONE")), ["OK", "5,7"]);
        }
    }
}

#[test]
fn a_board_with_uneven_counts_is_still_played() {
    assert_eq!(last_answer("START 15;BOARD;0,0,1;1,0,1;2,0,1;3,0,1;DONE"), "4,0");
    assert_eq!(last_answer("START 15;BOARD;0,0,2;0,1,2;0,2,2;0,3,2;DONE"), "0,4");
}

#[test]
fn x_is_the_column_of_a_rectangular_board() {
    assert_eq!(last_answer("RECTSTART 20,6;BOARD;19,0,2;19,1,2;19,2,2;19,3,2;5,5,1;DONE"), "19,4");
}

#[test]
fn under_rule_1_six_in_a_row_is_no_win() {
    let board =
        "BOARD;0,0,1;1,0,1;2,0,1;4,0,1;5,0,1;0,9,2;0,10,2;0,11,2;0,12,2;0,8,1;9,9,2;11,5,2;DONE";
    assert_eq!(last_answer(&format!("START 15;{board}")), "3,0");
    assert_eq!(last_answer(&format!("START 15;INFO rule 1;{board}")), "0,13");
}

#[test]
fn k_can_be_given() {
    assert_eq!(last_answer("START 9;INFO in_a_row 3;BOARD;0,0,2;1,0,2;8,8,1;DONE"), "2,0");
}

#[test]
fn a_rule_that_is_not_supported_is_named_at_the_first_move() {
    assert_eq!(answers("START 15;INFO rule 8").len(), 1);
    assert!(last_answer("START 15;INFO rule 8;BEGIN").starts_with("ERROR rule 8, the caro"));
    assert!(last_answer("START 15;INFO rule 2;BEGIN").starts_with("ERROR the continuous game"));
}

#[test]
fn takeback_restart_and_start_free_their_cells() {
    let said = answers("START 3;BEGIN;TAKEBACK 1,1;BEGIN;RESTART;BEGIN;START 3;TURN 1,1");
    assert_eq!(said, ["OK", "1,1", "OK", "1,1", "OK", "1,1", "OK", "0,0"]);
}

#[test]
fn a_bad_command_gets_one_error_and_changes_nothing() {
    let endless = format!("TURN {}", "9".repeat(100_000));
    for bad in [
        "START 27",
        "START -1",
        "START",
        "RECTSTART 5",
        "TURN 1,1",
        "TURN 3,0",
        "TURN -1,0",
        "TURN é",
        "TAKEBACK 0,0",
        "BOARD;0,0,1;0,0,2;1,0,2;DONE",
        "BOARD;0,0,3;DONE",
        "BOARD;what;DONE",
        &endless,
    ] {
        let said = answers(&format!("START 3;BEGIN;{bad};TURN 0,0"));
        assert!(said[2].starts_with("ERROR "), "{said:?}");
        assert_eq!(said[3..], ["2,0"]);
    }
    assert!(last_answer("BEGIN").starts_with("ERROR there is no board"));
    assert_eq!(last_answer("START 1;TURN 0,0"), "ERROR the game is over");
}

#[test]
fn absurd_limits_still_get_a_move() {
    for info in [
        "timeout_turn 0",
        "timeout_turn 9223372036854775807",
        "time_left -5",
        "max_memory 1",
        "thread_num -3",
    ] {
        let said = answers_of(Level::Best, &format!("START 20;INFO {info};TURN 9,9"));
        assert!(said[1].starts_with(|c: char| c.is_ascii_digit()), "{info}: {said:?}");
    }
}

#[test]
fn input_that_ends_inside_a_board_ends_the_session() {
    assert_eq!(answers("START 15;BOARD;1,1,1"), ["OK"]);
}

#[test]
fn swap2board_gets_three_cells_and_then_the_better_side() {
    let ask = |cells: &str| {
        answers_of(Level::Best, &format!("START 15;SWAP2BOARD;{cells}DONE")).remove(1)
    };
    assert_eq!(ask("").split(' ').filter(|cell| cell.contains(',')).count(), 3);
    assert_eq!(ask("7,7;0,0;8,8;"), "SWAP");
    assert_eq!(ask("7,7;0,0;8,8;14,0;8,6;"), "SWAP");
    let stays = ask("0,0;7,7;14,14;8,8;0,14;");
    assert!(stays.contains(',') && !stays.contains(' '), "{stays}");
    assert_eq!(ask("7,7;8,8;"), "ERROR a swap2 opening has 0, 3 or 5 stones");
}

#[test]
fn rule_8_and_renju_with_another_k_are_refused_by_name() {
    assert!(last_answer("START 15;INFO rule 8;BEGIN").starts_with("ERROR rule 8, the caro"));
    assert!(last_answer("START 4;INFO rule 4;BEGIN").starts_with("ERROR renju is five in a row"));
}
