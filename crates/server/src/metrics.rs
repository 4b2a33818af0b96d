//! The figures at `/metrics`. Each server has its own recorder, so several can share a process.

use std::sync::Arc;
use std::time::Duration;

use ::metrics::{counter, gauge, histogram, with_local_recorder};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusRecorder};

const SECONDS: [f64; 10] = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0];

#[derive(Clone)]
pub(crate) struct Metrics(Arc<PrometheusRecorder>);

impl Metrics {
    pub(crate) fn new() -> Metrics {
        let builder = PrometheusBuilder::new().set_buckets(&SECONDS);
        Metrics(Arc::new(builder.expect("there are buckets").build_recorder()))
    }

    /// `route` is a pattern such as `/games/{id}`, so that the labels are few.
    pub(crate) fn request(&self, route: &str, status: u16, took: Duration) {
        with_local_recorder(&*self.0, || {
            let labels = [("route", route.to_owned()), ("status", status.to_string())];
            counter!("noughts_requests_total", &labels).increment(1);
            histogram!("noughts_request_seconds", &labels[..1]).record(took);
        });
    }

    pub(crate) fn count(&self, name: &'static str, more: usize) {
        with_local_recorder(&*self.0, || counter!(name).increment(more as u64));
    }

    pub(crate) fn time(&self, name: &'static str, took: Duration) {
        with_local_recorder(&*self.0, || histogram!(name).record(took));
    }

    pub(crate) fn set(&self, name: &'static str, value: usize) {
        with_local_recorder(&*self.0, || gauge!(name).set(value as f64));
    }

    /// Folds recent timings into their buckets. Until then each one takes memory.
    pub(crate) fn compact(&self) {
        self.0.handle().run_upkeep();
    }

    pub(crate) fn render(&self) -> String {
        self.0.handle().render()
    }
}
