//! The GM's page and the players'.

use crate::rules::{Encounter, Member};
use retort_findings::{Boxes, Panel, Place, Section, Table, Worksheet, row, ticks};

/// More copies than this share one line for their hit points.
const TRACKED_COPIES: usize = 6;

impl Encounter {
    pub fn pages(&self, players: &[usize]) -> Worksheet {
        let npcs = || (0..2).filter(|side| !players.contains(side));
        let rules = |sides: &[usize]| {
            [self.procedure_section(sides), self.powers_section(sides), self.compromise_section(sides)]
                .map(|section| Panel::new(Place::Flowing, section))
        };
        let mut gm = Vec::from_iter(npcs().chain(players.iter().copied()).map(|side| self.side_panel(side)));
        let workings = gm.iter().cloned().chain(rules(&[0, 1])).map(|panel| panel.section).collect();
        gm.extend(rules(&[0, 1]));
        let mut theirs = Vec::from_iter(players.iter().map(|side| self.side_panel(*side)));
        theirs.extend(npcs().map(|side| {
            let panel =
                Panel::new(Place::Across, Section::new(format!("{}: damage taken", self.outline.sides[side].name)));
            self.tracked(side).fold(panel, |panel, (_, name)| panel.track(name, Boxes::Blanks))
        }));
        theirs.extend(rules(players));
        Worksheet { workings, gm, players: theirs }
    }

    /// Those who get a line for their hit points.
    fn tracked(&self, side: usize) -> impl Iterator<Item = (&Member, String)> {
        self.types(side).flat_map(|(first, name)| match first.copies.len() {
            ..=TRACKED_COPIES => self.members[first.copies.clone()].iter().map(|it| (it, it.name.clone())).collect(),
            _ => vec![(first, name)],
        })
    }

    fn side_panel(&self, side: usize) -> Panel {
        let heads = ["member", "hit points", "initiative", "Insight", "skills", "damage (proof)", "surges", "to spend"];
        let mut table = Table::new(heads);
        for (member, name) in self.types(side) {
            let mut things = self.spendable(member);
            let points = member.start.talking_points;
            things.extend((points < i32::MAX).then(|| ("talking points".into(), points)));
            let things = things.into_iter().map(|(thing, count)| format!("{thing}\u{A0}{}", ticks(count)));
            let will = member.will.map_or(String::new(), |will| format!(" (Will\u{A0}{will})"));
            let surges = member.start.surges;
            table.push(row![
                name,
                format!("{}, bloodied\u{A0}{}", member.start.hp, member.bloodied),
                format!("{:+}", member.initiative),
                format!("{}{will}", member.insight),
                self.skills_in_words(member).replace(" +", "\u{A0}+"),
                format!("{} ({})", member.damage[0], member.damage[1]),
                (surges > 0).then(|| format!("{surges}, each\u{A0}{}\u{A0}hp", member.surge_value)),
                Vec::from_iter(things).join(", "),
            ]);
        }
        let mut section = Section::new(&self.outline.sides[side].name);
        section.shown(table);
        let track =
            |panel: Panel, (member, name): (&Member, String)| panel.track(name, Boxes::Countdown(member.start.hp));
        self.tracked(side).fold(Panel::new(Place::Across, section), track)
    }
}
