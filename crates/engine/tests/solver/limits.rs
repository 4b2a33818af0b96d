use std::time::Duration;

use noughts_engine::solver::{Solver, Value, Within};
use noughts_engine::{Limits, Stop};
use noughts_rules::Mark;

use crate::{empty, nodes, position};

#[test]
fn a_solve_that_runs_out_says_what_was_proved_and_names_no_move() {
    for limits in [nodes(3000), Limits::default().with_time(Duration::from_millis(20))] {
        let solution = Solver::new().solve(&empty("gomoku"), &limits, |_| ());
        assert_eq!((solution.value, solution.best), (Value::CannotWin(Mark::O), None));
    }
}

#[test]
fn strategy_stealing_is_not_claimed_under_exact() {
    let solution = Solver::new().solve(&position("gomoku", "exact", ""), &nodes(100), |_| ());
    assert_eq!(solution.value, Value::Unknown);
}

#[test]
fn a_limit_on_nodes_is_kept_and_repeatable() {
    let position = position("gomoku", "freestyle", "h8 i9 j8 g9");
    let [first, second] =
        [(); 2].map(|()| Solver::new().analyze(&position, &nodes(20_000), |_| ()));
    assert_eq!(first.nodes, 20_000);
    assert_eq!(first, second);
}

#[test]
fn the_stop_flag_ends_every_kind_of_call() {
    let (stop, position) = (Stop::default(), empty("9,9,5"));
    let limits = Limits::default().with_threads(2).with_stop(stop.clone());
    let mut solver = Solver::new();
    let solution = solver.solve(&position, &limits, |progress| {
        if progress.nodes > 5000 {
            stop.stop();
        }
    });
    assert_eq!(solution.value.outcome(), None);
    assert_eq!(solver.analyze(&position, &limits, |_| ()).nodes, 0);
    assert_eq!(solver.wins_within(&position, 21, &limits), Within::Unknown);
}

#[test]
fn hard_moves_do_not_starve_easy_ones() {
    // O must stop an open three. The moves that fail to are easy, and the others are far too hard.
    let position = position("gomoku", "freestyle", "h8 h9 i8 i9 j8");
    let analysis = Solver::new().analyze(&position, &nodes(60_000), |_| ());
    assert_eq!(analysis.moves.iter().filter(|entry| entry.value.plies() == Some(4)).count(), 218);
}

#[test]
fn what_was_proved_once_comes_cheaply_again() {
    let mut solver = Solver::new();
    let [first, second] =
        [(); 2].map(|()| solver.solve(&empty("7,4,4"), &Limits::default(), |_| ()));
    assert!(second.value == first.value && second.nodes < first.nodes / 20);
}

#[test]
fn a_solver_can_move_to_another_thread() {
    let mut solver = Solver::new();
    let thread =
        std::thread::spawn(move || solver.wins_within(&empty("classic"), 9, &Limits::default()));
    assert_eq!(thread.join().unwrap(), Within::No);
}
