//! Reading a library, in time and memory that go by its size.

use encoding_rs::{Encoding, UTF_8};

use super::*;
use crate::record::reader::Reader;
use crate::record::tree::{escaped, written};
use crate::record::{NodeId, Note, RecordError, Tree, encoding, sgf};
use crate::{Mark, Shape, Variant};

const CUT_SHORT: RecordError = RecordError::CutShort("the library ends in the middle of a line");
/// The charset is told from so many samples of a library's texts, each of about so many bytes.
const SAMPLES: usize = 63;
const SAMPLE_BYTES: usize = 300;

pub(in crate::record) fn read(bytes: &[u8], reader: &mut Reader) -> Result<Tree, RecordError> {
    let body = bytes.get(HEADER_BYTES..).ok_or(CUT_SHORT)?;
    let shape = reader.sizeless(Shape::GOMOKU, true);
    let variant = Variant::new(shape, reader.rule(None)).checked()?;
    let (count, charset) = survey(body);
    let tree = Tree::bare(variant, count);
    let root = Open::new(tree.root(), Mark::X, 0);
    let sources = written(sgf::preamble(variant));
    let mut builder = Builder { tree, charset, line: vec![root], sources, forks: Vec::new() };
    let mut entries = Entries(body);
    loop {
        let at = bytes.len() - entries.0.len();
        let entry = entries.next().ok_or(CUT_SHORT)?;
        builder.add(&entry, at == HEADER_BYTES).ok_or(RecordError::Damaged { at })?;
        if entry.flags & LEAF != 0 {
            let fork = builder.forks.pop();
            builder.close_to(fork.unwrap_or(0));
            if fork.is_none() {
                reader.notes.extend((!entries.0.is_empty()).then_some(Note::DamagedTail));
                return Ok(builder.tree);
            }
        }
    }
}

/// How many nodes there are, and the charset of their texts, which no library states. Libraries are
/// merged from many hands, so the samples vote: a few foreign texts must not spoil the rest.
fn survey(body: &[u8]) -> (usize, &'static Encoding) {
    let (mut count, mut samples) = (0, Vec::<Vec<u8>>::new());
    for Entry { comment, label, .. } in Entries(body) {
        count += 1;
        for text in [comment, label].into_iter().filter(|text| !text.is_ascii()) {
            if let Some(sample) = samples.last_mut().filter(|it| it.len() < SAMPLE_BYTES) {
                sample.extend(b"\n".iter().chain(text));
            } else if samples.len() < SAMPLES {
                samples.push(text.into());
            }
        }
    }
    let votes: Vec<_> = samples.iter().map(|sample| encoding::detect(sample, None)).collect();
    let support = |charset: &&Encoding| votes.iter().filter(|&vote| vote == charset).count();
    (count, votes.iter().copied().rev().max_by_key(support).unwrap_or(UTF_8))
}

/// A node as the file has it.
struct Entry<'a> {
    place: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

struct Entries<'a>(&'a [u8]);

impl<'a> Entries<'a> {
    #[inline]
    fn pair(&mut self) -> Option<[u8; 2]> {
        let (&pair, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(pair)
    }

    fn text(&mut self) -> Option<&'a [u8]> {
        let (text, rest) = self.0.split_at(self.0.iter().position(|&byte| byte == 0)?);
        self.0 = rest.get(2 - text.len() % 2..)?;
        Some(text)
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Entry<'a>;

    #[inline]
    fn next(&mut self) -> Option<Entry<'a>> {
        let [place, flags] = self.pair()?;
        let has_label = flags & EXTENDED != 0 && self.pair()?[1] & LABEL != 0;
        let comment = if flags & (COMMENT | OLD_COMMENT) != 0 { self.text()? } else { &[] };
        let label = if has_label { self.text()? } else { &[] };
        Some(Entry { place, flags, comment, label })
    }
}

/// A node whose children are still being read.
struct Open {
    node: NodeId,
    mover: Mark,
    last_child: Option<NodeId>,
    /// Where its properties start among the builder's. The labels of its children come last.
    source: usize,
    has_labels: bool,
}

impl Open {
    fn new(node: NodeId, mover: Mark, source: usize) -> Open {
        Open { node, mover, last_child: None, source, has_labels: false }
    }
}

struct Builder {
    tree: Tree,
    charset: &'static Encoding,
    /// From the root to the last node.
    line: Vec<Open>,
    /// The properties of those nodes.
    sources: String,
    /// How long `line` was before each node whose sibling is still to come.
    forks: Vec<usize>,
}

impl Builder {
    /// Returns `None` if the entry is off the board.
    #[inline]
    fn add(&mut self, entry: &Entry<'_>, is_first: bool) -> Option<()> {
        let place = usize::from(entry.place);
        let cell = match place {
            0 => None,
            _ => Some(self.tree.variant.shape.cell((place % 16).checked_sub(1)?, place / 16)?),
        };
        if entry.flags & HAS_SIBLING != 0 {
            self.forks.push(self.line.len());
        }
        let text = |bytes| self.charset.decode_without_bom_handling(bytes).0;
        let parent = self.line.last_mut()?;
        if let Some(cell) = cell.filter(|_| !entry.label.is_empty()) {
            let name = if std::mem::replace(&mut parent.has_labels, true) { "[" } else { "LB[" };
            self.sources += name;
            Tree::write_label(cell, &text(entry.label), &mut self.sources);
            self.sources.push(']');
        }
        let is_only_label = entry.flags & (NO_MOVE | LEAF) == NO_MOVE | LEAF;
        if is_only_label && cell.is_some() && entry.comment.is_empty() {
            return Some(());
        }
        if cell.is_some() || !is_first {
            let node = self.tree.attach(parent.node, parent.last_child, Some((parent.mover, cell)));
            parent.last_child = Some(node);
            let mover = parent.mover.other();
            self.line.push(Open::new(node, mover, self.sources.len()));
        }
        let source = &mut self.sources;
        if entry.flags & MARKED != 0 && cell.is_some() {
            *source += "TE[1]";
        }
        if !entry.comment.is_empty() {
            let comment = text(entry.comment).replace("\r\n", "\n").replace(FIRST_LINE_END, "\n");
            source.extend(["C[", &escaped(comment.trim_matches('\n')), "]"]);
        }
        Some(())
    }

    #[inline]
    fn close_to(&mut self, length: usize) {
        for open in self.line.drain(length..).rev() {
            self.tree.set_source(open.node, &self.sources[open.source..]);
            self.sources.truncate(open.source);
        }
    }
}
