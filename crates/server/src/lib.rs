//! The web server of noughts.
