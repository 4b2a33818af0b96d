//! Who stood better: X above the axis, and O below it.

use noughts_rules::Mark;
use ratatui::style::Modifier;

use crate::screen::action::Target;
use crate::screen::board::half_blocks;
use crate::screen::row::Row;
use crate::screen::theme::Theme;

/// The half rows on each side of the axis. Only a proved win fills them all.
const LEVELS: u8 = 4;

/// How one position stood.
#[derive(Clone, Copy, Debug)]
pub(in crate::screen) struct Bar {
    /// From -1, a win for O, to 1, a win for X.
    pub(in crate::screen) advantage: f32,
    pub(in crate::screen) proved: bool,
}

impl Bar {
    fn levels(self, side: Mark) -> u8 {
        let share = if side == Mark::X { self.advantage } else { -self.advantage };
        (share * f32::from(LEVELS - u8::from(!self.proved))).round().max(0.0) as u8
    }
}

/// `bars` holds one for each number of moves, from none. The axis points at `ply`.
pub(super) fn rows(bars: &[Bar], ply: usize, width: usize, theme: &Theme) -> Vec<Row> {
    let room = width.saturating_sub(2);
    if bars.is_empty() || room == 0 {
        return Vec::new();
    }
    let columns = if bars.len() <= room { room / bars.len() * bars.len() } else { room };
    // Where a column stands for several moves, it shows the last.
    let ply_at = |column: usize| ((column + 1) * bars.len() - 1) / columns;
    let side = |mark: Mark, far: bool| {
        let label = if far { format!("{mark} ") } else { "  ".into() };
        (0..columns).fold(Row::new().with(label, theme.mark(mark)), |row, column| {
            let bar = bars[ply_at(column)];
            let levels = bar.levels(mark).saturating_sub(if far { 2 } else { 0 });
            let pixels = match mark {
                Mark::X => half_blocks(levels > 1, levels > 0),
                Mark::O => half_blocks(levels > 0, levels > 1),
            };
            let style = theme.ghost(mark).filter(|_| !bar.proved).unwrap_or(theme.mark(mark));
            row.link(pixels, style.remove_modifier(Modifier::BOLD), Target::Ply(ply_at(column)))
        })
    };
    let here = (2 * ply + 1) * columns / (2 * bars.len());
    let axis = (0..columns).fold(Row::new().with("  ", theme.grid), |row, column| {
        let (line, style) =
            if column == here { ('•', theme.strong) } else { ('─', theme.grid) };
        row.link(line, style, Target::Ply(ply_at(column)))
    });
    vec![side(Mark::X, true), side(Mark::X, false), axis, side(Mark::O, false), side(Mark::O, true)]
}
