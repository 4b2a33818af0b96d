//! The machine's turn, taken on another thread.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use noughts_engine::Machine;
use noughts_rules::{Cell, Level, Position};

use crate::Session;
use crate::screen::context::Context;
use crate::screen::task::Task;

/// With animation on, even an instant reply waits this long, so that the eye can follow the game.
const PAUSE: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(super) struct Thinker {
    /// Kept for the whole game, since a machine remembers what it has worked out.
    machines: Vec<(Level, Arc<Mutex<Machine>>)>,
    thought: Option<Thought>,
}

struct Thought {
    position: Position,
    task: Task<Cell>,
    due: Instant,
}

impl Thinker {
    /// Thinks about the session's position and no other, and returns a move once there is one.
    pub(super) fn poll(&mut self, session: &Session, context: &mut Context) -> Option<Cell> {
        let level = session.machine_to_move();
        self.thought.take_if(|thought| level.is_none() || thought.position != *session.position());
        let level = level?;
        let thought = match self.thought.take() {
            Some(thought) => thought,
            None => self.think(level, session.position(), context),
        };
        let thought = self.thought.insert(thought);
        if context.now < thought.due {
            context.wake_in(thought.due - context.now);
            return None;
        }
        let cell = thought.task.latest()?;
        self.thought = None;
        Some(cell)
    }

    fn think(&mut self, level: Level, position: &Position, context: &mut Context) -> Thought {
        let known = self.machines.iter().position(|machine| machine.0 == level);
        let index = known.unwrap_or_else(|| {
            self.machines.push((level, Arc::new(Mutex::new(context.setup.machine(level)))));
            self.machines.len() - 1
        });
        let (machine, asked) = (Arc::clone(&self.machines[index].1), position.clone());
        let time = context.setup.machine_time;
        let task = Task::spawn(context, move |mut limits, report| {
            limits.time = time;
            let mut machine = machine.lock().unwrap_or_else(PoisonError::into_inner);
            machine.choose(&asked, &limits).into_iter().for_each(report);
        });
        let pause = if context.settings.animation { PAUSE } else { Duration::ZERO };
        Thought { position: position.clone(), task, due: context.now + pause }
    }
}
