//! Who may do what to a served game. Nothing here does I/O.

use noughts_api::{
    ErrorCode, GameId, Move, NewGame, Refusal, Rematch, Score, Seat, State, TakeBackAnswer,
    TakeBackOffer, Timestamp,
};
use noughts_rules::{Cell, Mark, MoveError, PlayerName, Position, Status};

use crate::storage::{Effect, StoredGame};
use crate::token::Key;

type Verdict = Result<Effect, Refusal>;

impl StoredGame {
    pub(super) fn new(id: GameId, request: NewGame, creator: Key) -> Result<StoredGame, Refusal> {
        let mut position = Position::new(request.game, request.rule);
        for (number, &cell) in (1..).zip(&request.moves) {
            let illegal =
                |cause| Refusal::new(ErrorCode::Invalid, format!("move {number}: {cause}"));
            position.play(cell).map_err(illegal)?;
        }
        let keys = [&request.x, &request.o]
            .map(|seat| matches!(seat, Some(Seat::Person(_))).then(|| creator.clone()));
        let mut state = State::new(id, request.game, request.rule);
        state.one_device = keys.iter().all(Option::is_some);
        (state.x, state.o) = (request.x, request.o);
        (state.listed, state.moves) = (request.listed, request.moves);
        let mut stored = StoredGame { state, keys, creator };
        stored.settle(&position);
        Ok(stored)
    }

    /// The sides that `key` plays.
    pub(super) fn marks(&self, key: &Key) -> Vec<Mark> {
        Mark::BOTH.into_iter().filter(|&mark| self.holds(key, mark)).collect()
    }

    pub(super) fn join(&mut self, key: Key, name: PlayerName) -> Verdict {
        if !self.marks(&key).is_empty() {
            return Ok(Effect::Nothing);
        }
        let no_seat =
            || Refusal::new(ErrorCode::NoOpenSeat, "no seat is open; you can still watch");
        let mark = self.state.open_seat().ok_or_else(no_seat)?;
        match mark {
            Mark::X => self.state.x = Some(Seat::Person(name)),
            Mark::O => self.state.o = Some(Seat::Person(name)),
        }
        self.keys[mark.index()] = Some(key);
        Ok(Effect::Save)
    }

    pub(super) fn play(&mut self, key: &Key, request: &Move) -> Verdict {
        self.side_of(key)?;
        let cell = self.state.shape.parse_cell(&request.cell);
        let cell = cell.map_err(|cause| Refusal::new(ErrorCode::Invalid, cause))?;
        let mark = Mark::after(request.ply);
        if self.state.moves.get(request.ply) == Some(&cell) && self.holds(key, mark) {
            return Ok(Effect::Nothing);
        }
        self.check_playing()?;
        self.check_ply(request.ply)?;
        if !self.holds(key, mark) {
            let message = format!("it is not your turn; {mark} is to move");
            return Err(Refusal::new(ErrorCode::NotYourTurn, message));
        }
        self.place(cell)
    }

    /// Plays the machine's move, unless the game is no longer what it thought about.
    pub(super) fn play_for_machine(&mut self, version: u64, cell: Cell) -> Verdict {
        if self.state.version == version { self.place(cell) } else { Ok(Effect::Nothing) }
    }

    pub(super) fn take_back(&mut self, key: &Key, ply: usize) -> Verdict {
        let by = self.side_of(key)?;
        self.check_ply(ply)?;
        let Some(to_ply) = self.state.take_back_target(by) else {
            self.check_playing()?;
            return Err(Refusal::new(ErrorCode::NotNow, "you have no move to take back"));
        };
        let needs_consent =
            self.keys[by.other().index()].as_ref().is_some_and(|other| other != key);
        match self.state.take_back {
            _ if !needs_consent => self.rewind(to_ply),
            None => self.state.take_back = Some(TakeBackOffer { by, to_ply }),
            Some(offer) if offer.by == by => return Ok(Effect::Nothing),
            Some(_) => {
                let message = "your opponent has asked for a take-back; answer that first";
                return Err(Refusal::new(ErrorCode::NotNow, message));
            }
        }
        Ok(Effect::Save)
    }

    pub(super) fn answer_take_back(&mut self, key: &Key, answer: TakeBackAnswer) -> Verdict {
        let side = self.side_of(key)?;
        let offer = self.state.take_back.take().filter(|_| answer.ply == self.state.moves.len());
        let lapsed = || Refusal::new(ErrorCode::NoOffer, "the request for a take-back has lapsed");
        let offer = offer.ok_or_else(lapsed)?;
        if answer.accept && offer.by == side {
            let message = "only your opponent can accept your take-back";
            return Err(Refusal::new(ErrorCode::NotYourTurn, message));
        }
        if answer.accept {
            self.rewind(offer.to_ply);
        }
        Ok(Effect::Save)
    }

