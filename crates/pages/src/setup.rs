//! The form that starts a game.

use std::fmt::Display;
use std::time::Duration;

use noughts_api::{NewGame, Seat};
use noughts_play::wording::sentence;
use noughts_rules::{
    Level, NameError, Opening, PlayerName, Rule, Shape, ShapeError, TimeControl, Variant,
};
use serde::Deserialize;

use crate::preferences::Preferences;

/// The fields as they were typed, so that a refused form comes back as it was sent. With none at
/// all, it starts tic-tac-toe against the machine.
#[derive(Deserialize)]
#[serde(default)]
pub(crate) struct Setup {
    /// `machine`, `friend`, `here` or `anyone`.
    pub(crate) opponent: String,
    /// Left out, it is `medium`, as it has always been. The home page chooses `auto`.
    pub(crate) level: Option<String>,
    /// Left out, it is the name last played under.
    pub(crate) name: Option<String>,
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
    pub(crate) opening: String,
    /// Nothing, a clock, or `custom` for the two fields that follow.
    pub(crate) clock: String,
    pub(crate) minutes: String,
    pub(crate) increment: String,
    pub(crate) unlisted: Option<String>,
    /// Makes the form start only one game, however often it is sent.
    pub(crate) key: Option<u64>,
    /// Set by "Let the machine start".
    machine_starts: Option<bool>,
    /// The first move, from the board on the home page.
    cell: Option<String>,
}

/// What is wrong with a form.
pub(crate) struct Problem {
    /// The field to mark, if it is one that people type in.
    pub(crate) field: &'static str,
    pub(crate) message: String,
}

/// A page whose form may have come back with a problem.
pub(crate) trait Complains {
    fn problem(&self) -> Option<&Problem>;

    /// What is wrong with one of `fields`.
    fn complaint(&self, fields: &[&str]) -> Option<&str> {
        self.problem().filter(|it| fields.contains(&it.field)).map(|it| it.message.as_str())
    }

    fn blames(&self, field: &str) -> bool {
        self.problem().is_some_and(|problem| problem.field == field)
    }
}

impl Problem {
    pub(crate) fn new(field: &'static str, message: impl Display) -> Problem {
        Problem { field, message: sentence(message) }
    }

    fn general(message: impl Display) -> Problem {
        Problem::new("", message)
    }
}

impl Default for Setup {
    fn default() -> Self {
        Setup {
            opponent: "machine".to_owned(),
            level: None,
            name: None,
            other: String::new(),
            side: "x".to_owned(),
            game: Shape::CLASSIC.to_string(),
            width: "9".to_owned(),
            height: "9".to_owned(),
            k: "5".to_owned(),
            rule: Rule::default().to_string(),
            opening: Opening::default().to_string(),
            clock: String::new(),
            minutes: "3".to_owned(),
            increment: "2".to_owned(),
            unlisted: None,
            key: None,
            machine_starts: None,
            cell: None,
        }
    }
}

impl Setup {
    /// The preferences that come of sending it.
    pub(crate) fn remembered(&self, old: &Preferences) -> Preferences {
        old.named(self.name.as_ref().unwrap_or(&old.name))
    }

    pub(crate) fn has_options(&self) -> bool {
        let usual = Setup::default();
        self.rule != usual.rule
            || self.opening != usual.opening
            || self.unlisted.is_some()
            || !self.clock.is_empty()
    }

    /// Whether the person at this page makes the first move.
    pub(crate) fn is_first(&self) -> bool {
        self.opponent == "here" || (self.opponent != "anyone" && self.side == "x")
    }

    pub(crate) fn has_board(&self, shape: Shape) -> bool {
        self.game.parse() == Ok(shape)
    }

    /// `coin` picks the side where either will do.
    pub(crate) fn request(&self, preferences: &Preferences, coin: u64) -> Result<NewGame, Problem> {
        let preferences = self.remembered(preferences);
        let own_name = |wanted| name(&preferences.name, "name", wanted);
        let any_name = || {
            if preferences.name.is_empty() {
                Ok(preferences.player())
            } else {
                own_name("your name")
            }
        };
        let (own, theirs) = match self.opponent.as_str() {
            "machine" => {
                let level = self.level.as_deref().map_or(Ok(Level::Medium), str::parse);
                (any_name()?, Some(Seat::Machine(level.map_err(Problem::general)?)))
            }
            "anyone" => (any_name()?, None),
            "friend" => (own_name("your name, for your friend to see")?, None),
            "here" => (
                own_name("a name for X")?,
                Some(Seat::Person(name(&self.other, "other", "a name for O")?)),
            ),
            _ => return Err(Problem::general("choose whom to play against")),
        };
        let first = match self.side.as_str() {
            _ if self.opponent == "here" || self.cell.is_some() => true,
            _ if self.machine_starts.is_some() => false,
            // A form that is sent again must ask for the same game.
            "either" => self.key.unwrap_or(coin).is_multiple_of(2),
            side => side != "o",
        };
        let own = Some(Seat::Person(own));
        let mut request = if first { NewGame::new(own, theirs) } else { NewGame::new(theirs, own) };
        let variant = self.variant()?;
        (request.game, request.rule, request.opening) =
            (variant.shape, variant.rule, variant.opening);
        (request.clock, request.listed) = (self.clock()?, self.unlisted.is_none());
        request.request_id = self.key.map(|key| key.to_string());
        if let Some(cell) = &self.cell {
            request.moves.push(request.game.parse_cell(cell).map_err(Problem::general)?);
        }
        Ok(request)
    }

    pub(crate) fn clock(&self) -> Result<Option<TimeControl>, Problem> {
        let span = |field, text: &str, unit: f64, wanted| {
            let seconds =
                text.trim().replace(',', ".").parse().map_or(-1.0, |count: f64| count * unit);
            Duration::try_from_secs_f64(seconds).map_err(|_| Problem::new(field, wanted))
        };
        match self.clock.as_str() {
            "" => Ok(None),
            "custom" => {
                let base =
                    span("minutes", &self.minutes, 60.0, "give a number of minutes, such as 3")?;
                let gain =
                    span("increment", &self.increment, 1.0, "give a number of seconds, or 0")?;
                let field = if gain > TimeControl::LONGEST { "increment" } else { "minutes" };
                TimeControl::new(base, gain).map(Some).map_err(|error| Problem::new(field, error))
            }
            named => named.parse().map(Some).map_err(Problem::general),
        }
    }

    pub(crate) fn variant(&self) -> Result<Variant, Problem> {
        let variant = Variant::new(self.shape()?, self.rule.parse().map_err(Problem::general)?);
        let variant = variant.with_opening(self.opening.parse().map_err(Problem::general)?);
        variant.checked().map_err(Problem::general)
    }

    pub(crate) fn shape(&self) -> Result<Shape, Problem> {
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
                other if Shape::new(number(&self.width), 1, 1).is_ok() => {
                    Problem::new("height", other)
                }
                other => Problem::new("width", other),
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
