//! Saving a game as SGF, and opening a record as a game.

use http::header;
use noughts_api::{ErrorCode, GameId, NewGame, Refusal, Seat};
use noughts_rules::record::{self, Ending, ReadOptions, Record, RecordError};
use noughts_rules::{Mark, PlayerName};

use crate::frame::{Frame, Message};
use crate::response::{Reply, file, html, redirect, with_header};
use crate::view::View;
use crate::visit::Visit;
use crate::{Change, Host};
use noughts_play::wording::sentence;

pub(crate) async fn download(host: &impl Host, id: GameId) -> Reply {
    let state = host.game(id).await?.state;
    let name = |mark| state.seat(mark).and_then(|seat| PlayerName::lossy(&seat.to_string()));
    let record = Record::new(state.game())
        .with_names(name(Mark::X), name(Mark::O))
        .with_ending(state.resigned.map(Ending::Resigned));
    let sgf = file("application/x-go-sgf; charset=utf-8", record.to_sgf());
    let disposition = format!("attachment; filename=\"noughts-{id}.sgf\"");
    Ok(with_header(sgf, header::CONTENT_DISPOSITION, &disposition))
}

/// Makes the record's main line an unlisted game, with both seats on this device.
pub(crate) async fn open(visit: &Visit<'_, impl Host>) -> Reply {
    let bytes = visit.request.body().clone();
    let read = visit.host.offload(move || record::read(&bytes, ReadOptions::default()));
    let loaded = read.await?.map_err(unreadable)?;
    let record = &loaded.record;

    let seat = |mark| {
        let name = record.name(mark).cloned();
        name.or_else(|| PlayerName::lossy(&format!("Player {mark}"))).map(Seat::Person)
    };
    let mut request = NewGame::new(seat(Mark::X), seat(Mark::O));
    (request.game, request.rule) = (record.game.shape(), record.game.rule());
    (request.moves, request.listed) = (record.game.main_line().to_vec(), false);
    let state = visit.host.create(request).await?;

    let mut remarks: Vec<String> = loaded.notes.iter().map(sentence).collect();
    match record.ending {
        _ if state.status.is_over() => {}
        Some(Ending::Resigned(mark)) if state.to_move == Some(mark) => {
            visit.host.change(state.id, Change::Resign).await?;
        }
        Some(_) => remarks.push(sentence(
            "the record's game ended before the board decided it, so here you can play on",
        )),
        None => {}
    }
    let view = View { setup: (record.setup > 0).then_some(record.setup), ..View::default() };
    let address = view.at(record.game.ply(), state.moves.len()).address(state.id);
    if remarks.is_empty() {
        return Ok(redirect(&address));
    }
    let frame = Frame::new("The record is open", address, visit.preferences.clone());
    Ok(html(&Message { frame, paragraphs: remarks, way_on: "Go to the game" }))
}

fn unreadable(error: RecordError) -> Refusal {
    let too_large = matches!(error, RecordError::TooLarge);
    let code = if too_large { ErrorCode::TooLarge } else { ErrorCode::Invalid };
    Refusal::new(code, format!("that record cannot be opened: {error}"))
}
