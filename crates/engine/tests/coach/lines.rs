use std::collections::HashSet;

use noughts_engine::coach::{Analyst, Line, Lines};
use noughts_engine::solver::Value;
use noughts_rules::{Game, Mark, Outcome, Position, Rule, Shape};

use crate::minimax::Minimax;
use crate::{after, limits, play_at_random, position};

fn end_of(start: &Position, line: &Line) -> Position {
    line.moves.iter().fold(start.clone(), |position, &cell| after(&position, cell))
}

/// Every line is legal, starts with a move of its own, and is no better than the one before.
fn check(found: &Lines) {
    let firsts: HashSet<_> = found.lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!(firsts.len(), found.lines.len(), "{found:?}");
    assert!(found.lines.is_sorted_by(|a, b| a.estimate >= b.estimate), "{found:?}");
    for line in &found.lines {
        let ended = end_of(&found.position, line).status().outcome();
        assert!(!line.is_proved() || ended.is_none() || ended == line.value.outcome(), "{line:?}");
        let is_certain = line.estimate == 0.0 || line.estimate == 1.0;
        assert_eq!(is_certain, matches!(line.value, Value::Win(..)), "{line:?}");
    }
}

#[test]
fn the_lines_of_tic_tac_toe_are_those_of_minimax() {
    let (mut minimax, mut analyst) = (Minimax::default(), Analyst::default());
    for start in minimax.positions_from(&position("3,3,3", "")).iter().step_by(7) {
        let found = analyst.lines(start, 5, &limits(1_000_000), |_| ());
        check(&found);
        assert_eq!(found.lines.len(), start.legal_moves().count().min(5));
        assert_eq!(minimax.of_move(start, found.lines[0].moves[0]), minimax.value(start));
        for line in &found.lines {
            let (outcome, plies) = minimax.of_move(start, line.moves[0]);
            assert_eq!(line.value.outcome(), Some(outcome));
            assert_eq!(end_of(start, line).status().outcome(), Some(outcome), "{start}");
            assert_eq!(line.moves.len(), plies, "{start}");
        }
    }
}

#[test]
fn lines_deepen_and_are_as_long_as_they_are_deep() {
    let mut depths = Vec::new();
    let start = position("gomoku", "h8 i9 h10 h9");
    let found = Analyst::default().lines(&start, 3, &limits(200_000), |found| {
        check(found);
        depths.push(found.lines[0].depth);
    });
    assert!(depths.is_sorted() && depths[0] == 1 && found.lines[0].depth >= 6, "{depths:?}");
    assert_eq!(found.lines.len(), 3);
    assert!(found.lines.iter().all(|line| line.moves.len() >= line.depth), "{found:?}");
    assert!(found.lines[0].verdict().starts_with("X ") && found.lines[0].verdict().ends_with('%'));
    assert!(found.nodes < 210_000, "{}", found.nodes);
}

#[test]
fn a_win_on_a_large_board_is_proved_and_played_to_its_end() {
    let start = position("gomoku", "h8 a1 i8 a15 h9 o1 i9 o15");
    let found = Analyst::default().lines(&start, 2, &limits(1_000_000), |_| ());
    assert_eq!(found.value.outcome(), Some(Outcome::Win(Mark::X)));
    for line in &found.lines {
        assert_eq!(line.basis(), "proved");
        assert_eq!(end_of(&start, line).status().outcome(), Some(Outcome::Win(Mark::X)));
    }
}

#[test]
fn beside_a_forced_block_the_other_lines_are_proved_losses() {
    let start = position("gomoku", "h8 g8 i8 a1 j8 a3 k8");
    let found = Analyst::default().lines(&start, 3, &limits(100_000), |_| ());
    assert_eq!(found.lines[0].moves[0].to_string(), "l8");
    let others: Vec<String> = found.lines[1..].iter().map(Line::verdict).collect();
    assert_eq!(others, ["X wins in 1 move"; 2]);
}

#[test]
fn an_empty_board_has_lines_that_do_not_mirror_each_other() {
    let found = Analyst::default().lines(&position("gomoku", ""), 3, &limits(20_000), |_| ());
    let off_centre =
        |line: &Line| line.moves[0].column().abs_diff(7) + line.moves[0].row().abs_diff(7);
    assert_eq!(found.lines.iter().map(off_centre).collect::<HashSet<_>>(), [0, 1, 2].into());
}

#[test]
fn lines_are_legal_under_every_rule_and_with_any_budget() {
    let (mut rng, mut analyst) = (fastrand::Rng::with_seed(16), Analyst::default());
    for rule in [Rule::Freestyle, Rule::Exact, Rule::Renju, Rule::Caro] {
        for (side, nodes) in [(5, 0), (7, 3_000), (9, 10_000), (9, 0), (11, 10_000)] {
            let mut game = Game::new(Shape::new(side, side, 5).expect("a shape"), rule);
            play_at_random(&mut game, rng.usize(..side * side / 2), &mut rng);
            let found = analyst.lines(game.position(), 4, &limits(nodes), check);
            check(&found);
            assert_eq!(found.lines.is_empty(), game.position().status().is_over());
        }
    }
}
