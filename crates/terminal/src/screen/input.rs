//! Turning keys and the mouse into actions, and dropping those that nobody meant.

use std::time::{Duration, Instant};

use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};

use super::action::Action;
use super::canvas::Zones;

/// Longer than keyboards wait before they repeat a held key, and than they pause between repeats.
const REPEAT_DELAY: Duration = Duration::from_millis(700);
const REPEAT_GAP: Duration = Duration::from_millis(200);
/// The longest gap between the two clicks of a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);
/// How long a person takes to see that another page has come up by itself.
const REACTION: Duration = Duration::from_millis(700);

struct Click {
    place: (u16, u16),
    at: Instant,
    /// What it asked for, unless another page has come up since.
    action: Option<Action>,
}

#[derive(Default)]
pub(super) struct Input {
    /// What lay where in the last frame.
    pub(super) zones: Zones,
    last_key: Option<KeyCode>,
    /// Until when the last key counts as still held from before a game ended.
    held_until: Option<Instant>,
    last_click: Option<Click>,
    ignored_until: Option<Instant>,
}

impl Input {
    pub(super) fn game_has_ended(&mut self, now: Instant) {
        self.held_until = Some(now + REPEAT_DELAY);
    }

    pub(super) fn page_has_changed(&mut self) {
        self.zones = Zones::default();
        self.last_click.iter_mut().for_each(|click| click.action = None);
    }

    /// The page has changed unasked, so what comes next was meant for the old one.
    pub(super) fn interrupt(&mut self, now: Instant) {
        self.ignored_until = Some(now + REACTION);
    }

    pub(super) fn is_meant(&self, action: Action, now: Instant) -> bool {
        action == Action::Quit || self.ignored_until.is_none_or(|until| until <= now)
    }

    pub(super) fn key(&mut self, key: KeyEvent, typing: bool, now: Instant) -> Option<Action> {
        let action = Action::of_key(key, typing)?;
        // Most terminals report a held key as fresh presses, so only their pace gives it away.
        let same = self.last_key.replace(key.code) == Some(key.code);
        let held = self.held_until.filter(|&until| same && now < until);
        self.held_until = held.map(|until| until.max(now + REPEAT_GAP));
        Some(if held.is_some() && action == Action::Confirm { Action::Other } else { action })
    }

    pub(super) fn mouse(&mut self, mouse: MouseEvent, now: Instant) -> Option<Action> {
        let target = self.zones.at(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.last_key = None;
                let action = target.map_or(Action::Other, |target| self.zones.click(target));
                let place = (mouse.column, mouse.row);
                // The second half of a double click must not press what the first brought up.
                let is_stray = self.last_click.as_ref().is_some_and(|last| {
                    last.place == place
                        && now < last.at + DOUBLE_CLICK
                        && last.action != Some(action)
                });
                if is_stray {
                    return None;
                }
                self.last_click = Some(Click { place, at: now, action: Some(action) });
                Some(action)
            }
            MouseEventKind::Moved => target.map(Action::Point),
            MouseEventKind::ScrollUp => Some(Action::Move(0, -1)),
            MouseEventKind::ScrollDown => Some(Action::Move(0, 1)),
            MouseEventKind::ScrollLeft => Some(Action::Move(-1, 0)),
            MouseEventKind::ScrollRight => Some(Action::Move(1, 0)),
            _ => None,
        }
    }
}
