//! What a board screen remembers between frames: highlight, scrolling and animation.

use std::time::{Duration, Instant};

use noughts_rules::{Cell, Game, Position, Shape};

use super::cell_entry::CellEntry;
use crate::screen::action::{Action, Target};
use crate::screen::board::{Board, Geometry, Scroll};
use crate::screen::context::Context;
use crate::screen::list::List;

/// How long the winning line takes to light up.
const SWEEP: Duration = Duration::from_millis(600);

#[derive(Debug)]
pub(in crate::screen) struct Stage {
    shape: Shape,
    cursor: Cell,
    /// A cell to bring into view, taking the highlight along if need be.
    wanted: Option<Cell>,
    scroll: Option<Scroll>,
    /// Whether row 1 was last drawn at the bottom.
    pub(super) is_upward: bool,
    /// Whether the arrows work the move list, and not the board.
    pub(in crate::screen) in_list: bool,
    pub(super) entry: Option<CellEntry>,
    pub(super) list_top: usize,
    pub(in crate::screen) buttons: List,
    /// When the winning line began to light up, and how far it has come, from 0 to 1.
    sweep: Option<(Instant, f32)>,
}

impl Stage {
    pub(in crate::screen) fn new(shape: Shape) -> Stage {
        Stage {
            shape,
            cursor: shape.centre(),
            wanted: None,
            scroll: None,
            is_upward: false,
            in_list: false,
            entry: None,
            list_top: 0,
            buttons: List::default(),
            sweep: None,
        }
    }

    /// For a new game. The highlight stays where it is if that goes on from the same marks.
    pub(in crate::screen) fn start_over(&mut self, game: &Game) {
        let kept = Some(self.cursor).filter(|_| game.ply() > 0 && game.shape() == self.shape);
        *self = Stage::new(game.shape());
        self.cursor = kept.unwrap_or(self.cursor);
    }

    pub(in crate::screen) fn cursor(&self) -> Cell {
        self.cursor
    }

    pub(in crate::screen) fn point_at(&mut self, cell: Cell) {
        self.cursor = cell;
        self.wanted = None;
    }

    pub(in crate::screen) fn reveal(&mut self, cell: Option<Cell>) {
        self.wanted = cell;
    }

    pub(in crate::screen) fn is_typing(&self) -> bool {
        self.entry.is_some()
    }

    /// Lets a cell be typed, which the highlight follows. Returns what is left of `action`.
    pub(in crate::screen) fn type_cell(&mut self, action: Action) -> Option<Action> {
        let Some(mut entry) = self.entry.take() else {
            self.entry = (action == Action::GoToCell).then(CellEntry::default);
            self.in_list &= self.entry.is_none();
            return self.entry.is_none().then_some(action);
        };
        let is_edited = entry.edit(action);
        let cell = entry.cell(self.shape);
        if !is_edited && (action != Action::Confirm || cell.is_some()) {
            return match (action, cell) {
                (Action::Back, _) => None,
                (Action::Confirm, Some(cell)) => Some(Action::Click(Target::Cell(cell))),
                _ => Some(action),
            };
        }
        cell.into_iter().for_each(|cell| self.point_at(cell));
        self.entry = Some(entry);
        None
    }

    /// Moves the highlight, and returns the cell that `action` chooses.
    pub(in crate::screen) fn steer(&mut self, action: Action) -> Option<Cell> {
        let cell = match action {
            Action::Move(right, down) => {
                let down = if self.is_upward { -down } else { down };
                let column = self.cursor.column().checked_add_signed(right)?;
                self.shape.cell(column, self.cursor.row().checked_add_signed(down)?)?
            }
            Action::Point(Target::Cell(cell)) | Action::Click(Target::Cell(cell)) => cell,
            Action::Type(digit) if self.shape.is_numbered() => {
                self.shape.parse_cell(&digit.to_string()).ok()?
            }
            Action::Confirm => self.cursor,
            _ => return None,
        };
        // A click that was aimed at the frame before a change of board may miss this one.
        self.point_at(Some(cell).filter(|&cell| self.shape.contains(cell))?);
        let chosen = !matches!(action, Action::Move(..) | Action::Point(_));
        self.in_list &= !chosen;
        chosen.then_some(cell)
    }

    /// The number of moves that `action` asks to see, if it belongs to the move list.
    pub(in crate::screen) fn seek(&mut self, action: Action, game: &Game) -> Option<usize> {
        let ply = match action {
            Action::StepBack => game.ply().saturating_sub(1),
            Action::StepOn => game.ply() + 1,
            Action::First => 0,
            Action::Last => usize::MAX,
            Action::Click(Target::Ply(ply)) => ply,
            Action::Move(right, down) if self.in_list => {
                game.ply().saturating_add_signed(right + 2 * down)
            }
            Action::MoveList | Action::Confirm | Action::Back if self.in_list => {
                self.in_list = false;
                game.ply()
            }
            Action::MoveList => {
                self.in_list = !game.main_line().is_empty();
                game.ply()
            }
            _ => return None,
        };
        let ply = ply.min(game.main_line().len());
        self.reveal(game.main_line()[..ply].last().copied());
        Some(ply)
    }

    /// Marks the end of a game: the bell, the animation, and a guard against a held key.
    pub(in crate::screen) fn finish(&mut self, position: &Position, context: &mut Context) {
        self.buttons = List::default();
        self.in_list = false;
        context.game_ended = true;
        if context.settings.animation && !position.winning_lines().is_empty() {
            self.sweep = Some((context.now, 0.0));
        }
    }

    /// Returns whether `action` was spent on skipping the animation.
    pub(in crate::screen) fn skip(&mut self, action: Action) -> bool {
        action.is_deliberate() && self.sweep.take().is_some()
    }

    pub(in crate::screen) fn animate(&mut self, context: &mut Context) {
        let Some((start, _)) = self.sweep else { return };
        let done = (context.now - start).div_duration_f32(SWEEP);
        self.sweep = (done < 1.0).then_some((start, done));
        context.wake_in(SWEEP / 20);
    }

    /// Puts the highlight and the animation on `board`, and returns the part to show.
    pub(super) fn prepare(&mut self, board: &mut Board, size: &Geometry, steered: bool) -> Scroll {
        let focus = self.wanted.unwrap_or(self.cursor);
        let scroll = self.scroll.get_or_insert_with(|| Scroll::around(focus, size));
        scroll.reveal(focus, size);
        self.cursor = scroll.nearest(self.cursor, size);
        let playing = !board.position().status().is_over();
        board.cursor = (steered && playing && !self.in_list).then_some(self.cursor);
        if let Some((_, done)) = self.sweep {
            board.winning.truncate((done * (board.winning.len() + 1) as f32) as usize);
        }
        *scroll
    }
}
