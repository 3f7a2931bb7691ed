#include "save/play.h"
#include "ui/kit/job.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"

namespace farsight::ui {

void test_in_game(Workspace& workspace) {
    Host& host = workspace.host;
    workspace.open.commit();
    const auto job = std::make_shared<Job<std::vector<std::string>>>();
    job->start([map = workspace.document, folder = host.state_folder()](Progress&) {
        Warnings warnings;
        play_map(map, folder, warnings);
        return warnings.messages();
    });
    host.show_dialog({"Test in game", [&host, job] {
                          note("Saving a copy of the map for the game…");
                          host.stay_awake();
                          if (!job->done()) return false;
                          try {
                              for (const std::string& warning : job->take()) host.notify(warning, Tone::warning);
                              host.notify("The game is starting on a copy of this map", Tone::good);
                          } catch (const InputError& error) {
                              host.show_dialog(failure_dialog("The game was not started", error.what()));
                          }
                          return true;
                      }});
}

} // namespace farsight::ui
