//! Diplomatic encounters: the expected values, and each rule worked by hand on given dice.

use crate::support::{Workdir, assert_meets_expected, number};

/// Ann acts first. She needs 15 with Bluff to hit Bo, and he needs 15 to hit her, for 1d10+3.
const SCENARIO: &str = r#"
system = "diplomatic-encounter"
opener = "ann"
policies.p.turn = []

[sides.ann]
policy = "p"
level = 9
role = "controller (leader)"
class = "bard"
hp = 40
surges = 2
modifiers = { cha = 3, int = 4 }
passive_insight = 15
skills = { bluff = 5, diplomacy = 4, intimidate = 3, arcana = 9, history = 8 }
trained = ["arcana", "history", "intimidate"]

[sides.foes]
policy = "focus-fire"
members.bo = { level = 1, hp = 90, passive_insight = 20, will = 18, skills = { intimidate = 0 } }
"#;

fn dir() -> Workdir {
    let dir = Workdir::new();
    dir.write("e.toml", SCENARIO);
    dir
}

/// Replays Ann's `lines` after initiative, and holds the story to `phrases`, in their order.
#[track_caller]
pub fn assert_tells(settings: &[&str], lines: &[&str], dice: &str, phrases: &[&str]) {
    let full = |it: &&str| {
        if it.starts_with("rules.") || it.starts_with("sides.") { (*it).into() } else { format!("sides.ann.{it}") }
    };
    let settings: String = settings.iter().map(full).map(|setting: String| format!(" --set '{setting}'")).collect();
    let story = dir().ok(&format!("replay e.toml --set 'policies.p.turn={lines:?}'{settings} --dice 10,10,{dice}"));
    phrases.iter().fold(story.as_str(), |rest, phrase| {
        rest.split_once(phrase).unwrap_or_else(|| panic!("{phrase:?} is not in its place in:\n{story}")).1
    });
}

#[test]
fn the_cleric_and_the_cultist_meet_their_expected_values() {
    assert_meets_expected("cleric-and-cultist");
}

#[test]
fn the_embassy_meets_its_expected_values() {
    assert_meets_expected("embassy");
}

#[test]
fn meeting_passive_insight_hits_and_a_level_9_leader_deals_2d8_plus_5() {
    assert_tells(
        &[],
        &[],
        "15,3,4,14",
        &["15+5 = 20 against 20: success", "2d8+5 comes to 12", "Bo has 78", "failure"],
    );
    assert_tells(&["role=striker"], &[], "15,3,4", &["2d6+5 comes to 12"]);
    assert_tells(&["rules.damage.5-20.normal_high=1d4+cha"], &[], "15,3", &["1d4+3 comes to 6"]);
}

#[test]
fn copies_roll_initiative_once_and_a_tie_goes_to_the_higher_modifier() {
    // The cleric has +7 and the cultist +3.
    let order =
        |dice| Workdir::new().ok(&format!("replay cleric-and-cultist --set sides.cultist.count=2 --dice {dice}"));
    assert!(order("6,10").contains("The order of play: cleric, cultist 1, cultist 2."));
    assert!(order("6,11").contains("The order of play: cultist 1, cultist 2, cleric."));
}

#[test]
fn a_feint_lasts_through_the_feinters_next_turn_and_adds_up_only_by_a_rule() {
    let phrases = ["is now 18", "Round 2", "against 18", "Round 3", "against 20"];
    assert_tells(&[], &["feint bo if round == 1"], "15,1,1,1,1", &phrases);
    assert_tells(&["count=2"], &["feint bo"], "15,13", &["is now 18", "is now 18"]);
    assert_tells(&["count=2", "rules.feints_add_up=true"], &["feint bo"], "15,13", &["is now 18", "is now 16"]);
}

#[test]
fn a_proof_makes_damage_limited_and_is_spent_hit_or_miss() {
    let lines = ["attack bo proof"];
    assert_tells(&["proofs=2"], &lines, "1,1,15,1,1,1,1,1,15,1,1", &["4d8+5 comes to 9", "2d8+5 comes to 7"]);
}

#[test]
fn a_lie_helps_one_diplomacy_attack_on_someone_else() {
    let lines = ["attack strongest"];
    let phrases = ["bo 1 with bluff", "bo 2 with diplomacy", "1+6 = 7", "bo 2 with bluff"];
    assert_tells(&["sides.foes.members.bo.count=2"], &lines, "15,1,1,1,1,1,1,1,1", &phrases);
}

