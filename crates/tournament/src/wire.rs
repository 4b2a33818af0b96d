//! What both ends of the Gomocup protocol share: lines, and cells as `x,y`.

use std::io::{self, BufRead};

use noughts_rules::{Cell, Shape};

/// The rest of a longer line is dropped, as the protocol allows.
const LONGEST_LINE: usize = 1024;

/// Our own `INFO` key for k, which the protocol takes to be 5.
pub(crate) const K_KEY: &str = "in_a_row";

/// The next line that is not blank, trimmed. A line ends at LF or CR, and may hold any bytes.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    loop {
        let buffer = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            buffer => buffer?,
        };
        let at_end = buffer.is_empty();
        let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let part = &buffer[..end.unwrap_or(buffer.len())];
        line.extend(part.iter().take(LONGEST_LINE - line.len()));
        let used = part.len() + usize::from(end.is_some());
        input.consume(used);
        if at_end || end.is_some() {
            let text = String::from_utf8_lossy(&line);
            let text = text.trim_start_matches('\u{feff}').trim();
            if at_end || !text.is_empty() {
                return Ok((!text.is_empty()).then(|| text.to_owned()));
            }
            line.clear();
        }
    }
}

/// A line's first word in upper case, and the rest of it.
pub(crate) fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

/// Exactly `N` whole numbers with commas between them.
pub(crate) fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let numbers: Option<Vec<i64>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

/// The cell at `x,y`, if the board has one there.
pub(crate) fn cell(shape: Shape, [x, y]: [i64; 2]) -> Option<Cell> {
    shape.cell(x.try_into().ok()?, y.try_into().ok()?)
}

pub(crate) fn coordinates(cell: Cell) -> String {
    format!("{},{}", cell.column(), cell.row())
}
