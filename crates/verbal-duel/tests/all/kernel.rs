//! The kernel against the scalar engine, on random scenarios and scripts.

use retort_house::{Event as _, Word};
use retort_test_support::{Random, Stock, Subject, TACTICS, dice_and_counters, has_lanes};
use retort_verbal_duel::{Event, Fact, NAMES};
use std::fmt::Write;
use std::ops::Range;

const SYSTEM: Subject = Subject(&[&retort_verbal_duel::SYSTEM]);

const OF_SIDES: [&str; 7] =
    ["exchange", "my.determination", "my.start", "my.edges", "their.determination", "their.start", "their.edges"];
const OF_EXCHANGE: [&str; 5] = ["ante", "dc", "concede_cost", "fail_cost", "usable_edges"];

/// Someone writing a random duel.
struct Writer<'a>(&'a mut Random);

impl Writer<'_> {
    fn table(&mut self, one_in: u32, range: Range<i32>) -> String {
        let entry =
            |tactic: &&str| self.0.one_in(one_in).then(|| format!("{tactic} = {}", self.0.number(range.clone())));
        format!("{{ {} }}", TACTICS.iter().filter_map(entry).collect::<Vec<_>>().join(", "))
    }

    fn amount(&mut self, list: &str, depth: u32) -> String {
        match self.0.number(0..if depth > 1 { 4 } else { 6 }) {
            0 => self.0.number(-1..9).to_string(),
            1 if list == "reroll" => "roll".into(),
            1 | 2 if !matches!(list, "target" | "tie") => self.0.word(&OF_EXCHANGE).into(),
            1..=3 => self.0.word(&OF_SIDES).into(),
            _ => format!(
                "({} {} {})",
                self.amount(list, depth + 1),
                self.0.word(&["+", "-", "*", "* 40 *"]),
                self.amount(list, depth + 1)
            ),
        }
    }

    fn condition(&mut self, list: &str, depth: u32) -> String {
        let comparison = self.0.word(&["<", "<=", "==", "!=", ">=", ">"]);
        let (chance, is_in_exchange) =
            (self.0.word(&["chance", "chance_with_edges"]), !matches!(list, "target" | "tie"));
        match self.0.number(0..if depth > 1 { 7 } else { 10 }) {
            0 | 1 if is_in_exchange => format!("{chance} {comparison} {}%", self.0.number(0..21) * 5),
            2 if is_in_exchange => self
                .0
                .word(if list == "reroll" { &["failed", "failed", "opening", "fatal"] } else { &["fatal", "opening"] })
                .into(),
            3 if is_in_exchange => {
                format!(
                    "{} {} {}",
                    self.0.word(&["against", "tactic"]),
                    self.0.word(&["==", "!="]),
                    self.0.word(&TACTICS)
                )
            }
            4 if is_in_exchange => format!("(100% - {chance}) * fail_cost {comparison} {}", self.amount(list, 1)),
            5 => format!("{} {comparison} 33% * max({}, 2)", self.amount(list, 1), self.amount(list, 1)),
            0..=6 => format!("{} {comparison} {}", self.amount(list, 0), self.amount(list, 1)),
            7 => format!("not {}", self.condition(list, depth + 1)),
            _ => format!(
                "({} {} {})",
                self.condition(list, depth + 1),
                self.0.word(&["and", "and", "or"]),
                self.condition(list, depth + 1)
            ),
        }
    }

    fn list(&mut self, list: &str, actions: &[&'static str]) -> String {
        let line = |_| {
            let action = self.0.word(actions).replace("TACTIC", self.0.word(&TACTICS));
            let rarely = if matches!(&*action, "resign" | "agree") { "exchange > 3 and " } else { "" };
            if rarely.is_empty() && self.0.one_in(6) {
                format!("{action:?}")
            } else {
                format!("\"{action} if {rarely}{}\"", self.condition(list, 0))
            }
        };
        format!("{list} = [{}]\n", (0..3).map(line).collect::<Vec<_>>().join(", "))
    }

    fn policy(&mut self, may_tie: bool) -> String {
        let open =
            self.list("open", &["best", "logic", "allegory", "flattery", "wit boosted", "favoured", "any", "resign"]);
        let raises = [
            "concede",
            "concede",
            "raise best",
            "raise TACTIC",
            "raise TACTIC",
            "raise wit boosted",
            "raise red_herring boosted",
            "raise favoured",
            "any",
        ];
        let tie = if may_tie { self.list("tie", &["agree", "agree", "refuse"]) } else { String::new() };
        open + &self.list("respond", &raises)
            + &self.list("reroll", &["reroll", "reroll", "keep", "any"])
            + &self.list("target", &["weakest", "strongest", "any", "b"])
            + &tie
    }

    fn duelist(&mut self, scale: i32, level: i32) -> String {
        let (edges, against) = (self.table(4, 0..3), self.table(6, 0..3));
        let mut text = format!(
            "base_determination = {}\ntactics = {}\n",
            self.0.number(1..12) * scale,
            self.table(2, level..level + 8)
        );
        write!(text, "edges = {edges}\nedges_against = {against}\n").unwrap();
        if self.0.one_in(4) {
            write!(text, "assess_bonus = {}\nseed_bonus = {}\n", self.0.number(0..15), self.0.number(0..15)).unwrap();
        }
        text
    }

    fn rules(&mut self) -> String {
        let numbers = [
            "opening_ante",
            "raise_ante",
            "concede_edges",
            "repetition_penalty",
            "last_tactic_penalty",
            "roleplay_bonus",
            "tactics.wit.boost.ante",
            "tactics.wit.boost.loss_on_failure",
            "tactics.red_herring.boost.ante",
            "tactics.red_herring.boost.penalty_on_failure",
            "tactics.red_herring.own_edges_on_win",
            "tactics.rhetoric.regain_on_win",
            "tactics.logic.ante_on_success",
            "tactics.rhetoric.ante_on_opening_conceded",
            "tactics.wit.edges_on_win",
        ];
        let readings = [
            "reroll = 'better'",
            "counter_on_equal = true",
            "lone_penalty = 'one-tactic'",
            "team_turns = 'everyone'",
            "unprepared = 'cha'",
            "max_exchanges = 6",
            "tactics.wit.boost.wins_at_once = true",
            "tactics.red_herring.can_open = true",
            "tactics.presence.ante_on_success = -3",
        ];
        let mut text = String::from("[rules]\n");
        for key in numbers {
            if self.0.one_in(6) {
                let most = if self.0.one_in(12) { 60 } else { 5 };
                writeln!(text, "{key} = {}", self.0.number(0..most)).unwrap();
            }
        }
        readings.iter().filter(|_| self.0.one_in(5)).fold(text, |text, reading| text + reading + "\n")
    }

    /// A scenario with house rules in every place that can have them.
    fn scenario_with_house_rules(&mut self) -> String {
        let stock = Stock { events: Event::ALL, facts: &NAMES, other: "their", words: &TACTICS };
        let of_tactics = Stock { events: Event::reach(Fact::Tactic as usize).read_on, ..stock };
        let mut text = String::new();
        for line in self.scenario().replace("my.start", self.0.word(&["my.start", "their.heat", "my.bonus"])).lines() {
            writeln!(text, "{line}").unwrap();
            if line == "[rules]" {
                text += &(dice_and_counters(self.0) + &stock.triggers(self.0, "", 3));
                let path = format!("tactics.{}.", self.0.word(&TACTICS));
                text += &of_tactics.triggers(self.0, &path, 1);
            } else if line.starts_with("[sides.") && self.0.one_in(2) {
                text += &stock.triggers(self.0, "", 1);
            }
        }
        text
    }

    fn scenario(&mut self) -> String {
        let sides = &["a", "b", "c", "d"][..if self.0.one_in(4) { self.0.number(3..5) as usize } else { 2 }];
        let (scale, level) = (
            if self.0.one_in(6) { self.0.number(5..20) } else { 1 },
            if self.0.one_in(8) { self.0.number(-130..130) } else { 5 },
        );
        let (opener, biases) = (self.0.word(&["a", "b", "alternate"]), self.table(3, -5..6));
        let mut text =
            format!("system = 'verbal-duel'\nopener = '{opener}'\naudience.biases = {biases}\n{}", self.rules());
        let may_tie = self.0.one_in(3);
        for side in sides {
            let policy = if self.0.one_in(4) {
                self.0.word(&["measured", "random", "hoarder", "gambler", "crowd-pleaser", "escape-artist"])
            } else {
                side
            };
            let advantage = self.0.word(&["none", "none", "extreme-advantage", "extreme-disadvantage"]);
            write!(
                text,
                "[policies.{side}]\n{}[sides.{side}]\npolicy = '{policy}'\nadvantage = '{advantage}'\n",
                self.policy(may_tie)
            )
            .unwrap();
            if self.0.one_in(5) {
                writeln!(text, "roleplay = 0.4\nroleplay_reward = '{}'", self.0.word(&["bonus", "edge"])).unwrap();
            }
            if self.0.one_in(6) {
                writeln!(text, "deny = ['{}']", self.0.word(&["concede", "reroll", "boost", "logic"])).unwrap();
            }
            if self.0.one_in(4) {
                for member in 0..self.0.number(1..4) {
                    let most = if self.0.one_in(8) { 20 } else { 3 };
                    write!(
                        text,
                        "[sides.{side}.members.m{member}]\ncount = {}\n{}",
                        self.0.number(1..most),
                        self.duelist(scale, level)
                    )
                    .unwrap();
                }
            } else {
                text += &self.duelist(scale, level);
            }
        }
        text
    }
}

