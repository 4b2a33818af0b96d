//! Each search, and the whole solver, against plain minimax on random small positions.

use std::collections::HashMap;

use fastrand::Rng;
use noughts_rules::{Cell, Mark, Position, Rule, Shape, Status};

use super::board::Board;
use super::budget::Budget;
use super::plan::Method;
use super::prover::Prover;
use super::question::Question;
use super::{Choice, Distance, Solver, Value, Within};
use crate::Limits;

/// The winner and the plies to the end, or `None` for a draw.
type Truth = Option<(Mark, usize)>;

/// Minimax with a memory and no pruning at all.
#[derive(Default)]
struct Minimax(HashMap<(u128, u128), Truth>);

impl Minimax {
    fn value(&mut self, position: &Position) -> Truth {
        self.search(position, (0, 0), &position.legal_moves().collect::<Vec<_>>())
    }

    fn search(&mut self, position: &Position, added: (u128, u128), cells: &[Cell]) -> Truth {
        let mover = match position.status() {
            Status::Won(winner) => return Some((winner, 0)),
            Status::Draw => return None,
            Status::Playing => Mark::after(position.ply()),
        };
        if let Some(&truth) = self.0.get(&added) {
            return truth;
        }
        let free = (0..cells.len()).filter(|at| (added.0 | added.1) >> at & 1 == 0);
        let truths = free.map(|at| self.after(position, added, cells, at));
        let truth = truths.max_by_key(|&truth| worth(truth, mover)).flatten();
        self.0.insert(added, truth);
        truth
    }

    fn after(
        &mut self,
        position: &Position,
        added: (u128, u128),
        cells: &[Cell],
        at: usize,
    ) -> Truth {
        let mut next = position.clone();
        next.play(cells[at]).unwrap();
        let truth = self.search(&next, (added.1, added.0 | 1 << at), cells);
        truth.map(|(winner, plies)| (winner, plies + 1))
    }
}

fn worth(truth: Truth, mover: Mark) -> isize {
    truth
        .map_or(0, |(winner, plies)| (1000 - plies as isize) * if winner == mover { 1 } else { -1 })
}

fn exact(truth: Truth) -> Value {
    truth.map_or(Value::Draw, |(winner, plies)| Value::Win(winner, Distance::Exactly(plies)))
}

/// Whether all that `value` says is true.
fn agrees(value: Value, truth: Truth) -> bool {
    match value {
        Value::Unknown => true,
        Value::CannotWin(mark) => exact(truth).rules_out_win_for(mark),
        Value::Win(mark, Distance::AtMost(most)) => {
            truth.is_some_and(|t| t.0 == mark && t.1 <= most)
        }
        _ => value == exact(truth),
    }
}

struct Case {
    position: Position,
    truth: Truth,
    moves: Vec<(Cell, Truth)>,
}

impl Case {
    /// A position with few empty cells. Most moves on the way make no threat, so that much is
    /// still open at the end.
    fn random(rng: &mut Rng, most_empty: usize) -> Case {
        let position =
            std::iter::repeat_with(|| random_position(rng, most_empty)).flatten().next().unwrap();
        let cells: Vec<Cell> = position.legal_moves().collect();
        let mut minimax = Minimax::default();
        let truth = minimax.value(&position);
        let moves =
            (0..cells.len()).map(|at| (cells[at], minimax.after(&position, (0, 0), &cells, at)));
        Case { moves: moves.collect(), position, truth }
    }

    fn after(&self, cell: Cell) -> Truth {
        self.moves.iter().find(|entry| entry.0 == cell).unwrap().1
    }
}

fn random_position(rng: &mut Rng, most_empty: usize) -> Option<Position> {
    let side = if rng.u8(..8) == 0 { 9 } else { 6 };
    let k = *rng.choice(&[1, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5])?;
    let shape = Shape::new(rng.usize(1..=side), rng.usize(1..=side), k).ok()?;
    let mut position = Position::new(shape, *rng.choice(Rule::ALL)?);
    let empty = rng.usize(most_empty - 3..=most_empty);
    let mut cells: Vec<Cell> = shape.cells().collect();
    rng.shuffle(&mut cells);
    if rng.bool() {
        // Leave the empty cells close together.
        let spot = cells[0];
        cells.sort_by_key(|c| {
            std::cmp::Reverse(c.row().abs_diff(spot.row()).max(c.column().abs_diff(spot.column())))
        });
    }
    while cells.len() > empty {
        let mover = position.to_move()?;
        let is_calm = |&cell: &Cell| {
            let mut next = position.clone();
            next.play(cell) == Ok(Status::Playing) && !cells.iter().any(|&c| next.wins_at(c, mover))
        };
        let at = cells.iter().position(is_calm).unwrap_or(0);
        position.play(cells.remove(at)).ok()?;
    }
    position.to_move().map(|_| position)
}

fn cases(seed: u64, count: usize, most_empty: usize) -> impl Iterator<Item = Case> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| Case::random(&mut rng, most_empty))
}

fn wins(truth: Truth, question: Question, mover: Mark) -> Option<usize> {
    let (_, plies) = truth.filter(|truth| truth.0 == question.attacker)?;
    Some((plies + usize::from(mover == question.attacker)) / 2)
        .filter(|&n| n <= question.moves.into())
}

#[test]
fn whatever_a_search_claims_on_its_own_is_true() {
    let mut prover = Prover::default();
    let mut proved = 0;
    for case in cases(1, 1500, 9) {
        let (position, mover) = (&case.position, case.position.to_move().unwrap());
        let board = Board::new(position, None);
        for attacker in Mark::BOTH {
            for question in [1, 2, 3, 4, usize::MAX].map(|moves| Question::within(attacker, moves))
            {
                for method in Method::all(&board, question) {
                    let budget = &mut Budget::new(&Limits::default());
                    let answer =
                        prover.run(method, position, &board, question, budget, u64::MAX).unwrap();
                    if !method.proves(answer, attacker) {
                        continue;
                    }
                    proved += 1;
                    let context = format!("{position:?} {question:?} {method:?} {answer:?}");
                    let claim =
                        Question { attacker, moves: answer.wins_in.unwrap_or(question.moves) };
                    assert!(claim.moves <= question.moves, "{context}");
                    assert_eq!(
                        wins(case.truth, claim, mover).is_some(),
                        answer.wins_in.is_some(),
                        "{context}"
                    );
                    if answer.wins_in.is_some() == (mover == attacker) {
                        let after = case.after(answer.cell.unwrap());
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
    assert!(proved > 40_000, "{proved}");
}

fn check_solver(cases: impl Iterator<Item = Case>, limits: &Limits) {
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
