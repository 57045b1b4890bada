//! Every question is tried again between skilled players.

use crate::support::{Desk, number};

/// A desk on which these built-in scenarios name no policy.
fn unnamed(scenarios: &[&str]) -> Desk {
    let desk = Desk::as_written();
    for name in scenarios {
        let text = desk.run(&format!("scenarios {name}")).stdout;
        let lines = text.lines().filter(|line| !line.starts_with("policy ="));
        desk.write(&format!("{name}.toml"), Vec::from_iter(lines).join("\n"));
    }
    desk
}

#[test]
fn every_question_gives_a_second_opinion_in_a_file_of_its_own() {
    let desk = unnamed(&["novices", "council", "dinner-party"]);
    for (question, measure) in [
        ("sweep novices.toml --vary sides.clerk.bonus=0..2", "win_rate"),
        ("compare novices.toml --with sides.clerk.bonus=2", "difference"),
        ("tournament novices.toml", "score"),
        ("tournament council.toml --policies measured,random", "win_rate"),
        ("tune novices.toml --vary sides.clerk.bonus=0..6 --target clerk=50%", "win_rate"),
        ("worth novices.toml --only bonus", "difference"),
        ("ablate novices.toml --side clerk", "difference"),
        ("solve novices.toml", "win_rate"),
        ("advise novices.toml --index 3 --move 1", "move"),
        ("concede novices.toml --side clerk", "difference"),
        ("assign dinner-party.toml --side poet", "difference"),
    ] {
        let said = desk.ok(&format!("{question} --duels 4000 --out out"));
        assert!(said.contains("Between skilled players"), "{question}: {said}");
        assert!(desk.csv("out/skilled.csv").iter().all(|row| row["measure"] == measure), "{question}");
    }
}

#[test]
fn a_second_opinion_is_the_answer_that_play_skilled_gives() {
    let desk = unnamed(&["novices"]);
    desk.ok("run novices.toml --duels 4000 --out second");
    desk.ok("run novices.toml --duels 4000 --play skilled --out first");
    let (second, first) = (desk.csv("second/skilled.csv"), desk.csv("first/summary.csv"));
    assert_eq!((&second[0]["skilled"], &second[0]["ci_low"]), (&first[0]["win_rate"], &first[0]["ci_low"]));
}

#[test]
fn a_rule_of_thumb_says_what_it_gives_away_against_skilled_play() {
    let desk = Desk::as_written();
    assert!(desk.ok("concede nobles --side lem --duels 20k --play measured --out out").contains("gives away"));
    let rows = desk.csv("out/rule_1.csv");
    assert!(rows.last().is_some_and(|last| last["part"] == "against skilled" && number(last, "ci_high") < 0.0));
}

#[test]
fn every_template_names_skilled_and_runs_as_it_is() {
    let desk = Desk::as_written();
    for (name, _) in retort_built_in::ALL.iter().flat_map(|system| system.templates()) {
        desk.ok(&format!("new {name}"));
        let said = desk.ok(&format!("run {name}.toml --duels 2000"));
        assert!(said.contains("skilled") && !said.contains("measured"), "{said}");
    }
}
