//! Records, as programs write them and as people type them.

mod formats;
mod gomocup;
mod plain;
mod renlib;
mod round_trips;
mod sgf;
mod trees;

use noughts_rules::record::{
    self, Collection, Format, Loaded, ReadOptions, Record, RecordError, Summary, Tree,
};
use noughts_rules::{Mark, Shape};

fn load(bytes: impl AsRef<[u8]>) -> Loaded {
    record::read(bytes.as_ref(), ReadOptions::default()).expect("a record")
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).expect("a sample")
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    record::read(bytes.as_ref(), ReadOptions::default()).expect_err("no record").to_string()
}

fn moves(bytes: impl AsRef<[u8]>) -> String {
    load(bytes).record.to_move_list().trim_end().to_owned()
}

fn names(record: &Record) -> [&str; 2] {
    Mark::BOTH.map(|mark| record.name(mark).map_or("", |name| name.as_str()))
}

fn on(shape: Shape) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.shape = Some(shape);
    options
}

fn any_position() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.any_position = true;
    options
}

const SAMPLES: [&str; 4] = [
    "(;SZ[3]\nPB[Zoë]\n;B[aa]\n;W[bb])\n",
    "Piskvorky 3x3, 11:11, 0\n1,1,5\n2,2\n-1\n",
    "1. a1\nb2\n",
    "x..\n.o.\n...\n",
];

#[test]
fn every_format_is_read_however_it_was_saved() {
    for sample in SAMPLES {
        let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{bom}{sample}").encode_utf16().flat_map(bytes).collect()
        };
        let savings = [
            sample.replace('\n', "\r\n").into_bytes(),
            sample.replace('\n', "\r").into_bytes(),
            format!("\n\n  {}", sample.replace('\n', " \t\n\n")).into_bytes(),
            sample.trim_end().into(),
            format!("\u{feff}{sample}\x1a").into_bytes(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            utf16("", u16::to_be_bytes),
        ];
        for saved in savings {
            assert_eq!(load(&saved).record.to_sgf(), load(sample).record.to_sgf(), "{saved:?}");
            assert_eq!(moves(&saved), "a1 b2");
        }
    }
}

#[test]
fn a_file_past_the_limit_is_refused_whatever_it_holds() {
    let mut bytes = b"5 1".to_vec();
    bytes.resize(record::MAX_BYTES, b' ');
    assert_eq!(moves(&bytes), "b2 a1");
    bytes.push(b' ');
    assert_eq!(record::read(&bytes, ReadOptions::default()).unwrap_err(), RecordError::TooLarge);
}

#[test]
fn what_is_no_record_is_called_so() {
    assert_eq!(refusal(" \n"), "it is empty");
    let texts = [
        &b"Dear Ada, shall we play?"[..],
        b"\x89PNG\r\n\x1a\n\0\0(;B[\x93",
        b"%PDF-1.7\n[(Ada)3(x[1)]TJ (;)",
        b"{\"moves\": []}",
        b"for(;;){ x[1]=2 }",
        b"print(A[1], f((2)))",
    ];
    for text in texts {
        assert!(refusal(text).starts_with("it is not a game record"), "{}", refusal(text));
    }
}

/// Reads `bytes` in every way, and writes them in every format. Returns what a person is told.
fn exercise(bytes: &[u8]) -> String {
    let mut said = String::new();
    if let Ok(tree) = Collection::read(bytes, any_position()).and_then(|games| games.into_tree(0)) {
        assert_eq!(Tree::from_sgf(&tree.to_sgf()).as_ref(), Ok(&tree), "{bytes:?}");
        said += &Summary::of(&tree).to_string();
        let end = tree.preorder().last().expect("the root");
        for format in [Format::RenLib, Format::Psq] {
            let Ok(export) = tree.export(format, end) else { continue };
            said += &export.dropped_in_words().unwrap_or_default();
            let back = Collection::read(&export.bytes, on(tree.variant().shape));
            assert!(
                format == Format::Psq || back.is_ok_and(|it| it.notes().is_empty()),
                "{bytes:?}"
            );
        }
    }
    said + &match record::read(bytes, any_position()) {
        Ok(Loaded { mut record, .. }) => {
            record.game.rewind(bytes.len() % 4);
            let cell = record.game.position().legal_moves().last();
            assert!(cell.is_none_or(|cell| record.game.play(cell).is_ok()));
            assert!(Tree::from_sgf(&record.to_sgf()).is_ok(), "{bytes:?}");
            names(&record).concat()
        }
        Err(error) => error.to_string(),
    }
}

/// `NOUGHTS_FUZZ` sets how many files are tried.
#[test]
fn damaged_records_never_panic_and_never_put_control_codes_in_a_message() {
    let mut seeds: Vec<Vec<u8>> = formats::SAMPLES.map(|it| sample(it.0)).into();
    seeds.extend(SAMPLES.into_iter().chain([trees::BOOK]).map(Vec::from));
    seeds.extend([renlib::annotated(), sample("forfeit-taken-cell.psq")]);
    let mut rng = fastrand::Rng::with_seed(1);
    let rounds = std::env::var("NOUGHTS_FUZZ").map_or(10_000, |it| it.parse().expect("a number"));
    for _ in 0..rounds {
        let mut bytes = seeds[rng.usize(..seeds.len())].clone();
        for _ in 0..rng.usize(1..4) {
            let (at, from) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
            let byte = *rng.choice(b"()[];:\\,\n\x1b\0\xff\xe4ABWxo09<>\"").unwrap();
            match rng.u8(..5) {
                0 => bytes[at] = byte,
                1 => bytes[at] = rng.u8(..),
                2 => bytes.insert(at, byte),
                3 => drop(
                    bytes.splice(at..at, Vec::from_iter(bytes[from..].iter().copied().take(8))),
                ),
                _ => drop(bytes.remove(at)),
            }
        }
        assert!(!exercise(&bytes).contains(char::is_control), "{bytes:?}");
    }
}
