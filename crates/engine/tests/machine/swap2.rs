use noughts_engine::{Estimator, Machine};
use noughts_rules::{Choice, Level, Mark, Swap2Step, Turn};

use crate::{game, limits};

#[test]
fn the_machine_proposes_openings_that_a_longer_search_finds_nearly_level() {
    let tilt = |seed| {
        let (mut machine, mut position) =
            (Machine::new(Level::Best, seed), game("gomoku", "").position().clone());
        for _ in 0..3 {
            let turn = machine.take_turn(&position, Some(Swap2Step::PlaceThree), &limits(300_000));
            let Some(Turn::Place(cell)) = turn else { panic!("{turn:?}") };
            position.play(cell).unwrap();
        }
        let estimate = Estimator::default().estimate(&position, 1, &limits(200_000), |_| {});
        (estimate.candidates[0].chance - 0.5).abs()
    };
    let tilts: Vec<f32> = (0..6).map(tilt).collect();
    assert!(tilts.iter().sum::<f32>() < 0.6, "{tilts:?}");
}

#[test]
fn every_level_but_random_takes_the_better_side_in_either_seat() {
    for (moves, step, mark) in [
        ("h8 a1 i9", Swap2Step::ChooseOrPlace, Mark::X),
        ("a1 h8 o15", Swap2Step::ChooseOrPlace, Mark::O),
        ("h8 a1 i9 o1 i7", Swap2Step::Choose, Mark::X),
        ("a1 h8 o15 i9 a15", Swap2Step::Choose, Mark::O),
    ] {
        for level in [Level::Auto, Level::Easy, Level::Best] {
            let turn = Machine::new(level, 1).take_turn(
                game("gomoku", moves).position(),
                Some(step),
                &limits(30_000),
            );
            assert_eq!(turn, Some(Turn::Choose(Choice::Take(mark))), "{level} after {moves}");
        }
    }
}
