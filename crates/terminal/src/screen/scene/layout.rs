//! Where the board and its panel go.

use ratatui::layout::Rect;

use super::content::Scene;
use super::stage::Stage;
use super::{cell_entry, panel};
use crate::screen::board::Geometry;
use crate::screen::canvas::{Canvas, centred};
use crate::screen::row::Row;

/// The least and the most columns for a panel beside the board.
const PANEL: (u16, u16) = (24, 36);
/// The rows that such a panel takes if it can.
const PANEL_HEIGHT: u16 = 20;

impl Scene<'_> {
    /// The board's place and size follow from the window alone, so no words can move it.
    pub(in crate::screen) fn draw(mut self, canvas: &mut Canvas, stage: &mut Stage) {
        let shape = self.game.shape();
        if let Some(entry) = &stage.entry {
            (self.message, self.keys, self.legends) =
                (entry.message(shape), cell_entry::KEYS.into(), None);
        }
        let body = canvas.page(&self.title, &self.keys);
        let beside = Rect { width: body.width.saturating_sub(PANEL.0 + 3), ..body };
        let above = Rect { height: body.height - panel::rows_below(body), ..body };
        let [size_beside, size_above] = [beside, above].map(|area| Geometry::fit(shape, area));
        let has_room = body.width >= 60 || (body.width >= 44 && body.height < 14);
        let is_beside = has_room && (size_beside.is_whole() || !size_above.is_whole());
        let size = if is_beside { size_beside } else { size_above };
        if let Some(legend) = self.legends.and_then(|legends| size.legend(legends)) {
            self.message.0 += &format!("\n\n{legend}");
        }
        let area = if is_beside {
            self.draw_panel_beside(canvas, stage, body, &size)
        } else {
            self.draw_panel_below(canvas, stage, body, &size)
        };
        stage.is_upward = canvas.looks.on(shape).upward;
        let scroll = stage.prepare(&mut self.board, &size, self.buttons.is_empty());
        match self.listing {
            Some(_) => self.board.cursor = (!stage.in_list).then_some(stage.cursor()),
            None => {
                self.board.moves = self.game.moves().get(self.first_listed..).unwrap_or_default()
            }
        }
        self.board.draw(canvas, area, &size, scroll);
    }

    /// Returns the board's place.
    fn draw_panel_beside(
        &self,
        canvas: &mut Canvas,
        stage: &mut Stage,
        body: Rect,
        size: &Geometry,
    ) -> Rect {
        let spare = body.width - size.width();
        let gap = (spare / 9).clamp(2, 6).min(spare.saturating_sub(PANEL.0 + 1));
        let width = (spare - gap).saturating_sub(4).clamp(PANEL.0, PANEL.1);
        let height = size.height().max(PANEL_HEIGHT);
        let both = centred(body, (size.width() + gap + width).into(), height.into());
        let panel = Rect { x: both.right() - width, width, ..both };
        self.draw_panel(canvas, panel, &panel::beside(self, stage, panel, canvas.theme));
        centred(Rect { width: size.width(), ..both }, size.width().into(), size.height().into())
    }

    /// Returns the board's place.
    fn draw_panel_below(
        &self,
        canvas: &mut Canvas,
        stage: &mut Stage,
        body: Rect,
        size: &Geometry,
    ) -> Rect {
        let height = panel::rows_below(body);
        let gap = u16::from(size.height() + height < body.height);
        let both = centred(body, body.width.into(), (size.height() + gap + height).into());
        let top = both.bottom() - height;
        let panel = Rect { y: top, height: body.bottom() - top, ..both };
        self.draw_panel(canvas, panel, &panel::below(self, stage, panel, canvas.theme));
        centred(Rect { height: size.height(), ..both }, size.width().into(), size.height().into())
    }

    fn draw_panel(&self, canvas: &mut Canvas, area: Rect, (rows, is_whole): &(Vec<Row>, bool)) {
        canvas.rows(area, rows);
        let whole = || format!("{}\n\n{}", self.headline.0, self.message.0);
        canvas.zones.cut_message = (!is_whole).then(whole);
    }
}
