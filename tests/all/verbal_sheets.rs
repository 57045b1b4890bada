//! Character sheets, the worksheet, the search for an assignment, and the starting scenarios.

use crate::support::{Workdir, number};
use retort::{Run, Scenario};

/// `hero`, a 6th-level sheet with Int +3, Wis +4 and Cha +2, against a plain foe.
fn with_hero(keys: &str) -> String {
    format!(
        "system = 'verbal-duel'\n[sides.foe]\nbase_determination = 8\ntactics = {{ logic = 9, mockery = 10 }}\n\
         [sides.hero]\nhit_dice = 6\nscores = {{ str = 7, dex = 10, con = 12, int = 16, wis = 19, cha = 15 }}\n{keys}"
    )
}

fn desk_with(keys: &str) -> Workdir {
    let dir = Workdir::new();
    dir.write("duel.toml", with_hero(keys));
    dir
}

/// Each of the hero's tactics, as "wit 11 1" for +11 and an edge.
#[track_caller]
fn derived(keys: &str) -> Vec<String> {
    let dir = desk_with(keys);
    dir.ok("worksheet duel --out out");
    let rows = dir.csv("out/bonuses.csv").into_iter().filter(|row| row["side"] == "hero");
    rows.map(|row| format!("{} {} {}", row["tactic"], row["bonus"], row["edges"])).collect()
}

#[test]
fn a_bonus_is_ranks_class_skill_and_charisma_whatever_the_skills_ability() {
    let keys = "ranks = { 'Knowledge (History)' = 5, sense-motive = 4, Bluff = 0, 'Craft (bows)' = 1 }
        class_skills = 'Bluff (Cha), Knowledge (arcana, history) (Int), and Swim (Str).'
        assign = { allegory = 'knowledge history', baiting = 'Sense Motive', 'Red Herring' = 'Bluff' }";
    assert_eq!(derived(keys), ["allegory 10 0", "baiting 6 0", "red_herring 2 0"]);
}

#[test]
fn other_bonuses_such_as_a_circlet_of_persuasion_become_edges_and_a_tactics_own_adds() {
    let keys = "ranks = { 'Bluff, Diplomacy, Intimidate, Linguistics' = 6 }
        skill_bonuses = { cha = 3, Diplomacy = 5, Intimidate = -7, Linguistics = 2 }
        tactic_bonuses = { wit = 2 }\nedges = { mockery = 1 }
        assign = { mockery = 'Bluff', presence = 'Intimidate', rhetoric = 'Diplomacy', wit = 'Linguistics' }";
    assert_eq!(derived(keys), ["mockery 8 2", "presence 8 0", "rhetoric 8 2", "wit 10 0"]);
}

#[test]
fn versatile_performance_puts_one_skills_bonus_on_three_tactics() {
    let keys = "ranks = { 'Perform (comedy)' = 6, Bluff = 1 }\nclass_skills = ['Perform']\nskill_bonuses.Perform = 3
        versatile_performance = ['Perform (Comedy)']
        assign = { flattery = 'Bluff', presence = 'Intimidate', wit = 'Perform (comedy)' }";
    assert_eq!(derived(keys), ["flattery 11 1", "presence 11 1", "wit 11 1"]);
}

#[test]
fn each_feat_lends_its_ability_to_its_own_skills() {
    let with = |feat: &str| {
        derived(&format!(
            "feats = ['{feat}']\nranks = {{ 'Bluff, Diplomacy, Sense Motive, Spellcraft' = 1 }}
            extra_skills.logic = ['Spellcraft']
            assign = {{ baiting = 'Sense Motive', logic = 'Spellcraft', mockery = 'Bluff', rhetoric = 'Diplomacy' }}"
        ))
    };
    assert_eq!(with("Ironclad Logic"), ["baiting 3 0", "logic 4 0", "mockery 3 0", "rhetoric 3 1"]);
    assert_eq!(with("persuasive-insight"), ["baiting 5 0", "logic 3 0", "mockery 3 0", "rhetoric 5 0"]);
}

