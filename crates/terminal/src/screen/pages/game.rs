//! A game at this keyboard.

use noughts_rules::{Cell, Mark, Status};

use super::coaching::Coaching;
use super::load::Load;
use super::machine::Thinker;
use super::question::Question;
use super::review::ReviewPage;
use super::save::Save;
use super::{Next, Page};
use crate::screen::action::Action;
use crate::screen::canvas::{
    ARROWS, CHOOSE, Canvas, HELP, HINT, Key, LIST_KEYS, MENU, MOVES, PLAY, SAVE,
};
use crate::screen::context::Context;
use crate::screen::scene::{Players, Scene, Stage};
use crate::screen::theme::Tone;
use crate::wording::{goal, taken};
use crate::{KeptSession, Session};

const BUTTONS: [(&str, Action); 4] = [
    ("Play again", Action::NewGame),
    ("Review", Action::Review),
    ("Look back", Action::MoveList),
    ("Menu", Action::Back),
];

const UNDO: Key = ("u", "undo", Action::Undo);
const VALUES: Key = ("e", "values", Action::Analysis);

pub(in crate::screen) struct GamePage {
    kept: KeptSession,
    stage: Stage,
    thinker: Thinker,
    coaching: Coaching,
    /// The answer to the last key.
    remark: Option<(String, Tone)>,
}

impl GamePage {
    pub(in crate::screen) fn new(mut kept: KeptSession, context: &Context) -> GamePage {
        kept.session.offer_names(&context.settings.names);
        let mut stage = Stage::new(kept.session.game().shape());
        stage.reveal(kept.session.game().last_move());
        GamePage {
            kept,
            stage,
            thinker: Thinker::default(),
            coaching: Coaching::default(),
            remark: None,
        }
    }

    fn session(&self) -> &Session {
        &self.kept.session
    }

    fn shows_buttons(&self) -> bool {
        self.session().position().status().is_over() && !self.stage.in_list
    }

    fn say(&mut self, text: impl Into<String>, tone: Tone) {
        self.remark = Some((text.into(), tone));
    }

    fn changed(&mut self, context: &mut Context) {
        self.stage.reveal(self.session().game().last_move());
        self.kept.keep(&mut context.setup.store);
    }

    fn play(&mut self, cell: Cell, context: &mut Context) {
        match self.kept.session.play(cell) {
            Ok(status) => {
                self.remark = None;
                self.changed(context);
                if status.is_over() {
                    self.stage.finish(self.kept.session.position(), context);
                }
            }
            Err(_) => self.say(taken(self.session().game().shape(), cell), Tone::Bad),
        }
    }

    fn new_game(&mut self, context: &mut Context) {
        if self.session().is_finished() {
            self.kept.session.rematch();
        } else {
            self.kept.session.restart();
        }
        self.stage = Stage::new(self.session().game().shape());
        self.thinker = Thinker::default();
        self.changed(context);
    }

    fn command(&mut self, action: Action, context: &mut Context) -> Next {
        let session = &mut self.kept.session;
        match action {
            Action::Undo if session.undo(1) == 0 => self.say("Nothing to undo.", Tone::Plain),
            Action::Redo if session.redo(1) == 0 => self.say("Nothing to redo.", Tone::Plain),
            Action::Undo | Action::Redo => self.changed(context),
            Action::SwitchLine => match session.switch_line() {
                Some(ply) => {
                    self.say(
                        format!("Switched to another line from move {}.", ply + 1),
                        Tone::Plain,
                    );
                    self.changed(context);
                }
                None => self.say("No other line has been played.", Tone::Plain),
            },
            Action::NewGame if session.is_finished() || session.game().main_line().is_empty() => {
                self.new_game(context);
            }
            Action::NewGame => {
                return Next::open(Question::new("Start this game again?", "Start again"));
            }
            Action::Agreed => self.new_game(context),
            Action::MoveList => self.stage.in_list = true,
            Action::Save => return Next::open(Save::new(session.record())),
            Action::Load => return Next::open(Load::new(context)),
            Action::Review => return ReviewPage::open(session.clone(), context),
            Action::Back => return Next::Close,
            _ => self.coaching.handle(action, session.position(), context),
        }
        Next::Stay
    }

