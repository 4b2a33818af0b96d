use std::time::{Duration, Instant};

use noughts_play::Event;
use noughts_play::wording::WAITING;
use noughts_rules::Cell;
use noughts_rules::record::Termination;

use super::{controls, status};
use crate::controller::{Controller, FAIR_PLAY};
use crate::message::{News, Request};
use crate::screen::action::{Action, Target};
use crate::screen::canvas::Canvas;
use crate::screen::context::Context;
use crate::screen::page::{Next, Page};
use crate::screen::pages::coaching::Coaching;
use crate::screen::pages::invitation;
use crate::screen::pages::load::Load;
use crate::screen::pages::question::Question;
use crate::screen::pages::review::ReviewPage;
use crate::screen::pages::save::Save;
use crate::screen::pages::study::StudyPage;
use crate::screen::scene::{Scene, Stage};
use crate::screen::theme::Tone;
use crate::session::Session;
use crate::wording::cause;

/// With animation on, even an instant reply waits this long, so that the eye can follow the game.
const PAUSE: Duration = Duration::from_millis(300);
/// For so long, buttons that came up by themselves ignore a press that was meant for the board.
const SETTLING: Duration = Duration::from_millis(600);

pub(in crate::screen) struct GamePage {
    game: Controller,
    stage: Stage,
    coaching: Coaching,
    shows_link: bool,
    /// What the open question would do.
    asked: Option<Request>,
    unsettled_until: Option<Instant>,
    /// What has just happened, or why it has not. It stays until the next key or move.
    remark: Option<(String, Tone)>,
    /// The cell of the last move that was tried, whose lines are lit while it is refused as a foul.
    tried: Option<Cell>,
}

impl GamePage {
    pub(in crate::screen) fn new(game: Controller, context: &mut Context) -> GamePage {
        context.setup.machine_pause = PAUSE * u32::from(context.settings.animation);
        let mut stage = Stage::new(game.game().shape());
        stage.reveal(game.game().last_move());
        let shows_link = !game.is_spectator();
        let (coaching, asked, unsettled_until, remark, tried) = Default::default();
        GamePage { game, stage, coaching, shows_link, asked, unsettled_until, remark, tried }
    }

    fn is_inviting(&self) -> bool {
        self.shows_link && self.game.live().open_mark().is_some()
    }

    fn request(&mut self, request: Request, context: &mut Context) -> Next {
        self.tried = if let Request::Move(cell) = request { Some(cell) } else { None };
        self.game.request(request, &mut context.setup, context.now);
        Next::Stay
    }

    fn ask(&mut self, text: impl Into<String>, yes: &'static str, request: Request) -> Next {
        self.asked = Some(request);
        Next::open(Question::new(text, yes))
    }

    fn command(&mut self, action: Action, context: &mut Context) -> Next {
        let (game, live) = (&self.game, self.game.live());
        let is_local = game.online().is_none();
        let request = match action {
            Action::Back | Action::Redo if game.question().is_some() && !live.is_finished() => {
                Request::Answer(action == Action::Redo)
            }
            Action::Answer(accept) => Request::Answer(accept),
            Action::Choose(choice) => Request::Choose(choice),
            Action::Undo => Request::Undo(1),
            Action::Redo => Request::Redo(1),
            Action::SwitchLine => Request::SwitchLine,
            Action::NewGame if live.is_finished() => Request::PlayAgain,
            Action::NewGame if is_local && !game.game().main_line().is_empty() => {
                return self.ask("Start this game again?", "Start again", Request::Restart);
            }
            Action::NewGame => Request::Restart,
            Action::Resign if !game.marks().is_empty() && !live.is_finished() => {
                let mover = game.to_move().filter(|_| game.viewer().is_none());
                let whose = mover.map(|mark| format!(" for {}", live.name(mark)));
                let text = format!("Give up this game{}?", whose.unwrap_or_default());
                return self.ask(text, "Resign", Request::Resign);
            }
            Action::OfferDraw => Request::OfferDraw,
            Action::PlayOn => Request::Continue(game.game().ply()),
            Action::Agreed => match self.asked.take() {
                Some(request) => request,
                None => return Next::Stay,
            },
            _ => return self.show(action, context),
        };
        self.request(request, context)
    }

