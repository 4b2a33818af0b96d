use noughts_play::wording::game_name;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::question::Question;
use crate::screen::action::Action;
use crate::screen::canvas::{ARROWS, BACK, CHOOSE, Canvas, centred};
use crate::screen::context::Context;
use crate::screen::list::List;
use crate::screen::page::{Next, Page};
use crate::screen::row::{Row, fitted, wrapped};
use crate::screen::theme::Theme;
use crate::store::Tally;
use crate::wording::RESET_PROGRESS;

const BUTTONS: [&str; 3] = ["Back", "Reset scores", "Reset progress"];

/// The player's progress, and the lifetime scores by board and opponent.
pub(super) struct Scores {
    progress: Vec<(String, String)>,
    tallies: Vec<Tally>,
    top: usize,
    buttons: List,
}

impl Scores {
    pub(super) const TITLE: &str = "Scores and progress";

    pub(super) fn new(context: &mut Context) -> Scores {
        let progress = context.setup.store.progress().summary(game_name);
        Scores { progress, tallies: context.setup.store.scores(), top: 0, buttons: List::default() }
    }

    fn table(&self, width: usize, theme: &Theme) -> Vec<Row> {
        let (column, headings) =
            if width >= 44 { (7, ["Won", "Lost", "Drawn"]) } else { (3, ["W", "L", "D"]) };
        let line = |label: &str, label_style, [a, b, c]: [String; 3], style| {
            let label = Row::new().with(fitted(label, width - 3 * column), label_style);
            label.with(format!("{a:>column$}{b:>column$}{c:>column$}"), style)
        };
        let board = |tally: &Tally| tally.fixture.variant();
        let mut rows = Vec::new();
        for group in self.tallies.chunk_by(|a, b| board(a) == board(b)) {
            let headings = headings.map(String::from);
            rows.push(line(&game_name(board(&group[0])), theme.strong, headings, theme.faint));
            rows.extend(group.iter().map(|tally| {
                let games = [tally.wins, tally.losses, tally.draws].map(|games| games.to_string());
                line(&tally.fixture.players(), Style::new(), games, Style::new())
            }));
            rows.push(Row::new());
        }
        if rows.is_empty() {
            rows = wrapped("No games have been finished yet.", width, theme.faint);
            rows.push(Row::new());
        }
        rows.push(Row::new().with(fitted("Progress", width), theme.strong));
        for (what, how) in &self.progress {
            match width.checked_sub(how.width()).filter(|&room| room > what.width()) {
                Some(room) => rows.push(Row::new().with(fitted(what, room) + how, Style::new())),
                None => rows.extend(wrapped(&format!("{what}: {how}"), width, Style::new())),
            }
        }
        rows.push(Row::new());
        rows
    }
}

impl Page for Scores {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        let body = canvas.page(Scores::TITLE, &[ARROWS, CHOOSE, BACK]);
        let width = usize::from(body.width - 2).min(64);
        let table = self.table(width, canvas.theme);
        let area = centred(body, width, table.len() + 1);
        self.top = self.top.min(table.len() + 1 - usize::from(area.height));
        canvas.rows(Rect { height: area.height - 1, ..area }, &table[self.top..]);
        let buttons = self.buttons.buttons(&BUTTONS, width, canvas.theme);
        canvas.rows(Rect { y: area.bottom() - 1, height: 1, ..area }, &[buttons]);
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        match action {
            Action::Move(0, down) => self.top = self.top.saturating_add_signed(down),
            Action::Back => return Next::Close,
            Action::Agreed => {
                match self.buttons.selected {
                    1 => context.setup.store.reset_scores(),
                    _ => context.setup.store.reset_progress(),
                }
                *self = Scores::new(context);
            }
            _ => match self.buttons.steer_buttons(action, BUTTONS.len()) {
                Some(0) => return Next::Close,
                Some(1) => return Next::open(Question::new("Clear all lifetime scores?", "Reset")),
                Some(_) => return Next::open(Question::new(RESET_PROGRESS, "Reset")),
                None => {}
            },
        }
        Next::Stay
    }
}
