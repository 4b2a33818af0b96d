//! A board at any scale. Whatever colour says here, a shape says too.

mod geometry;
mod glyph;
mod grid;

use noughts_rules::{Cell, Position};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use unicode_width::UnicodeWidthStr;

pub(super) use geometry::{Geometry, Scroll};
pub(super) use glyph::half_blocks;

use super::action::Target;
use super::canvas::{Canvas, centred};
use super::theme::Tone;
use crate::wording::FORBIDDEN;

pub(super) struct Board<'a> {
    position: &'a Position,
    pub(super) cursor: Option<Cell>,
    /// Whether the person may move, so that the highlight shows the mark to come.
    pub(super) inviting: bool,
    pub(super) last: Option<Cell>,
    /// The moves that may be numbered, from the first.
    pub(super) moves: &'a [Cell],
    /// As much of the winning lines as is lit.
    pub(super) winning: Vec<Cell>,
    /// The cells that the coach speaks of.
    pub(super) lit: Vec<Cell>,
    pub(super) labels: Vec<Label>,
}

/// Words in a cell.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub(super) cell: Cell,
    /// For large cells and for small ones; the second has at most three characters.
    pub(super) forms: [String; 2],
    /// For cells with no lines between them.
    pub(super) symbol: char,
    pub(super) tone: Tone,
    /// Whether its symbol shows on a mark too.
    pub(super) covers_marks: bool,
}

impl Label {
    /// Points out a good move.
    pub(super) fn starred(cell: Cell, words: &str) -> Label {
        Label {
            cell,
            forms: [words.into(), "*".into()],
            symbol: '*',
            tone: Tone::Good,
            covers_marks: false,
        }
    }
}

impl<'a> Board<'a> {
    pub(super) fn new(position: &'a Position, last: Option<Cell>) -> Self {
        Board {
            position,
            cursor: None,
            inviting: false,
            last,
            moves: &[],
            winning: position.winning_lines().concat(),
            lit: Vec::new(),
            labels: Vec::new(),
        }
    }

