use std::fmt;

use super::{Tree, sgf};
use crate::{Outcome, Shape, printable};

/// What a list of games says of one. Each text is one short line, free of control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Who played X, and who played O.
    pub names: [Option<String>; 2],
    /// The game's own name.
    pub title: Option<String>,
    /// Where it was played.
    pub event: Option<String>,
    /// When it was played, as the record puts it.
    pub date: Option<String>,
    /// How the main line ends, by the board or else by the record.
    pub result: Option<Outcome>,
    /// How many moves the main line has.
    pub moves: usize,
    /// The board.
    pub shape: Shape,
}

const LONGEST_TEXT: usize = 60;

impl Summary {
    /// Describes the game in `tree`.
    pub fn of(tree: &Tree) -> Summary {
        let text = |name| {
            let words = tree.info(name)?.split_whitespace().collect::<Vec<_>>().join(" ");
            Some(printable(&String::from_iter(words.chars().take(LONGEST_TEXT))))
        };
        let line = || tree.main_line(tree.root());
        let stated = || Some(sgf::ending(&tree.info("RE")?)?.outcome());
        Summary {
            names: ["PB", "PW"].map(text),
            title: text("GN"),
            event: text("EV"),
            date: text("DT"),
            result: line()
                .last()
                .and_then(|end| tree.position(end).status().outcome())
                .or_else(stated),
            moves: line().filter(|&node| tree.played(node).is_some()).count(),
            shape: tree.variant.shape,
        }
    }
}

/// One line, as in `Ada - Bo, Club night, 2020-01-01, 31 moves, X won`.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, o] = self.names.each_ref().map(|name| name.as_deref().unwrap_or("?"));
        let parts = [
            self.title.clone(),
            self.names.iter().any(Option::is_some).then(|| format!("{x} - {o}")),
            self.event.clone(),
            self.date.clone(),
            Some(format!("{} move{}", self.moves, if self.moves == 1 { "" } else { "s" })),
            self.result.map(|result| match result {
                Outcome::Win(mark) => format!("{mark} won"),
                Outcome::Draw => "drawn".into(),
            }),
        ];
        f.pad(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
