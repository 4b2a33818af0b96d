//! A game on a server.

use noughts_rules::{Cell, Game, Mark, Status};

use super::coaching::Coaching;
use super::question::Question;
use super::review::ReviewPage;
use super::save::Save;
use super::{Next, Page, invitation};
use crate::online::{DELETED, FAIR_PLAY, News, OnlineGame};
use crate::screen::action::Action;
use crate::screen::canvas::{
    ARROWS, CHOOSE, Canvas, HELP, HINT, Key, LIST_KEYS, MOVES, PLAY, QUIT, SAVE,
};
use crate::screen::context::Context;
use crate::screen::scene::{Players, Scene, Stage};
use crate::screen::theme::Tone;
use crate::wording::{goal, taken};
use crate::{Player, Session};

pub(in crate::screen) struct OnlinePage {
    online: OnlineGame,
    /// The server's moves, with a cursor for looking back.
    game: Game,
    /// A move that is on its way to the server.
    sent: Option<Cell>,
    stage: Stage,
    coaching: Coaching,
    shows_link: bool,
    /// Why the last thing asked for was not done.
    refusal: Option<String>,
}

impl OnlinePage {
    pub(in crate::screen) fn new(online: OnlineGame, context: &Context) -> OnlinePage {
        online.on_news(context.waker());
        let game = online.state.game();
        let mut stage = Stage::new(game.shape());
        stage.reveal(game.last_move());
        let (coaching, shows_link) = (Coaching::default(), online.is_player());
        OnlinePage { online, game, sent: None, stage, coaching, shows_link, refusal: None }
    }

    fn is_inviting(&self) -> bool {
        self.shows_link && self.online.state.open_seat().is_some()
    }

    fn is_looking_back(&self) -> bool {
        self.game.ply() < self.game.main_line().len()
    }

    fn buttons(&self) -> Vec<(&'static str, Action)> {
        let (online, state) = (&self.online, &self.online.state);
        if online.deleted {
            return vec![("Save", Action::Save), ("Quit", Action::Quit)];
        }
        if online.take_back_question().is_some() {
            // A press that was meant for the board must not give a move away.
            return vec![("Refuse", Action::Back), ("Allow", Action::Redo)];
        }
        if !state.status.is_over() || self.stage.in_list || self.is_looking_back() {
            return Vec::new();
        }
        let again = match (online.is_player(), state.rematch) {
            (true, None) => Some("Play again"),
            (true, Some(_)) => Some("Join the rematch"),
            (false, rematch) => rematch.map(|_| "Watch the rematch"),
        };
        let rest =
            [("Review", Action::Review), ("Look back", Action::MoveList), ("Quit", Action::Quit)];
        again.map(|label| (label, Action::NewGame)).into_iter().chain(rest).collect()
    }

    fn choose(&mut self, cell: Cell) {
        self.refusal = if self.is_looking_back() {
            self.game.go_to(usize::MAX);
            None
        } else if !self.online.is_player() {
            Some("You are watching.".into())
        } else if !self.online.is_my_turn() || self.online.busy {
            Some("It is not your turn.".into())
        } else if self.game.position().get(cell).is_some() {
            Some(taken(self.game.shape(), cell))
        } else {
            self.online.play(cell);
            self.sent = Some(cell);
            None
        };
    }

    fn command(&mut self, action: Action, context: &mut Context) -> Next {
        let (asked, online) = (self.online.take_back_question().is_some(), &mut self.online);
        let playing = online.is_player() && !online.state.status.is_over();
        match action {
            Action::Back | Action::Redo if asked => online.answer_take_back(action == Action::Redo),
            Action::Back => self.shows_link = true,
            Action::Undo if online.is_player() => online.ask_to_take_back(),
            Action::Resign if playing => {
                return Next::open(Question::new("Give up this game?", "Resign"));
            }
            Action::Agreed => online.resign(),
            Action::NewGame if online.state.status.is_over() => online.play_again(),
            Action::Hint | Action::Analysis | Action::Review if !online.state.allows_coaching() => {
                self.refusal = Some(FAIR_PLAY.into());
            }
            Action::Review => {
                let record = online.record();
                let [x, o] = Mark::BOTH.map(|mark| Player::recorded(&record, mark));
                return ReviewPage::open(Session::new(record, x, o), context);
            }
            Action::MoveList => self.stage.in_list = true,
            Action::Save => return Next::open(Save::new(online.record())),
            Action::Quit => return Next::Quit,
            _ => self.coaching.handle(action, self.game.position(), context),
        }
        Next::Stay
    }

    fn hear(&mut self, news: News, context: &mut Context) {
        match news {
            News::Changed(old) => {
                let (state, looked_at) = (&self.online.state, self.game.ply());
                let stays = self.is_looking_back() && !state.status.is_over();
                if old.moves != state.moves {
                    (self.game, self.refusal, self.sent) = (state.game(), None, None);
                    self.game.go_to(if stays { looked_at } else { usize::MAX });
                    self.stage.reveal(self.game.last_move());
                }
                if old.take_back != state.take_back {
                    self.stage.buttons.selected = 0;
                    let refused = state.take_back.is_none() && old.moves == state.moves;
                    self.refusal = refused.then(|| "No move was taken back.".into());
                }
                if state.status.is_over() && !old.status.is_over() {
                    self.game.go_to(usize::MAX);
                    self.stage.finish(self.game.position(), context);
                }
            }
            News::NextGame => {
                self.game = self.online.state.game();
                (self.stage, self.coaching) = (Stage::new(self.game.shape()), Coaching::default());
            }
            News::Refused(reason) => self.refusal = Some(reason),
            News::Deleted => self.stage.buttons.selected = 0,
            News::Connection => {}
        }
    }

