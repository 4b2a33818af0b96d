//! Drawing off screen. Everything is clipped, so no window is too small to draw in.

use noughts_play::Looks;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::action::{Action, Target};
use super::row::{Row, wrapped};
use super::theme::Theme;

/// A key as it is written, what it does in a word, and the same for a click on it.
pub(super) type Key = (&'static str, &'static str, Action);

pub(super) const CHOOSE: Key = ("Enter", "choose", Action::Confirm);
pub(super) const ARROWS: Key = ("←↑↓→", "move", Action::Other);
pub(super) const BACK: Key = ("Esc", "back", Action::Back);
pub(super) const MENU: Key = ("Esc", "menu", Action::Back);
pub(super) const HELP: Key = ("?", "help", Action::Help);
pub(super) const QUIT: Key = ("q", "quit", Action::Quit);
pub(super) const PLAY: Key = ("Enter", "play", Action::Confirm);
pub(super) const HINT: Key = ("t", "hint", Action::Hint);
pub(super) const SAVE: Key = ("f", "save", Action::Save);
pub(super) const STUDY: Key = ("b", "study", Action::Study);
pub(super) const MOVES: Key = ("Tab", "moves", Action::MoveList);
pub(super) const GO_TO: Key = ("/", "cell", Action::GoToCell);
pub(super) const STEP: Key = ("←→", "step", Action::Other);
pub(super) const LIST_KEYS: [Key; 3] =
    [STEP, ("Home End", "ends", Action::Other), ("Enter", "to the board", Action::Confirm)];

/// What lay where in the last frame, for the mouse.
#[derive(Debug, Default)]
pub(super) struct Zones {
    areas: Vec<(Rect, Target)>,
    keys: Vec<Action>,
    /// The whole of a message that had too little room.
    pub(super) cut_message: Option<String>,
}

impl Zones {
    pub(super) fn at(&self, column: u16, row: u16) -> Option<Target> {
        let found = self.areas.iter().rfind(|(area, _)| area.contains(Position::new(column, row)));
        found.map(|&(_, target)| target)
    }

