use noughts_rules::record::{ExportError, Loss};

use super::*;

fn library(nodes: &[u8]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], nodes].concat()
}

/// A comment on the root and on h8; then i7, marked and labelled; h7; and a label alone.
pub(super) fn annotated() -> Vec<u8> {
    library(
        b"\x00\x08Book\0\0\x78\x08one\x08two\r\nmore\0\x69\xd1\x00\x01a\0\x68\xc0\x01\x43\x00\x01bc\0\0",
    )
}

fn tree(bytes: &[u8]) -> Tree {
    Collection::read(bytes, ReadOptions::default())
        .expect("sound test data")
        .into_tree(0)
        .expect("sound test data")
}

fn body(tree: &Tree) -> String {
    tree.to_sgf().split_once("RU[freestyle]").expect("sound test data").1.replace('\n', " ")
}

#[test]
fn comments_marks_and_labels_are_read_and_written_back() {
    let read = tree(&annotated());
    assert_eq!(
        body(&read),
        "C[Book] ;B[hh]C[one two more]LB[ig:a][aa:bc] (;W[ig]TE[1]) (;W[hg])) "
    );
    for file in [annotated(), sample("small.lib")] {
        let export = load(&file).record.export(Format::RenLib).unwrap();
        assert_eq!((export.bytes, export.dropped), (file, vec![]));
    }
}

#[test]
fn the_charset_is_found_from_all_of_the_texts() {
    let read = tree(&library(
        b"\x78\x08\xba\xda\xb1\xd8\xca\xa4\0\0\x68\x48\xbb\xa8\xd4\xc2\xbf\xaa\xbe\xd6\0\0",
    ));
    assert_eq!(body(&read), " ;B[hh]C[黑必胜] ;W[hg]C[花月开局]) ");
}

#[test]
fn a_foreign_text_does_not_spoil_the_others() {
    let chinese =
        [&b"\x68\x08"[..], &b"\xbb\xa8\xd4\xc2\xbf\xaa\xbe\xd6".repeat(40), b"\0\0"].concat();
    let read =
        tree(&library(&[&b"\x78\x08\xf6 \0\0"[..], &chinese.repeat(4), b"\x01\x40"].concat()));
    assert_eq!(body(&read).matches("花月开局").count(), 160);
}

#[test]
fn a_move_off_the_board_is_damage() {
    assert_eq!(
        refusal(library(b"\x78\x00\x70\x40")),
        "it is damaged: the move at byte 22 is off the board"
    );
}

#[test]
fn a_set_up_is_written_as_moves_and_passes() {
    let study =
        Tree::from_sgf("(;SZ[15]PB[Ada]XY[z]AW[aa][bb][cc]PL[W];W[dd]BM[1](;AE[aa])(;C[x];B[ee]))")
            .unwrap();
    let export = study.export(Format::RenLib, study.root()).unwrap();
    let unknown = Loss::Properties(vec!["XY".into()]);
    assert_eq!(
        export.dropped,
        [Loss::LaterSetUps, Loss::Judgements, Loss::Names, unknown, Loss::SetUp]
    );
    let back = record::read(&export.bytes, any_position()).unwrap().record;
    assert_eq!(*back.game.position(), study.position(study.preorder().last().unwrap()));

    let large = Tree::from_sgf("(;SZ[16])").unwrap();
    assert_eq!(large.export(Format::RenLib, large.root()), Err(ExportError::Board));
}

#[test]
fn a_large_library_is_played_along_its_main_line_and_saved_whole() {
    let places = || (0..225u8).map(|cell| cell / 15 * 16 + cell % 15 + 1);
    let more = |place| if place == 0xef { 0 } else { 0x80 };
    let mut nodes = Vec::new();
    for first in [0x78, 0x79, 0x7a, 0x7b, 0xef] {
        nodes.extend([first, more(first)]);
        for second in places() {
            nodes.extend([second, more(second)]);
            nodes.extend(places().flat_map(|third| [third, more(third) | 0x40]));
        }
    }
    let loaded = load(library(&nodes));
    assert!(loaded.notes.contains(&record::Note::MainLineOnly) && loaded.record.has_notes());
    assert!(loaded.record.export(Format::RenLib).unwrap().bytes[20..] == nodes);
}

#[test]
fn no_depth_needs_a_stack() {
    let file = library(&[[0, 0].repeat(300_000), vec![0x78, 0x40]].concat());
    let round_trip = move || {
        let read = tree(&file);
        assert_eq!(read.position(read.preorder().last().unwrap()).ply(), 1);
        assert!(Tree::from_sgf(&read.to_sgf()).unwrap() == read);
        assert!(read.export(Format::RenLib, read.root()).unwrap().bytes[20..] == file[20..]);
    };
    std::thread::Builder::new().stack_size(96 * 1024).spawn(round_trip).unwrap().join().unwrap();
}
