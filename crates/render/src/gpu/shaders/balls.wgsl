// A ball is a square facing the eye, on which each pixel finds its own ray's hit, so it is round
// at any distance.

struct Ball {
    // xyz: centre. w: radius.
    @location(0) sphere: vec4f,
    @location(1) orientation: vec4f,
    // a: opacity.
    @location(2) colour: vec4f,
    // rgb: the dots' colour, or r: the number. a: one of the patterns below.
    @location(3) marks: vec4u,
    // The nearest balls. xyz: from this one, in their own radii. w: 0 for none, or 1 + 0xBBGGRR.
    @location(4) near_0: vec4f,
    @location(5) near_1: vec4f,
    @location(6) near_2: vec4f,
    @location(7) near_3: vec4f,
    @location(8) near_4: vec4f,
    @location(9) near_5: vec4f,
}

const DOTS = 1u;
const SOLID = 2u;
const STRIPE = 3u;

struct Card {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) @interpolate(flat, either) sphere: vec4f,
    @location(2) @interpolate(flat, either) orientation: vec4f,
    @location(3) @interpolate(flat, either) colour: vec4f,
    @location(4) @interpolate(flat, either) marks: vec4u,
    @location(5) @interpolate(flat, either) near_0: vec4f,
    @location(6) @interpolate(flat, either) near_1: vec4f,
    @location(7) @interpolate(flat, either) near_2: vec4f,
    @location(8) @interpolate(flat, either) near_3: vec4f,
    @location(9) @interpolate(flat, either) near_4: vec4f,
    @location(10) @interpolate(flat, either) near_5: vec4f,
}

