//! The coach's review, move by move.

use noughts_engine::coach::{self, Review, ReviewedMove, retry_label};
use noughts_rules::Game;

use super::reading::Reading;
use super::replay::Replay;
use super::study::StudyPage;
use crate::Session;
use crate::screen::action::Action;
use crate::screen::board::Label;
use crate::screen::canvas::{BACK, CHOOSE, Canvas, HELP, STEP, STUDY};
use crate::screen::context::Context;
use crate::screen::page::{Next, Page};
use crate::screen::scene::{Bar, Scene, Stage};
use crate::screen::theme::Tone;
use crate::task::Task;

#[derive(Clone, Copy)]
enum Button {
    TryAgain,
    ShowWin,
    Summary,
    Back,
}

pub(super) struct ReviewPage {
    session: Session,
    game: Game,
    /// How many of the first moves only set up a position.
    setup: usize,
    stage: Stage,
    task: Option<Task<(Review, bool)>>,
    review: Option<Review>,
    /// Whether the person has picked a move, so that the page must not jump to the decisive one.
    steered: bool,
    /// The win that the decisive move allowed or missed, while it is shown.
    win: Option<Replay>,
}

impl ReviewPage {
    /// Reviews the session's whole main line, if it has any moves to judge.
    pub(super) fn open(mut session: Session, context: &mut Context) -> Next {
        session.go_to(usize::MAX);
        let record = session.record();
        let (mut game, setup) = (Game::from(record.game.start().clone()), record.setup);
        // The other lines are left out.
        if game.replay(record.game.moves()).is_err() || game.ply() <= setup {
            context.notices.push(Review::NO_MOVES.into());
            return Next::Stay;
        }
        let task = Some(Task::spawn(&context.setup, move |limits, report| {
            let whole =
                coach::review_record(&record, &limits, |so_far| report((so_far.clone(), false)));
            report((whole, true));
        }));
        let mut stage = Stage::new(game.shape());
        stage.reveal(game.last_move());
        let (review, steered, win) = (None, false, None);
        Next::open(ReviewPage { session, game, setup, stage, task, review, steered, win })
    }

    fn current(&self) -> Option<&ReviewedMove> {
        self.review.as_ref()?.numbered(self.game.ply())
    }

    /// How many moves are kept for trying again from the move that is shown.
    fn retry(&self) -> usize {
        let ply = self.game.ply();
        self.review.as_ref().map_or(ply.saturating_sub(1).max(self.setup), |it| it.retry_from(ply))
    }

    fn buttons(&self) -> Vec<(String, Button)> {
        if self.win.is_some() {
            return vec![("Back to the review".into(), Button::Back)];
        }
        let mut buttons = vec![(
            retry_label(self.game.mover_at(self.retry()), self.session.lone_person()),
            Button::TryAgain,
        )];
        if self.current().is_some_and(|played| !played.line.is_empty()) {
            buttons.push(("Show the win".into(), Button::ShowWin));
        }
        buttons.push(("Summary".into(), Button::Summary));
        buttons
    }

    fn press(&mut self, button: Button, context: &mut Context) -> Next {
        match (button, &self.review) {
            (Button::TryAgain, _) => {
                let mut session = self.session.clone();
                session.try_again(self.retry());
                return Next::play(session);
            }
            (Button::ShowWin, _) => {
                let win = self.current().and_then(|played| played.shown_win(&self.game));
                self.win = win.map(|game| Replay::new(game.clone(), game.ply(), context));
            }
            (Button::Summary, Some(review)) => {
                return Next::open(Reading::prose("Summary", review.summary.join("\n\n")));
            }
            (Button::Summary, None) => {}
            (Button::Back, _) if self.win.is_none() => return Next::Close,
            (Button::Back, _) => {
                self.win = None;
                self.stage.reveal(self.game.last_move());
            }
        }
        Next::Stay
    }

    fn explain(&self, scene: &mut Scene, review: &Review) {
        let bar = |played: &ReviewedMove| Bar {
            advantage: 2.0 * played.standing - 1.0,
            proved: played.after.is_some(),
        };
        // On the smallest boards the marked move list says more, and needs the room.
        if !self.game.shape().is_numbered() {
            let level = Bar { advantage: 0.0, proved: false };
            scene.graph = vec![level; self.setup + 1];
            scene.graph.extend(review.moves.iter().map(bar));
        }
        scene.signs =
            review.mistakes().map(|it| (it.number - 1, it.judgement.symbol(), Tone::Bad)).collect();

        let Some(played) = self.current() else { return };
        scene.headline =
            (played.heading(), if played.is_mistake() { Tone::Bad } else { Tone::Strong });
        scene.message = (played.remark(), Tone::Plain);
        scene.board.lit.clone_from(&played.cells);
        scene.board.labels = played.better.iter().map(|&at| Label::starred(at, "better")).collect();
    }
}

impl Page for ReviewPage {
    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context) {
        let buttons = self.buttons();
        let mut scene = Scene::new(self.win.as_ref().map_or(&self.game, |win| &win.game));
        scene.title += " · Review";
        scene.headline = ("The start".into(), Tone::Strong);
        if self.win.is_some() {
            scene.headline.0 = "How the win goes".into();
        } else if let Some(review) = &self.review {
            self.explain(&mut scene, review);
        }
        if self.task.is_some() {
            let status = self.review.as_ref().map_or("Reviewing".into(), Review::status);
            scene.headline = (context.busy(&status), Tone::Strong);
        }
        scene.buttons = buttons.iter().map(|button| button.0.as_str()).collect();
        scene.keys = vec![STEP, ("↑↓", "move", Action::Other), CHOOSE, BACK, STUDY, HELP];
        scene.draw(canvas, &mut self.stage);
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        let action = match action {
            Action::Undo => Action::StepBack,
            Action::Redo => Action::StepOn,
            Action::Study => {
                return StudyPage::of_game(
                    &self.session.record(),
                    &self.game,
                    self.review.as_ref(),
                );
            }
            Action::MoveList => return Next::Stay,
            Action::Back => return self.press(Button::Back, context),
            other => other.as_step(),
        };
        let shown = self.win.as_ref().map_or(&self.game, |win| &win.game);
        let mut next = Next::Stay;
        match (self.stage.seek(action, shown), &mut self.win) {
            (Some(ply), Some(win)) => win.go_to(ply),
            (Some(ply), None) => {
                self.game.go_to(ply);
                self.steered = true;
            }
            (None, _) => {
                let buttons = self.buttons();
                if let Some(index) = self.stage.buttons.steer(action, buttons.len()) {
                    next = self.press(buttons[index].1, context);
                }
            }
        }
        self.stage.buttons.selected = self.stage.buttons.selected.min(self.buttons().len() - 1);
        next
    }

    fn tick(&mut self, context: &mut Context) {
        if let Some((review, done)) = self.task.as_ref().and_then(Task::latest) {
            if let Some(ply) = review.focus().filter(|_| done && !self.steered) {
                self.game.go_to(ply);
                self.stage.reveal(self.game.last_move());
            }
            self.task.take_if(|_| done);
            self.review = Some(review);
        }
        if let Some(win) = &mut self.win {
            win.tick(&mut self.stage, context);
        }
    }
}
