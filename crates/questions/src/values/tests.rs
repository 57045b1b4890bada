use super::*;

#[test]
fn ranges_step_in_decimal_and_hold_both_ends() {
    let found = |text| values(text).unwrap().join(" ");
    assert_eq!(found("1..2:0.1"), "1 1.1 1.2 1.3 1.4 1.5 1.6 1.7 1.8 1.9 2");
    assert_eq!(found("-2..1"), "-2 -1 0 1");
    assert_eq!(found("0..10:4,20"), "0 4 8 10 20");
    assert_eq!(found("0%..50%:25%"), "0% 25% 50%");
    assert_eq!(found("3..3"), "3");
}

#[test]
fn commas_inside_brackets_and_quotes_do_not_part_values() {
    let found = values("[1,2], {a=1,b=2}, min(a,b), \"x,y..z\", d'art, ../sheet.toml").unwrap();
    assert_eq!(found, ["[1,2]", "{a=1,b=2}", "min(a,b)", "\"x,y..z\"", "d'art", "../sheet.toml"]);
}

#[test]
fn a_slip_is_refused_with_what_the_typist_meant() {
    let slips = [
        ("0-8", "0..8"),
        ("-2-2", "-2..2"),
        ("-4--1", "-4..-1"),
        ("10%–50%:5", "10%..50%:5%"),
        ("0...8", "0..8"),
        ("1…3", "1..3"),
        ("0 to 8", "0..8"),
        ("0:8", "0..8"),
        ("8..0:-2", "0..8:2"),
        ("1,5..2", "1.5..2"),
        ("0,5..1,5:0,25", "0.5..1.5:0.25"),
        ("1..2:0,5", "1..2:0.5"),
        ("1,05", "1.05"),
        ("1,000..3,000:500", "1000..3000:500"),
    ];
    for (typed, meant) in slips {
        let error = values(typed).unwrap_err().to_string();
        assert!(error.ends_with(&format!("write {meant}")), "{typed}: {error}");
        values(meant).unwrap();
    }
    assert!(!values("2,5..1").unwrap_err().to_string().contains("1..5"));
}

#[test]
fn what_only_looks_like_a_slip_is_taken() {
    for list in ["-1,-2", "level-1,level-2", "2-level", "1e-3", "\"0-8\"", "1d6-1", "01,02", "always-raise"] {
        assert_eq!(values(list).unwrap().join(","), list);
    }
}
