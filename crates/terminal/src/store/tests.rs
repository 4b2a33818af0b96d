use std::fs::{self, File};
use std::path::Path;

use noughts_rules::record::Record;
use noughts_rules::{Game, Level, Mark, Outcome, Rule, Shape};
use tempfile::{TempDir, tempdir};

use super::*;
use crate::{Player, Session};

fn new_game() -> KeptSession {
    let record = Record::new(Game::new(Shape::CLASSIC, Rule::Freestyle));
    Session::new(record, Player::Person(None), Player::Machine(Level::Easy)).into()
}

fn play(kept: &mut KeptSession, store: &mut Store, moves: &str) {
    for cell in moves.split_whitespace() {
        kept.session.play(Shape::CLASSIC.parse_cell(cell).unwrap()).unwrap();
        kept.keep(store);
    }
}

fn store() -> (TempDir, Store) {
    let folder = tempdir().unwrap();
    let store = Store::at(folder.path());
    (folder, store)
}

#[test]
fn a_continued_game_has_its_players_score_cursor_and_variations() {
    let (_folder, mut store) = store();
    let mut kept = new_game();
    play(&mut kept, &mut store, "1 4 2 5 3");
    assert!(store.last_game().is_none(), "a finished game is not continued");
    kept.session.rematch();
    play(&mut kept, &mut store, "5 1 9");
    kept.session.undo(1);
    play(&mut kept, &mut store, "2 3");
    kept.session.undo(1);
    kept.keep(&mut store);

    let back = store.last_game().unwrap().session;
    assert_eq!(back.live().situation(), kept.session.live().situation());
    assert_eq!((back.game().ply(), back.game().main_line().len()), (1, 3));
    assert_eq!(back.forks().collect::<Vec<_>>(), [1]);
}

#[test]
fn two_copies_that_continue_one_game_both_keep_their_moves() {
    let (_folder, mut store) = store();
    play(&mut new_game(), &mut store, "1 2");
    let [mut first, mut second] = [(); 2].map(|()| store.last_game().unwrap());
    play(&mut first, &mut store, "5");
    play(&mut second, &mut store, "9");
    let games = store.unfinished_games().map(|kept| kept.session.position().to_string());
    let mut boards: Vec<String> = games.collect();
    boards.sort();
    assert_eq!(boards, ["xo./.../..x", "xo./.x./..."]);
}

#[test]
fn results_from_copies_running_at_once_are_all_counted() {
    let (folder, mut store) = store();
    std::thread::scope(|threads| {
        for _ in 0..4 {
            threads.spawn(|| {
                let mut store = Store::at(folder.path());
                (0..5).for_each(|_| store.add_result(&new_game().session, Outcome::Win(Mark::X)));
            });
        }
    });
    assert_eq!(store.scores()[0].wins, 20);
    store.reset_scores();
    assert_eq!(store.scores(), []);
}

#[test]
fn only_the_first_ending_of_a_game_enters_the_lifetime_scores() {
    let (_folder, mut store) = store();
    let mut kept = new_game();
    play(&mut kept, &mut store, "1 4 2 5 9 6");
    kept.session.undo(1);
    play(&mut kept, &mut store, "3");
    let tally = &store.scores()[0];
    assert_eq!((tally.wins, tally.losses, tally.draws), (0, 1, 0));
}

#[test]
fn settings_changed_by_two_copies_are_both_kept() {
    let (_folder, mut store) = store();
    let old = Settings::default();
    store.save_settings(&old, &Settings { bell: true, ..old.clone() });
    store.save_settings(&old, &Settings { level: Level::Best, ..old.clone() });
    assert_eq!(store.settings(), Settings { bell: true, level: Level::Best, ..old });
}

