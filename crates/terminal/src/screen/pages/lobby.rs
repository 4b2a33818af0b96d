//! A tournament's standings, while there is no game of it to play.

use crate::screen::action::Action;
use crate::screen::canvas::{BACK, Canvas, QUIT, centred};
use crate::screen::context::Context;
use crate::screen::page::{Next, Page};
use crate::screen::row::{Row, wrapped};

/// The application opens each game above this page.
#[derive(Default)]
pub(in crate::screen) struct Lobby {
    top: usize,
}

impl Page for Lobby {
    fn is_waiting(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context) {
        let Some((_, bulletin)) = &context.tournament else { return };
        let keys = [("↑↓", "scroll", Action::Move(0, 1)), QUIT, BACK];
        let (body, theme) =
            (canvas.page("Tournament", &keys[..2 + usize::from(bulletin.is_last)]), canvas.theme);
        let (width, height) = (usize::from(body.width).min(60), usize::from(body.height));
        let mut rows = wrapped(&bulletin.title, width, theme.faint);
        rows.extend(wrapped(&bulletin.words, width, theme.strong));
        rows.push(Row::new());
        self.top = self.top.min((rows.len() + bulletin.table.len()).saturating_sub(height));
        let line = |(line, is_own): &(String, bool)| {
            Row::new().with(line, if *is_own { theme.strong } else { Default::default() })
        };
        rows.extend(bulletin.table.iter().skip(self.top).map(line));
        rows.truncate(height);
        canvas.rows(centred(body, width, height), &rows);
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        match action {
            Action::Move(_, down) => self.top = self.top.saturating_add_signed(down),
            // One press too many on the way here must not cost the next game.
            Action::Back if context.tournament.as_ref().is_none_or(|(_, it)| it.is_last) => {
                return Next::Close;
            }
            _ => {}
        }
        Next::Stay
    }
}
