//! A board in plain ASCII.

use noughts_rules::{Cell, Shape};

/// Draws a board with `label` in each cell. Cells are as wide as the longest label, which may hold
/// colour codes. A numbered board is a ruled grid; a larger one has letters and numbers round it.
pub fn diagram(shape: Shape, label: impl Fn(Cell) -> String) -> String {
    let labels: Vec<String> = shape.cells().map(label).collect();
    let width = labels.iter().map(|label| visible_width(label)).fold(1, usize::max);
    let pad = |label: &String| " ".repeat(width - visible_width(label)) + label;
    let rows = labels.chunks(shape.width()).map(|row| row.iter().map(pad).collect::<Vec<_>>());
    let mut lines = Vec::new();
    if shape.is_numbered() {
        let rule = vec!["-".repeat(width + 2); shape.width()].join("+");
        lines.extend(rows.flat_map(|row| [rule.clone(), format!(" {}", row.join(" | "))]).skip(1));
    } else {
        let letters = shape.cells().take(shape.width()).map(|cell| pad(&cell.letter().into()));
        lines.push(format!("   {}", letters.collect::<Vec<_>>().join(" ")));
        lines.extend((1..).zip(rows).map(|(number, row)| format!("{number:>2} {}", row.join(" "))));
    }
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// The number of characters outside colour codes, which run from an escape to an `m`.
fn visible_width(label: &str) -> usize {
    let mut parts = label.split('\x1b');
    let first = parts.next().into_iter();
    let after_codes = parts.filter_map(|part| Some(part.split_once('m')?.1));
    first.chain(after_codes).map(|text| text.chars().count()).sum()
}
