use noughts_play::Looks;
use noughts_play::study::{Anchors, Edit, Place, SavedStudy, Study, StudyError, Walk};
use noughts_rules::record::{Judgement, Tree};
use noughts_rules::{Cell, Mark, Rule, Shape, Variant};

fn cell(name: &str) -> Cell {
    name.parse().expect("a cell")
}

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(cell).collect()
}

/// A gomoku study of these lines, with the cursor at the end of the last.
fn study(lines: &[&str]) -> Study {
    let mut study = Study::new(Tree::new(Variant::new(Shape::GOMOKU, Rule::Freestyle)));
    for line in lines {
        study.walk(Walk::First);
        for cell in cells(line) {
            study.edit(Edit::Play(cell)).expect("a legal move");
        }
    }
    study
}

fn outline(study: &Study, most: usize) -> Vec<String> {
    let rows = study.outline(most).into_iter().map(|row| {
        let texts = row.entries.iter().map(|entry| {
            entry.text(study.position().shape()) + if entry.is_folded { "…" } else { "" }
        });
        "> ".repeat(row.depth) + &texts.collect::<Vec<_>>().join(" ")
    });
    rows.collect()
}

fn random_edit(rng: &mut fastrand::Rng) -> Edit {
    let mut any = || Cell::new(rng.usize(..4), rng.usize(..4)).expect("a cell");
    let (cell, line) = (any(), vec![any(), any(), any()]);
    let text = ["", "a", "é]\\", "五"][rng.usize(..4)].to_owned();
    match rng.usize(..14) {
        0 => Edit::AddLine(line),
        1 => Edit::Place(cell, rng.choice([None, Some(Mark::X), Some(Mark::O)]).flatten()),
        2 => Edit::ToMove(Mark::BOTH[rng.usize(..2)]),
        3 => Edit::Comment(text),
        4 => Edit::Judge(rng.choice(Judgement::ALL).copied()),
        5 => Edit::Label(cell, text),
        6 => Edit::Promote,
        7 => Edit::Delete,
        8 => Edit::Title(text),
        _ => Edit::Play(cell),
    }
}

#[test]
fn a_variation_stands_after_the_move_that_it_replaces() {
    let mut study = study(&["h8 i9 j8 i8", "h8 h9 i9 g7", "h8 h9 g9"]);
    study.edit(Edit::Judge(Some(Judgement::Good))).unwrap();
    let rows = ["Start 1. h8 2. i9", "> 2. h9 3. i9", "> > 3. g9!", "> 4. g7", "3. j8 4. i8"];
    assert_eq!(outline(&study, 100), rows);
    assert_eq!(study.status(), "O to move after 3. g9!");

    study.edit(Edit::Promote).unwrap();
    assert_eq!(outline(&study, 100)[..2], ["Start 1. h8 2. h9", "> 2. i9 3. j8 4. i8"]);
    assert_eq!(study.edit(Edit::Promote), Ok(None));
}

#[test]
fn a_large_tree_is_folded_far_from_the_cursor() {
    let study = study(&["a1 a2 a3 a4 a5 a6", "h8 i9 j8"]);
    assert_eq!(outline(&study, 6), ["Start 1. a1", "> 1. h8 2. i9 3. j8", "2. a2…"]);
}

#[test]
fn the_next_variation_is_found_at_the_nearest_fork_that_has_one() {
    let mut study = study(&["h8 i9 j8", "h8 h9 i9", "g7"]);
    let mut visit = |walk| study.walk(walk).then(|| study.last_move()).flatten();
    assert_eq!(visit(Walk::NextLine), None);
    assert_eq!(visit(Walk::PreviousLine), Some(cell("h8")));
    assert_eq!(visit(Walk::Last), Some(cell("j8")));
    assert_eq!(visit(Walk::NextLine), Some(cell("h9")));
    assert_eq!(visit(Walk::NextLine), Some(cell("g7")));
}

