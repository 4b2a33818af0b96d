use std::time::Duration;

use noughts_engine::coach::{Attempt, AttemptState, Difficulty, Exercise, Puzzle, PuzzleError};
use noughts_engine::solver::{Solver, Within};
use noughts_engine::{Limits, Stop};
use noughts_rules::{Cell, Outcome, Position, Rule, Status, Variant};

use crate::after;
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

/// Solves `attempt` by its hints, or where it has none, by trying every move.
pub(crate) fn solved(mut attempt: Attempt) -> Attempt {
    while attempt.state() == AttemptState::Open {
        let hint = attempt.hint(&Limits::default()).map(|hint| hint.cell);
        let cells =
            hint.map_or_else(|| attempt.game().position().legal_moves().collect(), |it| vec![it]);
        let mut tries = cells.into_iter().map(|cell| tried(&attempt, cell));
        attempt = tries.find(|it| it.state() != AttemptState::Failed).expect("a right move");
    }
    attempt
}

pub(crate) fn variant(shape: &str) -> Variant {
    Variant::new(shape.parse().expect("a valid game"), Rule::Freestyle)
}

/// Whether the side that has just moved wins in `moves` more, whatever the reply.
fn wins_after(solver: &mut Solver, position: &Position, moves: usize) -> bool {
    let is_lost = |cell| {
        let within = solver.wins_within(
            &after(position, cell),
            (2 * moves).saturating_sub(1),
            &Limits::default(),
        );
        matches!(within, Within::Yes(_))
    };
    position.status() != Status::Draw && position.legal_moves().all(is_lost)
}

#[test]
fn at_most_three_first_moves_win_a_puzzle_in_time_and_its_label_is_true() {
    for (shape, seeds) in
        [("classic", 12), ("4,4,4", 3), ("5,5,4", 6), ("7,6,4", 3), ("10,10,5", 2)]
    {
        for (seed, &difficulty) in (0..seeds).zip(Difficulty::ALL.iter().cycle()) {
            let Variant { shape, rule, .. } = variant(shape);
            let puzzle = Puzzle::generate(shape, rule, difficulty, seed, &Stop::default()).unwrap();
            let (position, moves, solver) =
                (puzzle.game().position(), puzzle.wins_in(), &mut Solver::new());
            let solves = |&cell: &Cell| wins_after(solver, &after(position, cell), moves - 1);
            let solutions = position.legal_moves().filter(solves).count();
            assert!((1..=3).contains(&solutions), "{solutions} in {position:?}");
            let quicker =
                solver.wins_within(position, (2 * moves).saturating_sub(3), &Limits::default());
            assert_eq!(quicker, Within::No);

            let attempt = posed(Exercise::Win(position.variant(), difficulty, seed));
            let label = Difficulty::ALL[(moves + usize::from(shape.k() <= 3)).clamp(2, 4) - 2];
            assert_eq!(attempt.subtitle(), label.to_string());
            assert_eq!(attempt.message().is_empty(), label == difficulty);
        }
    }
}

#[test]
fn a_defence_puzzle_has_one_right_move_and_every_other_is_shown_losing() {
    let mut minimax = Minimax::default();
    for (shape, seeds) in [("classic", 9), ("5,5,4", 3), ("10,10,5", 2)] {
        for (seed, &difficulty) in (0..seeds).zip(Difficulty::ALL.iter().cycle()) {
            let start = posed(Exercise::Defence(variant(shape), difficulty, seed));
            let (position, lost) = (start.game().position(), Status::Won(start.player().other()));
            let tries = position.legal_moves().map(|cell| tried(&start, cell));
            let (right, wrong): (Vec<_>, Vec<_>) =
                tries.partition(|it| it.state() == AttemptState::Solved);
            assert_eq!(right.len(), 1, "{position:?}");
            assert!(wrong.iter().all(|it| it.game().position().status() == lost), "{position:?}");
            assert_eq!(right[0].right_moves(), [start.hint(&Limits::default()).unwrap().cell]);
            if shape == "classic" {
                assert_ne!(Status::from(minimax.value(right[0].game().position()).0), lost);
            }
        }
    }
}

#[test]
fn a_refutation_that_claims_a_win_shows_it_and_has_words_for_each_move() {
    let start = posed(Exercise::Win(variant("7,6,4"), Difficulty::Medium, 481_836_886));
    let tries = start.game().position().legal_moves().map(|cell| tried(&start, cell));
    let losses: Vec<_> = tries.filter(|it| it.message().contains("force a win")).collect();
    assert!(!losses.is_empty());
    for attempt in losses {
        assert_eq!(attempt.game().position().status(), Status::Won(start.player().other()));
        assert!(attempt.caption(attempt.game().ply()).unwrap().ends_with("Wins now."));
    }
}

#[test]
fn every_day_has_a_puzzle_of_its_difficulty() {
    for exercise in (20_806..20_820).map(Exercise::Daily) {
        assert_eq!(posed(exercise).subtitle(), exercise.difficulty().to_string());
    }
}

#[test]
fn a_board_on_which_nearly_every_move_wins_is_answered() {
    for (shape, &difficulty) in
        ["10,10,2", "26,26,2", "26,26,3"].into_iter().zip(Difficulty::ALL.iter().rev())
    {
        let made = Exercise::Win(variant(shape), difficulty, 0).pose(&Limits::default());
        assert!(matches!(made, Ok(_) | Err(PuzzleError::NoneFound(_))));
    }
}

#[test]
fn a_streak_gets_harder_and_ends_at_a_wrong_move() {
    let mut attempt = posed(Exercise::Streak(5, 0));
    for done in 1..=8 {
        assert_eq!(attempt.hint(&Limits::default()), None);
        attempt = solved(attempt);
        assert_eq!(attempt.subtitle(), format!("{done} solved"));
        attempt = posed(attempt.next(0).unwrap().1);
    }
    let kinds = [0, 2, 6, 8, 11, 15, u32::MAX].map(|solved| Exercise::Streak(5, solved));
    assert!(kinds.is_sorted_by_key(|it| (it.variant().shape.area(), it.difficulty())));

    let position = attempt.game().position();
    let mut ended = position
        .legal_moves()
        .map(|cell| tried(&attempt, cell))
        .find(|it| !it.can_try_again())
        .unwrap();
    ended.try_again();
    assert!(ended.message().ends_with("Your streak ends at 8."));
    assert_eq!(ended.next(9), Some(("New streak", Exercise::Streak(9, 0))));
}
