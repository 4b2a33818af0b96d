use crate::home::{Home, assert_in_order};

#[test]
fn a_hint_and_the_values_are_given_in_words_and_cost_no_turn() {
    let output = Home::new().dialogue("play --moves 1,5,2", "hint;analyze");
    let said =
        ["Hint: Play 3. Blocks", "L1", "3: draws", "4, 6, 7, 8, 9: loses", "Player 'O', enter"];
    assert_in_order(&output, &said);
}

#[test]
fn a_review_finds_the_losing_move_and_retry_resumes_before_it() {
    let output = Home::new().dialogue("play", "retry;5;2;1;9;7;4;3;review;retry;1");
    let review = ["Type review first", "or review", "2. O 2 (los", "try again from move 2"];
    assert_in_order(&output, &review);
    assert_in_order(&output, &["X: The machine (best)", "'O' takes position 1", "AI chooses"]);
}

#[test]
fn following_the_hints_solves_a_puzzle() {
    let (home, mut typed) = (Home::new(), String::new());
    for _ in 0..9 {
        let output = home
            .dialogue("puzzle --game 7,6,4 --difficulty easy --seed 3", &format!("{typed}hint"));
        assert!(output.contains(" to play and win in "));
        if output.contains("Another puzzle?") {
            return assert!(!typed.is_empty());
        }
        let (_, hint) = output.rsplit_once("Hint: Play ").unwrap();
        typed += &format!("{};", hint.split('.').next().unwrap());
    }
    panic!("{typed} did not solve it");
}

#[test]
fn a_board_that_has_no_puzzles_is_refused() {
    Home::new().run("puzzle --game 1,1,1", "").code(2);
}
