//! Mutates good input for each parser, and whole scenarios through a short run. Any panic or overflow is a finding.
//!
//! The ordinary tests try a few hundred inputs each. `RETORT_FUZZ_SECONDS=600 cargo test --lib fuzz -- --nocapture`
//! goes on for that long, from a seed that it prints.

use crate::stores::examples;
use retort_engine::block::Engine;
use retort_engine::driver::{Amount, Driver};
use retort_findings::Findings;
use retort_language::Result;
use retort_language::keys::Setting;
use retort_play::Duel;
use retort_play::Scenario;
use retort_present::words::run;
use retort_questions::grid::{Grid, Varied};
use retort_questions::run::Ran;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant, SystemTime};

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "-1",
    "2",
    "3",
    "5",
    "16",
    "20",
    "21",
    "30",
    "40",
    "100",
    "126",
    "127",
    "128",
    "250",
    "256",
    "1000",
    "-1000",
    "10000",
    "32767",
    "100000",
    "-100000",
    "2147483647",
    "-2147483648",
    "9223372036854775807",
    "0.5",
    "1e28",
    "1e-28",
    "0.0000000000000000000000000001",
    "79228162514264337593543950335",
    "nan",
];
const MARKS: &[&str] = &[
    "(", ")", "[", "]", "{", "}", "\"", "'", "=", "==", "<", ">=", "+", "-", "*", "/", "%", ",", ".", "..", ":", " ",
    "\n", "#", "\\", "d", "e", "é", "İ", "李", "\u{1b}", "\u{301}", "−", "“", " if ", " not ", " and ", " or ", "true",
    "floor(",
];

/// Runs of letters, runs of digits, and single marks.
fn pieces(text: &str) -> Vec<&str> {
    let kind = |c: char| (c.is_alphabetic() || c == '_', c.is_ascii_digit());
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|c| kind(c) != kind(first)).unwrap_or(rest.len());
        let (piece, after) = rest.split_at(if kind(first) == (false, false) { first.len_utf8() } else { end });
        pieces.push(piece);
        rest = after;
    }
    pieces
}

fn mutate(text: &str, other: &str, luck: &mut Pcg64) -> String {
    let (mut mine, theirs) = (pieces(text), pieces(other));
    for _ in 0..luck.random_range(1..4) {
        let is_number = |place: &usize| mine[*place].starts_with(|c: char| c.is_ascii_digit());
        let (place, numbers) = (luck.random_range(0..=mine.len()), Vec::from_iter((0..mine.len()).filter(is_number)));
        let end = mine.len().min(place + luck.random_range(0..4));
        match (luck.random_range(0..8), numbers.choose(luck)) {
            (0..4, Some(number)) => mine[*number] = NUMBERS.choose(luck).unwrap(),
            (0 | 4, _) => mine.insert(place, MARKS.choose(luck).unwrap()),
            (1 | 5, _) => drop(mine.drain(place..end)),
            _ => {
                let borrowed = theirs.iter().skip(luck.random_range(0..=theirs.len())).take(luck.random_range(1..12));
                mine.splice(place..end, borrowed.copied());
            }
        }
    }
    mine.concat()
}

