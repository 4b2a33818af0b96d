use std::fmt;

use noughts_play::{Event, Moment, Player};
use noughts_rules::record::Termination;
use noughts_rules::{
    Cell, Game, Level, Mark, Opening, PlayerName, Position, Rule, Shape, Status, Swap2Step, Variant,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::tournament::Fixture;
use crate::{GameId, Timestamp, schema};

/// Who plays one side: `{"name": "Ada"}` or `{"machine": "hard"}`. An open seat is `None`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub enum Seat {
    /// A person, or a program that holds a token.
    #[serde(rename = "name")]
    #[schema(value_type = schema::PlayerName)]
    Person(PlayerName),
    /// The server's own player.
    #[serde(rename = "machine")]
    #[schema(value_type = schema::Level)]
    Machine(Level),
}

/// `Ada`, or `The machine (hard)`.
impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Player::from(self.clone()).recorded_name().map_or(Ok(()), |name| name.fmt(f))
    }
}

/// All that anyone may know of a served game: the answer to `GET /api/games/{id}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct State {
    /// The game's name in links.
    #[schema(value_type = schema::GameId)]
    pub id: GameId,
    /// Grows with each change. Keep the state with the highest.
    pub version: u64,
    /// The board; in JSON, the three fields `width`, `height` and `k`.
    #[serde(flatten, with = "shape_as_fields")]
    #[schema(value_type = shape_as_fields::Fields)]
    pub shape: Shape,
    /// Whether longer runs win.
    #[schema(value_type = schema::Rule)]
    pub rule: Rule,
    /// Who plays X.
    pub x: Option<Seat>,
    /// Who plays O.
    pub o: Option<Seat>,
    /// The cells in the order played.
    #[schema(value_type = Vec<schema::Cell>)]
    pub moves: Vec<Cell>,
    /// Where the game stands. After some endings this differs from what the board shows.
    #[schema(value_type = schema::Status)]
    pub status: Status,
    /// Whose turn it is, or `None` once the game is over.
    #[schema(value_type = Option<schema::Mark>)]
    pub to_move: Option<Mark>,
    /// When the game was made.
    #[schema(value_type = schema::Timestamp)]
    pub created_at: Timestamp,
    /// When it ended.
    #[schema(value_type = Option<schema::Timestamp>)]
    pub finished_at: Option<Timestamp>,
    /// Each winning run, with its cells in reading order.
    #[schema(value_type = Vec<Vec<schema::Cell>>)]
    pub winning_lines: Vec<Vec<Cell>>,
    /// Who gave up, if the game ended that way.
    #[schema(value_type = Option<schema::Mark>)]
    pub resigned: Option<Mark>,
    /// Whether it appears in the public list.
    pub listed: bool,
    /// Whether one token holds both seats.
    pub one_device: bool,
    /// A take-back that waits for consent. It lapses at the next move.
    pub take_back: Option<TakeBackOffer>,
    /// The game that follows this one, once a player has asked for it.
    pub rematch: Option<Rematch>,
    /// The results of this game, once it is over, and of those whose rematch it is.
    pub score: Score,
    /// Why the game is over, or `None` while it goes on.
    #[serde(default)]
    #[schema(value_type = Option<schema::Termination>)]
    pub ending: Option<Termination>,
    /// The clocks, in a timed game.
    #[serde(default)]
    pub clock: Option<ClockState>,
    /// A draw that waits for consent. It lapses when the opponent moves.
    #[serde(default)]
    pub draw: Option<DrawOffer>,
    /// Whether the opponent has yet to accept `rematch`.
    #[serde(default)]
    pub rematch_pending: bool,
    /// The number of moves from which `rematch` continues this game, if it does not start afresh.
    #[serde(default)]
    pub rematch_from: Option<usize>,
    /// Lines that were left by going back, each from the empty board.
    #[serde(default)]
    #[schema(value_type = Vec<Vec<schema::Cell>>)]
    pub other_lines: Vec<Vec<Cell>>,
    /// The last few things that happened, oldest first.
    #[serde(default)]
    #[schema(value_type = Vec<schema::VersionedEvent>)]
    pub events: Vec<VersionedEvent>,
    /// How the first marks are placed.
    #[serde(default)]
    #[schema(value_type = schema::Opening)]
    pub opening: Opening,
    /// How far that opening has come, if it is swap2.
    #[serde(default)]
    pub swap2: Option<Swap2State>,
    /// The cells that X may not take, when X is to move under renju.
    #[serde(default)]
    #[schema(value_type = Vec<schema::Cell>)]
    pub forbidden: Vec<Cell>,
    /// From 0 to 100, how well `auto` plays this game against a person.
    #[serde(default)]
    pub auto_strength: Option<u8>,
    /// Once the result has counted for that person, a sentence on what it changed.
    #[serde(default)]
    pub progress_note: Option<String>,
    /// The tournament that it is a game of.
    #[serde(default)]
    pub tournament: Option<Fixture>,
}

/// A swap2 opening. While it lasts, `to_move` names the player who acts, whichever mark they place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Swap2State {
    /// What is called for, or `None` once the opening is over.
    #[schema(value_type = Option<schema::Swap2Step>)]
    pub step: Option<Swap2Step>,
    /// Whether the second player chose to place two more marks.
    pub two_more: bool,
    /// The opener's mark, once it is settled. Until then the opener is called X.
    #[schema(value_type = Option<schema::Mark>)]
    pub opener: Option<Mark>,
}

