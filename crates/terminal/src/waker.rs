use std::fmt;
use std::sync::{Arc, OnceLock};

/// Lets other threads wake the view, once there is one. Its clones share the view.
#[derive(Clone, Default)]
pub(crate) struct Waker(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Waker {
    pub(crate) fn set(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    /// Wakes the view of `other`.
    pub(crate) fn forward_to(&self, other: &Waker) {
        let other = other.clone();
        self.set(move || other.wake());
    }

    pub(crate) fn wake(&self) {
        self.0.get().into_iter().for_each(|wake| wake());
    }
}

impl fmt::Debug for Waker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Waker")
    }
}