#[test]
fn a_whole_feat_list_is_taken_and_each_feat_counts_once() {
    let keys = "feats = ['Dodge, Deceitful', 'Skill Focus (Bluff)', 'skill focus: bluff', 'Spell Focus (illusion)']
        ranks.Bluff = 6\nskill_bonuses.Bluff = 1\nassign.mockery = 'Bluff'";
    assert_eq!(derived(keys), ["mockery 8 2"]);
    let told = desk_with(keys).ok("worksheet duel");
    assert!(
        told.contains("no effect on a duel: Dodge, Spell Focus (illusion).") && !told.contains("Did you mean"),
        "{told}"
    );
}

#[test]
fn a_feat_that_is_misspelt_or_unearned_plays_with_a_warning() {
    let warns = |keys: &str, set: &str, words: &str| desk_with(keys).ok(&format!("check duel {set}")).contains(words);
    assert!(warns("feats = ['Ironclad Logik']", "", "Did you mean `Ironclad Logic`?"));
    assert!(warns("feats = ['Skill Focus (Bluf)']", "", "`Bluf` is not one of the rules' skills"));
    for (int, ranks, is_unearned) in [(18, 3, true), (19, 2, true), (19, 3, false)] {
        let (keys, set) =
            (format!("feats = 'Ironclad Logic'\nranks.Diplomacy = {ranks}"), "--set sides.hero.scores.int");
        assert_eq!(warns(&keys, &format!("{set}={int}"), "without its Int 19 and 3 ranks"), is_unearned);
    }
    let dir = Workdir::new();
    dir.ok("new sheets");
    assert!(!dir.ok("check sheets").contains("Ironclad"));
}

#[test]
fn the_rule_of_thumb_gives_the_best_skill_to_the_favoured_tactic_and_finds_room_for_the_rest() {
    let keys =
        "ranks = { Linguistics = 6, Diplomacy = 5, 'Perform (act)' = 4 }\n[audience.biases]\nwit = 2\nallegory = -5";
    assert_eq!(derived(keys), ["flattery 7 0", "rhetoric 6 0", "wit 8 0"]);
}

#[test]
fn a_sheet_works_the_audience_with_its_ordinary_modifiers() {
    let dir = desk_with(
        "ranks = { 'Sense Motive' = 3, Intimidate = 2 }\nclass_skills = ['Sense Motive']\nskill_bonuses.Intimidate = 4
        works_audience = true\nallies.friend.sheet = 'friend.toml'\n[audience.biases]\nwit = 2",
    );
    dir.write(
        "friend.toml",
        "hit_dice = 2\nscores.cha = 9\nranks.'Perform (sing)' = 2\nversatile_performance = 'sing'",
    );
    let told = dir.ok("worksheet duel");
    assert!(told.contains("To assess: hero +10, friend +1. To seed: hero +8, friend +1."), "{told}");
}

#[test]
fn a_sheet_that_breaks_a_rule_is_refused_with_the_place_and_the_rule() {
    let faults = [
        ("assign = { mockery = 'Bluff', baiting = 'Bluff' }", "at most one tactic"),
        ("assign.logic = 'Bluff'", "logic does not list Bluff"),
        ("ranks.Bluff = 7", "more than the 6 that Hit Dice allow"),
        ("tactics.wit = 3\nranks.Bluff = 1", "both `tactics` and a sheet"),
        ("ranks.Diplomasy = 1", "did you mean `Diplomacy`"),
        ("ranks.Knowledge = 1", "say which"),
        ("ranks = { Bluff = 1, 'Bluff (Cha)' = 2 }", "given twice"),
        ("class_skills = ['Knowledge (histroy)']", "did you mean `Knowledge (history)`"),
        ("modifiers.cha = 2\nranks.Bluff = 1", "both a score and a modifier"),
        ("sheet = 'nowhere.toml'", "cannot read nowhere.toml"),
        ("sheet = 'duel.toml'", "circular"),
        ("[sides.crowd.members]\n[sides.hero.ranks]", "at least one member"),
    ];
    for (keys, rule) in faults {
        desk_with(keys).refuses("run duel", &["duel.toml:8:", rule]);
    }
}

