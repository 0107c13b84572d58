// The cloth, on the bed and on the cushions.

// The light that the cloth's threads send back at `point`, about 1.
fn weave(point: vec2f) -> f32 {
    let blur = fwidth(point);
    let pixel = (blur.x + blur.y) * 0.5;
    let threads = point * 1000.0;
    var shade = 0.12 * (scatter(floor(threads)) - 0.5) * resolved(pixel * 700.0);
    shade += 0.07 * (scatter(floor(point * 370.0 + 0.5)) - 0.5) * resolved(pixel * 260.0) * saturate(pixel * 900.0 - 0.4);
    let over_and_under = ridges(threads * 0.5);
    shade += 0.45 * over_and_under.x * over_and_under.y * resolved(pixel * 1900.0);
    // The patches where hands have brushed the nap.
    shade += 0.045 * noise(point * vec2f(9.0, 4.0));
    if DETAIL > 0 {
        shade += 0.03 * noise(point * 37.0) + 0.04 * noise(point * 140.0) * resolved(pixel * 160.0);
    }
    if DETAIL > 1 {
        // Uneven threads.
        shade += 0.05 * (noise(point * vec2f(520.0, 70.0)) + noise(point * vec2f(70.0, 520.0))) * resolved(pixel * 420.0);
    }
    return 1.0 + shade;
}

// Fibres catch the light when seen at a slant, and look paler.
fn with_sheen(colour: vec3f, position: vec3f, normal: vec3f) -> vec3f {
    let grazing = 1.0 - saturate(dot(normalize(globals.eye.xyz - position), normal));
    return colour + (colour * 0.45 + 0.028) * (grazing * grazing * grazing);
}

@fragment
fn bed(in: Surface) -> @location(0) vec4f {
    // The cloth in a pocket's throat lies between high walls.
    let beyond = beyond_noses(in.position);
    let open = 1.0 - 0.6 * smoothstep(-0.01, 0.07, max(beyond.x, beyond.y));
    let light = irradiance_on_bed(in.position.xz) * (open * weave(in.position.xz));
    return vec4f(encode(with_sheen(globals.cloth.rgb, in.position, UP) * light), 1.0);
}

// A sphere hides (r/d)² cos θ of what a surface sees. That is faded out within a few radii, so that
// nothing jumps when another ball takes its place in the list.
fn sheltered(position: vec3f, normal: vec3f, sphere: vec4f) -> f32 {
    let to_ball = sphere.xyz - position;
    let closeness = inverseSqrt(max(dot(to_ball, to_ball), 1e-8));
    let size = min(sphere.w * closeness, 1.0);
    return saturate(dot(normal, to_ball) * closeness) * max(size * size * 1.1 - 0.1, 0.0);
}

@fragment
fn cushion(in: Surface) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    let beyond = beyond_noses(in.position);
    let depth = max(beyond.x, beyond.y);
    // The top is darker than the bed, so that the nose shows against it from behind, and darkest
    // where it is tucked in beside the wood.
    let back = saturate(depth / globals.rail.y);
    let tucked = saturate(1.0 - (globals.rail.y - depth) / 0.008);
    let padding = mix(0.82, 0.6, back) * (1.0 - 0.55 * tucked * tucked);
    let from_bed = (globals.cloth.rgb * 0.2 + ROOM_LIGHT * 1.7) * (1.0 - normal.y);
    var open = 1.0;
    for (var index = 0; index < 4; index++) {
        open *= 1.0 - 0.9 * sheltered(in.position, normal, globals.by_cushions[index]);
    }
    let lit = 1.0 - 0.7 * behind_cue(in.position, in.position + UP * globals.lamp.y);
    let light = (irradiance(in.position, normal) * lit + from_bed) * (padding * open);
    let colour = with_sheen(in.paint.rgb, in.position, normal);
    return vec4f(encode(colour * light * weave(in.position.xz + in.position.y)), 1.0);
}