    /// Acts on what leaves the game as it is.
    fn show(&mut self, action: Action, context: &mut Context) -> Next {
        let game = &self.game;
        match action {
            Action::Hint | Action::Analysis | Action::Review | Action::Study
                if !game.allows_coaching() =>
            {
                self.remark = Some((FAIR_PLAY.into(), Tone::Bad));
            }
            Action::Review => {
                let session = game.session().cloned();
                let session = session.unwrap_or_else(|| Session::as_recorded(game.record()));
                return ReviewPage::open(session, context);
            }
            Action::Study => return StudyPage::of_game(&game.record(), game.game(), None),
            Action::MoveList => self.stage.in_list = true,
            Action::Save => return Next::open(Save::new(game.record())),
            Action::Back
                if game.online().is_some() && !game.live().is_finished() && !game.is_deleted() =>
            {
                self.shows_link = true;
            }
            Action::Back => return Next::Close,
            Action::Load if game.online().is_none() => return Next::open(Load::new(context)),
            Action::Quit => return Next::Quit,
            _ => self.coaching.handle(action, game.game().position(), game.swap2_step(), context),
        }
        Next::Stay
    }

    fn hear(&mut self, news: News, context: &mut Context) {
        let shown = self.game.game();
        match news {
            News::Events(events) if events.is_empty() => return,
            News::Events(events) => {
                let mut remarks = status::remarks(&self.game, &events);
                remarks.extend(self.game.swap2_guide().filter(|_| !remarks.is_empty()));
                self.remark = (!remarks.is_empty()).then(|| (remarks.join(" "), Tone::Strong));
                if events.iter().any(|event| matches!(event, Event::Chose { .. })) {
                    self.coaching.forget_hint();
                }
                self.stage.buttons.selected = 0;
                let is_asked = self.game.online().and(self.game.question()).is_some();
                if is_asked && events.iter().any(|event| matches!(event, Event::Offered(_))) {
                    self.unsettled_until = Some(context.now + SETTLING);
                }
                if events.iter().any(is_unforeseen_end) || !self.game.choices().is_empty() {
                    self.unsettled_until = Some(context.now + SETTLING);
                }
                if events.iter().any(|event| matches!(event, Event::Ended { .. })) {
                    self.stage.finish(shown.position(), context);
                }
            }
            News::Undone(_) | News::Redone(_) => {}
            News::Switched(ply) => {
                let words = format!("Switched to another line from move {}.", ply + 1);
                self.remark = Some((words, Tone::Plain));
            }
            News::NewGame(words) => {
                self.stage.start_over(shown);
                let said = format!("{words}\n{}", status::guidance(&self.game, false).0);
                let is_plain = shown.ply() == 0 && self.game.online().is_none();
                self.remark = (!is_plain).then_some((said, Tone::Strong));
            }
            News::Notice(words) => {
                let said: Vec<_> = cause(self.game.live()).into_iter().chain([words]).collect();
                return self.remark = Some((said.join("\n"), Tone::Strong));
            }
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
        if matches!(context.seeker, Some(Ok(_))) {
            scene.title = format!("{WAITING} · {}", scene.title);
        }
        scene.players = Some(status::players(game));
        scene.headline = status::headline(game, context);
        scene.message = status::guidance(game, in_list);
        scene.board.inviting = game.is_my_turn();
        scene.board.lit.extend(game.online().and_then(|online| online.unsent));
        self.coaching.decorate(&mut scene, self.stage.cursor(), context);
        scene.board.blame(self.tried.filter(|_| self.remark.is_some()));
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
        let is_press = matches!(action, Action::Confirm | Action::Click(Target::Item(_)));
        self.unsettled_until
            .take_if(|until| *until <= context.now || matches!(action, Action::Move(..)));
        if is_press && self.unsettled_until.is_some() {
            return Next::Stay;
        }
        self.remark.take_if(|_| action.is_deliberate());
        let Some(action) = self.stage.type_cell(action) else { return Next::Stay };
        let buttons = controls::buttons(&self.game, self.stage.in_list);
        if let Some(index) = self.stage.buttons.steer_buttons(action, buttons.len()) {
            return self.command(buttons[index].1, context);
        }
        // An offer does not stop a player who names a cell.
        let names_cell = matches!(action, Action::Type(_) | Action::Click(Target::Cell(_)));
        let is_for_board = buttons.is_empty() || (names_cell && self.game.is_my_turn());
        let request = match self.stage.seek(action, self.game.game()) {
            Some(ply) if ply == self.game.game().ply() && action != Action::Last => {
                return Next::Stay;
            }
            Some(ply) => Request::LookAt(ply),
            None => match is_for_board.then(|| self.stage.steer(action)).flatten() {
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

    fn pause(&mut self, context: &mut Context) {
        self.game.pause(&mut context.setup, context.now);
    }

    fn takes_text(&self) -> bool {
        self.stage.is_typing()
    }

    fn wants_mouse(&self) -> bool {
        !self.is_inviting()
    }
}

/// A flag falls while its player is about to press.
fn is_unforeseen_end(event: &Event) -> bool {
    matches!(event, Event::Ended { ending: Termination::Time, .. })
}
