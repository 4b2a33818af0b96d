//! Moves that play themselves out, slowly enough to follow.

use std::time::{Duration, Instant};

use noughts_rules::Game;

use crate::screen::context::Context;
use crate::screen::scene::Stage;

const PACE: Duration = Duration::from_millis(600);

pub(super) struct Replay {
    pub(super) game: Game,
    /// When the next move appears, unless someone has taken over.
    due: Option<Instant>,
}

impl Replay {
    /// Shows `game` after `ply` moves, and then the rest of it.
    pub(super) fn new(mut game: Game, ply: usize, context: &Context) -> Replay {
        game.go_to(if context.settings.animation { ply } else { usize::MAX });
        Replay { game, due: Some(context.now + PACE) }
    }

    pub(super) fn is_running(&self) -> bool {
        self.due.is_some() && self.game.ply() < self.game.main_line().len()
    }

    pub(super) fn go_to(&mut self, ply: usize) {
        self.game.go_to(ply);
        self.due = None;
    }

    pub(super) fn tick(&mut self, stage: &mut Stage, context: &mut Context) {
        if self.is_running() && self.due.is_some_and(|due| due <= context.now) {
            self.game.forward(1);
            self.due = Some(context.now + PACE);
        }
        stage.reveal(self.game.last_move());
        if let Some(due) = self.due.filter(|_| self.is_running()) {
            context.wake_in(due - context.now);
        }
    }
}
