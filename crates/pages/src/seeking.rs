//! "Play anyone": waiting for someone who wants the same game.

use askama::Template;
use noughts_api::Seek;
use noughts_play::wording;
use noughts_rules::{Level, Opening, Rule, Shape, TimeControl, Variant};
use serde::{Deserialize, Serialize};

use crate::Host;
use crate::address::with_query;
use crate::form::Form;
use crate::frame::{Frame, Reload};
use crate::game::view::{self, View};
use crate::response::{Reply, html, redirect};
use crate::visit::Visit;

/// The game that a person waits for.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Wish {
    game: Shape,
    rule: Rule,
    opening: Opening,
    clock: Option<TimeControl>,
    /// Set on the request that does the waiting, which is answered only after a while.
    wait: Option<bool>,
}

impl Wish {
    pub(crate) fn new(variant: Variant, clock: Option<TimeControl>) -> Wish {
        Wish {
            game: variant.shape,
            rule: variant.rule,
            opening: variant.opening,
            clock,
            wait: None,
        }
    }

    fn variant(self) -> Variant {
        Variant::new(self.game, self.rule).with_opening(self.opening)
    }

    pub(crate) fn address(self) -> String {
        with_query("/anyone", self)
    }

    /// The address that leads to a game once there is one, and until then back to the waiting page.
    pub(crate) fn waiting(self) -> String {
        Wish { wait: Some(true), ..self }.address()
    }
}

#[derive(Template)]
#[template(path = "seeking.html")]
struct WaitingPage {
    frame: Frame,
    wish: Wish,
    machine: Form,
}

pub(crate) async fn show(visit: &Visit<'_, impl Host>) -> Reply {
    let wish: Wish = visit.query()?;
    if wish.wait.is_some() {
        let mut seek = Seek::new(visit.preferences.player());
        (seek.game, seek.rule, seek.clock) = (wish.game, wish.rule, wish.clock);
        seek.opening = wish.opening;
        if let Some(state) = visit.host.seek(seek).await? {
            return Ok(redirect(&view::address(state.id)));
        }
    }
    let wish = Wish { wait: None, ..wish };
    let mut frame = Frame::new("Waiting for someone", wish.address(), visit.preferences.clone());
    frame.reload = Some(Reload { seconds: 0, address: wish.waiting() });
    // That game has no clock, since it is left the moment that someone comes.
    let meanwhile = View { seek: Some(true), seek_clock: wish.clock, ..View::default() };
    let machine =
        Form::new("machine", with_query("/games", meanwhile), "Play the machine meanwhile")
            .with("level", Level::Auto)
            .with("game", wish.game)
            .with("rule", wish.rule)
            .with("opening", wish.opening)
            .with("key", visit.host.random());
    Ok(html(&WaitingPage { frame, wish, machine: machine.primary() }))
}
