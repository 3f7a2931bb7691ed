#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/files.h"

namespace farsight::test {

using Words = std::vector<std::string>;
// Changes to the test's own environment. An empty value removes the variable.
using Environment = std::map<std::string, std::string>;

// Another program, which does not outlive this object.
class Process {
public:
    explicit Process(const Words& command, const Environment& environment = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    // Nothing while it runs; 128 plus the signal if it was killed.
    std::optional<int> exit_code();
    int wait();
    std::string out() const { return load_text(folder_ / "out"); }
    std::string err() const { return load_text(folder_ / "err"); }

private:
    void reap(int options);

    TempFolder folder_;
    int id_ = 0;
    std::optional<int> exit_code_;
};

// Keeps the program from the user's settings, game installs and display.
Environment environment_with_home(const std::filesystem::path& home);

struct Outcome {
    int exit_code = 0;
    std::string out;
    std::string err;
};
// Runs the program to its end, with an empty home and no display unless `environment` says otherwise.
Outcome run_farsight(Words arguments, Environment environment = {});

} // namespace farsight::test
