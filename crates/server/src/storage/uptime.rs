//! The time by which games' clocks run: the database's own clock, less all the time in which no
//! server was using the database.
//!
//! While any clock runs, the servers leave a heartbeat in the table `uptime`. Whichever finds a
//! long gap since the last beat adds it to the downtime. That stops every clock for the length of
//! the gap, and rewrites no game.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use noughts_play::Moment;

use super::connection::{Connection, Fault, Pool, Value};
use super::row::millis;
use super::sql;

pub(crate) const HEARTBEAT: Duration = Duration::from_millis(200);
/// A longer gap is downtime. A shorter one may be just a busy computer.
const OUTAGE: Duration = Duration::from_secs(1);
/// A server that starts has better reason to think that none ran.
const OUTAGE_AT_START: Duration = Duration::from_millis(500);
/// A reading can lag by this much on its way from the database.
const LAG: Duration = Duration::from_millis(200);

pub(super) struct Uptime {
    pool: Pool,
    /// The uptime at the last beat, and when that was.
    reading: Mutex<(Duration, Instant)>,
}

impl Uptime {
    pub(super) async fn start(pool: Pool) -> Result<Uptime, Fault> {
        let uptime = beat(&mut pool.acquire().await?, OUTAGE_AT_START).await?;
        Ok(Uptime { pool, reading: Mutex::new((uptime, Instant::now())) })
    }

    /// It stands still once the last beat is so old that this may be an outage.
    pub(super) fn now(&self) -> Moment {
        let (uptime, taken) = *self.reading();
        // Clocks are stored to the millisecond, so a finer time would be rounded off at each move.
        Moment::from_millis((uptime + taken.elapsed().min(OUTAGE)).as_millis() as u64)
    }

    pub(super) async fn beat(&self) -> Result<(), Fault> {
        let read = beat(&mut self.pool.acquire().await?, OUTAGE).await?;
        let (mut reading, now) = (self.reading(), Instant::now());
        let expected = reading.0 + (now - reading.1);
        let only_lags = read < expected && expected - read < LAG;
        *reading = (if only_lags { expected } else { read }, now);
        Ok(())
    }

    /// No move may be judged before any outage has been counted.
    pub(super) async fn catch_up(&self) -> Result<(), Fault> {
        let is_stale = self.reading().1.elapsed() >= OUTAGE;
        if is_stale { self.beat().await } else { Ok(()) }
    }

    fn reading(&self) -> MutexGuard<'_, (Duration, Instant)> {
        self.reading.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Returns the uptime. While no clock runs it writes nothing, so an idle server's disk can rest.
async fn beat(connection: &mut Connection, outage: Duration) -> Result<Duration, Fault> {
    let outage = millis(outage);
    loop {
        let (now, seen_at, mut downtime, any_clock): (i64, i64, i64, bool) =
            connection.fetch_one(sql::READ_UPTIME, &[]).await?;
        let mut gap = now - seen_at;
        if any_clock && gap.abs() >= millis(HEARTBEAT) / 2 {
            if gap > outage {
                // The first clock after a time with none finds an old beat, but is itself new.
                let (changed_at,): (Option<i64>,) =
                    connection.fetch_one(sql::LAST_TIMED_CHANGE, &[]).await?;
                gap = (now - changed_at.unwrap_or(now)).clamp(0, gap);
            }
            // A gap below zero means that the computer's clock was set back.
            if gap.abs() > outage {
                downtime += gap;
            }
            let values = [now, downtime, seen_at].map(Value::Number);
            if connection.execute(sql::BEAT, &values).await? == 0 {
                // Another server's beat came first.
                continue;
            }
        }
        return Ok(Duration::from_millis(u64::try_from(now - downtime).unwrap_or(0)));
    }
}
