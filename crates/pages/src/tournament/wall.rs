//! The page for a projector: the code, the table and the boards, all on one screen.

use std::collections::HashSet;

use askama::Template;
use noughts_api::tournament::Pairing;
use noughts_play::Moment;
use noughts_rules::Mark;

use super::Found;
use crate::Host;
use crate::frame::Frame;
use crate::response::{Reply, html};
use crate::sketch::Sketch;
use crate::visit::Visit;

/// More than these could not be read from the back of a room.
const MOST_BOARDS: usize = 20;
const MOST_LINES: usize = 40;
/// More lines than this go in two columns.
const LINES_IN_A_COLUMN: usize = 16;

#[derive(Template)]
#[template(path = "tournament/wall.html")]
struct Wall {
    frame: Frame,
    found: Found,
    boards: Vec<LiveBoard>,
}

struct LiveBoard {
    sketch: Sketch,
    players: [(Mark, String); 2],
    score: Option<&'static str>,
}

impl Wall {
    fn lines(&self) -> usize {
        self.found.it.standings.len().min(MOST_LINES)
    }

    fn table_columns(&self) -> usize {
        1 + usize::from(self.lines() > LINES_IN_A_COLUMN)
    }

    fn table_rows(&self) -> usize {
        self.lines().div_ceil(self.table_columns()).max(LINES_IN_A_COLUMN / 2)
    }

    /// The boards fill a space that is a little wider than it is high.
    fn board_columns(&self) -> usize {
        (self.boards.len() * 3 / 2).saturating_sub(1).isqrt().min(4) + 1
    }

    fn board_rows(&self) -> usize {
        self.boards.len().div_ceil(self.board_columns())
    }
}

/// The latest game of each pair, leaders first. Where there are too many, finished ones give way.
fn chosen(found: &Found) -> Vec<&Pairing> {
    let games: Vec<_> =
        found.pairings(None).filter(|it| it.game.is_some() && !found.is_over()).collect();
    let mut seen = HashSet::new();
    let latest = |first: &&Pairing| games.iter().copied().rfind(|it| it.has(&first.x));
    let mut games: Vec<_> = games
        .iter()
        .filter(|it| seen.insert(it.o.as_ref().min(Some(&it.x))))
        .filter_map(latest)
        .collect();
    while games.len() > MOST_BOARDS {
        games.remove(games.iter().rposition(|it| it.result.is_some()).unwrap_or(games.len() - 1));
    }
    games
}

pub(super) async fn show(visit: &Visit<'_, impl Host>, found: Found) -> Reply {
    let pairings = chosen(&found);
    let ids: Vec<_> = pairings.iter().filter_map(|it| it.game).collect();
    let mut boards = Vec::new();
    for state in visit.host.states(&ids).await? {
        let Some(pairing) = pairings.iter().find(|it| it.game == Some(state.id)) else { continue };
        // The pairing's `x` comes first, as in its score, even once swap2 has given them O.
        let opener = state.live_game(Moment::ZERO).actor(0);
        let opponent = pairing.o.iter().map(ToString::to_string).collect();
        boards.push(LiveBoard {
            sketch: Sketch::whole(&state.position()),
            players: [(opener, pairing.x.to_string()), (opener.other(), opponent)],
            score: pairing.result.map(|_| pairing.score()),
        });
    }
    let frame = found.frame(visit, found.address("/wall"), None, false);
    Ok(html(&Wall { frame, found, boards }))
}
