//! The flags that say how refereed games are played.

use std::path::PathBuf;
use std::time::Duration;

use noughts_rules::{Opening, Rule, Shape, TimeControl};
use noughts_tournament::{Contestant, Match, Openings, Player};

use crate::failure::bad_input;
use crate::options::{
    OPENING_HELP, RULE_HELP, SeedOption, file_name, note, parse_duration, read_bounded,
};

/// The time for a move where it is the nodes that are meant to run out.
const NODES_TIME: Duration = Duration::from_secs(60);

#[derive(Debug, clap::Args)]
pub(crate) struct Terms {
    /// WIDTH,HEIGHT,K as in 7,6,4, or classic or gomoku [default: classic]
    #[arg(long)]
    game: Option<Shape>,
    #[arg(long, help = RULE_HELP)]
    rule: Option<Rule>,
    #[arg(long, help = OPENING_HELP)]
    opening: Option<Opening>,
    /// Take openings from a file of move lists, one a line, instead of making level ones
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Start every game from the empty board
    #[arg(long, conflicts_with = "openings")]
    no_openings: bool,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    concurrency: u16,
    #[command(flatten)]
    seed: SeedOption,

    #[command(flatten)]
    limits: MoveLimits,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
struct MoveLimits {
    /// Play with clocks: the time for each side, and the gain after each move, as in 5m+3s
    #[arg(long, value_name = "BASE+INCREMENT")]
    clock: Option<TimeControl>,
    /// The time for each move [default: 300ms; 1m with --nodes; no limit with --clock]
    #[arg(long, value_name = "DURATION", value_parser = per_side(parse_duration))]
    time: Option<[Duration; 2]>,
    /// How many positions to visit for each move, which makes a match of levels repeatable
    #[arg(long, value_name = "N", value_parser = per_side(up_to(i64::MAX as u64)))]
    nodes: Option<[u64; 2]>,
    /// How many threads to think on
    #[arg(long, value_name = "N", default_value = "1", value_parser = per_side(up_to(256)))]
    threads: [u64; 2],
    /// The most megabytes to use
    #[arg(long, value_name = "MB", default_value = "256", value_parser = per_side(up_to(1 << 20)))]
    memory: [u64; 2],
    /// How late an engine's move may be before it forfeits the game
    #[arg(long, value_name = "DURATION", default_value = "1s", value_parser = parse_duration)]
    margin: Duration,
}

fn per_side<T>(
    parse: impl Fn(&str) -> Result<T, String> + Clone,
) -> impl Fn(&str) -> Result<[T; 2], String> + Clone {
    move |text| {
        let (a, b) = text.split_once(',').unwrap_or((text, text));
        Ok([parse(a)?, parse(b)?])
    }
}

fn up_to(most: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (1..=most).contains(number));
        number.ok_or_else(|| format!("give a whole number from 1 to {most}"))
    }
}

impl MoveLimits {
    fn contestant(&self, player: &Player, side: usize) -> Contestant {
        let mut contestant = Contestant::new(player.clone());
        let usual = match (self.clock, self.nodes) {
            (Some(_), _) => TimeControl::LONGEST,
            (None, Some(_)) => NODES_TIME,
            (None, None) => Contestant::DEFAULT_TIME,
        };
        contestant.time = self.time.map_or(usual, |time| time[side]);
        contestant.nodes = self.nodes.map(|nodes| nodes[side]);
        contestant.threads = self.threads[side] as usize;
        contestant.memory_mb = self.memory[side] as usize;
        contestant
    }
}

impl Terms {
    /// Whether a limit has one value for A and another for B.
    pub(crate) fn is_uneven(&self) -> bool {
        let MoveLimits { time, nodes, threads, memory, .. } = self.limits;
        time.is_some_and(|[a, b]| a != b)
            || nodes.into_iter().chain([threads, memory]).any(|[a, b]| a != b)
    }

    pub(crate) fn given_seed(&self) -> Option<u64> {
        self.seed.seed
    }

    pub(crate) fn match_of(&self, [a, b]: [&Player; 2], games: usize) -> anyhow::Result<Match> {
        let sides = [self.limits.contestant(a, 0), self.limits.contestant(b, 1)];
        let (shape, rule) = (self.game.unwrap_or_default(), self.rule.unwrap_or_default());
        let mut contest = Match::new(shape, rule, sides);
        contest.games = games;
        contest.concurrency = self.concurrency.into();
        (contest.margin, contest.clock) = (self.limits.margin, self.limits.clock);
        contest.seed = self.seed.seed();
        contest.opening = self.opening.unwrap_or_default();
        contest.variant().checked().map_err(bad_input)?;
        if contest.opening != Opening::Free && self.openings.is_some() {
            return Err(bad_input(
                "under swap2 the players make the openings; leave out --openings",
            ));
        } else if self.no_openings {
            contest.openings = Openings::Empty;
        } else if let Some(path) = &self.openings {
            let advice =
                if self.game.is_none() { " (the game is classic; see --game)" } else { "" };
            contest.openings = Openings::read(&read_bounded(path)?, shape, rule)
                .map_err(|error| bad_input(format!("{}: {error}{advice}", file_name(path))))?;
        }
        if let Openings::Listed(list) = &contest.openings
            && 2 * list.len() < contest.games
        {
            note(format!("the openings last for {} games, and then repeat", 2 * list.len()));
        }
        Ok(contest)
    }
}
