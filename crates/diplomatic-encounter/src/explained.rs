//! An encounter as the questions and the table see it: who is arguing, what a turn says, and what the GM tracks.

use crate::read::Roll;
use crate::rules::{Counter, Deed, Encounter, Member, Move, Phase, Position};
use retort_engine::game::{Game, Next, Outcome};
use retort_engine::stats::{Estimate, Tally, figure};
use retort_findings::{Axis, Bar, Cell, Chart, Plot, Section, Table, Unit, Worksheet, row};
use retort_language::Result;
use retort_language::keys::Keys;
use retort_play::introduction::{Introduction, SideIntro};
use retort_play::levers::Levers;
use retort_play::tracks::TrackKind::{Count, Quiet, Retired};
use retort_play::tracks::Tracker;
use retort_play::turn::{Steps, Turn, the};
use retort_play::{Described, Explained};

impl Described for Encounter {
    /// What each member did, and what it cost her.
    fn details(&self, tally: &Tally) -> Vec<Section> {
        let mut data =
            Table::named("members", ["side", "member", "count", "damage", "healing", "knocked_out", "idle_rounds"]);
        let mut shown = Table::new(["member", "side", "damage dealt", "healing given", "knocked out", "rounds idle"]);
        let mut bars = Vec::new();
        for (member, name) in (0..2).flat_map(|side| self.types(side)) {
            let (copies, side) = (&member.copies, &self.outline.sides[member.side]);
            let total =
                |counter: Counter| copies.clone().map(|it| u128::from(tally.counter(counter.of(it)))).sum::<u128>();
            let idle = total(Counter::TurnsBeforeReturn) - total(Counter::TurnsBeforeFall);
            let [damage, healing, knocked_out, idle] =
                [total(Counter::Damage), total(Counter::Healing), total(Counter::KnockOuts), idle]
                    .map(|total| total as f64 / (tally.duels() as f64 * copies.len() as f64));
            data.push(row![&side.key, member.key.as_str(), copies.len(), damage, healing, knocked_out, idle]);
            let mean = |mean: f64| Cell::Figure(format!("{mean:.1}"));
            let falls = if self.rules.defence_revives {
                format!("{knocked_out:.2} times")
            } else {
                figure::percent(knocked_out, 1)
            };
            shown.push(row![&name, &side.name, mean(damage), mean(healing), Cell::Figure(falls), mean(idle)]);
            bars.push(Bar { label: name, estimate: Estimate::exact(damage), colour: member.side });
        }
        let mut section = Section::new("");
        let caption = "Each bar is the hit points that one member takes off her foes in an average encounter.";
        let plot = Plot::Bars { axis: Axis::new("damage dealt", Unit::Number), bars };
        section.shown(shown).data(data).chart(Chart::new("members", "Who does the damage", caption, plot));
        [section].into_iter().chain(self.triggers.section(tally, &self.outline)).collect()
    }

    fn levers(&self, keys: Keys) -> Result<Levers> {
        super::levers::levers(self, keys)
    }

    fn introduction(&self) -> Introduction {
        let scene = match self.openers[..] {
            [Some(side)] => format!("{} acts first.", self.outline.sides[side].name),
            _ => String::new(),
        };
        Introduction { scene, sides: (0..2).map(|side| self.intro(side)).collect() }
    }

    fn worksheet(&self, players: &[usize]) -> Option<Worksheet> {
        Some(self.pages(players))
    }
}

impl Explained for Encounter {
    fn turn(&self, position: &Position) -> Turn {
        let now = &position.now;
        let [me, target] = self.names(position);
        match (now.phase, self.next(position)) {
            (Phase::Turn, _) => {
                let heading = format!("{me} acts against {}", the(&self.outline.sides[1 - now.side].name));
                let asks = vec!["Choose an action".into(), "Choose a target".into()];
                Turn { asks, usual: "Best skill", ..Turn::new(heading, format!("Round {}", now.round)) }
            }
            (Phase::Missed, _) => Turn::new(format!("{me} has missed"), "Something can still be spent on it"),
            (Phase::Hit, _) => Turn::new(format!("{me} has hit {target}"), "A power can follow it up"),
            (_, Next::End(Outcome::Win { side, compromise })) => self.win_in_words(position, side.into(), compromise),
            (_, next) => Turn::plain(&self.outline, next),
        }
    }

    fn steps(&self, position: &Position, chosen: Move) -> Steps {
        let target = &*self.members[usize::from(chosen.target)].name;
        let action = match (chosen.deed, chosen.boosted) {
            (Deed::Attack, false) => "Attack",
            (Deed::Attack, true) => "Attack with a proof",
            (Deed::Defend, false) => "Defend",
            (Deed::Defend, true) => "Defend with a promise",
            (Deed::Feint, _) => "Feint",
            (Deed::Use, _) if self.held[self.held_for(position, chosen)].power.roll == Roll::Own => {
                let power = &self.held[self.held_for(position, chosen)].name;
                return Steps::of([&*power.folded().replace('_', " "), target]);
            }
            (deed, _) => {
                let stands = deed == Deed::Pass && position.now.phase != Phase::Turn;
                return Steps { stands, ..Steps::of([self.move_in_words(position, chosen)]) };
            }
        };
        Steps { variant: Some(self.skills.names[usize::from(chosen.skill)].to_string()), ..Steps::of([action, target]) }
    }

