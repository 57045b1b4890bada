//! Gathers the triggers of the rules, the tactics and the duelists, and gives each side its own.

use crate::read::{Event, Fact, MemberKeys, SideKeys};
use crate::rules::{Duel, Only};
use retort_house::{Event as _, Trigger, TriggerReader, Verb, Word};
use retort_language::Result;
use retort_language::keys::Keys;
use std::sync::Arc;

pub(crate) type Gathered = Vec<(Arc<Trigger<Event>>, Only)>;

impl Duel {
    fn trigger_reader(&self) -> TriggerReader<'_> {
        TriggerReader { counters: &self.triggers.counters, words: &self.tactics.names }
    }

    /// Those that every side has. `keys` are the rules'.
    pub fn shared_triggers(&self, keys: Keys) -> Result<Gathered> {
        let reader = self.trigger_reader();
        let mut all: Gathered =
            reader.read(&self.rules.triggers, keys)?.into_iter().map(|it| (it, Only::Anyone)).collect();
        for (place, (name, tactic)) in self.rules.tactics_in_order().into_iter().enumerate() {
            let keys = keys.key("tactics").key(name);
            for trigger in reader.read::<Event>(&tactic.triggers, keys)? {
                if !trigger.on.knows(Fact::Tactic as usize) {
                    let message = format!("a side uses no tactic of its own on `{}`", trigger.on.word());
                    let help =
                        format!("use `win` with `if = \"conceded\"`, or put it in the rules with `against == {name}`");
                    return Err(keys.key("triggers").key(&trigger.name).key("on").error(message).help(help));
                }
                all.push((trigger, Only::Tactic(place)));
            }
        }
        Ok(all)
    }

    /// Those of the side that is to be seated next, and of its members.
    pub fn own_triggers(&self, side: &SideKeys, whole: Option<&MemberKeys>, keys: Keys) -> Result<Gathered> {
        let (reader, mut all, mut first) = (self.trigger_reader(), Gathered::new(), self.members.len());
        if let Some(whole) = whole {
            all.extend(reader.read(&whole.triggers, keys)?.into_iter().map(|it| (it, Only::Anyone)));
        }
        for (key, member) in side.members.iter().flatten() {
            let copies = first..first + member.count.map_or(1, |count| count.0 as usize);
            let own = reader.read(&member.triggers, keys.key("members").key(key))?;
            all.extend(own.into_iter().map(|it| (it, Only::Members(copies.clone()))));
            first = copies.end;
        }
        Ok(all)
    }

    /// By the book each result must pass the last, and each reroll costs an edge. These triggers can undo that.
    pub fn triggers_can_stall(&self) -> bool {
        use Fact::{Bonus, Dc, MyBonus, MyEdges, Roll, TheirBonus};
        self.triggers.all().any(|it| {
            let is_early = matches!(it.on, Event::Check | Event::Roll | Event::Open | Event::Counter);
            let raises = [Bonus, Dc, MyBonus, TheirBonus, Roll].iter().any(|fact| it.changes(*fact as usize));
            let is_free = it.says(Verb::Succeed) || (it.on == Event::Roll && it.changes(MyEdges as usize));
            is_early && (raises || is_free) && it.times.is_none()
        })
    }
}
