//! The commands that print an answer and exit, against the real binary.
#![cfg(test)]

mod basics;
mod matches;
mod records;
mod reviews;
#[cfg(unix)]
mod tournaments;

use assert_cmd::Command;
use serde_json::Value;

const NOUGHTS: &str = env!("CARGO_BIN_EXE_noughts");

/// The exit status, standard output and standard error.
fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> (i32, String, String) {
    let output = Command::new(NOUGHTS).args(arguments).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn printed(arguments: &[&str], input: &str) -> String {
    let (status, out, err) = run(arguments, input);
    assert_eq!(status, 0, "{err}");
    out
}

fn object(arguments: &[&str], input: &str) -> Value {
    serde_json::from_str(&printed(&[arguments, &["--json"]].concat(), input)).unwrap()
}

/// The one line with which bad input is refused.
fn refusal(arguments: &[&str], input: impl Into<Vec<u8>>) -> String {
    let (status, out, err) = run(arguments, input);
    assert_eq!((status, out.as_str(), err.lines().count()), (2, "", 1), "{err}");
    err
}

fn keys(object: &Value) -> String {
    let mut keys: Vec<&str> = object.as_object().unwrap().keys().map(String::as_str).collect();
    keys.sort_unstable();
    keys.join(" ")
}