    fn headline(&self, context: &mut Context) -> (String, Tone) {
        let (session, mark) = (self.session(), Mark::after(self.session().game().ply()));
        let text = match session.position().status() {
            Status::Won(winner) => return (format!("{} wins!", session.name(winner)), Tone::Good),
            Status::Draw => return ("It's a draw".into(), Tone::Strong),
            Status::Playing if session.machine_to_move().is_some() => {
                context.busy(&format!("{} is thinking", session.name(mark)))
            }
            Status::Playing if !session.person_to_move() => "Looking back".into(),
            Status::Playing if session.opponent().is_some() => "Your turn".into(),
            Status::Playing => format!("Turn for {}", session.name(mark)),
        };
        (text, Tone::Mark(mark))
    }

    /// What to say when nothing has been asked.
    fn guidance(&self) -> String {
        let (session, game) = (self.session(), self.session().game());
        let looking_back =
            game.ply() < game.main_line().len() && session.machine_to_move().is_none();
        match game.last_move() {
            _ if self.stage.in_list => "Pick a move, then press Enter to go on from it.".into(),
            _ if looking_back && session.person_to_move() => {
                "Play on from here, or press End for the latest move.".into()
            }
            _ if looking_back => {
                "Enter lets the machine play on. End shows the latest move.".into()
            }
            None => goal(game.shape(), game.rule()),
            Some(_) if self.shows_buttons() => String::new(),
            Some(cell) => {
                let mover = session.name(Mark::after(game.ply()).other());
                format!("{mover} played {}.", game.shape().cell_name(cell))
            }
        }
    }

    fn keys(&self) -> Vec<Key> {
        let game = self.session().game();
        let mut keys = if self.stage.in_list {
            LIST_KEYS.into()
        } else if self.shows_buttons() {
            vec![ARROWS, CHOOSE, UNDO, SAVE]
        } else if game.ply() < game.main_line().len() {
            vec![ARROWS, PLAY, UNDO, ("r", "redo", Action::Redo)]
        } else {
            vec![ARROWS, PLAY, UNDO, HINT]
        };
        keys.extend(self.session().forks().next().map(|_| ("v", "other line", Action::SwitchLine)));
        if self.stage.in_list {
            keys.extend([VALUES, HELP]);
        } else if self.shows_buttons() {
            keys.extend([MENU, HELP]);
        } else {
            keys.extend([VALUES, MOVES, MENU, SAVE, HELP]);
        }
        keys
    }
}

impl Page for GamePage {
    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context) {
        let session = &self.kept.session;
        let mut scene = Scene::new(session.game());
        if let Some((_, level)) = session.opponent() {
            scene.title += &format!(" · {level}");
        }
        let name =
            |mark| if session.has_person() { session.name(mark) } else { session.full_name(mark) };
        let (score, to_move) = (session.score(), session.position().to_move());
        scene.players = Some(Players { names: Mark::BOTH.map(name), score, to_move });
        scene.headline = self.headline(context);
        scene.message = (self.guidance(), Tone::Faint);
        self.coaching.decorate(&mut scene, self.stage.cursor(), context);
        scene.message = self.remark.clone().unwrap_or(scene.message);
        scene.board.inviting = session.person_to_move();
        scene.keys = self.keys();
        if self.shows_buttons() {
            scene.buttons = BUTTONS.map(|button| button.0).into();
        }
        scene.draw(canvas, &mut self.stage);
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        if self.stage.skip(action) {
            return Next::Stay;
        }
        self.remark.take_if(|_| action.is_deliberate());
        if let Some(ply) = self.stage.seek(action, self.kept.session.game()) {
            if ply != self.session().game().ply() || action == Action::Last {
                self.kept.session.go_to(ply);
            }
        } else if self.shows_buttons() {
            let pressed = self.stage.buttons.steer_buttons(action, BUTTONS.len());
            return self.command(pressed.map_or(action, |index| BUTTONS[index].1), context);
        } else if let Some(cell) = self.stage.steer(action) {
            if self.session().person_to_move() {
                self.play(cell, context);
            } else {
                self.kept.session.play_on();
            }
        } else {
            return self.command(action, context);
        }
        Next::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        // The second round starts the other machine, if there are two.
        while let Some(cell) = self.thinker.poll(&self.kept.session, context) {
            self.play(cell, context);
        }
        let session = &self.kept.session;
        let position = session.machine_to_move().is_none().then(|| session.position());
        self.coaching.tick(position, &mut self.stage, context);
        self.stage.animate(context);
    }
}
