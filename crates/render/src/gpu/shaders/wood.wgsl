// The table's woodwork: rails with their diamonds and metal caps, and legs.

const PEARL = vec3f(0.86, 0.82, 0.72);

// `plank` is along the grain and across it, and `pixel` is measured across.
fn grained(colour: vec3f, plank: vec2f, pixel: f32) -> vec3f {
    // Growth rings, which the saw has cut at a slant.
    let wander = noise(plank * vec2f(2.1, 17.0));
    let rings = fract(plank.y * 70.0 + wander * 4.0);
    let late_wood = (min(rings * 1.25, 5.0 - 5.0 * rings) - 0.5) * resolved(pixel * 330.0);
    let streaks = noise(vec2f(plank.x * 4.0, plank.y * 110.0 + wander * 7.0)) * resolved(pixel * 130.0);
    let fibres = noise(vec2f(plank.x * 13.0, plank.y * 460.0 + wander * 26.0)) * resolved(pixel * 400.0);
    var grain = 1.0 + 0.5 * wander - 0.4 * late_wood + 0.6 * streaks + 0.5 * fibres;
    if DETAIL > 0 {
        let pores = noise(vec2f(plank.x * 130.0, plank.y * 1700.0 + wander * 100.0));
        grain -= 1.1 * max(pores - 0.15, 0.0) * resolved(pixel * 1400.0);
    }
    grain = max(grain, 0.2);
    // Dark grain is redder than pale.
    return colour * mix(vec3f(grain), vec3f(grain * grain), vec3f(0.0, 0.25, 0.4));
}

// How far a point lies within one of the metal caps over the corners and side pockets.
fn into_cap(position: vec3f) -> f32 {
    let beyond = beyond_noses(position);
    let corner = min(beyond.x, beyond.y) + globals.fittings.z;
    return min(max(corner, globals.fittings.w - abs(position.z)), position.y + 0.02);
}

@fragment
fn rail(in: Surface) -> @location(0) vec4f {
    let beyond = beyond_noses(in.position);
    let lengthwise = beyond.x > beyond.y;
    let plank = select(in.position.xz, in.position.zx, lengthwise);
    let depth = max(beyond.x, beyond.y);
    let pixels = max(fwidth(in.position), vec3f(1e-5));
    // Along the rail, and across or down it.
    let pixel = select(pixels.xz, pixels.zx, lengthwise) + vec2f(0.0, pixels.y);
    var colour = grained(in.paint.rgb, vec2f(plank.x, plank.y + in.position.y * sign(plank.y)), pixel.y);
    let on_top = step(globals.rail.x - 1e-4, in.position.y);

    let spacing = select(globals.fittings.x, globals.fittings.y, lengthwise);
    let along = (fract(min(beyond.x, beyond.y) / spacing + 0.5) - 0.5) * spacing;
    let shape = 1.0 / vec2f(0.0075, 0.012);
    let from_diamond = dot(abs(vec2f(along, depth - globals.rail.z)), shape);
    colour = mix(colour, PEARL, on_top * on_line(from_diamond, 1.0, length(pixel * shape)));

    let cap = into_cap(in.position);
    let cap_pixel = max(fwidth(cap), 1e-5);
    let stringing = on_line(abs(in.position.y + 0.04), 0.003, pixels.y);
    let metal = max(within(cap, cap_pixel), stringing);
    let brushed = 1.0 + 0.25 * noise(plank * vec2f(25.0, 1500.0)) * resolved(pixel.y * 1300.0);
    colour = mix(colour, globals.metal.rgb * brushed, metal) * (1.0 - 0.85 * on_line(abs(cap), 0.0007, cap_pixel));

    // The top is shaded as if gently crowned, and rounded off beside the cushion.
    let outward = select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), lengthwise) * sign(plank.y);
    let from_cushion = depth - globals.rail.y;
    let rounding = saturate(1.0 - from_cushion / 0.012) * resolved(pixel.y * 450.0);
    let lean = min(from_cushion / 0.09 - 0.8, 0.0) * 0.1 - 0.7 * rounding * rounding;
    // A cap is domed, and rounded off where it meets the wood.
    let lip = saturate(1.0 - cap / 0.01) * resolved(cap_pixel * 400.0);
    let to_middle = vec3f(in.position.x, 0.0, in.position.z) * (1.0 / length(in.position.xz));
    let past = max(beyond + 0.03, vec2f(0.0)) * sign(in.position.xz);
    let dome = vec3f(past.x, 0.0, past.y) * (2.6 - 0.3 / max(length(past), 0.05)) - to_middle * (0.5 * lip * lip);
    let normal = normalize(normalize(in.normal) + mix(outward * lean, dome, metal) * on_top);
    let lit = 1.0 - 0.6 * max(normal.y, 0.0) * behind_cue(in.position, in.position + UP * globals.lamp.y);
    return vec4f(display(polished(in.position, normal, colour * lit, in.paint.a, metal, turning(normal))), 1.0);
}

@fragment
fn leg(in: Surface) -> @location(0) vec4f {
    let across = in.position.x + 0.6 * in.position.z;
    let colour = grained(in.paint.rgb, vec2f(in.position.y, across), fwidth(across));
    let normal = normalize(in.normal);
    let foot = within(globals.room.z + 0.035 - in.position.y, max(fwidth(in.position.y), 1e-5));
    return vec4f(display(polished(in.position, normal, mix(colour, globals.metal.rgb, foot), in.paint.a, foot, turning(normal))), 1.0);
}
