//! Coming, going and changing names.

use noughts_rules::{Level, Mark, Outcome, PlayerName};

use super::{MAX_LEVELS, MAX_PLAYERS, Stage, Tournament, TournamentError};
use crate::Player;

/// A person, a bot or the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    /// No two in a tournament look alike.
    pub name: PlayerName,
    /// Set for the machine.
    pub level: Option<Level>,
    /// What the driver knows a person by.
    pub key: Option<String>,
    /// Whether they are paired.
    pub presence: Presence,
    /// Whether the next to join under this name takes the seat over.
    pub released: bool,
}

/// Whether an entrant is paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// They came after the start, and have yet to be admitted.
    Waiting,
    /// They are paired in each round.
    Present,
    /// They left or were removed. Their results stand.
    Left,
}

impl Entrant {
    /// Who sits at their games.
    pub fn player(&self) -> Player {
        self.level.map_or_else(|| Player::Person(Some(self.name.clone())), Player::Machine)
    }
}

impl Tournament {
    /// The entrant who is known by `key`.
    pub fn holder(&self, key: &str) -> Option<usize> {
        self.entrants.iter().position(|it| it.key.as_deref() == Some(key))
    }

    /// The entrant of this name, in any case and spacing.
    pub fn find(&self, name: &PlayerName) -> Result<usize, TournamentError> {
        let found = self.entrants.iter().position(|it| looks(&it.name).eq(looks(name)));
        found.ok_or_else(|| TournamentError::NoSuchPlayer(name.to_string()))
    }

    /// Enters a person, who after the start waits to be admitted. Asking again changes nothing.
    pub fn join(&mut self, name: PlayerName, key: &str) -> Result<(), TournamentError> {
        let (named, own) = (self.find(&name).ok(), self.holder(key));
        match (named, own) {
            (Some(named), Some(own)) if named == own => {
                let entrant = &mut self.entrants[own];
                entrant.released = false;
                if entrant.presence == Presence::Left && self.stage == Stage::Playing {
                    entrant.presence = Presence::Waiting;
                }
                Ok(())
            }
            // Whoever lost a seat may have joined under another name meanwhile.
            (Some(named), _) if self.entrants[named].released => {
                let entrant = &mut self.entrants[named];
                (entrant.key, entrant.released) = (Some(key.to_owned()), false);
                if let Some(own) = own {
                    self.entrants[own].key = None;
                    self.remove(own);
                }
                Ok(())
            }
            (_, Some(own)) => Err(TournamentError::Joined(self.entrants[own].name.to_string())),
            (Some(_), None) => Err(TournamentError::NameTaken(name.to_string())),
            (None, None) => {
                let presence =
                    if self.stage == Stage::Open { Presence::Present } else { Presence::Waiting };
                self.enter(Entrant {
                    name,
                    level: None,
                    key: Some(key.to_owned()),
                    presence,
                    released: false,
                })
            }
        }
    }

    /// Fills a place with the machine.
    pub fn add_level(&mut self, level: Level) -> Result<(), TournamentError> {
        if level == Level::Auto {
            return Err(TournamentError::Auto);
        } else if self.entrants.iter().filter(|it| it.level.is_some()).count() >= MAX_LEVELS {
            return Err(TournamentError::TooManyLevels);
        }
        let first = Player::Machine(level).recorded_name();
        let later = |nth| PlayerName::lossy(&format!("{} {nth}", first.as_ref()?));
        let mut names = first.clone().into_iter().chain((2..).map_while(later));
        let name = names.find(|name| self.find(name).is_err()).ok_or(TournamentError::Full)?;
        self.enter(Entrant {
            name,
            level: Some(level),
            key: None,
            presence: Presence::Present,
            released: false,
        })
    }

    /// Has `player`, who waits or has left, paired from the next round on.
    pub fn admit(&mut self, player: usize) -> Result<(), TournamentError> {
        self.check_not_over()?;
        self.entrants[player].presence = Presence::Present;
        Ok(())
    }

    /// Stops pairing `player`. One who was never paired leaves no trace, so later indices change.
    pub fn remove(&mut self, player: usize) {
        if self.is_paired(player) {
            self.entrants[player].presence = Presence::Left;
            return self.forfeit_games_of_leavers();
        }
        self.entrants.remove(player);
        let places = self.pairings.iter_mut().flat_map(|it| [Some(&mut it.x), it.o.as_mut()]);
        places.flatten().filter(|other| **other > player).for_each(|other| *other -= 1);
    }

    /// Gives `player` a name that nobody else has.
    pub fn rename(&mut self, player: usize, name: PlayerName) -> Result<(), TournamentError> {
        if self.find(&name).is_ok_and(|named| named != player) {
            return Err(TournamentError::NameTaken(name.to_string()));
        }
        self.entrants[player].name = name;
        Ok(())
    }

    /// Sets [`Entrant::released`], for a person who has lost their key.
    pub fn release(&mut self, player: usize) {
        self.entrants[player].released = self.entrants[player].level.is_none();
    }

    pub(super) fn present(&self) -> impl Iterator<Item = usize> {
        (0..self.entrants.len()).filter(|&it| self.entrants[it].presence == Presence::Present)
    }

    /// All but those who have been waiting ever since they came.
    pub(super) fn admitted(&self) -> impl Iterator<Item = usize> {
        (0..self.entrants.len())
            .filter(|&it| self.entrants[it].presence != Presence::Waiting || self.is_paired(it))
    }

    pub(super) fn forfeit_games_of_leavers(&mut self) {
        let is_present = |player: usize| self.entrants[player].presence == Presence::Present;
        for pairing in self.pairings.iter_mut().filter(|it| it.is_open()) {
            match (is_present(pairing.x), pairing.o.is_some_and(is_present)) {
                (true, true) => {}
                (true, false) => pairing.declare(Outcome::Win(Mark::X)),
                (false, true) => pairing.declare(Outcome::Win(Mark::O)),
                (false, false) => pairing.declare(Outcome::Draw),
            }
        }
    }

    fn is_paired(&self, player: usize) -> bool {
        self.pairings.iter().any(|pairing| pairing.has(player))
    }

    fn enter(&mut self, entrant: Entrant) -> Result<(), TournamentError> {
        self.check_not_over()?;
        if self.entrants.len() >= MAX_PLAYERS {
            return Err(TournamentError::Full);
        }
        self.entrants.push(entrant);
        Ok(())
    }
}

/// What a reader sees of a name: no case, no spaces, and none of the marks that take no room.
fn looks(name: &PlayerName) -> impl Iterator<Item = char> {
    let shows = |c: &char| {
        !c.is_whitespace()
            && !matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}')
    };
    name.as_str().chars().filter(shows).flat_map(char::to_lowercase)
}
