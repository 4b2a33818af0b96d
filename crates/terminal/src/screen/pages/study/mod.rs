//! The board for study: a tree of moves with notes, a set-up tool and the engine's lines.

mod commands;
mod dialog;
mod engine;
mod outline;
mod page;
mod view;

pub(in crate::screen) use page::StudyPage;
