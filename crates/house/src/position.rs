//! Copying a position, which is done before every contest and for every move that is weighed.

/// Implements `Clone` for a position that is a `now` and these lists. A derived `clone_from` would allocate.
#[macro_export]
macro_rules! clone_in_place {
    ($position:ident { now, $($list:ident),* }) => {
        impl Clone for $position {
            fn clone(&self) -> Self {
                Self { now: self.now, $($list: self.$list.clone()),* }
            }

            fn clone_from(&mut self, other: &Self) {
                self.now = other.now;
                // Even an empty list costs a call to copy.
                $(if !(self.$list.is_empty() && other.$list.is_empty()) {
                    self.$list.clone_from(&other.$list);
                })*
            }
        }
    };
}
