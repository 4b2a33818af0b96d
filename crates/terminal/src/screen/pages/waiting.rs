//! Playing anyone: choosing a server, and waiting there.

use noughts_play::Player;
use noughts_play::wording::sentence;

use super::game::GamePage;
use super::text_field::TextField;
use crate::controller::Controller;
use crate::online::{Address, Seeker, Visit};
use crate::screen::action::Action;
use crate::screen::canvas::{ARROWS, BACK, CHOOSE, Canvas, centred};
use crate::screen::context::Context;
use crate::screen::list::List;
use crate::screen::page::{Next, Page};
use crate::screen::row::{Row, wrapped};
use crate::session::Session;

pub(super) struct ServerPrompt(TextField);

impl ServerPrompt {
    pub(super) fn new(context: &Context) -> ServerPrompt {
        ServerPrompt(TextField::new(&context.settings.server))
    }

    fn seek(&self, context: &mut Context) -> Result<Next, String> {
        let mut visit = Visit::new(self.0.text().parse::<Address>().map_err(sentence)?);
        let settings = &context.settings;
        (visit.shape, visit.rule, visit.clock) = (settings.game, settings.rule, settings.clock);
        visit.opening = settings.opening;
        let seeker = visit.seek(&mut context.setup.store).map_err(sentence)?;
        context.change_settings(|settings| settings.server = self.0.text().into());
        Ok(Next::open(Waiting::new(seeker, context)))
    }
}

impl Page for ServerPrompt {
    fn draw(&mut self, canvas: &mut Canvas, _: &mut Context) {
        self.0.draw(canvas, "Play anyone", "The address of a server. `noughts serve` runs one.");
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        match action {
            Action::Back => return Next::Close,
            Action::Confirm => match self.seek(context) {
                Ok(next) => return next,
                Err(refusal) => self.0.refusal = Some(refusal),
            },
            _ => self.0.edit(action),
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

/// The wait goes on under any page above this one, until the application opens its game.
pub(in crate::screen) struct Waiting {
    list: List,
}

impl Waiting {
    pub(in crate::screen) fn new(seeker: Seeker, context: &mut Context) -> Waiting {
        seeker.waker.forward_to(&context.setup.waker);
        context.seeker = Some(Ok(seeker));
        Waiting { list: List::default() }
    }

    fn buttons(context: &Context) -> &'static [&'static str] {
        match context.seeker {
            Some(Ok(_)) => &["Play the machine meanwhile", "Stop waiting"],
            _ => &["Back"],
        }
    }
}

impl Page for Waiting {
    fn is_waiting(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &mut Context) {
        let (body, theme) = (canvas.page("Play anyone", &[ARROWS, CHOOSE, BACK]), canvas.theme);
        let (width, buttons) = (usize::from(body.width).min(52), Waiting::buttons(context));
        let mut rows = match &context.seeker {
            Some(Ok(seeker)) => wrapped(&context.busy(&seeker.description()), width, theme.strong),
            Some(Err(failure)) => wrapped(failure, width, theme.bad),
            None => Vec::new(),
        };
        rows.push(Row::new());
        rows.truncate(usize::from(body.height) - buttons.len());
        self.list.selected %= buttons.len();
        rows.extend(
            buttons.iter().enumerate().map(|(at, label)| self.list.item(at, label, width, theme)),
        );
        canvas.rows(centred(body, width, rows.len()), &rows);
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Next {
        match (self.list.steer(action, Waiting::buttons(context).len()), &context.seeker) {
            (Some(0), Some(Ok(seeker))) => {
                let session =
                    Session::against(Player::Machine(context.settings.level), seeker.variant, None);
                let game = Controller::local(session.into(), &mut context.setup);
                Next::open(GamePage::new(game, context))
            }
            (None, _) if action != Action::Back => Next::Stay,
            _ => {
                context.seeker = None;
                Next::Close
            }
        }
    }
}
