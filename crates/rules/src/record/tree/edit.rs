//! Changing a tree, and changing it back.

use super::board::PLACINGS;
use super::{NO_PARENT, Node, NodeId, ROOT, Tree};
use crate::record::sgf::colour;
use crate::{Cell, Mark, MoveError, Position, Rule, Variant, VariantError};

/// Some edits of one [`Tree`], as [`Tree::revert`] takes them back. Its size goes by the edits, and
/// not by the tree.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// What each node was before, the earliest first.
    nodes: Vec<(NodeId, Node)>,
    variant: Option<Variant>,
}

impl Tree {
    /// The child of `node` that plays `cell`. If there is none yet, it becomes the last variation.
    pub fn play(&mut self, node: NodeId, cell: Cell) -> Result<NodeId, MoveError> {
        let mut position = self.position(node);
        let plays = |&child: &NodeId| self.played(child).is_some_and(|it| it.1 == cell);
        if let Some(known) = self.children(node).find(plays) {
            return Ok(known);
        }
        let mark = position.mover();
        position.play(cell)?;
        Ok(self.reply(node, mark, cell))
    }

    /// As [`Tree::play`], for a move that is known to be legal.
    pub(in crate::record) fn reply(&mut self, node: NodeId, mark: Mark, cell: Cell) -> NodeId {
        let known = self.children(node).find(|&child| self.played(child) == Some((mark, cell)));
        known.unwrap_or_else(|| {
            let child = self.add_child(node);
            self.set_turn(child, (mark, Some(cell)));
            child
        })
    }

    /// Sets up the marks and the turn of `position`, and returns the node that has them. That is
    /// `node` itself if it has no move and nothing follows it, and otherwise a new child.
    pub fn set_up(&mut self, node: NodeId, position: &Position) -> NodeId {
        let is_free = self.turn(node).is_none() && self.first_child(node).is_none();
        if is_free { self.arrange(node, position) } else { self.set_up_after(node, position) }
    }

    pub(in crate::record) fn set_up_after(&mut self, node: NodeId, position: &Position) -> NodeId {
        let child = self.add_child(node);
        self.arrange(child, position)
    }

    fn arrange(&mut self, node: NodeId, position: &Position) -> NodeId {
        let before = self.parent(node).map_or(self.variant.into(), |it| self.position(it));
        for (name, mark) in PLACINGS {
            let changes = |&cell: &Cell| position.get(cell) == mark && before.get(cell) != mark;
            let cells: Vec<_> = before.shape().cells().filter(changes).map(Cell::point).collect();
            self.set_values(node, name, &cells);
        }
        self.set_values(node, "PL", &[colour(position.mover()).into()]);
        node
    }

    /// Makes the line through `node` the main line.
    pub fn promote(&mut self, node: NodeId) {
        for pair in self.path(node).windows(2) {
            let (parent, child) = (pair[0], pair[1]);
            if let Some(first) = self.first_child(parent).filter(|&first| first != child) {
                self.unlink(parent, child);
                self.change(child).next_sibling = first;
                self.change(parent).first_child = child;
            }
        }
    }

    /// Deletes `node` and all that follows it, and returns its parent. The root stays.
    pub fn delete(&mut self, node: NodeId) -> Option<NodeId> {
        let parent = self.parent(node)?;
        self.unlink(parent, node);
        self.change(node).parent = NO_PARENT;
        Some(parent)
    }

    /// Plays the same tree by another rule.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), VariantError> {
        let variant = Variant { rule, ..self.variant }.checked()?;
        if variant != self.variant {
            self.journal.variant.get_or_insert(self.variant);
            self.variant = variant;
            self.set_values(self.holder("RU").unwrap_or(ROOT), "RU", &[rule.to_string()]);
        }
        Ok(())
    }

    /// The edits since the last call, if there were any.
    pub fn commit(&mut self) -> Option<Change> {
        Some(std::mem::take(&mut self.journal)).filter(|change| !change.nodes.is_empty())
    }

    /// Undoes `change`, which must be the latest that still stands, and returns what redoes it.
    pub fn revert(&mut self, change: Change) -> Change {
        let Change { mut nodes, mut variant } = change;
        nodes.reverse();
        for (node, before) in &mut nodes {
            std::mem::swap(&mut self.nodes[node.index()], before);
        }
        if let Some(before) = &mut variant {
            std::mem::swap(&mut self.variant, before);
        }
        Change { nodes, variant }
    }

    fn add_child(&mut self, parent: NodeId) -> NodeId {
        let elder = self.children(parent).last();
        self.remember(elder.unwrap_or(parent));
        let child = self.attach(parent, elder, None);
        self.journal.nodes.push((child, Node::LOOSE));
        child
    }

    fn unlink(&mut self, parent: NodeId, child: NodeId) {
        let next = self.nodes[child.index()].next_sibling;
        match self.children(parent).take_while(|&it| it != child).last() {
            Some(elder) => self.change(elder).next_sibling = next,
            None => self.change(parent).first_child = next,
        }
    }

    fn change(&mut self, node: NodeId) -> &mut Node {
        self.remember(node);
        &mut self.nodes[node.index()]
    }

    pub(super) fn remember(&mut self, node: NodeId) {
        self.journal.nodes.push((node, self.nodes[node.index()]));
    }
}
