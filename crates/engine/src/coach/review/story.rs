//! The paragraphs that sum a game up.

use std::cmp::Reverse;

use noughts_rules::{Cell, Outcome};

use super::judge::fall;
use super::narration::{cells_needed, narrate};
use super::timeline::{TROUBLE, Timeline};
use super::{Judgement, Review, ReviewedMove};
use crate::coach::phrases::{self, how_soon, percent};
use crate::coach::{Motive, Reason};
use crate::solver::Value;

/// How many mistakes besides the decisive one are named.
const OTHERS_NAMED: usize = 3;

pub(super) fn tell(timeline: &Timeline, moves: &[ReviewedMove]) -> Vec<String> {
    let Some(at) = timeline.decisive() else { return vec![uneventful(timeline, moves)] };
    let story = Story { timeline, moves, at };
    let is_hopeless = story.is_hopeless();
    let paragraphs = [
        is_hopeless.then(|| story.earlier_trouble()),
        Some(story.turning_point()),
        story.winning_line(),
        story.what_was_better().filter(|_| !is_hopeless),
        story.other_mistakes(),
    ];
    paragraphs.into_iter().flatten().collect()
}

fn uneventful(timeline: &Timeline, moves: &[ReviewedMove]) -> String {
    let all_kept = moves.iter().all(|it| it.judgement == Judgement::Kept);
    match timeline.moments[0].value.outcome().filter(|_| all_kept) {
        _ if moves.is_empty() => Review::NO_MOVES.into(),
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
            let names: Vec<String> =
                doubtful.take(OTHERS_NAMED).map(|it| named(timeline, it)).collect();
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
fn named(timeline: &Timeline, played: &ReviewedMove) -> String {
    let cell = timeline.moments[0].position.shape().cell_name(played.cell);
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
        let (mover, other, name) = (played.mark, played.mark.other(), named(self.timeline, played));
        let win = match self.timeline.moments[self.timeline.won_side_of(self.at)].value {
            Value::Win(_, soon) if soon.at_most() > 1 => {
                format!("force a win{}", how_soon(Some(soon)))
            }
            _ => "win at once".into(),
        };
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
                "From {name} on, {other} could {win}. Before that move no sure win was found \
                 for either side."
            ),
            (Judgement::MissedWin, _) => {
                format!(
                    "The game turned on {name}. Just before it {mover} could {win}, but that \
                     move let it slip."
                )
            }
            _ => format!(
                "Just before {name}, {mover} could {win}. After that move no sure win was found."
            ),
        }
    }

    fn winning_line(&self) -> Option<String> {
        let won = &self.timeline.moments[self.timeline.won_side_of(self.at)];
        (!won.line.is_empty())
            .then(|| format!("Here is how. {}", narrate(&won.position, &won.line)))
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
            matches!(it, Motive::Blocks(_) | Motive::PreventsFork(_) | Motive::DelaysFork(_))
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

    /// Whether the game seems to have been lost before it is proved to be. The lesson then lies
    /// earlier, and to name a better move here would mislead.
    fn is_hopeless(&self) -> bool {
        let chance = self.timeline.moments[self.at].chance(self.moves[self.at].mark);
        chance.is_some_and(|chance| chance < TROUBLE)
    }

    fn earlier_trouble(&self) -> String {
        let (moments, mover) = (&self.timeline.moments, self.moves[self.at].mark);
        let slip = self.timeline.retry().filter(|&at| at < self.at);
        let Some((at, [from, _])) =
            slip.and_then(|at| Some((at, fall(&moments[at], &moments[at + 1])?)))
        else {
            return format!("By estimate, {mover} stood badly before the loss could be proved.");
        };
        let (name, before) = (named(self.timeline, &self.moves[at]), &moments[at]);
        let [from, to] = [from, moments[at + 2].chance(mover).unwrap_or(0.0)].map(percent);
        let mut text = format!(
            "By estimate, the game turned on {name}. {mover}'s chances were {from}% before it, and \
             {to}% after the reply."
        );
        let mut favourites =
            before.good_moves.iter().copied().chain(before.favourite.map(|it| it.cell));
        if let Some(cell) = favourites.find(|&cell| cell != self.moves[at].cell) {
            let reason = Reason::of_value(&before.position, cell, Value::Unknown);
            let cell = before.position.shape().cell_name(cell);
            text += &format!(" There the machine would try {cell}. Why {cell}? {reason}");
        }
        text
    }

    fn other_mistakes(&self) -> Option<String> {
        let earlier = self.moves[..self.at].iter().rev();
        let mut mistakes: Vec<String> =
            earlier.filter_map(|it| self.mistake(it)).take(OTHERS_NAMED).collect();
        mistakes.reverse();
        (!mistakes.is_empty()).then(|| format!("Earlier, {}.", phrases::list(&mistakes, "and")))
    }

    fn mistake(&self, played: &ReviewedMove) -> Option<String> {
        let name = named(self.timeline, played);
        match played.judgement {
            _ if played.before == played.after => None,
            Judgement::Losing if played.before.is_none() => {
                Some(format!("{} had a sure win after {name}", played.mark.other()))
            }
            Judgement::Losing => Some(format!("{name} gave {} a sure win", played.mark.other())),
            Judgement::MissedWin => Some(format!("{name} missed a win")),
            Judgement::Doubtful if played.before == Some(Outcome::Win(played.mark)) => {
                Some(format!("{name} seems to have let a win slip"))
            }
            _ => None,
        }
    }
}
