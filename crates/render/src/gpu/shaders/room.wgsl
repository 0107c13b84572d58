// The arena: a carpet, lit boards round it, and slatted walls above them.

// The clear colour in `scene.rs`, into which floor and walls fade.
const DARKNESS = vec3f(0.002, 0.0022, 0.003);
const BOARD_HEIGHT = 0.72;
// The glyph that the name on the boards begins with, and how many letters it has.
const NAME = 10u;
const LETTERS = 8.0;

// A pixel's worth of noise hides the bands of a slow gradient.
fn dither(pixel: vec2f) -> f32 {
    return 0.965 + 0.07 * scatter(pixel);
}

@fragment
fn carpet(in: Surface) -> @location(0) vec4f {
    let point = abs(in.position.xz);
    let pixels = max(fwidth(in.position.xz), vec2f(1e-5));
    let away = length(max(point - globals.table.zw + 0.2, vec2f(0.0)));
    let from_leg = min(distance(point, globals.legs.xy), distance(point, globals.legs.zw)) - globals.room.w;
    let shade = (0.2 + 0.8 * smoothstep(0.05, 0.75, away)) * (0.25 + 0.75 * smoothstep(-0.03, 0.13, from_leg));
    let lit = shade / (1.0 + 0.22 * away * away * away);

    // A darker border, behind a pale line, shows the players' floor.
    let to_wall = globals.room.xy - point;
    let nearest = min(to_wall.x, to_wall.y);
    let pixel = select(pixels.y, pixels.x, to_wall.x < to_wall.y);
    var colour = in.paint.rgb * mix(0.5, 1.0, within(nearest - 0.75, pixel));
    colour = mix(colour, in.paint.rgb * 1.5 + 0.06, on_line(abs(nearest - 0.75), 0.012, pixel));

    let size = pixels.x + pixels.y;
    var pile = dither(in.clip.xy) + 0.3 * noise(in.position.xz * 110.0) * resolved(size * 70.0);
    if DETAIL > 0 {
        pile += 0.12 * noise(in.position.xz * 23.0) * resolved(size * 20.0) + 0.1 * noise(in.position.xz * 2.5);
    }
    let spill = 1.0 / (1.0 + 7.0 * max(nearest, 0.0));
    let light = (colour * lit + globals.accent.rgb * (0.2 * spill * spill)) * pile;
    // The boards stand in a dark gap, so that the join needs no smoothing.
    return vec4f(encode(DARKNESS + light * saturate(nearest / max(0.05, 2.0 * pixel) - 0.3)), 1.0);
}

// The ink of the name at `place`, which is from the middle of a board with y up.
fn lettering(place: vec2f, pixel: f32) -> f32 {
    let half_height = 0.036;
    let pitch = 2.6;
    let letters = place.x / (half_height * pitch) + LETTERS / 2.0;
    let letter = clamp(floor(letters), 0.0, LETTERS - 1.0);
    let apart = from_stroke(NAME + u32(letter), vec2f((letters - letter - 0.5) * pitch, -place.y / half_height));
    let inside = step(abs(place.y), 1.5 * half_height) * step(abs(letters - LETTERS / 2.0), LETTERS / 2.0);
    return inside * on_line(apart, 0.16, min(pixel / half_height, 0.7));
}

// `place` is along the wall from its middle, and up from the floor.
fn boards(place: vec2f, half_length: f32, pixel: vec2f) -> vec3f {
    // An odd number, so that one is in the middle.
    let width = half_length / (floor(half_length / 1.6) + 0.5);
    let aside = (fract(place.x / width + 0.5) - 0.5) * width;
    let named = step(abs(fract(place.x / width / 2.0 + 0.5) - 0.5), 0.25);
    let glow = 1.0 / (1.0 + 9.0 * place.y) + 0.35 / (1.0 + 14.0 * abs(BOARD_HEIGHT - place.y));
    var light = globals.accent.rgb * (0.002 + 0.12 * glow * glow) + vec3f(0.003, 0.004, 0.007);
    light = mix(light, globals.accent.rgb * 0.1 + 0.14, named * lettering(vec2f(aside, place.y - 0.55), max(pixel.x, pixel.y)));
    light *= 1.0 - 0.8 * on_line(width / 2.0 - abs(aside), 0.006, pixel.x);
    let strips = on_line(min(abs(place.y - 0.05), abs(place.y - BOARD_HEIGHT + 0.02)), 0.005, pixel.y * 1.3);
    return mix(light, globals.accent.rgb * 0.6 + 0.06, strips) * within(place.y - 0.03, pixel.y);
}

// Wooden slats, with warm light falling down them from lamps above.
fn slats(place: vec2f, colour: vec3f, pixel: f32) -> vec3f {
    let gap = on_line(abs(fract(place.x / 0.07) - 0.5) * 0.07, 0.009, pixel);
    let own = 0.8 + 0.4 * scatter(vec2f(floor(place.x / 0.07 + 0.5), 3.0));
    let wood = mix(0.78, own * (1.0 - 0.85 * gap), resolved(pixel * 50.0));
    let below = max(1.85 - place.y, 0.0);
    let aside = (fract(place.x / 1.6) - 0.5) * 1.6 / (0.02 + 0.55 * sqrt(below));
    let beam = max(1.0 / (1.0 + aside * aside) - 0.3, 0.0);
    let light = 0.1 + WARM * (5.0 * beam * beam * saturate(below * 8.0) / (1.0 + 2.2 * below * below));
    return colour * light * (wood * saturate((2.4 - place.y) * 1.5) * saturate(0.3 + (place.y - BOARD_HEIGHT) * 3.0));
}

@fragment
fn wall(in: Surface) -> @location(0) vec4f {
    let rightward = vec2f(in.normal.z, -in.normal.x);
    let place = vec2f(dot(in.position.xz, rightward), in.position.y - globals.room.z);
    let half_length = dot(globals.room.xy, abs(rightward));
    let pixel = max(fwidth(place), vec2f(1e-4));
    let above = within(place.y - BOARD_HEIGHT, pixel.y);
    let light = mix(boards(place, half_length, pixel), slats(place, in.paint.rgb, pixel.x), above);
    let corner = smoothstep(0.0, 0.3, half_length - abs(place.x));
    return vec4f(encode(DARKNESS + light * (dither(in.clip.xy) * corner)), 1.0);
}
