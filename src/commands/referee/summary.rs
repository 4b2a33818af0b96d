//! A match's results, in words and as JSON.

use std::time::Duration;

use noughts_rules::{Opening, Outcome};
use noughts_tournament::{Decision, Forfeit, Match, Played, Report, Score, Sprt};
use serde_json::{Value, json};

const SIDES: [&str; 2] = ["A", "B"];
/// The text lists this many forfeits; the JSON has them all.
const FORFEITS_SHOWN: usize = 5;

/// One finished game.
pub(super) fn game(played: &Played) -> String {
    let result = match (&played.forfeit, played.outcome) {
        (Some(forfeit), _) => return forfeit_line(forfeit),
        (None, Outcome::Draw) => "draw".into(),
        (None, Outcome::Win(mark)) => {
            format!("{} wins as {mark}", SIDES[usize::from(mark != played.first_mark)])
        }
    };
    format!("Game {}: {result} in {} moves.", played.number, played.record.game.ply())
}

fn forfeit_line(Forfeit { game, side, fault, .. }: &Forfeit) -> String {
    format!("Game {game}: {} forfeits, as it {fault}.", SIDES[*side])
}

fn forfeit_account(forfeit: &Forfeit) -> String {
    let command = forfeit.command.iter().map(|command| format!("  Its last command: {command}"));
    let lines = [forfeit_line(forfeit)].into_iter().chain(command).chain(evidence(forfeit));
    lines.collect::<Vec<_>>().join("\n")
}

/// What a program's author needs to mend it, in indented lines.
pub(crate) fn evidence(forfeit: &Forfeit) -> Vec<String> {
    let mut lines = Vec::new();
    for (title, quoted) in [
        ("The end of the exchange (> to it, < from it)", &forfeit.exchange),
        ("The end of its standard error", &forfeit.stderr),
    ] {
        lines.extend(quoted.first().map(|_| format!("  {title}:")));
        lines.extend(quoted.iter().map(|line| format!("    {line}")));
    }
    lines
}

/// The match so far, on one line.
pub(super) fn standing(contest: &Match, report: &Report) -> String {
    let score @ Score { wins, losses, draws, .. } = &report.score;
    let mut parts =
        vec![format!("{}/{}: +{wins} -{losses} ={draws}", score.games(), contest.games)];
    parts.extend(elo(score).map(|elo| format!("Elo {elo}")));
    parts.extend(contest.sprt.map(|test| format!("LLR {:+.2}", test.ratio(score))));
    parts.join("  ")
}

fn elo(score: &Score) -> Option<String> {
    let elo = score.elo()?;
    // Adding zero turns the -0 of a rounded figure into 0.
    let [difference, low, high] = [elo.difference, elo.low, elo.high].map(|x| x.round() + 0.0);
    let interval = match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("{low:+} to {high:+}"),
        (true, false) => format!("at least {low:+}"),
        (false, true) => format!("at most {high:+}"),
        (false, false) => "too few games to tell".into(),
    };
    let difference =
        if difference.is_finite() { format!("{difference:+}") } else { "unbounded".into() };
    Some(format!("{difference} (95% interval: {interval})"))
}

/// `15,15,5 renju, swap2, 5m+3s, seed 7`.
pub(crate) fn terms(contest: &Match) -> String {
    let opening = (contest.opening != Opening::Free).then(|| format!(", {}", contest.opening));
    let extras: String =
        opening.into_iter().chain(contest.clock.map(|it| format!(", {it}"))).collect();
    format!("{} {}{extras}, seed {}", contest.shape, contest.rule, contest.seed)
}

pub(super) fn text(contest: &Match, report: &Report) -> String {
    let score @ Score { wins, losses, draws, .. } = &report.score;
    let [a, b] = contest.contestants.each_ref().map(|contestant| contestant.name());

    let mut lines = vec![
        format!("{a} (A) against {b} (B) on {}", terms(contest)),
        format!("Games: {}; wins {wins}, losses {losses}, draws {draws}", score.games()),
    ];
    lines.extend(score.share().map(|share| format!("Score: {:.1}%", 100.0 * share)));
    lines.extend(elo(score).map(|elo| format!("Elo:   {elo}")));
    lines.extend(contest.sprt.map(|test| test_line(test, report)));
    for (side, conduct) in SIDES.iter().zip(&report.conduct) {
        lines.push(format!(
            "{side}: {} ms a move, slowest {} ms; overruns {}, forfeits {}",
            conduct.mean().as_millis(),
            conduct.slowest.as_millis(),
            conduct.overruns,
            conduct.forfeits,
        ));
    }
    lines.extend(report.forfeits.iter().take(FORFEITS_SHOWN).map(forfeit_account));
    if report.forfeits.len() > FORFEITS_SHOWN {
        lines.push(format!("Further forfeits: {}.", report.forfeits.len() - FORFEITS_SHOWN));
    }
    lines.join("\n")
}

fn test_line(test: Sprt, report: &Report) -> String {
    let [low, high] = test.guesses();
    let verdict = match report.decision {
        Some(Decision::Higher) => format!("passed: the difference is nearer {high:+} than {low:+}"),
        Some(Decision::Lower) => format!("failed: the difference is nearer {low:+} than {high:+}"),
        None => format!("undecided between {low:+} and {high:+}"),
    };
    format!("Test:  {verdict} (LLR {:+.2} of {:.2})", test.ratio(&report.score), Sprt::BOUND)
}

/// Figures with no bound become null, as JSON has no infinity.
pub(super) fn object(contest: &Match, report: &Report, took: Duration) -> Value {
    let (score, elo) = (&report.score, report.score.elo());
    let side = |side: usize| {
        let conduct = &report.conduct[side];
        json!({
            "name": contest.contestants[side].name(),
            "moves": conduct.moves,
            "mean_seconds": conduct.mean().as_secs_f64(),
            "slowest_seconds": conduct.slowest.as_secs_f64(),
            "overruns": conduct.overruns,
            "forfeits": conduct.forfeits,
        })
    };
    let forfeit = |Forfeit { game, side, fault, command, exchange, stderr, .. }: &Forfeit| {
        let (side, reason) = (SIDES[*side].to_lowercase(), fault.to_string());
        json!({ "game": game, "side": side, "reason": reason, "command": command, "exchange": exchange, "stderr": stderr })
    };
    let test = |test: Sprt| {
        let accepted = report.decision.map(|it| if it == Decision::Higher { "h1" } else { "h0" });
        let [elo0, elo1] = test.guesses();
        json!({ "elo0": elo0, "elo1": elo1, "llr": test.ratio(score), "accepted": accepted })
    };
    json!({
        "a": side(0),
        "b": side(1),
        "game": contest.shape,
        "rule": contest.rule,
        "opening": contest.opening,
        "clock": contest.clock,
        "seed": contest.seed,
        "games": score.games(),
        "wins": score.wins,
        "losses": score.losses,
        "draws": score.draws,
        "pairs": score.pairs,
        "score": score.share(),
        "elo": elo.map(|elo| elo.difference),
        "elo_low": elo.map(|elo| elo.low),
        "elo_high": elo.map(|elo| elo.high),
        "sprt": contest.sprt.map(test),
        "forfeits": report.forfeits.iter().map(forfeit).collect::<Vec<_>>(),
        "seconds": took.as_secs_f64(),
    })
}
