use std::fs;

use noughts_rules::record::Tree;

use super::{App, Driver};

const BOOK: &str = "(;SZ[9]PB[Ada]PW[Bo]XY[kept]C[Start \x1b[2J here];B[ee]C[The centre]LB[aa:Q]\
    (;W[dd]TE[1];B[cc])(;W[ff]C[Slow]))";

fn studying(sgf: &str) -> Driver {
    let tree = Tree::from_sgf(sgf).expect("SGF");
    Driver::start(tempfile::tempdir().expect("a folder"), |setup| {
        App::studying(Some((tree, None)), setup)
    })
}

impl Driver {
    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect("a file")
    }

    /// Every study in the data folder.
    fn kept(&self) -> Vec<String> {
        let files = fs::read_dir(self.path("data/studies")).into_iter().flatten().flatten();
        let files = files.map(|it| it.path()).filter(|it| it.extension() == Some("sgf".as_ref()));
        files.flat_map(fs::read_to_string).map(|sgf| sgf.replace('\n', "")).collect()
    }
}

#[test]
fn a_position_is_set_up_analysed_annotated_and_found_again() {
    let mut driver = Driver::at_menu();
    driver.click("Load").click("Studies").click("New study").shows("X to move");
    assert_eq!(driver.kept().len(), 0);
    driver.keys("bo15t⎋").shows("O to move").keys("b5o⎋").shows("saved");
    driver.keys("e").until("O wins in 1 move").until_gone("thinking");
    driver.keys("⇥⇥⏎").shows("O wins").shows("›1.9");
    driver.keys("gcA line.⏎Two←←x⎋").shows("1.9!*").shows("Txwo").keys("nCorners⏎");
    assert!(
        driver.kept()[0].ends_with("AW[aa][bb]PL[W]GN[Corners];W[cc]TE[1]C[A line.Txwo])"),
        "{:?}",
        driver.kept()
    );

    let mut driver = driver.restarted();
    driver.click("Load").click("Studies").click("Corners").shows("A line.").shows("›1.9!*");
    driver.keys("⎋x").click("  Delete ").lacks("Corners");
    assert_eq!(driver.kept().len(), 0);
}

#[test]
fn the_tree_is_walked_and_its_lines_are_promoted_deleted_and_brought_back() {
    let mut driver = studying(BOOK);
    driver.shows("Ada – Bo").lacks("\x1b").keys(".").shows("The centre").shows("Q");
    driver.keys("⇥→↓").shows("Slow").keys("v").shows("›2.d4!").click("2.f6*").keys("p");
    assert!(driver.kept()[0].ends_with("(;W[ff]C[Slow])(;W[dd]TE[1];B[cc]))"));
    driver.keys("x").lacks("2.f6").keys("u").shows("Undid deleting a line.").keys("u⎋/b2⏎t⏎");
    assert!(
        driver.kept()[0].ends_with("(;W[dd]TE[1];B[cc])(;W[ff]C[Slow];B[bb]LB[bb:A]))"),
        "{:?}",
        driver.kept()
    );
    driver.keys("?").click("Players, event").shows("X: Ada");
}

#[test]
fn a_comment_that_is_still_being_typed_is_kept_at_the_end() {
    let mut driver = studying(BOOK);
    driver.keys(".c!");
    driver.send(super::Event::Key(ratatui::crossterm::event::KeyEvent::new(
        super::KeyCode::Char('c'),
        super::KeyModifiers::CONTROL,
    )));
    assert!(driver.kept()[0].contains("C[The centre!]"));
}

#[test]
fn two_windows_on_one_study_both_keep_their_work() {
    let mut driver = studying(BOOK);
    driver.keys("nFirst⏎");
    let files = fs::read_dir(driver.path("data/studies")).unwrap().flatten();
    for file in files.map(|it| fs::File::options().append(true).open(it.path()).unwrap()) {
        file.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    }
    driver.keys("nSecond⏎").shows("kept as a copy");
    assert_eq!(driver.kept().len(), 2);
}

#[test]
fn a_study_fits_any_window_with_any_dialog_open() {
    let mut driver = studying(BOOK);
    for keys in [".", "e⇥", "cwords 表表表 and more words⏎", "⎋⎋b", "⎋t", "⎋?", "⎋f"]
    {
        driver.keys(keys);
        for (width, height) in [(20, 6), (21, 30), (44, 7), (59, 13), (60, 6), (80, 24), (200, 70)]
        {
            assert!(!driver.sized(width, height).screen().trim().is_empty());
        }
    }
}

#[test]
fn a_format_that_drops_notes_asks_first_and_a_diagram_is_saved() {
    let mut driver = studying(BOOK);
    let (psq, svg) = (driver.path("a.psq"), driver.path("a.svg"));
    driver.keys(&format!("⇲f{psq}⏎")).shows("comments, the");
    assert!(!fs::exists(&psq).unwrap());
    driver.keys("→⏎").shows("Saved to").keys(&format!("z{svg}⏎"));
    assert!(driver.file("a.psq").contains("5,5,0") && driver.file("a.svg").contains(">3</text>"));
}

#[test]
fn saving_over_a_book_after_playing_in_it_keeps_its_notes_and_its_other_games() {
    let mut driver = Driver::at_menu();
    let path = driver.path("book.sgf");
    fs::write(&path, format!("(;GN[One];B[hh]C[first]){BOOK}")).unwrap();
    driver.click("Load").click("book.sgf").shows("Game 1: One, 1 move").keys("2⏎");
    driver.click("Two players").keys(&format!("u/i9⏎f{path}⏎")).shows("game 2").keys("→⏎");
    let saved = driver.file("book.sgf");
    for part in ["C[first]", "XY[kept]", "C[The centre]LB[aa:Q]", "C[Slow]", "B[cc]", "B[ii]"] {
        assert!(saved.contains(part), "{part} in {saved}");
    }
    let mut other = Driver::playing("classic", "human", "5");
    other.sized(200, 24).keys(&format!("f{path}⏎")).shows("games").shows("lost");
}

#[test]
fn a_review_opens_as_a_study_and_a_set_up_can_be_played() {
    let mut driver = Driver::playing("classic", "human", "5 2 1 9 7 4 3");
    driver.keys("c").until("2. O 2: loses").keys("b").shows("›2.2??*").shows("│ 2.1");

    let mut driver = studying("(;SZ[3]AB[aa][ca][bb]PL[W])");
    driver.keys("y2").until("The machine wins");
    driver.lacks("step back").wait(1000).keys("b").shows("1.2");
}
