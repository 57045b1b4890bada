//! `--play`, the second opinion between skilled players, and the warning of a tie-break.

use crate::questions::find;
use crate::support::{Desk, number};

/// Her two tactics tie, and `measured` takes the first by name. The other wins at once, as nobody can counter it.
const TIED: &str = r#"
system = "verbal-duel"
opener = "ann"
[rules.tactics.FIRST]
skills = ["Diplomacy"]
[rules.tactics.NEXT]
skills = ["Bluff"]
countered_at = -30
[sides.ann]
base_determination = 3
tactics = { FIRST = 10, NEXT = 10 }
[sides.bob]
base_determination = 3
tactics = { rhetoric = 10, flattery = 9 }
"#;

fn tied(first: &str, next: &str) -> String {
    TIED.replace("FIRST", first).replace("NEXT", next)
}

#[test]
fn play_seats_everyone_and_a_set_wins_over_it() {
    let desk = Desk::new();
    let sets = "--set sides.clerk.policy=gambler --set sides.heckler.policy=random";
    desk.ok(&format!("run novices --duels 500 {sets} --out set"));
    desk.ok("run novices --duels 500 --set sides.Clerk.policy=gambler --play random --out play");
    assert_eq!(desk.read("set/summary.csv"), desk.read("play/summary.csv"));
    assert_eq!(
        desk.ok(&format!("replay novices --index 3 {sets}")),
        desk.ok("replay novices --index 3 --play random --set sides.clerk.policy=gambler")
    );
    desk.refuses("check novices --play skiled", &["did you mean `skilled`"]);
}

#[test]
fn naming_policies_or_no_skilled_skips_the_second_opinion() {
    let desk = Desk::as_written();
    desk.write("tied.toml", tied("aaa", "bbb"));
    for skipping in ["--no-skilled", "--play measured"] {
        assert!(!desk.ok(&format!("run tied.toml --duels 100 {skipping} --out out")).contains("skilled"));
        assert!(!desk.path("out/skilled.csv").exists());
    }
}

#[test]
fn a_second_opinion_adds_its_own_file_and_finds_what_a_script_misses() {
    let desk = Desk::as_written();
    desk.write("tied.toml", tied("aaa", "bbb")).ok("run tied.toml --duels 2000 --no-skilled --out first");
    let said = desk.ok("run tied.toml --duels 2000 --out both");
    assert!(said.find("To replay").unwrap() < said.find("Skilled play disagrees: ann wins").unwrap(), "{said}");
    let (mut first, mut both) = (desk.files("first"), desk.files("both"));
    assert!(both.remove("skilled.csv").is_some() && first.remove("manifest.json") != both.remove("manifest.json"));
    assert!(first == both);
    let claims = desk.csv("both/skilled.csv");
    let ann = find(&claims, &[("side", "ann"), ("measure", "win_rate"), ("disagrees", "1")]);
    assert_eq!(ann["scripted"], desk.csv("both/summary.csv")[0]["win_rate"]);
    assert!(number(ann, "skilled") > 0.9 && number(ann, "scripted") < 0.8, "{ann:?}");
}

#[test]
fn a_tie_break_among_tactics_is_warned_of_and_prefer_does_what_renaming_does() {
    let desk = Desk::new();
    desk.write("tied.toml", tied("aaa", "bbb")).write("renamed.toml", tied("ccc", "bbb"));
    assert!(desk.ok("run tied.toml --duels 2000 --out tied").contains("alphabetical tie-break among the tactics"));
    let stated = desk.ok("run tied.toml --duels 2000 --set rules.prefer=bbb --out stated");
    assert!(!stated.contains("tie-break"), "{stated}");
    desk.ok("run renamed.toml --duels 2000 --out renamed");
    assert_eq!(desk.read("stated/summary.csv"), desk.read("renamed/summary.csv"));
    assert_ne!(desk.read("stated/summary.csv"), desk.read("tied/summary.csv"));
    assert!(!desk.ok("run tied.toml --duels 2000 --set sides.ann.tactics.bbb=11").contains("tie-break"));
    desk.refuses("check tied.toml --set rules.prefer=bbc", &["unknown tactic `bbc`"]);
}

#[test]
fn an_order_of_members_that_decides_the_result_is_warned_of() {
    // One check settles it, and the first by name makes it.
    let challenge = "system = 'skill-challenge'\nsuccesses = 1\nfailures = 1\ndcs.bluff = 11\n\
                     [sides.party.members]\nann.skills.bluff = 0\nbob.skills.bluff = 0\n";
    let desk = Desk::new();
    assert!(!desk.write("one.toml", challenge).ok("run one.toml --duels 2000").contains("tie-break"));
    let said = desk.ok("run one.toml --duels 2000 --set sides.party.members.bob.skills.bluff=20");
    assert!(
        said.contains("among the members") && said.contains("points more with their keys in the opposite"),
        "{said}"
    );
}
