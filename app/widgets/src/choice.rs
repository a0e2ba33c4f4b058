//! Choosing one of several values.

/// The choice that is `step` places after `current`, going round at either end.
pub fn stepped<T: Copy + PartialEq>(choices: &[T], current: T, step: i32) -> T {
    let index = choices.iter().position(|&choice| choice == current);
    index.map_or(current, |index| {
        choices[(index as i32 + step).rem_euclid(choices.len() as i32) as usize]
    })
}
