//! `retort new system --from`, held equal to the built-in duel.

use crate::support::{Workdir, in_repository, number};
use retort::{Run, Scenario};
use retort_test_support::{Random, TACTICS};

const DUELS: u64 = if cfg!(feature = "slow") { 200 } else { 12 };
const POLICIES: [&str; 10] = [
    "measured",
    "always-raise",
    "always-concede",
    "random",
    "hoarder",
    "gambler",
    "crowd-pleaser",
    "escape-artist",
    "mine",
    "mine",
];
const MINE: &str = r#"
[policies.mine]
open = ["resign if exchange > 4 and my.edges < their.edges", "favoured if usable_edges > 0", "logic if my.determination < my.start"]
respond = [
  "raise wit boosted if (100% - chance) * fail_cost < concede_cost",
  "concede if chance_with_edges <= 40% and not chance_with_edges > 45% and tactic != logic",
  "raise emotional appeal if dc < 12 or against == red herring",
]
reroll = ["reroll if opening and roll <= 4", "keep if fail_cost < 2", "any if failed and chance_with_edges >= 30%"]
tie = ["agree if exchange > 2 and their.determination * 2 <= their.start"]
"#;

fn some_of(random: &mut Random, lines: &[&str]) -> String {
    let line = |line: &&str| random.one_in(4).then(|| line.replace('N', &random.number(1..4).to_string()) + "\n");
    lines.iter().filter_map(line).collect()
}

fn table(random: &mut Random, one_in: u32, numbers: std::ops::Range<i32>) -> String {
    let entry = |it: &&str| random.one_in(one_in).then(|| format!("{it} = {}", random.number(numbers.clone())));
    format!("{{ {} }}", Vec::from_iter(TACTICS.iter().filter_map(entry)).join(", "))
}

/// With a `size` of 1, the solver settles it at once.
fn duel(random: &mut Random, size: i32) -> String {
    let mut text = format!("system = 'verbal-duel'\nopener = '{}'\n", random.word(&["a", "b", "alternate"]));
    text += &format!("audience.biases = {}\n[rules]\nmax_exchanges = {}\n", table(random, 3, -3..4), 2 * size * size);
    text += &some_of(random, &["reroll = 'better'", "counter_on_equal = true", "raise_ante = N", "concede_edges = N"]);
    text += &some_of(
        random,
        &["prefer = ['wit', 'presence']", "tactics.rhetoric.boost = { bonus = N, loss_on_failure = 1 }"],
    );
    text += &some_of(random, &["tactics.red_herring.boost.ante = N", "tactics.presence.countered_at = -N"]);
    text += if size > 1 && random.one_in(3) { "unprepared = 'cha'\n" } else { "" };
    text += &format!(
        "dice = '{}'\n",
        random.word(if size == 1 { &["d4", "2d3"] } else { &["d20", "d20", "3d6", "2d20kh1"] })
    );
    for side in ["a", "b"] {
        let (policy, determination) = (random.word(&POLICIES), random.number(2..4) * size);
        text += &format!("[sides.{side}]\npolicy = '{policy}'\nbase_determination = {determination}\n");
        text += &format!("tactics = {}\n", table(random, if size == 1 { 3 } else { 2 }, 0..2 * size));
        text += &format!("edges = {}\nedges_against = {}\n", table(random, 6, 0..2), table(random, 8, 0..2));
        text += &some_of(random, &["assess_bonus = 1N\nseed_bonus = 4\nallies.friend.seed_bonus = N", "bonus = N"]);
        text += &some_of(random, &["roleplay = 0.N", "roleplay_reward = 'edge'"]);
        text += &format!("deny = [{}]\n", random.word(&["", "", "", "'concede'", "'reroll'", "'boost', 'logic'"]));
    }
    text + MINE
}

fn written(dir: &Workdir, duel: &str) -> String {
    dir.write("duel.toml", duel).ok("new system rules.toml --from duel.toml");
    dir.read("rules.toml")
}