#[test]
fn each_damaged_file_is_set_aside_whole_with_a_notice() {
    let (folder, mut store) = store();
    for (number, damage) in (1..).zip(["{\"version\": 1, \"tal", "", "{\"version\": 1}"]) {
        fs::write(folder.path().join("scores.json"), damage).unwrap();
        store.add_result(&new_game().session, Outcome::Draw);
        let aside = format!("scores.json.damaged-{number}");
        assert_eq!(fs::read_to_string(folder.path().join(&aside)).unwrap(), damage);
        assert!(store.take_notices().concat().contains(&aside));
        assert_eq!(store.scores()[0].draws, 1);
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_alone() {
    let (folder, mut store) = store();
    let (path, newer) = (folder.path().join("scores.json"), "{\"version\": 3}");
    fs::write(&path, newer).unwrap();
    store.add_result(&new_game().session, Outcome::Draw);
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
    assert!(store.take_notices().concat().contains("newer"));
}

#[test]
fn only_the_latest_unfinished_games_are_kept() {
    let (folder, mut store) = store();
    fs::create_dir(folder.path().join("games")).unwrap();
    for number in 0..games::KEPT {
        let file = File::create(folder.path().join(format!("games/{number}.json"))).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    play(&mut new_game(), &mut store, "5");
    assert_eq!(fs::read_dir(folder.path().join("games")).unwrap().count(), games::KEPT);
    assert_eq!(store.last_game().unwrap().session.game().ply(), 1);
}

/// Opens a copy of the folder of `version`, and checks what every version holds.
fn opened(version: u32) -> (Settings, Session) {
    let (folder, mut store) = store();
    let fixture =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/data-v{version}"));
    fs::create_dir(folder.path().join("games")).unwrap();
    for name in ["settings.json", "scores.json", "seats.json", "games/game.json"] {
        fs::copy(fixture.join(name), folder.path().join(name)).unwrap();
    }
    let settings = store.settings();
    assert_eq!((settings.game, settings.theme), (Shape::GOMOKU, ThemeName::NoColour));
    assert_eq!(store.scores()[0].fixture.players(), "Ada v the machine (medium)");
    let session = store.last_game().unwrap().session;
    assert_eq!(session.position().to_string(), "o.x/.x./...");
    assert_eq!(
        (session.live().name(Mark::O).as_str(), session.live().score().wins),
        ("Ada", [0, 1])
    );
    let token = store.token("https://example.org", &"Ada".parse().unwrap(), "fresh".into());
    assert_eq!(token, "0".repeat(32));
    assert_eq!(store.take_notices(), [""; 0]);
    (settings, session)
}

#[test]
fn the_files_of_version_1_still_open() {
    let (settings, session) = opened(1);
    assert_eq!((settings.clock, session.record().clocks), (None, None));
}

#[test]
fn the_files_of_version_2_open_with_their_clocks() {
    let (settings, session) = opened(2);
    let clocks = session.record().clocks.unwrap();
    assert_eq!(settings.clock, Some(clocks.control));
    assert_eq!(clocks.left.map(|left| left.as_millis()), [305_900, 287_400]);
}

#[test]
fn drafts_left_by_a_kill_are_cleared_at_the_next_start_and_nothing_else_is() {
    let (folder, mut store) = store();
    play(&mut new_game(), &mut store, "5");
    let files = [".tmpAb3dE9", "games/.tmp000000", ".tmp-notes"].map(|it| folder.path().join(it));
    files.iter().for_each(|file| fs::write(file, "{").unwrap());
    let mut setup = crate::Setup::new(store, Default::default(), 1);
    assert_eq!(files.map(|file| file.exists()), [false, false, true]);
    assert!(setup.store.last_game().is_some());
}

#[test]
fn the_progress_of_version_2_opens_whole() {
    let (folder, mut store) = store();
    let stored = include_str!("../../tests/fixtures/data-v2/progress.json");
    fs::write(folder.path().join("progress.json"), stored).unwrap();
    let progress = store.progress();
    assert_eq!(progress.strength(Default::default()).value(), 54.0);
    assert_eq!((progress.best_streak(), progress.days_in_a_row(20812)), (4, 2));
    assert_eq!(
        progress.course_standing(noughts_engine::coach::Course::NeverLose),
        "1 of 6 lessons"
    );
}
