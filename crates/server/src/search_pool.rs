//! The threads on which the machine and the coach think.
//!
//! The pool has three lanes, each with its own threads and a bounded queue, so that no kind of
//! work waits behind a slower kind: the levels that do not search, those that do, and analysis.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use noughts_api::{ErrorCode, Refusal};
use noughts_engine::{Limits, Stop};
use noughts_rules::Level;
use tokio::sync::oneshot;

const MOST_THREADS: usize = 8;
/// Enough that a long review or two leaves threads free for hints.
const FEWEST_ANALYSIS_THREADS: usize = 4;
const ANALYSIS_QUEUE: usize = 64;
const MEMORY_MB: usize = 32;
/// However long the queue, a search keeps this much of its time.
const SHORTEST_TIME: Duration = Duration::from_millis(25);

pub(crate) struct SearchPool {
    quick: Lane,
    searching: Lane,
    pub(crate) analysis: Lane,
}

impl SearchPool {
    pub(crate) fn new(machine_queue: usize) -> SearchPool {
        let cores = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let analysts = cores.max(FEWEST_ANALYSIS_THREADS);
        SearchPool {
            quick: Lane::new("machine-quick", 1, machine_queue, || ()),
            searching: Lane::new("machine", cores, machine_queue, || ()),
            analysis: Lane::new("analysis", analysts, ANALYSIS_QUEUE, give_way),
        }
    }

    pub(crate) fn lane(&self, level: Level) -> &Lane {
        if level <= Level::Medium { &self.quick } else { &self.searching }
    }

    /// The machine's moves that wait or are being thought about.
    pub(crate) fn moves_pending(&self) -> usize {
        self.quick.pending() + self.searching.pending()
    }
}

/// Lets every other thread run first. Elsewhere than on Linux this call would slow the whole
/// process, so there analysis only has threads of its own.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

/// Takes the number of jobs that were waiting for each thread when its turn came.
type Job = Box<dyn FnOnce(usize) + Send>;

pub(crate) struct Lane {
    jobs: mpsc::Sender<Job>,
    /// Jobs that wait or run.
    pending: Arc<AtomicUsize>,
    capacity: usize,
}

impl Lane {
    fn new(name: &str, threads: usize, queue: usize, prepare: fn()) -> Lane {
        let (jobs, waiting) = mpsc::channel::<Job>();
        let (waiting, pending) = (Arc::new(Mutex::new(waiting)), Arc::new(AtomicUsize::new(0)));
        for _ in 0..threads {
            let (waiting, pending) = (waiting.clone(), pending.clone());
            let work = move || {
                prepare();
                let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).recv();
                while let Ok(job) = next() {
                    let backlog = (pending.load(Ordering::Relaxed) - 1) / threads;
                    if catch_unwind(AssertUnwindSafe(|| job(backlog))).is_err() {
                        tracing::error!("a search panicked");
                    }
                    pending.fetch_sub(1, Ordering::Relaxed);
                }
            };
            // A search recurses once for each move of a line, and a line may fill the board.
            let builder = thread::Builder::new().name(name.into()).stack_size(16 << 20);
            builder.spawn(work).expect("the system can start a few threads");
        }
        Lane { jobs, pending, capacity: threads.saturating_add(queue) }
    }

    pub(crate) fn pending(&self) -> usize {
        self.pending.load(Ordering::Relaxed)
    }

    pub(crate) fn is_half_full(&self) -> bool {
        self.pending() >= self.capacity.div_ceil(2)
    }

    pub(crate) fn check_room(&self) -> Result<(), Refusal> {
        if self.pending() < self.capacity { Ok(()) } else { Err(busy()) }
    }

    /// Runs `job` for up to `time`. While others wait it gets a share of that, so a crowd meets a
    /// quicker machine and not a longer queue. Dropping the future stops the job.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        time: Duration,
        job: impl FnOnce(&Limits) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let take_place = |taken: usize| (taken < self.capacity).then_some(taken + 1);
        let place = self.pending.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take_place);
        place.map_err(|_| busy())?;

        let (answer, answered) = oneshot::channel();
        let stop = StopOnDrop(Stop::default());
        let limits = Limits::default().with_memory_mb(MEMORY_MB).with_stop(stop.0.clone());
        // If the lane has closed, `answer` is dropped with the job, and that is reported below.
        let _ = self.jobs.send(Box::new(move |backlog| {
            if !limits.stop.is_stopped() {
                let share = time.div_f64(1.0 + backlog as f64).max(SHORTEST_TIME).min(time);
                let _ = answer.send(job(&limits.with_time(share)));
            }
        }));
        answered.await.map_err(|_| Refusal::new(ErrorCode::Other, "the search failed; try again"))
    }
}

fn busy() -> Refusal {
    let message = "the machine has too much to think about; try again in a moment";
    Refusal::new(ErrorCode::Busy, message).with_retry_after(2)
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    const LONG: Duration = Duration::from_secs(3600);

    fn until_stopped(limits: &Limits) {
        while !limits.stop.is_stopped() {
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[tokio::test]
    async fn a_full_lane_of_analysis_refuses_more_and_holds_up_no_move() {
        let pool = SearchPool::new(1);
        let mut analyses = Vec::new();
        while pool.analysis.check_room().is_ok() {
            let mut analysis = Box::pin(pool.analysis.run(LONG, until_stopped));
            assert!((&mut analysis).now_or_never().is_none());
            analyses.push(analysis);
        }
        let refusal = pool.analysis.run(LONG, |_| ()).await.unwrap_err();
        assert_eq!(refusal.code, ErrorCode::Busy);
        for level in [Level::Easy, Level::Best] {
            assert_eq!(pool.lane(level).run(LONG, |limits| limits.time).await, Ok(Some(LONG)));
        }
    }

    #[tokio::test]
    async fn a_job_that_is_dropped_or_panics_frees_its_thread() {
        let lane = Lane::new("test", 1, 2, || ());
        assert!(lane.run(LONG, until_stopped).now_or_never().is_none());
        assert!(lane.run(LONG, |_| panic!("on purpose")).await.is_err());
        assert_eq!(lane.run(LONG, |_| 7).await, Ok(7));
    }
}
