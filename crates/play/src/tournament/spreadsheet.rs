//! The standings as CSV.

use super::Standing;

const COLUMNS: [&str; 9] =
    ["rank", "name", "points", "wins", "draws", "losses", "byes", "buchholz", "sonneborn_berger"];
/// A spreadsheet runs a cell that starts with one of these.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A header, and a row for each standing with its player's name and the numbers of `more_columns`.
/// It starts with a byte order mark, without which Excel garbles every script but Latin.
pub fn csv<'a, const N: usize>(
    more_columns: [&str; N],
    rows: impl IntoIterator<Item = (Standing, &'a str, [f64; N])>,
) -> String {
    let row = |(line, name, more): (Standing, &str, [f64; N])| {
        let counts = [line.wins, line.draws, line.losses, line.byes].map(f64::from);
        let numbers =
            [&[line.points()][..], &counts, &[line.buchholz(), line.sonneborn_berger()], &more]
                .concat();
        [line.rank.to_string(), as_text(name)]
            .into_iter()
            .chain(numbers.iter().map(f64::to_string))
            .collect()
    };
    let header: Vec<String> = COLUMNS.into_iter().chain(more_columns).map(String::from).collect();
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    for record in std::iter::once(header).chain(rows.into_iter().map(row)) {
        writer.write_record(record).expect("the rows are alike, and memory takes any");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// Puts an apostrophe before a formula. Where the decimal mark is a comma, a spreadsheet starts a
/// new cell at a semicolon too.
fn as_text(name: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    name.split(';').map(guard).collect::<Vec<_>>().join(";")
}
