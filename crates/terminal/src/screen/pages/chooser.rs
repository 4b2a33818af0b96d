//! A list of games, files or studies, with a picture of the highlighted one and some words on it.

use ratatui::layout::Rect;

use crate::screen::board::Board;
use crate::screen::canvas::{ARROWS, BACK, CHOOSE, Canvas, Key, centred, with_picture};
use crate::screen::list::List;

const WIDTH: usize = 42;

pub(super) struct Chooser<'a> {
    pub(super) title: &'a str,
    /// Those beyond moving, choosing and going back.
    pub(super) keys: &'a [Key],
    pub(super) count: usize,
    pub(super) board: Option<Board<'a>>,
    pub(super) about: String,
}

impl Chooser<'_> {
    /// `label` is asked only for the items in view.
    pub(super) fn draw(
        self,
        canvas: &mut Canvas,
        list: &mut List,
        label: impl Fn(usize) -> String,
    ) {
        let keys = [&[ARROWS, CHOOSE], self.keys, &[BACK]].concat();
        let (body, theme) = (canvas.page(self.title, &keys), canvas.theme);
        let (width, below) = (usize::from(body.width), if body.height >= 10 { 3 } else { 0 });
        let whole = centred(body, width, self.count.clamp(16, 30) + usize::from(below));
        let above = Rect { height: whole.height - below, ..whole };
        let (area, picture) = with_picture(above, WIDTH, above.height.into());
        let area = centred(area, WIDTH, self.count);
        let shown = list.window(self.count, area.height.into());
        let item = |index: usize| list.item(index, &label(index), area.width.into(), theme);
        canvas.rows(area, &shown.map(item).collect::<Vec<_>>());
        if let Some((board, area)) = self.board.zip(picture) {
            board.preview(canvas, area);
        }
        canvas.footnote(whole, below, &self.about);
    }
}