    pub(super) fn resign(&mut self, key: &Key) -> Verdict {
        let side = self.side_of(key)?;
        if self.state.resigned.is_some_and(|mark| self.holds(key, mark)) {
            return Ok(Effect::Nothing);
        }
        self.check_playing()?;
        if self.state.open_seat().is_some() {
            let message = "nobody has joined yet; delete the game instead";
            return Err(Refusal::new(ErrorCode::NotNow, message));
        }
        self.state.resigned = Some(side);
        self.settle(&self.state.position());
        Ok(Effect::Save)
    }

    /// Starts the next game as `id`, unless there is one already that is not the deleted `gone`.
    pub(super) fn rematch(&mut self, key: &Key, id: GameId, gone: Option<GameId>) -> Verdict {
        let by = self.side_of(key)?;
        if !self.state.status.is_over() {
            return Err(Refusal::new(ErrorCode::NotNow, "finish this game before a rematch"));
        }
        if self.state.rematch.is_some_and(|rematch| Some(rematch.id) != gone) {
            return Ok(Effect::Nothing);
        }
        let (old, [x_key, o_key]) = (&self.state, self.keys.clone());
        let mut state = State::new(id, old.shape, old.rule);
        (state.x, state.o) = (old.o.clone(), old.x.clone());
        (state.listed, state.one_device) = (old.listed, old.one_device);
        state.score = Score { x: old.score.o, o: old.score.x, draws: old.score.draws };
        self.state.rematch = Some(Rematch { id, by });
        Ok(Effect::SaveAndAdd(Box::new(StoredGame {
            state,
            keys: [o_key, x_key],
            creator: key.clone(),
        })))
    }

    pub(super) fn delete(&self, key: &Key) -> Verdict {
        if *key != self.creator {
            self.side_of(key)?;
        }
        Ok(Effect::Delete)
    }

    fn holds(&self, key: &Key, mark: Mark) -> bool {
        self.keys[mark.index()].as_ref() == Some(key)
    }

    /// The side for which `key` acts. On one device, that is whichever has the turn.
    fn side_of(&self, key: &Key) -> Result<Mark, Refusal> {
        let turn = Mark::after(self.state.moves.len());
        let side = [turn, turn.other()].into_iter().find(|&mark| self.holds(key, mark));
        side.ok_or_else(|| Refusal::new(ErrorCode::NotAPlayer, "you have no seat in this game"))
    }

    fn check_playing(&self) -> Result<(), Refusal> {
        if self.state.status.is_over() {
            return Err(Refusal::new(ErrorCode::GameOver, MoveError::GameOver));
        }
        Ok(())
    }

    fn check_ply(&self, ply: usize) -> Result<(), Refusal> {
        if ply != self.state.moves.len() {
            let message = "the game has changed since you saw it; look at the board again";
            return Err(Refusal::new(ErrorCode::StalePly, message));
        }
        Ok(())
    }

    fn place(&mut self, cell: Cell) -> Verdict {
        let mut position = self.state.position();
        position.play(cell).map_err(|cause| match cause {
            MoveError::Taken(_) => {
                let name = self.state.shape.cell_name(cell);
                Refusal::new(ErrorCode::CellTaken, format!("cell {name} is already taken"))
            }
            cause => Refusal::new(ErrorCode::Invalid, cause),
        })?;
        self.state.moves.push(cell);
        self.settle(&position);
        Ok(Effect::Save)
    }

    fn rewind(&mut self, ply: usize) {
        self.state.moves.truncate(ply);
        self.settle(&self.state.position());
    }

    /// Works out all that follows from the board and a resignation. Any offer lapses.
    fn settle(&mut self, position: &Position) {
        let state = &mut self.state;
        if let Some(count) = tally(&mut state.score, state.status) {
            *count = count.saturating_sub(1);
        }
        state.status = state.resigned.map_or(position.status(), |mark| Status::Won(mark.other()));
        if let Some(count) = tally(&mut state.score, state.status) {
            *count = count.saturating_add(1);
        }
        state.to_move = position.to_move().filter(|_| !state.status.is_over());
        state.finished_at = state.status.is_over().then(Timestamp::now);
        state.winning_lines = position.winning_lines();
        state.take_back = None;
    }
}

/// The part of `score` that counts games which ended as `status`.
fn tally(score: &mut Score, status: Status) -> Option<&mut u32> {
    match status {
        Status::Playing => None,
        Status::Won(Mark::X) => Some(&mut score.x),
        Status::Won(Mark::O) => Some(&mut score.o),
        Status::Draw => Some(&mut score.draws),
    }
}
