//! Players who go on playing while something breaks, and remember what they were told.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use fastrand::Rng;
use serde_json::json;

use crate::client::{Client, Game, ply};
use crate::process::eventually;

const PLAYERS: usize = 6;
/// No line can be made on it before it is all but full, so the games last.
const BOARD: &str = "26,26,26";

#[derive(Default)]
struct Shared {
    servers: Mutex<Vec<Client>>,
    acknowledged: AtomicUsize,
    stop: AtomicBool,
}

pub(crate) struct Crowd {
    shared: Arc<Shared>,
    pub(crate) games: Vec<Game>,
    players: Vec<JoinHandle<usize>>,
}

/// The cell for each ply: along the rows, each row shifted so that no column is one side's.
fn cell(ply: usize) -> String {
    let (row, column) = (ply / 26, (ply + ply / 52) % 26);
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

impl Crowd {
    /// Each move goes to any of `servers`, which must have no rate limit.
    pub(crate) fn start(servers: &[&Client]) -> Crowd {
        let games = (0..PLAYERS).map(|_| servers[0].pair(BOARD)).collect();
        let mut crowd = Crowd { shared: Arc::default(), games, players: Vec::new() };
        crowd.move_to(servers);
        for (seed, game) in (0..).zip(crowd.games.clone()) {
            let shared = crowd.shared.clone();
            crowd.players.push(thread::spawn(move || play(&game, &shared, Rng::with_seed(seed))));
        }
        crowd.play_on();
        crowd
    }

    pub(crate) fn move_to(&self, servers: &[&Client]) {
        *self.shared.servers.lock().unwrap() = servers.iter().copied().cloned().collect();
    }

    /// Waits until some more moves have been acknowledged.
    pub(crate) fn play_on(&self) {
        let goal = self.shared.acknowledged.load(SeqCst) + 5 * PLAYERS;
        eventually("more moves", || (self.shared.acknowledged.load(SeqCst) >= goal).then_some(()));
    }

    /// Checks that `server` has each acknowledged move once and no other, and returns how many
    /// moves each game has.
    pub(crate) fn finish(mut self, server: &Client) -> Vec<usize> {
        self.play_on();
        self.shared.stop.store(true, SeqCst);
        let counts: Vec<_> = self.players.drain(..).map(|player| player.join().unwrap()).collect();
        for (game, &count) in self.games.iter().zip(&counts) {
            let state = server.state(game);
            assert_eq!(state["moves"], json!((0..count).map(cell).collect::<Vec<_>>()));
            assert_eq!(
                state["version"],
                count + 2,
                "one version for each move, the start and the join"
            );
        }
        counts
    }
}

/// Sends each move until it is acknowledged. Had one been lost, the next would be refused as stale.
fn play(game: &Game, shared: &Shared, mut rng: Rng) -> usize {
    let (route, mut played) = (format!("POST {}", game.path("/moves")), 0);
    while !shared.stop.load(SeqCst) && played < 650 {
        let answer = eventually("an answer to a move", || {
            let server = rng.choice(shared.servers.lock().unwrap().clone())?;
            let body = json!({"cell": cell(played), "ply": played});
            server.try_call(&route, game.token(played), &body).filter(|answer| answer.status != 503)
        });
        played += 1;
        assert_eq!(ply(&answer.ok()), played);
        shared.acknowledged.fetch_add(1, SeqCst);
        // Slower as the board fills, so that no game runs out however long a test takes.
        thread::sleep(Duration::from_millis((played as u64).saturating_sub(60)));
    }
    played
}
