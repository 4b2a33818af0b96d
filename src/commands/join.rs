use noughts_engine::Limits;
use noughts_rules::{Opening, PlayerName, Rule, Shape, TimeControl, Variant};
use noughts_terminal::online::{Address, OnlineError, Visit};
use noughts_terminal::screen::App;
use noughts_terminal::{Store, line};

use super::play::ViewOptions;
use crate::failure::bad_input;
use crate::options::{OPENING_HELP, RULE_HELP};
use crate::output::say;

const EXAMPLES: &str = "\
Examples:
  noughts join http://127.0.0.1:3000 --name Ada   start a game there, and show its link
  noughts join 127.0.0.1:3000 --game gomoku       the same, on a larger board
  noughts join 127.0.0.1:3000 --anyone            play whoever else waits for the same game
  noughts join LINK --name Bo                     take the open seat, or else watch
  noughts join HOST/join/CODE --name Bo           play in a tournament, game after game

Your seat is remembered: to come back, join the same link again.";

/// Take a seat in a served game, or watch it
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A game's or a tournament's link, or the address of a server on which to start a game
    url: Address,
    /// What to call you [default: player 1's name in the settings, or Guest]
    #[arg(long)]
    name: Option<PlayerName>,
    /// Only watch, even if a seat is open
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    view: ViewOptions,
    /// WIDTH,HEIGHT,K as in 7,6,4, or classic or gomoku [default: classic]
    #[arg(long, help_heading = "New game")]
    game: Option<Shape>,
    #[arg(long, help = RULE_HELP, help_heading = "New game")]
    rule: Option<Rule>,
    #[arg(long, help = OPENING_HELP, help_heading = "New game")]
    opening: Option<Opening>,
    /// Each side's time, and what it gains by each move, as in 5m+3s [default: no clock]
    #[arg(long, value_name = "BASE+INCREMENT", help_heading = "New game")]
    clock: Option<TimeControl>,
    /// Play whoever else waits for the same game, and the machine meanwhile if you like
    #[arg(long, conflicts_with_all = ["watch", "unlisted"], help_heading = "New game")]
    anyone: bool,
    /// Leave the game off the server's public list
    #[arg(long, help_heading = "New game")]
    unlisted: bool,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let has_settings = self.game.is_some()
            || self.rule.is_some()
            || self.opening.is_some()
            || self.clock.is_some();
        let is_link = self.url.is_game() || self.url.is_tournament();
        if is_link && (has_settings || self.anyone || self.unlisted) {
            let flags = "--game, --rule, --opening, --clock, --anyone and --unlisted";
            return Err(bad_input(format!(
                "{flags} are for a new game; give the server's address"
            )));
        }
        if self.watch && !is_link {
            return Err(bad_input("--watch needs a game's link, not only the server's address"));
        }
        let mut visit = Visit::new(self.url);
        visit.clock = self.clock;
        (visit.name, visit.watch, visit.listed) = (self.name, self.watch, !self.unlisted);
        (visit.shape, visit.rule) = (self.game.unwrap_or_default(), self.rule.unwrap_or_default());
        visit.opening = self.opening.unwrap_or_default();
        Variant::new(visit.shape, visit.rule).checked().map_err(bad_input)?;

        let mut store = Store::open();
        let setup = |store| self.view.setup(store, Limits::default(), fastrand::u64(..));
        if self.anyone {
            let (seeker, setup) = (visit.seek(&mut store)?, setup(store));
            return Ok(match self.view.is_full_screen() {
                true => App::seeking(seeker, setup).run(),
                false => line::seek(seeker, setup),
            }?);
        }
        if visit.address.is_tournament() {
            return follow(&visit, &self.view, store);
        }
        let game = visit.connect(&mut store).map_err(failure)?;
        if let Some((address, name)) = game.tournament() {
            drop(game);
            (visit.address, visit.name) = (address, Some(name));
            return follow(&visit, &self.view, store);
        }
        let setup = setup(store);
        if !self.view.is_full_screen() {
            return Ok(line::join(game, setup)?);
        }
        let link = game.link();
        App::online(game, setup).run()?;
        // The terminal may have closed, and then nobody is left to tell.
        say(format_args!("To come back: noughts join {link}")).or(Ok(()))
    }
}

fn follow(visit: &Visit, view: &ViewOptions, mut store: Store) -> anyhow::Result<()> {
    let follower = visit.follow(&mut store).map_err(failure)?;
    let setup = view.setup(store, Limits::default(), fastrand::u64(..));
    Ok(match view.is_full_screen() {
        true => App::following(follower, setup).run(),
        false => line::follow(follower, setup),
    }?)
}

/// A wrong link or a wrong name is the caller's to mend.
fn failure(error: OnlineError) -> anyhow::Error {
    match &error {
        OnlineError::Refused(refusal) if matches!(refusal.code.status(), 404 | 409 | 422) => {
            bad_input(error)
        }
        _ => error.into(),
    }
}
