use std::time::Duration;

use noughts_engine::Limits;
use noughts_engine::coach::{Attempt, AttemptState, Difficulty, Exercise, PuzzleError};
use noughts_rules::{Cell, Outcome, Variant};

use crate::minimax::Minimax;

pub(crate) fn posed(exercise: Exercise) -> Attempt {
    exercise.pose(&Limits::default()).expect("the board has such an exercise")
}

pub(crate) fn tried(attempt: &Attempt, cell: Cell) -> Attempt {
    let mut attempt = attempt.clone();
    attempt.play(cell, &Limits::default()).expect("a legal move");
    attempt
}

#[test]
fn only_the_quickest_wins_are_right_and_a_refutation_runs_to_the_end() {
    let (mut minimax, mut slower) = (Minimax::default(), 0);
    for (seed, &difficulty) in (0..45).zip(Difficulty::ALL.iter().cycle()) {
        let start = posed(Exercise::Win(Variant::CLASSIC, difficulty, seed));
        let position = start.game().position();
        for cell in position.legal_moves() {
            let (attempt, value) = (tried(&start, cell), minimax.of_move(position, cell));
            let has_failed = attempt.state() == AttemptState::Failed;
            assert_eq!(has_failed, value != minimax.value(position), "{cell} in {position:?}");
            assert_eq!(attempt.tried(), Some(position.ply() + 1));
            if has_failed && value.0 == Outcome::Win(start.player()) {
                assert!(attempt.message().contains("more slowly"));
                slower += 1;
            } else if has_failed {
                assert_eq!(attempt.game().position().status().outcome(), Some(value.0));
            }
        }
    }
    assert!(slower > 0);
}

#[test]
fn trying_again_keeps_the_right_moves_and_drops_their_praise() {
    let start = posed(Exercise::Win(Variant::CLASSIC, Difficulty::Medium, 1));
    let hinted = |attempt: &Attempt| attempt.hint(&Limits::default()).unwrap().cell;
    let halfway = tried(&start, hinted(&start));
    assert!(halfway.message().starts_with("Right! "));

    let position = halfway.game().position();
    let miss = position.legal_moves().find(|&it| !position.wins_at(it, start.player())).unwrap();
    let mut failed = tried(&halfway, miss);
    assert_eq!((failed.wrong_move(), failed.right_moves()), (Some(miss), vec![hinted(&start)]));
    failed.try_again();
    assert_eq!(failed.game().position(), position);
    assert_eq!(
        failed.announcement(),
        format!("Try again. {} to play and win in 1.", start.player())
    );

    let mut solved = tried(&failed, hinted(&failed));
    assert_eq!(solved.announcement(), format!("Solved! {} wins.", start.player()));
    assert_eq!(solved.hint(&Limits::default()), None);
    solved.restart();
    assert_eq!(solved.game().main_line(), start.game().main_line());
}

#[test]
fn time_that_runs_out_is_an_error_and_never_another_answer() {
    let (exercise, none) = (Exercise::Daily(20_000), Limits::default().with_time(Duration::ZERO));
    assert_eq!(exercise.pose(&none).unwrap_err(), PuzzleError::OutOfTime);
    let mut attempt = posed(exercise);
    let cell = attempt.hint(&Limits::default()).unwrap().cell;
    assert_eq!(attempt.play(cell, &none), Err(PuzzleError::OutOfTime));
    assert_eq!(attempt.tried(), None);
}
