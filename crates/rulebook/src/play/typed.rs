//! A position that a player types in, for advice.

use super::{Position, Scene};
use crate::program::{Decision, Named, STEP, Who, shown};
use crate::read::entries;
use retort_language::keys::{Keys, Name, Value, fold};
use retort_language::script::Type;
use retort_language::{Error, Result};

impl Scene {
    pub(super) fn read_typed(&self, keys: Keys) -> Result<Position> {
        let mut position = self.typed_decision(keys)?;
        let decision = self.decision(&position);
        position.slots[STEP] = position.slots[STEP].min(1);
        let step = Named { name: "step".into(), slot: STEP, bounds: (0, self.program.max_steps) };
        let mut known = [&[step], &decision.named[..]].concat();
        decision.named.iter().for_each(|it| position.slots[it.slot] = it.bounds.0);
        for (slot, it) in self.program.slots.iter().enumerate() {
            let Some(state) = &it.state else { continue };
            position.slots[slot] = it.start;
            for prefix in self.prefixes(state.owner, decision.who) {
                known.push(Named { name: prefix + &state.name, slot, bounds: (it.low, it.high) });
            }
        }
        for name in entries(keys)?.iter().filter(|name| !["side", "member", "choose"].contains(&name.folded())) {
            self.set_typed(&mut position, name.folded(), keys.key(name), &known)?;
        }
        if !decision.moves.iter().any(|it| position.holds(&it.is_legal)) {
            return Err(Error::bad_input("no move is legal in this position"));
        }
        Ok(position)
    }

    /// The first decision that fits `side`, `member` and `choose`, as it comes up in play. So whatever the script has
    /// worked out on the way, and has no name to be typed by, is there.
    fn typed_decision(&self, keys: Keys) -> Result<Position> {
        let mut fitting = Vec::from_iter(self.program.decisions());
        for key in ["side", "member", "choose"] {
            let Some(wanted) = keys.key(key).read_if_there::<Name>()? else { continue };
            let its = |Decision { who, list, .. }: &Decision| match key {
                "side" => self.outline.sides[who.side].key.as_str(),
                "member" => &self.members[who.side][who.member.unwrap_or(0)].key,
                _ => *list,
            };
            let mut known = std::collections::BTreeSet::new();
            known.extend(fitting.iter().map(|(_, it)| its(it).to_owned()));
            let what = if key == "choose" { "decision" } else { key };
            wanted.among(what, known).map_err(|error| keys.key(key).blame(error))?;
            fitting.retain(|(_, it)| wanted.is(its(it)));
        }
        let mut first: Option<Position> = None;
        self.play_at_random(&mut |position| {
            if first.as_ref().is_none_or(|first| position.at < first.at)
                && fitting.iter().any(|(at, _)| *at == position.at)
            {
                first = Some(position.clone());
            }
            Ok(())
        })?;
        let help = "take a position from a replay, with --index or --dice";
        first.ok_or_else(|| Error::bad_input("no such decision comes up in a sample of play").help(help))
    }

    /// What may be typed before the name of someone's state, when `me` is to choose.
    fn prefixes(&self, owner: Option<Who>, me: Who) -> Vec<String> {
        let Some(Who { side, member }) = owner else { return vec![String::new()] };
        let (key, members) = (&self.outline.sides[side].key, &self.members[side]);
        let is_sides = member.is_none() || members.len() == 1;
        let mut prefixes =
            vec![member.filter(|_| !is_sides).map_or(format!("{key}."), |it| format!("{key}.{}.", members[it].key))];
        if side == me.side && (is_sides || member == me.member) {
            prefixes.extend([String::new(), "my.".into()]);
        } else if side != me.side && is_sides && self.members.len() == 2 {
            prefixes.push("their.".into());
        }
        prefixes
    }

    fn set_typed(&self, position: &mut Position, path: &str, keys: Keys, known: &[Named]) -> Result<()> {
        if let Some(Value::Table(_)) = keys.value() {
            let inner =
                |name: &Name| self.set_typed(position, &format!("{path}.{}", name.folded()), keys.key(name), known);
            return entries(keys)?.iter().try_for_each(inner);
        }
        let unknown = || keys.blame(Error::unknown("part of a position", path, known.iter().map(|it| &it.name)));
        let &Named { slot, bounds: (low, high), .. } =
            known.iter().rfind(|it| fold(&it.name) == path).ok_or_else(unknown)?;
        let (of, words) = (self.program.slots[slot].of, &self.program.words);
        let value = match of {
            Type::Flag => keys.read::<bool>()?.into(),
            Type::Word => keys.read::<Name>()?.among("name", words).map_err(|error| keys.blame(error))? as i64,
            Type::Number | Type::Percent | Type::Either => keys.read()?,
        };
        if !(i64::from(low)..=high.into()).contains(&value) {
            let [low, high] = [low, high].map(|bound| shown(bound, of, words));
            return Err(keys.error(format!("`{path}` is from {low} to {high}")));
        }
        position.slots[slot] = value as i32;
        Ok(())
    }
}
