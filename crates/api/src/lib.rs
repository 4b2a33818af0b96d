//! The JSON messages that the noughts server and its clients exchange.
