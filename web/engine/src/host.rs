//! The worker that the engine runs in: its clock, its peers, and what it sends to the page while a call goes on.

use retort_engine::driver::Driver;
use retort_engine::peers::Peers;
use retort_engine::progress::Progress;
use serde_json::json;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    fn send_to_page(json: &str);
    fn receive_from_peer(place: usize) -> String;
}

#[cfg(not(target_arch = "wasm32"))]
use outside_a_browser::{now, receive_from_peer, send_to_page};

#[cfg(not(target_arch = "wasm32"))]
mod outside_a_browser {
    pub fn now() -> f64 {
        0.0
    }

    pub fn send_to_page(_: &str) {}

    pub fn receive_from_peer(_: usize) -> String {
        String::new()
    }
}

/// To the page, a panic would otherwise look the same as running out of memory.
pub fn report_panics() {
    #[cfg(target_arch = "wasm32")]
    std::panic::set_hook(Box::new(|panic| send_to_page(&json!({ "panic": panic.to_string() }).to_string())));
}

pub fn peers(place: usize, count: usize) -> Peers {
    let send = |text: &str| send_to_page(&json!({ "letter": text }).to_string());
    Peers { place, count, send, receive: receive_from_peer }
}

pub fn driver(seed: u64) -> Driver {
    Driver { progress: Arc::new(ProgressBar::default()), ..Driver::new(seed) }
}

#[derive(Default)]
struct ProgressBar {
    done: AtomicU64,
    all: AtomicU64,
    /// It is sent at most once in each tenth of a second.
    tenth: AtomicU64,
}

impl Progress for ProgressBar {
    fn did(&self, more: u64) {
        let (done, tenth) = (self.done.fetch_add(more, Relaxed) + more, now() as u64 / 100);
        if self.tenth.swap(tenth, Relaxed) != tenth {
            send_to_page(&json!({ "done": done as f64 / self.all.load(Relaxed).max(done).max(1) as f64 }).to_string());
        }
    }

    fn expect(&self, more: u64) {
        let own = more / Peers::current().map_or(1, |peers| peers.count as u64);
        self.all.fetch_max(self.done.load(Relaxed).saturating_add(own), Relaxed);
    }

    fn expect_more(&self, more: u64) {
        self.expect(0);
        self.all.fetch_add(more, Relaxed);
    }

    fn elapsed(&self) -> Duration {
        Duration::from_secs_f64(now() / 1000.0)
    }
}
