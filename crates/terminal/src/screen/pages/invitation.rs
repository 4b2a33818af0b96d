//! The link to an online game, to copy or to scan.

use qrcode::{Color, EcLevel, QrCode};
use ratatui::style::Style;

use crate::online::Address;
use crate::screen::action::Action;
use crate::screen::board::half_blocks;
use crate::screen::canvas::{Canvas, QUIT};
use crate::screen::row::{Row, wrapped};

/// The light modules round a code.
const QUIET_ZONE: usize = 2;

pub(super) fn draw(canvas: &mut Canvas, link: &Address) {
    let ((room, height), theme, text) = (canvas.dialog_room(), canvas.theme, link.to_string());
    let width = room.min(text.len().max(48));
    // Word wrapping would break the link at a hyphen.
    let parts = text.as_bytes().chunks(width).map(String::from_utf8_lossy);
    let mut rows: Vec<Row> = parts.map(|part| Row::new().with(part, theme.strong)).collect();
    if link.is_loopback() {
        let advice = "This link works on this computer only. For other devices, join by the \
            address that `noughts serve --listen 0.0.0.0:3000` prints.";
        rows.push(Row::new());
        rows.extend(wrapped(advice, width, theme.faint));
    } else if !canvas.ascii {
        let code = qr_code(&text, theme.qr_code);
        if rows.len() + code.len() < height && code.iter().all(|row| row.width() <= width) {
            rows.push(Row::new());
            rows.extend(code.into_iter().map(|row| row.centred(width)));
        }
    }
    let keys = [("Enter", "to the board", Action::Confirm), QUIT];
    canvas.dialog("Send this link to your opponent", width, &rows, &keys);
}

/// The light modules are the ones drawn.
fn qr_code(text: &str, style: Style) -> Vec<Row> {
    let Ok(code) = QrCode::with_error_correction_level(text, EcLevel::L) else { return Vec::new() };
    let side = code.width() + 2 * QUIET_ZONE;
    let inside = |at: usize| at.checked_sub(QUIET_ZONE).filter(|&at| at < code.width());
    let is_light = |x, y| inside(x).zip(inside(y)).is_none_or(|at| code[at] == Color::Light);
    let row = |y| (0..side).map(move |x| half_blocks(is_light(x, y), is_light(x, y + 1)));
    (0..side).step_by(2).map(|y| Row::new().with(row(y).collect::<String>(), style)).collect()
}

#[cfg(test)]
mod tests {
    use qrcode::render::unicode::Dense1x2;
    use ratatui::buffer::Buffer;
    use ratatui::layout::Rect;

    use super::*;
    use crate::screen::theme::Theme;
    use crate::store::ThemeName;

    const LINK: &str = "http://192.168.100.200:3000/games/0123456789abcdefghjk";

    fn drawn(width: u16, height: u16) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let mut canvas = Canvas::new(&mut buffer, Theme::named(ThemeName::Dark), false);
        draw(&mut canvas, &LINK.parse().unwrap());
        buffer.content.iter().map(|cell| cell.symbol()).collect()
    }

    #[test]
    fn the_code_is_shown_whole_or_not_at_all() {
        let code = QrCode::with_error_correction_level(LINK, EcLevel::L).unwrap();
        let mut picture = code.render();
        picture.quiet_zone(false).light_color(Dense1x2::Dark);
        let picture = picture.dark_color(Dense1x2::Light).build();
        let screen = drawn(80, 24);
        assert!(screen.contains(LINK));
        // The last row of an odd number holds only half of a row of the code.
        assert!(picture.lines().take(code.width() / 2).all(|row| screen.contains(row)));
        assert!(![(80, 20), (30, 40), (20, 6)].iter().any(|&(w, h)| drawn(w, h).contains('█')));
    }
}
