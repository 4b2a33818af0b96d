//! What the keys and the mouse do to a study.

use std::time::{Duration, Instant};

use noughts_engine::coach::{self, Review};
use noughts_play::study::{Edit, Study, Walk, judgement_name};
use noughts_play::wording::sentence;
use noughts_rules::record::{Judgement, Record, Tree};
use noughts_rules::{Cell, Game, Mark, Rule, Variant};

use super::commands::{Commands, OWN_KEYS};
use super::dialog::{Dialog, Outcome};
use super::engine::Engine;
use crate::screen::action::{Action, Target};
use crate::screen::canvas::Canvas;
use crate::screen::context::Context;
use crate::screen::list::cycle;
use crate::screen::page::{Next, Page};
use crate::screen::pages::reading::Reading;
use crate::screen::pages::save::FileName;
use crate::screen::pages::text_area::TextArea;
use crate::screen::pages::text_field::TextField;
use crate::screen::scene::Stage;
use crate::screen::theme::Tone;
use crate::store::KeptStudy;
use crate::{Player, Session};

/// A larger tree takes a moment to write, so it waits for a pause in the work.
const WRITTEN_AT_ONCE: usize = 4 << 20;
const PAUSE: Duration = Duration::from_secs(5);
/// The order in which one key goes through them.
const JUDGEMENTS: [Judgement; 6] = {
    use Judgement::*;
    [Good, Bad, Brilliant, Blunder, Interesting, Doubtful]
};

/// What the arrows and Enter work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Focus {
    Board,
    Tree,
    Lines,
    /// The board, on which they put this mark.
    SetUp(Mark),
}

pub(in crate::screen) struct StudyPage {
    pub(super) kept: KeptStudy,
    /// Its index in the file of several games that it came from.
    place: Option<usize>,
    pub(super) stage: Stage,
    pub(super) focus: Focus,
    pub(super) engine: Engine,
    dialog: Option<Dialog>,
    /// What has just happened, or why it has not. It stays until the next key.
    pub(super) remark: Option<(String, Tone)>,
    /// When the changes that are not on disk yet are to be written.
    pub(super) due: Option<Instant>,
    /// The first row of the tree that is in view.
    pub(super) top: std::cell::Cell<usize>,
}

impl StudyPage {
    pub(in crate::screen) fn new(kept: KeptStudy) -> StudyPage {
        let mut stage = Stage::new(kept.study.position().shape());
        stage.reveal(kept.study.last_move());
        let (place, engine, dialog, remark, due, top) = Default::default();
        StudyPage { kept, place, stage, focus: Focus::Board, engine, dialog, remark, due, top }
    }

    /// Opens a single line at its end, and anything with more to read at its start.
    pub(in crate::screen) fn of_file(tree: Tree, place: Option<usize>) -> Next {
        let line = tree.main_line(tree.root());
        let is_plain = line.take_while(|&node| tree.comment(node).is_none()).count() == tree.size();
        let mut study = Study::new(tree);
        study.walk(if is_plain { Walk::Last } else { Walk::First });
        Next::open(StudyPage { place, ..StudyPage::new(study.into()) })
    }

    /// Opens `record` at the cursor of `shown`, one of its lines, with any review of that line.
    pub(in crate::screen) fn of_game(
        record: &Record,
        shown: &Game,
        review: Option<&Review>,
    ) -> Next {
        let (tree, node) = coach::tree_of(record, shown, review);
        let mut study = Study::new(tree);
        study.go_to(node);
        Next::open(StudyPage { place: record.place(), ..StudyPage::new(study.into()) })
    }

    /// Returns whether the study took it.
    fn edit(&mut self, edit: Edit, context: &Context) -> bool {
        match self.kept.study.edit(edit) {
            Ok(change) => {
                change.inspect(|_| self.has_changed(context));
                true
            }
            Err(error) => {
                self.remark = Some((sentence(&error), Tone::Bad));
                self.dialog.iter_mut().for_each(|dialog| dialog.refuse(sentence(&error)));
                false
            }
        }
    }

    fn edit_and_say(&mut self, edit: Edit, words: impl Into<String>, context: &Context) {
        if self.edit(edit, context) {
            self.remark = Some((words.into(), Tone::Strong));
        }
    }

    fn has_changed(&mut self, context: &Context) {
        let is_large = self.kept.study.tree().bytes() > WRITTEN_AT_ONCE;
        self.due = Some(context.now + PAUSE * u32::from(is_large));
    }

    fn keep(&mut self, context: &mut Context) {
        let is_kept = self.kept.keep(&mut context.setup.store);
        self.due = (!is_kept).then_some(context.now + PAUSE);
    }

