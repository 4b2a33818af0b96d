//! The two players above the board, with their clocks and their score.

use noughts_api::Score;
use noughts_play::{Moment, wording};
use noughts_rules::{Mark, Status};

use super::Scene;

pub(super) struct Side {
    pub(super) mark: Mark,
    pub(super) name: String,
    /// The machine's level with any strength, `you`, or nothing.
    pub(super) role: String,
    /// Whether it is to move on the board shown, or has won on it.
    pub(super) is_active: bool,
    /// The running score, once there is one.
    pub(super) wins: Option<u32>,
    pub(super) clock: Option<String>,
    /// The milliseconds left, if its clock runs.
    pub(super) ticking: Option<u128>,
}

impl Scene {
    pub(super) fn sides(&self) -> [Side; 2] {
        let score = self.state.score;
        Mark::BOTH.map(|mark| {
            let left = self.live.clocks(Moment::ZERO).map(|clocks| clocks.left[mark.index()]);
            let runs = self.live.deadline().is_some_and(|(running, _)| running == mark);
            Side {
                mark,
                name: self.live.name(mark),
                role: match (self.live.level(mark), self.state.auto_strength) {
                    (Some(level), Some(strength)) => format!("{level} {strength}"),
                    (Some(level), None) => level.to_string(),
                    _ if self.viewer() == Some(mark) => "you".to_owned(),
                    _ => String::new(),
                },
                is_active: match self.state.status {
                    Status::Won(winner) if !self.view.is_rewound() => winner == mark,
                    Status::Draw if !self.view.is_rewound() => false,
                    _ => self.live.actor(self.ply()) == mark,
                },
                wins: (score != Score::default()).then_some([score.x, score.o][mark.index()]),
                clock: left.map(wording::time_left),
                ticking: left.filter(|_| runs).map(|left| left.as_millis()),
            }
        })
    }

    /// The milliseconds that a tournament's move limit leaves, and their face.
    pub(super) fn move_due(&self) -> Option<(u64, String)> {
        let left = self.state.tournament.as_ref()?.move_due_ms?;
        Some((left, wording::time_left(std::time::Duration::from_millis(left))))
    }

    pub(super) fn clock_name(&self) -> Option<String> {
        self.live.clocks(Moment::ZERO).map(|clocks| wording::clock_name(clocks.control))
    }
}
