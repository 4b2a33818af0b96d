//! What is said of a study.

use noughts_rules::record::{Judgement, Termination};
use noughts_rules::{Shape, printable};

use super::{Entry, Study};
use crate::wording;

/// `Good move`.
pub fn judgement_name(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::Brilliant => "Brilliant move",
        Judgement::Good => "Good move",
        Judgement::Interesting => "Interesting move",
        Judgement::Doubtful => "Doubtful move",
        Judgement::Bad => "Bad move",
        _ => "Blunder",
    }
}

impl Entry {
    /// `h8`, or for a node with no move, `Start`, `Set-up` or `No move`.
    pub fn name(&self, shape: Shape) -> String {
        match self.played {
            Some((_, cell)) => shape.cell_name(cell),
            None if self.is_root => "Start".into(),
            None if self.sets_up => "Set-up".into(),
            None => "No move".into(),
        }
    }

    /// The name, with a move's number and mark: `5. h8!?`.
    pub fn text(&self, shape: Shape) -> String {
        let number = self.played.map(|_| format!("{}. ", self.number)).unwrap_or_default();
        let symbol = self.judgement.map(Judgement::symbol).unwrap_or_default();
        format!("{number}{}{symbol}", self.name(shape))
    }
}

impl Study {
    /// Its own name, or else its players, or else its game. It is one printable line.
    pub fn title(&self) -> String {
        let info = |name| self.tree.info(name).filter(|text| !text.trim().is_empty());
        let players = || Some(format!("{} – {}", info("PB")?, info("PW")?));
        let game = || format!("{} study", wording::game_name(self.tree.variant()));
        let title = info("GN").or_else(players).unwrap_or_else(game);
        printable(title.trim()).chars().take(super::LONGEST_TITLE).collect()
    }

    /// What the record says of the game, such as `("Event", "Club final")`, in printable lines.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let names = [
            ("PB", "X"),
            ("PW", "O"),
            ("EV", "Event"),
            ("RO", "Round"),
            ("PC", "Place"),
            ("DT", "Date"),
            ("RE", "Result"),
            ("AN", "Notes by"),
            ("SO", "Source"),
            ("GC", "About"),
        ];
        let fact = |(property, name)| {
            let text = self.tree.info(property)?.split_whitespace().collect::<Vec<_>>().join(" ");
            (!text.is_empty()).then(|| (name, printable(&text)))
        };
        names.into_iter().filter_map(fact).collect()
    }

    /// `X to move`, `O to move after 5. h8!` or `X wins after 9. k8`.
    pub fn status(&self) -> String {
        let state = match self.position.status().outcome() {
            Some(outcome) => wording::result(outcome, Termination::Line, |winner| winner),
            None => format!("{} to move", self.position.mover()),
        };
        match self.entry(self.cursor, self.numbered().len()) {
            Entry { played: None, .. } => state,
            entry => format!("{state} after {}", entry.text(self.position.shape())),
        }
    }
}
