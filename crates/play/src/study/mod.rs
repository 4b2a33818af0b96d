//! A study: a tree of moves with a cursor, as the terminal and the browser walk and edit it.
//!
//! ```
//! use noughts_play::study::{Edit, Study, Walk};
//! use noughts_rules::{Variant, record::Tree};
//!
//! let mut study = Study::new(Tree::new(Variant::CLASSIC));
//! study.edit(Edit::Play("b2".parse()?))?;
//! study.walk(Walk::Back);
//! study.edit(Edit::Play("a1".parse()?))?;
//! study.edit(Edit::Promote)?;
//! assert_eq!(study.undo(), Some("promoting a line"));
//! assert_eq!(study.status(), "O to move after 1. 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod anchors;
mod diagram;
mod edit;
mod history;
mod outline;
mod saved;
mod walk;
mod words;

use noughts_rules::record::{Change, NodeId, Tree};
use noughts_rules::{Cell, Position};

pub use anchors::{Anchor, Anchors};
pub use edit::{Edit, LONGEST_LABEL, LONGEST_TITLE, StudyError};
use history::History;
pub use outline::{Entry, Row};
pub use saved::{Place, SavedStudy};
pub use walk::Walk;
pub use words::judgement_name;

/// A tree, the node that is being looked at, and the edits that can be undone.
#[derive(Debug)]
pub struct Study {
    tree: Tree,
    cursor: NodeId,
    /// The position at the cursor.
    position: Position,
    /// Each with the words for it.
    history: History<(Change, &'static str), NodeId>,
}

impl Study {
    /// Opens `tree` at its root.
    pub fn new(mut tree: Tree) -> Study {
        // Whatever built the tree is no edit of this study's.
        tree.commit();
        let cursor = tree.root();
        Study { position: tree.position(cursor), tree, cursor, history: History::default() }
    }

    /// The tree as it stands.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Gives the tree back.
    pub fn into_tree(self) -> Tree {
        self.tree
    }

    /// The node that is being looked at.
    pub fn cursor(&self) -> NodeId {
        self.cursor
    }

    /// The position there.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Puts the cursor on a node of the tree.
    pub fn go_to(&mut self, node: NodeId) {
        (self.cursor, self.position) = (node, self.tree.position(node));
    }

    /// The move that led to the cursor.
    pub fn last_move(&self) -> Option<Cell> {
        self.tree.played(self.cursor).map(|(_, cell)| cell)
    }

    /// The moves that the tree has from the cursor, the main one first.
    pub fn replies(&self) -> Vec<Cell> {
        let played = self.tree.children(self.cursor).filter_map(|child| self.tree.played(child));
        played.map(|(_, cell)| cell).collect()
    }

    /// The moves since the last set-up, each with its number.
    pub fn numbered(&self) -> Vec<(Cell, usize)> {
        self.tree.moves(self.cursor).into_iter().map(|(_, cell)| cell).zip(1..).collect()
    }

    /// The comment at the cursor, or nothing. It is raw text, which may hold control characters.
    pub fn comment(&self) -> String {
        self.tree.comment(self.cursor).unwrap_or_default()
    }

    /// What is written on cells at the cursor, as raw text.
    pub fn labels(&self) -> Vec<(Cell, String)> {
        self.tree.labels(self.cursor)
    }

    /// Takes back the last edit, goes to where it was made, and says what it was.
    pub fn undo(&mut self) -> Option<&'static str> {
        self.retrace(true)
    }

    /// Makes the edit again that was last undone, and says what it was.
    pub fn redo(&mut self) -> Option<&'static str> {
        self.retrace(false)
    }

    fn retrace(&mut self, back: bool) -> Option<&'static str> {
        let step = self.history.retrace(back, |(change, what)| (self.tree.revert(change), what))?;
        let (what, node) = (step.change.1, step.place(back));
        self.go_to(node);
        Some(what)
    }
}
