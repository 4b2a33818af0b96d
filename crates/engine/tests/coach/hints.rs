//! Hints and the overlay.

use noughts_engine::coach::{Rating, hint, overlay};
use noughts_engine::{Limits, Stop};
use noughts_rules::{Outcome, Position};

use crate::minimax::Minimax;
use crate::{limits, position};

fn rating(position: &Position, (outcome, plies): (Outcome, usize)) -> Rating {
    match outcome {
        Outcome::Draw => Rating::Draw,
        Outcome::Win(winner) if winner == position.mover() => Rating::Win { plies: Some(plies) },
        Outcome::Win(_) => Rating::Loss { plies: Some(plies) },
    }
}

#[test]
fn on_three_by_three_every_hint_is_perfect_and_every_overlay_exact() {
    let mut minimax = Minimax::default();
    let positions = minimax.positions_from(&position("classic", ""));
    assert_eq!(positions.len(), 4_520);
    for position in &positions {
        let best = rating(position, minimax.value(position));
        let hint = hint(position, &limits(1_000_000)).unwrap();
        assert_eq!(rating(position, minimax.of_move(position, hint.cell)), best, "{position:?}");
        assert_eq!(hint.rating, Some(best), "{position:?}");

        let exact = position
            .legal_moves()
            .map(|cell| (cell, rating(position, minimax.of_move(position, cell))));
        assert_eq!(overlay(position, &limits(1_000_000), |_| ()).cells, exact.collect::<Vec<_>>());
    }
}

#[test]
fn the_first_hint_is_the_centre_and_a_finished_game_has_none() {
    let first = hint(&position("classic", ""), &limits(1_000_000)).unwrap();
    assert_eq!(
        first.to_string(),
        "Play 5. Lies on 4 lines that X can still complete. With best play it's a draw."
    );
    assert_eq!(hint(&position("classic", "1 4 2 5 3"), &limits(1_000)), None);
}

#[test]
fn an_unproved_hint_says_that_it_is_an_estimate() {
    let hint = hint(&position("gomoku", "h8 h9"), &limits(10_000)).unwrap();
    assert!(matches!(hint.rating, Some(Rating::Estimate { .. })));
    assert!(hint.to_string().starts_with("Try ") && hint.to_string().contains("estimate"));
}

#[test]
fn a_stopped_coach_still_answers() {
    let stop = Stop::default();
    stop.stop();
    let (position, limits) = (position("26,26,5", "m13 n14"), Limits::default().with_stop(stop));
    assert_eq!(position.get(hint(&position, &limits).unwrap().cell), None);
    assert!(!overlay(&position, &limits, |_| ()).is_complete());
}

#[test]
fn the_overlay_fills_in_and_never_takes_back_a_proof() {
    // O has to stop an open three, and the few ways to do so are beyond proof.
    let position = position("gomoku", "h8 h9 i8 i9 j8");
    let mut snapshots = Vec::new();
    let last = overlay(&position, &limits(60_000), |so_far| snapshots.push(so_far.clone()));
    assert_eq!(snapshots.last(), Some(&last));
    for pair in snapshots.windows(2) {
        for (cell, rating) in pair[0].cells.iter().filter(|(_, rating)| rating.is_proved()) {
            assert_eq!(pair[1].get(*cell).map(Rating::symbol), Some(rating.symbol()));
        }
    }
    assert!(matches!(last.get("a1".parse().unwrap()), Some(Rating::Loss { .. })));
    assert!(last.cells.iter().any(|(_, it)| matches!(it, Rating::Estimate { rank: 1, .. })));
}

#[test]
fn a_rating_reads_without_colour_and_an_estimate_never_looks_certain() {
    let forms = |rating: Rating| format!("{} {} {rating}", rating.short(), rating.symbol());
    assert_eq!(forms(Rating::Win { plies: Some(5) }), "W3 + wins in 3 moves");
    assert_eq!(forms(Rating::Loss { plies: Some(2) }), "L1 - loses in 1 move");
    assert_eq!(forms(Rating::Loss { plies: None }), "L - loses");
    assert_eq!(forms(Rating::Draw), "D = draws");
    assert_eq!(forms(Rating::Estimate { rank: 2, chance: 1.0 }), "~99 2 estimate: 99%");
}
