//! The scenarios are built in, and cargo must know to rebuild when one changes.

fn main() {
    println!("cargo::rerun-if-changed=../../scenarios");
}
