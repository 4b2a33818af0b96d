//! The cost of one frame of a half-full 26×26 board: drawing it, and writing what changed.

use std::io;

use criterion::Criterion;
use noughts_engine::Limits;
use noughts_rules::record::Record;
use noughts_rules::{Game, Rule, Shape};
use noughts_terminal::screen::App;
use noughts_terminal::{Player, Session, Setup, Store};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let shape = Shape::new(26, 26, 26)?;
    let mut cells: Vec<_> = shape.cells().collect();
    fastrand::Rng::with_seed(1).shuffle(&mut cells);
    let mut game = Game::new(shape, Rule::Freestyle);
    cells.into_iter().take(shape.area() / 2).try_for_each(|cell| game.play(cell).map(drop))?;

    let folder = tempfile::tempdir()?;
    let session = Session::new(Record::new(game), Player::Person(None), Player::Person(None));
    let mut app = App::playing(session, Setup::new(Store::at(folder.path()), Limits::default(), 1));
    let mut terminal = CrosstermBackend::new(io::sink());
    let mut criterion = Criterion::default().configure_from_args();
    for (width, height) in [(80, 24), (120, 40), (200, 60)] {
        let mut shown = Buffer::empty(Rect::new(0, 0, width, height));
        let mut next = shown.clone();
        criterion.bench_function(&format!("26x26 in {width}x{height}"), |bench| {
            bench.iter(|| {
                next.reset();
                app.draw(&mut next);
                let written = terminal.draw(shown.diff(&next).into_iter());
                std::mem::swap(&mut shown, &mut next);
                written
            });
        });
    }
    criterion.final_summary();
    Ok(())
}
