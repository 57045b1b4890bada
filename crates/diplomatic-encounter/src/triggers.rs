//! Gathers the triggers of the rules, the powers, the sides and the members, and gives each member her own.

use crate::read::{Event, MemberKeys, SideKeys};
use crate::rules::Encounter;
use retort_house::{Holder, Trigger, TriggerReader};
use retort_language::Result;
use retort_language::keys::{Both, Keys, Name};
use retort_language::script::words_for;
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) fn give_out(
    encounter: &mut Encounter,
    sides: &BTreeMap<Name, Both<SideKeys, MemberKeys>>,
    keys: Keys,
) -> Result<()> {
    // The members' words keep the places that they have in policies.
    let mut words = words_for(encounter.members.iter().map(|member| &member.key));
    for skill in &encounter.skills.names {
        let place = words.iter().position(|word| skill.is(word)).unwrap_or(words.len());
        words.extend((place == words.len()).then(|| skill.folded().into()));
        encounter.skills.words.push(place as i32);
    }
    let reader = TriggerReader { counters: &encounter.triggers.counters, words: &words };
    let shared = reader.read(&encounter.rules.triggers, keys.key("rules"))?;
    let mut of_powers = BTreeMap::new();
    for (name, power) in &encounter.rules.powers {
        let keys = keys.key("rules").key("powers").key(name);
        let triggers: Vec<Arc<Trigger<Event>>> = reader.read(&power.triggers, keys)?;
        if let Some(trigger) = triggers.iter().find(|it| matches!(it.on, Event::Hurt | Event::Round)) {
            let error =
                keys.key("triggers").key(&trigger.name).key("on").error("a power's triggers are about its own check");
            return Err(error.help("give this one to the member"));
        }
        of_powers.insert(name, triggers);
    }
    let mut lists = Vec::new();
    for ((key, Both(side, _)), team) in sides.iter().zip(&encounter.teams) {
        let keys = keys.key("sides").key(key);
        let of_side = reader.read(&side.triggers, keys)?;
        for copies in encounter.members[team.clone()].chunk_by(|one, other| one.copies == other.copies) {
            let written = side.members.as_ref().map(|members| &members[&copies[0].key].triggers);
            let keys = if written.is_some() { keys.key("members").key(&copies[0].key) } else { keys };
            let own = written.map_or(Ok(Vec::new()), |written| reader.read(written, keys))?;
            for member in copies {
                let of_power =
                    |held: usize| of_powers[&encounter.held[held].name].iter().map(move |it| (it, Some(held)));
                let hers = of_side.iter().chain(&own).map(|it| (it, None));
                let all =
                    shared.iter().map(|it| (it, None)).chain(member.powers.clone().flat_map(of_power)).chain(hers);
                let allowed = all.filter(|(trigger, _)| !side.deny.contains(&trigger.name));
                let holder = Holder { name: member.name.clone(), side: member.side };
                lists.push((holder, allowed.map(|(trigger, power)| (trigger.clone(), power)).collect(), keys));
            }
        }
    }
    lists.into_iter().try_for_each(|(holder, list, keys)| encounter.triggers.hand_out(holder, list, keys))?;
    encounter.outline.counters = encounter.triggers.take_tally_counters(encounter.outline.counters);
    Ok(())
}
