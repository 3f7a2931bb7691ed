#include "app/arguments.h"
#include "app/headless.h"
#include "app/open.h"
#include "app/open_maps.h"
#include "compare/diff_picture.h"
#include "core/json.h"
#include "core/unicode.h"
#include "platform/paths.h"
#include "storage/outputs.h"

namespace farsight {
namespace {

struct DiffOptions {
    std::string old_path;
    std::string new_path;
    bool json = false;
    std::optional<std::string> picture;
};

Json json_of_place(vec2 place) {
    return Json::array({Json::shortest(place.x), Json::shortest(place.y)});
}

Json json_of_difference(const Difference& difference, const Document& old_map, const Document& new_map) {
    Json json{{"name", difference.subject}, {"change", name_of(difference.verb)}};
    if (difference.section == Section::objects) {
        const Placement& object =
            difference.new_object != 0 ? *new_map.find(difference.new_object) : *old_map.find(difference.old_object);
        json["kind"] = std::array{"doodad", "unit", "terrain_doodad"}.at(static_cast<int>(object.kind));
        json["type"] = object.type.text();
    }
    if (difference.place) json["position"] = json_of_place(*difference.place);
    if (difference.old_place) json["old_position"] = json_of_place(*difference.old_place);
    if (!difference.corners.empty()) json["corners"] = difference.corners.size();
    for (const auto& [name, before, after] : difference.fields)
        json["fields"].append(name, {{"old", before}, {"new", after}});
    return json;
}

Json json_of_diff(const std::vector<Difference>& differences, const Document& old_map, const Document& new_map) {
    std::size_t corners = 0;
    for (const Difference& difference : differences) corners += difference.corners.size();
    Json json{{"same", differences.empty()},
              {"terrain", {{"corners", corners}, {"changes", Json::array()}}},
              {"objects", {{"added", Json::array()}, {"removed", Json::array()}, {"changed", Json::array()}}}};
    for (int section = static_cast<int>(Section::regions); section <= static_cast<int>(Section::files); ++section)
        json[name_of(static_cast<Section>(section))] = Json::array();
    for (const Difference& difference : differences) {
        Json* list = &json[name_of(difference.section)];
        if (difference.section == Section::terrain) list = &(*list)["changes"];
        if (difference.section == Section::objects)
            list = &(*list)[difference.verb == Difference::Verb::moved ? "changed" : name_of(difference.verb)];
        list->push_back(json_of_difference(difference, old_map, new_map));
    }
    return json;
}

void print_section(std::span<const Difference> section) {
    constexpr std::size_t most_rows = 8;
    std::array<std::size_t, 4> by_verb{};
    std::size_t corners = 0;
    for (const Difference& difference : section) {
        if (difference.corners.empty()) ++by_verb[static_cast<int>(difference.verb)];
        corners += difference.corners.size();
    }
    std::string counts = corners > 0 ? fmt::format("{} corner{}", corners, corners == 1 ? "" : "s") : "";
    for (std::size_t verb = 0; verb < by_verb.size(); ++verb) {
        if (by_verb[verb] > 0)
            counts += fmt::format("{}{}{} {}", counts.empty() ? "" : ", ", by_verb[verb], corners > 0 ? " more" : "",
                                  name_of(static_cast<Difference::Verb>(verb)));
    }
    fmt::print("{}: {}\n", title_of(section[0].section), counts);
    for (const Difference& difference : section.first(std::min(section.size(), most_rows))) {
        std::string row = fmt::format("{:<8}{}", name_of(difference.verb), difference.subject);
        if (difference.place) row += fmt::format(" at {:.0f}, {:.0f}", difference.place->x, difference.place->y);
        if (!difference.fields.empty()) row += ": " + difference.details();
        fmt::print("  {}\n", terminal_safe(row));
    }
    if (section.size() > most_rows) fmt::print("  and {} more; --json lists them all\n", section.size() - most_rows);
}

void print_summary(std::span<const Difference> differences) {
    if (differences.empty()) fmt::print("The maps are the same.\n");
    while (!differences.empty()) {
        const std::size_t count = std::ranges::count(differences, differences[0].section, &Difference::section);
        print_section(differences.first(count));
        differences = differences.subspan(count);
    }
}

Image picture_of_diff(const DiffOptions& options, const CommonOptions& common,
                      const std::vector<Difference>& differences) {
    const ViewRequest view{.size = ivec2(1400), .preset = ViewPreset::top, .options = {.hide = {.particles = true}}};
    Headless headless(options.new_path, common, view);
    return marked_picture(headless.renderer().picture(headless.camera(), view.options, headless.size()),
                          headless.scene().document(), differences);
}

int run_diff(const DiffOptions& options, const CommonOptions& common) {
    const InputLog inputs;
    const std::vector<Document> maps = open_maps({options.old_path, options.new_path}, common);
    const std::vector<Difference> differences = in_file(fmt::format("{} and {}", options.old_path, options.new_path),
                                                        [&] { return diff_maps(maps[0], maps[1]); });
    if (options.picture) {
        const std::filesystem::path output = to_path(*options.picture);
        refuse_to_damage(output);
        Bytes png = write_png(picture_of_diff(options, common, differences));
        inputs.protect_from(output);
        Warnings warnings;
        write_picture(output, std::move(png), warnings);
        print_warnings(warnings);
    }
    options.json ? fmt::print("{}\n", json_of_diff(differences, maps[0], maps[1]).dump(2)) : print_summary(differences);
    return 0;
}

} // namespace

CommandBody diff_command(Arguments& arguments) {
    const auto options = std::make_shared<DiffOptions>();
    arguments.text("OLD", "", "A map: an archive or a folder", options->old_path).required();
    arguments.text("NEW", "", "Another version of it", options->new_path).required();
    arguments.flag("--json", "Print JSON", options->json);
    arguments.text("-o,--output", "PICTURE.png", "Also draw NEW from above, with the changes marked", options->picture);
    return [options](const CommonOptions& common) { return run_diff(*options, common); };
}

} // namespace farsight
