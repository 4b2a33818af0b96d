//! The link and the QR code that bring a friend to a game.

use noughts_api::GameId;
use qrcode::QrCode;
use qrcode::render::svg;

use crate::Host;
use crate::response::{Reply, file, invalid};
use crate::view::View;

/// The way to a page from another device.
pub struct Invitation {
    /// The whole address.
    pub link: String,
    /// Whether no other device can follow the link after all.
    pub is_local: bool,
}

impl Invitation {
    pub(crate) fn to_game(host: &impl Host, id: GameId) -> Invitation {
        host.invitation(&View::default().address(id))
    }
}

pub(crate) fn code(host: &impl Host, id: GameId) -> Reply {
    let code = QrCode::new(Invitation::to_game(host, id).link)
        .map_err(|_| invalid("this server's address is too long for a QR code"))?;
    Ok(file("image/svg+xml", code.render::<svg::Color>().module_dimensions(1, 1).build()))
}
