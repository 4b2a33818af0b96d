//! The form that starts a game.

use noughts_api::{NewGame, Seat};
use noughts_rules::{Level, NameError, PlayerName, Shape, ShapeError};
use serde::Deserialize;

use crate::preferences::Preferences;
use noughts_play::wording::sentence;

/// The fields as they were typed, so that a refused form comes back as it was sent. With none at
/// all, it starts tic-tac-toe against the machine.
#[derive(Deserialize)]
#[serde(default)]
pub(crate) struct Setup {
    /// `machine`, `friend` or `here`.
    pub(crate) opponent: String,
    pub(crate) level: String,
    pub(crate) name: String,
    /// The name for O, where both play on this page.
    pub(crate) other: String,
    /// `x`, `o` or `either`.
    pub(crate) side: String,
    /// A shape, or `custom` for the three fields that follow.
    pub(crate) game: String,
    pub(crate) width: String,
    pub(crate) height: String,
    pub(crate) k: String,
    pub(crate) rule: String,
    pub(crate) unlisted: Option<String>,
    /// The first move, from the board on the home page.
    cell: Option<String>,
}

/// What is wrong with a form.
pub(crate) struct Problem {
    /// The field to mark, if it is one that people type in.
    pub(crate) field: &'static str,
    pub(crate) message: String,
}

impl Problem {
    pub(crate) fn new(field: &'static str, message: impl std::fmt::Display) -> Problem {
        Problem { field, message: sentence(message) }
    }

    fn general(message: impl std::fmt::Display) -> Problem {
        Problem::new("", message)
    }
}

impl Default for Setup {
    fn default() -> Self {
        Setup {
            opponent: "machine".to_owned(),
            level: Level::Medium.to_string(),
            name: String::new(),
            other: String::new(),
            side: "x".to_owned(),
            game: Shape::CLASSIC.to_string(),
            width: "9".to_owned(),
            height: "9".to_owned(),
            k: "5".to_owned(),
            rule: "freestyle".to_owned(),
            unlisted: None,
            cell: None,
        }
    }
}

impl Setup {
    /// The form before anything is typed.
    pub(crate) fn blank(preferences: &Preferences) -> Setup {
        Setup { name: preferences.name.clone(), ..Setup::default() }
    }

    pub(crate) fn has_board(&self, shape: Shape) -> bool {
        self.game.parse() == Ok(shape)
    }

    pub(crate) fn request(&self, preferences: &Preferences, coin: u64) -> Result<NewGame, Problem> {
        let (own, theirs) = match self.opponent.as_str() {
            "machine" => {
                let unnamed = self.name.trim().is_empty();
                let name = if unnamed { preferences.player() } else { self.own_name("your name")? };
                (name, Some(Seat::Machine(self.level.parse().map_err(Problem::general)?)))
            }
            "friend" => (self.own_name("your name, for your friend to see")?, None),
            "here" => (
                self.own_name("a name for X")?,
                Some(Seat::Person(name(&self.other, "other", "a name for O")?)),
            ),
            _ => return Err(Problem::general("choose whom to play against")),
        };
        let first = match self.side.as_str() {
            _ if self.opponent == "here" => true,
            "either" => coin.is_multiple_of(2),
            side => side != "o",
        };
        let own = Some(Seat::Person(own));
        let mut request = if first { NewGame::new(own, theirs) } else { NewGame::new(theirs, own) };
        request.game = self.shape()?;
        request.rule = self.rule.parse().map_err(Problem::general)?;
        request.listed = self.unlisted.is_none();
        if let Some(cell) = &self.cell {
            request.moves.push(request.game.parse_cell(cell).map_err(Problem::general)?);
        }
        Ok(request)
    }

    fn own_name(&self, wanted: &str) -> Result<PlayerName, Problem> {
        name(&self.name, "name", wanted)
    }

    fn shape(&self) -> Result<Shape, Problem> {
        if self.game != "custom" {
            return self.game.parse().map_err(Problem::general);
        }
        // What is not a number is out of range, and gets the message that gives the range.
        let number = |text: &str| text.trim().parse().unwrap_or(0);
        Shape::new(number(&self.width), number(&self.height), number(&self.k)).map_err(|error| {
            match error {
                ShapeError::K { longer_side } => Problem::new(
                    "k",
                    format!("the number in a row must be from 1 to {longer_side} on this board"),
                ),
                other => Problem::new("sides", other),
            }
        })
    }
}

fn name(text: &str, field: &'static str, wanted: &str) -> Result<PlayerName, Problem> {
    text.parse().map_err(|error| match error {
        NameError::Blank => Problem::new(field, format!("type {wanted}")),
        other => Problem::new(field, other),
    })
}
