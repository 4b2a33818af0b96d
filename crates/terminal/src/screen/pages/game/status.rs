//! What is said beside the board of a game.

use noughts_play::wording::{NO_LINE_LEFT, game_name, goal, result, time_left};
use noughts_play::{Event, OfferKind};
use noughts_rules::record::Termination;
use noughts_rules::{Mark, Outcome};

use crate::controller::{Controller, TENTHS_FROM};
use crate::screen::context::Context;
use crate::screen::scene::Players;
use crate::screen::theme::Tone;
use crate::wording::cause;

pub(super) fn title(game: &Controller) -> String {
    let level = game.viewer().and_then(|mark| game.live().level(mark.other()));
    let detail = match game.online() {
        Some(online) => {
            format!(" · {} · {}", online.fixture().unwrap_or("Online".into()), online.role())
        }
        None => level.map(|level| format!(" · {level}")).unwrap_or_default(),
    };
    let strength = game.strength().map(|strength| format!(" · {strength}"));
    game_name(game.game().variant()) + &detail + &strength.unwrap_or_default()
}

pub(super) fn players(game: &Controller) -> Players {
    let live = game.live();
    let name = |mark| if game.marks().is_empty() { live.full_name(mark) } else { live.name(mark) };
    let face = |mark: Mark, left| match live.deadline().is_some_and(|(running, _)| running == mark)
    {
        _ if left < TENTHS_FROM => (time_left(left), Tone::Bad),
        true => (time_left(left), Tone::Strong),
        false => (time_left(left), Tone::Faint),
    };
    let clocks = live.clocks(game.now());
    let clocks = clocks.map(|clocks| Mark::BOTH.map(|mark| face(mark, clocks.left[mark.index()])));
    // A tournament's move limit shows as the mover's clock, for as long as it is the shorter.
    let clocks = match game.online().and_then(|it| it.move_due()).zip(live.to_move()) {
        Some((left, mover)) => {
            let mut faces = clocks.unwrap_or(Mark::BOTH.map(|_| (String::new(), Tone::Faint)));
            faces[mover.index()] = face(mover, left);
            Some(faces)
        }
        None => clocks,
    };
    Players { names: Mark::BOTH.map(name), score: live.score(), clocks, to_move: game.to_move() }
}

pub(super) fn headline(game: &Controller, context: &mut Context) -> (String, Tone) {
    let (live, online) = (game.live(), game.online());
    let mover = Tone::Mark(game.game().position().mover());
    if let Some(words) = online.and_then(|online| online.deleted.clone()) {
        return (words, Tone::Bad);
    }
    // The message gives any cause that the board does not show.
    let ended = |outcome| result(outcome, Termination::Line, |mark| live.name(mark));
    match live.status().outcome() {
        _ if online.is_some_and(|online| online.offline) => {
            (context.busy("Offline. Reconnecting"), Tone::Bad)
        }
        _ if game.question().is_some_and(|offer| offer.kind == OfferKind::TakeBack) => {
            ("Allow a take-back?".into(), Tone::Strong)
        }
        _ if game.question().is_some_and(|offer| offer.kind == OfferKind::Draw) => {
            ("Agree to a draw?".into(), Tone::Strong)
        }
        _ if game.is_looking_back() && (online.is_some() || live.is_settled()) => {
            ("Looking back".into(), Tone::Strong)
        }
        Some(Outcome::Draw) => (ended(Outcome::Draw), Tone::Strong),
        Some(win) => (ended(win) + "!", Tone::Good),
        None if online.is_some_and(|it| it.unsent.is_some()) => (context.busy("Sending"), mover),
        None if live.machine_to_move().is_some() => (context.busy(&live.headline(None)), mover),
        None => (live.headline(game.viewer()), mover),
    }
}

/// What to say when nothing has been asked.
pub(super) fn guidance(game: &Controller, in_list: bool) -> (String, Tone) {
    let (live, shown) = (game.live(), game.game());
    let ending = cause(live).filter(|_| game.to_move().is_none());
    let offer = game.standing_offer().or_else(|| game.online()?.next_game());
    let standing: Vec<String> = ending.into_iter().chain(offer).collect();
    if !standing.is_empty() {
        return (standing.join("\n"), Tone::Strong);
    }
    if let Some(guide) = game.swap2_guide().filter(|_| !in_list) {
        return (guide, Tone::Strong);
    }
    let looking_back = game.is_looking_back() && !game.is_busy();
    let text = match shown.last_move() {
        _ if looking_back && (game.is_spectator() || live.situation().refereed) => {
            "Press End for the latest move.".into()
        }
        _ if in_list => "Pick a move, then press Enter to go on from it.".into(),

        _ if looking_back && live.is_between_devices() => {
            "Enter asks your opponent to play on from here. End shows the latest move.".into()
        }
        _ if looking_back && game.is_my_turn() => {
            "Play on from here, or press End for the latest move.".into()
        }
        _ if looking_back => "Enter lets the machine play on. End shows the latest move.".into(),
        None => goal(shown.variant()),
        Some(_) if game.to_move().is_none() => String::new(),
        Some(cell) => {
            let by = live.actor(shown.ply() - 1);
            let played = live.tell(&Event::Moved { by, cell }, None).unwrap_or_default();
            if live.has_no_line_left() && !game.marks().is_empty() {
                return (format!("{played} {NO_LINE_LEFT} Press = for a draw."), Tone::Plain);
            }
            played
        }
    };
    (text, Tone::Faint)
}

/// The sentences for those of `events` that the headline and the guidance do not show.
pub(super) fn remarks(game: &Controller, events: &[Event]) -> Vec<String> {
    let is_shown = |event: &Event| {
        matches!(
            event,
            Event::Moved { .. } | Event::Offered(_) | Event::Ended { .. } | Event::NoLineLeft
        )
    };
    let unshown = events.iter().filter(|event| !is_shown(event));
    unshown.filter_map(|event| game.live().tell(event, game.viewer())).collect()
}
