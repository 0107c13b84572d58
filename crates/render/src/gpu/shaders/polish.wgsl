// How lacquer and metal take the light, and the plainest things that shine: leather and props.

// Light from a colour under a coat. `gloss` and `metal` are from 0 to 1, and `blur` is how far the
// normal turns within a pixel.
fn polished(position: vec3f, normal: vec3f, colour: vec3f, gloss: f32, metal: f32, blur: f32) -> vec3f {
    let sight = normalize(position - globals.eye.xyz);
    let mirrored = reflect(sight, normal);
    // The lamps' haze in the lacquer is what makes a bevel gleam.
    let spread = 1.0 / (1.0 + 5.0 * blur);
    let gleam = 5.0 * spread * haze_seen(position, mirrored, 45.0 * spread) + 10.0 * lamps_seen(position, mirrored, 0.16 + 5.0 * blur);
    let room = room_seen(mirrored);
    // Upright faces get little from the lamps, and most of their light from the room and the floor.
    let light = irradiance(position, normal) + (ROOM_LIGHT * 2.6 + globals.carpet.rgb) * (1.0 - abs(normal.y));
    let lacquer = colour * light + (room * 0.85 + LAMP_COLOUR * gleam) * (fresnel(abs(dot(sight, normal)) + 1.5 * blur) * gloss);
    // Metal shows the banks of lights in the roof as soft bands, which slide as the eye moves.
    let band = smoothstep(-0.45, 0.45, ridges(vec2f(dot(mirrored, vec3f(1.3, 0.9, 1.0)))).x);
    let roof = mix(0.4, band * band, spread) * saturate(0.4 + mirrored.y);
    let satin = colour * (0.08 * light + 0.8 * room + LAMP_COLOUR * (0.75 * roof + 0.14 * gleam));
    // The table shades its own legs.
    return mix(lacquer, satin, metal) * clamp(1.0 + 1.5 * position.y, 0.55, 1.0);
}

fn turning(normal: vec3f) -> f32 {
    return min(length(fwidth(normal)), 1.0);
}

@fragment
fn leather(in: Surface) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    return vec4f(display(polished(in.position, normal, in.paint.rgb, in.paint.a, 0.0, 0.1 + turning(normal))), 1.0);
}

@fragment
fn prop(in: Surface) -> @location(0) vec4f {
    // A sheet is seen from both sides.
    let sight = normalize(in.position - globals.eye.xyz);
    let slant = dot(normalize(in.normal), sight);
    let normal = normalize(in.normal) * select(1.0, -1.0, slant > 0.15);
    let foot = 0.5 + 0.5 * saturate(in.position.y / 0.025 + normal.y);
    // One side of the room is brighter, so that two faces of a box never look alike.
    let colour = in.paint.rgb * (foot * (0.62 + dot(normal, vec3f(0.16, 0.16, 0.06))));
    let from_bed = colour * globals.cloth.rgb * (0.5 - 0.5 * normal.y);
    let light = polished(in.position, normal, colour, 0.25 * in.paint.a, 0.0, turning(normal)) + from_bed;
    // Glass is densest where it is seen edge on.
    return vec4f(display(light), 1.0) * min(in.paint.a * (2.0 - abs(slant)), 1.0);
}
