//! The tree laid out as a book prints it: a variation stands indented after the move that it
//! replaces, and the line goes on below.
//!
//! ```text
//! Start  1. h8  2. i9
//!     2. h9  3. i9
//! 3. j8  4. i8
//! ```

use std::collections::{HashSet, VecDeque};

use noughts_rules::record::{Judgement, NodeId, Tree};
use noughts_rules::{Cell, Mark};

use super::Study;

/// Moves that follow each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// How many variations deep it is.
    pub depth: usize,
    /// At least one.
    pub entries: Vec<Entry>,
}

/// A node of the tree, with what a view shows of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The node.
    pub node: NodeId,
    /// The moves up to here, since the last set-up.
    pub number: usize,
    /// Its move, if it has one.
    pub played: Option<(Mark, Cell)>,
    /// What is thought of the move.
    pub judgement: Option<Judgement>,
    /// Whether it has a comment.
    pub has_comment: bool,
    /// Whether the cursor is on it.
    pub is_current: bool,
    /// Whether something that follows it is left out.
    pub is_folded: bool,
    pub(super) is_root: bool,
    pub(super) sets_up: bool,
}

impl Study {
    /// The whole tree if it has no more than `most` nodes. Of a larger one, the line through the
    /// cursor and whatever is nearest to that, in a time that does not grow with the tree.
    pub fn outline(&self, most: usize) -> Vec<Row> {
        let tree = &self.tree;
        let reach = most.div_ceil(4);
        let above = self.forks().map(|(parent, _)| parent).take(reach);
        let line: Vec<NodeId> = tree.main_line(self.cursor).take(reach).chain(above).collect();
        let mut shown: HashSet<NodeId> = line.into_iter().collect();
        let (mut seen, mut waiting) = (HashSet::from([self.cursor]), VecDeque::from([self.cursor]));
        while let Some(node) = waiting.pop_front() {
            for next in tree.parent(node).into_iter().chain(tree.children(node).take(most)) {
                if shown.len() < most {
                    shown.insert(next);
                }
                if shown.contains(&next) && seen.insert(next) {
                    waiting.push_back(next);
                }
            }
        }
        let above = self.forks().map(|(parent, _)| parent).take_while(|it| shown.contains(it));
        let top = above.last().unwrap_or(self.cursor);
        let mut layout = Layout { study: self, shown, rows: Vec::new() };
        layout.line(layout.entry(top, tree.moves(top).len()), 0);
        layout.rows
    }

    /// What a view shows of `node`, which has this `number`.
    pub(super) fn entry(&self, node: NodeId, number: usize) -> Entry {
        Entry {
            node,
            number,
            played: self.tree.played(node),
            judgement: self.tree.judgement(node),
            has_comment: self.tree.comment(node).is_some(),
            is_current: node == self.cursor,
            is_folded: false,
            is_root: node == self.tree.root(),
            sets_up: self.tree.sets_up(node),
        }
    }
}

struct Layout<'a> {
    study: &'a Study,
    shown: HashSet<NodeId>,
    rows: Vec<Row>,
}

impl Layout<'_> {
    /// Adds the rows of the line that starts with `first`.
    fn line(&mut self, first: Entry, depth: usize) {
        let tree: &Tree = &self.study.tree;
        let (mut entries, mut last) = (vec![first], first);
        loop {
            let mut children = tree.children(last.node);
            let main = children.next().and_then(|child| self.child(last, child));
            let others: Vec<Entry> = children.filter_map(|child| self.child(last, child)).collect();
            entries.extend(main);
            if !entries.is_empty() && (main.is_none() || !others.is_empty()) {
                self.rows.push(Row { depth, entries: std::mem::take(&mut entries) });
            }
            others.into_iter().for_each(|other| self.line(other, depth + 1));
            let Some(main) = main else { return };
            last = main;
        }
    }

    fn child(&self, parent: Entry, node: NodeId) -> Option<Entry> {
        let tree = &self.study.tree;
        let earlier = if tree.sets_up(node) { 0 } else { parent.number };
        let number = earlier + usize::from(tree.played(node).is_some());
        self.shown.contains(&node).then(|| self.entry(node, number))
    }

    fn entry(&self, node: NodeId, number: usize) -> Entry {
        let is_folded = self.study.tree.children(node).any(|child| !self.shown.contains(&child));
        Entry { is_folded, ..self.study.entry(node, number) }
    }
}