    pub(super) fn click(&self, target: Target) -> Action {
        match target {
            Target::Key(index) => self.keys.get(index).copied().unwrap_or(Action::Other),
            Target::More => Action::ReadMore,
            Target::Notice => Action::Other,
            _ => Action::Click(target),
        }
    }
}

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub(super) theme: &'static Theme,
    pub(super) ascii: bool,
    pub(super) looks: Looks,
    pub(super) zones: Zones,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(buffer: &'a mut Buffer, theme: &'static Theme, ascii: bool) -> Self {
        buffer.set_style(buffer.area, theme.base);
        Canvas { buffer, theme, ascii, looks: Looks::default(), zones: Zones::default() }
    }

    pub(super) fn area(&self) -> Rect {
        self.buffer.area
    }

    pub(super) fn put(&mut self, x: u16, y: u16, character: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(character).set_style(style);
        }
    }

    pub(super) fn text(&mut self, x: u16, y: u16, text: &str, style: Style) {
        if self.area().contains(Position::new(x, y)) {
            self.buffer.set_string(x, y, text, style);
        }
    }

    pub(super) fn tint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub(super) fn clear(&mut self, area: Rect) {
        Clear.render(area.intersection(self.area()), self.buffer);
        self.tint(area, self.theme.base);
    }

    pub(super) fn zone(&mut self, area: Rect, target: Target) {
        self.zones.areas.push((area, target));
    }

    /// Draws as many of `rows` as `area` has room for.
    pub(super) fn rows(&mut self, area: Rect, rows: &[Row]) {
        let area = area.intersection(self.area());
        for (y, row) in (area.top()..area.bottom()).zip(rows) {
            let mut x = area.left();
            for (text, style, target) in row.pieces() {
                let room = area.right() - x;
                let (end, _) = self.buffer.set_stringn(x, y, text, room.into(), *style);
                if let Some(target) = target {
                    self.zone(Rect::new(x, y, end - x, 1), *target);
                }
                x = end;
            }
        }
    }

    /// Draws the title and the row of keys, where there is room, and returns the area between.
    pub(super) fn page(&mut self, title: &str, keys: &[Key]) -> Rect {
        let mut body = self.area();
        self.keys(keys);
        body.height = body.height.saturating_sub(1);
        if body.height >= 14 && !title.is_empty() {
            let heading = Row::new()
                .with(" noughts", self.theme.strong)
                .with(format!(" · {title}"), self.theme.faint);
            self.rows(body, &[heading]);
            body.y += 1;
            body.height -= 1;
        }
        body
    }

    /// The last key always shows. Of the others, those that come first are kept.
    fn keys(&mut self, keys: &[Key]) {
        let area = self.area();
        let bar = Rect::new(area.x, area.bottom().saturating_sub(1), area.width, 1);
        self.clear(bar);
        self.tint(bar, self.theme.cursor);
        let mut shown = keys.to_vec();
        let width =
            |keys: &[Key]| keys.iter().map(|k| k.0.width() + k.1.width() + 3).sum::<usize>();
        while shown.len() > 1 && width(&shown) > area.width.into() {
            shown.remove(shown.len() - 2);
        }
        let mut row = Row::new();
        for (index, (key, label, _)) in shown.iter().enumerate() {
            let target = Target::Key(index);
            row = row.link(format!(" {key}"), self.theme.strong, target);
            row = row.link(format!(" {label} "), self.theme.faint, target);
        }
        self.zones.keys = shown.iter().map(|key| key.2).collect();
        self.rows(bar, &[row]);
    }

    /// Says what a list's highlight is on, in the last `height` rows of `area`.
    pub(super) fn footnote(&mut self, area: Rect, height: u16, text: &str) {
        let width = area.width.into();
        let rows = wrapped(text, width, self.theme.faint).into_iter().map(|row| row.centred(width));
        let rows: Vec<Row> = [Row::new()].into_iter().chain(rows).collect();
        self.rows(Rect { y: area.bottom() - height, height, ..area }, &rows);
    }

    /// The most columns and rows that a dialog can hold.
    pub(super) fn dialog_room(&self) -> (usize, usize) {
        let area = self.area();
        (area.width.saturating_sub(4).into(), area.height.saturating_sub(3).into())
    }

    /// Draws `rows` in a box over the rest of the screen, which fades and stops taking clicks.
    pub(super) fn dialog(&mut self, title: &str, width: usize, rows: &[Row], keys: &[Key]) {
        self.zones = Zones::default();
        self.tint(self.area(), self.theme.base.patch(self.theme.grid));
        let body = self.page("", keys);
        let margin = u16::from(rows.len() + 2 <= self.dialog_room().1);
        let frame = centred(body, width + 4, rows.len() + 2 + 2 * usize::from(margin));
        self.clear(frame);
        let block = Block::bordered().border_type(BorderType::Rounded);
        block.border_style(self.theme.faint).render(frame, self.buffer);
        let heading = Row::new().with(format!(" {title} "), self.theme.strong);
        self.rows(frame.inner(Margin::new(1, 0)), &[heading]);
        self.rows(frame.inner(Margin::new(2, 1 + margin)), rows);
    }

    /// Ends the frame. In ASCII, this is where every other character is replaced.
    pub(super) fn finish(self) -> Zones {
        if self.ascii {
            for cell in self.buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                let plain = cell.symbol().chars().next().map_or(' ', in_ascii);
                cell.set_char(plain);
            }
        }
        self.zones
    }
}

/// A rectangle in the middle of `area`, cut to fit.
pub(super) fn centred(area: Rect, width: usize, height: usize) -> Rect {
    let cut = |wanted: usize, most: u16| u16::try_from(wanted).map_or(most, |n| n.min(most));
    let (width, height) = (cut(width, area.width), cut(height, area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The place for a list of `width` by `height`, and beside it one for a picture if there is room.
pub(super) fn with_picture(body: Rect, width: usize, height: usize) -> (Rect, Option<Rect>) {
    const PICTURE: u16 = 34;
    if usize::from(body.width) < width + usize::from(PICTURE) + 2 || body.height < 5 {
        return (centred(body, width, height), None);
    }
    let both = centred(body, width + usize::from(PICTURE) + 2, height);
    let picture = Rect { x: both.right() - PICTURE, width: PICTURE, ..both };
    (Rect { width: width as u16, ..both }, Some(picture))
}

fn in_ascii(character: char) -> char {
    match character {
        '─' | '–' | '—' => '-',
        '│' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{2580}'..='\u{259f}' => '#',
        '\u{a0}' => ' ',
        '·' | '…' => '.',
        '•' => '*',
        '●' => 'X',
        '○' => 'O',
        '△' => '^',
        '□' => '#',
        '×' => 'x',
        '←' | '‹' | '◄' => '<',
        '→' | '›' | '►' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        _ => '?',
    }
}
