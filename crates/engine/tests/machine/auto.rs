#[path = "../../examples/auto_table/scripted.rs"]
mod scripted;

use std::collections::HashSet;

use noughts_engine::{Machine, Strength};
use noughts_rules::{Cell, Level, Mark, Position, Rule, Status, Variant};

use crate::{game, limits};

fn choice(strength: f32, seed: u64, position: &Position) -> Cell {
    let mut machine = Machine::new(Level::Auto, seed).with_strength(Strength::new(strength));
    machine.choose(position, &limits(2_000)).expect("an unfinished game")
}

#[test]
fn every_scripted_player_scores_about_half_once_it_has_settled() {
    for (shape, games) in [("classic", 100), ("5,5,4", 60), ("gomoku", 40)] {
        let variant = Variant::new(shape.parse().unwrap(), Rule::Freestyle);
        for player in scripted::PLAYERS {
            let (score, _) = player.meet_auto(variant, games, 1);
            assert!((40.0..=60.0).contains(&score), "{} scores {score}% on {shape}", player.name);
        }
    }
}

#[test]
fn it_overlooks_a_win_only_where_it_is_worse_than_random() {
    let won = game("classic", "1 5 2 9");
    let misses = |strength| {
        (0..200).filter(|&seed| choice(strength, seed, won.position()).to_string() != "c1").count()
    };
    assert!(misses(0.0) > 100);
    assert_eq!([10.0, 25.0, 40.0, 70.0, 100.0].map(misses), [0; 5]);

    let lead = (0..400).map(|seed| {
        let (mut position, own) = (Position::from(Variant::CLASSIC), Mark::after(seed as usize));
        let mut random = Machine::new(Level::Random, seed);
        while let Some(mover) = position.to_move() {
            let auto =
                (mover == own).then(|| choice(10.0, 9 * seed + position.ply() as u64, &position));
            position.play(auto.or_else(|| random.choose(&position, &limits(0))).unwrap()).unwrap();
        }
        i32::from(position.status() == Status::Won(own))
            - i32::from(position.status() == Status::Won(own.other()))
    });
    assert!(lead.sum::<i32>() < 0);
}

#[test]
fn it_learns_to_block_before_it_learns_to_stop_a_fork() {
    let errors = |moves, right: &[&str], strength| {
        let game = game("classic", moves);
        (0..100)
            .filter(|&seed| {
                !right.contains(&choice(strength, seed, game.position()).to_string().as_str())
            })
            .count()
    };
    let [block, fork] = [("1 5 2", &["c1"][..]), ("1 5 9", &["b1", "a2", "c2", "b3"])]
        .map(|(moves, right)| [40.0, 65.0, 100.0].map(|strength| errors(moves, right, strength)));
    assert!(block[0] > 20 && block[1..] == [0, 0], "{block:?}");
    assert!(fork[1] > 10 && fork[2] == 0, "{fork:?}");
}

#[test]
fn it_varies_its_play_and_starts_at_the_starting_strength() {
    let start = game("classic", "5");
    for strength in [20.0, 40.0, 70.0, 100.0] {
        let cells: HashSet<_> =
            (0..40).map(|seed| choice(strength, seed, start.position())).collect();
        assert!(cells.len() >= 4, "{strength}: {cells:?}");
    }
    for seed in 0..20 {
        let plain = Machine::new(Level::Auto, seed).choose(start.position(), &limits(2_000));
        assert_eq!(plain, Some(choice(Strength::default().value(), seed, start.position())));
    }
}

#[test]
fn it_finishes_games_on_odd_boards_at_every_strength() {
    for shape in ["1,1,1", "5,1,2", "26,2,3", "9,9,2", "26,3,26"] {
        for (strength, rule) in [(0.0, Rule::Exact), (40.0, Rule::Freestyle), (100.0, Rule::Exact)]
        {
            let mut position = Position::new(shape.parse().unwrap(), rule);
            while position.to_move().is_some() {
                position.play(choice(strength, position.ply() as u64, &position)).unwrap();
            }
            assert_eq!(Machine::new(Level::Auto, 0).choose(&position, &limits(0)), None);
        }
    }
}
