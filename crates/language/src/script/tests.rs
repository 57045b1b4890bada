use super::*;
use crate::keys::{Node, Vars};

const VOCABULARY: Vocabulary = Vocabulary {
    list: "turn",
    facts: &[("hp", Kind::Number), ("start", Kind::Number), ("lost", Kind::Flag)],
    absent: &[],
    words: &[],
};

fn effects(toml: &str) -> Result<Vec<Effect>> {
    let (node, vars) = (Node::parse("rules.toml", toml)?, Vars::default());
    Effects { vocabulary: &VOCABULARY, targets: &[0, 2], verbs: &["roll again"] }.read(node.keys(&vars).key("do"))
}

#[test]
fn amounts_are_exact_until_they_are_rounded_down() {
    let cases = [
        ("hp / 2", -4),
        ("ceil(hp / 2)", -3),
        ("start / 4 + start / 4", 5),
        ("hp / -2", 3),
        ("25% * start", 2),
        ("abs(hp) + min(hp, 3, start) + max(1, 2)", 2),
        ("reached(start, 9, 10, 11)", 2),
        ("count(lost, hp > 0, true)", 2),
        ("1 if hp > 0 else 2 if lost else 3", 2),
    ];
    for (text, expected) in cases {
        let Act::Change { amount, .. } = &effects(&format!("do = 'hp = {text}'")).unwrap()[0].act else { panic!() };
        assert_eq!(amount.amount(&|fact| [-7, 10, 1][fact]), expected, "{text}");
        let span = amount.range(&|fact| [(-7, 7), (0, 10), (0, 1)][fact]);
        assert!((span.low..=span.high).contains(&expected.into()), "{text}");
    }
}

#[test]
fn an_if_with_no_else_guards_the_effect() {
    let read =
        effects("do = ['hp += 2 if lost else 1 if hp < start; Roll again if not lost', 'lost = false']").unwrap();
    let holds = Vec::from_iter(read.iter().map(|effect| effect.condition.holds(|fact| [3, 3, 0][fact])));
    assert_eq!(holds, [false, true, true]);
    assert!(matches!(read[1].act, Act::Verb(0)));
}

#[test]
fn a_bad_effect_is_refused_at_its_line() {
    let cases = [
        ("start += 1", "unknown thing to change"),
        ("hp += lost", "expected a whole number"),
        ("hp = 1 / start", "cannot divide"),
        ("roll agian", "did you mean `roll again`"),
        ("hp = abs(abs(abs(abs(abs(abs(abs(abs(abs(abs(abs(hp)))))))))))", "past the limit"),
        ("hp -= 1d6 + 1", "give the trigger `dice = \"1d6\"`"),
        ("hp + 1", "a change is written with"),
    ];
    for (line, cause) in cases {
        let error = effects(&format!("do = '''\nhp = 1\n{line}\n'''")).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("rules.toml:3"), "{error}");
    }
}

#[test]
fn a_blank_among_the_words_is_no_word() {
    let term = |words: &[String]| Parser::new("hp < 2", words).and_then(Parser::whole).unwrap();
    assert_eq!(term(&[String::new()]), term(&[]));
}
