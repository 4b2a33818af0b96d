//! What people write on a tree: comments, judgements, labels and the game's information.

use super::{NodeId, ROOT, Tree, escaped, point, points, unescaped};
use crate::Cell;

/// What an annotator thinks of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Judgement {
    /// `!!`
    Brilliant,
    /// `!`
    Good,
    /// `!?`
    Interesting,
    /// `?!`
    Doubtful,
    /// `?`
    Bad,
    /// `??`
    Blunder,
}

impl Judgement {
    /// Every judgement, from the best to the worst.
    pub const ALL: &'static [Judgement] = &[
        Judgement::Brilliant,
        Judgement::Good,
        Judgement::Interesting,
        Judgement::Doubtful,
        Judgement::Bad,
        Judgement::Blunder,
    ];

    /// What follows the move in print.
    pub const fn symbol(self) -> &'static str {
        ["!!", "!", "!?", "?!", "?", "??"][self as usize]
    }

    const fn property(self) -> (&'static str, &'static str) {
        [("TE", "2"), ("TE", "1"), ("IT", ""), ("DO", ""), ("BM", "1"), ("BM", "2")][self as usize]
    }
}

/// The properties that draw a figure on a cell, and the label that stands for each.
const FIGURES: [(&str, &str); 4] = [("TR", "△"), ("SQ", "□"), ("CR", "○"), ("MA", "×")];

impl Tree {
    /// The comment on `node`. It may have several lines, and control characters.
    pub fn comment(&self, node: NodeId) -> Option<String> {
        let parts: Vec<String> = self.values(node, "C").map(unescaped).collect();
        Some(parts.join("\n")).filter(|text| !text.trim().is_empty())
    }

    /// Sets [`Tree::comment`]; a blank `text` removes it.
    pub fn set_comment(&mut self, node: NodeId, text: &str) {
        self.set_text(node, "C", text);
    }

    /// What the annotator thinks of the move of `node`.
    pub fn judgement(&self, node: NodeId) -> Option<Judgement> {
        self.properties(node).find_map(|(name, value)| {
            let named = || Judgement::ALL.iter().copied().filter(|it| it.property().0 == name);
            named().find(|it| (it.property().1 == "2") == (value == "2")).or(named().next())
        })
    }

    /// Sets [`Tree::judgement`].
    pub fn set_judgement(&mut self, node: NodeId, judgement: Option<Judgement>) {
        let wanted = judgement.map(Judgement::property);
        for (name, _) in Judgement::ALL.iter().map(|it| it.property()) {
            let value = wanted.filter(|it| it.0 == name).map(|it| it.1.to_owned());
            self.set_values(node, name, value.as_slice());
        }
    }

    /// The text on each labelled cell at `node`, in reading order. A figure is given as a symbol.
    pub fn labels(&self, node: NodeId) -> Vec<(Cell, String)> {
        let shape = self.variant.shape;
        let mut labels = std::collections::BTreeMap::new();
        for (name, symbol) in FIGURES {
            let cells = self.values(node, name).flat_map(|value| points(value, shape));
            labels.extend(cells.map(|cell| (cell, symbol.to_owned())));
        }
        labels.extend(self.values(node, "LB").filter_map(|value| {
            let (cell, text) = value.split_once(':')?;
            Some((point(cell).filter(|&cell| shape.contains(cell))?, unescaped(text)))
        }));
        labels.into_iter().collect()
    }

    /// Puts `text` on `cell` in place of any label or figure; a blank one only removes them.
    pub fn set_label(&mut self, node: NodeId, cell: Cell, text: &str) {
        let (shape, text) = (self.variant.shape, text.trim());
        for (name, _) in FIGURES {
            let cells = || self.values(node, name).flat_map(|value| points(value, shape));
            if cells().any(|it| it == cell) {
                let others: Vec<_> = cells().filter(|&it| it != cell).map(Cell::point).collect();
                self.set_values(node, name, &others);
            }
        }
        let is_other = |value: &&str| value.split(':').next().and_then(point) != Some(cell);
        let mut values: Vec<_> =
            self.values(node, "LB").filter(is_other).map(String::from).collect();
        if !text.is_empty() && shape.contains(cell) {
            Tree::write_label(cell, text, values.push_mut(String::new()));
        }
        self.set_values(node, "LB", &values);
    }

    /// Adds the value of `LB` for one cell to `sgf`.
    pub(in crate::record) fn write_label(cell: Cell, text: &str, sgf: &mut String) {
        sgf.extend(cell.letters());
        sgf.push(':');
        for character in text.chars() {
            if matches!(character, '\\' | ']' | ':') {
                sgf.push('\\');
            }
            sgf.push(character);
        }
    }

    /// The text of the SGF property `name` that describes the game, such as `PB`, `GN` or `DT`.
    pub fn info(&self, name: &str) -> Option<String> {
        let text = unescaped(self.values(self.holder(name)?, name).next()?);
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// Sets [`Tree::info`]; a blank `text` removes it. A `name` that SGF does not give to the
    /// description of a game changes nothing.
    pub fn set_info(&mut self, name: &str, text: &str) {
        if Tree::INFO.contains(&name) {
            self.set_text(self.holder(name).unwrap_or(ROOT), name, text);
        }
    }

    pub(in crate::record) const INFO: [&'static str; 20] = [
        "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "ON", "OT", "PB", "PC", "PW", "RE", "RO",
        "SO", "TM", "US", "WR", "WT",
    ];

    /// Where the game states `name`. Not every program keeps such things in the root.
    pub(in crate::record) fn holder(&self, name: &str) -> Option<NodeId> {
        self.main_line(ROOT).find(|&node| self.values(node, name).next().is_some())
    }

    fn set_text(&mut self, node: NodeId, name: &str, text: &str) {
        let value = (!text.trim().is_empty()).then(|| escaped(text));
        self.set_values(node, name, value.as_slice());
    }
}
