//! What holds whatever is done, by whom and when.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use noughts_play::{OfferKind, Seat};
use noughts_rules::record::{self, ReadOptions};
use noughts_rules::{Choice, Opening, Rule, TimeControl};

use super::*;

struct Step {
    before: LiveGame,
    after: LiveGame,
    /// When the step before was taken, and when this one.
    times: [Moment; 2],
    result: Result<Vec<Event>, ActionError>,
}

fn random_game(rng: &mut Rng) -> LiveGame {
    let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
    let (shape, clock) =
        (pick(&["3,2,3", "3,3,3", "4,3,3", "4,4,4"]), pick(&["", "20s+0s", "8s+2s"]));
    let game = Game::new(shape.parse().expect("a shape"), Rule::ALL[rng.usize(..Rule::ALL.len())]);
    let players = ["Ada", "Bo"].map(|name| match rng.u8(..6) {
        0 => None,
        1 => Some(MACHINE),
        _ => Some(person(name)),
    });
    let record =
        Record::new(game).with_clock(clock.parse().ok()).with_opening(Opening::ALL[rng.usize(..2)]);
    LiveGame::new(record, Situation::new(players, rng.bool()), at(0))
}

fn random_action(game: &Game, rng: &mut Rng) -> Action {
    let kind = [OfferKind::TakeBack, OfferKind::Draw, OfferKind::Rematch][rng.usize(..3)];
    let ply = rng.usize(..game.main_line().len() + 2);
    match rng.u8(..100) {
        0..4 => Action::Join(person("Cy")),
        4..8 => Action::TakeBack(ply),
        8..11 => Action::OfferDraw,
        11..14 => Action::OfferRematch,
        14..20 => Action::Accept(kind),
        20..25 => Action::Decline(kind),
        25 => [Action::Resign, Action::Forfeit, Action::TimeOut][rng.usize(..3)].clone(),
        26..30 => Action::LookBack(ply),
        30..32 => Action::PlayOn,
        32..34 => Action::SwitchLine(rng.choice(game.other_lines()).unwrap_or_default()),
        34..46 => Action::Choose(
            [Choice::Take(Mark::X), Choice::Take(Mark::O), Choice::PlaceTwo][rng.usize(..3)],
        ),
        _ => Action::Move(game.shape().cell_at(rng.usize(..game.shape().area())).expect("a cell")),
    }
}

/// Calls `check` after each of many random actions and ticks.
fn each_step(mut check: impl FnMut(&Step)) {
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let (mut game, mut then) = (random_game(&mut rng), at(0));
        for _ in 0..100 {
            let (before, now) =
                (game.clone(), Moment(then.0 + Duration::from_millis(rng.u64(..900))));
            let result = match random_action(game.game(), &mut rng) {
                _ if rng.u8(..5) == 0 => Ok(game.tick(now)),
                action => game.apply(Seat::BOTH[rng.usize(..2)], action, now),
            };
            check(&Step { before, after: game.clone(), times: [then, now], result });
            then = now;
        }
    }
}

#[test]
fn a_refused_action_changes_nothing() {
    let mut kinds = HashSet::new();
    each_step(|Step { before, after, result, times: [_, now] }| {
        if let Err(error) = result {
            kinds.insert(std::mem::discriminant(error));
            let whole = |game: &LiveGame| (game.record(*now).to_sgf(), game.situation().clone());
            assert_eq!(whole(before), whole(after), "{error}");
        }
    });
    assert!(kinds.len() >= 12, "only {} kinds of refusal were met", kinds.len());
}

#[test]
fn a_clock_loses_only_the_time_that_it_ran_and_gains_only_the_increment_of_a_new_move() {
    each_step(|Step { before, after, result, times: [then, now] }| {
        let (Some(old), Some(new)) = (before.situation().clock, after.situation().clock) else {
            return;
        };
        let is_new = after.game().ply() > old.credited_ply;
        assert!(new.credited_ply >= old.credited_ply.max(after.game().ply()));
        for seat in Seat::BOTH {
            let ran = before.deadline().is_some_and(|(running, _)| running == before.mark(seat));
            let moved = matches!(result.as_deref(), Ok([Event::Moved { by, .. }, ..]) if *by == after.mark(seat));
            let kept = old.left(seat, *then).saturating_sub((now.0 - then.0) * u32::from(ran));
            let gained = TimeControl::increment(old.control) * u32::from(moved && is_new);
            assert_eq!(new.left(seat, *now), kept + gained, "{seat:?} after {result:?}");
        }
    });
}

#[test]
fn under_swap2_the_opener_keeps_their_seat_and_nobody_moves_past_a_choice() {
    let mut swaps = 0;
    each_step(|Step { after, result, .. }| {
        let Some(swap2) = after.swap2() else { return };
        assert_eq!(after.mark(Seat::First), swap2.opener.unwrap_or(Mark::X), "{result:?}");
        assert!(swap2.opener.is_some() || after.game().ply() <= swap2.length(), "{result:?}");
        swaps += usize::from(swap2.opener == Some(Mark::O));
    });
    assert!(swaps > 100, "{swaps}");
}

#[test]
fn nothing_follows_an_ending() {
    let mut endings = HashSet::new();
    each_step(|Step { before, after, result, .. }| {
        endings.extend(after.termination());
        assert_eq!(after.status().is_over(), after.termination().is_some());
        if after.is_finished() {
            assert_eq!((after.deadline(), after.machine_to_move()), (None, None));
            assert!(after.offer().is_none_or(|offer| offer.kind == OfferKind::Rematch));
        }
        if before.is_settled() {
            let fixed =
                |game: &LiveGame| (game.game().main_line().to_vec(), game.ending(), game.score());
            assert_eq!(fixed(before), fixed(after), "{result:?}");
        }
    });
    assert_eq!(endings.len(), 6, "{endings:?}");
}

#[test]
fn an_ending_and_the_clocks_survive_saving_and_loading() {
    each_step(|Step { after, result, times: [_, now], .. }| {
        if matches!(result.as_deref(), Ok([.., Event::Ended { .. }])) {
            let saved = after.record(*now);
            let loaded = record::read(saved.to_sgf().as_bytes(), ReadOptions::default());
            let loaded = loaded.expect("a record").record;
            assert_eq!(
                (loaded.termination(), loaded.ending),
                (after.termination(), after.ending())
            );
            assert_eq!(loaded.swap2(), after.swap2());
            assert_eq!((loaded.clocks, loaded.game.moves()), (saved.clocks, after.game().moves()));
        }
    });
}

#[test]
fn between_two_devices_a_move_goes_only_with_the_opponents_consent() {
    each_step(|Step { before, after, result, .. }| {
        let is_met = before.is_between_devices() && before.open_mark().is_none();
        if is_met && !after.game().moves().starts_with(before.game().moves()) {
            assert!(matches!(result.as_deref(), Ok([Event::Accepted(_)])), "{result:?}");
        }
    });
}
