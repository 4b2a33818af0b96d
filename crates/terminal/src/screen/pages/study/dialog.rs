//! What a study asks to be typed. These lie inside its page, as they need the tree.

use noughts_play::study::{Edit, Study};
use noughts_rules::Cell;

use crate::saving::{self, Work};
use crate::screen::action::Action;
use crate::screen::canvas::Canvas;
use crate::screen::context::Context;
use crate::screen::page::Next;
use crate::screen::pages::save::FileName;
use crate::screen::pages::text_area::TextArea;
use crate::screen::pages::text_field::TextField;

pub(super) enum Dialog {
    Comment(TextArea),
    Label(Cell, TextField),
    Title(TextField),
    Save(FileName),
    Diagram(FileName),
}

pub(super) enum Outcome {
    /// The dialog closes if the study takes it.
    Edit(Edit),
    /// [`Next::Close`] is for the dialog alone.
    Go(Next),
}

impl Dialog {
    pub(super) fn draw(&mut self, canvas: &mut Canvas) {
        match self {
            Dialog::Comment(area) => area.draw(canvas, "Comment"),
            Dialog::Label(cell, field) => {
                field.draw(canvas, &format!("Label {cell}"), "With no text, the label goes.");
            }
            Dialog::Title(field) => {
                field.draw(canvas, "Name", "What the list of studies calls it.")
            }
            Dialog::Save(name) => name.draw(canvas, FileName::ADVICE),
            Dialog::Diagram(name) => {
                name.draw(canvas, "A picture of this position, with move numbers and labels.");
            }
        }
    }

    /// `place` is the study's index in the file of several games that it came from.
    pub(super) fn handle(
        &mut self,
        action: Action,
        study: &Study,
        place: Option<usize>,
        context: &mut Context,
    ) -> Outcome {
        match (self, action) {
            (Dialog::Comment(area), Action::Back | Action::Save) => {
                return Outcome::Edit(Edit::Comment(area.text()));
            }
            (Dialog::Comment(area), _) => area.edit(action),
            (Dialog::Save(name), _) => {
                let work = Work::Study(study.tree(), study.cursor(), place);
                return Outcome::Go(name.handle(action, context, |path, yes| work.save(path, yes)));
            }
            (Dialog::Diagram(name), _) => {
                let looks = context.settings.looks;
                let svg = || study.diagram(looks);
                let save = |path: &_, yes| saving::write(path, svg().as_bytes(), yes, &[]);
                return Outcome::Go(name.handle(action, context, save));
            }
            (_, Action::Back) => return Outcome::Go(Next::Close),
            (Dialog::Label(cell, field), Action::Confirm) => {
                return Outcome::Edit(Edit::Label(*cell, field.text().into()));
            }
            (Dialog::Title(field), Action::Confirm) => {
                return Outcome::Edit(Edit::Title(field.text().into()));
            }
            (Dialog::Label(_, field) | Dialog::Title(field), _) => field.edit(action),
        }
        Outcome::Go(Next::Stay)
    }

    pub(super) fn refuse(&mut self, reason: String) {
        if let Dialog::Label(_, field) | Dialog::Title(field) = self {
            field.refusal = Some(reason);
        }
    }

    /// What has been typed that must not be lost if the program ends now.
    pub(super) fn draft(&self) -> Option<Edit> {
        if let Dialog::Comment(area) = self { Some(Edit::Comment(area.text())) } else { None }
    }
}
