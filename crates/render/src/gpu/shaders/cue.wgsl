// The cue: a maple shaft, and a butt with points.

@fragment
fn cue(in: Surface) -> @location(0) vec4f {
    let from_tip = in.position - globals.table_from_cue[3].xyz;
    let along = dot(from_tip, globals.table_from_cue[1].xyz) / globals.cue.x;
    let around = vec2f(dot(from_tip, globals.table_from_cue[0].xyz), dot(from_tip, globals.table_from_cue[2].xyz));
    let pixel = distance(in.position, globals.eye.xyz) * globals.eye.w;
    let grain = noise(vec2f(along * 16.0, around.x * 800.0 + around.y * 300.0)) * resolved(pixel * 700.0);
    // Four dark points run up the forearm from the grip, each edged with a pale veneer.
    let round = normalize(around + 1e-9);
    let into_point = select(-1.0, (along - 0.54) / 0.2 - 1.414 * min(abs(round.x), abs(round.y)), along < 0.7);
    var colour = in.paint.rgb * (1.0 + 0.3 * grain);
    colour = mix(colour, vec3f(0.8, 0.72, 0.55), within(into_point, pixel * 110.0) * resolved(pixel * 700.0));
    colour = mix(colour, vec3f(0.012), within(into_point - 0.14, pixel * 110.0));
    let normal = normalize(in.normal);
    // Its sides fall away into shade, which is what makes so thin a thing look round.
    let aside = abs(dot(normal, normalize(cross(globals.table_from_cue[1].xyz, globals.eye.xyz - in.position) + 1e-6)));
    // A raised cue shows a side that the lamps miss, and should still look like maple.
    colour *= mix(1.7, 0.9, saturate(normal.y * 1.2)) * (1.0 - 0.6 * aside * aside);
    let light = polished(in.position, normal, colour, in.paint.a, 0.0, turning(normal));
    return vec4f(display(light), 1.0) * globals.cue.w;
}
