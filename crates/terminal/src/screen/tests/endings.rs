use super::*;

#[test]
fn a_person_can_resign_even_while_the_machine_thinks() {
    let mut driver = Driver::playing("classic", "medium", "");
    driver.keys("1x⏎").lacks("resigned").keys("x→⏎").shows("Player 1 resigned.");
    driver.wait(5000).shows("The machine wins!").lacks("played");
    driver.restarted().click("Continue").shows("There is no unfinished game.");
}

#[test]
fn a_draw_at_one_keyboard_is_offered_and_then_declined_or_accepted() {
    let mut driver = Driver::playing("classic", "human", "5");
    driver.keys("=").shows("Player 2 offers a draw.").keys("⏎").shows("declined the draw");
    driver.keys("=").click("Accept the draw").shows("accepted the draw").shows("It's a draw");
}

#[test]
fn the_draw_is_offered_once_no_line_can_be_made_and_only_then_does_the_machine_take_it() {
    Driver::playing("classic", "best", "5 1").keys("=").shows("declined the");
    let mut driver = Driver::playing("classic", "best", "5 1 2 8 7 3 4 6");
    driver.shows("Neither side").shows("= draw").keys("=").shows("by agreement");
}

#[test]
fn a_resigned_game_goes_on_from_any_move_as_a_new_one() {
    let mut driver = Driver::playing("classic", "human", "5 1 9");
    driver.keys("x→⏎,").shows("Looking back").keys("3").shows("Player 1 played 3.");
    driver.keys("x→⏎").click("Play on from here").shows("Turn for Player 2");
    assert_eq!(driver.app.context.setup.store.scores()[0].wins, 2);
}

#[test]
fn a_saved_game_keeps_its_ending() {
    let mut driver = Driver::playing("classic", "hard", "5 1");
    let path = driver.folder.path().join("lost.sgf");
    driver.keys("x→⏎").keys(&format!("f{}⏎", path.display()));
    driver.restarted().click("Load").click("lost.sgf").shows("Player 1 resigned.");
}
