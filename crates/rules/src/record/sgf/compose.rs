//! From a record to its tree: a new one, or the one that it was read from with what has been played
//! since.

use std::borrow::Cow;

use super::{AGREEMENT, colour, preamble};
use crate::record::collection::Source;
use crate::record::tree::{escaped, written};
use crate::record::{Clocks, Ending, NodeId, Record, Tree};
use crate::{Branch, Cell, Game, Mark, Outcome, Swap2, printable};

pub(in crate::record) fn compose(record: &Record) -> Cow<'_, Tree> {
    let Some(source) = record.source() else { return Cow::Owned(fresh(record)) };
    let (was, is) = (&source.record.game, &record.game);
    let is_same = header(&source.record) == header(record)
        && (was.moves(), was.other_lines()) == (is.moves(), is.other_lines());
    if is_same { Cow::Borrowed(source.tree()) } else { Cow::Owned(grafted(record, source)) }
}

fn fresh(record: &Record) -> Tree {
    let game = &record.game;
    let mut tree = Tree::bare(game.variant(), game.main_line().len());
    let mut root: Vec<_> = header(record).into_iter().flat_map(|it| Some((it.0, it.1?))).collect();
    // Set-up stones cannot branch, so the set-up ends where someone rewound into it and played on.
    let branches_at = |&ply: &usize| game.branches(ply).count() != 1;
    let setup = if game.is_set_up() { 0 } else { record.setup };
    let setup = (0..setup).find(branches_at).unwrap_or(setup);
    for (name, first) in [("AB", 0), ("AW", 1)].into_iter().take(setup) {
        root.extend(game.main_line()[first..setup].iter().step_by(2).map(|it| (name, it.point())));
    }
    tree.set_source(tree.root(), &written(root));
    if game.is_set_up() {
        tree.set_up(tree.root(), game.start());
    }
    let mut waiting = vec![(tree.root(), setup, game.branches(setup).collect::<Vec<_>>())];
    while let Some((parent, ply, branches)) = waiting.pop() {
        let mut elder = None;
        for branch in branches {
            let node = tree.attach(parent, elder, Some((game.mover_at(ply), Some(branch.cell()))));
            waiting.push((node, ply + 1, branch.replies().collect()));
            elder = Some(node);
        }
    }
    tree.commit();
    tree
}

fn grafted(record: &Record, source: &Source) -> Tree {
    let (mut tree, was, game) = (source.tree().clone(), &source.record.game, &record.game);
    let old_end = tree.main_line(tree.root()).last().unwrap_or(tree.root());
    let end = graft(&mut tree, game, source);
    for ((name, before), (_, now)) in header(&source.record).into_iter().zip(header(record)) {
        if before == now {
            continue;
        }
        // The players and the result were those of the old main line, and stay with it.
        let heading = match name {
            "PB" if source.record.names[0] != record.names[1] => Some("X"),
            "PW" if source.record.names[1] != record.names[0] => Some("O"),
            "RE" if !tree.position(old_end).status().is_over() => Some("Result"),
            _ => None,
        };
        if let Some((heading, text)) = heading.zip(tree.info(name)) {
            let comment = tree.comment(old_end).map(|it| it + "\n").unwrap_or_default();
            tree.set_comment(old_end, &format!("{comment}{heading}: {text}"));
        }
        tree.set_values(tree.holder(name).unwrap_or(tree.root()), name, now.as_slice());
    }
    if let Some(end) = end.filter(|_| game.main_line() != was.main_line()) {
        tree.promote(end);
        if tree.first_child(end).is_some() {
            tree.set_values(tree.root(), "NP", &[game.ply().to_string()]);
        }
    }
    tree.commit();
    tree
}

/// A move of the game that is still to be found in the tree, or added to it.
struct Step<'a> {
    branch: Branch<'a>,
    /// The same move in the game as it was read.
    known: Option<Branch<'a>>,
    /// None in the middle of a set-up.
    parent: Option<NodeId>,
    ply: usize,
    is_main: bool,
}

/// Adds the moves of `game` that `tree` lacks, and returns where its main line ends.
fn graft<'a>(tree: &mut Tree, game: &'a Game, source: &'a Source) -> Option<NodeId> {
    let steps = |now: Vec<Branch<'a>>, was: Vec<Branch<'a>>, parent, ply, is_main: bool| {
        now.into_iter().enumerate().rev().map(move |(nth, branch)| {
            let known = was.iter().copied().find(|it| it.cell() == branch.cell());
            Step { branch, known, parent, ply, is_main: is_main && nth == 0 }
        })
    };
    let mut end = source.anchors.get(0);
    let first_moves = source.record.game.branches(0).collect();
    let mut waiting: Vec<_> =
        steps(game.branches(0).collect(), first_moves, end, 0, true).collect();
    let mut line: Vec<Cell> = Vec::new();
    while let Some(Step { branch, known, parent, ply, is_main }) = waiting.pop() {
        line.truncate(ply);
        let node = match known {
            Some(known) => source.anchors.get(known.index()),
            None => {
                let parent = parent.unwrap_or_else(|| {
                    let mut position = game.start().clone();
                    for &cell in &line {
                        position.play(cell).expect("the game has played it");
                    }
                    tree.set_up_after(tree.root(), &position)
                });
                Some(tree.reply(parent, game.mover_at(ply), branch.cell()))
            }
        };
        line.push(branch.cell());
        end = if is_main { node } else { end };
        let replies = known.into_iter().flat_map(Branch::replies).collect();
        waiting.extend(steps(branch.replies().collect(), replies, node, ply + 1, is_main));
    }
    end
}

/// What the root says of a record, in the order in which it is written.
fn header(record: &Record) -> Vec<(&'static str, Option<String>)> {
    let game = &record.game;
    let text = |text: &str| escaped(&printable(text));
    let left = |clocks: Clocks| clocks.left.map(|left| left.as_millis().to_string()).join(":");
    let since_version_2 = [
        ("NC", record.clocks.map(|clocks| clocks.control.to_string())),
        ("NL", record.clocks.map(left)),
        ("NO", record.swap2().map(|_| game.variant().opening.to_string())),
        ("NS", record.swap2().map(swap2)),
        ("NE", (record.ending == Some(Ending::Agreed)).then(|| AGREEMENT.to_owned())),
    ];
    let is_version_2 = since_version_2.iter().any(|(_, value)| value.is_some());
    let preamble = preamble(game.variant()).map(|(name, value)| {
        (name, Some(if name == "NV" && is_version_2 { "2".into() } else { value }))
    });
    let details = [
        ("PB", record.name(Mark::X).map(|name| text(name.as_str()))),
        ("PW", record.name(Mark::O).map(|name| text(name.as_str()))),
        ("RE", result(record)),
        ("GC", record.comment.as_deref().map(text)),
        ("NP", (game.ply() < game.main_line().len()).then(|| game.ply().to_string())),
    ];
    preamble.into_iter().chain(details).chain(since_version_2).collect()
}

fn swap2(swap2: Swap2) -> String {
    format!("{}:{}", swap2.length(), swap2.opener.map(|mark| mark.to_string()).unwrap_or_default())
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
    Some(format!("{}+{cause}", colour(winner)))
}
