//! What each name in a verbal duel's policies means, and what is said of a line or a key that is wrong.

use crate::support::Workdir;
use crate::verbal_rules::Bout;

/// `b`, with 9 determination and 2 edges that fit wit, faces `opening` at 15.
fn facing(opening: &str) -> Bout {
    let bout = Bout::of(opening, "raise wit").set("sides.b.base_determination=9").set("sides.a.edges.any=4");
    bout.set("sides.b.edges={ any = 1, wit = 1, logic = 3 }")
}

/// `action if condition` is taken, and `action if not (condition)` is not.
#[track_caller]
fn holds(bout: impl Fn() -> Bout, list: &str, action: &str, dice: &str, conditions: &[&str]) {
    for condition in conditions {
        let lines = format!("policies.{list}=['{action} if not ({condition})', '{action} if {condition}']");
        bout().set(lines).on(dice).says(&format!("[{action} if {condition}]"));
    }
}

#[test]
fn the_names_in_open() {
    let facts =
        ["ante == 0 and dc == 0 and exchange == 1", "chance == 100% and opening", "fail_cost == 0 and not fatal"];
    holds(|| facing("wit"), "a.open", "wit", "1", &facts);
    holds(Bout::new, "b.open", "wit", "1", &["exchange == 2 and my.determination == 9 and my.start == 10"]);
}

#[test]
fn the_names_in_respond() {
    let plain = [
        "ante == 1 and dc == 15 and against == rhetoric and tactic == wit and not opening",
        "chance == 25% and usable_edges == 2",
        // 1 - 0.75 ^ 3
        "chance_with_edges == 57.8125%",
        "concede_cost == 1 and fail_cost == 2 and not fatal",
        "my.determination == 9 and my.edges == 5 and their.start == 10 and their.edges == 4",
    ];
    holds(|| facing("rhetoric"), "b.respond", "raise wit", "15", &plain);
    holds(|| facing("rhetoric"), "b.respond", "raise wit boosted", "15", &["chance == 35% and fail_cost == 3"]);
    holds(|| facing("allegory"), "b.respond", "raise wit", "15", &["concede_cost == 3 and fail_cost == 2"]);
    holds(|| facing("flattery"), "b.respond", "raise wit", "15", &["concede_cost == 0 and fail_cost == 0"]);
    holds(|| facing("allegory").set("sides.b.base_determination=3"), "b.respond", "raise wit", "15", &["fatal"]);
    // On a `concede` line the check is `best`: emotional appeal, at +2 against rhetoric.
    holds(|| facing("rhetoric"), "b.respond", "concede", "15", &["chance == 35% and usable_edges == 1"]);
}

#[test]
fn the_names_in_reroll() {
    // Two rolls are still to come: 1 - 0.75 ^ 2.
    let facts =
        ["roll == 15 and failed and ante == 2 and fail_cost == 2", "chance == 25% and chance_with_edges == 43.75%"];
    holds(|| facing("rhetoric"), "b.reroll", "reroll", "15,15", &facts);
    holds(|| facing("rhetoric"), "a.reroll", "reroll", "3", &["opening and roll == 3 and not failed"]);
}

#[test]
fn operators_bind_in_the_stated_order_and_variables_may_stand_in_a_condition() {
    let facts =
        ["ante + 2 * 7 == dc", "dc - 1 - 1 == 13", "ante == 1 or opening and fatal", "not ante > 1 and chance < 30%"];
    holds(|| facing("rhetoric"), "b.respond", "raise wit", "15", &facts);
    holds(|| facing("rhetoric").set("vars.nerve=30%"), "b.respond", "raise wit", "15", &["chance < nerve"]);
}

#[test]
fn a_line_that_is_not_legal_is_passed_over_and_best_breaks_ties_alphabetically() {
    let bout =
        Bout::of("wit", "['raise logic', 'concede if dc > 15']").set("sides.b.tactics={ rhetoric = 1, flattery = 1 }");
    bout.on("10").says("B raises with flattery; the ante is 2. [by default]");
    bout.on("16").says("B concedes");
    bout.set("sides.b.deny=['concede', 'flattery']").on("16").says("B raises with rhetoric");
}

#[test]
fn a_line_that_is_wrong_is_refused_with_its_cure() {
    let faults = [
        ("concede if chance < 0.25", "write 25%"),
        ("concede if chance < 25", "write 25%"),
        ("concede if my.determination < 50%", "50% * my.start"),
        ("concede if ante", "compare it with something"),
        ("concede if against == 2", "a name of its own kind"),
        ("concede if ante = 2", "=="),
        ("concede if chanse < 25%", "did you mean `chance`"),
        ("concede if roll < 5", "no meaning in `respond`"),
        ("raise logic boosted", "red_herring, wit"),
        ("raise logik", "did you mean `logic`"),
        ("wit", "raise TACTIC"),
    ];
    for (line, cure) in faults {
        Bout::of("wit", line).is_refused(&[cure]);
    }
}

#[test]
fn a_wrong_key_word_type_or_number_is_refused_at_its_line() {
    let dir = Workdir::new();
    let novices = dir.run("scenarios novices").stdout;
    let faults = [
        ("hit_dice = 3", "hit_dise = 3", "did you mean `hit_dice`"),
        ("logic = 7", "logik = 7", "did you mean `logic`"),
        ("policy = \"wary\"", "policy = \"warry\"", "did you mean `wary`"),
        ("chance < 50%", "chanse < 50%", "did you mean `chance`"),
        ("opener = \"clerk\"", "opener = \"clark\"", "did you mean `clerk`"),
        ("hit_dice = 4", "hit_dice = true", "expected a number"),
        ("any = 1", "any = -1", "out of range"),
    ];
    for (good, bad, cure) in faults {
        let line = novices.lines().position(|line| line.contains(good)).unwrap() + 1;
        dir.write("bad.toml", novices.replace(good, bad)).refuses("run bad", &[&format!("bad.toml:{line}:"), cure]);
    }
    dir.refuses("run novices --set audience.biases.wit=6", &["at most 5"]);
    dir.refuses("run novices --duels 1e12 --out bad.toml", &["bad.toml"]);
}
