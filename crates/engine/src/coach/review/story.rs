//! The paragraphs that sum a game up.

use std::cmp::Reverse;

use noughts_rules::record::Ending;
use noughts_rules::{Cell, Mark, Outcome};

use super::judge::Turns;
use super::narration::{cells_needed, narrate};
use super::timeline::{Moment, Timeline};
use super::{Judgement, Review, ReviewedMove};
use crate::coach::phrases::{self, how_soon, percent};
use crate::coach::{Motive, Reason, after};
use crate::solver::Value;

/// How many mistakes besides the decisive one are named.
const OTHERS_NAMED: usize = 3;

pub(super) fn tell(timeline: &Timeline, turns: Turns, moves: &[ReviewedMove]) -> Vec<String> {
    let trouble = turns.hopeless.and_then(|loser| trouble(timeline, turns, loser, moves));
    let others = other_mistakes(&moves[..turns.decisive.unwrap_or(moves.len())], turns);
    let paragraphs = match (turns.decisive, timeline.early_ending()) {
        _ if moves.is_empty() => vec![Some(Review::NO_MOVES.into())],
        (Some(at), _) => {
            let story = Story { timeline, moves, at };
            let better = story.what_was_better().filter(|_| turns.hopeless.is_none());
            let win = how(&timeline.moments[timeline.won_side_of(at)]);
            vec![trouble, Some(story.turning_point()), win, better, others]
        }
        (None, Some(ending)) => {
            vec![Some(cut_short(timeline.end(), ending)), how(timeline.end()), trouble, others]
        }
        (None, None) => vec![Some(uneventful(timeline, moves))],
    };
    paragraphs.into_iter().flatten().collect()
}

/// How the game stood when it ended off the board.
fn cut_short(end: &Moment, ending: Ending) -> String {
    let mut words = ending.to_string();
    words[..1].make_ascii_uppercase();
    match (ending, end.value) {
        (Ending::Resigned(_), Value::Win(winner, _)) => {
            format!("{words} a won game. {winner} could {}.", winning(end.value))
        }
        (_, Value::Win(winner, _)) => {
            format!("{words}, though {winner} could {}.", winning(end.value))
        }
        (_, Value::Draw) => format!("{words}, though it was a draw with best play."),
        _ => {
            let side = match ending.outcome() {
                Outcome::Win(winner) => winner.other(),
                Outcome::Draw => Mark::X,
            };
            let estimate =
                |chance| format!(" By estimate, {side}'s chances were {}%.", percent(chance));
            let estimate = end.chance(side).map(estimate).unwrap_or_default();
            format!("{words} in a position whose result is not proved.{estimate}")
        }
    }
}

/// `force a win in 3 moves`.
fn winning(value: Value) -> String {
    match value {
        Value::Win(_, soon) if soon.at_most() > 1 => format!("force a win{}", how_soon(Some(soon))),
        _ => "win at once".into(),
    }
}

/// The win from `won`, if it was played out.
fn how(won: &Moment) -> Option<String> {
    let (&first, rest) = won.line.split_first()?;
    if won.is_won_by(won.mover()) {
        return Some(format!("Here is how. {}", narrate(&won.position, &won.line)));
    }
    let (name, next) = (won.position.shape().cell_name(first), after(&won.position, first)?);
    Some(format!("Here is how. Say {} plays {name}. {}", won.mover(), narrate(&next, rest)))
}

/// Where the game seems to have been lost, before that is proved. The lesson lies there, and to
/// name a better move any later would mislead.
fn trouble(
    timeline: &Timeline,
    turns: Turns,
    loser: Mark,
    moves: &[ReviewedMove],
) -> Option<String> {
    let Some(at) = turns.slip else {
        let words = format!("By estimate, {loser} stood badly before the loss could be proved.");
        return turns.decisive.map(|_| words);
    };
    let (slip, position) = (&moves[at], &timeline.moments[at].position);
    let mut text = format!("By estimate, the game turned on {}.", named(slip));
    text += &match (slip.before, slip.after, timeline.fall(at)?.map(percent)) {
        (_, Some(Outcome::Win(winner)), _) => format!(" It gave {winner} a sure win."),
        (Some(Outcome::Win(_)), _, [_, to]) => {
            format!(" {loser} had a sure win before it, and chances of {to}% after it.")
        }
        (.., [from, to]) => {
            format!(" {loser}'s chances were {from}% before it, and {to}% after it.")
        }
    };
    if let Some(&cell) = slip.better.first() {
        let reason = Reason::of_value(position, cell, Value::Unknown);
        let cell = position.shape().cell_name(cell);
        text += &format!(" There the machine would try {cell}. Why {cell}? {reason}");
    }
    Some(text)
}

/// The last few of `moves` that are marked, but for the one that has a paragraph of its own.
fn other_mistakes(moves: &[ReviewedMove], turns: Turns) -> Option<String> {
    let others = moves.iter().enumerate().rev().filter(|&(at, _)| Some(at) != turns.slip);
    let mut mistakes: Vec<String> =
        others.filter_map(|(_, it)| mistake(it)).take(OTHERS_NAMED).collect();
    mistakes.reverse();
    (!mistakes.is_empty()).then(|| format!("Earlier, {}.", phrases::list(&mistakes, "and")))
}

