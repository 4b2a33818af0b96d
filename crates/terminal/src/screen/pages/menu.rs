use noughts_engine::PlayerProgress;
use noughts_engine::coach::{Exercise, today};
use noughts_play::wording::{count, game_name};
use noughts_rules::{Game, Level, Mark, Rule, Shape};
use ratatui::layout::Rect;

use super::load::Load;
use super::logo;
use super::practice::Practice;
use super::puzzle::PuzzlePage;
use super::scores::Scores;
use super::settings::SettingsPage;
use super::waiting::ServerPrompt;
use crate::screen::action::{Action, Target};
use crate::screen::board::Board;
use crate::screen::canvas::{ARROWS, CHOOSE, Canvas, HELP, QUIT, centred, with_picture};
use crate::screen::context::Context;
use crate::screen::list::{List, next_of};
use crate::screen::page::{Next, Page};
use crate::screen::row::{Row, fitted, wrapped};
use crate::store::Starter;
use crate::wording::{climbed, describe_game, describe_level};
use crate::{KeptSession, Player, Session};

const WIDTH: usize = 32;
const LEVEL_WIDTH: usize = 11;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Machine,
    TwoPlayers,
    Continue,
    Load,
    Anyone,
    Daily,
    Practice,
    Scores,
    Settings,
}

/// Help and leaving are in the row of keys.
const ITEMS: [(Item, &str); 9] = [
    (Item::Machine, "Play the machine"),
    (Item::TwoPlayers, "Two players"),
    (Item::Continue, "Continue"),
    (Item::Load, "Load"),
    (Item::Anyone, "Play anyone"),
    (Item::Daily, "Daily puzzle"),
    (Item::Practice, Practice::TITLE),
    (Item::Scores, Scores::TITLE),
    (Item::Settings, "Settings"),
];

pub(in crate::screen) struct Menu {
    list: List,
    unfinished: Option<KeptSession>,
    progress: PlayerProgress,
}

impl Menu {
    pub(in crate::screen) fn new(context: &mut Context) -> Menu {
        let mut menu =
            Menu { list: List::default(), unfinished: None, progress: Default::default() };
        menu.resume(context);
        menu
    }

    fn item(&self) -> Item {
        ITEMS[self.list.selected].0
    }

    fn description(&self, context: &Context) -> String {
        let settings = &context.settings;
        let board = game_name(settings.variant());
        let game = settings.clock.map_or(board.clone(), |clock| format!("{board}, {clock}"));
        match (self.item(), &self.unfinished) {
            (Item::Machine, _) if settings.level == Level::Auto => {
                let climb = climbed(self.progress.strength(settings.variant()));
                format!("{game}. {} {climb}", describe_level(settings.level))
            }
            (Item::Machine, _) => format!("{game}. {}", describe_level(settings.level)),
            (Item::TwoPlayers, _) => format!("{game}, taking turns at this keyboard."),
            (Item::Continue, Some(kept)) => describe_game(kept.session.live()),
            (Item::Continue, None) => "There is no unfinished game.".into(),
            (Item::Load, _) => "Open an unfinished game, a file, or a board for study.".into(),
            (Item::Anyone, _) => format!("{game}, on a server, with whoever else is waiting."),
            (Item::Daily, _) => match self.progress.days_in_a_row(today()) {
                0 => "A new puzzle each day, the same for everyone.".into(),
                days => format!("A new puzzle each day. Solved {} in a row.", count(days, "day")),
            },
            (Item::Practice, _) => "Learn to never lose, or find wins and defences.".into(),
            (Item::Scores, _) => "How far you have come, and every result so far.".into(),
            (Item::Settings, _) => "Larger boards, names, colours and more.".into(),
        }
    }

    fn picture(&self, context: &Context) -> Game {
        let (shape, rule) = (context.settings.game, context.settings.rule);
        match (self.item(), &self.unfinished) {
            (Item::Continue, Some(kept)) => kept.session.game().clone(),
            _ if shape == Shape::CLASSIC => Game::from_moves(shape, Rule::Freestyle, "5 1 3 7 4 6")
                .unwrap_or_else(|_| Game::new(shape, rule)),
            _ => Game::new(shape, rule),
        }
    }

