//! What can be changed about a challenge: what to price, to deny, and to mend it with.

use crate::challenge::{Action, Challenge};
use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::levers::{Change, Dial, Levers, SideLevers, Speaker, TurnCount, setting};

pub(crate) fn levers(challenge: &Challenge, keys: Keys) -> Result<Levers> {
    let Challenge { outline, successes, skills, members, lines, .. } = challenge;
    let key = &outline.sides[0].key;
    let mut side = SideLevers::read(keys, key, "extra_failures", ["+1 on checks", "one more failure allowed"])?;
    if *successes > 1 {
        side.prices.push(Change::new("success", "one success fewer to get", [setting(&["successes"], successes - 1)]));
    }
    for (place, skill) in skills.iter().enumerate() {
        if members.iter().any(|member| member.modifiers[place].is_some()) {
            let ease = Dial::read(keys, &["dcs", skill.name.as_str()])?.reversed();
            side.offer(keys, key, skill.name.as_str(), vec![ease])?;
        } else if lines.iter().any(|line| matches!(line.action, Action::Skill(named) if named == place)) {
            side.lacks.push(skill.name.to_string());
        }
    }
    for (place, member) in members.iter().enumerate().skip(1).filter(|(place, it)| members[place - 1].word != it.word) {
        // It lasts until her turn if neither the successes nor the failures can all come first.
        let enough = (place + 1) as i32;
        let longer = [
            setting(&["successes"], enough.max(*successes)),
            side.standing.by((enough - challenge.failures).max(0).into()),
        ];
        let mends = vec![
            Change::mend(format!("ask for {enough} successes"), longer[..1].to_vec()),
            Change::mend(format!("let neither successes nor failures end it before check {enough}"), longer),
        ];
        side.speakers.push(Speaker { name: member.name.clone(), turns: TurnCount::Step(place + 1), mends });
    }
    Ok(Levers { sides: vec![side], ..Levers::default() })
}