struct Lit {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

// In ball radii.
const DOT_RADIUS = 0.15;
const DISC_RADIUS = 0.43;
const STRIPE_HALF_WIDTH = 0.6;
const IVORY = vec3f(0.93, 0.89, 0.78);

@vertex
fn ball_card(@builtin(vertex_index) index: u32, ball: Ball) -> Card {
    let radius = ball.sphere.w;
    let to_ball = ball.sphere.xyz - globals.eye.xyz;
    let range = length(to_ball);
    let sight = to_ball / range;
    let right = normalize(cross(sight, select(UP, vec3f(1.0, 0.0, 0.0), abs(sight.y) > 0.9)));
    let outline = radius * range * inverseSqrt(max(range * range - radius * radius, 1e-6));
    let corner = quad_corner(index) * (outline + 1.5 * range * globals.eye.w);
    let position = ball.sphere.xyz + right * corner.x + cross(right, sight) * corner.y;
    return Card(
        globals.clip_from_table * vec4f(position, 1.0),
        position,
        ball.sphere,
        ball.orientation,
        vec4f(to_linear(ball.colour.rgb), ball.colour.a),
        ball.marks,
        ball.near_0,
        ball.near_1,
        ball.near_2,
        ball.near_3,
        ball.near_4,
        ball.near_5,
    );
}

fn unturn(orientation: vec4f, direction: vec3f) -> vec3f {
    let axis = -orientation.xyz;
    return direction + 2.0 * cross(axis, cross(axis, direction) + orientation.w * direction);
}

// How much ink a number puts at `place`, measured from its middle with y down the page.
fn ink(number: u32, place: vec2f, pixel: f32) -> f32 {
    let pair = number >= 10u;
    let size = select(0.225, 0.19, pair);
    // In half heights of a digit, from the middle of the nearest one.
    var local = place / size;
    local.x -= select(0.0, select(-0.88, 0.66, local.x > -0.15), pair);
    let digit = select(number % 10u, number / 10u % 10u, pair && place.x / size <= -0.15);
    var apart = from_stroke(digit, local);
    // A 6 and a 9 are underlined, to tell them apart.
    let to_bar = length(vec2f(max(abs(local.x) - 0.4, 0.0), local.y - 1.45)) + 0.1;
    apart = select(apart, min(apart, to_bar), number == 6u || number == 9u);
    return on_line(apart, 0.205, min(pixel / size, 0.5));
}

// rgb: the ball's colour in the direction `own`, of its own axes. a: how much of that is ink.
fn printed(in: Card, own: vec3f, pixel: f32) -> vec4f {
    let pattern = in.marks.a;
    let nearest = max(abs(own.x), max(abs(own.y), abs(own.z)));
    let on_dot = within(DOT_RADIUS - sqrt(max(1.0 - nearest * nearest, 0.0)), pixel);
    var colour = mix(in.colour.rgb, to_linear(vec3f(in.marks.rgb) / 255.0), select(0.0, on_dot, pattern == DOTS));
    let on_cap = select(0.0, within(abs(own.z) - STRIPE_HALF_WIDTH, pixel), pattern == STRIPE);
    let on_disc = select(0.0, within(DISC_RADIUS - length(own.xz), pixel), pattern >= SOLID);
    colour = mix(colour, IVORY, max(on_cap, on_disc));
    var inked = 0.0;
    if on_disc > 0.0 {
        inked = on_disc * ink(in.marks.r, vec2f(own.x * sign(own.y), own.z), pixel);
    }
    return vec4f(mix(colour, vec3f(0.006), inked), inked);
}

// The table and room in a mirror at `position`: cloth with the ball's own shadow, then cushion.
fn surroundings(position: vec3f, direction: vec3f, centre: vec3f, radius: f32, blur: f32) -> vec3f {
    let to_edge = (globals.table.xy - position.xz * sign(direction.xz)) / max(abs(direction.xz), vec2f(1e-4));
    let range = max(min(to_edge.x, to_edge.y), radius);
    let height = position.y + direction.y * range;
    let landing = position + direction * (position.y / max(-direction.y, 1e-3));
    let lit = 0.15 + 0.85 * smoothstep(0.7, 1.9, distance(landing.xz, centre.xz) / radius);
    let table = globals.cloth.rgb * mix(0.3, lit, within(-height, blur * range));
    return mix(table, room_seen(direction) * 1.6, within(height - globals.rail.x, blur * range));
}

// What the balls nearby do to one point of this one.
struct Company {
    // What the clear coat shows, and how far away that is.
    seen: vec3f,
    range: f32,
    // The part of the room that they leave in sight, and the light that they throw back.
    open: f32,
    thrown_back: vec3f,
}

// In ball radii, the point on this ball is its `normal`.
fn beside(so_far: Company, near: vec4f, normal: vec3f, mirrored: vec3f, blur: f32) -> Company {
    var company = so_far;
    let colour = to_linear(vec3f((vec3u(u32(near.w) - 1u) >> vec3u(0u, 8u, 16u)) & vec3u(255u)) / 255.0);
    let there = select(0.0, 1.0, near.w > 0.0);
    let to_ball = near.xyz - normal;
    let squared = max(dot(to_ball, to_ball), 1.0);
    // A sphere hides (r/d)² cos θ of what a surface sees.
    let hidden = there * max(dot(normal, to_ball), 0.0) * inverseSqrt(squared) / squared;
    company.open *= 1.0 - 0.85 * hidden;
    company.thrown_back += colour * (0.2 * hidden);

    let along = dot(to_ball, mirrored);
    let aside = mirrored * along - to_ball;
    let miss = length(aside);
    let shown = select(0.0, there * within(1.0 - miss, blur * along), along > 0.0 && along < company.range);
    let its_normal = aside - mirrored * sqrt(max(1.0 - miss * miss, 0.0));
    company.seen = mix(company.seen, colour * (0.9 + 1.3 * max(its_normal.y, -0.5)), shown);
    company.range = select(company.range, along, shown > 0.5);
    return company;
}

@fragment
fn ball(in: Card) -> Lit {
    let centre = in.sphere.xyz;
    let radius = in.sphere.w;
    let sight = normalize(in.position - globals.eye.xyz);
    let to_ball = centre - globals.eye.xyz;
    let along = dot(to_ball, sight);
    let aside = (sight * along - to_ball) / radius;
    let miss = length(aside);
    // In ball radii.
    let pixel = along * globals.eye.w / radius;
    let coverage = within(1.0 - miss, pixel);
    if coverage <= 0.0 {
        discard;
    }
    let facing = sqrt(max(1.0 - miss * miss, 0.0));
    let normal = normalize(aside - sight * facing);
    let position = centre + normal * radius;
    let on_surface = pixel / max(facing, 0.3);
    let print = printed(in, unturn(in.orientation, normal), on_surface);

    let mirrored = reflect(sight, normal);
    let blur = 0.02 + 2.2 * on_surface;
    let glare = 34.0 * lamps_seen(position, mirrored, blur + 0.04) + 2.2 * haze_seen(position, mirrored, 16.0);
    // A real glare would blot the number out.
    let lamps = LAMP_COLOUR * (glare * (1.0 - 0.95 * saturate(2.0 * print.a)));
    var company = Company(surroundings(position, mirrored, centre, radius, blur) + lamps, 1e9, 1.0, vec3f(0.0));
    if in.near_0.w > 0.0 {
        company = beside(company, in.near_0, normal, mirrored, blur);
        company = beside(company, in.near_1, normal, mirrored, blur);
        company = beside(company, in.near_2, normal, mirrored, blur);
        if DETAIL > 0 {
            company = beside(company, in.near_3, normal, mirrored, blur);
            company = beside(company, in.near_4, normal, mirrored, blur);
            company = beside(company, in.near_5, normal, mirrored, blur);
        }
    }

    // The cloth lights the lower half, except where the ball's own shadow lies.
    let below = 0.5 - 0.5 * normal.y;
    let bounce = mix(globals.cloth.rgb, vec3f(0.2, 0.18, 0.15), 0.35) * (1.1 * below * (1.0 - 0.9 * below * below * below));
    // Resin carries light a little way under its surface, and players face the lit side.
    let glow = LAMP_COLOUR * (0.36 * facing * facing * (1.0 - below * below));
    let matt = print.rgb * ((irradiance(position, normal) * 0.85 + bounce + glow) * company.open + company.thrown_back);
    let gloss = min(fresnel(facing), 0.55);
    // Inside a pocket the light dies away.
    let sunk = clamp(1.0 + position.y / 0.11, 0.04, 1.0);
    let light = mix(matt, company.seen, gloss) * (sunk * sunk);

    // A ghost is densest at its rim, as a bubble is.
    let rim = (1.0 - facing) * (1.0 - facing);
    let opacity = min(in.colour.a * (1.1 + 2.5 * rim), 1.0);
    let clip = globals.clip_from_table * vec4f(position, 1.0);
    return Lit(vec4f(display(light), 1.0) * (coverage * opacity), clip.z / clip.w);
}
