//! The buttons and keys that a game offers.

use noughts_play::OfferKind;
use noughts_play::wording::choice_label;

use crate::controller::Controller;
use crate::screen::action::Action;
use crate::screen::canvas::{
    ARROWS, CHOOSE, GO_TO, HELP, HINT, Key, LIST_KEYS, MENU, MOVES, PLAY, QUIT, SAVE, STUDY,
};
use crate::session::Session;

const UNDO: Key = ("u", "undo", Action::Undo);
const DRAW: Key = ("=", "draw", Action::OfferDraw);
const RESIGN: Key = ("x", "resign", Action::Resign);
const YES: Action = Action::Answer(true);
const NO: Action = Action::Answer(false);
const VALUES: Key = ("e", "values", Action::Analysis);

/// While there are buttons, the arrows and Enter work them and not the board.
pub(super) fn buttons(game: &Controller, in_list: bool) -> Vec<(&'static str, Action)> {
    let leave =
        if game.online().is_some() { ("Quit", Action::Quit) } else { ("Menu", Action::Back) };
    if game.is_deleted() {
        return vec![("Save", Action::Save), leave];
    }
    // A press that was meant for the board must give nothing away, so no comes first.
    match game.question().map(|offer| offer.kind) {
        Some(OfferKind::TakeBack) => return vec![("Refuse", NO), ("Allow", YES)],
        Some(OfferKind::Draw) => return vec![("Play on", NO), ("Accept the draw", YES)],
        _ => {}
    }
    if !game.choices().is_empty() && !in_list {
        let button = |&choice| (choice_label(choice), Action::Choose(choice));
        return game.choices().iter().map(button).collect();
    }
    if game.to_move().is_some() || in_list {
        return Vec::new();
    }
    if game.live().situation().refereed {
        let standings = (!game.is_spectator()).then_some(("Standings", Action::Back));
        return standings
            .into_iter()
            .chain([("Review", Action::Review), ("Look back", Action::MoveList), leave])
            .collect();
    }
    let again = match (game.is_spectator(), game.online().and_then(|it| it.state.rematch)) {
        (false, None) => Some("Play again"),
        (false, Some(_)) => Some("Join the rematch"),
        (true, rematch) => rematch.map(|_| "Watch the rematch"),
    };
    let has_moves_left = !game.game().position().status().is_over() && !game.is_spectator();
    let second = match game.live().offer() {
        Some(_) if game.question().is_some() => Some(("Decline", NO)),
        Some(_) => (!game.is_spectator()).then_some(("Withdraw", NO)),
        None => None,
    };
    let buttons = [
        again.map(|label| (label, Action::NewGame)),
        second,
        Some(("Review", Action::Review)),
        Some(("Look back", Action::MoveList)),
        (has_moves_left && second.is_none()).then_some(("Play on from here", Action::PlayOn)),
        Some(leave),
    ];
    buttons.into_iter().flatten().collect()
}

/// The first are kept where there is no room for all.
pub(super) fn keys(game: &Controller, in_list: bool) -> Vec<Key> {
    let has_buttons = !buttons(game, in_list).is_empty();
    let mut keys = match game.session() {
        Some(session) => local_keys(game, session, in_list, has_buttons),
        None => online_keys(game, in_list, has_buttons),
    };
    if !has_buttons && !in_list && !game.marks().is_empty() {
        let is_offered = game.online().is_some_and(|online| online.offered_in().is_some());
        if is_offered || game.live().offer().is_some() {
            keys.insert(2, ("-", "call it off", NO));
        } else if game.live().has_no_line_left() {
            keys.retain(|&key| key != DRAW);
            keys.insert(2, DRAW);
        } else if !game.game().shape().is_numbered() {
            keys.insert(4, GO_TO);
        }
    }
    keys
}

fn local_keys(game: &Controller, session: &Session, in_list: bool, has_buttons: bool) -> Vec<Key> {
    let (first, last): (&[Key], &[Key]) = match () {
        () if in_list => (&LIST_KEYS, &[VALUES, STUDY]),
        () if !game.choices().is_empty() => (&[ARROWS, CHOOSE, UNDO, HINT], &[MENU]),
        () if has_buttons => (&[ARROWS, CHOOSE, UNDO, SAVE], &[MENU, STUDY]),
        () if game.is_looking_back() => {
            (&[ARROWS, PLAY, UNDO, ("r", "redo", Action::Redo)], &[VALUES, MOVES, MENU, SAVE])
        }
        () => (&[ARROWS, PLAY, UNDO, HINT], &[VALUES, MOVES, MENU, SAVE, DRAW, RESIGN]),
    };
    let switch = session.forks().next().map(|_| ("v", "other line", Action::SwitchLine));
    [first, switch.as_slice(), last, &[HELP]].concat()
}

fn online_keys(game: &Controller, in_list: bool, has_buttons: bool) -> Vec<Key> {
    let mut keys = if has_buttons {
        vec![ARROWS, CHOOSE, SAVE]
    } else if in_list {
        LIST_KEYS.into()
    } else if game.is_spectator() {
        vec![MOVES, SAVE]
    } else {
        let mut keys = vec![ARROWS, PLAY];
        keys.extend(game.live().open_mark().map(|_| ("Esc", "link", Action::Back)));
        keys.extend(game.allows_coaching().then_some(HINT));
        keys.extend((!game.live().situation().refereed).then_some((
            "u",
            "take back",
            Action::Undo,
        )));
        keys.extend([RESIGN, DRAW, MOVES]);
        keys
    };
    keys.extend([QUIT, HELP]);
    keys
}