    fn row(&self, index: usize, width: usize, canvas: &Canvas, context: &Context) -> Row {
        let ((item, label), theme) = (ITEMS[index], canvas.theme);
        let level = (item == Item::Machine).then(|| context.settings.level.to_string());
        let days = self.progress.days_in_a_row(today());
        if item == Item::Daily && days > 0 && width == WIDTH {
            let start = self.list.item(index, label, width - LEVEL_WIDTH, theme);
            let days = fitted(&format!("  {}", count(days, "day")), LEVEL_WIDTH);
            return start.link(
                days,
                self.list.style(index, theme.faint, theme),
                Target::Item(index),
            );
        }
        if let Some(level) = level.filter(|_| width == WIDTH) {
            let start = self.list.item(index, label, width - LEVEL_WIDTH, theme);
            return start.then(self.list.value(index, &level, LEVEL_WIDTH, theme));
        }
        let row = self.list.item(index, label, width, theme);
        let idle = item == Item::Continue && self.unfinished.is_none() && self.item() != item;
        if idle { row.restyled(theme.grid) } else { row }
    }
}

impl Page for Menu {
    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context) {
        let (body, theme) = (canvas.page("", &[ARROWS, CHOOSE, HELP, QUIT]), canvas.theme);
        let width = usize::from(body.width);
        let large = body.height >= 21 && width >= logo::WIDTH && !canvas.ascii;
        let mut heading = match large {
            true => logo::rows(theme),
            false => vec![Row::new().with("n o u g h t s", theme.mark(Mark::X))],
        };
        heading.push(Row::new().with("Tic-tac-toe", theme.faint));
        heading.push(Row::new());
        heading.truncate(usize::from(body.height).saturating_sub(ITEMS.len() + 2).max(1));
        let mut footing = wrapped(&self.description(context), width, theme.faint);
        footing.resize(if body.height >= 12 { 2 } else { 0 }, Row::new());

        let (above, below) = (heading.len() as u16, footing.len() as u16);
        let whole = centred(body, width, heading.len() + 11 + footing.len() + 1);
        let centre =
            |rows: Vec<Row>| rows.into_iter().map(|r| r.centred(width)).collect::<Vec<_>>();
        canvas.rows(whole, &centre(heading));
        canvas.rows(Rect { y: whole.bottom() - below, height: below, ..whole }, &centre(footing));

        let middle =
            Rect { y: whole.y + above, height: (whole.height - above - below).min(11), ..whole };
        let (area, picture) = with_picture(middle, WIDTH, 11);
        let area = centred(area, WIDTH, ITEMS.len());
        let shown = self.list.window(ITEMS.len(), area.height.into());
        let rows: Vec<Row> =
            shown.map(|i| self.row(i, area.width.into(), canvas, context)).collect();
        canvas.rows(area, &rows);
        if let Some(area) = picture {
            let game = self.picture(context);
            Board::new(game.position(), game.last_move()).preview(canvas, area);
        }
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        if self.list.steer(action, ITEMS.len()).is_none() {
            if let Action::Move(step, 0) | Action::Click(Target::Arrow(_, step)) = action
                && self.item() == Item::Machine
            {
                context.change_settings(|all| all.level = next_of(Level::CHOICES, all.level, step));
            }
            return Next::Stay;
        }
        match self.item() {
            Item::Machine => new_game(Player::Machine(context.settings.level), context),
            Item::TwoPlayers => new_game(Player::Person(None), context),
            Item::Continue => {
                self.resume(context);
                self.unfinished.clone().map_or(Next::Stay, Next::play)
            }
            Item::Load => Next::open(Load::new(context)),
            Item::Anyone => Next::open(ServerPrompt::new(context)),
            Item::Daily => Next::open(PuzzlePage::new(Exercise::Daily(today()), context)),
            Item::Practice => Next::open(Practice::new(context)),
            Item::Scores => Next::open(Scores::new(context)),
            Item::Settings => Next::open(SettingsPage::default()),
        }
    }

    fn resume(&mut self, context: &mut Context) {
        self.unfinished = context.setup.store.last_game();
        self.progress = context.setup.store.progress();
    }
}

fn new_game(opponent: Player, context: &mut Context) -> Next {
    let mut session =
        Session::against(opponent, context.settings.variant(), context.settings.clock);
    let swap = match context.settings.starter {
        Starter::First => false,
        Starter::Second => true,
        Starter::Random => context.setup.rng.bool(),
    };
    if swap {
        session.swap_marks();
    }
    Next::play(session)
}
