//! The buttons and keys that a game offers.

use noughts_play::OfferKind;

use crate::controller::Controller;
use crate::screen::action::Action;
use crate::screen::canvas::{
    ARROWS, CHOOSE, HELP, HINT, Key, LIST_KEYS, MENU, MOVES, PLAY, QUIT, SAVE,
};

const UNDO: Key = ("u", "undo", Action::Undo);
const VALUES: Key = ("e", "values", Action::Analysis);

/// While there are buttons, the arrows and Enter work them and not the board.
pub(super) fn buttons(game: &Controller, in_list: bool) -> Vec<(&'static str, Action)> {
    let leave =
        if game.online().is_some() { ("Quit", Action::Quit) } else { ("Menu", Action::Back) };
    if game.is_deleted() {
        return vec![("Save", Action::Save), leave];
    }
    if game.question().is_some_and(|offer| offer.kind == OfferKind::TakeBack) {
        // A press that was meant for the board must not give a move away.
        return vec![("Refuse", Action::Answer(false)), ("Allow", Action::Answer(true))];
    }
    if game.to_move().is_some() || in_list {
        return Vec::new();
    }
    let again = match (game.is_spectator(), game.online().and_then(|it| it.state.rematch)) {
        (false, None) => Some("Play again"),
        (false, Some(_)) => Some("Join the rematch"),
        (true, rematch) => rematch.map(|_| "Watch the rematch"),
    };
    let rest = [("Review", Action::Review), ("Look back", Action::MoveList), leave];
    again.map(|label| (label, Action::NewGame)).into_iter().chain(rest).collect()
}

/// The first are kept where there is no room for all.
pub(super) fn keys(game: &Controller, in_list: bool) -> Vec<Key> {
    let has_buttons = !buttons(game, in_list).is_empty();
    let Some(session) = game.session() else { return online_keys(game, in_list, has_buttons) };
    let (first, last): (&[Key], &[Key]) = match () {
        () if in_list => (&LIST_KEYS, &[VALUES]),
        () if has_buttons => (&[ARROWS, CHOOSE, UNDO, SAVE], &[MENU]),
        () if game.is_looking_back() => {
            (&[ARROWS, PLAY, UNDO, ("r", "redo", Action::Redo)], &[VALUES, MOVES, MENU, SAVE])
        }
        () => (&[ARROWS, PLAY, UNDO, HINT], &[VALUES, MOVES, MENU, SAVE]),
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
        keys.extend([("u", "take back", Action::Undo), ("x", "resign", Action::Resign), MOVES]);
        keys
    };
    keys.extend([QUIT, HELP]);
    keys
}
