//! Ctrl-C, SIGTERM and SIGHUP as requests to stop and report.

use anyhow::Context;
use noughts_engine::Stop;

/// The status that shells give to a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// A flag that any of these raises. A Ctrl-C after that ends the program at once. Call it only once.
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
    #[cfg(unix)]
    stop_on_termination(stop.clone()).context("cannot listen for signals")?;
    Ok(stop)
}

#[cfg(unix)]
fn stop_on_termination(stop: Stop) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};

    let hang_up = (!ignores_hang_ups()).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM].into_iter().chain(hang_up))?;
    std::thread::spawn(move || signals.forever().for_each(|_| stop.stop()));
    Ok(())
}

/// Whether this runs under `nohup`, so that a long solve is meant to outlive its terminal. Only
/// unsafe code can ask directly, but a child inherits the setting, and survives SIGHUP or not.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    let probe = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    probe.is_ok_and(|status| status.success())
}
