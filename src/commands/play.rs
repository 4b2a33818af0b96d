use noughts_engine::Limits;
use noughts_rules::record::Record;
use noughts_rules::{Game, Mark, Opening, PlayerName, Rule, Shape, TimeControl};
use noughts_terminal::screen::App;
use noughts_terminal::{Player, Session, Setup, Store, has_screen, line};

use crate::failure::bad_input;
use crate::options::{OPENING_HELP, PositionOptions, SearchOptions, SeedOption};

const EXAMPLES: &str = "\
Examples:
  noughts play                           two people at one keyboard
  noughts play --o auto                  against a machine that matches your skill
  noughts play --o medium                you are X, against the machine
  noughts play --game gomoku --x best    five in a row; the machine starts
  noughts play --o hard --clock 5m+3s    five minutes each, and three seconds a move
  noughts play --game gomoku --rule renju --opening swap2 --o best
  noughts play --continue                go on with the last unfinished game
  noughts play --load game.sgf --o hard  go on from a file
  noughts play --plain                   lines of text, for a screen reader

Unfinished games, scores and settings are kept in the platform's data folder, or in the folder
that NOUGHTS_DATA_DIR names.";

/// Play against another person or the machine
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Who plays X: human, or the machine at auto, random, easy, medium, hard or best [default: human, or
    /// the machine that a loaded game names]
    #[arg(long, value_name = "WHO")]
    x: Option<Player>,
    /// Who plays O
    #[arg(long, value_name = "WHO")]
    o: Option<Player>,
    /// The name of the person who plays X
    #[arg(long, value_name = "NAME")]
    x_name: Option<PlayerName>,
    /// The name of the person who plays O
    #[arg(long, value_name = "NAME")]
    o_name: Option<PlayerName>,
    /// Each side's time, and what it gains by each move, as in 5m+3s [default: no clock]
    #[arg(long, value_name = "BASE+INCREMENT")]
    clock: Option<TimeControl>,
    #[arg(long, help = OPENING_HELP)]
    opening: Option<Opening>,
    /// Go on with the last unfinished game
    #[arg(
        long = "continue",
        conflicts_with_all = ["x", "o", "x_name", "o_name", "clock", "opening", "game", "rule", "moves", "board", "to_move", "load", "pick"]
    )]
    resume: bool,
    #[command(flatten)]
    view: ViewOptions,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    search: SearchOptions,
}

/// How a game is shown.
#[derive(Debug, clap::Args)]
pub(crate) struct ViewOptions {
    /// Use lines of text, as happens anyway when input or output is not a terminal
    #[arg(long)]
    plain: bool,
    /// Draw the full screen with ASCII characters only
    #[arg(long)]
    ascii: bool,
}

impl ViewOptions {
    pub(crate) fn is_full_screen(&self) -> bool {
        !self.plain && has_screen()
    }

    pub(crate) fn setup(&self, store: Store, limits: Limits, seed: u64) -> Setup {
        Setup::new(store, limits, seed).with_ascii(self.ascii)
    }
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let mut store = Store::open();
        let game = if self.resume {
            store.last_game().ok_or_else(|| {
                store.take_notices().iter().for_each(crate::options::note);
                bad_input("there is no unfinished game; start one with `noughts play`")
            })?
        } else {
            let mut record = self.position.record()?;
            if let Some(opening) = self.opening {
                record = record.with_opening(opening);
            }
            record.clocks = self.clock.map(Into::into).or(record.clocks);
            let has_machine = [&self.x, &self.o].into_iter().flatten().any(|it| !it.is_person());
            let seat = |chosen: Option<Player>, name: Option<PlayerName>, mark| {
                let is_free = name.is_none() && !has_machine;
                let recorded = is_free.then(|| Player::recorded(&record, mark));
                chosen.or(recorded).unwrap_or(Player::Person(None)).or_named(name)
            };
            let (x, o) = (seat(self.x, self.x_name, Mark::X), seat(self.o, self.o_name, Mark::O));
            Session::new(record, x, o).into()
        };
        let setup = self.view.setup(store, self.search.limits(), self.seed.seed());
        if self.view.is_full_screen() {
            Ok(App::playing(game, setup).run()?)
        } else {
            Ok(line::play(game, setup)?)
        }
    }
}

/// What `noughts` does with no command.
pub(crate) fn menu() -> anyhow::Result<()> {
    let setup = Setup::new(Store::open(), Limits::default(), fastrand::u64(..));
    if has_screen() {
        return Ok(App::at_menu(setup).run()?);
    }
    let record = Record::new(Game::new(Shape::CLASSIC, Rule::default()));
    Ok(line::play(Session::new(record, Player::Person(None), Player::Person(None)), setup)?)
}