#[test]
fn the_solver_gives_a_small_duel_and_its_rule_file_the_same_values() {
    let mut settled = 0;
    for seed in 0..DUELS {
        let (dir, duel) = (Workdir::new(), duel(&mut Random::new(seed), 1));
        written(&dir, &duel);
        let (optimal, columns) = match seed % 3 {
            0 => ("", ["win_low", "win_high"]),
            1 => ("--optimal a", ["score_low", "score_high"]),
            _ => ("--optimal", ["score_low", "score_high"]),
        };
        let [[low, high], [its_low, its_high]] = ["duel.toml", "rules.toml"].map(|file| {
            dir.ok(&format!("solve {file} {optimal} --states 40k --out out"));
            columns.map(|column| number(&dir.csv("out/solve.csv")[0], column))
        });
        assert!(its_low <= high + 2e-9 && low <= its_high + 2e-9, "{low} to {high}, {its_low} to {its_high}\n{duel}");
        settled += u64::from(high - low + its_high - its_low < 1e-8);
    }
    assert!(settled >= DUELS / 2, "{settled}");
}

#[test]
fn a_chance_in_thirds_is_not_rounded() {
    let (dir, side) = (Workdir::new(), "base_determination = 3, tactics = { logic = 0 }, policy = 'thirds'");
    let rules =
        "rules = { dice = 'd3', max_exchanges = 4 }\npolicies.thirds.respond = ['concede if 3 * chance < 100%']";
    written(
        &dir,
        &format!("system = 'verbal-duel'\nsides = {{ a = {{ {side} }}, b = {{ bonus = 3, {side} }} }}\n{rules}"),
    );
    let [own, its] = ["duel.toml", "rules.toml"].map(|file| {
        dir.ok(&format!("solve {file} --out out"));
        number(&dir.csv("out/solve.csv")[0], "score_low")
    });
    assert!((own - its).abs() < 1e-9, "{own} {its}");
}

#[test]
fn a_large_duel_and_its_rule_file_play_alike() {
    const PLAYED: f64 = 20_000.0;
    for seed in 0..DUELS {
        let duel = duel(&mut Random::new(seed), 4);
        let [own, its] = [duel.clone(), written(&Workdir::new(), &duel)].map(|text| {
            Run::new().duels(PLAYED as u64).play(&Scenario::from_toml(&text).unwrap().matchup().unwrap()).unwrap().sides
        });
        for (own, its) in own.iter().zip(its) {
            let mean = f64::midpoint(own.win_rate, its.win_rate);
            let error = (2.0 * mean * (1.0 - mean) / PLAYED).sqrt();
            assert!(
                own.key == its.key && (own.win_rate - its.win_rate).abs() <= 4.0 * error,
                "{own:?} {its:?}\n{duel}"
            );
        }
    }
}

#[test]
fn what_cannot_come_along_is_named() {
    let dir = Workdir::new();
    let more = "[rules.counters.heat]\nmax = 3\n[rules.triggers.flare]\non = 'win'\ndo = 'my.heat += 1'\n\
                [policies.hot]\nrespond = ['concede if my.heat > 1']\n";
    dir.write("duel.toml", dir.run("scenarios novices").stdout + more);
    let said = dir.run("new system rules.toml --from duel.toml").stderr;
    assert!(said.contains("trigger `flare`") && said.contains("policy `hot`") && said.contains("`my.heat`"), "{said}");
    assert!(dir.read("rules.toml").contains("# The trigger `flare` is left out"));
    dir.refuses("new system other.toml --from mob", &["one against one"]);
    dir.refuses("new system other.toml --from embassy", &["only a verbal duel"]);
}

#[test]
fn the_three_changes_in_the_docs_do_what_they_say() {
    let (dir, page) = (Workdir::new(), std::fs::read_to_string(in_repository("docs/duel-as-a-rule-file.md")).unwrap());
    dir.ok("new system rules.toml --from nobles");
    let mut text = dir.read("rules.toml").replacen("[system.policies.measured]", "[system.policies.old]", 1);
    for diff in page.split("```diff\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
        let without = |mark| {
            String::from_iter(diff.lines().filter(|it| !it.starts_with(mark)).map(|it| format!("{}\n", &it[1..])))
        };
        assert_eq!(text.matches(&without('+')).count(), 1, "{diff}");
        text = text.replace(&without('+'), &without('-'));
    }
    dir.write("rules.toml", text + "[policies.measured]\nrespond = ['call a witness', 'concede']\n");
    // Lem opens, and each time Meligaster concedes. So only as the winner does Lem open again.
    let story = dir.ok("replay rules.toml --index 0");
    let count = |words: &str| story.matches(words).count();
    assert_eq!(
        [count("Meligaster: use"), count("Meligaster: call a witness"), count("Lem's bouts won")],
        [0, 1, 2],
        "{story}"
    );
    assert!(
        story.contains("Meligaster's determination: 12, up from 0.") && story.contains("Lem wins the duel."),
        "{story}"
    );
}
