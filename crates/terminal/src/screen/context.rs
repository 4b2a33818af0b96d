//! What every screen shares.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::event::Event;
use crate::online::{Bulletin, Follower, Seeker};
use crate::setup::Setup;
use crate::store::Settings;

pub(super) struct Context {
    pub(super) setup: Setup,
    pub(super) settings: Settings,
    pub(super) now: Instant,
    /// Where the list of files starts.
    pub(super) folder: PathBuf,
    /// Shown across the screen until the next key.
    pub(super) notices: Vec<String>,
    /// Set by a screen, for the bell and the guard against a held key.
    pub(super) game_ended: bool,
    /// When the next frame is due. With none, the program sleeps until something happens.
    pub(super) alarm: Option<Instant>,
    /// The wait for an opponent, or why it has failed.
    pub(super) seeker: Option<Result<Seeker, String>>,
    /// The tournament that is followed, and the latest word on it.
    pub(super) tournament: Option<(Follower, Bulletin)>,
    started: Instant,
    pub(super) events: Sender<Event>,
}

impl Context {
    pub(super) fn new(mut setup: Setup, events: Sender<Event>) -> Context {
        let (settings, now) = (setup.store.settings(), Instant::now());
        let (notices, alarm) = (Vec::new(), events.clone());
        setup.waker.set(move || drop(alarm.send(Event::Wake)));
        Context {
            setup,
            settings,
            now,
            folder: std::env::current_dir().unwrap_or_default(),
            notices,
            game_ended: false,
            alarm: None,
            seeker: None,
            tournament: None,
            started: now,
            events,
        }
    }

    pub(super) fn change_settings(&mut self, edit: impl FnOnce(&mut Settings)) {
        let old = self.settings.clone();
        edit(&mut self.settings);
        if self.settings != old {
            self.setup.store.save_settings(&old, &self.settings);
        }
    }

    pub(super) fn wake_in(&mut self, delay: Duration) {
        let due = self.now + delay;
        self.alarm = Some(self.alarm.map_or(due, |alarm| alarm.min(due)));
    }

    /// `text` with dots after it that come and go while something is awaited.
    pub(super) fn busy(&mut self, text: &str) -> String {
        const BEAT_MS: u64 = 300;
        if !self.settings.animation {
            return format!("{text}...");
        }
        self.wake_in(Duration::from_millis(BEAT_MS));
        let beat = (self.now - self.started).as_millis() / u128::from(BEAT_MS) % 3;
        format!("{text}{}", [".\u{a0}\u{a0}", "..\u{a0}", "..."][beat as usize])
    }
}
