//! Summing up many values, such as those by which a picture is judged.

/// It is 0 for none.
pub(crate) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f32
}

/// The part of `answers` that are true. It is 0 for none.
pub(crate) fn share(answers: impl IntoIterator<Item = bool>) -> f32 {
    mean(answers.into_iter().map(f32::from))
}

/// The one of `items` that has `share` of them below it by `key`, if there are any.
pub(crate) fn quantile<T: Copy>(
    items: impl IntoIterator<Item = T>,
    share: f32,
    key: impl Fn(&T) -> f32,
) -> Option<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    let index = (share * items.len().checked_sub(1)? as f32) as usize;
    Some(*items.select_nth_unstable_by(index, |a, b| key(a).total_cmp(&key(b))).1)
}

/// The middle one of `values`, or the higher of the middle two, if there are any.
pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    quantile(values, 0.5, |&value| -value as f32)
}