#[test]
fn a_promise_gives_temporary_hit_points_which_go_first() {
    // She takes 13, regains a quarter of 40, and then 3 of the next 4 are temporary.
    let phrases = ["Ann has 27", "regains 10: 37", "3 temporary", "Ann has 36 of 40", "surges 1"];
    assert_tells(&["promises=1"], &["defend self promise"], "1,15,10,15,15,1", &phrases);
}

#[test]
fn a_failed_defence_spends_the_promise_but_no_surge() {
    assert_tells(
        &["promises=1"],
        &["defend self promise"],
        "1,15,10,14,1,1",
        &["and a promise", "Round 3 Ann: attack", "surges 2"],
    );
}

#[test]
fn a_repeat_leaves_her_open_until_her_next_turn() {
    let phrases = ["13+0 = 13", "A repeat", "13+2 = 15 against 15: success", "Round 3", "13+0 = 13"];
    assert_tells(&["talking_points=1"], &["feint bo if round == 3"], "1,13,1,13,1,1,13", &phrases);
}

#[test]
fn speaking_in_character_adds_two_but_not_to_chance() {
    assert_tells(
        &["roleplay=1"],
        &["feint bo if chance == 30%"],
        "13",
        &["feint", "13+5 +2 in character = 20 against 20: success"],
    );
}

#[test]
fn a_point_of_fame_buys_one_reroll() {
    assert_tells(
        &["fame=1"],
        &["fame"],
        "2,15,1,1,1,2,1",
        &["spend Fame", "success", "Bo has 83", "Round 2", "failure. Bo:"],
    );
}

#[test]
fn import_adds_half_itself_to_one_check_that_it_can_save() {
    let phrases =
        ["12+5 = 17 against 20: failure. Bo:", "add 2 for Import", "Bo has 83", "19 against 20: failure. Bo:"];
    assert_tells(&["import=5"], &["import"], "12,1,13,1,1,1,14,1", &phrases);
}

#[test]
fn a_skill_utility_buys_one_sure_success() {
    assert_tells(
        &["utilities=1"],
        &["utility"],
        "1,2,2,1,1,1",
        &["spend a skill utility", "Bo has 81", "failure. Bo:"],
    );
}

#[test]
fn baffle_takes_her_action_and_then_allows_arcana_for_its_own_damage() {
    let phrases = ["use baffle", "Round 2", "with arcana", "11+9 = 20", "1d10+4 comes to 11", "Round 3", "with bluff"];
    assert_tells(&["powers=baffle"], &["use baffle"], "1,11,7,1,1", &phrases);
}

#[test]
fn punctuated_threat_attacks_again_at_plus_two_and_gives_advantage_for_a_turn() {
    let lines = ["use punctuated threat", "attack bo with intimidate"];
    let phrases = ["17+3 = 20", "attack again", "15+5 = 20", "Bo has 74", "Round 2", "1+5 = 6", "Round 3", "1+3 = 4"];
    assert_tells(&["powers=punctuated-threat"], &lines, "17,1,1,15,2,2,1,1,1,1", &phrases);
}

#[test]
fn historical_precedent_gives_proof_from_the_following_attack_on() {
    let phrases = ["with history", "2d8+5 comes to 7", "4d8+5 comes to 9", "4d8+5 comes to 13"];
    assert_tells(&["powers=historical-precedent"], &["use any"], "1,12,1,1,1,15,1,1,1,1,1,15,2,2,2,2", &phrases);
}

#[test]
fn promise_of_power_is_rolled_against_will_and_lowers_insight_until_a_save() {
    let (power, lines) = ("powers=promise-of-power", ["use any bo"]);
    let phrases = ["11+7 = 18 against 18", "2d6+3 comes to 8", "lasts", "against 18", "ends", "against 20"];
    assert_tells(&[power], &lines, "11,2,3,1,9,1,1,10,1", &phrases);
    assert_tells(&[power, "implement=30"], &lines, "1", &["against 18: failure"]);
    assert_tells(&[power, "implement=-30"], &lines, "20", &["the most of 2d6+3 is 15", "Bo has 75"]);
    let lines = ["use any bo if round == 2"];
    assert_tells(
        &[power, "count=2"],
        &lines,
        "1,1,15,10,20,20",
        &["Ann 1 has 27", "Bo has 75", "Bo has 60", "Ann 1 spends a surge"],
    );
}

