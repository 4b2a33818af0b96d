//! The keys of a study, and the list from which any of them can be chosen.

use crate::screen::action::Action::{self, Key as Own};
use crate::screen::canvas::{ARROWS, BACK, CHOOSE, Canvas, Key};
use crate::screen::context::Context;
use crate::screen::list::List;
use crate::screen::page::{Next, Page};
use crate::screen::row::fitted;

pub(super) const OWN_KEYS: &str = "bcegnoptvxyz+=-*#?";

const COMMANDS: [Key; 22] = [
    ("b", "Set up a position", Own('b')),
    ("e", "Engine on or off", Own('e')),
    ("+", "One engine line more", Own('+')),
    ("-", "One engine line fewer", Own('-')),
    ("Tab", "To the tree, the lines, the board", Action::MoveList),
    (",", "Back one move; Home: the start", Action::StepBack),
    (".", "Forward one move; End: the last", Action::StepOn),
    ("v", "Next variation", Own('v')),
    ("/", "Type a cell, as in /h8", Action::GoToCell),
    ("c", "Comment on this move", Own('c')),
    ("g", "Mark it good or bad: ! ? !! ??", Own('g')),
    ("t", "Label the highlighted cell", Own('t')),
    ("p", "Promote this line to the main line", Own('p')),
    ("x", "Delete from this move on", Own('x')),
    ("u", "Undo", Action::Undo),
    ("r", "Redo", Action::Redo),
    ("n", "Name the study", Own('n')),
    ("*", "Change the rule", Own('*')),
    ("#", "Players, event and date", Own('#')),
    ("y", "Play from here against the machine", Own('y')),
    ("f", "Save as SGF, RenLib or psq", Action::Save),
    ("z", "Save a diagram as SVG", Own('z')),
];

const ALL: Key = ("?", "all keys", Own('?'));
const UNDO: Key = ("u", "undo", Action::Undo);
const COMMENT: Key = ("c", "comment", Own('c'));

pub(super) const ON_BOARD: &[Key] = &[
    (",", "back", Action::StepBack),
    (".", "on", Action::StepOn),
    ("e", "engine", Own('e')),
    ("b", "set up", Own('b')),
    COMMENT,
    UNDO,
    ("Tab", "tree", Action::MoveList),
    BACK,
    ("f", "save", Action::Save),
    ALL,
];
pub(super) const IN_TREE: &[Key] = &[
    ("←→", "step", Action::Other),
    ("↑↓", "lines", Action::Other),
    ("p", "promote", Own('p')),
    ("x", "delete", Own('x')),
    UNDO,
    ("Tab", "next", Action::MoveList),
    COMMENT,
    ALL,
];
pub(super) const IN_LINES: &[Key] = &[
    ("↑↓", "show", Action::Other),
    ("Enter", "add to the tree", Action::Confirm),
    ("+", "more", Own('+')),
    ("-", "fewer", Own('-')),
    ("Tab", "board", Action::MoveList),
    ALL,
];
pub(super) const SETTING_UP: &[Key] = &[
    ("x", "put X", Own('x')),
    ("o", "put O", Own('o')),
    ("t", "other side moves", Own('t')),
    ("n", "clear", Own('n')),
    UNDO,
    ("Esc", "done", Action::Back),
];

/// Hands the chosen command to the study below. Its key chooses it too.
#[derive(Default)]
pub(super) struct Commands(List);

impl Page for Commands {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        let (width, height) = canvas.dialog_room();
        let (width, shown) = (width.min(42), self.0.window(COMMANDS.len(), height));
        let row = |index: usize| {
            let (key, meaning, _) = COMMANDS[index];
            self.0.item(index, &format!("{}{meaning}", fitted(key, 5)), width, canvas.theme)
        };
        let rows: Vec<_> = shown.map(row).collect();
        canvas.dialog("Study", width, &rows, &[ARROWS, CHOOSE, BACK]);
    }

    fn handle(&mut self, action: Action, _: &mut Context) -> Next {
        match self.0.steer(action, COMMANDS.len()) {
            Some(index) => Next::Answer(COMMANDS[index].2),
            None if matches!(action, Action::Back | Own('?')) => Next::Close,
            None if matches!(action, Action::StepBack | Action::StepOn) => Next::Stay,
            None if COMMANDS.iter().any(|command| command.2 == action) => Next::Answer(action),
            None => Next::Stay,
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn own_keys(&self) -> &'static str {
        OWN_KEYS
    }
}
