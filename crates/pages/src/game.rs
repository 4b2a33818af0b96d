//! A game's page.

use askama::Template;
use noughts_api::{GameId, HeldSeats, Refusal, Score, Seat, State};
use noughts_rules::{Cell, Mark, Status};

use crate::Host;
use crate::board::Board;
use crate::coach::{Advice, check_fair_play};
use crate::frame::{Frame, Link, Reload};
use crate::graph::Graph;
use crate::invitation::Invitation;
use crate::preferences::Confirm;
use crate::response::{Reply, html, refused};
use crate::view::{Topic, View};
use crate::visit::Visit;
use noughts_play::{LiveGame, Moment, wording};

/// Seconds between the reloads of a waiting page with no script, and with a notice to read first.
const RELOAD_SECONDS: u32 = 2;
const READING_SECONDS: u32 = 8;

#[derive(Template)]
#[template(path = "game.html")]
struct GamePage {
    frame: Frame,
    state: State,
    live: LiveGame,
    /// The sides that this browser plays.
    marks: Vec<Mark>,
    view: View,
    /// How many moves are on the board shown.
    ply: usize,
    board: Board,
    confirming: bool,
    advice: Advice,
    invitation: Option<Invitation>,
}

/// One of the four buttons that rewind and fast-forward.
struct Step {
    name: &'static str,
    label: &'static str,
    icon: &'static str,
    address: String,
    leads_on: bool,
}

/// An entry in the list of moves.
struct Played {
    cell: Cell,
    mark: Mark,
    address: String,
    /// What a screen reader says when it is made.
    said: String,
}

/// The page, with the reason why an action on it was just refused, if one was.
pub(crate) async fn render(
    visit: &Visit<'_, impl Host>,
    id: GameId,
    mut view: View,
    mut refusal: Option<Refusal>,
) -> Reply {
    let HeldSeats { marks, mut state, .. } = visit.host.game(id).await?;
    if visit.tab.is_none() {
        state = visit.host.after_machine(state).await;
    }
    if view.coach.is_some()
        && let Err(unfair) = check_fair_play(&state)
    {
        view.coach = None;
        refusal = refusal.or(Some(unfair));
    }
    let live = state.live_game(Moment::ZERO);
    let length = state.moves.len();
    let mut game = state.game();
    game.go_to(view.ply.unwrap_or(length));
    let advice = Advice::ask(visit, &state, game.position(), view).await;
    if view.coach == Some(Topic::Decisive) && !advice.pending {
        let mistake = advice.review().and_then(|review| review.retry).map(|ply| ply + 1);
        game.go_to(view.ply.or(mistake).unwrap_or(length));
        view.coach = Some(Topic::Review);
    }
    let ply = game.ply();

    let mut board = Board::new(game.position(), game.last_move());
    let may_move = state.to_move.is_some_and(|mark| marks.contains(&mark));
    if may_move && ply == length {
        board.open(view.action(id, "moves"), vec![("ply", ply.to_string())]);
    }
    let confirm = match visit.preferences.confirm {
        Confirm::Touch if marks.len() == 2 => Confirm::On,
        chosen => chosen,
    };
    board.confirm(confirm, view.chosen, !marks.is_empty() && !state.status.is_over());
    advice.draw(&mut board, ply);

    let view = view.at(ply, length);
    let invites = state.open_seat().is_some() && !marks.is_empty();
    let invitation = invites.then(|| Invitation::to_game(visit.host, id));
    let title = format!("{} · {}", live.headline(None), wording::board_title(state.shape));
    let mut frame = Frame::new(title, view.address(id), visit.preferences.clone());
    frame.notice = refusal.as_ref().map(wording::sentence).unwrap_or_default();
    let confirming = confirm == Confirm::On;
    let mut page =
        GamePage { frame, state, live, marks, view, ply, board, confirming, advice, invitation };
    page.frame.reload = page.reload(may_move);
    let response = html(&page);
    Ok(match refusal {
        Some(refusal) => refused(&refusal, response),
        None => response,
    })
}

impl GamePage {
    /// With no script, the page reloads while it waits, but not under someone who may be typing.
    fn reload(&self, may_move: bool) -> Option<Reload> {
        if self.advice.pending {
            let address = View { wait: Some(true), ..self.view }.address(self.state.id);
            return Some(Reload { seconds: 0, address });
        }
        let waits = !self.state.status.is_over() && !may_move && !self.is_rewound();
        let seconds = if self.frame.notice.is_empty() { RELOAD_SECONDS } else { READING_SECONDS };
        (waits && self.seat_to_take().is_none())
            .then(|| Reload { seconds, address: self.frame.address.clone() })
    }

    fn is_rewound(&self) -> bool {
        self.view.ply.is_some()
    }

    fn action(&self, name: &str) -> String {
        self.view.action(self.state.id, name)
    }

    fn address_at(&self, ply: usize) -> String {
        self.view.at(ply, self.state.moves.len()).address(self.state.id)
    }

    fn is_on(&self, topic: Topic) -> bool {
        self.view.coach == Some(topic)
            || (topic == Topic::Decisive && self.view.coach == Some(Topic::Review))
    }

