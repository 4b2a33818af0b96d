//! The moves of the game, any of which can be picked.

use ratatui::style::{Modifier, Style};

use super::content::Scene;
use super::stage::Stage;
use crate::screen::action::Target;
use crate::screen::list::scrolled;
use crate::screen::row::Row;
use crate::screen::theme::Theme;

/// The columns that one move takes: a pointer, a cell and a sign.
const ENTRY: usize = 8;

/// Move `index`, from 0. A `+` after it means that another move was tried in its place.
fn entry(scene: &Scene, stage: &Stage, index: usize, theme: &Theme) -> Row {
    let game = scene.game;
    let Some(&cell) = game.main_line().get(index).filter(|_| index >= scene.first_listed) else {
        return Row::new().with(" ".repeat(ENTRY), Style::new());
    };
    let (target, current) = (Target::Ply(index + 1), index + 1 == game.ply());
    let own = theme.mark(game.mover_at(index)).remove_modifier(Modifier::BOLD);
    let style = match index < game.ply() {
        true if current && stage.in_list => theme.chosen,
        true if current => own.patch(theme.cursor),
        true => own,
        false => theme.faint,
    };
    let fork = game.branches(index).nth(1).map_or("", |_| "+");
    let (sign, sign_style) = match scene.signs.iter().find(|sign| sign.0 == index) {
        Some(&(_, sign, tone)) => (sign, theme.tone(tone)),
        None => (fork, theme.faint),
    };
    let pointer = if current { '›' } else { ' ' };
    Row::new().link(format!("{pointer}{:>3} ", game.shape().cell_name(cell)), style, target).link(
        format!("{sign:<3}"),
        sign_style,
        target,
    )
}

/// A heading and a row for each pair of moves, numbered as the coach numbers them.
pub(super) fn table(
    scene: &Scene,
    stage: &mut Stage,
    width: usize,
    height: usize,
    theme: &Theme,
) -> Vec<Row> {
    let (ply, length) = (scene.game.ply(), scene.game.main_line().len());
    if height < 2 || length <= scene.first_listed {
        return Vec::new();
    }
    let first = scene.first_listed / 2;
    let (pairs, current) = (length.div_ceil(2) - first, (ply.saturating_sub(1) / 2).max(first));
    stage.list_top = scrolled(stage.list_top, current - first, height - 1, pairs);
    let title = if ply < length { format!("Move {ply} of {length} ") } else { "Moves ".into() };
    let rule = "─".repeat(width.saturating_sub(title.len()));
    let style = if stage.in_list { theme.strong } else { theme.faint };
    let heading = Row::new().link(title, style, Target::Ply(scene.first_listed));
    let mut rows = vec![heading.with(rule, theme.grid)];
    for pair in (stage.list_top..pairs).take(height - 1).map(|pair| first + pair) {
        let number = |index: usize| match index < length && index >= scene.first_listed {
            true => format!("{:>3}.", index + 1),
            false => "    ".into(),
        };
        rows.push([2 * pair, 2 * pair + 1].into_iter().fold(Row::new(), |row, index| {
            row.with(number(index), theme.grid).then(entry(scene, stage, index, theme))
        }));
    }
    rows
}

/// The moves round the current one, in a single row.
pub(super) fn strip(scene: &Scene, stage: &Stage, width: usize, theme: &Theme) -> Row {
    let (length, shown) = (scene.game.main_line().len(), width / ENTRY);
    let first = scene.game.ply().saturating_sub(shown.div_ceil(2));
    let first = first.min(length.saturating_sub(shown)).max(scene.first_listed);
    (first..length).take(shown).fold(Row::new(), |row, at| row.then(entry(scene, stage, at, theme)))
}
