//! A game with its variations, and all that has been written about it.

mod annotation;
mod board;
mod edit;
mod properties;

use std::iter::successors;

pub use annotation::Judgement;
pub use edit::Change;
pub(super) use properties::{escaped, point, points, unescaped, written};

use super::{ReadOptions, Record, RecordError, sgf};
use crate::{Cell, Mark, Position, Variant};

/// A tree of moves and set-ups, with comments, labels and whatever else SGF can hold.
///
/// Unlike a [`Game`](crate::Game) it has no cursor, and keeps what a file gave it even if that is
/// against the rules. The first child of a node is its main line. A node takes 20 bytes, and
/// nothing recurses, so a tree may have millions.
///
/// A method that takes a [`NodeId`] may panic if it comes from another tree.
///
/// ```
/// use noughts_rules::record::{Judgement, Tree};
///
/// let mut tree = Tree::from_sgf("(;SZ[3]XY[kept];B[bb];W[ba])")?;
/// let centre = tree.main_line(tree.root()).nth(1).unwrap();
/// let corner = tree.play(centre, "a1".parse()?)?;
/// tree.set_judgement(corner, Some(Judgement::Good));
/// tree.promote(corner);
/// assert!(tree.to_sgf().ends_with("XY[kept]\n;B[bb]\n(;W[aa]TE[1])\n(;W[ba]))\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tree {
    pub(super) variant: Variant,
    /// The root comes first. A deleted node keeps its place.
    nodes: Vec<Node>,
    /// The properties of the nodes as SGF, each node's ending in `;`. It only ever grows.
    text: String,
    /// What the edits since the last commit have overwritten.
    journal: Change,
}

/// A node of a [`Tree`]. It stays the same through every edit, and through undoing one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    /// Its number, for [`Tree::node`]. A tree that has just been read is numbered in preorder.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A side's move, or with no cell its pass.
pub(super) type Turn = (Mark, Option<Cell>);

/// The root is nobody's child or sibling, so there it stands for none.
const ROOT: NodeId = NodeId(0);
/// The parent of the root, and of a deleted node.
const NO_PARENT: NodeId = NodeId(u32::MAX);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Node {
    parent: NodeId,
    first_child: NodeId,
    next_sibling: NodeId,
    /// Where its properties start in the text.
    text: u32,
    turn: Option<Turn>,
}

const _: () = assert!(size_of::<Node>() == 20);

impl Node {
    const LOOSE: Node =
        Node { parent: NO_PARENT, first_child: ROOT, next_sibling: ROOT, text: 0, turn: None };
}

impl Tree {
    /// The empty board of `variant`.
    pub fn new(variant: Variant) -> Tree {
        Tree::from(&Record::new(variant.into()))
    }

    /// The first game of an SGF text. For a file, see [`Collection`](super::Collection).
    pub fn from_sgf(text: &str) -> Result<Tree, RecordError> {
        sgf::first_game(text, &mut ReadOptions::default().into())
    }

    /// All of it, as SGF.
    pub fn to_sgf(&self) -> String {
        let mut text = String::new();
        sgf::write(self, &mut text);
        text
    }

    /// A root with no properties, and room for so many more `nodes`.
    pub(super) fn bare(variant: Variant, nodes: usize) -> Tree {
        let mut nodes = Vec::with_capacity(nodes + 1);
        nodes.push(Node::LOOSE);
        // The opening is one of the root's properties, and no concern of the positions.
        let variant = Position::new(variant.shape, variant.rule).variant();
        Tree { variant, nodes, text: ";".into(), journal: Change::default() }
    }

    /// For readers: adds a child after `elder`, the last so far, and cannot be undone.
    #[inline]
    pub(super) fn attach(
        &mut self,
        parent: NodeId,
        elder: Option<NodeId>,
        turn: Option<Turn>,
    ) -> NodeId {
        let node = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node { parent, turn, ..Node::LOOSE });
        match elder {
            Some(elder) => self.nodes[elder.index()].next_sibling = node,
            None => self.nodes[parent.index()].first_child = node,
        }
        node
    }

    /// For readers: gives a node that was just attached its move.
    pub(super) fn set_turn(&mut self, node: NodeId, turn: Turn) {
        self.nodes[node.index()].turn = Some(turn);
    }

    /// Which game this is.
    #[doc(hidden)]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// How many nodes there are, the deleted ones included.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// About how much memory it takes, which is more than its SGF does.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        size_of_val(self.nodes.as_slice()) + self.text.len()
    }

    /// The node before the first move.
    pub fn root(&self) -> NodeId {
        ROOT
    }

    /// The node of that [`NodeId::index`], unless there is none or it has been deleted.
    pub fn node(&self, index: usize) -> Option<NodeId> {
        let node = (index < self.nodes.len()).then_some(NodeId(index as u32))?;
        (self.ancestors(node).last() == Some(ROOT)).then_some(node)
    }

    /// The node before `node`.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        Some(self.nodes[node.index()].parent).filter(|&parent| parent != NO_PARENT)
    }

    /// The nodes after `node`, the main line's first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone + '_ {
        successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    /// `node`, its first child, and so on.
    pub fn main_line(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(node), |&node| self.first_child(node))
    }

    /// The nodes from the root to `node`, with both.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.ancestors(node).collect();
        path.reverse();
        path
    }

    /// Every node, each before its children and they before its next sibling.
    pub fn preorder(&self) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(ROOT), |&node| {
            let onward = || self.ancestors(node).find_map(|node| self.next_sibling(node));
            self.first_child(node).or_else(onward)
        })
    }

    /// The move that `node` makes. The root, a set-up, a pass and a lone comment make none.
    pub fn played(&self, node: NodeId) -> Option<(Mark, Cell)> {
        let (mark, cell) = self.turn(node)?;
        Some((mark, cell.filter(|&cell| self.variant.shape.contains(cell))?))
    }

    /// As it was written, so perhaps off the board.
    pub(super) fn turn(&self, node: NodeId) -> Option<Turn> {
        self.nodes[node.index()].turn
    }

    pub(super) fn first_child(&self, node: NodeId) -> Option<NodeId> {
        Some(self.nodes[node.index()].first_child).filter(|&child| child != ROOT)
    }

    pub(super) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        Some(self.nodes[node.index()].next_sibling).filter(|&sibling| sibling != ROOT)
    }

    /// The child of a node that has exactly one.
    pub(super) fn only_child(&self, node: NodeId) -> Option<NodeId> {
        self.first_child(node).filter(|&child| self.next_sibling(child).is_none())
    }

    /// `node`, its parent, and so on.
    fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(node), |&node| self.parent(node))
    }
}

/// Trees are equal if they would be written the same.
impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        self.variant == other.variant && self.to_sgf() == other.to_sgf()
    }
}

impl std::fmt::Debug for Tree {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.to_sgf().trim_end())
    }
}
