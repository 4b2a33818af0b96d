//! For the OpenAPI description, stand-ins for types that are text in JSON or belong to crates that
//! know nothing of it. Each has the name of the type that it describes.

#![expect(dead_code, reason = "they are described, and never made")]

use noughts_rules as rules;
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{ObjectBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

/// A type that is written as one of a list of words.
macro_rules! words {
    ($($name:ident: $words:expr;)*) => {$(
        pub(crate) struct $name;

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                let words = $words.iter().map(ToString::to_string);
                ObjectBuilder::new().schema_type(Type::String).enum_values(Some(words)).into()
            }
        }

        impl ToSchema for $name {}
    )*};
}

words! {
    Level: rules::Level::CHOICES;
    Rule: rules::Rule::ALL;
    Opening: rules::Opening::ALL;
    Choice: rules::Swap2Step::ChooseOrPlace.choices();
    Swap2Step: ["place_three", "choose_or_place", "place_two", "choose"];
    Mark: ["x", "o"];
    System: ["swiss", "round-robin"];
    Stage: ["open", "playing", "finished"];
    Outcome: ["x", "o", "draw"];
    Status: ["playing", "x", "o", "draw"];
    Termination: ["line", "full", "resignation", "time", "agreement", "forfeit", "declared"];
    OfferKind: ["take_back", "draw", "rematch"];
}

/// The name of a game in links.
#[derive(ToSchema)]
#[schema(as = Id, pattern = "^[0-9a-z]{20}$")]
pub(crate) struct GameId(String);

/// A column letter and a row number; a1 is the top left.
#[derive(ToSchema)]
#[schema(pattern = "^[a-z][0-9]{1,2}$")]
pub(crate) struct Cell(String);

/// A cell's name, or its number from 1.
#[derive(ToSchema, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum CellOrNumber {
    Text(String),
    Number(i64),
}

/// From 1 to 40 characters in any script, without control characters.
#[derive(ToSchema)]
#[schema(as = Name)]
pub(crate) struct PlayerName(String);

/// `classic`, `gomoku`, or `WIDTH,HEIGHT,K`.
#[derive(ToSchema)]
pub(crate) struct Shape(String);

/// The time for each side and the gain a move, as in `5m+3s`.
#[derive(ToSchema)]
pub(crate) struct TimeControl(String);

/// RFC 3339, in UTC.
#[derive(ToSchema)]
#[schema(format = DateTime)]
pub(crate) struct Timestamp(String);

/// What has been decided in a swap2 opening, as in a state's `swap2`.
#[derive(ToSchema)]
pub(crate) struct Swap2 {
    two_more: bool,
    opener: Option<Mark>,
}

/// Something that happened. Which fields it has depends on its kind.
#[derive(ToSchema)]
#[schema(as = Event)]
pub(crate) struct VersionedEvent {
    /// It is news to whoever has seen only earlier versions.
    version: u64,
    /// `joined`, `moved`, `offered`, `accepted`, `declined`, `withdrawn`, `lapsed`, `took_back`,
    /// `chose`, `switched`, `no_line_left` or `ended`.
    /// Later versions may add more.
    kind: String,
    /// Who acted, or whose offer it is.
    by: Option<Mark>,
    /// The cell that was marked.
    cell: Option<Cell>,
    offer: Option<OfferKind>,
    choice: Option<Choice>,
    /// The moves of a take-back.
    cells: Option<Vec<Cell>>,
    /// The length of the line that was switched to.
    ply: Option<usize>,
    result: Option<Outcome>,
    ending: Option<Termination>,
}
