//! Who acts under swap2, and how a choice moves the marks between the seats.

use noughts_rules::{Choice, Mark, Swap2, Swap2Step};

use super::LiveGame;
use super::actions::Applied;
use crate::{ActionError, Event};

impl LiveGame {
    /// What has been decided, in a game that opens with swap2.
    pub fn swap2(&self) -> Option<Swap2> {
        self.record.swap2()
    }

    /// What swap2 calls for in the position that is shown, while that opening lasts.
    pub fn swap2_step(&self) -> Option<Swap2Step> {
        self.swap2()?.step(self.game().ply()).filter(|_| !self.status().is_over())
    }

    /// What the player to move chooses from, in place of a move.
    pub fn choices(&self) -> &'static [Choice] {
        self.swap2_step().map_or(&[], Swap2Step::choices)
    }

    /// Whose player acts after `ply` moves. In a swap2 opening they may place the other mark.
    pub fn actor(&self, ply: usize) -> Mark {
        self.swap2()
            .and_then(|it| Some(it.actor(it.step(ply)?)))
            .unwrap_or(self.game().mover_at(ply))
    }

    pub(super) fn choose(&mut self, by: Mark, choice: Choice) -> Applied {
        self.check_turn(by)?;
        let swap2 = self.swap2().filter(|_| self.choices().contains(&choice));
        let swap2 = swap2.ok_or(ActionError::NoSuchChoice)?.after(choice);
        let (seat, lapsed) = (self.seat(by), self.lapse());
        self.situation.looking_back = false;
        self.situation.invited.take_if(|invited| *invited == seat);
        // Moves that were taken back answered another choice.
        self.record.game.cut();
        self.set_swap2(swap2);
        Ok(lapsed.into_iter().chain([Event::Chose { by: self.mark(seat), choice }]).collect())
    }

    /// Undoes each choice that was made after `ply` moves, as play goes on from there.
    pub(super) fn rewind_swap2(&mut self, ply: usize) {
        if let Some(swap2) = self.swap2() {
            self.set_swap2(swap2.rewound_to(ply));
        }
    }

    /// Forgets the main line's moves past a choice that has been undone, since nobody can say whose
    /// they are. This may move the cursor.
    pub(super) fn cut_at_open_choice(&mut self) {
        if let Some(swap2) = self.swap2().filter(|swap2| swap2.opener.is_none()) {
            self.record.game.go_to(swap2.length());
            self.record.game.cut();
        }
    }

    /// Gives the opener the mark that `swap2` says.
    fn set_swap2(&mut self, swap2: Swap2) {
        let was_swapped = self.is_swapped();
        self.record.set_swap2(swap2);
        if self.is_swapped() != was_swapped {
            self.exchange_marks();
        }
    }

    /// Whether the opener holds O.
    #[doc(hidden)]
    pub fn is_swapped(&self) -> bool {
        self.swap2().is_some_and(|swap2| swap2.opener == Some(Mark::O))
    }
}
