//! The words beside the board, or below it in a narrow window.

use noughts_rules::Mark;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::content::{Players, Scene};
use super::stage::Stage;
use super::{graph, move_list};
use crate::screen::action::Target;
use crate::screen::row::{Row, fitted, wrapped};
use crate::screen::theme::{Theme, Tone};

/// Rows kept for the message, so that the move list does not jump as messages come and go.
const MESSAGE_ROWS: usize = 3;

/// In fewer rows the scoreboard may have to give way, so the clocks get a row of their own.
const ROOMY: usize = 12;

fn clocks(scene: &Scene, theme: &Theme) -> Option<Row> {
    let faces = scene.players.as_ref()?.clocks.as_ref()?;
    let side = |mark: Mark| {
        let (face, tone) = &faces[mark.index()];
        Row::new().with(format!("{mark} "), theme.mark(mark)).with(face, theme.tone(*tone))
    };
    Some(side(Mark::X).with("  ", Style::new()).then(side(Mark::O)))
}

fn words((text, tone): &(String, Tone), width: usize, theme: &Theme) -> Vec<Row> {
    wrapped(text, width, theme.tone(*tone))
}

/// The message in at most `height` rows, and whether that is all of it.
fn message(scene: &Scene, width: usize, height: usize, theme: &Theme) -> (Vec<Row>, bool) {
    let mut rows = words(&scene.message, width, theme);
    let is_whole = rows.len() <= height;
    rows.truncate(height);
    if let Some(last) = rows.last_mut().filter(|_| !is_whole) {
        let more = if width * height >= 30 { " i more" } else { "" };
        let text: String = last.pieces().iter().map(|piece| piece.0.as_str()).collect();
        let start = fitted(&(text + "…"), width - more.len());
        let start = Row::new().link(start.trim_end(), theme.tone(scene.message.1), Target::More);
        *last = start.link(more, theme.strong, Target::More);
    }
    (rows, is_whole)
}

/// The headline and the buttons always show; the rest as far as there is room. Returns the rows,
/// and whether they hold the whole message.
pub(super) fn beside(
    scene: &Scene,
    stage: &mut Stage,
    area: Rect,
    theme: &Theme,
) -> (Vec<Row>, bool) {
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let buttons = scene.buttons.iter().enumerate();
    let mut buttons: Vec<Row> =
        buttons.map(|(index, label)| stage.buttons.item(index, label, width, theme)).collect();
    let mut headline = words(&scene.headline, width, theme);
    if height < ROOMY && buttons.is_empty() {
        headline.extend(clocks(scene, theme));
    }
    if headline.len() + buttons.len() > height {
        buttons = vec![stage.buttons.buttons(&scene.buttons, width, theme)];
    }
    let room = height.saturating_sub(headline.len() + buttons.len());
    let room = if scene.listing.is_some() { (room / 3).min(MESSAGE_ROWS + 1) } else { room };
    let (message, is_whole) = message(scene, width, room, theme);

    let mut spare = height.saturating_sub(headline.len() + buttons.len() + message.len());
    let mut claim = |rows: Vec<Row>| match spare.checked_sub(rows.len()) {
        Some(left) => {
            spare = left;
            rows
        }
        None => Vec::new(),
    };
    let blank = |rows: usize| vec![Row::new(); rows];
    let summary = match &scene.players {
        Some(players) => scoreboard(players, width, theme),
        None => graph::rows(&scene.graph, scene.game.ply(), width, theme),
    };
    let summary = claim(summary);
    let gaps = [!summary.is_empty(), true, !buttons.is_empty() && !message.is_empty()];
    let [first_gap, second_gap, third_gap] = gaps.map(|wanted| claim(blank(wanted.into())));
    let filling = claim(blank(MESSAGE_ROWS.saturating_sub(message.len() + buttons.len()) + 1));
    let moves = match scene.listing {
        Some(listing) => listing(width, spare, theme),
        None => move_list::table(scene, stage, width, spare, theme),
    };
    let parts =
        [headline, first_gap, summary, second_gap, message, third_gap, buttons, filling, moves];
    (parts.concat(), is_whole)
}

fn scoreboard(players: &Players, width: usize, theme: &Theme) -> Vec<Row> {
    let entry = |start: Row, name: &str, style, clock: Row, games: u32| {
        let name = fitted(name, width.saturating_sub(7 + clock.width()));
        start.with(name, style).then(clock).with(format!("{games:>3}"), style)
    };
    let side = |mark: Mark| {
        let (pointer, style) =
            if players.to_move == Some(mark) { ('►', theme.strong) } else { (' ', Style::new()) };
        let start = Row::new().with(format!("{pointer} {mark} "), theme.mark(mark));
        let clock = players.clocks.iter().map(|faces| &faces[mark.index()]);
        let clock = clock.fold(Row::new(), |row, (face, tone)| {
            row.with(format!(" {face:>6}"), theme.tone(*tone))
        });
        entry(start, &players.names[mark.index()], style, clock, players.score.wins[mark.index()])
    };
    let draws = entry(
        Row::new().with("    ", theme.faint),
        "Draws",
        theme.faint,
        Row::new(),
        players.score.draws,
    );
    vec![side(Mark::X), side(Mark::O), draws]
}

/// The rows kept under the board, so that it does not change size with every message.
pub(super) fn rows_below(body: Rect) -> u16 {
    (body.height / 3).clamp(2, 6)
}

/// As [`beside`], for the rows under the board. A long name is cut, to leave room for the rest.
pub(super) fn below(scene: &Scene, stage: &Stage, area: Rect, theme: &Theme) -> (Vec<Row>, bool) {
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let buttons = Some(&scene.buttons).filter(|buttons| !buttons.is_empty());
    let buttons = buttons.map(|labels| stage.buttons.buttons(labels, width, theme));
    let (headline, tone) = &scene.headline;
    let mut rows =
        vec![Row::new().with(fitted(headline, width).trim_end_matches(' '), theme.tone(*tone))];
    let room = height - usize::from(buttons.is_some());
    rows.extend(clocks(scene, theme).filter(|_| buttons.is_none() || room > 3));
    let room = if scene.listing.is_some() { room.div_ceil(2).max(2) } else { room };
    let (message, is_whole) = message(scene, width, room - rows.len(), theme);
    rows.extend(message.into_iter().chain(buttons));

    let score = scene.players.as_ref().map(|Players { score, .. }| {
        let side = |mark: Mark| format!("{mark} {}  ", score.wins[mark.index()]);
        Row::new()
            .with(side(Mark::X), theme.mark(Mark::X))
            .with(side(Mark::O), theme.mark(Mark::O))
            .with(format!("Draws {}", score.draws), theme.faint)
    });
    let spare = height - rows.len();
    let moves = match scene.listing {
        Some(listing) => listing(width, spare, theme),
        None => vec![move_list::strip(scene, stage, width, theme)],
    };
    let extras = score.into_iter().chain(moves);
    let after_headline = rows.len().min(1);
    rows.splice(after_headline..after_headline, extras.take(spare));
    let is_whole = is_whole && headline.width() <= width;
    (rows.into_iter().map(|row| row.centred(width)).collect(), is_whole)
}
