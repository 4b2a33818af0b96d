//! Records, as programs write them and as people type them.

mod gomocup;
mod plain;
mod round_trips;
mod sgf;

use noughts_rules::record::{self, Loaded, ReadOptions, Record, RecordError};
use noughts_rules::{Mark, Shape};

fn load(bytes: impl AsRef<[u8]>) -> Loaded {
    record::read(bytes.as_ref(), ReadOptions::default()).expect("a record")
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
fn a_file_over_a_megabyte_is_refused_whatever_it_holds() {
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

#[test]
fn damaged_records_never_panic_and_never_put_control_codes_in_a_message() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40_000 {
        let mut bytes = SAMPLES[rng.usize(..SAMPLES.len())].as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..bytes.len());
            let byte = *rng.choice(b"()[];:\\,\n\x1b\0\xff\xe4ABWxo09").unwrap();
            match rng.u8(..3) {
                0 => bytes[at] = byte,
                1 => bytes.insert(at, byte),
                _ => drop(bytes.remove(at)),
            }
        }
        let said = match record::read(&bytes, ReadOptions::default()) {
            Ok(loaded) => names(&loaded.record).concat(),
            Err(error) => error.to_string(),
        };
        assert!(!said.contains(char::is_control), "{bytes:?}");
    }
}
