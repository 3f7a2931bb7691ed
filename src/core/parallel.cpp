#include "core/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <future>

namespace farsight {

#ifdef __SANITIZE_THREAD__
// ThreadSanitizer cannot see how a prebuilt TBB synchronises, so its build runs the same work on plain threads.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        // Relaxed, or taking turns would order the threads and hide their races.
        for (std::size_t i = 0; (i = next.fetch_add(1, std::memory_order_relaxed)) < count;) body(i);
    };
    alongside(work, work);
}

void alongside(const std::function<void()>& background, const std::function<void()>& foreground) {
    std::future<void> other = std::async(std::launch::async, background);
    foreground();
    other.get();
}
#else
namespace {

// Isolated, so that a caller who waits while holding a lock is not handed outer work that wants the same lock.
template <class Work>
void with_workers(const Work& work) {
#ifdef __MINGW32__
    // TBB ends its workers with the last thread that used them. With MinGW, the two kinds of thread take the loader's
    // lock and winpthreads' in opposite orders as they end, and hang. So this handle is never released.
    [[maybe_unused]] static const auto* const keeps_workers = new tbb::task_scheduler_handle(tbb::attach{});
#endif
    tbb::this_task_arena::isolate(work);
}

} // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
    if (count == 1) {
        body(0);
        return;
    }
    with_workers([&] { tbb::parallel_for(std::size_t{0}, count, body); });
}

void alongside(const std::function<void()>& background, const std::function<void()>& foreground) {
    with_workers([&] {
        tbb::task_group group;
        group.run(background);
        try {
            foreground();
        } catch (...) {
            group.wait();
            throw;
        }
        group.wait();
    });
}
#endif

void parallel_runs(std::size_t count, std::size_t run_length,
                   const std::function<void(std::size_t, std::size_t)>& body) {
    parallel_for((count + run_length - 1) / run_length,
                 [&](std::size_t run) { body(run * run_length, std::min(count, (run + 1) * run_length)); });
}

} // namespace farsight
