use std::time::Duration;

/// Far beyond any search, and small enough that adding it to the clock cannot overflow.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

/// Each unit, in milliseconds.
const UNITS: [(&str, u64); 5] =
    [("d", 86_400_000), ("h", 3_600_000), ("m", 60_000), ("s", 1_000), ("ms", 1)];

/// Reads `100ms`, `2s`, `1.5m`, `3h` or `30d`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = UNITS.iter().find(|(name, _)| *name == &text[number.len()..]);
    let seconds = match (number.trim().parse::<f64>(), unit) {
        (Ok(number), Some(&(_, ms))) if number >= 0.0 => number * ms as f64 / 1000.0,
        _ => return Err("give a number and a unit, as in 100ms, 2s or 1m".into()),
    };
    let duration = Duration::try_from_secs_f64(seconds).ok();
    duration.filter(|&duration| duration <= LONGEST).ok_or_else(|| "the most is 365d".into())
}

/// Writes milliseconds in the largest unit that holds them whole.
pub(crate) fn duration_text(millis: u64) -> String {
    let whole = UNITS.iter().find(|&&(_, ms)| millis >= ms && millis.is_multiple_of(ms));
    whole.map_or("0s".into(), |(name, ms)| format!("{}{name}", millis / ms))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_unit_is_read() {
        for (text, ms) in [("100ms", 100), ("2s", 2000), (" 1.5 M ", 90_000), ("1h", 3_600_000)] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(ms)));
        }
    }

    #[test]
    fn a_missing_unit_or_an_absurd_number_is_refused() {
        for text in
            ["", "5", "s", "-1s", "NaN s", "inf s", "1e400s", "999999999999999999999m", "2é"]
        {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }
}
