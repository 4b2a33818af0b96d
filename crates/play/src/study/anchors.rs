//! Short names for nodes, which outlast saving, loading and edits elsewhere in the tree.

use std::collections::HashMap;
use std::fmt;

use noughts_rules::record::{NodeId, Tree};
use serde::{Deserialize, Serialize};

/// A hash of the moves that lead to a node. It is in links and in stored studies, so it must stay
/// as it is. The default is the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Anchor(u64);

/// The anchor of every node of a tree, as it stood.
#[derive(Debug)]
pub struct Anchors(Vec<Option<(Anchor, NodeId)>>);

impl Anchor {
    /// The anchor of a child: the `rank`th, from 0, to have the move numbered `code`.
    fn then(self, code: u64, rank: u64) -> Anchor {
        // The finaliser of SplitMix64. The top 48 bits are plenty for the nodes of one tree.
        let mut key = (self.0 << 16 ^ rank << 10 ^ code).wrapping_add(0x9e37_79b9_7f4a_7c15);
        key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Anchor((key ^ key >> 31) >> 16)
    }
}

impl fmt::Display for Anchor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Anchors {
    /// Takes a time in proportion to the tree.
    pub fn of(tree: &Tree) -> Anchors {
        let mut anchors = Anchors(vec![None; tree.size()]);
        anchors.set(tree.root(), Anchor::default());
        let mut ranks: HashMap<u64, u64> = HashMap::new();
        for node in tree.preorder() {
            let (own, is_fork) = (anchors.get(node), tree.children(node).nth(1).is_some());
            for child in tree.children(node) {
                let cell = tree.played(child).map(|(_, cell)| cell);
                let code = cell.map_or(0, |cell| 1 + cell.row() * 32 + cell.column()) as u64;
                // Siblings share a code where they have no move, or where a file repeats one.
                let rank = is_fork.then(|| *ranks.entry(code).and_modify(|n| *n += 1).or_default());
                anchors.set(child, own.then(code, rank.unwrap_or_default()));
            }
            ranks.clear();
        }
        anchors
    }

    fn set(&mut self, node: NodeId, anchor: Anchor) {
        self.0[node.index()] = Some((anchor, node));
    }

    /// The anchor of `node`.
    pub fn get(&self, node: NodeId) -> Anchor {
        self.0.get(node.index()).copied().flatten().map(|(anchor, _)| anchor).unwrap_or_default()
    }

    /// The node that has `anchor`.
    pub fn find(&self, anchor: Anchor) -> Option<NodeId> {
        self.0.iter().flatten().find(|entry| entry.0 == anchor).map(|entry| entry.1)
    }
}
