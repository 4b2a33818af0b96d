//! SGF passes through whole, and a tree can be edited.

use fastrand::Rng;
use noughts_rules::record::{Judgement, NodeId};
use noughts_rules::{Cell, Position, Rule, Status, Variant};

use super::*;

/// As we write it, so that any change shows.
pub(super) const BOOK: &str = "(;FF[4]GM[4]CA[UTF-8]AP[Other:2]NV[1]SZ[9]NK[5]RU[0]\
    PB[A name of well over forty characters, kept whole]RE[W+1]GC[two\nlines]DT[2020]\
    LONG[a\\:b][\\]]AB[aa:ba]AW[cc]C[start]\n\
    ;W[dd]C[a \\] and a \\\\]TE[1]\n\
    (;B[ee]LB[ff:A][gg:b\\:c]TR[hh]\n;C[alone]\n;W[ff])\n\
    (;B[];W[tt];B[dd]XX[])\n\
    (;AE[aa]PL[W]\n;W[aa]))\n";
const OTHERS: [&str; 2] = [
    "(;FF[4]GM[4]CA[UTF-8]AP[x]NV[1]SZ[3]NK[3]RU[freestyle]C[first])\n",
    "(;SZ[40]CA[UTF-8]\n;B[AB])\n",
];

fn cell(text: &str) -> Cell {
    text.parse().expect("sound test data")
}

fn book() -> (Tree, Vec<NodeId>) {
    let tree = Tree::from_sgf(BOOK).expect("sound test data");
    let nodes = tree.preorder().collect();
    (tree, nodes)
}

#[test]
fn sgf_passes_through_a_tree_a_record_and_a_collection_unchanged() {
    assert_eq!(book().0.to_sgf(), BOOK);
    assert_eq!(load(BOOK).record.to_sgf(), BOOK);
    let file = [OTHERS[0], BOOK, OTHERS[1]].concat();
    assert_eq!(Collection::read(file.as_bytes(), ReadOptions::default()).unwrap().to_sgf(), file);
    let games = Collection::read(file.as_bytes(), ReadOptions::default()).unwrap();
    assert_eq!(games.to_sgf_with(0, &book().0), [BOOK, BOOK, OTHERS[1]].concat());
}

