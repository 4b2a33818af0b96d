//! Writing a tree as SGF.

use super::colour;
use crate::record::Tree;

const MOVES_A_LINE: usize = 12;

/// Adds the whole of `tree` to `sgf`.
pub(in crate::record) fn write(tree: &Tree, sgf: &mut String) {
    sgf.extend(["(;", tree.source(tree.root())]);
    // The first node of each variation that is still open.
    let mut open = Vec::new();
    let mut on_line = MOVES_A_LINE;
    for node in tree.preorder().skip(1) {
        let parent = tree.parent(node).unwrap_or(node);
        if tree.first_child(parent) != Some(node) {
            while let Some(first) = open.pop() {
                sgf.push(')');
                if tree.parent(first) == Some(parent) {
                    break;
                }
            }
        }
        if tree.only_child(parent).is_none() {
            *sgf += "\n(";
            open.push(node);
            on_line = 0;
        } else if on_line >= MOVES_A_LINE {
            sgf.push('\n');
            on_line = 0;
        }
        sgf.push(';');
        if let Some((mark, cell)) = tree.turn(node) {
            sgf.extend([colour(mark), "["]);
            sgf.extend(cell.into_iter().flat_map(|cell| cell.letters()));
            sgf.push(']');
        }
        let source = tree.source(node);
        *sgf += source;
        on_line += if source.is_empty() { 1 } else { MOVES_A_LINE };
    }
    sgf.extend(open.iter().map(|_| ')'));
    *sgf += ")\n";
}
