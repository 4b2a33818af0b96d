//! Who stood better, in ASCII.

use super::{Review, ReviewedMove};

const LABELS: [&str; 3] = ["X wins |", " level |", "O wins |"];
/// The most columns for one move.
const WIDEST_BAR: usize = 4;
/// The columns that a move's number needs on the scale.
const NUMBER_WIDTH: usize = 4;

impl Review {
    /// Explains [`Review::graph`].
    pub const GRAPH_LEGEND: &str = "# proved win, = proved draw, : estimate, ? mistake";

    /// A bar for each move, up for X and down for O, over a scale of move numbers. It is at most
    /// `width` by `height` characters, and empty if that is too little. From a height of five it has
    /// a row that marks the mistakes.
    pub fn graph(&self, width: usize, height: usize) -> Vec<String> {
        let room = width.saturating_sub(LABELS[0].len());
        let marks_mistakes = height >= 5 && self.mistakes().next().is_some();
        let reach = (height.min(100).saturating_sub(2 + usize::from(marks_mistakes)) / 2) as isize;
        if room == 0 || reach == 0 || self.moves.is_empty() {
            return Vec::new();
        }
        let moves = self.moves.len();
        let bar_width = (room / moves).clamp(1, WIDEST_BAR);
        let columns = room.min(moves * bar_width);
        let shown = |column: usize| &self.moves[((column + 1) * moves - 1) / columns];
        let mut lines: Vec<String> = (-reach..=reach)
            .rev()
            .map(|row| {
                let label = [reach, 0, -reach].iter().position(|&labelled| labelled == row);
                let label = label.map_or("       |", |nth| LABELS[nth]);
                label
                    .chars()
                    .chain((0..columns).map(|column| ink(shown(column), row, reach)))
                    .collect()
            })
            .collect();

        if marks_mistakes {
            let mut marks = vec![' '; columns];
            for (nth, _) in self.moves.iter().enumerate().filter(|(_, it)| it.is_mistake()) {
                marks[nth * columns / moves] = '?';
            }
            lines.push("        ".chars().chain(marks).collect());
        }

        let mut scale = String::new();
        let every =
            [1, 2, 5, 10, 20, 50, 100].into_iter().find(|n| n * columns >= NUMBER_WIDTH * moves);
        for (nth, played) in self.moves.iter().enumerate() {
            let (column, number) = (nth * columns / moves, played.number.to_string());
            let fits = (column > scale.len() || column == 0) && column + number.len() <= room;
            if every.is_some_and(|every| played.number % every == 0) && fits {
                scale = format!("{scale:column$}{number}");
            }
        }
        lines.push(format!("  move  {scale}"));
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }
}

/// The character of a move's bar at `row`, which runs from `-reach` to `reach`.
fn ink(played: &ReviewedMove, row: isize, reach: isize) -> char {
    let is_proved = played.after.is_some();
    // Where there is room, only a proof reaches the edge.
    let tallest = if is_proved { reach } else { (reach - 1).max(1) };
    let top = ((played.standing - 0.5) * 2.0 * tallest as f32).round() as isize;
    match (row, is_proved) {
        (0, true) if top == 0 => '=',
        (0, _) => '-',
        _ if !(top.min(0)..=top.max(0)).contains(&row) => ' ',
        (_, true) => '#',
        (_, false) => ':',
    }
}
