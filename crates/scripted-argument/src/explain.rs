//! An argument in the players' words: in results, in plans and at the table.

use super::argument::Argument;
use super::clash::counter;
use super::keys::Action;
use super::position::{GAINED, IMPEDED, Phase, Plan, Position};
use super::team::Team;
use retort_engine::dice::Seeded;
use retort_engine::game::{Game, Next, Outcome};
use retort_engine::stats::{Tally, figure};
use retort_findings::{Axis, Cell, Chart, Plot, Section, Table, Unit, row};
use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::Explained;
use retort_play::levers::Levers;
use retort_play::plan::Mix;
use retort_play::portrait::{Introduction, Portrait};
use retort_play::tracks::Keeper;
use retort_play::turn::{Steps, Turn, the};

impl Explained for Argument {
    fn details(&self, tally: &Tally) -> Vec<Section> {
        let mut data = Table::named("actions", ["side", "action", "count", "share", "mean_margin"]);
        let mut shown = Table::new(["share of actions"].into_iter().chain(Action::WORDS));
        let mut rows = Vec::new();
        for (place, side) in self.outline.sides.iter().enumerate() {
            let counts = Action::ALL.map(|action| tally.counter(counter(place, action)));
            let all: u64 = counts.iter().sum();
            let shares = counts.map(|count| count as f64 / all as f64);
            for (index, action) in Action::ALL.into_iter().enumerate() {
                let margin = tally.counter(counter(place, action) + 1) as f64 / counts[index] as f64;
                data.push(row![&side.key, Action::WORDS[index], counts[index], shares[index], margin]);
            }
            let figures = counts.map(|count| Cell::Figure(figure::percent_of(count, all)));
            shown.push(row![&side.name].into_iter().chain(figures).collect());
            rows.push((side.name.clone(), shares.to_vec()));
        }
        let mut section = Section::new("");
        section.shown(shown).data(data).chart(Chart {
            name: "actions".into(),
            title: "What each side scripts".into(),
            caption: "Each bar is all the actions that a side revealed, cut by kind.".into(),
            plot: Plot::Stacked {
                axis: Axis::new("share of actions", Unit::Share),
                parts: Action::WORDS.map(Into::into).to_vec(),
                rows,
            },
        });
        vec![section]
    }

    fn introduction(&self) -> Introduction {
        let portrait = |(place, team): (usize, &Team)| {
            let word = |action: &Action| Action::WORDS[*action as usize];
            let member = |(name, dice): &(String, [i32; 4])| {
                let dice = team.actions.iter().map(|action| format!("{} {}D", word(action), dice[*action as usize]));
                (if team.members.len() > 1 { name.clone() } else { String::new() }, Vec::from_iter(dice).join(", "))
            };
            Portrait {
                numbers: format!("Disposition {} + {}D", team.will, team.opening_pool),
                members: team.members.chunk_by(|a, b| a == b).map(|copies| member(&copies[0])).collect(),
                uses: team.actions.iter().map(|action| (word(action).into(), vec![counter(place, *action)])).collect(),
                ..Portrait::default()
            }
        };
        Introduction { scene: String::new(), sides: self.teams.iter().enumerate().map(portrait).collect() }
    }

    fn tracks(&self, position: &mut Position, keeper: &mut Keeper) {
        let maneuver = &self.rules.maneuver;
        for side in (0..2).filter(|_| position.phase != Phase::Opening) {
            keeper.of(Some(side), "").is_out = position.disposition[side] == 0;
            keeper.meter("disposition", &mut position.disposition[side], position.start[side]);
            for (bit, dice, why) in [(GAINED, maneuver.gain.0, "position"), (IMPEDED, -maneuver.impede.0, "impeded")] {
                if position.carry[side] & bit != 0 {
                    keeper.chip(format!("{why}: {dice:+}D next"));
                }
            }
        }
    }

    fn turn(&self, position: &Position) -> Turn {
        let name = |side: usize| the(&self.outline.sides[side].name);
        match self.next(position) {
            Next::Decision(side) => Turn {
                asks: (1..=self.rules.script_length.0)
                    .map(|step| format!("Action {}", position.steps + step))
                    .collect(),
                ..Turn::new(format!("{} scripts against {}", name(side), name(1 - side)), "In secret")
            },
            Next::End(Outcome::Win { side, compromise }) => {
                let (winner, side) = (name(side.into()), usize::from(side));
                let (left, start, loser) = (position.disposition[side], position.start[side], name(1 - side));
                let price = match compromise {
                    0 => "gives up nothing".into(),
                    tier => format!("owes {loser} a {} compromise", self.outline.compromises[usize::from(tier)]),
                };
                let detail = format!("{winner} keeps {left} of {start} disposition, so it {price}.");
                Turn::new(format!("{winner} wins"), detail)
            }
            Next::End(Outcome::Tie) => Turn::new("It is a tie", "Both sides ran out of disposition at once."),
            next => Turn::plain(&self.outline, next),
        }
    }

    fn steps(&self, position: &Position, plan: Plan) -> Steps {
        match plan {
            Plan::Script(_) => Steps::of(self.name_move(position, plan).split(", ")),
            _ => Steps::default(),
        }
    }

    fn drawn(&self, position: &Position, plan: Plan, dice: &mut Seeded) -> Plan {
        let side = usize::from(position.phase == Phase::SecondScripts);
        Plan::Script(match plan {
            Plan::Script(script) => script,
            Plan::Mix(case) => {
                let case = &self.teams[side].policy[usize::from(case)];
                let draws = if case.is_of_scripts { 1 } else { self.rules.script_length.0 };
                (0..draws).fold(0, |script, _| script << 2 | case.mix.draw(side, dice))
            }
            Plan::None | Plan::Expert => self.expert().mix(position, side).draw(side, dice),
        })
    }

    /// It never reads the plans, so it gives no script away.
    fn own_advice(&self, position: &Position, dice: &mut Seeded) -> Option<(f64, Option<Plan>)> {
        Some(match self.next(position) {
            Next::End(outcome) => (outcome.winner().map_or(0.5, |side| f64::from(side == 0)), None),
            Next::Roll => (self.expert().score(position), None),
            Next::Decision(_) => (self.expert().score(position), Some(self.drawn(position, Plan::Expert, dice))),
        })
    }

    fn mixes(&self, side: usize) -> Vec<Mix> {
        vec![Mix { list: None, actions: self.introduction().sides.swap_remove(side).uses }]
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        super::levers::levers(self, keys)
    }
}
