//! The link and the QR code that bring a friend to a game.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use noughts_api::GameId;
use qrcode::QrCode;
use qrcode::render::svg;

use super::failure::{Failure, Id};
use crate::Caller;

pub(super) struct Invitation {
    pub(super) link: String,
    /// Whether no other device can follow the link.
    pub(super) is_local: bool,
}

impl Invitation {
    pub(super) fn new(caller: &Caller, id: GameId) -> Invitation {
        let link = caller.share_url(&format!("/games/{id}"));
        Invitation { link, is_local: caller.share_is_local() }
    }
}

pub(super) async fn code(caller: Caller, Id(id): Id) -> Result<Response, Failure> {
    let code = QrCode::new(Invitation::new(&caller, id).link)
        .map_err(|_| Failure::invalid("this server's address is too long for a QR code"))?;
    let picture = code.render::<svg::Color>().module_dimensions(1, 1).build();
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture).into_response())
}
