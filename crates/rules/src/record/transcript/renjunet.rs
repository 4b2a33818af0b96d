//! RenjuNet's database, `.rif`. Players, rules and tournaments are ids into tables of the same file.
//!
//! ```text
//! <player id="1" name="Ada" surname="King"/>
//! <game black="1" white="2" rule="1" tournament="1" bresult="1"><move>h8 h9</move></game>
//! ```

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape::unescape};

use super::Transcript;
use crate::record::RecordError;

type Attributes = HashMap<String, String>;
/// The rows of the tables, by their tag and their id.
type Tables = HashMap<(String, String), Attributes>;

pub(in crate::record) fn recognises(text: &str) -> bool {
    text.starts_with('<') && text.contains("<database")
}

pub(in crate::record) fn to_sgf(text: &str) -> Result<String, RecordError> {
    // The tables may come after the games.
    let mut tables = Tables::new();
    walk(text, |tag, _| {
        if matches!(tag.name().as_ref(), "player" | "rule" | "tournament") {
            let (kind, row) = (tag.name().as_ref().into(), attributes(tag));
            tables.insert((kind, field(&row, "id").into()), row);
        }
    })?;
    let (mut sgf, mut game) = (String::new(), None::<Transcript>);
    walk(text, |tag, content| match (tag.name().as_ref(), &mut game) {
        ("game", _) => {
            game.replace(describe(&attributes(tag), &tables)).inspect(|it| it.write(&mut sgf));
        }
        ("move", Some(game)) => {
            for word in content.split_whitespace() {
                // One bad game must not cost the others, so it is refused only when it is picked.
                if game.play(None, word).is_err() {
                    game.add(None, if matches!(word, "--" | "pass") { "" } else { word });
                }
            }
        }
        ("info", Some(game)) => game.state("GC", &unescape(content).unwrap_or(content.into())),
        _ => {}
    })?;
    game.ok_or(RecordError::Unrecognised)?.write(&mut sgf);
    Ok(sgf)
}

/// Calls `visit` with each tag, and with the text inside it if that is a game's moves or remark.
fn walk(text: &str, mut visit: impl FnMut(&BytesStart<'_>, &str)) -> Result<(), RecordError> {
    const CUT_SHORT: RecordError = RecordError::CutShort("</database> is missing");
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    let broken = |at: u64| {
        let line = 1 + text.bytes().take(at as usize).filter(|&byte| byte == b'\n').count();
        let error = RecordError::Syntax { line, problem: "its XML is broken" };
        if text.contains("</database>") { error } else { CUT_SHORT }
    };
    loop {
        match reader.read_event().map_err(|_| broken(reader.error_position()))? {
            Event::Start(tag) if matches!(tag.name().as_ref(), "move" | "info") => {
                let span =
                    reader.read_to_end(tag.name()).map_err(|_| broken(reader.error_position()))?;
                visit(&tag, text.get(span.start as usize..span.end as usize).unwrap_or_default());
            }
            Event::Start(tag) | Event::Empty(tag) => visit(&tag, ""),
            Event::End(tag) if tag.name().as_ref() == "database" => return Ok(()),
            Event::Eof => return Err(CUT_SHORT),
            _ => {}
        }
    }
}

fn attributes(tag: &BytesStart<'_>) -> Attributes {
    let mut all = tag.attributes();
    all.with_checks(false);
    let pairs = all.map_while(Result::ok).map(|it| {
        let value = unescape(&it.value).map_or_else(|_| it.value.to_string(), String::from);
        (it.key.as_ref().into(), value)
    });
    pairs.collect()
}

fn field<'a>(row: &'a Attributes, name: &str) -> &'a str {
    row.get(name).map_or("", String::as_str)
}

fn describe(game: &Attributes, tables: &Tables) -> Transcript {
    /// Every game repeats what it takes from a table, so a long text there would multiply.
    const LONGEST: usize = 200;
    let look_up = |kind: &str, id: &str, name: &str| {
        let row = tables.get(&(kind.to_owned(), field(game, id).to_owned()));
        row.map_or(String::new(), |row| field(row, name).chars().take(LONGEST).collect())
    };
    let mut transcript = Transcript::on_board("15");
    let rule = look_up("rule", "rule", "name");
    let is_gomoku =
        look_up("rule", "rule", "category") == "2" || rule.to_lowercase().contains("gomoku");
    transcript.state("RU", if is_gomoku { "exact" } else { "renju" });
    for (name, side) in [("PB", "black"), ("PW", "white")] {
        transcript
            .state(name, &["name", "surname"].map(|it| look_up("player", side, it)).join(" "));
    }
    let results = [("1", "B+"), ("0", "W+"), ("0.5", "0")];
    let result = results.iter().find(|it| it.0 == field(game, "bresult"));
    transcript.state("RE", result.map_or("", |it| it.1));
    transcript.state("EV", &look_up("tournament", "tournament", "name"));
    transcript.state("DT", &look_up("tournament", "tournament", "start"));
    transcript.state("RO", field(game, "round"));
    transcript.state("ON", &rule);
    transcript
}
