//! Drawing a study.

use noughts_rules::{Cell, Game, Mark, printable};
use unicode_width::UnicodeWidthChar;

use super::page::{Focus, StudyPage};
use super::{commands, outline};
use crate::screen::board::Label;
use crate::screen::canvas::Canvas;
use crate::screen::scene::Scene;
use crate::screen::theme::{Theme, Tone};

/// Up to so many moves of an engine line are shown on the board: one digit numbers each.
const SHOWN_MOVES: usize = 9;

impl StudyPage {
    pub(super) fn draw_board(&mut self, canvas: &mut Canvas) {
        let (study, engine, focus) = (&self.kept.study, &self.engine, self.focus);
        let game = Game::from(study.position().clone());
        let moves: Vec<Cell> = study.numbered().into_iter().map(|(cell, _)| cell).collect();
        let listing = |width, height: usize, theme: &Theme| {
            let share = if focus == Focus::Lines && height < 6 {
                height
            } else {
                height.saturating_sub(3).max(height / 2)
            };
            let mut rows = engine.rows(width, share, theme);
            let room = (width, height - rows.len());
            rows.extend(outline::rows(study, focus == Focus::Tree, &self.top, room, theme));
            rows
        };
        let mut scene = Scene::new(&game);
        let state = match (self.due, self.kept.is_kept()) {
            (Some(_), _) => " · not saved yet",
            (None, true) => " · saved",
            (None, false) => "",
        };
        scene.title = format!("{}{state}", study.title());
        scene.headline = (study.status(), Tone::Mark(study.position().mover()));
        scene.message = self.remark.clone().unwrap_or_else(|| self.guidance());
        scene.keys = match focus {
            Focus::Board => commands::ON_BOARD,
            Focus::Tree => commands::IN_TREE,
            Focus::Lines => commands::IN_LINES,
            Focus::SetUp(_) => commands::SETTING_UP,
        }
        .into();
        scene.listing = Some(&listing);
        (scene.board.last, scene.board.moves) = (study.last_move(), &moves);
        scene.board.inviting = focus == Focus::Board;
        scene.board.labels = self.labels();
        self.stage.in_list = matches!(focus, Focus::Tree | Focus::Lines);
        scene.draw(canvas, &mut self.stage);
    }

    fn guidance(&self) -> (String, Tone) {
        let study = &self.kept.study;
        let comment: Vec<String> =
            study.comment().replace('\t', " ").lines().map(printable).collect();
        match self.focus {
            Focus::SetUp(mark) => (
                format!("Setting up: Enter or a click puts {mark} on a cell, or takes it off."),
                Tone::Strong,
            ),
            _ if study.tree().size() == 1 && comment.is_empty() => {
                ("Play both sides, or press b to set up a position.".into(), Tone::Faint)
            }
            _ => (comment.join("\n"), Tone::Plain),
        }
    }

    /// The line that is pointed at; or else the author's labels, over a sign on each known reply.
    fn labels(&self) -> Vec<Label> {
        let (study, tree) = (&self.kept.study, self.kept.study.tree());
        if let Some(line) = self.engine.shown() {
            let movers = [line.mover, line.mover.other()].into_iter().cycle();
            let steps = (1..=SHOWN_MOVES).zip(line.moves.iter().zip(movers));
            return steps.map(|(nth, (&cell, mark))| step(cell, nth, mark)).collect();
        }
        let is_fork = tree.children(study.cursor()).nth(1).is_some();
        let replies = tree.children(study.cursor()).filter(|_| is_fork).filter_map(|node| {
            let (mark, cell) = tree.played(node)?;
            let sign = tree.judgement(node).map_or("+", |judgement| judgement.symbol());
            Some(label(cell, sign, Tone::Mark(mark)))
        });
        let written = study
            .labels()
            .into_iter()
            .map(|(cell, text)| label(cell, &printable(&text), Tone::Good));
        replies.chain(written).collect()
    }
}

fn step(cell: Cell, nth: usize, mark: Mark) -> Label {
    Label {
        forms: [format!("{mark} {nth}"), nth.to_string()],
        ..label(cell, &nth.to_string(), Tone::Mark(mark))
    }
}

fn label(cell: Cell, text: &str, tone: Tone) -> Label {
    let symbol = text.chars().find(|c| !c.is_whitespace() && c.width() > Some(0)).unwrap_or('*');
    Label { cell, forms: [text.into(), symbol.into()], symbol, tone, covers_marks: true }
}
