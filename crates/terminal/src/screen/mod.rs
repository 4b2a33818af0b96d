//! The full-screen game.
//!
//! An [`App`] is a stack of pages. It turns keys and the mouse into actions for the top one, lets
//! the visible ones catch up with time and with their background work, and draws them.

mod action;
mod app;
mod board;
mod canvas;
mod context;
mod event;
mod input;
mod list;
mod page;
mod pages;
mod row;
mod scene;
#[cfg(test)]
mod tests;
mod theme;
mod tty;

pub use app::App;