    fn headline(&self, context: &mut Context) -> (String, Tone) {
        let (online, mover) = (&self.online, Mark::after(self.online.state.moves.len()));
        let text = match online.state.status {
            _ if online.deleted => return (DELETED.into(), Tone::Bad),
            _ if online.offline => return (context.busy("Offline. Reconnecting"), Tone::Bad),
            _ if online.take_back_question().is_some() => {
                return ("Allow a take-back?".into(), Tone::Strong);
            }
            _ if self.is_looking_back() => return ("Looking back".into(), Tone::Strong),
            Status::Won(winner) => return (format!("{} wins!", online.name(winner)), Tone::Good),
            Status::Draw => return ("It's a draw".into(), Tone::Strong),
            Status::Playing if self.sent.is_some() => context.busy("Sending"),
            Status::Playing if online.marks == [mover] => "Your turn".into(),
            Status::Playing if online.state.seat(mover).is_none() => "Waiting for a player".into(),
            Status::Playing => format!("Turn for {}", online.name(mover)),
        };
        (text, Tone::Mark(mover))
    }

    fn message(&self) -> (String, Tone) {
        let (online, game) = (&self.online, &self.game);
        let resigned = online.state.resigned.map(|mark| format!("{} resigned.", online.name(mark)));
        if let Some(text) = online.take_back_question().or(online.standing_offer()).or(resigned) {
            return (text, Tone::Strong);
        }
        let text = match game.last_move() {
            _ if self.is_looking_back() => "Press End for the latest move.".into(),
            _ if online.state.status.is_over() => String::new(),
            None => goal(game.shape(), game.rule()),
            Some(cell) => {
                let mover = online.name(Mark::after(game.ply()).other());
                format!("{mover} played {}.", game.shape().cell_name(cell))
            }
        };
        (text, Tone::Faint)
    }

    fn keys(&self) -> Vec<Key> {
        let state = &self.online.state;
        let mut keys = match (self.buttons().is_empty(), self.online.is_player()) {
            (false, _) => vec![ARROWS, CHOOSE, SAVE],
            _ if self.stage.in_list => LIST_KEYS.into(),
            (true, false) => vec![MOVES, SAVE],
            (true, true) => {
                let mut keys = vec![ARROWS, PLAY];
                keys.extend(state.open_seat().map(|_| ("Esc", "link", Action::Back)));
                keys.extend(state.allows_coaching().then_some(HINT));
                keys.extend([
                    ("u", "take back", Action::Undo),
                    ("x", "resign", Action::Resign),
                    MOVES,
                ]);
                keys
            }
        };
        keys.extend([QUIT, HELP]);
        keys
    }
}

impl Page for OnlinePage {
    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context) {
        let (online, mut scene) = (&self.online, Scene::new(&self.game));
        scene.title += &format!(" · Online · {}", online.role());
        let (names, score) = (Mark::BOTH.map(|mark| online.name(mark)), online.score());
        scene.players = Some(Players { names, score, to_move: online.state.to_move });
        scene.headline = self.headline(context);
        scene.message = self.message();
        scene.board.inviting = online.is_my_turn() && !self.is_looking_back();
        scene.board.lit.extend(self.sent);
        self.coaching.decorate(&mut scene, self.stage.cursor(), context);
        if let Some(refusal) = &self.refusal {
            scene.message = (refusal.clone(), Tone::Bad);
        }
        scene.buttons = self.buttons().into_iter().map(|button| button.0).collect();
        scene.keys = self.keys();
        scene.draw(canvas, &mut self.stage);
        if self.is_inviting() {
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
        self.refusal.take_if(|_| action.is_deliberate());
        let buttons = self.buttons();
        if let Some(index) = self.stage.buttons.steer_buttons(action, buttons.len()) {
            return self.command(buttons[index].1, context);
        }
        if let Some(ply) = self.stage.seek(action, &self.game) {
            self.game.go_to(ply);
        } else if let Some(cell) = buttons.is_empty().then(|| self.stage.steer(action)).flatten() {
            self.choose(cell);
        } else {
            return self.command(action, context);
        }
        Next::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        loop {
            let news = self.online.news();
            if news.is_empty() {
                break;
            }
            news.into_iter().for_each(|news| self.hear(news, context));
        }
        self.sent.take_if(|_| !self.online.busy);
        let position = self.online.state.allows_coaching().then(|| self.game.position());
        self.coaching.tick(position, &mut self.stage, context);
        self.stage.animate(context);
    }

    fn wants_mouse(&self) -> bool {
        !self.is_inviting()
    }
}
