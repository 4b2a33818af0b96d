use std::fs;

use super::*;

#[test]
fn settings_are_remembered_and_shape_the_next_game() {
    let mut driver = Driver::at_menu();
    driver.click("Settings").keys("←↓←").shows("your own");
    driver.click("Player 1").keys("Ada q⏎").click("Who starts");
    let mut driver = driver.restarted();
    driver.click("Two players").shows("14×15, 5 in a row").shows("X Player 2").shows("O Ada q");
}

#[test]
fn k_shrinks_with_the_board() {
    let mut driver = Driver::at_menu();
    driver.click("Settings").keys("↓←↓←⎋").click("Two players").shows("2×2, 2 in a row");
}

#[test]
fn a_name_that_is_too_long_is_refused_and_kept_for_editing() {
    let mut driver = Driver::at_menu();
    driver.click("Settings").click("Player 2").keys(&"x".repeat(41)).keys("⏎");
    driver.shows("at most 40").shows("xxxx");
}

#[test]
fn a_game_continues_after_a_kill_and_its_result_is_kept_until_reset() {
    let mut driver = Driver::playing("classic", "human", "");
    driver.keys("1425");
    let mut driver = driver.restarted();
    driver.click("Continue").shows("Player 2 played 5.").keys("3");
    let mut driver = driver.restarted();
    driver.click("Continue").shows("There is no unfinished game.").click("Scores");
    insta::assert_snapshot!("scores", driver.screens());
    driver.click("Reset scores").keys("⏎").shows("Player 1 v Player 2");
    driver.click("Reset scores").keys("→⏎").shows("No games have been finished yet.");
}

#[test]
fn saving_asks_before_it_replaces_a_file() {
    let mut driver = Driver::playing("classic", "hard", "5 1");
    let path = driver.folder.path().join("mine.sgf");
    fs::write(&path, "precious").unwrap();
    driver.keys(&format!("f{}⏎", path.display())).shows("Cancel").keys("⏎");
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    driver.keys("⏎→⏎").shows("Saved to");
    let mut driver = driver.restarted();
    driver.click("Load").click("mine.sgf").shows("hard").shows("The machine played 1.");
}

#[test]
fn a_game_is_picked_from_a_file_of_several_and_its_names_stay_text() {
    let mut driver = Driver::at_menu();
    let games = "(;SZ[3];B[aa])(;SZ[3]PB[A\x1b[2Jda];B[cc])";
    fs::write(driver.folder.path().join("two.sgf"), games).unwrap();
    driver.click("Load").click("two.sgf").click("Game 2").click("Play O against the machine");
    driver.shows("The machine played 9.");
    driver.keys("o").click("two.sgf").click("Game 2").click("Two players");
    driver.shows("A[2Jda played 9.").lacks("\x1b");
}

#[test]
fn a_file_that_is_no_game_is_refused_by_name() {
    let mut driver = Driver::at_menu();
    fs::write(driver.folder.path().join("huge.sgf"), vec![b'('; 65 << 20]).unwrap();
    driver.sized(200, 24).click("Load").click("huge.sgf").shows("Cannot load").shows("64 MB");
}

#[test]
fn a_data_folder_that_cannot_be_written_is_mentioned_once_and_play_goes_on() {
    let mut driver = Driver::playing("classic", "human", "");
    fs::write(driver.folder.path().join("data"), "a file, not a folder").unwrap();
    driver.keys("1").shows("Cannot save").keys("42").lacks("Cannot save");
    driver.keys("53").wait(1000).sized(80, 40).shows("Player 1 wins!");
}

#[test]
fn the_presets_go_round_and_a_board_that_once_was_one_is_still_played() {
    let mut driver = Driver::at_menu();
    driver
        .click("Settings")
        .keys("→")
        .shows("5×5")
        .keys("→")
        .shows("10×10")
        .keys("→")
        .shows("Gomoku");
    let old = r#"{"version": 1, "game": "7,6,4"}"#;
    fs::write(driver.folder.path().join("data/settings.json"), old).unwrap();
    driver.restarted().click("Two players").shows("7×6, 4 in a row");
}
