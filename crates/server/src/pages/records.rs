//! Saving a game as SGF, and opening a record as a game.

use axum::extract::Multipart;
use axum::extract::multipart::{MultipartError, MultipartRejection};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use noughts_api::{ErrorCode, NewGame, Refusal, Seat};
use noughts_rules::record::{self, Ending, ReadOptions, Record, RecordError};
use noughts_rules::{Mark, PlayerName};

use super::failure::{Failure, Id};
use super::frame::{Frame, Message, Visit, respond};
use super::view::View;
use super::wording::sentence;

pub(super) async fn download(visit: Visit, Id(id): Id) -> Result<Response, Failure> {
    let state = visit.app.games.get(id).await?;
    let name = |mark| state.seat(mark).and_then(|seat| PlayerName::lossy(&seat.to_string()));
    let record = Record::new(state.game())
        .with_names(name(Mark::X), name(Mark::O))
        .with_ending(state.resigned.map(Ending::Resigned));
    let headers = [
        (header::CONTENT_TYPE, "application/x-go-sgf; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"noughts-{id}.sgf\"")),
    ];
    Ok((headers, record.to_sgf()).into_response())
}

/// Makes the record's main line an unlisted game, with both seats on this device.
pub(super) async fn open(
    visit: Visit,
    form: Result<Multipart, MultipartRejection>,
) -> Result<Response, Failure> {
    let bytes = receive(form.map_err(|_| no_file())?).await?;
    // A megabyte of variations takes long enough to keep it off the threads that serve requests.
    let read = tokio::task::spawn_blocking(move || record::read(&bytes, ReadOptions::default()));
    let loaded = read.await.map_err(|_| no_file())?.map_err(unreadable)?;
    let record = &loaded.record;

    let seat = |mark| {
        let name = record.name(mark).cloned();
        name.or_else(|| PlayerName::lossy(&format!("Player {mark}"))).map(Seat::Person)
    };
    let mut request = NewGame::new(seat(Mark::X), seat(Mark::O));
    (request.game, request.rule) = (record.game.shape(), record.game.rule());
    (request.moves, request.listed) = (record.game.main_line().to_vec(), false);
    let state = visit.app.games.create(&visit.caller, request).await?.state;

    let mut remarks: Vec<String> = loaded.notes.iter().map(sentence).collect();
    match record.ending {
        _ if state.status.is_over() => {}
        Some(Ending::Resigned(mark)) if state.to_move == Some(mark) => {
            visit.app.games.resign(&visit.caller, state.id).await?;
        }
        Some(_) => remarks.push(sentence(
            "the record's game ended before the board decided it, so here you can play on",
        )),
        None => {}
    }
    let view = View { setup: (record.setup > 0).then_some(record.setup), ..View::default() };
    let address = view.at(record.game.ply(), state.moves.len()).address(state.id);
    if remarks.is_empty() {
        return Ok(Redirect::to(&address).into_response());
    }
    let frame = Frame::new("The record is open", address, visit.preferences);
    Ok(respond(&Message { frame, paragraphs: remarks, way_on: "Go to the game" }))
}

async fn receive(mut form: Multipart) -> Result<Vec<u8>, Failure> {
    let broken = |error: MultipartError| match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => unreadable(RecordError::TooLarge),
        _ => no_file(),
    };
    while let Some(field) = form.next_field().await.map_err(broken)? {
        if field.name() == Some("record") {
            return Ok(field.bytes().await.map_err(broken)?.into());
        }
    }
    Err(no_file())
}

fn no_file() -> Failure {
    Failure::invalid("no file arrived; choose a record and try again")
}

fn unreadable(error: RecordError) -> Failure {
    let too_large = matches!(error, RecordError::TooLarge);
    let code = if too_large { ErrorCode::TooLarge } else { ErrorCode::Invalid };
    Refusal::new(code, format!("that record cannot be opened: {error}")).into()
}
