#include "compare/diff_picture.h"

#include <stb_easy_font.h>

#include "compare/corners.h"

namespace farsight {
namespace {

constexpr int key_height = 40;
constexpr float mark_radius = 4.5f;
const Rgba outline_colour(12, 12, 16, 255);

class MarkCanvas {
public:
    explicit MarkCanvas(Image& image) : image_(image) {}

    // `distance` gives how far a pixel is outside the shape.
    void shape(vec2 min, vec2 max, Rgba colour, float opacity, const auto& distance) {
        const vec2 size(image_.width, image_.height);
        if (!(min.x < size.x && min.y < size.y && max.x > 0 && max.y > 0)) return;
        const ivec2 first(glm::max(min - 1.0f, 0.0f));
        const ivec2 last(glm::min(max + 1.0f, size - 1.0f));
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                Rgba& pixel = image_.pixels[static_cast<std::size_t>(y) * image_.width + x];
                const float cover = std::clamp(0.5f - distance(vec2(x, y) + 0.5f), 0.0f, 1.0f);
                pixel = glm::mix(vec4(pixel), vec4(colour), cover * opacity);
            }
        }
    }
    void box(vec2 min, vec2 max, Rgba colour, float opacity) {
        shape(min, max, colour, opacity,
              [&](vec2 at) { return at.x >= min.x && at.y >= min.y && at.x < max.x && at.y < max.y ? -1.0f : 1.0f; });
    }
    void line(vec2 a, vec2 b, float radius, Rgba colour) {
        shape(glm::min(a, b) - radius, glm::max(a, b) + radius, colour, 1, [&](vec2 at) {
            const float along =
                std::clamp(glm::dot(at - a, b - a) / std::max(glm::dot(b - a, b - a), 1e-6f), 0.0f, 1.0f);
            return glm::distance(at, glm::mix(a, b, along)) - radius;
        });
    }
    void frame(vec2 min, vec2 max, Rgba colour) {
        const std::array corners{min, vec2(max.x, min.y), max, vec2(min.x, max.y)};
        for (std::size_t i = 0; i < 4; ++i) line(corners[i], corners[(i + 1) % 4], 0.8f, colour);
    }
    // A plus for added, a cross for removed, and else a dot.
    void mark(vec2 at, Difference::Verb verb, Rgba colour) {
        const bool is_dot = verb != Difference::Verb::added && verb != Difference::Verb::removed;
        const vec2 arm = is_dot                            ? vec2(0)
                         : verb == Difference::Verb::added ? vec2(mark_radius, 0)
                                                           : vec2(mark_radius * 0.75f);
        for (const float rim : {1.2f, 0.0f}) {
            for (const vec2 half : {arm, vec2(-arm.y, arm.x)})
                line(at - half, at + half, (is_dot ? mark_radius : 1.2f) + rim, rim > 0 ? outline_colour : colour);
        }
    }
    // Returns its width.
    float text(vec2 at, std::string words) {
        constexpr float scale = 2;
        struct Vertex {
            vec3 position;
            Rgba colour;
        };
        constexpr std::size_t vertices_per_letter = 64;
        std::vector<Vertex> quads(words.size() * vertices_per_letter);
        const int count = stb_easy_font_print(0, 0, words.data(), nullptr, quads.data(),
                                              static_cast<int>(quads.size() * sizeof(Vertex)));
        for (int i = 0; i < count; ++i)
            box(at + vec2(quads[i * 4].position) * scale, at + vec2(quads[i * 4 + 2].position) * scale,
                Rgba(235, 235, 240, 255), 1);
        return static_cast<float>(stb_easy_font_width(words.data())) * scale;
    }

private:
    Image& image_;
};

void draw_key(MarkCanvas& canvas, float top, std::span<const Difference> differences) {
    using enum Difference::Verb;
    vec2 at(20, top + key_height / 2.0f);
    const auto label = [&](std::size_t count, std::string_view noun) {
        at.x += 48 + canvas.text(at + vec2(14, -7), fmt::format("{} {}", count, noun));
    };
    std::size_t corners = 0;
    for (const Difference& difference : differences) corners += difference.corners.size();
    canvas.box(at - 6.0f, at + 6.0f, colour_of({}), 1);
    label(corners, "corners");
    for (const Difference::Verb verb : {added, removed, moved, changed}) {
        canvas.mark(at, verb, colour_of({Section::objects, verb}));
        label(std::ranges::count_if(
                  differences,
                  [&](const Difference& one) { return one.section == Section::objects && one.verb == verb; }),
              name_of(verb));
    }
}

} // namespace

Rgba colour_of(const Difference& difference) {
    if (difference.section == Section::terrain) return {255, 190, 40, 255};
    const std::array<Rgba, 4> by_verb{
        {{70, 230, 110, 255}, {255, 80, 80, 255}, {80, 175, 255, 255}, {225, 130, 255, 255}}};
    return by_verb[static_cast<int>(difference.verb)];
}

Image marked_picture(const Image& top_view, const Document& map, std::span<const Difference> differences) {
    Image picture = Image::filled(top_view.width, top_view.height + key_height, Rgba(28, 30, 36, 255));
    // Greyer and darker, so that any mark stands out on any ground.
    for (std::size_t i = 0; i < top_view.pixels.size(); ++i) {
        const vec3 colour(top_view.pixels[i]);
        picture.pixels[i] = {glm::mix(colour, vec3(glm::dot(colour, vec3(0.3f, 0.59f, 0.11f))), 0.55f) * 0.8f, 255};
    }
    const vec2 size(top_view.width, top_view.height);
    const auto pixel_of = [&](vec2 position) {
        const vec2 share = (position - map.ground.origin) / map.ground.period();
        return vec2(share.x, 1 - share.y) * size;
    };
    const vec2 half_tile = size / vec2(map.ground.cells()) / 2.0f;
    const WorldCorners corners(map.map()->terrain);
    MarkCanvas canvas(picture);
    for (const Difference& difference : differences) {
        const Rgba colour = colour_of(difference);
        Box around;
        for (const ivec2 corner : difference.corners) {
            const vec2 at = pixel_of(corners.position_of(corner));
            canvas.box(at - half_tile, at + half_tile, colour, 0.6f);
            around.add(vec3(at, 0));
        }
        if (!around.empty())
            canvas.frame(vec2(around.min) - half_tile - 5.0f, vec2(around.max) + half_tile + 5.0f, colour);
        if (difference.section == Section::terrain || !difference.place) continue;
        const vec2 at = pixel_of(*difference.place);
        if (difference.old_place) canvas.line(pixel_of(*difference.old_place), at, 0.8f, colour);
        if (difference.section == Section::objects) {
            canvas.mark(at, difference.verb, colour);
        } else {
            canvas.frame(at - 9.0f, at + 9.0f, colour);
        }
    }
    canvas.box({0, size.y}, size + vec2(0, key_height), Rgba(28, 30, 36, 255), 1);
    draw_key(canvas, size.y, differences);
    return picture;
}

} // namespace farsight
