#include "app/command_line.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>

namespace farsight {

CommandDeclaration check_command;
CommandDeclaration diff_command;
CommandDeclaration merge_command;
CommandDeclaration new_command;
CommandDeclaration play_command;
CommandDeclaration route_command;

namespace {

struct ListedCommand {
    const char* name;
    const char* help;
    CommandDeclaration* declare;
};

const std::vector<ListedCommand> listed_commands{
    {"new", "Make a flat map that is ready to host", new_command},
    {"check", "Say why a map would not play", check_command},
    {"play", "Start the game on a copy of a map", play_command},
    {"route", "Find the way a unit would take between two points of a map", route_command},
    {"diff", "Say what differs between two versions of a map", diff_command},
    {"merge", "Combine two people's edits of one map", merge_command},
};

void add_common(CLI::App& command, CommonOptions& common) {
    Arguments app(command);
    app.text("--game", "DIR", "The Warcraft III install to take art from", common.game);
    app.number("--texture-budget", "MB", "GPU memory for model textures; larger ones lose detail to fit",
               common.texture_budget_mb, 16, 1 << 20);
}

class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "farsight " FARSIGHT_VERSION);
        app_.require_subcommand(0, 1);
        app_.get_formatter()->column_width(34);
        app_.footer("With no command, PATH opens in the window. 'farsight COMMAND --help' describes a command.");
        Arguments(app_).text("PATH", "", path_help, window_.path);
        window_path_ = app_.get_option("PATH");
        add_common(app_, common_);
        add_inspecting_commands();
        add_drawing_commands();
        add_writing_commands();
        for (const ListedCommand& listed : listed_commands) add_listed(listed);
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
    Arguments command(CLI::App& parent, const std::string& name, const std::string& help, Options& options) {
        CLI::App& app = *parent.add_subcommand(name, help);
        app.footer(std::string());
        add_common(app, common_);
        app.callback([this, &options] {
            options.common = common_;
            chosen_ = options;
        });
        return Arguments(app);
    }

    void add_listed(const ListedCommand& listed) {
        CLI::App& app = *app_.add_subcommand(listed.name, listed.help);
        app.footer(std::string());
        add_common(app, common_);
        Arguments arguments(app);
        app.callback([this, body = listed.declare(arguments)] { chosen_ = BoundCommand{body, common_}; });
    }

    void add_inspecting_commands() {
        Arguments info = command(app_, "info", "Describe a map, model, texture or scene", info_);
        info.text("PATH", "", path_help, info_.path).required();
        info.flag("--json", "Print JSON", info_.json);
        info.flag("--objects", "Also list every placed object", info_.objects);
        Argument sequence =
            info.number("--sequence", "N", "Add a model's node positions in this sequence", info_.sequence, 0, 65535);
        info.number("--time", "MS", "From the sequence's start", info_.time_ms, 0.0f, 1e9f).needs(sequence);

        Arguments audit = command(app_, "audit", "Find what makes a map lag", audit_);
        audit.text("PATH", "", path_help, audit_.path).required();
        audit.flag("--json", "Print JSON", audit_.json);
        audit.choice<ArtMode>("--art", "The art set to cost", audit_.art, art_mode_names);
    }

    void add_drawing_commands() {
        Arguments render = command(app_, "render", "Draw a picture, with no display", render_);
        render.text("PATH", "", path_help, render_.path).required();
        render.text("-o,--output", "OUT.png", "The picture to write", render_.output).required();
        render.text("--stats", "OUT.json", "Also write the frame's counts and times", render_.stats);
        add_view_arguments(render, render_.view);

        Arguments bench = command(app_, "bench", "Time the four ways of submitting draws", bench_);
        bench.text("PATH", "", path_help, bench_.path).required();
        bench.flag("--json", "Print JSON", bench_.json);
        bench.number("--frames", "N", "Frames to time for each way", bench_.frames, 1, 100000);
        add_view_arguments(bench, bench_.view);
    }

    void add_writing_commands() {
        Arguments convert = command(app_, "convert", "Texture to PNG; map or demo to archive or folder", convert_);
        convert.text("IN", "", "A texture, map or demo", convert_.input).required();
        convert.text("OUT", "", "A .png, a .w3x or .w3m, or a folder", convert_.output).required();

        Arguments edit = command(app_, "edit", "Apply a script of edits and save the result", edit_);
        edit.text("PATH", "", path_help, edit_.path).required();
        edit.text("--script", "EDITS.json", "The edits", edit_.script).required();
        edit.text("-o,--output", "OUT", "Where to save", edit_.output).required();
    }

    void add_data_commands() {
        CLI::App& data = *app_.add_subcommand("data", "The game's files, by stored name");
        data.footer(std::string())->require_subcommand(1);
        add_common(data, common_);
        command(data, "ls", "List files", list_).text("GLOB", "", "Only names that match", list_.glob);
        command(data, "cat", "Write a file to standard output", cat_)
            .text("NAME", "", "As 'ls' shows it", cat_.name)
            .required();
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

Argument& Argument::required() {
    option_->required();
    return *this;
}

Argument& Argument::needs(Argument other) {
    option_->needs(other.option_);
    return *this;
}

Argument& Argument::excludes(Argument other) {
    option_->excludes(other.option_);
    return *this;
}

Argument Arguments::value(const std::string& name, const std::string& shape, const std::string& help,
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
    return Argument(app_.add_option(name, CLI::callback_t(convert), help)->type_name(shape));
}

void Arguments::flag(const std::string& name, const std::string& help, bool& target) {
    app_.add_flag_callback(name, [&target] { target = true; }, help);
}

void Arguments::group(const std::string& title) {
    app_.option_defaults()->group(title);
}

Command parse_command_line(std::vector<std::string> arguments) {
    return Parser().parse(std::move(arguments));
}

} // namespace farsight
