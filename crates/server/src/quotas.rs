//! How much one client may ask for, and how much may be open at once.
//!
//! A classroom shares one address, so each quota is sized for 30 quick pupils together.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::num::NonZeroU32;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use noughts_api::{ErrorCode, Refusal};
use tokio::sync::Semaphore;
use tokio::time::timeout;

pub(crate) const SOCKETS_PER_CLIENT: usize = 256;
pub(crate) const CONNECTIONS_PER_CLIENT: usize = 1024;
/// Uploads and long lists, each of which is held in memory until it has been read.
pub(crate) const TRANSFERS_PER_CLIENT: usize = 32;
pub(crate) const TRANSFERS: usize = 4 * TRANSFERS_PER_CLIENT;
pub(crate) const SEEKS_PER_CLIENT: usize = 64;
pub(crate) const SEEKS: usize = 16 * SEEKS_PER_CLIENT;
const READS_AT_ONCE: usize = 12;
/// A read that takes longer is waiting for something, such as a search, and lets the next begin.
const READ_TIME: Duration = Duration::from_millis(250);

/// An IPv4 address, or an IPv6 /64: one subscriber is given at least that many addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Client(IpAddr);

impl Client {
    /// Stands for whoever caused the work that a server finds left undone.
    pub(crate) const NOBODY: Client = Client(IpAddr::V4(Ipv4Addr::UNSPECIFIED));
}

