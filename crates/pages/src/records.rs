//! Saving a game as SGF, and opening a record as a game.

use cookie::Cookie;
use cookie::time::Duration;
use http::{HeaderMap, header};
use noughts_api::{ErrorCode, GameId, NewGame, Refusal, Seat};
use noughts_play::wording::sentence;
use noughts_play::{Moment, Player};
use noughts_rules::record::{self, Ending, ReadOptions, Record, RecordError};
use noughts_rules::{Mark, PlayerName};
use serde::{Deserialize, Serialize};

use crate::Host;
use crate::cookies::{cookie_named, with_cookie};
use crate::game::view::{self, View};
use crate::response::{Reply, file, redirect, with_header};
use crate::visit::Visit;

/// Carries what there is to say of a record to its game's page. In the address, anyone could write it.
const REMARKS_COOKIE: &str = "noughts_remarks";
const REMARKS_LIFETIME: Duration = Duration::minutes(1);

/// The most bytes of a record that a browser may send.
pub const MAX_UPLOAD: usize = 1 << 20;
/// What a larger one is told.
pub const UPLOAD_TOO_LARGE: &str =
    "that record is too large: here it can be at most 1 MB, though the noughts command opens 64 MB";

#[derive(Serialize, Deserialize)]
struct Remarks {
    game: GameId,
    words: String,
}

#[derive(Deserialize)]
struct Upload {
    /// Makes the form open a file only once, however often it is sent.
    key: Option<String>,
}

pub(crate) async fn download(host: &impl Host, id: GameId) -> Reply {
    let mut record = host.game(id).await?.state.live_game(Moment::ZERO).record(Moment::ZERO);
    // Moves that were taken back would be read as the rest of the game.
    record.game.cut();
    let sgf = file("application/x-go-sgf; charset=utf-8", record.to_sgf());
    let disposition = format!("attachment; filename=\"noughts-{id}.sgf\"");
    Ok(with_header(sgf, header::CONTENT_DISPOSITION, &disposition))
}

/// Makes the record's main line an unlisted game, with each person's seat on this device.
pub(crate) async fn open(visit: &Visit<'_, impl Host>) -> Reply {
    let bytes = visit.request.body().clone();
    if bytes.len() > MAX_UPLOAD {
        return Err(Refusal::new(ErrorCode::TooLarge, UPLOAD_TOO_LARGE));
    }
    let read = visit.host.offload(move || record::read(&bytes, ReadOptions::default()));
    let loaded = read.await?.map_err(unreadable)?;
    let record = &loaded.record;

    let mut request = NewGame::new(seat(record, Mark::X), seat(record, Mark::O));
    (request.game, request.rule) = (record.game.shape(), record.game.rule());
    (request.moves, request.listed) = (record.game.main_line().to_vec(), false);
    (request.opening, request.swap2) = (record.game.variant().opening, record.swap2());
    request.clock = record.clocks.map(|clocks| clocks.control);
    request.request_id = visit.query::<Upload>()?.key;
    request.result = record.ending.map(Ending::outcome);
    request.ending = record.ending.and(record.termination());
    let length = request.moves.len();
    let id = visit.host.create(request).await?.id;

    let view = View { setup: (record.setup > 0).then_some(record.setup), ..View::default() };
    let way_on = redirect(&view.at(record.game.ply(), length).address(id));
    if loaded.notes.is_empty() {
        return Ok(way_on);
    }
    let words = loaded.notes.iter().map(sentence).collect::<Vec<_>>().join(" ");
    let value = serde_urlencoded::to_string(Remarks { game: id, words }).unwrap_or_default();
    let cookie = Cookie::build((REMARKS_COOKIE, value)).path(view::address(id));
    Ok(with_cookie(way_on, cookie.max_age(REMARKS_LIFETIME)))
}

/// What there is to say of the record that has just been opened as game `id`.
pub(crate) fn remarks(headers: &HeaderMap, id: GameId) -> Option<String> {
    let value = cookie_named(REMARKS_COOKIE, headers).next()?;
    serde_urlencoded::from_str(&value).ok().filter(|it: &Remarks| it.game == id).map(|it| it.words)
}

fn seat(record: &Record, mark: Mark) -> Option<Seat> {
    let person = || record.name(mark).cloned().or(PlayerName::lossy(&format!("Player {mark}")));
    Player::recorded(record, mark).level().map(Seat::Machine).or_else(|| person().map(Seat::Person))
}

fn unreadable(error: RecordError) -> Refusal {
    Refusal::new(ErrorCode::Invalid, format!("that record cannot be opened: {error}"))
}
