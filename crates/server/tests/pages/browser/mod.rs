//! Real games in headless Chromium. `scripts/test-all` runs these: they need `chromedriver` on the
//! path (or named by `CHROMEDRIVER`), and axe-core from `npm ci`.

mod access;
mod chromium;
mod coach;
mod play;
