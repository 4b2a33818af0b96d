use noughts_engine::Limits;
use noughts_engine::solver::{Distance, Solver, Value};
use noughts_rules::{Mark, Outcome, Position, Status};

use crate::{empty, nodes, position};

fn outcome(position: &Position, limits: &Limits) -> Option<Outcome> {
    Solver::new().solve(position, limits, |_| ()).value.outcome()
}

#[test]
fn empty_boards_have_their_published_values() {
    let draws = "3,3,3 4,4,4 5,5,4 7,4,4 4,7,4 6,6,5 7,7,5 9,6,6 6,9,6 7,7,6";
    let wins = "1,1,1 2,2,2 4,3,3 4,4,3 26,26,3 6,5,4 5,6,4 6,6,4";
    for (games, result) in [(draws, Outcome::Draw), (wins, Outcome::Win(Mark::X))] {
        for game in games.split(' ') {
            assert_eq!(outcome(&empty(game), &nodes(500_000)), Some(result), "{game}");
        }
    }
}

#[test]
fn the_largest_board_is_solved_where_k_is_small_or_large() {
    assert_eq!(outcome(&empty("26,26,4"), &nodes(200_000)), Some(Outcome::Win(Mark::X)));
    for rule in ["freestyle", "exact"] {
        assert_eq!(outcome(&position("26,26,9", rule, ""), &nodes(5000)), Some(Outcome::Draw));
    }
}

#[test]
fn two_threads_prove_the_same_values() {
    let limits = Limits::default().with_threads(2);
    assert_eq!(outcome(&empty("7,4,4"), &limits), Some(Outcome::Draw));
    assert_eq!(outcome(&empty("10,10,4"), &limits), Some(Outcome::Win(Mark::X)));
}

/// Each row holds a game, a rule, moves, the result and `cell:result:plies` for every legal move,
/// all from a separate exhaustive search.
#[test]
fn every_ending_matches_move_for_move_with_its_distances() {
    let rows: Vec<&str> = include_str!("endings.tsv").lines().collect();
    assert_eq!(rows.len(), 167);
    let mut solver = Solver::new();
    for row in rows {
        let [game, rule, moves, result, values] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let position = position(game, rule, moves);
        let analysis = solver.analyze(&position, &Limits::default(), |_| ());
        let found = analysis.moves.iter().map(|entry| {
            let plies = entry.value.plies().map_or("-".into(), |plies| plies.to_string());
            format!("{}:{}:{plies}", entry.cell, entry.value.outcome().unwrap())
        });
        assert_eq!(found.collect::<Vec<_>>().join(" "), values, "{row}");
        assert_eq!(analysis.value.outcome(), result.parse().ok(), "{row}");
        assert_eq!(outcome(&position, &Limits::default()), result.parse().ok(), "{row}");
    }
}

/// Each row holds the moves of a gomoku position that the engine Rapfi rates as won for the side to
/// move, the plies that it needs, and its move.
#[test]
fn gomoku_tactics_are_proved_and_their_lines_end_in_five() {
    for row in include_str!("tactics.tsv").lines() {
        let mut position = position("gomoku", "freestyle", row.split('\t').next().unwrap());
        let mover = position.to_move().unwrap();
        let solution = Solver::new().solve(&position, &nodes(1_000_000), |_| ());
        let Value::Win(winner, distance) = solution.value else { panic!("{row}") };
        assert!(winner == mover && solution.line.len() <= distance.at_most(), "{row}");
        assert!(solution.line.iter().all(|&cell| position.play(cell).is_ok()), "{row}");
        assert_eq!(position.status(), Status::Won(mover), "{row}");
    }
}

#[test]
fn three_in_a_row_is_solved_at_once_on_every_board() {
    for (width, height) in (1..=26).flat_map(|width| (3..=26).map(move |height| (width, height))) {
        let is_draw = width < 3 || (width, height) == (3, 3);
        let expected = if is_draw { Outcome::Draw } else { Outcome::Win(Mark::X) };
        let game = format!("{width},{height},3");
        assert_eq!(outcome(&empty(&game), &nodes(1000)), Some(expected), "{game}");
    }
}

#[test]
fn a_run_of_six_wins_at_once_only_under_freestyle() {
    let moves = "a1 a9 b1 c9 c1 e11 e1 g13 f1 o15";
    let solve = |rule| Solver::new().solve(&position("gomoku", rule, moves), &nodes(2000), |_| ());
    assert_eq!(solve("freestyle").value, Value::Win(Mark::X, Distance::Exactly(1)));
    assert_ne!(solve("exact").value.plies(), Some(1));
}

#[test]
fn a_finished_game_has_its_result_and_no_move() {
    let won = position("classic", "freestyle", "1 4 2 5 3");
    let solution = Solver::new().solve(&won, &Limits::default(), |_| ());
    assert_eq!((solution.value, solution.best), (Value::Win(Mark::X, Distance::Exactly(0)), None));
    assert!(Solver::new().analyze(&won, &Limits::default(), |_| ()).moves.is_empty());
}
