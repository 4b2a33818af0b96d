//! The threads on which the machine and the coach search.
//!
//! Each kind of work has a lane with threads of its own, so none waits behind a slower kind, and
//! the kinds that nobody waits for at the board run at a lower priority. Within a lane, clients
//! take turns.

mod fair_queue;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use noughts_api::{ErrorCode, Refusal};
use noughts_engine::{Limits, Stop};
use tokio::sync::oneshot;
use tokio::time::timeout;

use self::fair_queue::FairQueue;
use crate::quotas::Client;

const MOST_CORES: usize = 8;
const ANALYSIS_QUEUE: usize = 64;
/// However long the queue, a search keeps this much of its time.
const SHORTEST_TIME: Duration = Duration::from_millis(25);
const LONGEST_TIME: Duration = Duration::from_secs(24 * 3600);
/// How often a search that runs is held against the queue that has grown behind it.
const RECHECK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Work {
    /// The machine's move against a person, where it needs next to no search.
    QuickReply,
    Reply,
    SelfPlay,
    Hint,
    /// Work that ends by itself and is worthless if cut short, such as a puzzle or an upload.
    Fixed,
    /// A review, an overlay or a study's lines.
    Review,
}

pub(crate) struct SearchPool {
    /// In the order of [`Work`].
    lanes: [Arc<Lane>; 6],
}

/// Takes the rounds of its client when its turn comes, and its megabytes.
type Job = Box<dyn FnOnce(f64, usize) + Send>;

struct Lane {
    queue: Mutex<FairQueue<Job>>,
    has_job: Condvar,
    closed: AtomicBool,
}

impl SearchPool {
    pub(crate) fn new(machine_queue: usize) -> SearchPool {
        let cores = thread::available_parallelism().map_or(1, usize::from).min(MOST_CORES);
        let running = Arc::new(AtomicUsize::new(0));
        // The name, the threads that one client may use, the queue, and the niceness.
        let lanes = [
            ("quick-reply", 1, machine_queue, 0),
            ("reply", cores, machine_queue, 0),
            ("self-play", cores.div_ceil(2), machine_queue, 12),
            ("hint", cores, ANALYSIS_QUEUE, 2),
            ("fixed", cores.min(2), ANALYSIS_QUEUE, 5),
            ("review", cores, ANALYSIS_QUEUE, 10),
        ];
        let open = |(name, share, waiting, niceness): (&str, usize, _, _)| {
            let queue = Mutex::new(FairQueue::new(share + 1, waiting));
            let lane = Arc::new(Lane { queue, has_job: Condvar::new(), closed: false.into() });
            for _ in 0..=share {
                let (lane, running) = (lane.clone(), running.clone());
                // A search recurses once for each move of a line, and a line may fill the board.
                let builder = thread::Builder::new().name(name.into()).stack_size(16 << 20);
                let work = move || lane.work(&running, niceness);
                builder.spawn(work).expect("the system can start a few threads");
            }
            lane
        };
        SearchPool { lanes: lanes.map(open) }
    }

    /// How many of the machine's moves, and how many analyses, wait or run.
    pub(crate) fn lengths(&self) -> (usize, usize) {
        let length = |lanes: &[Arc<Lane>]| lanes.iter().map(|lane| lane.lock().len()).sum();
        let (moves, analyses) = self.lanes.split_at(Work::Hint as usize);
        (length(moves), length(analyses))
    }

    pub(crate) fn check_room(&self, work: Work, client: Client) -> Result<(), Refusal> {
        if self.lanes[work as usize].lock().has_room(client) {
            return Ok(());
        }
        let message = "the machine has too much to think about; try again in a moment";
        Err(Refusal::new(ErrorCode::Busy, message).with_retry_after(2))
    }

    /// Runs `job` so that it ends `time` from now. With others behind it, it gets only a share of
    /// that, so a crowd meets a quicker machine and not a longer wait. Dropping the future stops it.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: Work,
        client: Client,
        time: Duration,
        job: impl FnOnce(&Limits) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.check_room(work, client)?;
        let time = time.min(LONGEST_TIME);
        let (lane, asked, stop) = (&*self.lanes[work as usize], Instant::now(), Stop::default());
        let share = move |started: Instant, rounds: f64| match work {
            Work::Fixed => time,
            _ => time.saturating_sub(started - asked).div_f64(rounds).max(SHORTEST_TIME).min(time),
        };
        let ((start, start_seen), (answer, mut answered)) =
            (oneshot::channel(), oneshot::channel());
        let limits = Limits::default().with_stop(stop.clone());
        let job: Job = Box::new(move |rounds, megabytes| {
            let started = Instant::now();
            let _ = start.send((started, rounds));
            let limits = limits.with_time(share(started, rounds)).with_memory_mb(megabytes);
            let _ = answer.send(job(&limits));
        });
        let ticket = Ticket { number: lane.lock().push(client, job), lane, client, stop };
        lane.has_job.notify_one();

