//! The rules in force, in sentences for the worksheet.

use crate::read::{Against, Cost, DefenceAgainst, Roll, SurgeFor, part_of};
use crate::rules::{Encounter, Held};
use retort_findings::Section;

impl Encounter {
    /// It has the house rules of these sides.
    pub fn procedure_section(&self, sides: &[usize]) -> Section {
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
    pub fn powers_section(&self, sides: &[usize]) -> Section {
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
    pub fn compromise_section(&self, sides: &[usize]) -> Section {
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
