//! An argument as the questions and the table see it: its results, its turns, and what can be changed about it.

use super::argument::Argument;
use super::clash::counter;
use super::keys::Action;
use super::position::{GAINED, IMPEDED, Phase, Plan, Position};
use super::team::Team;
use retort_engine::dice::Seeded;
use retort_engine::game::{Game, Next, Outcome, Side};
use retort_engine::stats::{Tally, figure};
use retort_findings::{Axis, Cell, Chart, Plot, Section, Table, Unit, row};
use retort_language::keys::Keys;
use retort_language::{Result, limits};
use retort_play::introduction::{Introduction, SideIntro};
use retort_play::levers::{Change, Family, Lever, Levers, SideLevers, Speaker, TurnCount, setting};
use retort_play::plan::Mix;
use retort_play::tracks::Tracker;
use retort_play::turn::{Steps, Turn, the};
use retort_play::{Described, Explained};

impl Described for Argument {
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
        let caption = "Each bar is all the actions that a side revealed, cut by kind.";
        let (axis, parts) = (Axis::new("share of actions", Unit::Share), Action::WORDS.map(Into::into).to_vec());
        let plot = Plot::Stacked { axis, parts, rows };
        section.shown(shown).data(data).chart(Chart::new("actions", "What each side scripts", caption, plot));
        vec![section]
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        let sides = vec![self.side_levers(0, keys)?, self.side_levers(1, keys)?];
        let longer = |most| Change::fix(format!("allow {most} steps"), [setting(&["rules", "max_steps"], most)]);
        let mixing = self.outline.sides.iter().map(|side| setting(&["sides", &side.key, "policy"], "measured"));
        let against_stalls = vec![longer(200), longer(2000), Change::fix("have both sides mix their actions", mixing)];
        let mut levers =
            Levers { sides, families: vec![ATTACK], bonus_is_dice: true, against_stalls, ..Levers::default() };
        if self.teams.iter().any(|team| team.extra[Action::Attack as usize] > 0) {
            levers.ruling(keys, "evidence_on_tie", &["false", "true"])?;
        }
        if self.teams.iter().all(|team| team.tiebreaker_pool <= limits::POOL) {
            levers.ruling(keys, "tiebreaker", &["none", "will"])?;
        }
        Ok(levers)
    }

    fn introduction(&self) -> Introduction {
        let intro = |(place, team): (usize, &Team)| {
            let word = |action: &Action| Action::WORDS[*action as usize];
            let member = |(name, dice): &(String, [i32; 4])| {
                let dice = team.actions.iter().map(|action| format!("{} {}D", word(action), dice[*action as usize]));
                (if team.members.len() > 1 { name.clone() } else { String::new() }, Vec::from_iter(dice).join(", "))
            };
            SideIntro {
                numbers: format!("Disposition {} + {}D", team.will, team.opening_pool),
                members: team.members.chunk_by(|a, b| a == b).map(|copies| member(&copies[0])).collect(),
                uses: team.actions.iter().map(|action| (word(action).into(), vec![counter(place, *action)])).collect(),
                ..SideIntro::default()
            }
        };
        Introduction { scene: String::new(), sides: self.teams.iter().enumerate().map(intro).collect() }
    }

    fn mixes(&self, side: usize) -> Vec<Mix> {
        vec![Mix { list: None, actions: self.introduction().sides.swap_remove(side).uses }]
    }
}

impl Explained for Argument {
    fn tracks(&self, position: &mut Position, tracker: &mut Tracker) {
        let maneuver = &self.rules.maneuver;
        for side in (0..2).filter(|_| position.phase != Phase::Opening) {
            tracker.of(Some(side), "").is_out = position.disposition[side] == 0;
            tracker.meter("disposition", &mut position.disposition[side], position.start[side]);
            for (bit, dice, why) in [(GAINED, maneuver.gain.0, "position"), (IMPEDED, -maneuver.impede.0, "impeded")] {
                if position.carry[side] & bit != 0 {
                    tracker.chip(format!("{why}: {dice:+}D next"));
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
}

const ATTACK: Family = Family {
    name: "attack",
    title: "How often to attack",
    about: "the share of its actions, in percent, that are attacks; the other three share the rest",
    values: "0..100:10",
    policy: r#"{ mix = { attack = "3 * NUMBER", defend = "100 - NUMBER", feint = "100 - NUMBER", maneuver = "100 - NUMBER" } }"#,
    among_skilled: None,
};

impl Argument {
    fn side_levers(&self, place: usize, keys: Keys) -> Result<SideLevers> {
        let (team, key) = (&self.teams[place], self.outline.sides[place].key.as_str());
        let own = keys.key("sides").key(key);
        let mut levers = SideLevers::read(keys, key, "extra_disposition", ["+1 die on tests", "+1 disposition"])?;
        let helpers = Lever::read(keys, &["sides", key, "helpers"])?;
        levers.prices.push(Change::new("helper", "one helper", [helpers.by(1)]));
        for asset in ["evidence", "promises"] {
            let [without, with] = [false, true].map(|has| vec![setting(&["sides", key, asset], has)]);
            let from = if own.key(asset).read_if_there()? == Some(true) { without } else { Vec::new() };
            levers.prices.push(Change { from, ..Change::new(asset, asset, with) });
        }
        let members = own.key("members").names();
        let mut holders: Vec<_> =
            members.iter().map(|it| (vec!["sides", key, "members", it.as_str()], own.key("members").key(it))).collect();
        holders.extend(members.is_empty().then(|| (vec!["sides", key], own)));
        for action in team.actions.iter().map(|action| Action::WORDS[*action as usize]) {
            let dice = holders.iter().map(|(path, holder)| {
                Lever::read_or(keys, &[&path[..], &["skills", action]].concat(), holder.key("skill").read()?)
            });
            levers.offer(keys, key, action, dice.collect::<Result<_>>()?)?;
        }
        for (turn, pair) in team.members.windows(2).enumerate().filter(|(_, pair)| pair[0].0 != pair[1].0) {
            let longer = |by| {
                let more = |side: &Side| Ok(Lever::read(keys, &["sides", &side.key, "extra_disposition"])?.by(by));
                let settings = self.outline.sides.iter().map(more).collect::<Result<Vec<_>>>()?;
                Ok(Change::fix(format!("give both sides {by:+} disposition"), settings))
            };
            let fixes = [5, 10, 20, 50].into_iter().map(longer).collect::<Result<_>>()?;
            levers.speakers.push(Speaker { name: pair[1].0.clone(), turns: TurnCount::Step(turn + 2), fixes });
        }
        Ok(levers)
    }
}
