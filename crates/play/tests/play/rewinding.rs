use noughts_rules::record::{self, ReadOptions, Termination};
use noughts_rules::{Mark::*, Status};

use super::*;

#[test]
fn a_move_after_going_back_starts_a_new_line_and_keeps_the_old() {
    for back in [Action::TakeBack(1), Action::LookBack(1)] {
        let mut game = on_one_device("");
        play(&mut game, "5 1 9", at(0));
        act(&mut game, X, back).unwrap();
        play(&mut game, "2", at(0));
        let [old] = <[_; 1]>::try_from(game.game().other_lines()).unwrap();
        act(&mut game, X, Action::SwitchLine(old)).unwrap();
        assert_eq!(moves(&game), "519");
    }
}

#[test]
fn looking_back_leaves_a_result_in_the_score_and_a_take_back_removes_it() {
    let mut game = against_the_machine("");
    play(&mut game, "1 4 2 5 3", at(0));
    act(&mut game, X, Action::LookBack(3)).unwrap();
    assert_eq!((game.score().wins, game.machine_to_move()), ([1, 0], None));
    act(&mut game, X, Action::TakeBack(2)).unwrap();
    assert_eq!((game.score().wins, game.is_finished()), ([0, 0], false));
}

#[test]
fn a_finished_game_goes_on_as_a_new_one_with_the_score() {
    let mut game = on_two_devices("1m+0s");
    play(&mut game, "1 4 2 5", at(0));
    game.tick(at(60));
    assert_eq!(act(&mut game, X, Action::TakeBack(2)), Err(ActionError::GameOver));
    let next = game.continued(3, at(100));
    assert_eq!((moves(&next), next.status()), ("142".into(), Status::Playing));
    assert_eq!((next.score().wins, next.deadline()), ([0, 1], Some((O, at(160)))));
}

#[test]
fn a_resignation_after_a_take_back_is_saved_as_the_result() {
    let mut game = against_the_machine("");
    play(&mut game, "1 4 2 5 9 6", at(0));
    act(&mut game, X, Action::TakeBack(4)).unwrap();
    act(&mut game, X, Action::Resign).unwrap();
    let sgf = game.record(at(0)).to_sgf();
    let record = record::read(sgf.as_bytes(), ReadOptions::default()).unwrap().record;
    assert_eq!((record.termination(), record.game.ply()), (Some(Termination::Resignation), 4));
    assert_eq!(Player::recorded(&record, O), MACHINE);
}
