use noughts_rules::{Level, Outcome, Rule, Shape, Variant};
use serde::{Deserialize, Serialize};

use super::folder::Store;
use crate::session::Session;

const FILE: &str = "scores.json";

#[derive(Default, Serialize, Deserialize)]
struct Scores {
    tallies: Vec<Tally>,
}

/// Every game that one person has finished against one opponent on one board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    #[serde(flatten)]
    pub(crate) fixture: Fixture,
    pub(crate) wins: u32,
    pub(crate) losses: u32,
    pub(crate) draws: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Fixture {
    game: Shape,
    rule: Rule,
    player: String,
    opponent: Opponent,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Opponent {
    Machine(Level),
    Person(String),
}

impl Fixture {
    pub(crate) fn variant(&self) -> Variant {
        Variant::new(self.game, self.rule)
    }

    /// `Ada v the machine (hard)`.
    pub(crate) fn players(&self) -> String {
        noughts_rules::printable(&match &self.opponent {
            Opponent::Machine(level) => format!("{} v the machine ({level})", self.player),
            Opponent::Person(name) => format!("{} v {name}", self.player),
        })
    }
}

impl Store {
    pub(crate) fn scores(&mut self) -> Vec<Tally> {
        self.read::<Scores>(FILE).unwrap_or_default().tallies
    }

    pub(crate) fn reset_scores(&mut self) {
        self.change(FILE, |scores: &mut Scores| scores.tallies.clear());
    }

    /// Counts a game that has just ended. Two people share one tally, under the name that sorts
    /// first.
    pub(crate) fn add_result(&mut self, session: &Session, outcome: Outcome) {
        let name = |mark| session.live().given_name(mark);
        let Some(mark) = session.people().into_iter().min_by_key(|&mark| name(mark)) else {
            return;
        };
        let opponent = match session.player(mark.other()).level() {
            Some(level) => Opponent::Machine(level),
            None => Opponent::Person(name(mark.other())),
        };
        let (game, rule) = (session.game().shape(), session.game().rule());
        let fixture = Fixture { game, rule, player: name(mark), opponent };
        self.change(FILE, |Scores { tallies }| {
            let known = tallies.iter().position(|tally| tally.fixture == fixture);
            let mut tally = match known {
                Some(index) => tallies.remove(index),
                None => Tally { fixture, wins: 0, losses: 0, draws: 0 },
            };
            let column = match outcome {
                Outcome::Win(winner) if winner == mark => &mut tally.wins,
                Outcome::Win(_) => &mut tally.losses,
                Outcome::Draw => &mut tally.draws,
            };
            *column = column.saturating_add(1);
            tallies.push(tally);
            tallies.sort_by(|a, b| a.fixture.cmp(&b.fixture));
        });
    }
}
