//! The searches against each other, on positions too large for minimax. They share no cut-off but
//! the pairing test, and only here do zones run deep, sets take several words and threads meet.

use fastrand::Rng;
use noughts_rules::{Cell, Mark, Position, Rule, Shape, Status};

use crate::Limits;
use crate::solver::board::Board;
use crate::solver::budget::Budget;
use crate::solver::plan::Method;
use crate::solver::prover::Prover;
use crate::solver::question::Question;

/// Up to `marks` marks within three cells of a random one, and no threat.
fn scattered(shape: Shape, marks: usize, rng: &mut Rng) -> Position {
    let mut position = Position::new(shape, *rng.choice(Rule::ALL).unwrap());
    let spot = shape.cell_at(rng.usize(..shape.area())).unwrap();
    let is_near = |cell: &Cell| {
        cell.row().abs_diff(spot.row()).max(cell.column().abs_diff(spot.column())) <= 3
    };
    let mut cells: Vec<Cell> = shape.cells().filter(is_near).collect();
    rng.shuffle(&mut cells);
    for cell in cells.into_iter().take(marks) {
        let (mut next, mover) = (position.clone(), position.mover());
        if next.play(cell) == Ok(Status::Playing)
            && !shape.cells().any(|cell| next.wins_at(cell, mover))
        {
            position = next;
        }
    }
    position
}

/// Returns how often two methods both proved a win, and how often both proved a hold.
fn compare(
    games: &[(&str, usize)],
    moves: &[usize],
    count: usize,
    nodes: u64,
    limits: &Limits,
) -> [usize; 2] {
    let (mut rng, mut prover, mut agreed) = (Rng::with_seed(nodes), Prover::default(), [0, 0]);
    for &(game, marks) in games.iter().cycle().take(count) {
        let position = scattered(game.parse().unwrap(), rng.usize(marks / 2..=marks), &mut rng);
        let board = Board::new(&position, None);
        let question =
            Question::within(*rng.choice(&Mark::BOTH).unwrap(), *rng.choice(moves).unwrap());
        let verdicts = Method::all(&board, question).into_iter().filter_map(|method| {
            let proof =
                prover.run(method, &position, &board, question, &mut Budget::new(limits), nodes)?;
            method.proves(proof, question.attacker).then_some((method, proof.wins_in.is_some()))
        });
        let verdicts: Vec<(Method, bool)> = verdicts.collect();
        assert!(
            verdicts.windows(2).all(|pair| pair[0].1 == pair[1].1),
            "{position:?} {question:?} {verdicts:?}"
        );
        let is_depth_first = |verdict: &&(Method, bool)| matches!(verdict.0, Method::DepthFirst(_));
        if (1..verdicts.len()).contains(&verdicts.iter().filter(is_depth_first).count()) {
            agreed[usize::from(!verdicts[0].1)] += 1;
        }
    }
    agreed
}

const MIDDLING: &[(&str, usize)] =
    &[("5,5,4", 8), ("6,5,4", 10), ("4,7,4", 8), ("6,6,4", 14), ("7,7,5", 24), ("9,2,3", 4)];

#[test]
fn the_searches_agree_on_middling_boards() {
    let agreed = compare(MIDDLING, &[4, 6, usize::MAX, usize::MAX], 600, 5000, &Limits::default());
    assert!(agreed.iter().all(|&count| count > 80), "{agreed:?}");
}

#[test]
fn they_agree_on_two_threads_with_the_smallest_table() {
    let limits = Limits::default().with_threads(2).with_memory_mb(0);
    let agreed = compare(MIDDLING, &[usize::MAX], 200, 6000, &limits);
    assert!(agreed.iter().all(|&count| count > 15), "{agreed:?}");
}

#[test]
fn they_agree_on_short_wins_on_wide_boards() {
    let games = [
        ("9,9,4", 8),
        ("11,11,5", 20),
        ("15,12,5", 24),
        ("14,14,4", 8),
        ("20,15,4", 8),
        ("26,26,6", 36),
    ];
    let agreed = compare(&games, &[3, 4, 5], 180, 400, &Limits::default());
    assert!(agreed.iter().all(|&count| count > 15), "{agreed:?}");
}
