//! What happened between two states. The socket may skip some, so it can be several things.

use noughts_api::State;
use noughts_play::{Event, LiveGame, Moment, Offer, OfferKind};
use noughts_rules::Mark;

/// The events after `version`, which led from `old` to `new`, the game of `state`.
pub(super) fn since(version: u64, state: &State, old: &LiveGame, new: &LiveGame) -> Vec<Event> {
    let newer = state.events.iter().filter(|it| it.version > version);
    let (told, shown) = (newer.map(|it| it.event.clone()).collect::<Vec<_>>(), between(old, new));
    let moves =
        |events: &[Event]| events.iter().filter(|it| matches!(it, Event::Moved { .. })).count();
    // A state holds only the last few, with fewer moves, and one from the first release holds none.
    let reaches_back = state.events.first().is_some_and(|first| first.version <= version + 1);
    if reaches_back && moves(&told) >= moves(&shown) { told } else { shown }
}

/// The offer that stands in `state`, as said to the player of `marks`.
pub(super) fn describe_offer(state: &State, marks: &[Mark]) -> Option<String> {
    let live = state.live_game(Moment::ZERO);
    let words = live.describe(live.offer()?, marks.first().copied());
    Some(match state.rematch_from {
        Some(ply) => format!("{words}\nIt starts at move {}.", ply + 1),
        None => words,
    })
}

/// What became of the last offer in `state`, if nothing has happened since.
pub(super) fn last_answer(state: &State, marks: &[Mark]) -> Option<String> {
    let event = &state.events.last()?.event;
    let is_answer = matches!(event, Event::Accepted(_) | Event::Declined(_) | Event::Withdrawn(_));
    state.live_game(Moment::ZERO).tell(event, marks.first().copied()).filter(|_| is_answer)
}

/// The events that the difference shows. How an offer went away is not among them.
fn between(old: &LiveGame, new: &LiveGame) -> Vec<Event> {
    let joined = Mark::BOTH
        .into_iter()
        .filter(|&mark| old.open_mark() == Some(mark) && new.open_mark().is_none());
    let mut events: Vec<Event> = joined.map(|by| Event::Joined { by }).collect();
    let (before, after) = (old.game().moves(), new.game().moves());
    let shared = before.iter().zip(after).take_while(|(a, b)| a == b).count();
    let gone = old.offer().filter(|&offer| new.offer() != Some(offer));
    events.extend(match (gone, &before[shared..]) {
        (_, []) => gone.cloned().map(Event::Lapsed),
        (Some(&Offer { by, kind: kind @ OfferKind::TakeBack, .. }), cells) => {
            Some(Event::Accepted(Offer::new(by, kind, cells)))
        }
        (_, cells) => Some(Event::TookBack { by: old.actor(shared), cells: cells.into() }),
    });
    let moved = |ply| Event::Moved { by: new.actor(ply), cell: after[ply] };
    events.extend((shared..after.len()).map(moved));
    events.extend((new.has_no_line_left() && !old.has_no_line_left()).then_some(Event::NoLineLeft));
    let ended = new.status().outcome().zip(new.termination());
    let ended = ended.filter(|_| (old.status(), before) != (new.status(), after));
    events.extend(ended.map(|(result, ending)| Event::Ended { result, ending }));
    events.extend(new.offer().filter(|&it| old.offer() != Some(it)).cloned().map(Event::Offered));
    events
}
