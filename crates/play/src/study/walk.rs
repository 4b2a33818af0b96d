//! Moving the cursor.

use noughts_rules::record::NodeId;

use super::Study;

/// A step through the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    /// To the root.
    First,
    /// One move back.
    Back,
    /// One move on, along the first line.
    Forward,
    /// To the end of that line.
    Last,
    /// To the line above this one, at the nearest fork that has one.
    PreviousLine,
    /// To the line below it.
    NextLine,
}

impl Walk {
    /// The words on its button.
    pub fn label(self) -> &'static str {
        match self {
            Walk::First => "First position",
            Walk::Back => "Back one move",
            Walk::Forward => "Forward one move",
            Walk::Last => "End of the line",
            Walk::PreviousLine => "Previous variation",
            Walk::NextLine => "Next variation",
        }
    }
}

impl Study {
    /// Where `walk` leads, if anywhere.
    pub fn target(&self, walk: Walk) -> Option<NodeId> {
        let (tree, cursor) = (&self.tree, self.cursor);
        let node = match walk {
            Walk::First => Some(tree.root()),
            Walk::Back => tree.parent(cursor),
            Walk::Forward => tree.children(cursor).next(),
            Walk::Last => tree.main_line(cursor).last(),
            Walk::PreviousLine => self.forks().find_map(|(parent, own)| {
                tree.children(parent).take_while(|&child| child != own).last()
            }),
            Walk::NextLine => self.forks().find_map(|(parent, own)| {
                tree.children(parent).skip_while(|&child| child != own).nth(1)
            }),
        };
        node.filter(|&node| node != cursor)
    }

    /// Takes the step, and returns whether it led anywhere.
    pub fn walk(&mut self, walk: Walk) -> bool {
        self.target(walk).map(|node| self.go_to(node)).is_some()
    }

    /// The cursor and each node above it but the root, as its parent and itself.
    pub(super) fn forks(&self) -> impl Iterator<Item = (NodeId, NodeId)> {
        let with_parent = |node| Some((self.tree.parent(node)?, node));
        std::iter::successors(with_parent(self.cursor), move |&(parent, _)| with_parent(parent))
    }
}
