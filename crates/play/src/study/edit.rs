//! Changing the tree.

use noughts_rules::record::{Judgement, NodeId};
use noughts_rules::{BoardError, Cell, Mark, MoveError, Position, Rule, VariantError, printable};

use super::Study;

/// The most characters in a label that is typed. More would not fit in a cell.
pub const LONGEST_LABEL: usize = 4;
/// The most characters in a title that is typed.
pub const LONGEST_TITLE: usize = 200;

/// A change at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Plays a move. If the tree has it, the cursor only goes there; a new one is its last line.
    Play(Cell),
    /// Adds these moves, and goes to the first of them.
    AddLine(Vec<Cell>),
    /// Sets up a mark, or empties a cell. Where moves lead to or from the cursor, they stay, and
    /// the new position starts a line of its own.
    Place(Cell, Option<Mark>),
    /// Sets up the same marks with this side to move.
    ToMove(Mark),
    /// Sets up an empty board.
    Clear,
    /// Replaces the comment; an empty one removes it.
    Comment(String),
    /// Marks the move as good or bad, or as neither.
    Judge(Option<Judgement>),
    /// Writes on a cell; an empty text removes the label.
    Label(Cell, String),
    /// Makes the line through the cursor the main line.
    Promote,
    /// Removes the move and all that follows it.
    Delete,
    /// Names the study.
    Title(String),
    /// Changes the rule of the whole study.
    Rule(Rule),
}

/// Why an edit was refused. It has then changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum StudyError {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    SetUp(#[from] BoardError),
    #[error("only a move can be marked good or bad")]
    NoMove,
    #[error("the starting position cannot be deleted; clear the board, or delete its moves")]
    Root,
    #[error("a {0} may have {1} characters at most")]
    TooLong(&'static str, usize),
    #[error(transparent)]
    Rule(#[from] VariantError),
}

impl Edit {
    /// What is undone or made again, as in `Undo deleting a line`.
    fn name(&self) -> &'static str {
        match self {
            Edit::Play(_) => "a move",
            Edit::AddLine(_) => "adding a line",
            Edit::Place(..) | Edit::ToMove(_) | Edit::Clear => "setting up",
            Edit::Comment(_) => COMMENT,
            Edit::Judge(_) => "marking a move",
            Edit::Label(..) => "a label",
            Edit::Promote => "promoting a line",
            Edit::Delete => "deleting a line",
            Edit::Title(_) => TITLE,
            Edit::Rule(_) => "changing the rule",
        }
    }
}

pub(super) const COMMENT: &str = "a comment";
pub(super) const TITLE: &str = "the title";

impl Study {
    /// Makes an edit that can be undone, and names it. `None` means that the tree is as it was.
    pub fn edit(&mut self, edit: Edit) -> Result<Option<&'static str>, StudyError> {
        let (what, before) = (edit.name(), self.cursor);
        let after = self.apply(edit);
        let change = self.tree.commit();
        match after {
            Ok(after) => {
                self.go_to(after);
                let Some(change) = change else { return Ok(None) };
                self.history.push((change, what), before, after);
                Ok(Some(what))
            }
            Err(error) => {
                if let Some(change) = change {
                    self.tree.revert(change);
                }
                Err(error)
            }
        }
    }

    /// Whether the cursor is off the main line.
    pub fn can_promote(&self) -> bool {
        self.forks().any(|(parent, own)| self.tree.children(parent).next() != Some(own))
    }

    /// Whether the cursor is past the root.
    pub fn can_delete(&self) -> bool {
        self.cursor != self.tree.root()
    }

    /// The first letter that no label at the cursor has, or else the first such number.
    pub fn next_label(&self) -> String {
        let labels = self.labels();
        let mut names =
            ('A'..='Z').map(String::from).chain((1..=labels.len()).map(|n| n.to_string()));
        names.find(|name| labels.iter().all(|(_, text)| text != name)).unwrap_or_default()
    }

    /// Returns where the cursor goes. What would change nothing does not touch the tree.
    fn apply(&mut self, edit: Edit) -> Result<NodeId, StudyError> {
        let (node, mover) = (self.cursor, self.position.mover());
        if let Edit::Place(cell, _) | Edit::Label(cell, _) = edit
            && !self.position.shape().contains(cell)
        {
            return Err(MoveError::OffBoard(cell).into());
        }
        let marks: Vec<(Cell, Mark)> = self.position.marks().collect();
        match edit {
            Edit::Play(cell) => return Ok(self.tree.play(node, cell)?),
            Edit::AddLine(moves) => {
                let Some((&first, rest)) = moves.split_first() else { return Ok(node) };
                let first = self.tree.play(node, first)?;
                rest.iter().try_fold(first, |node, &cell| self.tree.play(node, cell))?;
                return Ok(first);
            }
            Edit::Place(cell, mark) => {
                let others = marks.into_iter().filter(|&(other, _)| other != cell);
                return self.set_up(others.chain(mark.map(|mark| (cell, mark))).collect(), mover);
            }
            Edit::ToMove(mover) => return self.set_up(marks, mover),
            Edit::Clear => return self.set_up(Vec::new(), Mark::X),
            Edit::Delete => return self.tree.delete(node).ok_or(StudyError::Root),
            Edit::Promote => self.tree.promote(node),
            Edit::Comment(text) => {
                let text = text.replace("\r\n", "\n");
                if text.trim() != self.comment().trim() {
                    self.tree.set_comment(node, text.trim());
                }
            }
            Edit::Judge(_) if self.last_move().is_none() => return Err(StudyError::NoMove),
            Edit::Judge(judgement) if judgement != self.tree.judgement(node) => {
                self.tree.set_judgement(node, judgement);
            }
            Edit::Label(cell, text) => {
                let text = one_line(&text, "label", LONGEST_LABEL)?;
                let old = self.labels().into_iter().find(|&(other, _)| other == cell);
                if text != old.map(|(_, old)| old).unwrap_or_default() {
                    self.tree.set_label(node, cell, &text);
                }
            }
            Edit::Title(text) => {
                let text = one_line(&text, "title", LONGEST_TITLE)?;
                if text != self.tree.info("GN").unwrap_or_default() {
                    self.tree.set_info("GN", &text);
                }
            }
            Edit::Rule(rule) => self.tree.set_rule(rule)?,
            Edit::Judge(_) => {}
        }
        Ok(node)
    }

    fn set_up(&mut self, marks: Vec<(Cell, Mark)>, mover: Mark) -> Result<NodeId, StudyError> {
        let position = Position::set_up(self.tree.variant(), marks, mover)?;
        let is_same = position == self.position;
        Ok(if is_same { self.cursor } else { self.tree.set_up(self.cursor, &position) })
    }
}

fn one_line(text: &str, kind: &'static str, longest: usize) -> Result<String, StudyError> {
    let text = printable(text.trim());
    if text.chars().count() > longest { Err(StudyError::TooLong(kind, longest)) } else { Ok(text) }
}