    fn tracks(&self, position: &mut Position, tracker: &mut Tracker) {
        let insights = Vec::from_iter((0..self.members.len()).map(|member| self.insight(position, member)));
        let now = &mut position.now;
        if matches!(now.phase, Phase::Check | Phase::Reroll) {
            tracker.bonus("bonus on this check", Retired, &mut now.check.modifier, 0);
            tracker.count("DC", Quiet, &mut now.check.dc, 0);
        }
        let is_between_turns = matches!(now.phase, Phase::Initiative | Phase::Turn);
        for (place, (member, state)) in self.members.iter().zip(&mut position.states).enumerate() {
            let holder =
                tracker.of(Some(member.side), if self.teams[member.side].len() > 1 { &member.name } else { "" });
            (holder.is_out, holder.is_up) = (state.hp == 0, place == now.actor && now.phase != Phase::Over);
            tracker.meter("hit points", &mut state.hp, member.start.hp);
            self.triggers.keep_tracks(place, &mut position.counters, tracker);
            let stocks = [
                ("temporary hit points", &mut state.temporary_hp),
                ("surges", &mut state.surges),
                ("proofs", &mut state.proofs),
                ("promises", &mut state.promises),
                ("Fame", &mut state.fame),
                ("Import bonus", &mut state.import),
                ("utilities", &mut state.utilities),
            ];
            let limited =
                (member.start.talking_points != i32::MAX).then_some(("talking points", &mut state.talking_points));
            // What the action in hand counts on must still be there when it is paid for.
            let is_counted_on = !is_between_turns && [now.actor, now.check.target.into()].contains(&place);
            for (label, left) in stocks.into_iter().chain(limited) {
                tracker.count(label, Count, left, if is_counted_on { *left } else { 0 });
            }
            let insight = insights[place] - member.insight;
            let conditions = [
                (insight != 0).then(|| format!("{insight:+} Insight")),
                (state.bonus != 0).then(|| format!("{:+} on checks", state.bonus)),
                (now.clock < state.open_until).then(|| "open to attack".into()),
                state.prepared().map(|held| format!("{} prepared", self.held[held].name)),
            ];
            conditions.into_iter().flatten().for_each(|condition| tracker.chip(condition));
        }
        (0..2).for_each(|side| self.recount(position, side));
    }

    fn choices(&self, side: usize) -> Vec<retort_play::plan::Choice<'_, Self>> {
        self.plan_choices(side)
    }

    fn typed_position(&self, keys: Keys) -> Result<Position> {
        self.read_typed(keys)
    }
}

impl Encounter {
    fn win_in_words(&self, position: &Position, side: usize, compromise: u8) -> Turn {
        let (team, size) = (&position.now.teams[side], self.teams[side].len());
        let last = &self.members[team.weakest()];
        let (name, health) = (the(&last.name), format!("on {} of {} hit points", team.hp, last.start.hp));
        let state = match team.standing {
            1 if size == 1 => format!("{name} is left {health}"),
            1 => format!("only {name} stands, {health}"),
            standing if standing as usize == size => "nobody on that side is out".into(),
            standing => format!("{standing} of its {size} still stand"),
        };
        let (how, meaning) = [
            (" outright", "nothing is given up"),
            (", at a small price", "the other side gets a small compromise"),
            (", at a high price", "the other side gets a large compromise"),
            (", but it is a deadlock", "they must find another way"),
        ][usize::from(compromise)];
        Turn::new(format!("{} wins{how}", the(&self.outline.sides[side].name)), format!("{state}, so {meaning}."))
    }

    /// A side's members, with only the first of each set of copies, and a name for the set.
    pub fn types(&self, side: usize) -> impl Iterator<Item = (&Member, String)> {
        let sets = self.team_of(side).chunk_by(|a, b| a.copies == b.copies);
        sets.map(|copies| (&copies[0], self.type_name(&copies[0]).replace("(all ", "(each of ")))
    }

    /// "bluff +7, diplomacy +6".
    pub fn skills_in_words(&self, member: &Member) -> String {
        let skills = self.skills.names.iter().zip(&member.skills);
        Vec::from_iter(skills.filter_map(|(name, bonus)| Some(format!("{name} {:+}", (*bonus)?)))).join(", ")
    }

    /// What she can spend, with how many of each. Her Import is one bonus.
    pub fn spendable(&self, member: &Member) -> Vec<(String, i32)> {
        let start = &member.start;
        let mut things = vec![
            ("proof".to_owned(), start.proofs),
            ("promise".into(), start.promises),
            ("fame".into(), start.fame),
            (format!("Import {:+}", start.import), start.import.min(1)),
            ("utility".into(), start.utilities),
        ];
        things.extend(self.powers_of(member).iter().map(|held| (held.name.folded().replace('_', " "), 1)));
        things.retain(|(_, count)| *count > 0);
        things
    }

    fn intro(&self, side: usize) -> SideIntro {
        let team = self.team_of(side);
        let member = |(member, name): (&Member, String)| {
            let held = |(thing, count)| if count > 1 { format!(", {thing} ×{count}") } else { format!(", {thing}") };
            let (hp, skills) = (member.start.hp, self.skills_in_words(member));
            let held = String::from_iter(self.spendable(member).into_iter().map(held));
            let numbers = format!("{hp} hp, Insight {}, {skills}, deals {}{held}", member.insight, member.damage[0]);
            (if team.len() > 1 { name } else { String::new() }, numbers)
        };
        SideIntro {
            numbers: format!("{} hit points in all", team.iter().map(|member| member.start.hp).sum::<i32>()),
            members: self.types(side).map(member).collect(),
            ..SideIntro::default()
        }
    }
}
