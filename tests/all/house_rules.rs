//! Other dice and triggers: values from a separate implementation, and each event and effect worked on given dice.

use crate::encounter::assert_tells;
use crate::support::{Workdir, assert_meets_expected, number};
use crate::verbal_rules::Bout;

/// A setting that gives the rules one trigger.
fn rule(keys: &str) -> String {
    format!("rules.triggers.t={{ {keys} }}")
}

#[test]
fn a_natural_twenty_that_wins_meets_its_expected_values() {
    assert_meets_expected("natural-twenty");
}

#[test]
fn a_loser_who_recovers_meets_the_expected_values() {
    assert_meets_expected("second-wind");
}

#[test]
fn a_condition_has_the_chance_of_the_dice_in_force() {
    // 12 stands, so 13 is needed: 36 of 100 ways on 2d10, 56 of 216 on 3d6, and 1 - 0.6 x 0.6 on the better of two d20.
    for (dice, opening, below, above) in
        [("2d10", "6,6", "36%", "36.01%"), ("3d6", "4,4,4", "25.92%", "25.93%"), ("2d20kh1", "12,3", "64%", "64.01%")]
    {
        let told = |least: &str| {
            let bout = Bout::new().set(format!("policies.b.respond=['raise wit if chance >= {least}', 'concede']"));
            bout.set(format!("rules.dice={dice}")).on(opening)
        };
        told(below).says("= 12").says("B raises");
        told(above).says("B concedes");
    }
}

#[test]
fn a_challenge_on_other_dice_has_the_closed_form() {
    // Each check needs 11 on 3d6, which is an even chance: 4 successes before 3 failures come 11 times in 32.
    let dir = Workdir::new();
    dir.write("c.toml", "system = 'skill-challenge'\ncomplexity = 1\ndcs.bluff = 12\nsides.a.skills.bluff = 1");
    dir.ok("solve c.toml --set rules.dice=3d6 --out out");
    assert!(dir.read("out/solve.csv").contains("0.34375"), "{}", dir.read("out/solve.csv"));
}

#[test]
fn a_counter_can_double_the_ante_and_win_before_the_tactics_own_effect() {
    let twenty = rule("on = 'counter', if = 'roll == 20', do = ['ante *= 2', 'win']");
    // Emotional appeal: (1 + 1 + 1) x 2. Flattery: 2 x 2 - 2. A boosted red herring keeps its ante of 0.
    let told = |answer| Bout::of("rhetoric", answer).set(&twenty).on("10,20");
    told("raise emotional_appeal").leaves("a", 4, 0, "").leaves("b", 10, 0, "emotional appeal -2").says("a is to roll");
    told("raise flattery").leaves("a", 8, 0, "").leaves("b", 10, 1, "flattery -2");
    told("raise red_herring boosted").leaves("a", 10, 0, "").says("b is to roll");
    Bout::of("rhetoric", "raise wit").set(&twenty).on("10,19").never("House rule");
}

#[test]
fn a_roll_can_be_rolled_again_changed_or_overruled() {
    let told = |effects: &str, dice| {
        Bout::of("rhetoric", "raise wit").set(rule(&format!("on = 'roll', do = {effects}"))).on(dice)
    };
    assert_eq!(told("'roll again'", "15,4").results(), [4]);
    assert_eq!(told("['roll again keep better', 'roll again']", "4,15").results(), [15]);
    assert_eq!(told("'roll again keep worse'", "4,15").results(), [4]);
    assert!(told("'roll *= 3'", "9").says("from 9 to 20").never("27").results().contains(&20));
    told("'succeed if roll == 2'", "10,2").says("which counters 10");
    told("'fail'", "10,20").says("which fails against 10").leaves("b", 8, 0, "");
}

#[test]
fn effects_stay_within_their_bounds() {
    let told = |keys: &str| Bout::new().set("sides.b.edges={ any = 1, wit = 1 }").set(rule(keys)).on("10");
    told("on = 'win', do = ['my.determination += 5', 'their.edges -= 1']")
        .leaves("a", 10, 1, "rhetoric -2")
        .says("0 general edges allegory");
    told("on = 'open', do = 'their.determination = 0'").says("from 10 to 1").says("a wins");
    told("on = 'win', do = ['my.determination = 0', 'their.determination -= 50']").says("B is out").says("a wins");
    told("on = 'concede', do = 'ante -= 7'").says("B loses 0");
}

#[test]
fn a_feat_is_one_duelists_and_fires_only_so_many_times() {
    let feat = "{ on = 'lose', if = 'my.determination == 0', do = 'my.determination = 1', times = 1 }";
    let bout = |side: &str| Bout::new().set("rules.opening_ante=10").set(format!("sides.{side}.triggers.f={feat}"));
    bout("a").on("10").says("a wins");
    bout("b").on("10").says("b is to roll").says("f fired 1 of 1");
    bout("b").set("sides.b.deny=f").on("10").says("a wins");
    bout("b").set("sides.a.base_determination=30").on("10,10,10").says("B is out of the duel");
}

#[test]
fn a_counter_is_kept_within_its_bounds_and_a_policy_can_read_it() {
    let bout = Bout::new()
        .set("rules.counters.heat={ max = 3 }")
        .set(rule("on = 'check', dice = 'd6', do = ['their.heat += dice', 'bonus += their.heat']"));
    let bout = bout.set("policies.b.respond=['raise wit if my.heat == 3', 'concede']");
    bout.on("5,10").says("from 0 to 3").says("Rolls 10 + 3 house rules = 13").says("B raises");
    bout.on("2,10").says("B concedes");
}

