//! The board that people press: a form with a button for each cell.

use std::hash::{DefaultHasher, Hash, Hasher};

use askama::Template;
use noughts_engine::coach::{Label, Rating};
use noughts_play::Looks;
use noughts_rules::{Cell, Foul, Mark, Position, Shape};

use crate::form::Fields;
use crate::preferences::Confirm;
use crate::sketch;

/// Up to this many cells a side, there is room for whole words in a cell.
const ROOMY_SIDE: usize = 4;
/// Past this many, a cell can be narrower than a finger.
const CROWDED_SIDE: usize = 7;

#[derive(Template)]
#[template(path = "board.html")]
pub(crate) struct Board {
    position: Position,
    shape: Shape,
    squares: Vec<Square>,
    last: Option<Cell>,
    looks: Looks,
    /// Where a pressed cell is sent, and what with.
    action: String,
    fields: Fields,
    /// The id of the form that it is sent with, if not the board's own.
    pub(crate) form: &'static str,
    /// Whether the person may move now.
    open: bool,
    /// Whether a cell that holds a mark can be pressed too.
    takes_any: bool,
    /// The mark that a press puts in a cell.
    turn: Option<Mark>,
    confirm: Confirm,
    offers_end_turn: bool,
    /// The cell that waits for "End turn" in a browser with no script.
    chosen: Option<Cell>,
}

/// "End turn" and the zoom, which stand apart from the board.
#[derive(Template)]
#[template(path = "board_controls.html")]
pub(crate) struct Controls<'a> {
    board: &'a Board,
}

struct Square {
    cell: Cell,
    mark: Option<Mark>,
    won: bool,
    foul: Option<Foul>,
    light: Option<Light>,
    /// What is written in it while it is empty, and the class for that.
    note: Option<(&'static str, Label)>,
    /// Its place in a line that is being shown.
    order: Option<usize>,
    /// What a study has written on it.
    caption: Option<String>,
}

/// How the coach points at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Light {
    /// A cell that a reason speaks of.
    Concerned,
    /// The move to play, or one that would have been better.
    Advised,
    /// A mistake.
    Faulted,
    /// A move that a study goes on with.
    Studied,
}

impl Board {
    /// A board to look at.
    pub(crate) fn new(position: &Position, last: Option<Cell>) -> Board {
        let won = position.winning_lines().concat();
        let square = |cell| {
            let (mark, won) = (position.get(cell), won.contains(&cell));
            let foul = position.foul(cell).map(|(foul, _)| foul);
            Square { cell, mark, won, foul, light: None, note: None, order: None, caption: None }
        };
        Board {
            position: position.clone(),
            shape: position.shape(),
            squares: position.shape().cells().map(square).collect(),
            last,
            looks: Looks::default(),
            action: "/".to_owned(),
            fields: Vec::new(),
            form: "board",
            open: false,
            takes_any: false,
            turn: position.to_move(),
            confirm: Confirm::Off,
            offers_end_turn: false,
            chosen: None,
        }
    }

    /// Draws it as the person likes it. `moves` are those that may be numbered.
    pub(crate) fn dress(&mut self, looks: Looks, moves: &[Cell]) {
        self.looks = looks.on(self.shape);
        if self.looks.numbers {
            self.number(moves);
        }
    }

    /// Points at the lines that forbid `cell`, if any do.
    pub(crate) fn blame(&mut self, cell: Option<Cell>) {
        if let Some((_, lines)) = cell.and_then(|cell| self.position.foul(cell)) {
            self.light(lines.concat(), Light::Concerned);
            self.light(cell, Light::Faulted);
        }
    }

    /// Lets the person press an empty cell, which is then posted to `action` with `fields`.
    pub(crate) fn open(&mut self, (action, fields): (String, Fields)) {
        (self.open, self.action, self.fields) = (true, action, fields);
    }

    /// Lets the person press any cell, to put `mark` there or to do something else to it.
    pub(crate) fn open_all(&mut self, form: (String, Fields), mark: Option<Mark>) {
        self.open(form);
        (self.takes_any, self.turn) = (true, mark);
    }

    pub(crate) fn caption(&mut self, cell: Cell, text: String) {
        self.squares[self.shape.index(cell)].caption = Some(text);
    }

