//! The organiser's page. Each of its forms posts to it, and names its instruction in `do`.

use askama::Template;
use noughts_api::tournament::{AddLevel, Instruction, Pairing, Rename, SetResult};
use noughts_api::{ErrorCode, GameId, Refusal};
use noughts_rules::{Level, Mark, Outcome, PlayerName};
use serde::{Deserialize, Serialize};

use super::{Found, with_status};
use crate::Host;
use crate::address::with_query;
use crate::form::Form;
use crate::frame::Frame;
use crate::game::view;
use crate::response::{Reply, html, invalid, redirect};
use crate::visit::{Visit, incomplete};

/// At most one of the last three is set: it opens a card.
#[derive(Clone, Default, Serialize, Deserialize)]
struct View {
    round: Option<usize>,
    player: Option<PlayerName>,
    game: Option<GameId>,
    finish: Option<bool>,
}

/// The fields of all of the forms.
#[derive(Deserialize)]
struct Sent {
    name: Option<PlayerName>,
    #[serde(default)]
    new_name: String,
    level: Option<Level>,
    game: Option<GameId>,
    result: Option<Outcome>,
}

#[derive(Deserialize)]
struct Verb {
    r#do: String,
}

#[derive(Template)]
#[template(path = "tournament/manage.html")]
struct Manage {
    frame: Frame,
    found: Found,
    view: View,
}

impl View {
    fn closed(&self) -> View {
        View { round: self.round, ..View::default() }
    }

    fn address(&self, found: &Found) -> String {
        with_query(&found.address("/manage"), self)
    }
}

impl Manage {
    const PATH: &str = "/manage";

    fn closed(&self) -> String {
        self.view.closed().address(&self.found)
    }

    fn player_card(&self, name: &PlayerName) -> String {
        View { player: Some(name.clone()), ..self.view.closed() }.address(&self.found) + "#player"
    }

    fn result_card(&self, game: &GameId) -> String {
        View { game: Some(*game), ..self.view.closed() }.address(&self.found) + "#result"
    }

    fn finish_question(&self) -> String {
        View { finish: Some(true), ..self.view.closed() }.address(&self.found) + "#finish-question"
    }

    fn action(&self, verb: &str) -> String {
        with_query(&self.frame.address, [("do", verb)])
    }

    /// Starting, pausing or going on, whichever can be done now.
    fn main_control(&self) -> Option<Form> {
        let form = |verb, label| Form::new(verb, self.action(verb), label);
        let it = &self.found.it;
        Some(match (self.found.has_begun(), it.paused) {
            (false, _) => form("start", "Start the first round").primary(),
            (_, true) if it.open_games() == 0 => form("resume", "Start the next round").primary(),
            (_, true) => form("resume", "Do not pause after all"),
            _ if it.round < it.rounds => form("pause", "Pause after this round"),
            _ => return None,
        })
    }

    /// The player whose card is open, whether they are paired, and whether they are a person.
    fn player(&self) -> Option<(&PlayerName, bool, bool)> {
        let name = self.view.player.as_ref()?;
        let waiting = self.found.it.waiting.contains(name).then_some((name, false, false));
        self.found
            .it
            .standing(name)
            .map(|line| (name, !line.left, line.machine.is_none()))
            .or(waiting)
    }

    fn on_player(&self, verb: &'static str, label: &str, name: &PlayerName) -> Form {
        Form::new(verb, self.action(verb), label).with("name", name)
    }

    /// The pairing whose card is open, with a form for each result.
    fn result(&self) -> Option<(&Pairing, [Form; 3])> {
        let game = self.view.game?;
        let pairing = self.found.it.pairings.iter().rfind(|it| it.game == Some(game))?;
        let form = |id, label: String, result: Outcome| {
            Form::new(id, self.action("result"), label).with("game", game).with("result", result)
        };
        Some((
            pairing,
            [
                form("x-wins", format!("{} wins", pairing.x), Outcome::Win(Mark::X)),
                form("drawn", "Draw".into(), Outcome::Draw),
                form("o-wins", format!("{} wins", pairing.o.as_ref()?), Outcome::Win(Mark::O)),
            ],
        ))
    }
}

impl Sent {
    fn instruction(self, verb: &str) -> Result<Instruction, Refusal> {
        let name = self.name.ok_or_else(incomplete);
        Ok(match verb {
            "start" => Instruction::Start,
            "pause" => Instruction::Pause,
            "resume" => Instruction::Resume,
            "finish" => Instruction::Finish,
            "admit" => Instruction::Admit(name?),
            "remove" => Instruction::Remove(name?),
            "release" => Instruction::Release(name?),
            "rename" => {
                Instruction::Rename(Rename::new(name?, self.new_name.parse().map_err(invalid)?))
            }
            "level" => Instruction::AddLevel(AddLevel::new(self.level.ok_or_else(incomplete)?)),
            _ => {
                let (game, result) = self.game.zip(self.result).ok_or_else(incomplete)?;
                Instruction::SetResult(SetResult::new(game, result))
            }
        })
    }
}

pub(super) fn show(visit: &Visit<'_, impl Host>, found: Found, refusal: Option<Refusal>) -> Reply {
    if !found.place.organiser {
        let message =
            "this page is the organiser's, and opens only in the browser that made the tournament";
        return Err(Refusal::new(ErrorCode::NotTheOrganiser, message));
    }
    let view: View = visit.query()?;
    let is_asking = view.player.is_some() || view.game.is_some() || view.finish.is_some();
    let frame = found.frame(visit, view.address(&found), refusal.as_ref(), is_asking);
    Ok(with_status(refusal.as_ref(), html(&Manage { frame, found, view })))
}

pub(super) async fn obey(visit: &Visit<'_, impl Host>, found: Found) -> Reply {
    let (verb, view, sent) =
        (visit.query::<Verb>()?.r#do, visit.query::<View>()?, visit.form::<Sent>()?);
    match async { visit.host.instruct(found.it.id, sent.instruction(&verb)?).await }.await {
        // That card then says what the player has to do.
        Ok(()) if verb == "release" => Ok(redirect(&view.address(&found))),
        Ok(()) => Ok(redirect(&view.closed().address(&found))),
        Err(refusal) => show(visit, found, Some(refusal)),
    }
}
