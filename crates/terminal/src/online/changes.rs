//! What happened between two states. The socket may skip some, so it can be several things.

use noughts_play::{Event, LiveGame, Offer, OfferKind};
use noughts_rules::Mark;

/// The events that the difference shows. How an offer went away is not among them.
pub(super) fn between(old: &LiveGame, new: &LiveGame) -> Vec<Event> {
    let joined = Mark::BOTH.into_iter().filter(|&mark| old.player(mark) != new.player(mark));
    let mut events: Vec<Event> = joined.map(|by| Event::Joined { by }).collect();
    let (before, after) = (old.game().moves(), new.game().moves());
    let shared = before.iter().zip(after).take_while(|(a, b)| a == b).count();
    let gone = old.offer().filter(|&offer| new.offer() != Some(offer));
    events.extend(match (gone, &before[shared..]) {
        (_, []) => gone.cloned().map(Event::Lapsed),
        (Some(&Offer { by, kind: kind @ OfferKind::TakeBack, .. }), cells) => {
            Some(Event::Accepted(Offer::new(by, kind, cells)))
        }
        (_, cells) => Some(Event::TookBack { by: Mark::after(shared), cells: cells.into() }),
    });
    let moved = |ply| Event::Moved { by: Mark::after(ply), cell: after[ply] };
    events.extend((shared..after.len()).map(moved));
    let ended = new.status().outcome().zip(new.termination());
    let ended = ended.filter(|_| (old.status(), before) != (new.status(), after));
    events.extend(ended.map(|(result, ending)| Event::Ended { result, ending }));
    events.extend(new.offer().filter(|&it| old.offer() != Some(it)).cloned().map(Event::Offered));
    events
}