/// Inputs that are accepted join the pool, so that mutations pile up.
fn fuzz(target: &str, starts: &[&str], try_one: impl Fn(&str) -> Result<()>) {
    let seconds =
        std::env::var("RETORT_FUZZ_SECONDS").ok().map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let seed = seconds.map_or(0, |_| SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs());
    let (mut luck, began) = (Pcg64::seed_from_u64(seed), Instant::now());
    let mut pool = Vec::from_iter(starts.iter().map(|start| String::from(*start)));
    let (mut tried, mut accepted, mut findings) = (0, 0, 0);
    while seconds.map_or(tried < 300, |seconds| began.elapsed() < seconds) {
        let input = mutate(pool.choose(&mut luck).unwrap(), pool.choose(&mut luck).unwrap(), &mut luck);
        tried += 1;
        match catch_unwind(AssertUnwindSafe(|| try_one(&input).map_err(|error| error.to_string()))) {
            Ok(Ok(())) => {
                accepted += 1;
                pool.push(input);
                if pool.len() > 4 * starts.len() + 50 {
                    pool.swap_remove(luck.random_range(starts.len()..pool.len()));
                }
            }
            Ok(Err(message)) => assert!(!message.contains('\u{1b}'), "an escape reached the terminal: {input:?}"),
            Err(_) => {
                findings += 1;
                println!("{target} panicked on {input:?}");
            }
        }
    }
    println!("{target}: seed {seed}, {tried} inputs, {accepted} accepted, {findings} panics");
    assert!(findings == 0 && accepted > 0);
}

/// Plays a few duels on both engines, and makes what `run` and `replay` would print.
fn play(scenario: &Scenario) -> Result<()> {
    let matchup = scenario.matchup()?;
    if matchup.outline().sides.iter().any(|side| side.policy == retort_language::script::EXPERT) {
        return Ok(());
    }
    let [tally, on_lanes] = [Engine::Scalar, Engine::Auto]
        .map(|engine| Driver { engine, ..Driver::new(1) }.run(&matchup, Amount::Duels(3)).tally);
    assert!(tally == on_lanes, "the engines differ");
    retort_present::terminal::render(
        &Findings::new("", run::sections(matchup.outline(), &Ran::of(&matchup, &tally))),
        80,
    );
    matchup.seated.replay(&Driver::new(1), &Duel::Dice(vec![1, 2, 3, 4])).map(drop).or_else(|_| {
        // Not every die has those faces.
        matchup.seated.replay(&Driver::new(1), &Duel::Dice(vec![1; 4])).map(drop)
    })
}

fn setting_of(name: &str, paths: &'static [&str], wrap: fn(toml::Value) -> toml::Value) -> impl Fn(&str) -> Result<()> {
    let scenario = crate::stores::built_in(name).unwrap();
    move |text| {
        play(&scenario.with(&Setting::parse_all(&[format!(
            "{}={}",
            paths[text.len() % paths.len()],
            wrap(text.into())
        )])?)?)
    }
}

#[test]
fn policy_lines() {
    let as_list = |line| vec![line].into();
    let duel = setting_of("nobles", &["policies.measured.respond"], as_list);
    let encounter = setting_of("embassy", &["policies.together.turn"], as_list);
    let starts = [
        "concede if chance < 25% and not fatal",
        "raise red_herring boosted if ante + 1 >= my.determination * 2 or against == logic",
        "raise best if (100% - chance_with_edges) * fail_cost > 50% * their.start - 3",
        "defend weakest promise if target.hp <= 10 and chance >= 80%",
        "attack easiest with bluff proof if round * 2 != my.max_hp",
    ];
    fuzz("policies", &starts, |line| duel(line).or_else(|_| encounter(line)));
}

#[test]
fn number_expressions() {
    let nobles = crate::stores::built_in("nobles")
        .and_then(|nobles| {
            nobles.with(&Setting::parse_all(&["vars.level=5".into(), "sides.lem.hit_dice=level".into()])?)
        })
        .unwrap();
    let paths = ["sides.lem.bonus", "vars.level", "sides.lem.roleplay", "rules.advantage.none.multiplier"];
    let starts = ["level + 7", "floor(level * 3 / 4) - 1", "max(1, min(level, 3))", "50%", "-(2 * round(1.5))"];
    fuzz("expressions", &starts, |text| {
        play(&nobles.with(&Setting::parse_all(&[format!("{}={}", paths[text.len() % 4], toml::Value::from(text))])?)?)
    });
}