    fn retrace(&mut self, back: bool, context: &Context) {
        let study = &mut self.kept.study;
        let (step, verb) = if back { (study.undo(), "Undid") } else { (study.redo(), "Redid") };
        let nothing = if back { "There is nothing to undo." } else { "There is nothing to redo." };
        self.remark =
            Some((step.map_or(nothing.into(), |it| format!("{verb} {it}.")), Tone::Strong));
        step.inspect(|_| self.has_changed(context));
    }

    fn choose(&mut self, cell: Cell, context: &Context) {
        let held = self.kept.study.position().get(cell);
        let edit = match self.focus {
            Focus::SetUp(mark) => Edit::Place(cell, Some(mark).filter(|&mark| held != Some(mark))),
            _ => {
                self.focus = Focus::Board;
                Edit::Play(cell)
            }
        };
        self.edit(edit, context);
    }

    fn press(&mut self, key: char, context: &Context) -> Next {
        let (study, cell) = (&self.kept.study, self.stage.cursor());
        let (position, is_setting_up) = (study.position(), matches!(self.focus, Focus::SetUp(_)));
        match key {
            'x' | 'o' if is_setting_up => {
                self.focus = Focus::SetUp(if key == 'x' { Mark::X } else { Mark::O });
                self.choose(cell, context);
            }
            't' if is_setting_up => _ = self.edit(Edit::ToMove(position.mover().other()), context),
            'n' if is_setting_up => _ = self.edit(Edit::Clear, context),
            'b' => self.focus = if is_setting_up { Focus::Board } else { Focus::SetUp(Mark::X) },
            'e' => self.engine.toggle(),
            '+' | '=' => self.engine.widen(1),
            '-' => self.engine.widen(-1),
            'v' => self.next_variation(),
            'c' => self.dialog = Some(Dialog::Comment(TextArea::new(&study.comment()))),
            't' => {
                let old = study.labels().into_iter().find(|label| label.0 == cell);
                let text = old.map_or_else(|| study.next_label(), |(_, text)| text);
                self.dialog = Some(Dialog::Label(cell, TextField::new(text)));
            }
            'n' => self.dialog = Some(Dialog::Title(TextField::new(study.title()))),
            'z' => self.dialog = Some(Dialog::Diagram(FileName::new("diagram", "svg"))),
            'g' => {
                let old = study.tree().judgement(study.cursor());
                let at = JUDGEMENTS.iter().position(|&it| Some(it) == old);
                let new = JUDGEMENTS.get(at.map_or(0, |at| at + 1)).copied();
                let name = new.map_or("No mark", judgement_name);
                self.edit_and_say(
                    Edit::Judge(new),
                    format!("{name}. Press g for another."),
                    context,
                );
            }
            'p' => self.edit_and_say(Edit::Promote, "This is the main line.", context),
            'x' => self.edit_and_say(Edit::Delete, "Deleted. Press u to bring it back.", context),
            '*' => {
                let fits = |rule: &&Rule| Variant::new(position.shape(), **rule).checked().is_ok();
                let later = Rule::ALL
                    .iter()
                    .cycle()
                    .skip_while(|&&it| it != position.rule())
                    .skip(1)
                    .find(fits);
                let rule = later.copied().unwrap_or_default();
                self.edit_and_say(Edit::Rule(rule), format!("The rule is {rule}."), context);
            }
            '#' => {
                let facts =
                    study.facts().into_iter().map(|(name, text)| format!("\n{name}: {text}"));
                let game = format!("Game: {}, {}", position.shape(), position.rule());
                return Next::open(Reading::prose("About", game + &String::from_iter(facts)));
            }
            'y' => return self.play_on(context),
            '?' => return Next::open(Commands::default()),
            _ => {}
        }
        Next::Stay
    }

    /// Goes round the variations of the nearest fork.
    fn next_variation(&mut self) {
        let study = &mut self.kept.study;
        let tree = study.tree();
        let next = tree.path(study.cursor()).windows(2).rev().find_map(|pair| {
            let others = tree.children(pair[0]).cycle().skip_while(|&it| it != pair[1]).nth(1);
            others.filter(|&other| other != pair[1])
        });
        match next {
            Some(node) => study.go_to(node),
            None => {
                self.remark =
                    Some(("No other move was tried on the way here.".into(), Tone::Strong))
            }
        }
    }

    fn play_on(&mut self, context: &Context) -> Next {
        let study = &self.kept.study;
        let Some(own) = study.position().to_move() else {
            self.remark = Some(("The game is over here; go back a move.".into(), Tone::Bad));
            return Next::Stay;
        };
        let record = study.tree().record(study.cursor()).with_names(None, None).with_ending(None);
        let machine = Player::Machine(context.settings.level);
        let [x, o] =
            Mark::BOTH.map(|it| if it == own { Player::Person(None) } else { machine.clone() });
        Next::play(Session::new(record, x, o))
    }

