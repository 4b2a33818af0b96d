//! The opening libraries of RenLib.
//!
//! ```text
//! FF "RenLib" FF, two bytes of version, ten FF
//! then each node, in preorder:
//!     16 × row + column + 1, or 00 for the root and for a pass
//!     the flags below
//!     two more bytes of flags, if EXTENDED
//!     the comment, then the label, if it has them: each ends in NUL, padded to an even length
//! ```
//!
//! A label belongs to a move, and is shown on its cell before it is played. A [`Tree`](super::Tree)
//! has it on the parent, as SGF does.

mod reader;
mod writer;

pub(super) use reader::read;
pub(super) use writer::write;

pub(super) const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const SIDE: usize = 15;

const HAS_SIBLING: u8 = 0x80;
const LEAF: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
/// The author's mark on a move to be noticed.
const MARKED: u8 = 0x10;
const COMMENT: u8 = 0x08;
/// The node only carries a label.
const NO_MOVE: u8 = 0x02;
const EXTENDED: u8 = 0x01;
/// In the second of the extended bytes.
const LABEL: u8 = 0x01;

/// Ends the first line of a comment.
const FIRST_LINE_END: &str = "\x08";
