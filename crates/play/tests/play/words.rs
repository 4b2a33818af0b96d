use std::time::Duration;

use noughts_play::{presets, wording};
use noughts_rules::Mark::*;

use super::*;

#[test]
fn two_players_of_one_name_are_told_apart() {
    let mut game = seated([Some(person("Sam")), Some(person("sam"))], false, "");
    play(&mut game, "1 4 2 5 3", at(0));
    assert_eq!(game.headline(Some(O)), "Sam (X) wins");
}

#[test]
fn a_clocks_face_shows_zero_only_when_the_flag_has_fallen() {
    let faces = [0, 1, 9_900, 9_901, 59_001, 3_723_000].map(Duration::from_millis);
    let expected = ["0:00.0", "0:00.1", "0:09.9", "0:10", "1:00", "1:02:03"];
    assert_eq!(faces.map(wording::time_left), expected);
}

#[test]
fn every_preset_is_valid_and_tic_tac_toe_comes_first() {
    assert_eq!((presets::boards().count(), presets::clocks().count()), (4, 3));
    assert_eq!(presets::boards().next(), Some(("Tic-tac-toe", Variant::CLASSIC.shape)));
}
