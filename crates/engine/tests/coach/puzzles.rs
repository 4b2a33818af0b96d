use noughts_engine::Stop;
use noughts_engine::coach::{Difficulty, Puzzle, PuzzleError, Verdict};
use noughts_rules::{MoveError, Outcome, Rule, Status};

use crate::minimax::Minimax;
use crate::{after, game};

fn puzzle(
    shape: &str,
    rule: Rule,
    difficulty: Difficulty,
    seed: u64,
) -> Result<Puzzle, PuzzleError> {
    Puzzle::generate(shape.parse().expect("a valid game"), rule, difficulty, seed, &Stop::default())
}

#[test]
fn small_puzzles_and_the_verdict_on_every_move_agree_with_plain_minimax() {
    let mut minimax = Minimax::default();
    for (shape, rule) in [("classic", Rule::Freestyle), ("5,2,3", Rule::Exact)] {
        for (seed, &difficulty) in (0..24).zip(Difficulty::ALL.iter().cycle()) {
            let puzzle = puzzle(shape, rule, difficulty, seed).unwrap();
            let (position, won) = (puzzle.game().position(), Outcome::Win(puzzle.solver()));
            assert_eq!(minimax.value(position), (won, 2 * puzzle.wins_in() - 1));
            for cell in position.legal_moves() {
                let mut attempt = puzzle.clone();
                let answer = attempt.play(cell, &Stop::default()).unwrap();
                let (outcome, plies) = minimax.of_move(position, cell);
                assert_eq!(
                    answer.verdict != Verdict::Wrong,
                    outcome == won,
                    "{cell} in {position:?}"
                );
                if answer.verdict == Verdict::Wrong {
                    assert_eq!(attempt.game().position(), position);
                    let end =
                        answer.replies.iter().fold(after(position, cell), |at, &it| after(&at, it));
                    assert_eq!(minimax.value(&end).0, outcome, "the refutation holds");
                } else if plies < 2 * puzzle.wins_in() {
                    let left = minimax.value(attempt.game().position()).1;
                    assert_eq!(left, plies.saturating_sub(2), "the defence is the most stubborn");
                }
            }
        }
    }
}

#[test]
fn following_the_hints_solves_a_puzzle_in_the_moves_that_it_names() {
    for (shape, lengths) in [("classic", [1, 2, 3]), ("7,6,4", [2, 3, 4]), ("gomoku", [2, 3, 4])] {
        for (&difficulty, least) in Difficulty::ALL.iter().zip(lengths) {
            let mut puzzle = puzzle(shape, Rule::Freestyle, difficulty, 1).unwrap();
            let moves = puzzle.wins_in();
            assert!(moves == least || (moves, least) == (5, 4), "{shape} {difficulty}: {moves}");
            assert_eq!(puzzle.task(), format!("{} to play and win in {moves}", puzzle.solver()));
            for left in (1..=moves).rev() {
                // As a server does, which keeps nothing between moves.
                puzzle = Puzzle::resume(puzzle.game().clone(), puzzle.wins_in()).unwrap();
                let cell = puzzle.hint(&Stop::default()).unwrap().cell;
                let verdict = puzzle.play(cell, &Stop::default()).unwrap().verdict;
                assert_eq!(verdict, if left == 1 { Verdict::Solved } else { Verdict::Right });
            }
            assert_eq!(puzzle.game().position().status(), Status::Won(puzzle.solver()));
            assert_eq!(puzzle.hint(&Stop::default()), None);
        }
    }
}

#[test]
fn a_day_has_one_puzzle_and_the_next_week_another() {
    let daily = |day| Puzzle::daily(day, &Stop::default()).unwrap().game().position().clone();
    assert_eq!(daily(20_000), daily(20_000));
    assert_ne!(daily(20_000), daily(20_007));
}

#[test]
fn a_board_with_nothing_to_find_is_an_error() {
    for shape in ["1,1,1", "3,3,1", "2,2,2", "3,1,3"] {
        let error = puzzle(shape, Rule::Freestyle, Difficulty::Easy, 0).unwrap_err();
        assert_eq!(error, PuzzleError::NoneFound(shape.parse().unwrap()));
    }
}

#[test]
fn a_resumed_puzzle_takes_nothing_on_trust() {
    let mut false_claim = Puzzle::resume(game("classic", ""), 3).unwrap();
    let answer = false_claim.play("b2".parse().unwrap(), &Stop::default()).unwrap();
    assert_eq!(answer.verdict, Verdict::Wrong);
    assert!(answer.message.ends_with("only a draw."));
    assert!(Puzzle::resume(game("classic", ""), 0).is_none());
    assert!(Puzzle::resume(game("classic", ""), usize::MAX).is_none());
    assert!(Puzzle::resume(game("classic", "1 4 2 5 3"), 1).is_none());
}

#[test]
fn a_taken_cell_is_no_answer() {
    let (mut puzzle, cell) =
        (Puzzle::resume(game("classic", "5 2"), 3).unwrap(), "b2".parse().unwrap());
    assert_eq!(puzzle.play(cell, &Stop::default()), Err(MoveError::Taken(cell)));
}
