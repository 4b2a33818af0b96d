//! Hints and cell values, for whichever position a page shows.

use noughts_engine::coach::{self, Hint, Overlay, Rating};
use noughts_play::wording::sentence;
use noughts_rules::{Cell, Position, Swap2Step, Turn};

use crate::screen::action::Action;
use crate::screen::board::Label;
use crate::screen::context::Context;
use crate::screen::scene::{Scene, Stage};
use crate::screen::theme::Tone;
use crate::task::Task;

const PLAY_HERE: &str = "play here";

#[derive(Default)]
pub(super) struct Coaching {
    hint: Option<Search<Advice>>,
    shows_values: bool,
    /// The overlay so far, and whether the search has ended.
    values: Option<Search<(Overlay, bool)>>,
}

enum Advice {
    Move(Box<Hint>),
    Swap2(Turn, String),
}

impl Advice {
    fn cell(&self) -> Option<Cell> {
        match *self {
            Advice::Move(ref hint) => Some(hint.cell),
            Advice::Swap2(Turn::Place(cell), _) => Some(cell),
            Advice::Swap2(Turn::Choose(_), _) => None,
        }
    }
}

struct Search<T> {
    position: Position,
    task: Task<T>,
    answer: Option<T>,
}

impl Coaching {
    /// Acts on `action` if it is for the coach.
    pub(super) fn handle(
        &mut self,
        action: Action,
        position: &Position,
        step: Option<Swap2Step>,
        context: &Context,
    ) {
        match action {
            Action::Hint if !position.status().is_over() => {
                let asked = position.clone();
                let task = Task::spawn(&context.setup, move |limits, report| {
                    let advice = match step {
                        Some(step) => coach::swap2_hint(&asked, step, &limits)
                            .map(|(turn, words)| Advice::Swap2(turn, words)),
                        None => coach::hint(&asked, &limits).map(|hint| Advice::Move(hint.into())),
                    };
                    advice.into_iter().for_each(report);
                });
                self.hint = Some(Search { position: position.clone(), task, answer: None });
            }
            Action::Analysis => {
                self.shows_values ^= true;
                self.hint = None;
            }
            _ => {}
        }
    }

    /// Drops the hint, when the turn has passed on with no change to the board.
    pub(super) fn forget_hint(&mut self) {
        self.hint = None;
    }

    /// Follows `position`. With none, as while the machine thinks, the coach rests.
    pub(super) fn tick(
        &mut self,
        position: Option<&Position>,
        stage: &mut Stage,
        context: &Context,
    ) {
        let position = position.filter(|position| !position.status().is_over());
        self.hint.take_if(|hint| Some(&hint.position) != position);
        if let Some(search) = &mut self.hint
            && let Some(hint) = search.task.latest()
        {
            hint.cell().into_iter().for_each(|cell| stage.point_at(cell));
            search.answer = Some(hint);
        }

        let position = position.filter(|_| self.shows_values);
        self.values.take_if(|values| Some(&values.position) != position);
        let Some(position) = position else { return };
        let values = self.values.get_or_insert_with(|| {
            let asked = position.clone();
            let task = Task::spawn(&context.setup, move |limits, report| {
                let whole =
                    coach::overlay(&asked, &limits, |so_far| report((so_far.clone(), false)));
                report((whole, true));
            });
            Search { position: position.clone(), task, answer: None }
        });
        values.answer = values.task.latest().or(values.answer.take());
    }

    /// Adds what is known to `scene`. Of the values, the one under `cursor` is put in words.
    pub(super) fn decorate(&self, scene: &mut Scene, cursor: Cell, context: &mut Context) {
        if let Some(values) = &self.values {
            let mut lines = Vec::new();
            if let Some((overlay, _)) = &values.answer {
                scene.board.labels =
                    overlay.cells.iter().map(|&(c, rating)| label(c, rating)).collect();
                scene.legends = Some([Overlay::LEGEND, Overlay::SYMBOL_LEGEND]);
                let name = overlay.position.shape().cell_name(cursor);
                lines.push(overlay.summary());
                lines.extend(overlay.get(cursor).map(|it| sentence(format!("Cell {name}: {it}"))));
            }
            if !matches!(values.answer, Some((_, true))) {
                lines.push(context.busy("Analysing"));
            }
            scene.message = (lines.join("\n"), Tone::Plain);
        }
        match self.hint.as_ref().map(|search| &search.answer) {
            Some(Some(Advice::Move(hint))) => show_hint(scene, hint),
            Some(Some(advice @ Advice::Swap2(_, words))) => {
                scene.message = (words.clone(), Tone::Strong);
                scene.board.labels.extend(advice.cell().map(|it| Label::starred(it, PLAY_HERE)));
            }
            Some(None) => scene.message = (context.busy("Looking for a hint"), Tone::Plain),
            None => {}
        }
    }
}

pub(super) fn show_hint(scene: &mut Scene, hint: &Hint) {
    scene.message = (hint.to_string(), Tone::Strong);
    scene.board.lit = hint.reason.cells.iter().copied().chain([hint.cell]).collect();
    scene.board.labels.push(Label::starred(hint.cell, PLAY_HERE));
}

fn label(cell: Cell, rating: Rating) -> Label {
    let tone = match rating {
        Rating::Win { .. } => Tone::Good,
        Rating::Draw => Tone::Plain,
        Rating::Loss { .. } => Tone::Bad,
        Rating::Estimate { .. } => Tone::Strong,
    };
    let coach::Label { brief, short, symbol, .. } = rating.into();
    Label { cell, forms: [brief, short], symbol, tone, covers_marks: false }
}
