//! The games of a tournament so far, kept in the data folder until it is over.
//!
//! The file is named after the players and the terms, so the same command finds it again. Its first
//! line is the seed, and each other is a game as JSON.

use std::collections::HashSet;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Write};
use std::path::PathBuf;

use noughts_play::tournament::Pairing;
use noughts_play::wording::count;
use noughts_rules::{Mark, Outcome};
use noughts_terminal::Store;
use noughts_tournament::{Played, RoundRobin};
use serde::{Deserialize, Serialize};

use crate::commands::referee::summary::evidence;
use crate::options::note;

/// A finished game.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) pair: [usize; 2],
    /// Which of that pair's games, from 1.
    pub(super) number: usize,
    /// X stands for the first of the pair.
    result: Outcome,
    moves: usize,
    pub(super) sgf: String,
    pub(super) forfeit: Option<Forfeit>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Forfeit {
    pub(super) player: usize,
    pub(super) opponent: usize,
    pub(super) reason: String,
    pub(super) exchange: Vec<String>,
    pub(super) stderr: Vec<String>,
    /// All that its author is told, in indented lines.
    pub(super) account: Vec<String>,
}

pub(super) struct Journal {
    entries: Vec<Entry>,
    /// It is locked while it is open. Without it the tournament is still played.
    file: Option<(File, PathBuf)>,
}

impl Entry {
    pub(super) fn new(event: &RoundRobin, pair: [usize; 2], played: &Played) -> Entry {
        let result = match played.outcome {
            Outcome::Win(winner) if played.first_mark == Mark::O => Outcome::Win(winner.other()),
            outcome => outcome,
        };
        let (record, moves) = (&played.record, played.record.game.ply());
        let replay = format!(
            "  To see the board: noughts show --game {} --rule {} --moves \"{}\"",
            event.terms.shape,
            event.terms.rule,
            record.to_move_list().trim()
        );
        let forfeit = played.forfeit.as_ref().map(|forfeit| Forfeit {
            player: pair[forfeit.side],
            opponent: pair[1 - forfeit.side],
            reason: forfeit.fault.to_string(),
            exchange: forfeit.exchange.clone(),
            stderr: forfeit.stderr.clone(),
            account: evidence(forfeit).into_iter().chain((moves > 0).then_some(replay)).collect(),
        });
        Entry { pair, number: played.number, result, moves, sgf: record.to_sgf(), forfeit }
    }

    pub(super) fn pairing(&self) -> Pairing {
        Pairing {
            round: self.number,
            x: self.pair[0],
            o: Some(self.pair[1]),
            result: Some(self.result),
            declared: false,
        }
    }

    /// The result, as a sentence.
    pub(super) fn describe(&self, event: &RoundRobin) -> String {
        let name = |player: usize| event.contestants[player].name();
        let ([a, b], moves) = (self.pair.map(name), count(self.moves, "move"));
        match (&self.forfeit, self.result) {
            (Some(Forfeit { player, opponent, reason, .. }), _) => {
                format!("{} forfeits against {}, as it {reason}.", name(*player), name(*opponent))
            }
            (None, Outcome::Draw) => format!("{a} and {b} draw in {moves}."),
            (None, Outcome::Win(Mark::X)) => format!("{a} beats {b} in {moves}."),
            (None, Outcome::Win(Mark::O)) => format!("{b} beats {a} in {moves}."),
        }
    }
}

impl Journal {
    /// Gives `event` the seed that it had before, if it goes on.
    pub(super) fn open(event: &mut RoundRobin, given_seed: Option<u64>, afresh: bool) -> Journal {
        Journal::read(event, given_seed, afresh)
            .unwrap_or_else(|error| Journal::without_file(Vec::new(), &error))
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(super) fn add(&mut self, entry: Entry) {
        let line = serde_json::to_string(&entry).unwrap_or_default() + "\n";
        self.entries.push(entry);
        if let Some(Err(error)) =
            self.file.as_mut().map(|(file, _)| file.write_all(line.as_bytes()))
        {
            *self = Journal::without_file(std::mem::take(&mut self.entries), &error);
        }
    }

    pub(super) fn remove(self) {
        if let Some(Err(error)) = self.file.map(|(_, path)| fs::remove_file(path)) {
            note(format!(
                "cannot forget this tournament ({error}); to play it again, add --afresh"
            ));
        }
    }

    fn without_file(entries: Vec<Entry>, cause: &io::Error) -> Journal {
        note(format!(
            "if this tournament is stopped it cannot go on, as its games cannot be kept: {cause}"
        ));
        Journal { entries, file: None }
    }

    fn read(event: &mut RoundRobin, given_seed: Option<u64>, afresh: bool) -> io::Result<Journal> {
        let folder = Store::open().path("tournaments")?;
        fs::create_dir_all(&folder)?;
        let path = folder.join(format!("{:016x}.jsonl", fingerprint(event.clone(), given_seed)));
        let mut file = File::options().read(true).append(true).create(true).open(&path)?;
        file.try_lock().map_err(|_| io::Error::other("it is being played elsewhere too"))?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        // A kill can leave half a line.
        bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let mut lines = bytes.split(|&byte| byte == b'\n');
        let seed =
            lines.next().and_then(|line| serde_json::from_slice(line).ok()).filter(|_| !afresh);

        let mut entries: Vec<Entry> = Vec::new();
        if let Some(seed) = seed {
            file.set_len(bytes.len() as u64)?;
            event.terms.seed = seed;
            entries.extend(lines.filter_map(|line| serde_json::from_slice(line).ok()));
        } else {
            file.set_len(0)?;
            file.write_all(format!("{}\n", event.terms.seed).as_bytes())?;
        }
        let mut seen = HashSet::new();
        entries.retain(|Entry { pair: [a, b], number, forfeit, .. }| {
            let is_theirs = forfeit
                .iter()
                .flat_map(|it| [it.player, it.opponent])
                .all(|it| it == *a || it == *b);
            a < b
                && *b < event.contestants.len()
                && (1..=event.terms.games).contains(number)
                && is_theirs
                && seen.insert((*a, *b, *number))
        });
        Ok(Journal { entries, file: Some((file, path)) })
    }
}

/// All that decides the games. Paths may be relative, so the working folder is a part of that.
fn fingerprint(mut event: RoundRobin, given_seed: Option<u64>) -> u64 {
    (event.terms.seed, event.terms.concurrency) = (0, 0);
    let mut hasher = DefaultHasher::new();
    (format!("{event:?}"), given_seed, std::env::current_dir().ok()).hash(&mut hasher);
    hasher.finish()
}
