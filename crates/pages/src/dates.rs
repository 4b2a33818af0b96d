//! Dates in words.

use std::time::{Duration, UNIX_EPOCH};

use noughts_api::Timestamp;
use noughts_play::wording::count;

const DAY_IN_SECONDS: u64 = 24 * 60 * 60;

/// The days since 1970, in UTC.
pub(crate) fn day_of(time: Timestamp) -> u64 {
    time.unix_millis().unsigned_abs() / 1000 / DAY_IN_SECONDS
}

/// `2026-03-01`.
pub(crate) fn date(day: u64) -> String {
    let start = UNIX_EPOCH + Duration::from_secs(day * DAY_IN_SECONDS);
    Timestamp::from(start).to_string().chars().take_while(|&c| c != 'T').collect()
}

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
