use std::collections::HashSet;
use std::time::Duration;

use noughts_engine::{Estimator, Limits, Machine, Stop};
use noughts_rules::{Game, Level, Mark, Rule, Shape, Status};

use crate::{choice, game, limits};

/// The first level's points in a hundred, over games with each side starting in turn.
fn score(shape: &str, rule: Rule, levels: [Level; 2], games: u64) -> u64 {
    let halves = (0..games).map(|seed| {
        let mut game = Game::new(shape.parse().expect("a valid game"), rule);
        let mut machines = levels.map(|level| Machine::new(level, seed));
        let first = Mark::after(seed as usize);
        let limits = limits(10_000);
        while let Some(mover) = game.position().to_move() {
            let cell = machines[usize::from(mover != first)].choose(game.position(), &limits);
            game.play(cell.expect("an unfinished game")).expect("a legal move");
        }
        match game.position().status() {
            Status::Won(winner) => 2 * u64::from(winner == first),
            _ => 1,
        }
    });
    50 * halves.sum::<u64>() / games
}

#[test]
fn on_gomoku_each_level_beats_the_one_below() {
    for pair in Level::ALL.windows(2) {
        let score = score("gomoku", Rule::Freestyle, [pair[1], pair[0]], 30);
        assert!(score >= 75, "{} scores {score}% against {}", pair[1], pair[0]);
    }
}

#[test]
fn every_level_finishes_games_on_odd_boards() {
    for shape in ["1,1,1", "5,1,2", "1,9,9", "26,2,3", "9,9,2", "4,4,4", "12,3,11"] {
        for (&level, &rule) in
            Level::ALL.iter().flat_map(|level| Rule::ALL.iter().map(move |rule| (level, rule)))
        {
            let score = score(shape, rule, [level, Level::Random], 2);
            assert!(level != Level::Best || score >= 50, "{shape} {rule}: {score}%");
        }
    }
}

#[test]
fn every_level_but_random_takes_a_win_over_a_block() {
    let game = game("classic", "9 5 8 7 2");
    for (&level, seed) in Level::ALL[1..].iter().cycle().zip(0..80) {
        assert_eq!(choice(level, seed, game.position()).to_string(), "c1", "{level}");
    }
}

#[test]
fn random_plays_every_empty_cell() {
    let game = game("classic", "9 5 8 7 2");
    let cells: HashSet<_> =
        (0..60).map(|seed| choice(Level::Random, seed, game.position())).collect();
    assert_eq!(cells, game.position().legal_moves().collect());
}

#[test]
fn medium_blocks_and_otherwise_takes_centre_corners_and_edges_in_order() {
    for (moves, expected) in [
        ("", "5"),
        ("5", "1"),
        ("5 1", "3"),
        ("1 5 9", "3"),
        ("1 5 2", "3"),
        ("7 5 8", "9"),
        ("5 1 3 7 4 6", "9"),
    ] {
        let game = game("classic", moves);
        assert_eq!(
            game.shape().cell_name(choice(Level::Medium, 0, game.position())),
            expected,
            "{moves}"
        );
    }
}

#[test]
fn easy_often_misses_a_block_and_hard_seldom_falls_for_a_fork() {
    let errors = |level, moves, right: &[&str]| {
        let game = game("classic", moves);
        let wrong = |&seed: &u64| {
            !right.contains(&choice(level, seed, game.position()).to_string().as_str())
        };
        (0..100).filter(wrong).count()
    };
    assert!((40..90).contains(&errors(Level::Easy, "1 5 2", &["c1"])));
    assert!((3..25).contains(&errors(Level::Hard, "1 5 9", &["b1", "a2", "c2", "b3"])));
    assert_eq!(errors(Level::Hard, "1 5 2", &["c1"]), 0);
}

#[test]
fn no_level_moves_in_a_finished_game() {
    let game = game("classic", "1 4 2 5 3");
    for &level in Level::ALL {
        assert_eq!(Machine::new(level, 0).choose(game.position(), &Limits::default()), None);
    }
}

#[test]
fn with_no_time_at_all_best_still_wins_or_blocks() {
    let stop = Stop::default();
    stop.stop();
    let stopped = Limits::default().with_time(Duration::MAX).with_stop(stop);
    for limits in [stopped, Limits::default().with_time(Duration::ZERO), limits(0)] {
        for (shape, moves, expected) in [
            ("gomoku", "a1 h8 b1 i8 c1 j9 d1", "e1"),
            ("gomoku", "a1 h8 b1 i8 c1 j8 d1 k8", "e1"),
            ("classic", "1 5 2", "c1"),
        ] {
            let cell = Machine::new(Level::Best, 0).choose(game(shape, moves).position(), &limits);
            assert_eq!(cell.unwrap().to_string(), expected);
        }
    }
}

#[test]
fn an_estimate_ranks_its_candidates_and_reports_each_depth() {
    let game = game("gomoku", "h8 a1 i8 a15 h9 o1");
    let mut depths = Vec::new();
    let estimate = Estimator::default()
        .estimate(game.position(), 3, &limits(50_000), |found| depths.push(found.depth));
    assert_eq!(depths, (1..=estimate.depth).collect::<Vec<_>>());
    assert_eq!(estimate.candidates.len(), 3);
    assert!(estimate.candidates.is_sorted_by(|a, b| a.chance >= b.chance));
    assert!(estimate.candidates[0].chance > 0.9);
}

#[test]
fn under_exact_no_level_from_medium_up_builds_a_run_that_cannot_win() {
    let game =
        Game::from_moves(Shape::GOMOKU, Rule::Exact, "c8 a1 d8 a3 e8 o1 g8 o3 h8 a15").unwrap();
    for (&level, seed) in [Level::Medium, Level::Hard, Level::Best].iter().cycle().zip(0..60) {
        let cell = Machine::new(level, seed).choose(game.position(), &limits(5_000)).unwrap();
        assert_ne!(cell.to_string(), "f8", "{level}");
    }
}

#[test]
fn more_threads_and_memory_than_there_are_still_give_a_move() {
    let limits = limits(20_000).with_threads(usize::MAX).with_memory_mb(usize::MAX);
    for shape in ["5,5,4", "gomoku"] {
        assert!(
            Machine::new(Level::Best, 0).choose(game(shape, "c3").position(), &limits).is_some()
        );
    }
}
