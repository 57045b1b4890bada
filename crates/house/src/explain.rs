//! House rules in a run's results, in a position that is described or typed, and to a learner.

use super::counters::Counter;
use super::triggers::{Event, Holder, Trigger, Triggers};
use retort_engine::game::Outline;
use retort_engine::stats::Tally;
use retort_findings::{Cell, Section, Table, row};
use retort_language::Result;
use retort_language::keys::{ByName, Keys, Whole};
use retort_language::limits::RULE;
use retort_play::Features;
use retort_play::tracks::{TrackKind, Tracker};
use std::sync::Arc;

impl<E: Event, O> Triggers<E, O> {
    /// How often each trigger fired.
    pub fn section(&self, tally: &Tally, outline: &Outline) -> Option<Section> {
        let mut data = Table::named("triggers", ["side", "holder", "trigger", "on", "fired", "mean"]);
        let mut shown = Table::new(["house rule", "for", "times it fires, on average"]);
        for (Holder { name, side }, list) in self.holders.iter().zip(&self.held) {
            for held in list {
                let (trigger, fired) = (&held.trigger, tally.counter(held.counter));
                let mean = fired as f64 / tally.duels() as f64;
                data.push(row![&outline.sides[*side].key, name, trigger.name.as_str(), trigger.on.word(), fired, mean]);
                let figure = if fired == 0 { "never".into() } else { format!("{mean:.3}") };
                shown.push(row![trigger.name.as_str(), name, Cell::Figure(figure)]);
            }
        }
        let mut section = Section::new("House rules");
        section.shown(shown).data(data);
        self.are_any().then_some(section)
    }

    /// Adds the counters and these holders' triggers to a worksheet. `whose` names the one whom a trigger is narrowed to.
    pub fn describe(&self, section: &mut Section, holders: &[usize], whose: impl Fn(usize, &O) -> String) {
        for Counter { name, start, min, max } in &self.counters.declared {
            section.text(format!("Each keeps count of {name}, which starts at {start} and goes from {min} to {max}."));
        }
        let mut triggers: Vec<(&Arc<Trigger<E>>, Vec<String>)> = Vec::new();
        for (holder, held) in holders.iter().flat_map(|holder| self.held[*holder].iter().map(move |it| (*holder, it))) {
            match triggers.iter_mut().find(|(trigger, _)| Arc::ptr_eq(trigger, &held.trigger)) {
                Some((_, names)) => names.push(whose(holder, &held.only)),
                None => triggers.push((&held.trigger, vec![whose(holder, &held.only)])),
            }
        }
        for (trigger, mut names) in triggers {
            names.dedup();
            section.text(format!("House rule {}, for {}. {}", trigger.name, names.join(", "), trigger.about));
        }
    }

    /// The name, the slot and the bounds of each number that a holder keeps.
    fn kept_by(&self, holder: usize) -> impl Iterator<Item = (&str, usize, (i32, i32))> + Clone {
        let declared = self.counters.declared.iter().enumerate();
        let limited = self.held[holder]
            .iter()
            .filter_map(|held| held.trigger.times.map(|times| (held.trigger.name.as_str(), held.slot, (0, times))));
        declared.map(|(slot, it)| (it.name.as_str(), slot, (it.min, it.max))).chain(limited)
    }

    /// "momentum 2", "second-wind fired 0 of 1".
    pub fn numbers_in_words(&self, holder: usize, numbers: &[i32]) -> Vec<String> {
        let in_words = |(name, slot, (_, most)): (&str, usize, (i32, i32))| {
            let number = numbers[self.counters.place(holder, slot)];
            let is_counter = slot < self.counters.declared.len();
            if is_counter { format!("{name} {number}") } else { format!("{name} fired {number} of {most}") }
        };
        self.kept_by(holder).map(in_words).collect()
    }

    /// Sets the numbers that a player has typed: counters, and how often a trigger with `times` has fired.
    pub fn read_typed(
        &self,
        holder: usize,
        typed: &ByName<Whole<{ -RULE }, RULE>>,
        numbers: &mut [i32],
        keys: Keys,
    ) -> Result<()> {
        let kept: Vec<_> = self.kept_by(holder).collect();
        for (name, number) in typed {
            let here = keys.key("counters").key(name);
            let place = name.among("counter", kept.iter().map(|it| it.0)).map_err(|error| here.blame(error))?;
            let (_, slot, (least, most)) = kept[place];
            if !(least..=most).contains(&number.0) {
                return Err(here.error(format!("`{name}` goes from {least} to {most}")));
            }
            numbers[self.counters.place(holder, slot)] = number.0;
        }
        Ok(())
    }

    /// Lets a GM see and correct a holder's numbers.
    pub fn keep_tracks(&self, holder: usize, numbers: &mut [i32], tracker: &mut Tracker) {
        for (name, slot, (least, most)) in self.kept_by(holder) {
            let label = if slot < self.counters.declared.len() { name.into() } else { format!("uses of {name}") };
            tracker.track(&label, TrackKind::Count, &mut numbers[self.counters.place(holder, slot)], [least, most]);
        }
    }

    /// A holder's numbers, and her lasting `bonus` from triggers.
    pub fn put_features(&self, holder: usize, numbers: &[i32], bonus: i32, features: &mut Features) {
        if self.are_any() {
            let kept = &numbers[self.counters.place(holder, 0)..][..self.counters.width];
            kept.iter().chain([&bonus]).for_each(|number| features.put([*number]));
        }
    }
}
