// HD layers: a metal-roughness model, lit in linear space and returned in gamma space.
#ifdef WITH_HD

struct Material {
    vec3 base; // in gamma space, with its team colour
    vec3 normal;
    vec4 orm;
    vec3 emissive;
};

vec3 to_linear(vec3 c) {
    return c * (c * (c * 0.305306 + 0.682171) + 0.012523);
}

// Leaves all but the highlights alone, so HD art sits well beside classic art.
vec3 to_display(vec3 c) {
    const float knee = 0.7;
    vec3 over = max(c - knee, 0.0);
    c = min(c, knee) + over / (1.0 + over / (1.0 - knee));
    return max(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 0.0);
}

vec3 team_tint(float mask) {
    return mix(vec3(1.0), unpackUnorm4x8(tint_team_rim.y).rgb, mask);
}

// Every map is read where the diffuse map is, so it repeats or clamps as that does.
Material read_material(vec3 diffuse, vec2 at, uint flags) {
    Material material = Material(diffuse, normalize(normal_or_lit), vec4(1.0, 0.8, 0.0, 0.0), vec3(0.0));
    if ((maps.x >> 16) != no_texture) material.orm = texel_at(maps.x >> 16, at);
    if ((maps.x & 0xFFFFu) != no_texture && (flags & flag_tangent) != 0u) {
        // Red runs along the tangent and green along the bitangent; docs/models.md has the evidence.
        vec2 slope = texel_at(maps.x, at).rg * 2.0 - 1.0;
        if ((flags & flag_left_handed) != 0u) slope.y = -slope.y;
        material.normal = normalize(tangent_or_shaded * slope.x + cross(material.normal, tangent_or_shaded) * slope.y +
                                    material.normal * sqrt(max(1.0 - dot(slope, slope), 1e-4)));
    }
    material.base *= unpackUnorm4x8(tint_team_rim.x).rgb * team_tint(material.orm.a);
    if ((maps.y & 0xFFFFu) != no_texture) {
        float gain = unpackHalf2x16(tint_team_rim.x >> 24 | (tint_team_rim.y >> 24) << 8).x;
        material.emissive = to_linear(texel_at(maps.y, at).rgb) * gain;
    }
    return material;
}

vec3 surroundings(vec3 direction, float roughness) {
    vec3 sky = mix(vec3(0.16, 0.14, 0.11), vec3(0.55, 0.65, 0.80),
                   smoothstep(-0.05 - roughness, 0.05 + roughness, direction.z));
    if ((maps.y >> 16) == no_texture) return sky;
    vec2 at = vec2(atan(direction.y, direction.x) * 0.159155 + 0.5, 0.5 - 0.48 * direction.z);
    return mix(to_linear(texel_at(maps.y >> 16, at).rgb), sky, roughness * roughness);
}

// GGX with Hammon's visibility term, and Karis's fit for the reflected surroundings.
vec3 shade_material(Material material, vec3 to_eye, float sunlight) {
    vec3 n = material.normal;
    vec3 base = to_linear(material.base);
    float roughness = clamp(material.orm.g, 0.08, 1.0);
    vec3 f0 = mix(vec3(0.04), base, material.orm.b);
    vec3 halfway = normalize(to_eye + frame.object_to_sun);
    float nl = max(dot(n, frame.object_to_sun), 0.0);
    float nv = clamp(dot(n, to_eye), 1e-3, 1.0);
    float nh = max(dot(n, halfway), 0.0);

    float a = roughness * roughness;
    float d = a / (nh * nh * (a * a - 1.0) + 1.0);
    float visibility = 0.5 / mix(2.0 * nl * nv, nl + nv, a);
    vec3 fresnel = mix(f0, vec3(1.0), pow(clamp(1.0 - dot(halfway, to_eye), 0.0, 1.0), 5.0));
    vec3 diffuse = base * (1.0 - material.orm.b);
    vec3 lit = (diffuse + d * d * visibility * fresnel) * frame.hd_sun * nl * sunlight;

    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 scale_bias = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * nv)) * fit.x + fit.y) + fit.zw;
    vec3 reflected = surroundings(reflect(-to_eye, n), roughness) * frame.hd_sky * (f0 * scale_bias.x + scale_bias.y);
    lit += (diffuse * frame.hd_ambient * (1.0 + 0.4 * n.z) + reflected) * material.orm.r;
#ifdef LAMPS
    lit += diffuse * linear_lamps(lamps);
#endif

    if (tint_team_rim.z != 0u) {
        vec4 rim = unpackUnorm4x8(tint_team_rim.z);
        lit = mix(lit, to_linear(rim.rgb), min(rim.a * strongest_rim * (1.0 - nv) * (1.0 - nv), 1.0));
    }
    return to_display(max(lit + material.emissive, 0.0));
}

// In the order of Channel in src/scene/view_options.h.
vec3 show_channel(Material material, uint channel) {
    if (channel == 1u) return material.base;
    if (channel == 2u) return material.normal * 0.5 + 0.5;
    if (channel == 7u) return to_display(material.emissive);
    return vec3(material.orm[channel - 3u]);
}
#endif
