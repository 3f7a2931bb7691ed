#pragma once

#include <cstdlib>
#include <string>

#include "platform/user_folders.h"
#include "support/files.h"

namespace farsight::test {

// While it lives, the search path holds only the shell scripts added here, and no desktop is named.
class FakePrograms {
public:
    FakePrograms() {
        ::setenv("PATH", folder_.path().c_str(), 1);
        ::unsetenv("XDG_CURRENT_DESKTOP");
    }
    ~FakePrograms() { ::setenv("PATH", path_before_.c_str(), 1); }
    FakePrograms(const FakePrograms&) = delete;
    FakePrograms& operator=(const FakePrograms&) = delete;

    void add(const std::string& name, const std::string& commands) const {
        save_text(folder_ / name, "#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$0.arguments\"\n" + commands + "\n");
        std::filesystem::permissions(folder_ / name, std::filesystem::perms::owner_all);
    }
    // Of its last run, one to a line.
    std::string arguments_of(const std::string& name) const { return load_text(folder_ / (name + ".arguments")); }

private:
    std::string path_before_ = environment_variable("PATH").value_or("");
    TempFolder folder_;
};

} // namespace farsight::test
