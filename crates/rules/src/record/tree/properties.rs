//! A node's properties, which are kept as the SGF that states them: `C[good]LB[aa:1][bb:2]`.
//!
//! Only the reader of a property knows what its escapes mean, so the unknown ones stay as they came.

use super::{NodeId, Tree};
use crate::{Cell, Shape};

/// Each value with its escapes, and the name of its property.
pub(in crate::record) struct Properties<'a> {
    rest: &'a str,
    name: &'a str,
}

impl<'a> Iterator for Properties<'a> {
    type Item = (&'a str, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.starts_with(';') {
            return None;
        }
        let (name, rest) = self.rest.split_once('[')?;
        let mut end = 0;
        loop {
            match rest.as_bytes().get(end)? {
                b']' => break,
                b'\\' => end += 2,
                _ => end += 1,
            }
        }
        self.rest = &rest[end + 1..];
        self.name = if name.is_empty() { self.name } else { name };
        Some((self.name, &rest[..end]))
    }
}

impl Tree {
    pub(in crate::record) fn properties(&self, node: NodeId) -> Properties<'_> {
        Properties { rest: &self.text[self.nodes[node.index()].text as usize..], name: "" }
    }

    /// The properties of `node` as SGF, without its move.
    pub(in crate::record) fn source(&self, node: NodeId) -> &str {
        let mut properties = self.properties(node);
        let all = properties.rest;
        properties.by_ref().for_each(drop);
        &all[..all.len() - properties.rest.len()]
    }

    pub(in crate::record) fn values<'a>(
        &'a self,
        node: NodeId,
        name: &'a str,
    ) -> impl Iterator<Item = &'a str> {
        self.properties(node).filter(move |it| it.0 == name).map(|(_, value)| value)
    }

    /// For readers: gives `node` the properties in `source`, and cannot be undone.
    pub(in crate::record) fn set_source(&mut self, node: NodeId, source: &str) {
        let start = if source.is_empty() { 0 } else { self.text.len() as u32 };
        self.nodes[node.index()].text = start;
        if !source.is_empty() {
            self.text.extend([source, ";"]);
        }
    }

    /// Gives the property `name` these escaped `values`. It keeps its place, and goes if there are
    /// none.
    pub(in crate::record) fn set_values(&mut self, node: NodeId, name: &str, values: &[String]) {
        if self.values(node, name).eq(values) {
            return;
        }
        let mut all: Vec<(&str, &str)> = self.properties(node).collect();
        let place = all.iter().position(|it| it.0 == name).unwrap_or(all.len());
        all.retain(|it| it.0 != name);
        all.splice(place..place, values.iter().map(|value| (name, value.as_str())));
        let source = written(all);
        self.remember(node);
        self.set_source(node, &source);
    }
}

/// Escaped values as SGF. Neighbours of one name share it.
pub(in crate::record) fn written<'a>(
    properties: impl IntoIterator<Item = (&'a str, impl AsRef<str>)>,
) -> String {
    let (mut source, mut last) = (String::new(), "");
    for (name, value) in properties {
        source.extend([if name == last { "" } else { name }, "[", value.as_ref(), "]"]);
        last = name;
    }
    source
}

pub(in crate::record) fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

/// The text of a value, with `\n` for each kind of line break.
pub(in crate::record) fn unescaped(value: &str) -> String {
    let value = value.replace("\r\n", "\n").replace('\r', "\n");
    let (mut chars, mut text) = (value.chars(), String::new());
    while let Some(c) = chars.next() {
        text.extend(if c == '\\' { chars.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text
}

/// The cell that two letters name on the largest board.
pub(in crate::record) fn point(value: &str) -> Option<Cell> {
    match *value.trim_ascii().as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Cell::new(usize::from(column - b'a'), usize::from(row - b'a'))
        }
        _ => None,
    }
}

/// The cells of `aa`, or of the rectangle `aa:cc`, as far as they lie on the board.
pub(in crate::record) fn points(value: &str, shape: Shape) -> impl Iterator<Item = Cell> + use<> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let span = |a: usize, b: usize| a.min(b)..=a.max(b);
    point(first).zip(point(last)).into_iter().flat_map(move |(first, last)| {
        span(first.row(), last.row()).flat_map(move |row| {
            span(first.column(), last.column()).filter_map(move |column| shape.cell(column, row))
        })
    })
}

impl Cell {
    /// Its two letters in SGF.
    pub(in crate::record) fn letters(self) -> [char; 2] {
        [self.letter(), char::from(b'a' + self.row() as u8)]
    }

    pub(in crate::record) fn point(self) -> String {
        String::from_iter(self.letters())
    }
}
