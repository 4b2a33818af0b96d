//! Everything that can be done with tournaments.

use std::sync::Arc;
use std::time::Duration;

use noughts_api::tournament::{IdOrCode, Instruction, NewTournament, Place, TournamentId};
use noughts_api::{ErrorCode, GameId, Refusal, State};
use noughts_play::tournament::{self, MAX_ROUNDS, Tournament};
use noughts_play::{Moment, wording};
use noughts_rules::record::{Ending, Termination, Tree};
use noughts_rules::{PlayerName, TimeControl, Variant, parse_duration, printable};

use super::Games;
use super::requests::repeatable_id;
use crate::caller::Caller;
use crate::quotas::Activity;
use crate::storage::{Change, Snapshot, StoredGame, StoredTournament};
use crate::token::{Key, Token, random_id};

const SHORTEST_MOVE_LIMIT: Duration = Duration::from_secs(1);
/// How many of their own tournaments an organiser is shown.
const LISTED: i64 = 10;
const GAMES_PER_READ: usize = 100;

type Answer = Result<Arc<Snapshot>, Refusal>;

impl Games {
    pub(crate) async fn create_tournament(
        &self,
        caller: &Caller,
        request: NewTournament,
    ) -> Result<(Token, Arc<Snapshot>), Refusal> {
        self.0.rates.charge(caller.client, Activity::NewGame)?;
        let (token, storage) = (caller.token_to_seat(), &self.0.storage);
        let mut id = request.request_id.as_ref().and_then(|_| repeatable_id(&token, &request));
        loop {
            let tournament = requested(id.take().unwrap_or_else(random_id), &request, token.key())?;
            storage.add_tournament(&tournament).await?;
            match storage.tournament(tournament.id).await {
                // Another has its code.
                Err(refusal) if refusal.code == ErrorCode::NotFound => {}
                added => return Ok((token, added?)),
            }
        }
    }

    /// A code is short, so guessing at codes is limited.
    pub(crate) async fn find_tournament(
        &self,
        caller: &Caller,
        given: IdOrCode,
    ) -> Result<TournamentId, Refusal> {
        match given {
            IdOrCode::Id(id) => Ok(id),
            IdOrCode::Code(code) => {
                self.0.rates.charge(caller.client, Activity::Code)?;
                self.0.storage.find_tournament(&code).await
            }
        }
    }

    pub(crate) async fn tournament(&self, id: TournamentId) -> Answer {
        self.0.storage.tournament(id).await
    }

    /// The latest that the caller organises.
    pub(crate) async fn own_tournaments(
        &self,
        caller: &Caller,
    ) -> Result<Vec<Arc<Snapshot>>, Refusal> {
        let mut own = Vec::new();
        for id in self.0.storage.tournaments_of(&caller.key()?, LISTED).await? {
            own.extend(self.tournament(id).await);
        }
        Ok(own)
    }

    pub(crate) async fn join_tournament(
        &self,
        caller: &Caller,
        id: TournamentId,
        name: PlayerName,
    ) -> Result<(Token, Arc<Snapshot>), Refusal> {
        self.0.rates.charge(caller.client, Activity::Entry)?;
        let token = caller.token_to_seat();
        let joined = self
            .change_tournament(caller, id, |it| Ok(it.state.join(name, &token.key().0)?))
            .await?;
        Ok((token, joined))
    }

    pub(crate) async fn leave_tournament(&self, caller: &Caller, id: TournamentId) -> Answer {
        let key = caller.key()?;
        self.change_tournament(caller, id, |StoredTournament { state, .. }| {
            let no_part = || Refusal::new(ErrorCode::NotAPlayer, "you are not in this tournament");
            state.remove(state.holder(&key.0).ok_or_else(no_part)?);
            Ok(())
        })
        .await
    }

    pub(crate) async fn instruct(
        &self,
        caller: &Caller,
        id: TournamentId,
        instruction: Instruction,
    ) -> Answer {
        if matches!(instruction, Instruction::AddLevel(_)) {
            self.0.rates.charge(caller.client, Activity::Entry)?;
        }
        self.change_tournament(caller, id, |tournament| {
            if caller.key().ok().as_ref() != Some(&tournament.organiser) {
                return Err(Refusal::new(
                    ErrorCode::NotTheOrganiser,
                    "only the organiser can do that",
                ));
            }
            obey(tournament, instruction)
        })
        .await
    }

    /// Those of these games that exist, in the same order.
    pub(crate) async fn states(&self, ids: &[GameId]) -> Result<Vec<State>, Refusal> {
        Ok(self.read_all(ids).await?.iter().map(|game| game.state(self.0.storage.now())).collect())
    }

    /// Every game of a tournament, as one SGF collection.
    pub(crate) async fn tournament_records(
        &self,
        tournament: &StoredTournament,
    ) -> Result<String, Refusal> {
        let (ids, mut sgf): (Vec<_>, _) =
            (tournament.games.iter().flatten().copied().collect(), String::new());
        for ids in ids.chunks(GAMES_PER_READ) {
            for game in self.read_all(ids).await? {
                sgf.extend(tournament.sgf(&game, self.0.storage.now()));
            }
        }
        Ok(sgf)
    }