    pub(super) fn position(&self) -> &'a Position {
        self.position
    }

    /// Lights the lines that forbid `cell`, if any do.
    pub(super) fn blame(&mut self, cell: Option<Cell>) {
        let lines = cell.and_then(|cell| self.position.foul(cell)).map(|(_, lines)| lines.concat());
        self.lit.extend(lines.unwrap_or_default());
    }

    /// Draws a picture of the board in the middle of `area`.
    pub(super) fn preview(&self, canvas: &mut Canvas, area: Rect) {
        let shape = self.position.shape();
        let size = Geometry::fit(shape, area);
        let scroll = Scroll::around(self.last.unwrap_or(shape.centre()), &size);
        self.draw(canvas, centred(area, size.width().into(), size.height().into()), &size, scroll);
    }

    /// Draws from the top left of `area`.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, size: &Geometry, scroll: Scroll) {
        let (theme, looks) = (canvas.theme, canvas.looks);
        canvas.looks = looks.on(self.position.shape());
        if canvas.looks.stones {
            canvas.theme = theme.wooden();
            canvas.tint(
                Rect { width: size.width(), height: size.height(), ..area },
                canvas.theme.base,
            );
        }
        self.draw_dressed(canvas, area, size, scroll);
        (canvas.theme, canvas.looks) = (theme, looks);
    }

    fn draw_dressed(&self, canvas: &mut Canvas, area: Rect, size: &Geometry, scroll: Scroll) {
        let shape = self.position.shape();
        if canvas.looks.stones {
            grid::draw_crossings(canvas, area, size, scroll, shape);
        } else if size.ruled {
            grid::draw_lines(canvas, area, size);
        }
        if size.lettered {
            grid::draw_coordinates(canvas, area, size, scroll, self.cursor);
        }
        let mut labels = vec![None; shape.area()];
        for label in &self.labels {
            labels[shape.index(label.cell)] = Some(label);
        }
        let ((left, top), (across, down)) = (size.margins(), size.pitch());
        let mut places = Vec::new();
        for (y, row) in (0..).zip(canvas.looks.arranged(scroll.rows(size))) {
            for (x, cell) in (0..).zip(scroll.columns(size).flat_map(|at| shape.cell(at, row))) {
                let (x, y) = (area.x + left + x * across, area.y + top + y * down);
                let place = Rect::new(x, y, size.cell_width, size.cell_height);
                canvas.zone(place, Target::Cell(cell));
                self.draw_cell(canvas, place, cell, labels[shape.index(cell)], size.ruled);
                places.push((cell, place));
            }
        }
        // Brackets may reach into a neighbour, so they come after all the cells.
        let place_of = |wanted| places.iter().find(|&&(cell, _)| Some(cell) == wanted);
        if let Some(&(_, place)) = place_of(self.last) {
            draw_last(canvas, place, self.number(canvas, place, self.last).is_some());
        }
        if let Some(&(_, place)) = place_of(self.cursor) {
            self.draw_cursor(canvas, place, size.ruled);
        }
        grid::draw_arrows(canvas, area, size, scroll, shape);
    }

    /// The number to write on `cell`, if numbers are wanted and `place` has room for them.
    fn number(&self, canvas: &Canvas, place: Rect, cell: Option<Cell>) -> Option<usize> {
        let is_wanted = canvas.looks.numbers && place.width >= 3;
        is_wanted.then(|| self.moves.iter().position(|&it| Some(it) == cell))?.map(|at| at + 1)
    }

    fn draw_cell(
        &self,
        canvas: &mut Canvas,
        place: Rect,
        cell: Cell,
        label: Option<&Label>,
        ruled: bool,
    ) {
        let (theme, shape) = (canvas.theme, self.position.shape());
        let large = place.height > 1;
        let (x, y) = (place.x + place.width / 2, place.y + (place.height - 1) / 2);
        let number = if self.lit.contains(&cell) { theme.strong } else { theme.faint };
        let under_cursor = self.cursor == Some(cell);
        let mark = self.position.get(cell).map(|mark| (mark, theme.mark(mark)));
        let ghost = self.position.to_move().filter(|_| under_cursor && self.inviting);
        let ghost = ghost.and_then(|mark| Some((mark, theme.ghost(mark)?)));
        match (mark, label) {
            (Some((mark, style)), _) if large => glyph::draw(canvas, place, mark, style),
            (Some((mark, style)), _) => canvas.put(x, y, glyph::letter(canvas, mark), style),
            (None, _) if self.position.foul(cell).is_some() => {
                canvas.put(x, y, FORBIDDEN, theme.bad)
            }
            (None, Some(label)) if !ruled => canvas.put(x, y, label.symbol, theme.tone(label.tone)),
            (None, Some(label)) => {
                let room = usize::from(place.width - 2 * u16::from(large));
                let text = label.forms.iter().find(|form| form.width() <= room).map_or("", |f| f);
                canvas.text(x - text.width() as u16 / 2, y, text, theme.tone(label.tone));
                if place.height > 3 && shape.is_numbered() {
                    canvas.text(x, y + 1, &shape.cell_name(cell), number);
                }
            }
            (None, None) => match ghost {
                Some((mark, style)) if large && !canvas.ascii => {
                    glyph::draw(canvas, place, mark, style);
                }
                _ if shape.is_numbered() => canvas.text(x, y, &shape.cell_name(cell), number),
                _ if !ruled && !canvas.looks.stones => canvas.put(x, y, '·', theme.grid),
                _ => {}
            },
        }
        if let Some(((mark, _), nth)) = mark.zip(self.number(canvas, place, Some(cell))) {
            let text = if large { nth.to_string() } else { format!("{nth:^3}") };
            canvas.text(x - text.len() as u16 / 2, y, &text, theme.numbered(mark));
        }
        if let Some(((mark, _), label)) = mark.zip(label).filter(|(_, label)| label.covers_marks) {
            canvas.put(x, y, label.symbol, theme.numbered(mark));
        }
        if self.winning.contains(&cell) {
            canvas.tint(place, theme.winning);
        } else if self.lit.contains(&cell) {
            canvas.tint(place, theme.lit);
            if large {
                canvas.put(place.x, y, '+', theme.strong);
                canvas.put(place.right() - 1, y, '+', theme.strong);
            } else {
                canvas.tint(Rect::new(x, y, 1, 1), Style::new().add_modifier(Modifier::UNDERLINED));
            }
        } else if under_cursor {
            canvas.tint(place, theme.cursor);
        }
    }

    fn draw_cursor(&self, canvas: &mut Canvas, place: Rect, ruled: bool) {
        let mover = self.position.to_move().filter(|_| self.inviting);
        let style = mover.map_or(canvas.theme.faint, |mark| canvas.theme.mark(mark));
        if place.height > 1 {
            let (right, bottom) = (place.right() - 1, place.bottom() - 1);
            canvas.put(place.x, place.y, '┏', style);
            canvas.put(right, place.y, '┓', style);
            canvas.put(place.x, bottom, '┗', style);
            canvas.put(right, bottom, '┛', style);
        } else if place.width > 1
            && self.number(canvas, place, self.cursor).is_none()
            && !(ruled && self.labels.iter().any(|at| Some(at.cell) == self.cursor))
        {
            bracket(canvas, place, ['[', ']'], style);
        } else {
            canvas.tint(place, canvas.theme.chosen);
        }
    }
}

fn draw_last(canvas: &mut Canvas, place: Rect, is_numbered: bool) {
    if place.height > 1 {
        canvas.put(place.right() - 1, place.y, '•', canvas.theme.strong);
    } else if place.width > 1 && !is_numbered {
        bracket(canvas, place, ['(', ')'], canvas.theme.strong);
    } else {
        canvas.tint(place, Style::new().add_modifier(Modifier::UNDERLINED));
    }
}

fn bracket(canvas: &mut Canvas, place: Rect, [open, close]: [char; 2], style: Style) {
    canvas.put(place.x, place.y, open, style);
    canvas.put(place.x + 2, place.y, close, style);
}
