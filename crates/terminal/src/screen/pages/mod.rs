//! One module for each thing that the screen can show.

mod chooser;
mod coaching;
mod game;
mod games;
mod help;
mod invitation;
mod load;
mod lobby;
mod logo;
mod menu;
mod practice;
mod puzzle;
mod question;
mod reading;
mod replay;
mod review;
mod save;
mod scores;
mod settings;
mod studies;
mod study;
mod text_area;
mod text_field;
mod waiting;

pub(super) use game::GamePage;
pub(super) use help::help;
pub(super) use lobby::Lobby;
pub(super) use menu::Menu;
pub(super) use puzzle::PuzzlePage;
pub(super) use reading::Reading;
pub(super) use studies::Studies;
pub(super) use study::StudyPage;
pub(super) use waiting::Waiting;
