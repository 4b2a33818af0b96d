//! What keys and the mouse ask for.

use noughts_rules::{Cell, Choice};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    /// Move the highlight by columns and rows.
    Move(isize, isize),
    Confirm,
    Back,
    /// Yes, to the question that the page asked.
    Agreed,
    /// Accept the offer that stands, or else decline or withdraw it.
    Answer(bool),
    /// Answer a swap2 opening.
    Choose(Choice),
    /// A digit anywhere, or any character in a text field.
    Type(char),
    Erase,
    EraseAll,
    /// The mouse is over something.
    Point(Target),
    Click(Target),
    Undo,
    Redo,
    StepBack,
    StepOn,
    First,
    Last,
    MoveList,
    SwitchLine,
    Hint,
    Analysis,
    Review,
    NewGame,
    Resign,
    OfferDraw,
    /// Go on from the end of a game that left moves to make.
    PlayOn,
    /// Open what is shown as a study.
    Study,
    /// A key that means something on one page only: see [`Page::own_keys`](super::page::Page).
    Key(char),
    Save,
    Load,
    /// Start typing the name of a cell.
    GoToCell,
    /// Show all of a message that was cut to fit.
    ReadMore,
    Help,
    Quit,
    Suspend,
    Redraw,
    /// A key with no meaning of its own, which still skips an animation.
    Other,
}

/// Something on the screen that the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Cell(Cell),
    Item(usize),
    /// The arrow before (-1) or after (1) an item's value.
    Arrow(usize, isize),
    /// The position after so many moves.
    Ply(usize),
    /// An entry in the row of keys.
    Key(usize),
    /// The end of a message that was cut to fit.
    More,
    /// A notice, which covers whatever lies under it.
    Notice,
}

impl Action {
    /// What `key` asks for; nothing if it is a release, or the repeat of a key that must not
    /// repeat. While `typing`, letters are only letters.
    pub(super) fn of_key(key: KeyEvent, typing: bool) -> Option<Action> {
        // AltGr arrives on Windows as Control and Alt together.
        let chord = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        let action = match key.code {
            KeyCode::Char(letter) if chord == KeyModifiers::CONTROL => of_control(letter, typing),
            KeyCode::Char(_) if chord == KeyModifiers::ALT => Action::Other,
            KeyCode::Char(character) if typing => Action::Type(character),
            KeyCode::Char(character) => of_character(character),
            KeyCode::Left => Action::Move(-1, 0),
            KeyCode::Right => Action::Move(1, 0),
            KeyCode::Up => Action::Move(0, -1),
            KeyCode::Down => Action::Move(0, 1),
            KeyCode::Enter => Action::Confirm,
            KeyCode::Esc => Action::Back,
            KeyCode::Backspace if typing => Action::Erase,
            KeyCode::Backspace => Action::Undo,
            KeyCode::PageUp => Action::StepBack,
            KeyCode::PageDown => Action::StepOn,
            KeyCode::Home => Action::First,
            KeyCode::End => Action::Last,
            KeyCode::Tab | KeyCode::BackTab => Action::MoveList,
            KeyCode::F(1) => Action::Help,
            _ => Action::Other,
        };
        let repeats =
            matches!(action, Action::Move(..) | Action::StepBack | Action::StepOn | Action::Erase);
        match key.kind {
            KeyEventKind::Press => Some(action),
            KeyEventKind::Repeat => Some(action).filter(|_| repeats),
            KeyEventKind::Release => None,
        }
    }

    /// For a page on which left and right step through moves.
    pub(super) fn as_step(self) -> Action {
        match self {
            Action::Move(-1, 0) => Action::StepBack,
            Action::Move(1, 0) => Action::StepOn,
            other => other,
        }
    }

    /// Whether a person did something, as opposed to brushing the mouse.
    pub(super) fn is_deliberate(self) -> bool {
        !matches!(self, Action::Point(_))
    }
}

fn of_control(letter: char, typing: bool) -> Action {
    match letter {
        'c' | 'd' => Action::Quit,
        'z' => Action::Suspend,
        'l' => Action::Redraw,
        'j' => Action::Confirm,
        'h' if typing => Action::Erase,
        'u' | 'w' if typing => Action::EraseAll,
        's' => Action::Save,
        _ => Action::Other,
    }
}

fn of_character(character: char) -> Action {
    match character.to_ascii_lowercase() {
        'h' | 'a' => Action::Move(-1, 0),
        'l' | 'd' => Action::Move(1, 0),
        'k' | 'w' => Action::Move(0, -1),
        'j' | 's' => Action::Move(0, 1),
        ' ' => Action::Confirm,
        '0'..='9' => Action::Type(character),
        'u' => Action::Undo,
        'r' => Action::Redo,
        ',' | '[' => Action::StepBack,
        '.' | ']' => Action::StepOn,
        '<' | '{' => Action::First,
        '>' | '}' => Action::Last,
        'v' => Action::SwitchLine,
        't' => Action::Hint,
        'e' => Action::Analysis,
        'c' => Action::Review,
        'n' => Action::NewGame,
        'x' => Action::Resign,
        '=' => Action::OfferDraw,
        'y' => Action::Answer(true),
        '-' => Action::Answer(false),
        'b' => Action::Study,
        'f' => Action::Save,
        'o' => Action::Load,
        'm' => Action::Back,
        '/' => Action::GoToCell,
        'i' => Action::ReadMore,
        '?' => Action::Help,
        'q' => Action::Quit,
        _ => Action::Other,
    }
}
