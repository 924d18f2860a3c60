// A thick layer, by marching each ray through it. With a keypoint mesh the ray goes through the point of the base
// that the mesh gives, so the mesh still places the clouds. The numbers are chosen by eye.

#ifdef VERTEX
void main() {
    project(keypoint());
    pass_place();
}
#endif

#ifdef FRAGMENT
// The unit vector toward the sun or the moon.
uniform vec3 u_sun;
// The radiance of a white surface that faces it, at the layer's base and top, and of one in the diffuse light.
uniform vec3 u_beam_at_base, u_beam_at_top, u_ambient;
// The extinction of the air for each metre, and the optical depth of any fog straight up.
uniform float u_haze, u_fog;
uniform mat3 u_grade;
uniform float u_saturation;
// The extinction of an opaque cloud for each metre.
uniform float u_extinction;
// The angle across a texel.
uniform float u_pixel;
// From the planet's centre to the viewer, and from the layer's base.
uniform float u_centre, u_above_base;
// The squared radii of the base, the top and the sea, each less the viewer's.
uniform vec3 u_shells;

const int MOST_SAMPLES = 40, MOST_STEPS = 160;
// Samples are this part of the depth apart over which a cloud fades in.
const float SAMPLE_OF_EDGE = 0.4;
const float NOWHERE = 1e9;
// A ray ends when this much of it is left, or when the air has this optical depth.
const float SPENT = 0.02, THICKEST_HAZE = 3.5;

// Where a ray with this rise enters and leaves a shell, or NOWHERE.
vec2 crossings(float rise, float shell) {
    float b = u_centre * rise;
    float discriminant = b * b + shell;
    float first = -b - sqrt(max(discriminant, 0.0)) * (b < 0.0 ? -1.0 : 1.0);
    float second = -shell / (abs(first) < 1e-6 ? 1e-6 : first);
    return discriminant < 0.0 ? vec2(NOWHERE) : vec2(min(first, second), max(first, second));
}

vec3 place_along(vec3 ray, float distance) {
    float gap = distance * (distance + 2.0 * u_centre * ray.z);
    return vec3(ray.xy * distance, u_above_base + gap / (u_centre + sqrt(u_centre * u_centre + gap)));
}

vec3 ray_of_pixel() {
#ifdef EXACT
    return normalize(v_direction);
#else
    vec2 ground = place() * -u_above_base;
    float gap = u_shells.x - dot(ground, ground);
    return normalize(vec3(ground, gap / (u_centre + sqrt(max(u_centre * u_centre + gap, 0.0)))));
#endif
}

// A cloud's base is nearly flat.
float above_base(vec3 place, float billows) {
    return place.z + (0.22 * billows - 0.03) * u_size;
}

// The optical depth of the stretch of this `length` around `place`.
float shadow_of(vec3 place, float length, bool is_near) {
    Column column = column_at(place.xy, 0.3 * length);
    float billows = is_near ? coarse_billows(place) : 0.0;
    float inside = min(in_dome(column, place.z) + billows * billow_size(column), place.z);
    return unit(inside / (0.7 * length) + 0.25) * length * column.opacity * u_extinction;
}

// `own` is the optical depth of the nearest stretch.
float depth_to_sun(vec3 place, vec3 sun, float own) {
    vec3 step = sun * u_size;
    return own + shadow_of(place + 0.12 * step, 0.16 * u_size, true) + shadow_of(place + 0.38 * step, 0.36 * u_size, true)
        + shadow_of(place + 1.0 * step, 0.9 * u_size, false) + 0.4 * shadow_of(place + 2.6 * step, 1.6 * u_size, false);
}

// Henyey and Greenstein's phase function, with a mean of 1.
float lobe(float g, float cosine) {
    float spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (spread * sqrt(spread));
}

// Light that is scattered once makes the silver lining. That which is scattered often goes deep.
float sunlight_at(float depth, float cosine) {
    float once = 0.95 + 0.2 * lobe(0.78, cosine);
    float few = 0.27 + 0.08 * lobe(0.45, cosine);
    return once * exp(-depth) + few * exp(-0.3 * depth) + 0.43 * unit(u_sun.z + 0.05) / (1.0 + 0.065 * depth);
}

// How much of the small billows is drawn where a texel is `blur` metres wide.
float detail_at(float blur) {
    return unit(1.5 - 20.0 * blur / u_size);
}

