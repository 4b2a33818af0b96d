//! From the tokens of a game to its tree.

use std::borrow::Cow;

use super::syntax::{Scanner, Token};
use crate::record::tree::point;
use crate::record::{NodeId, RecordError, Tree};
use crate::{Mark, Variant};

/// The tree of the game that opens at `start`. Its variant is still to be settled.
pub(super) fn parse(text: &str, start: usize, is_legacy: bool) -> Result<Tree, RecordError> {
    let tree = Tree::bare(Variant::CLASSIC, 0);
    let mut builder = Builder {
        at: Place { node: tree.root(), last_child: None },
        tree,
        forks: Vec::new(),
        is_open: true,
        is_begun: false,
        source: String::new(),
        last_name: "",
    };
    Scanner::game(text, start, is_legacy, |token| builder.take(token))?;
    builder.close_node();
    Ok(builder.tree)
}

#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    last_child: Option<NodeId>,
}

struct Builder<'a> {
    tree: Tree,
    at: Place,
    /// Where each variation that is still open began.
    forks: Vec<Place>,
    /// Whether the node that we are at takes more properties. None does after a bracket.
    is_open: bool,
    /// Whether anything has been read, so that a `;` no longer stands for the root.
    is_begun: bool,
    /// The properties of the open node.
    source: String,
    last_name: &'a str,
}

impl<'a> Builder<'a> {
    fn take(&mut self, token: Token<'a>) {
        match token {
            Token::Node if !self.is_begun => {}
            Token::Node => self.open_node(),
            Token::Value(name, value) => self.add(name, value),
            Token::Open => {
                self.close_node();
                self.forks.push(self.at);
            }
            Token::Close => {
                self.close_node();
                if let Some(Place { node, last_child }) = self.forks.pop() {
                    let known = last_child.or(self.tree.first_child(node));
                    let younger = std::iter::successors(known, |&it| self.tree.next_sibling(it));
                    self.at = Place { node, last_child: younger.last() };
                }
            }
        }
        self.is_begun = true;
    }

    fn add(&mut self, written: &'a str, value: &str) {
        let name = plain_name(written);
        let mark = [Mark::X, Mark::O].into_iter().find(|&mark| super::colour(mark) == name);
        let cell = point(value);
        let turn = mark.filter(|_| cell.is_some() || value.trim_ascii().is_empty());
        // A move gets a node of its own if it is in the root, or the second in its node.
        let is_full = self.at.node == self.tree.root() || self.tree.turn(self.at.node).is_some();
        if !self.is_open || (turn.is_some() && is_full) {
            self.open_node();
        }
        if let Some(mark) = turn {
            return self.tree.set_turn(self.at.node, (mark, cell));
        }
        if std::mem::replace(&mut self.last_name, written) != written {
            self.source += &name;
        }
        self.source.push('[');
        // The scanner lets a stray `]` or a last `\` pass, which other programs would not.
        let mut chars = value.chars();
        while let Some(c) = chars.next() {
            match c {
                '\\' => self.source.extend([c, chars.next().unwrap_or(c)]),
                ']' => self.source += "\\]",
                _ => self.source.push(c),
            }
        }
        self.source.push(']');
    }

    fn open_node(&mut self) {
        self.close_node();
        let node = self.tree.attach(self.at.node, self.at.last_child, None);
        (self.at, self.is_open) = (Place { node, last_child: None }, true);
    }

    fn close_node(&mut self) {
        if std::mem::take(&mut self.is_open) {
            self.tree.set_source(self.at.node, &self.source);
            self.source.clear();
            self.last_name = "";
        }
    }
}

/// A name in capitals. Old files pad names with lower case, as in `AddBlack`.
fn plain_name(name: &str) -> Cow<'_, str> {
    if !name.bytes().any(|byte| byte.is_ascii_lowercase()) {
        name.into()
    } else if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.replace(|c: char| c.is_ascii_lowercase(), "").into()
    } else {
        name.to_ascii_uppercase().into()
    }
}
