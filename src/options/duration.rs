use std::time::Duration;

/// Far beyond any search, and small enough that adding it to the clock cannot overflow.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

/// Reads `100ms`, `2s`, `1.5m`, `3h` or `30d`.
pub(crate) fn parse_duration(text: &str) -> Result<Duration, String> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = match &text[number.len()..] {
        "ms" => Some(0.001),
        "s" => Some(1.0),
        "m" => Some(60.0),
        "h" => Some(3600.0),
        "d" => Some(86400.0),
        _ => None,
    };
    let seconds = match (number.trim().parse::<f64>(), unit) {
        (Ok(number), Some(unit)) if number >= 0.0 => number * unit,
        _ => return Err("give a number and a unit, as in 100ms, 2s or 1m".into()),
    };
    let duration = Duration::try_from_secs_f64(seconds).ok();
    duration.filter(|&duration| duration <= LONGEST).ok_or_else(|| "the most is 365d".into())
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