fn mistake(played: &ReviewedMove) -> Option<String> {
    let (name, other) = (named(played), played.mark.other());
    match (played.judgement, played.before) {
        (Judgement::Losing, None) => Some(format!("{other} had a sure win after {name}")),
        (Judgement::Losing, Some(_)) => Some(format!("{name} gave {other} a sure win")),
        (Judgement::MissedWin, _) => Some(format!("{name} missed a win")),
        (Judgement::Doubtful, Some(Outcome::Win(_))) => {
            Some(format!("{name} seems to have let a win slip"))
        }
        _ => None,
    }
}

fn uneventful(timeline: &Timeline, moves: &[ReviewedMove]) -> String {
    let all_kept = moves.iter().all(|it| it.judgement == Judgement::Kept);
    match timeline.moments[0].value.outcome().filter(|_| all_kept) {
        Some(Outcome::Draw) => {
            "Nobody made a mistake. With best play it was a draw from the start, and it stayed one."
                .into()
        }
        Some(Outcome::Win(winner)) => format!(
            "No move changed the result. {winner} could force a win from the start and never \
             let it \
             slip, so there was nothing that {} could do.",
            winner.other()
        ),
        None => {
            let doubtful = moves.iter().filter(|it| it.judgement == Judgement::Doubtful);
            let names: Vec<String> = doubtful.take(OTHERS_NAMED).map(named).collect();
            let doubts = format!(
                " By estimate, the doubtful ones include {}.",
                phrases::list(&names, "and")
            );
            format!(
                "No move was proved to be a mistake.{}",
                if names.is_empty() { "" } else { &doubts }
            )
        }
    }
}

/// `move 4 (O at 7)`.
fn named(played: &ReviewedMove) -> String {
    let cell = played.shape.cell_name(played.cell);
    format!("move {} ({} at {cell})", played.number, played.mark)
}

/// The story of the decisive move, `at`.
struct Story<'a> {
    timeline: &'a Timeline,
    moves: &'a [ReviewedMove],
    at: usize,
}

impl Story<'_> {
    fn turning_point(&self) -> String {
        let played = &self.moves[self.at];
        let (mover, other, name) = (played.mark, played.mark.other(), named(played));
        let win = winning(self.timeline.moments[self.timeline.won_side_of(self.at)].value);
        match (played.judgement, played.before) {
            (Judgement::Losing, Some(Outcome::Draw)) => format!(
                "The game turned on {name}. Until then it was a draw with best play. After it, \
                 {other} could {win}."
            ),
            (Judgement::Losing, Some(_)) => format!(
                "The game turned on {name}. Until then {mover} was winning. After it, {other} \
                 could {win}."
            ),
            (Judgement::Losing, None) => format!(
                "From {name} on, {other} could {win}. The position just before it is not proved."
            ),
            (Judgement::MissedWin, _) => {
                format!(
                    "The game turned on {name}. Just before it {mover} could {win}, but that \
                     move let it slip."
                )
            }
            _ => format!(
                "Just before {name}, {mover} could {win}. By estimate, that move let it slip."
            ),
        }
    }

    /// The better moves, and why the clearest of them works.
    fn what_was_better(&self) -> Option<String> {
        let played = &self.moves[self.at];
        let (before, after) =
            (&self.timeline.moments[self.at], &self.timeline.moments[self.at + 1]);
        let (mover, shape) = (played.mark, before.position.shape());
        let cells = phrases::cells(shape, &played.better, "or");
        if played.judgement != Judgement::Losing {
            // The winning line has already shown why.
            return (!played.better.is_empty()).then(|| format!("The way to win was {cells}."));
        }
        let needed = cells_needed(&after.position, &after.line);
        let reasons = played
            .better
            .iter()
            .map(|&cell| (cell, Reason::of_value(&before.position, cell, Value::Unknown)));
        let clarity = |(cell, reason): &(Cell, Reason)| {
            let is_tactical = reason.motives.iter().any(Motive::is_tactical);
            (is_tactical.then(|| reason.merit()), needed.contains(cell), Reverse(*cell))
        };
        let (cell, reason) = reasons.max_by_key(clarity)?;
        let advice = match played.before {
            Some(Outcome::Draw) => format!("{mover} could have kept the draw with {cells}."),
            Some(_) => format!("{mover} could have won with {cells}."),
            None => {
                let chance = percent(before.chance(mover)?);
                format!(
                    "The machine would try {cells}, and estimates {mover}'s chances then at \
                     {chance}%."
                )
            }
        };
        let defends = |it: &Motive| {
            matches!(
                it,
                Motive::Blocks(_)
                    | Motive::ShutsIn(_)
                    | Motive::PreventsFork(_)
                    | Motive::DelaysFork(_)
                    | Motive::PreventsTrap(_)
            )
        };
        let mut why = Vec::new();
        if needed.contains(&cell) && !reason.motives.iter().any(defends) {
            why.push(format!("Takes a cell that {}'s plan needs.", mover.other()));
        }
        if why.is_empty() || reason.motives.iter().any(Motive::is_tactical) {
            why.push(reason.to_string());
        }
        Some(format!("{advice} Why {}? {}", shape.cell_name(cell), why.join(" ")))
    }
}
