#include "app/command_line.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <span>

#include "world/team_colours.h"
#include "core/limits.h"
#include "core/text.h"

namespace farsight {
namespace {

constexpr const char* path_help =
    "A map (.w3x, .w3m, folder), model (.mdx), heightmap (.png, .r16), scene (.json), demo:island, demo:wrap or "
    "demo:stress";

constexpr std::array<std::string_view, 8> hidden_names{"models", "particles",     "terrain", "water",
                                                       "decals", "baked-shadows", "fog",     "helpers"};
constexpr std::array hidden_flags{&Hidden::models, &Hidden::particles,     &Hidden::terrain, &Hidden::water,
                                  &Hidden::decals, &Hidden::baked_shadows, &Hidden::fog,     &Hidden::helpers};

template <class Number>
Number number_in(std::string_view text, Number low, Number high) {
    const std::string_view digits = trim(text);
    Number value{};
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size() || !(value >= low && value <= high)) {
        throw UsageError(fmt::format("'{}' is not a {} from {} to {}", text,
                                     std::is_integral_v<Number> ? "whole number" : "number", low, high));
    }
    return value;
}

std::size_t index_in(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lower(trim(text)));
    if (found == names.end()) throw UsageError(fmt::format("'{}' is not one of {}", text, fmt::join(names, ", ")));
    return found - names.begin();
}

ivec2 size_from(const std::string& text) {
    const std::string folded = lower(text);
    const auto sides = split(folded, 'x');
    if (sides.size() != 2) throw UsageError(fmt::format("'{}' is not a size such as 1920x1080", text));
    return {number_in(sides[0], 1, limits::picture_side), number_in(sides[1], 1, limits::picture_side)};
}

vec3 point_from(const std::string& text) {
    const auto parts = split(text, ',');
    if (parts.size() != 3) throw UsageError(fmt::format("'{}' is not a point such as 0,-900.5,1400", text));
    const auto axis = [&](int index) { return number_in(parts[index], -1e7f, 1e7f); };
    return {axis(0), axis(1), axis(2)};
}

// Every value is taken as text and converted here, so that all messages read alike and no locale has a say.
CLI::Option* value(CLI::App& app, const std::string& name, const std::string& shape, const std::string& help,
                   const std::function<void(const std::string&)>& take) {
    const auto convert = [name, take](const CLI::results_t& given) {
        try {
            if (given.back().empty()) throw UsageError("the value is empty");
            take(given.back());
        } catch (const UsageError& error) {
            throw UsageError(fmt::format("{}: {}", name, error.what()));
        }
        return true;
    };
    return app.add_option(name, CLI::callback_t(convert), help)->type_name(shape);
}

template <class Target>
CLI::Option* text(CLI::App& app, const std::string& name, const std::string& shape, const std::string& help,
                  Target& target) {
    return value(app, name, shape, help, [&target](const std::string& given) { target = given; });
}

template <class Target, class Number>
CLI::Option* number(CLI::App& app, const std::string& name, const std::string& shape, const std::string& help,
                    Target& target, Number low, Number high) {
    return value(app, name, shape, help,
                 [&target, low, high](const std::string& given) { target = number_in(given, low, high); });
}

template <class Enum, class Target>
CLI::Option* choice(CLI::App& app, const std::string& name, const std::string& help, Target& target,
                    std::span<const std::string_view> names) {
    return value(app, name, fmt::format("{}", fmt::join(names, "|")), help,
                 [&target, names](const std::string& given) { target = static_cast<Enum>(index_in(given, names)); });
}

void flag(CLI::App& app, const std::string& name, const std::string& help, bool& target) {
    app.add_flag_callback(name, [&target] { target = true; }, help);
}

void add_common(CLI::App& app, CommonOptions& common) {
    text(app, "--game", "DIR", "The Warcraft III install to take art from", common.game);
    number(app, "--texture-budget", "MB", "GPU memory for model textures; larger ones lose detail to fit",
           common.texture_budget_mb, 16, 1 << 20);
}