/// The clocks of a game, as of the moment when the server answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct ClockState {
    /// The time that each side started with.
    pub base_ms: u64,
    /// What a side gains after each of its moves.
    pub increment_ms: u64,
    /// The time left to X.
    pub x_ms: u64,
    /// The time left to O.
    pub o_ms: u64,
    /// Whose clock runs, if either does.
    #[schema(value_type = Option<schema::Mark>)]
    pub running: Option<Mark>,
}

/// One player's offer of a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct DrawOffer {
    /// Who offers it.
    #[schema(value_type = schema::Mark)]
    pub by: Mark,
}

/// An event, with the version of the game that it led to. In JSON they share one object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VersionedEvent {
    /// It is news to whoever has seen only earlier versions.
    pub version: u64,
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
}

impl VersionedEvent {
    /// Says that `event` led to `version`.
    #[doc(hidden)]
    pub fn new(version: u64, event: Event) -> VersionedEvent {
        VersionedEvent { version, event }
    }
}

/// One player's request to take back their last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TakeBackOffer {
    /// Who asks.
    #[schema(value_type = schema::Mark)]
    pub by: Mark,
    /// How many moves would be left on the board.
    pub to_ply: usize,
}

/// The next game of a series. The same tokens hold its seats, with the marks swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Rematch {
    /// The new game.
    #[schema(value_type = schema::GameId)]
    pub id: GameId,
    /// Who asked for it, by their mark in the old game.
    #[schema(value_type = schema::Mark)]
    pub by: Mark,
}

/// The running score of a series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Score {
    /// The wins of whoever plays X in this game.
    pub x: u32,
    /// The wins of whoever plays O in this game.
    pub o: u32,
    /// The drawn games.
    pub draws: u32,
}

impl State {
    /// A listed game at version 1, made just now, with open seats and no moves.
    pub fn new(id: GameId, shape: Shape, rule: Rule) -> State {
        State {
            id,
            version: 1,
            shape,
            rule,
            x: None,
            o: None,
            moves: Vec::new(),
            status: Status::Playing,
            to_move: Some(Mark::X),
            created_at: Timestamp::now(),
            finished_at: None,
            winning_lines: Vec::new(),
            resigned: None,
            listed: true,
            one_device: false,
            take_back: None,
            rematch: None,
            score: Score::default(),
            ending: None,
            clock: None,
            draw: None,
            rematch_pending: false,
            rematch_from: None,
            other_lines: Vec::new(),
            events: Vec::new(),
            opening: Opening::Free,
            swap2: None,
            forbidden: Vec::new(),
            auto_strength: None,
            progress_note: None,
            tournament: None,
        }
    }

    /// The board, the rule and the opening.
    pub fn variant(&self) -> Variant {
        Variant::new(self.shape, self.rule).with_opening(self.opening)
    }

    /// Who plays `mark`, or `None` if that seat is open.
    pub fn seat(&self, mark: Mark) -> Option<&Seat> {
        match mark {
            Mark::X => self.x.as_ref(),
            Mark::O => self.o.as_ref(),
        }
    }

    /// The seat that the next person to join would take.
    pub fn open_seat(&self) -> Option<Mark> {
        let open = Mark::BOTH.into_iter().find(|&mark| self.seat(mark).is_none());
        open.filter(|_| !self.status.is_over())
    }

    /// The machine's level, if it is the machine's turn.
    pub fn machine_to_move(&self) -> Option<Level> {
        match self.seat(self.to_move?)? {
            Seat::Machine(level) => Some(*level),
            Seat::Person(_) => None,
        }
    }

    /// Whether either side is the machine.
    pub fn has_machine(&self) -> bool {
        Mark::BOTH.into_iter().any(|mark| matches!(self.seat(mark), Some(Seat::Machine(_))))
    }

    /// Whether two people play, or will once the seats fill, each with a token of their own.
    pub fn is_between_devices(&self) -> bool {
        !self.one_device && !self.has_machine()
    }

    /// Fair play: there are no hints or analysis for an unfinished game between two devices, or in a
    /// tournament.
    pub fn allows_coaching(&self) -> bool {
        self.status.is_over() || (!self.is_between_devices() && self.tournament.is_none())
    }

    /// How many moves a take-back by `mark` would leave, or `None` if it cannot ask for one.
    ///
    /// A take-back undoes that side's last move and any reply; on one device, just the last move.
    /// A finished game reopens only if it was not between devices, ended on the board, and is not
    /// followed by a rematch.
    pub fn take_back_target(&self, mark: Mark) -> Option<usize> {
        self.live_game(Moment::ZERO).take_back_target(mark)
    }

    /// The board now. It stops before an illegal move, which only a faulty server could send.
    pub fn position(&self) -> Position {
        let mut position = Position::from(self.variant());
        let _ = self.moves.iter().try_for_each(|&cell| position.play(cell).map(drop));
        position
    }

    /// The moves as a game to rewind or save, with the cursor where [`State::position`] is.
    pub fn game(&self) -> Game {
        let mut game = Game::from(self.variant());
        for line in self.other_lines.iter().rev().chain([&self.moves]) {
            let _ = game.replay(line);
        }
        game
    }
}

mod shape_as_fields {
    use noughts_rules::Shape;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize, utoipa::ToSchema)]
    #[schema(as = Board)]
    pub(super) struct Fields {
        width: usize,
        height: usize,
        k: usize,
    }

    pub(super) fn serialize<S: Serializer>(shape: &Shape, to: S) -> Result<S::Ok, S::Error> {
        Fields { width: shape.width(), height: shape.height(), k: shape.k() }.serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Shape, D::Error> {
        let Fields { width, height, k } = Fields::deserialize(from)?;
        Shape::new(width, height, k).map_err(serde::de::Error::custom)
    }
}