    async fn read_all(&self, ids: &[GameId]) -> Result<Vec<Arc<StoredGame>>, Refusal> {
        let unseen: Vec<_> = ids.iter().map(|&id| (id, 0)).collect();
        let mut games = self.0.storage.changes_since(&unseen).await?;
        games.sort_by_cached_key(|game| ids.iter().position(|&id| id == game.id()));
        Ok(games
            .into_iter()
            .filter_map(|it| if let Change::Saved(game) = it { Some(game) } else { None })
            .collect())
    }

    async fn change_tournament(
        &self,
        caller: &Caller,
        id: TournamentId,
        change: impl FnOnce(&mut StoredTournament) -> Result<(), Refusal>,
    ) -> Answer {
        self.0.rates.charge(caller.client, Activity::Move)?;
        self.0.storage.change_tournament(id, change).await
    }
}

impl StoredTournament {
    pub(crate) fn place_of(&self, caller: &Caller) -> Place {
        let (key, state, mut place) = (caller.key().ok(), &self.state, Place::default());
        (place.version, place.status) = (self.version, state.stage);
        if let Some(player) = key.as_ref().and_then(|key| state.holder(&key.0)) {
            place.name = Some(state.entrants[player].name.clone());
            place.game = state
                .pairings
                .iter()
                .rposition(|it| it.has(player) && it.is_open())
                .and_then(|index| self.games[index]);
        }
        place.organiser = key.as_ref() == Some(&self.organiser);
        let released = state.entrants.iter().filter(|it| it.released && place.organiser);
        place.released = released.map(|it| it.name.clone()).collect();
        place
    }

    fn sgf(&self, game: &StoredGame, now: Moment) -> Option<String> {
        let index = self.pairing_of(game.id)?;
        let (pairing, mut record) = (self.state.pairings[index], game.live.record(now));
        if let Some(result) = self.result_in(index, game).filter(|_| pairing.declared) {
            let words = wording::result(result, Termination::Declared, |mark| game.live.name(mark));
            record.comment = Some(format!("The result was set off the board. {words}."));
            record.ending = record.ending.map(|_| Ending::Declared(result));
        }
        let mut tree = Tree::from(&record);
        tree.set_info("EV", &self.name);
        tree.set_info("RO", &pairing.round.to_string());
        Some(tree.to_sgf())
    }

    pub(crate) fn csv(&self) -> String {
        let rows = self.state.standings().into_iter();
        tournament::csv(
            [],
            rows.map(|line| (line, self.state.entrants[line.player].name.as_str(), [])),
        )
    }
}

fn invalid(message: impl std::fmt::Display) -> Refusal {
    Refusal::new(ErrorCode::Invalid, message)
}

fn obey(tournament: &mut StoredTournament, instruction: Instruction) -> Result<(), Refusal> {
    let state = &mut tournament.state;
    match instruction {
        Instruction::Start => state.start()?,
        Instruction::Pause => state.pause(true)?,
        Instruction::Resume => state.pause(false)?,
        Instruction::Finish => state.finish()?,
        Instruction::Admit(name) => state.admit(state.find(&name)?)?,
        Instruction::Remove(name) => state.remove(state.find(&name)?),
        Instruction::Release(name) => state.release(state.find(&name)?),
        Instruction::Rename(rename) => state.rename(state.find(&rename.name)?, rename.new_name)?,
        Instruction::AddLevel(request) => state.add_level(request.level)?,
        Instruction::SetResult(request) => {
            let index = tournament
                .pairing_of(request.game)
                .ok_or_else(|| invalid("that game is not of this tournament"))?;
            tournament.state.pairings[index].declare(request.result);
        }
    }
    Ok(())
}

fn requested(
    id: TournamentId,
    request: &NewTournament,
    organiser: Key,
) -> Result<StoredTournament, Refusal> {
    let (name, longest) = (request.name.trim(), NewTournament::LONGEST_NAME);
    if PlayerName::lossy(name).is_none()
        || name.chars().count() > longest
        || printable(name) != name
    {
        return Err(invalid(format!(
            "a tournament's name has 1 to {longest} characters, and no control characters"
        )));
    } else if request.rounds.is_some_and(|rounds| !(1..=MAX_ROUNDS).contains(&rounds)) {
        return Err(invalid(format!("a tournament has 1 to {MAX_ROUNDS} rounds")));
    } else if !matches!(request.games, None | Some(1 | 2)) {
        return Err(invalid("each pair plays 1 game or 2"));
    }
    let move_limit =
        parse_duration(request.move_limit.as_deref().unwrap_or(NewTournament::MOVE_LIMIT)).ok();
    let move_limit =
        move_limit.filter(|limit| (SHORTEST_MOVE_LIMIT..=TimeControl::LONGEST).contains(limit));
    let variant = Variant::new(request.game, request.rule).with_opening(request.opening);
    let (system, rounds, two_games) = (request.system, request.rounds, request.games == Some(2));
    Ok(StoredTournament {
        id,
        version: 1,
        name: name.to_owned(),
        organiser,
        variant: variant.checked().map_err(invalid)?,
        clock: request.clock,
        move_limit: move_limit
            .ok_or_else(|| invalid("the move limit is a duration from 1s to 30d, as in 2m"))?,
        state: Tournament {
            system,
            rounds,
            two_games,
            seed: fastrand::u64(..),
            ..Tournament::default()
        },
        games: Vec::new(),
    })
}