void add_view(CLI::App& app, ViewRequest& view) {
    ViewOptions& options = view.options;
    app.option_defaults()->group("View options");
    value(app, "--size", "WxH", "The picture's size (1920x1080)", [&view](const std::string& given) {
        view.size = size_from(given);
        view.size_given = true;
    });
    auto* preset = choice<ViewPreset>(app, "--view", "A ready-made camera", view.preset, view_preset_names);
    auto* eye = value(app, "--eye", "X,Y,Z", "Where the camera is",
                      [&view](const std::string& given) { view.eye = point_from(given); });
    auto* target = value(app, "--target", "X,Y,Z", "What it looks at",
                         [&view](const std::string& given) { view.target = point_from(given); });
    eye->needs(target)->excludes(preset);
    target->needs(eye);
    number(app, "--fov", "DEG", "Vertical field of view", view.fov, 1.0f, 170.0f);
    number(app, "--time", "MS", "Animation time", options.time_ms, 0.0, 1e9);
    number(app, "--sequence", "N", "Play this sequence in place of the stand", options.sequence, 0, 65535);
    number(app, "--team", "N", "Give every object this team colour", options.team, 0, team_count - 1);
    choice<ArtMode>(app, "--art", "The art set to prefer", options.art, art_mode_names);
    choice<ShadowMode>(app, "--shadows", "Object shadows", options.shadows, shadow_mode_names);
    flag(app, "--shadow-map", "Cast shadows from the sun", options.shadow_map);
    number(app, "--terrain-error", "PIXELS", "How far the ground may stray; 0 is full detail", options.terrain_error,
           0.0f, 1000.0f);
    const auto hide = [&options](bool hidden) {
        return [&options, hidden](const std::string& given) {
            for (const auto name : split(given, ',')) options.hide.*hidden_flags[index_in(name, hidden_names)] = hidden;
        };
    };
    value(app, "--hide", "LIST", fmt::format("Leave out any of {}", fmt::join(hidden_names, ",")), hide(true));
    value(app, "--show", "LIST", "The opposite; only helpers are hidden by default", hide(false));
    flag(app, "--exact", "No mesh LOD, no small-object culling", options.exact);
    choice<Submit>(app, "--submit", "How draws reach the GPU", options.submit, submit_names)
        ->each([&view](const std::string&) { view.submit_given = true; });
}

void check_view(const ViewRequest& view) {
    if (view.eye && view.eye == view.target) throw UsageError("--eye and --target are the same point");
}

class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "farsight " FARSIGHT_VERSION);
        app_.require_subcommand(0, 1);
        app_.get_formatter()->column_width(34);
        app_.footer("With no command, PATH opens in the window. 'farsight COMMAND --help' describes a command.");
        window_path_ = text(app_, "PATH", "", path_help, window_.path);
        add_common(app_, common_);
        add_inspecting_commands();
        add_drawing_commands();
        add_writing_commands();
        add_data_commands();
    }

    Command parse(std::vector<std::string> arguments) {
        std::ranges::reverse(arguments); // CLI11 takes them from the back
        try {
            app_.parse(arguments);
        } catch (const CLI::CallForHelp&) {
            return PrintText{app_.help()};
        } catch (const CLI::CallForVersion& version) {
            return PrintText{fmt::format("{}\n", version.what())};
        } catch (const CLI::ExtrasError& error) {
            refuse_mistyped_command();
            throw UsageError(error.what());
        } catch (const CLI::ParseError& error) {
            throw UsageError(error.what());
        }
        window_.common = common_;
        if (!chosen_) return window_;
        if (window_path_->count() > 0) throw UsageError(fmt::format("'{}' was not expected", window_.path));
        check_view(render_.view);
        check_view(bench_.view);
        return *chosen_;
    }

