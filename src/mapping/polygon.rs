//! Cutting a convex polygon by a plane.

/// The corners of the part of `polygon` whose `height` is above 0. `between` gives a point on a side, from its two ends
/// and their shares. Those are the same from either direction, so neighbours that are cut leave no crack.
pub fn clipped<T: Copy>(
    polygon: &[T],
    height: impl Fn(T) -> f64,
    between: impl Fn([T; 2], [f64; 2]) -> T,
) -> impl Iterator<Item = T> {
    let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
    sides.flat_map(move |(&from, &to)| {
        let [before, after] = [from, to].map(&height);
        let crosses = (before > 0.0) != (after > 0.0);
        let crossing =
            crosses.then(|| between([from, to], [after / (after - before), before / (before - after)]));
        (before > 0.0).then_some(from).into_iter().chain(crossing)
    })
}