    /// Says when a move waits for "End turn". That button is only for someone who is `playing`.
    pub(crate) fn confirm(&mut self, confirm: Confirm, chosen: Option<Cell>, playing: bool) {
        (self.confirm, self.offers_end_turn) = (confirm, playing);
        let legal = |&cell: &Cell| self.position.legal_moves().any(|legal| legal == cell);
        self.chosen = chosen.filter(|_| self.open && confirm == Confirm::On).filter(legal);
    }

    pub(crate) fn light(&mut self, cells: impl IntoIterator<Item = Cell>, light: Light) {
        for cell in cells {
            self.squares[self.shape.index(cell)].light = Some(light);
        }
    }

    pub(crate) fn rate(&mut self, cell: Cell, rating: Rating) {
        let tone = match rating {
            Rating::Win { .. } => "win",
            Rating::Draw => "draw",
            Rating::Loss { .. } => "loss",
            _ => "estimate",
        };
        self.squares[self.shape.index(cell)].note = Some((tone, rating.into()));
    }

    /// Numbers the moves of `line` from 1.
    pub(crate) fn number(&mut self, line: &[Cell]) {
        for (order, &cell) in (1..).zip(line) {
            self.squares[self.shape.index(cell)].order = Some(order);
        }
    }

    pub(crate) fn controls(&self) -> Controls<'_> {
        Controls { board: self }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.open
    }

    pub(crate) fn is_confirming(&self) -> bool {
        self.confirm == Confirm::On
    }

    pub(crate) fn is_roomy(&self) -> bool {
        self.shape.width().max(self.shape.height()) <= ROOMY_SIDE
    }

    fn can_zoom(&self) -> bool {
        self.shape.width().max(self.shape.height()) > CROWDED_SIDE
    }

    fn is_chosen(&self, square: &Square) -> bool {
        self.chosen == Some(square.cell)
    }

    /// Tells the script when the position has changed under a chosen cell.
    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.position.hash(&mut hasher);
        hasher.finish()
    }

    fn letters(&self) -> impl Iterator<Item = char> {
        self.shape.cells().take(self.shape.width()).map(Cell::letter)
    }

    /// Whether the looks make any difference to it.
    pub(crate) fn has_looks(&self) -> bool {
        !self.shape.is_numbered()
    }

    fn rows(&self) -> Vec<&[Square]> {
        self.looks.arranged(self.squares.chunks(self.shape.width()))
    }

    fn lines(&self) -> String {
        let (width, height) = (self.shape.width(), self.shape.height());
        if self.looks.stones {
            sketch::crossings(width, height)
        } else {
            sketch::lines(width, height, 1)
        }
    }

    fn strikes(&self) -> Vec<String> {
        self.position.winning_lines().iter().filter_map(|line| sketch::strike(line)).collect()
    }

    /// The class, and the words for a screen reader, of each thing that is special about a cell.
    fn traits(&self, square: &Square) -> impl Iterator<Item = (&'static str, &'static str)> {
        let light = square.light.map(|light| match light {
            Light::Concerned => ("lit", "part of the reason"),
            Light::Advised => ("advised", "suggested"),
            Light::Studied => ("studied", "in the tree"),
            Light::Faulted => ("faulted", "mistake"),
        });
        let last = (self.last == Some(square.cell)).then_some(("last", "last move"));
        let forbidden = square.foul.map(|_| ("forbidden", "forbidden"));
        [last, square.won.then_some(("won", "winning line")), forbidden, light]
            .into_iter()
            .flatten()
    }

    fn classes(&self, square: &Square) -> String {
        let side = square.mark.map(|mark| ["x", "o"][mark.index()]);
        let classes = side.into_iter().chain(self.traits(square).map(|(class, _)| class));
        classes.flat_map(|class| [" ", class]).collect()
    }

    fn label(&self, square: &Square) -> String {
        let content = square.mark.map_or("empty", |mark| ["X", "O"][mark.index()]);
        let name = self.shape.cell_name(square.cell);
        let order = square.order.filter(|_| self.looks.numbers).map(|it| format!("move {it}"));
        let mut parts = vec![name.as_str(), content];
        parts.extend(order.as_deref());
        parts.extend(self.traits(square).map(|(_, words)| words));
        parts.extend(square.note.as_ref().map(|(_, note)| note.spoken.as_str()));
        let caption = square.caption.as_ref().map(|text| format!("labelled {text}"));
        parts.extend(caption.as_deref());
        parts.join(", ")
    }
}
