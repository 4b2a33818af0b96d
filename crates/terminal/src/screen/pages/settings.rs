use noughts_play::Looks;
use noughts_play::presets::{board_name, boards, clocks};
use noughts_play::wording::{clock_name, opening_summary, rule_summary, sentence};
use noughts_rules::{Level, NameError, Opening, Position, Rule, Shape};
use ratatui::layout::Rect;

use super::text_field::TextField;
use crate::screen::action::{Action, Target};
use crate::screen::board::Board;
use crate::screen::canvas::{BACK, Canvas, centred, with_picture};
use crate::screen::context::Context;
use crate::screen::list::{List, cycle, next_of};
use crate::screen::page::{Next, Page};
use crate::screen::row::Row;
use crate::store::{Characters, Settings, Starter, ThemeName};
use crate::wording::describe_level;

const WIDTH: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Preset,
    Width,
    Height,
    K,
    Rule,
    Opening,
    Name(usize),
    Level,
    Starter,
    Clock,
    Theme,
    Stones,
    Numbers,
    Upward,
    Characters,
    Bell,
    Animation,
}

const FIELDS: [(Field, &str); 18] = [
    (Field::Preset, "Game"),
    (Field::Width, "Width"),
    (Field::Height, "Height"),
    (Field::K, "In a row"),
    (Field::Rule, "Rule"),
    (Field::Opening, "Opening"),
    (Field::Name(0), "Player 1"),
    (Field::Name(1), "Player 2"),
    (Field::Level, "Level"),
    (Field::Starter, "Who starts"),
    (Field::Clock, "Clock"),
    (Field::Theme, "Theme"),
    (Field::Stones, Looks::LABELS[0]),
    (Field::Numbers, Looks::LABELS[1]),
    (Field::Upward, "Row 1"),
    (Field::Characters, "Characters"),
    (Field::Bell, "Bell"),
    (Field::Animation, "Animation"),
];

const STARTERS: [(Starter, &str); 3] = [
    (Starter::First, "player 1"),
    (Starter::Second, "the opponent"),
    (Starter::Random, "toss a coin"),
];
const THEMES: [(ThemeName, &str); 3] =
    [(ThemeName::Dark, "dark"), (ThemeName::Light, "light"), (ThemeName::NoColour, "no colour")];
const CHARACTERS: [(Characters, &str); 3] = [
    (Characters::Automatic, "automatic"),
    (Characters::Unicode, "Unicode"),
    (Characters::Ascii, "ASCII"),
];

fn word<T: PartialEq>(choices: &[(T, &str)], chosen: &T) -> String {
    choices.iter().filter(|choice| choice.0 == *chosen).map(|choice| choice.1).collect()
}

impl Field {
    fn value(self, settings: &Settings) -> String {
        let switch = |on| if on { "on" } else { "off" }.to_owned();
        match self {
            Field::Preset => board_name(settings.game).unwrap_or("your own").into(),
            Field::Width => settings.game.width().to_string(),
            Field::Height => settings.game.height().to_string(),
            Field::K => settings.game.k().to_string(),
            Field::Rule => settings.rule.to_string(),
            Field::Opening => settings.opening.to_string(),
            Field::Name(seat) => {
                settings.names[seat].as_ref().map_or("no name".into(), ToString::to_string)
            }
            Field::Level => settings.level.to_string(),
            Field::Starter => word(&STARTERS, &settings.starter),
            Field::Clock => settings.clock.map_or("off".into(), clock_name),
            Field::Theme => word(&THEMES, &settings.theme),
            Field::Stones => switch(settings.looks.stones),
            Field::Numbers => switch(settings.looks.numbers),
            Field::Upward => {
                if settings.looks.upward { "at the bottom" } else { "at the top" }.into()
            }
            Field::Characters => word(&CHARACTERS, &settings.characters),
            Field::Bell => switch(settings.bell),
            Field::Animation => switch(settings.animation),
        }
    }

    fn adjust(self, settings: &mut Settings, step: isize) {
        let Settings {
            game,
            rule,
            opening,
            level,
            starter,
            clock,
            theme,
            looks,
            characters,
            bell,
            animation,
            ..
        } = settings;
        let (width, height, k) = (game.width(), game.height(), game.k());
        let next = |number: usize, most| cycle(number - 1, step, most) + 1;
        let shape = |width: usize, height: usize, k: usize| {
            Shape::new(width, height, k.min(width.max(height))).unwrap_or_default()
        };
        match self {
            Field::Preset => {
                *game = next_of(&boards().map(|preset| preset.1).collect::<Vec<_>>(), *game, step);
            }
            Field::Width => *game = shape(next(width, Shape::MAX_SIDE), height, k),
            Field::Height => *game = shape(width, next(height, Shape::MAX_SIDE), k),
            Field::K => *game = shape(width, height, next(k, width.max(height))),
            Field::Rule => *rule = next_of(Rule::ALL, *rule, step),
            Field::Opening => *opening = next_of(Opening::ALL, *opening, step),
            Field::Name(_) => {}
            Field::Level => *level = next_of(Level::CHOICES, *level, step),
            Field::Starter => *starter = next_of(&STARTERS.map(|pair| pair.0), *starter, step),
            Field::Clock => {
                let choices: Vec<_> =
                    [None].into_iter().chain(clocks().map(|it| Some(it.1))).collect();
                *clock = next_of(&choices, *clock, step);
            }
            Field::Theme => *theme = next_of(&THEMES.map(|pair| pair.0), *theme, step),
            Field::Characters => {
                *characters = next_of(&CHARACTERS.map(|pair| pair.0), *characters, step);
            }
            Field::Stones => looks.stones ^= true,
            Field::Numbers => looks.numbers ^= true,
            Field::Upward => looks.upward ^= true,
            Field::Bell => *bell ^= true,
            Field::Animation => *animation ^= true,
        }
    }

