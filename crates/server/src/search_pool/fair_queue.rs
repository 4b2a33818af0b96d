//! A queue that takes its clients in turn, and refuses only those who have more than their share.

use std::collections::{HashMap, VecDeque};

use crate::quotas::Client;

pub(super) struct FairQueue<Job> {
    threads: usize,
    capacity: usize,
    clients: HashMap<Client, Account<Job>>,
    /// Counts every job that came or started, to put those in order.
    turn: u64,
}

/// One client's jobs. A client with none has no account.
struct Account<Job> {
    waiting: VecDeque<(u64, Job)>,
    running: usize,
    /// The turn at which it came, or was last served.
    since: u64,
}

impl<Job> Account<Job> {
    fn len(&self) -> usize {
        self.waiting.len() + self.running
    }
}

impl<Job> FairQueue<Job> {
    /// No client runs on all of the `threads`, so that one is free for whoever comes next.
    pub(super) fn new(threads: usize, waiting: usize) -> FairQueue<Job> {
        let capacity = threads.saturating_add(waiting);
        FairQueue { threads, capacity, clients: HashMap::new(), turn: 0 }
    }

    /// The jobs that wait or run.
    pub(super) fn len(&self) -> usize {
        self.clients.values().map(Account::len).sum()
    }

    /// A full queue still takes a client who has less than an equal share of it.
    pub(super) fn has_room(&self, client: Client) -> bool {
        let own = self.clients.get(&client).map_or(0, Account::len);
        let clients = self.clients.len() + usize::from(own == 0);
        own < self.capacity / clients || self.len() < self.capacity
    }

    /// Returns a ticket for [`FairQueue::cancel`].
    pub(super) fn push(&mut self, client: Client, job: Job) -> u64 {
        self.turn += 1;
        let new = || Account { waiting: VecDeque::new(), running: 0, since: self.turn };
        self.clients.entry(client).or_insert_with(new).waiting.push_back((self.turn, job));
        self.turn
    }

    /// Does nothing to a job that has started.
    pub(super) fn cancel(&mut self, client: Client, ticket: u64) {
        self.change(client, |account| account.waiting.retain(|(other, _)| *other != ticket));
    }

    /// Starts a job of the client who has the fewest running, and of those has waited longest.
    pub(super) fn start(&mut self) -> Option<(Client, Job)> {
        let may_start = |it: &Account<Job>| !it.waiting.is_empty() && it.running + 1 < self.threads;
        let ready = self.clients.iter_mut().filter(|(_, account)| may_start(account));
        let (&client, account) =
            ready.min_by_key(|(_, account)| (account.running, account.since))?;
        self.turn += 1;
        (account.running, account.since) = (account.running + 1, self.turn);
        account.waiting.pop_front().map(|(_, job)| (client, job))
    }

    pub(super) fn finish(&mut self, client: Client) {
        self.change(client, |account| account.running -= 1);
    }

    /// How many jobs in a row a thread must run before all of `client`'s are done: 1 with no queue.
    pub(super) fn rounds(&self, client: Client) -> f64 {
        let own = self.clients.get(&client).map_or(0, Account::len);
        // Taken in turn, each other client gets in at most as many as this one has.
        let all: usize = self.clients.values().map(|account| account.len().min(own)).sum();
        let alone = own as f64 / (self.threads - 1) as f64;
        alone.max(all as f64 / self.threads as f64).max(1.0)
    }

    fn change(&mut self, client: Client, change: impl FnOnce(&mut Account<Job>)) {
        if let Some(account) = self.clients.get_mut(&client) {
            change(account);
            if account.len() == 0 {
                self.clients.remove(&client);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    fn client(number: u8) -> Client {
        IpAddr::from([192, 0, 2, number]).into()
    }

    fn flooded() -> FairQueue<&'static str> {
        let mut queue = FairQueue::new(3, 9);
        while queue.has_room(client(1)) {
            queue.push(client(1), "heavy");
        }
        while queue.start().is_some() {}
        queue
    }

    #[test]
    fn a_client_who_fills_the_queue_leaves_room_a_thread_and_all_its_time_to_another() {
        let mut queue = flooded();
        assert_eq!(queue.len(), 12);
        assert!(queue.has_room(client(2)));
        queue.push(client(2), "light");
        assert_eq!(queue.start(), Some((client(2), "light")));
        assert_eq!([1, 2].map(|number| queue.rounds(client(number))), [6.0, 1.0]);
        assert!(!queue.has_room(client(1)));
    }

    #[test]
    fn many_clients_together_are_bounded() {
        let mut queue = flooded();
        for number in 2..=255 {
            while queue.has_room(client(number)) {
                queue.push(client(number), "more");
            }
        }
        assert_eq!(queue.len(), 35);
    }

    #[test]
    fn clients_take_turns_and_leave_nothing_behind() {
        let mut queue = FairQueue::new(2, 9);
        let tickets = [1, 1, 1, 2, 2, 3].map(|number| queue.push(client(number), number));
        queue.cancel(client(3), tickets[5]);
        let served = std::iter::from_fn(|| {
            let (client, number) = queue.start()?;
            queue.finish(client);
            Some(number)
        });
        assert_eq!(served.collect::<Vec<_>>(), [1, 2, 1, 2, 1]);
        assert!(queue.clients.is_empty());
    }
}