impl From<IpAddr> for Client {
    fn from(address: IpAddr) -> Self {
        Client(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Activity {
    NewGame,
    /// A move, or any other change to a game.
    Move,
    Analysis,
    Upload,
    /// Looking up a tournament by its code.
    Code,
    /// Entering a tournament, which can lead to a game in each of its rounds.
    Entry,
}

impl Activity {
    const ALL: [Activity; 6] = [
        Activity::NewGame,
        Activity::Move,
        Activity::Analysis,
        Activity::Upload,
        Activity::Code,
        Activity::Entry,
    ];

    /// Its name in a refusal, how many are allowed a second, and how many at once.
    fn quota(self) -> (&'static str, u32, u32) {
        match self {
            Activity::NewGame => ("new games", 6, 180),
            Activity::Move => ("moves", 120, 1200),
            Activity::Analysis => ("requests for analysis", 100, 600),
            Activity::Upload => ("uploads", 2, 90),
            Activity::Code => ("tournament codes", 60, 1200),
            Activity::Entry => ("entries to tournaments", 1, 1200),
        }
    }
}

/// A leaky bucket for each client and activity.
pub(crate) struct Rates {
    limiters: Option<[DefaultKeyedRateLimiter<Client>; Activity::ALL.len()]>,
    readers: Mutex<HashMap<Client, Arc<Semaphore>>>,
}

impl Rates {
    pub(crate) fn new(enforced: bool) -> Rates {
        let limiter = |activity: Activity| {
            let (_, each_second, burst) = activity.quota();
            let count = |count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN);
            RateLimiter::keyed(Quota::per_second(count(each_second)).allow_burst(count(burst)))
        };
        Rates { limiters: enforced.then(|| Activity::ALL.map(limiter)), readers: Mutex::default() }
    }

    pub(crate) fn charge(&self, client: Client, activity: Activity) -> Result<(), Refusal> {
        let Some(limiters) = &self.limiters else { return Ok(()) };
        let limiter = &limiters[activity as usize];
        limiter.check_key(&client).map_err(|until| {
            let seconds = until.wait_time_from(limiter.clock().now()).as_secs() + 1;
            let (name, ..) = activity.quota();
            let message = format!("too many {name} from your address; try again in {seconds} s");
            Refusal::new(ErrorCode::TooFast, message).with_retry_after(seconds)
        })
    }

    /// Reads are never refused. One client's wait for each other, so that however many connections
    /// it has, another's request finds only a few ahead of it.
    pub(crate) async fn in_turn<T>(&self, client: Client, read: impl Future<Output = T>) -> T {
        let mut read = pin!(read);
        if self.limiters.is_some() {
            let new = || Arc::new(Semaphore::new(READS_AT_ONCE));
            let readers = lock(&self.readers).entry(client).or_insert_with(new).clone();
            let _turn = readers.acquire().await;
            if let Ok(answer) = timeout(READ_TIME, &mut read).await {
                return answer;
            }
        }
        read.await
    }

    /// Drops the buckets that have run dry, which would otherwise pile up for good.
    pub(crate) fn forget_idle_clients(&self) {
        lock(&self.readers).retain(|_, readers| Arc::strong_count(readers) > 1);
        for limiter in self.limiters.iter().flatten() {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// Counts things that stay open, in all and for each client, and refuses those past a limit.
pub(crate) struct Counter {
    things: &'static str,
    pub(crate) most: usize,
    most_per_client: usize,
    counts: Arc<Mutex<Counts>>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_client: HashMap<Client, usize>,
}

/// One counted thing. Dropping it frees its permit.
pub(crate) struct Permit {
    client: Option<Client>,
    counts: Arc<Mutex<Counts>>,
}

impl Counter {
    pub(crate) fn new(things: &'static str, most: usize, per_client: Option<usize>) -> Counter {
        let most_per_client = per_client.unwrap_or(usize::MAX);
        Counter { things, most, most_per_client, counts: Arc::default() }
    }

    /// With no `client`, as for a proxy, only the total is limited.
    pub(crate) fn admit(&self, client: Option<Client>) -> Result<Permit, Refusal> {
        let (mut counts, things) = (lock(&self.counts), self.things);
        if counts.total >= self.most {
            let message = format!("the server has no room for more {things}; try again shortly");
            return Err(Refusal::new(ErrorCode::Busy, message).with_retry_after(5));
        }
        if let Some(client) = client {
            let held = counts.by_client.entry(client).or_default();
            if *held >= self.most_per_client {
                let message = format!("your address has {held} {things} open; close some first");
                return Err(Refusal::new(ErrorCode::TooFast, message).with_retry_after(5));
            }
            *held += 1;
        }
        counts.total += 1;
        Ok(Permit { client, counts: self.counts.clone() })
    }

    pub(crate) fn total(&self) -> usize {
        lock(&self.counts).total
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        counts.total -= 1;
        if let Some(client) = self.client
            && let Some(held) = counts.by_client.get_mut(&client)
        {
            *held -= 1;
            if *held == 0 {
                counts.by_client.remove(&client);
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(address: &str) -> Client {
        address.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn one_ipv6_network_is_one_client() {
        assert_eq!(client("2001:db8::1"), client("2001:db8::ffff:2"));
        assert_ne!(client("2001:db8::1"), client("2001:db8:0:1::1"));
        assert_eq!(client("::ffff:192.0.2.1"), client("192.0.2.1"));
    }

    #[test]
    fn a_client_that_has_left_takes_no_memory() {
        let counter = Counter::new("sockets", 10, Some(1));
        let permit = counter.admit(Some(client("192.0.2.1"))).unwrap();
        assert!(counter.admit(Some(client("192.0.2.1"))).is_err());
        drop(permit);
        assert_eq!(counter.total(), 0);
        assert!(lock(&counter.counts).by_client.is_empty());
    }

    #[test]
    fn a_flood_of_analysis_costs_no_moves_and_no_other_client_anything() {
        let (rates, flooder) = (Rates::new(true), client("192.0.2.1"));
        let refusal = (0..100_000).find_map(|_| rates.charge(flooder, Activity::Analysis).err());
        assert_eq!(refusal.unwrap().retry_after, Some(1));
        assert!(rates.charge(flooder, Activity::Move).is_ok());
        assert!(rates.charge(client("192.0.2.2"), Activity::Analysis).is_ok());
    }
}
