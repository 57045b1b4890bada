//! The scenarios are built into the program, and cargo must know to rebuild it when one changes.

fn main() {
    println!("cargo::rerun-if-changed=scenarios");
}