    fn description(self, settings: &Settings) -> &'static str {
        match self {
            Field::Preset => {
                "Pick a game, or set your own board below. Marks stay where they are put."
            }
            Field::Width | Field::Height => "From 1 to 26 cells.",
            Field::K => "How many marks in a row win.",
            Field::Rule => rule_summary(settings.rule),
            Field::Opening => opening_summary(settings.opening),
            Field::Name(_) => "Press Enter to type a name.",
            Field::Level => describe_level(settings.level),
            Field::Starter => "Who is X in the first game. After that, the players swap.",
            Field::Clock => "Each player's time, plus what each move adds. Run out, and you lose.",
            Field::Theme => "With NO_COLOR set, there is no colour whatever stands here.",
            Field::Stones => "On larger boards: black for X and white for O, on the crossings.",
            Field::Numbers => "On larger boards, where a cell has room for its move's number.",
            Field::Upward => "On larger boards. A cell keeps its name either way.",
            Field::Characters => "Choose ASCII if the board looks broken.",
            Field::Bell => "Ring the terminal's bell when a game ends.",
            Field::Animation => "Light up the winning line, and pause before the machine moves.",
        }
    }
}

#[derive(Default)]
pub(super) struct SettingsPage {
    list: List,
}

impl Page for SettingsPage {
    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context) {
        let keys = [("↑↓", "move", Action::Other), ("←→ Enter", "change", Action::Confirm), BACK];
        let (body, theme, settings) =
            (canvas.page("Settings", &keys), canvas.theme, &context.settings);
        let spaced = usize::from(body.height) >= FIELDS.len() + 5;
        let below = if body.height >= 10 { 3 } else { 0 };
        let height = FIELDS.len() + 2 * usize::from(spaced);
        let whole = centred(body, body.width.into(), height + usize::from(below));
        let (area, picture) =
            with_picture(Rect { height: whole.height - below, ..whole }, WIDTH, height);

        let mut rows = Vec::new();
        for index in self.list.window(FIELDS.len(), area.height.into()) {
            let ((field, label), width) = (FIELDS[index], usize::from(area.width));
            if spaced && matches!(field, Field::Name(0) | Field::Theme) {
                rows.push(Row::new());
            }
            let start = self.list.item(index, label, (width / 2).min(16), theme);
            let value =
                self.list.value(index, &field.value(settings), width - start.width(), theme);
            rows.push(start.then(value));
        }
        canvas.rows(area, &rows);
        if let Some(area) = picture {
            Board::new(&Position::new(settings.game, settings.rule), None).preview(canvas, area);
        }
        canvas.footnote(whole, below, FIELDS[self.list.selected].0.description(settings));
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        let confirmed = self.list.steer(action, FIELDS.len()).is_some();
        let step = match action {
            Action::Back => return Next::Close,
            Action::Move(step, 0) | Action::Click(Target::Arrow(_, step)) => step,
            _ if confirmed => 1,
            _ => return Next::Stay,
        };
        match FIELDS[self.list.selected].0 {
            Field::Name(seat) => {
                let name = context.settings.names[seat].as_ref().map_or("", |name| name.as_str());
                return Next::open(NamePrompt { seat, field: TextField::new(name) });
            }
            field => {
                let mut refusal = None;
                context.change_settings(|settings| {
                    field.adjust(settings, step);
                    refusal = settings.variant().checked().err();
                    match refusal {
                        Some(_) if field == Field::Rule => field.adjust(settings, step),
                        Some(_) => settings.rule = Rule::default(),
                        None => {}
                    }
                });
                context.notices.extend(refusal.map(sentence));
            }
        }
        Next::Stay
    }
}

struct NamePrompt {
    seat: usize,
    field: TextField,
}

impl Page for NamePrompt {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        let title = format!("Name of player {}", self.seat + 1);
        self.field.draw(canvas, &title, "Up to 40 characters. Leave it empty for no name.");
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        match (action, self.field.text().parse()) {
            (Action::Back, _) => return Next::Close,
            (Action::Confirm, name @ (Ok(_) | Err(NameError::Blank))) => {
                context.change_settings(|settings| settings.names[self.seat] = name.ok());
                return Next::Close;
            }
            (Action::Confirm, Err(error)) => self.field.refusal = Some(sentence(error)),
            _ => self.field.edit(action),
        }
        Next::Stay
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn takes_text(&self) -> bool {
        true
    }
}