#[test]
fn an_exchange_that_triggers_make_endless_leaves_the_duel_unfinished() {
    let bout =
        Bout::of("rhetoric", "raise wit").set("policies.a.respond=raise wit").set(rule("on = 'roll', do = 'succeed'"));
    let (dir, bout) = bout.laid_out();
    assert!(dir.ok(&format!("run {bout} --duels 50 --out out")).contains("100 rolls"));
    assert_eq!(number(&dir.csv("out/summary.csv")[0], "unfinished"), 50.0);
}

#[test]
fn tactics_whose_effects_are_written_as_triggers_play_the_same_duels() {
    let rewritten = [
        "emotional_appeal={ ante_on_success = 0, triggers.t = { on = 'counter', do = 'ante += 1' } }",
        "presence={ regain_on_win = 0, triggers.t = { on = 'win', do = 'my.determination += 1' } }",
        "flattery={ edges_on_win = 0, triggers.t = { on = 'win', do = 'my.edges += 1' } }",
        "logic={ triggers.t = { on = 'fail', do = 'ante += 0' } }",
    ];
    let dir = Workdir::new();
    let scenario = std::fs::read_to_string(crate::support::in_repository("scenarios/nobles.toml")).unwrap();
    dir.write("t.toml", format!("{scenario}\n[rules.tactics]\n{}", rewritten.join("\n")));
    dir.ok("run nobles --duels 5000 --out plain");
    dir.ok("run t.toml --duels 5000 --out triggers");
    for file in ["summary", "curve", "antes", "tactics"] {
        assert_eq!(dir.read(&format!("plain/{file}.csv")), dir.read(&format!("triggers/{file}.csv")), "{file}");
    }
}

#[test]
fn each_event_of_an_encounter_comes_where_the_docs_say() {
    let tells = |keys: &str, dice, phrases: &[&str]| {
        assert_tells(&[&format!("triggers.t={{ {} }}", keys.replace('\'', "\""))], &[], dice, phrases);
    };
    // Ann needs 15, and deals 2d8+5 to Bo's 90. Bo needs 15, and deals 1d10+3 to her 40.
    tells("on = 'check', if = 'skill == bluff', do = 'bonus += 2'", "13", &["13+7 = 20", "success"]);
    tells("on = 'roll', if = 'failed', do = 'roll again'", "3,15", &["rolls 3, then 15", "success"]);
    tells("on = 'hit', if = 'roll == 20', do = 'damage *= 2'", "20,1,2", &["comes to 8", "Bo has 74 of 90"]);
    tells(
        "on = 'hurt', do = ['damage -= 3', 'target.hp -= 99']",
        "1,15,4",
        &["comes to 7", "from 90 to 1", "Ann has 36 of 40"],
    );
    tells("on = 'miss', do = 'my.bonus += 1'", "14,1,14", &["failure", "Round 2", "14+6 = 20"]);
    tells("on = 'success', do = 'my.temporary_hp += 5'", "15,1,1,15,4", &["comes to 7", "Ann has 38 of 40"]);
    tells("on = 'round', do = 'my.hp += 2'", "1,15,4", &["33 of 40", "from 33 to 35", "Round 2"]);
}

#[test]
fn a_powers_trigger_fires_only_on_its_own_check() {
    let settings = ["powers=[\"baffle\"]", "rules.powers.baffle.triggers.t={ on = \"hit\", do = \"damage += 10\" }"];
    assert_tells(
        &settings,
        &["use baffle"],
        "1,20,1,1,20,1,1",
        &["comes to 5", "Bo has 75", "comes to 7", "Bo has 68"],
    );
}

#[test]
fn the_worksheet_has_the_dice_and_the_triggers() {
    let dir = Workdir::new();
    let sheet = dir.ok("worksheet last-word --no-advice --set rules.dice=3d6 --out out");
    for words in ["rolls 3d6 +", "spite, which starts at 0", "last-word, for the heckler. Once a duel"] {
        assert!(sheet.contains(words), "{words}: {sheet}");
    }
    assert!(dir.ok("worksheet hard-bargain --no-advice --out other").contains("on 2d10"));
}

#[test]
fn a_faulty_house_rule_is_refused_with_its_cause() {
    for (setting, words) in [
        (rule("on = 'countr', do = 'win'"), &["countr", "counter"][..]),
        (rule("on = 'lose', if = 'roll == 20', do = 'my.edges += 1'"), &["`roll` has no meaning in `lose`"]),
        (rule("on = 'lose', do = 'ante += 1'"), &["ante", "my.determination"]),
        (rule("on = 'check', do = 'win'"), &["effect", "win"]),
        (rule("on = 'win', do = []"), &["does nothing"]),
        (rule("on = 'win', dice = 'd6', do = 'my.edges += dice'"), &["cannot roll dice"]),
        (rule("on = 'check', do = 'bonus += dice'"), &["`dice`"]),
        ("rules.tactics.wit.triggers.t={ on = 'concede', do = 'ante += 1' }".into(), &["no tactic of its own"]),
        ("rules.counters.edges={}".into(), &["`my.edges` already has a meaning"]),
        ("rules.counters.heat={ start = 5, max = 3 }".into(), &["starts at 5"]),
        ("rules.dice=2d10+3".into(), &["dice alone"]),
        ("rules.dice=3d1".into(), &["must vary"]),
    ] {
        Bout::new().set(setting).is_refused(words);
    }
}

#[test]
fn a_variable_keeps_a_name_that_only_triggers_know() {
    let bout = Bout::new().set("vars.bonus=5").set("policies.b.respond=['raise wit if bonus == 5', 'concede']");
    bout.on("10").says("B raises");
}
