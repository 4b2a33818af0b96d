//! Renju, swap2, and the looks of a large board.

use noughts_rules::{Opening, Shape};

use super::layout::survives_any_window;
use super::*;

fn gomoku(rule: Rule, opening: Opening, [x, o]: [&str; 2], moves: &str) -> Driver {
    let record = Record::new(Game::from_moves(Shape::GOMOKU, rule, moves).unwrap());
    let session =
        Session::new(record.with_opening(opening), x.parse().unwrap(), o.parse().unwrap());
    Driver::start(tempfile::tempdir().unwrap(), |setup| App::playing(session, setup))
}

#[test]
fn a_forbidden_cell_is_marked_and_refused_with_the_reason() {
    let mut driver = gomoku(Rule::Renju, Opening::Free, ["human"; 2], "f8 a1 g8 a3 h6 a5 h7 a7");
    driver.shows("X  X [!]").keys("⏎").shows("h8 is forbidden").shows("Turn for Player 1");
}

#[test]
fn two_people_are_guided_through_swap2_and_find_it_again_after_a_restart() {
    let mut driver = gomoku(Rule::Freestyle, Opening::Swap2, ["human"; 2], "");
    driver.shows("Place an X, mark 1 of 3").keys("⏎↓⏎→⏎").shows("Turn for Player 2");
    survives_any_window(&mut driver);
    driver.wait(1000).click("Place two more").shows("mark 4 of 5").keys("→⏎→⏎");
    let mut driver = driver.restarted();
    driver.click("Continue").shows("Turn for Player 1").lacks("Place two more");
    driver.click("Play O").shows("X Player 2").shows("► O Player 1");
}

#[test]
fn the_machine_opens_and_chooses_under_swap2() {
    let mut driver = gomoku(Rule::Renju, Opening::Swap2, ["medium", "human"], "");
    driver.until("Play X").wait(1000).click("Play X").until("4.›").shows("► X Player 1");
    gomoku(Rule::Renju, Opening::Swap2, ["human", "medium"], "h8 a1 h9").until("► O Player 1");
}

#[test]
fn renju_is_passed_over_with_the_reason_until_the_board_is_for_five() {
    let mut driver = Driver::at_menu();
    driver.click("Settings").click("Rule").keys("→").shows("caro").shows("Renju is five in a row");
}

#[test]
fn the_looks_turn_the_board_and_the_arrows_with_it() {
    let mut driver = gomoku(Rule::Freestyle, Opening::Free, ["human"; 2], "a1 b2 g8 g9");
    driver.app.context.change_settings(|it| (it.looks.stones, it.looks.upward) = (true, true));
    driver.app.no_colour = true;
    insta::assert_snapshot!("stones", driver.screens());
    driver.keys("↑⏎").shows("played h9");
    driver.app.context.change_settings(|it| it.looks.numbers = true);
    driver.shows(" 4  5 ");
    survives_any_window(&mut driver);
}
