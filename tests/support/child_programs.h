#pragma once

#include <chrono>
#include <thread>

#include "platform/process.h"
#include "support/test.h"

namespace farsight::test {

struct Ending {
    int code = 0;
    std::string output;
};

inline Ending run_to_its_end(const Launch& launch) {
    ChildProgram child(launch);
    while (!child.exit_code()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return {*child.exit_code(), child.output()};
}

} // namespace farsight::test
