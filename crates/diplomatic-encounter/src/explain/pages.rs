//! The GM's page and the players', with the rules in force in sentences.

use crate::read::{Against, Cost, DefenceAgainst, Roll, SurgeFor, part_of};
use crate::rules::{Encounter, Held, Member};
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

    /// It has the house rules of these sides.
    fn procedure_section(&self, sides: &[usize]) -> Section {
        let rules = &self.rules;
        let first = match self.openers[..] {
            [Some(side)] => format!(", but {} acts first", self.outline.sides[side].name),
            _ => String::new(),
        };
        let against = if rules.defence_against == DefenceAgainst::Lowest { "lowest" } else { "highest" };
        let revives = if rules.defence_revives { "even one who is out" } else { "who is not out" };
        let feints = if rules.feints_add_up { "add up" } else { "do not add up" };
        let dice = if rules.dice.is_d20 { String::new() } else { format!(", on {}", rules.dice) };
        let mut section = Section::new("How to play");
        section.text(format!(
            "Roll initiative once{first}. Each round, everyone standing takes one action: a check with Bluff, \
             Diplomacy or Intimidate{dice}, which must meet a foe's Insight. At 0 hit points she is out, and a side with \
             nobody standing has lost."
        ));
        section.text(format!(
            "Attack: a hit deals her damage.\n\
             Defend, against the {against} Insight among the foes: she or an ally, {revives}, spends a surge.\n\
             Feint: the target's Insight is {} lower through her next turn. Feints {feints}.",
            rules.feint.0
        ));
        section.text(
            "A proof buys the larger damage for one turn. A promise adds her Cha modifier to a defence, as temporary \
             hit points. Either is spent, hit or miss. After a miss, fame buys a reroll, Import adds its bonus, and a \
             utility turns it into a hit.",
        );
        section.text(format!(
            "Speaking in character is worth {:+}. A Bluff attack that hits is a lie, worth {:+} when she next attacks \
             someone else with Diplomacy. Each attack uses a talking point, if she has a stock of them; after that she \
             repeats herself, and attacks on her are at {:+} until her next turn.",
            rules.in_character.0, rules.deception.0, rules.repeating.0
        ));
        let types = Vec::from_iter(sides.iter().flat_map(|side| self.types(*side)).map(|(it, _)| it.copies.start));
        self.triggers.describe(&mut section, &types, |member, power| {
            let name = self.type_name(&self.members[member]);
            power.map_or(name.clone(), |held| format!("{name} with {}", self.held[held].name))
        });
        section
    }

    /// The powers that these sides hold.
    fn powers_section(&self, sides: &[usize]) -> Section {
        let mut section = Section::new("Powers, each once");
        for (member, name) in sides.iter().flat_map(|side| self.types(*side)) {
            for held in self.powers_of(member) {
                let power = held.name.folded().replace('_', " ");
                section.text(format!("{name}, {power}: {}", self.power_in_words(held)));
            }
        }
        section
    }

    fn power_in_words(&self, Held { power, skill, modifier, damage, .. }: &Held) -> String {
        let skill = skill.map(|skill| &self.skills.names[usize::from(skill)]);
        let bonus = if *modifier == 0 { String::new() } else { format!(" at {modifier:+}") };
        let roll = match (power.roll, skill) {
            (Roll::NextAttack, Some(skill)) => format!("It rides on her next attack{bonus}, which may use {skill}"),
            (Roll::NextAttack, None) => format!("It rides on her next attack{bonus}"),
            (Roll::Again, Some(skill)) => format!("After a hit with {skill}, she attacks again{bonus}"),
            (Roll::Again, None) => format!("After a hit, she attacks again{bonus}"),
            (Roll::Own, _) => {
                let (least, most) = (self.rules.dice.min, self.rules.dice.max);
                let against = if power.against == Some(Against::Will) { "Will" } else { "Insight" };
                format!("She rolls{bonus} against {against}; a {most} deals the most and a {least} misses")
            }
        };
        let (advantage, penalty, save) = (power.advantage.0, power.insight_penalty.0, power.save_needed());
        let until = if save > 0 { format!(" until it rolls {save} to save") } else { String::new() };
        let gains = [
            Some(damage.map_or("her usual damage".into(), |damage| format!("{damage} damage"))),
            power.proof.then(|| "proof against that target from then on".into()),
            (advantage > 0).then(|| format!("{advantage:+} on that target through her next turn")),
            power.surge.map(|who| format!("a surge for {}", if who == SurgeFor::Ally { "an ally" } else { "anyone" })),
            (penalty > 0).then(|| format!("-{penalty} to its Insight{until}")),
        ];
        let cost = if power.costs == Cost::Action { "takes her action" } else { "free" };
        format!("{cost}. {roll}. Hit: {}.", Vec::from_iter(gains.into_iter().flatten()).join("; "))
    }

    /// What each of these sides must give up if it wins.
    fn compromise_section(&self, sides: &[usize]) -> Section {
        let mut section = Section::new("The winner's compromise");
        for &side in sides {
            let (name, [small, large]) = (&self.outline.sides[side].name, self.prices[side]);
            section.text(match self.team_of(side) {
                [alone] => format!(
                    "{name}: small on {small} hit points or fewer, large on {large}, and a deadlock on {}.",
                    alone.deadlock
                ),
                _ => format!(
                    "{name}: small with {small} out, large with {large}, and a deadlock if one is left on {}% of her \
                     hit points or less.",
                    part_of(self.rules.compromise.team_deadlock, 100)
                ),
            });
        }
        section
    }
}