#[test]
fn the_power_that_the_manual_adds_works_as_it_says() {
    let manual = include_str!("../../docs/diplomatic-encounter.md");
    let power =
        manual.split("```toml").find(|block| block.contains("rules.powers.")).unwrap().split("```").next().unwrap();
    let dir = Workdir::new();
    dir.write("e.toml", format!("{SCENARIO}{power}"));
    let story =
        dir.ok("replay e.toml --set sides.ann.powers=cutting-remark --set sides.ann.policy=measured --dice 9,9,13,4,1");
    assert!(story.contains("13+7 = 20 against 20: success. Damage: 1d6+3 comes to 7"), "{story}");
    assert!(story.contains("Ann: attack bo with bluff. [attack weakest] Rolls 1+5 = 6 against 19"), "{story}");
}

#[test]
fn someone_who_is_out_sits_idle_and_comes_back_only_by_a_rule() {
    // Nobody misses: Bo puts one Ann out in each round, and the other deals 1 a turn.
    let certain = "run e.toml --duels 10 --out out --set sides.ann.count=3 --set sides.ann.hp=4 --set sides.ann.damage=1 \
                   --set sides.ann.bonus=50 --set sides.foes.bonus=50";
    let dir = dir();
    dir.ok(certain);
    let ann = &dir.csv("out/members.csv")[0];
    assert_eq!(["damage", "knocked_out", "idle_rounds"].map(|column| number(ann, column)), [2.0, 1.0, 1.0]);
    let revives = ["count=2", "hp=4", "rules.defence_revives=true"];
    assert_tells(&revives, &["defend weakest"], "1,1,15,1,15,1,1", &["Ann 1 is out", "regains 1", "Round 3 Ann 1:"]);
    assert_tells(&revives[..2], &["defend weakest"], "1,1,15,1,1", &["Ann 1 is out", "Ann 2: attack"]);
}

#[test]
fn a_denied_action_is_never_taken() {
    assert_tells(
        &["deny=[\"bluff\", \"proof\"]", "proofs=1"],
        &["attack bo proof"],
        "1",
        &["attack bo with diplomacy. "],
    );
    assert_tells(&["deny=attack"], &["attack bo"], "1", &["Ann: do nothing"]);
}

#[test]
fn sides_that_cannot_hit_each_other_are_unfinished_and_told_why() {
    let dir = dir();
    let said = dir.ok("run e.toml --duels 50 --out out --set sides.ann.bonus=-9 --set sides.foes.bonus=-9");
    assert!(said.contains("Ann cannot hit bo unaided: 20-4 is short of passive Insight 20"), "{said}");
    assert_eq!(dir.csv("out/summary.csv")[0]["unfinished"], "50");
}

#[test]
fn bad_input_is_refused_by_name() {
    let dir = dir();
    for (setting, word) in [
        ("sides.ann.level=31", "31 is out of range"),
        ("sides.ann.level=0", "0 is out of range"),
        ("sides.foes.members.bo.powers=baffle", "needs training in arcana"),
        ("rules.damage.7-9.normal_high=2d+5", "`2d+5` is not a dice expression"),
        ("rules.powers.baffle.damage=900d6", "past the limit"),
        ("rules.powers.baffle.against=will", "`against` of the power"),
        ("sides.ann.determination=5", "unknown key `determination`"),
        ("sides.ann.role=leeder", "did you mean `leader`"),
        ("sides.ann.deny=logic", "`logic`"),
        ("sides.ann.extra_hp=-40", "at least 1"),
        ("policies.unused.turn=raise best", "unknown action `raise`"),
        ("policies.p.turn=attack weakest if ante > 2", "unknown name `ante`"),
        ("policies.p.turn=attack bob", "unknown foe `bob`"),
        ("policies.p.turn=attack weakest if my.hp < 50%", "50% * my.max_hp"),
    ] {
        dir.refuses(&format!("check e.toml --set '{setting}'"), &[word]);
    }
}

#[test]
fn a_power_of_level_2_warns_below_it() {
    for power in ["baffle", "punctuated-threat", "historical-precedent"] {
        let warns = |level| {
            let ran = dir().run(&format!("check e.toml --set sides.ann.level={level} --set sides.ann.powers={power}"));
            assert_eq!(ran.status, 0, "{}", ran.stderr);
            (ran.stdout + &ran.stderr).contains("is a power of level 2")
        };
        assert!(warns(1) && !warns(2), "{power}");
    }
}
