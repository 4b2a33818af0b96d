//! The records of China's computer games contests.
//!
//! ```text
//! {[C5][black][white][result][date and place][event];B(H,8);W(I,9)}
//! ```

use super::Transcript;
use crate::Mark;
use crate::record::RecordError;

pub(in crate::record) const START: &str = "{[C5]";

pub(in crate::record) fn to_sgf(text: &str) -> Result<String, RecordError> {
    let mut sgf = String::new();
    for game in text.split(START).skip(1) {
        let (game, _) = game.rsplit_once('}').ok_or(RecordError::CutShort("a } is missing"))?;
        let mut transcript = Transcript::on_board("15");
        let (mut rest, mut names) = (game, ["PB", "PW", "RE", "DT", "EV"].into_iter());
        while let Some((field, after)) =
            rest.trim_start().strip_prefix('[').and_then(|it| it.split_once(']'))
        {
            match (names.next(), field.trim()) {
                (Some("RE"), "先手胜" | "先手胜利" | "黑胜") => {
                    transcript.state("RE", "B+")
                }
                (Some("RE"), "后手胜" | "后手胜利" | "白胜") => {
                    transcript.state("RE", "W+")
                }
                (Some("RE"), "平局" | "和棋") => transcript.state("RE", "0"),
                (Some(name), field) => transcript.state(name, field),
                (None, _) => {}
            }
            rest = after;
        }
        for step in rest.split(';').skip(1).map(str::trim).filter(|step| !step.is_empty()) {
            // A remark may follow the brackets.
            let (side, cell) =
                step.split(')').next().and_then(|it| it.split_once('(')).unwrap_or(("", step));
            let mark = if side.trim().eq_ignore_ascii_case("w") { Mark::O } else { Mark::X };
            transcript.play(Some(mark), cell.replace(',', "").trim())?;
        }
        transcript.write(&mut sgf);
    }
    Ok(sgf)
}
