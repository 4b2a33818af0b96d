//! A tournament's results: as text, JSON, CSV and a log for each program.

use std::collections::BTreeMap;

use noughts_play::tournament::{self, Standing, System};
use noughts_play::wording::count;
use noughts_tournament::{Elo, Player, RoundRobin, ratings};
use serde_json::{Value, json};
use textwrap::core::display_width;

use super::journal::{Entry, Forfeit};
use crate::commands::referee::summary::terms;

pub(super) struct Table<'a> {
    event: &'a RoundRobin,
    entries: &'a [Entry],
    standings: Vec<Standing>,
    /// These three go by a player's place in the event, and not by rank.
    names: Vec<String>,
    elo: Vec<Elo>,
    /// What each has scored against each.
    points: Vec<Vec<f64>>,
}

impl<'a> Table<'a> {
    pub(super) fn new(event: &'a RoundRobin, entries: &'a [Entry]) -> Table<'a> {
        let names: Vec<_> = event.contestants.iter().map(|it| it.name()).collect();
        let pairings: Vec<_> = entries.iter().map(Entry::pairing).collect();
        let mut points = vec![vec![0.0; names.len()]; names.len()];
        for (player, opponent, half_points) in
            pairings.iter().filter_map(|it| it.scores()).flatten()
        {
            points[player][opponent] += f64::from(half_points) / 2.0;
        }
        let standings = tournament::standings(System::RoundRobin, 0..names.len(), &pairings, 0);
        Table { event, entries, standings, names, elo: ratings(&points), points }
    }

    pub(super) fn text(&self) -> String {
        let (played, total) = (self.entries.len(), self.event.games());
        let games = if played < total {
            format!("{played} of {total} games")
        } else {
            count(total, "game")
        };
        let heading =
            format!("{} players on {}: {games}", self.names.len(), terms(&self.event.terms));
        let mut parts = vec![heading, self.ranking(), self.cross_table()];
        for line in &self.standings {
            let mut forfeits = self.forfeits(line.player);
            if let Some(first) = forfeits.next() {
                let more = Some(forfeits.count()).filter(|&more| more > 0);
                let more = more.map(|more| {
                    format!(
                        "\n  It forfeited {} too; --logs tells of each.",
                        count(more, "other game")
                    )
                });
                parts.push(self.account(first) + &more.unwrap_or_default());
            }
        }
        parts.join("\n\n")
    }

    pub(super) fn csv(&self) -> String {
        let row = |line: &Standing| {
            let ([elo, low, high], forfeits) =
                (self.rounded_elo(line), self.forfeits(line.player).count());
            (*line, self.names[line.player].as_str(), [forfeits as f64, elo, low, high])
        };
        tournament::csv(["forfeits", "elo", "elo_low", "elo_high"], self.standings.iter().map(row))
    }

    /// The name and the text of each program's log.
    pub(super) fn logs(&self) -> BTreeMap<String, String> {
        let mut logs = BTreeMap::<String, String>::new();
        let is_program = |&player: &usize| {
            matches!(self.event.contestants[player].player, Player::Program { .. })
        };
        for player in (0..self.names.len()).filter(is_program) {
            let (name, forfeits) = (&self.names[player], self.forfeits(player).count());
            let file = name.replace(|c: char| !c.is_alphanumeric() && c != '-', "_") + ".log";
            let log = logs.entry(file).or_default();
            *log += &format!("{name} forfeited {}.\n", count(forfeits, "game"));
            log.extend(self.forfeits(player).map(|it| format!("\n{}\n", self.account(it))));
        }
        logs
    }

    pub(super) fn object(&self) -> Value {
        let standing = |line: &Standing| {
            let elo = self.elo[line.player];
            json!({
                "rank": line.rank,
                "name": self.names[line.player],
                "points": line.points(),
                "wins": line.wins,
                "draws": line.draws,
                "losses": line.losses,
                "sonneborn_berger": line.sonneborn_berger(),
                "forfeits": self.forfeits(line.player).count(),
                "elo": elo.difference,
                "elo_low": elo.low,
                "elo_high": elo.high,
                "against": self.against(line).collect::<Vec<_>>(),
            })
        };
        let forfeit = |entry: &Entry| {
            let Forfeit { player, opponent, reason, exchange, stderr, .. } =
                entry.forfeit.as_ref()?;
            let (name, opponent) = (&self.names[*player], &self.names[*opponent]);
            Some(
                json!({ "name": name, "opponent": opponent, "reason": reason, "exchange": exchange, "stderr": stderr }),
            )
        };
        let terms = &self.event.terms;
        json!({
            "game": terms.shape,
            "rule": terms.rule,
            "opening": terms.opening,
            "clock": terms.clock,
            "seed": terms.seed,
            "games": self.entries.len(),
            "finished": self.entries.len() == self.event.games(),
            "standings": self.standings.iter().map(standing).collect::<Vec<_>>(),
            "forfeits": self.entries.iter().filter_map(forfeit).collect::<Vec<_>>(),
        })
    }

    fn ranking(&self) -> String {
        let row = |line: &Standing| {
            let [elo, low, high] = self.rounded_elo(line);
            let counts =
                [line.wins, line.draws, line.losses, self.forfeits(line.player).count() as u32];
            let start =
                [line.rank.to_string(), self.names[line.player].clone(), line.points().to_string()];
            [
                &start[..],
                &counts.map(|it| it.to_string()),
                &[format!("{elo:+}"), format!("{low:+} to {high:+}")],
            ]
            .concat()
        };
        let header =
            ["#", "Player", "Points", "Won", "Drawn", "Lost", "Forfeits", "Elo", "95% interval"];
        columns(header.map(String::from).into(), self.standings.iter().map(row), "  ")
    }

    /// Rows are numbered, and not ranked, so that each column has a number of its own.
    fn cross_table(&self) -> String {
        let row = |(number, line): (usize, &Standing)| {
            let cells =
                self.against(line).map(|points| points.map_or("-".into(), |it| it.to_string()));
            [number.to_string(), self.names[line.player].clone()].into_iter().chain(cells).collect()
        };
        let numbers = (1..=self.names.len()).map(|number| number.to_string());
        let header = [String::new(), "Points against".into()].into_iter().chain(numbers).collect();
        columns(
            header,
            (1..).zip(&self.standings).map(row),
            if self.names.len() > 12 { " " } else { "  " },
        )
    }

    /// The points against each player in the order of the table, where the two have played.
    fn against(&self, line: &Standing) -> impl Iterator<Item = Option<f64>> {
        self.standings.iter().map(|other| {
            let (own, theirs) =
                (self.points[line.player][other.player], self.points[other.player][line.player]);
            (own + theirs > 0.0).then_some(own)
        })
    }

    fn rounded_elo(&self, line: &Standing) -> [f64; 3] {
        let elo = self.elo[line.player];
        // Adding zero turns the -0 of a rounded figure into 0.
        [elo.difference, elo.low, elo.high].map(|figure| figure.round() + 0.0)
    }

    fn forfeits(&self, player: usize) -> impl Iterator<Item = &Entry> {
        self.entries
            .iter()
            .filter(move |entry| entry.forfeit.as_ref().is_some_and(|it| it.player == player))
    }

    fn account(&self, entry: &Entry) -> String {
        let lines = entry.forfeit.iter().flat_map(|forfeit| forfeit.account.clone());
        [entry.describe(self.event)].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }
}

/// Lines up the second column, of names, on the left, and the others on the right.
fn columns(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>, gap: &str) -> String {
    let rows: Vec<_> = std::iter::once(header).chain(rows).collect();
    let widest =
        |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
    let pad = |(column, cell): (usize, &String)| {
        let room = " ".repeat(widths[column] - display_width(cell));
        if column == 1 { format!("{cell}{room}") } else { room + cell }
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(pad).collect::<Vec<_>>().join(gap);
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
