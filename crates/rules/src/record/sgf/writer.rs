//! Writing a record as SGF.

use super::AGREEMENT;
use crate::record::{Clocks, Ending, MAX_BYTES, Record};
use crate::{Branch, Cell, Mark, Outcome, Swap2, printable};

/// No variation is begun past this size. The rest is room for one whole line and its brackets.
const LAST_VARIATION_AT: usize = MAX_BYTES - 64 * 1024;
const LONGEST_COMMENT: usize = 2_000;
const MOVES_A_LINE: usize = 12;

pub(in crate::record) fn write(record: &Record) -> String {
    let game = &record.game;
    let (shape, line) = (game.shape(), game.main_line());
    let size = if shape.width() == shape.height() {
        shape.width().to_string()
    } else {
        format!("{}:{}", shape.width(), shape.height())
    };
    let version = env!("CARGO_PKG_VERSION");
    let (k, rule) = (shape.k(), game.rule());
    let left = |clocks: Clocks| clocks.left.map(|left| left.as_millis().to_string()).join(":");
    let since_version_2 = [
        ("NC", record.clocks.map(|clocks| clocks.control.to_string())),
        ("NL", record.clocks.map(left)),
        ("NO", record.swap2().map(|_| game.variant().opening.to_string())),
        ("NS", record.swap2().map(swap2)),
        ("NE", (record.ending == Some(Ending::Agreed)).then(|| AGREEMENT.to_owned())),
    ];
    let nv = if since_version_2.iter().any(|(_, value)| value.is_some()) { 2 } else { 1 };
    let mut sgf =
        format!("(;FF[4]GM[4]CA[UTF-8]AP[noughts:{version}]NV[{nv}]SZ[{size}]NK[{k}]RU[{rule}]");
    let details = [
        ("PB", record.name(Mark::X).map(|name| escaped(name.as_str()))),
        ("PW", record.name(Mark::O).map(|name| escaped(name.as_str()))),
        ("RE", result(record)),
        ("GC", record.comment.as_deref().map(escaped)),
        ("NP", (game.ply() < line.len()).then(|| game.ply().to_string())),
    ];
    sgf.extend(
        details
            .iter()
            .chain(&since_version_2)
            .flat_map(|(name, value)| Some(format!("{name}[{}]", value.as_ref()?))),
    );
    // Set-up stones cannot branch, so the set-up ends where someone rewound into it and played on.
    let branches_at = |&ply: &usize| game.branches(ply).count() != 1;
    let setup = (0..record.setup).find(branches_at).unwrap_or(record.setup);
    for (name, first) in [("AB", 0), ("AW", 1)].into_iter().take(setup) {
        sgf += name;
        sgf.extend(line[first..setup].iter().step_by(2).map(|&cell| point(cell)));
    }
    write_tree(&mut sgf, game.branches(setup).collect(), setup);
    sgf + ")\n"
}

enum Task<'a> {
    /// Write a move and all that follows it, in brackets.
    Variation {
        branch: Branch<'a>,
        ply: usize,
        is_first: bool,
    },
    Close,
}

/// Writes `moves` and their replies with a stack of its own, so that depth costs no recursion.
fn write_tree<'a>(sgf: &mut String, mut moves: Vec<Branch<'a>>, mut ply: usize) {
    let mut tasks = Vec::new();
    let mut on_line = MOVES_A_LINE;
    loop {
        if let [only] = moves[..] {
            if on_line == MOVES_A_LINE {
                sgf.push('\n');
                on_line = 0;
            }
            *sgf += [";B", ";W"][Mark::after(ply).index()];
            *sgf += &point(only.cell());
            (moves, ply, on_line) = (only.replies().collect(), ply + 1, on_line + 1);
            continue;
        }
        let variations = moves.drain(..).enumerate().rev();
        tasks.extend(variations.map(|(nth, branch)| Task::Variation {
            branch,
            ply,
            is_first: nth == 0,
        }));
        match tasks.pop() {
            None => return,
            Some(Task::Close) => sgf.push(')'),
            Some(Task::Variation { is_first: false, .. }) if sgf.len() > LAST_VARIATION_AT => {}
            Some(Task::Variation { branch, ply: from, .. }) => {
                *sgf += "\n(";
                tasks.push(Task::Close);
                (moves, ply, on_line) = (vec![branch], from, 0);
            }
        }
    }
}

fn swap2(swap2: Swap2) -> String {
    format!("{}:{}", swap2.length(), swap2.opener.map(|mark| mark.to_string()).unwrap_or_default())
}

fn point(cell: Cell) -> String {
    format!("[{}{}]", cell.letter(), char::from(b'a' + cell.row() as u8))
}

fn escaped(text: &str) -> String {
    let text: String = text.chars().take(LONGEST_COMMENT).collect();
    printable(&text).replace('\\', "\\\\").replace(']', "\\]")
}

/// The result of the main line, wherever the cursor is.
fn result(record: &Record) -> Option<String> {
    let mut end = record.game.clone();
    end.forward(usize::MAX);
    let ending = end.position().status().outcome().map(Ending::Declared).or(record.ending)?;
    let Outcome::Win(winner) = ending.outcome() else { return Some("0".into()) };
    let cause = match ending {
        Ending::Resigned(_) => "R",
        Ending::TimedOut(_) => "T",
        Ending::Forfeited(_) => "F",
        Ending::Declared(_) | Ending::Agreed => "",
    };
    Some(format!("{}+{cause}", ["B", "W"][winner.index()]))
}