        let failed = |_| Refusal::new(ErrorCode::Other, "the search failed; try again");
        let (started, first_rounds) = start_seen.await.map_err(failed)?;
        loop {
            if let Ok(answer) = timeout(RECHECK, &mut answered).await {
                return answer.map_err(failed);
            }
            let rounds = lane.lock().rounds(client);
            if rounds > first_rounds && started.elapsed() >= share(started, rounds) {
                ticket.stop.stop();
            }
        }
    }
}

impl Drop for SearchPool {
    fn drop(&mut self) {
        for lane in &self.lanes {
            let _no_thread_is_about_to_wait = lane.lock();
            lane.closed.store(true, Relaxed);
            lane.has_job.notify_all();
        }
    }
}

impl Lane {
    fn work(&self, running: &AtomicUsize, niceness: i32) {
        give_way(niceness);
        let mut queue = self.lock();
        while !self.closed.load(Relaxed) {
            let Some((client, job)) = queue.start() else {
                queue = self.has_job.wait(queue).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let rounds = queue.rounds(client);
            drop(queue);
            let megabytes = table_size(running.fetch_add(1, Relaxed));
            if catch_unwind(AssertUnwindSafe(|| job(rounds, megabytes))).is_err() {
                tracing::error!("a search panicked");
            }
            running.fetch_sub(1, Relaxed);
            queue = self.lock();
            queue.finish(client);
        }
    }

    fn lock(&self) -> MutexGuard<'_, FairQueue<Job>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The megabytes for a search that starts while `others` run. The nth oldest of those that run saw
/// at least n - 1 others, so together they take at most 32 + 24 + 16 + 12 + ...
fn table_size(others: usize) -> usize {
    (48 / (others + 1)).clamp(2, 32)
}

/// Lets other threads run first. Elsewhere than on Linux this call would slow the whole process.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn give_way(niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(niceness);
}

/// Dropping it takes a job out of the queue, or stops it.
struct Ticket<'a> {
    lane: &'a Lane,
    client: Client,
    number: u64,
    stop: Stop,
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.stop.stop();
        self.lane.lock().cancel(self.client, self.number);
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use futures_util::FutureExt;
    use futures_util::future::join_all;

    use super::*;

    const LONG: Duration = Duration::from_secs(3600);
    const HEAVY: Client = Client::NOBODY;

    fn until_stopped(limits: &Limits) {
        while !limits.stop.is_stopped() {
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[tokio::test]
    async fn a_client_who_fills_every_lane_is_refused_and_holds_up_nobody() {
        use Work::*;
        let (pool, other) = (SearchPool::new(1), IpAddr::from([192, 0, 2, 1]).into());
        let mut endless = Vec::new();
        for work in [QuickReply, Reply, SelfPlay, Hint, Fixed, Review] {
            while pool.check_room(work, HEAVY).is_ok() {
                let mut job = Box::pin(pool.run(work, HEAVY, LONG, until_stopped));
                assert!((&mut job).now_or_never().is_none());
                endless.push(job);
            }
            assert_eq!(
                pool.run(work, HEAVY, LONG, |_| ()).await.unwrap_err().code,
                ErrorCode::Busy
            );
            let time = pool.run(work, other, LONG, |limits| limits.time).await.unwrap();
            assert!(time > Some(LONG * 9 / 10), "{work:?}");
        }
    }

    #[tokio::test]
    async fn a_search_is_stopped_early_when_a_queue_grows_behind_it() {
        let pool = SearchPool::new(1);
        let (started, has_started) = oneshot::channel();
        let first = pool.run(Work::Review, HEAVY, Duration::from_secs(2), |limits| {
            let _ = started.send(());
            until_stopped(limits);
        });
        let crowd = async {
            has_started.await.unwrap();
            join_all((0..60).map(|_| pool.run(Work::Review, HEAVY, LONG, until_stopped))).await
        };
        tokio::select! {
            first = first => first.unwrap(),
            _ = crowd => panic!("the crowd's searches have no end"),
        }
    }

    #[tokio::test]
    async fn a_job_that_is_dropped_or_panics_frees_its_thread() {
        let pool = SearchPool::new(9);
        assert!(pool.run(Work::QuickReply, HEAVY, LONG, until_stopped).now_or_never().is_none());
        assert!(pool.run(Work::QuickReply, HEAVY, LONG, |_| panic!("on purpose")).await.is_err());
        assert_eq!(pool.run(Work::QuickReply, HEAVY, LONG, |_| 7).await, Ok(7));
    }
}
