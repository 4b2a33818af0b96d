//! The verdict on one move.

use noughts_rules::Mark;

use super::timeline::{Moment, Timeline};
use super::{Judgement, ReviewedMove};
use crate::coach::Reason;
use crate::coach::phrases::{self, percent};
use crate::solver::Value;

/// How far the mover's estimated score must fall for a move to be called doubtful.
const SHARP_FALL: f32 = 0.25;

pub(super) fn judge(timeline: &Timeline, at: usize) -> ReviewedMove {
    let (before, after) = (&timeline.moments[at], &timeline.moments[at + 1]);
    let (cell, mark, shape) = (timeline.moves[at], before.mover(), before.position.shape());
    let judgement = judgement(timeline, at);
    let mut better = if timeline.turns(at) { before.good_moves.clone() } else { Vec::new() };
    better.retain(|&other| other != cell);

    // That a draw is still a draw would be said of most moves, and drown the rest.
    let is_news = judgement != Judgement::Kept || after.value != Value::Draw;
    let value = if is_news { after.value.one_ply_earlier() } else { Value::Unknown };
    let reason = Reason::of_value(&before.position, cell, value);
    let mut sentences = vec![reason.to_string()];
    let cells = phrases::cells(shape, &better, "or");
    if !better.is_empty() {
        sentences.push(match before.value.outcome() {
            Some(_) if before.is_won_by(mark) => format!("{mark} had a sure win with {cells}."),
            Some(_) => format!("{mark} could have kept the draw with {cells}."),
            None => format!("The machine would try {cells}."),
        });
    } else if judgement == Judgement::Doubtful {
        sentences.extend(fall(before, after).map(|[from, to]| {
            format!(
                "By estimate, {mark}'s chances fell from {}% to {}%.",
                percent(from),
                percent(to)
            )
        }));
        let favourite = before.favourite.map(|favourite| shape.cell_name(favourite.cell));
        sentences.extend(favourite.map(|cell| format!("The machine would try {cell}.")));
    }
    let is_decisive = timeline.turns(at) && timeline.decisive() == Some(at);
    let line = is_decisive.then(|| timeline.moments[timeline.won_side_of(at)].line.clone());
    ReviewedMove {
        number: after.position.ply(),
        mark,
        cell,
        before: before.value.outcome(),
        after: after.value.outcome(),
        judgement,
        better,
        comment: sentences.join(" "),
        cells: reason.cells,
        line: line.unwrap_or_default(),
        standing: after.chance(Mark::X).unwrap_or(0.5),
        shape,
        is_decisive,
    }
}

fn judgement(timeline: &Timeline, at: usize) -> Judgement {
    let (before, after) = (&timeline.moments[at], &timeline.moments[at + 1]);
    let mover = before.mover();
    let was_favourite = before.favourite.is_some_and(|it| it.cell == timeline.moves[at]);
    if !before.is_open() && before.value.outcome() == after.value.outcome() {
        Judgement::Kept
    } else if after.is_won_by(mover.other()) {
        Judgement::Losing
    } else if before.is_won_by(mover) && after.value.rules_out_win_for(mover) {
        Judgement::MissedWin
    } else if !was_favourite
        && fall(before, after).is_some_and(|[from, to]| from - to >= SHARP_FALL)
    {
        Judgement::Doubtful
    } else {
        Judgement::Unproved
    }
}

/// The mover's expected score on either side of a move.
pub(super) fn fall(before: &Moment, after: &Moment) -> Option<[f32; 2]> {
    Some([before.chance(before.mover())?, after.chance(before.mover())?])
}
