//! Shares one question among workers that have no memory in common, as a browser's have not.
//!
//! Every worker answers the whole question, and so comes to the same pieces of work in the same order. It does its own
//! share of each, sends the result to the others, and waits for theirs. Results are sums of whole numbers, so the answer
//! is that of one worker alone. Without peers, each function here simply does the work.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::Cell;
use std::ops::Range;

/// One worker's place among its peers, and how it reaches them.
#[derive(Clone, Copy)]
pub struct Peers {
    pub place: usize,
    pub count: usize,
    /// Sends a message to all the others.
    pub send: fn(&str),
    /// Waits for the next message from the worker at a place.
    pub receive: fn(usize) -> String,
}

/// Only the page has peers. Testing a constant first spares the command from compiling their messages.
pub const IS_PAGE: bool = cfg!(target_arch = "wasm32");

thread_local! {
    static PEERS: Cell<Option<Peers>> = const { Cell::new(None) };
    /// The place in its list of the dealt item that is in hand.
    static ITEM: Cell<Option<usize>> = const { Cell::new(None) };
}

impl Peers {
    /// Does some work together with these peers, each of which must do the very same.
    pub fn share<T>(self, work: impl FnOnce() -> T) -> T {
        PEERS.set(Some(self).filter(|peers| peers.count > 1));
        let done = work();
        PEERS.set(None);
        done
    }

    pub fn current() -> Option<Self> {
        PEERS.get()
    }

    /// Maps items that are dealt round the workers. Each takes its own first; in the others', nothing is played or
    /// trained, since the results have been sent. So what one item plays must not depend on which came before it.
    pub fn deal<T, U>(self, items: Vec<T>, map: &dyn Fn(T) -> U) -> Vec<U> {
        if items.len() == 1 || ITEM.get().is_some() {
            return items.into_iter().map(map).collect();
        }
        let mut items = Vec::from_iter(items.into_iter().map(Some));
        let mut results = Vec::from_iter(items.iter().map(|_| None));
        let (own, others): (Vec<_>, Vec<_>) = (0..items.len()).partition(|item| item % self.count == self.place);
        for item in [own, others].concat() {
            ITEM.set(Some(item));
            results[item] = items[item].take().map(map);
        }
        ITEM.set(None);
        results.into_iter().flatten().collect()
    }

    fn announce<T: Serialize>(self, result: T) -> T {
        (self.send)(&serde_json::to_string(&(ITEM.get(), &result)).expect("results are plain data"));
        result
    }

    fn hear<T: DeserializeOwned>(self, from: usize) -> T {
        let message = serde_json::from_str::<(Option<usize>, T)>(&(self.receive)(from)).ok();
        message.filter(|(item, _)| *item == ITEM.get()).expect("the workers keep in step").1
    }
}

/// In a dealt item, only its owner does this work. Anywhere else, every worker does.
pub fn by_owner<T: Serialize + DeserializeOwned>(work: impl FnOnce() -> T) -> T {
    match Peers::current().zip(ITEM.get()) {
        Some((peers, item)) if IS_PAGE && item % peers.count != peers.place => peers.hear(item % peers.count),
        Some((peers, _)) if IS_PAGE => peers.announce(work()),
        _ => work(),
    }
}

/// Gives each worker a stretch of a range, and joins their results in order. A dealt item's owner has the whole range.
pub fn split<T: Serialize + DeserializeOwned>(range: Range<u64>, work: &dyn Fn(Range<u64>) -> Vec<T>) -> Vec<T> {
    let peers = match Peers::current() {
        Some(peers) if IS_PAGE && ITEM.get().is_none() => peers,
        _ => return by_owner(|| work(range)),
    };
    let bound = |place: usize| range.start + (range.end - range.start) * place as u64 / peers.count as u64;
    let mut own = peers.announce(work(bound(peers.place)..bound(peers.place + 1)));
    let part = |place| if place == peers.place { std::mem::take(&mut own) } else { peers.hear(place) };
    (0..peers.count).flat_map(part).collect()
}