#[test]
fn dice_expressions() {
    let damage = setting_of("cleric-and-cultist", &["rules.damage.7-9.normal_high"], |text| text);
    fuzz("dice", &["2d8+5", "1d10 + int", "d6-1", "3d12+cha+2", "7"], damage);
}

#[test]
fn ranges() {
    let starts = [
        "sides.lem.bonus=1..20",
        "vars.x=1..2:0.1",
        "a.b=-5..5:2",
        "a=none,extreme-advantage",
        "a=0%..100%:25%",
        "a=[1,2],\"b,c\"",
    ];
    fuzz("ranges", &starts, |text| {
        Varied::parse(text).and_then(|varied| Grid::new(vec![varied])).map(|grid| drop(grid.settings(grid.len() - 1)))
    });
}

#[test]
fn settings() {
    let mob = crate::stores::built_in("mob").unwrap();
    let starts = [
        "sides.mob.resolve=1.5",
        "sides.party.members.\"bard\".tactics={ wit = 3, logic = 4 }",
        "rules.tactics.wit.boost.bonus=4",
        "sides.mob.members.peasant.count=3",
        "audience.biases.wit=2",
        "sides.party.deny=[\"wit\", \"concede\"]",
        "rules.max_exchanges=5",
        "title=A mob",
    ];
    fuzz("--set", &starts, |setting| play(&mob.with(&Setting::parse_all(&[setting.into()])?)?));
}

fn volleys() -> Scenario {
    let settings = ["sides.a.policy=measured", "sides.b.policy=random", "rules.length=2"].map(String::from);
    crate::stores::built_in("volleys").and_then(|it| it.with(&Setting::parse_all(&settings)?)).unwrap()
}

#[test]
fn mixes_and_endings() {
    let volleys = volleys();
    let set = |path: &str, value: toml::Value| play(&volleys.with(&Setting::parse_all(&[format!("{path}={value}")])?)?);
    let starts = [
        "mix point = 44.37%, rebuttal = 0.25, feint = max(1, dice) if nerve > 2",
        "mix point, feint = 2; any, rebuttal = 1",
        "feint, any if their.nerve <= 3",
    ];
    fuzz("mixes", &starts, |line| set("policies.measured.volley", vec![line].into()));
    fuzz("endings", &["{winner} beats {loser} by {grade}."], |text| set("system.endings.win", text.into()));
}

#[test]
fn rule_files() {
    for name in ["influence", "negotiation", "contest", "volleys"] {
        let scenario = crate::stores::built_in(name).unwrap();
        let scenario = if name == "volleys" { volleys() } else { scenario };
        let script = scenario.to_json().unwrap()["system"]["play"]["script"].as_str().unwrap().to_owned();
        fuzz(name, &[&script], |script| {
            let mut keys = scenario.to_json()?;
            keys["system"]["play"]["script"] = script.into();
            play(&crate::stores::from_toml(&toml::to_string(&keys).unwrap())?)
        });
    }
}

#[test]
fn whole_scenarios() {
    let without_comments = |text: &str| {
        Vec::from_iter(text.lines().filter_map(|line| line.split('#').next())).join("\n").replace("skilled", "measured")
    };
    let templates = retort_built_in::ALL.iter().flat_map(|system| system.templates().iter().copied());
    let mut starts = Vec::from_iter(examples().into_iter().chain(templates).map(|(_, text)| without_comments(text)));
    // With the rules spelt out, their numbers are mutated too.
    for name in ["tavern", "embassy", "petition", "patrol"] {
        let rules =
            crate::stores::built_in(name).and_then(|scenario| scenario.read(|system, _| Ok(system.rules()))).unwrap();
        let text = examples().into_iter().find(|(example, _)| *example == name).unwrap().1;
        starts.push(without_comments(&format!("{text}\n{rules}")));
    }
    fuzz("scenarios", &Vec::from_iter(starts.iter().map(String::as_str)), |text| {
        play(&retort_test_support::scripted(crate::stores::from_toml(text)?)?)
    });
}
