use noughts_play::Looks;
use noughts_rules::{Level, Opening, PlayerName, Rule, Shape, TimeControl, Variant};
use serde::{Deserialize, Serialize};

use super::folder::Store;

const FILE: &str = "settings.json";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) game: Shape,
    pub(crate) rule: Rule,
    pub(crate) opening: Opening,
    pub(crate) names: [Option<PlayerName>; 2],
    pub(crate) level: Level,
    pub(crate) starter: Starter,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) theme: ThemeName,
    pub(crate) looks: Looks,
    pub(crate) characters: Characters,
    pub(crate) bell: bool,
    pub(crate) animation: bool,
    /// Where to play anyone.
    pub(crate) server: String,
}

/// Who takes X in the first game: player 1, or player 2 or the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Starter {
    First,
    Second,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ThemeName {
    Dark,
    Light,
    NoColour,
}

/// What the screen is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Characters {
    Automatic,
    Unicode,
    Ascii,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            game: Shape::CLASSIC,
            rule: Rule::default(),
            opening: Opening::Free,
            names: [None, None],
            level: Level::Auto,
            starter: Starter::First,
            clock: None,
            theme: ThemeName::Dark,
            looks: Looks::default(),
            characters: Characters::Automatic,
            bell: false,
            animation: true,
            server: "127.0.0.1:3000".into(),
        }
    }
}

impl Settings {
    pub(crate) fn variant(&self) -> Variant {
        Variant::new(self.game, self.rule).with_opening(self.opening)
    }
}

impl Store {
    pub(crate) fn settings(&mut self) -> Settings {
        self.read(FILE).unwrap_or_default()
    }

    /// Stores what differs between `old` and `new`, and leaves the rest as other copies set it.
    pub(crate) fn save_settings(&mut self, old: &Settings, new: &Settings) {
        fn carry<T: Clone + PartialEq>(stored: &mut T, old: &T, new: &T) {
            if old != new {
                stored.clone_from(new);
            }
        }
        self.change(FILE, |stored: &mut Settings| {
            let Settings {
                game,
                rule,
                opening,
                names,
                level,
                starter,
                clock,
                theme,
                looks,
                characters,
                bell,
                animation,
                server,
            } = stored;
            carry(game, &old.game, &new.game);
            carry(rule, &old.rule, &new.rule);
            carry(opening, &old.opening, &new.opening);
            carry(&mut names[0], &old.names[0], &new.names[0]);
            carry(&mut names[1], &old.names[1], &new.names[1]);
            carry(level, &old.level, &new.level);
            carry(starter, &old.starter, &new.starter);
            carry(clock, &old.clock, &new.clock);
            carry(theme, &old.theme, &new.theme);
            carry(looks, &old.looks, &new.looks);
            carry(characters, &old.characters, &new.characters);
            carry(bell, &old.bell, &new.bell);
            carry(animation, &old.animation, &new.animation);
            carry(server, &old.server, &new.server);
        });
    }
}
