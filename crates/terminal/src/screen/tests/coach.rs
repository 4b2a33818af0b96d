use insta::assert_snapshot;
use noughts_engine::coach::Difficulty;
use noughts_rules::Shape;

use super::layout::survives_any_window;
use super::*;
use crate::Puzzles;

#[test]
fn a_hint_gives_its_reason_and_moves_the_highlight() {
    let mut driver = Driver::playing("classic", "human", "1 5 2");
    driver.keys("t").until("Play 3.").shows("Blocks");
    assert_snapshot!("hint", driver.screens());
    driver.keys("⏎").shows("Player 2 played 3.").lacks("Blocks");
}

#[test]
fn the_values_fill_in_and_follow_a_rewind() {
    let mut driver = Driver::playing("classic", "human", "5 2");
    driver.keys("e↓").until("win in 3").until_gone("Analysing");
    assert_snapshot!("values", driver.screens());
    survives_any_window(&mut driver);
    driver.keys(",").lacks("win in").until("loss in 3");
    driver.keys("e").lacks("loss in");
}

#[test]
fn estimates_are_marked_as_such_and_do_not_block_a_move() {
    let mut driver = Driver::playing("gomoku", "human", "h7 i9");
    driver.keys("e").until("estimate").keys("e⏎").shows("Player 1 played h8.");
}

#[test]
fn a_review_opens_at_the_losing_move_and_offers_to_try_again() {
    let mut driver = Driver::playing("classic", "human", "5 2 1 9 7 4");
    driver.keys("3").wait(1000).click("Review").until("decided the game");
    assert_snapshot!("review", driver.screens());
    survives_any_window(&mut driver);
    driver.click("Show the win").until("How the win goes").keys("⎋").shows("2. O 2");
    driver.click("Summary").shows("╭ Summary").keys("⎋→").shows("3. X 1").keys("←");
    driver.click("Try again as O").shows("Your turn").shows("Move 1 of 7").shows("best");
    driver.keys("1").until("The machine played");
}

#[test]
fn a_review_on_a_larger_board_has_a_graph_that_picks_moves() {
    let mut driver = Driver::playing("4,4,3", "human", "b2 a1 a4 d4 c2 a2 d2");
    driver.keys("c").until_gone("Reviewing").shows("X ").shows("███");
    survives_any_window(&mut driver);
    driver.keys("⇱").shows("The start").click("█").shows("1. X b2");
}

#[test]
fn there_is_nothing_to_review_on_an_empty_board() {
    Driver::playing("classic", "human", "").keys("c").shows("no moves to review");
}

#[test]
fn a_wrong_answer_to_a_puzzle_is_refuted_and_hints_lead_to_the_win() {
    let puzzles = Puzzles::new(Shape::CLASSIC, Rule::Freestyle, Difficulty::Medium);
    let (limits, folder) = (Limits::default(), tempfile::tempdir().unwrap());
    let attempt = puzzles
        .first(&mut Setup::new(Store::at(folder.path()), limits.clone(), 1))
        .pose(&limits)
        .unwrap();
    let is_wrong = |&cell: &_| {
        let mut tried = attempt.clone();
        tried.play(cell, &limits).is_ok() && tried.headline() == "Not that one"
    };
    let wrong = attempt.game().position().legal_moves().find(is_wrong).unwrap();

    let mut driver =
        Driver::start(tempfile::tempdir().unwrap(), |setup| App::solving(puzzles, setup));
    driver.until("to play and win in").keys(&Shape::CLASSIC.cell_name(wrong)).until("Not that one");
    survives_any_window(&mut driver);
    let mut refuted = attempt.clone();
    refuted.play(wrong, &limits).unwrap();
    driver.sized(200, 40).keys("⇱");
    for number in refuted.tried().unwrap()..=refuted.game().ply() {
        driver.shows(&refuted.caption(number).unwrap()[..10]).keys("→");
    }
    driver.sized(80, 24).click("Try again").shows(&attempt.headline());
    while !driver.screen().contains("Solved!") {
        driver.keys("t").until("play here").keys("⏎").until_gone("Checking");
    }
    driver.wait(1000).click("A harder one").until("to play and win in").lacks("Solved!");
}

#[test]
fn a_board_that_has_no_puzzles_says_so() {
    let mut driver = Driver::at_menu();
    driver.app.context.settings.game = "1,1,1".parse().unwrap();
    driver
        .click("Lessons")
        .click("Puzzles")
        .until("No puzzle was found")
        .keys("⏎")
        .shows("Defence puzzles");
}

#[test]
fn trying_again_says_so_when_it_swaps_the_sides() {
    let mut driver = Driver::playing("classic", "easy", "5 2 1 9 7 4");
    driver.keys("3").wait(1000).click("Review").until("decided the game");
    driver.click("Swap sides and try as O").shows("O Player 1").shows("Your turn");
}
