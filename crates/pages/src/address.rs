//! Writing addresses, and lists of cells in them.

use noughts_api::Refusal;
use noughts_rules::Cell;
use serde::Serialize;

use crate::response::invalid;

pub(crate) fn with_query(path: &str, query: impl Serialize) -> String {
    match serde_urlencoded::to_string(query).unwrap_or_default().as_str() {
        "" => path.to_owned(),
        query => format!("{path}{}{query}", if path.contains('?') { '&' } else { '?' }),
    }
}

pub(crate) fn write_cells(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

pub(crate) fn read_cells(text: &str) -> Result<Vec<Cell>, Refusal> {
    text.split_whitespace().map(|word| word.parse().map_err(invalid)).collect()
}
