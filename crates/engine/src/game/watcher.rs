//! Who is told what happens in a duel.

/// The rules report everything here; a watcher that ignores something costs nothing for it.
pub trait Watcher {
    /// A step is over, and these are the sides' standings. The last call's must be the duel's last.
    fn step_ended(&mut self, _step: usize, _standings: impl Iterator<Item = i32>) {}

    /// A line of the story, which is made only if someone is reading. An empty one is left out.
    fn tell(&mut self, _line: impl FnOnce() -> String) {}

    /// Adds to one of the system's own counters.
    #[doc(hidden)]
    fn count(&mut self, _counter: usize, _by: u64) {}

    /// A line of a side's policy made the decision.
    #[doc(hidden)]
    fn line_fired(&mut self, _side: usize, _line: usize) {}
}

/// Nobody is watching.
impl Watcher for () {}