#[test]
fn a_set_up_takes_any_marks_and_keeps_the_moves_that_were_there() {
    let mut study = study(&[]);
    for cell in cells("h8 i8 j8") {
        study.edit(Edit::Place(cell, Some(Mark::O))).unwrap();
    }
    study.edit(Edit::ToMove(Mark::O)).unwrap();
    study.edit(Edit::Play(cell("k8"))).unwrap();
    assert_eq!(study.position().get(cell("k8")), Some(Mark::O));
    study.edit(Edit::Place(cell("h8"), None)).unwrap();
    study.edit(Edit::Play(cell("h8"))).unwrap();
    assert_eq!(outline(&study, 100), ["Start 1. k8 Set-up 1. h8"]);
    assert_eq!(study.numbered(), [(cell("h8"), 1)]);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut study = study(&["h8"]);
    let before = study.tree().to_sgf();
    assert!(study.edit(Edit::AddLine(cells("i9 j9 h8"))).is_err());
    assert!(study.edit(Edit::Label(cell("a1"), "too long".into())).is_err());
    assert!(study.edit(Edit::Place(cell("z26"), Some(Mark::X))).is_err());
    study.walk(Walk::First);
    assert_eq!(study.edit(Edit::Delete), Err(StudyError::Root));
    assert_eq!((study.tree().to_sgf(), study.undo()), (before, Some("a move")));
}

#[test]
fn undo_and_redo_pass_through_every_state_in_memory_and_when_saved() {
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let shape = Shape::new(4, 4, 3).unwrap();
        let mut study = Study::new(Tree::new(Variant::new(shape, Rule::Freestyle)));
        let mut states = vec![study.tree().to_sgf()];
        let mut saved = SavedStudy::new(states.clone());
        for _ in 0..80 {
            study.walk([Walk::Back, Walk::Forward, Walk::NextLine, Walk::Last][rng.usize(..4)]);
            if let Ok(Some(_)) = study.edit(random_edit(&mut rng)) {
                states.push(study.tree().to_sgf());
                saved.record("an edit", study.tree().to_sgf(), Place::default(), Place::default());
            }
            assert_eq!(states.last(), Some(&study.tree().to_sgf()), "seed {seed}");

            let loaded = Tree::from_sgf(&study.tree().to_sgf()).unwrap();
            let anchor = Anchors::of(study.tree()).get(study.cursor());
            let node = Anchors::of(&loaded).find(anchor).expect("the same node");
            assert_eq!(&loaded.position(node), study.position(), "seed {seed}");
        }
        for (back, state) in (states.iter().rev().skip(1).map(|it| (true, it)))
            .chain(states.iter().skip(1).map(|it| (false, it)))
        {
            assert!(if back { study.undo() } else { study.redo() }.is_some());
            assert!(saved.retrace(back).is_some());
            assert_eq!((&study.tree().to_sgf(), &saved.games()[0]), (state, state), "seed {seed}");
        }
        assert_eq!((study.redo(), saved.retrace(false)), (None, None));
    }
}

#[test]
fn a_comment_that_is_saved_as_it_is_typed_is_undone_at_once_but_its_erasure_apart() {
    let mut saved = SavedStudy::new(vec!["(;)".into()]);
    for sgf in ["(;C[a])", "(;C[a four and a three])", "(;)"] {
        saved.record("a comment", sgf.into(), Place::default(), Place::default());
    }
    saved.retrace(true);
    assert_eq!(saved.games(), ["(;C[a four and a three])"]);
    saved.retrace(true);
    assert_eq!((saved.games()[0].as_str(), saved.next_step(true)), ("(;)", None));
}

#[test]
fn a_diagram_numbers_the_moves_and_keeps_labels_as_text() {
    let mut study = study(&["a1 b2"]);
    study.edit(Edit::Label(cell("c3"), "<&>".into())).unwrap();
    let svg = study.diagram(Looks { stones: true, upward: true, numbers: false });
    assert!(svg.contains(r##"<circle cx="48" cy="608" r="18" fill="#000""##), "{svg}");
    assert!(svg.contains(r##"<text x="48" y="613" font-size="17" fill="#fff">1</text>"##));
    assert!(svg.contains(r##"<text x="88" y="573" font-size="17" fill="#000">2</text>"##));
    assert!(svg.contains(">&lt;&amp;&gt;</text>"));
}
