#include <atomic>
#include <future>
#include <thread>

#include "core/parallel.h"
#include "support/test.h"

namespace farsight::test {
namespace {

TEST_CASE("the workers outlive the threads that give them work") {
    std::atomic<unsigned> workers = 0;
    for (int round = 0; round < 300; ++round)
        std::async(std::launch::async, [&] {
            const std::thread::id giver = std::this_thread::get_id();
            parallel_for(4, [&](std::size_t) {
                static thread_local bool counted = false;
                if (std::this_thread::get_id() != giver && !std::exchange(counted, true)) ++workers;
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            });
        }).get();
    CHECK(workers < std::thread::hardware_concurrency());
}

} // namespace
} // namespace farsight::test