#[test]
fn the_search_agrees_with_brute_force_and_its_lines_can_be_pasted() {
    const SHEET: &str = "ranks = { Intimidate = 6, Linguistics = 4 }\nclass_skills = ['Intimidate', 'Linguistics']\n";
    let mut tried = Vec::new();
    for intimidate in ["", "baiting", "mockery", "presence"] {
        for linguistics in ["", "rhetoric", "wit"] {
            let pairs = [(intimidate, "Intimidate"), (linguistics, "Linguistics")].into_iter();
            let lines = pairs.filter(|(tactic, _)| !tactic.is_empty()).map(|(it, skill)| format!("{it} = '{skill}'\n"));
            let text = with_hero(&format!("{SHEET}[sides.hero.assign]\n{}", String::from_iter(lines)));
            let text = format!("default_policy = 'measured'\n{text}");
            let results =
                Run::new().duels(50_000).seed(7).play(&Scenario::from_toml(&text).unwrap().matchup().unwrap());
            tried.push((results.unwrap().sides[1].wins, [intimidate, linguistics]));
        }
    }
    // The sheet's own file assigns badly, and the pasted lines must undo that.
    let dir = desk_with("sheet = 'hero.toml'\n");
    dir.write("hero.toml", format!("{SHEET}assign.baiting = 'Intimidate'"));
    let printed = dir.run("assign duel --out out").stdout;
    let found: Vec<String> = dir.csv("out/assignment.csv").iter().map(|row| row["tactic"].clone()).collect();
    assert_eq!(found, tried.iter().max().unwrap().1, "{tried:?}");
    assert!(number(&dir.csv("out/assign.csv")[0], "ci_low") > 0.0 && printed.contains("confirmed"), "{printed}");

    let lines: Vec<&str> = printed.lines().filter(|line| line.trim().starts_with("assign.")).collect();
    dir.write("duel.toml", with_hero(&format!("sheet = 'hero.toml'\n{}", lines.join("\n"))));
    assert!(dir.ok("assign duel --side hero").contains("Nothing was found that beats"));
    dir.refuses("assign duel --side foe", &["foe has no sheet"]);
}

#[test]
fn the_search_improves_a_large_sheet_and_a_teams_members() {
    let dir = Workdir::new();
    dir.ok("assign trial --side defence --duels 50k --out one --set sides.defence.assign.mockery=Bluff");
    assert!(number(&dir.csv("one/assign.csv")[0], "difference") > 0.2);
    dir.new_scripted("teams");
    assert!(dir.ok("assign teams --duels 10k").contains("# under [sides.party.members.wizard] assign."));
}

#[test]
fn the_worksheet_follows_the_audience_and_the_rules_in_force() {
    let dir = Workdir::new();
    let told =
        dir.ok("worksheet nobles --no-advice --out out --set rules.tactics.flattery.ante_on_win=-7 --set title=<b>");
    for words in [
        "Determination 12: 8 (6 Hit Dice + 2, the average of Int +1, Wis +1, Cha +5) x 1.5 for significant advantage.",
        "MELIGASTER Determination 12; General edges 3 Tactics emotional appeal +14, flattery +14 (2 edges)",
        "When it wins: ante -7, gain 1 general edge.",
        "When it counters flattery or wit: ante -1.",
    ] {
        assert!(told.contains(words), "{words:?} is not in: {told}");
    }
    // -2 against wit, and -2 more because wit is favoured.
    assert!(dir.read("out/counters.csv").contains("\nmockery,wit,-4\n"));
    assert!(dir.read("out/worksheet.html").contains("<h1>&lt;b&gt;</h1>"));
}

#[test]
fn every_verbal_template_and_a_copy_of_the_trial_run_as_they_are() {
    let dir = Workdir::new();
    let printed = dir.run("scenarios trial");
    dir.write("copy.toml", printed.stdout);
    for sheet in ["sheets/advocate", "sheets/prosecutor"] {
        assert!(printed.stderr.contains(&format!("retort scenarios {sheet}")));
        dir.write(&format!("{sheet}.toml"), dir.run(&format!("scenarios {sheet}")).stdout);
    }
    let templates = ["duel", "sheets", "teams", "many-sides"];
    templates.iter().for_each(|format| dir.new_scripted(format));
    for name in templates.into_iter().chain(["copy", "dinner-party"]) {
        dir.ok(&format!("run {name} --duels 5000 --out out"));
        assert!(dir.csv("out/summary.csv").iter().all(|side| number(side, "win_rate") > 0.05), "{name}");
        dir.ok(&format!("worksheet {name} --no-advice"));
    }
}
