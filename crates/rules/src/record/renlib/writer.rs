//! Writing a tree as a library.

use std::collections::BTreeSet;

use super::*;
use crate::record::{ExportError, Judgement, Loss, NodeId, Tree, sgf};
use crate::{Cell, Mark, Rule, Shape};

/// The file, and what it lacks of the moves, the annotations, the names and the result.
pub(in crate::record) fn write(tree: &Tree) -> Result<(Vec<u8>, BTreeSet<Loss>), ExportError> {
    let (shape, rule) = (tree.variant.shape, tree.variant.rule);
    if shape.width().max(shape.height()) > SIDE {
        return Err(ExportError::Board);
    }
    let mut writer = Writer { tree, bytes: MAGIC.into(), dropped: BTreeSet::new() };
    writer.bytes.extend([3, 0]);
    writer.bytes.resize(HEADER_BYTES, 0xff);
    let is_moveless = |&node: &NodeId| tree.turn(node).is_none();
    let before_moves =
        std::iter::successors(Some(tree.root()), |&it| tree.only_child(it).filter(is_moveless));
    let start = before_moves.last().unwrap_or(tree.root());
    writer.write_from(start);

    let end = tree.main_line(tree.root()).last().unwrap_or(start);
    let result = tree.info("RE").and_then(|it| sgf::ending(&it)).map(|it| it.outcome());
    let losses = [
        (tree.info("PB").or(tree.info("PW")).is_some(), Loss::Names),
        (result.is_some() && result != tree.position(end).status().outcome(), Loss::Result),
        (tree.position(start).ply() > 0, Loss::SetUp),
        ((shape, rule) != (Shape::GOMOKU, Rule::Freestyle), Loss::Game(shape, rule)),
    ];
    writer.dropped.extend(losses.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss)));
    Ok((writer.bytes, writer.dropped))
}

/// A node of the library, still to be written.
#[derive(Default)]
struct Entry {
    /// The node of the tree, unless this is only a label.
    node: Option<NodeId>,
    cell: Option<Cell>,
    /// Whose turn it is in the library, where the sides always alternate.
    is_os_turn: bool,
    label: String,
    flags: u8,
}

struct Writer<'a> {
    tree: &'a Tree,
    bytes: Vec<u8>,
    dropped: BTreeSet<Loss>,
}

