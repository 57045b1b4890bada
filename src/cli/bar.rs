use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use retort_engine::progress::Progress;
use std::fmt::Write;
use std::time::Duration;

/// It draws itself only on a terminal.
pub(super) struct Bar(pub ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg}{wide_bar} {percent:>3}%{left}").expect("a valid template");
        let left = |state: &ProgressState, out: &mut dyn Write| {
            let known = (state.pos() > 0).then(|| format!(", {:#} left", HumanDuration(state.eta())));
            let _ = out.write_str(&known.unwrap_or_default());
        };
        Self(ProgressBar::new(0).with_style(style.with_key("left", left)).with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for Bar {
    fn did(&self, work: u64) {
        self.0.inc(work);
    }

    fn expect(&self, work: u64) {
        self.0.set_length(self.0.position().saturating_add(work).max(self.0.length().unwrap_or(0)));
    }

    fn expect_more(&self, work: u64) {
        self.0.inc_length(work);
    }

    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}
