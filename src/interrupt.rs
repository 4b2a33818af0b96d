//! Ctrl-C as a request to stop and report.

use anyhow::Context;
use noughts_engine::Stop;

/// The status that shells give to a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// A flag that the first Ctrl-C raises. A second one ends the program at once. Call it only once.
pub(crate) fn stop_on_ctrl_c() -> anyhow::Result<Stop> {
    let stop = Stop::default();
    let flag = stop.clone();
    ctrlc::set_handler(move || {
        if flag.is_stopped() {
            std::process::exit(INTERRUPTED);
        }
        flag.stop();
    })
    .context("cannot listen for Ctrl-C")?;
    Ok(stop)
}
