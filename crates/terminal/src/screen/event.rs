use ratatui::crossterm::event;

/// What ends the program's sleep.
#[derive(Debug)]
pub(super) enum Event {
    Input(event::Event),
    /// Another thread has news.
    Wake,
    /// The terminal has gone, or a signal asks the program to end.
    Closed,
}
