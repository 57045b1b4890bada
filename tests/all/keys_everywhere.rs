//! Each key of a side or a member, in every place where the docs allow it.

use crate::support::Workdir;

struct Keys {
    top: &'static str,
    /// What a side must have, and then a member.
    least: [&'static str; 2],
    /// The keys of a side, whether alone or a team; of a team only; and of a member, whether alone or in a team.
    side: &'static [&'static str],
    team: &'static [&'static str],
    member: &'static [&'static str],
}

const TRIGGER: &str = "triggers.t = { on = 'check', do = 'bonus += 1' }";

const SYSTEMS: [Keys; 4] = [
    Keys {
        top: "system = 'verbal-duel'\naudience.biases.wit = 2\nsides.z = { base_determination = 5, tactics.wit = 1 }",
        least: ["", "hit_dice = 3\ntactics.wit = 1"],
        side: &[
            "name = 'Heroes'",
            "policy = 'hoarder'",
            "advantage = 'extreme-advantage'",
            "bonus = 1",
            "extra_determination = 1",
            "deny = ['concede']",
            "roleplay = 0.5",
            "roleplay_reward = 'edge'",
            "knows = ['wit']",
            "seeded = ['wit']",
            "allies.x = { name = 'X', assess_bonus = 1, seed_bonus = 1 }",
            "base_determination = 4",
            "edges.any = 1",
            TRIGGER,
        ],
        team: &["resolve = 2"],
        member: &[
            "name = 'Ann'",
            "modifiers.cha = 1",
            "scores.int = 12",
            "base_determination = 4",
            "edges = { any = 1, wit = 1 }",
            "edges_against.wit = 1",
            "assess_bonus = 1",
            "seed_bonus = 1",
            TRIGGER,
        ],
    },
    Keys {
        top: "system = 'diplomatic-encounter'\nsides.z = { level = 1, hp = 9, passive_insight = 9, skills.bluff = 1 }",
        least: ["", "level = 2\nhp = 9\npassive_insight = 9\nskills.intimidate = 1"],
        side: &["name = 'Heroes'", "policy = 'all-out'", "bonus = 1", "extra_hp = 1", "deny = ['feint']", TRIGGER],
        team: &[],
        member: &[
            "name = 'Ann'",
            "role = 'leader'",
            "count = 2",
            "modifiers.cha = 1",
            "initiative = 1",
            "surges = 1",
            "damage = '1d4'",
            "proof_damage = '2d4'",
            "proofs = 1",
            "promises = 1",
            "talking_points = 1",
            "roleplay = 0.5",
            "fame = 1",
            "import = 2",
            "utilities = 1",
            "trained = ['intimidate']\npowers = ['punctuated-threat']",
            "class = 'bard'",
            "implement = 1",
            "will = 10",
            TRIGGER,
        ],
    },
    Keys {
        top: "system = 'skill-challenge'\ncomplexity = 1\ndcs = { bluff = 10, heal = 10 }",
        least: ["", "skills.bluff = 1"],
        side: &["name = 'Heroes'", "policy = 'random'", "bonus = 1", "extra_failures = 1", "deny = ['heal']"],
        team: &[],
        member: &["count = 2"],
    },
    Keys {
        top: "system = 'scripted-argument'\nsides.z = { skill = 3, will = 3 }",
        least: ["will = 3", "skill = 3"],
        side: &[
            "name = 'Heroes'",
            "policy = 'tricky'",
            "helpers = 1",
            "evidence = true",
            "promises = true",
            "intimidation = true",
            "deception = true",
            "roleplay = 0.5",
            "repeating = 0.5",
            "bonus = 1",
            "extra_disposition = 1",
            "deny = ['feint']",
        ],
        team: &[],
        member: &["count = 2", "skills.defend = 2"],
    },
];

#[test]
fn every_key_is_taken_alone_and_in_a_team() {
    for Keys { top, least: [of_side, of_member], side, team, member } in SYSTEMS {
        let alone = |key: &&str| format!("{top}\n[sides.a]\n{of_side}\n{of_member}\n{key}");
        let on_team = |key: &&str| format!("{top}\n[sides.a]\n{of_side}\n{key}\n[sides.a.members.m]\n{of_member}");
        let on_member = |key: &&str| format!("{top}\n[sides.a]\n{of_side}\n[sides.a.members.m]\n{of_member}\n{key}");
        let texts = side.iter().chain(member).map(alone).chain(side.iter().chain(team).map(on_team));
        for text in texts.chain(member.iter().map(on_member)) {
            let scenario = retort::Scenario::from_toml(&format!("default_policy = 'measured'\n{text}"));
            let played = scenario.and_then(|it| retort::Run::new().duels(10).play(&it.matchup()?));
            assert!(played.is_ok(), "{text}\n{}", played.err().unwrap());
        }
    }
}

#[test]
fn sides_that_share_a_name_are_told_apart() {
    for (scenario, [one, other]) in [
        ("nobles", ["lem", "meligaster"]),
        ("hard-bargain", ["guildmaster", "merchant"]),
        ("patrol", ["patrol", "governor"]),
    ] {
        let ran = Workdir::new()
            .run(&format!("run {scenario} --duels 100 --set sides.{one}.name=Guard --set sides.{other}.name=guard"));
        for words in ["2 sides have the name", &format!("Guard ({one})"), &format!("guard ({other})")] {
            assert!(format!("{}{}", ran.stdout, ran.stderr).contains(words), "{words}: {}{}", ran.stdout, ran.stderr);
        }
    }
}

#[test]
fn an_empty_sheet_is_named_as_the_cause() {
    for system in ["verbal-duel", "diplomatic-encounter", "skill-challenge", "scripted-argument"] {
        let dir = Workdir::new();
        dir.write("blank.toml", "# to do\n")
            .write("s.toml", format!("system = '{system}'\nsides.a.sheet = 'blank.toml'"));
        dir.refuses("check s.toml", &["`blank.toml` is empty", "s.toml"]);
    }
}