#[test]
fn the_kernel_equals_the_scalar_engine_on_random_scenarios_and_scripts() {
    let ran = SYSTEM.assert_equal_on_random_scenarios(600, |random| Writer(random).scenario());
    let wide: u32 = ran.iter().filter(|(engine, _)| engine.starts_with("wide")).map(|(_, count)| count).sum();
    assert!(!has_lanes() || (!ran.contains_key("scalar") && (100..600).contains(&wide)), "{ran:?}");
}

#[test]
fn the_kernel_equals_the_scalar_engine_under_random_house_rules() {
    let ran = SYSTEM.assert_equal_on_random_scenarios(300, |random| Writer(random).scenario_with_house_rules());
    let on = |engine: &str| ran.iter().filter(|(name, _)| name.starts_with(engine)).map(|it| it.1).sum::<u32>();
    assert!(!has_lanes() || (on("scalar") < 90 && on("scalar") + on("wide") < 400), "{ran:?}");
}

#[test]
fn packing_loses_nothing_under_random_house_rules() {
    SYSTEM.assert_packing_loses_nothing(40, |random| Writer(random).scenario_with_house_rules());
}

#[test]
fn every_built_in_verbal_duel_runs_on_narrow_lanes_and_equals_the_scalar_engine() {
    for name in ["nobles", "tavern", "novices", "council", "mob", "trial"] {
        // Enough duels that some hands are thrown away as unfair, and that the logs fill.
        SYSTEM.assert_runs_on_lanes(name, 20_000);
    }
}

#[test]
fn values_that_outgrow_a_lane_in_mid_duel_go_to_wider_lanes_and_then_to_the_scalar_engine() {
    let stall = "system = 'verbal-duel'
        sides.a = { base_determination = 5, tactics = { flattery = 9 }, policy = 'always-concede' }
        sides.b = { base_determination = 5, tactics = { flattery = 9 }, policy = 'always-concede' }";
    let cases = [
        ("repetition_penalty = 0\nconcede_edges = 0\ntactics.flattery.edges_on_win = 0", "wide"),
        ("repetition_penalty = 0\nmax_exchanges = 100\nconcede_edges = 3", "wide"),
        ("repetition_penalty = 9\nmax_exchanges = 40", "wide"),
        ("repetition_penalty = 900", "scalar"),
    ];
    for (rules, expected) in cases {
        for engine in SYSTEM.assert_equal_to_scalar(&format!("{stall}\n[rules]\n{rules}"), 1, 0..70) {
            assert!(!has_lanes() || engine.starts_with(expected), "{rules} ran on {engine}");
        }
    }
}