// The premultiplied light of the clouds along `ray`, between two distances. It passes under the layer in `gap`.
vec4 march(vec3 ray, float distance, float end, vec2 gap) {
    vec4 sum = vec4(0.0);
    float left = 1.0;
    float stride = 0.0;
    int steps = 0;
    // How far inside the last point was.
    float before = 1.0;
    for (int samples = 0; samples < MOST_SAMPLES; samples++) {
        vec3 place;
        Column column;
        float inside, billows, fine, blur, edge;
        bool is_in = false;
        // Stride through clear air. A cloud is no nearer than its surface is said to be.
        for (int step = 0; step < MOST_STEPS; step++) {
            distance += stride;
            if (distance > gap.x && distance < gap.y) distance = gap.y;
            if (distance > end || steps >= MOST_STEPS) break;
            steps++;
            place = place_along(ray, distance);
            blur = distance * u_pixel;
            column = column_at(place.xy, blur);
            float size = billow_size(column);
            float dome = in_dome(column, place.z);
            billows = coarse_billows(place) * unit(1.5 - 4.0 * blur / u_size);
            fine = fine_billows(place);
            billows += fine * detail_at(blur);
            // Tops are crisp, and low down a cloud frays.
            edge = u_size * mix(0.26, 0.05, unit(1.8 * place.z / column.height + billows)) + 1.5 * blur;
            // The fade straddles the outline.
            dome += 0.22 * edge;
            inside = min(dome + billows * size, above_base(place, billows) + 0.75 * blur);
            is_in = inside > 0.0 && before > 0.0;
            if (is_in) break;
            if (inside > 0.0) {
                // Samples start from the surface, wherever the last stride ended, or they would show as slices.
                stride = 0.5 * SAMPLE_OF_EDGE * edge - stride * inside / (inside - before);
                before = inside;
                continue;
            }
            float least = 0.025 * u_size + 2.5 * blur + 0.002 * distance * float(steps) / 40.0;
            stride = max(least, max(-0.5 * inside, 0.8 * (-dome - BILLOW_REACH * size)));
            before = inside;
        }
        if (!is_in) break;

        stride = SAMPLE_OF_EDGE * edge * (1.0 + 0.1 * float(samples));
        float height = unit(place.z / column.height);
        // Low down it thins out into wisps.
        float density = pow(unit(inside / edge), 1.7 - 0.7 * unit(2.0 * height));
        // Close by it is thinner, so that flying in takes a while.
        density *= unit(0.3 + 2.5 * distance / u_size);
        // Far off it is thinner too, so that a texel can be partly covered.
        float extinction = column.opacity * column.opacity / (1.0 / u_extinction + 0.35 * blur);
        float share = left * (1.0 - exp(-density * extinction * stride));
        vec3 sun = normalize(vec3(u_sun.xy, u_sun.z + dot(u_sun.xy, place.xy) / u_centre));
        // A small billow toward the sun casts a shadow too.
        float nearer_sun = inside + (fine_billows(place + 0.035 * u_size * sun) - fine) * detail_at(blur) * u_size;
        float depth = depth_to_sun(place, sun, extinction * clamp(0.8 * nearer_sun, 0.0, 0.08 * u_size));
        // Creases see less of the sky. A base sees the sea and other clouds, and under a closed deck no sky at all.
        float crease = billows * mix(0.35, 1.0, unit(3.0 * height));
        float open = mix(0.8 - 0.65 * u_veil, 1.05, height) * unit(0.8 + 1.3 * crease);
        vec3 ambient = mix(u_ambient, vec3(u_ambient.g), 0.45 * (1.0 - height));
        vec3 beam = mix(u_beam_at_base, u_beam_at_top, unit(place.z / u_thickness));
        vec3 light = beam * sunlight_at(depth, dot(ray, u_sun)) * unit(0.9 + 0.8 * crease) + ambient * open;
        float seen = exp(-u_haze * distance) * unit(5.0 * (1.0 - u_haze * distance / THICKEST_HAZE));
        sum += vec4(light, 1.0) * (share * seen);
        left -= share;
        if (left < SPENT) return sum / (1.0 - left);
    }
    return sum;
}

void main() {
    vec3 ray = ray_of_pixel();
    vec2 base = crossings(ray.z, u_shells.x);
    vec2 top = crossings(ray.z, u_shells.y);
    float sea = crossings(ray.z, u_shells.z).x;
    float end = min(min(top.y, THICKEST_HAZE / u_haze), ray.z < 0.0 ? sea : NOWHERE);
#ifndef EXACT
    // A mesh may reach below the level, which is drawn exactly.
    if (v_direction.z < 0.0) end = -1.0;
#endif
    vec4 cloud = march(ray, max(top.x, 0.0), end, vec2(base.x - 1.0, base.y)) * exp(-u_fog / max(ray.z, 1e-4));
#ifdef LINEAR
    o_colour = cloud;
#else
    o_colour = vec4(tone(u_grade * cloud.rgb / max(cloud.a, 1e-5), u_saturation) + dither(), 1.0) * cloud.a;
#endif
}
#endif
