//! Positions that no game leads to, against plain minimax. Whatever keeps a table is kept from one
//! case to the next, so that it meets the same marks with either side to move.

use fastrand::Rng;
use noughts_rules::{Game, Level, Mark, Outcome, Position, Rule, Shape};

use super::minimax::{Case, both_turns, set_up, set_up_cases};
use super::small::{check_searches, check_solver};
use crate::test_games::crowded;
use crate::{Estimator, Limits, Machine, coach};

fn outcome(truth: Option<(Mark, usize)>) -> Outcome {
    truth.map_or(Outcome::Draw, |(winner, _)| Outcome::Win(winner))
}

/// Nearly full boards of renju and caro, where fouls and flanks matter.
fn club_cases() -> impl Iterator<Item = Case> {
    let positions = (0..1_500).filter_map(|seed| {
        let game = crowded([Rule::Renju, Rule::Caro][seed as usize % 2], 7, seed);
        let position = Some(game.position()).filter(|it| it.shape().area() - it.ply() <= 8)?;
        set_up(position, &mut Rng::with_seed(seed))
    });
    positions.take(150).flat_map(both_turns)
}

#[test]
fn the_solver_and_each_of_its_searches_match_minimax() {
    assert!(club_cases().count() > 100);
    assert!(check_searches(set_up_cases(1, 300).chain(club_cases())) > 10_000);
    check_solver(set_up_cases(2, 800).chain(club_cases()), &Limits::default());
}

#[test]
fn o_can_win_from_the_empty_board_if_it_starts() {
    let shapes = [(3, 3, 2), (3, 3, 3), (4, 3, 3), (2, 2, 2), (1, 1, 1), (5, 1, 2)];
    let empty =
        shapes.map(|(w, h, k)| Position::new(Shape::new(w, h, k).unwrap(), Rule::Freestyle));
    check_solver(empty.into_iter().flat_map(both_turns), &Limits::default());
}

#[test]
fn every_level_plays_legally_and_the_stronger_ones_well() {
    let mut machines: Vec<_> = Level::CHOICES.iter().map(|&level| Machine::new(level, 1)).collect();
    let (mut estimator, limits) = (Estimator::default(), Limits::default().with_nodes(20_000));
    for case in set_up_cases(3, 150).chain(club_cases()) {
        let (position, wins_now) = (&case.position, Some((case.position.mover(), 1)));
        for machine in &mut machines {
            let after = case.after(machine.choose(position, &limits).unwrap());
            match machine.level() {
                Level::Best => assert_eq!(after, case.truth, "{position:?}"),
                Level::Auto | Level::Random => {}
                _ => assert!(case.truth != wins_now || after == wins_now, "{position:?}"),
            }
        }
        let best = estimator.estimate(position, 1, &limits, |_| ()).candidates[0];
        let is_sure = case.truth.is_some_and(|(_, plies)| plies <= 3);
        let is_hopeful = outcome(case.truth) == Outcome::Win(position.mover());
        assert!(!is_sure || is_hopeful == (best.chance > 0.5), "{position:?}");
    }
}

#[test]
fn hints_and_reviews_match_minimax() {
    let (mut rng, limits) = (Rng::with_seed(4), Limits::default().with_nodes(1_000_000));
    for case in set_up_cases(4, 100).chain(club_cases().take(60)) {
        let hint = coach::hint(&case.position, &limits).unwrap();
        assert_eq!(outcome(case.after(hint.cell)), outcome(case.truth), "{:?}", case.position);

        let (mut game, mut expected) = (Game::from(case.position), Vec::new());
        while let Some(cell) = rng.choice(Vec::from_iter(game.position().legal_moves())) {
            let before = Case::of(game.position().clone());
            let results = [before.truth, before.after(cell)].map(|truth| Some(outcome(truth)));
            expected.push((game.ply() + 1, before.position.mover(), results));
            game.play(cell).unwrap();
        }
        let review = coach::review(&game, 0, &limits, |_| ());
        let found = review.moves.iter().map(|it| (it.number, it.mark, [it.before, it.after]));
        assert_eq!(Vec::from_iter(found), expected, "{game:?}");
        assert!(
            review
                .moves
                .iter()
                .flat_map(|it| it.shown_win(&game))
                .all(|it| it.start() == game.start())
        );
    }
}