private:
    // A first word that names no command is taken for PATH, so the parser blames what follows it.
    void refuse_mistyped_command() const {
        std::error_code ignored;
        const bool bare_word =
            window_.path.find_first_of("./:") == std::string::npos && !std::filesystem::exists(window_.path, ignored);
        if (window_path_->count() > 0 && bare_word && app_.get_subcommands().empty())
            throw UsageError(fmt::format("'{}' is not a command", window_.path));
    }

    template <class Options>
    CLI::App& command(CLI::App& parent, const std::string& name, const std::string& help, Options& options) {
        CLI::App& app = *parent.add_subcommand(name, help);
        app.footer(std::string());
        add_common(app, common_);
        app.callback([this, &options] {
            options.common = common_;
            chosen_ = options;
        });
        return app;
    }

    void add_inspecting_commands() {
        CLI::App& info = command(app_, "info", "Describe a map, model, texture or scene", info_);
        text(info, "PATH", "", path_help, info_.path)->required();
        flag(info, "--json", "Print JSON", info_.json);
        auto* sequence =
            number(info, "--sequence", "N", "Add a model's node positions in this sequence", info_.sequence, 0, 65535);
        number(info, "--time", "MS", "From the sequence's start", info_.time_ms, 0.0f, 1e9f)->needs(sequence);

        CLI::App& audit = command(app_, "audit", "Find what makes a map lag", audit_);
        text(audit, "PATH", "", path_help, audit_.path)->required();
        flag(audit, "--json", "Print JSON", audit_.json);
        choice<ArtMode>(audit, "--art", "The art set to cost", audit_.art, art_mode_names);
    }

    void add_drawing_commands() {
        CLI::App& render = command(app_, "render", "Draw a picture, with no display", render_);
        text(render, "PATH", "", path_help, render_.path)->required();
        text(render, "-o,--output", "OUT.png", "The picture to write", render_.output)->required();
        text(render, "--stats", "OUT.json", "Also write the frame's counts and times", render_.stats);
        add_view(render, render_.view);

        CLI::App& bench = command(app_, "bench", "Time the four ways of submitting draws", bench_);
        text(bench, "PATH", "", path_help, bench_.path)->required();
        flag(bench, "--json", "Print JSON", bench_.json);
        number(bench, "--frames", "N", "Frames to time for each way", bench_.frames, 1, 100000);
        add_view(bench, bench_.view);
    }

    void add_writing_commands() {
        CLI::App& convert = command(app_, "convert", "Texture to PNG; map or demo to archive or folder", convert_);
        text(convert, "IN", "", "A texture, map or demo", convert_.input)->required();
        text(convert, "OUT", "", "A .png, a .w3x or .w3m, or a folder", convert_.output)->required();

        CLI::App& edit = command(app_, "edit", "Apply a script of edits and save the result", edit_);
        text(edit, "PATH", "", path_help, edit_.path)->required();
        text(edit, "--script", "EDITS.json", "The edits", edit_.script)->required();
        text(edit, "-o,--output", "OUT", "Where to save", edit_.output)->required();
    }

    void add_data_commands() {
        CLI::App& data = *app_.add_subcommand("data", "The game's files, by stored name");
        data.footer(std::string())->require_subcommand(1);
        add_common(data, common_);
        text(command(data, "ls", "List files", list_), "GLOB", "", "Only names that match", list_.glob);
        text(command(data, "cat", "Write a file to standard output", cat_), "NAME", "", "As 'ls' shows it", cat_.name)
            ->required();
    }

    CLI::App app_{"Farsight views and edits Warcraft III maps, models and heightmaps.", "farsight"};
    CLI::Option* window_path_ = nullptr;
    CommonOptions common_;
    WindowOptions window_;
    InfoOptions info_;
    RenderOptions render_;
    BenchOptions bench_;
    ConvertOptions convert_;
    EditOptions edit_;
    AuditOptions audit_;
    DataListOptions list_;
    DataCatOptions cat_;
    std::optional<Command> chosen_;
};

} // namespace

Command parse_command_line(std::vector<std::string> arguments) {
    return Parser().parse(std::move(arguments));
}

} // namespace farsight
