//! Dates in words.

use noughts_api::Timestamp;
use noughts_play::wording::count;

/// `2026-03-01 09:30 UTC`. The script turns it into local time.
pub(crate) fn moment(time: Timestamp) -> String {
    let to_the_minute: String = time.to_string().chars().take("2026-03-01T09:30".len()).collect();
    to_the_minute.replace('T', " ") + " UTC"
}

/// `just now`, `5 min ago`, `3 days ago`.
pub(crate) fn age(since: Timestamp, now: Timestamp) -> String {
    const HOUR: i64 = 60;
    const DAY: i64 = 24 * HOUR;
    match (now.unix_millis() - since.unix_millis()) / 60_000 {
        ..=0 => "just now".to_owned(),
        minutes @ ..HOUR => format!("{minutes} min ago"),
        minutes @ ..DAY => format!("{} h ago", minutes / HOUR),
        minutes => count(minutes / DAY, "day") + " ago",
    }
}
