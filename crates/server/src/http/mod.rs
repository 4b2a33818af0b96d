//! Connections, routes, and what every request passes through.

mod api;
mod connections;
mod extract;
mod guard;
mod live;
mod monitoring;
mod openapi;
mod pages;
mod players;
mod refused;
mod router;
mod stream;
mod studies;
mod tournament_pages;
mod tournaments;

pub(crate) use self::connections::accept;
