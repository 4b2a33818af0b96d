//! The ways in: the form that makes a tournament, and the one that takes a code.

use std::sync::Arc;

use askama::Template;
use noughts_api::Refusal;
use noughts_api::tournament::{NewTournament, System, Tournament};
use noughts_play::tournament::MAX_ROUNDS;
use noughts_play::{presets, wording};
use noughts_rules::{Opening, Rule};
use serde::Deserialize;

use super::{address, with_status};
use crate::Host;
use crate::frame::Frame;
use crate::response::{Reply, html, invalid, redirect};
use crate::setup::{Complains, Problem, Setup};
use crate::sketch::Sketch;
use crate::visit::Visit;

const MOVE_LIMITS: [(&str, &str); 6] = [
    ("30s", "30 seconds"),
    ("1m", "1 minute"),
    ("2m", "2 minutes"),
    ("5m", "5 minutes"),
    ("15m", "15 minutes"),
    ("1d", "A day"),
];

/// The fields that a game's form lacks, as they were typed.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Terms {
    title: String,
    system: System,
    rounds: String,
    twice: Option<String>,
    move_limit: Option<String>,
}

#[derive(Template)]
#[template(path = "tournament/new.html")]
struct NewPage {
    frame: Frame,
    terms: Terms,
    setup: Setup,
    key: u64,
    problem: Option<Problem>,
    own: Vec<Arc<Tournament>>,
}

#[derive(Template)]
#[template(path = "tournament/code.html")]
struct CodePage {
    frame: Frame,
    code: String,
    problem: Option<String>,
}

#[derive(Deserialize)]
struct Typed {
    code: Option<String>,
}

impl Complains for NewPage {
    fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }
}

impl Terms {
    fn move_limit(&self) -> &str {
        self.move_limit.as_deref().unwrap_or(NewTournament::MOVE_LIMIT)
    }

    fn has_options(&self) -> bool {
        !self.rounds.is_empty()
            || self.twice.is_some()
            || self.move_limit() != NewTournament::MOVE_LIMIT
    }

    fn request(&self, setup: &Setup) -> Result<NewTournament, Problem> {
        if self.title.trim().is_empty() {
            return Err(Problem::new("title", "type a name for the tournament"));
        }
        let (mut request, variant) =
            (NewTournament::new(&self.title, self.system), setup.variant()?);
        (request.game, request.rule, request.opening) =
            (variant.shape, variant.rule, variant.opening);
        if !self.rounds.trim().is_empty() {
            let rounds =
                self.rounds.trim().parse().ok().filter(|rounds| (1..=MAX_ROUNDS).contains(rounds));
            let wanted = || {
                Problem::new(
                    "rounds",
                    format!("give from 1 to {MAX_ROUNDS} rounds, or leave this empty"),
                )
            };
            request.rounds = Some(rounds.ok_or_else(wanted)?);
        }
        (request.clock, request.games) = (setup.clock()?, self.twice.as_ref().map(|_| 2));
        (request.move_limit, request.request_id) =
            (self.move_limit.clone(), setup.key.map(|key| key.to_string()));
        Ok(request)
    }
}

async fn form(
    visit: &Visit<'_, impl Host>,
    terms: Terms,
    setup: Setup,
    fault: Option<(Refusal, Problem)>,
) -> Reply {
    let frame = Frame::new("Tournaments", "/tournaments".into(), visit.preferences.clone());
    let (frame, (refusal, problem)) = (Frame { draft: Some("setup"), ..frame }, fault.unzip());
    let (key, own) = (visit.host.random(), visit.host.own_tournaments().await?);
    Ok(with_status(refusal.as_ref(), html(&NewPage { frame, terms, setup, key, problem, own })))
}

pub(super) async fn show(visit: &Visit<'_, impl Host>) -> Reply {
    form(visit, visit.query()?, visit.query()?, None).await
}

pub(super) async fn create(visit: &Visit<'_, impl Host>) -> Reply {
    let (terms, setup): (Terms, _) = (visit.form()?, visit.form()?);
    let fault = match terms.request(&setup) {
        Err(problem) => (invalid(&problem.message), problem),
        Ok(request) => match visit.host.create_tournament(request).await {
            Ok(id) => return Ok(redirect(&(address(id) + "/manage"))),
            Err(refusal) => (refusal.clone(), Problem::new("", refusal)),
        },
    };
    form(visit, terms, setup, Some(fault)).await
}

pub(super) async fn by_code(visit: &Visit<'_, impl Host>) -> Reply {
    let (Typed { code }, mut refusal) = (visit.query()?, None);
    if let Some(code) = &code {
        match async { visit.host.tournament(code.parse()?).await }.await {
            Ok((tournament, _)) => return Ok(redirect(&address(tournament.id))),
            Err(cause) => refusal = Some(cause),
        }
    }
    let frame = Frame::new("Join a tournament", "/join".into(), visit.preferences.clone());
    let page = CodePage {
        frame,
        code: code.unwrap_or_default(),
        problem: refusal.as_ref().map(wording::sentence),
    };
    Ok(with_status(refusal.as_ref(), html(&page)))
}
