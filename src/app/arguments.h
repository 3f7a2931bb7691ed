#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <string>

#include "app/commands.h"
#include "core/geometry.h"

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace farsight {

// Ends in exit code 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// The command worked, and found conflicts or errors.
inline constexpr int exit_findings = 3;

// Runs once the command line is accepted, and returns the exit code. What it captures must outlive the parser.
using CommandBody = std::function<int(const CommonOptions& common)>;

inline constexpr const char* path_help =
    "A map (.w3x, .w3m, folder), model (.mdx, .mdl), heightmap (.png, .r16, .raw), scene (.json) or demo, such as "
    "demo:island";

// These throw UsageError.
double number_in(std::string_view text, double low, double high, bool whole);
std::size_t index_in(std::string_view text, std::span<const std::string_view> names);
ivec2 size_from(const std::string& text, int least, int most);
vec2 plan_point_from(const std::string& text);
vec3 point_from(const std::string& text);

class Argument {
public:
    explicit Argument(CLI::Option* option) : option_(option) {}

    Argument& required();
    Argument& needs(Argument other);
    Argument& excludes(Argument other);

private:
    CLI::Option* option_;
};

// Declares what one command takes. A name without dashes is positional. Every value is taken as text and converted
// here, so that all messages read alike and no locale has a say. Targets must outlive the parser.
class Arguments {
public:
    explicit Arguments(CLI::App& app) : app_(app) {}

    // `take` may throw UsageError.
    Argument value(const std::string& name, const std::string& shape, const std::string& help,
                   const std::function<void(const std::string&)>& take);
    void flag(const std::string& name, const std::string& help, bool& target);
    // Heads the options that follow in the help.
    void group(const std::string& title);

    template <class Target>
    Argument text(const std::string& name, const std::string& shape, const std::string& help, Target& target) {
        return value(name, shape, help, [&target](const std::string& given) { target = given; });
    }
    template <class Target, class Number>
    Argument number(const std::string& name, const std::string& shape, const std::string& help, Target& target,
                    Number low, Number high) {
        return value(name, shape, help, [&target, low, high](const std::string& given) {
            target = static_cast<Number>(number_in(given, low, high, std::is_integral_v<Number>));
        });
    }
    template <class Enum, class Target>
    Argument choice(const std::string& name, const std::string& help, Target& target,
                    std::span<const std::string_view> names) {
        return value(name, shape_of(names), help, [&target, names](const std::string& given) {
            target = static_cast<Enum>(index_in(given, names));
        });
    }

    static std::string shape_of(std::span<const std::string_view> names);

private:
    CLI::App& app_;
};

// A command declares its arguments and returns its body; command_line.cpp lists them.
using CommandDeclaration = CommandBody(Arguments& arguments);

} // namespace farsight