impl Writer<'_> {
    /// Writes the position at `start` as moves, and then all that follows.
    fn write_from(&mut self, start: NodeId) {
        let tree = self.tree;
        let position = tree.position(start);
        let mut sides = Mark::BOTH.map(|side| position.marks().filter(move |it| it.1 == side));
        let (mut cells, mut left) = (Vec::new(), position.ply());
        while left > 0 || Mark::after(cells.len()) != position.mover() {
            let cell = sides[cells.len() % 2].next().map(|(cell, _)| cell);
            left -= usize::from(cell.is_some());
            cells.push(cell);
        }
        let mut waiting = Vec::new();
        let comment = self.expand(tree.path(start), position.mover(), &mut waiting);
        // A pass in the first place would be taken for the root.
        let first = cells.first().copied().or(waiting.last().map(|it| it.cell)).flatten();
        let is_out_of_turn = waiting.last().is_some_and(|it| self.is_out_of_turn(it));
        if first.is_none() || (cells.is_empty() && (is_out_of_turn || !comment.is_empty())) {
            cells.insert(0, None);
        }
        if let Some(last) = cells.pop() {
            cells.into_iter().for_each(|cell| self.put(cell, 0, "", ""));
            self.put(last, if waiting.is_empty() { LEAF } else { 0 }, &comment, "");
        }
        while let Some(entry) = waiting.pop() {
            self.write_entry(entry, &mut waiting);
        }
    }

    fn write_entry(&mut self, mut entry: Entry, waiting: &mut Vec<Entry>) {
        let Some((node, (mark, _))) = entry.node.and_then(|it| Some((it, self.tree.turn(it)?)))
        else {
            return self.put(entry.cell, entry.flags | NO_MOVE | LEAF, "", &entry.label);
        };
        if self.is_out_of_turn(&entry) {
            self.put(None, std::mem::take(&mut entry.flags), "", "");
        }
        let judgement = self.tree.judgement(node);
        if matches!(judgement, Some(Judgement::Good | Judgement::Brilliant)) {
            entry.flags |= MARKED;
        }
        self.dropped
            .extend(judgement.filter(|&it| it != Judgement::Good).map(|_| Loss::Judgements));
        let before = waiting.len();
        let comment = self.expand([node], mark.other(), waiting);
        let leaf = if waiting.len() == before { LEAF } else { 0 };
        self.put(entry.cell, entry.flags | leaf, &comment, &entry.label);
    }

    fn is_out_of_turn(&self, entry: &Entry) -> bool {
        let turn = entry.node.and_then(|node| self.tree.turn(node));
        turn.is_some_and(|(mark, _)| (mark == Mark::O) != entry.is_os_turn)
    }

    /// Puts what follows the last of `nodes` on `waiting`, the first on top, and returns their
    /// comments. A library has no node without a move, so those that follow count among `nodes`.
    fn expand(
        &mut self,
        nodes: impl IntoIterator<Item = NodeId>,
        mover: Mark,
        waiting: &mut Vec<Entry>,
    ) -> String {
        let (tree, first) = (self.tree, waiting.len());
        let (mut comments, mut labels, mut next) = (Vec::new(), Vec::new(), None);
        let mut gather = |node| {
            if !tree.source(node).is_empty() {
                comments.extend(tree.comment(node));
                labels.extend(tree.labels(node));
            }
            tree.first_child(node)
        };
        nodes.into_iter().for_each(|node| next = gather(node));
        let mut later = Vec::new();
        while let Some(node) = next.or_else(|| later.pop()) {
            next = tree.next_sibling(node);
            if tree.sets_up(node) {
                self.dropped.insert(Loss::LaterSetUps);
            } else if tree.turn(node).is_some() {
                let (cell, is_os_turn) = (tree.played(node).map(|it| it.1), mover == Mark::O);
                waiting.push(Entry { node: Some(node), cell, is_os_turn, ..Entry::default() });
            } else {
                later.extend(next);
                next = gather(node);
            }
        }
        for (cell, label) in labels {
            match waiting[first..].iter_mut().find(|entry| entry.cell == Some(cell)) {
                Some(entry) => entry.label = label,
                None => waiting.push(Entry { cell: Some(cell), label, ..Entry::default() }),
            }
        }
        waiting[first..].reverse();
        waiting.iter_mut().skip(first + 1).for_each(|entry| entry.flags |= HAS_SIBLING);
        comments.join("\n")
    }

    fn put(&mut self, cell: Option<Cell>, mut flags: u8, comment: &str, label: &str) {
        flags |= if comment.is_empty() { 0 } else { COMMENT };
        flags |= if label.is_empty() { 0 } else { EXTENDED };
        self.bytes.extend([cell.map_or(0, |it| (16 * it.row() + it.column() + 1) as u8), flags]);
        if !label.is_empty() {
            // Labels came with version 3.4.
            self.bytes[MAGIC.len() + 1] = 4;
            self.bytes.extend([0, LABEL]);
        }
        if !comment.is_empty() {
            self.put_text(&comment.replacen('\n', FIRST_LINE_END, 1).replace('\n', "\r\n"));
        }
        if !label.is_empty() {
            self.put_text(label);
        }
    }

    fn put_text(&mut self, text: &str) {
        self.bytes.extend(text.bytes().map(|byte| if byte == 0 { b' ' } else { byte }));
        self.bytes.resize((self.bytes.len() + 1).next_multiple_of(2), 0);
    }
}
