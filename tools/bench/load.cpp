// Times the part of loading that needs no GPU. It is also the program to run under ThreadSanitizer.
// Usage: bench_load PATH...
#include "core/stopwatch.h"
#include "demos/demos.h"
#include "scene/scene.h"
#include "world/open.h"

int main(int argc, char** argv) {
    using namespace farsight;
    for (const char* path : std::span(argv + 1, argv + argc)) {
        Warnings warnings;
        Progress progress;
        Stopwatch watch;
        const Document document = is_demo(path) ? open_demo(path, nullptr, warnings, progress)
                                                : open_document(path, nullptr, warnings, progress);
        const double document_ms = watch.lap();
        const Scene scene(document, ArtMode::hd, progress, default_texture_budget);
        fmt::print("{}: document {:.0f} ms; {} models and {} instances {:.0f} ms\n", path, document_ms,
                   scene.library().model_count(), scene.instances().size(), watch.ms());
    }
}
