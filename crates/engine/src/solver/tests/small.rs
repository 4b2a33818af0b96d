//! Each search, and the whole solver, against plain minimax.

use fastrand::Rng;
use noughts_rules::Mark;

use super::minimax::{Case, Truth, agrees, cases, exact};
use crate::Limits;
use crate::solver::board::Board;
use crate::solver::budget::Budget;
use crate::solver::plan::Method;
use crate::solver::prover::Prover;
use crate::solver::question::Question;
use crate::solver::{Choice, Solver, Within};

fn wins(truth: Truth, question: Question, mover: Mark) -> Option<usize> {
    let (_, plies) = truth.filter(|truth| truth.0 == question.attacker)?;
    Some((plies + usize::from(mover == question.attacker)) / 2)
        .filter(|&n| n <= question.moves.into())
}

/// Returns how many claims were checked.
pub(super) fn check_searches(cases: impl Iterator<Item = Case>) -> usize {
    let mut prover = Prover::default();
    let mut proved = 0;
    for case in cases {
        let (position, mover) = (&case.position, case.position.to_move().unwrap());
        let board = Board::new(position, None);
        for attacker in Mark::BOTH {
            for question in [1, 2, 3, 4, usize::MAX].map(|moves| Question::within(attacker, moves))
            {
                for method in Method::all(&board, question) {
                    let budget = &mut Budget::new(&Limits::default());
                    let proof =
                        prover.run(method, position, &board, question, budget, u64::MAX).unwrap();
                    if !method.proves(proof, attacker) {
                        continue;
                    }
                    proved += 1;
                    let context = format!("{position:?} {question:?} {method:?} {proof:?}");
                    let claim =
                        Question { attacker, moves: proof.wins_in.unwrap_or(question.moves) };
                    assert!(claim.moves <= question.moves, "{context}");
                    assert_eq!(
                        wins(case.truth, claim, mover).is_some(),
                        proof.wins_in.is_some(),
                        "{context}"
                    );
                    if proof.wins_in.is_some() == (mover == attacker) {
                        let after = case.after(proof.cell.unwrap());
                        assert_eq!(
                            wins(after, claim, mover).is_some(),
                            mover == attacker,
                            "{context}"
                        );
                    }
                }
            }
        }
    }
    proved
}

#[test]
fn whatever_a_search_claims_on_its_own_is_true() {
    let proved = check_searches(cases(1, 1500, 9));
    assert!(proved > 25_000, "{proved}");
}

pub(super) fn check_solver(cases: impl Iterator<Item = Case>, limits: &Limits) {
    let mut solver = Solver::new();
    for case in cases {
        let position = &case.position;
        let analysis =
            solver.analyze(position, limits, |partial| assert!(agrees(partial.value, case.truth)));
        let found: Vec<_> = analysis.moves.iter().map(|entry| (entry.cell, entry.value)).collect();
        let expected: Vec<_> =
            case.moves.iter().map(|&(cell, truth)| (cell, exact(truth))).collect();
        assert_eq!((analysis.value, found), (exact(case.truth), expected), "{position:?}");

        let solution = solver.solve_distance(position, limits, |_| ());
        assert_eq!(solution.value, exact(case.truth), "{position:?}");
        assert_eq!(case.after(solution.best.unwrap()), case.truth, "{position:?}");
        let mut end = position.clone();
        assert!(solution.line.iter().all(|&cell| end.play(cell).is_ok()), "{position:?}");
        assert_eq!(end.status().outcome(), solution.value.outcome(), "{position:?}");
        assert!(
            solution.value.plies().is_none_or(|plies| plies == solution.line.len()),
            "{position:?}"
        );
    }
}

#[test]
fn values_distances_and_lines_match_minimax() {
    check_solver(cases(2, 2000, 8).chain(cases(3, 40, 12)), &Limits::default());
}

#[test]
fn they_match_with_the_smallest_table() {
    check_solver(cases(4, 1000, 9), &Limits::default().with_memory_mb(0));
}

#[test]
fn they_match_on_two_threads() {
    check_solver(cases(5, 500, 9), &Limits::default().with_threads(2));
}

#[test]
fn a_search_that_is_cut_short_says_nothing_false() {
    for (nodes, case) in (0..40).cycle().zip(cases(6, 1000, 9)) {
        let (position, limits) = (&case.position, Limits::default().with_nodes(nodes));
        let solution = Solver::new().solve(position, &limits, |_| ());
        assert!(agrees(solution.value, case.truth) && solution.nodes <= nodes, "{solution:?}");
        assert_eq!(solution.best.is_some(), solution.value.outcome().is_some(), "{solution:?}");
        assert!(
            solution.best.is_none_or(|best| agrees(solution.value, case.after(best))),
            "{solution:?}"
        );
        let analysis = Solver::new().analyze(position, &limits, |_| ());
        assert!(agrees(analysis.value, case.truth), "{analysis:?}");
        assert!(analysis.moves.iter().all(|m| agrees(m.value, case.after(m.cell))), "{analysis:?}");
    }
}

#[test]
fn wins_within_is_yes_from_the_exact_distance_on() {
    let mut solver = Solver::new();
    for case in cases(7, 300, 8) {
        let quickest = case.truth.filter(|truth| Some(truth.0) == case.position.to_move());
        for plies in 0..9 {
            match solver.wins_within(&case.position, plies, &Limits::default()) {
                Within::Yes(cell) => assert!(
                    case.after(cell).zip(quickest).is_some_and(|(a, q)| a.0 == q.0 && a.1 <= plies)
                ),
                Within::No => assert!(quickest.is_none_or(|truth| truth.1 > plies)),
                Within::Unknown => panic!("no limit was set"),
            }
        }
    }
}

#[test]
fn the_chosen_move_is_the_quickest_win_a_draw_or_the_longest_loss() {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(0));
    for case in cases(8, 1000, 8) {
        let choice = solver.choose(&case.position, &Limits::default(), &mut rng);
        assert!(
            matches!(choice, Choice::Proved(cell) if case.after(cell) == case.truth),
            "{:?}",
            case.position
        );
    }
}