    /// The address that turns `topic` on, or off if it is on.
    fn toggle(&self, topic: Topic) -> String {
        let coach = (!self.is_on(topic)).then_some(topic);
        // A review opens at the move that matters, and closes to the game as it stands.
        let ply = self.view.ply.filter(|_| topic != Topic::Decisive);
        View { coach, ply, ..self.view }.address(self.state.id)
    }

    /// A finished game offers its review beside the rematch instead.
    fn coach_buttons(&self) -> impl Iterator<Item = Link> {
        let reviewable = !self.state.moves.is_empty() && !self.state.status.is_over();
        [("Hint", Topic::Hint), ("Analysis", Topic::Analysis)]
            .into_iter()
            .chain(reviewable.then_some(("Review", Topic::Decisive)))
            .map(|(label, topic)| Link {
                label,
                address: self.toggle(topic),
                current: self.is_on(topic),
            })
    }

    /// Where "Try again from here" resumes: before the move shown if that is a mistake, or else
    /// before the one that decided the game.
    fn retry_ply(&self) -> Option<usize> {
        let review = self.advice.review().filter(|_| !self.advice.pending)?;
        self.advice.flaw(self.ply).map(|_| self.ply - 1).or(review.retry)
    }

    fn graph(&self) -> Option<Graph> {
        let review = self.advice.review()?;
        let addresses = (1..=self.state.moves.len()).map(|ply| self.address_at(ply));
        Graph::new(review, self.ply, addresses.collect())
    }

    fn status(&self) -> String {
        match self.view.ply {
            None => self.live.headline(None),
            Some(0) => "Before the first move".to_owned(),
            Some(ply) => format!("Move {ply} of {}", self.state.moves.len()),
        }
    }

    fn shows_a_win(&self) -> bool {
        matches!(self.state.status, Status::Won(_)) && !self.is_rewound()
    }

    /// Which tune the end of the game calls for.
    fn ending(&self) -> Option<&'static str> {
        match self.state.status {
            Status::Playing => None,
            Status::Draw => Some("draw"),
            Status::Won(winner) if self.marks == [winner.other()] => Some("loss"),
            Status::Won(_) => Some("win"),
        }
    }

    /// Whether `mark` is to move on the board shown, or has won on it.
    fn is_active(&self, mark: Mark) -> bool {
        match self.state.status {
            Status::Won(winner) if !self.is_rewound() => winner == mark,
            Status::Draw if !self.is_rewound() => false,
            _ => Mark::after(self.ply) == mark,
        }
    }

    fn role(&self, mark: Mark) -> String {
        match self.state.seat(mark) {
            Some(Seat::Machine(level)) => level.to_string(),
            _ if self.marks == [mark] => "you".to_owned(),
            _ => String::new(),
        }
    }

    /// The running score of `mark`'s player, once there is one.
    fn wins(&self, mark: Mark) -> Option<u32> {
        let score = self.state.score;
        (score != Score::default()).then_some([score.x, score.o][mark.index()])
    }

    fn seat_to_take(&self) -> Option<Mark> {
        self.state.open_seat().filter(|_| self.marks.is_empty())
    }

    fn is_offered_rematch(&self) -> bool {
        self.state.rematch.is_some_and(|rematch| self.marks == [rematch.by.other()])
    }

    fn rematch_label(&self) -> &'static str {
        if self.state.rematch.is_some() { "Go to the rematch" } else { "Rematch" }
    }

    fn take_back_label(&self) -> Option<&'static str> {
        self.state.take_back_target(*self.marks.first()?)?;
        let needs_consent = self.state.is_between_devices() && self.state.open_seat().is_none();
        let label = if needs_consent { "Ask to take back" } else { "Take back" };
        self.state.take_back.is_none().then_some(label)
    }

    /// The question to ask before resigning, if this browser may.
    fn resignation(&self) -> Option<String> {
        let mover = self.state.to_move.filter(|_| self.state.open_seat().is_none())?;
        match self.marks.len() {
            0 => None,
            1 => Some("Resign this game?".to_owned()),
            _ => Some(format!("Does {} resign?", self.live.name(mover))),
        }
    }

    fn steps(&self) -> [Step; 4] {
        let last = self.state.moves.len();
        [
            ("first", "First position", "M6 5v14M18 5l-7 7 7 7", 0),
            ("back", "Rewind one move", "M15 5l-7 7 7 7", self.ply.saturating_sub(1)),
            ("forward", "Forward one move", "M9 5l7 7-7 7", last.min(self.ply + 1)),
            ("last", "Latest position", "M18 5v14M6 5l7 7-7 7", last),
        ]
        .map(|(name, label, icon, ply)| Step {
            name,
            label,
            icon,
            address: self.address_at(ply),
            leads_on: ply != self.ply,
        })
    }

    fn moves(&self) -> impl Iterator<Item = Played> {
        self.state.moves.iter().enumerate().map(|(before, &cell)| {
            let mark = Mark::after(before);
            let (player, name) = (self.live.name(mark), self.state.shape.cell_name(cell));
            let said = format!("{player} plays {mark} at {name}");
            Played { cell, mark, address: self.address_at(before + 1), said }
        })
    }
}
