//! Unfinished games. Each running copy writes a file of its own, so none can spoil another's.

use noughts_play::{Player, Seat, SeriesScore, Situation};
use noughts_rules::Outcome;
use noughts_rules::record::{self, ReadOptions, Record};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::folder::{GAMES, Store};
use crate::session::Session;

/// How many unfinished games are kept. The oldest goes when another is begun.
pub(super) const KEPT: usize = 50;

/// Pairs are indexed by seat, which a player keeps when the marks change hands.
#[derive(Serialize, Deserialize)]
struct StoredGame {
    players: [Option<Player>; 2],
    /// Whether the second seat holds X.
    swapped: bool,
    /// The games before this one.
    wins: [u32; 2],
    draws: u32,
    /// How this game last ended, before someone played on from an earlier move.
    ending: Option<Outcome>,
    #[serde(serialize_with = "write_sgf", deserialize_with = "read_sgf")]
    sgf: Record,
}

impl From<&Session> for StoredGame {
    fn from(session: &Session) -> StoredGame {
        let Situation { players, x_seat, earlier, result, .. } = session.live().situation().clone();
        let (SeriesScore { wins, draws }, swapped) = (earlier, x_seat == Seat::Second);
        StoredGame { players, swapped, wins, draws, ending: result, sgf: session.record() }
    }
}

impl From<StoredGame> for Session {
    fn from(StoredGame { players, swapped, wins, draws, ending, sgf }: StoredGame) -> Session {
        let (x_seat, earlier) = (Seat::BOTH[usize::from(swapped)], SeriesScore { wins, draws });
        let new = Situation::new(players.map(|it| it.or(Some(Player::Person(None)))), true);
        Session::resume(sgf, Situation { x_seat, earlier, result: ending, ..new })
    }
}

fn write_sgf<S: Serializer>(record: &Record, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&record.clone().lightened().to_sgf())
}

fn read_sgf<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Record, D::Error> {
    let mut options = ReadOptions::default();
    options.any_position = true;
    let loaded = record::read(String::deserialize(deserializer)?.as_bytes(), options);
    loaded.map(|loaded| loaded.record).map_err(serde::de::Error::custom)
}

/// A session that keeps its game and its result in the store.
#[derive(Clone, Debug)]
pub struct KeptSession {
    pub(crate) session: Session,
    file: String,
    /// The file that holds this game now, which is another's until the first change.
    held_in: Option<String>,
    /// Whether this game is in the lifetime scores. Only its first ending counts there.
    scored: bool,
}

impl From<Session> for KeptSession {
    fn from(session: Session) -> Self {
        let file = format!("{GAMES}/{:016x}.json", fastrand::u64(..));
        KeptSession { scored: session.first_result().is_some(), session, file, held_in: None }
    }
}

impl KeptSession {
    /// Brings the store up to date. Call it after each change. Returns what a result has done to
    /// the strength of `auto`.
    pub(crate) fn keep(&mut self, store: &mut Store) -> Option<String> {
        let ending = self.session.first_result();
        let was_scored = std::mem::replace(&mut self.scored, ending.is_some());
        let climb = ending.filter(|_| !was_scored).and_then(|outcome| {
            store.add_result(&self.session, outcome);
            let own = self
                .session
                .follows()
                .filter(|_| !self.session.is_continued() && !self.session.game().is_set_up())?;
            let variant = self.session.game().variant();
            Some(store.change_progress(|progress| progress.record_game(variant, own, outcome)))
        });
        self.keep_game(store);
        climb
    }

    fn keep_game(&mut self, store: &mut Store) {
        let begun = !self.session.game().main_line().is_empty();
        if !begun || self.session.live().is_finished() || self.session.people().is_empty() {
            self.held_in.take().inspect(|file| store.remove(file));
            return;
        }
        let _lock = store.lock();
        if store.write(&self.file, StoredGame::from(&self.session)) {
            match self.held_in.replace(self.file.clone()) {
                Some(old) if old != self.file => store.remove(&old),
                Some(_) => {}
                None => store
                    .latest_files(GAMES, ".json")
                    .iter()
                    .skip(KEPT)
                    .for_each(|old| store.remove(old)),
            }
        }
    }
}

impl Store {
    /// The unfinished game that was played last.
    pub fn last_game(&mut self) -> Option<KeptSession> {
        self.unfinished_games().next()
    }

    /// The unfinished games, the latest first.
    pub(crate) fn unfinished_games(&mut self) -> impl Iterator<Item = KeptSession> {
        self.latest_files(GAMES, ".json").into_iter().filter_map(|file| {
            let session = Session::from(self.read::<StoredGame>(&file)?);
            Some(KeptSession { held_in: Some(file), ..session.into() })
        })
    }
}
