#include "core/limits.h"
#include "edit/brushes.h"
#include "edit/heightmaps.h"
#include "edit/script_steps.h"
#include "edit/water.h"
#include "platform/paths.h"
#include "world/heightmap_file.h"

namespace farsight {
namespace {

constexpr std::array<const char*, 2> shape_names{"circle", "square"};

float water_depth(JsonFields& fields) {
    const Json* depth = fields.find("depth");
    if (!depth || !depth->is_string()) return fields.number("depth", 0).value_or(0);
    return std::array{shallow_water_depth, deep_water_depth}[*fields.choice("depth", std::array{"shallow", "deep"})];
}

Brush read_brush(JsonFields& fields, BrushKind kind, const Document& document) {
    using enum BrushKind;
    Brush brush{.kind = kind};
    brush.shape = static_cast<BrushShape>(fields.choice("shape", shape_names).value_or(0));
    brush.radius = fields.number("radius", kind == pathing ? smallest_pathing_radius : 0.5f, largest_brush_radius)
                       .value_or(brush.radius);
    if (!brush_snaps(kind) || kind == water) brush.falloff = fields.number("falloff", 0, 1).value_or(brush.falloff);
    if (kind == raise || kind == lower || kind == noise) brush.amount = fields.number("amount").value_or(brush.amount);
    if (kind == smooth || kind == flatten || kind == colour)
        brush.strength = fields.number("strength", 0, 1).value_or(1);
    if (kind == flatten || kind == water) brush.level = fields.number("height");
    if (kind == noise || kind == ground || kind == cliff) brush.seed = fields.whole("seed", 0, most_int).value_or(0);
    if (kind == blight || kind == ramp || kind == water || kind == boundary || kind == pathing)
        brush.erase = fields.flag("erase").value_or(false);
    if (kind == water) brush.amount = water_depth(fields);
    if (kind == ground && document.map()) {
        required(fields.text("ground"), "ground");
        brush.ground = index_of_id(fields, "ground", document.map()->terrain.ground_ids);
    }
    if (kind == cliff && document.map()) {
        brush.cliff = index_of_id(fields, "cliff", document.map()->terrain.cliff_ids);
        brush.level = fields.whole("layer", 0, highest_cliff_layer);
        brush.layer_step = fields.whole("step", -highest_cliff_layer, highest_cliff_layer).value_or(1);
    }
    if (kind == pathing) {
        const std::optional<bool> walk = fields.flag("no_walk");
        const std::optional<bool> fly = fields.flag("no_fly");
        const std::optional<bool> build = fields.flag("no_build");
        const bool usual = !walk && !fly && !build;
        brush.no_walk = walk.value_or(usual);
        brush.no_fly = fly.value_or(false);
        brush.no_build = build.value_or(usual);
    }
    if (kind == colour) {
        const std::vector<float> rgb = required(fields.numbers("colour", 3, 3), "colour");
        if (std::ranges::min(rgb) < 0 || std::ranges::max(rgb) > 255)
            fail("\"colour\" must be three numbers from 0 to 255");
        brush.colour = vec3(rgb[0], rgb[1], rgb[2]) / 255.0f;
    }
    return brush;
}

} // namespace

int index_of_id(JsonFields& fields, const char* key, const std::vector<FourCC>& ids) {
    std::vector<std::string> texts;
    for (const FourCC id : ids) texts.push_back(id.text());
    std::vector<const char*> choices;
    for (const std::string& text : texts) choices.push_back(text.c_str());
    return fields.choice(key, choices).value_or(0);
}

void check_reaches_ground(const Heightfield& ground, vec2 point, float radius) {
    const vec2 half = ground.period() / 2.0f;
    const vec2 outside = glm::abs(point - ground.origin - half) - half;
    if (!ground.wrap && !ground.empty() && std::max(outside.x, outside.y) > radius * ground.spacing) {
        fail("({}, {}) is off the ground, which runs from ({}, {}) to ({}, {})", point.x, point.y, ground.origin.x,
             ground.origin.y, ground.origin.x + 2 * half.x, ground.origin.y + 2 * half.y);
    }
}

void stroke_step(ScriptRun& run, JsonFields& fields, BrushKind kind) {
    const std::vector<vec2> points = required(fields.points("at"), "at");
    const Brush brush = anchored(read_brush(fields, kind, run.document), run.document, points.front());
    for (const vec2 point : points) {
        check_reaches_ground(run.document.ground, point, brush.radius);
        apply_brush(run.session, brush, point);
    }
}

void import_heightmap_step(ScriptRun& run, JsonFields& fields) {
    std::string file = required(fields.text("file"), "file");
    std::ranges::replace(file, '\\', '/');
    const HeightRange full = full_height_range(run.document);
    const HeightRange range{fields.number("low").value_or(full.low), fields.number("high").value_or(full.high)};
    const std::filesystem::path path = run.folder / to_path(file);
    const std::vector<float> size = fields.numbers("size", 2, 2).value_or(std::vector<float>());
    if (std::ranges::any_of(size, [](float side) { return side < 1 || side > limits::heightmap_side; }))
        fail("each side in \"size\" must be 1 to {}", limits::heightmap_side);
    const GreyImage image = in_file(file, [&] { return read_heightmap(path, size); });
    if (is_raw_heightmap(path) && size.empty() &&
        ivec2(image.width, image.height) != run.document.ground.samples().max) {
        run.session.notice_once(
            fmt::format("{} does not say its size, and was read as {}x{}; if it is no square, give "
                        "\"size\": [WIDTH, HEIGHT]",
                        file, image.width, image.height));
    }
    import_heightmap(run.session, image, range);
}

} // namespace farsight
