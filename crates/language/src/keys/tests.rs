use super::*;

#[test]
fn a_setting_reads_back_as_it_prints_whatever_its_keys_hold() {
    let pieces = ["", "a", ".", "=", "\"", "'", "\\", "\\\""];
    for [a, b, c] in (0..512).map(|n| [n / 64, n / 8 % 8, n % 8].map(|place| pieces[place])) {
        let setting = Setting { path: vec!["sides".into(), format!("{a}{b}x{c}"), "bonus".into()], value: "2".into() };
        assert_eq!(Setting::parse(&setting.to_string()).unwrap(), setting);
    }
}
