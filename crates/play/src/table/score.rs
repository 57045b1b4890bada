//! The score: each side with its members, and what they keep track of.

use super::session::Session;
use crate::tracks::{Holder, Meter};
use retort_language::english::capital;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Debug, Serialize, JsonSchema)]
pub struct SideScore {
    /// There is none for what all the sides share.
    pub side: Option<usize>,
    pub name: String,
    pub own: Holder,
    /// Those who have anything to show.
    pub members: Vec<Holder>,
}

impl Session<'_> {
    pub(super) fn scores(&self, mut holders: Vec<Holder>) -> Vec<SideScore> {
        let outline = self.outline;
        let has_meters = holders.iter().any(|holder| !holder.meters.is_empty());
        if outline.sides.len() == 1 {
            holders[0].side = Some(0);
        }
        let score = |side: Option<usize>| {
            let name = side.map_or("The scene".into(), |side| capital(&outline.sides[side].name));
            let mut score = SideScore { side, name, own: Holder::default(), members: Vec::new() };
            for holder in holders.iter().filter(|holder| holder.side == side) {
                score.add(holder.clone());
            }
            // A game that shows no meter of its own gets one for each side's standing.
            if let Some(side) = side.filter(|_| !has_meters) {
                let value = self.position.standing(side);
                let full = self.narrator.standings.iter().map(|step| step[side]).fold(value, i32::max);
                score.own.meters.extend((full > 0).then(|| Meter { label: capital(outline.standing), value, full }));
            }
            score.own.is_out |= !score.members.is_empty() && score.members.iter().all(|member| member.is_out);
            score.group_members();
            score
        };
        let scores = (0..outline.sides.len()).map(Some).chain([None]).map(score);
        scores.filter(|it| it.side.is_some() || !(it.own.meters.is_empty() && it.own.chips.is_empty())).collect()
    }
}

impl SideScore {
    fn add(&mut self, mut holder: Holder) {
        if holder.is_out || self.own.is_out {
            holder.chips.clear();
        }
        if holder.member.is_empty() {
            self.own.meters.append(&mut holder.meters);
            self.own.chips.append(&mut holder.chips);
            self.own.is_out |= holder.is_out;
        } else if !(holder.meters.is_empty() && holder.chips.is_empty()) {
            self.members.push(Holder { member: capital(&holder.member), ..holder });
        }
    }

    /// Members who have the same chips and no meter share a line: "Bard, Cleric", "Peasant 1, 2, 3".
    fn group_members(&mut self) {
        for holder in std::mem::take(&mut self.members) {
            let is_alike =
                |it: &&mut Holder| it.meters.is_empty() && holder.meters.is_empty() && it.chips == holder.chips;
            let Some(group) = self.members.iter_mut().find(is_alike) else {
                self.members.push(holder);
                continue;
            };
            let copy = holder.member.rsplit_once(' ').filter(|(kind, _)| group.member.contains(&format!("{kind} ")));
            group.member += &format!(", {}", copy.map_or(&*holder.member, |(_, number)| number));
            group.is_up |= holder.is_up;
        }
    }
}
