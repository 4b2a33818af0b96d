use std::time::Duration;

use noughts_play::Event;

use super::{controls, status};
use crate::controller::{Controller, FAIR_PLAY};
use crate::message::{News, Request};
use crate::screen::action::Action;
use crate::screen::canvas::Canvas;
use crate::screen::context::Context;
use crate::screen::page::{Next, Page};
use crate::screen::pages::coaching::Coaching;
use crate::screen::pages::invitation;
use crate::screen::pages::load::Load;
use crate::screen::pages::question::Question;
use crate::screen::pages::review::ReviewPage;
use crate::screen::pages::save::Save;
use crate::screen::scene::{Scene, Stage};
use crate::screen::theme::Tone;
use crate::session::Session;

/// With animation on, even an instant reply waits this long, so that the eye can follow the game.
const PAUSE: Duration = Duration::from_millis(300);

pub(in crate::screen) struct GamePage {
    game: Controller,
    stage: Stage,
    coaching: Coaching,
    shows_link: bool,
    /// What has just happened, or why it has not. It stays until the next key or move.
    remark: Option<(String, Tone)>,
}

impl GamePage {
    pub(in crate::screen) fn new(game: Controller, context: &mut Context) -> GamePage {
        context.setup.machine_pause = PAUSE * u32::from(context.settings.animation);
        let mut stage = Stage::new(game.game().shape());
        stage.reveal(game.game().last_move());
        let shows_link = !game.is_spectator();
        GamePage { game, stage, coaching: Coaching::default(), shows_link, remark: None }
    }

    fn is_inviting(&self) -> bool {
        self.shows_link && self.game.live().open_mark().is_some()
    }

    fn request(&mut self, request: Request, context: &mut Context) -> Next {
        self.game.request(request, &mut context.setup);
        Next::Stay
    }

    fn command(&mut self, action: Action, context: &mut Context) -> Next {
        let (game, live) = (&self.game, self.game.live());
        let is_local = game.online().is_none();
        let request = match action {
            Action::Back | Action::Redo if game.question().is_some() => {
                Request::Answer(action == Action::Redo)
            }
            Action::Answer(accept) => Request::Answer(accept),
            Action::Undo => Request::Undo(1),
            Action::Redo => Request::Redo(1),
            Action::SwitchLine => Request::SwitchLine,
            Action::NewGame if live.is_finished() => Request::PlayAgain,
            Action::NewGame if is_local && !game.game().main_line().is_empty() => {
                return Next::open(Question::new("Start this game again?", "Start again"));
            }
            Action::Resign if !is_local && !game.is_spectator() && !live.is_finished() => {
                return Next::open(Question::new("Give up this game?", "Resign"));
            }
            Action::Agreed if !is_local => Request::Resign,
            Action::NewGame | Action::Agreed => Request::Restart,
            _ => return self.show(action, context),
        };
        self.request(request, context)
    }

    /// Acts on what leaves the game as it is.
    fn show(&mut self, action: Action, context: &mut Context) -> Next {
        let game = &self.game;
        match action {
            Action::Hint | Action::Analysis | Action::Review if !game.allows_coaching() => {
                self.remark = Some((FAIR_PLAY.into(), Tone::Bad));
            }
            Action::Review => {
                let session = game.session().cloned();
                let session = session.unwrap_or_else(|| Session::as_recorded(game.record()));
                return ReviewPage::open(session, context);
            }
            Action::MoveList => self.stage.in_list = true,
            Action::Save => return Next::open(Save::new(game.record())),
            Action::Back if game.online().is_some() => self.shows_link = true,
            Action::Back => return Next::Close,
            Action::Load if game.online().is_none() => return Next::open(Load::new(context)),
            Action::Quit => return Next::Quit,
            _ => self.coaching.handle(action, game.game().position(), context),
        }
        Next::Stay
    }

    fn hear(&mut self, news: News, context: &mut Context) {
        let shown = self.game.game();
        match news {
            News::Events(events) if events.is_empty() => return,
            News::Events(events) => {
                let remarks = status::remarks(&self.game, &events);
                self.remark = (!remarks.is_empty()).then(|| (remarks.join(" "), Tone::Strong));
                self.stage.buttons.selected = 0;
                if events.iter().any(|event| matches!(event, Event::Ended { .. })) {
                    self.stage.finish(shown.position(), context);
                }
            }
            News::Undone(_) | News::Redone(_) => {}
            News::Switched(ply) => {
                let words = format!("Switched to another line from move {}.", ply + 1);
                self.remark = Some((words, Tone::Plain));
            }
            News::NewGame(_) => self.stage = Stage::new(shown.shape()),
            News::Refused(reason) => return self.remark = Some((reason, Tone::Bad)),
            News::Deleted(_) => self.stage.buttons.selected = 0,
            News::Offline(_) => return,
        }
        self.stage.reveal(shown.last_move());
    }
}

impl Page for GamePage {
    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context) {
        let (game, in_list) = (&self.game, self.stage.in_list);
        let mut scene = Scene::new(game.game());
        scene.title = status::title(game);
        scene.players = Some(status::players(game));
        scene.headline = status::headline(game, context);
        scene.message = status::guidance(game, in_list);
        scene.board.inviting = game.is_my_turn();
        scene.board.lit.extend(game.online().and_then(|online| online.unsent));
        self.coaching.decorate(&mut scene, self.stage.cursor(), context);
        scene.message = self.remark.clone().unwrap_or(scene.message);
        scene.buttons = controls::buttons(game, in_list).iter().map(|button| button.0).collect();
        scene.keys = controls::keys(game, in_list);
        scene.draw(canvas, &mut self.stage);
        if let Some(online) = game.online().filter(|_| self.is_inviting()) {
            invitation::draw(canvas, &online.link());
        }
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        if self.is_inviting() {
            self.shows_link = !matches!(action, Action::Confirm | Action::Back);
            return Next::Stay;
        }
        if self.stage.skip(action) {
            return Next::Stay;
        }
        self.remark.take_if(|_| action.is_deliberate());
        let buttons = controls::buttons(&self.game, self.stage.in_list);
        if let Some(index) = self.stage.buttons.steer_buttons(action, buttons.len()) {
            return self.command(buttons[index].1, context);
        }
        let request = match self.stage.seek(action, self.game.game()) {
            Some(ply) if ply == self.game.game().ply() && action != Action::Last => {
                return Next::Stay;
            }
            Some(ply) => Request::LookAt(ply),
            None => match buttons.is_empty().then(|| self.stage.steer(action)).flatten() {
                Some(cell) if self.game.is_my_turn() => Request::Move(cell),
                Some(_) => Request::PlayOn,
                None => return self.command(action, context),
            },
        };
        self.request(request, context)
    }

    fn tick(&mut self, context: &mut Context) {
        loop {
            let news = self.game.news(&mut context.setup, context.now);
            if news.is_empty() {
                break;
            }
            news.into_iter().for_each(|news| self.hear(news, context));
        }
        self.game.delay(context.now).into_iter().for_each(|delay| context.wake_in(delay));
        let is_open = self.game.allows_coaching() && !self.game.is_busy();
        let position = is_open.then(|| self.game.game().position());
        self.coaching.tick(position, &mut self.stage, context);
        self.stage.animate(context);
    }

    fn wants_mouse(&self) -> bool {
        !self.is_inviting()
    }
}