    /// The step through the tree that `action` stands for.
    fn walk(&self, action: Action) -> Option<Walk> {
        Some(match if self.focus == Focus::Tree { action.as_step() } else { action } {
            Action::StepBack => Walk::Back,
            Action::StepOn => Walk::Forward,
            Action::First => Walk::First,
            Action::Last => Walk::Last,
            Action::Move(_, -1) if self.focus == Focus::Tree => Walk::PreviousLine,
            Action::Move(_, 1) if self.focus == Focus::Tree => Walk::NextLine,
            _ => return None,
        })
    }

    fn act(&mut self, action: Action, context: &Context) -> Next {
        if let Some(walk) = self.walk(action) {
            self.kept.study.walk(walk);
            self.stage.reveal(self.kept.study.last_move());
            return Next::Stay;
        }
        let lines = self.engine.lines().len();
        match (action, self.focus) {
            (Action::Key(key), _) => return self.press(key, context),
            (Action::Undo | Action::Redo, _) => self.retrace(action == Action::Undo, context),
            (Action::Save, _) => self.dialog = Some(Dialog::Save(FileName::new("study", "sgf"))),
            (Action::MoveList, Focus::Board | Focus::SetUp(_)) => self.focus = Focus::Tree,
            (Action::MoveList, Focus::Tree) if lines > 0 => self.focus = Focus::Lines,
            (Action::Back, Focus::Board) => return Next::Close,
            (Action::MoveList | Action::Back, _) | (Action::Confirm, Focus::Tree) => {
                self.focus = Focus::Board
            }
            (Action::Click(Target::Ply(index)), _) => {
                let study = &mut self.kept.study;
                study.go_to(study.tree().node(index).unwrap_or(study.cursor()));
                self.stage.reveal(study.last_move());
            }
            (Action::Point(Target::Item(index)), _) => self.engine.pointed = Some(index),
            (Action::Move(_, down), Focus::Lines) => {
                self.engine.pointed = self.engine.pointed.map(|at| cycle(at, down, lines.max(1)));
            }
            (Action::Click(Target::Item(index)), _) => self.add_line(index, context),
            (Action::Confirm, Focus::Lines) => {
                self.add_line(self.engine.pointed.unwrap_or(0), context)
            }
            _ => self.stage.steer(action).into_iter().for_each(|cell| self.choose(cell, context)),
        }
        Next::Stay
    }

    fn add_line(&mut self, index: usize, context: &Context) {
        if let Some(line) = self.engine.lines().get(index) {
            self.focus = Focus::Tree;
            self.edit_and_say(
                Edit::AddLine(line.moves.clone()),
                "The line is in the tree.",
                context,
            );
        }
    }
}

impl Page for StudyPage {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        self.draw_board(canvas);
        self.dialog.iter_mut().for_each(|dialog| dialog.draw(canvas));
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        if action.is_deliberate() {
            self.remark = None;
            self.due = self.due.map(|due| due.max(context.now + PAUSE));
        }
        if let Some(dialog) = &mut self.dialog {
            let is_done = match dialog.handle(action, &self.kept.study, self.place, context) {
                Outcome::Edit(edit) => self.edit(edit, context),
                Outcome::Go(Next::Close) => true,
                Outcome::Go(next) => return next,
            };
            self.dialog.take_if(|_| is_done);
            return Next::Stay;
        }
        self.engine.pointed.take_if(|_| self.focus != Focus::Lines);
        let action = self.stage.type_cell(action);
        let next = action.map_or(Next::Stay, |action| self.act(action, context));
        self.engine.pointed = match self.focus {
            Focus::Lines => self.engine.pointed.or(Some(0)),
            _ => self.engine.pointed.filter(|_| matches!(action, Some(Action::Point(_)))),
        };
        next
    }

    fn tick(&mut self, context: &mut Context) {
        self.engine.tick(self.kept.study.position(), context);
        match self.due {
            Some(due) if due <= context.now => self.keep(context),
            Some(due) => context.wake_in(due - context.now),
            None => {}
        }
    }

    fn pause(&mut self, context: &mut Context) {
        self.engine.pause();
        if let Some(draft) = self.dialog.as_ref().and_then(Dialog::draft) {
            self.edit(draft, context);
        }
        match self.due {
            Some(_) => self.keep(context),
            None => self.kept.keep_place(&mut context.setup.store),
        }
    }

    fn takes_text(&self) -> bool {
        self.dialog.is_some() || self.stage.is_typing()
    }

    fn own_keys(&self) -> &'static str {
        OWN_KEYS
    }
}
