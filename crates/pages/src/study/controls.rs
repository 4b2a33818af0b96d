//! The board, the tree and the buttons of a study's page.

use noughts_engine::coach::Lines;
use noughts_play::Looks;
use noughts_play::study::{Entry, Row};
use noughts_rules::{Mark, printable};

use super::lines::USUAL_LINES;
use super::opened::Opened;
use super::view::{Tool, View, WALKS};
use crate::board::{Board, Light};
use crate::frame::{Link, Step};

/// The most moves of the tree on one page. The rest is reached by walking towards it.
const MOST_SHOWN: usize = 400;
/// Variations are indented no further than this.
const DEEPEST: usize = 6;

impl Opened {
    pub(super) fn board(&self, looks: Looks) -> Board {
        let (study, position) = (&self.study, self.study.position());
        let mut board = Board::new(position, study.last_move());
        let moves: Vec<_> = study.numbered().into_iter().map(|(cell, _)| cell).collect();
        board.dress(looks, &moves);
        for (cell, text) in study.labels() {
            board.caption(cell, printable(&text));
        }
        let form = (self.route("edit"), vec![("seen", self.fingerprint().to_string())]);
        match self.view.tool {
            Some(Tool::X) => board.open_all(form, Some(Mark::X)),
            Some(Tool::O) => board.open_all(form, Some(Mark::O)),
            Some(Tool::Erase | Tool::Label) => board.open_all(form, None),
            None if position.status().is_over() => {}
            None => {
                board.open(form);
                let replies = study.replies().into_iter();
                board
                    .light(replies.filter(|&cell| position.shape().contains(cell)), Light::Studied);
            }
        }
        board
    }

    pub(super) fn steps(&self) -> Vec<Step> {
        let icons = Step::ICONS.into_iter().chain(["M5 15l7-7 7 7", "M5 9l7 7 7-7"]);
        let step = |((walk, name), icon)| {
            let target = self.study.target(walk);
            let address = self.address_of(target.unwrap_or(self.study.cursor()));
            Step { name, label: walk.label(), icon, address, leads_on: target.is_some() }
        };
        WALKS.into_iter().zip(icons).map(step).collect()
    }

    /// Each row of the tree with its indent, and each of its entries with its address.
    pub(super) fn rows(&self) -> Vec<(usize, Vec<(Entry, String)>)> {
        let linked = |entry: Entry| (entry, self.address_of(entry.node));
        let row = |Row { depth, entries }| {
            (depth.min(DEEPEST), entries.into_iter().map(linked).collect())
        };
        self.study.outline(MOST_SHOWN).into_iter().map(row).collect()
    }

    fn link(&self, label: impl ToString, view: View, current: bool) -> Link {
        Link { label: label.to_string(), address: view.address(self.id), current }
    }

    /// Each with its id.
    pub(super) fn tools(&self) -> [(&'static str, Link); 5] {
        [
            ("play", "Play", None),
            ("x", "Add X", Some(Tool::X)),
            ("o", "Add O", Some(Tool::O)),
            ("erase", "Erase", Some(Tool::Erase)),
            ("label", "Label", Some(Tool::Label)),
        ]
        .map(|(id, label, tool)| {
            (id, self.link(label, View { tool, ..self.view }, tool == self.view.tool))
        })
    }

    /// The link that turns the engine on, or off if it is on.
    pub(super) fn engine_switch(&self) -> Link {
        let lines = self.view.lines.xor(Some(USUAL_LINES));
        self.link("Engine", View { lines, ..self.view }, lines.is_none())
    }

    pub(super) fn line_counts(&self, shown: usize) -> impl Iterator<Item = Link> {
        (1..=Lines::MOST)
            .map(move |n| self.link(n, View { lines: Some(n), ..self.view }, n == shown))
    }

    /// The command, the words and the icon of undo and redo, and whether each has anything to do.
    pub(super) fn retraces(&self) -> [(&'static str, String, &'static str, bool); 2] {
        [
            ("undo", "Undo", "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3", true),
            ("redo", "Redo", "m15 14 5-5-5-5m5 5H10a6 6 0 0 0 0 12h3", false),
        ]
        .map(|(command, verb, icon, back)| {
            let what = self.held.saved.next_step(back);
            (
                command,
                what.map_or(verb.to_owned(), |what| format!("{verb} {what}")),
                icon,
                what.is_some(),
            )
        })
    }

    /// The view that asks whether to delete the study, or if this one does, the view that does not.
    pub(super) fn deletion_toggle(&self) -> String {
        View { ask: self.view.ask.xor(Some(true)), ..self.view }.address(self.id)
    }

    /// The comment, with its line breaks and no other control character.
    pub(super) fn comment(&self) -> String {
        let comment = self.study.comment().replace('\t', " ");
        comment.lines().map(printable).collect::<Vec<_>>().join("\n")
    }

    /// Tells this node's fields from another's, so that typed text never moves to another node.
    pub(super) fn node_id(&self) -> String {
        let place = self.view.place();
        format!("{}-{}", place.game, place.anchor)
    }
}