#[test]
fn a_tree_tells_what_is_at_each_node() {
    let (tree, nodes) = book();
    assert_eq!(tree.comment(nodes[1]).unwrap(), "a ] and a \\");
    assert_eq!(tree.judgement(nodes[1]), Some(Judgement::Good));
    assert_eq!(format!("{:?}", tree.labels(nodes[2])), r#"[(f6, "A"), (g7, "b:c"), (h8, "△")]"#);
    assert_eq!(tree.info("GC").unwrap(), "two\nlines");
    let states = nodes
        .iter()
        .map(|&node| tree.position(node))
        .map(|it| format!("{}{}", it.ply(), it.mover()));
    assert_eq!(states.collect::<Vec<_>>().join(" "), "3O 4X 5O 5O 6X 4O 4X 4O 3O 4X");
    assert_eq!(tree.moves(nodes[9]), [(Mark::O, cell("a1"))]);
    for node in nodes {
        assert_eq!(*tree.record(node).game.position(), tree.position(node));
    }
}

#[test]
fn a_forbidden_move_in_a_book_is_shown_and_loses() {
    let tree = Collection::read(&sample("renju-overline.sgf"), ReadOptions::default())
        .unwrap()
        .into_tree(0)
        .unwrap();
    let end = tree.position(tree.preorder().last().unwrap());
    assert_eq!((end.ply(), end.status()), (11, Status::Won(Mark::O)));
}

#[test]
fn playing_on_in_a_book_adds_to_it_and_loses_nothing() {
    for ply in 0..=6 {
        let mut record = load(BOOK).record;
        record.game.go_to(ply);
        record.game.play(cell("i9")).unwrap();
        let saved = record.to_sgf();
        let back = record::read(saved.as_bytes(), any_position()).unwrap().record;
        assert_eq!(back.game.position(), record.game.position(), "{saved}");

        let mut tree = Tree::from_sgf(&saved).unwrap();
        tree.delete(tree.main_line(tree.root()).last().unwrap());
        let saved = tree.to_sgf();
        let kept = |part: &str| saved.contains(part.trim_end_matches([')', '\n', '(']));
        assert!(BOOK.replace("RE[W+1]", ";").split(';').all(kept) && kept("W+1"), "{saved}");
    }
}

#[test]
fn a_format_names_what_it_drops() {
    let export = load(BOOK).record.export(Format::Moves).unwrap();
    assert_eq!(export.bytes, b"a1 c3 b1 d4 e5 f6\n");
    assert_eq!(
        export.dropped_in_words().unwrap(),
        "the variations, the comments, the judgements of moves, the labels, \
         the names, the result, the game information, other properties (LONG XX), the set-up (its \
         marks become moves, in an invented order) and the kind of game (read it with --game 9,9,5 \
         --rule freestyle)"
    );
    assert_eq!(load("h8 i9").record.export(Format::Moves).unwrap().dropped, []);
}

#[test]
fn any_set_up_is_taken_only_when_asked_for() {
    for (text, board, mover) in [
        ("(;SZ[3]AB[aa][bb];W[cc])", "x../.x./..o", Mark::X),
        ("(;SZ[3]AB[aa]AW[bb];W[cc])", "x../.o./..o", Mark::X),
        ("(;SZ[3];B[aa];W[bb];AE[aa]PL[W])", ".../.o./...", Mark::O),
    ] {
        assert!(record::read(text.as_bytes(), ReadOptions::default()).is_err());
        let game = record::read(text.as_bytes(), any_position()).unwrap().record.game;
        assert_eq!((game.position().to_string(), game.position().mover()), (board.into(), mover));
        let back = record::read(Record::new(game.clone()).to_sgf().as_bytes(), any_position());
        assert_eq!(back.unwrap().record.game.position(), game.position());
    }
}

fn edit(tree: &mut Tree, rng: &mut Rng) {
    let node = rng.choice(tree.preorder().collect::<Vec<_>>()).expect("sound test data");
    let shape = tree.variant().shape;
    let cell = shape.cell_at(rng.usize(..shape.area())).expect("sound test data");
    let text: String = (0..rng.usize(..6))
        .flat_map(|_| rng.choice(['a', '[', ']', '\\', ':', ';', ')', '表']))
        .collect();
    match rng.u8(..12) {
        0 => drop(tree.delete(node)),
        1 => {
            tree.promote(node);
            assert!(tree.main_line(tree.root()).any(|it| it == node));
        }
        2 => {
            tree.set_comment(node, &text);
            assert_eq!(tree.comment(node).unwrap_or_default(), text);
        }
        3 => {
            tree.set_label(node, cell, &text);
            let label = tree.labels(node).into_iter().find(|it| it.0 == cell);
            assert_eq!(label.map(|it| it.1).unwrap_or_default(), text);
        }
        4 => {
            let judgement = Judgement::ALL.get(rng.usize(..8)).copied();
            tree.set_judgement(node, judgement);
            assert_eq!(tree.judgement(node), judgement);
        }
        5 => {
            let marks = [(cell, Mark::O), (shape.centre(), Mark::O)];
            let position = Position::set_up(tree.variant(), marks, Mark::after(rng.usize(..2)))
                .expect("sound test data");
            let node = tree.set_up(node, &position);
            assert_eq!(tree.position(node), position);
        }
        6 => tree
            .set_rule(rng.choice([Rule::Exact, Rule::Freestyle]).expect("sound test data"))
            .expect("sound test data"),
        7 => tree.set_info("GN", &text),
        _ => drop(tree.play(node, cell)),
    }
}

#[test]
fn every_edit_is_saved_and_can_be_undone_and_redone() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut tree = if seed % 2 == 0 { book().0 } else { Tree::new(Variant::CLASSIC) };
        let mut history = Vec::new();
        for _ in 0..40 {
            let before = tree.to_sgf();
            (0..rng.usize(1..3)).for_each(|_| edit(&mut tree, &mut rng));
            assert_eq!(Tree::from_sgf(&tree.to_sgf()).unwrap(), tree);
            history.extend(tree.commit().map(|change| (before, change)));
        }
        let last = tree.clone();
        let mut undone = Vec::new();
        for (before, change) in history.into_iter().rev() {
            undone.push(tree.revert(change));
            assert_eq!(tree.to_sgf(), before);
            assert_eq!(
                (0..tree.size()).flat_map(|at| tree.node(at)).count(),
                tree.preorder().count()
            );
        }
        undone.into_iter().rev().for_each(|change| drop(tree.revert(change)));
        assert_eq!(tree, last);
    }
}
